//! A grid made anew at every tick by a counting sort, so that a row of cells is one slice.

use super::lattice::{Lattice, margins};
use crate::rivals::area::Region;
use crate::rivals::arithmetic::is_finite;
use crate::rivals::collect::Collector;
use crate::rivals::disc::{Disc, discs_of};
use crate::rivals::store::{Classes, Store, each_bit};
use hitmask_scenes::{Body, Move};

/// Each layer has a run of bins: one for all of its large bodies, then one for each cell.
pub struct SortedGrid {
    lattice: Lattice,
    margin: f32,
    bins_a_layer: usize,
    /// By number.
    discs: Vec<Disc>,
    filings: Vec<Filing>,
    bins: Vec<u32>,
    /// By bin.
    sorted: Vec<Disc>,
    starts: Vec<u32>,
}

/// A body's bin is `first_bin + (cell & cell_mask)`, which needs no branch for a large one.
struct Filing {
    first_bin: u32,
    cell_mask: u32,
}

impl SortedGrid {
    pub fn new(bodies: &[Body], classes: Classes, lattice: Lattice) -> Self {
        let bins_a_layer = 1 + lattice.cell_count();
        let filing = |body| {
            let class = classes.of(body);
            let large_bin = (class / 2 * bins_a_layer) as u32;
            match class % 2 {
                0 => Filing { first_bin: large_bin + 1, cell_mask: u32::MAX },
                _ => Filing { first_bin: large_bin, cell_mask: 0 },
            }
        };
        let mut grid = Self {
            lattice,
            margin: margins(bodies, classes)[0],
            bins_a_layer,
            discs: discs_of(bodies).collect(),
            filings: bodies.iter().map(filing).collect(),
            bins: vec![0; bodies.len()],
            sorted: vec![Disc::default(); bodies.len()],
            starts: vec![0; classes.layers * bins_a_layer + 1],
        };
        grid.sort();
        grid
    }

    fn sort(&mut self) {
        let (lattice, starts, sorted) = (self.lattice, &mut self.starts[..], &mut self.sorted[..]);
        starts.fill(0);
        for ((bin, disc), filing) in self.bins.iter_mut().zip(&self.discs).zip(&self.filings) {
            let [column, row] = lattice.cell_of(disc.position);
            *bin = filing.first_bin + ((row * lattice.columns + column) & filing.cell_mask);
            starts[*bin as usize] += 1;
        }
        // Each bin's end, which filling it from the back turns into its start.
        let mut end = 0;
        for count in starts.iter_mut() {
            end += *count;
            *count = end;
        }
        for (&bin, &disc) in self.bins.iter().zip(&self.discs) {
            let start = &mut starts[bin as usize];
            *start -= 1;
            sorted[*start as usize] = disc;
        }
    }

    #[inline(always)]
    fn offer_bins(&self, first: usize, last: usize, collector: &mut impl Collector) {
        for &disc in &self.sorted[self.starts[first] as usize..self.starts[last + 1] as usize] {
            collector.offer(disc);
        }
    }
}

impl Store for SortedGrid {
    fn update(&mut self, walks: &[Move], jumps: &[Move]) {
        let discs = &mut self.discs[..];
        for moves in [walks, jumps] {
            for step in moves.iter().filter(|step| is_finite(step.position)) {
                discs[step.body as usize].position = step.position;
            }
        }
        self.sort();
    }

    #[inline(always)]
    fn search(&mut self, region: &impl Region, layers: u64, collector: &mut impl Collector) {
        let [[left, bottom], [right, top]] = self.lattice.cells_of(region.bounds(self.margin));
        for layer in each_bit(layers) {
            let large_bin = layer * self.bins_a_layer;
            self.offer_bins(large_bin, large_bin, collector);
            for row in bottom..top + 1 {
                let row_bin = large_bin + 1 + (row * self.lattice.columns) as usize;
                self.offer_bins(row_bin + left as usize, row_bin + right as usize, collector);
            }
        }
    }
}
