//! Gathering a file's skills and mistakes, and tying skills to those that they start.

use super::SkillSet;

use crate::skill::data::names::Context;
use crate::{LoadError, Mistake, Names, Skill, SkillSpec};
use hitmask_tables::printable;
use std::collections::HashSet;

/// One skill as a reader found it.
pub(super) struct Draft {
    pub name: String,
    pub line: usize,
    pub spec: SkillSpec,
    /// What came of [trying it out](Loader::try_out).
    pub built: Result<Skill, LoadError>,
    /// The lines of its keys, where they have their own.
    pub key_lines: Vec<(&'static str, usize)>,
    /// The keys that could not be read.
    pub errors: LoadError,
}

pub(super) struct Loader<'a> {
    pub set: SkillSet,
    pub errors: LoadError,
    names: &'a mut dyn Names,
    /// For each skill of the set, the line of its `then`.
    lines: Vec<usize>,
    /// The skills that are not in the set for a mistake of their own.
    refused: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    /// It waits for a skill that it starts.
    Open,
    Built,
    Refused,
}

impl<'a> Loader<'a> {
    pub fn new(names: &'a mut dyn Names) -> Self {
        let (set, lines, refused) = Default::default();
        Self { set, errors: LoadError::empty(), names, lines, refused }
    }

    /// Builds a skill with a stand-in for each that it starts, since those may come later.
    pub fn try_out(&mut self, name: &str, spec: &SkillSpec) -> Result<Skill, LoadError> {
        let number = self.names.skill_number(name).unwrap_or_else(|| fnv1a(name));
        let siblings = &|_: &str| Skill::locked(1.0).build().ok();
        spec.build_in(&mut Context { names: self.names, number, siblings })
    }

    pub fn add(&mut self, Draft { name, line, spec, built, key_lines, mut errors }: Draft) {
        let line_of = |key: Option<&str>| {
            key_lines.iter().find(|&&(own, _)| Some(own) == key).map_or(line, |&(_, line)| line)
        };
        let was_read = errors.mistakes().is_empty();
        match built {
            Ok(skill) => {
                self.set.places.insert(name.clone(), self.set.len());
                if let Some(other) = self.set.name_of(skill.number()) {
                    errors.push(same_number(skill.number(), other));
                }
                self.set.numbers.insert(skill.number(), self.set.len());
                self.set.entries.push((name.clone(), skill, spec));
                self.lines.push(line_of(Some("then")));
            }
            Err(refused) => {
                errors.append(refused, |mistake| {
                    (was_read || !mistake.is_about_keys()).then_some(mistake)
                });
                self.refused.insert(name.clone());
            }
        }
        add_of_skill(&mut self.errors, errors, &name, line_of);
    }

    pub fn finish(mut self) -> Result<SkillSet, LoadError> {
        let mut progress = vec![Progress::Waiting; self.set.len()];
        (0..self.set.len()).for_each(|first| self.tie_from(first, &mut progress));
        self.errors.sort_by_line();
        self.errors.or_ok(Some(self.set))
    }

    fn started_by(&self, place: usize) -> impl Iterator<Item = &str> {
        self.set.entries[place].2.then.iter().flatten().filter_map(|then| then.skill.as_deref())
    }

    /// Builds a skill again after all that it starts. A row of them may be too long for recursion.
    fn tie_from(&mut self, first: usize, progress: &mut [Progress]) {
        let mut path = Vec::from_iter((progress[first] == Progress::Waiting).then_some(first));
        while let Some(&place) = path.last() {
            progress[place] = Progress::Open;
            let mut started =
                self.started_by(place).filter_map(|name| self.set.places.get(name).copied());
            let unbuilt = started.find(|&next| progress[next] != Progress::Built);
            drop(started);
            progress[place] = match unbuilt.map(|next| (next, progress[next])) {
                Some((next, Progress::Waiting)) => {
                    path.push(next);
                    continue;
                }
                Some((next, Progress::Open)) => {
                    self.refuse_cycle(
                        &path[path.iter().rposition(|&open| open == next).unwrap_or(0)..],
                    );
                    Progress::Refused
                }
                Some(_) => Progress::Refused,
                None => self.tie(place),
            };
            path.pop();
        }
    }

    fn tie(&mut self, place: usize) -> Progress {
        if self.started_by(place).next().is_none() {
            return Progress::Built;
        } else if self.started_by(place).any(|name| self.refused.contains(name)) {
            return Progress::Refused;
        }
        let (name, skill, spec) = &self.set.entries[place];
        let siblings = &|name: &str| self.set.get(name).cloned();
        match spec.build_in(&mut Context { names: self.names, number: skill.number(), siblings }) {
            Ok(skill) => {
                self.set.entries[place].1 = skill;
                Progress::Built
            }
            Err(errors) => {
                add_of_skill(&mut self.errors, errors, name, |_| self.lines[place]);
                Progress::Refused
            }
        }
    }

    fn refuse_cycle(&mut self, cycle: &[usize]) {
        let name = |&place: &usize| format!("`{}`", printable(&self.set.entries[place].0));
        let names: Vec<_> = cycle.iter().chain(&cycle[..1]).map(name).collect();
        let message =
            format!("then makes a cycle: {}; remove one of these steps", names.join(" starts "));
        self.errors.push(
            Mistake::new(message)
                .at_line(self.lines[cycle[0]])
                .in_skill(&self.set.entries[cycle[0]].0),
        );
    }
}

/// The default number of a skill. Servers store and send these, so this must never change.
fn fnv1a(name: &str) -> u32 {
    name.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn same_number(number: u32, other: &str) -> Mistake {
    let message = format!(
        "its number, {number}, is also that of `{}`; rename one of the two, or give it another with \
         Names::skill_number",
        printable(other)
    );
    Mistake::new(message)
}

/// Adds the mistakes of one skill to all, given the line of each key.
fn add_of_skill(
    all: &mut LoadError,
    own: LoadError,
    skill: &str,
    line_of: impl Fn(Option<&str>) -> usize,
) {
    all.append(own, |mistake| {
        let line = mistake.line().unwrap_or_else(|| line_of(mistake.key()));
        Some(mistake.at_line(line).in_skill(skill))
    });
}
