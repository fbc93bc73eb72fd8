//! Pages that need nothing but themselves.

use super::svg;
use crate::markup::{markup, script_json};
use hitmask_replay::film::{self, Recording, Specimen};

pub const VIEWER_LAYOUT: &str = include_str!("page/body.html");
pub const VIEWER_STYLE: &str = include_str!("page/style.css");

/// The viewer, each module after those that it imports.
const VIEWER: &[&str] = &[
    include_str!("page/data.js"),
    include_str!("page/dom.js"),
    include_str!("page/camera.js"),
    include_str!("page/marks.js"),
    include_str!("page/casts.js"),
    include_str!("page/walls.js"),
    include_str!("page/map.js"),
    include_str!("page/verdicts.js"),
    include_str!("page/lists.js"),
    include_str!("page/panels.js"),
    include_str!("page/pointers.js"),
    include_str!("page/keys.js"),
    include_str!("page/timeline.js"),
    include_str!("page/viewer.js"),
];

pub fn battle(recording: &Recording) -> serde_json::Result<String> {
    let (layout, json) = (VIEWER_LAYOUT, script_json(&film::json(recording)?));
    let data = format!(r#"<script type="application/json" id="recording">{json}</script>"#);
    let script = script(&[include_str!("page/address.js"), include_str!("page/main.js")]);
    let body = format!("{layout}{data}\n<script type=\"module\">\n{script}</script>");
    Ok(page("hitmask replay", VIEWER_STYLE, &body))
}

pub fn sheet(specimens: &[Specimen]) -> String {
    let cards = specimens.iter().map(|specimen @ Specimen { look, .. }| {
        let (name, facts) = (markup(&look.name), markup(&look.facts.join(" · ")));
        let heading = format!(r#"<h2 style="color: {}">{name}</h2>"#, look.colour);
        format!("<section>{}{heading}<p>{facts}</p></section>\n", svg::figure(specimen))
    });
    let body = format!("<main>\n{}</main>\n<p>{}</p>", cards.collect::<String>(), svg::SHEET_NOTE);
    page("hitmask skills", include_str!("page/sheet.css"), &body)
}

/// The viewer and its host's modules as one, which spares the build a bundler. For that, each import
/// must be on one line, and no two modules may define one name.
pub fn script(host: &[&str]) -> String {
    let lines = VIEWER.iter().chain(host).flat_map(|module| module.lines());
    let own = lines.filter(|line| !line.starts_with("import "));
    own.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

fn page(title: &str, style: &str, body: &str) -> String {
    page_with_scripts("'unsafe-inline'", title, style, body)
}

/// A page that may also run WebAssembly of its own, in a worker.
pub fn page_with_engine(title: &str, style: &str, body: &str) -> String {
    page_with_scripts("'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:", title, style, body)
}

fn page_with_scripts(allowed: &str, title: &str, style: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}
</style>
{body}
</html>
"#
    )
}
