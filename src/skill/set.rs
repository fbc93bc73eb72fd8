//! Skills by name.

#[cfg(feature = "files")]
use crate::SkillSpec;
use crate::{GroupKind, Layers, Skill, ValueKind};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

#[cfg(not(feature = "files"))]
type SkillSpec = ();

/// Skills by name, from a `SkillFile` or from code. Clones share everything, across threads too.
///
/// A name keeps its [number](Skill::number) when a file is loaded again. To go on with the new
/// set, see [`Zone::reload`](crate::Zone::reload).
///
/// ```
/// use hitmask::{Shape, Skill, SkillSet};
///
/// let nova = Skill::still(Shape::circle(8.0)?).number(1).build()?;
/// let skills = SkillSet::from_iter([("nova", nova)]);
/// assert_eq!(skills.name_of(1), Some("nova"));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SkillSet(pub(super) Arc<Table>);

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub entries: Vec<(String, Skill, SkillSpec)>,
    pub indices: HashMap<String, usize>,
    numbers: HashMap<u32, usize>,
    names: BTreeMap<Meaning, String>,
}

/// Something of the game's that has a [name](SkillSet::set_name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// A layer of bodies.
    Layer(Layers),
    /// A kind of group.
    GroupKind(GroupKind),
    /// One of a body's values.
    Value(ValueKind),
    /// A layer of walls.
    WallLayer(Layers),
}

impl SkillSet {
    /// No skills.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many skills there are.
    pub fn len(&self) -> usize {
        self.0.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The skill of this name.
    pub fn get(&self, name: &str) -> Option<&Skill> {
        self.0.indices.get(name).map(|&index| &self.0.entries[index].1)
    }

    /// The name of the skill that [events](crate::Event::skill) call by this number.
    pub fn name_of(&self, number: u32) -> Option<&str> {
        self.0.numbers.get(&number).map(|&index| self.0.entries[index].0.as_str())
    }

    /// The name and skill of each, as a snapshot wants them.
    pub fn named(&self) -> impl ExactSizeIterator<Item = (&str, &Skill)> {
        self.0.entries.iter().map(|(name, skill, _)| (name.as_str(), skill))
    }

    /// Adds a skill, in place of any of that name. Give each a [number](crate::SkillBuilder::number)
    /// of its own, since that is what events name it by.
    pub fn insert(&mut self, name: impl Into<String>, skill: Skill) {
        #[cfg(feature = "files")]
        let spec = SkillSpec::of(&skill, self);
        #[cfg(not(feature = "files"))]
        let spec = ();
        self.put(name.into(), skill, spec);
    }

    /// Adds the skills and the names of `other`, in place of any that are the same.
    pub fn merge(&mut self, other: &Self) {
        for (name, skill, spec) in other.0.entries.iter().cloned() {
            self.put(name, skill, spec);
        }
        self.table_mut().names.extend(other.0.names.clone());
    }

    /// Names a layer, a kind or a value, for the pictures of a recording. A file's set already has
    /// the names that its skills use.
    pub fn set_name(&mut self, meaning: Meaning, name: impl Into<String>) {
        self.table_mut().names.insert(meaning, name.into());
    }

    /// The name of one layer, kind or value; without one, such as `layer_3`.
    pub fn name_for(&self, meaning: Meaning) -> Cow<'_, str> {
        if let Some(name) = self.0.names.get(&meaning) {
            return name.into();
        }
        let (what, index) = match meaning {
            Meaning::Layer(layer) => ("layer", layer.bits().trailing_zeros() as usize),
            Meaning::GroupKind(kind) => ("group", kind.index()),
            Meaning::Value(kind) => ("value", kind.index()),
            Meaning::WallLayer(layer) => ("wall_layer", layer.bits().trailing_zeros() as usize),
        };
        format!("{what}_{index}").into()
    }

    /// All that has been named.
    pub fn names(&self) -> impl Iterator<Item = (Meaning, &str)> {
        self.0.names.iter().map(|(&meaning, name)| (meaning, name.as_str()))
    }

    /// Whether the two are clones of one set, unchanged since.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The name of a skill, or of the one that has taken its place.
    pub(crate) fn name_of_skill(&self, skill: &Skill) -> Option<&str> {
        // Skills that were built without a number all have 0.
        let by_number = self.name_of(skill.number());
        let is_it = |&name: &&str| self.get(name).is_some_and(|it| it.is_same(skill));
        let by_search = || self.named().find(|(_, it)| it.is_same(skill)).map(|(name, _)| name);
        by_number.filter(is_it).or_else(by_search).or(by_number.filter(|_| skill.number() != 0))
    }

    pub(super) fn table_mut(&mut self) -> &mut Table {
        Arc::make_mut(&mut self.0)
    }

    pub(super) fn put(&mut self, name: String, skill: Skill, spec: SkillSpec) {
        let Table { entries, indices, numbers, .. } = self.table_mut();
        let index = *indices.entry(name.clone()).or_insert(entries.len());
        let number = skill.number();
        if let Some(old) = entries.get_mut(index) {
            if numbers.get(&old.1.number()) == Some(&index) {
                numbers.remove(&old.1.number());
            }
            *old = (name, skill, spec);
        } else {
            entries.push((name, skill, spec));
        }
        numbers.insert(number, index);
    }
}

#[cfg(feature = "files")]
impl SkillSet {
    /// The keys of the skill of this name, with the inherited ones in place of `extends`. A skill
    /// from code gets the keys that describe it best. It needs the feature `files`.
    pub fn spec(&self, name: &str) -> Option<&SkillSpec> {
        self.0.indices.get(name).map(|&index| &self.0.entries[index].2)
    }

    /// The name, skill and spec of each, in the file's order. It needs the feature `files`.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Skill, &SkillSpec)> {
        self.0.entries.iter().map(|(name, skill, spec)| (name.as_str(), skill, spec))
    }

    pub(super) fn sort_by_line(&mut self, line_of: impl Fn(&str) -> usize) {
        if self.0.entries.is_sorted_by_key(|(name, ..)| line_of(name)) {
            return;
        }
        let mut entries = std::mem::take(self.table_mut()).entries;
        entries.sort_by_cached_key(|(name, ..)| line_of(name));
        entries.into_iter().for_each(|(name, skill, spec)| self.put(name, skill, spec));
    }
}

impl<S: Into<String>> FromIterator<(S, Skill)> for SkillSet {
    fn from_iter<I: IntoIterator<Item = (S, Skill)>>(skills: I) -> Self {
        let mut set = Self::new();
        skills.into_iter().for_each(|(name, skill)| set.insert(name, skill));
        set
    }
}
