//! A static BVH over walls, with eight children per node and eight walls per leaf.

use super::Wall;
use super::pieces::{Bounds, Piece, bounds_of, cut_into_pieces, median_split, partition_by_size};
use super::segment::Segment;
use crate::geometry::plane::to_f32;
use crate::simd::{BLOCK, Flags, Lanes8, set_bits};
use arrayvec::ArrayVec;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// The ticks during which a door exists.
pub(crate) type Lifetime = Range<u64>;

/// Marks a child that is a leaf.
const LEAF: u32 = 1 << 31;

/// The traversal stack, with room for the pending children at each level of the deepest tree.
type Stack<T> = ArrayVec<T, { 10 * BLOCK }>;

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
    /// The root is the last node.
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The children's AABBs; NaN where there is no child.
    bounds: [[[f32; BLOCK]; 2]; 2],
    children: [u32; BLOCK],
}

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    /// The x and y of both ends; NaN where there is no wall.
    pub ends: [[[f32; BLOCK]; 2]; 2],
    /// Indices into [`Tree::walls`].
    pub walls: [u32; BLOCK],
}

impl Tree {
    pub fn new(mut walls: Vec<Wall>) -> Self {
        walls.sort_by_key(|wall| wall.id);
        let mut pieces = cut_into_pieces(&walls);
        let has_height_limits = walls.iter().any(Wall::has_height_limits);
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        let serial = SERIALS.fetch_add(1, Ordering::Relaxed);
        let mut tree = Self { serial, walls, has_height_limits, ..Self::default() };
        let (usual, oversized) = partition_by_size(&mut pieces);
        if !oversized.is_empty() {
            tree.add_parent([usual, oversized].into_iter());
        } else if !usual.is_empty() {
            tree.add_node(usual);
        }
        tree
    }

    fn add_node(&mut self, pieces: &mut [Piece]) -> (u32, Bounds) {
        // Every child but the last is a full subtree.
        let mut size = BLOCK;
        while size * BLOCK < pieces.len() {
            size *= BLOCK;
        }
        median_split(pieces, size);
        self.add_parent(pieces.chunks_mut(size))
    }

    fn add_parent<'a>(&mut self, children: impl Iterator<Item = &'a mut [Piece]>) -> (u32, Bounds) {
        let mut node = Node { bounds: [[[f32::NAN; _]; _]; _], children: [0; _] };
        let mut all = ArrayVec::<_, BLOCK>::new();
        for (lane, pieces) in children.enumerate() {
            let (child, bounds) =
                if pieces.len() <= BLOCK { self.add_leaf(pieces) } else { self.add_node(pieces) };
            node.children[lane] = child;
            set_lane(&mut node.bounds, lane, bounds);
            all.push(bounds);
        }
        self.nodes.push(node);
        (self.nodes.len() as u32 - 1, bounds_of(all.into_iter().flatten()))
    }

    fn add_leaf(&mut self, pieces: &[Piece]) -> (u32, Bounds) {
        let mut leaf = Leaf { ends: [[[f32::NAN; _]; _]; _], walls: [0; _] };
        for (lane, piece) in pieces.iter().enumerate() {
            let wall = &self.walls[piece.wall as usize];
            // Several pieces of one long wall often share a leaf. Store the wall only once.
            if !leaf.walls[..lane].contains(&piece.wall) {
                set_lane(&mut leaf.ends, lane, [wall.from, wall.to]);
            }
            leaf.walls[lane] = piece.wall;
        }
        self.leaves.push(leaf);
        (
            LEAF | (self.leaves.len() as u32 - 1),
            bounds_of(pieces.iter().flat_map(|piece| piece.bounds)),
        )
    }

    /// A wall by index, unless it is a door that did not exist in `tick`.
    #[inline(always)]
    pub fn wall(&self, index: u32, tick: u64) -> Option<&Wall> {
        let stands =
            self.lifetimes.get(index as usize).is_none_or(|lifetime| lifetime.contains(&tick));
        stands.then(|| &self.walls[index as usize])
    }

    /// An AABB query. Visits each overlapping leaf with a mask of its walls whose AABBs overlap
    /// `bounds`, until `visit` returns `None`. A long wall may be visited more than once.
    #[inline(always)]
    pub fn near_box<V: Lanes8>(
        &self,
        lanes: V,
        bounds: Bounds,
        mut visit: impl FnMut(&Leaf, u8) -> Option<()>,
    ) -> Option<()> {
        let mut stack: Stack<u32> =
            self.nodes.len().checked_sub(1).map(|root| root as u32).into_iter().collect();
        while let Some(node) = stack.pop() {
            let node = &self.nodes[node as usize];
            let [low, high] = load(lanes, &node.bounds);
            for child in
                set_bits(overlaps(low, high, bounds).bits()).map(|lane| node.children[lane % BLOCK])
            {
                if child & LEAF == 0 {
                    stack.push(child);
                    continue;
                }
                let leaf = &self.leaves[(child ^ LEAF) as usize];
                let [low, high] = segment_bounds(load(lanes, &leaf.ends));
                visit(leaf, overlaps(low, high, bounds).bits() as u8)?;
            }
        }
        Some(())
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
        let Some(root) = self.nodes.len().checked_sub(1) else { return };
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
        stack.push(root as u32);
        while let Some(child) = stack.pop() {
            if child & LEAF == 0 {
                let node = &self.nodes[child as usize];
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

fn set_lane(columns: &mut [[[f32; BLOCK]; 2]; 2], lane: usize, points: [[f32; 2]; 2]) {
    for (column, value) in columns.as_flattened_mut().iter_mut().zip(points.as_flattened()) {
        column[lane] = *value;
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
