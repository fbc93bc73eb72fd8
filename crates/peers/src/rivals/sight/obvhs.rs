//! `obvhs`: a ray tracer's hierarchies, with two and with eight children a node. Building is not
//! timed, so they get its most thorough settings.

use super::ray_caster::{Line, RayCaster, RayCasters, bounds};
use hitmask_scenes::Wall;
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, builder::build_bvh2};
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh};
use obvhs::faststack::{FastStack, HeapStack};
use obvhs::ray::{Ray, RayHit};
use std::time::Duration;

/// The crate is 3D only. The surface of so tall a box is proportional to its perimeter in the
/// plane, which is the right cost for lines that stay in the plane.
const HALF_HEIGHT: f32 = 1_000.0;

pub fn enter(ray_casters: &mut RayCasters) {
    let params = |max_prims_per_leaf, collapse_traversal_cost| BvhBuildParams {
        // Only triangles can be split.
        pre_split: false,
        max_prims_per_leaf,
        collapse_traversal_cost,
        ..BvhBuildParams::very_slow_build()
    };
    for (leaf, cost) in [(1, 1.0), (4, 1.5), (8, 3.0), (16, 6.0)] {
        ray_casters.add("obvhs", format!("bvh2, leaf {leaf}"), move |walls| {
            let tree = build_bvh2(&boxes(walls), params(leaf, cost), &mut Duration::default());
            let stack = HeapStack::new_with_capacity(tree.max_depth);
            Box::new(Binary { walls: in_order(walls, &tree.primitive_indices), tree, stack })
        });
    }
    for leaf in [1, 3] {
        ray_casters.add("obvhs", format!("cwbvh, leaf {leaf}"), move |walls| {
            let tree = build_cwbvh(&boxes(walls), params(leaf, 3.0), &mut Duration::default());
            Box::new(Wide { walls: in_order(walls, &tree.primitive_indices), tree })
        });
    }
}

fn boxes(walls: &[Wall]) -> Vec<Aabb> {
    let tall = |[[left, bottom], [right, top]]: [[f32; 2]; 2]| {
        Aabb::new([left, bottom, -HALF_HEIGHT].into(), [right, top, HALF_HEIGHT].into())
    };
    walls.iter().map(bounds).map(tall).collect()
}

/// The walls in the order of the leaves, which saves a look-up for each.
fn in_order(walls: &[Wall], numbers: &[u32]) -> Vec<Line> {
    numbers.iter().map(|&number| Line::new(walls[number as usize])).collect()
}

#[inline(always)]
fn ray(&Line { start: [x, y], span: [dx, dy] }: &Line) -> Ray {
    Ray::new([x, y, 0.0].into(), [dx, dy, 0.0].into(), 0.0, 1.0)
}

struct Binary {
    tree: Bvh2,
    walls: Vec<Line>,
    /// `ray_traverse_miss` would fill a new one with zeros for every ray.
    stack: HeapStack<u32>,
}

impl RayCaster for Binary {
    fn sees(&mut self, line: &Line) -> bool {
        let (Self { tree, walls, stack }, mut is_free) = (self, true);
        stack.clear();
        tree.ray_traverse_dynamic(stack, ray(line), &mut RayHit::none(), |leaf, _, _| {
            let walls = &walls[leaf.first_index as usize..][..leaf.prim_count as usize];
            is_free = !walls.iter().any(|wall| line.is_blocked_by(wall));
            is_free
        });
        is_free
    }
}

struct Wide {
    tree: CwBvh,
    walls: Vec<Line>,
}

impl RayCaster for Wide {
    fn sees(&mut self, line: &Line) -> bool {
        self.tree.ray_traverse_miss(ray(line), |_, wall| {
            if line.is_blocked_by(&self.walls[wall]) { 0.0 } else { f32::INFINITY }
        })
    }
}
