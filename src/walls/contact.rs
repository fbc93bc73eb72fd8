//! Ray casts against walls and triangles: where a shot first hits one, and where it stops.

use super::WallView;
use super::segment::{Crossing, Segment};
use crate::geometry::plane::{length, to_f32};

/// Hits whose fractions differ by at most this count as one point. It is far below the resolution
/// of `f32`, and far above the rounding error of a fraction.
pub(super) const SAME_POINT: f64 = 1e-13;

#[derive(Clone, Copy, Debug)]
pub(crate) struct WallContact {
    /// The time of impact, as a fraction of the ray.
    pub fraction: f64,
    /// The lowest id of the walls hit at that point.
    pub id: u64,
    /// Whether one of them is a triangle that is too flat to bounce off.
    pub is_floor: bool,
}

impl WallContact {
    /// The earlier of two, or both as one.
    #[inline]
    fn or_earlier(self, other: Option<Self>) -> Self {
        match other {
            Some(other) if (self.fraction - other.fraction).abs() <= SAME_POINT => Self {
                fraction: self.fraction.min(other.fraction),
                id: self.id.min(other.id),
                is_floor: self.is_floor | other.is_floor,
            },
            Some(other) if other.fraction < self.fraction => other,
            _ => self,
        }
    }
}

impl WallView<'_> {
    /// The first wall that the ray hits at a fraction above `window[0]` and at most `window[1]`.
    pub fn ray_cast(&self, ray: &Segment, window: [f64; 2]) -> Option<WallContact> {
        self.first_hit(ray, [window[0]; 2], window[1])
    }

    /// Whether the ray hits a wall of the map, doors aside, up to `fraction`.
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
                    first = Some(
                        WallContact { fraction, id: wall.id, is_floor: false }.or_earlier(first),
                    );
                }
                first.map_or(closes, |first| first.fraction + SAME_POINT)
            });
        }
        self.visit_triangles(ray, [opens[0], closes], &mut |triangle| {
            let fraction = ray.triangle_crossing(triangle).map(Crossing::fraction);
            if let Some(fraction) =
                fraction.filter(|&fraction| opens[0] < fraction && fraction <= closes)
            {
                first = Some(
                    WallContact { fraction, id: triangle.id, is_floor: !triangle.is_steep() }
                        .or_earlier(first),
                );
            }
            true
        });
        first
    }

    /// The `f32` point at `fraction` of the ray, moved back just enough to lie strictly on the near
    /// side of every wall. Doors count only from the fraction `since` on: any before it were added
    /// after the shot had passed.
    pub fn back_off_walls(&self, ray: &Segment, since: f64, fraction: f64) -> [f32; 2] {
        self.stop_short(ray, since, fraction, |reached| ray.elevation_at(reached)).0
    }

    /// [`back_off_walls`](Self::back_off_walls), and the fraction that is reached. `elevation_at` gives the
    /// elevation at a fraction as the caller will round it.
    pub fn stop_short(
        &self,
        ray: &Segment,
        since: f64,
        fraction: f64,
        elevation_at: impl Fn(f64) -> f64,
    ) -> ([f32; 2], f64) {
        let rise =
            if self.walls.has_mesh() { (ray.elevations[1] - ray.elevations[0]).abs() } else { 0.0 };
        let ray_length = length([0, 1].map(|i| ray.to[i] - ray.from[i])).max(rise);
        let [x, y] = ray.at(fraction);
        let least_step =
            f64::from(f32::EPSILON) * (x.abs().max(y.abs()) / ray_length).max(0.25) / 2.0;
        let mut step_back = 0.0;
        while step_back < fraction {
            let point = to_f32(ray.at(fraction - step_back));
            let reached = fraction - step_back;
            let elevations = [ray.elevations[0], elevation_at(reached)];
            let so_far = Segment { to: point.map(f64::from), elevations, ..*ray };
            let doors_from = (since.min(reached) - 8.0 * least_step) / reached;
            if self.first_hit(&so_far, [0.0, doors_from.max(0.0)], 1.0).is_none() {
                return (point, reached);
            }
            step_back = least_step.max(2.0 * step_back);
        }
        (to_f32(ray.from), 0.0)
    }
}
