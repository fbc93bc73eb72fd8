//! Seeded shapes, poses and crowds. Nothing here calls the platform's maths, so a seed gives the
//! same bits on every CPU.

use hitmask::{Backend, Body, Crowd, Handle, Layers, Pose, Shape};
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rand::{RngCore, SeedableRng};

pub struct Chance(rand_pcg::Pcg64Mcg);

/// Runs a property on `cases` seeds, and names the one that fails. `PROPTEST_CASES` asks for more.
pub fn property(cases: u32, check: impl Fn(&mut Chance)) {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |more| more.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1);
    let config = Config {
        cases,
        rng_seed,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&any::<u64>(), |seed| {
        check(&mut Chance::new(seed));
        Ok(())
    });
    outcome.unwrap();
}

/// The back ends that must agree bit for bit.
pub fn exact_backends() -> impl Iterator<Item = Backend> {
    Backend::available().filter(|&backend| backend != Backend::Reference)
}

pub fn on_backend(crowd: &Crowd, backend: Backend) -> Crowd {
    let mut crowd = crowd.clone();
    crowd.set_backend(backend).unwrap();
    crowd
}

pub fn crowd_of(bodies: &[Body]) -> (Crowd, Vec<Handle>) {
    let mut crowd = Crowd::new();
    let handles = crowd.insert_many(bodies).unwrap();
    (crowd, handles)
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(SeedableRng::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    pub fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    pub fn within(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn near(&mut self, centre: [f32; 2], spread: f32) -> [f32; 2] {
        centre.map(|value| value + self.within(-spread, spread))
    }

    pub fn size(&mut self, most: f32) -> f32 {
        if self.one_in(12) { 0.0 } else { self.within(0.0, most) }
    }

    pub fn degrees(&mut self) -> f32 {
        if self.one_in(4) {
            90.0 * self.below(8) as f32 - 360.0
        } else {
            self.within(-720.0, 720.0)
        }
    }

    pub fn origin(&mut self) -> [f32; 2] {
        let far = self.pick(&[0.0, 0.0, 17_000.0, 300_000.0]);
        self.near([far, -far], 50.0)
    }

    /// A pose with an aim point, so that every shape can be placed at it.
    pub fn pose(&mut self, origin: [f32; 2]) -> Pose {
        let pose = Pose::new(origin).toward(self.near(origin, 10.0));
        if self.one_in(2) { pose } else { pose.facing_deg(self.degrees()) }
    }

    pub fn body(&mut self, id: u64, centre: [f32; 2], spread: f32) -> Body {
        let most = if self.one_in(50) { 115.0 } else { 2.0 };
        Body::new(id, self.near(centre, spread))
            .radius(self.size(most))
            .elevation(self.below(9) as f32 - 4.0)
            .layers(self.layers())
    }

    /// Mostly one of a few common sets, so that both kinds of grid are used.
    pub fn layers(&mut self) -> Layers {
        let bits =
            if self.one_in(6) { self.below(16) as u64 | 1 << 63 } else { self.pick(&[1, 2, 5]) };
        Layers::from_bits(bits)
    }

    /// A circle, ring or sector.
    pub fn round_shape(&mut self) -> Shape {
        let radius = self.size(20.0);
        let inner = radius * self.pick(&[0.0, 0.0, 0.3, 0.8, 1.0]);
        let any_angle = self.within(0.5, 359.5);
        let angle = self.pick(&[360.0, 360.0, 90.0, 180.0, 270.0, any_angle, any_angle]);
        self.displaced(Shape::ring_sector(inner, radius, angle).unwrap())
    }

    pub fn shape(&mut self) -> Shape {
        let (length, width) = (self.size(25.0), self.size(10.0));
        let shape = match self.below(12) {
            0..4 => return self.round_shape(),
            4 => Shape::rect(length, width),
            5 => Shape::rect_with_back(length, width, self.size(9.0)),
            6 => Shape::rect_to_aim(width, self.size(3.0)),
            7 => Shape::trapezoid(length, width, self.size(20.0)),
            8 => Shape::capsule(length, width / 2.0),
            9 => Shape::cross(length, width),
            10 => Ok(self.polygon()),
            _ => Shape::union([self.shape(), self.shape()]),
        };
        self.displaced(shape.unwrap())
    }

    /// A jagged star, large enough at times to be searched by chains of edges, perhaps with a hole.
    pub fn polygon(&mut self) -> Shape {
        let corners = self.pick(&[8, 12, 17, 70]);
        let mut star = |low: f32, high: f32| -> Vec<[f32; 2]> {
            let corner = |i| {
                let (sin, cos) = libm::sincosf(std::f32::consts::TAU * i as f32 / corners as f32);
                let depth = self.within(low, high);
                [cos * depth, sin * depth]
            };
            (0..corners).map(corner).collect()
        };
        let (outer, hole) = (star(8.0, 20.0), star(1.0, 6.0));
        Shape::polygon_with_holes(outer, self.one_in(2).then_some(hole)).unwrap()
    }

    fn displaced(&mut self, mut shape: Shape) -> Shape {
        if self.one_in(4) {
            shape = shape.turned_deg(self.degrees()).unwrap();
        }
        if self.one_in(4) {
            let [forward, side] = self.near([0.0; 2], 15.0);
            shape = shape.offset(forward, side).unwrap();
        }
        shape
    }
}
