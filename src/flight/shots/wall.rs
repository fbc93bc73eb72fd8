//! Shots against walls: ray casts, stops and bounces.
//!
//! A shot caches the few walls along its path, its *corridor*, so that it traverses the walls' BVH
//! only once.

use super::plan::PlanHints;
use crate::crowd::View;
use crate::flight::context::Tick;
use crate::flight::hit::Moment;
use crate::flight::motion::Path;
use crate::flight::state::CastMut;
use crate::geometry::plane::{difference, length, turned};
use crate::search::Search;
use crate::skill::{Moving, Route};
use crate::time::Nanos;
use crate::walls::{Segment, WallContact, WallView};
use crate::{Ending, EventKind, Trigger, Verdict};

/// How far rounding may move a path's end, as a fraction of its length. Well within the promised
/// accuracy.
const MAX_ROUNDING: f64 = 4e-6;

/// A wall that a shot meets.
pub(crate) struct WallAhead {
    pub time: Nanos,
    /// The straight part of the path on which the wall lies.
    line: Segment,
    /// The fraction of `line` at which the ray cast started.
    start_fraction: f64,
    contact: WallContact,
    /// Whether the shot ends there, and does not bounce.
    pub is_last: bool,
}

/// The segment to ray cast for a path, at eye height. Its end is the `f32` one where possible,
/// since that is often the exact point aimed at. Far from the origin, that rounding would bend the
/// path, so the end is recomputed in `f64`.
#[inline]
fn segment(cast: &CastMut, view: View, path: &Path) -> Segment {
    let line = Segment::new(
        path.line,
        path.elevations.map(|feet| feet + cast.eye_height_in(cast.skill, view)),
        cast.wall_layers(),
    );
    if path.has_lost_target || cast.skill.moving().and_then(Moving::range).is_none() {
        return line;
    }
    let travel = turned(path.ahead.travel.map(f64::from), cast.placement.facing());
    let to = [0, 1].map(|axis| line.from[axis] + travel[axis]);
    let squared = |[x, y]: [f64; 2]| x * x + y * y;
    let rounding = squared([0, 1].map(|axis| to[axis] - line.to[axis]));
    if rounding > MAX_ROUNDING * MAX_ROUNDING * squared(travel) {
        Segment { to, ..line }
    } else {
        line
    }
}

impl CastMut<'_> {
    #[inline]
    pub fn walls<'v>(&'v self, view: View<'v>) -> WallView<'v> {
        view.walls().within(&self.corridor)
    }

    /// Rebuilds a straight or homing shot's corridor, unless the cached one is valid up to `until`.
    #[inline]
    pub(super) fn find_corridor(&mut self, view: View, [from, until]: [Nanos; 2]) {
        let Some(moving) = self.skill.moving() else { return };
        let path = &self.path;
        let end = || segment(self, view, path).at(path.fraction_at(until));
        if matches!(moving.route, Route::Straight { .. } | Route::Homing { .. })
            && !view.walls().is_corridor_valid(&self.corridor, path.line[0], end)
        {
            self.find_corridor_along(
                view,
                &segment(self, view, path),
                path.window([from; 2])[0],
                0.0,
            );
        }
    }

    /// Builds the corridor for a shot that stays within `deviation` of `line`. It is wide enough
    /// for the lines of sight to the bodies that the shot touches.
    pub(super) fn find_corridor_along(
        &mut self,
        view: View,
        line: &Segment,
        start_fraction: f64,
        deviation: f32,
    ) {
        let radius = deviation
            + self.skill.shape.reach_at(&self.placement)
            + view.index.main_grid_max_radius();
        self.corridor = view.walls().corridor(line, start_fraction, radius);
    }

    /// Visits the path's straight segments between two times, if walls can block this shot.
    #[inline]
    fn segments(&self, view: View, times: [Nanos; 2], visit: &mut impl FnMut(&Path, [f64; 2])) {
        if self.is_blocked_by_walls(view)
            && let Some(moving) = self.skill.moving()
        {
            self.path.segments(moving, &self.placement, times, visit);
        }
    }

    /// Restarts a shot's path at its current position, if it has already passed through a wall of a map
    /// that it did not fly on.
    pub fn leave_walls_behind(&mut self, view: View, time: Nanos) {
        let is_shot =
            self.skill.moving().and_then(Moving::range).is_some() && self.path.is_under_way;
        let mut has_passed = false;
        self.segments(view, [self.path.ahead.begins, time], &mut |path, [_, end_fraction]| {
            has_passed |= view.walls().hits_map(&segment(self, view, path), end_fraction)
        });
        if is_shot && has_passed {
            let path = &mut self.flight.path;
            let placement = &self.flight.placement;
            let fraction = path.fraction_at(time);
            let start = path.ahead.point(fraction);
            path.turn(time, fraction, start, placement.in_world(start), placement);
        }
    }

    /// The first wall that a shot meets between two times, and when.
    pub fn next_wall(&self, view: View, [from, until]: [Nanos; 2]) -> Option<WallAhead> {
        let mut first = None;
        self.segments(view, [from, until], &mut |path, window| {
            if first.is_none() {
                let line = segment(self, view, path);
                first = self.walls(view).ray_cast(&line, window).map(|contact| {
                    let time = path.time_of(contact.fraction).clamp(from, until);
                    let is_last = self.path.bounces_left == 0 || contact.is_floor;
                    WallAhead { time, line, start_fraction: window[0], contact, is_last }
                });
            }
        });
        first
    }

    /// A shot's `position` at `time`, moved back if rounding has put it on or beyond a wall. The
    /// position lies on the stretch with the index `stretch`, or else on the last one that has
    /// begun. See [`stop_short`](Self::stop_short) for the elevation.
    #[inline]
    pub fn back_off_walls(
        &self,
        view: View,
        time: Nanos,
        stretch: Option<u32>,
        position: [f32; 2],
    ) -> ([f32; 2], Option<f32>) {
        if !self.is_blocked_by_walls(view) {
            return (position, None);
        }
        let walls = self.walls(view);
        let mut last = None;
        let mut is_beyond = false;
        let mut wall = None;
        // Within one nanosecond, a shot may pass both a wall and a bend of its curve.
        self.segments(view, [self.path.since.min(time), time], &mut |path, window| match last {
            Some(_) if stretch.is_some_and(|index| path.ahead.index > index) => {}
            _ if wall.is_some() => is_beyond = true,
            _ => {
                let line = segment(self, view, path);
                wall = walls.ray_cast(&line, window).map(|wall| wall.fraction);
                last = Some((line, path.line, window));
            }
        });
        let Some((line, [from, to], [start_fraction, end_fraction])) = last else {
            return (position, None);
        };
        let reached = length(difference(position, from)) / length(difference(to, from));
        let fraction = wall.unwrap_or(end_fraction).min(if is_beyond { 1.0 } else { reached });
        self.stop_short(view, &line, start_fraction, fraction)
    }

    /// The point at a fraction of the shot's line, on the near side of every wall. A shot that climbs
    /// among triangles also gets its elevation there, since a floor has a near side too.
    #[inline]
    fn stop_short(
        &self,
        view: View,
        line: &Segment,
        start_fraction: f64,
        fraction: f64,
    ) -> ([f32; 2], Option<f32>) {
        let walls = self.walls(view);
        if !(self.path.climbs && view.walls.has_mesh()) {
            return (walls.back_off_walls(line, start_fraction, fraction), None);
        }
        let [from, to] = self.path.elevations;
        let feet = |fraction: f64| from + (f64::from(to - from) * fraction) as f32;
        let eye = |fraction: f64| f64::from(feet(fraction) + self.eye_height_in(self.skill, view));
        let (position, reached) = walls.stop_short(line, start_fraction, fraction, eye);
        (position, Some(feet(reached)))
    }
}

