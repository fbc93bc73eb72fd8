//! The jumps of a chain in flight, each at its own time.

use super::context::Tick;
use super::hit::Moment;
use super::state::{CastMut, Hop, Outcome, Phase};
use crate::search::{self, Chain, HopOrigin, Search};
use crate::time;
use crate::{Answer, Ending, Handle, Verdict};

struct InFlight<'a, 'tick, 'cast> {
    tick: &'a mut Tick<'tick>,
    cast: &'a mut CastMut<'cast>,
    moment: Moment<'a>,
    answer: Answer,
}

impl Chain for InFlight<'_, '_, '_> {
    fn has_hit(&self, slot: u32) -> bool {
        let (hit_records, body) =
            (&self.tick.shared.hit_records, self.tick.crowd.bodies.handles[slot as usize]);
        hit_records
            .get(&self.cast.records, body)
            .is_some_and(|record| record.outcome == Outcome::Hit)
    }

    fn takes(&mut self, slot: u32) -> bool {
        let Self { tick, cast, moment, answer } = self;
        if !tick.shared.excludes(cast, tick.crowd.bodies.handles[slot as usize]) {
            // A hop that takes time asks the caller when it lands.
            let takes_time = cast.skill.hop_speed.is_some();
            *answer =
                if takes_time { Answer::Hit } else { tick.try_hit(cast, slot, &moment.on(slot)) };
        }
        *answer != Answer::Pass
    }
}

impl Hop {
    fn origin(&self, slot: Option<u32>) -> HopOrigin {
        HopOrigin { slot, position: self.at, elevation: self.elevation, height: self.height }
    }

    /// At its last body, as that was last seen.
    fn moment<'a>(&self, moment: Moment<'a>) -> Moment<'a> {
        Moment { elevation: self.elevation, hop: self.number, ..moment.moved_to(self.at) }
    }
}

impl Tick<'_> {
    pub fn hop(&mut self, cast: &mut CastMut, search: &mut Search, moment: Moment, mut hop: Hop) {
        let (view, slot) = (moment.view, moment.view.slot(hop.from));
        if let Some(slot) = slot {
            (hop.at, hop.elevation, hop.height) =
                (view.position(slot), view.elevation(slot), view.height(slot));
        }
        let (moment, from) = (hop.moment(moment), hop.origin(slot));
        let circle = cast.query().hop_circle();
        let query = cast.query().hop(&circle, from);
        let mut chain = InFlight { tick: self, cast, moment, answer: Answer::Pass };
        let (taken, answer) = (search.next_hop(view, &query, from, &mut chain), chain.answer);
        let leap = taken.zip(cast.skill.hop_speed);
        if !cast.explained.is_empty() {
            self.explain_test(
                cast,
                &query,
                &moment,
                answer == Answer::Stop,
                leap.map(|(slot, _)| slot),
            );
        }
        if let Some((slot, speed)) = leap {
            let lasts = time::to_cover(view.squared_distance(slot, hop.at).sqrt(), speed);
            let (to, toward) = (self.crowd.bodies.handles[slot as usize], view.position(slot));
            cast.phase = Phase::Leaping { hop, to, toward, since: moment.time };
            return self.shared.timetable.add(cast, moment.time.saturating_add(lasts));
        }
        match taken {
            Some(slot) if answer == Answer::Hit => {
                self.finish(cast, slot, &moment.on(slot), hop.reason)
            }
            Some(_) => self.end(cast, &moment, Ending::Stopped),
            None => self.end(cast, &moment, hop.reason),
        }
    }

    pub fn end_leap(
        &mut self,
        cast: &mut CastMut,
        moment: Moment,
        hop: Hop,
        (to, toward): (Handle, [f32; 2]),
    ) {
        let Some(slot) = moment.view.slot(to) else {
            return self.end(cast, &hop.moment(moment).moved_to(toward), hop.reason);
        };
        let (moment, circle) = (hop.moment(moment).on(slot), cast.query().hop_circle());
        let query = cast.query().hop(&circle, hop.origin(None));
        let failed_filter = search::failed_body_filter(moment.view, &query, slot);
        let is_allowed = failed_filter.is_none() && !self.shared.excludes(cast, to);
        match if is_allowed { self.try_hit(cast, slot, &moment) } else { Answer::Pass } {
            Answer::Hit => self.finish(cast, slot, &moment, hop.reason),
            answer => {
                self.explain_locked(cast, &moment, slot, failed_filter.unwrap_or(Verdict::Spared));
                self.end(
                    cast,
                    &moment,
                    if answer == Answer::Stop { Ending::Stopped } else { hop.reason },
                );
            }
        }
    }
}
