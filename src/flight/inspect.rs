//! Read-only access to the casts in flight.

use super::state::{Entry, Flight, Phase};
use crate::geometry::sweep::SizeChange;
use crate::geometry::{Frame, Placement};
use crate::skill::Definition;
use crate::time::{Epoch, Nanos};
use crate::{CastHandle, Error, Flights, Skill, Whereabouts};
use std::time::Duration;

impl Flight {
    /// `time` must be one that the cast has been simulated up to.
    pub(super) fn whereabouts(&self, skill: &Definition, time: Nanos, epoch: Epoch) -> Whereabouts {
        let placement = self.placement;
        let (radius, elevation) = match (self.phase, skill.moving()) {
            (Phase::Flying, _) if self.path.climbs => {
                (self.path.radius(time), self.path.elevation(time))
            }
            (Phase::Flying, _) => (self.path.radius(time), placement.elevation),
            (Phase::WindingUp, Some(moving)) => {
                (moving.size_change.radius(0.0), placement.elevation)
            }
            _ => (None, placement.elevation),
        };
        let frame = self.facing(skill, time);
        Whereabouts {
            position: self.position(skill, time),
            facing: [frame.cos, frame.sin],
            radius: radius.map(|radius| radius * placement.scale),
            is_launched: self.is_launched,
            elevation,
            scale: placement.scale,
            aim_distance: placement.aim * placement.scale,
            launch: epoch.to_caller_time(self.launch),
            cast: self.handle,
            root: self.root,
            tag: self.request.tag,
            skill: skill.number,
            caster: self.request.filters.caster,
            target: self.request.target,
            copy: self.copy,
        }
    }
}

impl Flights {
    /// Where a cast is, as of the last tick; `None` once it has ended. A cast that keeps to a body
    /// is where it last took that body's position.
    pub fn locate(&self, cast: CastHandle) -> Option<Whereabouts> {
        self.state.casts.get(cast).map(|entry| self.whereabouts(entry))
    }

    /// Every cast that has not ended, in no order: for a player who joins, say.
    pub fn iter(&self) -> impl Iterator<Item = Whereabouts> + '_ {
        self.state
            .casts
            .iter()
            .filter(|entry| !entry.has_ended())
            .map(|entry| self.whereabouts(entry))
    }

    /// The skill that a cast started with, whatever has been reloaded since; `None` once it has
    /// ended.
    pub fn skill(&self, cast: CastHandle) -> Option<&Skill> {
        self.state.casts.get(cast).map(|entry| &entry.skill)
    }

    /// The skills that a snapshot of these flights must find a name for, once for each cast.
    pub fn skills(&self) -> impl Iterator<Item = &Skill> {
        let goes_on = |entry: &&Entry| !matches!(entry.flight.phase, Phase::Closing { .. });
        self.state.casts.iter().filter(goes_on).map(|entry| &entry.skill)
    }

    fn whereabouts(&self, Entry { skill, flight, .. }: &Entry) -> Whereabouts {
        let last = self.state.clock.unwrap_or(0);
        let time = if matches!(flight.phase, Phase::Flying) {
            flight.path.swept_until(last)
        } else {
            last
        };
        let mut found = flight.whereabouts(&skill.0, time, self.state.epoch);
        if matches!(flight.phase, Phase::Testing { .. }) {
            let Placement { frame, elevation, .. } = self.state.shared.areas.placement_of(flight);
            found.position = frame.origin();
            found.facing = [frame.cos, frame.sin];
            found.elevation = elevation;
        }
        Whereabouts { is_launched: Some(flight.launch) <= self.state.clock, ..found }
    }

    /// Turns the [trace](Self::trace) on or off. It changes no event. It is meant for tools that
    /// draw casts, and allocates.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.scratch.trace = is_on.then(|| self.scratch.trace.take().unwrap_or_default());
    }

    /// Where the casts were during the last tick, if [tracing](Self::set_tracing) is on. Unlike
    /// [`iter`](Self::iter), it shows the bends between two ticks, and casts that lasted less than one.
    ///
    /// A cast's points come in the order of time: its launch, even one that fails, its tests, and
    /// the end of the tick. A moving shape has enough of them that it moves and turns evenly from
    /// each to the next, and two at a bounce. Where a locked shot or a hop lands is in the events.
    pub fn trace(&self) -> &[(Duration, Whereabouts)] {
        self.scratch.trace.as_ref().map_or(&[], |trace| &trace.points)
    }
}

impl Skill {
    /// The [outline](crate::Query::outline) of a cast of this skill, as it [stands](crate::Flights::locate).
    /// A front is a ring or an arc of no width, and a skill without a shape has no rings.
    ///
    /// # Errors
    /// That of `Query::outline`.
    pub fn outline(&self, cast: &Whereabouts, tolerance: f32) -> Result<Vec<Vec<[f32; 2]>>, Error> {
        let Whereabouts { position: [x, y], facing: [cos, sin], elevation, scale, .. } = *cast;
        let placement = Placement {
            frame: Frame { x, y, cos, sin },
            elevation,
            aim: cast.aim_distance / scale,
            scale,
        };
        let is_front = self
            .0
            .moving()
            .is_some_and(|moving| matches!(moving.size_change, SizeChange::Front(_)));
        let radii =
            cast.radius.map(|radius| [if is_front { radius / scale } else { 0.0 }, radius / scale]);
        self.shape().map_or(Ok(Vec::new()), |shape| shape.outline(&placement, radii, tolerance))
    }
}
