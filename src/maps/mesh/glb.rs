//! Binary glTF 2, through `gltf`. Only what leads to a triangle is checked, so a broken material does
//! not matter.

use super::accessor::Accessor;
use super::faces::{Faces, check_count};
use crate::Mistake;
use crate::maps::limits::check_coordinate;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Node, Root};
use hitmask_tables::printable;
use std::array::from_fn;

const HEADER_BYTES: usize = 12;

/// Parts of the names of extensions that leave the triangles as they are read here.
const HARMLESS_EXTENSIONS: [&str; 5] =
    ["_materials_", "_texture_", "_lights_", "_techniques_", "KHR_mesh_quantization"];

/// By columns.
type Matrix = [[f64; 4]; 4];

/// A mesh at a node.
struct Instance {
    mesh: usize,
    transform: Matrix,
    group: usize,
}

pub(super) fn read(bytes: &[u8]) -> Result<Faces, Mistake> {
    check_header(bytes)?;
    let glb = gltf::Glb::from_slice(bytes).map_err(damaged)?;
    let root = Root::from_slice(&glb.json).map_err(damaged)?;
    check_extensions(&root)?;
    let bin = glb.bin.as_deref().unwrap_or_default();
    let mut faces = Faces::default();
    let instances = instances(&root, &mut faces)?;

    // A small file can repeat a mesh many times, so all are counted before any is copied.
    let mut meshes: Vec<Option<Vec<Primitive>>> = vec![None; root.meshes.len()];
    let mut count = 0;
    for &Instance { mesh, .. } in &instances {
        if meshes[mesh].is_none() {
            let all = root.meshes[mesh].primitives.iter();
            let read =
                all.filter_map(|primitive| Primitive::new(&root, bin, primitive).transpose());
            meshes[mesh] = Some(read.collect::<Result<_, _>>()?);
        }
        for primitive in meshes[mesh].iter().flatten() {
            count += primitive.triangles;
            check_count(count)?;
        }
    }
    faces.corners.reserve_exact(count);
    for Instance { mesh, transform, group } in &instances {
        faces.start_run(Some(*group));
        for primitive in meshes[*mesh].iter().flatten() {
            for triangle in 0..primitive.triangles {
                let corners = primitive.corners(triangle, transform);
                faces
                    .corners
                    .push(corners.map_err(|it| Mistake::new(format!("mesh {mesh}: {it}")))?);
            }
        }
    }
    Ok(faces)
}

fn damaged(cause: impl std::fmt::Display) -> Mistake {
    Mistake::new(format!("the file is damaged: {cause}"))
}

fn check_header(bytes: &[u8]) -> Result<(), Mistake> {
    if !bytes.starts_with(b"glTF") {
        return Err(Mistake::new("the file is not binary glTF").with_remedy("export it as .glb"));
    }
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    match length.map(|length| length as usize) {
        Some(..HEADER_BYTES) => Err(damaged("its length is less than its header's")),
        Some(length) if length <= bytes.len() => Ok(()),
        _ => Err(Mistake::new(format!("the file is cut short after {} bytes", bytes.len()))),
    }
}

fn check_extensions(root: &Root) -> Result<(), Mistake> {
    let is_harmless = |name: &str| HARMLESS_EXTENSIONS.iter().any(|part| name.contains(part));
    let required = root.extensions_required.iter().filter(|name| !is_harmless(name));
    // Files need not require this one, though their instances would be lost without it.
    let instancing = root.extensions_used.iter().filter(|name| *name == "EXT_mesh_gpu_instancing");
    let Some(name) = required.chain(instancing).next() else { return Ok(()) };
    let what = match name {
        _ if name.contains("draco") => "Draco compression",
        _ if name.contains("meshopt") => "meshopt compression",
        _ => "an extension",
    };
    let cause = format!("the file needs {what}, `{}`, which cannot be read", printable(name));
    Err(Mistake::new(cause).with_remedy("export it without that"))
}

/// The nodes at the top of the scene.
fn top_nodes(root: &Root) -> Result<Vec<Index<Node>>, Mistake> {
    match (root.scene, &root.scenes[..]) {
        (Some(scene), _) => match root.get(scene) {
            Some(scene) => Ok(scene.nodes.clone()),
            None => Err(damaged(format!("scene {scene} does not exist"))),
        },
        (None, [scene]) => Ok(scene.nodes.clone()),
        (None, scenes) => {
            let cause = format!("the file has {} scenes, and none is the default", scenes.len());
            Err(Mistake::new(cause).with_remedy("export one scene"))
        }
    }
}

