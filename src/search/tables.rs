//! Tests bodies against a skill's filter tables: as a filter, for their tier, and for the cap.

use super::groups::GroupFilter;
use super::lane_filter::passes_layers;
use super::sieve::padded_block;
use crate::crowd::View;
use crate::query::Rules;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, Scalar, per_lane, set_bits, with_lanes};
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
    /// `None` if the table has no groups.
    groups: Option<GroupFilter<'a>>,
}

impl<'a> TableTest<'a> {
    #[inline(always)]
    pub fn new(view: View<'a>, query: &Query<'a>, table: &'a FilterTable) -> Self {
        let kinds = [table.same_group, 0, table.other_group];
        let groups = if table.group_kinds() != 0 {
            Some(GroupFilter::new(view, query, kinds))
        } else {
            None
        };
        Self { view, table, groups }
    }

    #[inline(always)]
    pub fn passes<V: Lanes8>(&self, lanes: V, slots: [u32; BLOCK]) -> V::Flags {
        let Self { view, table, groups } = self;
        let mut passed = lanes.eq(lanes);
        if !table.layers.is_open() {
            passed = passes_layers(lanes, *view, &table.layers, slots);
        }
        if let Some(groups) = groups {
            passed = passed & groups.passes(lanes, slots);
        }
        for kind in set_bits(table.value_kinds).map(|kind| kind % limits::VALUES) {
            let values = lanes.fetch_or_zero(view.bodies.extras.values[kind].as_slice(), slots);
            let [low, high] = table.bounds[kind];
            passed = passed & values.gt(low) & values.lt(high);
        }
        passed
    }

    fn passes_one(&self, slot: u32) -> bool {
        self.passes(Scalar::default(), [slot; _]) & 1 != 0
    }

    /// Why a body fails.
    pub fn verdict(&self, slot: u32) -> Verdict {
        match &self.groups {
            _ if !self.table.layers.passes(self.view.bodies.layers[slot as usize]) => {
                Verdict::WrongLayer
            }
            Some(groups) if groups.lacks_caster() => Verdict::NoCaster,
            Some(groups) if !groups.passes(Scalar::default(), [slot; _]).any() => {
                Verdict::WrongGroup
            }
            _ => Verdict::WrongValue,
        }
    }
}

impl<'a> Query<'a> {
    /// Whether a hit on this body uses up a place of the cap.
    #[inline]
    pub(crate) fn counts(&self, view: View, slot: u32) -> bool {
        self.cap_counts().is_none_or(|table| TableTest::new(view, self, table).passes_one(slot))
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
            places -= usize::from(test.as_ref().is_none_or(|test| test.passes_one(slot)));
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
            slot.is_none_or(|slot| !TableTest::new(view, self, table).passes_one(slot))
        };
        FIRST_TIER + rules.prefer.iter().take_while(fails).count() as u32
    }

    /// Puts the [`tier`](Self::tier) of each of `len` hits into the high bits of its approximate
    /// key. `slots` and `keys` must have room for whole blocks.
    #[inline(never)]
    pub(super) fn key_by_tier(
        &self,
        view: View,
        rules: &Rules,
        (slots, len): (&[u32], usize),
        keys: &mut [u32],
    ) {
        const SHIFT: u32 = 31 - TIER_BITS;
        let keys = &mut keys.as_chunks_mut::<BLOCK>().0[..len.div_ceil(BLOCK)];
        if rules.prefer.len() >= LAST_KEYED_TIER as usize {
            // Equal keys leave it to the exact sort.
            return keys.fill([0; _]);
        }
        let last_tier = (FIRST_TIER + rules.prefer.len() as u32) << SHIFT;
        let target = self.first_target(view, rules).unwrap_or(u32::MAX);
        with_lanes!(view.cpu, |lanes| {
            for (keys, slots) in keys.iter_mut().zip(slots.as_chunks::<BLOCK>().0) {
                let key = lanes.ints(per_lane(|lane| keys[lane] >> TIER_BITS | last_tier));
                let is_target = lanes.ints(*slots).eq(lanes.int(target));
                *keys = Ints::to_array(lanes.int(0).when(is_target, key));
            }
            for (tier, table) in (FIRST_TIER..).zip(&rules.prefer) {
                let test = TableTest::new(view, self, table);
                for (keys, at) in keys.iter_mut().zip((0..).step_by(BLOCK)) {
                    let block = Ints::to_array(padded_block(lanes, &slots[at..], len - at));
                    let key = lanes.ints(*keys);
                    let in_tier = (key & lanes.int((1 << SHIFT) - 1)) | lanes.int(tier << SHIFT);
                    *keys = Ints::to_array(
                        Ints::min(key, in_tier).when(test.passes(lanes, block), key),
                    );
                }
            }
        });
    }

    /// The slot of a target that comes before all others.
    #[inline(always)]
    fn first_target(&self, view: View, rules: &Rules) -> Option<u32> {
        view.slot(self.target.filter(|_| rules.puts_target_first())?)
    }
}
