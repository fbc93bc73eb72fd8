//! The part of a recording that the flags ask for.

use crate::input::{CastRow, NamedSkill, Population, UsedSkills};
use crate::time::Millis;
use anyhow::{Result, anyhow, bail, ensure};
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
        if let Some(name) = self.skills.iter().find(|&name| !names().any(|known| known == name)) {
            let hint = suggestion(name, names()).map(|hint| format!("; {hint}"));
            bail!("--of: there is no skill `{}`{}", printable(name), hint.unwrap_or_default());
        }
        let is_wanted = |skill: &NamedSkill| {
            let before_reload = name_before_reload(skill, skills.len());
            self.skills.iter().any(|it| *it == skill.name || Some(it.as_str()) == before_reload)
        };
        let casters: HashSet<_> = self.casters.iter().map(place).collect::<Result<_>>()?;
        let skills =
            Vec::from_iter(skills.iter().map(|it| self.skills.is_empty() || is_wanted(it)));
        Ok(move |row: &CastRow| {
            (casters.is_empty() || row.caster.is_some_and(|caster| casters.contains(&caster)))
                && skills[row.skill]
        })
    }
}

/// A playback gives a skill that a reload has replaced a suffix, and one of the highest numbers.
fn name_before_reload(named: &NamedSkill, skills: usize) -> Option<&str> {
    let (name, suffix) = named.name.rsplit_once('_')?;
    let is_renumbered = ((u32::MAX - named.skill.number()) as usize) < skills;
    (is_renumbered && suffix.parse::<u32>().is_ok()).then_some(name)
}
