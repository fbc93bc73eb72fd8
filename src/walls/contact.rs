//! Ray casts against walls: where a shot first hits one, how it bounces, and where it stops.

use super::segment::{Point, Segment, side};
use super::{Wall, WallView};
use crate::geometry::plane::{length, to_f32};

/// Hits whose fractions differ by at most this count as one point. It is far below the resolution
/// of `f32`, and far above the rounding error of a fraction.
const SAME_POINT: f64 = 1e-13;

#[derive(Clone, Copy, Debug)]
pub(crate) struct WallContact {
    /// The time of impact, as a fraction of the ray.
    pub fraction: f64,
    /// Of the walls hit at that point, the one with the lowest id.
    pub wall: Wall,
}

impl WallView<'_> {
    /// The first wall that the ray hits at a fraction above `window[0]` and at most `window[1]`.
    pub fn ray_cast(&self, ray: &Segment, window: [f64; 2]) -> Option<WallContact> {
        self.first_hit(ray, [window[0]; 2], window[1])
    }

    /// Whether the ray hits a wall of the map, doors aside, up to `fraction`.
    #[cfg(feature = "snapshot")]
    pub fn hits_map(&self, ray: &Segment, fraction: f64) -> bool {
        self.first_hit(ray, [0.0, fraction], fraction).is_some()
    }

    /// A ray cast whose window starts at `opens[0]` for the map's walls and at `opens[1]` for
    /// doors.
    fn first_hit(&self, ray: &Segment, opens: [f64; 2], closes: f64) -> Option<WallContact> {
        let mut first: Option<WallContact> = None;
        for (tree, is_door) in self.walls.trees() {
            let opens = opens[usize::from(is_door)];
            self.visit_line(tree, ray, [opens, closes], &mut |wall| {
                if let Some(fraction) = ray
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

    /// The unit direction of a shot after it bounces. One wall, or several collinear ones, reflect
    /// it. A corner, a T-junction or a free end sends it straight back.
    pub fn reflection(&self, ray: &Segment, contact: &WallContact) -> Point {
        let [start, end] = contact.wall.ends();
        let fraction = contact.fraction;
        let heading = unit(ray.from, ray.to);
        let mut is_flat = true;
        let mut reaches_side = [false; 2];
        for (tree, _) in self.walls.trees() {
            self.visit_line(
                tree,
                ray,
                [fraction - SAME_POINT, fraction + SAME_POINT],
                &mut |wall| {
                    let sides = wall.ends().map(|point| side(ray.from, ray.to, point));
                    let is_hit = ray
                        .time_of_impact(wall)
                        .is_some_and(|other| (other - fraction).abs() <= SAME_POINT);
                    if is_hit || sides == [0.0; 2] && collinear_wall_covers(ray, wall, fraction) {
                        is_flat &= wall.ends().iter().all(|&point| side(start, end, point) == 0.0);
                        reaches_side[0] |= sides.iter().any(|&side| side < 0.0);
                        reaches_side[1] |= sides.iter().any(|&side| side > 0.0);
                    }
                    f64::INFINITY
                },
            );
        }
        let along = unit(start, end);
        let is_mirror = is_flat && reaches_side == [true; 2];
        let twice_along =
            if is_mirror { 2.0 * (heading[0] * along[0] + heading[1] * along[1]) } else { 0.0 };
        [0, 1].map(|axis| twice_along * along[axis] - heading[axis])
    }

    /// The `f32` point at `fraction` of the ray, moved back just enough to lie strictly on the near
    /// side of every wall. Doors count only from the fraction `since` on: any before it were added
    /// after the shot had passed.
    pub fn back_off_walls(&self, ray: &Segment, since: f64, fraction: f64) -> [f32; 2] {
        let ray_length = length([0, 1].map(|i| ray.to[i] - ray.from[i]));
        let [x, y] = ray.at(fraction);
        let least_step =
            f64::from(f32::EPSILON) * (x.abs().max(y.abs()) / ray_length).max(0.25) / 2.0;
        let mut step_back = 0.0;
        while step_back < fraction {
            let point = to_f32(ray.at(fraction - step_back));
            let reached = fraction - step_back;
            let elevations = [ray.elevations[0], ray.elevation_at(reached)];
            let so_far = Segment { to: point.map(f64::from), elevations, ..*ray };
            let doors_from = (since.min(reached) - 8.0 * least_step) / reached;
            if self.first_hit(&so_far, [0.0, doors_from.max(0.0)], 1.0).is_none() {
                return point;
            }
            step_back = least_step.max(2.0 * step_back);
        }
        to_f32(ray.from)
    }
}

fn unit(from: Point, to: Point) -> Point {
    let delta = [to[0] - from[0], to[1] - from[1]];
    delta.map(|value| value / length(delta))
}

/// Whether a wall that is collinear with the ray covers the point at `fraction`.
fn collinear_wall_covers(ray: &Segment, wall: &Wall, fraction: f64) -> bool {
    let axis = usize::from((ray.to[1] - ray.from[1]).abs() > (ray.to[0] - ray.from[0]).abs());
    let [one, other] =
        wall.ends().map(|end| (end[axis] - ray.from[axis]) / (ray.to[axis] - ray.from[axis]));
    let levels = f64::from(wall.bottom)..=f64::from(wall.top);
    (one.min(other) - SAME_POINT..=one.max(other) + SAME_POINT).contains(&fraction)
        && wall.counts_for(ray.layers)
        && levels.contains(&ray.elevation_at(fraction))
}
