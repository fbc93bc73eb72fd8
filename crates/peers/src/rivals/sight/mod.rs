//! The rivals' ray casters. They differ in how they find the walls near a line; the test of a wall
//! is the same for all.

mod obvhs;
mod parry;
mod viewer;

use crate::engine::Scanner;
use crate::lineup::{Lineup, SightLineup};
use crate::tuning;
use hitmask_scenes::{Point, Sight, Wall};
use std::sync::OnceLock;
pub use viewer::Viewer;

pub trait RayCaster {
    /// Stops at the first wall that blocks the line.
    fn sees(&mut self, line: &Line) -> bool;
}

type Casters = Lineup<[Wall], dyn RayCaster>;

fn casters() -> Casters {
    let mut casters = Casters::new();
    parry::enter(&mut casters);
    obvhs::enter(&mut casters);
    casters
}

/// Adds every variant of every ray caster.
pub fn enter(lineup: &mut SightLineup) {
    for variant in casters().variants {
        lineup.add(variant.engine, variant.settings, move |sight| {
            let caster = (variant.build)(&sight.walls);
            Box::new(Watch { caster, sight: sight.clone(), seen: Vec::new() })
        });
    }
}

/// The variant of any crate that is the fastest among rooms on this machine.
fn fastest_caster(walls: &[Wall]) -> Box<dyn RayCaster> {
    static WINNER: OnceLock<usize> = OnceLock::new();
    let winner = WINNER.get_or_init(|| {
        let mut lineup = SightLineup::new();
        enter(&mut lineup);
        let rooms = Sight::named("sight_rooms", 1).expect("a built-in scene");
        tuning::fastest_scanner(&Vec::from_iter(&lineup.variants), &rooms)
    });
    (casters().variants[*winner].build)(walls)
}

/// A line of sight, or a wall.
#[derive(Clone, Copy)]
pub struct Line {
    start: Point,
    /// From its start to its end.
    span: Point,
}

impl Line {
    #[inline(always)]
    fn new([start, end]: [Point; 2]) -> Self {
        Self { start, span: [end[0] - start[0], end[1] - start[1]] }
    }

    /// In plain `f32`, with no branch and no division. Unlike hitmask's, it may err on a graze.
    #[inline(always)]
    fn is_blocked_by(&self, wall: &Self) -> bool {
        let cross = |a: Point, b: Point| a[0] * b[1] - a[1] * b[0];
        let to_wall = [wall.start[0] - self.start[0], wall.start[1] - self.start[1]];
        // They meet at `along_line / whole` of the line, and `along_wall / whole` of the wall.
        let whole = cross(self.span, wall.span);
        let (along_line, along_wall) = (cross(to_wall, wall.span), cross(to_wall, self.span));
        (along_line * (whole - along_line) > 0.0) & (along_wall * (whole - along_wall) >= 0.0)
    }
}

/// The least and the greatest corner of a wall's bounding box.
fn bounds(&[[x1, y1], [x2, y2]]: &Wall) -> [Point; 2] {
    [[x1.min(x2), y1.min(y2)], [x1.max(x2), y1.max(y2)]]
}

/// A ray caster in a sight scene.
struct Watch {
    caster: Box<dyn RayCaster>,
    sight: Sight,
    seen: Vec<bool>,
}

impl Scanner for Watch {
    fn scan(&mut self) {
        self.seen.clear();
        for lookout in &self.sight.lookouts {
            let sees = |&target| self.caster.sees(&Line::new([lookout.eye, target]));
            self.seen.extend(lookout.targets.iter().map(sees));
        }
    }

    fn report(&self) -> Option<Vec<u64>> {
        Some(crate::engine::numbers_of(&self.seen))
    }
}
