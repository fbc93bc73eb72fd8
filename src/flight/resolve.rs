//! What a cast takes from the crowd when its own time has come: its rewind, and what its pose has left
//! open.

use super::context::Tick;
use super::place::position_3d;
use super::state::{CastMut, Casts, Phase, Unresolved};
use crate::Error;
use crate::geometry::plane::{difference, length, unit_vector};
use crate::search::Search;
use crate::time::Nanos;

impl Tick<'_> {
    /// Settles the casts whose time lies in this tick.
    pub fn resolve_new_casts(&mut self, casts: &mut Casts, search: &mut Search) {
        let mut fresh = std::mem::take(&mut self.shared.fresh);
        for handle in fresh.drain(..) {
            let Some(mut cast) = casts.get_mut(handle) else { continue };
            let request = &mut cast.request;
            request.caster_id = request
                .caster_id
                .or_else(|| Some(self.crowd.last_known_pose(request.filters.caster?)?.id));
            let Some(time) = cast.due.filter(|_| cast.request.unresolved.is_waiting) else {
                continue;
            };
            match time <= self.clock.now {
                true => self.resolve(&mut cast, search, time),
                false => self.shared.starts.add(&mut cast, time),
            }
        }
        self.shared.fresh = fresh;
        while let Some((time, _)) =
            self.shared.starts.peek().filter(|&(time, _)| time <= self.clock.now)
        {
            match self.shared.starts.pop(casts) {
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
            let lag = self.crowd.past().map_or(0, |history| history.cut(time, cast.request.rewind));
            (cast.request.rewind, cast.request.rewound_until) =
                (lag, if lag > 0 { time } else { 0 });
            cast.launch -= lag;
        }
        let unresolved = std::mem::take(&mut cast.request.unresolved);
        if cast.request.filters.caster.is_some() || unresolved.aim {
            self.fill_in(cast, unresolved, time - cast.request.rewind);
        }
        // Most shots need no turn of their own to leave.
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

    /// The target counts as it stood at `time`, and the caster as it stands.
    #[inline]
    fn fill_in(&self, cast: &mut CastMut, unresolved: Unresolved, time: Nanos) {
        let (view, request) = (self.view_at(cast, time), &mut cast.flight.request);
        let caster = request.filters.caster.and_then(|caster| self.crowd.last_known_pose(caster));
        if let Some(caster) = caster.filter(|_| unresolved.elevation) {
            request.base_elevation = caster.elevation;
        }
        if let Some(aim) = &mut request.aim {
            let target = request.target.filter(|_| unresolved.aim).and_then(|target| {
                let gone = || {
                    self.crowd
                        .last_known_pose(target)
                        .map(|it| [it.position[0], it.position[1], it.elevation])
                };
                view.slot(target).map(|slot| position_3d(view, slot)).or_else(gone)
            });
            let [x, y, elevation] = target.unwrap_or([aim[0], aim[1], request.base_elevation]);
            *aim = [x, y, if unresolved.aim_elevation { elevation } else { aim[2] }];
            let way = difference([x, y], request.base_frame.origin());
            let facing = match length(way) {
                _ if !unresolved.facing => None,
                0.0 => caster.map(|it| unit_vector(it.facing_deg.into())),
                distance => Some(way.map(|value| value / distance)),
            };
            request.base_frame =
                facing.map_or(request.base_frame, |facing| request.base_frame.with_facing(facing));
        }
        let eye_at =
            |level: f32| caster.filter(|it| it.elevation == level).map_or(0.0, |it| it.height);
        request.base_eye_height = eye_at(request.base_elevation);
        cast.placement = cast.request.placement(cast.skill);
        cast.eye = eye_at(cast.placement.elevation);
    }
}
