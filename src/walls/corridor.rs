//! The few walls of the map along a shot's way. One walk down the tree then serves all the questions
//! that the shot has: where it stops, how it bounces, and whom it sees.

use super::segment::{Point, Segment};
use super::tree::Tree;
use crate::geometry::plane::{to_f32, turned};
use crate::simd::{Cpu, with_lanes};

const MAX_WALLS: usize = 4;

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
    walls: [u32; MAX_WALLS],
    /// Past [`MAX_WALLS`], not all are known.
    len: u8,
}

impl Corridor {
    #[inline]
    fn contains(&self, point: Point) -> bool {
        let [cos, sin] = self.direction.map(f64::from);
        let offset = [0, 1].map(|axis| point[axis] - f64::from(self.start[axis]));
        let [ahead, aside] = turned(offset, [cos, -sin]);
        let beyond = ahead - ahead.max(0.0).min(self.length.into());
        beyond * beyond + aside * aside <= f64::from(self.radius * self.radius)
    }

    /// [`Tree::near_line`], and whether no other wall can matter.
    #[inline]
    pub(super) fn near_line(
        &self,
        tree: &Tree,
        line: &Segment,
        [opens, closes]: [f64; 2],
        visit: &mut impl FnMut(u32) -> f64,
    ) -> bool {
        let walls = self.walls.get(..self.len.into());
        let Some(walls) =
            walls.filter(|_| self.map == tree.serial && self.contains(line.at(opens)))
        else {
            return false;
        };
        let wanted = walls.iter().fold(closes, |wanted, &place| wanted.min(visit(place)));
        wanted < opens || self.contains(line.at(wanted))
    }

    /// Whether it was made on this map, for a line from `start` or else around `point`.
    #[inline]
    pub(super) fn serves(
        &self,
        map: &Tree,
        start: [f32; 2],
        point: impl FnOnce() -> Point,
    ) -> bool {
        map.serial == self.map && (self.start == start || self.contains(point()))
    }

    /// The corridor around a line, up to the first wall that it meets after the share `opens`.
    pub(super) fn new(cpu: Cpu, map: &Tree, line: &Segment, opens: f64, radius: f32) -> Self {
        let [x, y] = to_f32([0, 1].map(|axis| line.to[axis] - line.from[axis]));
        let length = (x * x + y * y).sqrt();
        let direction = if length > 1e-10 { [x / length, y / length] } else { [1.0, 0.0] };
        let mut corridor = Corridor {
            map: map.serial,
            start: to_f32(line.from),
            direction,
            radius,

            ..Corridor::default()
        };
        let mut closes = 1.0;
        let mut visit = |place: u32| {
            let (wall, len) = (&map.walls[place as usize], usize::from(corridor.len));
            if corridor.walls[..len].contains(&place) {
                return closes;
            }
            corridor.len += 1;
            let Some(vacant) = corridor.walls.get_mut(len) else { return -1.0 };
            *vacant = place;

            let time_of_impact = line.time_of_impact(wall).filter(|&fraction| fraction > opens);
            closes = time_of_impact.map_or(closes, |fraction| fraction.min(closes));
            closes
        };
        // With room for the rounding of the capsule.
        let width = 1.001 * radius + 1e-6 * length + 1e-9;
        with_lanes!(cpu, |lanes| map.near_line(lanes, line, width, [0.0, 1.0], &mut visit));
        Corridor { length: length * closes as f32, ..corridor }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::scramble;
    use crate::walls::{Map, Wall, WallView, Walls};

    #[test]
    fn a_corridor_changes_no_answer() {
        let mut seed = 0;
        // On a coarse grid, so that lines often pass through the ends of walls or run along them.
        let mut near = |[x, y]: [f32; 2], steps: u64| {
            [x, y].map(|value| {
                seed += 1;
                value + (scramble(seed) % (2 * steps + 1)) as f32 / 2.0 - steps as f32 / 2.0
            })
        };
        let (mut served, mut met) = (0, 0);
        for centre in [[0.0; 2], [300_000.0, -70_000.0]] {
            let wall = |id| {
                let from = near(centre, 120);
                Wall::new(id, from, near(from, 24))
            };
            let walls = Walls { map: Map::new((0..150).map(wall)).unwrap(), ..Walls::default() };
            let plain = walls.view(Cpu::default(), 0);
            for _ in 0..2_000 {
                let start = near(centre, 100);
                let way = Segment::new([start, near(start, 60)], [0.0; 2], None);
                let corridor = plain.corridor(&way, 0.0, 1.5);
                for fraction in [0.0, 0.2, 0.5, 1.0] {
                    let line = Segment::new(
                        [near(start, 2), near(to_f32(way.at(fraction)), 3)],
                        [0.0; 2],
                        None,
                    );
                    for (line, window) in [(way, [fraction / 2.0, fraction]), (line, [0.0, 1.0])] {
                        let answer = |walls: WallView| {
                            (
                                walls.ray_cast(&line, window).map(|it| (it.fraction, it.wall.id)),
                                walls.is_clear(&line),
                            )
                        };
                        assert_eq!(answer(plain.within(&corridor)), answer(plain));
                        let tree = walls.map.0.as_deref().unwrap();
                        served +=
                            usize::from(corridor.near_line(tree, &line, window, &mut |_| 1.0));
                        met += usize::from(answer(plain).0.is_some());
                    }
                }
            }
        }
        assert!(served > 8_000 && met > 4_000, "{served} were served, and {met} met a wall");
    }
}
