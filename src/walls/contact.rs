//! Where a shot first meets a wall, how it bounces off, and where it stops.

use super::segment::{Point, Segment, side};
use super::{Wall, WallView};
use crate::geometry::plane::{length, to_f32};

/// Walls that are met within this share of the way of each other are met at one point. It is far
/// below what `f32` can tell apart, and far above the rounding of a share.
const SAME_POINT: f64 = 1e-13;

#[derive(Clone, Copy, Debug)]
pub(crate) struct WallContact {
    /// Of the way.
    pub fraction: f64,
    /// The one with the lowest id of those met there.
    pub wall: Wall,
}

impl WallView<'_> {
    /// The first wall that a shot meets after one share of its way, and up to another.
    pub fn ray_cast(&self, way: &Segment, window: [f64; 2]) -> Option<WallContact> {
        self.first_from(way, [window[0]; 2], window[1])
    }

    /// Whether it meets a wall other than a door up to a share.
    #[cfg(feature = "snapshot")]
    pub fn hits_map(&self, way: &Segment, fraction: f64) -> bool {
        self.first_from(way, [0.0, fraction], fraction).is_some()
    }

    /// The window opens at one share for the map, and at another for the doors.
    fn first_from(&self, way: &Segment, opens: [f64; 2], closes: f64) -> Option<WallContact> {
        let mut first: Option<WallContact> = None;
        for (tree, is_door) in self.walls.trees() {
            let opens = opens[usize::from(is_door)];
            self.visit_line(tree, way, [opens, closes], &mut |wall| {
                if let Some(fraction) = way
                    .time_of_impact(wall)
                    .filter(|&fraction| opens < fraction && fraction <= closes)
                {
                    first = Some(match first {
                        Some(old) if (fraction - old.fraction).abs() <= SAME_POINT => {
                            let wall = if wall.id < old.wall.id { *wall } else { old.wall };
                            WallContact { fraction: fraction.min(old.fraction), wall }
                        }
                        Some(old) if old.fraction < fraction => old,
                        _ => WallContact { fraction, wall: *wall },
                    });
                }
                first.map_or(closes, |first| first.fraction + SAME_POINT)
            });
        }
        first
    }

    /// The direction in which a shot goes on, as a unit vector. One wall, or several in line, mirror
    /// it. A corner, a T or a free end sends it back.
    pub fn reflection(&self, way: &Segment, contact: &WallContact) -> Point {
        let ([start, end], fraction) = (contact.wall.ends(), contact.fraction);
        let heading = unit(way.from, way.to);
        let (mut is_flat, mut reaches_side) = (true, [false; 2]);
        for (tree, _) in self.walls.trees() {
            self.visit_line(
                tree,
                way,
                [fraction - SAME_POINT, fraction + SAME_POINT],
                &mut |wall| {
                    let sides = wall.ends().map(|point| side(way.from, way.to, point));
                    let is_met = way
                        .time_of_impact(wall)
                        .is_some_and(|own| (own - fraction).abs() <= SAME_POINT);
                    if is_met || sides == [0.0; 2] && holds(way, wall, fraction) {
                        is_flat &= wall.ends().iter().all(|&point| side(start, end, point) == 0.0);
                        reaches_side[0] |= sides.iter().any(|&side| side < 0.0);
                        reaches_side[1] |= sides.iter().any(|&side| side > 0.0);
                    }
                    f64::INFINITY
                },
            );
        }
        let along = unit(start, end);
        let kept = match is_flat && reaches_side == [true; 2] {
            true => 2.0 * (heading[0] * along[0] + heading[1] * along[1]),
            false => 0.0,
        };
        [0, 1].map(|axis| kept * along[axis] - heading[axis])
    }

    /// The `f32` point at a share of a shot's way, or as little before it as keeps it strictly on
    /// the near side of every wall. Doors count from the share `since` on: those behind came later.
    pub fn back_off_walls(&self, way: &Segment, since: f64, fraction: f64) -> [f32; 2] {
        let (whole, [x, y]) = (length([0, 1].map(|i| way.to[i] - way.from[i])), way.at(fraction));
        let least_step = f64::from(f32::EPSILON) * (x.abs().max(y.abs()) / whole).max(0.25) / 2.0;
        let mut back = 0.0;
        while back < fraction {
            let (point, reached) = (to_f32(way.at(fraction - back)), fraction - back);
            let elevations = [way.elevations[0], way.elevation_at(reached)];
            let so_far = Segment { to: point.map(f64::from), elevations, ..*way };
            let doors_from = (since.min(reached) - 8.0 * least_step) / reached;
            if self.first_from(&so_far, [0.0, doors_from.max(0.0)], 1.0).is_none() {
                return point;
            }
            back = least_step.max(2.0 * back);
        }
        to_f32(way.from)
    }
}

fn unit(from: Point, to: Point) -> Point {
    let way = [to[0] - from[0], to[1] - from[1]];
    way.map(|value| value / length(way))
}

/// Whether a wall that runs along the way stands at a share of it.
fn holds(way: &Segment, wall: &Wall, fraction: f64) -> bool {
    let axis = usize::from((way.to[1] - way.from[1]).abs() > (way.to[0] - way.from[0]).abs());
    let [one, other] =
        wall.ends().map(|end| (end[axis] - way.from[axis]) / (way.to[axis] - way.from[axis]));
    let levels = f64::from(wall.bottom)..=f64::from(wall.top);
    (one.min(other) - SAME_POINT..=one.max(other) + SAME_POINT).contains(&fraction)
        && wall.counts_for(way.layers)
        && levels.contains(&way.elevation_at(fraction))
}
