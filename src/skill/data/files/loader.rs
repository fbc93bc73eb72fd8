//! Collects a file's skills and errors, and links each skill to the skills that its `then` names.

use super::SkillSet;

use crate::skill::data::names::Context;
use crate::{LoadError, Mistake, Names, Skill, SkillSpec};
use hitmask_tables::printable;
use std::collections::HashSet;

/// One skill as a reader parsed it.
pub(super) struct Draft {
    pub name: String,
    pub line: usize,
    pub spec: SkillSpec,
    /// The result of [`Loader::build_with_stubs`].
    pub built: Result<Skill, LoadError>,
    /// The line of each key, if the format gives keys their own lines.
    pub key_lines: Vec<(&'static str, usize)>,
    /// Errors from keys that could not be parsed.
    pub errors: LoadError,
}

pub(super) struct Loader<'a> {
    pub set: SkillSet,
    pub errors: LoadError,
    names: &'a mut dyn Names,
    /// For each skill of the set, the line of its `then`.
    lines: Vec<usize>,
    /// The names of the skills that failed to build.
    refused: HashSet<String>,
}

/// A skill's state in the depth-first search of [`Loader::link_from`].
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Unvisited,
    /// On the search's stack, waiting for a skill that it starts.
    Visiting,
    Built,
    Refused,
}

impl<'a> Loader<'a> {
    pub fn new(names: &'a mut dyn Names) -> Self {
        Self {
            set: SkillSet::default(),
            errors: LoadError::empty(),
            names,
            lines: Vec::new(),
            refused: HashSet::new(),
        }
    }

    /// Builds a skill with a stub for each skill that it starts, since those may come later in the
    /// file.
    pub fn build_with_stubs(&mut self, name: &str, spec: &SkillSpec) -> Result<Skill, LoadError> {
        let number = self.names.skill_number(name).unwrap_or_else(|| fnv1a(name));
        let siblings = &|_: &str| Skill::locked(1.0).build().ok();
        spec.build_in(&mut Context { names: self.names, number, siblings })
    }

    pub fn add(&mut self, Draft { name, line, spec, built, key_lines, mut errors }: Draft) {
        let line_of = |key: Option<&str>| {
            key_lines.iter().find(|&&(known, _)| Some(known) == key).map_or(line, |&(_, line)| line)
        };
        let was_read = errors.mistakes().is_empty();
        match built {
            Ok(skill) => {
                self.set.indices.insert(name.clone(), self.set.len());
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
        add_skill_errors(&mut self.errors, errors, &name, line_of);
    }

    pub fn finish(mut self) -> Result<SkillSet, LoadError> {
        let mut progress = vec![Progress::Unvisited; self.set.len()];
        (0..self.set.len()).for_each(|first| self.link_from(first, &mut progress));
        self.errors.sort_by_line();
        self.errors.or_ok(Some(self.set))
    }

    fn started_by(&self, index: usize) -> impl Iterator<Item = &str> {
        self.set.entries[index].2.then.iter().flatten().filter_map(|then| then.skill.as_deref())
    }

    /// Rebuilds a skill after all the skills that it starts. Iterative, since a long chain could
    /// overflow the stack.
    fn link_from(&mut self, first: usize, progress: &mut [Progress]) {
        let mut path = Vec::from_iter((progress[first] == Progress::Unvisited).then_some(first));
        while let Some(&index) = path.last() {
            progress[index] = Progress::Visiting;
            let mut started =
                self.started_by(index).filter_map(|name| self.set.indices.get(name).copied());
            let unbuilt = started.find(|&next| progress[next] != Progress::Built);
            drop(started);
            progress[index] = match unbuilt.map(|next| (next, progress[next])) {
                Some((next, Progress::Unvisited)) => {
                    path.push(next);
                    continue;
                }
                Some((next, Progress::Visiting)) => {
                    self.refuse_cycle(
                        &path[path.iter().rposition(|&open| open == next).unwrap_or(0)..],
                    );
                    Progress::Refused
                }
                Some(_) => Progress::Refused,
                None => self.link(index),
            };
            path.pop();
        }
    }

    fn link(&mut self, index: usize) -> Progress {
        if self.started_by(index).next().is_none() {
            return Progress::Built;
        } else if self.started_by(index).any(|name| self.refused.contains(name)) {
            return Progress::Refused;
        }
        let (name, skill, spec) = &self.set.entries[index];
        let siblings = &|name: &str| self.set.get(name).cloned();
        match spec.build_in(&mut Context { names: self.names, number: skill.number(), siblings }) {
            Ok(skill) => {
                self.set.entries[index].1 = skill;
                Progress::Built
            }
            Err(errors) => {
                add_skill_errors(&mut self.errors, errors, name, |_| self.lines[index]);
                Progress::Refused
            }
        }
    }

    fn refuse_cycle(&mut self, cycle: &[usize]) {
        let name = |&index: &usize| format!("`{}`", printable(&self.set.entries[index].0));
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

/// Adds one skill's errors to the file's, each with its line and the skill's name.
fn add_skill_errors(
    all: &mut LoadError,
    errors: LoadError,
    skill: &str,
    line_of: impl Fn(Option<&str>) -> usize,
) {
    all.append(errors, |mistake| {
        let line = mistake.line().unwrap_or_else(|| line_of(mistake.key()));
        Some(mistake.at_line(line).in_skill(skill))
    });
}
