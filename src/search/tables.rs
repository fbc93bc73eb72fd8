//! Tests bodies against a skill's filter tables: as a filter, for their tier, and for the cap.

use super::groups::GroupFilter;
use crate::crowd::View;
use crate::query::Rules;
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
    pub table: &'a FilterTable,
    /// `None` if the table has no groups, or there are none to compare with.
    groups: Option<GroupFilter<'a>>,
}

/// Evaluates `$body` with `$passes` as the test of one slot. Most tables have one kind of filter, and
/// each kind gets its own copy of the body, so that a loop in it has no branch.
macro_rules! with_test {
    ($test:expr, |$passes:ident| $body:expr) => {{
        let test: &TableTest = &$test;
        let table = test.table;
        match (!table.layers.is_open(), table.group_kinds() != 0, table.value_kinds.count_ones()) {
            (true, false, 0) => {
                let $passes = test.on_layers();
                $body
            }
            (false, true, 0) => {
                let $passes = test.on_groups();
                $body
            }
            (false, false, 1) => {
                let $passes = test.on_value(table.value_kinds.trailing_zeros() as usize);
                $body
            }
            _ => {
                let $passes = |slot| test.passes(slot);
                $body
            }
        }
    }};
}
pub(super) use with_test;

impl<'a> TableTest<'a> {
    #[inline(always)]
    pub fn new(view: View<'a>, query: &Query<'a>, table: &'a FilterTable) -> Self {
        let kinds = [table.same_group, 0, table.other_group];
        let groups =
            if table.group_kinds() != 0 { GroupFilter::new(view, query, kinds) } else { None };
        Self { view, table, groups }
    }

    #[inline]
    pub fn passes(&self, slot: u32) -> bool {
        self.on_layers()(slot)
            && self.on_groups()(slot)
            && set_bits(self.table.value_kinds).all(|kind| self.on_value(kind)(slot))
    }

    /// Why a body fails.
    pub fn verdict(&self, slot: u32) -> Verdict {
        match (self.on_layers()(slot), self.on_groups()(slot)) {
            (false, _) => Verdict::WrongLayer,
            (_, false) if self.groups.is_none() => Verdict::NoCaster,
            (_, false) => Verdict::WrongGroup,
            _ => Verdict::WrongValue,
        }
    }

    #[inline(always)]
    pub fn on_layers(&self) -> impl Fn(u32) -> bool {
        let (filter, layers) = (self.table.layers, &self.view.crowd().bodies.layers[..]);
        #[inline(always)]
        move |slot| filter.passes(layers[slot as usize])
    }

    #[inline(always)]
    pub fn on_groups(&self) -> impl Fn(u32) -> bool {
        let (groups, has_none) = (self.groups, self.table.group_kinds() == 0);
        #[inline(always)]
        move |slot| groups.as_ref().map_or(has_none, |groups| groups.passes(slot))
    }

    #[inline(always)]
    pub fn on_value(&self, kind: usize) -> impl Fn(u32) -> bool {
        let values = self.view.crowd().bodies.extras.values[kind % limits::VALUES].as_slice();
        let [low, high] = self.table.bounds[kind % limits::VALUES];
        #[inline(always)]
        move |slot| {
            let value = values.get(slot as usize).copied().unwrap_or(0.0);
            (low < value) & (value < high)
        }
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
        if slot.is_some() && slot == self.first_target(view, rules) {
            return 0;
        }
        let fails = |table: &&FilterTable| {
            slot.is_none_or(|slot| !TableTest::new(view, self, table).passes(slot))
        };
        FIRST_TIER + rules.prefer.iter().take_while(fails).count() as u32
    }

    /// Puts each hit's [`tier`](Self::tier) into the high bits of its approximate key.
    #[inline(never)]
    pub(super) fn key_by_tier(&self, view: View, rules: &Rules, slots: &[u32], keys: &mut [u32]) {
        const SHIFT: u32 = 31 - TIER_BITS;
        let keys = &mut keys[..slots.len()];
        if rules.prefer.len() >= LAST_KEYED_TIER as usize {
            // Equal keys leave it to the exact sort.
            return keys.fill(0);
        }
        // The first pass also makes room in each key, and puts the body into the last tier.
        let mut room = TIER_BITS;
        let mut last = (FIRST_TIER + rules.prefer.len() as u32) << SHIFT;
        for (index, table) in rules.prefer.iter().enumerate().rev() {
            let tier = (FIRST_TIER + index as u32) << SHIFT;
            with_test!(TableTest::new(view, self, table), |passes| for (key, &slot) in
                keys.iter_mut().zip(slots)
            {
                let old = *key >> room | last;
                *key =
                    std::hint::select_unpredictable(passes(slot), (old % (1 << SHIFT)) | tier, old);
            });
            (room, last) = (0, 0);
        }
        if let Some(target) = self.first_target(view, rules) {
            for (key, &slot) in keys.iter_mut().zip(slots) {
                *key = if slot == target { 0 } else { *key >> room | last };
            }
        }
    }

    /// The slot of a target that comes before all others.
    #[inline(always)]
    fn first_target(&self, view: View, rules: &Rules) -> Option<u32> {
        view.slot(self.target.filter(|_| rules.puts_target_first())?)
    }
}
