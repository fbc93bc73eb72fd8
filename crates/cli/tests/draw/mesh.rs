//! A mesh, seen from above at a cast's level.

use crate::{Desk, numbers, of_class, page_data, verdicts, words};
use roxmltree::Document;
use std::fmt::Write;

/// A ground of two triangles that turn different ways, a deck at 5, and on that an upright face.
const STOREYS: &str = "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3\nf 1 4 3\n\
                       v -6 -4 5\nv 6 -4 5\nv 0 6 5\nf 5 6 7\n\
                       v 2 -2 5\nv 2 2 5\nv 2 0 9\nf 8 9 10\n";
const FLAGS: [&str; 4] = ["--plane", "xy", "--clearance", "0.5"];

fn desk(mesh: &str, casts: &str) -> Desk {
    let skills = "nova = { shape = 'circle', radius = 8 }
        peek = { shape = 'circle', radius = 8, eye_height = 3 }
        meteor = { shape = 'circle', radius = 2, at = 'target', placed_in_sight = false }
        bolt = { shape = 'circle', radius = 0.1, motion = 'straight', speed = 20, range = 8 }";
    let crowd = "id,x,y,z,height\nunder,-1,1,0,1\nguard,0,-1,5,2\n";
    let casts = format!("skill,x,y,z,caster,target\n{casts}");
    let mut desk =
        Desk::new(&[("skills", skills), ("crowd", crowd), ("casts", &casts), ("mesh", mesh)]);
    desk.flags.extend(FLAGS.map(String::from));
    desk
}

#[test]
fn each_cast_has_the_level_of_its_shape_and_its_eye() {
    let casts = "nova,0,0,0,,\nnova,0,0,,guard,\npeek,0,0,5,guard,\nmeteor,0,0,0,under,guard\n\
                 bolt,0,0,,guard,\n";
    let data = page_data(&desk(STOREYS, casts).draw("it.html", &[]));
    let levels = data["casts"].as_array().unwrap().iter().map(|cast| &cast["level"]);
    let levels = levels.map(|it| [it["floor"].as_f64().unwrap(), numbers(&it["tops"])[3]]);
    assert_eq!(
        Vec::from_iter(levels),
        [[0.0, 0.5], [5.0, 7.0], [5.0, 8.0], [5.0, 7.0], [5.0, 7.0]]
    );
    assert_eq!(data["level"]["floor"], 5);
}

#[test]
fn a_picture_shades_the_storeys_and_cuts_at_the_eye() {
    let corners = |svg: &str, class| {
        let svg = Document::parse(svg).unwrap();
        let paths = of_class(&svg, class).into_iter().filter_map(|it| it.attribute("d"));
        paths.map(|data| data.matches(['M', 'L']).count()).sum::<usize>()
    };
    let desk = desk(STOREYS, "nova,0,0,0,,\nnova,0,0,5,,\n");
    let classes = ["floor", "below", "above", "cut"];
    let [low, high] = ["1", "2"].map(|label| desk.draw("it.svg", &["--cast", label]));
    assert_eq!(classes.map(|class| corners(&low, class)), [4, 0, 3, 0]);
    assert_eq!(classes.map(|class| corners(&high, class)), [3, 4, 0, 2]);
    assert_eq!(corners(&high, "triangle"), 3);
    assert!(high.contains("floor at 5") && high.contains("mesh at eye level, 5.5"));
    assert!(desk.draw("it.svg", &[]).contains("casts on other levels: 1"));
}

#[test]
fn a_triangle_is_called_one() {
    let desk = desk(STOREYS, "nova,0,0,5,,\nbolt,0,0,5,,\n");
    assert_eq!(verdicts(&page_data(&desk.draw("it.html", &[])), "under"), ["hidden by triangle 3"]);
    let svg = desk.draw("it.svg", &[]);
    let svg = Document::parse(&svg).unwrap();
    assert!(words(&svg).contains(&"met triangle 4 at 100 ms"));
    let explained = desk.succeed("run", &["--explain", "under", "--format", "csv"]);
    assert!(explained.contains(",hidden,,hidden by triangle 3,,3,"), "{explained}");
}

#[test]
fn a_large_mesh_keeps_what_is_near_each_cast() {
    let mut mesh = String::from("v -1e5 -1e5 -9\nv 1e5 -1e5 -9\nv 0 1e5 -9\nf 1 2 3\n");
    for x in 0..60_000 {
        writeln!(mesh, "v {x} 0 0\nv {x} 1 0\nv {x}.5 0 0\nf -1 -2 -3").unwrap();
    }
    let desk = desk(&mesh, "nova,0,0,0,,\nnova,60000,0,0,,\n");
    let mesh = &page_data(&desk.draw("it.html", &[]))["mesh"];
    assert_eq!(mesh["leftOut"], 10_001);
    let has = |x| mesh["vertices"].as_array().unwrap().iter().any(|vertex| vertex[0] == x);
    assert_eq!([-100_000, 0, 30_000, 59_999].map(has), [true, true, false, true]);
    assert!(desk.draw("it.svg", &[]).contains("10001 far triangles left out"));
    assert!(desk.attempt("draw", &["--out", "it.svg"]).stderr.is_empty());
}

#[test]
fn triangles_that_are_left_out_under_a_cast_get_a_warning() {
    let mesh = format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{}", "f 1 2 3\n".repeat(50_001));
    let output = desk(&mesh, "nova,0,0,0,,\n").attempt("draw", &["--out", "it.svg"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("too many triangles"));
}
