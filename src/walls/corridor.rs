//! A per-shot cache of the map's walls near its path. One BVH traversal then serves all of the
//! shot's ray casts: where it stops, how it bounces, and which bodies it sees.

use super::segment::{Point, Segment};
use super::tree::Tree;
use crate::geometry::plane::{to_f32, turned};
use crate::simd::{Cpu, with_lanes};

const MAX_WALLS: usize = 4;

/// A capsule, and all walls of the map that touch it. A ray that leaves the capsule, or is cast on
/// a different map, falls back to the BVH.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corridor {
    /// The [serial number](Tree::serial) of the map; 0 for none.
    map: u64,
    start: [f32; 2],
    direction: [f32; 2],
    length: f32,
    radius: f32,
    /// Indices into [`Tree::walls`].
    walls: [u32; MAX_WALLS],
    /// A value above [`MAX_WALLS`] means that the list overflowed, and cannot be used.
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

    /// [`Tree::near_line`] over the cached walls. Returns `false` if the BVH must be searched too.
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
        let wanted = walls.iter().fold(closes, |wanted, &index| wanted.min(visit(index)));
        wanted < opens || self.contains(line.at(wanted))
    }

    /// Whether the corridor was built on this map, and either starts at `start` or contains
    /// `point`.
    #[inline]
    pub(super) fn serves(
        &self,
        map: &Tree,
        start: [f32; 2],
        point: impl FnOnce() -> Point,
    ) -> bool {
        map.serial == self.map && (self.start == start || self.contains(point()))
    }

    /// The corridor around a line, up to the first wall that it hits after the fraction `opens`.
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
        let mut visit = |index: u32| {
            let wall = &map.walls[index as usize];
            let len = usize::from(corridor.len);
            if corridor.walls[..len].contains(&index) {
                return closes;
            }
            corridor.len += 1;
            let Some(entry) = corridor.walls.get_mut(len) else { return -1.0 };
            *entry = index;

            let time_of_impact = line.time_of_impact(wall).filter(|&fraction| fraction > opens);
            closes = time_of_impact.map_or(closes, |fraction| fraction.min(closes));
            closes
        };
        // Padded for the rounding of the capsule.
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
        let mut served = 0;
        let mut met = 0;
        for centre in [[0.0; 2], [300_000.0, -70_000.0]] {
            let wall = |id| {
                let from = near(centre, 120);
                Wall::new(id, from, near(from, 24))
            };
            let walls = Walls { map: Map::new((0..150).map(wall)).unwrap(), ..Walls::default() };
            let plain = walls.view(Cpu::default(), 0);
            for _ in 0..2_000 {
                let start = near(centre, 100);
                let path = Segment::new([start, near(start, 60)], [0.0; 2], None);
                let corridor = plain.corridor(&path, 0.0, 1.5);
                for fraction in [0.0, 0.2, 0.5, 1.0] {
                    let line = Segment::new(
                        [near(start, 2), near(to_f32(path.at(fraction)), 3)],
                        [0.0; 2],
                        None,
                    );
                    for (line, window) in [(path, [fraction / 2.0, fraction]), (line, [0.0, 1.0])] {
                        let answer = |walls: WallView| {
                            (
                                walls.ray_cast(&line, window).map(|it| (it.fraction, it.id)),
                                walls.is_clear(&line),
                            )
                        };
                        assert_eq!(answer(plain.within(&corridor)), answer(plain));
                        let tree = walls.map.tree.as_deref().unwrap();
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
