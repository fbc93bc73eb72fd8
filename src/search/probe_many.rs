//! Runs a chunk of probes together.
//!
//! A shot has only two or three candidate blocks, and most hold nothing that it touches. So AABBs
//! are computed for eight probes at a time, and all candidate blocks go into one list, which a
//! branch-free loop culls first. The scenes `barrage` and `volley` need the culling.

use super::scratch::QueryBits;
use super::{CHUNK, LaneFilter, Probe, Search, Span};
use crate::crowd::View;
use crate::crowd::index::AabbBatch;
use crate::geometry::kernels::Kernel;
use crate::geometry::{Envelope, Frame, SLACK};
use crate::simd::{BLOCK, Flags, Ints, Lanes8, per_lane, vectors, with_lanes};

/// How many candidate blocks are culled at a time: one per bit of a `u32`.
const CULL_BATCH: usize = u32::BITS as usize;

/// A [`CHUNK`] of [`Probe`]s, as a structure of arrays.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Probes {
    x: [f32; CHUNK],
    y: [f32; CHUNK],
    cos: [f32; CHUNK],
    sin: [f32; CHUNK],
    /// This and the next two fields are the probes' [`Envelope`]s.
    pub centre: [[f32; CHUNK]; 2],
    pub half: [[f32; CHUNK]; 2],
    rounding: [f32; CHUNK],
    filters: [LaneFilter; CHUNK],
}

impl Probes {
    pub const EMPTY: Self = Self {
        x: [0.0; _],
        y: [0.0; _],
        cos: [0.0; _],
        sin: [0.0; _],
        centre: [[0.0; _]; _],
        half: [[0.0; _]; _],
        rounding: [0.0; _],
        filters: [LaneFilter::OPEN; _],
    };

    #[inline(always)]
    pub fn get(&self, at: usize) -> Probe {
        let at = at % CHUNK;
        Probe {
            frame: Frame { x: self.x[at], y: self.y[at], cos: self.cos[at], sin: self.sin[at] },
            envelope: Envelope {
                centre: [self.centre[0][at], self.centre[1][at]],
                half: [self.half[0][at], self.half[1][at]],
                rounding: self.rounding[at],
            },
            filter: self.filters[at],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, Probe { frame, envelope, filter }: Probe) {
        let at = at % CHUNK;
        Frame { x: self.x[at], y: self.y[at], cos: self.cos[at], sin: self.sin[at] } = frame;
        [self.centre[0][at], self.centre[1][at]] = envelope.centre;
        [self.half[0][at], self.half[1][at]] = envelope.half;
        self.rounding[at] = envelope.rounding;
        self.filters[at] = filter;
    }

    /// Writes the AABBs of the first `count` probes, and returns the half extents of their oriented
    /// boxes. Both are grown by `drift`.
    #[inline(always)]
    fn bounds<V: Lanes8>(
        &self,
        lanes: V,
        count: usize,
        drift: f32,
        aabbs: &mut AabbBatch,
    ) -> [[f32; CHUNK]; 2] {
        let mut halves = [[0.0; CHUNK]; 2];
        for at in vectors::<V>(count.min(CHUNK)) {
            let (cos, sin) = (lanes.load(&self.cos[at..]), lanes.load(&self.sin[at..]));
            let ahead = lanes.load(&self.centre[0][at..]);
            let aside = lanes.load(&self.centre[1][at..]);
            let length = lanes.load(&self.half[0][at..]);
            let width = lanes.load(&self.half[1][at..]);
            let rounding = lanes.load(&self.rounding[at..]) + drift;
            let centre = [cos * ahead - sin * aside, sin * ahead + cos * aside];
            let half = [
                cos.abs() * length + sin.abs() * width + rounding,
                sin.abs() * length + cos.abs() * width + rounding,
            ];
            aabbs.set_block(
                at,
                [
                    half[0] - centre[0],
                    half[1] - centre[1],
                    half[0] + centre[0],
                    half[1] + centre[1],
                ],
                [lanes.load(&self.x[at..]), lanes.load(&self.y[at..])],
            );
            halves[0][at..][..BLOCK].copy_from_slice(&(length + rounding).to_array());
            halves[1][at..][..BLOCK].copy_from_slice(&(width + rounding).to_array());
        }
        aabbs.set_len(count);
        halves
    }
}

impl Search {
    /// [`probe`](Self::probe) for the first `count` probes, in the current tick. Returns a bit for
    /// each probe that found a body, and writes the spans of those probes.
    #[inline]
    pub(super) fn probe_each_by_index(
        &mut self,
        view: View,
        probes: &Probes,
        count: usize,
        spans: &mut [Span; CHUNK],
    ) -> QueryBits {
        let mut with_hits = with_lanes!(view.cpu, |lanes| {
            let kept = self.gather_for_probes(lanes, view, probes, count);
            self.test_probes(lanes, view, probes, kept, spans)
        });
        if self.fast_movers.is_empty() {
            return with_hits;
        }
        for (i, span) in spans[..count].iter_mut().enumerate() {
            let start = self.found.len();
            let bit = 1 << i;
            if with_hits & bit != 0 {
                self.found.extend_from_within(span.range());
            }
            self.fast_movers.add_near(view, &probes.get(i), &mut self.found, start);
            *span = Span::of(start, self.found.len());
            with_hits = with_hits & !bit | QueryBits::from(self.found.len() > start) << i;
        }
        with_hits
    }

