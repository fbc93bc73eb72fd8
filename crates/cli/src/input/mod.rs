//! Brings the files that the flags name to `hitmask-replay`, and its warnings to the terminal.

pub mod args;
pub mod recording;
pub mod source;
mod workbook;

use crate::output::with_warnings;
use anyhow::{Result, ensure};
pub use args::{InputArgs, ReadArgs, WallArgs};
use hitmask_replay::input::{
    self, FileKind, Inputs, NamedSkill, Population, ReadOptions, Source, Walls,
};
pub use hitmask_replay::input::{LayerTable, NameRegistry};
use hitmask_tables::{check_toml_document, decode_toml};
use std::path::Path;

/// Loads all that a replay needs, with the snapshot in place of the crowd if there is one.
pub fn load(args: &InputArgs, snapshot: Option<&Path>) -> Result<Inputs> {
    check_stdin(args.paths().chain(snapshot))?;
    let options = args.options();
    let open = |kind| {
        let path = if kind == FileKind::Snapshot { snapshot } else { args.path(kind) };
        Some(source::open(path?, kind, &options))
    };
    let inputs = with_warnings(|warnings| Inputs::load(open, &options, warnings));
    crate::memory::blame(None);
    inputs
}

/// The bytes of whichever files are named.
pub fn open_all(args: &InputArgs, options: &ReadOptions) -> Result<Vec<(FileKind, Source)>> {
    check_stdin(args.paths())?;
    let open = |kind| Some(source::open(args.path(kind)?, kind, options).map(|it| (kind, it)));
    FileKind::TEXTS.into_iter().chain([FileKind::Mesh]).filter_map(open).collect()
}

pub fn check_stdin<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<()> {
    let from_stdin = paths.filter(|path| source::is_stdin(path)).count();
    ensure!(from_stdin <= 1, "only one of the files can be `-`, standard input");
    Ok(())
}

/// The skills, in the file's order. What they name is added to `registry`.
pub fn load_skills(
    path: &Path,
    args: &ReadArgs,
    registry: &mut NameRegistry,
) -> Result<Vec<NamedSkill>> {
    let options = args.options();
    let source = source::open(path, FileKind::Skills, &options)?;
    let set = input::load_skills(&source, &options, registry)?;
    Ok(set.iter().map(|(name, skill, spec)| NamedSkill::new(name, skill, spec)).collect())
}

/// Refuses a `--column` that names nothing. Load skills into `registry` first.
pub fn check_columns(args: &ReadArgs, registry: &NameRegistry) -> Result<()> {
    input::check_renames(&args.options().dialect.renames, &registry.columns)
}

/// The walls, the tiles and the mesh. Load skills into `registry` first.
pub fn load_walls(files: &WallArgs, args: &ReadArgs, registry: &mut NameRegistry) -> Result<Walls> {
    let options = files.options(args);
    let open = |path: Option<&Path>, kind| Some(source::open(path?, kind, &options));
    let walls = open(files.walls.as_deref(), FileKind::Walls);
    let open_tiles = || open(files.tiles.as_deref(), FileKind::Tiles);
    let layers = &mut registry.wall_layers;
    let walls = Walls::load(walls, open_tiles, &options, layers)?;
    walls.with_mesh(open(files.mesh.as_deref(), FileKind::Mesh), &options, layers)
}

/// A crowd without moves. Load skills into `registry` first.
pub fn load_crowd(path: &Path, args: &ReadArgs, registry: &mut NameRegistry) -> Result<Population> {
    let options = args.options();
    let source = source::open(path, FileKind::Crowd, &options);
    with_warnings(|warnings| Population::load(source, || None, &options, registry, warnings))
}

/// The text of a TOML file that may hold skills, if it is safe to parse. Errors do not name the
/// file.
pub fn toml_text(bytes: &[u8], args: &ReadArgs) -> Result<String> {
    let text = decode_toml(bytes, FileKind::Skills.name(), &args.options().dialect)?;
    check_toml_document(&text)?;
    Ok(text.into_owned())
}

/// Refuses a `--column` whose heading no file has, for a subcommand that has read its files one by
/// one.
pub fn refuse_unused_columns(args: &ReadArgs) -> Result<()> {
    input::refuse_unused_renames(&args.options().dialect.renames)
}
