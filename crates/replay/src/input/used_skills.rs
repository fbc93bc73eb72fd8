//! The skills that a replay uses: those that are cast, and those that they start.

use super::name_registry::NameRegistry;
use super::skills::NamedSkill;
use hitmask::{SkillSet, Trigger};
use std::collections::{BTreeMap, HashMap};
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
    /// The index of each skill, by the library's number.
    by_number: BTreeMap<u32, usize>,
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
        let own = (named.spec.until_cancelled == Some(true)).then_some(index);
        self.endless.push(own.or(starts.iter().find_map(|&(_, next)| self.endless[next])));
        self.by_name.insert(name.to_owned(), index);
        self.by_number.insert(named.skill.number(), index);
        self.starts.push(starts);
        self.skills.push(named);
        Some(index)
    }

    /// These skills for a zone, with the names that its recording needs.
    pub(crate) fn to_set(&self, registry: &NameRegistry) -> SkillSet {
        let mut set = SkillSet::new();
        registry.meanings().for_each(|(meaning, name)| set.set_name(meaning, name));
        self.iter().for_each(|named| set.insert(&named.name, named.skill.clone()));
        set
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
        self.by_number[&number]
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
