//! The flags that name the inputs, and say how to read and replay them.

use super::recording::RecordingArgs;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use hitmask::{Backend, limits};
use hitmask_replay::input::{FileKind, Plane, ReadOptions, ZeroGroup, parse_rename};
use hitmask_replay::play::Settings;
use hitmask_replay::time;
use hitmask_tables::{Decimal, Dialect, Encoding, Mistake, Rename};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The files are optional here, because not every subcommand needs them all.
#[derive(Args, Clone, Debug)]
#[command(
    next_help_heading = "Inputs (one may be -, for standard input; a table may be BOOK.xlsx, BOOK.ods or BOOK.xlsx#SHEET)"
)]
pub struct InputArgs {
    /// The bodies, as CSV: x, y or z, id, radius, layers
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub crowd: Option<PathBuf>,
    /// The skills, as TOML with one table a skill, or CSV with one row a skill
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub skills: Option<PathBuf>,
    /// The casts, as CSV: skill, x, y or z, time_ms, facing_deg, caster, target and more
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub casts: Option<PathBuf>,
    /// What the bodies do, as CSV: time_ms, id, x, y or z, radius, layers, teleport, gone
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub moves: Option<PathBuf>,
    #[command(flatten)]
    pub walls: WallArgs,
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub replay: ReplayArgs,
    #[command(flatten)]
    pub recorded: RecordingArgs,
}

#[derive(Args, Clone, Debug)]
pub struct WallArgs {
    /// The walls and doors, as CSV: x1, y1, x2, y2 (or z1, z2), id, layers, bottom, top, from_ms, until_ms
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub walls: Option<PathBuf>,
    /// Walls around solid tiles: a Tiled .tmx, or rows of numbers, of which -1 is free, or else 0
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub tiles: Option<PathBuf>,
    /// The side of a tile, in rows of numbers
    #[arg(long, value_name = "N", value_parser = tile_size, requires = "tiles")]
    #[arg(allow_negative_numbers = true)]
    pub tile_size: Option<f32>,
    /// The first tile's corner [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = point, requires = "tiles")]
    #[arg(allow_hyphen_values = true)]
    pub tile_origin: Option<[f32; 2]>,
    /// What blocks: tiles, as in 1,3, or `all` that are not free; of a .tmx, layers or a property
    #[arg(long, value_name = "NAMES", requires = "tiles", allow_hyphen_values = true)]
    pub solid: Option<String>,
    /// Floors, roofs, ramps and terrain, as .obj or .glb, with the axes of --plane
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "clearance")]
    pub mesh: Option<PathBuf>,
    /// On a mesh, how far above their feet casts look and bodies are seen, at least; about a step's height
    #[arg(long, value_name = "N", value_parser = clearance, requires = "mesh")]
    #[arg(allow_negative_numbers = true)]
    pub clearance: Option<f32>,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Reading the files")]
