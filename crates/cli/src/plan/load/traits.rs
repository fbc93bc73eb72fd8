//! What the user's skills ask of bodies besides layers: groups, values and a facing.

use super::skills::unknown_name;
use anyhow::Result;
use hitmask::{Body, GroupKind, ValueKind};
use hitmask_replay::input::AttributeColumns;
use hitmask_tables::printable;
use rand::Rng;
use rand::seq::SliceRandom;

/// How one kind's groups share the bodies.
#[derive(Clone, Copy)]
pub enum Grouping {
    /// So many groups, which grow with the zone, as its sides do.
    Count(usize),
    /// So many bodies in each, as in a party.
    Size(usize),
}

/// A plan has no way to know, and two even sides are the common case.
const ASSUMED_GROUPING: Grouping = Grouping::Count(2);

/// What bodies are dealt at random. Without it a skill would hit nobody, or everybody, at a cost
/// that says nothing.
pub struct Traits {
    groups: Vec<(GroupKind, Grouping)>,
    values: &'static [ValueKind],
    has_facing: bool,
}

impl Traits {
    /// A crowd file has all that the skills ask for, so only what is `given` takes its place.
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

    pub fn deal(&self, bodies: &mut [&mut Body], dice: &mut impl Rng) {
        for &(kind, grouping) in &self.groups {
            bodies.shuffle(dice);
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
                **body = body.value(kind, dice.random());
            }
            if self.has_facing {
                body.facing_deg = dice.random_range(0.0..360.0);
            }
        }
    }
}
