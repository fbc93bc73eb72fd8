//! Who is near a moving shape. A probe takes a box around a leg through the first stages.

use super::test::Test;
use super::{LaneFilter, Marks, Search, Span};
use crate::Query;
use crate::crowd::{View, Walks};
use crate::geometry::plane::{squared_length, turned};
use crate::geometry::sweep::Leg;
use crate::geometry::{Envelope, Frame, SLACK};
use crate::simd::{BLOCK, Eight, Flags, Ints, Lanes, with_lanes};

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
        Self { frame, envelope, filter: LaneFilter::of(&query.targeting.layers) }
    }

    pub fn of(leg: &Leg, query: &Query) -> Self {
        let (frame, envelope) = leg.envelope();
        Self::new(frame, envelope, query)
    }

    #[inline(always)]
    pub(super) fn test(self, drift: f32) -> Test<Envelope> {
        let Self { frame, envelope, filter } = self;
        Test { frame, kernel: envelope.grown(drift), filter, radius_share: 1.0 }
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
    /// Gets ready to probe among the walks of the tick under way.
    pub fn expect_probes(&mut self, view: View) {
        let FastMovers { walks, blocks } = &mut self.fast_movers;
        *walks = view.trail.walks(view.index.lattice());
        blocks.clear();
        for (number, slot) in view.trail.fast_movers(*walks).enumerate() {
            if number % BLOCK == 0 {
                let (from, way, slots) = Default::default();
                blocks.push(Dashes { from, way, radius: [f32::NAN; _], slots });
            }
            let ([before, now], radius, lane) =
                (view.walk(slot), view.radius(slot), number % BLOCK);
            let (block, way) =
                (&mut blocks[number / BLOCK], [now[0] - before[0], now[1] - before[1]]);
            for axis in 0..2 {
                (block.from[axis][lane], block.way[axis][lane]) = (before[axis], way[axis]);
            }
            block.radius[lane] = radius + 10.0 * SLACK * (way[0].abs() + way[1].abs() + radius);
            block.slots[lane] = slot;
        }
    }

    /// Appends the bodies near a probe to `found`, and says where.
    pub fn probe(&mut self, view: View, probe: Probe) -> Span {
        let start = self.found.len();
        if view.cpu.is_reference() {
            view.bodies.occupied().for_each(|slot| self.found.push(slot as u32));
            return Span::of(start, self.found.len());
        }
        let test @ Test { frame, kernel: envelope, .. } = probe.test(view.drift());
        self.visits.clear();
        with_lanes!(view.cpu, |lanes| {
            view.index.cover(lanes, envelope.area(&frame), &|| (frame, envelope), &mut self.visits)
        });
        let spans = &mut [Span::of(0, self.visits.len())];
        self.test_sized::<_, false, true>(view, 1, spans, |_| Some(test));
        if view.frame > 0 {
            self.add_strays(view, &frame, envelope, start);
        } else if self.has_strays(view) {
            self.add_fast_movers(view, &probe, start);
        }
        Span::of(start, self.found.len())
    }

    /// Appends the bodies of a span that are not marked, and says where.
    pub fn without_marked(&mut self, span: Span, marks: &Marks) -> Span {
        let start = self.found.len();
        self.found.extend_from_within(span.range());
        self.found.retain_from(start, |slot| !marks.has(slot));
        Span::of(start, self.found.len())
    }

    /// Whether a probe also finds bodies that have not come through the test stage.
    #[inline]
    pub(super) fn has_strays(&self, view: View) -> bool {
        view.frame > 0 || !self.fast_movers.blocks.is_empty()
    }

    /// Replaces the fast movers among the bodies from `start` on with those whose walks come near.
    pub(super) fn add_fast_movers(&mut self, view: View, probe: &Probe, start: usize) {
        let FastMovers { walks, blocks } = &self.fast_movers;
        self.found.retain_from(start, |slot| !view.trail.is_fast(*walks, slot));
        let (Probe { frame, .. }, Envelope { centre, half, rounding }) = (probe, probe.envelope);
        let [x, y] = turned(centre.map(f64::from), frame.facing()).map(|value| value as f32);
        let reach = (half[0] + half[1] + rounding) * 1.001;
        with_lanes!(view.cpu, |lanes| for block in blocks {
            let way = [lanes.load(&block.way[0]), lanes.load(&block.way[1])];
            let (from_x, from_y) = (lanes.load(&block.from[0]), lanes.load(&block.from[1]));
            let [x, y] = [-(from_x - frame.x) + x, -(from_y - frame.y) + y];
            let share = (x * way[0] + y * way[1]) / squared_length(way);
            let share = Lanes::min(Lanes::max(share, 0.0), 1.0);
            let gap = squared_length([x - way[0] * share, y - way[1] * share]);
            let bits = Lanes::le(gap, (lanes.load(&block.radius) + reach).square()).bits() as u8;
            self.found
                .push_front_of(lanes.ints(block.slots).pack(bits), bits.count_ones() as usize);
        });
    }
}
