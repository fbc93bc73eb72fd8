//! The scene `sight_floors`: which of the bodies around an eye can it see, among triangles?

use crate::Point;
use crate::level::{Level, Point3};
use crate::random::Random;
use crate::sight::{EYES, Sight, TARGETS};
use hitmask::{Error, Map, Triangle};

const EYE_HEIGHT: f32 = 1.5;
const BODY_HEIGHT: f32 = 2.0;

/// Lines to test against a level's triangles.
#[derive(Clone, Debug, PartialEq)]
pub struct Floors {
    /// The level.
    pub triangles: Vec<[Point3; 3]>,
    /// Each eye with the bodies around it, in no spatial order.
    pub lookouts: Vec<(Point3, Vec<Target>)>,
}

/// A body is seen if either of its points is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The top of its centre.
    pub top: Point3,
    /// The point of its height that is nearest to the eye's level, unless that is its top.
    pub lower: Option<Point3>,
}

impl Floors {
    /// The scene's name.
    pub const NAME: &str = "sight_floors";

    /// How far above the ground everything is looked at.
    pub const CLEARANCE: f32 = 0.5;

    /// The built-in scene.
    pub fn new(seed: u64) -> Self {
        const SIDE: f32 = 400.0;
        let level = Level::new(SIDE, seed);
        let rng = &mut Random::new(seed);
        let lookout = |_| {
            let at: Point = rng.in_square(SIDE - 2.0 * Sight::RANGE).map(|v| v + Sight::RANGE);
            let eye_level = level.elevation(at, rng) + EYE_HEIGHT;
            let target = |_| {
                let [x, y] = rng.near(at, Sight::RANGE);
                let feet = level.elevation([x, y], rng);
                let (lower, top) = (eye_level.max(feet + Self::CLEARANCE), feet + BODY_HEIGHT);
                Target { top: [x, y, top], lower: (lower < top).then_some([x, y, lower]) }
            };
            ([at[0], at[1], eye_level], (0..TARGETS).map(target).collect())
        };
        Self { lookouts: (0..EYES).map(lookout).collect(), triangles: level.triangles }
    }
}

/// A map of these triangles, whose ids count from 1.
///
/// # Errors
/// Those of [`Map::with_mesh`].
pub fn build_mesh(triangles: &[[Point3; 3]]) -> Result<Map, Error> {
    let triangles =
        triangles.iter().zip(1..u64::MAX).map(|(&corners, id)| Triangle::new(id, corners));
    Map::default().with_mesh(triangles, Floors::CLEARANCE)
}
