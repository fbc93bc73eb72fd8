//! The hops of a chain, each at its own time.

use super::context::Tick;
use super::hit::Moment;
use super::state::{CastMut, Hop, Outcome, Phase};
use crate::search::{self, Chain, HopOrigin, Search};
use crate::time;
use crate::{Answer, Ending, Handle, Revisit, Verdict};

/// Connects the search for a chain's next body to the cast's records and the callback.
struct CastChain<'a, 'tick, 'cast> {
    tick: &'a mut Tick<'tick>,
    cast: &'a mut CastMut<'cast>,
    moment: Moment<'a>,
    answer: Answer,
}

impl Chain for CastChain<'_, '_, '_> {
    fn has_hit(&self, slot: u32) -> bool {
        let hit_records = &self.tick.shared.hit_records;
        let body = self.tick.crowd.bodies.handles[slot as usize];
        hit_records
            .get(&self.cast.records, body)
            .is_some_and(|record| record.outcome == Outcome::Hit)
            || self.tick.shared.claim_on(self.cast, body).is_some()
    }

    fn accepts(&mut self, slot: u32) -> bool {
        let Self { tick, cast, moment, answer } = self;
        if !tick.shared.leaves_out(cast, tick.crowd.bodies.handles[slot as usize]) {
            // A hop with travel time asks the callback when it lands.
            let takes_time = cast.skill.hop_speed.is_some();
            *answer = if takes_time {
                Answer::Hit
            } else {
                tick.try_hit(cast, slot, &moment.at_body(slot))
            };
        }
        *answer != Answer::Pass
    }
}

impl Hop {
    fn origin(&self, slot: Option<u32>) -> HopOrigin {
        HopOrigin { slot, position: self.at, elevation: self.elevation, height: self.height }
    }

    /// `moment` moved to where the chain's last body was last seen.
    fn moment<'a>(&self, moment: Moment<'a>) -> Moment<'a> {
        Moment { elevation: self.elevation, hop: self.number, ..moment.moved_to(self.at) }
    }
}

impl Tick<'_> {
    /// Chooses a chain's next body, and either hits it or starts flying to it.
    pub fn hop(&mut self, cast: &mut CastMut, search: &mut Search, moment: Moment, mut hop: Hop) {
        let view = moment.view;
        let slot = moment.view.slot(hop.from);
        if let Some(slot) = slot {
            hop.at = view.position(slot);
            hop.elevation = view.elevation(slot);
            hop.height = view.height(slot);
        }
        let moment = hop.moment(moment);
        let from = hop.origin(slot);
        let circle = cast.query().hop_circle();
        let query = cast.query().hop(&circle, from);
        let mut chain = CastChain { tick: self, cast, moment, answer: Answer::Pass };
        let taken = search.next_hop(view, &query, from, &mut chain);
        let answer = chain.answer;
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
            let lasts = time::travel_time(view.squared_distance(slot, hop.at).sqrt(), speed);
            let to = self.crowd.bodies.handles[slot as usize];
            let toward = view.position(slot);
            cast.phase = Phase::Leaping { hop, to, toward, since: moment.time };
            return self.shared.timetable.add(cast, moment.time.saturating_add(lasts));
        }
        match taken {
            Some(slot) if answer == Answer::Hit => {
                self.finish(cast, slot, &moment.at_body(slot), hop.reason)
            }
            Some(_) => self.end(cast, &moment, Ending::Stopped),
            None => self.end(cast, &moment, hop.reason),
        }
    }

    /// Lands a hop that has been flying to the body `to`, which stood at `toward`.
    pub fn end_leap(
        &mut self,
        cast: &mut CastMut,
        moment: Moment,
        hop: Hop,
        to: Handle,
        toward: [f32; 2],
    ) {
        let Some(slot) = moment.view.slot(to) else {
            return self.end(cast, &hop.moment(moment).moved_to(toward), hop.reason);
        };
        let moment = hop.moment(moment).at_body(slot);
        let circle = cast.query().hop_circle();
        let query = cast.query().hop(&circle, hop.origin(None));
        let failed_filter = search::failed_body_filter(moment.view, &query, slot);
        // Another cast may have hit the body while the hop was on its way.
        let is_claimed = cast.skill.targeting.hop_revisit == Revisit::Never
            && self.shared.claim_on(cast, to).is_some();
        let is_allowed = failed_filter.is_none() && !is_claimed;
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
