//! How the costs of walls grow, and maps on which an index might fall off a cliff.

use crate::pair::{compare, timed};
use hitmask::{Crowd, Line, Sights};
use hitmask_scenes::{Point, Sight, Wall, build_map, rooms};
use std::time::Duration;

fn rooms_of(count: usize) -> Vec<Wall> {
    // A square unit of rooms has a little more than this.
    const DENSITY: f32 = 0.013;
    rooms((count as f32 / DENSITY).sqrt(), 1)[..count].to_vec()
}

fn crowd_among(walls: &[Wall]) -> Crowd {
    let mut crowd = Crowd::new();
    crowd.set_map(build_map(walls).unwrap());
    crowd
}

fn time_building(walls: &[Wall]) -> Duration {
    timed(|| build_map(walls).unwrap())
}

pub fn doors() {
    let door = |id: u64| hitmask::Wall::new(id, [id as f32, 3.0], [id as f32, 7.0]);
    let [mut small, mut huge] = [100, 1_000_000].map(|walls| {
        let mut crowd = crowd_among(&rooms_of(walls));
        (0..50).for_each(|id| crowd.add_door(door(id)).unwrap());
        move || {
            timed(|| {
                for id in (0..50).cycle().take(1_000) {
                    crowd.remove_door(id).unwrap();
                    crowd.add_door(door(id)).unwrap();
                }
            })
        }
    });
    compare("removing and adding 1,000 doors among a million walls / 100", &mut huge, &mut small);
}

pub fn maps() {
    for (count, label) in [(100_000, "100,000 walls / 10,000"), (1_000_000, "a million / 100,000")]
    {
        let [more, fewer] = [count, count / 10].map(rooms_of);
        let label = format!("building {label}");
        compare(&label, &mut || time_building(&more), &mut || time_building(&fewer));
    }
}

/// A sight scene, ready to be asked.
struct View {
    walls: Vec<Wall>,
    crowd: Crowd,
    lines: Vec<Line>,
}

impl View {
    /// `sight_rooms` with more walls, and all of it moved by `shift` along both axes.
    fn new(more_walls: impl Iterator<Item = Wall>, shift: f32) -> Self {
        let sight = Sight::named("sight_rooms", 1).unwrap();
        let shifted = |ends: [Point; 2]| ends.map(|end| end.map(|v| v + shift));
        let walls: Vec<_> = sight.walls.iter().copied().chain(more_walls).map(shifted).collect();
        let lines = sight.lines().map(shifted).map(|[from, to]| Line::new(from, to).unwrap());
        Self { crowd: crowd_among(&walls), lines: lines.collect(), walls }
    }

    fn against(&self, label: &str, usual: &Self) {
        let [mut job, mut yardstick] = [self, usual].map(|view| {
            let mut sights = Sights::new();
            move || timed(|| view.crowd.sees_many(&view.lines, &mut sights).len())
        });
        compare(&format!("sight {label} / `sight_rooms`"), &mut job, &mut yardstick);
        let [mut job, mut yardstick] = [self, usual].map(|view| {
            let mut stops = Vec::new();
            move || timed(|| view.crowd.first_walls(&view.lines, &mut stops))
        });
        compare("the same for a line's first wall", &mut job, &mut yardstick);
        let [mut job, mut yardstick] = [self, usual].map(|view| || time_building(&view.walls));
        let more = self.walls.len() as f32 / usual.walls.len() as f32;
        compare(&format!("the same for building, {more:.1}× the walls"), &mut job, &mut yardstick);
    }
}

pub fn cliffs() {
    let usual = View::new([].into_iter(), 0.0);
    // Diagonals, of which ten cross the map, although the boxes of all cover it.
    let long = (-500..500).map(|n| 100.0 * n as f32).map(|y| [[-1e5, y - 1e5], [1e5, y + 1e5]]);
    View::new(long, 0.0).against("with 1,000 very long walls", &usual);
    let spoke = |n: u16| {
        let (sin, cos) = f32::from(n).sin_cos();
        [[250.0 - cos, 250.0 - sin], [250.0 + cos, 250.0 + sin]]
    };
    View::new((0..5_000).map(spoke), 0.0).against("with 5,000 walls on one spot", &usual);
    View::new([].into_iter(), 1e6).against("a million units from the origin", &usual);
}
