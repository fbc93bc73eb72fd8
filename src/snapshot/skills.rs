//! From the skills in flight to names, and back.

use super::fingerprint::{Fingerprints, Identity, identity};
use super::{SnapshotError, stored};
use crate::flight::state::{Entry, Phase};
use crate::{Rehit, Skill};
use std::collections::{HashMap, HashSet};

/// The fingerprint of a skill without a name, all of whose casts are cancelled.
const NAMELESS: u64 = 0;

pub(super) type Table<'a> = [(&'a str, &'a Skill)];

/// Visits skills and all that they start, each once, and the named ones first.
fn each_reached<'a>(
    table: impl Iterator<Item = (&'a str, &'a Skill)>,
    mut visit: impl FnMut(&'a str, &'a Skill) -> bool,
) {
    let (mut queue, mut seen) = (std::collections::VecDeque::from_iter(table), HashSet::new());
    while let Some((name, skill)) = queue.pop_front() {
        if !visit(name, skill) {
            return;
        }
        let started = skill.0.then.iter().filter(|then| seen.insert(identity(&then.skill)));
        queue.extend(started.map(|then| (name, &then.skill)));
    }
}

/// The skills of these casts, and the place of each among them.
pub(super) fn name<'a>(
    casts: impl Iterator<Item = &'a Entry>,
    table: &Table,
) -> Result<(Vec<stored::Skill>, HashMap<Identity, u32>), SnapshotError> {
    let is_cancelled = |cast: &Entry| matches!(cast.flight.phase, Phase::Closing { .. });
    let (mut users, mut places) = (Vec::new(), HashMap::new());
    for cast in casts {
        let place = *places.entry(identity(&cast.skill)).or_insert_with(|| {
            users.push(cast);
            users.len() as u32 - 1
        });
        if is_cancelled(users[place as usize]) {
            users[place as usize] = cast;
        }
    }
    let (mut names, mut unnamed) = (vec![None; users.len()], users.len());
    each_reached(table.iter().copied(), |name, skill| {
        if let Some(own @ None) =
            places.get(&identity(skill)).map(|&place| &mut names[place as usize])
        {
            (*own, unnamed) = (Some(name), unnamed - 1);
        }
        unnamed > 0
    });
    // After a reload, the table holds the equals of skills that are still in flight.
    let (mut fingerprints, mut equals) = (Fingerprints::default(), HashMap::new());
    each_reached(table.iter().copied().take_while(|_| unnamed > 0), |name, skill| {
        equals.entry(fingerprints.of(skill)).or_insert(name);
        true
    });
    let stored = |(cast @ Entry { skill, flight, .. }, name): (&Entry, Option<&str>)| {
        let (fingerprint, number) = (fingerprints.of(skill), skill.number());
        let name = name.or(equals.get(&fingerprint).copied());
        let (name, fingerprint) = match name {
            Some(name) => (name, fingerprint),
            None if is_cancelled(cast) => ("", NAMELESS),
            None => return Err(SnapshotError::UnnamedSkill { number, tag: flight.request.tag }),
        };
        Ok(stored::Skill {
            name: name.into(),
            fingerprint,
            number,
            has_exits: skill.0.rehit() == Rehit::Reentry,
        })
    };
    Ok((users.into_iter().zip(names).map(stored).collect::<Result<_, SnapshotError>>()?, places))
}

/// Each stored skill as the table has it, or why it does not; `None` for a nameless one.
pub(super) fn find(
    stored: &[stored::Skill],
    table: &Table,
    is_version_1: bool,
) -> Vec<Result<Option<Skill>, SnapshotError>> {
    let mut by_name: HashMap<&str, Vec<_>> =
        stored.iter().map(|skill| (&*skill.name, Vec::new())).collect();
    for &(name, skill) in table {
        by_name.get_mut(name).into_iter().for_each(|namesakes| namesakes.push((name, skill)));
    }
    let (mut fingerprints, mut found) = (Fingerprints::new(is_version_1), HashMap::new());
    for namesakes in by_name.values() {
        each_reached(namesakes.iter().copied(), |name, skill| {
            found.entry((name, fingerprints.of(skill))).or_insert(skill);
            true
        });
    }
    let find = |stored::Skill { name, fingerprint, .. }: &stored::Skill| match found
        .get(&(&**name, *fingerprint))
    {
        Some(&skill) => Ok(Some(skill.clone())),
        None if *fingerprint == NAMELESS => Ok(None),
        None if by_name[&**name].is_empty() => {
            Err(SnapshotError::MissingSkill { name: name.clone() })
        }
        None => Err(SnapshotError::ChangedSkill { name: name.clone() }),
    };
    stored.iter().map(find).collect()
}
