//! Any walls, doors and lines: the index and the lanes say what testing each wall says, sight is
//! mutual, and a line stops strictly before the first wall that it meets.
#![no_main]

#[allow(dead_code)]
mod recipe;

use hitmask::{Backend, Crowd, Line, Map, Sights};
use recipe::{Point, WallRecipe, point};

/// An eye; the ends of its lines, with their elevations; and walls, each with whether it is a door.
type Input = (Point, Vec<(Point, i8)>, Vec<(WallRecipe, bool)>);

libfuzzer_sys::fuzz_target!(|input: Input| {
    let ((eye, ends, walls), mut crowd) = (input, Crowd::new());
    let those = |are_doors: bool| {
        walls.iter().filter(move |wall| wall.1 == are_doors).map(|wall| wall.0.build())
    };
    let Ok(map) = Map::new(those(false)) else { return };
    crowd.set_map(map);
    those(true).for_each(|door| _ = crowd.add_door(door));
    let both_ways = |&(end, level): &(Point, i8)| {
        let there = Line::new(point(eye), point(end)).ok()?.elevations(0.0, level.into()).ok()?;
        Some((there, Line::new(point(end), point(eye)).ok()?.elevations(level.into(), 0.0).ok()?))
    };
    let (lines, back): (Vec<_>, Vec<_>) = ends.iter().filter_map(both_ways).unzip();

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
        seen
    });
    let first = answers.next().unwrap();
    assert!(answers.all(|answer| answer == first));
});
