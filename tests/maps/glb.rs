use crate::{assert_refused, corners};
use hitmask::Layers;
use hitmask::maps::{MeshFile, Up};
use serde_json::{Value, json};

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];

/// One triangle of [`SQUARE`], after a change to the JSON.
fn glb(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut root = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 9}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "type": "SCALAR", "count": 3},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 60_000}],
        "buffers": [{"byteLength": 60_000}],
    });
    change(&mut root);
    let mut json = root.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let mut bin: Vec<u8> = SQUARE.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    bin.extend([1, 2, 3]);
    bin.resize(60_000, 0);
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let header =
        [*b"glTF", length(2), length(28 + json.len() + bin.len()), length(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &length(bin.len()), b"BIN\0", &bin].concat()
}

fn read(change: impl FnOnce(&mut Value)) -> Vec<[[f32; 3]; 3]> {
    corners(&MeshFile::read(&glb(change)).unwrap())
}

#[test]
fn lists_strips_and_fans_are_read() {
    let [a, b, c, d] = SQUARE;
    assert_eq!(read(|_| {}), [[b, c, d]]);
    let unindexed = |mode| json!({"attributes": {"POSITION": 0}, "mode": mode});
    let all = read(|root| root["meshes"][0]["primitives"] = [5, 1, 6].map(unindexed).into());
    assert_eq!(all, [[a, b, c], [b, c, d], [a, b, c], [a, c, d]]);
}

#[test]
fn quantised_positions_are_read() {
    let triangles = read(|root| {
        root["extensionsRequired"] = json!(["KHR_mesh_quantization", "KHR_texture_basisu"]);
        root["accessors"][0] = json!({"bufferView": 0, "byteOffset": 45, "componentType": 5121, "type": "VEC3", "count": 4});
    });
    assert_eq!(triangles[0][0], [1.0, 2.0, 3.0]);
}

#[test]
fn instances_have_the_transforms_and_layers_of_the_nodes_above() {
    let bytes = glb(|root| {
        root["nodes"] = json!([
            {"name": "house", "translation": [10, 0, 0], "scale": [2, 2, 2], "children": [1, 2]},
            {"mesh": 0, "rotation": [0, 0, 1, 0]},
            {"name": "glass", "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 4, 1]},
            {"name": "not in the scene", "mesh": 0},
        ]);
    });
    let layer =
        |name: &str| Layers::nth(["house", "glass"].iter().position(|it| *it == name)?).ok();
    let file = MeshFile::glb(&bytes).unwrap();
    let seen = file.triangles(1, Up::Z, layer).map(|it| (it.corners[2], it.layers.bits()));
    assert_eq!(Vec::from_iter(seen), [([8.0, -2.0, 0.0], 1), ([12.0, 2.0, 8.0], 3)]);
}

#[test]
fn what_cannot_be_read_is_named() {
    for (place, key, value, cause) in [
        ("", "extensionsRequired", json!(["KHR_draco_mesh_compression"]), "Draco"),
        ("", "extensionsRequired", json!(["EXT_meshopt_compression"]), "meshopt"),
        ("", "extensionsUsed", json!(["EXT_mesh_gpu_instancing"]), "instancing"),
        ("/buffers/0", "uri", json!("level.bin"), "external buffer"),
        ("/accessors/0", "count", json!(u64::MAX), "past the end"),
        ("/accessors/0", "count", json!(3), "index 3"),
        ("/accessors/0", "type", json!("VEC2"), "wrong type"),
        ("/bufferViews/0", "byteStride", json!(4), "stride"),
        ("/nodes/0", "children", json!([0]), "twice"),
        ("/nodes/0", "mesh", json!(1), "mesh 1"),
        ("/nodes/0", "scale", json!([1e30, 1, 1]), "finite"),
        ("/meshes/0/primitives/0", "indices", json!(5), "accessor 5"),
    ] {
        let bytes = glb(|root| root.pointer_mut(place).unwrap()[key] = value);
        assert_refused(MeshFile::read(&bytes), &[cause]);
    }
    assert_refused(MeshFile::read(b"{\"asset\": {}}"), &[".glb"]);
}

#[test]
fn instances_cannot_pass_the_limit() {
    let bytes = glb(|root| {
        root["accessors"][1]["count"] = json!(57_000);
        root["nodes"] = vec![json!({"mesh": 0}); 10_000].into();
        root["scenes"][0]["nodes"] = (0..10_000).collect();
    });
    assert_refused(MeshFile::read(&bytes), &["limit"]);
}

#[test]
fn a_file_that_is_cut_short_or_damaged_does_not_panic() {
    let bytes = glb(|_| {});
    for at in 4..700 {
        assert_refused(MeshFile::read(&bytes[..at]), &["cut short"]);
        for byte in [0, b'9', 255] {
            let mut changed = bytes.clone();
            changed[at] = byte;
            if let Ok(file) = MeshFile::read(&changed) {
                assert!(
                    corners(&file).as_flattened().as_flattened().iter().all(|it| it.is_finite())
                );
            }
        }
    }
}
