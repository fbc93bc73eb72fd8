//! `kiddo`: k-d trees of centres, with up to `LEAF` in a leaf. They are asked by distance.

use super::index::Index;
use crate::rivals::area::{Circle, Region};
use crate::rivals::collect::Ranked;
use crate::rivals::disc::Disc;
use hitmask_scenes::Point;
use kiddo::{Eytzinger, KdTree, SquaredEuclidean, VecOfArenas, VecOfArrays};
use std::num::NonZero;

/// The immutable tree, built at every tick.
pub struct Rebuilt<const LEAF: usize> {
    tree: KdTree<f32, u32, Eytzinger, VecOfArenas<f32, u32, 2, LEAF>, 2, LEAF>,
    centres: Vec<Point>,
    use_nearest_n: bool,
}

/// The mutable tree, in which a move is a removal and an addition.
pub struct Edited<const LEAF: usize> {
    tree: KdTree<f32, u32, Eytzinger, VecOfArrays<f32, u32, 2, LEAF>, 2, LEAF>,
}

fn centres(discs: &[Disc]) -> impl Iterator<Item = Point> {
    discs.iter().map(|disc| disc.position)
}

impl<const LEAF: usize> Index for Rebuilt<LEAF> {
    /// Whether a capped cast uses the tree's nearest-n query.
    type Settings = bool;
    const HOLDS_BOXES: bool = false;

    fn build(use_nearest_n: bool, discs: &[Disc], _: bool) -> Self {
        let centres: Vec<_> = centres(discs).collect();
        let tree = KdTree::new_from_slice(&centres).expect("places fit in a u32");
        Self { tree, centres, use_nearest_n }
    }

    fn rebuilds(&self) -> bool {
        true
    }

    fn walk(&mut self, _: u32, _: Point, _: &Disc) {}

    fn commit(&mut self, discs: &[Disc]) {
        self.centres.clear();
        self.centres.extend(centres(discs));
        self.tree = KdTree::new_from_slice(&self.centres).expect("places fit in a u32");
    }

    #[inline(always)]
    fn visit(&mut self, region: &impl Region, margin: f32, mut visit: impl FnMut(u32)) {
        let Circle { centre, radius } = region.enclosure();
        let within =
            self.tree.query(&centre).within::<SquaredEuclidean<f32>>((radius + margin).powi(2));
        within.unsorted().visit(|found| visit(found.item));
    }

    #[inline]
    fn nearest(&self, circle: Circle, count: usize, found: &mut Vec<Ranked>) -> bool {
        let Some(count) = NonZero::new(count).filter(|_| self.use_nearest_n) else {
            return false;
        };
        let query = self.tree.query(&circle.centre).nearest_n::<SquaredEuclidean<f32>>(count);
        let nearest = query.within(circle.radius.powi(2)).execute();
        found.extend(nearest.iter().map(|near| (near.distance, near.item)));
        true
    }
}

impl<const LEAF: usize> Index for Edited<LEAF> {
    type Settings = ();
    const HOLDS_BOXES: bool = false;

    fn build((): (), discs: &[Disc], _: bool) -> Self {
        let centres: Vec<_> = centres(discs).collect();
        Self { tree: KdTree::new_from_slice(&centres).expect("less than a leaf on one spot") }
    }

    fn rebuilds(&self) -> bool {
        false
    }

    #[inline]
    fn walk(&mut self, place: u32, from: Point, disc: &Disc) {
        self.tree.remove(&from, place);
        self.tree.add(&disc.position, place).expect("less than a leaf on one spot");
    }

    fn commit(&mut self, _: &[Disc]) {}

    #[inline(always)]
    fn visit(&mut self, region: &impl Region, margin: f32, mut visit: impl FnMut(u32)) {
        let Circle { centre, radius } = region.enclosure();
        let within =
            self.tree.query(&centre).within::<SquaredEuclidean<f32>>((radius + margin).powi(2));
        within.unsorted().visit(|found| visit(found.item));
    }
}
