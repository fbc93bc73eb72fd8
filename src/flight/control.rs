//! The caller's hand on a cast that is under way.

use super::state::{Active, Casts, Entry, Flight, Phase, Shared};
use crate::geometry::Placement;
use crate::geometry::plane::{difference, length, narrow, turned};
use crate::skill::{Definition, Route};
use crate::time::{Epoch, Nanos};
use crate::{CastHandle, Ending, Error, Flights, Handle, Pose, Skill, Whereabouts};

impl Shared {
    /// Makes a cast end at `time`, unless it is about to.
    fn close(&mut self, cast: &mut Active, time: Nanos, reason: Ending) {
        if !matches!(cast.phase, Phase::Closing { .. }) {
            self.areas.invalidate(cast);
            let swept =
                if matches!(cast.phase, Phase::Flying) { cast.path.swept(time) } else { time };
            cast.phase = Phase::Closing { at: cast.position(cast.skill, swept), reason };
            cast.request.open.is_waiting = false;
            self.timetable.add(cast, time);
            self.shots.remove(cast.handle);
        }
    }

    pub(super) fn end_family(
        &mut self,
        casts: &mut Casts,
        root: CastHandle,
        time: Nanos,
        reason: Ending,
    ) {
        if casts.doom(root) {
            casts.each_of_family(root, |mut cast| self.close(&mut cast, time, reason));
        }
    }
}

