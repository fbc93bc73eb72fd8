//! `packed_spatial_index`: a packed Hilbert R-tree of boxes, searched with the widest vectors that
//! the CPU has. It cannot be edited.

use super::index::Index;
use crate::rivals::area::Region;
use crate::rivals::disc::Disc;
use hitmask_scenes::Point;
use packed_spatial_index::{Box2D, Index2DBuilder, SearchWorkspace, SimdIndex2DF32};

pub struct Packed {
    /// Of the crate's trees, this one compares the most boxes at a time.
    tree: SimdIndex2DF32,
    workspace: SearchWorkspace,
}

#[inline(always)]
fn widened(bounds: [Point; 2]) -> Box2D {
    let [[left, bottom], [right, top]] = bounds.map(|corner| corner.map(f64::from));
    Box2D::new(left, bottom, right, top)
}

fn pack(discs: &[Disc], node_size: usize) -> SimdIndex2DF32 {
    let mut builder = Index2DBuilder::new(discs.len()).node_size(node_size);
    discs.iter().for_each(|disc| builder.add(widened(disc.bounds())));
    builder.finish_simd_f32().expect("as many finite boxes as announced")
}

impl Index for Packed {
    /// The number of children in a node.
    type Settings = usize;
    const HOLDS_BOXES: bool = true;

    fn build(node_size: usize, discs: &[Disc], _: bool) -> Self {
        Self { tree: pack(discs, node_size), workspace: SearchWorkspace::default() }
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
        // The crate fills a list without branches, which its visitor cannot do.
        for &place in self.tree.search_with(widened(region.bounds(margin)), &mut self.workspace) {
            visit(place as u32);
        }
    }
}
