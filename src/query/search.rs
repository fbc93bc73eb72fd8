//! One query through the index and the lanes, down to the slots that it hits.

use super::Query;
use super::fetch::{fetch, first_lanes, keep_slots, slots_of};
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
