//! Chooses the index's layout from the bodies themselves, by samples.

use super::grid::{Grid, Lattice};
use super::{Classes, GRIDS, LAYER_SETS};
use crate::Layers;
use crate::crowd::bodies::Bodies;
use crate::lanes::BLOCK;
use arrayvec::ArrayVec;

/// A cell is this many times as tall as it is wide. Each row of a query costs a run, but its
/// columns cost nothing, so narrow cells waste the fewest lanes.
const ASPECT: f32 = 3.0;

const SAMPLES: usize = 256;

/// A set of layers gets grids of its own if it has this share of the bodies.
const COMMON_SHARE: usize = 20;

/// The density is that around this many bodies, as far as their few nearest neighbours among at
/// most `NEIGHBOUR_SAMPLES` others.
const PROBES: usize = 64;
const NEIGHBOURS: usize = 4;
const NEIGHBOUR_SAMPLES: usize = 1 << 17;

pub(super) struct Survey {
    pub lattice: Lattice,
    pub classes: Classes,
    /// The corners of a box around nearly all bodies, in cells of the lattice.
    extent: [[u32; 2]; 2],
}

impl Survey {
    /// `company` is how many bodies of its class a typical body should share its cell with.
    pub fn of(bodies: &Bodies, company: f32) -> Self {
        let slots: ArrayVec<_, SAMPLES> =
            sample(bodies, bodies.len().div_ceil(SAMPLES)).take(SAMPLES).collect();
        let slots = &slots[..];
        let radii = Sorted::new(slots.iter().map(|&slot| bodies.radii[slot]));
        let mut classes = Classes::default();
        (classes.sets, classes.set_count) = common_sets(bodies, slots);

        let commonest = (classes.set_count > 0).then_some(classes.sets[0]);
        let area = area_per_body(bodies, slots, commonest) * company;
        // Cells narrower than the bodies gain nothing, since a query grows by their radius.
        let width = (area / ASPECT).sqrt().max(radii.percentile(50)).clamp(1e-12, 1e15);
        let lattice = Lattice { scale: [1.0 / width, 1.0 / (width * ASPECT)] };
        let small = (2.0 * radii.percentile(75)).max(width / 8.0);
        classes.radius_limits = [small, 8.0 * small];

        let [across, down] = [0, 1].map(|axis| {
            let along = Sorted::new(slots.iter().map(|&slot| bodies.positions[slot][axis]));
            let (low, high) = (along.percentile(2), along.percentile(98));
            // Room for the outermost bodies, and for casts that reach past them.
            let margin = (high - low) / 4.0 + 2.0 * ASPECT * width;
            [low - margin, high + margin]
        });
        let extent = [0, 1].map(|end| lattice.cell([across[end], down[end]]));
        Self { lattice, classes, extent }
    }

    /// Gives cells to grids that know their `len`, and returns how many there are in all.
    pub fn lay_out(&self, grids: &mut [Grid; GRIDS]) -> usize {
        let total: u32 = grids.iter().map(|grid| grid.len).sum();
        let largest = grids.iter().map(|grid| grid.len).fold(1, u32::max);
        let mut first = 0;
        for grid in grids {
            // Even an empty grid has room for some, or its first few would force a new layout.
            grid.planned = grid.len.max(total / 1024).max(1);
            // Rarer classes get coarser cells, in which their bodies are still mostly alone.
            grid.shift = (largest / grid.planned / 2).max(1).ilog2() / 2;
            let [low, high] = self.extent;
            let [columns, rows] =
                [0, 1].map(|axis| (high[axis] >> grid.shift) - (low[axis] >> grid.shift) + 1);
            // Small crowds can afford enough cells that no two places share one.
            let budget = (grid.planned * 3 / 4).max((8 * grid.planned).min(4096));
            // Testing a block costs less than finding out whether to.
            let budget = if grid.planned as usize <= BLOCK { 1 } else { budget };
            let cells = columns.saturating_mul(rows).min(budget).next_power_of_two();
            let square = (cells as f32 * ASPECT).sqrt() as u32;
            grid.columns = (cells / rows).max(columns.min(square)).min(cells);
            (grid.first, grid.last) = (first, cells - 1);
            grid.start_at(low);
            first += cells;
        }
        first as usize
    }
}

