//! Points, frames and boxes.

pub type Point = [f64; 2];

pub fn widened(point: [f32; 2]) -> Point {
    point.map(f64::from)
}

pub fn minus([x, y]: Point, [by_x, by_y]: Point) -> Point {
    [x - by_x, y - by_y]
}

pub fn plus([x, y]: Point, [by_x, by_y]: Point) -> Point {
    [x + by_x, y + by_y]
}

pub fn distance(from: Point, to: Point) -> f64 {
    let [x, y] = minus(to, from);
    (x * x + y * y).sqrt()
}

pub fn between(from: Point, to: Point, share: f64) -> Point {
    plus(from, minus(to, from).map(|part| part * share))
}

pub fn polar(radius: f64, radians: f64) -> Point {
    [radius * radians.cos(), radius * radians.sin()]
}

pub fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

pub fn gap_to_segment(point: Point, [from, to]: [Point; 2]) -> f64 {
    let (along, away) = (minus(to, from), minus(point, from));
    let squared = along[0] * along[0] + along[1] * along[1];
    let share = (away[0] * along[0] + away[1] * along[1]) / squared.max(f64::MIN_POSITIVE);
    distance(point, between(from, to, share.clamp(0.0, 1.0)))
}

/// An origin, and the vector of its +x. That is of length 1, unless the frame scales.
#[derive(Clone, Copy)]
pub struct Frame {
    pub origin: Point,
    pub facing: Point,
}

impl Frame {
    pub const WORLD: Self = Self { origin: [0.0; 2], facing: [1.0, 0.0] };

    pub fn outward(&self, [x, y]: Point) -> Point {
        let [cos, sin] = self.facing;
        plus(self.origin, [x * cos - y * sin, x * sin + y * cos])
    }

    /// For a frame that does not scale.
    pub fn inward(&self, point: Point) -> Point {
        let ([x, y], [cos, sin]) = (minus(point, self.origin), self.facing);
        [x * cos + y * sin, y * cos - x * sin]
    }
}

/// A box along the axes.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// The box around some points, or the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold(Self { min: first, max: first }, |Self { min, max }, [x, y]| Self {
            min: [min[0].min(x), min[1].min(y)],
            max: [max[0].max(x), max[1].max(y)],
        })
    }

    pub fn size(&self) -> Point {
        minus(self.max, self.min)
    }

    pub fn longer_side(&self) -> f64 {
        self.size()[0].max(self.size()[1])
    }

    pub fn centre(&self) -> Point {
        between(self.min, self.max, 0.5)
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { min: minus(self.min, [by; 2]), max: plus(self.max, [by; 2]) }
    }

    /// 0 for a point inside.
    pub fn gap(&self, point: Point) -> f64 {
        distance(point, [0, 1].map(|axis| point[axis].max(self.min[axis]).min(self.max[axis])))
    }

    pub fn holds(&self, point: Point) -> bool {
        self.meets(&Self { min: point, max: point })
    }

    pub fn meets(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }
}
