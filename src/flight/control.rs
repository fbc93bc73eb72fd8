//! Changing a cast in flight: cancel, steer, attach and explain.

use super::state::{CastMut, Casts, Flight, Phase, Shared};
use crate::geometry::plane::{difference, length, to_f32, turned};
use crate::skill::Route;
use crate::time::Nanos;
use crate::{CastHandle, Ending, Error, Flights, Handle, Pose};

impl Shared {
    /// Schedules a cast to end at `time`, unless it is already closing.
    pub(super) fn close(&mut self, cast: &mut CastMut, time: Nanos, reason: Ending) {
        if !matches!(cast.phase, Phase::Closing { .. }) {
            self.areas.invalidate(cast);
            let swept = if matches!(cast.phase, Phase::Flying) {
                cast.path.swept_until(time)
            } else {
                time
            };
            cast.phase = Phase::Closing { at: cast.position(cast.skill, swept), reason };
            cast.request.unresolved.is_waiting = false;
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
        if casts.mark_cancelled(root) {
            casts.each_of_family(root, |mut cast| self.close(&mut cast, time, reason));
        }
    }
}

impl Flights {
    /// Ends a cast as of the last tick, or else the first. It hits nobody more, and starts no other
    /// skill; the next tick reports its exits and its end.
    ///
    /// The handle that [`start`](Self::start) gave also ends all its copies and all the skills that
    /// they have started, waiting ones too, even if that cast itself has ended.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`].
    pub fn cancel(&mut self, cast: CastHandle) -> Result<(), Error> {
        let time = self.state.clock.unwrap_or(0);
        let state = &mut self.state;
        if state.casts.family_len(cast) > 0 {
            state.shared.end_family(&mut state.casts, cast, time, Ending::Cancelled);
            Ok(())
        } else {
            self.cancel_one(cast)
        }
    }

    /// Cancels a cast without its family.
    pub(crate) fn cancel_one(&mut self, cast: CastHandle) -> Result<(), Error> {
        let mut cast = self.state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
        self.state.shared.close(&mut cast, self.state.clock.unwrap_or(0), Ending::Cancelled);
        Ok(())
    }

    /// [Cancels](Self::cancel) the casts of one caster, as a stun does, and says how many there were. It leaves
    /// those of [passive](crate::SkillBuilder::passive) skills.
    pub fn cancel_by(&mut self, caster: Handle) -> usize {
        self.cancel_each_of(caster, |_| {})
    }

    pub(crate) fn cancel_each_of(
        &mut self,
        caster: Handle,
        mut visit: impl FnMut(&Flight),
    ) -> usize {
        let time = self.state.clock.unwrap_or(0);
        let state = &mut self.state;
        let mut count = 0;
        state.casts.each_of_caster(caster, |mut cast| {
            if !cast.skill.is_passive {
                state.shared.close(&mut cast, time, Ending::Cancelled);
                visit(&cast);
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
        let CastMut { skill, flight, .. } =
            self.state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
        let facing = Pose::new([0.0; 2]).facing(direction).check(false)?.facing();
        self.state.shared.areas.invalidate(flight);
        let old_placement = flight.placement;
        let mut placement = flight.placement;
        let path = &mut flight.path;
        placement.frame = placement.frame.with_facing(facing);
        let time = path.swept_until(self.state.clock.unwrap_or(0));
        match (flight.phase, skill.moving()) {
            (Phase::Flying, Some(moving)) if matches!(moving.route, Route::Straight { .. }) => {
                let fraction = if time > path.ahead.begins { path.fraction_at(time) } else { 0.0 };
                let start =
                    placement.in_frame(turned(path.ahead.point(fraction), old_placement.facing()));
                let start_in_world = point_just_before(path.line, fraction);
                path.turn(time, fraction, start, start_in_world, &placement);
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
                request.base_frame = request.base_frame.with_facing(facing);
                request.unresolved.facing = false;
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
        cast.anchor = owner.into();
        cast.is_attached = true;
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
        let mut add_bodies = |mut cast: CastMut| {
            state.shared.shots.invalidate(cast.handle);
            state.shared.areas.invalidate(&mut cast);
            cast.explained.extend_from_slice(bodies);
            cast.explained.sort_by_key(|body| (body.slot(), body.to_bits()));
            cast.explained.dedup();
        };
        match state.casts.family_len(cast) {
            0 => add_bodies(state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?),
            _ => state.casts.each_of_family(cast, add_bodies),
        }
        Ok(())
    }
}

/// The point at `fraction` of a line, moved back far enough that rounding cannot have put it beyond
/// a wall.
fn point_just_before([from, to]: [[f32; 2]; 2], fraction: f64) -> [f32; 2] {
    let along = difference(to, from);
    let size = from.into_iter().chain(to).fold(0.0, |most, value| value.abs().max(most));
    let fraction = (fraction - f64::from(4.0 * f32::EPSILON * size) / length(along)).max(0.0);
    to_f32([0, 1].map(|axis| f64::from(from[axis]) + along[axis] * fraction))
}
