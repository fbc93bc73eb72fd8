//! The few walls of the map along a shot's way. One walk down the tree then serves all the questions
//! that the shot has: where it stops, how it bounces, and whom it sees.

use super::WallView;
use super::segment::{Point, Segment};
use super::tree::Tree;
use crate::geometry::plane::narrow;
use crate::simd::with_lanes;

const MOST_WALLS: usize = 4;

/// A capsule, and all walls of the map that touch it. It is only a cache: a line that leaves it, or a
/// different map, is asked of the tree.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corridor {
    /// The [serial number](Tree::serial) of the map; 0 for none.
    map: u64,
    start: [f32; 2],
    direction: [f32; 2],
    length: f32,
    radius: f32,
    /// Places in [`Tree::walls`].
    walls: [u32; MOST_WALLS],
    /// Past [`MOST_WALLS`], not all are known.
    len: u8,
}

impl Corridor {
    #[inline]
    fn contains(&self, point: Point) -> bool {
        let [x, y] = [0, 1].map(|axis| point[axis] - f64::from(self.start[axis]));
        let [cos, sin] = self.direction.map(f64::from);
        let (ahead, aside) = (x * cos + y * sin, y * cos - x * sin);
        let beyond = ahead - ahead.max(0.0).min(self.length.into());
        beyond * beyond + aside * aside <= f64::from(self.radius * self.radius)
    }

    /// [`Tree::near_line`], and whether no other wall can matter.
    #[inline]
    pub(super) fn near_line(
        &self,
        tree: &Tree,
        line: &Segment,
        [opens, mut closes]: [f64; 2],
        visit: &mut impl FnMut(u32) -> f64,
    ) -> bool {
        let walls = self.walls.get(..self.len.into());
        let Some(walls) =
            walls.filter(|_| self.map == tree.serial && self.contains(line.at(opens)))
        else {
            return false;
        };
        for &place in walls {
            closes = closes.min(visit(place));
        }
        closes < opens || self.contains(line.at(closes))
    }
}

impl<'a> WallView<'a> {
    /// The same walls, but quicker to ask within a corridor.
    #[inline]
    pub fn within(self, corridor: &'a Corridor) -> Self {
        Self { corridor: Some(corridor), ..self }
    }

    /// Whether a corridor was made for a line from this start, or else has this point in it.
    #[inline]
    pub fn is_served_by(
        &self,
        corridor: &Corridor,
        start: [f32; 2],
        point: impl FnOnce() -> Point,
    ) -> bool {
        self.walls.map.0.as_ref().is_none_or(|map| {
            map.serial == corridor.map && (corridor.start == start || corridor.contains(point()))
        })
    }

    /// The corridor around a line, up to the first wall that it meets after the share `opens`.
    pub fn corridor(&self, line: &Segment, opens: f64, radius: f32) -> Corridor {
        let Some(map) = self.walls.map.0.as_deref().filter(|_| !self.cpu.is_reference()) else {
            return Corridor::default();
        };
        let [x, y] = narrow([0, 1].map(|axis| line.to[axis] - line.from[axis]));
        let length = (x * x + y * y).sqrt();
        let direction = if length > 1e-10 { [x / length, y / length] } else { [1.0, 0.0] };
        let (mut walls, mut len, mut closes) = ([0; MOST_WALLS], 0, 1.0);
        let mut visit = |place: u32| {
            if walls[..len].contains(&place) {
                return closes;
            }
            len += 1;
            let Some(vacant) = walls.get_mut(len - 1) else { return -1.0 };
            *vacant = place;
            let meets = line.meets(&map.walls[place as usize]).filter(|&share| share > opens);
            closes = meets.map_or(closes, |share| share.min(closes));
            closes
        };
        // With room for the rounding of the capsule.
        let width = 1.001 * radius + 1e-6 * length + 1e-9;
        with_lanes!(self.cpu, |lanes| map.near_line(lanes, line, width, [0.0, 1.0], &mut visit));
        Corridor {
            map: map.serial,
            start: narrow(line.from),
            direction,
            length: length * closes as f32,
            radius,
            walls,
            len: len as u8,
        }
    }
}