    /// Fills `candidate_blocks` and `block_probes`. Lists in `answers` the indices of the
    /// candidates in which a body touches the probe's box, and returns their count.
    #[inline(always)]
    fn gather_for_probes<V: Lanes8>(
        &mut self,
        lanes: V,
        view: View,
        probes: &Probes,
        count: usize,
    ) -> usize {
        let Self { candidate_blocks, block_probes, answers, .. } = self;
        let drift = view.drift();
        let mut aabbs = AabbBatch::EMPTY;
        let mut len = 0;
        let halves = probes.bounds(lanes, count, drift, &mut aabbs);
        let tight_bounds = |i| (probes.get(i).frame, probes.get(i).envelope.grown(drift));
        candidate_blocks.clear();
        view.index.find_blocks_many::<_, 2, 1>(
            lanes,
            &aabbs,
            &tight_bounds,
            candidate_blocks,
            #[inline(always)]
            |i, end, _| block_probes.fill(std::mem::replace(&mut len, end)..end, i as u32),
        );

        let candidate_blocks = &candidate_blocks[..len];
        let block_probes = block_probes.room(0, len);
        let blocks = view.index.blocks();
        let is_large = view.index.is_large();
        answers.clear();
        for first in (0..len).step_by(CULL_BATCH) {
            let mut touched = 0_u32;
            let end = len.min(first + CULL_BATCH);
            if view.positions_by_slot().is_some() {
                answers.extend(first as u32..end as u32);
                continue;
            }
            for at in (first..end).rev() {
                if is_large && let Some(&later) = candidate_blocks.get(at + CULL_BATCH) {
                    blocks.prefetch(lanes, later);
                }
                let probe = block_probes[at] as usize % CHUNK;
                let block = blocks.get(candidate_blocks[at]);
                let Probe { frame, envelope, .. } = probes.get(probe);
                let [ahead, aside] = frame.local([lanes.load(&block.x), lanes.load(&block.y)]);
                let beyond_end = (ahead - envelope.centre[0]).abs() - halves[0][probe];
                let beyond_side = (aside - envelope.centre[1]).abs() - halves[1][probe];
                let radius = lanes.load(&block.radius) * (1.0 + 5.0 * SLACK);
                touched = touched << 1 | u32::from(beyond_end.max(beyond_side).le(radius).any());
            }
            for (bits, at) in touched.to_le_bytes().into_iter().zip((first as u32..).step_by(BLOCK))
            {
                let indices = lanes.ints(per_lane(|lane| lane as u32)) + lanes.int(at);
                answers.push_prefix(indices.pack(bits), bits.count_ones() as usize);
            }
        }
        answers.len()
    }

    /// Tests the first `kept` candidates in `answers` against their probes' envelopes and filters.
    #[inline(always)]
    fn test_probes<V: Lanes8>(
        &mut self,
        lanes: V,
        view: View,
        probes: &Probes,
        kept: usize,
        spans: &mut [Span; CHUNK],
    ) -> QueryBits {
        let Self { found, keys, candidate_blocks, block_probes, answers, .. } = self;
        let drift = view.drift();
        // Here `keys` holds the index of the probe that found each body.
        let first = found.len();
        let block_probes = block_probes.room(0, candidate_blocks.len());
        let slots = found.room(first, BLOCK * kept);
        let keys = keys.room(0, BLOCK * kept);
        let blocks = view.index.blocks();
        let mut len = 0;
        for &at in &*answers.room(0, kept) {
            let probe = block_probes[at as usize];
            keys[len as usize..][..BLOCK].fill(probe);
            let block = (blocks.get(candidate_blocks[at as usize]), view.positions_by_slot());
            let overlap = probes.get(probe as usize).overlap_test(drift);
            len = overlap.pack_hits::<_, false>(lanes, block, [slots, &mut []], len);
        }

        let mut with_hits = 0;
        let mut last = CHUNK;
        let mut start = 0;
        let mut end = 0;
        for at in 0..len as usize {
            let slot = slots[at];
            let probe = keys[at] as usize % CHUNK;
            start = std::hint::select_unpredictable(probe == last, start, end);
            last = probe;
            lanes.prefetch(&view.bodies.hits, slot as usize);
            slots[end] = slot;
            end += usize::from(walks_near(lanes, view, probes.get(probe), slot));
            spans[probe] = Span::of(first + start, first + end);
            with_hits |= QueryBits::from(end > start) << probe;
        }
        found.set_len(first + end);
        with_hits
    }
}

/// Whether a probe touches the bounding circle of a body's own walk. The probe was grown by the
/// longest walk of any body, so half of its candidates fail this and need no time of impact. The
/// scene `barrage` needs this.
#[inline(always)]
fn walks_near<V: Lanes8>(
    lanes: V,
    view: View,
    Probe { frame, envelope, .. }: Probe,
    slot: u32,
) -> bool {
    let positions = &view.bodies.positions;
    let slot = slot as usize;
    let [x, y] = positions[slot];
    let before = view.previous.before(positions)[slot];
    let half = [(before[0] - x) / 2.0, (before[1] - y) / 2.0];
    let middle = [lanes.splat((x - frame.x) + half[0]), lanes.splat((y - frame.y) + half[1])];
    let radius = view.bodies.radii[slot] + 1.001 * (half[0] * half[0] + half[1] * half[1]).sqrt();
    envelope.hits(&Frame { x: 0.0, y: 0.0, ..frame }, middle, lanes.splat(radius)).any()
}
