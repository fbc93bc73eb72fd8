//! Any walls, doors, triangles and lines: the index and the lanes say what testing each wall says,
//! sight is mutual, a line stops strictly before the first wall that it meets, and the ground is the
//! highest that any triangle gives.
#![no_main]

#[allow(dead_code)]
mod recipe;

use hitmask::{Backend, Crowd, Ground, Line, Map, Sights};
use recipe::{MeshRecipe, Point, WallRecipe, point};

/// An eye; the ends of its lines, with their elevations; walls, each with whether it is a door; and a mesh.
type Input = (Point, Vec<(Point, i8)>, Vec<(WallRecipe, bool)>, MeshRecipe);

fn ground_of_each_triangle(map: &Map, at: [f32; 2], elevation: f32) -> Option<Ground> {
    let mut crowd = Crowd::new();
    let grounds = map.triangles().filter_map(|triangle| {
        crowd.set_map(Map::default().with_mesh([triangle], map.clearance()).unwrap());
        crowd.ground(at, elevation).ok()?
    });
    grounds
        .max_by(|a, b| (a.elevation, b.triangle).partial_cmp(&(b.elevation, a.triangle)).unwrap())
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let ((eye, ends, walls, mesh), mut crowd) = (input, Crowd::new());
    let those = |are_doors: bool| {
        walls.iter().filter(move |wall| wall.1 == are_doors).map(|wall| wall.0.build())
    };
    let Ok(map) = Map::new(those(false)).and_then(|map| mesh.add_to(&map)) else { return };
    crowd.set_map(map);
    those(true).for_each(|door| _ = crowd.add_door(door));
    let both_ways = |&(end, level): &(Point, i8)| {
        let there = Line::new(point(eye), point(end)).ok()?.elevations(0.0, level.into()).ok()?;
        Some((there, Line::new(point(end), point(eye)).ok()?.elevations(level.into(), 0.0).ok()?))
    };
    let (lines, back): (Vec<_>, Vec<_>) = ends.iter().filter_map(both_ways).unzip();

    let feet = || ends.iter().take(3).map(|&(end, level)| (point(end), f32::from(level)));
    let grounds =
        Vec::from_iter(feet().map(|(at, level)| ground_of_each_triangle(crowd.map(), at, level)));

    let mut answers = Backend::available().map(|backend| {
        crowd.set_backend(backend).unwrap();
        let seen = crowd.sees_many(&lines, &mut Sights::new()).to_vec();
        for lines in [&lines, &back] {
            assert!(lines.iter().map(|line| crowd.sees(line)).eq(seen.iter().copied()));
        }
        let stops: Vec<_> = lines.iter().map(|line| crowd.first_wall(line)).collect();
        assert!(seen.iter().zip(&stops).all(|(&is_seen, stop)| is_seen || stop.is_some()));
        for (end, _) in &ends {
            let first_wall = |to| crowd.first_wall(&Line::new(point(eye), to).ok()?);
            assert_eq!(first_wall(point(*end)).and_then(|stop| first_wall(stop.position)), None);
        }
        let found = feet().map(|(at, level)| crowd.ground(at, level).ok().flatten());
        assert_eq!(Vec::from_iter(found), grounds);
        seen
    });
    let first = answers.next().unwrap();
    assert!(answers.all(|answer| answer == first));
});
