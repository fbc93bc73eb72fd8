//! A grid made anew at every tick by a counting sort, so that a row of cells is one slice.

use super::layout::{GridLayout, margins};
use crate::rivals::area::Region;
use crate::rivals::arithmetic::is_finite;
use crate::rivals::collect::Collector;
use crate::rivals::disc::{Disc, discs_of};
use crate::rivals::store::{Classes, Store, each_bit};
use hitmask_scenes::{Body, Move};

/// Each layer has a run of bins: one for all of its large bodies, then one for each cell.
pub struct SortedGrid {
    layout: GridLayout,
    margin: f32,
    bins_per_layer: usize,
    /// By body number.
    discs: Vec<Disc>,
    bin_rules: Vec<BinRule>,
    bins: Vec<u32>,
    /// By bin.
    sorted: Vec<Disc>,
    starts: Vec<u32>,
}

/// A body's bin is `first_bin + (cell & cell_mask)`, which needs no branch for a large one.
struct BinRule {
    first_bin: u32,
    cell_mask: u32,
}

impl SortedGrid {
    pub fn new(bodies: &[Body], classes: Classes, layout: GridLayout) -> Self {
        let bins_per_layer = 1 + layout.cell_count();
        let bin_rule = |body| {
            let class = classes.of(body);
            let large_bin = (class / 2 * bins_per_layer) as u32;
            match class % 2 {
                0 => BinRule { first_bin: large_bin + 1, cell_mask: u32::MAX },
                _ => BinRule { first_bin: large_bin, cell_mask: 0 },
            }
        };
        let mut grid = Self {
            layout,
            margin: margins(bodies, classes)[0],
            bins_per_layer,
            discs: discs_of(bodies).collect(),
            bin_rules: bodies.iter().map(bin_rule).collect(),
            bins: vec![0; bodies.len()],
            sorted: vec![Disc::default(); bodies.len()],
            starts: vec![0; classes.layers * bins_per_layer + 1],
        };
        grid.sort();
        grid
    }

    fn sort(&mut self) {
        let (layout, starts, sorted) = (self.layout, &mut self.starts[..], &mut self.sorted[..]);
        starts.fill(0);
        for ((bin, disc), bin_rule) in self.bins.iter_mut().zip(&self.discs).zip(&self.bin_rules) {
            let [column, row] = layout.cell_of(disc.position);
            *bin = bin_rule.first_bin + ((row * layout.columns + column) & bin_rule.cell_mask);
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
        let [[left, bottom], [right, top]] = self.layout.cells_of(region.bounds(self.margin));
        for layer in each_bit(layers) {
            let large_bin = layer * self.bins_per_layer;
            self.offer_bins(large_bin, large_bin, collector);
            for row in bottom..top + 1 {
                let row_bin = large_bin + 1 + (row * self.layout.columns) as usize;
                self.offer_bins(row_bin + left as usize, row_bin + right as usize, collector);
            }
        }
    }
}
