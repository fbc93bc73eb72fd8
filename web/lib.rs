//! Puts the viewer and the playground together as pages that need nothing but themselves.
//!
//! The playground hosts the viewer. It leaves every edit and every verdict to the crate
//! `hitmask-playground`, which is `engine.wasm.gz` here.

use base64::prelude::{BASE64_STANDARD, Engine};
use hitmask_replay::timeline::Mark;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Each module comes after those that it imports.
const VIEWER: &[&str] = &[
    include_str!("viewer/data.js"),
    include_str!("viewer/dom.js"),
    include_str!("viewer/camera.js"),
    include_str!("viewer/marks.js"),
    include_str!("viewer/casts.js"),
    include_str!("viewer/walls.js"),
    include_str!("viewer/mesh.js"),
    include_str!("viewer/map.js"),
    include_str!("viewer/verdicts.js"),
    include_str!("viewer/lists.js"),
    include_str!("viewer/panels.js"),
    include_str!("viewer/pointers.js"),
    include_str!("viewer/keys.js"),
    include_str!("viewer/timeline.js"),
    include_str!("viewer/viewer.js"),
];
const REPLAY: &[&str] = &[include_str!("viewer/address.js"), include_str!("viewer/main.js")];
const PLAYGROUND: &[&str] = &[
    include_str!("playground/scene.js"),
    include_str!("playground/bytes.js"),
    include_str!("playground/engine.js"),
    include_str!("playground/strolls.js"),
    include_str!("playground/partial-picture.js"),
    include_str!("playground/project.js"),
    include_str!("playground/session.js"),
    include_str!("playground/notices.js"),
    include_str!("playground/dialog.js"),
    include_str!("playground/migration.js"),
    include_str!("playground/database.js"),
    include_str!("playground/library.js"),
    include_str!("playground/tab-memory.js"),
    include_str!("playground/links.js"),
    include_str!("playground/flag-fields.js"),
    include_str!("playground/uploads.js"),
    include_str!("playground/downloads.js"),
    include_str!("playground/scene-list.js"),
    include_str!("playground/stage.js"),
    include_str!("playground/grips.js"),
    include_str!("playground/tools.js"),
    include_str!("playground/shortcuts.js"),
    include_str!("playground/editor.js"),
    include_str!("playground/skill-panel.js"),
    include_str!("playground/scene-panel.js"),
    include_str!("playground/main.js"),
];

const VIEWER_STYLE: &str = include_str!("viewer/style.css");

/// Escapes users' text for an element or a quoted attribute of SVG or HTML.
pub fn markup(text: &str) -> String {
    quick_xml::escape::escape(hitmask_tables::escape(text)).into_owned()
}

/// The viewer, showing a replay that is given as JSON.
pub fn replay(json: &str) -> String {
    let body = format!("{}{}", data(r#"id="replay""#, json), viewer(REPLAY));
    page("hitmask replay", VIEWER_STYLE, "", &body)
}

/// A page of cards, which are given as markup.
pub fn skill_sheet(body: &str) -> String {
    page("hitmask skills", include_str!("viewer/sheet.css"), "", body)
}

/// The playground, with the JSON that `hitmask_playground::opening` gives.
pub fn playground(opening: &str) -> String {
    // A page reopens only the scenes that were saved under this hash, so new inputs show at once.
    let mut hasher = DefaultHasher::new();
    for_script(opening).hash(&mut hasher);
    let body = format!(
        r#"{layout}{opening}<script type="text/plain" id="worker">
{worker}</script>
<script type="text/plain" id="engine">{engine}</script>
{viewer}"#,
        layout = include_str!("playground/body.html"),
        opening = data(&format!(r#"id="opening" data-hash="{:x}""#, hasher.finish()), opening),
        worker = include_str!("playground/worker.js"),
        engine = BASE64_STANDARD.encode(include_bytes!("playground/engine.wasm.gz")),
        viewer = viewer(PLAYGROUND),
    );
    let style = [VIEWER_STYLE, include_str!("playground/style.css")].concat();
    page("hitmask playground", &style, " 'wasm-unsafe-eval'; worker-src blob:", &body)
}

/// The viewer's markup, with its modules and those of its host joined into one script, which spares
/// the build a bundler. For that, each import must be on one line, and no two modules of a list may
/// define the same name.
fn viewer(host: &[&str]) -> String {
    let modules = VIEWER.iter().chain(&["{"]).chain(host).chain(&["}"]);
    let lines =
        modules.flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let script: String =
        lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect();
    let marks = serde_json::json!(Mark::ALL.map(|mark| [mark.name(), mark.colour()])).to_string();
    let layout = include_str!("viewer/body.html");
    let marks = data(r#"id="marks""#, &marks);
    format!("{layout}{marks}<script type=\"module\">\n{script}</script>")
}

fn data(attributes: &str, json: &str) -> String {
    format!("<script type=\"application/json\" {attributes}>{}</script>\n", for_script(json))
}

/// `</script` would end the element, and `<!--` would keep it from ending.
fn for_script(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// `more_allowed` is appended to the content security policy's `script-src`.
fn page(title: &str, style: &str, more_allowed: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'{more_allowed}; style-src 'unsafe-inline'; img-src data:">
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
