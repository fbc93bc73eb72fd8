//! Lines against walls, in whole numbers.

use hitmask::{Body, Layers, Wall};
use std::cmp::Ordering;

/// A line from one point to another, each with an elevation that is a whole number.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub layers: Option<Layers>,
}

/// A share of a ray, as a fraction.
#[derive(Clone, Copy, Debug)]
struct Share(i128, i128);

impl Share {
    /// By continued fractions, since the cross products would overflow.
    fn compare(self, other: Self) -> Ordering {
        let wholes = (self.0 / self.1).cmp(&(other.0 / other.1));
        wholes.then_with(|| match (self.0 % self.1, other.0 % other.1) {
            (own @ 1.., theirs @ 1..) => Self(other.1, theirs).compare(Self(self.1, own)),
            (own, theirs) => own.cmp(&theirs),
        })
    }
}

fn whole(value: f32) -> i128 {
    let scaled = f64::from(value) * f64::from(1 << 26);
    assert_eq!(scaled as i64 as f64, scaled, "{value} is too fine for the model");
    (scaled as i64).into()
}

/// Twice the area of a triangle, with its sign.
fn area(corners: [[f32; 2]; 3]) -> i128 {
    let [[ax, ay], [bx, by], [cx, cy]] = corners.map(|corner| corner.map(whole));
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

impl Ray {
    pub fn level([x1, y1]: [f32; 2], [x2, y2]: [f32; 2]) -> Self {
        Self { from: [x1, y1, 0.0], to: [x2, y2, 0.0], layers: None }
    }

    /// Those from an eye to a body's top, and to the point of its height nearest to the eye's level.
    pub fn to_body(from: [f32; 3], body: &Body, layers: Option<Layers>) -> [Self; 2] {
        let ([x, y], top) = (body.position, body.elevation + body.height);
        [top, from[2].clamp(body.elevation, top)].map(|level| Self {
            from,
            to: [x, y, level],
            layers,
        })
    }

    /// Where it reaches a wall from strictly one side.
    fn meets(&self, wall: &Wall) -> Option<Share> {
        let ([x1, y1, low], [x2, y2, high]) = (self.from, self.to);
        let [before, after] = [[x1, y1], [x2, y2]].map(|end| area([wall.from, wall.to, end]));
        if before == 0 || before.signum() == after.signum() {
            return None;
        }
        let sides = [wall.from, wall.to].map(|end| area([[x1, y1], [x2, y2], end]).signum());
        let (before, after) = (before.abs(), after.abs());
        let over = |level: f32| (low - level) as i128 * after + (high - level) as i128 * before;
        let counts = sides[0] * sides[1] <= 0
            && (wall.layers == Layers::NONE
                || self.layers.is_none_or(|it| it.intersects(wall.layers)))
            && (wall.bottom.is_infinite() || over(wall.bottom) >= 0)
            && (wall.top.is_infinite() || over(wall.top) <= 0);
        counts.then_some(Share(before, before + after))
    }

    /// The id of the first wall that a shot would meet, and after which share of the ray.
    pub fn first_wall(&self, walls: &[Wall]) -> Option<(u64, f64)> {
        let met = walls.iter().filter_map(|wall| Some((self.meets(wall)?, wall.id)));
        let (share, id) = met.min_by(|a, b| a.0.compare(b.0).then(a.1.cmp(&b.1)))?;
        Some((id, share.0 as f64 / share.1 as f64))
    }

    pub fn is_free(&self, walls: &[Wall]) -> bool {
        walls.iter().filter_map(|wall| self.meets(wall)).all(|share| share.0 == share.1)
    }
}
