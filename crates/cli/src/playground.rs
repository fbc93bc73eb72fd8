//! `hitmask playground`: a page in which a scene is edited, with the engine behind it.

use crate::input::{self, InputArgs, source};
use crate::output;
use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use hitmask_playground::{Flags, Import, Options, Picture, Scene, SceneFile, View};
use hitmask_replay::Warnings;
use hitmask_replay::input::{FileKind, Source, is_tiled_map, is_toml};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  A lively scene with the cookbook's skills, in playground.html:
    hitmask playground
  Your own skills on that crowd:
    hitmask playground --skills skills.toml
  A scene of your own:
    hitmask playground --crowd crowd.csv --skills skills.toml --casts casts.csv --out siege.html
  The casts of the body 17 in a server's recording, to try other numbers on:
    hitmask playground --recording zone.recording --by 17";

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
    output::write_file(
        out,
        hitmask_web::playground(&hitmask_playground::opening(&scene)).as_bytes(),
    )?;
    output::print(|stdout| writeln!(stdout, "Open {name} in a browser."))
}

/// A recording's scene, or else the demo with the user's files in the place of its own.
fn scene(args: &InputArgs) -> Result<Scene> {
    let options = Options { read: args.options(), replay: args.replay.settings() };
    if let Some(inputs) = args.recorded.load(options.replay.backend, false)? {
        return output::with_warnings(|notes| {
            hitmask_playground::scene_of_recording(&inputs, notes)
        });
    }
    let sources = input::open_all(args, &options.read)?.into_iter();
    let files = sources.map(|(kind, source)| {
        let name = file_name(kind, args.path(kind), &source, &options);
        let mut file = SceneFile::new(&name, source.bytes);
        if let Some(open) = source.open_linked {
            file.gather_linked(&options.read, |link| open(link).ok());
        }
        (kind, file)
    });
    let flags = Some(Flags::of(&options));
    let import = Import { files: files.collect(), linked: Vec::new(), flags, adds_columns: false };
    let demo = hitmask_playground::demo(hitmask::COOKBOOK)?;
    // The notes say how the demo gave way, which nobody has seen yet.
    hitmask_playground::import(demo, import, &mut Warnings::default())
}

/// The name under which the page saves an input: its own, without the folder. Standard input has
/// none, and a workbook's sheet has become CSV.
fn file_name(kind: FileKind, path: Option<&Path>, source: &Source, options: &Options) -> String {
    let Some(path) = path.filter(|path| !source::is_stdin(path)) else {
        let extension = match kind {
            FileKind::Skills if is_toml(source, &options.read) => "toml",
            FileKind::Tiles if is_tiled_map(source) => "tmx",
            FileKind::Mesh if source.bytes.starts_with(b"glTF") => "glb",
            FileKind::Mesh => "obj",
            _ => "csv",
        };
        return format!("{}.{extension}", kind.name());
    };
    let is_sheet = source.is_toml != Source::new(&source.name, Vec::new()).is_toml;
    let path = if is_sheet { Path::new(&source.name) } else { path };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if is_sheet { format!("{}.csv", name.replace('#', ".")) } else { name.into() }
}
