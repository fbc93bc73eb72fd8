//! `hitmask playground`: a page in which a scene is edited, with the engine behind it.

use crate::input::{self, InputArgs, source};
use crate::output::{self, with_warnings};
use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use hitmask_playground::{Picture, Scene, View};
use hitmask_replay::time::to_millis;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  A lively scene with the cookbook's skills, in playground.html:
    hitmask playground
  Your own skills on that crowd:
    hitmask playground --skills skills.toml
  A scene of your own:
    hitmask playground --crowd crowd.csv --skills skills.toml --casts casts.csv --out siege.html";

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
    source::refuse_overwriting("--out", out, inputs.paths())?;
    let scene = scene(inputs)?;
    // What the page would refuse is refused here.
    let picture = Picture::new(&scene, &View { is_hurried: true, ..View::default() })?;
    picture.warnings().iter().for_each(output::warn);
    output::write_file(out, hitmask_web::playground(&serde_json::to_string(&scene)?).as_bytes())?;
    output::print(|stdout| writeln!(stdout, "Open {name} in a browser."))
}

/// The sample, with the user's files in the place of its own.
fn scene(args: &InputArgs) -> Result<Scene> {
    let mut scene = hitmask_playground::sample(hitmask::COOKBOOK)?;
    let settings = args.replay.settings();
    scene.setup.tick_ms = to_millis(settings.tick);
    scene.setup.seed = settings.seed.to_string();
    let options = args.options();
    let files = input::open_all(args, &options)?;
    with_warnings(|warnings| hitmask_playground::import(scene, &files, &options, warnings))
}