impl Tick<'_> {
    /// Stops or bounces a shot at the wall that [`next_wall`](CastMut::next_wall) found.
    pub fn meet_wall(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        moment: Moment,
        until: Nanos,
    ) {
        let Some(WallAhead { line, start_fraction, contact, is_last, .. }) =
            cast.next_wall(moment.view, [cast.path.since, until])
        else {
            return;
        };
        let (position, elevation) =
            cast.stop_short(moment.view, &line, start_fraction, contact.fraction);
        let moment = Moment {
            elevation: elevation.unwrap_or(moment.elevation),
            ..moment.moved_to(position)
        };
        self.explain_flight(cast, &moment, is_last.then_some(Verdict::Hidden { wall: contact.id }));
        self.report_wall(cast, &moment, &line, &contact);
        if cast.skill.starts_skills_on(Trigger::Wall) {
            self.queue_child_casts(cast, &moment, Trigger::Wall, None);
        }
        if is_last {
            return self.end(cast, &moment, Ending::Wall);
        }
        let (from, reflection) = cast.walls(moment.view).bounce(&line, contact.fraction, position);
        let placement = &mut cast.flight.placement;
        placement.frame = placement.frame.with_facing(reflection);
        let start = placement.in_frame(difference(from, placement.position()));
        cast.flight.path.turn(moment.time, contact.fraction, start, from, placement);
        cast.path.elevations[0] = elevation.unwrap_or(cast.path.elevations[0]);
        cast.path.bounces_left -= 1;
        self.sweep(cast, search, moment.time, PlanHints::default());
    }

    /// Ends a cast that would have been placed behind a wall.
    pub fn fail_to_place(&mut self, cast: &mut CastMut, line: &Segment, mut moment: Moment) {
        let walls = moment.view.walls();
        if let Some(contact) = walls.ray_cast(line, [0.0, 1.0]) {
            moment = moment.moved_to(walls.back_off_walls(line, 0.0, contact.fraction));
            if !cast.explained.is_empty() {
                let intended = line.to.map(|coordinate| coordinate as f32);
                self.explain_unplaced(cast, &moment, intended, contact.id);
            }
            self.report_wall(cast, &moment, line, &contact);
        }
        self.end(cast, &moment, Ending::Wall);
    }

    fn report_wall(
        &mut self,
        cast: &CastMut,
        moment: &Moment,
        line: &Segment,
        contact: &WallContact,
    ) {
        let point = line.at(contact.fraction);
        let origin = cast.placement.position();
        let distance = length([0, 1].map(|axis| point[axis] - f64::from(origin[axis])));
        self.report(cast, moment, EventKind::Wall { wall: contact.id, distance });
    }
}
