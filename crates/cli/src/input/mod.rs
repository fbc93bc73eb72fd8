//! The input files, read and checked against each other.
//!
//! [`Inputs::load`] reads all that a replay needs. [`load_skills`] and [`Population::load`] also
//! work alone, in that order if they share a [`LayerTable`].

pub mod args;
mod casts;
mod cells;
mod crowd;
mod ids;
mod layers;
mod moves;
mod plane;
mod population;
mod roster;
mod skills;
pub mod source;

use crate::output::{self, Repeated};
use anyhow::{Context, Result, anyhow, ensure};
pub use args::{InputArgs, ReadArgs, ReplayArgs};
pub use casts::CastRow;
use hitmask_tables::printable;
pub use ids::Ids;
pub use layers::LayerTable;
pub use moves::{Move, MoveKind};
pub use plane::Plane;
pub use population::Population;
pub use skills::{NamedSkill, load_skills};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Inputs {
    pub population: Population,
    /// In the file's order.
    pub skills: Vec<NamedSkill>,
    /// In the file's order. Elsewhere, a cast is known by its index here.
    pub casts: Vec<CastRow>,
    pub layers: LayerTable,
    casts_file: String,
}

impl Inputs {
    /// Reads every file, reports the mistakes of them all, and warns of what may be one.
    pub fn load(args: &InputArgs) -> Result<Self> {
        let paths = [&args.crowd, &args.skills, &args.casts, &args.moves].into_iter().flatten();
        let from_stdin = paths.filter(|path| source::is_stdin(path)).count();
        ensure!(from_stdin <= 1, "only one of the files can be `-`, standard input");
        let crowd_path = required("crowd", &args.crowd);
        let other_paths = both(required("skills", &args.skills), required("casts", &args.casts));
        let (crowd_path, (skills_path, casts_path)) = both(crowd_path, other_paths)?;

        let mut layers = LayerTable::default();
        let skills = load_skills(skills_path, &args.read, &mut layers);
        let drafts = casts::read(casts_path, &args.read, skills.as_deref().ok(), &mut layers);
        let population =
            Population::load(crowd_path, args.moves.as_deref(), &args.read, &mut layers);

        let casts_file = source::name(casts_path);
        let resolved = both(population, drafts).and_then(|(population, drafts)| {
            population.warn_of_other_plane(&casts_file, drafts.plane);
            let casts = drafts.resolve(&population);
            Ok((casts.map_err(|problems| source::in_file(&casts_file, problems))?, population))
        });
        let (skills, (casts, population)) = both(skills, resolved)?;
        let inputs = Self { population, skills, casts, layers, casts_file };
        inputs.layers.warn_of_unused_filters();
        inputs.warn_of_missing_elevations();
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
    fn warn_of_missing_elevations(&self) {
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
        unelevated.warn();
        if let (Some(cast), bodies @ 1..) = (limited.next(), self.population.unelevated) {
            output::warn(format!(
                "{}: above and below take 0 for the elevation of bodies that have none ({bodies} \
                 here); to give one, write x, y and z, and use --plane",
                self.locate(cast)
            ));
        }
    }
}

fn required<'a>(flag: &str, path: &'a Option<PathBuf>) -> Result<&'a Path> {
    path.as_deref().with_context(|| format!("--{flag} is missing; a replay needs that file"))
}

/// Both values, or the mistakes of both.
pub fn both<A, B>(a: Result<A>, b: Result<B>) -> Result<(A, B)> {
    match (a, b) {
        (Err(a), Err(b)) => Err(anyhow!("{a:#}\n{b:#}")),
        (a, b) => Ok((a?, b?)),
    }
}

fn suggestion(nearest: Option<&str>) -> Option<String> {
    nearest.map(|name| format!("did you mean `{}`?", printable(name)))
}
