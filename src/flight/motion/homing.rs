//! A flight that turns toward its target at each tick.

use super::Path;
use crate::geometry::Placement;
use crate::geometry::plane::{difference, length, turned};
use crate::time::Nanos;

impl Path {
    /// Turns the shot and its frame toward a target. The target's elevation counts only if the shot
    /// climbs. `here` is the shot's world position at `time`, and `own_elevation` is given
    /// where that has been moved clear of a floor.
    #[inline]
    pub fn aim(
        &mut self,
        time: Nanos,
        here: [f32; 2],
        own_elevation: Option<f32>,
        [x, y, elevation]: [f32; 3],
        placement: &mut Placement,
    ) {
        let fraction = if time > self.ahead.begins { self.fraction_at(time) } else { 0.0 };
        let heading = self.offset_to([x, y], fraction, placement);
        if heading != [0.0; 2] {
            let start = face_along(heading, self.ahead.point(fraction), placement);
            self.turn(time, fraction, start, here, placement);
            self.elevations[0] = own_elevation.unwrap_or(self.elevations[0]);
            if self.climbs {
                self.climb(length(heading), elevation);
            }
        }
    }

    /// Aligns the frame with the direction of travel, if it is not already.
    #[cfg(feature = "snapshot")]
    pub fn face_ahead(&mut self, placement: &mut Placement) {
        if self.ahead.travel[1] != 0.0 {
            let start =
                face_along(self.ahead.travel.map(f64::from), self.ahead.point(0.0), placement);
            self.ahead.start = start.map(|value| value as f32);
            self.ahead.travel = [self.length() as f32, 0.0];
        }
    }

    fn offset_to(&self, target: [f32; 2], fraction: f64, placement: &Placement) -> [f64; 2] {
        let from = self.ahead.point(fraction);
        let to = placement.in_frame(difference(target, placement.position()));
        [to[0] - from[0], to[1] - from[1]]
    }

    /// Ends the flight at the point last aimed at, if that is in range, but not before `time`.
    pub fn end_where_aimed(&mut self, time: Nanos, placement: &Placement) {
        self.has_lost_target = true;
        let Some([x, y, _]) = self.aimed_at else { return };
        let fraction = (length(self.offset_to([x, y], 0.0, placement)) / self.length())
            .max(self.fraction_at(time));
        if fraction < 1.0 {
            self.ahead.ends = self.time_of(fraction).max(time);
            self.ahead.travel = self.ahead.travel.map(|value| (f64::from(value) * fraction) as f32);
            self.elevations[1] = self.elevations[0]
                + ((self.elevations[1] - self.elevations[0]) as f64 * fraction) as f32;
            self.line[1] = [x, y];
        }
    }
}

/// Rotates a placement to face along the local vector `heading`, and converts `point` from the old
/// frame to the new.
fn face_along(heading: [f64; 2], point: [f64; 2], placement: &mut Placement) -> [f64; 2] {
    let [heading, point] = [heading, point].map(|vector| turned(vector, placement.facing()));
    placement.frame = placement.frame.with_facing(heading.map(|value| value / length(heading)));
    placement.in_frame(point)
}
