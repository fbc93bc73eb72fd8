//! How a shape stands between two ticks, while its carrier walks and turns, the far end of a tether
//! moves, or its size changes.

use super::hit::Moment;
use super::motion::{Clock, Stretch};
use super::state::{CastMut, Phase};
use crate::crowd::View;
use crate::geometry::plane::{difference, length, to_f32, turned, unit_vector};
use crate::geometry::sweep::{LONGEST_TURN, Leg, SizeChange};
use crate::geometry::{Frame, Placement};
use crate::time::Nanos;
use crate::walls::Segment;
use crate::{Follow, Handle, limits};

/// How far a leg may stray from the shape's true pose, as a share of its reach.
const TOLERANCE: f32 = 5e-4;
/// How often a tick is halved to get there. A change of size alone stops sooner, since it costs a leg
/// for each step of the tolerance.
const MAX_HALVINGS: u32 = 6;
const MAX_HALVINGS_FOR_SIZE: u32 = 4;

type Visit<'v, 'a> = &'v mut dyn FnMut(&Stretch, &Leg<'a>, [Nanos; 2]);

impl<'a> CastMut<'a> {
    /// The view and slot of a body of the cast's, if it moves through the view's tick for the cast.
    #[inline]
    fn mover<'v>(&self, view: View<'v>, body: Handle) -> Option<u32> {
        let own = self.view_of(view, body);
        own.slot(body).filter(|_| own.ticks_back == view.ticks_back)
    }

    /// Where the cast's position is at the two ends of a tick, if it does not turn.
    #[inline]
    fn carried(&self, view: View) -> [[f32; 2]; 2] {
        let walk = self.anchor.and_then(|body| Some(view.walk(self.mover(view, body)?)));
        let step = |end| self.stepped(end, self.request.base_frame.facing());
        walk.map_or([self.placement.position(); 2], |walk| walk.map(step))
    }

    /// The degrees by which its carrier turns it through a tick: the shorter way.
    #[inline]
    fn carrier_turn(&self, view: View) -> f64 {
        let carrier = self.anchor.filter(|_| self.skill.follow == Follow::Facing);
        let turn = carrier.and_then(|body| self.mover(view, body)).and_then(|slot| {
            Some(f64::from(view.facing_deg(slot)) - f64::from(view.turned_from(slot)?))
        });
        turn.map_or(0.0, |degrees| degrees - 360.0 * libm::round(degrees / 360.0))
    }

    fn is_tether(&self) -> bool {
        self.skill.to.is_some() && self.skill.pulses().is_some()
    }

    /// The cast once the bodies have done so much of their walks. It must have been brought to its
    /// anchor.
    pub fn placed_at(&self, view: View, fraction: f32) -> Placement {
        let on_the_way = |[from, to]: [[f32; 2]; 2]| {
            [0, 1].map(|i| to[i] + (from[i] - to[i]) * (1.0 - fraction))
        };
        let (mut placement, mut base_frame) = (self.placement, self.request.base_frame.facing());
        let back = self.carrier_turn(view) * f64::from(fraction - 1.0);
        placement =
            match self.anchor.and_then(|body| self.mover(view, body)).filter(|_| back != 0.0) {
                Some(carrier) => {
                    base_frame = turned(base_frame, unit_vector(back));
                    placement.frame =
                        placement.frame.with_facing(self.facing_along(None, base_frame));
                    placement.moved_to(self.stepped(on_the_way(view.walk(carrier)), base_frame))
                }
                None => placement.moved_to(on_the_way(self.carried(view))),
            };
        if let Some([x, y, _]) =
            self.is_tether().then(|| self.destination(view).ok().flatten()).flatten()
        {
            let body = self.skill.to.and_then(|to| self.mover(view, self.request.body(to)?));
            let way = difference(
                body.map_or([x, y], |slot| on_the_way(view.walk(slot))),
                placement.position(),
            );
            placement.frame = placement.frame.with_facing(self.facing_along(Some(way), base_frame));
            placement.aim = (length(way) as f32).min(limits::SIZE) / placement.scale;
        }
        placement
    }

    /// Its frame with the facing that it has at a moment.
    pub(super) fn facing_at(&self, moment: &Moment) -> Frame {
        let turns = moment.is_contact && (self.anchor.is_some() || self.is_tether());
        let placement =
            if turns { self.placed_at(moment.view, moment.fraction) } else { self.placement };
        match self
            .skill
            .moving()
            .filter(|_| matches!(self.phase, Phase::Flying))
            .map(|it| self.path.swung(it, moment.time))
        {
            None | Some(0.0) => placement.frame,
            Some(swung) => placement.frame.turned(unit_vector(swung)),
        }
    }

    /// Whether a wall could come between this copy and the body that it follows.
    #[inline]
    pub fn may_be_cut_off(&self, view: View) -> bool {
        self.anchor.is_some()
            && self.step_forward() != 0.0
            && !view.walls.is_empty()
            && self.must_be_placed_in_sight()
    }

    /// The wall that does so at a moment.
    #[inline]
    pub(super) fn cut_off_by(&self, moment: &Moment) -> Option<u64> {
        let body = self.anchor.filter(|_| self.may_be_cut_off(moment.view))?;
        let view = self.view_of(moment.bodies(), body);
        let view = if view.ticks_back == moment.view.ticks_back { moment.bodies() } else { view };
        let (ends, level) = (
            [view.position(view.slot(body)?), moment.position],
            moment.elevation + self.eye_height(self.skill),
        );
        let (line, walls) = (
            Segment::new(ends, [level; 2], self.skill.targeting.get_wall_layers()),
            moment.view.walls(),
        );
        walls.ray_cast(&line, [0.0, 1.0]).filter(|_| !walls.is_clear(&line)).map(|it| it.wall.id)
    }

    /// A stretch's leg between two times, for a shape that only the stretch turns or changes.
    #[inline(always)]
    pub fn leg(
        &self,
        stretch: &Stretch,
        (view, clock): (View, Clock),
        times: [Nanos; 2],
    ) -> Leg<'a> {
        let mut leg = stretch.leg(self.skill, &self.placement, clock, times);
        if self.anchor.is_some() {
            [[leg.frame.x, leg.frame.y], leg.carried_to] = self.carried(view);
        }
        leg
    }

    /// Visits the legs of a stretch between two times, each with its own stretch and times.
    #[inline]
    pub fn legs(
        &self,
        stretch: &Stretch,
        walks: (View, Clock),
        times: [Nanos; 2],
        visit: Visit<'_, 'a>,
    ) {
        let grows = self.skill.pulses().is_some_and(|pulses| pulses.end_scale != 1.0);
        if grows || self.is_tether() || self.carrier_turn(walks.0) != 0.0 {
            let fractions = [
                if times[0] > stretch.begins { stretch.fraction_at(times[0]) } else { 0.0 },
                stretch.fraction_at(times[1]),
            ];
            self.subdivide(
                stretch,
                walks,
                [0, 1].map(|end| self.keyframe(stretch, walks, times[end], fractions[end])),
                0,
                visit,
            );
        } else {
            visit(stretch, &self.leg(stretch, walks, times), times);
        }
    }

    fn keyframe(
        &self,
        stretch: &Stretch,
        (view, clock): (View, Clock),
        time: Nanos,
        fraction: f64,
    ) -> Keyframe {
        let mut placement = self.placed_at(view, clock.walked(time));
        if let Some(pulses) = self.skill.pulses().filter(|pulses| pulses.end_scale != 1.0) {
            let scale = self.scale_at(pulses, time);
            placement = if self.is_tether() {
                placement.scaled_to(scale)
            } else {
                Placement { scale, ..placement }
            };
        }
        if stretch.swung != [0.0; 2] {
            let [from, to] = stretch.swung.map(f64::from);
            placement.frame = placement.frame.turned(unit_vector(from + (to - from) * fraction));
        }
        Keyframe { time, fraction, placement }
    }

    /// Halves the time between two stances until one leg, which turns and goes evenly, will do for each
    /// part.
    #[inline(never)]
    fn subdivide(
        &self,
        whole: &Stretch,
        walks: (View, Clock),
        [first, last]: [Keyframe; 2],
        halvings: u32,
        visit: Visit<'_, 'a>,
    ) {
        let (shape, (view, clock), [from, to]) =
            (&self.skill.shape, walks, [first.placement, last.placement]);
        let disc = shape.circle_radius().filter(|_| shape.parts()[0].frame.is_none());
        let turn_to = |other: &Placement| {
            let [cos, sin] = from.in_frame(other.facing());
            if disc.is_some() || other.facing() == from.facing() {
                0.0
            } else {
                libm::atan2(sin, cos) as f32
            }
        };
        let (turn, longest_turn) = (turn_to(&to), LONGEST_TURN.to_radians() as f32 * 1.001);
        let reaches = [from, to].map(|placement| shape.reach_at(&placement));
        if halvings < MAX_HALVINGS && last.time - first.time > 1 {
            let middle = self.keyframe(
                whole,
                walks,
                first.time.midpoint(last.time),
                first.fraction.midpoint(last.fraction),
            );
            let [out, on] = [[from, middle.placement], [middle.placement, to]]
                .map(|[a, b]| difference(b.position(), a.position()));
            let bend = if self.step_forward() == 0.0 {
                0.0
            } else {
                length([on[0] - out[0], on[1] - out[1]]) / 2.0
            };
            let resizes = disc.is_none()
                && halvings < MAX_HALVINGS_FOR_SIZE
                && (reaches[1] - reaches[0]).abs() > 2.0 * TOLERANCE * reaches[1];
            if turn.abs() > longest_turn
                || (turn_to(&middle.placement) - turn / 2.0).abs() > TOLERANCE
                || bend as f32 > TOLERANCE * (reaches[1] + self.step_forward().abs() as f32)
                || resizes
            {
                self.subdivide(whole, walks, [first, middle], halvings + 1, visit);
                return self.subdivide(whole, walks, [middle, last], halvings + 1, visit);
            }
        }
        let (times, mut size_change) =
            ([first.time, last.time], whole.size_change.between([first.fraction, last.fraction]));
        let mut placement = Placement {
            aim: from.aim.midpoint(to.aim),
            scale: from.scale.midpoint(to.scale),
            ..from
        };
        if let Some(radius) = disc.filter(|_| from.scale != to.scale) {
            size_change =
                SizeChange::Widening([from, to].map(|end| radius * end.scale / placement.scale));
        }
        let mut carried = self.carried(view);
        if self.step_forward() != 0.0 {
            // The chord of its arc, drawn out through the whole tick.
            let ([opens, closes], way) = (
                times.map(|time| f64::from(clock.walked(time))),
                difference(to.position(), from.position()),
            );
            let beyond = |fraction: f64| {
                if opens < closes { (fraction - opens) / (closes - opens) } else { 0.0 }
            };
            carried = [0.0, 1.0].map(|end| {
                to_f32([0, 1].map(|i| f64::from(from.position()[i]) + way[i] * beyond(end)))
            });
        }
        placement = placement.moved_to(carried[0]);
        let stretch = Stretch { number: whole.number, ..Stretch::in_place(times, size_change) };
        let mut leg = stretch.leg(self.skill, &placement, clock, times);
        // The ends of a tether that pass through each other sweep nothing.
        (leg.turn, leg.carried_to) =
            (if turn.abs() <= longest_turn { turn } else { 0.0 }, carried[1]);
        visit(&stretch, &leg, times);
    }
}

/// A shape's pose and size at a time, by which so much of its stretch has passed.
#[derive(Clone, Copy)]
struct Keyframe {
    time: Nanos,
    fraction: f64,
    placement: Placement,
}
