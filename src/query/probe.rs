//! The first pass of a sweep: which bodies are near enough to a moving shape's way to be solved for.
//!
//! Nearly all probes find nobody, so this is one tight loop that keeps nothing of those.

use super::fetch::{fetch, first_lanes};
use super::lineup::{Lineup, View};
use crate::Crowd;
use crate::crowd::index::{Area, Entry, Grids, Rows, outward};
use crate::kernels::{Corridor, Frame, Kernel};
use crate::lanes::{BLOCK, Flags, Lanes, Quad, Task, set_bits, vectors};
use std::ops::Range;

/// About how many candidates a probe has.
const USUAL_CANDIDATES: usize = 12;

/// A generous bound on where a shape is along one straight leg, in the world's frame.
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

/// The part of a track between two shares of it.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    /// The caller's number for it.
    pub owner: u32,
    pub track: &'a Track,
    pub window: [f32; 2],
}

impl Probe<'_> {
    /// Where the bodies that it can touch now stand, if none has walked farther than `walk` along
    /// an axis.
    #[inline(always)]
    fn bounds(&self, walk: f32) -> (Area, (Frame, Corridor)) {
        let (Track { frame, extents, reach, growth, length, .. }, [opens, closes]) =
            (*self.track, self.window);
        let (skipped, length) = (length * opens, length * (closes - opens));
        let frame =
            Frame { x: frame.x + frame.cos * skipped, y: frame.y + frame.sin * skipped, ..frame };
        let grown = growth * if growth > 0.0 { closes } else { opens };
        let slide = [frame.cos * length, frame.sin * length];
        let area = Area::sliding([frame.x, frame.y], extents + (grown + 1.001 * walk), slide);
        (area, (frame, Corridor { length, radius: reach + grown + 1.415 * walk }))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Probes {
    lineup: Lineup,
    /// The boxes around the striders' walks, toward −x, −y, +x and +y.
    strides: Vec<Quad>,
    runs: Vec<Range<u32>>,
    /// The slots found, and where those of each owner that has any end.
    slots: Vec<u32>,
    ends: Vec<(u32, usize)>,
}

impl Probes {
    /// Runs about `count` probes, and gives the owner and the slots of each that has bodies near
    /// it. Filters are not applied, beyond the choice of grids.
    pub fn run<'a>(
        &mut self,
        crowd: &Crowd,
        count: usize,
        probes: impl Iterator<Item = Probe<'a>>,
    ) -> impl Iterator<Item = (u32, &[u32])> {
        self.slots.clear();
        self.ends.clear();
        if crowd.cpu.is_reference() {
            for probe in probes {
                self.slots.extend(crowd.bodies.occupied().map(|slot| slot as u32));
                self.ends.push((probe.owner, self.slots.len()));
            }
        } else {
            self.box_strides(crowd);
            let entries = &crowd.index.cells.entries;
            let is_lined_up = count.saturating_mul(USUAL_CANDIDATES) >= entries.len();
            if is_lined_up {
                self.lineup.fill(crowd, entries);
            }
            crowd.cpu.run(Search { scratch: self, crowd, probes, is_lined_up });
        }
        let (slots, mut start) = (&self.slots, 0);
        self.ends
            .iter()
            .map(move |&(owner, end)| (owner, &slots[std::mem::replace(&mut start, end)..end]))
    }

    fn box_strides(&mut self, Crowd { bodies, trail, .. }: &Crowd) {
        let columns = [trail.before(&bodies.positions), &bodies.positions];
        self.strides.clear();
        self.strides.extend(trail.striders.iter().map(|&slot| {
            let ([from, to], radius) =
                (columns.map(|column| outward(column[slot as usize])), bodies.radii[slot as usize]);
            // The exact test's slack grows with the walk and with the radius.
            from.fast_max(to) + (radius + 2e-5 * ((from - to).abs() + radius).reduce_add())
        }));
    }
}

struct Search<'a, P> {
    scratch: &'a mut Probes,
    crowd: &'a Crowd,
    probes: P,
    is_lined_up: bool,
}

impl<'a, P: Iterator<Item = Probe<'a>>> Task for Search<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { scratch, crowd, probes, is_lined_up } = self;
        let Probes { lineup, strides, runs, slots, ends } = scratch;
        let (index, cells) = (&crowd.index, &crowd.index.cells.cells[..]);
        let lineup = is_lined_up.then(|| lineup.view()).map(View::trimmed);
        let source =
            Source { lineup, entries: &index.cells.entries, positions: &crowd.bodies.positions };
        let run = |first: u32, last: u32| cells[first as usize].start..cells[last as usize].end;
        for probe in probes {
            let (area, corridor) = probe.bounds(crowd.trail.longest);
            let first = slots.len();
            for grid in index.each_grid(probe.track.grids) {
                if let Some(Rows { mut first, width, stride, count }) =
                    index.few_rows(grid, &area, 4)
                {
                    for _ in 0..count {
                        source.test(lanes, &corridor, run(first, first + width), slots);
                        first += stride;
                    }
                } else {
                    index.any_rows(grid, &{ area }, &mut |first, last| runs.push(run(first, last)));
                    while let Some(run) = runs.pop() {
                        source.test(lanes, &corridor, run, slots);
                    }
                }
            }
            if !strides.is_empty() {
                add_striders(crowd, strides, area, slots, first);
            }
            if slots.len() > first {
                ends.push((probe.owner, slots.len()));
            }
        }
    }
}

/// Where the centres and radii of the index's entries come from.
#[derive(Clone, Copy)]
struct Source<'a> {
    lineup: Option<View<'a>>,
    entries: &'a [Entry],
    positions: &'a [[f32; 2]],
}

impl Source<'_> {
    #[inline(always)]
    fn test<V: Lanes>(
        self,
        lanes: V,
        (frame, corridor): &(Frame, Corridor),
        run: Range<u32>,
        slots: &mut Vec<u32>,
    ) {
        let mut start = run.start;
        while start < run.end {
            let mut bits = 0;
            for at in vectors::<V>(BLOCK) {
                let (centre, radius) = match self.lineup {
                    Some(lineup) => lineup.vector(lanes, start as usize, at),
                    None => fetch(lanes, self.positions, &self.entries[start as usize + at..]),
                };
                bits |= corridor.hits(frame, centre, radius).bits() << at;
            }
            if bits != 0 {
                keep(
                    &self.entries[start as usize..],
                    bits as u8 & first_lanes(run.end - start),
                    slots,
                );
            }
            start += BLOCK as u32;
        }
    }
}

#[cold]
fn keep(block: &[Entry], bits: u8, slots: &mut Vec<u32>) {
    set_bits(bits).for_each(|lane| slots.push(block[lane].slot));
}

/// Replaces the striders among the slots from `first` on by those whose walks meet `area`.
#[inline(never)]
fn add_striders(
    Crowd { trail, .. }: &Crowd,
    strides: &[Quad],
    area: Area,
    slots: &mut Vec<u32>,
    first: usize,
) {
    slots.extract_if(first.., |slot| trail.is_strider(*slot as usize)).for_each(drop);
    let [left, top, right, bottom] = (outward(area.origin) + area.extents).to_array();
    let opposite = -Quad::from([right, bottom, left, top]);
    let near =
        strides.iter().zip(&trail.striders).filter(|(stride, _)| stride.simd_ge(opposite).all());
    slots.extend(near.map(|(_, &slot)| slot));
}
