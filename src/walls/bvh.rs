//! A static bounding volume hierarchy with eight children per node and eight items per leaf, in two
//! or three dimensions, and its builder.

use crate::simd::BLOCK;
use arrayvec::ArrayVec;

/// Marks a child that is a leaf.
pub(super) const LEAF: u32 = 1 << 31;

/// Below this depth nodes split at the median, which bounds the depth and the time to build.
const MAX_SAH_DEPTH: usize = 10;

/// A traversal stack, with room for the pending children at each level of the deepest tree.
pub(super) type Stack<T> = ArrayVec<T, { (MAX_SAH_DEPTH + 10) * BLOCK }>;

const BINS: usize = 16;

/// An AABB, as its min and max corners.
pub(super) type Bounds<const D: usize = 2> = [[f32; D]; 2];

const fn empty<const D: usize>() -> Bounds<D> {
    [[f32::INFINITY; D], [f32::NEG_INFINITY; D]]
}

#[inline(always)]
fn union<const D: usize>([mut low, mut high]: Bounds<D>, other: Bounds<D>) -> Bounds<D> {
    for axis in 0..D {
        low[axis] = if other[0][axis] < low[axis] { other[0][axis] } else { low[axis] };
        high[axis] = if other[1][axis] > high[axis] { other[1][axis] } else { high[axis] };
    }
    [low, high]
}

#[inline]
pub(super) fn bounds_of<const D: usize>(points: impl IntoIterator<Item = [f32; D]>) -> Bounds<D> {
    points.into_iter().fold(empty(), |bounds, point| union(bounds, [point; 2]))
}

/// Half the perimeter or the surface, to which the chance that a ray meets the box is proportional.
fn surface<const D: usize>([low, high]: Bounds<D>) -> f32 {
    let size = |axis: usize| (high[axis % D] - low[axis % D]).max(0.0);
    (0..D).map(|axis| if D == 2 { size(axis) } else { size(axis) * size(axis + 1) }).sum()
}

/// What a leaf holds eight of: a triangle, a wall, or a section of a long wall.
#[derive(Clone, Copy)]
pub(super) struct Item<const D: usize> {
    pub bounds: Bounds<D>,
    pub index: u32,
}

impl<const D: usize> Item<D> {
    /// What a split sorts by: the centre along an axis or, for the axis `D`, the logarithm of the size.
    /// The latter parts huge items from tiny ones, whose boxes they would widen.
    #[inline(always)]
    fn key(&self, axis: usize) -> f32 {
        let [low, high] = self.bounds;
        if axis < D {
            return low[axis] + high[axis];
        }
        let size: f32 = (0..D).map(|axis| high[axis] - low[axis]).sum();
        size.to_bits() as i32 as f32
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node<const D: usize> {
    /// The children's AABBs; both corners are infinity where there is no child.
    pub bounds: [[[f32; BLOCK]; D]; 2],
    pub children: [u32; BLOCK],
}

#[derive(Clone, Default)]
pub(super) struct Bvh<const D: usize> {
    /// The root is the last.
    pub nodes: Vec<Node<D>>,
}

/// Items that become one child of a node.
struct Group<'a, const D: usize> {
    items: &'a mut [Item<D>],
    first_leaf: usize,
    bounds: Bounds<D>,
}

impl<'a, const D: usize> Group<'a, D> {
    fn new(items: &'a mut [Item<D>], first_leaf: usize) -> Self {
        let bounds = items.iter().fold(empty(), |all, item| union(all, item.bounds));
        Self { items, first_leaf, bounds }
    }

