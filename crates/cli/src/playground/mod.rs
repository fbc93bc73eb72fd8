//! `hitmask playground`: a page in which a scene is edited, with the engine behind it.
//!
//! The page is the viewer of `draw`, hosted by the scripts in `page/`. They leave every edit and
//! every verdict to the crate `hitmask-playground`, which is `engine.wasm.gz` here.

use crate::draw::html;
use crate::input::{self, InputArgs, source};
use crate::markup::script_json;
use crate::output::{self, with_warnings};
use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::{Args, ValueHint};
use hitmask_playground::{Picture, Scene, View};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  A lively scene with the cookbook's skills, in playground.html:
    hitmask playground
  Your own skills on that crowd:
    hitmask playground --skills skills.toml
  A scene of your own:
    hitmask playground --crowd crowd.csv --skills skills.toml --casts casts.csv --out siege.html";

/// Each module after those that it imports. The block keeps their names apart from the viewer's.
const MODULES: &[&str] = &[
    "{",
    include_str!("page/scene.js"),
    include_str!("page/bytes.js"),
    include_str!("page/engine.js"),
    include_str!("page/session.js"),
    include_str!("page/notices.js"),
    include_str!("page/storage.js"),
    include_str!("page/links.js"),
    include_str!("page/files.js"),
    include_str!("page/strolls.js"),
    include_str!("page/stage.js"),
    include_str!("page/grips.js"),
    include_str!("page/tools.js"),
    include_str!("page/shortcuts.js"),
    include_str!("page/editor.js"),
    include_str!("page/skill-panel.js"),
    include_str!("page/scene-panel.js"),
    include_str!("page/main.js"),
    "}",
];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PlaygroundArgs {
    /// The page to write
    #[arg(long, value_name = "FILE", default_value = "playground.html")]
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,
    #[command(flatten)]
    inputs: InputArgs,
}

pub fn playground(PlaygroundArgs { out, inputs }: &PlaygroundArgs) -> Result<()> {
    let extension = out.extension().unwrap_or_default().to_ascii_lowercase();
    let name = source::name(out);
    ensure!(extension == "html" || extension == "htm", "--out {name}: the name must end in .html");
    source::refuse_as_output(out, inputs.paths())?;
    let scene = scene(inputs)?;
    // What the page would refuse is refused here.
    let picture = Picture::new(&scene, &View { is_hurried: true, ..View::default() })?;
    picture.warnings().iter().for_each(output::warn);
    output::write_file(out, page(&scene)?.as_bytes())?;
    output::print(|stdout| writeln!(stdout, "Open {name} in a browser."))
}

/// The sample, with the user's files in the place of its own.
fn scene(args: &InputArgs) -> Result<Scene> {
    let mut scene = hitmask_playground::sample(include_str!("cookbook.toml"))?;
    let settings = args.replay.settings();
    scene.setup.tick_ms = settings.tick.as_nanos() as f64 / 1e6;
    scene.setup.seed = settings.seed.to_string();
    let options = args.options();
    let files = input::open_all(args, &options)?;
    with_warnings(|warnings| hitmask_playground::import(scene, &files, &options, warnings))
}

fn page(scene: &Scene) -> Result<String> {
    let json = script_json(&serde_json::to_string(scene)?);
    // The browser keeps the user's work under this, so a page with a new scene starts afresh.
    let mut hasher = DefaultHasher::new();
    json.hash(&mut hasher);
    let body = format!(
        r#"{layout}{viewer}<script type="application/json" id="opening" data-hash="{hash:x}">{json}</script>
<script type="text/plain" id="worker">
{worker}</script>
<script type="text/plain" id="engine">{engine}</script>
<script type="module">
{script}</script>"#,
        layout = include_str!("page/body.html"),
        viewer = html::VIEWER_LAYOUT,
        hash = hasher.finish(),
        worker = include_str!("page/worker.js"),
        engine = BASE64_STANDARD.encode(include_bytes!("engine.wasm.gz")),
        script = html::script(MODULES),
    );
    let style = [html::VIEWER_STYLE, include_str!("page/style.css")].concat();
    Ok(html::page_with_engine("hitmask playground", &style, &body))
}
