//! Skills by number, and the names that their files may use.

use crate::codes::{self, Load, Name, Status};
use crate::error::{Error, Result};
use crate::rows::{Point, ShapePart, Targeting};
use crate::{check, guarded, shape};
use hitmask::{
    GroupKind, Layers, Meaning, NameTable, Names, Skill, SkillFile, SkillSet, ValueKind,
};
use hitmask_tables::printable;
use std::collections::HashMap;
use std::ffi::{CStr, CString};
use std::sync::{Arc, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// A table of skills that zones share. Clones are the same table.
///
/// Any thread may change the table at any time; readers wait until the change is done.
#[derive(Clone, Default)]
pub struct Skills(Arc<RwLock<Table>>);

#[derive(Default)]
pub(crate) struct Table {
    /// Indexed by the skill's number minus 1. No entry is ever removed.
    entries: Vec<Entry>,
    numbers: HashMap<String, u32>,
    /// By [`name_key`].
    meanings: HashMap<(Name, String), u64>,
    /// The same skills and names, as a zone takes them.
    pub set: SkillSet,
}

pub(crate) struct Entry {
    /// The name outlives reloads, so C may keep a pointer to it.
    name: Arc<CStr>,
    pub skill: Skill,
}

impl Skills {
    /// Says what a name stands for; `kind` is a [`Name`].
    pub fn define(&self, kind: u32, name: &str, meaning: u64) -> Result {
        let kind = check::code("the kind of name", kind)?;
        let index = usize::try_from(meaning).unwrap_or(usize::MAX);
        let named = match kind {
            Name::GroupKind => Meaning::GroupKind(GroupKind::nth(index)?),
            Name::Value => Meaning::Value(ValueKind::nth(index)?),
            Name::Layer | Name::WallLayer if meaning == 0 => {
                return Err(Error::new(Status::BadValue, "a layer is given by its bits, not 0"));
            }
            Name::Layer => Meaning::Layer(Layers::from_bits(meaning)),
            Name::WallLayer => Meaning::WallLayer(Layers::from_bits(meaning)),
        };
        let mut table = self.write()?;
        match *table.meanings.entry(name_key(kind, name)).or_insert(meaning) {
            known if known == meaning => {
                table.set.set_name(named, name);
                Ok(())
            }
            known => Err(Error::new(
                Status::Conflict,
                format_args!("`{}` already stands for {known}", printable(name)),
            )),
        }
    }

    /// Adds or replaces the skills of a file. `flags` are those of [`Load`].
    pub fn load(&self, text: &[u8], flags: u32) -> Result<()> {
        check::known_flags("flags", flags, 2 * Load::DecimalPoint as u32 - 1)?;
        let has = |flag: Load| flags & flag as u32 != 0;
        let file = if has(Load::Csv) { SkillFile::csv(text) } else { SkillFile::toml(text) };
        let file = if has(Load::IgnoreOtherKeys) { file.ignore_other_keys() } else { file };
        let file = match (has(Load::DecimalComma), has(Load::DecimalPoint)) {
            (false, false) => file,
            (true, true) => return Err(Error::argument("a file has only one decimal mark")),
            (is_comma, _) => file.decimal_comma(is_comma),
        };

        let mut table = self.write()?;
        let set = file.load_with(NameResolver { table: &table, new_numbers: HashMap::new() })?;
        let named = set.named().map(|(name, skill)| Ok((c_name(name)?, skill.clone())));
        let mut named = named.collect::<Result<Vec<_>>>()?;
        named.sort_by_key(|(_, skill)| skill.number());
        named.into_iter().for_each(|(name, skill)| table.put(name, skill));
        table.set.merge(&set);
        Ok(())
    }

    /// Adds or replaces an instant skill, and returns its number.
    pub fn add_shape(
        &self,
        name: &str,
        parts: &[ShapePart],
        points: &[Point],
        targeting: &Targeting,
    ) -> Result<u32> {
        let skill = Skill::still(shape::shape(parts, points)?);
        let skill = skill.targeting(shape::targeting(targeting)?);
        let c_name = c_name(name)?;
        let mut table = self.write()?;
        let number = table.numbers.get(name).copied().unwrap_or(table.next_number());
        let skill = skill.number(number).build()?;
        table.set.insert(name, skill.clone());
        table.put(c_name, skill);
        Ok(number)
    }

    /// The number of the skill with this name.
    pub fn find(&self, name: &str) -> Result<u32> {
        self.read()?.numbers.get(name).copied().ok_or_else(|| {
            let why =
                if name.starts_with('_') { "; in a file, that is a template's name" } else { "" };
            let name = printable(name);
            Error::new(Status::NoSuchSkill, format_args!("no skill is named `{name}`{why}"))
        })
    }

    /// The name of the skill with this number, which is UTF-8, and its [`codes::Skill`] flags.
    pub fn describe(&self, number: u32) -> Result<(Arc<CStr>, u32)> {
        let table = self.read()?;
        let Entry { name, skill } = table.get(number)?;
        let flags = [
            (skill.takes_no_time(), codes::Skill::IsInstant),
            (skill.needs_target(), codes::Skill::NeedsTarget),
            (skill.needs_caster(), codes::Skill::NeedsCaster),
            (skill.needs_aim_point(), codes::Skill::NeedsAimPoint),
        ];
        Ok((name.clone(), flags.iter().map(|&(is, flag)| u32::from(is) * flag as u32).sum()))
    }

    pub(crate) fn read(&self) -> Result<RwLockReadGuard<'_, Table>> {
        self.0.read().map_err(|_| guarded::poisoned())
    }

    fn write(&self) -> Result<RwLockWriteGuard<'_, Table>> {
        self.0.write().map_err(|_| guarded::poisoned())
    }
}

