//! The triangles of an `.obj` or a `.glb`.

mod accessor;
mod faces;
mod glb;
mod obj;
mod polygon;

use crate::{Layers, LoadError, Mistake, Triangle};
use faces::Faces;
use std::fmt;

/// The axis of a file that is the elevation. The other two are the plane, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// The plane is x and z, as glTF prescribes and as most editors export.
    Y,
    /// The plane is x and y.
    Z,
}

/// The triangles of an `.obj` or a `.glb`, in the file's order and axes. Materials, textures, points
/// and lines are passed over.
///
/// ```
/// use hitmask::maps::{MeshFile, Up};
/// use hitmask::{Layers, Map};
///
/// let file = MeshFile::read(b"v 0 3 0\nv 9 3 0\nv 9 3 9\nv 0 3 9\ng glass\nf 1 2 3 4\n")?;
/// let glass = Layers::nth(0)?;
/// let triangles = file.triangles(1, Up::Y, |name| (name == "glass").then_some(glass));
/// let map = Map::default().with_mesh(triangles, 0.5)?;
/// assert_eq!(map.triangles().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct MeshFile(Faces);

impl MeshFile {
    /// Reads a [`glb`](Self::glb) if the bytes start as one, and otherwise an [`obj`](Self::obj).
    ///
    /// # Errors
    /// Theirs.
    pub fn read(bytes: &[u8]) -> Result<Self, LoadError> {
        let is_gltf = bytes.starts_with(b"glTF") || bytes.trim_ascii_start().starts_with(b"{");
        if is_gltf { Self::glb(bytes) } else { Self::obj(bytes) }
    }

    /// Reads a Wavefront `.obj`. Faces may be concave.
    ///
    /// # Errors
    /// A vertex or a face is incomplete, a coordinate or an index is out of range, the file has
    /// free-form surfaces or no triangle, or it is past a [limit](super::limits).
    pub fn obj(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::new(obj::read(bytes)?)
    }

    /// Reads the scene of a binary glTF 2, with each mesh at every node that has it. Skins, morph
    /// targets and animations are not applied.
    ///
    /// # Errors
    /// The file is cut short or inconsistent, a coordinate or an index is out of range, there is no
    /// triangle or there are too many, or the geometry is compressed, sparse, instanced by an
    /// extension or in another file.
    pub fn glb(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::new(glb::read(bytes)?)
    }

    fn new(faces: Faces) -> Result<Self, LoadError> {
        if faces.corners.is_empty() {
            let mistake = Mistake::new("the file has no triangles");
            return Err(mistake.with_remedy("export the level's faces as .obj or .glb").into());
        }
        Ok(Self(faces))
    }

    /// The triangles, with ids that count from `first_id` and stop at `u64::MAX`.
    ///
    /// `layer` is asked for the name of each object, group and node, as
    /// [`Names::wall_layer`](crate::Names::wall_layer) is. A triangle has the layers of all that
    /// hold it.
    pub fn triangles(
        &self,
        first_id: u64,
        up: Up,
        mut layer: impl FnMut(&str) -> Option<Layers>,
    ) -> impl ExactSizeIterator<Item = Triangle> {
        let Faces { corners, groups, runs } = &self.0;
        let mut layers: Vec<Layers> = Vec::with_capacity(groups.len());
        for group in groups {
            let own = if group.name.is_empty() { None } else { layer(&group.name) };
            let inherited = group.parent.map(|parent| layers[parent]);
            layers.push(own.unwrap_or_default() | inherited.unwrap_or_default());
        }
        corners.iter().enumerate().map(move |(index, corners)| {
            let group = runs[runs.partition_point(|run| run.start <= index) - 1].group;
            let corners = corners.map(|[x, y, z]| if up == Up::Y { [x, z, y] } else { [x, y, z] });
            Triangle::new(first_id.saturating_add(index as u64), corners)
                .layers(group.map(|group| layers[group]).unwrap_or_default())
        })
    }
}

impl fmt::Debug for MeshFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MeshFile").field("triangles", &self.0.corners.len()).finish()
    }
}
