//! Walls and triangles: their BVHs, line of sight, and ray casts.

mod bounce;
mod bvh;
mod contact;
mod corridor;
mod doors;
mod ground;
mod map;
mod mesh;
mod packet;
mod pieces;
mod segment;
mod shadows;
mod sight;
mod tree;
mod triangle;
mod wall;

use crate::simd::{Cpu, Lanes8, with_lanes};
use crate::storage::storage;

pub(crate) use contact::WallContact;
pub(crate) use corridor::Corridor;
use doors::Doors;
#[cfg(feature = "snapshot")]
pub(crate) use doors::NOT_REMOVED;
pub use ground::Ground;
pub use map::Map;
use segment::Crossing;
pub(crate) use segment::Segment;
pub(crate) use sight::{Eye, MAX_POINTS};
use tree::Tree;
pub use triangle::Triangle;
pub use wall::Wall;

/// All the walls of one zone.
#[derive(Clone, Default)]
pub(crate) struct Walls {
    pub map: Map,
    pub doors: Doors,
}

storage!(Walls {
    buffers: doors;
    plain: map;
});

impl Walls {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.map.tree.is_none() && !self.has_mesh() && self.doors.is_empty()
    }

    #[inline]
    pub fn has_mesh(&self) -> bool {
        self.map.mesh.is_some()
    }

    /// Whether elevations matter to sight: there is a triangle, or a wall with a bottom or a top.
    #[inline]
    pub fn has_height_limits(&self) -> bool {
        self.has_mesh() || self.trees().any(|(tree, _)| tree.has_height_limits)
    }

    /// Whether any wall may overlap the AABB with these corners.
    #[inline(always)]
    pub fn any_within<V: Lanes8>(&self, lanes: V, corners: [[f32; 2]; 2]) -> bool {
        for (tree, _) in self.trees() {
            if tree.any_within(lanes, corners) {
                return true;
            }
        }
        // There is ground nearly everywhere.
        self.has_mesh()
    }

    /// The walls as they were `ticks_back` ticks ago.
    #[inline(always)]
    pub fn view(&self, cpu: Cpu, ticks_back: u32) -> WallView<'_> {
        WallView { walls: self, cpu, tick: self.doors.tick - u64::from(ticks_back), corridor: None }
    }

    /// Every BVH, each with whether it holds doors.
    #[inline(always)]
    fn trees(&self) -> impl Iterator<Item = (&Tree, bool)> {
        let map = self.map.tree.as_deref().map(|tree| (tree, false));
        map.into_iter().chain(self.doors.trees.iter().map(|tree| (tree, true)))
    }
}

/// A zone's walls in one tick.
#[derive(Clone, Copy)]
pub(crate) struct WallView<'a> {
    walls: &'a Walls,
    cpu: Cpu,
    tick: u64,
    corridor: Option<&'a Corridor>,
}

impl<'a> WallView<'a> {
    /// The same view, with a cache that speeds up ray casts inside the corridor.
    #[inline]
    pub fn within(self, corridor: &'a Corridor) -> Self {
        Self { corridor: Some(corridor), ..self }
    }

    /// See [`Corridor::serves`]. Without a map, any corridor will do.
    #[inline]
    pub fn is_corridor_valid(
        &self,
        corridor: &Corridor,
        start: [f32; 2],
        point: impl FnOnce() -> [f64; 2],
    ) -> bool {
        self.walls.map.tree.as_ref().is_none_or(|map| corridor.serves(map, start, point))
    }

    /// See [`Corridor::new`].
    pub fn corridor(&self, line: &Segment, opens: f64, radius: f32) -> Corridor {
        let map = self.walls.map.tree.as_ref();
        map.map_or_else(Corridor::default, |map| Corridor::new(self.cpu, map, line, opens, radius))
    }

    pub fn is_clear(&self, line: &Segment) -> bool {
        let mut is_clear = true;
        for (tree, _) in self.walls.trees() {
            self.visit_line(tree, line, [0.0, 1.0], &mut |wall| {
                is_clear &= !line.is_blocked_by(wall);
                if is_clear { 1.0 } else { -1.0 }
            });
            if !is_clear {
                return false;
            }
        }
        self.visit_triangles(line, [0.0, 1.0], &mut |triangle| {
            is_clear = !line.triangle_crossing(triangle).is_some_and(Crossing::blocks_sight);
            is_clear
        });
        is_clear
    }

    /// See [`Mesh::near_line`](mesh::Mesh::near_line).
    #[inline]
    fn visit_triangles(
        &self,
        line: &Segment,
        window: [f64; 2],
        visit: &mut dyn FnMut(&Triangle) -> bool,
    ) {
        if let Some(mesh) = &self.walls.map.mesh {
            mesh.near_line(self.cpu, line, window, visit);
        }
    }

    /// [`Tree::near_line`] for the walls that exist in the view's tick. The reference back end
    /// visits every wall.
    #[inline]
    fn visit_line(
        &self,
        tree: &Tree,
        line: &Segment,
        window: [f64; 2],
        visit: &mut impl FnMut(&Wall) -> f64,
    ) {
        let mut visit = |index| tree.wall(index, self.tick).map_or(f64::INFINITY, &mut *visit);
        if self.cpu.is_reference() {
            let mut walls = tree.walls.iter().zip(0..);
            walls.any(|(wall, index)| wall.from != wall.to && visit(index) < window[0]);
        } else if !self.corridor.is_some_and(|it| it.near_line(tree, line, window, &mut visit)) {
            self.traverse(tree, line, window, &mut visit);
        }
    }

    #[inline(never)]
    fn traverse(
        &self,
        tree: &Tree,
        line: &Segment,
        window: [f64; 2],
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        with_lanes!(self.cpu, |lanes| tree.near_line(lanes, line, 0.0, window, visit));
    }
}
