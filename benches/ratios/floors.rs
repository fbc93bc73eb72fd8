//! How the cost of a mesh grows, and meshes on which a BVH might fall off a cliff.

use crate::pair::{compare, timed};
use hitmask::{Crowd, Line, Sights};
use hitmask_scenes::{Floors, Level, Point3, build_mesh};

type Corners = [Point3; 3];

pub fn building() {
    let [small, large, huge] = [125.0, 400.0, 1_265.0].map(|side| Level::new(side, 1).triangles);
    for (more, fewer, label) in [
        (&large, &small, "100,000 triangles / 10,000"),
        (&huge, &large, "a million triangles / 100,000"),
    ] {
        let [mut job, mut yardstick] =
            [more, fewer].map(|triangles| || timed(|| build_mesh(triangles).unwrap()));
        compare(&format!("building {label}"), &mut job, &mut yardstick);
    }
}

/// `sight_floors` with more triangles, and all of it moved by `shift` along both axes of the plane.
fn scene(more: impl Iterator<Item = Corners>, shift: f32) -> (Crowd, Vec<Line>) {
    let floors = Floors::new(1);
    let shifted = |[x, y, elevation]: Point3| [x + shift, y + shift, elevation];
    let triangles =
        floors.triangles.iter().copied().chain(more).map(|corners| corners.map(shifted));
    let mut crowd = Crowd::new();
    crowd.set_map(build_mesh(&Vec::from_iter(triangles)).unwrap());
    let line = |ends: [Point3; 2]| {
        let [from, to] = ends.map(shifted);
        Line::new([from[0], from[1]], [to[0], to[1]]).unwrap().elevations(from[2], to[2]).unwrap()
    };
    let ends = floors
        .lookouts
        .iter()
        .flat_map(|(eye, targets)| targets.iter().map(|target| [*eye, target.top]));
    (crowd, ends.map(line).collect())
}

pub fn cliffs() {
    let usual = scene([].into_iter(), 0.0);
    // Layers of rock and sky, each of which covers the level.
    let layer = |n: i16| {
        let elevation = f32::from(n) + 20.0_f32.copysign(n.into());
        [[-1e4, -1e4, elevation], [1e4, -1e4, elevation], [0.0, 1e4, elevation + 0.5]]
    };
    let blade = |n: u16| {
        let (sin, cos) = f32::from(n).sin_cos();
        [[200.0 - cos, 200.0 - sin, -5.0], [200.0 + cos, 200.0 + sin, -5.0], [200.0, 200.0, 9.0]]
    };
    for (label, odd) in [
        ("with 1,000 huge triangles", scene((-500..500).map(layer), 0.0)),
        ("with 5,000 triangles on one spot", scene((0..5_000).map(blade), 0.0)),
        ("300,000 units from the origin", scene([].into_iter(), 3e5)),
    ] {
        let [mut job, mut yardstick] = [&odd, &usual].map(|(crowd, lines)| {
            let mut sights = Sights::new();
            move || timed(|| crowd.sees_many(lines, &mut sights).len())
        });
        compare(&format!("sight {label} / `sight_floors`"), &mut job, &mut yardstick);
        let [mut job, mut yardstick] = [&odd, &usual].map(|(crowd, lines)| {
            let mut stops = Vec::new();
            move || timed(|| crowd.first_walls(lines, &mut stops))
        });
        compare("the same for a line's first wall", &mut job, &mut yardstick);
    }
}
