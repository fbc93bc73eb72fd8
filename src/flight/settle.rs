//! What a cast takes from the crowd when its own time has come: its rewind, and what its pose has left
//! open.

use super::place::spot;
use super::state::{Active, Casts, Open, Phase};
use super::tick::Tick;
use crate::Error;
use crate::geometry::plane::{difference, length, unit_vector};
use crate::search::Search;
use crate::time::Nanos;

impl Tick<'_> {
    /// Settles the casts whose time lies in this tick.
    pub fn settle_all(&mut self, casts: &mut Casts, search: &mut Search) {
        let mut fresh = std::mem::take(&mut self.shared.fresh);
        for handle in fresh.drain(..) {
            let Some(mut cast) = casts.get_mut(handle) else { continue };
            let request = &mut cast.request;
            request.caster_id = request
                .caster_id
                .or_else(|| Some(self.crowd.last_stance(request.rules.caster?)?.id));
            let Some(time) = cast.due.filter(|_| cast.request.open.is_waiting) else { continue };
            match time <= self.clock.now {
                true => self.settle(&mut cast, search, time),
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
                Some(mut cast) => self.settle(&mut cast, search, time),
                None => {}
            }
        }
    }

    #[inline]
    fn settle(&mut self, cast: &mut Active, search: &mut Search, time: Nanos) {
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
        let open = std::mem::take(&mut cast.request.open);
        if cast.request.rules.caster.is_some() || open.aim {
            self.fill_in(cast, open, time - cast.request.rewind);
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
    fn fill_in(&self, cast: &mut Active, open: Open, time: Nanos) {
        let (view, request) = (self.view_at(cast, time), &mut cast.flight.request);
        let caster = request.rules.caster.and_then(|caster| self.crowd.last_stance(caster));
        if let Some(caster) = caster.filter(|_| open.elevation) {
            request.row_elevation = caster.elevation;
        }
        if let Some(aim) = &mut request.aim {
            let target = request.target.filter(|_| open.aim).and_then(|target| {
                let gone = || {
                    self.crowd
                        .last_stance(target)
                        .map(|it| [it.position[0], it.position[1], it.elevation])
                };
                view.slot(target).map(|slot| spot(view, slot)).or_else(gone)
            });
            let [x, y, elevation] = target.unwrap_or([aim[0], aim[1], request.row_elevation]);
            *aim = [x, y, if open.aim_elevation { elevation } else { aim[2] }];
            let way = difference([x, y], request.row.origin());
            let facing = match length(way) {
                _ if !open.facing => None,
                0.0 => caster.map(|it| unit_vector(it.facing_deg.into())),
                distance => Some(way.map(|value| value / distance)),
            };
            request.row = facing.map_or(request.row, |facing| request.row.with_facing(facing));
        }
        let eye_at =
            |level: f32| caster.filter(|it| it.elevation == level).map_or(0.0, |it| it.height);
        request.row_eye = eye_at(request.row_elevation);
        cast.placement = cast.request.placement(cast.skill);
        cast.eye = eye_at(cast.placement.elevation);
    }
}
