//! `extends`: hands out each draft after its base, and remembers where its keys came from.

use super::draft::{Draft, Lines};
use super::zeros::ZeroCells;
use crate::SkillSet;
use crate::{LoadError, Mistake, SkillSpec, limits};
use hitmask_tables::{printable, suggestion};
use std::collections::{HashMap, HashSet};

/// A skill or template that others can extend.
pub(super) struct Base {
    pub extends: Option<String>,
    pub lines: Lines,
    pub zeros: ZeroCells,
    /// A template's keys. Those of a skill are in the set.
    pub template: Option<Box<SkillSpec>>,
}

#[derive(Default)]
pub(super) struct Lineage {
    /// All that is settled, with `None` for what was refused.
    bases: HashMap<String, Option<Base>>,
    /// Drafts whose base is not settled, by the name of that.
    waiting: HashMap<String, Vec<Draft>>,
    /// The size of all inherited lists and names, as text.
    inherited_bytes: usize,
}

impl Lineage {
    /// Keeps the draft if its base is still to come, and otherwise gives it back.
    pub fn defer(&mut self, draft: Draft) -> Option<Draft> {
        match draft.spec.extends.clone().filter(|base| !self.bases.contains_key(base)) {
            Some(base) => self.waiting.entry(base).or_default().push(draft),
            None => return Some(draft),
        }
        None
    }

    /// Notes what became of a draft, and returns the drafts that waited for it.
    pub fn settle(&mut self, name: String, base: Option<Base>) -> Vec<Draft> {
        let ready = self.waiting.remove(&name).unwrap_or_default();
        self.bases.insert(name, base);
        ready
    }

    /// Removes the drafts whose `extends` is a 0 that names no other skill, and so an empty cell.
    pub fn take_zero_extends(&mut self) -> Vec<Draft> {
        let is_named = |draft: &Draft| draft.name == "0" && !draft.zeros.has("extends");
        if self.waiting.values().flatten().any(is_named) {
            return Vec::new();
        }
        let drafts = self.waiting.remove("0").unwrap_or_default();
        let (mut zeros, named): (Vec<_>, _) =
            drafts.into_iter().partition(|draft| draft.zeros.has("extends"));
        self.waiting.insert("0".into(), named);
        zeros.iter_mut().for_each(|draft| draft.spec.extends = None);
        zeros
    }

    pub fn is_refused(&self, name: &str) -> bool {
        matches!(self.bases.get(name), Some(None))
    }

    pub fn get(&self, name: &str) -> Option<&Base> {
        self.bases.get(name)?.as_ref()
    }

    /// Gives a draft the keys of its base. Returns false if it cannot have them; the file then has
    /// an error that says why.
    pub fn inherit(&mut self, draft: &mut Draft, name: &str, set: &SkillSet) -> bool {
        let Some(Some(base)) = self.bases.get(name) else { return false };
        let Some(keys) = base.template.as_deref().or(set.spec(name)) else { return false };
        // Each heir gets a copy, so a small file could otherwise ask for any amount of memory.
        if self.inherited_bytes > limits::SKILL_FILE {
            return false;
        }
        self.inherited_bytes += draft.spec.bytes_inherited_from(keys);
        if self.inherited_bytes > limits::SKILL_FILE {
            let cause = format!(
                "with all that extends repeats, the file is larger than {} MiB",
                limits::SKILL_FILE >> 20
            );
            draft.errors.push(Mistake::of_key("extends", cause).with_remedy("split it"));
            return false;
        }
        draft.zeros.inherit(&draft.spec, &base.zeros, keys);
        draft.spec.inherit(keys);
        true
    }

    /// Gives a mistake its line. One about an inherited key gets that of `extends`, and says where
    /// the key stands.
    pub fn locate(&self, mistake: Mistake, lines: &Lines, extends: Option<&str>) -> Mistake {
        if let Some(line) = mistake.line().or_else(|| lines.of_key(mistake.key()?)) {
            return mistake.at_line(line);
        }
        let Some((key, (base, line))) =
            mistake.key().and_then(|key| Some((key, self.origin(key, extends?)?)))
        else {
            return mistake.at_line(lines.skill);
        };
        let origin = format!("with {key} from `{}` on line {line}, ", printable(base));
        mistake.within(key, &origin).at_line(lines.of_extends())
    }

    /// The nearest of `name` and its bases that gives this key, and the line.
    fn origin<'a>(&'a self, key: &str, mut name: &'a str) -> Option<(&'a str, usize)> {
        loop {
            let base = self.get(name)?;
            match base.lines.of_key(key) {
                Some(line) => return Some((name, line)),
                None => name = base.extends.as_deref()?,
            }
        }
    }

    /// Refuses the drafts that still wait at the end of the file: their chains of `extends` lead to
    /// an unknown name, or into a cycle.
    pub fn refuse_waiting(&mut self, errors: &mut LoadError) {
        let mut drafts = Vec::from_iter(self.waiting.drain().flat_map(|(_, drafts)| drafts));
        drafts.sort_by_key(|draft| draft.lines.skill);
        let by_name: HashMap<&str, _> = drafts.iter().map(|it| (it.name.as_str(), it)).collect();
        let mut seen = HashSet::new();
        for first in &drafts {
            let mut path = Vec::new();
            let mut next = Some(first);
            while let Some(draft) = next.filter(|draft| seen.insert(draft.name.as_str())) {
                path.push(draft);
                next = by_name.get(base_of(draft)).copied();
            }
            let Some(&last) = path.last() else { continue };
            let (culprit, mistake) = match next {
                // Skip the costly search for a suggestion when the error will be dropped anyway.
                None if errors.is_full() => (last, Mistake::new("")),
                None => (last, self.unknown_base(last, &drafts)),
                Some(next) => match path.iter().position(|it| it.name == next.name) {
                    Some(start) => (next, cycle(&path[start..])),
                    None => continue,
                },
            };
            errors.push(mistake.at_line(culprit.lines.of_extends()).in_skill(&culprit.name));
        }
        for Draft { name, errors: own, lines, .. } in drafts {
            errors.append(own, |mistake| Some(self.locate(mistake, &lines, None).in_skill(&name)));
            self.bases.insert(name, None);
        }
    }

    fn unknown_base(&self, draft: &Draft, waiting: &[Draft]) -> Mistake {
        let names = self.bases.keys().chain(waiting.iter().map(|it| &it.name));
        let mut names = Vec::from_iter(names.filter(|&name| *name != draft.name));
        // Of two names that are as near, the same one is suggested at each run.
        names.sort_unstable();
        let name = base_of(draft);
        let remedy = suggestion(name, names.into_iter().map(String::as_str));
        Mistake::new(format!("in extends, `{}` is not a skill of this file", printable(name)))
            .with_remedy(remedy.unwrap_or("correct it, or add the skill".into()))
    }
}

fn base_of(draft: &Draft) -> &str {
    draft.spec.extends.as_deref().unwrap_or_default()
}

fn cycle(drafts: &[&Draft]) -> Mistake {
    let names = drafts.iter().chain(&drafts[..1]).map(|it| format!("`{}`", printable(&it.name)));
    Mistake::new(format!("extends makes a cycle: {}", Vec::from_iter(names).join(" extends ")))
        .with_remedy("remove one of these steps")
}