impl Flight {
    /// At a time that it has been worked off to.
    pub(super) fn whereabouts(&self, skill: &Definition, time: Nanos, epoch: Epoch) -> Whereabouts {
        let placement = self.placement;
        let (radius, elevation) = match (self.phase, skill.moving()) {
            (Phase::Flying, _) if self.path.climbs => {
                (self.path.radius(time), self.path.elevation(time))
            }
            (Phase::Flying, _) => (self.path.radius(time), placement.elevation),
            (Phase::Winding, Some(moving)) => (moving.course.radius(0.0), placement.elevation),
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
            launch: epoch.callers(self.launch),
            cast: self.handle,
            root: self.root,
            tag: self.request.tag,
            skill: skill.number,
            caster: self.request.rules.caster,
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
        let time =
            if matches!(flight.phase, Phase::Flying) { flight.path.swept(last) } else { last };
        let mut seen = flight.whereabouts(&skill.0, time, self.state.epoch);
        if matches!(flight.phase, Phase::Testing { .. }) {
            let Placement { frame, elevation, .. } = self.state.shared.areas.placement_of(flight);
            (seen.position, seen.facing, seen.elevation) =
                (frame.origin(), [frame.cos, frame.sin], elevation);
        }
        Whereabouts { is_launched: Some(flight.launch) <= self.state.clock, ..seen }
    }

    /// Ends a cast as of the last tick, or else the first. It hits nobody more, and starts no other
    /// skill; the next tick reports its exits and its end.
    ///
    /// The handle that [`start`](Self::start) gave also ends all its copies and all the skills that
    /// they have started, waiting ones too, even if that cast itself has ended.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`].
    pub fn cancel(&mut self, cast: CastHandle) -> Result<(), Error> {
        let (time, state) = (self.state.clock.unwrap_or(0), &mut self.state);
        if state.casts.family_len(cast) > 0 {
            state.shared.end_family(&mut state.casts, cast, time, Ending::Cancelled);
        } else {
            let mut cast = state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
            state.shared.close(&mut cast, time, Ending::Cancelled);
        }
        Ok(())
    }

    /// [Cancels](Self::cancel) the casts of one caster, as a stun does, and says how many there were. It leaves
    /// those of [passive](crate::SkillBuilder::passive) skills.
    pub fn cancel_by(&mut self, caster: Handle) -> usize {
        let (time, state, mut count) = (self.state.clock.unwrap_or(0), &mut self.state, 0);
        state.casts.each_of_caster(caster, |mut cast| {
            if !cast.skill.is_passive {
                state.shared.close(&mut cast, time, Ending::Cancelled);
                count += 1;
            }
        });
        count
    }

    /// Turns a cast to face along `direction`, as of the last tick. A shape that flies straight
    /// flies the rest of its range that way.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`]; [`Error::Value`] for a direction of length 0 or NaN; and
    /// [`Error::Conflict`] for a cast that is neither still nor straight, once it has launched.
    pub fn steer(&mut self, cast: CastHandle, direction: impl Into<[f32; 2]>) -> Result<(), Error> {
        let Active { skill, flight, .. } =
            self.state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
        let facing = Pose::new([0.0; 2]).facing(direction).check(false)?.facing();
        self.state.shared.areas.invalidate(flight);
        let (old, mut placement, path) = (flight.placement, flight.placement, &mut flight.path);
        placement.frame = placement.frame.with_facing(facing);
        let time = path.swept(self.state.clock.unwrap_or(0));
        match (flight.phase, skill.moving()) {
            (Phase::Flying, Some(moving)) if matches!(moving.route, Route::Straight { .. }) => {
                let share = if time > path.ahead.begins { path.share_by(time) } else { 0.0 };
                let start = placement.in_frame(turned(path.ahead.point(share), old.facing()));
                path.turn((time, share), (start, a_little_short(path.line, share)), &placement);
            }
            (Phase::Flying, _) if time == flight.launch => path.aimed_at = None,
            (
                Phase::Flying | Phase::Landing { .. } | Phase::Hopping(_) | Phase::Leaping { .. },
                _,
            ) => {
                return Err(Error::Conflict {
                    name: "steering",
                    needs: "a still or straight cast, or a wind-up",
                });
            }
            _ => {
                let request = &mut flight.request;
                request.row = request.row.with_facing(facing);
                request.open.facing = false;
            }
        }
        flight.placement = placement;
        self.state.shared.shots.invalidate(cast);
        Ok(())
    }

    /// Makes a cast follow a body, or with `None` stay where it is. A still shape takes its
    /// owner's position and elevation at each test, and any other at its launch. If the owner is
    /// gone by then, the cast ends.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`], or [`Error::Conflict`] for a cast that is already on its way. A
    /// shot may be so from its start, so name its owner with [`attached_to`](crate::Cast::attached_to).
    pub fn attach(
        &mut self,
        cast: CastHandle,
        owner: impl Into<Option<Handle>>,
    ) -> Result<(), Error> {
        let mut cast = self.state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
        if let Phase::Flying | Phase::Landing { .. } | Phase::Hopping(_) | Phase::Leaping { .. } =
            cast.phase
        {
            return Err(Error::Conflict { name: "attaching", needs: "a still cast, or a wind-up" });
        }
        self.state.shared.areas.invalidate(&mut cast);
        (cast.anchor, cast.is_attached) = (owner.into(), true);
        Ok(())
    }

    /// Asks why a cast misses these bodies. From now on, each of its tests, hops and ticks of flight
    /// reports an [`EventKind::Miss`](crate::EventKind::Miss) for each of them that it does not hit.
    /// So do the skills that it starts, and for the handle that [`start`](Self::start) gave, all
    /// copies. It is meant for logs and tools, and allocates.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`].
    pub fn explain(&mut self, cast: CastHandle, bodies: &[Handle]) -> Result<(), Error> {
        let state = &mut self.state;
        let mut watch = |mut cast: Active| {
            state.shared.shots.invalidate(cast.handle);
            state.shared.areas.invalidate(&mut cast);
            cast.watched.extend_from_slice(bodies);
            cast.watched.sort_by_key(|body| (body.slot(), body.to_bits()));
            cast.watched.dedup();
        };
        match state.casts.family_len(cast) {
            0 => watch(state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?),
            _ => state.casts.each_of_family(cast, watch),
        }
        Ok(())
    }
}

/// The point at a share of a line, moved back by more than rounding could have put it beyond a wall.
fn a_little_short([from, to]: [[f32; 2]; 2], share: f64) -> [f32; 2] {
    let way = difference(to, from);
    let size = from.into_iter().chain(to).fold(0.0, |most, value| value.abs().max(most));
    let share = (share - f64::from(4.0 * f32::EPSILON * size) / length(way)).max(0.0);
    narrow([0, 1].map(|axis| f64::from(from[axis]) + way[axis] * share))
}
