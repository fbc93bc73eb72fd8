//! The direction of a shot after a bounce.
//!
//! Several faces may meet at the point of impact. On each side of its path the shot sees only the one
//! nearest to it. If those lie in one line they mirror it, and otherwise it goes back the way it came.

use super::contact::SAME_POINT;
use super::segment::{Point, Segment, side};
use super::{Triangle, WallView};
use crate::geometry::plane::{length, to_f32};

/// The sine of the angle up to which a triangle is in line with another face. The two halves of a
/// slanted quad are never exactly so.
const IN_LINE: f64 = 1e-3;

/// A wall, or the level line of a triangle through the point of impact.
#[derive(Clone, Copy)]
struct Face {
    id: u64,
    ends: [Point; 2],
    is_triangle: bool,
}

impl Face {
    fn of(triangle: &Triangle, [x, y]: Point) -> Self {
        let [normal_x, normal_y, _] = triangle.normal();
        let [along_x, along_y] = unit([0.0; 2], [-normal_y, normal_x]);
        Self {
            id: triangle.id,
            ends: [[x - along_x, y - along_y], [x + along_x, y + along_y]],
            is_triangle: true,
        }
    }

    fn direction(&self) -> Point {
        unit(self.ends[0], self.ends[1])
    }

    fn is_in_line_with(&self, other: &Self) -> bool {
        if self.is_triangle || other.is_triangle {
            let (own, other) = (self.direction(), other.direction());
            return (own[0] * other[1] - own[1] * other[0]).abs() <= IN_LINE;
        }
        other.ends.iter().all(|&end| side(self.ends[0], self.ends[1], end) == 0.0)
    }
}

/// The nearest face so far to the right of a ray, and to its left.
struct NearestFaces<'a> {
    ray: &'a Segment,
    faces: [Option<Face>; 2],
}

impl NearestFaces<'_> {
    /// `corners` tell to which sides of the ray the face extends.
    fn add(&mut self, face: Face, corners: &[Point]) {
        let Segment { from, to, .. } = *self.ray;
        for (nearest, sign) in self.faces.iter_mut().zip([-1.0, 1.0]) {
            let is_on_this_side = |point: &&Point| sign * side(from, to, **point) > 0.0;
            let end = face.ends.iter().find(is_on_this_side);
            let Some(&end) = end.filter(|_| corners.iter().any(|corner| is_on_this_side(&corner)))
            else {
                continue;
            };
            let is_nearer = |old: &Face| {
                let side_of = |point| side(old.ends[0], old.ends[1], point);
                if old.is_in_line_with(&face) {
                    face.id < old.id
                } else {
                    side_of(end) * side_of(from) > 0.0
                }
            };
            if nearest.as_ref().is_none_or(is_nearer) {
                *nearest = Some(face);
            }
        }
    }
}

impl WallView<'_> {
    /// The point and the unit direction in which a shot goes on from a contact at `fraction` of its ray.
    /// `position` is just before the contact.
    pub fn bounce(&self, ray: &Segment, fraction: f64, position: [f32; 2]) -> ([f32; 2], Point) {
        let mut runs_along_a_wall = false;
        let window = [fraction - SAME_POINT, fraction + SAME_POINT];
        let is_here = |other: f64| (other - fraction).abs() <= SAME_POINT;
        let mut nearest = NearestFaces { ray, faces: [None; 2] };
        for (tree, _) in self.walls.trees() {
            self.visit_line(tree, ray, window, &mut |wall| {
                runs_along_a_wall |=
                    wall.ends().iter().all(|&end| side(ray.from, ray.to, end) == 0.0);
                if ray.time_of_impact(wall).is_some_and(is_here) {
                    nearest.add(
                        Face { id: wall.id, ends: wall.ends(), is_triangle: false },
                        &wall.ends(),
                    );
                }
                f64::INFINITY
            });
        }
        self.visit_triangles(ray, window, &mut |triangle| {
            if ray.triangle_crossing(triangle).is_some_and(|it| is_here(it.fraction())) {
                nearest.add(Face::of(triangle, ray.at(fraction)), &triangle.projected([0, 1]));
            }
            true
        });
        let mirror = match nearest.faces {
            [Some(right), Some(left)] => right
                .is_in_line_with(&left)
                .then_some(if left.id < right.id { left } else { right }),
            [right, left] => right.or(left),
        };
        let heading = unit(ray.from, ray.to);
        let along = mirror.map_or([0.0; 2], |face| face.direction());
        let twice_along = 2.0 * (heading[0] * along[0] + heading[1] * along[1]);
        let direction = [0, 1].map(|axis| twice_along * along[axis] - heading[axis]);
        let start =
            runs_along_a_wall.then(|| self.on_leaving_side(ray, position, direction)).flatten();
        (start.unwrap_or(position), direction)
    }

    /// A shot that has run exactly along a wall is on neither side of it, but `position` is rounded to
    /// one. This finds a point beside it from which `direction` does not cross that wall.
    #[cold]
    fn on_leaving_side(
        &self,
        ray: &Segment,
        position: [f32; 2],
        direction: Point,
    ) -> Option<[f32; 2]> {
        let heading = unit(ray.from, ray.to);
        let leaves_to = heading[0] * direction[1] - heading[1] * direction[0];
        let ulp = f64::from(f32::EPSILON * position[0].abs().max(position[1].abs()));
        let nudged = [0.0, 1.0, 4.0, 16.0].map(|ulps| {
            to_f32([0, 1].map(|axis| f64::from(position[axis]) + ulps * ulp * direction[axis]))
        });
        nudged.into_iter().find(|point| {
            let to = point.map(f64::from);
            side(ray.from, ray.to, to) * leaves_to >= 0.0
                && self.ray_cast(&Segment { to, ..*ray }, [0.0, 1.0]).is_none()
        })
    }
}

fn unit(from: Point, to: Point) -> Point {
    let delta = [to[0] - from[0], to[1] - from[1]];
    delta.map(|value| value / length(delta))
}
