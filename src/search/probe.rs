//! Who is near a moving shape. A probe takes a box around a leg through the first stages.

use super::chunk::Casts;
use super::test::{AHEAD, Test};
use super::{CHUNK, LaneFilter, Marks, Search, Span};
use crate::Query;
use crate::crowd::index::Areas;
use crate::crowd::{View, Walks};
use crate::geometry::kernels::Kernel;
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
    fn test(self, drift: f32) -> Test<Envelope> {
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

    /// Appends what [`probe`](Self::probe) finds for at most a [`CHUNK`] of probes in the tick under
    /// way. It returns those that have found anybody, and notes their spans.
    ///
    /// A shot visits only two or three blocks, and mostly in vain. So all visits are one list, which
    /// a loop without a branch thins out first.
    #[inline]
    pub fn probe_each(
        &mut self,
        view: View,
        count: usize,
        probe: impl Fn(usize) -> Probe,
        spans: &mut [Span; CHUNK],
    ) -> Casts {
        if view.cpu.is_reference() {
            spans.fill(self.probe(view, probe(0)));
            return Casts::MAX >> (CHUNK - count);
        }
        let (Self { found, keys, visits, owners, .. }, drift) = (&mut *self, view.drift());
        let mut successful = with_lanes!(view.cpu, |lanes| {
            let (mut areas, mut start) = (Areas::EMPTY, 0);
            let mut outlines = [(Frame::IDENTITY, Envelope::disc([0.0; 2], 0.0)); CHUNK];
            for (outline, number) in outlines.iter_mut().zip(0..count) {
                let Test { frame, kernel, .. } = probe(number).test(drift);
                *outline = (frame, kernel);
                areas.push(kernel.area(&frame));
            }
            visits.clear();
            view.index.cover_many::<_, 2, 1>(
                lanes,
                &areas,
                &|number| outlines[number],
                visits,
                #[inline(always)]
                |number, end, _| {
                    owners.fill(std::mem::replace(&mut start, end)..end, number as u32)
                },
            );

            let (visits, owners) = (&mut visits[..], owners.room(0, start));
            let kept = match (view.lacking_positions(), view.index.is_large()) {
                (Some(_), _) => start,
                (None, true) => keep_touched::<_, true>(lanes, view, &outlines, visits, owners),
                (None, false) => keep_touched::<_, false>(lanes, view, &outlines, visits, owners),
            };
            // Here the keys are the owners of the bodies that are found.
            let first = found.len();
            let (slots, keys) = (found.room(first, BLOCK * kept), keys.room(0, BLOCK * kept));
            let (blocks, mut len) = (view.index.blocks(), 0);
            for (&visit, &owner) in visits[..kept].iter().zip(&*owners) {
                let (frame, kernel) = outlines[owner as usize % CHUNK];
                let test =
                    Test { frame, kernel, filter: probe(owner as usize).filter, radius_share: 1.0 };
                keys[len as usize..][..BLOCK].fill(owner);
                let block = (blocks.get(visit), view.lacking_positions());
                len = test.pack_hits::<_, false>(lanes, block, [slots, &mut []], len);
            }

            let (mut successful, mut last, mut start, mut end) = (0, CHUNK, 0, 0);
            for at in 0..len as usize {
                let (slot, owner) = (slots[at], keys[at] as usize % CHUNK);
                (start, last) = (std::hint::select_unpredictable(owner == last, start, end), owner);
                lanes.prefetch(&view.bodies.hits, slot as usize);
                slots[end] = slot;
                end += usize::from(walks_near(lanes, view, probe(owner), slot));
                spans[owner] = Span::of(first + start, first + end);
                successful |= Casts::from(end > start) << owner;
            }
            found.set_len(first + end);
            successful
        });
        let with_strays = if self.has_strays(view) { count } else { 0 };
        for (number, span) in spans[..with_strays].iter_mut().enumerate() {
            let (start, bit) = (self.found.len(), 1 << number);
            if successful & bit != 0 {
                self.found.extend_from_within(span.range());
            }
            self.add_fast_movers(view, &probe(number), start);
            *span = Span::of(start, self.found.len());
            successful = successful & !bit | Casts::from(self.found.len() > start) << number;
        }
        successful
    }

    /// Whether a probe also finds bodies that have not come through the test stage.
    #[inline]
    pub(super) fn has_strays(&self, view: View) -> bool {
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
}

/// Moves to the front the visits at which the owner's outline touches a body, and counts those.
#[inline(always)]
fn keep_touched<V: Eight, const LARGE: bool>(
    lanes: V,
    view: View,
    outlines: &[(Frame, Envelope); CHUNK],
    visits: &mut [u32],
    owners: &mut [u32],
) -> usize {
    let (blocks, owners, mut kept) = (view.index.blocks(), &mut owners[..visits.len()], 0);
    for at in 0..visits.len() {
        if LARGE && let Some(&later) = visits.get(at + AHEAD) {
            blocks.prefetch(lanes, later);
        }
        let (visit, owner) = (visits[at], owners[at]);
        let ((frame, envelope), block) = (&outlines[owner as usize % CHUNK], blocks.get(visit));
        let centres = [lanes.load(&block.x), lanes.load(&block.y)];
        (visits[kept], owners[kept]) = (visit, owner);
        kept += usize::from(envelope.hits(frame, centres, lanes.load(&block.radius)).any());
    }
    kept
}

/// Whether a probe touches a disc around a body's own walk. Half of those that it finds by looking
/// as much wider as anybody has walked fail this, and need not be solved.
#[inline(always)]
fn walks_near<V: Eight>(
    lanes: V,
    view: View,
    Probe { frame, envelope, .. }: Probe,
    slot: u32,
) -> bool {
    let (positions, slot) = (&view.bodies.positions, slot as usize);
    let ([x, y], before) = (positions[slot], view.trail.before(positions)[slot]);
    let half = [(before[0] - x) / 2.0, (before[1] - y) / 2.0];
    let middle = [lanes.splat((x - frame.x) + half[0]), lanes.splat((y - frame.y) + half[1])];
    let radius = view.bodies.radii[slot] + 1.001 * (half[0] * half[0] + half[1] * half[1]).sqrt();
    envelope.hits(&Frame { x: 0.0, y: 0.0, ..frame }, middle, lanes.splat(radius)).any()
}
