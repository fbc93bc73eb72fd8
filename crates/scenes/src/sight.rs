//! The sight scenes: which of the bodies around an eye can it see?

use crate::maps::{self, BODY_WIDTH, Cave};
use crate::random::Random;
use crate::{Point, Wall};

/// Lines to test against a map's walls, with no shape and no crowd.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    /// The map.
    pub walls: Vec<Wall>,
    /// The eyes and their targets, in no spatial order.
    pub lookouts: Vec<Lookout>,
}

/// An eye, and what it looks at.
#[derive(Clone, Debug, PartialEq)]
pub struct Lookout {
    /// Where the lines start.
    pub eye: Point,
    /// Where the lines end.
    pub targets: Vec<Point>,
}

/// Enough eyes that no branch predictor learns the answers.
pub(crate) const EYES: usize = 1_000;
pub(crate) const TARGETS: usize = 20;

impl Sight {
    /// The built-in sight scenes.
    pub const NAMES: [&str; 2] = ["sight_rooms", "sight_caves"];

    /// How far from its eye a target may stand: twenty times the width of a body.
    pub const RANGE: f32 = 20.0 * BODY_WIDTH;

    /// One of [`Self::NAMES`].
    pub fn named(name: &str, seed: u64) -> Option<Self> {
        match name {
            "sight_rooms" => {
                let side = 500.0;
                Some(Self::scattered(maps::rooms(side, seed), side, |_| true, seed))
            }
            "sight_caves" => {
                let side = 280.0;
                let cave = Cave::new(side, seed);
                Some(Self::scattered(cave.walls(), side, |point| cave.is_free(point), seed))
            }
            _ => None,
        }
    }

    /// Eyes stay far enough from the map's edge that their targets are on it.
    fn scattered(walls: Vec<Wall>, side: f32, is_free: impl Fn(Point) -> bool, seed: u64) -> Self {
        let mut rng = Random::new(seed);
        let mut free_spot = |draw: &dyn Fn(&mut Random) -> Point| loop {
            let spot = draw(&mut rng);
            if is_free(spot) {
                break spot;
            }
        };
        let lookout = |_| {
            let eye =
                free_spot(&|rng| rng.in_square(side - 2.0 * Self::RANGE).map(|v| v + Self::RANGE));
            let targets = (0..TARGETS).map(|_| free_spot(&|rng| rng.near(eye, Self::RANGE)));
            Lookout { eye, targets: targets.collect() }
        };
        Self { lookouts: (0..EYES).map(lookout).collect(), walls }
    }

    /// Every line, from the eye to the target, lookout after lookout.
    pub fn lines(&self) -> impl Iterator<Item = [Point; 2]> {
        self.lookouts
            .iter()
            .flat_map(|Lookout { eye, targets }| targets.iter().map(|&to| [*eye, to]))
    }
}
