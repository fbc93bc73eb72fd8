//! A scene: the files of a replay as text, and its flags.

use crate::limits;
use anyhow::{Context, Result};
use hitmask::SkillSet;
use hitmask_replay::input::{
    self, FileKind, Inputs, NameRegistry, Plane, ReadOptions, Source, ZeroGroup,
};
use hitmask_replay::play::Settings;
use hitmask_replay::{Warnings, time};
use hitmask_tables::Dialect;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Links and browsers keep scenes in this form, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// TOML. The other files are CSV with commas and decimal points, under hitmask's own headings,
    /// and every row has its id or label.
    pub skills: String,
    pub crowd: String,
    pub casts: String,
    pub moves: String,
    pub walls: String,
    pub setup: Setup,
}

/// The flags of `hitmask run`, and whether the crowd walks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Setup {
    /// Whether the ground is x and z, and not x and y.
    pub is_xz: bool,
    pub tick_ms: f64,
    /// As text, since a JavaScript number does not hold 64 bits.
    pub seed: String,
    pub history_ms: Option<f64>,
    pub zero_group: Option<ZeroGroup>,
    pub ignores_other_keys: bool,
    /// Whether the bodies that have no moves of their own walk about.
    pub walks: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            is_xz: false,
            tick_ms: 50.0,
            seed: "0".into(),
            history_ms: None,
            zero_group: None,
            ignores_other_keys: false,
            walks: false,
        }
    }
}

/// The names of the columns that hold points.
#[derive(Clone, Copy)]
pub struct Axes {
    pub position: [&'static str; 2],
    pub aim: [&'static str; 2],
    pub ends: [[&'static str; 2]; 2],
}

pub const XY: Axes = Axes {
    position: ["x", "y"],
    aim: ["toward_x", "toward_y"],
    ends: [["x1", "y1"], ["x2", "y2"]],
};
pub const XZ: Axes = Axes {
    position: ["x", "z"],
    aim: ["toward_x", "toward_z"],
    ends: [["x1", "z1"], ["x2", "z2"]],
};

impl Setup {
    pub(crate) fn axes(&self) -> Axes {
        if self.is_xz { XZ } else { XY }
    }

    pub(crate) fn plane(&self) -> Plane {
        if self.is_xz { Plane::Xz } else { Plane::Xy }
    }

    pub fn read_options(&self) -> Result<ReadOptions> {
        let dialect = Dialect {
            // A scene has no comments, so an id may start with `#`.
            has_no_other_comments: true,
            ignores_other_keys: self.ignores_other_keys,
            ..Dialect::default()
        };
        let history = self.history_ms.map(|millis| {
            let history = time::from_millis(millis).filter(|&it| it <= hitmask::limits::HISTORY);
            history.context("the history lasts from 0 milliseconds to an hour")
        });
        Ok(ReadOptions {
            plane: Some(self.plane()),
            dialect,
            history: history.transpose()?,
            zero_group: self.zero_group,
            ..ReadOptions::default()
        })
    }

    pub fn settings(&self) -> Result<Settings> {
        let lengths = Duration::from_micros(1)..=hitmask::limits::SPAN;
        let tick = time::from_millis(self.tick_ms).filter(|tick| lengths.contains(tick));
        Ok(Settings {
            tick: tick.context("a tick lasts from 0.001 milliseconds to ten years")?,
            seed: self.seed.parse().ok().context("the seed is a whole number below 2^64")?,
            ..Settings::default()
        })
    }
}

impl Scene {
    /// The name and the text of a file.
    pub(crate) fn file(&self, kind: FileKind) -> Option<(&'static str, &str)> {
        match kind {
            FileKind::Skills => Some(("skills.toml", &self.skills)),
            FileKind::Crowd => Some(("crowd.csv", &self.crowd)),
            FileKind::Casts => Some(("casts.csv", &self.casts)),
            FileKind::Moves => Some(("moves.csv", &self.moves)),
            FileKind::Walls => Some(("walls.csv", &self.walls)),
            FileKind::Tiles | FileKind::Mesh | FileKind::Snapshot => None,
        }
    }

    pub(crate) fn source(&self, kind: FileKind) -> Option<Source> {
        self.file(kind).map(|(name, text)| Source::new(name, text.into()))
    }

    /// All the skills, cast or not, and the columns that they name.
    pub(crate) fn skill_set(&self) -> Result<(SkillSet, NameRegistry)> {
        limits::check("bytes of skills", self.skills.len(), limits::SKILL_BYTES)?;
        let source = Source::new("skills.toml", self.skills.as_str().into());
        let options = self.setup.read_options()?;
        let mut registry = NameRegistry::default();
        let set = input::load_skills(&source, &options, &mut registry)?;
        Ok((set, registry))
    }

    pub(crate) fn load(&self, warnings: &mut Warnings) -> Result<Inputs> {
        self.load_from(|kind| self.source(kind), warnings)
    }

    /// Reads the files as the command does, and checks them against the playground's limits.
    pub(crate) fn load_from(
        &self,
        source: impl Fn(FileKind) -> Option<Source>,
        warnings: &mut Warnings,
    ) -> Result<Inputs> {
        limits::check("bytes of skills", self.skills.len(), limits::SKILL_BYTES)?;
        for table in [&self.crowd, &self.casts, &self.moves, &self.walls] {
            limits::check("bytes of a table", table.len(), limits::TABLE_BYTES)?;
        }
        let inputs = Inputs::load(|it| source(it).map(Ok), &self.setup.read_options()?, warnings)?;
        let Inputs { population, walls, .. } = &inputs;
        let places = population.moves.iter().map(|step| step.place + 1);
        let bodies = places.fold(population.bodies.len(), usize::max);
        let doors = walls.door_changes.iter().filter(|change| change.closes).count();
        limits::check("bodies", bodies, limits::BODIES)?;
        limits::check("walking bodies", bodies * usize::from(self.setup.walks), limits::WALKERS)?;
        limits::check("casts", inputs.casts.len(), limits::CASTS)?;
        limits::check("moves", population.moves.len(), limits::MOVES)?;
        limits::check("walls", walls.map.walls().len() + doors, limits::WALLS)?;
        Ok(inputs)
    }
}