/// One slot of each `stretch`, at a place that no pattern predicts, unless it is vacant.
fn sample(bodies: &Bodies, stretch: usize) -> impl Iterator<Item = usize> {
    let stretch = stretch.max(1);
    let slots =
        (0..bodies.slots().div_ceil(stretch)).map(move |i| i * stretch + scatter(i, stretch));
    slots.filter(|&slot| bodies.radii.get(slot).is_some_and(|&radius| radius >= 0.0))
}

/// A number below `limit`. Consecutive `number`s are spread evenly.
pub(super) fn scatter(number: usize, limit: usize) -> usize {
    ((u64::from((number as u32).wrapping_mul(0x9E37_79B9)) * limit as u64) >> 32) as usize
}

/// The commonest sets of layers, the commonest first.
fn common_sets(bodies: &Bodies, slots: &[usize]) -> ([Layers; LAYER_SETS], usize) {
    let mut bits = [0; SAMPLES];
    for (bits, &slot) in bits.iter_mut().zip(slots) {
        *bits = bodies.layers[slot].bits();
    }
    let bits = &mut bits[..slots.len()];
    bits.sort_unstable();
    let mut common = [(0, 0); COMMON_SHARE];
    let runs = bits.chunk_by(u64::eq).filter(|run| run.len() * COMMON_SHARE >= slots.len());
    let count = runs.zip(&mut common).map(|(run, set)| *set = (run.len(), run[0])).count();
    common.sort_unstable_by(|a, b| b.cmp(a));
    (std::array::from_fn(|i| Layers::from_bits(common[i].1)), count.min(LAYER_SETS))
}

/// How much ground a typical body with these layers has to itself. Unlike the map's area over
/// their number, this sees clusters, and is not thrown off by a body parked far away.
fn area_per_body(bodies: &Bodies, slots: &[usize], layers: Option<Layers>) -> f32 {
    let member = |slot: usize| {
        layers.is_none_or(|set| bodies.layers[slot] == set).then(|| bodies.positions[slot])
    };
    let members: ArrayVec<_, SAMPLES> = slots.iter().filter_map(|&slot| member(slot)).collect();
    let probes = members.len().min(PROBES);
    let [xs, ys]: [[f32; PROBES]; 2] = [0, 1].map(|axis| {
        std::array::from_fn(|probe| {
            if probe < probes { members[probe * members.len() / probes][axis] } else { f32::NAN }
        })
    });
    // For each probe, the squared distances to its nearest neighbours, the nearest first.
    let mut nearest = [[f32::INFINITY; PROBES]; NEIGHBOURS];
    let stretch = bodies.len().div_ceil(NEIGHBOUR_SAMPLES).max(1);
    for [x, y] in sample(bodies, stretch).filter_map(member) {
        let squared =
            |probe: usize| (x - xs[probe]) * (x - xs[probe]) + (y - ys[probe]) * (y - ys[probe]);
        if !(0..PROBES)
            .fold(false, |any, probe| any | (squared(probe) < nearest[NEIGHBOURS - 1][probe]))
        {
            continue;
        }
        for probe in 0..PROBES {
            // No size of cell would part bodies on the very same spot.
            let mut candidate = if squared(probe) > 0.0 { squared(probe) } else { f32::INFINITY };
            for rank in &mut nearest {
                let held = rank[probe];
                rank[probe] = if candidate < held { candidate } else { held };
                candidate = if candidate < held { held } else { candidate };
            }
        }
    }
    let farthest = &nearest[NEIGHBOURS - 1][..probes];
    let squared = Sorted::new(farthest.iter().copied().filter(|value| value.is_finite()));
    if squared.len == 0 {
        return 64.0;
    }
    // A knot of bodies must not make the cells so small that casts elsewhere visit thousands.
    let typical = squared.percentile(40).max(squared.percentile(80) / 64.0);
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
