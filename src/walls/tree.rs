//! Walls in a BVH.

use super::Wall;
use super::bvh::{Bounds, Bvh, Item, LEAF, Stack, bounds_of, set_lane};
use super::pieces::cut_into_pieces;
use super::segment::Segment;
use crate::geometry::plane::to_f32;
use crate::simd::{BLOCK, Flags, Lanes8, set_bits};
use crate::storage::Storage;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// The ticks during which a door exists.
pub(crate) type Lifetime = Range<u64>;

#[derive(Clone, Default)]
pub(super) struct Tree {
    /// A unique id, by which a cache recognises its tree.
    pub serial: u64,
    /// Sorted by id.
    pub walls: Vec<Wall>,
    /// Parallel to `walls` in a tree of doors. Empty for a map.
    pub lifetimes: Vec<Lifetime>,
    /// Whether any wall has a bottom or a top.
    pub has_height_limits: bool,
    #[cfg(feature = "snapshot")]
    pub fingerprint: std::sync::OnceLock<u64>,
    pub bvh: Bvh<2>,
    pub leaves: Vec<Leaf>,
}

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    /// The x and y of both ends; NaN where there is no wall.
    pub ends: [[[f32; BLOCK]; 2]; 2],
    /// Indices into [`Tree::walls`].
    pub walls: [u32; BLOCK],
}

impl Leaf {
    fn new(walls: &[Wall], pieces: &[Item<2>]) -> Self {
        let mut leaf = Self { ends: [[[f32::NAN; _]; _]; _], walls: [0; _] };
        for (lane, piece) in pieces.iter().enumerate() {
            let wall = &walls[piece.index as usize];
            // Several pieces of one long wall often share a leaf. Store the wall only once.
            if !leaf.walls[..lane].contains(&piece.index) {
                set_lane(&mut leaf.ends, lane, [wall.from, wall.to]);
            }
            leaf.walls[lane] = piece.index;
        }
        leaf
    }
}

impl Tree {
    pub fn new(mut walls: Vec<Wall>) -> Self {
        walls.sort_by_key(|wall| wall.id);
        let mut pieces = cut_into_pieces(&walls);
        let has_height_limits = walls.iter().any(Wall::has_height_limits);
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        let serial = SERIALS.fetch_add(1, Ordering::Relaxed);
        let bvh = Bvh::new(&mut pieces);
        let leaves = pieces.chunks(BLOCK).map(|pieces| Leaf::new(&walls, pieces)).collect();
        Self { serial, walls, has_height_limits, bvh, leaves, ..Self::default() }
    }

    /// A wall by index, unless it is a door that did not exist in `tick`.
    #[inline(always)]
    pub fn wall(&self, index: u32, tick: u64) -> Option<&Wall> {
        let stands =
            self.lifetimes.get(index as usize).is_none_or(|lifetime| lifetime.contains(&tick));
        stands.then(|| &self.walls[index as usize])
    }

    /// Whether the AABB of any wall overlaps `bounds`.
    #[inline(always)]
    pub fn any_within<V: Lanes8>(&self, lanes: V, bounds: Bounds) -> bool {
        let mut stack: Stack<u32> = self.bvh.root().into_iter().collect();
        while let Some(child) = stack.pop() {
            if child & LEAF == 0 {
                let node = &self.bvh.nodes[child as usize];
                let [low, high] = load(lanes, &node.bounds);
                for lane in set_bits(overlaps(low, high, bounds).bits()) {
                    stack.push(node.children[lane % BLOCK]);
                }
                continue;
            }
            let [low, high] =
                segment_bounds(load(lanes, &self.leaves[(child ^ LEAF) as usize].ends));
            if overlaps(low, high, bounds).any() {
                return true;
            }
        }
        false
    }

