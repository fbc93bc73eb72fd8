//! Moving shapes. A probe takes a box around a leg through the pipeline, and the few bodies in it
//! are solved for their first contact.

use super::test::Test;
use super::{CHUNK, LaneFilter, Near, Search};
use crate::crowd::{View, Walks};
use crate::geometry::plane::{squared_length, turned};
use crate::geometry::sweep::{Leg, Walkers, dash};
use crate::geometry::{Envelope, Frame, SLACK};
use crate::simd::{BLOCK, Eight, Flags, Ints, Lanes, first_lanes, set_bits, with_lanes};
use crate::{Query, reference};

/// A walk of 1 along each axis is no longer than this.
const DIAGONAL: f32 = 1.415;

/// Where a moving shape gets to within a tick, and the layers that it can hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub frame: Frame,
    pub envelope: Envelope,
    pub filter: LaneFilter,
}

impl Probe {
    #[inline]
    pub fn new(frame: Frame, envelope: Envelope, query: &Query) -> Self {
        Self { frame, envelope, filter: LaneFilter::of(&query.layers()) }
    }

    pub fn of(leg: &Leg, query: &Query) -> Self {
        let (frame, envelope) = leg.envelope();
        Self::new(frame, envelope, query)
    }
}

/// The walks that probes do not cover by looking wider.
#[derive(Clone, Debug, Default)]
pub(super) struct FastMovers {
    walks: Walks,
    blocks: Vec<Dashes>,
}

#[derive(Clone, Copy, Debug)]
struct Dashes {
    from: [[f32; BLOCK]; 2],
    way: [[f32; BLOCK]; 2],
    /// With room for the rounding of so long a walk.
    radius: [f32; BLOCK],
    slots: [u32; BLOCK],
}

impl Search {
    /// Gets ready to probe among the walks of a view.
    pub fn expect_probes(&mut self, view: View) {
        let FastMovers { walks, blocks } = &mut self.fast_movers;
        *walks = view.trail.walks(view.index.lattice());
        blocks.clear();
        for (number, slot) in view.trail.fast_movers(*walks).enumerate() {
            if number % BLOCK == 0 {
                let (from, way, slots) = Default::default();
                blocks.push(Dashes { from, way, radius: [f32::NAN; _], slots });
            }
            let (Walkers { before, now, radius }, lane) = (view.walker(slot), number % BLOCK);
            let (block, way) =
                (&mut blocks[number / BLOCK], [now[0] - before[0], now[1] - before[1]]);
            for axis in 0..2 {
                (block.from[axis][lane], block.way[axis][lane]) = (before[axis], way[axis]);
            }
            block.radius[lane] = radius + 10.0 * SLACK * (way[0].abs() + way[1].abs() + radius);
            block.slots[lane] = slot;
        }
    }

    /// Leaves in `found` the bodies near each of at most a [`CHUNK`] of probes, and returns where
    /// each one's end.
    pub fn probe(&mut self, view: View, probes: &[Probe]) -> [usize; CHUNK] {
        let (mut near, mut ends) = ([Near::NOWHERE; CHUNK], [0; CHUNK]);
        self.found.clear();
        self.blocks.clear();
        if view.cpu.is_reference() {
            for end in &mut ends[..probes.len()] {
                view.bodies.occupied().for_each(|slot| self.found.push(slot as u32));
                *end = self.found.len();
            }
            return ends;
        }
        let margin = DIAGONAL * self.fast_movers.walks.longest;
        with_lanes!(view.cpu, |lanes| {
            for (near, Probe { frame, envelope, .. }) in near.iter_mut().zip(probes) {
                let outline = || (*frame, envelope.grown(margin));
                *near =
                    self.gather_area(lanes, view, &envelope.grown(margin).area(frame), &outline);
            }
            for ((end, &near), probe) in ends.iter_mut().zip(&near).zip(probes) {
                let (start, Probe { frame, envelope, filter }) = (self.found.len(), *probe);
                let test =
                    Test { frame, kernel: envelope.grown(margin), filter, radius_share: 1.0 };
                if view.index.has_positions {
                    self.test_near::<_, false>(lanes, view, test, near);
                } else {
                    self.line_up_near(view, filter, near);
                    let test = Test { filter: LaneFilter::OPEN, ..test };
                    test.run::<_, false>(
                        lanes,
                        self.lineup.iter(),
                        &mut self.found,
                        &mut self.keys,
                    );
                }
                if !self.fast_movers.blocks.is_empty() {
                    self.add_fast_movers(lanes, view, probe, start);
                }
                *end = self.found.len();
            }
        });
        ends
    }

