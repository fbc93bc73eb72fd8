//! The loaders of `hitmask::maps`.

mod glb;
mod grid;
mod obj;
mod tmx;

use std::fmt::{Debug, Display};

#[track_caller]
fn assert_refused(outcome: Result<impl Debug, impl Display>, words: &[&str]) {
    let message = outcome.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} in {message}");
    assert!(!message.contains("--"), "a flag in {message}");
}

fn corners(file: &hitmask::maps::MeshFile) -> Vec<[[f32; 3]; 3]> {
    file.triangles(1, hitmask::maps::Up::Z, |_| None).map(|it| it.corners).collect()
}

/// The least x and y, and the greatest.
fn bounds(walls: &[hitmask::Wall]) -> [f32; 4] {
    let ends = walls.iter().flat_map(|wall| [wall.from, wall.to]);
    ends.fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |[a, b, c, d], [x, y]| {
        [a.min(x), b.min(y), c.max(x), d.max(y)]
    })
}
