//! `static_aabb2d_index`: a packed Hilbert R-tree of boxes. It cannot be edited.

use super::index::Index;
use crate::rivals::area::Region;
use crate::rivals::disc::Disc;
use hitmask_scenes::Point;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};
use wide::f32x4;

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
    /// The number of children in a node.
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
        // With the bounds in a vector, LLVM compiles the crate's overlap test to one comparison.
        // Otherwise it is four branches, which are hard to predict.
        let [[x0, y0], [x1, y1]] = region.bounds(0.0);
        let outward = f32x4::from_array([-1.0, -1.0, 1.0, 1.0]);
        let bounds = f32x4::from_array([x0, y0, x1, y1]) + outward * margin;
        let [left, bottom, right, top] = bounds.to_array();
        let visitor = &mut |place: usize| visit(place as u32);
        self.tree.visit_query_with_stack(left, bottom, right, top, visitor, &mut self.traversal);
    }
}
