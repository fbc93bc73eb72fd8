//! The third stage: the rules on whom a cast may hit, each written once, for eight bodies at a time.
//!
//! To add one, give [`Rule`] a variant, and say below when it applies, whom it passes, and what
//! `explain` calls it. Every way of asking then has it.

use super::{LaneFilter, Search};
use crate::crowd::View;
use crate::simd::{BLOCK, Eight, Flags, Ints, Scalar, each, first_lanes, with_lanes};
use crate::{Query, Verdict};

/// In the order in which [`Verdict`] lists them.
#[derive(Clone, Copy)]
enum Rule {
    Caster,
    Layers,
    Elevation,
    Except,
}

impl Rule {
    const ALL: [Self; 4] = [Self::Caster, Self::Layers, Self::Elevation, Self::Except];

    /// Whether it can rule anyone out. Unless `is_untested`, the bodies have passed the test stage.
    #[inline(always)]
    fn applies(self, query: &Query, is_untested: bool) -> bool {
        match self {
            Self::Caster => is_untested,
            // That stage has room for one `any_of`.
            Self::Layers => {
                is_untested
                    | (query.targeting.layers.any_of.is_some() & query.cast.layers.any_of.is_some())
            }
            Self::Elevation => query.targeting.limits_elevation(),
            Self::Except => !query.except.is_empty(),
        }
    }

    /// A bit for each body that passes.
    #[inline(always)]
    fn passes<V: Eight>(self, lanes: V, view: View, query: &Query, slots: [u32; BLOCK]) -> u8 {
        let flags = match self {
            Self::Caster => {
                let filter = LaneFilter::OPEN.sparing(view, query.spared());
                filter.admits(lanes, [lanes.int(0); 2], lanes.ints(slots))
            }
            Self::Layers => {
                let halves = each(|lane| view.bodies.layers[slots[lane] as usize].halves());
                let (low, high) = (each(|lane| halves[lane][0]), each(|lane| halves[lane][1]));
                let (layers, slots) = ([lanes.ints(low), lanes.ints(high)], lanes.ints(slots));
                LaneFilter::of(&query.targeting.layers).admits(lanes, layers, slots)
                    & LaneFilter::of(&query.cast.layers).admits(lanes, layers, slots)
            }
            Self::Elevation => {
                let elevations = lanes.load(&each(|lane| view.elevation(slots[lane])));
                let rise = elevations - query.placement.elevation;
                rise.le(query.targeting.above) & rise.ge(-query.targeting.below)
            }
            Self::Except => {
                let (slots, mut passed) = (lanes.ints(slots), u8::MAX);
                for &body in query.except {
                    let named = slots.eq(lanes.int(body.slot() as u32)).bits() as u8;
                    if named != 0 && view.contains(body) {
                        passed &= !named;
                    }
                }
                return passed;
            }
        };
        flags.bits() as u8
    }

    fn verdict(self, view: View, query: &Query, slot: u32) -> Verdict {
        match self {
            Self::Caster => Verdict::Caster,
            Self::Layers => Verdict::WrongLayer,
            Self::Elevation => match view.elevation(slot) - query.placement.elevation {
                rise @ 0.0.. => Verdict::TooHigh { by: rise - query.targeting.above },
                rise => Verdict::TooLow { by: -query.targeting.below - rise },
            },
            Self::Except => Verdict::LeftOut,
        }
    }
}

/// Whether the query has a rule that the test stage does not apply.
#[inline(always)]
pub(super) fn has_rare_rules(query: &Query) -> bool {
    Rule::ALL.into_iter().fold(false, |any, rule| any | rule.applies(query, false))
}

/// The first rule that a body fails.
pub(crate) fn objection(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    let fails = |rule: &Rule| {
        rule.applies(query, true) && rule.passes(Scalar::default(), view, query, [slot; _]) == 0
    };
    Rule::ALL.into_iter().find(fails).map(|rule| rule.verdict(view, query, slot))
}

impl Search {
    /// Keeps the hits from `start` on that pass every rule, and their keys.
    #[inline(never)]
    pub(super) fn filter(&mut self, view: View, query: &Query, start: usize, is_untested: bool) {
        let (len, mut kept) = (self.found.len() - start, 0);
        let room = len.next_multiple_of(BLOCK);
        let (slots, keys) = (self.found.room(start, room), self.keys.room(start, room));
        with_lanes!(view.cpu, |lanes| {
            for at in (0..len).step_by(BLOCK) {
                let block = each(|lane| slots[(at + lane).min(len - 1)]);
                let mut bits = first_lanes(len - at);
                for rule in Rule::ALL {
                    if rule.applies(query, is_untested) {
                        bits &= rule.passes(lanes, view, query, block);
                    }
                }
                let block_keys = lanes.ints(each(|lane| keys[at + lane]));
                slots[kept..kept + BLOCK].copy_from_slice(&lanes.ints(block).pack(bits));
                keys[kept..kept + BLOCK].copy_from_slice(&block_keys.pack(bits));
                kept += bits.count_ones() as usize;
            }
        });
        self.found.set_len(start + kept);
    }
}
