//! A shape's pose between two ticks, while its carrier moves and turns, the far end of a tether
//! moves, or its size changes; and the legs that approximate that motion.

use super::hit::Moment;
use super::motion::Stretch;
use super::motion::TickView;
use super::state::{CastMut, Phase};
use crate::crowd::View;
use crate::geometry::SAFETY_FACTOR;
use crate::geometry::plane::{difference, length, to_f32, turned, unit_vector};
use crate::geometry::sweep::{Leg, MAX_TURN_DEG, SizeChange};
use crate::geometry::{Frame, Placement};
use crate::time::Nanos;
use crate::walls::Segment;
use crate::{Follow, Handle, limits};

/// How far a leg may deviate from the shape's true pose, as a fraction of the shape's reach.
const TOLERANCE: f32 = 5e-4;
/// How often a tick may be halved to meet [`TOLERANCE`].
const MAX_HALVINGS: u32 = 6;
/// The lower limit for a change of size alone, which costs one leg for each step of the tolerance.
const MAX_HALVINGS_FOR_SIZE: u32 = 4;

type Visit<'v, 'a> = &'v mut dyn FnMut(&Stretch, &Leg<'a>, [Nanos; 2]);

impl<'a> CastMut<'a> {
    /// The slot of a body that the cast follows or aims at, if the cast sees that body move in
    /// `view`'s tick. In a past tick, only a target does.
    #[inline]
    fn moving_slot<'v>(&self, view: View<'v>, body: Handle) -> Option<u32> {
        let body_view = self.view_of(view, body);
        body_view.slot(body).filter(|_| body_view.ticks_back == view.ticks_back)
    }

    /// The cast's position at the start and the end of a tick, ignoring its carrier's rotation.
    #[inline]
    fn carried_positions(&self, view: View) -> [[f32; 2]; 2] {
        let walk = self.anchor.and_then(|body| Some(view.walk(self.moving_slot(view, body)?)));
        let step = |end| self.with_copy_offset(end, self.request.base_frame.facing());
        walk.map_or([self.placement.position(); 2], |walk| walk.map(step))
    }

    /// The carrier's rotation during a tick, in degrees and the shorter way round. 0 unless the
    /// cast follows its facing.
    #[inline]
    fn carrier_turn(&self, view: View) -> f64 {
        let carrier = self.anchor.filter(|_| self.skill.follow == Follow::Facing);
        let turn = carrier.and_then(|body| self.moving_slot(view, body)).and_then(|slot| {
            Some(f64::from(view.facing_deg(slot)) - f64::from(view.turned_from(slot)?))
        });
        turn.map_or(0.0, |degrees| degrees - 360.0 * libm::round(degrees / 360.0))
    }

    /// The cast's placement after `fraction` of the tick. `follow_anchor` must have been called.
    pub fn placed_at(&self, view: View, fraction: f32) -> Placement {
        let interpolate = |[from, to]: [[f32; 2]; 2]| {
            [0, 1].map(|i| to[i] + (from[i] - to[i]) * (1.0 - fraction))
        };
        let mut placement = self.placement;
        let mut base_facing = self.request.base_frame.facing();
        let turn_back = self.carrier_turn(view) * f64::from(fraction - 1.0);
        placement = match self
            .anchor
            .and_then(|body| self.moving_slot(view, body))
            .filter(|_| turn_back != 0.0)
        {
            Some(carrier) => {
                base_facing = turned(base_facing, unit_vector(turn_back));
                placement.frame = placement.frame.with_facing(self.facing_along(None, base_facing));
                placement
                    .moved_to(self.with_copy_offset(interpolate(view.walk(carrier)), base_facing))
            }
            None => placement.moved_to(interpolate(self.carried_positions(view))),
        };
        if let Some([x, y, _]) =
            self.skill.is_tether().then(|| self.destination(view).ok().flatten()).flatten()
        {
            let body = self.skill.to.and_then(|to| self.moving_slot(view, self.request.body(to)?));
            let to_far_end = difference(
                body.map_or([x, y], |slot| interpolate(view.walk(slot))),
                placement.position(),
            );
            placement.frame =
                placement.frame.with_facing(self.facing_along(Some(to_far_end), base_facing));
            placement.aim = (length(to_far_end) as f32).min(limits::SIZE) / placement.scale;
        }
        placement
    }

    /// The cast's frame at a moment, including its carrier's rotation and its own swing.
    pub(super) fn facing_at(&self, moment: &Moment) -> Frame {
        let turns = moment.is_contact && (self.anchor.is_some() || self.skill.is_tether());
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

    /// Whether a wall could come between this offset copy and its carrier.
    #[inline]
    pub fn may_be_cut_off(&self, view: View) -> bool {
        self.anchor.is_some()
            && self.copy_offset() != 0.0
            && !view.walls.is_empty()
            && self.must_be_placed_in_sight()
    }

    /// The id of the wall between this copy and its carrier at a moment, if any.
    #[inline]
    pub(super) fn cut_off_by(&self, moment: &Moment) -> Option<u64> {
        let body = self.anchor.filter(|_| self.may_be_cut_off(moment.view))?;
        let view = self.view_of(moment.bodies(), body);
        let view = if view.ticks_back == moment.view.ticks_back { moment.bodies() } else { view };
        let ends = [view.position(view.slot(body)?), moment.position];
        let level = moment.elevation + self.eye_height_in(self.skill, moment.view);
        let line = Segment::new(ends, [level; 2], self.wall_layers());
        let walls = moment.view.walls();
        walls.ray_cast(&line, [0.0, 1.0]).filter(|_| !walls.is_clear(&line)).map(|it| it.id)
    }

    /// The single leg of a stretch between two times, for a shape that nothing but the stretch
    /// rotates or resizes.
    #[inline(always)]
    pub fn leg(
        &self,
        stretch: &Stretch,
        TickView { view, clock }: TickView,
        times: [Nanos; 2],
    ) -> Leg<'a> {
        let mut leg = stretch.leg(self.skill, &self.placement, clock, times);
        if self.anchor.is_some() {
            [[leg.frame.x, leg.frame.y], leg.carried_to] = self.carried_positions(view);
        }
        leg
    }

    /// Visits the legs of a stretch between two times, each with the stretch and the times that it
    /// covers.
    #[inline]
    pub fn legs(
        &self,
        stretch: &Stretch,
        tick_view: TickView,
        times: [Nanos; 2],
        visit: Visit<'_, 'a>,
    ) {
        let grows = self.skill.pulses().is_some_and(|pulses| pulses.end_scale != 1.0);
        if grows || self.skill.is_tether() || self.carrier_turn(tick_view.view) != 0.0 {
            let fractions = [
                if times[0] > stretch.begins { stretch.fraction_at(times[0]) } else { 0.0 },
                stretch.fraction_at(times[1]),
            ];
            self.subdivide(
                stretch,
                tick_view,
                [0, 1].map(|end| self.keyframe(stretch, tick_view, times[end], fractions[end])),
                0,
                visit,
            );
        } else {
            visit(stretch, &self.leg(stretch, tick_view, times), times);
        }
    }

    fn keyframe(
        &self,
        stretch: &Stretch,
        TickView { view, clock }: TickView,
        time: Nanos,
        fraction: f64,
    ) -> Keyframe {
        let mut placement = self.placed_at(view, clock.walked(time));
        if let Some(pulses) = self.skill.pulses().filter(|pulses| pulses.end_scale != 1.0) {
            let scale = self.scale_at(pulses, time);
            placement = if self.skill.is_tether() {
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

    /// Bisects the time between two keyframes until one leg of constant velocity and rotation fits
    /// each part.
    #[inline(never)]
    fn subdivide(
        &self,
        whole: &Stretch,
        tick_view: TickView,
        [first, last]: [Keyframe; 2],
        halvings: u32,
        visit: Visit<'_, 'a>,
    ) {
        let shape = &self.skill.shape;
        let TickView { view, clock } = tick_view;
        let [from, to] = [first.placement, last.placement];
        let disc_radius = shape.circle_radius().filter(|_| shape.parts()[0].frame.is_none());
        let turn_to = |other: &Placement| {
            let [cos, sin] = from.in_frame(other.facing());
            if disc_radius.is_some() || other.facing() == from.facing() {
                0.0
            } else {
                libm::atan2(sin, cos) as f32
            }
        };
        let turn = turn_to(&to);
        let max_turn = MAX_TURN_DEG.to_radians() as f32 * SAFETY_FACTOR;
        let reaches = [from, to].map(|placement| shape.reach_at(&placement));
        if halvings < MAX_HALVINGS && last.time - first.time > 1 {
            let middle = self.keyframe(
                whole,
                tick_view,
                first.time.midpoint(last.time),
                first.fraction.midpoint(last.fraction),
            );
            let [first_half, second_half] = [[from, middle.placement], [middle.placement, to]]
                .map(|[a, b]| difference(b.position(), a.position()));
            let bend = if self.copy_offset() == 0.0 {
                0.0
            } else {
                length([second_half[0] - first_half[0], second_half[1] - first_half[1]]) / 2.0
            };
            let resizes = disc_radius.is_none()
                && halvings < MAX_HALVINGS_FOR_SIZE
                && (reaches[1] - reaches[0]).abs() > 2.0 * TOLERANCE * reaches[1];
            if turn.abs() > max_turn
                || (turn_to(&middle.placement) - turn / 2.0).abs() > TOLERANCE
                || bend as f32 > TOLERANCE * (reaches[1] + self.copy_offset() as f32)
                || resizes
            {
                self.subdivide(whole, tick_view, [first, middle], halvings + 1, visit);
                return self.subdivide(whole, tick_view, [middle, last], halvings + 1, visit);
            }
        }
        let times = [first.time, last.time];
        let mut size_change = whole.size_change.between([first.fraction, last.fraction]);
        let mut placement = Placement {
            aim: from.aim.midpoint(to.aim),
            scale: from.scale.midpoint(to.scale),
            ..from
        };
        if let Some(radius) = disc_radius.filter(|_| from.scale != to.scale) {
            size_change =
                SizeChange::Widening([from, to].map(|end| radius * end.scale / placement.scale));
        }
        let mut carried_positions = self.carried_positions(view);
        if self.copy_offset() != 0.0 {
            // An offset copy moves on an arc. Use this part's chord, extrapolated to the whole
            // tick.
            let [opens, closes] = times.map(|time| f64::from(clock.walked(time)));
            let chord = difference(to.position(), from.position());
            let extrapolate = |fraction: f64| {
                if opens < closes { (fraction - opens) / (closes - opens) } else { 0.0 }
            };
            carried_positions = [0.0, 1.0].map(|end| {
                to_f32([0, 1].map(|i| f64::from(from.position()[i]) + chord[i] * extrapolate(end)))
            });
        }
        placement = placement.moved_to(carried_positions[0]);
        let stretch = Stretch { index: whole.index, ..Stretch::in_place(times, size_change) };
        let mut leg = stretch.leg(self.skill, &placement, clock, times);
        // A larger turn is left only when a tether's ends pass through each other, which sweeps
        // nothing.
        leg.turn = if turn.abs() <= max_turn { turn } else { 0.0 };
        leg.carried_to = carried_positions[1];
        visit(&stretch, &leg, times);
    }
}

/// A shape's pose and size at `time`, which is `fraction` of the way through its stretch.
#[derive(Clone, Copy)]
struct Keyframe {
    time: Nanos,
    fraction: f64,
    placement: Placement,
}
