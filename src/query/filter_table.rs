//! A test of a body's layers, groups and values.

use super::LayerFilter;
use crate::groups::Kinds;
use crate::{Error, GroupKind, Layers, ValueKind, error, limits};

/// Picks out bodies by their layers, groups and values: those that a skill
/// [prefers](crate::SkillBuilder::prefer), that [count](crate::SkillBuilder::cap_counts) toward its
/// cap, or that its [hops](crate::SkillBuilder::hop_filter) may go to. A body must pass all of it.
///
/// ```
/// use hitmask::{FilterTable, GroupKind, Shape, Skill, Targeting, ValueKind};
///
/// const PARTY: GroupKind = GroupKind::ALL[0];
/// const HEALTH: ValueKind = ValueKind::ALL[0];
///
/// let heal = Skill::still(Shape::circle(30.0)?)
///     .targeting(Targeting::new().max_targets(5))
///     .prefer(FilterTable::new().same_group(PARTY).value_below(HEALTH, 50.0)?)
///     .prefer(FilterTable::new().same_group(PARTY))
///     .build()?;
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct FilterTable {
    pub(crate) layers: LayerFilter,
    pub(crate) same_group: Kinds,
    pub(crate) other_group: Kinds,
    /// A bit for each kind of value that has a bound.
    pub(crate) value_kinds: u8,
    /// Each value must lie strictly between its two bounds.
    pub(crate) bounds: [[f32; 2]; limits::VALUES],
}

impl Default for FilterTable {
    fn default() -> Self {
        Self::new()
    }
}

impl FilterTable {
    /// Every body passes.
    pub const fn new() -> Self {
        Self {
            layers: LayerFilter::OPEN,
            same_group: 0,
            other_group: 0,
            value_kinds: 0,
            bounds: [[f32::NEG_INFINITY, f32::INFINITY]; _],
        }
    }

    /// As [`Targeting::any_of`](crate::Targeting::any_of).
    pub const fn any_of(self, layers: Layers) -> Self {
        Self { layers: self.layers.with_any_of(layers), ..self }
    }

    /// As [`Targeting::all_of`](crate::Targeting::all_of).
    pub const fn all_of(mut self, layers: Layers) -> Self {
        self.layers.all_of = self.layers.all_of.union(layers);
        self
    }

    /// As [`Targeting::none_of`](crate::Targeting::none_of).
    pub const fn none_of(mut self, layers: Layers) -> Self {
        self.layers.none_of = self.layers.none_of.union(layers);
        self
    }

    /// As [`Targeting::same_group`](crate::Targeting::same_group).
    pub const fn same_group(self, kind: GroupKind) -> Self {
        Self { same_group: self.same_group | kind.bit(), ..self }
    }

    /// As [`Targeting::other_group`](crate::Targeting::other_group).
    pub const fn other_group(self, kind: GroupKind) -> Self {
        Self { other_group: self.other_group | kind.bit(), ..self }
    }

    /// Only bodies whose value is strictly below `bound`.
    ///
    /// # Errors
    /// [`Error::Value`] unless the bound is finite.
    pub fn value_below(self, kind: ValueKind, bound: f32) -> Result<Self, Error> {
        Ok(self.between(kind, [f32::NEG_INFINITY, error::finite("value_below", bound)?]))
    }

    /// Only bodies whose value is strictly above `bound`.
    ///
    /// # Errors
    /// [`Error::Value`] unless the bound is finite.
    pub fn value_above(self, kind: ValueKind, bound: f32) -> Result<Self, Error> {
        Ok(self.between(kind, [error::finite("value_above", bound)?, f32::INFINITY]))
    }

    fn between(mut self, kind: ValueKind, [low, high]: [f32; 2]) -> Self {
        let bounds = &mut self.bounds[kind.index()];
        *bounds = [bounds[0].max(low), bounds[1].min(high)];
        Self { value_kinds: self.value_kinds | 1 << kind.index(), ..self }
    }

    /// This table with the bounds of `other` as well.
    pub(crate) fn with_bounds_of(self, other: &Self) -> Self {
        let kinds = ValueKind::ALL.iter().filter(|kind| other.value_kinds >> kind.index() & 1 != 0);
        kinds.fold(self, |table, &kind| table.between(kind, other.bounds[kind.index()]))
    }

    #[inline(always)]
    pub(crate) fn group_kinds(&self) -> Kinds {
        self.same_group | self.other_group
    }
}
