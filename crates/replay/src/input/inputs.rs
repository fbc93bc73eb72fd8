//! All that a replay needs.

use super::casts::{self, CastRow};
use super::layers::LayerTable;
use super::population::Population;
use super::renames::warn_of_unused_renames;
use super::skills::{NamedSkill, load_skills};
use super::source::{FileKind, ReadOptions, Source};
use crate::messages::{Repeated, Warnings, both, in_file};
use anyhow::{Result, anyhow};
use hitmask_tables::printable;

#[derive(Debug)]
pub struct Inputs {
    pub population: Population,
    /// Those that are cast.
    pub skills: Vec<NamedSkill>,
    /// In the file's order. Elsewhere, a cast is known by its index here.
    pub casts: Vec<CastRow>,
    pub layers: LayerTable,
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
        let mut layers = LayerTable::default();
        let skills = require(FileKind::Skills, "skills")
            .and_then(|source| load_skills(&source, options, &mut layers, warnings));
        let drafts = require(FileKind::Casts, "casts").and_then(|source| {
            casts::read(&source, options, skills.as_ref().ok(), &mut layers, warnings)
        });
        let skills = skills.map(drop);
        let (crowd, open_moves) = (require(FileKind::Crowd, "crowd"), || open(FileKind::Moves));
        let population = Population::load(crowd, open_moves, options, &mut layers, warnings);

        let inputs = both(population, drafts).and_then(|(population, mut drafts)| {
            population.warn_of_other_plane(&drafts.file, drafts.plane, warnings);
            let casts =
                drafts.resolve(&population).map_err(|problems| in_file(&drafts.file, problems))?;
            Ok(Self { population, skills: drafts.skills, casts, layers, casts_file: drafts.file })
        });
        let ((), inputs) = both(skills, inputs)?;
        warn_of_unused_renames(&options.dialect.renames, warnings);
        inputs.layers.warn_of_unused_filters(warnings);
        inputs.layers.warn_of_twins(warnings);
        inputs.warn_of_missing_elevations(warnings);
        Ok(inputs)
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
        for cast in limited.clone().filter(|&cast| self.casts[cast].elevation.is_none()) {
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
