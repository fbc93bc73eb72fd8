//! `parry2d`: its bounding volume hierarchy.

use super::index::Index;
use crate::rivals::area::Region;
use crate::rivals::disc::Disc;
use hitmask_scenes::Point;
use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

/// How the tree follows its bodies. In a race the bodies stray little from their neighbours, so the
/// tree is spared the incremental optimisation that a real server would pay for.
#[derive(Clone, Copy)]
pub enum UpdateMode {
    /// Every leaf is overwritten, and the tree refitted once a tick.
    Refit,
    /// Leaves have this margin. A leaf whose body leaves the margin is replaced, and its ancestors
    /// widened.
    Widen(f32),
    /// Leaves have this margin. A leaf whose body leaves the margin is taken out and put in again.
    Reinsert(f32),
}

pub struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
    mode: UpdateMode,
}

#[inline(always)]
fn aabb([least, greatest]: [Point; 2]) -> Aabb {
    Aabb::new(least.into(), greatest.into())
}

impl Index for Parry {
    type Settings = UpdateMode;
    const HOLDS_BOXES: bool = true;

    fn build(mode: UpdateMode, discs: &[Disc], _: bool) -> Self {
        let leaves: Vec<_> = discs.iter().map(|disc| aabb(disc.bounds())).collect();
        Self {
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves),
            workspace: BvhWorkspace::default(),
            mode,
        }
    }

    fn rebuilds(&self) -> bool {
        false
    }

    #[inline(always)]
    fn walk(&mut self, place: u32, _: Point, disc: &Disc) {
        let bounds = aabb(disc.bounds());
        match self.mode {
            UpdateMode::Refit => _ = self.tree.insert_or_update_partially(bounds, place, 0.0),
            // Not `insert_with_change_detection`, whose ancestors lack the margin until a refit.
            UpdateMode::Widen(margin) => {
                if self.tree.leaf_node(place).is_none_or(|leaf| !leaf.contains_aabb(&bounds)) {
                    self.tree.insert(bounds.loosened(margin), place);
                }
            }
            UpdateMode::Reinsert(margin) => {
                _ = self.tree.reinsert_or_update_with_change_detection(bounds, place, margin)
            }
        }
    }

    /// Updated in place, the leaf would stretch its ancestors across the map.
    fn jump(&mut self, place: u32, from: Point, disc: &Disc) {
        self.tree.remove(place);
        self.walk(place, from, disc);
    }

    fn commit(&mut self, _: &[Disc]) {
        if let UpdateMode::Refit = self.mode {
            self.tree.refit(&mut self.workspace);
        }
    }

    #[inline(always)]
    fn visit(&mut self, region: &impl Region, margin: f32, visit: impl FnMut(u32)) {
        self.tree.intersect_aabb(&aabb(region.bounds(margin))).for_each(visit);
    }
}
