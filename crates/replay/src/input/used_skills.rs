//! The skills that a replay uses: those that are cast, and those that they start.

use super::skills::NamedSkill;
use hitmask::{Skill, SkillSet, Trigger};
use std::collections::HashMap;
use std::ops::Deref;

/// A list in which each skill comes after those that it starts. Elsewhere, a skill is known by its
/// index here. The file's other skills cost a replay nothing.
#[derive(Debug, Default)]
pub struct UsedSkills {
    skills: Vec<NamedSkill>,
    starts: Vec<Vec<(Trigger, usize)>>,
    /// For each skill, a skill with `until_cancelled` among itself and all that it starts.
    endless: Vec<Option<usize>>,
    by_name: HashMap<String, usize>,
    /// The index of each skill, by the library's number, which is its position in the file.
    by_number: Vec<Option<usize>>,
}

impl UsedSkills {
    pub(super) fn find_or_add(&mut self, name: &str, set: &SkillSet) -> Option<usize> {
        if let Some(&index) = self.by_name.get(name) {
            return Some(index);
        }
        let named = NamedSkill::new(name, set.get(name)?, set.spec(name)?);
        // The library has refused cycles and long chains of `then`, so this recursion is shallow.
        let starts: Vec<_> = (named.spec.then.iter().flatten())
            .filter_map(|then| Some((then.on?, self.find_or_add(then.skill.as_ref()?, set)?)))
            .collect();
        let index = self.skills.len();
        let number = named.skill.number() as usize;
        let own = (named.spec.until_cancelled == Some(true)).then_some(index);
        self.endless.push(own.or(starts.iter().find_map(|&(_, next)| self.endless[next])));
        self.by_name.insert(name.to_owned(), index);
        self.by_number.resize(self.by_number.len().max(number + 1), None);
        self.by_number[number] = Some(index);
        self.starts.push(starts);
        self.skills.push(named);
        Some(index)
    }

    pub(crate) fn named(&self) -> impl Iterator<Item = (&str, &Skill)> {
        self.iter().map(|named| (named.name.as_str(), &named.skill))
    }

    /// The skills that `skill` starts, each with its trigger.
    pub fn started_by(&self, skill: usize) -> &[(Trigger, usize)] {
        &self.starts[skill]
    }

    /// The index of the skill that [events](hitmask::Event::skill) call by this number.
    ///
    /// # Panics
    /// If it is not the number of one of these skills.
    pub fn index_of(&self, number: u32) -> usize {
        self.by_number[number as usize].expect("only these skills are cast")
    }

    pub(super) fn endless_from(&self, skill: usize) -> Option<usize> {
        self.endless[skill]
    }
}

impl Deref for UsedSkills {
    type Target = [NamedSkill];

    fn deref(&self) -> &[NamedSkill] {
        &self.skills
    }
}
