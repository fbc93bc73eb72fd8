//! Chooses cell sizes and size classes from a sample of the bodies.

use super::Location;
use super::lattice::{CellLayout, Lattice};
use crate::crowd::bodies::Bodies;
use crate::simd::BLOCK;
use arrayvec::ArrayVec;

/// A cell is this many times as tall as it is wide. Each row of a query costs a run of blocks, but
/// its columns cost nothing, so narrow cells waste the fewest lanes.
const ASPECT: f32 = 3.0;

/// The target number of bodies in a typical body's cell.
const BODIES_PER_CELL: f32 = 2.8;

/// The ratio between the radius limits of consecutive size classes.
const SIZE_STEP: f32 = 8.0;

/// How many bodies are sampled for the percentiles of radius and position.
const SAMPLES: usize = 256;

/// Density is estimated around this many bodies.
const PROBES: usize = 64;
/// Each estimate comes from the distance to the k-th nearest neighbour, with this k.
const NEIGHBOURS: usize = 4;
/// Neighbours are searched among at most this many bodies, which bounds the cost.
const NEIGHBOUR_SAMPLES: usize = 1 << 17;

/// For a crowd that gives no estimate: it is too small, or all on one spot.
const DEFAULT_AREA_PER_BODY: f32 = 64.0;

/// A small crowd may have up to this many cells, which is cheap and keeps indices from wrapping.
const SMALL_CROWD_CELLS: usize = 1 << 15;

/// A grid of up to this many bodies gets one cell: testing its blocks costs less than finding them.
const MAX_LIST_BODIES: usize = 2 * BLOCK;

#[derive(Clone, Default)]
pub(super) struct GridParams {
    pub lattice: Lattice,
    pub area_per_body: f32,
    /// The greatest radius of each single-disc size class. The last class has no limit.
    radius_limits: [f32; Location::SINGLE_DISC_GRIDS - 1],
    /// The corners of an AABB around nearly all bodies, in lattice cells.
    extent: [[u32; 2]; 2],
}

impl GridParams {
    pub fn of(bodies: &Bodies) -> Self {
        let slots: ArrayVec<_, SAMPLES> =
            sample(bodies, bodies.len().div_ceil(SAMPLES)).take(SAMPLES).collect();
        let slots = &slots[..];
        let radii = Percentiles::new(slots.iter().map(|&slot| bodies.entry(slot).radius));
        let area_per_body = area_per_body(bodies, slots);
        // Cells much narrower than the bodies gain nothing, since each query is grown by their
        // radius.
        let width = (area_per_body * BODIES_PER_CELL / ASPECT).sqrt().max(radii.percentile(50));
        let width = width.clamp(1e-12, 1e15);
        let lattice = Lattice { scale: [1.0 / width, 1.0 / (width * ASPECT)] };
        let mut limit = (2.0 * radii.percentile(75)).max(width / 4.0) / SIZE_STEP;
        let radius_limits = std::array::from_fn(|_| {
            limit *= SIZE_STEP;
            limit
        });

        let [across, down] = [0, 1].map(|axis| {
            let along = Percentiles::new(slots.iter().map(|&slot| bodies.positions[slot][axis]));
            let (low, high) = (along.percentile(2), along.percentile(98));
            // Room for the outermost bodies, and for queries that reach past them.
            let margin = (high - low) / 8.0 + 3.0 * ASPECT * width;
            [low - margin, high + margin]
        });
        let extent = [0, 1].map(|end| lattice.cell([across[end], down[end]]));
        Self { lattice, area_per_body, radius_limits, extent }
    }

    #[inline(always)]
    pub fn grid_for(&self, bodies: &Bodies, slot: usize) -> usize {
        let radius = bodies.radii[slot];
        let class = self.radius_limits.iter().take_while(|&&limit| radius > limit).count();
        match bodies.body_parts(slot) {
            None => class,
            Some(_) => Location::SINGLE_DISC_GRIDS + usize::from(class > 1),
        }
    }

