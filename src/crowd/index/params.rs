//! Chooses the index's layout from the bodies themselves, by samples.

use super::Place;
use super::lattice::{CellLayout, Lattice};
use crate::crowd::bodies::Bodies;
use crate::simd::BLOCK;
use arrayvec::ArrayVec;

/// A cell is this many times as tall as it is wide. Each row of a query costs a run of blocks, but
/// its columns cost nothing, so narrow cells waste the fewest lanes.
const ASPECT: f32 = 3.0;

/// How many bodies a typical body shares its cell with.
const BODIES_PER_CELL: f32 = 2.8;

/// The bodies of each grid are up to this many times as large as those of the one before.
const SIZE_STEP: f32 = 8.0;

const SAMPLES: usize = 256;

/// The density is that around this many bodies, as far as their few nearest neighbours among at
/// most `NEIGHBOUR_SAMPLES` others.
const PROBES: usize = 64;
const NEIGHBOURS: usize = 4;
const NEIGHBOUR_SAMPLES: usize = 1 << 17;

#[derive(Clone, Default)]
pub(super) struct GridParams {
    pub lattice: Lattice,
    pub area_per_body: f32,
    /// The greatest radius of each grid of plain bodies but the last.
    radius_limits: [f32; Place::PLAIN_GRIDS - 1],
    /// The corners of a box around nearly all bodies, in cells of the lattice.
    extent: [[u32; 2]; 2],
}

impl GridParams {
    pub fn of(bodies: &Bodies) -> Self {
        let slots: ArrayVec<_, SAMPLES> =
            sample(bodies, bodies.len().div_ceil(SAMPLES)).take(SAMPLES).collect();
        let slots = &slots[..];
        let radii = Sorted::new(slots.iter().map(|&slot| bodies.entry(slot).radius));
        let area_per_body = area_per_body(bodies, slots);
        // Cells much narrower than the bodies gain nothing, since a query grows by their radius.
        let width = (area_per_body * BODIES_PER_CELL / ASPECT).sqrt().max(radii.percentile(50));
        let width = width.clamp(1e-12, 1e15);
        let lattice = Lattice { scale: [1.0 / width, 1.0 / (width * ASPECT)] };
        let mut limit = (2.0 * radii.percentile(75)).max(width / 4.0) / SIZE_STEP;
        let radius_limits = std::array::from_fn(|_| {
            limit *= SIZE_STEP;
            limit
        });

        let [across, down] = [0, 1].map(|axis| {
            let along = Sorted::new(slots.iter().map(|&slot| bodies.positions[slot][axis]));
            let (low, high) = (along.percentile(2), along.percentile(98));
            // Room for the outermost bodies, and for casts that reach past them.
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
            Some(_) => Place::PLAIN_GRIDS + usize::from(class > 1),
        }
    }

    /// The cells of a grid that holds `len` of `total` bodies.
    pub fn layout(&self, grid: usize, len: usize, total: usize) -> CellLayout {
        // Rarer classes get coarser cells, and so do bodies that would cover many rows.
        let least_radius = self.radius_limits.get(grid.wrapping_sub(1)).copied().unwrap_or(0.0);
        let by_size = ((2.0 * least_radius * self.lattice.scale[1]) as u32).max(1).ilog2();
        let shift = ((total / len.max(1)).max(1).ilog2() / 2).max(by_size).min(20);
        let [low, high] = self.extent.map(|corner| corner.map(|cell| cell >> shift));
        let [columns, rows] = [0, 1].map(|axis| high[axis] - low[axis] + 1);
        // Small crowds can afford enough cells that no two places share one.
        let budget = (2 * len).max((32 * len).min(1 << 15)) as u32;
        // Testing a few blocks costs less than finding out whether to.
        let budget = if len <= 2 * BLOCK { 1 } else { budget };
        let cells = columns.saturating_mul(rows).min(budget).next_power_of_two();
        let square = (cells as f32 * ASPECT).sqrt() as u32;
        let columns = (cells / rows).max(columns.min(square)).min(cells);
        let layout =
            CellLayout { lattice: self.lattice, shift, columns, last: cells - 1, wrap_offset: 0 };
        CellLayout { wrap_offset: layout.number(low[0], low[1]), ..layout }
    }
}

/// One slot of each `stretch`, at a place that no pattern predicts, unless it is vacant.
fn sample(bodies: &Bodies, stretch: usize) -> impl Iterator<Item = usize> {
    let stretch = stretch.max(1);
    let slots =
        (0..bodies.slots().div_ceil(stretch)).map(move |i| i * stretch + hash_below(i, stretch));
    slots.filter(|&slot| bodies.radii.get(slot).is_some_and(|&radius| radius >= 0.0))
}

/// A number below `limit`. Consecutive `number`s are spread evenly.
pub(super) fn hash_below(number: usize, limit: usize) -> usize {
    ((u64::from((number as u32).wrapping_mul(0x9E37_79B9)) * limit as u64) >> 32) as usize
}

/// How much ground a typical body has to itself. Unlike the map's area over
/// their number, this sees clusters, and is not thrown off by a body parked far away.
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
    let stretch = bodies.len().div_ceil(NEIGHBOUR_SAMPLES).max(1);
    for [x, y] in sample(bodies, stretch).map(|slot| bodies.positions[slot]) {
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
    // No size of cell would part bodies on the very same spot.
    let squared = Sorted::new(farthest.iter().copied().filter(|value| value.is_normal()));
    if squared.len == 0 {
        return 64.0;
    }
    // A knot of bodies must not make the cells so small that casts elsewhere visit thousands.
    let typical = squared.percentile(50).max(squared.percentile(85) / 32.0);
    std::f32::consts::PI * typical / (NEIGHBOURS * stretch) as f32
}

struct Sorted {
    values: [f32; SAMPLES],
    len: usize,
}

impl Sorted {
    fn new(sampled: impl Iterator<Item = f32>) -> Self {
        let mut values = [0.0; SAMPLES];
        let len = sampled.zip(&mut values).map(|(value, place)| *place = value).count();
        values[..len].sort_unstable_by(f32::total_cmp);
        Self { values, len }
    }

    /// 0 if there are no values.
    fn percentile(&self, percent: usize) -> f32 {
        self.values[self.len * percent / 100]
    }
}
