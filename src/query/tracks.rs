//! Generous bounds on the ways of moving shapes, kept in columns for the lanes.

use super::candidates::Casts;
use crate::crowd::index::{Areas, CHUNK, Column, Grids, set_row};
use crate::kernels::{Corridor, Frame, Kernel};
use crate::lanes::{Lanes, Quad, Task, vectors};

/// How far a walk of 1 along each axis can go along one, and in all; both rounded up.
const SIDE: f32 = 1.001;
const DIAGONAL: f32 = 1.415;

/// Where a shape can be along one straight leg, in the world's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    /// The leg's start and heading.
    pub frame: Frame,
    /// How far the shape gets from its origin at the start: toward each side, and at all.
    pub extents: Quad,
    pub reach: f32,
    /// What it gains on those by the end.
    pub growth: f32,
    pub length: f32,
    pub grids: Grids,
}

/// A list of tracks, each with a window: the two shares of it between which it is probed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracks {
    chunks: Vec<TrackColumns>,
    len: usize,
}

#[derive(Clone, Debug, Default)]
#[repr(align(32))]
pub(super) struct TrackColumns {
    /// The numbers of a [`Track`], in the order of its fields.
    values: [Column; 11],
    window: [Column; 2],
    grids: Column<Grids>,
}

impl Tracks {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds a track that meets nobody, and returns its place.
    #[inline]
    pub fn push(&mut self) -> usize {
        let place = self.len;
        if place / CHUNK == self.chunks.len() {
            self.chunks.push(TrackColumns::default());
        }
        self.len += 1;
        self.chunks[place / CHUNK].grids[place % CHUNK] = Grids::default();
        place
    }

    #[inline]
    pub fn set(&mut self, place: usize, track: &Track, window: [f32; 2]) {
        let Track { frame: Frame { x, y, cos, sin }, reach, growth, length, grids, .. } = *track;
        let [left, top, right, bottom] = track.extents.to_array();
        let values = [x, y, cos, sin, left, top, right, bottom, reach, growth, length];
        let chunk = &mut self.chunks[place / CHUNK];
        set_row(&mut chunk.values, place % CHUNK, values);
        set_row(&mut chunk.window, place % CHUNK, window);
        chunk.grids[place % CHUNK] = grids;
    }

    #[inline(always)]
    pub fn set_window(&mut self, place: usize, window: [f32; 2]) {
        set_row(&mut self.chunks[place / CHUNK].window, place % CHUNK, window);
    }

    /// Moves the last track, but not its window, to `place`.
    #[inline]
    pub fn swap_remove(&mut self, place: usize) {
        self.len -= 1;
        let (last, lane) = (&self.chunks[self.len / CHUNK], self.len % CHUNK);
        let (values, grids) = (last.values.each_ref().map(|column| column[lane]), last.grids[lane]);
        let chunk = &mut self.chunks[place / CHUNK];
        set_row(&mut chunk.values, place % CHUNK, values);
        chunk.grids[place % CHUNK] = grids;
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Each chunk, with the place of its first track and the number of them.
    pub(super) fn chunks(&self) -> impl Iterator<Item = (&TrackColumns, usize, usize)> {
        let firsts = (0..self.len).step_by(CHUNK);
        self.chunks.iter().zip(firsts).map(|(chunk, at)| (chunk, at, CHUNK.min(self.len - at)))
    }
}

/// Where the bodies now stand that a chunk of tracks can touch within their windows.
#[derive(Clone, Debug, Default)]
pub(super) struct Bounds {
    pub areas: Areas,
    heading: [Column; 2],
    length: Column,
    radius: Column,
}

impl Casts for &Bounds {
    #[inline(always)]
    fn get(self, track: usize) -> (Frame, impl Kernel) {
        let ([x, y], [cos, sin]) = (&self.areas.origin, &self.heading);
        let frame = Frame { x: x[track], y: y[track], cos: cos[track], sin: sin[track] };
        (frame, Corridor { length: self.length[track], radius: self.radius[track] })
    }
}

/// Bounds the first `count` tracks, for bodies that have walked at most `walk` along an axis.
pub(super) struct Bound<'a> {
    pub tracks: &'a TrackColumns,
    pub count: usize,
    pub walk: f32,
    pub bounds: &'a mut Bounds,
}

impl Task for Bound<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { tracks: TrackColumns { values, window, grids }, count, walk, bounds } = self;
        let [x, y, cos, sin, extents @ .., reach, growth, length] = values;
        (bounds.areas.grids, bounds.heading) = (*grids, [*cos, *sin]);
        for at in vectors::<V>(count.min(CHUNK)) {
            let (opens, closes) = (lanes.load(&window[0][at..]), lanes.load(&window[1][at..]));
            let (whole, growth) = (lanes.load(&length[at..]), lanes.load(&growth[at..]));
            let (skipped, length) = (whole * opens, whole * (closes - opens));
            let grown = (growth * opens).max(growth * closes);
            length.store(&mut bounds.length[at..]);
            (lanes.load(&reach[at..]) + grown + DIAGONAL * walk).store(&mut bounds.radius[at..]);
            for (axis, (start, heading)) in [(x, cos), (y, sin)].into_iter().enumerate() {
                let (areas, heading) = (&mut bounds.areas, lanes.load(&heading[at..]));
                let slide = heading * length;
                (lanes.load(&start[at..]) + heading * skipped).store(&mut areas.origin[axis][at..]);
                slide.store(&mut areas.slide[axis][at..]);
                for (side, slide) in [(axis, -slide), (axis + 2, slide)] {
                    let extent = lanes.load(&extents[side][at..]) + (grown + SIDE * walk);
                    (extent + slide.max(0.0)).store(&mut areas.extents[side][at..]);
                }
            }
        }
    }
}
