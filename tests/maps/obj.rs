use crate::{assert_refused, corners};
use hitmask::Layers;
use hitmask::maps::{MeshFile, Up};

const VERTICES: &str = "v 0 0 3\nv 1 0 3\nv 0 2 3\n";

fn read(text: &str) -> Vec<[[f32; 3]; 3]> {
    corners(&MeshFile::read(text.as_bytes()).unwrap())
}

#[test]
fn only_positions_and_faces_matter() {
    let expected = [[[0.0, 0.0, 3.0], [1.0, 0.0, 3.0], [0.0, 2.0, 3.0]]];
    for text in [
        format!("{VERTICES}f -3 -2 -1"),
        format!("\u{FEFF}{VERTICES}f 1 2 3 # a roof\n").replace('\n', "\r\n"),
        format!("{VERTICES}f 1 2 \\\n 3\n").replace('\n', "\r"),
        format!("mtllib gone.mtl\nusemtl\n{VERTICES}vt 1\nl 1 2 3\np 1\nf 1/7/7 2//7 3/7"),
        "v 0 0 3 2\nv\t1 0 3 1 1 1\n v 0 2e0 +3 1 1 1 1\nf 1 2 3".into(),
    ] {
        assert_eq!(read(&text), expected, "{text}");
    }
}

#[test]
fn a_concave_face_is_filled_from_any_corner_and_in_any_plane() {
    let outline = [[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
    for (first, axis) in (0..8).flat_map(|first| (0..3).map(move |axis| (first, axis))) {
        let vertices = outline.iter().cycle().skip(first).take(8).map(|&[a, b]| {
            let mut vertex = [a, b, 5];
            vertex.rotate_right(axis);
            format!("v {} {} {}\n", vertex[0], vertex[1], vertex[2])
        });
        let triangles = read(&(vertices.collect::<String>() + "f 1 2 3 4 5 6 7 8"));
        let (x, y) = (axis, (axis + 1) % 3);
        let area = |[a, b, c]: &[[f32; 3]; 3]| {
            ((b[x] - a[x]) * (c[y] - a[y]) - (b[y] - a[y]) * (c[x] - a[x])).abs() / 2.0
        };
        assert_eq!(triangles.iter().map(area).sum::<f32>(), 7.0);
    }
}

#[test]
fn triangles_have_ids_axes_and_the_layers_of_their_groups() {
    let many = "f 1 2 3\n".repeat(5_000);
    let text =
        format!("{VERTICES}f 1 2 3\no house\ng glass roof\n{many}g\nf 1 2 3\no shed\nf 1 2 3");
    let layer =
        |name: &str| Layers::nth(["house", "glass"].iter().position(|it| *it == name)?).ok();
    let file = MeshFile::obj(text.as_bytes()).unwrap();
    let triangles: Vec<_> = file.triangles(7, Up::Y, layer).collect();
    let seen =
        [0, 1, 5_000, 5_001, 5_002].map(|at| (triangles[at].id, triangles[at].layers.bits()));
    assert_eq!(seen, [(7, 0), (8, 3), (5_007, 3), (5_008, 1), (5_009, 0)]);
    assert_eq!(triangles[0].corners[2], [0.0, 3.0, 2.0]);
}

#[test]
fn mistakes_name_their_line() {
    let long = format!("f{}", " 1".repeat(20_000));
    for (line, cause) in [
        ("v 1 nan 1", "finite"),
        ("v 1 1e39 1", "finite"),
        ("v 1,5 1 1", "not a number"),
        ("v 1 1", "cut short"),
        ("f 1 2", "cut short"),
        ("f 1 2 4", "3 vertices"),
        ("f 0 1 2", "3 vertices"),
        ("f 1 2 -9223372036854775808", "3 vertices"),
        ("surf 0 1 0 1 1 2 3", "free-form"),
        (&long, "limit"),
    ] {
        assert_refused(MeshFile::read(format!("{VERTICES}{line}").as_bytes()), &["line 4", cause]);
    }
    assert_refused(MeshFile::read(VERTICES.as_bytes()), &["no triangles"]);
    assert_refused(MeshFile::read(b"FBX\0"), &["neither"]);
}