impl Table {
    #[inline]
    pub fn get(&self, number: u32) -> Result<&Entry> {
        self.entries.get((number as usize).wrapping_sub(1)).ok_or_else(|| {
            Error::new(Status::NoSuchSkill, format_args!("no skill has the number {number}"))
        })
    }

    fn next_number(&self) -> u32 {
        self.entries.len() as u32 + 1
    }

    /// Replaces or appends a skill. Its number must be that of its name, or else the next free one.
    fn put(&mut self, name: CString, skill: Skill) {
        if let Some(entry) = self.entries.get_mut(skill.number() as usize - 1) {
            entry.skill = skill;
        } else {
            let entry = Entry { name: name.into(), skill };
            self.numbers.insert(entry.name().into(), self.next_number());
            self.entries.push(entry);
        }
    }
}

impl Entry {
    pub fn name(&self) -> &str {
        self.name.to_str().expect("it was made from a str")
    }
}

/// Names of layers, groups and values match as they do in the library's [`NameTable`].
fn name_key(kind: Name, name: &str) -> (Name, String) {
    (kind, NameTable::fold(name).into_owned())
}

fn c_name(name: &str) -> Result<CString> {
    let refuse =
        |_| Error::argument(format_args!("the name `{}` has a zero byte", printable(name)));
    CString::new(name).map_err(refuse)
}

/// Resolves the names in a file that is being loaded. New skills get numbers that are kept only if
/// the whole file is good.
struct NameResolver<'a> {
    table: &'a Table,
    new_numbers: HashMap<String, u32>,
}

impl NameResolver<'_> {
    fn meaning(&self, kind: Name, name: &str) -> Option<u64> {
        self.table.meanings.get(&name_key(kind, name)).copied()
    }
}

impl Names for NameResolver<'_> {
    fn layer(&mut self, name: &str) -> Option<Layers> {
        self.meaning(Name::Layer, name).map(Layers::from_bits)
    }

    fn group_kind(&mut self, name: &str) -> Option<GroupKind> {
        GroupKind::nth(self.meaning(Name::GroupKind, name)? as usize).ok()
    }

    fn value(&mut self, name: &str) -> Option<ValueKind> {
        ValueKind::nth(self.meaning(Name::Value, name)? as usize).ok()
    }

    fn wall_layer(&mut self, name: &str) -> Option<Layers> {
        self.meaning(Name::WallLayer, name).map(Layers::from_bits)
    }

    fn skill(&mut self, name: &str) -> Option<Skill> {
        Some(self.table.get(*self.table.numbers.get(name)?).ok()?.skill.clone())
    }

    fn skill_number(&mut self, name: &str) -> Option<u32> {
        let next = self.table.next_number() + self.new_numbers.len() as u32;
        let known = self.table.numbers.get(name).copied();
        known.or_else(|| Some(*self.new_numbers.entry(name.into()).or_insert(next)))
    }
}
