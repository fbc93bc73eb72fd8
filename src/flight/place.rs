//! Where a cast stands and faces: `at`, `follow`, `to`, and the step and turn of a copy.

use super::motion::Path;
use super::state::{Active, Phase};
use crate::crowd::View;
use crate::geometry::plane::{difference, length, turned, unit_vector};
use crate::skill::Route;
use crate::walls::Segment;
use crate::{Anchor, Ending, Follow, Handle, limits};

/// Why a cast cannot stand where it should.
pub(crate) enum Mishap {
    Gone(Ending),
    /// The line along which it would have been placed, if a wall blocks that.
    Wall(Segment),
}

impl Active<'_> {
    /// The view in which a body of the cast's counts. Its own position is never rewound.
    #[inline]
    pub fn view_of<'v>(&self, view: View<'v>, body: Handle) -> View<'v> {
        let is_target = self.skill.at == Anchor::Target || self.skill.to == Some(Anchor::Target);
        if is_target && self.request.target == Some(body) { view } else { view.of_frame(0) }
    }

    /// What the loss of a body of the cast's ends it with.
    pub fn loss_of(&self, anchor: Anchor) -> Ending {
        if anchor == Anchor::Target { Ending::TargetGone } else { Ending::OwnerGone }
    }

    /// Where the skill's `to` is, with its elevation.
    pub fn goal(&self, view: View) -> Result<Option<[f32; 3]>, Ending> {
        let Some(to) = self.skill.to else { return Ok(None) };
        let Some(body) = self.request.body(to) else { return Ok(self.request.aim) };
        let view = self.view_of(view, body);
        view.slot(body).map(|slot| Some(spot(view, slot))).ok_or(self.loss_of(to))
    }

    /// A point moved by this copy's step along the facing.
    #[inline]
    pub fn stepped(&self, point: [f32; 2]) -> [f32; 2] {
        let forward = f64::from(self.skill.copies.forward) * f64::from(self.copy);
        if forward == 0.0 {
            return point;
        }
        let step = turned([forward, 0.0], self.request.row.facing());
        [0, 1].map(|axis| (f64::from(point[axis]) + step[axis]) as f32)
    }

    /// Faces a goal, or else as the row does, and then turns as this copy does. It returns the
    /// distance to the goal.
    #[inline]
    fn face(&mut self, goal: Option<[f32; 3]>) -> Option<f64> {
        let way = goal.map(|[x, y, _]| difference([x, y], self.placement.position()));
        let (copies, distance) = (self.skill.copies, way.map(length));
        let degrees =
            f64::from(copies.first_deg) + f64::from(copies.turn_deg) * f64::from(self.copy);
        let facing = match way.zip(distance) {
            Some((way, distance)) if distance > 0.0 => way.map(|value| value / distance),
            _ => self.request.row.facing(),
        };
        let facing = if degrees == 0.0 { facing } else { turned(facing, unit_vector(degrees)) };
        self.placement.frame = self.placement.frame.with_facing(facing);
        distance
    }

    /// Goes to the body that it keeps to, if it has one, and returns that as it stands.
    #[inline]
    pub fn keep_to_anchor(&mut self, view: View) -> Result<Option<[f32; 3]>, Ending> {
        let Some(body) = self.anchor else { return Ok(None) };
        let view = self.view_of(view, body);
        let slot = view.slot(body).ok_or(self.loss_of(if self.is_attached {
            Anchor::Caster
        } else {
            self.skill.at
        }))?;
        let spot @ [x, y, elevation] = spot(view, slot);
        if self.skill.follow == Follow::Facing {
            self.request.row =
                self.request.row.with_facing(unit_vector(view.facing_deg(slot).into()));
            self.face(None);
        }
        self.placement = self.placement.moved_to(self.stepped([x, y]));
        self.placement.elevation = elevation;
        Ok(Some(spot))
    }

    /// Makes a tether face and reach its other end.
    #[inline]
    pub fn stretch_tether(&mut self, view: View) -> Result<(), Ending> {
        if let Some(distance) = self.goal(view)?.and_then(|goal| self.face(Some(goal))) {
            self.placement.aim = (distance as f32).min(limits::SIZE) / self.placement.scale;
        }
        Ok(())
    }

    /// Whether it is a moving shape whose launch depends on no body and no wall.
    #[inline]
    pub fn can_launch_alone(&self) -> bool {
        let skill = self.skill;
        let looks_at_bodies = |climbs: bool| match skill.to {
            None => climbs && self.request.aim.is_none(),
            Some(to) => to != Anchor::Aim && !skill.is_homing(),
        };
        skill.moving().is_some_and(|moving| !looks_at_bodies(moving.climbs))
            && self.anchor.is_none()
            && !self.must_be_placed_in_sight()
    }

    #[inline]
    pub fn launch_alone(&mut self) {
        self.placement = self.placement.moved_to(self.stepped(self.placement.position()));
        self.take_off(
            self.request.aim.filter(|_| self.skill.to == Some(Anchor::Aim)),
            self.request.aim,
        );
    }

    #[inline]
    fn must_be_placed_in_sight(&self) -> bool {
        let skill = self.skill;
        let is_displaced =
            matches!(skill.at, Anchor::Aim | Anchor::Target) || skill.copies.forward != 0.0;
        skill.targeting.walls_block && skill.placed_in_sight && is_displaced
    }

    /// Puts the cast where it is launched.
    pub fn launch(&mut self, view: View) -> Result<(), Mishap> {
        let (skill, row) = (self.skill, self.request.row);
        let mut from = [row.x, row.y, self.request.row_elevation];
        match self.keep_to_anchor(view).map_err(Mishap::Gone)? {
            None => {
                self.placement = self.placement.moved_to(self.stepped(self.placement.position()))
            }
            // Nobody can be out of sight of the place where they stand.
            Some(own) if skill.at != Anchor::Target => from = own,
            Some(_) => {}
        }
        if self.must_be_placed_in_sight() {
            let (ends, layers) = (
                [[from[0], from[1]], self.placement.position()],
                skill.targeting.get_wall_layers(),
            );
            let line = Segment::new(ends, [from[2], self.placement.elevation], layers);
            if !view.walls.is_clear(view.cpu, &line) {
                self.placement = self.placement.moved_to(ends[0]);
                return Err(Mishap::Wall(line));
            }
        }
        if skill.follow == Follow::Never && !(self.is_attached && skill.pulses().is_some()) {
            self.anchor = None;
        }
        let is_straight =
            skill.moving().is_some_and(|moving| matches!(moving.route, Route::Straight { .. }));
        let goal = if is_straight { self.goal(view).map_err(Mishap::Gone)? } else { None };
        let target = self.request.target.and_then(|target| view.slot(target));
        self.take_off(goal, goal.or(self.request.aim).or(target.map(|slot| spot(view, slot))));
        Ok(())
    }

    /// Turns it, and lays out a moving shape's path: to the goal, and climbing toward the summit.
    #[inline]
    fn take_off(&mut self, goal: Option<[f32; 3]>, summit: Option<[f32; 3]>) {
        let distance = self.face(goal);
        self.is_launched = true;
        let Some(moving) = self.skill.moving() else { return };
        let request = &self.request;
        let range = distance.map_or(request.range, |distance| request.range.min(distance as f32));
        let pace = moving.pace(request.speed, range, request.scale);
        let mut path = Path::new(moving, pace, self.launch, &self.placement);
        // A flight that is cut short has not grown to its full size either.
        if pace.distance < f64::from(request.range) {
            path.ahead.course =
                moving.course.between([0.0, pace.distance / f64::from(request.range)]);
        }
        let is_turned = self.skill.copies.first_deg != 0.0 || self.skill.copies.turn_deg != 0.0;
        if let Some([x, y, _]) =
            goal.filter(|_| !is_turned && distance.map(|d| d as f32) == Some(pace.distance as f32))
        {
            path.line[1] = [x, y];
        }
        if let Some([x, y, elevation]) = summit.filter(|_| moving.climbs) {
            path.climb(length(difference([x, y], self.placement.position())), elevation);
        }
        (self.path, self.phase) = (path, Phase::Flying);
    }
}

/// A body's position and elevation.
#[inline]
pub(super) fn spot(view: View, slot: u32) -> [f32; 3] {
    let [x, y] = view.position(slot);
    [x, y, view.elevation(slot)]
}
