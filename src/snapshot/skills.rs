//! Maps the skills in flight to names on saving, and names to skills on restoring.

use super::fingerprint::{Fingerprints, Identity, identity};
use super::{SnapshotError, stored};
use crate::flight::state::{Entry, Phase};
use crate::{Rehit, Skill};
use std::collections::{HashMap, HashSet};

/// The fingerprint of a skill without a name, all of whose casts are cancelled.
const NAMELESS: u64 = 0;

pub(crate) type Table<'a> = [(&'a str, &'a Skill)];

/// Visits the table's skills and then, breadth first, the skills that they start, under the name of
/// the skill that starts them. Stops when `visit` returns false.
fn visit_reachable<'a>(
    table: impl Iterator<Item = (&'a str, &'a Skill)>,
    mut visit: impl FnMut(&'a str, &'a Skill) -> bool,
) {
    let mut queue = std::collections::VecDeque::from_iter(table);
    let mut seen = HashSet::new();
    while let Some((name, skill)) = queue.pop_front() {
        if !visit(name, skill) {
            return;
        }
        let started = skill.0.then.iter().filter(|then| seen.insert(identity(&then.skill)));
        queue.extend(started.map(|then| (name, &then.skill)));
    }
}

/// The stored form of these casts' skills, and each skill's index in that list.
pub(super) fn name<'a>(
    casts: impl Iterator<Item = &'a Entry>,
    table: &Table,
) -> Result<(Vec<stored::Skill>, HashMap<Identity, u32>), SnapshotError> {
    let is_cancelled = |cast: &Entry| matches!(cast.flight.phase, Phase::Closing { .. });
    let mut example_casts = Vec::new();
    let mut indices = HashMap::new();
    for cast in casts {
        let index = *indices.entry(identity(&cast.skill)).or_insert_with(|| {
            example_casts.push(cast);
            example_casts.len() as u32 - 1
        });
        if is_cancelled(example_casts[index as usize]) {
            example_casts[index as usize] = cast;
        }
    }
    let mut names = vec![None; example_casts.len()];
    let mut unnamed = example_casts.len();
    visit_reachable(table.iter().copied(), |name, skill| {
        if let Some(unset @ None) =
            indices.get(&identity(skill)).map(|&index| &mut names[index as usize])
        {
            *unset = Some(name);
            unnamed -= 1;
        }
        unnamed > 0
    });
    // After a reload, the table has equal copies of the skills in flight, so match by fingerprint
    // too.
    let mut fingerprints = Fingerprints::default();
    let mut by_fingerprint = HashMap::new();
    visit_reachable(table.iter().copied().take_while(|_| unnamed > 0), |name, skill| {
        by_fingerprint.entry(fingerprints.of(skill)).or_insert(name);
        true
    });
    let stored = |(cast @ Entry { skill, flight, .. }, name): (&Entry, Option<&str>)| {
        let fingerprint = fingerprints.of(skill);
        let number = skill.number();
        let name = name.or(by_fingerprint.get(&fingerprint).copied());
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
    Ok((
        example_casts.into_iter().zip(names).map(stored).collect::<Result<_, SnapshotError>>()?,
        indices,
    ))
}

/// Looks up each stored skill in the table. A nameless one gives `None`.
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
    let mut fingerprints = Fingerprints::new(is_version_1);
    let mut found = HashMap::new();
    for namesakes in by_name.values() {
        visit_reachable(namesakes.iter().copied(), |name, skill| {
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
