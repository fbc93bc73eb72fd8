//! Many probes together.
//!
//! A shot visits only two or three blocks, and mostly in vain. So the bounds of eight probes are found at a
//! time, and all their visits are one list, which a loop without a branch thins out first.

use super::scratch::QueryBits;

use super::{CHUNK, LaneFilter, Probe, Search, Span};
use crate::crowd::View;
use crate::crowd::index::AabbBatch;
use crate::geometry::kernels::Kernel;
use crate::geometry::{Envelope, Frame, SLACK};
use crate::simd::{BLOCK, Flags, Ints, Lanes8, per_lane, vectors, with_lanes};

/// A [`CHUNK`] of [`Probe`]s, in columns.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Probes {
    x: [f32; CHUNK],
    y: [f32; CHUNK],
    cos: [f32; CHUNK],
    sin: [f32; CHUNK],
    /// Of the envelopes.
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
        (self.rounding[at], self.filters[at]) = (envelope.rounding, filter);
    }

    /// Fills in the boxes along the world's axes of the first `count`, and returns the half sizes of those
    /// along their own. Both are grown by `drift`.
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
            let (ahead, aside) =
                (lanes.load(&self.centre[0][at..]), lanes.load(&self.centre[1][at..]));
            let (length, width) =
                (lanes.load(&self.half[0][at..]), lanes.load(&self.half[1][at..]));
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
    /// Appends what [`probe`](Self::probe) finds for the first `count` probes in the tick under way. It
    /// returns those that have found anybody, and notes their spans.
    #[inline]
    pub(super) fn probe_each_by_index(
        &mut self,
        view: View,
        probes: &Probes,
        count: usize,
        spans: &mut [Span; CHUNK],
    ) -> QueryBits {
        let mut successful = with_lanes!(view.cpu, |lanes| {
            let kept = self.gather_for_probes(lanes, view, probes, count);
            self.test_probes(lanes, view, probes, kept, spans)
        });
        if self.fast_movers.is_empty() {
            return successful;
        }
        for (number, span) in spans[..count].iter_mut().enumerate() {
            let (start, bit) = (self.found.len(), 1 << number);
            if successful & bit != 0 {
                self.found.extend_from_within(span.range());
            }
            self.fast_movers.add_near(view, &probes.get(number), &mut self.found, start);
            *span = Span::of(start, self.found.len());
            successful = successful & !bit | QueryBits::from(self.found.len() > start) << number;
        }
        successful
    }

    /// Fills `candidate_blocks` and `block_probes`, and lists in `answers` those at which a probe's box touches a body. It
    /// returns how many those are.
    #[inline(always)]
    fn gather_for_probes<V: Lanes8>(
        &mut self,
        lanes: V,
        view: View,
        probes: &Probes,
        count: usize,
    ) -> usize {
        let (Self { candidate_blocks, block_probes, answers, .. }, drift) = (self, view.drift());
        let (mut aabbs, mut len) = (AabbBatch::EMPTY, 0);
        let halves = probes.bounds(lanes, count, drift, &mut aabbs);
        let outline = |number| (probes.get(number).frame, probes.get(number).envelope.grown(drift));
        candidate_blocks.clear();
        view.index.find_blocks_many::<_, 2, 1>(
            lanes,
            &aabbs,
            &outline,
            candidate_blocks,
            #[inline(always)]
            |number, end, _| {
                block_probes.fill(std::mem::replace(&mut len, end)..end, number as u32)
            },
        );

        let (candidate_blocks, block_probes) =
            (&candidate_blocks[..len], block_probes.room(0, len));
        let (blocks, is_large) = (view.index.blocks(), view.index.is_large());
        answers.clear();
        for first in (0..len).step_by(32) {
            let (mut touched, end) = (0_u32, len.min(first + 32));
            if view.positions_by_slot().is_some() {
                answers.extend(first as u32..end as u32);
                continue;
            }
            for at in (first..end).rev() {
                if is_large && let Some(&later) = candidate_blocks.get(at + 32) {
                    blocks.prefetch(lanes, later);
                }
                let (owner, block) =
                    (block_probes[at] as usize % CHUNK, blocks.get(candidate_blocks[at]));
                let Probe { frame, envelope, .. } = probes.get(owner);
                let [ahead, aside] = frame.local([lanes.load(&block.x), lanes.load(&block.y)]);
                let beyond_end = (ahead - envelope.centre[0]).abs() - halves[0][owner];
                let beyond_side = (aside - envelope.centre[1]).abs() - halves[1][owner];
                let radius = lanes.load(&block.radius) * (1.0 + 5.0 * SLACK);
                touched = touched << 1 | u32::from(beyond_end.max(beyond_side).le(radius).any());
            }
            for (bits, at) in touched.to_le_bytes().into_iter().zip((first as u32..).step_by(BLOCK))
            {
                let places = lanes.ints(per_lane(|lane| lane as u32)) + lanes.int(at);
                answers.push_front_of(places.pack(bits), bits.count_ones() as usize);
            }
        }
        answers.len()
    }

    /// Holds the first `kept` visits of `answers` against the probes' envelopes and filters.
    #[inline(always)]
    fn test_probes<V: Lanes8>(
        &mut self,
        lanes: V,
        view: View,
        probes: &Probes,
        kept: usize,
        spans: &mut [Span; CHUNK],
    ) -> QueryBits {
        let (Self { found, keys, candidate_blocks, block_probes, answers, .. }, drift) =
            (self, view.drift());
        // Here the keys are the owners of the bodies that are found.
        let (first, block_probes) = (found.len(), block_probes.room(0, candidate_blocks.len()));
        let (slots, keys) = (found.room(first, BLOCK * kept), keys.room(0, BLOCK * kept));
        let (blocks, mut len) = (view.index.blocks(), 0);
        for &at in &*answers.room(0, kept) {
            let owner = block_probes[at as usize];
            keys[len as usize..][..BLOCK].fill(owner);
            let block = (blocks.get(candidate_blocks[at as usize]), view.positions_by_slot());
            let overlap = probes.get(owner as usize).overlap(drift);
            len = overlap.pack_hits::<_, false>(lanes, block, [slots, &mut []], len);
        }

        let (mut successful, mut last, mut start, mut end) = (0, CHUNK, 0, 0);
        for at in 0..len as usize {
            let (slot, owner) = (slots[at], keys[at] as usize % CHUNK);
            (start, last) = (std::hint::select_unpredictable(owner == last, start, end), owner);
            lanes.prefetch(&view.bodies.hits, slot as usize);
            slots[end] = slot;
            end += usize::from(walks_near(lanes, view, probes.get(owner), slot));
            spans[owner] = Span::of(first + start, first + end);
            successful |= QueryBits::from(end > start) << owner;
        }
        found.set_len(first + end);
        successful
    }
}

/// Whether a probe touches a disc around a body's own walk. Half of those that it finds by looking
/// as much wider as anybody has walked fail this, and need not be solved.
#[inline(always)]
fn walks_near<V: Lanes8>(
    lanes: V,
    view: View,
    Probe { frame, envelope, .. }: Probe,
    slot: u32,
) -> bool {
    let (positions, slot) = (&view.bodies.positions, slot as usize);
    let ([x, y], before) = (positions[slot], view.previous.before(positions)[slot]);
    let half = [(before[0] - x) / 2.0, (before[1] - y) / 2.0];
    let middle = [lanes.splat((x - frame.x) + half[0]), lanes.splat((y - frame.y) + half[1])];
    let radius = view.bodies.radii[slot] + 1.001 * (half[0] * half[0] + half[1] * half[1]).sqrt();
    envelope.hits(&Frame { x: 0.0, y: 0.0, ..frame }, middle, lanes.splat(radius)).any()
}
