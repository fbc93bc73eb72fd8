//! The caller's hand on a cast that is under way.

use super::state::Phase;
use crate::geometry::plane::turned;
use crate::skill::Route;
use crate::{CastHandle, Ending, Error, Flights, Handle, Pose, Whereabouts};

impl Flights {
    /// Where a cast is, as of the last tick; `None` once it has ended. An attached cast is where
    /// it last took its owner's position.
    pub fn locate(&self, cast: CastHandle) -> Option<Whereabouts> {
        let (skill, flight) = self.state.casts.get(cast)?;
        let last = self.state.clock.unwrap_or(0);
        let (time, radius) = match flight.phase {
            Phase::Flying(path) | Phase::Winding(path) => {
                (path.swept(last), path.radius(path.swept(last)))
            }
            _ => (last, None),
        };
        Some(Whereabouts {
            position: flight.position(skill, time),
            facing: [flight.placement.frame.cos, flight.placement.frame.sin],
            radius,
            is_launched: Some(flight.launch) <= self.state.clock,
        })
    }

    /// Ends a cast as of the last tick, or else the first. It hits nobody more; the next tick
    /// reports its exits and its end.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`].
    pub fn cancel(&mut self, cast: CastHandle) -> Result<(), Error> {
        let at = self.locate(cast).ok_or(Error::NoSuchCast)?.position;
        let mut flight = self.state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
        flight.phase = Phase::Closing { at, reason: Ending::Cancelled };
        self.state.shared.timetable.add(&mut flight, self.state.clock.unwrap_or(0));
        self.state.shared.moving.stop_cruising(cast);
        Ok(())
    }

    /// Turns a cast to face along `direction`, as of the last tick. A shape that flies straight
    /// flies the rest of its range that way.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`]; [`Error::Value`] for a direction of length 0 or NaN; and
    /// [`Error::Conflict`] for a cast that is neither still nor straight, once it has launched.
    pub fn steer(&mut self, cast: CastHandle, direction: impl Into<[f32; 2]>) -> Result<(), Error> {
        let mut flight = self.state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
        let mut placement = flight.placement;
        let facing = Pose::new([0.0; 2]).facing(direction).check(false)?.frame;
        (placement.frame.cos, placement.frame.sin) = (facing.cos, facing.sin);
        let is_straight = matches!(flight.skill.route(), Route::Straight { .. });
        let last = self.state.clock.unwrap_or(0);
        let flight = &mut *flight;
        match &mut flight.phase {
            Phase::Flying(path) if is_straight => {
                let flown = turned(
                    path.point(&Route::InPlace, path.swept(last)),
                    flight.placement.facing(),
                );
                path.turn(path.swept(last), placement.in_frame(flown), [1.0, 0.0]);
            }
            Phase::Flying(path) if path.swept(last) == flight.launch => path.aimed_at = None,
            Phase::Flying(_) | Phase::Landing { .. } | Phase::Hopping { .. } => {
                return Err(Error::Conflict {
                    name: "steering",
                    needs: "a still or straight cast, or a wind-up",
                });
            }
            _ => {}
        }
        flight.placement = placement;
        self.state.shared.moving.disturb(cast);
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
        let mut flight = self.state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
        if let Phase::Flying(_) | Phase::Landing { .. } | Phase::Hopping { .. } = flight.phase {
            return Err(Error::Conflict { name: "attaching", needs: "a still cast, or a wind-up" });
        }
        flight.owner = owner.into();
        Ok(())
    }

    /// Asks why a cast misses these bodies. From now on, each of its tests, hops and ticks of flight
    /// reports an [`EventKind::Miss`](crate::EventKind::Miss) for each of them that it does not hit. It is meant for logs
    /// and tools, and allocates.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`].
    pub fn explain(&mut self, cast: CastHandle, bodies: &[Handle]) -> Result<(), Error> {
        let mut flight = self.state.casts.get_mut(cast).ok_or(Error::NoSuchCast)?;
        self.state.shared.moving.disturb(cast);
        let watched = &mut flight.watched;
        watched.extend_from_slice(bodies);
        watched.sort_by_key(|body| (body.slot(), body.to_bits()));
        watched.dedup();
        Ok(())
    }
}
