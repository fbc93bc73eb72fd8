//! The fixed walls and triangles that zones share.

use super::mesh::Mesh;
use super::tree::Tree;
use super::{Triangle, Wall};
use crate::{Error, error, limits};
use std::fmt;
use std::sync::Arc;

/// The fixed walls of a map, its [triangles](Self::with_mesh), and an index over them. Build it once,
/// and [give](crate::Crowd::set_map) a clone to each zone on that map: clones share everything, across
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
pub struct Map {
    pub(super) tree: Option<Arc<Tree>>,
    pub(super) mesh: Option<Arc<Mesh>>,
    clearance: f32,
}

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
        Ok(Self {
            tree: (!walls.is_empty()).then(|| Arc::new(Tree::new(walls))),
            ..Self::default()
        })
    }

    /// A map with the same walls, and these triangles in place of any before. It takes a time that
    /// grows as n log n.
    ///
    /// Ground is uneven, and feet sink into it. So on this map an eye is at least `clearance` above
    /// its cast, and the points of a body that are looked at are at least that far above its
    /// elevation. Choose a little more than your bodies can be off the ground, such as a step's height.
    ///
    /// ```
    /// use hitmask::{Body, Crowd, Map, Pose, Shape, Triangle};
    ///
    /// let bridge = Triangle::new(1, [[-9.0, -9.0, 3.0], [9.0, -9.0, 3.0], [0.0, 9.0, 3.0]]);
    /// let mut crowd = Crowd::new();
    /// crowd.set_map(Map::default().with_mesh([bridge], 0.5)?);
    /// let troll = crowd.insert(Body::new(7, [1.0, 0.0]).height(2.0))?;
    ///
    /// let nova = Shape::circle(10.0)?;
    /// let query = nova.at(Pose::new([0.0, 0.0]).elevation(3.0))?;
    /// assert_eq!(crowd.explain(&query, troll).to_string(), "hidden by wall 1");
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Value`] for a coordinate or a clearance that is NaN or out of range, and
    /// [`Error::TooMany`] past [`limits::TRIANGLES`].
    pub fn with_mesh(
        &self,
        triangles: impl IntoIterator<Item = Triangle>,
        clearance: f32,
    ) -> Result<Self, Error> {
        let clearance = error::size("clearance", clearance)?;
        let triangles = triangles.into_iter();
        error::at_most("triangles", triangles.size_hint().0, limits::TRIANGLES)?;
        let triangles = triangles.take(limits::TRIANGLES + 1).map(Triangle::checked);
        let triangles = triangles.collect::<Result<Vec<_>, _>>()?;
        error::at_most("triangles", triangles.len(), limits::TRIANGLES)?;
        Ok(Self { tree: self.tree.clone(), mesh: Mesh::new(&triangles).map(Arc::new), clearance })
    }

    /// Its walls, by id.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = Wall> + '_ {
        self.tree.as_ref().map_or(&[][..], |tree| &tree.walls).iter().copied()
    }

    /// Its triangles that have an area, in no order.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle> + '_ {
        let mesh = self.mesh.as_deref();
        (0..mesh.map_or(0, Mesh::len))
            .map(move |index| mesh.expect("it has a length").triangle(index))
    }

    /// What [`with_mesh`](Self::with_mesh) has set; otherwise 0.
    #[inline]
    pub fn clearance(&self) -> f32 {
        self.clearance
    }

    /// Sums the hashes of all walls and triangles once, and caches that for all clones.
    #[cfg(feature = "snapshot")]
    pub(crate) fn sum_of_hashes(
        &self,
        of_wall: impl FnMut(Wall) -> u64,
        of_triangle: impl FnMut(Triangle) -> u64,
    ) -> u64 {
        let of_walls = || self.walls().map(of_wall).fold(0, u64::wrapping_add);
        let of_triangles = || self.triangles().map(of_triangle).fold(0, u64::wrapping_add);
        let walls = self.tree.as_ref().map_or(0, |tree| *tree.fingerprint.get_or_init(of_walls));
        walls.wrapping_add(
            self.mesh.as_ref().map_or(0, |mesh| *mesh.fingerprint.get_or_init(of_triangles)),
        )
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("walls", &self.walls().len())
            .field("triangles", &self.triangles().len())
            .finish()
    }
}
