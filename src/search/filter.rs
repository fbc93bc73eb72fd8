//! Stage 3: the filters on whom a query may hit. Each is written once, for eight bodies at a time.
//!
//! To add one, give [`Filter`] a variant, and say below when it applies, which bodies pass, and
//! which verdict `explain` gives. Every kind of query then has it.

use super::groups::GroupFilter;
use super::sight::hiding_wall;
use super::single::{outside_by, touches_main_discs};
use super::tables::TableTest;
use super::{LaneFilter, Search, touches};
use crate::crowd::View;
use crate::query::{LayerFilter, Rules};
use crate::simd::{
    BLOCK, Flags, Ints, Lanes8, Scalar, first_lanes, per_lane, set_bits, with_lanes,
};
use crate::{HitsTarget, Query, Targeting, Verdict};
use bytemuck::Contiguous;
use std::ops::{BitAnd, BitOr, Not};

/// In the order in which [`Verdict`] lists them.
#[derive(Clone, Copy, Contiguous)]
#[repr(u8)]
pub(crate) enum Filter {
    Caster,
    Layers,
    Groups,
    /// A skill's bounds on values, and a hop's own filter.
    Table,
    /// A skill may spare its target, or hit it untouched.
    Target,
    Elevation,
    Except,
    /// A body with parts must be touched in one of its discs, not just in its bounding circle.
    Parts,
    Approach,
    Sight,
}

/// A set of [`Filter`]s, as bits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Filters(u16);

impl Filters {
    pub const NONE: Self = Self(0);
    /// The filters that do not depend on the query's position in the plane.
    pub const POSITION_INDEPENDENT: Self = Self(Filter::Parts.only().0 - 1);

    /// The query's filters that the overlap stage does not apply.
    #[inline(always)]
    pub fn after_overlap(view: View, query: &Query) -> Self {
        Self::after_overlap_for(view, &query.targeting, query.rules)
            | Filter::Except.when(query.has_exceptions())
    }

    /// [`after_overlap`](Self::after_overlap) for a targeting without a query.
    #[inline(always)]
    pub fn after_overlap_for(view: View, targeting: &Targeting, rules: Option<&Rules>) -> Self {
        let of_rules = |rules: &Rules| {
            Filter::Table.when(rules.only.is_some())
                | Filter::Target
                    .when(matches!(rules.hits_target, HitsTarget::Never | HitsTarget::Always))
                | Filter::Approach.when(!rules.approaches.is_empty())
        };
        // The overlap stage handles only one `any_of` set.
        rules.map_or(Self::NONE, of_rules)
            | Filter::Layers.when(targeting.layers.count() > 1)
            | Filter::Groups.when(targeting.group_kinds() != 0)
            | Filter::Elevation.when(targeting.limits_elevation())
            | Filter::Approach.when(targeting.has_approach())
            | Filter::Sight.when(targeting.walls_block & !view.walls.is_empty())
    }

    /// All of the query's filters except [`Filter::Parts`].
    #[inline]
    pub fn of(view: View, query: &Query) -> Self {
        Self::after_overlap(view, query)
            | Filter::Caster.when(query.spared().is_some())
            | Filter::Layers.only()
    }

    #[inline(always)]
    fn iter(self) -> impl Iterator<Item = Filter> {
        set_bits(self.0).map_while(|bit| Filter::from_integer(bit as u8))
    }

    /// The verdict of the first filter that a body fails.
    #[inline]
    pub fn first_failed(self, view: View, query: &Query, slot: u32) -> Option<Verdict> {
        let fails =
            |filter: &Filter| filter.passes(Scalar::default(), view, query, [slot; _], 1) & 1 == 0;
        self.iter().find(fails).map(|filter| filter.verdict(view, query, slot))
    }
}

impl BitOr for Filters {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Filters {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Filters {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Filter {
    pub const fn only(self) -> Filters {
        self.when(true)
    }

    #[inline(always)]
    pub const fn when(self, applies: bool) -> Filters {
        Filters((applies as u16) << self as u8)
    }

