//! Walls: their BVH, line of sight, and ray casts.

mod contact;
mod corridor;
mod doors;
mod pieces;
mod segment;
mod sight;
mod tree;
mod wall;

use crate::simd::{Cpu, Lanes8, with_lanes};
use crate::{Error, error, limits};
pub(crate) use contact::WallContact;
pub(crate) use corridor::Corridor;
use doors::Doors;
#[cfg(feature = "snapshot")]
pub(crate) use doors::NOT_REMOVED;
pub(crate) use segment::Segment;
pub(crate) use sight::{Eye, Sightlines};
use std::fmt;
use std::sync::Arc;
use tree::Tree;
pub use wall::Wall;

/// The fixed walls of a map, and an index over them. Build it once, and
/// [give](crate::Crowd::set_map) a clone to each zone on that map: clones share everything, across
/// threads too.
///
/// ```
/// use hitmask::{Body, Crowd, Map, Shape, Wall};
///
/// let mut crowd = Crowd::new();
/// crowd.set_map(Map::new([Wall::new(1, [2.0, -5.0], [2.0, 5.0])])?);
/// let rogue = crowd.insert(Body::new(7, [3.0, 0.0]))?;
///
/// let nova = Shape::circle(10.0)?;
/// let query = nova.at([0.0, 0.0])?;
/// assert_eq!(crowd.explain(&query, rogue).to_string(), "hidden by wall 1");
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Map(Option<Arc<Tree>>);

impl Map {
    /// Indexes these walls, in a time that grows as n log n.
    ///
    /// # Errors
    /// [`Error::Value`] for the first wall with a number that is NaN or out of range, or with its
    /// bottom above its top, and [`Error::TooMany`] past [`limits::WALLS`].
    pub fn new(walls: impl IntoIterator<Item = Wall>) -> Result<Self, Error> {
        let walls = walls.into_iter().take(limits::WALLS + 1).map(Wall::checked);
        let walls = walls.collect::<Result<Vec<_>, _>>()?;
        error::at_most("walls", walls.len(), limits::WALLS)?;
        Ok(Self((!walls.is_empty()).then(|| Arc::new(Tree::new(walls)))))
    }

    /// Its walls, by id.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = Wall> + '_ {
        self.0.as_ref().map_or(&[][..], |tree| &tree.walls).iter().copied()
    }

    /// Calls `compute` once, and caches the result for all clones. A map without walls gives 0.
    #[cfg(feature = "snapshot")]
    pub(crate) fn fingerprint(&self, compute: impl FnOnce(&[Wall]) -> u64) -> u64 {
        self.0.as_ref().map_or(0, |tree| *tree.fingerprint.get_or_init(|| compute(&tree.walls)))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map").field("walls", &self.walls().len()).finish()
    }
}

/// All the walls of one zone.
#[derive(Clone, Default)]
pub(crate) struct Walls {
    pub map: Map,
    pub doors: Doors,
}

impl Walls {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.map.0.is_none() && self.doors.is_empty()
    }

    /// Whether any wall has a bottom or a top.
    #[inline]
    pub fn has_height_limits(&self) -> bool {
        self.trees().any(|(tree, _)| tree.has_height_limits)
    }

    /// Whether any wall may overlap the AABB with these corners.
    #[inline(always)]
    pub fn any_within<V: Lanes8>(&self, lanes: V, corners: [[f32; 2]; 2]) -> bool {
        let is_clear = |_: &_, bits: u8| (bits == 0).then_some(());
        for (tree, _) in self.trees() {
            if tree.near_box(lanes, corners, is_clear).is_none() {
                return true;
            }
        }
        false
    }

    /// The walls as they were `ticks_back` ticks ago.
    #[inline(always)]
    pub fn view(&self, cpu: Cpu, ticks_back: u32) -> WallView<'_> {
        WallView { walls: self, cpu, tick: self.doors.tick - u64::from(ticks_back), corridor: None }
    }

    /// Every BVH, each with whether it holds doors.
    #[inline(always)]
    fn trees(&self) -> impl Iterator<Item = (&Tree, bool)> {
        let map = self.map.0.as_deref().map(|tree| (tree, false));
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
        self.walls.map.0.as_ref().is_none_or(|map| corridor.serves(map, start, point))
    }

    /// See [`Corridor::new`].
    pub fn corridor(&self, line: &Segment, opens: f64, radius: f32) -> Corridor {
        let map = self.walls.map.0.as_ref();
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
                break;
            }
        }
        is_clear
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
