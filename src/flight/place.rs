//! Placing and launching a cast: `at`, `follow` and `to`.

use super::motion::Path;
use super::state::{CastMut, Phase};
use crate::crowd::View;
use crate::geometry::plane::{difference, length, turned, unit_vector};
use crate::skill::{Curve, Moving, Pace, Route};
use crate::walls::Segment;
use crate::{Anchor, Ending, Follow, Handle, limits, time};

/// Why a cast cannot be placed.
pub(crate) enum PlacementError {
    Gone(Ending),
    /// A wall blocks this line from the cast's origin to where it would be placed.
    Wall(Segment),
}

impl CastMut<'_> {
    /// The view in which to look up a body that the cast follows or aims at. Only a target is
    /// rewound, never the caster or carrier.
    #[inline]
    pub fn view_of<'v>(&self, view: View<'v>, body: Handle) -> View<'v> {
        let is_target = self.skill.at == Anchor::Target || self.skill.to == Some(Anchor::Target);
        if is_target && self.request.target == Some(body) { view } else { view.with_ticks_back(0) }
    }

    /// The ending to report when an anchor's body is gone.
    pub fn ending_without(&self, anchor: Anchor) -> Ending {
        if anchor == Anchor::Target { Ending::TargetGone } else { Ending::OwnerGone }
    }

    /// The position and elevation of the skill's `to`.
    pub fn destination(&self, view: View) -> Result<Option<[f32; 3]>, Ending> {
        let Some(to) = self.skill.to else { return Ok(None) };
        let Some(body) = self.request.body(to) else { return Ok(self.request.aim) };
        let view = self.view_of(view, body);
        view.slot(body).map(|slot| Some(position_3d(view, slot))).ok_or(self.ending_without(to))
    }

    /// The unit vector along `direction`, or else `otherwise`, rotated by this copy's angle.
    #[inline]
    pub fn facing_along(&self, direction: Option<[f64; 2]>, otherwise: [f64; 2]) -> [f64; 2] {
        self.turned_as_copy(
            direction.and_then(|direction| heading(direction).0).unwrap_or(otherwise),
        )
    }

    /// Faces `destination`, or else along the base frame, and returns the distance to the
    /// destination.
    #[inline]
    fn face(&mut self, destination: Option<[f32; 3]>) -> Option<f64> {
        let (facing, distance) = destination
            .map(|[x, y, _]| heading(difference([x, y], self.placement.position())))
            .unzip();
        let facing =
            self.turned_as_copy(facing.flatten().unwrap_or(self.request.base_frame.facing()));
        self.placement.frame = self.placement.frame.with_facing(facing);
        distance
    }

    /// Moves the cast to its anchor, if it has one, and returns the anchor's position and
    /// elevation.
    #[inline]
    pub fn follow_anchor(&mut self, view: View) -> Result<Option<[f32; 3]>, Ending> {
        let Some(body) = self.anchor else { return Ok(None) };
        let view = self.view_of(view, body);
        let anchor = if self.is_attached { Anchor::Caster } else { self.skill.at };
        let slot = view.slot(body).ok_or(self.ending_without(anchor))?;
        let position @ [x, y, elevation] = position_3d(view, slot);
        if self.skill.follow == Follow::Facing {
            self.request.base_frame =
                self.request.base_frame.with_facing(unit_vector(view.facing_deg(slot).into()));
            self.face(None);
        }
        self.placement = self
            .placement
            .moved_to(self.with_copy_offset([x, y], self.request.base_frame.facing()));
        self.placement.elevation = elevation;
        self.eye = view.height(slot);
        Ok(Some(position))
    }

    /// Makes a tether face and reach its other end.
    #[inline]
    pub fn stretch_tether(&mut self, view: View) -> Result<(), Ending> {
        if self.skill.is_tether() {
            let distance = self.face(self.destination(view)?);
            self.reach_for(distance);
        }
        Ok(())
    }

    /// Sets the length of a shape that reaches for its `to`.
    fn reach_for(&mut self, distance: Option<f64>) {
        if let Some(distance) = distance.filter(|_| self.skill.shape.needs_aim()) {
            self.placement.aim = (distance as f32).min(limits::SIZE) / self.placement.scale;
        }
    }

    /// Turns a cast that does not fly toward its `to`, before its copies are offset along that facing.
    #[inline(never)]
    fn turn_to_destination(&mut self, view: View) -> Result<(), Ending> {
        let origin =
            self.follow_anchor(view)?.map_or(self.placement.position(), |[x, y, _]| [x, y]);
        let Some([x, y, _]) = self.destination(view)? else { return Ok(()) };
        let (facing, distance) = heading(difference([x, y], origin));
        let base_frame = &mut self.request.base_frame;
        *base_frame = facing.map_or(*base_frame, |facing| base_frame.with_facing(facing));
        self.reach_for(Some(distance));
        Ok(())
    }

    /// Whether this is a moving shape whose launch depends on no body and no line of sight.
    #[inline]
    pub fn launch_cannot_fail(&self) -> bool {
        let skill = self.skill;
        skill.moving().is_some()
            && self.anchor.is_none()
            && !self.must_be_placed_in_sight()
            && (skill.is_homing() || skill.to.is_none_or(|to| to == Anchor::Aim))
    }

    #[inline]
    pub fn must_be_placed_in_sight(&self) -> bool {
        let skill = self.skill;
        let is_displaced = matches!(skill.at, Anchor::Aim | Anchor::Target)
            || skill.copies.forward != 0.0
            || skill.copies.scatter > 0.0;
        skill.targeting.walls_block && skill.placed_in_sight && is_displaced
    }

    /// Puts the cast where it is launched.
    #[inline]
    pub fn launch(&mut self, view: View) -> Result<(), PlacementError> {
        let skill = self.skill;
        if skill.to.is_some() && !skill.flies() && !skill.is_tether() {
            self.turn_to_destination(view).map_err(PlacementError::Gone)?;
        }
        let base_frame = self.request.base_frame;
        let base_eye_height = skill
            .targeting
            .get_eye_height()
            .unwrap_or(self.request.base_eye_height)
            .max(view.map().clearance());
        let mut from = [base_frame.x, base_frame.y, self.request.base_elevation + base_eye_height];
        match self.follow_anchor(view).map_err(PlacementError::Gone)? {
            None => {
                self.placement = self
                    .placement
                    .moved_to(self.with_copy_offset(self.placement.position(), base_frame.facing()))
            }
            // Sight is checked from the anchor itself, unless that is the target.
            Some([x, y, feet]) if skill.at != Anchor::Target => {
                from = [x, y, feet + self.eye_height_in(skill, view)]
            }
            Some(_) => {}
        }
        if self.must_be_placed_in_sight() {
            let ends = [[from[0], from[1]], self.placement.position()];
            let levels = [from[2], self.placement.elevation + self.eye_height_in(skill, view)];
            let line = Segment::new(ends, levels, self.wall_layers());
            if !view.walls().is_clear(&line) {
                self.placement = self.placement.moved_to(ends[0]);
                return Err(PlacementError::Wall(line));
            }
        }
        self.launch_in_place(view)
    }

    /// Turns a cast that has been placed, and starts its path if it moves.
    #[inline(always)]
    pub fn launch_in_place(&mut self, view: View) -> Result<(), PlacementError> {
        let skill = self.skill;
        if skill.follow == Follow::Never && !(self.is_attached && skill.pulses().is_some()) {
            self.anchor = None;
        }
        let aims_once = skill.to.is_some() && skill.flies() && !skill.is_homing();
        let destination =
            if aims_once { self.destination(view).map_err(PlacementError::Gone)? } else { None };
        let distance = self.face(destination);
        self.is_launched = true;
        if let Some(moving) = skill.moving() {
            match (&moving.route, distance) {
                (Route::Curve(curve), Some(distance)) => {
                    self.start_fitted_curve(moving, curve, distance)
                }
                _ => self.start_path(moving, view, destination.zip(distance)),
            }
            self.phase = Phase::Flying;
            if !moving.interval_ends.is_empty() {
                self.next_pulse = if moving.is_pulsed() {
                    self.launch
                } else {
                    self.pulse_after(moving, self.launch)
                };
            }
        }
        Ok(())
    }

    /// The point that a straight shot climbs to, if any. A homing shot updates its own at each
    /// tick.
    #[inline]
    fn climb_target(
        &self,
        moving: &Moving,
        view: View,
        destination: Option<[f32; 3]>,
    ) -> Option<[f32; 3]> {
        let request = &self.request;
        let target = || request.target.and_then(|target| view.slot(target));
        match (moving.climbs, self.skill.to) {
            (Some(true), _) => {
                destination.or(request.aim).or_else(|| Some(position_3d(view, target()?)))
            }
            (Some(false), _) => None,
            (None, Some(to)) => {
                destination.filter(|_| to != Anchor::Aim || request.is_aimed_in_space)
            }
            // A child cast ignores the aim point, which was its parent's.
            (None, None) if self.precedence.generation() > 0 || moving.range().is_none() => None,
            (None, None) if request.is_aimed_in_space => request.aim,
            (None, None) => {
                let lies_ahead = |&slot: &u32| {
                    let offset = view.offset(slot, request.base_frame.origin());
                    let [ahead, aside] = turned(
                        offset,
                        [request.base_frame.cos.into(), (-request.base_frame.sin).into()],
                    );
                    let width = view.radius(slot) + self.skill.shape.circle_radius().unwrap_or(0.0);
                    ahead > 0.0 && aside.abs() <= f64::from(width) + 1e-5 * ahead
                };
                target().filter(lies_ahead).map(|slot| position_3d(view, slot))
            }
        }
    }

    /// Builds a moving shape's path. `destination` comes with its distance.
    #[inline]
    fn start_path(&mut self, moving: &Moving, view: View, destination: Option<([f32; 3], f64)>) {
        let (destination, distance) = destination.unzip();
        let request = &self.request;
        let range = distance.map_or(request.range, |distance| request.range.min(distance as f32));
        let pace = moving.pace(request.speed, range, request.scale);
        let mut path = Path::new(moving, pace, self.launch, &self.placement);
        // A shortened flight does not grow to its full size either.
        if pace.distance < f64::from(request.range) {
            path.ahead.size_change =
                moving.size_change.between([0.0, pace.distance / f64::from(request.range)]);
        }
        let copies = &self.skill.copies;
        let is_turned = [copies.first_deg, copies.turn_deg, copies.spread_deg] != [0.0; 3];
        if let Some([x, y, _]) = destination
            .filter(|_| !is_turned && distance.map(|d| d as f32) == Some(pace.distance as f32))
        {
            path.line[1] = [x, y];
        }
        let climb_target = self.climb_target(moving, view, destination);
        path.climbs = moving.climbs.unwrap_or(climb_target.is_some() || self.skill.is_homing());
        if let Some([x, y, elevation]) = climb_target {
            path.climb(length(difference([x, y], self.placement.position())), elevation);
        }
        self.path = path;
    }

    /// Turns and scales a curve, so that it ends `distance` along the cast's facing.
    #[inline(never)]
    fn start_fitted_curve(&mut self, moving: &Moving, curve: &Curve, distance: f64) {
        let (Some([cos, sin]), span) = heading(curve.end()) else { return };
        let speed = self.request.speed;
        let curve_scale = (distance / span).min(moving.max_curve_scale(curve, speed)) as f32;
        let distance = curve.polyline().length * f64::from(curve_scale);
        let pace = Pace { distance, lasts: time::travel_time(distance, speed), ramp: None };
        self.placement.frame = self.placement.frame.turned([cos, -sin]);
        self.path = Path { curve_scale, ..Path::new(moving, pace, self.launch, &self.placement) };
    }
}

/// A vector's direction and length. Out of line, or the compiler computes them even for casts
/// without a destination.
#[inline(never)]
fn heading(vector: [f64; 2]) -> (Option<[f64; 2]>, f64) {
    let distance = length(vector);
    ((distance > 0.0).then(|| vector.map(|value| value / distance)), distance)
}

/// A body's position and elevation.
#[inline]
pub(super) fn position_3d(view: View, slot: u32) -> [f32; 3] {
    let [x, y] = view.position(slot);
    [x, y, view.elevation(slot)]
}
