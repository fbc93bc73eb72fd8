//! Collects a file's skills and errors, and links each skill to the skills that its `then` names.

use super::draft::{Draft, Lines, is_template};
use super::extends::{Base, Lineage};
use super::zeros::Zeros;
use crate::SkillSet;
use crate::skill::data::names::Context;
use crate::{LoadError, Mistake, Names, Skill, SkillSpec};
use hitmask_tables::printable;
use std::collections::{HashMap, VecDeque};

pub(super) struct Loader<'a> {
    pub errors: LoadError,
    pub zeros: Zeros,
    set: SkillSet,
    names: &'a mut dyn Names,
    lineage: Lineage,
    /// The numbers of the skills that are not built yet.
    numbers: HashMap<String, u32>,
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
            errors: LoadError::empty(),
            zeros: Zeros::default(),
            set: SkillSet::default(),
            names,
            lineage: Lineage::default(),
            numbers: HashMap::new(),
        }
    }

    pub fn add(&mut self, draft: Draft) {
        // The caller may count the skills, so ask in the file's order.
        if !is_template(&draft.name) {
            let number = self.names.skill_number(&draft.name);
            self.numbers.insert(draft.name.clone(), number.unwrap_or_else(|| fnv1a(&draft.name)));
        }
        if let Some(draft) = self.lineage.defer(draft) {
            self.settle(vec![draft]);
        }
    }

    pub fn finish(mut self) -> Result<SkillSet, LoadError> {
        let without_base = self.lineage.take_zero_extends();
        if !without_base.is_empty() {
            self.zeros.note_absent();
        }
        self.settle(without_base);
        self.lineage.refuse_waiting(&mut self.errors);
        self.zeros.take_mistakes().into_iter().for_each(|mistake| self.errors.push(mistake));
        self.set.sort_by_line(|name| self.lineage.get(name).map_or(0, |base| base.lines.skill));

        let mut progress = vec![Progress::Unvisited; self.set.len()];
        (0..self.set.len()).for_each(|first| self.link_from(first, &mut progress));
        self.errors.sort_by_line();
        self.errors.or_ok(Some(self.set))
    }

    /// Builds drafts whose bases are settled, and all that waited for them.
    fn settle(&mut self, drafts: Vec<Draft>) {
        let mut ready = VecDeque::from(drafts);
        while let Some(draft) = ready.pop_front() {
            let name = draft.name.clone();
            let base = self.build(draft);
            ready.extend(self.lineage.settle(name, base));
        }
    }

    /// Adds a draft's skill to the set, and its errors to the file's.
    fn build(&mut self, mut draft: Draft) -> Option<Base> {
        let extends = draft.spec.extends.take();
        let has_keys =
            extends.as_ref().is_none_or(|base| self.lineage.inherit(&mut draft, base, &self.set));
        if has_keys && extends.is_some() && draft.zeros.has("extends") {
            self.zeros.note_ambiguous("extends", &draft.name, draft.lines.skill);
        }
        draft.zeros.forget("extends");
        let number = self.numbers.remove(&draft.name).filter(|_| has_keys);
        let skill = number.and_then(|number| self.build_with_stubs(&mut draft, number));

        let Draft { name, spec, lines, zeros, errors } = draft;
        let is_valid = has_keys && errors.mistakes().is_empty();
        self.report(errors, &name, &lines, extends.as_deref());
        let mut template = None;
        match skill {
            Some(skill) => self.set.put(name, skill, spec),
            None if is_valid && is_template(&name) => template = Some(Box::new(spec)),
            None => return None,
        }
        Some(Base { extends, lines, zeros, template })
    }

    /// Builds a skill with a stub for each skill that it starts, since those may come later in the
    /// file.
    fn build_with_stubs(&mut self, draft: &mut Draft, number: u32) -> Option<Skill> {
        let siblings = &|_: &str| Skill::locked(1.0).build().ok();
        let build = &mut |spec: &SkillSpec| {
            spec.build_in(&mut Context { names: self.names, number, siblings })
        };
        let Draft { name, spec, lines, zeros, errors } = draft;
        let mut absent = zeros.keys.clone();
        let built = self.zeros.build(spec, zeros, name, lines.skill, build);
        absent.retain(|key| !zeros.has(key));
        lines.keys.retain(|(key, _)| !absent.contains(key));
        match built {
            Ok(skill) => {
                if let Some(other) = self.set.name_of(number) {
                    errors.push(same_number(number, other));
                }
                Some(skill)
            }
            Err(refused) => {
                let was_read = errors.mistakes().is_empty();
                errors.append(refused, |it| (was_read || !it.is_about_keys()).then_some(it));
                None
            }
        }
    }

    /// Adds one skill's errors to the file's, each with its line and the skill's name.
    fn report(&mut self, errors: LoadError, skill: &str, lines: &Lines, extends: Option<&str>) {
        // Skip the walk along a chain of bases when the errors will be dropped anyway.
        let extends = extends.filter(|_| !self.errors.is_full());
        let locate = |mistake| Some(self.lineage.locate(mistake, lines, extends).in_skill(skill));
        self.errors.append(errors, locate);
    }

    /// The same for errors in linking a skill of the set, which are all due to its `then`.
    fn report_then(&mut self, errors: LoadError, index: usize) {
        let name = &self.set.0.entries[index].0;
        let Some(Base { lines, extends, .. }) = self.lineage.get(name) else { return };
        let extends = extends.as_deref().filter(|_| !self.errors.is_full());
        self.errors.append(errors, |mistake| {
            Some(self.lineage.locate(mistake.within("then", ""), lines, extends).in_skill(name))
        });
    }

    fn started_by(&self, index: usize) -> impl Iterator<Item = &str> {
        self.set.0.entries[index].2.then.iter().flatten().filter_map(|then| then.skill.as_deref())
    }

    /// Rebuilds a skill after all the skills that it starts. Iterative, since a long chain could
    /// overflow the stack.
    fn link_from(&mut self, first: usize, progress: &mut [Progress]) {
        let mut path = Vec::from_iter((progress[first] == Progress::Unvisited).then_some(first));
        while let Some(&index) = path.last() {
            progress[index] = Progress::Visiting;
            let mut started =
                self.started_by(index).filter_map(|name| self.set.0.indices.get(name).copied());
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
        } else if self.started_by(index).any(|name| self.lineage.is_refused(name)) {
            return Progress::Refused;
        }
        let is_own_template = |name: &&str| is_template(name) && self.lineage.get(name).is_some();
        let mistake = self.started_by(index).find(is_own_template).map(started_template);
        if let Some(mistake) = mistake {
            self.report_then(mistake.into(), index);
            return Progress::Refused;
        }
        let (_, skill, spec) = &self.set.0.entries[index];
        let siblings = &|name: &str| self.set.get(name).cloned();
        match spec.build_in(&mut Context { names: self.names, number: skill.number(), siblings }) {
            Ok(skill) => {
                self.set.table_mut().entries[index].1 = skill;
                Progress::Built
            }
            Err(errors) => {
                self.report_then(errors, index);
                Progress::Refused
            }
        }
    }

    fn refuse_cycle(&mut self, cycle: &[usize]) {
        let name = |&index: &usize| format!("`{}`", printable(&self.set.0.entries[index].0));
        let names: Vec<_> = cycle.iter().chain(&cycle[..1]).map(name).collect();
        let message =
            format!("then makes a cycle: {}; remove one of these steps", names.join(" starts "));
        self.report_then(Mistake::new(message).into(), cycle[0]);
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

fn started_template(name: &str) -> Mistake {
    let name = printable(name);
    Mistake::new(format!("in then, `{name}` cannot be started, since its name starts with `_`"))
        .with_remedy("rename it, or start a skill that extends it")
}