    /// Splits after a whole number of leaves, so that every leaf but the tree's last is full.
    fn split(self, uses_sah: bool) -> [Self; 2] {
        let len = self.items.len();
        let (axis, count) = cheapest_split(self.items);
        let count = if uses_sah { count } else { len / 2 };
        let leaves = ((count + BLOCK / 2) / BLOCK).clamp(1, (len - 1) / BLOCK);
        self.items
            .select_nth_unstable_by(leaves * BLOCK, |a, b| a.key(axis).total_cmp(&b.key(axis)));
        let (first, second) = self.items.split_at_mut(leaves * BLOCK);
        [Self::new(first, self.first_leaf), Self::new(second, self.first_leaf + leaves)]
    }
}

/// The axis and the number of items before the split, by the binned surface area heuristic (SAH).
fn cheapest_split<const D: usize>(items: &[Item<D>]) -> (usize, usize) {
    let mut best = (f32::INFINITY, 0, items.len() / 2);
    for axis in 0..=D {
        let [[low], [high]] = bounds_of(items.iter().map(|item| [item.key(axis)]));
        let scale = BINS as f32 / (high - low);
        let mut bins = [(empty(), 0); BINS];
        for item in items {
            let (bounds, count) =
                &mut bins[(((item.key(axis) - low) * scale) as usize).min(BINS - 1)];
            *bounds = union(*bounds, item.bounds);
            *count += 1;
        }
        let add = |sum: &mut (Bounds<D>, usize), (bounds, count)| {
            *sum = (union(sum.0, bounds), sum.1 + count);
            Some((surface(sum.0) * sum.1.div_ceil(BLOCK) as f32, sum.1))
        };
        let after: ArrayVec<_, BINS> = bins.into_iter().rev().scan((empty(), 0), add).collect();
        let before = bins.into_iter().scan((empty(), 0), add);
        for ((cost, count), &(other_cost, other_count)) in before.zip(after.iter().rev().skip(1)) {
            if count > 0 && other_count > 0 && cost + other_cost < best.0 {
                best = (cost + other_cost, axis, count);
            }
        }
    }
    (best.1, best.2)
}

impl<const D: usize> Bvh<D> {
    /// Reorders the items, so that leaf `i` holds the `i`th eight of them.
    pub fn new(items: &mut [Item<D>]) -> Self {
        let mut bvh = Self { nodes: Vec::new() };
        if !items.is_empty() {
            bvh.add_node(Group::new(items, 0), 0);
        }
        bvh.nodes.shrink_to_fit();
        bvh
    }

    #[inline(always)]
    pub fn root(&self) -> Option<u32> {
        self.nodes.len().checked_sub(1).map(|root| root as u32)
    }

    fn add_node(&mut self, all: Group<D>, depth: usize) -> u32 {
        let uses_sah = depth < MAX_SAH_DEPTH;
        let mut groups = ArrayVec::<_, BLOCK>::new();
        groups.push(all);
        while !groups.is_full() {
            let weight = |group: &Group<D>| {
                let len = group.items.len() as f32;
                if uses_sah { surface(group.bounds) * len } else { len }
            };
            let divisible = (0..groups.len()).filter(|&i| groups[i].items.len() > BLOCK);
            let heaviest =
                divisible.max_by(|&a, &b| weight(&groups[a]).total_cmp(&weight(&groups[b])));
            let Some(heaviest) = heaviest else { break };
            let halves = groups.swap_remove(heaviest).split(uses_sah);
            groups.extend(halves);
        }
        let mut node = Node { bounds: [[[f32::INFINITY; _]; _]; _], children: [0; _] };
        for (lane, group) in groups.into_iter().enumerate() {
            set_lane(&mut node.bounds, lane, group.bounds);
            node.children[lane] = if group.items.len() <= BLOCK {
                LEAF | group.first_leaf as u32
            } else {
                self.add_node(group, depth + 1)
            };
        }
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }
}

/// Writes `N` points into one lane of their columns.
pub(super) fn set_lane<const D: usize, const N: usize>(
    columns: &mut [[[f32; BLOCK]; D]; N],
    lane: usize,
    points: [[f32; D]; N],
) {
    for (column, value) in columns.as_flattened_mut().iter_mut().zip(points.as_flattened()) {
        column[lane] = *value;
    }
}
