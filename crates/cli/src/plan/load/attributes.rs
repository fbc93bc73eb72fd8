//! What the user's skills ask of bodies besides layers: groups, values and a facing.

use super::skills::{UserSkill, unknown_name};
use anyhow::Result;
use hitmask::{Body, GroupKind, ValueKind};
use hitmask_replay::input::AttributeColumns;
use hitmask_tables::{is_same_heading, printable};
use rand::Rng;
use rand::seq::SliceRandom;

/// How the bodies are divided into the groups of one kind.
#[derive(Clone, Copy)]
pub enum Grouping {
    /// A fixed number of groups, which grow with the zone, as its sides do.
    Count(usize),
    /// A fixed number of bodies in each group, as in a party.
    Size(usize),
}

/// The grouping if the user gives none. Two even sides are the common case.
const ASSUMED_GROUPING: Grouping = Grouping::Count(2);

/// The attributes that bodies get at random. Without them a skill would hit nobody, or everybody,
/// and its cost would mean nothing.
pub struct RandomAttributes {
    groups: Vec<(GroupKind, Grouping)>,
    /// The least and the greatest of each value.
    values: Vec<(ValueKind, [f32; 2])>,
    has_facing: bool,
}

impl RandomAttributes {
    /// A crowd file has every column that the skills ask for, so then only the `given` groupings
    /// apply.
    pub fn new(
        asked: &AttributeColumns,
        skills: &[UserSkill],
        given: &[(String, Grouping)],
        has_crowd: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        if let Some((name, _)) = given.iter().find(|(name, _)| !asked.kinds.contains(name)) {
            let kinds = asked.kinds.iter().map(String::as_str);
            return Err(unknown_name("kind of group", name, kinds));
        }
        let mut groups = Vec::new();
        for (&kind, name) in GroupKind::ALL.iter().zip(&asked.kinds) {
            if let Some(&(_, grouping)) = given.iter().find(|(given, _)| given == name) {
                groups.push((kind, grouping));
            } else if !has_crowd {
                groups.push((kind, ASSUMED_GROUPING));
                notes.push(format!(
                    "No body has a `{}`, so they were split into two such groups. A scene file's \
                     [groups] sets their number or size.",
                    printable(name)
                ));
            }
        }
        let mut values = Vec::new();
        for (&kind, name) in ValueKind::ALL.iter().zip(&asked.values).filter(|_| !has_crowd) {
            let span = span_around_bounds(name, skills);
            notes.extend(span.map(|[least, most]| {
                format!(
                    "No body has a `{}`, so each was given one from {least} to {most}. A crowd \
                     file sets others.",
                    printable(name)
                )
            }));
            values.push((kind, span.unwrap_or([0.0, 1.0])));
        }
        Ok(Self { groups, values, has_facing: asked.needs_facing && !has_crowd })
    }

    pub fn assign(&self, bodies: &mut [&mut Body], rng: &mut impl Rng) {
        for &(kind, grouping) in &self.groups {
            bodies.shuffle(rng);
            for (place, body) in bodies.iter_mut().enumerate() {
                let group = match grouping {
                    Grouping::Count(count) => place % count,
                    Grouping::Size(size) => place / size,
                };
                **body = body.group(kind, group as u32 + 1);
            }
        }
        for body in bodies {
            for &(kind, [least, most]) in &self.values {
                let share: f32 = rng.random();
                **body = body.value(kind, least * (1.0 - share) + most * share);
            }
            if self.has_facing {
                body.facing_deg = rng.random_range(0.0..360.0);
            }
        }
    }
}

/// A span in which some bodies pass each filter on this value and some fail it, if there is one.
fn span_around_bounds(value: &str, skills: &[UserSkill]) -> Option<[f32; 2]> {
    let tables = skills.iter().flat_map(|own| own.spec.filter_tables());
    let bounds =
        tables.flat_map(|table| [table.value_below, table.value_above]).flatten().flatten();
    let bounds = bounds.filter(|(name, _)| is_same_heading(name, value)).map(|(_, it)| [it; 2]);
    let [least, most] = bounds.reduce(|all, it| [all[0].min(it[0]), all[1].max(it[1])])?;
    let margin = |bound: f32| if bound == 0.0 { 1.0 } else { bound.abs() };
    Some([least - margin(least), most + margin(most)].map(|it| it.clamp(-1e38, 1e38)))
}
