//! `static_aabb2d_index`: a packed Hilbert R-tree of boxes. It cannot be edited.

use super::{Disc, Index, Region};
use hitmask_scenes::Point;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

pub struct StaticAabb {
    tree: StaticAABB2DIndex<f32>,
    traversal: Vec<usize>,
}

fn pack(discs: &[Disc], node_size: usize) -> StaticAABB2DIndex<f32> {
    let mut builder = StaticAABB2DIndexBuilder::new_with_node_size(discs.len(), node_size);
    for [[left, bottom], [right, top]] in discs.iter().map(Disc::bounds) {
        builder.add(left, bottom, right, top);
    }
    builder.build().expect("as many boxes as announced")
}

impl Index for StaticAabb {
    /// The children a node.
    type Settings = usize;
    const HOLDS_BOXES: bool = true;

    fn build(node_size: usize, discs: &[Disc], _: bool) -> Self {
        Self { tree: pack(discs, node_size), traversal: Vec::new() }
    }

    fn rebuilds(&self) -> bool {
        true
    }

    fn walk(&mut self, _: u32, _: Point, _: &Disc) {}

    fn commit(&mut self, discs: &[Disc]) {
        self.tree = pack(discs, self.tree.node_size());
    }

    #[inline(always)]
    fn visit(&mut self, region: &impl Region, margin: f32, mut visit: impl FnMut(u32)) {
        let [[left, bottom], [right, top]] = region.bounds(margin);
        let visitor = &mut |place: usize| visit(place as u32);
        self.tree.visit_query_with_stack(left, bottom, right, top, visitor, &mut self.traversal);
    }
}