    /// A ray query. Visits the indices of the walls that may come within `width` of the line
    /// between two fractions, roughly nearest first. `visit` returns the fraction to clip the ray
    /// to. A value below `opens` ends the query.
    #[inline(always)]
    pub fn near_line<V: Lanes8>(
        &self,
        lanes: V,
        line: &Segment,
        width: f32,
        [opens, mut closes]: [f64; 2],
        visit: &mut (impl FnMut(u32) -> f64 + ?Sized),
    ) {
        let Some(root) = self.bvh.root() else { return };
        let origin = to_f32(line.from);
        let delta = to_f32([0, 1].map(|i| line.to[i] - line.from[i]));
        let length = delta[0].abs() + delta[1].abs();
        // An upper bound on the distance between the rounded line and the true one, plus `width`.
        let slop = f32::EPSILON * (origin[0].abs() + origin[1].abs() + 4.0 * length)
            + width.max(f32::MIN_POSITIVE);
        let window = |closes: f64| {
            let [[left, top], [right, bottom]] =
                bounds_of([opens, closes].map(|fraction| to_f32(line.at(fraction))));
            [[left - slop, top - slop], [right + slop, bottom + slop]]
        };
        let mut bounds = window(closes);
        let mut stack = Stack::new();
        stack.push(root);
        while let Some(child) = stack.pop() {
            if child & LEAF == 0 {
                let node = &self.bvh.nodes[child as usize];
                let [low, high] = load(lanes, &node.bounds);
                // The two corners of each AABB that lie farthest to either side of the line.
                let corners = if (delta[0] < 0.0) == (delta[1] < 0.0) {
                    [[low[0], high[1]], [high[0], low[1]]]
                } else {
                    [low, high]
                };
                let near = (overlaps(low, high, bounds)
                    & may_straddle_line(corners, origin, delta, slop))
                .bits();
                let along =
                    ((low[0] + high[0]) * delta[0] + (low[1] + high[1]) * delta[1]).to_array();
                let first = stack.len();
                let mut nearest = f32::INFINITY;
                for lane in set_bits(near).map(|lane| lane % BLOCK) {
                    stack.push(node.children[lane]);
                    // Keep only the nearest child on top: a full sort costs more than it saves.
                    let last = stack.len() - 1;
                    if along[lane] > nearest && last > first {
                        stack.swap(last - 1, last);
                    }
                    nearest = nearest.min(along[lane]);
                }
                continue;
            }
            let leaf = &self.leaves[(child ^ LEAF) as usize];
            let ends = load(lanes, &leaf.ends);
            let [low, high] = segment_bounds(ends);
            let is_near = overlaps(low, high, bounds)
                & may_straddle_line(ends, origin, delta, slop)
                & may_cross_wall(ends, origin, delta, slop);
            for lane in set_bits(is_near.bits()) {
                let wanted = visit(leaf.walls[lane % BLOCK]);
                if wanted < opens {
                    return;
                } else if wanted < closes {
                    closes = wanted;
                    bounds = window(wanted);
                }
            }
        }
    }
}

#[inline(always)]
fn load<V: Lanes8>(lanes: V, [[x0, y0], [x1, y1]]: &[[[f32; BLOCK]; 2]; 2]) -> [[V; 2]; 2] {
    [[lanes.load(x0), lanes.load(y0)], [lanes.load(x1), lanes.load(y1)]]
}

#[inline(always)]
fn segment_bounds<V: Lanes8>([from, to]: [[V; 2]; 2]) -> [[V; 2]; 2] {
    [[from[0].min(to[0]), from[1].min(to[1])], [from[0].max(to[0]), from[1].max(to[1])]]
}

#[inline(always)]
fn overlaps<V: Lanes8>(low: [V; 2], high: [V; 2], [least, most]: Bounds) -> V::Flags {
    low[0].le(most[0]) & low[1].le(most[1]) & high[0].ge(least[0]) & high[1].ge(least[1])
}

/// False only if both points certainly lie on the same side of the line.
#[inline(always)]
fn may_straddle_line<V: Lanes8>(
    points: [[V; 2]; 2],
    origin: [f32; 2],
    delta: [f32; 2],
    slop: f32,
) -> V::Flags {
    let length = delta[0].abs() + delta[1].abs();
    let mut least = points[0][0].splat(f32::INFINITY);
    let mut most = points[0][0].splat(f32::NEG_INFINITY);
    for [x, y] in points {
        let (x, y) = (x - origin[0], y - origin[1]);
        let side = y * delta[0] - x * delta[1];
        let tolerance = (x.abs() + y.abs()) * (4.0 * f32::EPSILON * length)
            + (slop * length + f32::MIN_POSITIVE);
        least = least.min(side - tolerance);
        most = most.max(side + tolerance);
    }
    least.le(0.0) & most.ge(0.0)
}

/// False only if both ends of the line certainly lie on the same side of the wall. This culls long
/// diagonal walls, whose AABBs are loose.
#[inline(always)]
fn may_cross_wall<V: Lanes8>(
    [from, to]: [[V; 2]; 2],
    origin: [f32; 2],
    delta: [f32; 2],
    slop: f32,
) -> V::Flags {
    let along = [to[0] - from[0], to[1] - from[1]];
    let [x, y] = [from[0] - origin[0], from[1] - origin[1]];
    let start = y * along[0] - x * along[1];
    let end = start - (along[0] * delta[1] - along[1] * delta[0]);
    let tolerance = ((x.abs() + y.abs()) * (8.0 * f32::EPSILON) + 2.0 * slop)
        * (along[0].abs() + along[1].abs())
        + f32::MIN_POSITIVE;
    start.min(end).le(tolerance) & start.max(end).ge(-tolerance)
}

impl Storage for Tree {
    fn copy_from(&mut self, source: &Self) {
        self.serial = source.serial;
        self.has_height_limits = source.has_height_limits;
        #[cfg(feature = "snapshot")]
        self.fingerprint.clone_from(&source.fingerprint);
        self.walls.copy_from(&source.walls);
        self.lifetimes.copy_from(&source.lifetimes);
        self.bvh.nodes.copy_from(&source.bvh.nodes);
        self.leaves.copy_from(&source.leaves);
    }

    fn heap_bytes(&self) -> usize {
        self.walls.heap_bytes()
            + self.lifetimes.heap_bytes()
            + self.bvh.nodes.heap_bytes()
            + self.leaves.heap_bytes()
    }
}
