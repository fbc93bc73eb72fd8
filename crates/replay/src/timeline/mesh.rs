//! The part of a mesh that is drawn, and the level at which a cast sees it.

use super::geometry::to_point;
use crate::input::CastRow;
use hitmask::{Anchor, SkillSpec, Triangle};
use kurbo::Point;

/// Where the ground gets darker, in eye heights below the cast.
const DEPTHS: [f32; 3] = [4.0, 2.0, 0.5];

#[derive(Default)]
pub struct MeshRecord {
    /// The corners of the triangles nearest to the casts.
    pub triangles: Vec<[[f32; 3]; 3]>,
    pub left_out: usize,
    /// Set by a caller whose viewer has the triangles already, so that the JSON omits them.
    pub is_known: bool,
    /// Whether some of those left out lie within the bounds of a cast.
    pub(super) has_holes: bool,
    /// The triangles that a cast met or that hid a body, however far, sorted by the library's id.
    pub blockers: Vec<TriangleRecord>,
}

pub struct TriangleRecord {
    /// Its `id` is the library's, and `name` is the id in the files.
    pub triangle: Triangle,
    pub name: String,
}

impl TriangleRecord {
    /// The corners from above.
    pub fn outline(&self) -> [Point; 3] {
        self.triangle.corners.map(|[x, y, _]| to_point([x, y]))
    }
}

/// The elevations at which a cast starts: of its shape, and of its eye.
#[derive(Clone, Copy)]
pub struct Level {
    pub floor: f32,
    pub eye: f32,
}

impl Level {
    /// The trace has no eye, so this follows the library's rule for it. `floor` is the elevation of
    /// the cast's own shape, and `span_of` gives a body's elevation and height.
    pub(super) fn new(
        floor: f32,
        row: &CastRow,
        spec: &SkillSpec,
        clearance: f32,
        span_of: impl Fn(usize) -> Option<[f32; 2]>,
    ) -> Self {
        let anchor = row.target.filter(|_| spec.at == Some(Anchor::Target));
        let mut bodies = [anchor, row.caster].into_iter().flatten().filter_map(span_of);
        let of_body = bodies.find(|&[feet, _]| feet == floor).map(|[_, height]| height);
        Self { floor, eye: floor + spec.eye_height.or(of_body).unwrap_or(0.0).max(clearance) }
    }

    /// The top of each shade of ground, from the deepest to the cast's own floor.
    pub fn tops(self) -> [f32; 4] {
        let unit = if self.eye > self.floor { self.eye - self.floor } else { 1.0 };
        let [deepest, deep, below] = DEPTHS.map(|depth| self.floor - depth * unit);
        [deepest, deep, below, self.eye]
    }

    /// Whether another cast stands on what is shaded as this one's floor.
    pub fn holds(self, other: Self) -> bool {
        let [.., below, eye] = self.tops();
        (below..=eye).contains(&other.floor)
    }
}
