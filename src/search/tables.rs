//! Tests bodies against a skill's filter tables: as a filter, for their tier, and for the cap.

use super::groups::GroupFilter;
use crate::crowd::View;
use crate::query::{LayerFilter, Rules};
use crate::simd::set_bits;
use crate::{FilterTable, Query, Verdict, limits};

/// The tier of the bodies that pass a skill's first `prefer`. Only its target can come earlier.
pub(super) const FIRST_TIER: u32 = 1;

/// An approximate key has 31 bits. This many of them go to the tier.
const TIER_BITS: u32 = 4;
const LAST_KEYED_TIER: u32 = (1 << TIER_BITS) - 1;

/// A table, with the caster's groups already looked up.
pub(super) struct TableTest<'a> {
    view: View<'a>,
    table: &'a FilterTable,
    has_layers: bool,
    /// `None` if the table has no groups, or there are none to compare with.
    groups: Option<GroupFilter<'a>>,
}

impl<'a> TableTest<'a> {
    #[inline(always)]
    pub fn new(view: View<'a>, query: &Query<'a>, table: &'a FilterTable) -> Self {
        let kinds = [table.same_group, 0, table.other_group];
        let groups = (table.group_kinds() != 0).then(|| GroupFilter::new(view, query, kinds));
        Self {
            view,
            table,
            has_layers: table.layers != LayerFilter::OPEN,
            groups: groups.flatten(),
        }
    }

    #[inline(always)]
    pub fn passes(&self, slot: u32) -> bool {
        self.passes_layers(slot) & self.passes_groups(slot) & self.passes_values(slot)
    }

    /// Why a body fails.
    pub fn verdict(&self, slot: u32) -> Verdict {
        match (self.passes_layers(slot), self.passes_groups(slot)) {
            (false, _) => Verdict::WrongLayer,
            (_, false) if self.groups.is_none() => Verdict::NoCaster,
            (_, false) => Verdict::WrongGroup,
            _ => Verdict::WrongValue,
        }
    }

    #[inline(always)]
    fn passes_layers(&self, slot: u32) -> bool {
        !self.has_layers || self.table.layers.passes(self.view.bodies.layers[slot as usize])
    }

    #[inline(always)]
    fn passes_groups(&self, slot: u32) -> bool {
        self.groups.as_ref().map_or(self.table.group_kinds() == 0, |groups| groups.passes(slot))
    }

    #[inline(always)]
    fn passes_values(&self, slot: u32) -> bool {
        set_bits(self.table.value_kinds).map(|kind| kind % limits::VALUES).fold(
            true,
            |all, kind| {
                let value = self.view.bodies.extras.values[kind].get(slot as usize);
                let [low, high] = self.table.bounds[kind];
                all & (low < value) & (value < high)
            },
        )
    }
}

impl<'a> Query<'a> {
    /// Whether a hit on this body uses up a place of the cap.
    #[inline]
    pub(crate) fn counts(&self, view: View, slot: u32) -> bool {
        self.cap_counts().is_none_or(|table| TableTest::new(view, self, table).passes(slot))
    }

    /// How many of these ordered hits the cap allows, and whether they fill it.
    pub(crate) fn within_cap(&self, view: View, slots: impl Iterator<Item = u32>) -> (usize, bool) {
        let test = self.cap_counts().map(|table| TableTest::new(view, self, table));
        let mut places = self.targeting.cap();
        let mut len = 0;
        for slot in slots {
            if places == 0 {
                break;
            }
            places -= usize::from(test.as_ref().is_none_or(|test| test.passes(slot)));
            len += 1;
        }
        (len, places == 0)
    }

    /// A body's tier: the lowest comes first. One that has been removed is in the last.
    pub(super) fn tier(&self, view: View, rules: &Rules, slot: Option<u32>) -> u32 {
        let mut tier = [FIRST_TIER + rules.prefer.len() as u32];
        if let Some(slot) = slot {
            self.find_tiers(view, rules, &[slot], &mut tier, |_, tier| tier);
        }
        tier[0]
    }

    /// Puts each hit's tier into the high bits of its approximate key.
    #[inline(never)]
    pub(super) fn key_by_tier(&self, view: View, rules: &Rules, slots: &[u32], keys: &mut [u32]) {
        const SHIFT: u32 = 31 - TIER_BITS;
        // The tiers that do not fit get equal keys, which leaves them to the exact sort.
        let is_keyed = rules.prefer.len() < LAST_KEYED_TIER as usize;
        let last = (FIRST_TIER + rules.prefer.len() as u32) << SHIFT;
        for key in &mut keys[..slots.len()] {
            *key = if is_keyed { last | *key >> TIER_BITS } else { 0 };
        }
        if is_keyed {
            self.find_tiers(view, rules, slots, keys, |key, tier| {
                key % (1 << SHIFT) | tier << SHIFT
            });
        }
    }

    /// Applies `set_tier` to the key of each body that is not in the last tier. A body's own tier
    /// is the last that it gets.
    #[inline(always)]
    fn find_tiers(
        &self,
        view: View,
        rules: &Rules,
        slots: &[u32],
        keys: &mut [u32],
        set_tier: impl Fn(u32, u32) -> u32,
    ) {
        for (index, table) in rules.prefer.iter().enumerate().rev() {
            let test = TableTest::new(view, self, table);
            for (key, &slot) in keys.iter_mut().zip(slots) {
                let preferred = set_tier(*key, FIRST_TIER + index as u32);
                *key = std::hint::select_unpredictable(test.passes(slot), preferred, *key);
            }
        }
        let target = self.target.filter(|_| rules.puts_target_first()).and_then(|it| view.slot(it));
        if let Some(at) = target.and_then(|target| slots.iter().position(|&slot| slot == target)) {
            keys[at] = set_tier(keys[at], 0);
        }
    }
}
