//! All that a replay needs.

use super::casts::{self, CastRow};
use super::population::Population;
use super::renames::{check_renames, warn_of_unused_renames};
use super::repertoire::Repertoire;
use super::saved::{Resumed, Saved};
use super::skills::{NamedSkill, load_skills};
use super::source::{FileKind, ReadOptions, Source};
use super::vocabulary::Vocabulary;
use super::walls::Walls;
use crate::messages::{Repeated, Warnings, both, in_file};
use anyhow::{Result, anyhow};
use hitmask::Anchor;
use hitmask_tables::printable;
use std::time::Duration;

#[derive(Debug)]
pub struct Inputs {
    pub population: Population,
    pub skills: Repertoire,
    /// In the file's order. Elsewhere, a cast is known by its index here.
    pub casts: Vec<CastRow>,
    pub walls: Walls,
    pub vocabulary: Vocabulary,
    /// How much of the past is kept.
    pub history: Duration,
    /// The snapshot that stands for the crowd, if one does.
    pub resumed: Option<Resumed>,
    pub(super) options: ReadOptions,
    casts_file: String,
}

impl Inputs {
    /// Reads every file, and reports the mistakes of them all. `open` is asked for each kind in turn,
    /// so only one is in memory at a time.
    pub fn load(
        open: impl Fn(FileKind) -> Option<Result<Source>>,
        options: &ReadOptions,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let require = |kind, flag: &str| {
            open(kind)
                .unwrap_or_else(|| Err(anyhow!("--{flag} is missing; a replay needs that file")))
        };
        let saved = open(FileKind::Snapshot).map(|it| Saved::open(it?, options)).transpose()?;
        let mut vocabulary = saved.as_ref().map(Saved::vocabulary).transpose()?.unwrap_or_default();
        let skills = require(FileKind::Skills, "skills")
            .and_then(|source| load_skills(&source, options, &mut vocabulary, warnings));
        if let Err(error) = check_renames(&options.dialect.renames, &vocabulary.columns) {
            return both(Err(error), skills).map(|(inputs, _)| inputs);
        }
        let drafts = require(FileKind::Casts, "casts").and_then(|source| {
            casts::read(&source, options, skills.as_ref().ok(), &mut vocabulary.layers, warnings)
        });
        let skills = skills.map(drop);
        let (open_tiles, wall_layers) = (|| open(FileKind::Tiles), &mut vocabulary.wall_layers);
        let walls = Walls::load(open(FileKind::Walls), open_tiles, options, wall_layers, warnings);
        let open_moves = || open(FileKind::Moves);
        let (population, resumed) = match (saved, &skills, &drafts, &walls) {
            (None, ..) => {
                let crowd = require(FileKind::Crowd, "crowd");
                (Population::load(crowd, open_moves, options, &mut vocabulary, warnings), None)
            }
            (Some(saved), Ok(()), Ok(drafts), Ok(walls)) => {
                let (casts, zone) = ((&drafts.skills, &*drafts.rows), (walls, &vocabulary.columns));
                let resumed = saved.restore(casts, zone, options, warnings)?;
                let population =
                    Population::resume(&resumed, open_moves(), options, &mut vocabulary, warnings);
                (population, Some(resumed))
            }
            (Some(_), ..) => {
                let mistakes = both(skills, both(drafts, walls)).err();
                return Err(mistakes.expect("the arm above takes files without mistakes"));
            }
        };

        let casts = both(population, drafts).and_then(|(population, mut drafts)| {
            population.warn_of_other_plane(&drafts.file, drafts.plane, warnings);
            let casts =
                drafts.resolve(&population).map_err(|problems| in_file(&drafts.file, problems))?;
            Ok((population, drafts, casts))
        });
        let ((), ((population, drafts, casts), walls)) = both(skills, both(casts, walls))?;
        let inputs = Self {
            population,
            skills: drafts.skills,
            casts,
            walls,
            vocabulary,
            history: options.history.unwrap_or_default(),
            resumed,
            options: options.clone(),
            casts_file: drafts.file,
        };
        inputs.warn_of_slips(warnings);
        Ok(inputs)
    }

    /// Of what can be seen only once all files are read.
    fn warn_of_slips(&self, warnings: &mut Warnings) {
        // A heading may have been the crowd's alone.
        if self.resumed.is_none() {
            warn_of_unused_renames(&self.options.dialect.renames, warnings);
        }
        if let Some((file, plane)) = &self.walls.file {
            self.population.warn_of_other_plane(file, *plane, warnings);
        }
        self.vocabulary.layers.warn_of_unused_filters("body", warnings);
        if !self.walls.is_empty() {
            self.vocabulary.wall_layers.warn_of_unused_filters("wall", warnings);
        }
        self.vocabulary.warn_of_twins(warnings);
        self.warn_of_missing_elevations(warnings);
    }

    /// The skill of a cast.
    pub fn skill_of(&self, cast: usize) -> &NamedSkill {
        &self.skills[self.casts[cast].skill]
    }

    /// Where a cast is written, to begin a message about it.
    pub fn locate(&self, cast: usize) -> String {
        let skill = printable(&self.skill_of(cast).name);
        format!("{}: line {}, skill `{skill}`", self.casts_file, self.casts[cast].line)
    }

    /// A missing elevation counts as 0, which matters only to `above` and `below`.
    fn warn_of_missing_elevations(&self, warnings: &mut Warnings) {
        let mut limited = (0..self.casts.len()).filter(|&cast| {
            let spec = &self.skill_of(cast).spec;
            spec.above.or(spec.below).is_some()
        });
        let mut unelevated = Repeated::default();
        let lacks_one = |&cast: &usize| match self.skill_of(cast).spec.at.unwrap_or_default() {
            Anchor::Cast => self.casts[cast].elevation.is_none(),
            Anchor::Aim => self.casts[cast].toward.is_some_and(|_| {
                self.casts[cast].toward_elevation.or(self.casts[cast].elevation).is_none()
            }),
            _ => false,
        };
        for cast in limited.clone().filter(lacks_one) {
            unelevated.note(|| {
                let place = self.locate(cast);
                format!("{place}: the cast has no elevation, so above and below measure from 0")
            });
        }
        unelevated.warn(warnings);
        if let (Some(cast), bodies @ 1..) = (limited.next(), self.population.unelevated) {
            warnings.push(format!(
                "{}: above and below take 0 for the elevation of bodies that have none ({bodies} \
                 here); to give one, write x, y and z, and use --plane",
                self.locate(cast)
            ));
        }
    }
}
