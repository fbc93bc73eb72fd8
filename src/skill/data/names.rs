//! The caller's tables from the names in a skill's data to layers, kinds and skills.

use crate::{GroupKind, Layers, Skill, ValueKind};
use caseless::Caseless;
use std::borrow::Cow;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// What the names in a skill's data stand for. These tables are yours, so loading skills again
/// cannot renumber anything in your bodies. For fixed ones, [`NameTable`] will do.
///
/// Each method answers `None` by default, which refuses the name.
pub trait Names {
    /// For `any_of`, `all_of` and `none_of`.
    fn layer(&mut self, _name: &str) -> Option<Layers> {
        None
    }

    /// For `same_group` and `other_group`.
    fn group_kind(&mut self, _name: &str) -> Option<GroupKind> {
        None
    }

    /// For `order_by`, `value_below` and `value_above`.
    fn value(&mut self, _name: &str) -> Option<ValueKind> {
        None
    }

    /// For `wall_layers`.
    fn wall_layer(&mut self, _name: &str) -> Option<Layers> {
        None
    }

    /// For `then`. A file's own skills come first.
    fn skill(&mut self, _name: &str) -> Option<Skill> {
        None
    }

    /// The [number](crate::Skill::number) for a skill of a file. Without one, it gets the 32-bit
    /// FNV-1a hash of its name in UTF-8, so a name keeps its number however the file changes. A file
    /// in which two skills have one number is refused.
    fn skill_number(&mut self, _name: &str) -> Option<u32> {
        None
    }
}

/// Fixed [`Names`]. Those of skills must match exactly, and all others [as people type
/// them](Self::fold). A name that is added again replaces the first.
///
/// ```
/// use hitmask::{GroupKind, NameTable, SkillSpec, ValueKind};
///
/// let names =
///     NameTable::new().group_kind("party", GroupKind::ALL[0]).value("health", ValueKind::ALL[0]);
/// let heal: SkillSpec = serde_json::from_str(
///     r#"{"shape": "circle", "radius": 30, "same_group": ["party"],
///         "order": "lowest", "order_by": "health", "max_targets": 3}"#,
/// )?;
/// assert!(heal.build_with(&names)?.needs_caster());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct NameTable {
    layers: HashMap<String, Layers>,
    group_kinds: HashMap<String, GroupKind>,
    values: HashMap<String, ValueKind>,
    wall_layers: HashMap<String, Layers>,
    skills: HashMap<String, Skill>,
    skill_numbers: HashMap<String, u32>,
}

impl NameTable {
    /// A table that knows no name.
    pub fn new() -> Self {
        Self::default()
    }

    /// The form in which names are compared, for a table of your own: without regard to letter case,
    /// to the kind and number of spaces between words, or to Unicode form.
    ///
    /// ```
    /// # use hitmask::NameTable;
    /// assert_eq!(NameTable::fold("CAFE\u{301}\u{A0}Ｎoir"), NameTable::fold("Café noir"));
    /// assert_ne!(NameTable::fold("cafe"), NameTable::fold("café"));
    /// ```
    pub fn fold(name: &str) -> Cow<'_, str> {
        if name.bytes().all(|byte| byte.is_ascii_graphic()) {
            let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
            return if has_capitals { name.to_ascii_lowercase().into() } else { name.into() };
        }
        // Unicode's compatibility caseless match (D146).
        let folded: String =
            name.nfd().default_case_fold().nfkd().default_case_fold().nfkd().collect();
        let words = folded.split(|c: char| c.is_whitespace() || c == '\u{200B}');
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ").into()
    }
}

macro_rules! tables {
    ($($method:ident: $table:ident of $meaning:ty, by $key:path;)*) => {
        impl NameTable {$(
            #[doc = concat!("Adds a name for [`Names::", stringify!($method), "`].")]
            pub fn $method(mut self, name: impl Into<String>, meaning: $meaning) -> Self {
                self.$table.insert($key(name.into().as_str()).into_owned(), meaning);
                self
            }
        )*}

        impl Names for &NameTable {$(
            fn $method(&mut self, name: &str) -> Option<$meaning> {
                self.$table.get(&*$key(name)).cloned()
            }
        )*}
    };
}

tables! {
    layer: layers of Layers, by NameTable::fold;
    group_kind: group_kinds of GroupKind, by NameTable::fold;
    value: values of ValueKind, by NameTable::fold;
    wall_layer: wall_layers of Layers, by NameTable::fold;
    skill: skills of Skill, by Cow::Borrowed;
    skill_number: skill_numbers of u32, by Cow::Borrowed;
}

/// What building a spec needs beside the spec itself.
pub(super) struct Context<'a> {
    pub names: &'a mut dyn Names,
    pub number: u32,
    /// Looks up another skill of the same file.
    pub siblings: &'a dyn Fn(&str) -> Option<Skill>,
}
