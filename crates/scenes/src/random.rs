//! The random draws. Sines and logarithms come from `libm`, so that no platform differs.

use crate::{Point, Span};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;
use std::f32::consts::TAU;

#[derive(Clone, Debug)]
pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A separate stream for maps, so that adding walls changes neither the crowd nor the ticks.
    pub fn for_maps(seed: u64) -> Self {
        Self::new(seed ^ 0x3a11)
    }

    pub fn within(&mut self, [least, greatest]: Span) -> f32 {
        least + (greatest - least) * self.0.random::<f32>()
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.0.random::<f32>() < share
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.random_range(0..end)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// Visits exactly `wanted` of the numbers below `end`, or all of them, in ascending order.
    pub fn choose(
        &mut self,
        mut wanted: usize,
        end: usize,
        mut visit: impl FnMut(&mut Self, usize),
    ) {
        for number in 0..end {
            if wanted == 0 {
                break;
            }
            if self.below(end - number) < wanted {
                wanted -= 1;
                visit(self, number);
            }
        }
    }

    pub fn direction(&mut self) -> Point {
        direction(self.within([0.0, TAU]))
    }

    /// A point uniform in the square from the origin to `side` along each axis.
    pub fn in_square(&mut self, side: f32) -> Point {
        [(); 2].map(|()| self.within([0.0, side]))
    }

    /// A point uniform in the disc of `radius` around `centre`.
    pub fn near(&mut self, centre: Point, radius: f32) -> Point {
        let distance = radius * self.within([0.0, 1.0]).sqrt();
        self.at_distance(centre, distance)
    }

    pub fn gaussian(&mut self, centre: Point, sigma: f32) -> Point {
        let distance = sigma * (-2.0 * libm::logf(1.0 - self.within([0.0, 1.0]))).sqrt();
        self.at_distance(centre, distance)
    }

    pub fn at_distance(&mut self, [x, y]: Point, distance: f32) -> Point {
        let [cos, sin] = self.direction();
        [x + distance * cos, y + distance * sin]
    }
}

/// The unit vector at an angle from the first axis.
pub(crate) fn direction(radians: f32) -> Point {
    let (sin, cos) = libm::sincosf(radians);
    [cos, sin]
}