    /// A bit for each body that passes. Only the lanes in `wanted` need a correct result.
    #[inline(always)]
    fn passes<V: Lanes8>(
        self,
        lanes: V,
        view: View,
        query: &Query,
        slots: [u32; BLOCK],
        wanted: u8,
    ) -> u8 {
        let targeting = &query.targeting;
        let one_by_one = |wanted: u8, passes: &dyn Fn(u32) -> bool| {
            set_bits(wanted).fold(0, |bits, lane| bits | u8::from(passes(slots[lane])) << lane)
        };
        let flags = match self {
            Self::Caster => {
                let filter = LaneFilter::OPEN.sparing(view, query.spared());
                filter.admits(lanes, [lanes.int(0); 2], lanes.ints(slots))
            }
            Self::Layers => {
                let halves = per_lane(|lane| view.bodies.layers[slots[lane] as usize].halves());
                let low = per_lane(|lane| halves[lane][0]);
                let high = per_lane(|lane| halves[lane][1]);
                let layers = [lanes.ints(low), lanes.ints(high)];
                let slots = lanes.ints(slots);
                let mut passed = LaneFilter::of(&targeting.layers).admits(lanes, layers, slots);
                for &set in targeting.layers.any_of().iter().skip(1) {
                    let filter = LaneFilter::of(&LayerFilter::OPEN.with_any_of(set));
                    passed = passed & filter.admits(lanes, layers, slots);
                }
                passed
            }
            Self::Groups => {
                let Some(filter) = GroupFilter::of(view, query) else { return 0 };
                return one_by_one(wanted, &|slot| filter.passes(slot));
            }
            Self::Table => {
                let Some(test) = table_test(view, query) else { return u8::MAX };
                return one_by_one(wanted, &|slot| test.passes(slot));
            }
            Self::Target => {
                let spared = query.target_slot_if(view, HitsTarget::Never).unwrap_or(u32::MAX);
                lanes.ints(slots).ne(lanes.int(spared))
            }
            Self::Elevation => {
                let feet = lanes.load(&per_lane(|lane| view.elevation(slots[lane])));
                let heads = feet + lanes.load(&per_lane(|lane| view.height(slots[lane])));
                let level = query.elevation(&view);
                (feet - level).le(targeting.above) & (heads - level).ge(-targeting.below)
            }
            Self::Except => {
                let slots = lanes.ints(slots);
                let mut passed = u8::MAX;
                for body in query.exceptions() {
                    let named = slots.eq(lanes.int(body.slot() as u32)).bits() as u8;
                    if named != 0 && view.contains(body) {
                        passed &= !named;
                    }
                }
                return passed;
            }
            Self::Parts => {
                let settled = touches_main_discs(lanes, view, query, slots);
                let passes_parts =
                    |slot| view.body_parts(slot).is_none() || touches(view, query, slot);
                return settled | one_by_one(wanted & !settled, &passes_parts);
            }
            Self::Approach => {
                /// Keeps the approach's edges closed despite rounding, as `SLACK` does for a shape.
                const SLACK_DEG: f64 = 1e-4;
                return one_by_one(wanted, &|slot| {
                    degrees_outside_approach(view, query, slot) <= SLACK_DEG
                });
            }
            Self::Sight => {
                return one_by_one(wanted, &|slot| {
                    hiding_wall(view, view.walls(), query, slot).is_none()
                });
            }
        };
        flags.bits() as u8
    }

