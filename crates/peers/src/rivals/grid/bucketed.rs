//! A grid whose cells list the numbers of their bodies. Only a body that changes cell is moved to
//! another list.

use super::layout::{Cell, GridLayout, margins};
use crate::rivals::area::Region;
use crate::rivals::arithmetic::is_finite;
use crate::rivals::collect::Collector;
use crate::rivals::disc::Disc;
use crate::rivals::store::{Classes, Store, each_bit};
use hitmask_scenes::{Body, Move, Point};
use std::hint::black_box;

/// As many body numbers as fit in a cache line beside the bookkeeping.
const INLINE: usize = 14;
/// Moves are written this many at a time, so that the buckets fetched for them stay in the cache.
const BATCH: usize = 4_096;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Bucket {
    members: [u32; INLINE],
    len: u32,
    /// The bucket that holds the rest of a full cell, or 0.
    overflow: u32,
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Record {
    position: Point,
    radius: f32,
    class: u32,
}

/// The buckets of one class of bodies. Large bodies are few, so their buckets span many cells.
#[derive(Clone, Copy)]
struct ClassGrid {
    first_bucket: u32,
    columns: u32,
    /// A bucket spans 2 to the power of this many cells each way.
    coarseness: u32,
    margin: f32,
}

impl ClassGrid {
    #[inline(always)]
    fn coarse(&self, [column, row]: Cell) -> Cell {
        [column >> self.coarseness, row >> self.coarseness]
    }

    #[inline(always)]
    fn bucket(&self, [column, row]: Cell) -> usize {
        (self.first_bucket + row * self.columns + column) as usize
    }
}

struct Transfer {
    body: u32,
    from: usize,
    to: usize,
}

pub struct BucketedGrid {
    layout: GridLayout,
    class_grids: Vec<ClassGrid>,
    records: Vec<Record>,
    buckets: Vec<Bucket>,
    transfers: Vec<Transfer>,
}

impl BucketedGrid {
    pub fn new(bodies: &[Body], classes: Classes, layout: GridLayout) -> Self {
        let record = |body: &Body| Record {
            position: body.position,
            radius: body.radius,
            class: classes.of(body) as u32,
        };
        let records: Vec<_> = bodies.iter().map(record).collect();
        let size_at = |coarseness: u32| {
            [layout.columns, layout.rows].map(|cells| cells.div_ceil(1 << coarseness))
        };
        let large_per_layer =
            records.iter().filter(|record| record.class % 2 == 1).count() / classes.layers;
        let mut coarseness = 0;
        while size_at(coarseness).iter().product::<u32>() as usize > large_per_layer.max(1) {
            coarseness += 1;
        }
        let margins = margins(bodies, classes);
        let mut bucket_count = 0;
        let class_grid = |class: usize| {
            let (coarseness, margin) = ([0, coarseness][class % 2], margins[class % 2]);
            let ([columns, rows], first_bucket) = (size_at(coarseness), bucket_count);
            bucket_count += columns * rows;
            ClassGrid { first_bucket, columns, coarseness, margin }
        };
        let class_grids = (0..classes.count()).map(class_grid).collect();
        let mut buckets = Vec::with_capacity(bucket_count as usize + bodies.len() / 4);
        buckets.resize(bucket_count as usize, Bucket::default());
        let mut grid = Self { layout, class_grids, records, buckets, transfers: Vec::new() };
        for body in 0..bodies.len() {
            let Record { position, class, .. } = grid.records[body];
            let class_grid = grid.class_grids[class as usize];
            grid.insert(
                body as u32,
                class_grid.bucket(class_grid.coarse(layout.cell_of(position))),
            );
        }
        grid
    }

    fn write(&mut self, moves: &[Move]) {
        let (layout, records) = (self.layout, &mut self.records[..]);
        for step in moves.iter().filter(|step| is_finite(step.position)) {
            let record = &mut records[step.body as usize];
            let cells @ [from, to] = layout.cells_of([record.position, step.position]);
            record.position = step.position;
            if from != to {
                note_transfer(
                    &mut self.transfers,
                    step.body,
                    &self.class_grids[record.class as usize],
                    cells,
                );
            }
        }
    }

    fn apply_transfers(&mut self) {
        // Touching the buckets in a loop without branches makes their cache misses overlap.
        let lens = self
            .transfers
            .iter()
            .map(|transfer| self.buckets[transfer.from].len ^ self.buckets[transfer.to].len);
        black_box(lens.fold(0, u32::wrapping_add));
        for place in 0..self.transfers.len() {
            let Transfer { body, from, to } = self.transfers[place];
            self.remove(body, from);
            self.insert(body, to);
        }
        self.transfers.clear();
    }

    /// Inserts into the first bucket of the chain that has room. Chains keep their length, for
    /// reuse.
    #[inline]
    fn insert(&mut self, body: u32, mut at: usize) {
        while self.buckets[at].len as usize == INLINE {
            if self.buckets[at].overflow == 0 {
                self.buckets[at].overflow = self.buckets.len() as u32;
                self.buckets.push(Bucket::default());
            }
            at = self.buckets[at].overflow as usize;
        }
        let bucket = &mut self.buckets[at];
        bucket.members[bucket.len as usize] = body;
        bucket.len += 1;
    }

    #[inline]
    fn remove(&mut self, body: u32, mut at: usize) {
        loop {
            let bucket = &mut self.buckets[at];
            // All places are compared, since a search would end on a branch that is never predicted.
            let matches = (0..INLINE)
                .fold(0, |bits, place| bits | u32::from(bucket.members[place] == body) << place);
            let place = matches.trailing_zeros();
            if place < bucket.len {
                bucket.len -= 1;
                bucket.members[place as usize] = bucket.members[bucket.len as usize];
                return;
            }
            at = bucket.overflow as usize;
            assert!(at != 0, "a body is in the cell where it last stood");
        }
    }

    #[inline(always)]
    fn offer_class(
        &self,
        class_grid: &ClassGrid,
        region: &impl Region,
        collector: &mut impl Collector,
    ) {
        let (records, buckets) = (&self.records[..], &self.buckets[..]);
        let [least, greatest] = self.layout.cells_of(region.bounds(class_grid.margin));
        let ([left, bottom], [right, top]) =
            (class_grid.coarse(least), class_grid.coarse(greatest));
        for row in bottom..top + 1 {
            for mut bucket in
                &buckets[class_grid.bucket([left, row])..class_grid.bucket([right, row]) + 1]
            {
                loop {
                    for &body in &bucket.members[..bucket.len as usize] {
                        let Record { position, radius, .. } = records[body as usize];
                        collector.offer(Disc { position, radius, body });
                    }
                    match bucket.overflow {
                        0 => break,
                        next => bucket = &buckets[next as usize],
                    }
                }
            }
        }
    }
}

#[cold]
fn note_transfer(
    transfers: &mut Vec<Transfer>,
    body: u32,
    class_grid: &ClassGrid,
    cells: [Cell; 2],
) {
    let [from, to] = cells.map(|cell| class_grid.bucket(class_grid.coarse(cell)));
    transfers.push(Transfer { body, from, to });
}

impl Store for BucketedGrid {
    fn update(&mut self, walks: &[Move], jumps: &[Move]) {
        for batch in walks.chunks(BATCH).chain(jumps.chunks(BATCH)) {
            self.write(batch);
            self.apply_transfers();
        }
    }

    #[inline(always)]
    fn search(&mut self, region: &impl Region, layers: u64, collector: &mut impl Collector) {
        for layer in each_bit(layers) {
            self.offer_class(&self.class_grids[2 * layer], region, collector);
            self.offer_class(&self.class_grids[2 * layer + 1], region, collector);
        }
    }
}