/// Walks the scene depth first, and adds a group to `faces` for each node.
fn instances(root: &Root, faces: &mut Faces) -> Result<Vec<Instance>, Mistake> {
    let identity: Matrix = from_fn(|column| from_fn(|row| f64::from(column == row)));
    let mut stack: Vec<_> = top_nodes(root)?.into_iter().rev().map(|at| (at, None)).collect();
    // By group.
    let mut transforms: Vec<Matrix> = Vec::new();
    let mut is_visited = vec![false; root.nodes.len()];
    let mut instances = Vec::new();
    while let Some((at, parent)) = stack.pop() {
        let node = root.get(at).ok_or_else(|| damaged(format!("node {at} does not exist")))?;
        if std::mem::replace(&mut is_visited[at.value()], true) {
            return Err(damaged(format!("node {at} is in the scene twice")));
        }
        let group = faces.add_group(node.name.as_deref().unwrap_or_default(), parent);
        let outer = parent.map_or(identity, |parent| transforms[parent]);
        let transform = local_transform(node).map(|column| apply(&outer, column));
        transforms.push(transform);
        if let Some(mesh) = node.mesh {
            root.get(mesh).ok_or_else(|| damaged(format!("mesh {mesh} does not exist")))?;
            instances.push(Instance { mesh: mesh.value(), transform, group });
        }
        stack.extend(node.children.iter().flatten().rev().map(|&child| (child, Some(group))));
    }
    Ok(instances)
}

fn local_transform(node: &Node) -> Matrix {
    let parts = gltf::scene::Transform::Decomposed {
        translation: node.translation.unwrap_or_default(),
        rotation: node.rotation.unwrap_or_default().0,
        scale: node.scale.unwrap_or([1.0; 3]),
    };
    let whole = node.matrix.map(|cells| from_fn(|column| from_fn(|row| cells[4 * column + row])));
    whole.unwrap_or_else(|| parts.matrix()).map(|column| column.map(f64::from))
}

fn apply(matrix: &Matrix, vector: [f64; 4]) -> [f64; 4] {
    from_fn(|row| (0..4).map(|column| matrix[column][row] * vector[column]).sum())
}

#[derive(Clone)]
struct Primitive<'a> {
    positions: Accessor<'a>,
    indices: Option<Accessor<'a>>,
    mode: Mode,
    triangles: usize,
}

impl<'a> Primitive<'a> {
    /// `None` if it has no triangles.
    fn new(
        root: &Root,
        bin: &'a [u8],
        primitive: &json::mesh::Primitive,
    ) -> Result<Option<Self>, Mistake> {
        let Valid(mode) = primitive.mode else {
            return Err(damaged("a primitive has an unknown mode"));
        };
        let (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan, Some(&positions)) =
            (mode, primitive.attributes.get(&Valid(Semantic::Positions)))
        else {
            return Ok(None);
        };
        let positions = Accessor::positions(root, bin, positions)?;
        let indices = primitive.indices.map(|at| Accessor::indices(root, bin, at)).transpose()?;
        let corners = indices.unwrap_or(positions).count;
        if mode == Mode::Triangles && !corners.is_multiple_of(3) {
            return Err(damaged(format!("a list of triangles has {corners} corners")));
        }
        let triangles =
            if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) };
        Ok((triangles > 0).then_some(Self { positions, indices, mode, triangles }))
    }

    fn corners(&self, triangle: usize, transform: &Matrix) -> Result<[[f32; 3]; 3], Mistake> {
        let elements = match self.mode {
            Mode::TriangleStrip => [triangle, triangle + 1, triangle + 2],
            Mode::TriangleFan => [0, triangle + 1, triangle + 2],
            _ => from_fn(|corner| 3 * triangle + corner),
        };
        let [a, b, c] = elements.map(|element| self.corner(element, transform));
        Ok([a?, b?, c?])
    }

    fn corner(&self, element: usize, transform: &Matrix) -> Result<[f32; 3], Mistake> {
        let index = self.indices.map_or(element, |indices| indices.index(element));
        let count = self.positions.count;
        if index >= count {
            return Err(Mistake::new(format!("the index {index} is past its {count} vertices")));
        }
        let [x, y, z] = self.positions.position(index);
        let [x, y, z, _] = apply(transform, [x, y, z, 1.0]).map(|value| value as f32);
        Ok([check_coordinate(x)?, check_coordinate(y)?, check_coordinate(z)?])
    }
}