pub struct ReadArgs {
    /// Which axes are the ground, in every file; the third is the elevation
    #[arg(long, ignore_case = true, value_parser = planes())]
    plane: Option<Plane>,
    /// The encoding of tables without a byte order mark, such as gbk, or of one file, as in crowd:gbk; may be repeated [default: utf-8]
    #[arg(long = "encoding", value_name = "[FILE:]NAME", value_parser = encoding)]
    encodings: Vec<(Option<&'static str>, Encoding)>,
    /// The decimal mark of tables whose numbers do not settle it
    #[arg(long, value_name = "MARK", value_parser = decimal_marks())]
    decimal: Option<Decimal>,
    /// Read a heading of yours as one of hitmask's columns or keys, as in x=PosX, or leave a column unread, as in crowd:height=; may be repeated
    #[arg(long = "column", value_name = "[FILE:]NAME=[HEADING]", value_parser = parse_rename)]
    renames: Vec<Rename>,
    /// Skip the rows that start with this, such as '#' or //; may be repeated. With `none`, rows that look like comments are data
    #[arg(long = "comment", value_name = "PREFIX", value_parser = comment, allow_hyphen_values = true)]
    comments: Vec<String>,
    /// What to do about keys of skills that hitmask does not know, such as damage
    #[arg(long, value_name = "WHAT", value_enum, default_value_t)]
    other_keys: OtherKeys,
    /// What a 0 in a column of groups is
    #[arg(long, value_name = "WHAT", value_parser = zero_groups())]
    zero_group: Option<ZeroGroup>,
    /// What a 0 is that changes a skill, in a sheet whose other zeros stand for empty cells
    #[arg(long, value_name = "WHAT", value_enum)]
    skill_zero: Option<SkillZero>,
    /// Read a formula's saved 0 even if its workbook says that it has yet to be calculated
    #[arg(long)]
    trust_formulas: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum SkillZero {
    /// An empty cell too
    Empty,
    /// The number 0, or false
    Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
enum OtherKeys {
    /// They are errors
    #[default]
    Refuse,
    /// Only one that is nearly a known key is an error
    Ignore,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Replaying")]
pub struct ReplayArgs {
    /// The length of a tick, in milliseconds [default: 50]
    #[arg(long = "tick-ms", value_name = "N", value_parser = tick)]
    #[arg(allow_negative_numbers = true)]
    tick: Option<Duration>,
    /// Keep so many milliseconds of the past, and cut each rewind_ms to that [default: the longest rewind]
    #[arg(long = "history-ms", value_name = "N", value_parser = history)]
    #[arg(allow_negative_numbers = true)]
    history: Option<Duration>,
    /// Varies the hits of skills with order = "random" [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The code that tests bodies [default: the fastest that this CPU can run]
    #[arg(long, value_name = "NAME", value_parser = backends())]
    backend: Option<Backend>,
    /// How many threads may share a tick's instant casts [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

impl InputArgs {
    pub fn path(&self, kind: FileKind) -> Option<&Path> {
        match kind {
            FileKind::Crowd => self.crowd.as_deref(),
            FileKind::Skills => self.skills.as_deref(),
            FileKind::Casts => self.casts.as_deref(),
            FileKind::Moves => self.moves.as_deref(),
            FileKind::Walls => self.walls.walls.as_deref(),
            FileKind::Tiles => self.walls.tiles.as_deref(),
            FileKind::Mesh => self.walls.mesh.as_deref(),
            FileKind::Recording => self.recorded.recording.as_deref(),
            FileKind::Snapshot => None,
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.crowd, &self.skills, &self.casts, &self.moves, &self.recorded.recording]
            .into_iter()
            .filter_map(Option::as_deref)
            .chain(self.walls.paths())
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions { history: self.replay.history, ..self.walls.options(&self.read) }
    }
}

impl WallArgs {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.walls, &self.tiles, &self.mesh].into_iter().filter_map(Option::as_deref)
    }

    pub fn options(&self, read: &ReadArgs) -> ReadOptions {
        ReadOptions {
            tile_size: self.tile_size,
            tile_origin: self.tile_origin,
            solid: self.solid.clone(),
            clearance: self.clearance,
            ..read.options()
        }
    }
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        let (none, comments): (Vec<_>, _) =
            self.comments.iter().cloned().partition(|it| it == "none");
        let dialect = Dialect {
            encodings: self.encodings.clone(),
            decimal: self.decimal,
            renames: self.renames.clone(),
            comments,
            has_no_other_comments: !none.is_empty(),
            ignores_other_keys: self.other_keys == OtherKeys::Ignore,
            zero_is_empty: self.skill_zero.map(|zero| zero == SkillZero::Empty),
            is_for_library: false,
        };
        ReadOptions {
            plane: self.plane,
            dialect,
            zero_group: self.zero_group,
            trusts_formulas: self.trust_formulas,
            ..ReadOptions::default()
        }
    }
}

impl ReplayArgs {
    pub fn settings(&self) -> Settings {
        let backend = self.backend.unwrap_or_default();
        let tick = self.tick.unwrap_or(time::USUAL_TICK);
        Settings { tick, seed: self.seed.unwrap_or(0), backend, until: None }
    }

    /// The first of these flags that is given.
    pub fn given(&self) -> Option<&'static str> {
        let Self { tick, history, seed, backend, threads } = self;
        let flags = [
            tick.and(Some("--tick-ms")),
            history.and(Some("--history-ms")),
            seed.and(Some("--seed")),
            backend.and(Some("--backend")),
            threads.and(Some("--threads")),
        ];
        flags.into_iter().flatten().next()
    }
}

fn planes() -> impl TypedValueParser<Value = Plane> {
    let names = [("xy", "z is the elevation"), ("xz", "y is the elevation")];
    PossibleValuesParser::new(names.map(|(name, help)| PossibleValue::new(name).help(help)))
        .map(|name| if name.eq_ignore_ascii_case("xy") { Plane::Xy } else { Plane::Xz })
}

fn zero_groups() -> impl TypedValueParser<Value = ZeroGroup> {
    let names = [("none", "No group"), ("named", "A group like any other")];
    PossibleValuesParser::new(names.map(|(name, help)| PossibleValue::new(name).help(help)))
        .map(|name| if name == "none" { ZeroGroup::None } else { ZeroGroup::Named })
}

fn encoding(text: &str) -> Result<(Option<&'static str>, Encoding), Mistake> {
    let (kind, label) = FileKind::split_prefix(text);
    Ok((kind, label.parse()?))
}

fn comment(prefix: &str) -> Result<String, &'static str> {
    Some(prefix.trim_start().to_owned())
        .filter(|prefix| !prefix.is_empty())
        .ok_or("an empty prefix would skip every row")
}

fn decimal_marks() -> impl TypedValueParser<Value = Decimal> {
    PossibleValuesParser::new(["point", "comma"]).try_map(|mark| mark.parse::<Decimal>())
}

/// Parses the name of a back end that this CPU can run.
pub fn backends() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(Backend::available().map(Backend::name)).try_map(|name| {
        Backend::available().find(|backend| backend.name() == name).ok_or("no such back end")
    })
}

pub fn millis(text: &str) -> Result<Duration, &'static str> {
    text.parse().ok().and_then(time::from_millis).ok_or("write milliseconds from 0 to 200 years")
}

fn history(text: &str) -> Result<Duration, &'static str> {
    let history = millis(text).ok().filter(|&history| history <= limits::HISTORY);
    history.ok_or("a history lasts from 0 milliseconds to an hour")
}

fn tile_size(text: &str) -> Result<f32, &'static str> {
    let size = text.parse().ok().filter(|&size| size > 0.0 && size <= limits::SIZE);
    size.ok_or("a tile's side is above 0, and at most 1e8")
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    let number =
        |it: &str| it.trim().parse().ok().filter(|it: &f32| it.abs() <= limits::COORDINATE);
    let point = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    point.ok_or("write two numbers within ±1e15, as in -0.5,-0.5")
}

fn clearance(text: &str) -> Result<f32, &'static str> {
    let clearance = text.parse().ok().filter(|it| (0.0..=limits::SIZE).contains(it));
    clearance.ok_or("a clearance is from 0 to 1e8")
}

fn tick(text: &str) -> Result<Duration, &'static str> {
    millis(text)
        .ok()
        .filter(|tick| (Duration::from_micros(1)..=limits::SPAN).contains(tick))
        .ok_or("a tick lasts from 0.001 milliseconds to ten years")
}
