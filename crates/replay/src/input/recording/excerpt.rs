//! The part of a recording that the flags ask for.

use crate::input::{CastRow, Population, UsedSkills};
use crate::time::Millis;
use anyhow::{Result, anyhow, ensure};
use hitmask_tables::{printable, suggestion};
use std::collections::HashSet;
use std::time::Duration;

/// By default, all of it. The whole zone is played in any case, so this changes no hit.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// The ids of the casters whose casts are wanted, or none for everybody's.
    pub casters: Vec<String>,
    /// The names of their skills, likewise.
    pub skills: Vec<String>,
    pub from: Option<Duration>,
    pub until: Option<Duration>,
}

impl Excerpt {
    pub(super) fn span_within(&self, [start, end]: [Duration; 2]) -> Result<[Duration; 2]> {
        let [from, until] = [self.from.unwrap_or(start), self.until.unwrap_or(end)];
        ensure!(self.from.is_none() || from <= end, "--from-ms {} is after that", Millis(from));
        ensure!(start <= until, "--until-ms {} is before that", Millis(until));
        ensure!(from <= until, "--from-ms is after --until-ms");
        Ok([from.max(start), until.min(end)])
    }

    /// Says whether a cast has a wanted caster and skill.
    pub(super) fn filter(
        &self,
        population: &Population,
        skills: &UsedSkills,
    ) -> Result<impl Fn(&CastRow) -> bool + use<>> {
        let place = |id: &String| {
            let place = population.place_of_name(id);
            place.ok_or_else(|| anyhow!("--by: {}", population.no_such_body(id)))
        };
        let names = || skills.iter().map(|skill| skill.name.as_str());
        let index = |name: &String| {
            names().position(|known| known == name).ok_or_else(|| {
                let hint = suggestion(name, names()).map(|hint| format!("; {hint}"));
                anyhow!("--of: there is no skill `{}`{}", printable(name), hint.unwrap_or_default())
            })
        };
        let casters: HashSet<_> = self.casters.iter().map(place).collect::<Result<_>>()?;
        let skills: HashSet<_> = self.skills.iter().map(index).collect::<Result<_>>()?;
        Ok(move |row: &CastRow| {
            (casters.is_empty() || row.caster.is_some_and(|caster| casters.contains(&caster)))
                && (skills.is_empty() || skills.contains(&row.skill))
        })
    }
}
