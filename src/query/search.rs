//! One query through the index and the lanes, down to the slots that it hits.

use super::Query;
use crate::crowd::Bodies;
use crate::crowd::index::{Area, Entry};
use crate::kernels::{Kernel, with_kernel};
use crate::lanes::{BLOCK, Flags, Lanes, Task, vectors};
use crate::{Crowd, HitBy, reference};
use arrayvec::ArrayVec;
use std::ops::{ControlFlow, Range};

/// Takes slots that pass the shape and the filters on layers and elevation, some at a time.
pub(super) type Found<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

impl Crowd {
    /// Finds at least the hits whose bodies touch `area`. It knows nothing of exclusions or caps.
    pub(super) fn search(&self, query: &Query, area: &Area, found: Found) {
        if self.cpu.is_reference() {
            let mut slots = self.bodies.occupied().filter(|&slot| self.passes(query, slot));
            let _ = slots.try_for_each(|slot| found(&[slot as u32]));
            return;
        }
        let grids = self.index.grids(query.rules.filters());
        let mut search = Search {
            crowd: self,
            query,
            check_layers: self.index.has_mixed(),
            runs: ArrayVec::new(),
            found,
            flow: ControlFlow::Continue(()),
        };
        self.index.search(area, grids, |run| {
            if search.runs.is_full() {
                search.flush();
            }
            search.runs.push(run);
        });
        search.flush();
    }

    fn passes(&self, query: &Query, slot: usize) -> bool {
        query.rules.objection(&self.bodies, slot, query.placement.elevation).is_none()
            && self.touches(query, slot)
    }

    /// Whether the shape touches one body, whatever the filters say.
    pub(crate) fn touches(&self, query: &Query, slot: usize) -> bool {
        let radius = self.bodies.radii[slot] * query.rules.radius_share();
        if self.cpu.is_reference() {
            return reference::hits(
                query.shape,
                &query.placement,
                self.bodies.positions[slot],
                radius,
            );
        }
        let query = Query { rules: super::Rules::OPEN, ..*query };
        let mut touched = false;
        self.test_entries(&query, &[Entry { slot: slot as u32, radius }; BLOCK], &mut |slots| {
            touched = !slots.is_empty();
            ControlFlow::Break(())
        });
        touched
    }

    /// Tests whole blocks of entries that do not come from the index.
    pub(super) fn test_entries(&self, query: &Query, entries: &[Entry], found: Found) {
        let run = 0..entries.len() as u32;
        let (bodies, runs, check_layers) = (&self.bodies, std::slice::from_ref(&run), true);
        let _ = self.cpu.run(TestRuns { bodies, entries, runs, query, check_layers, found });
    }
}

/// Gathers runs of entries before testing any, so that their cache misses overlap.
struct Search<'a> {
    crowd: &'a Crowd,
    query: &'a Query<'a>,
    check_layers: bool,
    runs: ArrayVec<Range<u32>, 32>,
    found: Found<'a>,
    flow: ControlFlow<()>,
}

impl Search<'_> {
    #[inline(never)]
    fn flush(&mut self) {
        if self.flow.is_continue() {
            self.flow = self.crowd.cpu.run(TestRuns {
                bodies: &self.crowd.bodies,
                entries: &self.crowd.index.cells.entries,
                runs: &self.runs,
                query: self.query,
                check_layers: self.check_layers,
                found: self.found,
            });
        }
        self.runs.clear();
    }
}

struct TestRuns<'a> {
    bodies: &'a Bodies,
    entries: &'a [Entry],
    runs: &'a [Range<u32>],
    query: &'a Query<'a>,
    check_layers: bool,
    found: Found<'a>,
}

impl Task for TestRuns<'_> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) -> ControlFlow<()> {
        let query = self.query;
        with_kernel!(query.shape.kernel(query.placement.aim), |kernel| self.test(lanes, kernel))
    }
}