    /// The cell layout for a grid that holds `len` of the crowd's `total` bodies.
    pub fn layout(&self, grid: usize, len: usize, total: usize) -> CellLayout {
        // Rarer classes get coarser cells, and so do bodies that would cover many rows.
        let least_radius = self.radius_limits.get(grid.wrapping_sub(1)).copied().unwrap_or(0.0);
        let by_size = ((2.0 * least_radius * self.lattice.scale[1]) as u32).max(1).ilog2();
        let shift = ((total / len.max(1)).max(1).ilog2() / 2).max(by_size).min(20);
        let [low, high] = self.extent.map(|corner| corner.map(|cell| cell >> shift));
        let [columns, rows] = [0, 1].map(|axis| high[axis] - low[axis] + 1);
        let budget = (2 * len).max((32 * len).min(SMALL_CROWD_CELLS)) as u32;
        let budget = if len <= MAX_LIST_BODIES { 1 } else { budget };
        let cells = columns.saturating_mul(rows).min(budget).next_power_of_two();
        let square = (cells as f32 * ASPECT).sqrt() as u32;
        let columns = (cells / rows).max(columns.min(square)).min(cells);
        let layout = CellLayout {
            lattice: self.lattice,
            shift,
            columns,
            last_cell: cells - 1,
            wrap_offset: 0,
        };
        CellLayout { wrap_offset: layout.cell_index(low[0], low[1]), ..layout }
    }
}

/// Picks one pseudo-random slot out of every `stride`, and skips it if it is vacant.
fn sample(bodies: &Bodies, stride: usize) -> impl Iterator<Item = usize> {
    let stride = stride.max(1);
    let slots =
        (0..bodies.slots().div_ceil(stride)).map(move |i| i * stride + hash_below(i, stride));
    slots.filter(|&slot| bodies.radii.get(slot).is_some_and(|&radius| radius >= 0.0))
}

/// Fibonacci hashing into `0..limit`, which spreads consecutive values evenly.
pub(super) fn hash_below(value: usize, limit: usize) -> usize {
    ((u64::from((value as u32).wrapping_mul(0x9E37_79B9)) * limit as u64) >> 32) as usize
}

/// Estimates the area per body from nearest-neighbour distances. Unlike the map's area divided by
/// the body count, this sees clusters, and is not thrown off by a body parked far away.
fn area_per_body(bodies: &Bodies, slots: &[usize]) -> f32 {
    let probes = slots.len().min(PROBES);
    let [xs, ys]: [[f32; PROBES]; 2] = [0, 1].map(|axis| {
        std::array::from_fn(|probe| {
            if probe < probes {
                bodies.positions[slots[probe * slots.len() / probes]][axis]
            } else {
                f32::NAN
            }
        })
    });
    // For each probe, the squared distances to its nearest neighbours, itself first.
    let mut nearest = [[f32::INFINITY; PROBES]; NEIGHBOURS + 1];
    let stride = bodies.len().div_ceil(NEIGHBOUR_SAMPLES).max(1);
    for [x, y] in sample(bodies, stride).map(|slot| bodies.positions[slot]) {
        let squared =
            |probe: usize| (x - xs[probe]) * (x - xs[probe]) + (y - ys[probe]) * (y - ys[probe]);
        if !(0..PROBES)
            .fold(false, |any, probe| any | (squared(probe) < nearest[NEIGHBOURS][probe]))
        {
            continue;
        }
        for probe in 0..PROBES {
            let mut candidate = squared(probe);
            for rank in &mut nearest {
                let held = rank[probe];
                rank[probe] = if candidate < held { candidate } else { held };
                candidate = if candidate < held { held } else { candidate };
            }
        }
    }
    let farthest = &nearest[NEIGHBOURS][..probes];
    // Ignore bodies on the very same spot: no cell size would separate them.
    let squared = Percentiles::new(farthest.iter().copied().filter(|value| value.is_normal()));
    if squared.len == 0 {
        return DEFAULT_AREA_PER_BODY;
    }
    // A dense cluster must not make the cells so small that queries elsewhere visit thousands.
    let typical = squared.percentile(50).max(squared.percentile(85) / 32.0);
    std::f32::consts::PI * typical / (NEIGHBOURS * stride) as f32
}

struct Percentiles {
    values: [f32; SAMPLES],
    len: usize,
}

impl Percentiles {
    fn new(sampled: impl Iterator<Item = f32>) -> Self {
        let mut values = [0.0; SAMPLES];
        let len = sampled.zip(&mut values).map(|(value, stored)| *stored = value).count();
        values[..len].sort_unstable_by(f32::total_cmp);
        Self { values, len }
    }

    /// 0 if there are no values.
    fn percentile(&self, percent: usize) -> f32 {
        self.values[self.len * percent / 100]
    }
}
