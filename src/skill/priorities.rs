//! The builder's settings on who comes first, and their checks.

use super::SkillBuilder;
use crate::query::{Rules, checked_approach};
use crate::{Error, FilterTable, HitsTarget, ValueKind, error, limits};

impl SkillBuilder {
    /// Only bodies whose value is strictly below `bound`, as for a heal that skips the healthy.
    pub fn value_below(mut self, kind: ValueKind, bound: f32) -> Self {
        self.set.value_below.push((kind, bound));
        self
    }

    /// Only bodies whose value is strictly above `bound`.
    pub fn value_above(mut self, kind: ValueKind, bound: f32) -> Self {
        self.set.value_above.push((kind, bound));
        self
    }

    /// Bodies that pass the table come before those that do not. Each call adds a later tier, and
    /// the skill's order holds within each. Hops have no tiers.
    pub fn prefer(mut self, table: FilterTable) -> Self {
        self.set.prefer.push(table);
        self
    }

    /// Whether the cast's target comes first, or is spared.
    pub fn hits_target(mut self, hits_target: HitsTarget) -> Self {
        self.set.hits_target = hits_target;
        self
    }

    /// Only bodies that pass the table use up a place of
    /// [`max_targets`](crate::Targeting::max_targets). Others are hit too, until the cap is full.
    pub fn cap_counts(mut self, table: FilterTable) -> Self {
        self.set.cap_counts = Some(table);
        self
    }

    /// A filter that hops must pass, besides the skill's own.
    pub fn hop_filter(mut self, table: FilterTable) -> Self {
        self.set.hop_filter = Some(table);
        self
    }

    /// Several [approaches](crate::Targeting::approach) of one width, of which one must hold.
    pub fn approaches(
        mut self,
        directions_deg: impl IntoIterator<Item = f32>,
        width_deg: f32,
    ) -> Self {
        let directions = directions_deg.into_iter().take(limits::PREFERENCES + 1).collect();
        self.set.approaches = Some((directions, width_deg));
        self
    }

    /// `None` for a skill that has none of these settings.
    pub(super) fn rules(&self) -> Result<Option<Box<Rules>>, Error> {
        let set = &self.set;
        error::at_most("tables in prefer", set.prefer.len(), limits::PREFERENCES)?;
        for table in set.prefer.iter().chain(&set.cap_counts).chain(&set.hop_filter) {
            error::at_most("filters any_of", table.layers.count(), limits::FILTERS)?;
        }
        let mut values = FilterTable::new();
        for &(kind, bound) in &set.value_below {
            values = values.value_below(kind, bound)?;
        }
        for &(kind, bound) in &set.value_above {
            values = values.value_above(kind, bound)?;
        }
        let mut approaches = Vec::new();
        if let Some((directions, width)) = &set.approaches {
            error::at_least_one("the number of approach_deg", directions.len() as u32)?;
            error::at_most("directions in approach_deg", directions.len(), limits::PREFERENCES)?;
            for &direction in directions {
                approaches.push(checked_approach(direction, *width)?);
            }
        }
        let only = (values != FilterTable::new()).then_some(values);
        let spares_target = set.hits_target == HitsTarget::Never;
        let for_hops = Rules {
            only: set.hop_filter.map(|table| table.with_bounds_of(&values)).or(only),
            hits_target: if spares_target { HitsTarget::Never } else { HitsTarget::IfTouched },
            approaches: approaches.clone(),
            ..Rules::default()
        };
        let unless_empty = |rules: Rules| (rules != Rules::default()).then(|| Box::new(rules));
        Ok(unless_empty(Rules {
            only,
            prefer: set.prefer.clone(),
            hits_target: set.hits_target,
            cap_counts: set.cap_counts,
            approaches,
            for_hops: unless_empty(for_hops),
        }))
    }
}
