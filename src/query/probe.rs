//! The first pass of a sweep: which bodies are near enough to a moving shape's way to be solved for.

use super::CHUNK;
use super::candidates::Candidates;
use crate::Crowd;
use crate::crowd::index::{Area, Grids, outward};
use crate::kernels::{Corridor, Frame};
use crate::lanes::Quad;

/// A generous bound on where a shape is along one straight leg, in the world's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    /// The leg's start and heading.
    pub frame: Frame,
    pub length: f32,
    /// How far the shape gets from its origin at the start: toward each side, and at all.
    pub extents: Quad,
    pub reach: f32,
    /// What it gains on those by the end.
    pub growth: f32,
}

/// Scratch for probing a chunk of tracks at a time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Probes {
    candidates: Candidates,
    corridors: [(Frame, Corridor); CHUNK],
    len: usize,
    /// The boxes around the striders' walks, as −x, −y, +x and +y.
    strides: Vec<Quad>,
    /// Which striders each track comes near, in the order of the tracks.
    near_strides: Vec<(usize, u32)>,
    near: Vec<u32>,
}

impl Probes {
    /// Gets ready for about this many tracks.
    pub fn prepare(&mut self, crowd: &Crowd, tracks: usize) {
        // Tracks are thin, so they have half the candidates of a usual cast.
        self.candidates.prepare(crowd, tracks / 2);
        let (now, before) = (&crowd.bodies.positions, crowd.trail.before(&crowd.bodies.positions));
        self.strides.clear();
        self.strides.extend(crowd.trail.striders.iter().map(|&slot| {
            let [from, to] = [before, now].map(|column| outward(column[slot as usize]));
            let size = (from - to).abs().fast_max(Quad::splat(crowd.bodies.radii[slot as usize]));
            from.fast_max(to) + crowd.bodies.radii[slot as usize] + 2e-5 * size.reduce_add()
        }));
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len == CHUNK
    }

    /// Adds the part of a track between two shares of it, and returns its number in the chunk.
    #[inline(always)]
    pub fn add(
        &mut self,
        crowd: &Crowd,
        track: &Track,
        [opens, closes]: [f32; 2],
        grids: Grids,
    ) -> usize {
        let Track { frame: Frame { x, y, cos, sin }, length, growth, .. } = *track;
        let (skipped, length) = (length * opens, length * (closes - opens));
        let frame = Frame { x: x + cos * skipped, y: y + sin * skipped, cos, sin };
        // The index knows where bodies stand now, not where they were when they were touched.
        let (grown, walk) = ((growth * opens).max(growth * closes), crowd.trail.longest * 1.0001);
        let extents = track.extents + (grown + walk);
        let area = Area::sliding([frame.x, frame.y], extents, [cos * length, sin * length]);

        let number = self.len % CHUNK;
        self.len += 1;
        self.corridors[number] =
            (frame, Corridor { length, radius: track.reach + grown + 1.4143 * walk });
        self.candidates.areas[number] = (area, grids);
        if !self.strides.is_empty() {
            self.note_strides(crowd, number);
        }
        number
    }

    #[inline(never)]
    fn note_strides(&mut self, crowd: &Crowd, number: usize) {
        let (area, _) = self.candidates.areas[number];
        let [left, top, right, bottom] = (outward(area.origin) + area.extents).to_array();
        let opposite = -Quad::from([right, bottom, left, top]);
        let near = self
            .strides
            .iter()
            .zip(&crowd.trail.striders)
            .filter(|(stride, _)| stride.simd_ge(opposite).all());
        self.near_strides.extend(near.map(|(_, &slot)| (number, slot)));
    }

    /// Calls `visit` with the number of each track that has bodies near it, and their slots.
    /// Filters are not applied, beyond the choice of grids.
    pub fn finish(&mut self, crowd: &Crowd, mut visit: impl FnMut(usize, &[u32])) {
        let Self { candidates, corridors, len, near_strides, near, .. } = self;
        let found = candidates.test(crowd, corridors, *len, ());
        let mut strides = near_strides.drain(..).peekable();
        let is_plain = crowd.trail.striders.is_empty() && !crowd.cpu.is_reference();
        for (number, range) in found.ranges().take(std::mem::take(len)).enumerate() {
            let mut slots = &found.slots[range];
            if !is_plain {
                near.clear();
                near.extend(slots.iter().filter(|&&slot| !crowd.trail.is_strider(slot as usize)));
                near.extend(std::iter::from_fn(|| {
                    Some(strides.next_if(|&(owner, _)| owner == number)?.1)
                }));
                if crowd.cpu.is_reference() {
                    near.splice(.., crowd.bodies.occupied().map(|slot| slot as u32));
                }
                slots = near;
            }
            if !slots.is_empty() {
                visit(number, slots);
            }
        }
    }
}
