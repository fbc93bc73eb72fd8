//! The generated maps are as dense as their descriptions say.

use hitmask::{Crowd, Line};
use hitmask_scenes::{Frame, Point, Scene, Sight, Simulation, Wall, build_map};

fn distance([x, y]: Point, [[x1, y1], [x2, y2]]: Wall) -> f32 {
    let (dx, dy) = (x2 - x1, y2 - y1);
    let along = (((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (x - x1 - along * dx).hypot(y - y1 - along * dy)
}

fn mean_walls_near(eyes: &[Point], walls: &[Wall]) -> usize {
    let near = |&eye| walls.iter().filter(|&&wall| distance(eye, wall) <= Sight::RANGE).count();
    eyes.iter().map(near).sum::<usize>() / eyes.len()
}

#[test]
fn an_eye_has_the_stated_walls_near_it_and_sees_some_of_its_twenty_targets() {
    for (name, expected) in [("sight_rooms", 56..=64), ("sight_caves", 185..=215)] {
        for seed in 1..4 {
            let sight = Sight::named(name, seed).unwrap();
            let eyes: Vec<_> = sight.lookouts.iter().map(|lookout| lookout.eye).collect();
            let near = mean_walls_near(&eyes[..300], &sight.walls);

            let mut crowd = Crowd::new();
            crowd.set_map(build_map(&sight.walls).unwrap());
            let seen = sight.lines().filter(|&[eye, to]| crowd.sees(&Line::new(eye, to).unwrap()));
            let seen = seen.count() / eyes.len();
            assert!(expected.contains(&near), "{name}: {near}");
            assert!((4..16).contains(&seen), "{name}: {seen}");
            assert_eq!(sight.lines().count(), 20 * eyes.len());
            assert!(sight.lines().all(|[[x, y], to]| (to[0] - x).hypot(to[1] - y) < 36.01));
        }
    }
}

#[test]
fn keep_walls_is_keep_among_rooms() {
    let [mut open, mut walled] = ["keep", "keep_walls"]
        .map(|name| Simulation::new(&Scene::named(name).unwrap(), 1).unwrap());
    let mut frames = [Frame::default(), Frame::default()];
    open.advance(&mut frames[0]);
    walled.advance(&mut frames[1]);
    assert_eq!(frames[0], frames[1]);
    assert!(open.walls().is_empty() && walled.skills().iter().all(|skill| skill.walls_block));
    let eyes: Vec<_> = frames[1].casts.iter().map(|cast| cast.position).collect();
    let near = mean_walls_near(&eyes, walled.walls());
    assert!((45..=64).contains(&near), "{near}");
}