impl TestRuns<'_> {
    #[inline(always)]
    fn test<V: Lanes>(self, lanes: V, kernel: impl Kernel) -> ControlFlow<()> {
        const BUFFER: usize = 56;
        let Self { bodies, entries, query, check_layers, .. } = self;
        let (frame, positions) = (query.placement.frame, &bodies.positions[..]);
        let (sifts, share) = (check_layers || query.sifts(), query.rules.radius_share());
        let (mut slots, mut len) = ([0; BUFFER + BLOCK], 0);
        for run in self.runs {
            let mut start = run.start;
            while start < run.end {
                let block = &entries[start as usize..start as usize + BLOCK];
                let mut hits = 0;
                for at in vectors::<V>(BLOCK) {
                    let (centre, radius) = fetch(lanes, positions, &block[at..]);
                    hits |= kernel.hits(&frame, centre, radius * share).bits() << at;
                }
                let mut hits = hits as u8 & first_lanes(run.end - start);
                let candidates = slots_of(lanes, block);
                if sifts && hits != 0 {
                    hits &= query.rules.sift(
                        lanes,
                        bodies,
                        &candidates,
                        query.placement.elevation,
                        check_layers,
                    );
                }
                len = keep_slots(lanes, &candidates, hits, &mut slots, len);
                start += BLOCK as u32;
                if len as usize >= BUFFER {
                    (self.found)(&slots[..std::mem::take(&mut len) as usize])?;
                }
            }
        }
        (self.found)(&slots[..len as usize])
    }
}

impl Query<'_> {
    /// Whether the lanes have more to do than the shape's test, layers aside.
    #[inline(always)]
    pub(super) fn sifts(&self) -> bool {
        self.rules.targeting.limits_elevation() | (self.rules.targeting.hit_by != HitBy::Body)
    }
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes(count: u32) -> u8 {
    !(u32::MAX << count.min(BLOCK as u32)) as u8
}

/// The centres and radii of a vector's worth of entries.
#[inline(always)]
pub(super) fn fetch<V: Lanes>(lanes: V, positions: &[[f32; 2]], entries: &[Entry]) -> ([V; 2], V) {
    let entries = &entries[..V::WIDTH];
    // Hidden from the compiler, which would otherwise pick the slots out of vectors, slowly.
    let slots = &std::hint::black_box(entries)[..V::WIDTH];
    let centres = lanes.unzip(
        #[inline(always)]
        |lane| positions[slots[lane].slot as usize],
    );
    (centres, unzip_entries(lanes, entries)[1])
}

/// The slots, as the bits of floats, and the radii of a vector's worth of entries.
#[inline(always)]
pub(super) fn unzip_entries<V: Lanes>(lanes: V, entries: &[Entry]) -> [V; 2] {
    lanes.unzip(
        #[inline(always)]
        |lane| bytemuck::must_cast(entries[lane]),
    )
}

#[inline(always)]
fn slots_of<V: Lanes>(lanes: V, block: &[Entry]) -> [u32; BLOCK] {
    let mut slots = [0.0_f32; BLOCK];
    for at in vectors::<V>(BLOCK) {
        unzip_entries(lanes, &block[at..])[0].store(&mut slots[at..]);
    }
    bytemuck::must_cast(slots)
}

/// The positions in `column` of a vector's worth of slots.
#[inline(always)]
pub(super) fn gather<V: Lanes>(lanes: V, column: &[[f32; 2]], slots: &[u32]) -> [V; 2] {
    lanes.unzip(
        #[inline(always)]
        |lane| column[slots[lane] as usize],
    )
}

/// The values in `column` of a block of slots. Unlike `map`, this is always inlined.
#[inline(always)]
pub(super) fn pick(column: &[f32], slots: &[u32; BLOCK]) -> [f32; BLOCK] {
    let mut values = [0.0; BLOCK];
    for (value, &slot) in values.iter_mut().zip(slots) {
        *value = column[slot as usize];
    }
    values
}

/// Appends the candidates whose bits are set to the first `len` of `slots`, without a branch, and
/// returns the new length. There must be room for a whole block.
#[inline(always)]
pub(super) fn keep_slots<V: Lanes>(
    lanes: V,
    candidates: &[u32; BLOCK],
    bits: u8,
    slots: &mut [u32],
    len: u32,
) -> u32 {
    let room = &mut slots[len as usize..len as usize + BLOCK];
    lanes.pack(candidates, bits, room.try_into().expect("the range is one block"));
    len + bits.count_ones()
}