    /// In place of a probe, for a shape that can hit only one body.
    pub fn pick(&mut self, slot: u32) -> usize {
        self.found.clear();
        self.found.push(slot);
        1
    }

    /// Replaces the fast movers among the bodies from `start` on with those whose walks come near.
    #[inline(always)]
    fn add_fast_movers<V: Eight>(&mut self, lanes: V, view: View, probe: &Probe, start: usize) {
        let FastMovers { walks, blocks } = &self.fast_movers;
        self.found.retain_from(start, |slot| !view.trail.is_fast(*walks, slot));
        let (Probe { frame, .. }, Envelope { centre, half, rounding }) = (probe, probe.envelope);
        let [x, y] = turned(centre.map(f64::from), frame.facing()).map(|value| value as f32);
        let reach = (half[0] + half[1] + rounding) * 1.001;
        for block in blocks {
            let way = [lanes.load(&block.way[0]), lanes.load(&block.way[1])];
            let (from_x, from_y) = (lanes.load(&block.from[0]), lanes.load(&block.from[1]));
            let [x, y] = [-(from_x - frame.x) + x, -(from_y - frame.y) + y];
            let share = ((x * way[0] + y * way[1]) / squared_length(way)).max(0.0).min(1.0);
            let gap = squared_length([x - way[0] * share, y - way[1] * share]);
            let bits = gap.le((lanes.load(&block.radius) + reach).square()).bits() as u8;
            self.found
                .push_front_of(lanes.ints(block.slots).pack(bits), bits.count_ones() as usize);
        }
    }

    /// Calls `touch` with each body that a probe found, from `start` to `end`, if it passes the
    /// query's rules and the leg touches it, and with the progress at which that first happens.
    pub fn contacts(
        &mut self,
        view: View,
        query: &Query,
        leg: &Leg,
        [start, end]: [usize; 2],
        touch: &mut dyn FnMut(u32, f32),
    ) {
        let len = self.found.len();
        self.found.extend_from_within(start..end);
        self.filter(view, query, len, true);
        solve(view, query, leg, &self.found[len..], touch);
        self.found.set_len(len);
    }
}

fn walker(view: View, query: &Query, slot: u32) -> Walkers<f32> {
    let walker = view.walker(slot);
    Walkers { radius: walker.radius * query.targeting.radius_share(), ..walker }
}

/// [`Search::contacts`] for given bodies, whatever the rules say.
pub(crate) fn solve(
    view: View,
    query: &Query,
    leg: &Leg,
    slots: &[u32],
    touch: &mut dyn FnMut(u32, f32),
) {
    if view.cpu.is_reference() {
        for &slot in slots {
            let contact = reference::contact(leg, walker(view, query, slot));
            contact.into_iter().for_each(|progress| touch(slot, progress));
        }
        return;
    }
    for slots in slots.chunks(BLOCK) {
        let mut columns = [[0.0; BLOCK]; 5];
        for (lane, &slot) in slots.iter().enumerate() {
            let Walkers { before: [x0, y0], now: [x1, y1], radius } = walker(view, query, slot);
            columns.iter_mut().zip([x0, y0, x1, y1, radius]).for_each(|(to, v)| to[lane] = v);
        }
        columns[4][slots.len()..].fill(f32::NAN);
        let (mut progress, touched, dashing) = with_lanes!(view.cpu, |lanes| {
            let [x0, y0, x1, y1, radius] = &columns;
            let (before, now) =
                ([lanes.load(x0), lanes.load(y0)], [lanes.load(x1), lanes.load(y1)]);
            let walkers = Walkers { before, now, radius: lanes.load(radius) };
            let contact = leg.contact(&walkers);
            (contact.to_array(), contact.le(1.0).bits(), dash::dashes(leg, &walkers).bits())
        });
        for lane in set_bits((touched | dashing) as u8 & first_lanes(slots.len())) {
            if dashing >> lane & 1 != 0 {
                progress[lane] = dash::contact(*leg, walker(view, query, slots[lane]));
            }
            if progress[lane] <= 1.0 {
                touch(slots[lane], progress[lane]);
            }
        }
    }
}

/// The least gap between a leg's shape and one body; 0 or less if they touch.
pub(crate) fn closest_approach(view: View, query: &Query, leg: &Leg, slot: u32) -> f64 {
    reference::closest_approach(leg, walker(view, query, slot))
}
