//! `parry2d`: its bounding volume hierarchy, left at the first wall that blocks.
//!
//! Its own ray cast looks for the nearest wall, and divides at every box. So the tree is walked
//! with a box test of ours.

use super::ray_caster::{Line, RayCaster, RayCasters, bounds};
use crate::rivals::arithmetic::{greater, lesser};
use hitmask_scenes::Wall;
use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhNode, TraversalAction};

pub fn enter(ray_casters: &mut RayCasters) {
    for (strategy, name) in [(BvhBuildStrategy::Binned, "binned"), (BvhBuildStrategy::Ploc, "ploc")]
    {
        ray_casters.add("parry", format!("{name}, traverse"), move |walls| {
            Box::new(Parry::<false>::new(walls, strategy))
        });
        ray_casters.add("parry", format!("{name}, leaves"), move |walls| {
            Box::new(Parry::<true>::new(walls, strategy))
        });
    }
}

/// The crate has two ways to walk a tree: a callback, and an iterator over leaves.
struct Parry<const ITERATES: bool> {
    tree: Bvh,
    walls: Vec<Line>,
}

impl<const ITERATES: bool> Parry<ITERATES> {
    fn new(walls: &[Wall], strategy: BvhBuildStrategy) -> Self {
        let leaf = |[least, greatest]: [[f32; 2]; 2]| Aabb::new(least.into(), greatest.into());
        let leaves: Vec<_> = walls.iter().map(bounds).map(leaf).collect();
        let walls = walls.iter().copied().map(Line::new).collect();
        Self { tree: Bvh::from_leaves(strategy, &leaves), walls }
    }
}

impl<const ITERATES: bool> RayCaster for Parry<ITERATES> {
    fn sees(&mut self, line: &Line) -> bool {
        let inverse = line.span.map(obvhs::ray::safe_inverse);
        let crosses = |node: &BvhNode| {
            let share = |at: f32, axis: usize| (at - line.start[axis]) * inverse[axis];
            let (left, right) = (share(node.mins().x, 0), share(node.maxs().x, 0));
            let (bottom, top) = (share(node.mins().y, 1), share(node.maxs().y, 1));
            let enters = greater(greater(lesser(left, right), lesser(bottom, top)), 0.0);
            enters <= lesser(lesser(greater(left, right), greater(bottom, top)), 1.0)
        };
        let blocks = |wall: u32| line.is_blocked_by(&self.walls[wall as usize]);
        if ITERATES {
            return !self.tree.leaves(crosses).any(blocks);
        }
        let mut is_free = true;
        self.tree.traverse(|node| {
            if !crosses(node) {
                TraversalAction::Prune
            } else if node.leaf_data().is_some_and(blocks) {
                is_free = false;
                TraversalAction::EarlyExit
            } else {
                TraversalAction::Continue
            }
        });
        is_free
    }
}
