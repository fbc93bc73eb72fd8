//! The caller's tables from the names in a skill's data to layers, kinds and skills.

use crate::{GroupKind, Layers, Skill, ValueKind};
use std::collections::HashMap;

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

    /// For `order_by`.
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

    /// The [number](crate::Skill::number) for a skill of a file. Without one, it gets its place in
    /// the file, from 0. Give your own if you reload while casts fly.
    fn skill_number(&mut self, _name: &str) -> Option<u32> {
        None
    }
}

/// Fixed [`Names`].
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
}

macro_rules! tables {
    ($($method:ident: $table:ident of $meaning:ty,)*) => {
        impl NameTable {$(
            #[doc = concat!("Adds a name for [`Names::", stringify!($method), "`].")]
            pub fn $method(mut self, name: impl Into<String>, meaning: $meaning) -> Self {
                self.$table.insert(name.into(), meaning);
                self
            }
        )*}

        impl Names for &NameTable {$(
            fn $method(&mut self, name: &str) -> Option<$meaning> {
                self.$table.get(name).cloned()
            }
        )*}
    };
}

tables! {
    layer: layers of Layers,
    group_kind: group_kinds of GroupKind,
    value: values of ValueKind,
    wall_layer: wall_layers of Layers,
    skill: skills of Skill,
    skill_number: skill_numbers of u32,
}

/// The names of the calls that take only a table of layers.
pub(super) struct OnlyLayers<F>(pub F);

impl<F: FnMut(&str) -> Option<Layers>> Names for OnlyLayers<F> {
    fn layer(&mut self, name: &str) -> Option<Layers> {
        self.0(name)
    }
}

/// What a spec is built with.
pub(super) struct Context<'a> {
    pub names: &'a mut dyn Names,
    /// The call to use instead, if the names are [`OnlyLayers`].
    pub better_call: Option<&'static str>,
    pub number: u32,
    /// The skills of its own file.
    pub siblings: &'a dyn Fn(&str) -> Option<Skill>,
}
