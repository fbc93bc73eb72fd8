//! One query through the index and the lanes, down to the slots that it hits.

use super::Query;
use super::blocks::{AT_ONCE, cut_front};
use super::fetch::{fetch, keep_slots, slots_of};
use crate::crowd::index::{Area, Entry};
use crate::kernels::{AnyKernel, Kernel, with_kernel};
use crate::lanes::{BLOCK, Flags, Lanes, Task, vectors};
use crate::{Crowd, HitBy, reference};
use std::ops::{ControlFlow, Range};

/// Takes slots that pass the shape and the filters on layers and elevation, some at a time.
pub(super) type Found<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

impl Crowd {
    /// Finds at least the hits whose bodies touch `area`, or without one, all. It knows nothing of
    /// exclusions or caps.
    pub(super) fn search(&self, query: &Query, area: Option<&Area>, found: Found) {
        if self.cpu.is_reference() {
            let mut slots = self.bodies.occupied().filter(|&slot| self.passes(query, slot));
            let _ = slots.try_for_each(|slot| found(&[slot as u32]));
            return;
        }
        self.cpu.run(Gather { crowd: self, query, area, found });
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
        let mut search = Search { check_layers: true, ..Search::new(self, query, entries, found) };
        search.add(0..entries.len() as u32);
        search.flush();
    }
}

/// How many blocks are gathered before any is tested.
const BLOCKS: usize = 3 * AT_ONCE;

/// Gathers blocks of entries, so that one loop tests them and their cache misses overlap.
struct Search<'a> {
    crowd: &'a Crowd,
    query: &'a Query<'a>,
    entries: &'a [Entry],
    check_layers: bool,
    starts: [u32; BLOCKS],
    bits: [u8; BLOCKS],
    len: usize,
    found: Found<'a>,
    flow: ControlFlow<()>,
}

impl<'a> Search<'a> {
    #[inline(always)]
    fn new(crowd: &'a Crowd, query: &'a Query, entries: &'a [Entry], found: Found<'a>) -> Self {
        let (check_layers, flow) = (crowd.index.has_mixed(), ControlFlow::Continue(()));
        let (starts, bits) = Default::default();
        Self { crowd, query, entries, check_layers, starts, bits, len: 0, found, flow }
    }

    #[inline(always)]
    fn add(&mut self, mut run: Range<u32>) {
        loop {
            if self.len > BLOCKS - AT_ONCE {
                self.flush();
                if self.flow.is_break() {
                    return;
                }
            }
            let room = self.len..self.len + AT_ONCE;
            self.len +=
                cut_front(&mut run, &mut self.starts[room.clone()], &mut self.bits[room]) as usize;
            if run.is_empty() {
                return;
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        if self.flow.is_continue() {
            self.flow = self.crowd.cpu.run(&mut *self);
        }
        self.len = 0;
    }

    #[inline(always)]
    fn test<V: Lanes>(&mut self, lanes: V, kernel: impl Kernel, sifts: bool) -> ControlFlow<()> {
        const BUFFER: usize = 56;
        let Self { crowd: Crowd { bodies, .. }, entries, query, check_layers, .. } = *self;
        let (frame, positions) = (query.placement.frame, &bodies.positions[..]);
        let share = query.rules.radius_share();
        let (mut slots, mut len) = ([0; BUFFER + BLOCK], 0);
        for (&start, &bits) in self.starts[..self.len].iter().zip(&self.bits) {
            let block = entries[start as usize..].first_chunk().expect("holes follow the last run");
            let mut hits = 0;
            for at in vectors::<V>(BLOCK) {
                let (centre, radius) = fetch(lanes, positions, block, at);
                let radius = if sifts { radius * share } else { radius };
                hits |= kernel.hits(&frame, centre, radius).bits() << at;
            }
            let (mut hits, candidates) = (hits as u8 & bits, slots_of(lanes, block));
            if sifts && hits != 0 {
                let elevation = query.placement.elevation;
                hits &= query.rules.sift(lanes, bodies, &candidates, elevation, check_layers);
            }
            len = keep_slots(lanes, &candidates, hits, &mut slots, len);
            if len as usize >= BUFFER {
                (self.found)(&slots[..std::mem::take(&mut len) as usize])?;
            }
        }
        (self.found)(&slots[..len as usize])
    }
}

/// Tests the blocks that have been gathered.
impl Task for &mut Search<'_> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) -> ControlFlow<()> {
        let (query, sifts) = (self.query, self.check_layers || self.query.sifts());
        let kernel = query.shape.kernel(query.placement.aim);
        with_kernel!(kernel, |kernel| self.test(lanes, kernel, sifts))
    }
}

/// Adds the index's runs for an area to a search, and finishes that.
struct Gather<'a> {
    crowd: &'a Crowd,
    query: &'a Query<'a>,
    area: Option<&'a Area>,
    found: Found<'a>,
}

impl Task for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { crowd: crowd @ Crowd { index, .. }, query, area, found } = self;
        let area = &match area {
            Some(area) => *area,
            None => query.area(),
        };
        let mut search = Search::new(crowd, query, &index.cells.entries, found);
        index.search(
            &crowd.bodies,
            area,
            index.grids(search.query.rules.filters()),
            #[inline(always)]
            |run| {
                for entry in [run.start, run.start + BLOCK as u32] {
                    lanes.prefetch(search.entries, entry as usize);
                }
                search.add(run);
            },
        );
        if search.flow.is_break() || search.check_layers || query.sifts() {
            return search.flush();
        }
        // The usual query is finished in place, by a loop that has registers to spare.
        let _ = match query.shape.kernel(query.placement.aim) {
            AnyKernel::Circle(circle) => search.test(lanes, circle, false),
            AnyKernel::Sector(sector) => search.test(lanes, sector, false),
            AnyKernel::Rect(rect) => search.test(lanes, rect, false),
            AnyKernel::Parts(_) => return search.flush(),
        };
    }
}

impl Query<'_> {
    /// Whether the lanes have more to do than the shape's test, layers aside.
    #[inline(always)]
    pub(super) fn sifts(&self) -> bool {
        self.rules.targeting.limits_elevation() | (self.rules.targeting.hit_by != HitBy::Body)
    }
}
