//! What the user's skills ask of bodies besides layers: groups, values and a facing.

use super::skills::unknown_name;
use anyhow::Result;
use hitmask::{Body, GroupKind, ValueKind};
use hitmask_replay::input::AttributeColumns;
use hitmask_tables::printable;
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
    values: &'static [ValueKind],
    has_facing: bool,
}

impl RandomAttributes {
    /// A crowd file has every column that the skills ask for, so then only the `given` groupings
    /// apply.
    pub fn new(
        asked: &AttributeColumns,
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
        let values = if has_crowd { &[] } else { &ValueKind::ALL[..asked.values.len()] };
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
            for &kind in self.values {
                **body = body.value(kind, rng.random());
            }
            if self.has_facing {
                body.facing_deg = rng.random_range(0.0..360.0);
            }
        }
    }
}
