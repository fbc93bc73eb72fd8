//! `rstar`: an R*-tree of centres, with up to `NODE` children a node.

use super::index::Index;
use crate::rivals::area::{Circle, Region};
use crate::rivals::collect::Ranked;
use crate::rivals::disc::Disc;
use hitmask_scenes::Point;
use rstar::primitives::GeomWithData;
use rstar::{AABB, RStarInsertionStrategy, RTree, RTreeParams};
use std::ops::ControlFlow;

#[derive(Clone, Copy)]
pub struct Usage {
    /// Whether the tree is bulk loaded at every tick, or edited.
    pub rebuild: bool,
    /// Whether a capped cast uses the tree's nearest-neighbour iterator.
    pub nearest_first: bool,
}

struct Fanout<const NODE: usize>;

impl<const NODE: usize> RTreeParams for Fanout<NODE> {
    const MAX_SIZE: usize = NODE;
    const MIN_SIZE: usize = NODE / 3;
    const REINSERTION_COUNT: usize = 1;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

type Entry = GeomWithData<Point, u32>;

pub struct Rstar<const NODE: usize> {
    tree: RTree<Entry, Fanout<NODE>>,
    usage: Usage,
}

fn entries(discs: &[Disc]) -> Vec<Entry> {
    let entry = |(place, disc): (usize, &Disc)| Entry::new(disc.position, place as u32);
    discs.iter().enumerate().map(entry).collect()
}

impl<const NODE: usize> Index for Rstar<NODE> {
    type Settings = Usage;
    const HOLDS_BOXES: bool = false;

    fn build(usage: Usage, discs: &[Disc], _: bool) -> Self {
        Self { tree: RTree::bulk_load_with_params(entries(discs)), usage }
    }

    fn rebuilds(&self) -> bool {
        self.usage.rebuild
    }

    fn walk(&mut self, place: u32, from: Point, disc: &Disc) {
        self.tree.remove(&Entry::new(from, place));
        self.tree.insert(Entry::new(disc.position, place));
    }

    fn commit(&mut self, discs: &[Disc]) {
        if self.usage.rebuild {
            self.tree = RTree::bulk_load_with_params(entries(discs));
        }
    }

    #[inline(always)]
    fn visit(&mut self, region: &impl Region, margin: f32, mut visit: impl FnMut(u32)) {
        let [least, greatest] = region.bounds(margin);
        // Internal iteration is quicker than the iterator, which keeps a stack of its own.
        _ = self.tree.locate_in_envelope_int(AABB::from_corners(least, greatest), |entry| {
            visit(entry.data);
            ControlFlow::<()>::Continue(())
        });
    }

    #[inline]
    fn nearest(&self, circle: Circle, count: usize, found: &mut Vec<Ranked>) -> bool {
        if self.usage.nearest_first {
            let nearest =
                self.tree.nearest_neighbor_iter_with_distance_2(circle.centre).take(count);
            let ranked = nearest.map(|(entry, distance)| (distance, entry.data));
            found.extend(ranked.take_while(|&(distance, _)| distance <= circle.radius.powi(2)));
        }
        self.usage.nearest_first
    }
}
