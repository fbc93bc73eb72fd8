//! An 8-wide BVH over the areas. Its leaves are in the order of `Areas::areas`, and it is refitted
//! as they move.

use crate::simd::{BLOCK, Flags, Lanes8, set_bits};
use crate::storage::storage;
use arrayvec::ArrayVec;
use std::cmp::Ordering::Equal;

/// An AABB, as its two corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub low: [f32; 2],
    pub high: [f32; 2],
}

#[inline(always)]
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Bounds {
    pub const EMPTY: Self = Self { low: [f32::INFINITY; 2], high: [f32::NEG_INFINITY; 2] };

    /// The AABB of two points, grown by `extents` toward −x, −y, +x and +y, and padded so that
    /// rounding cannot shrink it.
    #[inline(always)]
    pub fn around([one, other]: [[f32; 2]; 2], extents: [f32; 4]) -> Self {
        let pad = |axis: usize, extent: f32| extent * 1.0001 + 4.0 * f32::EPSILON * one[axis].abs();
        Self {
            low: [0, 1].map(|i| min(one[i], other[i]) - pad(i, extents[i])),
            high: [0, 1].map(|i| max(one[i], other[i]) + pad(i, extents[i + 2])),
        }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|i| min(self.low[i], other.low[i])),
            high: [0, 1].map(|i| max(self.high[i], other.high[i])),
        }
    }

    #[cfg(feature = "snapshot")]
    pub fn overlaps(self, other: Self) -> bool {
        (0..2).all(|i| self.low[i] <= other.high[i] && other.low[i] <= self.high[i])
    }

    #[inline(always)]
    pub fn size(self) -> [f32; 2] {
        [0, 1].map(|i| max(self.high[i] - self.low[i], 0.0))
    }
}

/// The AABBs of eight children, as a structure of arrays.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node {
    low: [[f32; BLOCK]; 2],
    high: [[f32; BLOCK]; 2],
}

impl Node {
    const EMPTY: Self = Self { low: [[f32::INFINITY; _]; _], high: [[f32::NEG_INFINITY; _]; _] };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Bounds {
        Bounds {
            low: [self.low[0][lane], self.low[1][lane]],
            high: [self.high[0][lane], self.high[1][lane]],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, bounds: Bounds) {
        [self.low[0][lane], self.low[1][lane]] = bounds.low;
        [self.high[0][lane], self.high[1][lane]] = bounds.high;
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        let fold = |[a, b, c, d, e, f, g, h]: [f32; BLOCK], pick: fn(f32, f32) -> f32| {
            pick(pick(pick(a, e), pick(c, g)), pick(pick(b, f), pick(d, h)))
        };
        Bounds {
            low: [fold(self.low[0], min), fold(self.low[1], min)],
            high: [fold(self.high[0], max), fold(self.high[1], max)],
        }
    }

    /// The summed surface of the children's AABBs.
    #[inline(always)]
    pub fn surface<V: Lanes8>(&self, lanes: V) -> f32 {
        let width = (lanes.load(&self.high[0]) - lanes.load(&self.low[0])).max(0.0);
        let height = (lanes.load(&self.high[1]) - lanes.load(&self.low[1])).max(0.0);
        let [a, b, c, d, e, f, g, h] = (width * height).to_array();
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    #[inline(always)]
    fn overlapping<V: Lanes8>(&self, lanes: V, Bounds { low, high }: Bounds) -> u32 {
        let along_x = lanes.load(&self.low[0]).le(high[0]) & lanes.load(&self.high[0]).ge(low[0]);
        (along_x & lanes.load(&self.low[1]).le(high[1]) & lanes.load(&self.high[1]).ge(low[1]))
            .bits()
    }
}

/// Enough for [`limits::CASTS`](crate::limits::CASTS) areas, and the vacant entries among them.
const LEVELS: usize = 9;

#[derive(Clone, Default)]
pub(super) struct Tree {
    /// The leaves come first. Only `height` levels are in use, the last of which is the root.
    levels: [Vec<Node>; LEVELS],
    height: usize,
}

storage!(Tree {
    buffers: levels;
    plain: height;
});

impl Tree {
    pub fn leaves(&self) -> &[Node] {
        &self.levels[0]
    }

    /// Call [`refit`](Self::refit) after changing these.
    pub fn leaves_mut(&mut self) -> &mut [Node] {
        &mut self.levels[0]
    }

    pub fn clear(&mut self) {
        self.levels.iter_mut().for_each(Vec::clear);
        self.height = 0;
    }

    /// Makes room for `len` areas.
    pub fn grow(&mut self, len: usize) {
        let mut nodes = len;
        let old_height = std::mem::take(&mut self.height);
        while self.height == 0 || nodes > 1 {
            nodes = nodes.div_ceil(BLOCK);
            self.levels[self.height].resize(nodes, Node::EMPTY);
            self.height += 1;
        }
        if self.height > old_height {
            self.refit();
        }
    }

    /// Sets one area's AABB. Its ancestors only grow, until the next [`refit`](Self::refit).
    pub fn set(&mut self, mut index: usize, bounds: Bounds) {
        self.levels[0][index / BLOCK].set(index % BLOCK, bounds);
        for level in &mut self.levels[1..self.height] {
            index /= BLOCK;
            let node = &mut level[index / BLOCK];
            node.set(index % BLOCK, node.get(index % BLOCK).union(bounds));
        }
    }

    pub fn refit(&mut self) {
        for level in 1..self.height {
            let (below, above) = self.levels.split_at_mut(level);
            for (children, node) in below[level - 1].chunks(BLOCK).zip(&mut above[0]) {
                children
                    .iter()
                    .enumerate()
                    .for_each(|(lane, child)| node.set(lane, child.bounds()));
            }
        }
    }

    /// Visits the index of each area whose AABB overlaps `bounds`.
    #[inline(always)]
    pub fn overlapping<V: Lanes8>(&self, lanes: V, bounds: Bounds, mut visit: impl FnMut(usize)) {
        let mut stack = ArrayVec::<(u32, u32), { LEVELS * BLOCK }>::new();
        if !self.levels[0].is_empty() {
            stack.push((self.height as u32 - 1, 0));
        }
        while let Some((level, node)) = stack.pop() {
            let bits = self.levels[level as usize][node as usize].overlapping(lanes, bounds);
            for child in set_bits(bits).map(|lane| node as usize * BLOCK + lane) {
                match level {
                    0 => visit(child),
                    _ => stack.push((level - 1, child as u32)),
                }
            }
        }
    }
}

/// An area while it is being sorted.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Point {
    at: [f32; 2],
    pub size_class: u32,
    pub index: u32,
}

impl Point {
    #[inline]
    pub fn new(at: [f32; 2], size_class: u32, index: u32) -> Self {
        Self { at, size_class, index }
    }
}

/// Sorts points so that each aligned run of 8, 64 and so on is compact, by median splits along the
/// longer axis.
pub(super) fn pack(points: &mut [Point]) {
    if points.len() <= BLOCK {
        return;
    }
    let bounds = points.iter().map(|point| Bounds { low: point.at, high: point.at });
    let [width, height] = bounds.fold(Bounds::EMPTY, Bounds::union).size();
    let axis = usize::from(height > width);
    let run = BLOCK.pow((points.len() - 1).ilog(BLOCK));
    let middle = (points.len().div_ceil(run) / 2) * run;
    // Positions are never NaN.
    points.select_nth_unstable_by(middle, |a, b| {
        a.at[axis].partial_cmp(&b.at[axis]).unwrap_or(Equal)
    });
    let (first, second) = points.split_at_mut(middle);
    pack(first);
    pack(second);
}
