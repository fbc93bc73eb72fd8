//! The ground under a point.

use super::WallView;
use super::segment::{Segment, side, volume};

/// A point on a triangle of the map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The triangle's id: the lowest of those at that elevation.
    pub triangle: u64,
    /// Its elevation at the point.
    pub elevation: f32,
}

impl WallView<'_> {
    /// The highest triangle at `position` that is not above `ceiling`. Upright ones are no ground.
    pub fn ground(&self, position: [f32; 2], ceiling: f32) -> Option<Ground> {
        let mesh = self.walls.map.mesh.as_deref()?;
        let [[_, _, bottom], [_, _, top]] = mesh.bounds;
        let ceiling = ceiling.min(top);
        if ceiling < bottom {
            return None;
        }
        let ray = Segment::new([position; 2], [ceiling, bottom], None);
        let mut highest: Option<Ground> = None;
        mesh.near_line(self.cpu, &ray, [0.0, 1.0], &mut |triangle| {
            let [a, b, c] = triangle.projected([0, 1]);
            let winding = side(a, b, c);
            let weights = [[b, c], [c, a], [a, b]]
                .map(|[start, end]| side(start, end, ray.from) * winding.signum());
            if winding == 0.0 || weights.iter().any(|&weight| weight < 0.0) {
                return true;
            }
            let [a, b, c] = triangle.corners.map(|corner| corner.map(f64::from));
            // The volume is positive for a point below a counter-clockwise triangle.
            if volume([a, b, c, ray.ends()[0]]) * winding.signum() > 0.0 {
                return true;
            }
            let rise = (weights[1] * (b[2] - a[2]) + weights[2] * (c[2] - a[2]))
                / weights.iter().sum::<f64>();
            let ground = Ground { triangle: triangle.id, elevation: (a[2] + rise) as f32 };
            if highest.is_none_or(|old| {
                (ground.elevation, old.triangle) > (old.elevation, ground.triangle)
            }) {
                highest = Some(ground);
            }
            true
        });
        highest
    }
}
