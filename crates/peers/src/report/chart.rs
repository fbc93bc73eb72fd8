//! The bar chart of the headline scenes, as SVG.

use super::rows::{Row, fastest_peer, find};
use anyhow::{Result, ensure};
use hitmask_scenes::Scene;

/// The background is clear, and every colour is a mid-tone that shows on white and on black.
const INK: &str = "#768390";
const SERIES: [(&str, &str, &str); 2] =
    [("hitmask", "hitmask", "#e0611a"), ("scalar_grid", "a tuned scalar grid", "#5b8bbf")];

const WIDTH: f64 = 760.0;
const PLOT_LEFT: f64 = 190.0;
const PLOT_WIDTH: f64 = 510.0;
const PLOT_TOP: f64 = 70.0;
const GROUP_HEIGHT: f64 = 50.0;
const BAR_HEIGHT: f64 = 17.0;

/// One scene's bars.
struct Group<'a> {
    scene: &'a str,
    peer: &'a str,
    /// For each series, if it ran.
    speedups: [Option<f64>; 2],
}

pub fn render(rows: &[Row]) -> Result<String> {
    let group = |scene| {
        let peer = fastest_peer(rows, scene, |row| row.p50_us)?;
        let speedups =
            SERIES.map(|(engine, ..)| Some(peer.p50_us / find(rows, scene, engine)?.p50_us));
        speedups.iter().any(Option::is_some).then_some(Group {
            scene,
            peer: &peer.engine,
            speedups,
        })
    };
    let groups: Vec<Group> = Scene::PLAIN.into_iter().filter_map(group).collect();
    ensure!(
        !groups.is_empty(),
        "nothing to draw: no headline scene has a peer beside hitmask or scalar_grid"
    );

    let longest = groups.iter().flat_map(|group| group.speedups).flatten().fold(1.0, f64::max);
    let unit = PLOT_WIDTH / longest;
    let bottom = PLOT_TOP + GROUP_HEIGHT * groups.len() as f64;
    let height = bottom + 28.0;
    let title = "Times faster than the fastest other crate, by the median tick";
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="{INK}">"#
        ),
        format!("<title>{title}</title>"),
        text(16.0, 24.0, r#"font-size="16" font-weight="600""#, title),
    ];
    for (place, (_, label, colour)) in SERIES.into_iter().enumerate() {
        let x = PLOT_LEFT + 100.0 * place as f64;
        parts.extend([rect(x, 42.0, 12.0, 12.0, colour), text(x + 18.0, 53.0, "", label)]);
    }
    let par = PLOT_LEFT + unit;
    parts.push(format!(
        r#"<path d="M{par:.1} {}V{bottom}" stroke="{INK}" stroke-dasharray="3 3"/>"#,
        PLOT_TOP - 4.0
    ));
    parts.push(text(par, bottom + 16.0, r#"text-anchor="middle""#, "1×"));
    for (place, group) in groups.iter().enumerate() {
        parts.extend(draw_group(group, PLOT_TOP + GROUP_HEIGHT * place as f64, unit));
    }
    Ok(parts.join("\n") + "\n</svg>\n")
}

fn draw_group(group: &Group, top: f64, unit: f64) -> Vec<String> {
    let label_x = PLOT_LEFT - 12.0;
    let mut parts = vec![
        text(
            label_x,
            top + 15.0,
            r#"text-anchor="end" font-size="14" font-weight="600""#,
            group.scene,
        ),
        text(
            label_x,
            top + 31.0,
            r#"text-anchor="end" font-size="12""#,
            &format!("against {}", group.peer),
        ),
    ];
    for (place, (speedup, (.., colour))) in group.speedups.into_iter().zip(SERIES).enumerate() {
        let Some(speedup) = speedup else { continue };
        let y = top + (BAR_HEIGHT + 2.0) * place as f64;
        let style = format!(r#"fill="{colour}" font-weight="600""#);
        parts.push(rect(PLOT_LEFT, y, speedup * unit, BAR_HEIGHT, colour));
        // A short bar's figure goes beyond the dashed line, not across it.
        parts.push(text(
            PLOT_LEFT + speedup.max(1.0) * unit + 6.0,
            y + 13.0,
            &style,
            &format!("{speedup:.1}×"),
        ));
    }
    parts
}

fn rect(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!(
        r#"<rect x="{x}" y="{y}" width="{width:.1}" height="{height}" rx="2" fill="{colour}"/>"#
    )
}

fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y}" {attributes}>{content}</text>"#)
}
