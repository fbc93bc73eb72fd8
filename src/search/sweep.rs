//! Moving shapes. A probe takes a box around a leg through the pipeline, and the few bodies in it
//! are solved for their first contact.

use super::single::each_disc;
use super::test::Test;
use super::{LaneFilter, Rule, Rules, Search, Span};
use crate::crowd::{View, Walks};
use crate::geometry::plane::{squared_length, turned};
use crate::geometry::sweep::{Disc, Leg};
use crate::geometry::{Envelope, Frame, SLACK};
use crate::simd::{BLOCK, Eight, Flags, Ints, Lanes, each, with_lanes};
use crate::{HitBy, Query, reference};
use arrayvec::ArrayVec;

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

    /// Leaves in `found` the bodies near each of `count` probes, at most 64, and notes where.
    #[inline]
    pub fn probe_each<const N: usize>(
        &mut self,
        view: View,
        count: usize,
        probe: impl Fn(usize) -> Probe,
        spans: &mut [Span; N],
    ) {
        self.found.clear();
        if view.cpu.is_reference() {
            view.bodies.occupied().for_each(|slot| self.found.push(slot as u32));
            return spans.fill(Span::of(0, self.found.len()));
        }
        let margin = view.drift();
        let outline = |number| (probe(number).frame, probe(number).envelope.grown(margin));
        self.visits.clear();
        with_lanes!(view.cpu, |lanes| {
            let (mut areas, mut start) = (ArrayVec::<_, N>::new(), 0);
            for number in 0..count.min(N) {
                let (frame, envelope) = outline(number);
                areas.push(envelope.area(&frame));
            }
            view.index.cover::<_, N>(
                lanes,
                &areas,
                &outline,
                &mut self.visits,
                #[inline(always)]
                |number, end, _| {
                    spans[number] = Span::of(std::mem::replace(&mut start, end), end);
                },
            );
        });
        self.test_each::<_, false>(
            view,
            u64::MAX >> (64 - count),
            spans,
            #[inline(always)]
            |number| {
                let Probe { frame, envelope, filter } = probe(number);
                Some(Test { frame, kernel: envelope.grown(margin), filter, radius_share: 1.0 })
            },
        );
        for (number, span) in
            spans[..count].iter_mut().enumerate().take(if self.has_strays(view) { N } else { 0 })
        {
            let start = self.found.len();
            self.found.extend_from_within(span.range());
            if view.frame == 0 {
                self.add_fast_movers(view, &probe(number), start);
            } else {
                let (frame, envelope) = outline(number);
                self.add_strays(view, &frame, envelope, start);
            }
            *span = Span::of(start, self.found.len());
        }
    }

    /// The same for one.
    pub fn probe(&mut self, view: View, probe: Probe) -> Span {
        let mut spans = [Span::default()];
        self.probe_each(view, 1, |_| probe, &mut spans);
        spans[0]
    }

    /// Whether a probe also finds bodies that have not come through the test stage.
    #[inline]
    fn has_strays(&self, view: View) -> bool {
        view.frame > 0 || !self.fast_movers.blocks.is_empty()
    }

    /// Replaces the fast movers among the bodies from `start` on with those whose walks come near.
    fn add_fast_movers(&mut self, view: View, probe: &Probe, start: usize) {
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

    /// Calls `touch` with each body that a probe found, if it passes these
    /// rules and the leg touches it, and with the progress at which that first happens.
    pub fn contacts(
        &mut self,
        view: View,
        (query, rules): (&Query, Rules),
        leg: &Leg,
        span: Span,
        touch: &mut dyn FnMut(u32, f32),
    ) {
        let len = self.found.len();
        self.found.extend_from_within(span.range());
        self.drop_unborn(view, len);
        let is_tested = !(self.has_strays(view) || view.cpu.is_reference());
        let rules = rules & (Rules::rare(query) | !Rule::Layers.when(is_tested));
        if rules != Rules::NONE {
            self.filter(view, query, len, rules);
        }
        solve(view, query.targeting.hit_by, leg, &self.found[len..], touch);
        self.found.set_len(len);
    }
}

/// [`Search::contacts`] for given bodies, whatever the rules say.
pub(crate) fn solve(
    view: View,
    hit_by: HitBy,
    leg: &Leg,
    slots: &[u32],
    touch: &mut dyn FnMut(u32, f32),
) {
    let (mut discs, mut owners) = (ArrayVec::<Disc, BLOCK>::new(), [0; BLOCK]);
    // The discs of one body come in a row, and only its first contact counts.
    let mut first: Option<(u32, f32)> = None;
    let mut flush = |discs: &[Disc], owners: &[u32; BLOCK]| {
        let contacts = match view.cpu.is_reference() {
            true => each(|lane| {
                discs.get(lane).map_or(f32::INFINITY, |&disc| reference::contact(leg, disc))
            }),
            false => leg.contacts(view.cpu, discs),
        };
        for (&slot, progress) in
            owners[..discs.len()].iter().zip(contacts).filter(|(_, at)| *at <= 1.0)
        {
            if let Some((other, progress)) = first.take_if(|(other, _)| *other != slot) {
                touch(other, progress);
            }
            first = Some((slot, first.map_or(progress, |(_, earlier)| earlier.min(progress))));
        }
    };
    for &slot in slots {
        each_disc(view, hit_by, slot, [leg.frame.origin(), leg.carried_to], |disc| {
            if discs.is_full() {
                flush(&discs, &owners);
                discs.clear();
            }
            owners[discs.len()] = slot;
            discs.push(disc);
        });
    }
    if !discs.is_empty() {
        flush(&discs, &owners);
    }
    if let Some((slot, progress)) = first {
        touch(slot, progress);
    }
}

/// The least gap between a leg's shape and one body; 0 or less if they touch.
pub(crate) fn closest_approach(view: View, hit_by: HitBy, leg: &Leg, slot: u32) -> f64 {
    let mut least = f64::INFINITY;
    each_disc(view, hit_by, slot, [leg.frame.origin(), leg.carried_to], |disc| {
        least = least.min(reference::closest_approach(leg, disc));
    });
    least
}