    fn verdict(self, view: View, query: &Query, slot: u32) -> Verdict {
        match self {
            Self::Caster => Verdict::Caster,
            Self::Layers => Verdict::WrongLayer,
            Self::Groups if GroupFilter::of(view, query).is_none() => Verdict::NoCaster,
            Self::Groups => Verdict::WrongGroup,
            Self::Table => {
                table_test(view, query).map_or(Verdict::WrongValue, |it| it.verdict(slot))
            }
            Self::Target => Verdict::Target,
            Self::Elevation => match view.elevation(slot) - query.elevation(&view) {
                rise @ 0.0.. => Verdict::TooHigh { by: rise - query.targeting.above },
                rise => Verdict::TooLow { by: -query.targeting.below - (rise + view.height(slot)) },
            },
            Self::Except => Verdict::LeftOut,
            Self::Parts => outside_by(view, query, slot),
            Self::Approach => {
                Verdict::WrongSide { by_deg: degrees_outside_approach(view, query, slot) as f32 }
            }
            Self::Sight => {
                Verdict::Hidden { wall: hiding_wall(view, view.walls(), query, slot).unwrap_or(0) }
            }
        }
    }
}

#[inline(always)]
fn table_test<'a>(view: View<'a>, query: &Query<'a>) -> Option<TableTest<'a>> {
    Some(TableTest::new(view, query, query.rules?.only.as_ref()?))
}

/// By how many degrees the hit's direction lies outside the query's approach sectors; 0 if inside.
fn degrees_outside_approach(view: View, query: &Query, slot: u32) -> f64 {
    let [x, y] = view.offset(slot, query.placement.position());
    if [x, y] == [0.0; 2] {
        return 0.0;
    }
    let off = |side: &[f32; 2]| {
        let [direction, width] = side.map(f64::from);
        let wanted = f64::from(view.facing_deg(slot)) % 360.0 + direction;
        let off = libm::atan2(-y, -x).to_degrees() - wanted;
        (off - 360.0 * libm::round(off / 360.0)).abs() - width / 2.0
    };
    let sides = query.targeting.approaches.iter().filter(|[_, width]| *width < 360.0);
    let choices = query.rules.iter().flat_map(|rules| &rules.approaches);
    sides.map(off).chain(choices.map(off).reduce(f64::min)).fold(0.0, f64::max)
}

impl Search {
    /// Keeps the hits in `found[start..]` that pass these filters, and their keys.
    #[inline(always)]
    pub fn filter(&mut self, view: View, query: &Query, start: usize, filters: Filters) {
        // In some zones nearly every query filters on groups, so groups have a loop of their own.
        // The scene `guild_war` needs this.
        if filters & Filter::Groups.only() != Filters::NONE {
            self.keep_by_groups(view, query, start);
        }
        if filters & Filter::Table.only() != Filters::NONE {
            self.keep_by_table(view, query, start);
        }
        let others =
            filters & !(Filter::Groups.only() | Filter::Table.only() | Filter::Sight.only());
        if others != Filters::NONE {
            self.filter_in_lanes(view, query, start, others);
        }
        // Sight goes last, and for all bodies at once, so that nearby walls are gathered only once.
        if filters & Filter::Sight.only() != Filters::NONE {
            self.keep_seen(view, query, start);
        }
    }

    #[inline(never)]
    fn keep_by_groups(&mut self, view: View, query: &Query, start: usize) {
        let Some(filter) = GroupFilter::of(view, query) else { return self.found.set_len(start) };
        self.keep(start, |slot| filter.passes(slot));
    }

    #[inline(never)]
    fn keep_by_table(&mut self, view: View, query: &Query, start: usize) {
        if let Some(test) = table_test(view, query) {
            self.keep(
                start,
                #[inline(always)]
                |slot| test.passes(slot),
            );
        }
    }

    #[inline(always)]
    fn keep(&mut self, start: usize, passes: impl Fn(u32) -> bool) {
        let len = self.found.len() - start;
        let mut kept = 0;
        let slots = self.found.room(start, len);
        let keys = self.keys.room(start, len);
        for hit in 0..len {
            let slot = slots[hit];
            slots[kept] = slot;
            keys[kept] = keys[hit];
            kept += usize::from(passes(slot));
        }
        self.found.set_len(start + kept);
    }

    #[inline(never)]
    fn filter_in_lanes(&mut self, view: View, query: &Query, start: usize, filters: Filters) {
        let len = self.found.len() - start;
        let mut kept = 0;
        let room = len.next_multiple_of(BLOCK);
        let slots = self.found.room(start, room);
        let keys = self.keys.room(start, room);
        with_lanes!(view.cpu, |lanes| {
            for at in (0..len.div_ceil(BLOCK)).map(|block| block * BLOCK) {
                let block = per_lane(|lane| slots[(at + lane).min(len - 1)]);
                let mut bits = first_lanes(len - at);
                for filter in filters.iter() {
                    bits &= filter.passes(lanes, view, query, block, bits);
                }
                let block_keys = lanes.ints(per_lane(|lane| keys[at + lane]));
                slots[kept..kept + BLOCK].copy_from_slice(&lanes.ints(block).pack(bits));
                keys[kept..kept + BLOCK].copy_from_slice(&block_keys.pack(bits));
                kept += bits.count_ones() as usize;
            }
        });
        self.found.set_len(start + kept);
    }
}
