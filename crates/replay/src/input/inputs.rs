//! All that a replay needs.

use super::casts::{self, CastRow};
use super::name_registry::NameRegistry;
use super::options::ReadOptions;
use super::population::Population;
use super::recording::Recorded;
use super::renames::{check_renames, refuse_unused_renames};
use super::resumed::Resumed;
use super::skills::{NamedSkill, load_skills};
use super::snapshot::OpenSnapshot;
use super::source::{FileKind, Source};
use super::used_skills::UsedSkills;
use super::walls::Walls;
use crate::messages::{Warnings, both, in_file};
use crate::time::TickTimes;
use anyhow::{Result, anyhow};
use hitmask::Triangle;
use hitmask_tables::printable;
use std::time::Duration;

#[derive(Debug)]
pub struct Inputs {
    pub population: Population,
    pub skills: UsedSkills,
    /// In the file's order. Elsewhere, a cast is known by its index here.
    pub casts: Vec<CastRow>,
    pub walls: Walls,
    pub vocabulary: NameRegistry,
    /// How much of the past is kept.
    pub history: Duration,
    /// The snapshot that stands for the crowd, if one does.
    pub resumed: Option<Resumed>,
    /// The recording that stands for all files, if one does. The moves then only add and remove.
    pub recorded: Option<Recorded>,
    pub(crate) options: ReadOptions,
    pub(super) casts_file: String,
}

impl Inputs {
    /// Reads every file, and reports the mistakes of them all. `open` is asked for each kind in
    /// turn, so only one is in memory at a time.
    pub fn load(
        open: impl Fn(FileKind) -> Option<Result<Source>>,
        options: &ReadOptions,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let require = |kind: FileKind| {
            let flag = kind.name();
            open(kind)
                .unwrap_or_else(|| Err(anyhow!("--{flag} is missing; a replay needs that file")))
        };
        let saved =
            open(FileKind::Snapshot).map(|it| OpenSnapshot::open(it?, options)).transpose()?;
        let mut registry =
            saved.as_ref().map(OpenSnapshot::registry).transpose()?.unwrap_or_default();
        let skills = require(FileKind::Skills)
            .and_then(|source| load_skills(&source, options, &mut registry));
        if let Err(error) = check_renames(&options.dialect.renames, &registry.columns) {
            return both(Err(error), skills).map(|(inputs, _)| inputs);
        }
        let unresolved = require(FileKind::Casts).and_then(|source| {
            casts::read(&source, options, skills.as_ref().ok(), &mut registry.layers)
        });
        let skills = skills.map(drop);
        let open_tiles = || open(FileKind::Tiles);
        let wall_layers = &mut registry.wall_layers;
        let walls = Walls::load(open(FileKind::Walls), open_tiles, options, wall_layers)
            .and_then(|walls| walls.with_mesh(open(FileKind::Mesh), options, wall_layers));
        let open_moves = || open(FileKind::Moves);
        let (population, resumed) = match (saved, &skills, &unresolved, &walls) {
            (None, ..) => {
                let crowd = require(FileKind::Crowd);
                (Population::load(crowd, open_moves, options, &mut registry, warnings), None)
            }
            (Some(saved), Ok(()), Ok(unresolved), Ok(walls)) => {
                let resumed =
                    saved.restore(&unresolved.skills, &unresolved.rows, walls, &registry)?;
                let population =
                    Population::resume(&resumed, open_moves(), options, &mut registry, warnings);
                (population, Some(resumed))
            }
            (Some(_), ..) => {
                let mistakes = both(skills, both(unresolved, walls)).err();
                return Err(mistakes.expect("the arm above takes files without mistakes"));
            }
        };

        let casts = both(population, unresolved).and_then(|(population, mut unresolved)| {
            let casts = unresolved
                .resolve(&population)
                .map_err(|mistakes| in_file(&unresolved.file, mistakes))?;
            Ok((population, unresolved, casts))
        });
        let ((), ((population, unresolved, casts), walls)) = both(skills, both(casts, walls))?;
        let history = match &resumed {
            // A `--column` may have been for the crowd file alone, so none counts as unused here.
            Some(resumed) => Duration::from_nanos(resumed.note.history_ns),
            None => {
                refuse_unused_renames(&options.dialect.renames)?;
                let longest = || casts.iter().map(|cast| cast.rewind).max();
                options.history.or_else(longest).unwrap_or_default()
            }
        };
        let inputs = Self {
            population,
            skills: unresolved.skills,
            casts,
            walls,
            vocabulary: registry,
            history,
            resumed,
            recorded: None,
            options: options.clone(),
            casts_file: unresolved.file,
        };
        inputs.check_tile_origin()?;
        inputs.warn_of_unused_filters(warnings);
        Ok(inputs)
    }

    /// The bodies of a snapshot have moved since the run that saved it passed this check.
    fn check_tile_origin(&self) -> Result<()> {
        let bodies = &self.population.bodies;
        if self.resumed.is_some() || bodies.is_empty() {
            return Ok(());
        }
        let casts = self.casts.iter().map(|cast| cast.position);
        self.walls.check_tile_origin(bodies.iter().map(|body| body.position).chain(casts))
    }

    /// The triangles of the mesh that have an area, in no order. [`Walls::name`] gives their ids.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle> {
        self.walls.map.triangles()
    }

    fn warn_of_unused_filters(&self, warnings: &mut Warnings) {
        self.vocabulary.layers.warn_of_unused_filters("body", warnings);
        if !self.walls.is_empty() {
            self.vocabulary.wall_layers.warn_of_unused_filters("wall", warnings);
        }
    }

    /// The ticks of a replay, which have this length unless they are recorded.
    pub fn ticks(&self, length: Duration) -> TickTimes {
        self.recorded.as_ref().map_or_else(|| TickTimes::even(length), |it| it.ticks.clone())
    }

    /// The time up to which an earlier run has printed the rows of this one's first tick.
    pub(crate) fn reported_until(&self) -> Option<Duration> {
        let resumed = self.resumed.as_ref().filter(|it| it.note.has_early_rows).map(|it| it.time);
        resumed.or_else(|| self.recorded.as_ref()?.reported_until)
    }

    /// The skill of a cast.
    pub fn skill_of(&self, cast: usize) -> &NamedSkill {
        &self.skills[self.casts[cast].skill]
    }

    /// Where a cast is written, to begin a message about it.
    pub fn locate(&self, cast: usize) -> String {
        let skill = printable(&self.skill_of(cast).name);
        let CastRow { label, line, .. } = &self.casts[cast];
        match self.recorded {
            None => format!("{}: line {line}, skill `{skill}`", self.casts_file),
            Some(_) => format!("{}: cast {}, skill `{skill}`", self.casts_file, printable(label)),
        }
    }
}
