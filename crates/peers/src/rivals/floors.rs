//! The rivals in `sight_floors`. Each stops at the first triangle that blocks a line, and is asked for a
//! body's second point only if the first is hidden. Building is not timed, so it is thorough.

use super::arithmetic::{greater, lesser};
use crate::engine::{Scanner, numbers_of};
use crate::lineup::FloorsLineup;
use hitmask_scenes::{Floors, Point3, Target};
use obvhs::BvhBuildParams;
use obvhs::bvh2::builder::build_bvh2_from_tris;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::faststack::{FastStack, HeapStack};
use obvhs::ray::{Ray, RayHit};
use obvhs::rt_triangle::RtTriangle;
use obvhs::triangle::Triangle;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d::query::RayCast;
use parry3d::shape::TriMesh;
use std::time::Duration;

pub fn enter(lineup: &mut FloorsLineup) {
    lineup.add("parry", "TriMesh, its own ray cast", |floors| {
        let mesh = tri_mesh(floors);
        scanner(floors, move |ray| {
            let ray = parry3d::query::Ray::new(
                ray.origin.to_array().into(),
                ray.direction.to_array().into(),
            );
            !mesh.intersects_local_ray(&ray, 1.0)
        })
    });
    lineup.add("parry", "TriMesh, early exit", |floors| {
        parry(floors, tri_mesh(floors).bvh().clone())
    });
    lineup.add("parry", "ploc, early exit", |floors| {
        let boxes =
            floors.triangles.iter().map(|corners| Aabb::from_points(corners.map(Into::into)));
        parry(floors, Bvh::from_leaves(BvhBuildStrategy::Ploc, &Vec::from_iter(boxes)))
    });
    let params = |max_prims_per_leaf, collapse_traversal_cost| BvhBuildParams {
        max_prims_per_leaf,
        collapse_traversal_cost,
        ..BvhBuildParams::very_slow_build()
    };
    for (leaf, cost) in [(1, 1.0), (4, 1.5), (8, 3.0)] {
        lineup.add("obvhs", format!("bvh2, leaf {leaf}"), move |floors| {
            binary(floors, params(leaf, cost))
        });
    }
    for leaf in [1, 3] {
        lineup.add("obvhs", format!("cwbvh, leaf {leaf}"), move |floors| {
            wide(floors, params(leaf, 3.0))
        });
    }
}

fn tri_mesh(floors: &Floors) -> TriMesh {
    let vertices = floors.triangles.as_flattened().iter().map(|&corner| corner.into()).collect();
    let faces =
        (0..floors.triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
    TriMesh::new(vertices, faces.collect()).expect("the level has triangles")
}

fn triangles(floors: &Floors) -> Vec<Triangle> {
    let triangle = |&[a, b, c]: &[Point3; 3]| Triangle { v0: a.into(), v1: b.into(), v2: c.into() };
    floors.triangles.iter().map(triangle).collect()
}

/// The triangles with their edges and normals worked out, in the order of a tree's leaves.
fn in_order(floors: &Floors, numbers: impl Iterator<Item = u32>) -> Vec<RtTriangle> {
    let triangles = triangles(floors);
    numbers.map(|number| RtTriangle::from(&triangles[number as usize])).collect()
}

/// Its own ray cast looks for the nearest triangle, so the tree is also walked with a box test of ours.
fn parry(floors: &Floors, tree: Bvh) -> Box<dyn Scanner> {
    let triangles = in_order(floors, 0..floors.triangles.len() as u32);
    scanner(floors, move |ray| {
        let (origin, inverse) = (ray.origin.to_array(), ray.inv_direction.to_array());
        let crosses = |node: &BvhNode| {
            let (mut enters, mut leaves) = (0.0, 1.0);
            for axis in 0..3 {
                let [one, other] = [node.mins()[axis], node.maxs()[axis]]
                    .map(|at| (at - origin[axis]) * inverse[axis]);
                enters = greater(enters, lesser(one, other));
                leaves = lesser(leaves, greater(one, other));
            }
            enters <= leaves
        };
        !tree.leaves(crosses).any(|triangle| triangles[triangle as usize].intersect(&ray) < 1.0)
    })
}

fn binary(floors: &Floors, params: BvhBuildParams) -> Box<dyn Scanner> {
    let tree = build_bvh2_from_tris(&triangles(floors), params, &mut Duration::default());
    let triangles = in_order(floors, tree.primitive_indices.iter().copied());
    let mut stack = HeapStack::new_with_capacity(tree.max_depth);
    scanner(floors, move |ray| {
        let mut is_free = true;
        stack.clear();
        tree.ray_traverse_dynamic(&mut stack, ray, &mut RayHit::none(), |leaf, ray, _| {
            let triangles = &triangles[leaf.first_index as usize..][..leaf.prim_count as usize];
            is_free = !triangles.iter().any(|triangle| triangle.intersect(ray) < 1.0);
            is_free
        });
        is_free
    })
}

fn wide(floors: &Floors, params: BvhBuildParams) -> Box<dyn Scanner> {
    let tree = build_cwbvh_from_tris(&triangles(floors), params, &mut Duration::default());
    let triangles = in_order(floors, tree.primitive_indices.iter().copied());
    scanner(floors, move |ray| {
        tree.ray_traverse_miss(ray, |ray, triangle| triangles[triangle].intersect(ray))
    })
}

fn scanner(floors: &Floors, is_free: impl FnMut(Ray) -> bool + 'static) -> Box<dyn Scanner> {
    Box::new(FloorsScanner { is_free, lookouts: floors.lookouts.clone(), seen: Vec::new() })
}

struct FloorsScanner<F> {
    is_free: F,
    lookouts: Vec<(Point3, Vec<Target>)>,
    seen: Vec<bool>,
}

impl<F: FnMut(Ray) -> bool + 'static> Scanner for FloorsScanner<F> {
    fn scan(&mut self) {
        self.seen.clear();
        for &(eye, ref targets) in &self.lookouts {
            let mut sees = |point: Point3| {
                let span = [0, 1, 2].map(|axis| point[axis] - eye[axis]);
                (self.is_free)(Ray::new(eye.into(), span.into(), 0.0, 1.0))
            };
            self.seen
                .extend(targets.iter().map(|it| sees(it.top) || it.lower.is_some_and(&mut sees)));
        }
    }

    fn report(&self) -> Option<Vec<u64>> {
        Some(numbers_of(&self.seen))
    }
}
