//! Shots against walls: where they meet one, stop, and bounce.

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
use crate::{Ending, EventKind, Verdict};

/// The share of a shot's way by which its end may be rounded: well within the accuracy band.
const MAX_ROUNDING: f64 = 4e-6;

/// A wall that a shot meets.
pub(crate) struct WallAhead {
    pub time: Nanos,
    /// The straight part of the way that it lies on, and the share of that from which it was looked for.
    line: Segment,
    opens: f64,
    contact: WallContact,
}

/// The rounded end is kept where it can be, since it often is the very point that was aimed at. Far
/// from the origin, it would bend the way.
#[inline]
fn segment(cast: &CastMut, path: &Path) -> Segment {
    let line = Segment::new(
        path.line,
        path.elevations.map(|feet| feet + cast.eye_height(cast.skill)),
        cast.skill.targeting.get_wall_layers(),
    );
    if path.has_lost_target || cast.skill.moving().and_then(Moving::range).is_none() {
        return line;
    }
    let way = turned(path.ahead.travel.map(f64::from), cast.placement.facing());
    let to = [0, 1].map(|axis| line.from[axis] + way[axis]);
    let squared = |[x, y]: [f64; 2]| x * x + y * y;
    let rounding = squared([0, 1].map(|axis| to[axis] - line.to[axis]));
    if rounding > MAX_ROUNDING * MAX_ROUNDING * squared(way) {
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

    /// Notes the walls along a straight or homing shot, unless those that it has noted serve up to `until`.
    #[inline]
    pub(super) fn find_corridor(&mut self, view: View, [from, until]: [Nanos; 2]) {
        let (path, Some(moving)) = (&self.path, self.skill.moving()) else { return };
        let end = || segment(self, path).at(path.fraction_at(until));
        if matches!(moving.route, Route::Straight { .. } | Route::Homing { .. })
            && !view.walls().is_served_by(&self.corridor, path.line[0], end)
        {
            self.find_corridor_along(view, &segment(self, path), path.window([from; 2])[0], 0.0);
        }
    }

    /// For a shot that keeps within `stray` of a line. There is room for the lines of sight to those it touches.
    pub(super) fn find_corridor_along(
        &mut self,
        view: View,
        line: &Segment,
        opens: f64,
        stray: f32,
    ) {
        let radius = stray + self.skill.shape.reach_at(&self.placement) + view.index.usual_radius();
        self.corridor = view.walls().corridor(line, opens, radius);
    }

    /// Visits the ways of a shot that there are walls for.
    #[inline]
    fn segments(&self, view: View, times: [Nanos; 2], visit: &mut impl FnMut(&Path, [f64; 2])) {
        if self.is_blocked_by_walls(view)
            && let Some(moving) = self.skill.moving()
        {
            self.path.segments(moving, &self.placement, times, visit);
        }
    }

    /// Lets a shot's way start where it is, if it has come through a wall of the map that did not count then.
    #[cfg(feature = "snapshot")]
    pub fn leave_walls_behind(&mut self, view: View, time: Nanos) {
        let is_shot =
            self.skill.moving().and_then(Moving::range).is_some() && self.path.is_under_way;
        let mut has_passed = false;
        self.segments(view, [self.path.ahead.begins, time], &mut |path, [_, closes]| {
            has_passed |= view.walls().hits_map(&segment(self, path), closes)
        });
        if is_shot && has_passed {
            let (path, placement) = (&mut self.flight.path, &self.flight.placement);
            let (fraction, start) =
                (path.fraction_at(time), path.ahead.point(path.fraction_at(time)));
            path.turn((time, fraction), (start, placement.in_world(start)), placement);
        }
    }

    /// The first wall that a shot meets between two times, and when.
    pub fn next_wall(&self, view: View, [from, until]: [Nanos; 2]) -> Option<WallAhead> {
        let mut first = None;
        self.segments(view, [from, until], &mut |path, window| {
            if first.is_none() {
                let line = segment(self, path);
                first = self.walls(view).ray_cast(&line, window).map(|contact| {
                    let time = path.time_of(contact.fraction).clamp(from, until);
                    WallAhead { time, line, opens: window[0], contact }
                });
            }
        });
        first
    }

    /// A shot's position at a time, moved back if rounding has put it on or beyond a wall. That lies
    /// on the stretch of the number given, or else on the last that has begun.
    #[inline]
    pub fn back_off_walls(
        &self,
        view: View,
        (time, stretch): (Nanos, Option<u32>),
        position: [f32; 2],
    ) -> [f32; 2] {
        if !self.is_blocked_by_walls(view) {
            return position;
        }
        let walls = self.walls(view);
        let (mut last, mut is_beyond) = (None, false);
        let mut wall = None;
        // The time is whole nanoseconds, in which a shot may pass a wall and a bend of its curve.
        self.segments(view, [self.path.since.min(time), time], &mut |path, window| match last {
            Some(_) if stretch.is_some_and(|number| path.ahead.number > number) => {}
            _ if wall.is_some() => is_beyond = true,
            _ => {
                let line = segment(self, path);
                wall = walls.ray_cast(&line, window).map(|wall| wall.fraction);
                last = Some((line, path.line, window));
            }
        });
        let Some((line, [from, to], [opens, closes])) = last else { return position };
        let reached = length(difference(position, from)) / length(difference(to, from));
        let fraction = wall.unwrap_or(closes).min(if is_beyond { 1.0 } else { reached });
        walls.back_off_walls(&line, opens, fraction)
    }
}

impl Tick<'_> {
    /// Works off the wall that [`next_wall`](CastMut::next_wall) has found.
    pub fn meet_wall(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        moment: Moment,
        until: Nanos,
    ) {
        let Some(WallAhead { line, opens, contact, .. }) =
            cast.next_wall(moment.view, [cast.path.since, until])
        else {
            return;
        };
        let moment =
            moment.moved_to(cast.walls(moment.view).back_off_walls(&line, opens, contact.fraction));
        let is_last = cast.path.bounces_left == 0;
        self.explain_flight(
            cast,
            &moment,
            is_last.then_some(Verdict::Hidden { wall: contact.wall.id }),
        );
        self.report_wall(cast, &moment, &line, &contact);
        if is_last {
            return self.end(cast, &moment, Ending::Wall);
        }
        let reflection = cast.walls(moment.view).reflection(&line, &contact);
        let placement = &mut cast.flight.placement;
        placement.frame = placement.frame.with_facing(reflection);
        let start = placement.in_frame(difference(moment.position, placement.position()));
        cast.flight.path.turn((moment.time, contact.fraction), (start, moment.position), placement);
        cast.path.bounces_left -= 1;
        self.sweep(cast, search, moment.time, Default::default());
    }

    /// Ends a cast that would have been placed behind a wall.
    pub fn fail_to_place(&mut self, cast: &mut CastMut, line: &Segment, mut moment: Moment) {
        let walls = moment.view.walls();
        if let Some(contact) = walls.ray_cast(line, [0.0, 1.0]) {
            moment = moment.moved_to(walls.back_off_walls(line, 0.0, contact.fraction));
            let (query, hidden) = (cast.query(), Verdict::Hidden { wall: contact.wall.id });
            if !cast.explained.is_empty() {
                self.explain(cast, (&query, &moment), moment.time, hidden, &|_| None);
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
        let (point, origin) = (line.at(contact.fraction), cast.placement.position());
        let distance = length([0, 1].map(|axis| point[axis] - f64::from(origin[axis])));
        self.report(cast, moment, EventKind::Wall { wall: contact.wall.id, distance });
    }
}
