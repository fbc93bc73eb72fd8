//! Seeded shapes, poses and crowds. Nothing here calls the platform's maths, so a seed gives the
//! same bits on every CPU.

use hitmask::Triangle;
use hitmask::{Body, GroupKind, Layers, Pose, Shape, ValueKind, Wall, limits};
use rand::{RngCore, SeedableRng};

pub struct Chance(rand_pcg::Pcg64Mcg);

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

    /// A point on a grid of quarters, which `f32` holds exactly, so that ties are frequent.
    pub fn on_grid(&mut self, centre: [f32; 2], spread: f32) -> [f32; 2] {
        self.near(centre, spread).map(|value| libm::roundf(value * 4.0) / 4.0)
    }

    /// A whole number from `-max` to `max`.
    pub fn whole(&mut self, max: usize) -> f32 {
        self.below(2 * max + 1) as f32 - max as f32
    }

    /// A wall, mostly short, and at times with layers, a bottom or a top.
    pub fn wall(&mut self, id: u64, centre: [f32; 2], spread: f32) -> Wall {
        let from = self.on_grid(centre, spread);
        let length = self.pick(&[1.0, 4.0, 4.0, 20.0]);
        let wall = Wall::new(id, from, self.on_grid(from, length));
        let wall = wall.layers(Layers::from_bits(self.below(4) as u64));
        match self.below(9) {
            0 => wall.top(self.whole(3)),
            1 => wall.bottom(self.whole(3)),
            2 => wall.bottom(-1.0).top(2.0),
            _ => wall,
        }
    }

    /// A triangle with its corners on the grid: mostly small, and at times level, upright or in a layer.
    pub fn triangle(&mut self, id: u64, centre: [f32; 2], spread: f32) -> Triangle {
        let middle = self.on_grid(centre, spread);
        let size = if self.one_in(12) { spread } else { 4.0 };
        let mut corners = [(); 3].map(|()| {
            let [x, y] = self.on_grid(middle, size);
            [x, y, self.whole(10) / 2.0]
        });
        match self.below(4) {
            0 => corners = corners.map(|[x, y, _]| [x, y, corners[0][2]]),
            1 => corners[1] = [corners[0][0], corners[0][1], corners[1][2]],
            _ => {}
        }
        let layers = if self.one_in(4) { 1 + self.below(3) as u64 } else { 0 };
        Triangle::new(id, corners).layers(Layers::from_bits(layers))
    }

    /// A body on the grid, with everything that a body can have but parts.
    pub fn full_body(&mut self, id: u64, centre: [f32; 2], spread: f32) -> Body {
        let mut body = Body::new(id, self.on_grid(centre, spread))
            .radius(self.size(1.5))
            .elevation(self.whole(4))
            .height(self.pick(&[0.0, 0.0, 2.0, 5.0]))
            .facing_deg(self.degrees())
            .layers(self.layers());
        for (&kind, groups) in GroupKind::ALL.iter().zip([2, 4, 9, 200]) {
            body = body.group(kind, self.below(groups) as u32);
        }
        for (&kind, step) in ValueKind::ALL.iter().zip([1.0, -0.5, 1e-40, 1e30]) {
            body = body.value(kind, self.whole(9) * step);
        }
        body
    }

    pub fn parts(&mut self) -> Vec<[f32; 3]> {
        let count = self.pick(&[1, 2, 3, 9, limits::BODY_PARTS]);
        let mut part = || [self.within(-7.0, 7.0), self.within(-3.0, 3.0), self.size(1.0)];
        (0..count).map(|_| part()).collect()
    }

    pub fn size(&mut self, max: f32) -> f32 {
        if self.one_in(12) { 0.0 } else { self.within(0.0, max) }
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
        let max = if self.one_in(50) { 115.0 } else { 2.0 };
        Body::new(id, self.near(centre, spread))
            .radius(self.size(max))
            .elevation(self.below(9) as f32 - 4.0)
            .layers(self.layers())
    }

    /// Layers, mostly one of a few common sets, so that both kinds of grid are used.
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
        let outer = star(8.0, 20.0);
        let hole = star(1.0, 6.0);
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
