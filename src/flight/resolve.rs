//! Resolving a new cast once its start time has come: applying its rewind, and filling in from the
//! crowd what its pose left open.

use super::context::Tick;
use super::place::position_3d;
use super::state::{CastMut, Casts, Phase, Unresolved};
use crate::Error;
use crate::crowd::View;
use crate::geometry::plane::{difference, length, unit_vector};
use crate::search::Search;
use crate::time::Nanos;

impl Tick<'_> {
    /// Resolves the casts whose start time lies in this tick, and queues the later ones.
    pub fn resolve_new_casts(&mut self, casts: &mut Casts, search: &mut Search) {
        let mut just_started = std::mem::take(&mut self.shared.just_started);
        for handle in just_started.drain(..) {
            let Some(mut cast) = casts.get_mut(handle) else { continue };
            let request = &mut cast.request;
            request.caster_id = request
                .caster_id
                .or_else(|| Some(self.crowd.last_known_pose(request.filters.caster?)?.id));
            let Some(time) = cast.due.filter(|_| cast.request.unresolved.is_waiting) else {
                continue;
            };
            if time <= self.clock.now {
                self.resolve(&mut cast, search, time);
            } else {
                self.shared.future_starts.add(&mut cast, time);
            }
        }
        self.shared.just_started = just_started;
        while let Some((time, _)) =
            self.shared.future_starts.peek().filter(|&(time, _)| time <= self.clock.now)
        {
            match self.shared.future_starts.pop(casts) {
                Some(mut cast) if matches!(cast.phase, Phase::Closing { .. }) => {
                    cast.due = Some(time)
                }
                Some(mut cast) => self.resolve(&mut cast, search, time),
                None => {}
            }
        }
    }

    #[inline]
    fn resolve(&mut self, cast: &mut CastMut, search: &mut Search, time: Nanos) {
        if cast.request.rewind > 0 {
            debug_assert!(
                self.crowd.has_had_history,
                "a cast cannot be worked off: {}",
                Error::NoHistory
            );
            let lag = self
                .crowd
                .recorded_history()
                .map_or(0, |history| history.clamp_lag(time, cast.request.rewind));
            cast.request.rewind = lag;
            cast.request.rewound_until = if lag > 0 { time } else { 0 };
            cast.launch -= lag;
        }
        let unresolved = std::mem::take(&mut cast.request.unresolved);
        if cast.request.filters.caster.is_some() || unresolved.aim {
            cast.fill_in(unresolved, self.view_at(cast, time - cast.request.rewind));
        }
        // Most shots can launch right here, which saves a trip through the timetable.
        let launch = cast.launch;
        if launch <= self.clock.now
            && cast.launch_cannot_fail()
            && cast.launch(self.view_at(cast, launch)).is_ok()
        {
            cast.due = None;
            self.enter_flight(cast, search);
        } else {
            self.shared.timetable.add(cast, launch);
        }
    }
}

impl CastMut<'_> {
    /// Fills in elevation, aim point and facing. The target is read from `view`, and the caster as
    /// of now.
    #[inline]
    pub(super) fn fill_in(&mut self, unresolved: Unresolved, view: View) {
        let request = &mut self.flight.request;
        let caster = request.filters.caster.and_then(|caster| view.last_known_pose(caster));
        if let Some(caster) = caster.filter(|_| unresolved.elevation) {
            request.base_elevation = caster.elevation;
        }
        if let Some(aim) = &mut request.aim {
            let target = request.target.filter(|_| unresolved.aim).and_then(|target| {
                let gone = || {
                    view.last_known_pose(target)
                        .map(|it| [it.position[0], it.position[1], it.elevation])
                };
                view.slot(target).map(|slot| position_3d(view, slot)).or_else(gone)
            });
            let [x, y, elevation] = target.unwrap_or([aim[0], aim[1], request.base_elevation]);
            *aim = [x, y, if unresolved.aim_elevation { elevation } else { aim[2] }];
            let to_aim = difference([x, y], request.base_frame.origin());
            let facing = match length(to_aim) {
                _ if !unresolved.facing => None,
                0.0 => caster.map(|it| unit_vector(it.facing_deg.into())),
                distance => Some(to_aim.map(|value| value / distance)),
            };
            request.base_frame =
                facing.map_or(request.base_frame, |facing| request.base_frame.with_facing(facing));
        }
        let eye_at =
            |level: f32| caster.filter(|it| it.elevation == level).map_or(0.0, |it| it.height);
        request.base_eye_height = eye_at(request.base_elevation);
        self.placement = self.request.placement(self.skill);
        self.eye = eye_at(self.placement.elevation);
    }
}
