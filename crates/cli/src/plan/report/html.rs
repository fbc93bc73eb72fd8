//! The report as one page that needs nothing else.

use super::{Report, charts, prose, text};
use crate::plan::numbers;
use anyhow::Result;
use hitmask_web::markup;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hitmask plan</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2128; background: #fff;
  max-width: 880px; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; line-height: 1.3 }
h2 { font-size: 1.1rem; margin: 2rem 0 .25rem }
p { margin: .25rem 0 }
svg { width: 100%; height: auto }
svg text { font-size: clamp(10.5px, 27px - 2vw, 19px) }
.key { display: flex; flex-wrap: wrap; gap: 0 1.2rem; font-size: .9rem }
.key i { display: inline-block; width: 14px; height: 10px; margin-right: .4rem }
table { border-collapse: collapse; width: 100%; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .5rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #e3e6ea }
.wide { overflow-x: auto }
.missed { color: #b3261e }
.note { border-left: 3px solid #e69f00; padding-left: .6rem }
.legend { color: #57606a; font-size: .9rem }
</style>
"#;

pub fn render(report: &Report) -> Result<String> {
    let mut page = String::from(HEAD);
    for (number, line) in prose::answer(report).iter().enumerate() {
        page += &element(if number == 0 { "h1" } else { "p" }, "", line);
    }
    page.extend(report.notes.iter().map(|note| element("p", " class=note", note)));
    if let Some(lines) = prose::recorded(report) {
        page += &element("h2", "", "The recorded ticks");
        page.extend(lines.iter().map(|line| element("p", "", line)));
    }
    if let Some(run) = &report.deciding_run {
        page += &element("h2", "", "Tick time against bodies");
        page += &charts::growth(report)?;
        let size = numbers::bodies(run.bodies);
        page += &element("h2", "", &format!("The spread of ticks with {size}"));
        page += &charts::spread(run, report.budget_ms)?;
        page += &element("h2", "", "Where the time goes");
        page += &charts::split(report)?;
        page += &element("h2", "", "Every run");
        page += &table(report);
    }
    page += &element("h2", "", "How it was measured");
    for (label, text) in prose::setup(report) {
        page += &format!("<p><b>{label}:</b> {}</p>\n", markup(&text));
    }
    Ok(page + "</html>\n")
}

fn table(report: &Report) -> String {
    let mut table = String::from("<div class=wide><table>\n<tr>");
    table.extend(text::HEADINGS.map(|heading| element("th", "", heading)));
    for row in &report.runs {
        table += if row.within_budget { "<tr>" } else { "<tr class=missed>" };
        table.extend(text::cells(row).map(|cell| element("td", "", &cell)));
    }
    table += "</table></div>\n";
    table.extend(text::legend(report).iter().map(|line| element("p", " class=legend", line)));
    table
}

fn element(tag: &str, attributes: &str, text: &str) -> String {
    format!("<{tag}{attributes}>{}</{tag}>\n", markup(text))
}
