//! The test of an area that is not dirty, which looks at its candidates alone.

use super::exits::exit_reason;
use super::test::Test;
use super::turns::{Candidate, Standing, Turns};
use crate::ExitReason;
use crate::flight::hit::Moment;
use crate::flight::state::Active;
use crate::flight::tick::{Buffers, Tick};
use crate::search::{Ranking, Rules, Search, Span};

impl Tick<'_> {
    /// The cast must have been brought to where its area is.
    #[inline(always)]
    pub fn test_candidates(&mut self, cast: &mut Active, search: &mut Search, rules: Rules) {
        let (view, span) = (self.crowd.view(), self.buffers.turns.take(cast.handle));
        let moment = Moment::at_cast(cast, view, self.clock.now);
        let (query, mut ranking) =
            (&mut None, Ranking { view, from: moment.position, query: None });
        if !cast.skill.targeting.is_nearest_first() {
            ranking.query = Some(query.insert(cast.query()));
        }
        self.sort_out(cast, search, &ranking, (span, rules));
        self.report_exits(cast, &ranking, &moment);
        let mut test = Test::new(self, cast, moment.time);
        if !search.found.is_empty() {
            self.offer_all(cast, search, (&ranking, &moment), &mut test);
        }
        if !self.end_if_done(cast, &moment, &test) && test.leaves_some {
            self.shared.areas.invalidate(cast);
        }
    }

    /// Leaves in `found` the candidates that an area touches and may hit, members among them, and lists
    /// the exits. `rules` are the filters that the search for candidates has not applied.
    #[inline(always)]
    fn sort_out(
        &mut self,
        cast: &Active,
        search: &mut Search,
        ranking: &Ranking,
        (span, rules): (Span, Rules),
    ) {
        let (members, area) = (&mut self.shared.areas.members, cast.slot());
        let Buffers { turns: Turns { candidates, gone, .. }, exits, .. } = self.buffers;
        let caster = cast.request.rules.caster.filter(|_| !cast.skill.targeting.hits_caster);
        let spared = caster.and_then(|body| ranking.view.slot(body));
        search.found.clear();
        for &candidate in &candidates[span.range()] {
            let slot = candidate.slot();
            let reason = match candidate.standing() {
                Standing::Inside => {
                    search.found.push_if(Some(slot) != spared, slot);
                    continue;
                }
                Standing::Outside => ExitReason::Left,
                Standing::Gone => {
                    exits.add_gone(gone[slot as usize]);
                    continue;
                }
                Standing::WrongLayer => ExitReason::Filtered,
                Standing::InMargin => {
                    search
                        .found
                        .push_if(rules != Rules::NONE && members.contains(area, slot), slot);
                    continue;
                }
                Standing::Unsure => {
                    match judge_parts(cast, ranking, candidate, members.contains(area, slot)) {
                        Some(reason) => reason,
                        None => {
                            search.found.push_if(true, slot);
                            continue;
                        }
                    }
                }
            };
            if members.remove(area, slot) {
                exits.add(ranking, slot, reason);
            }
        }
        if rules != Rules::NONE && !search.found.is_empty() {
            self.filter(cast, search, ranking, rules);
        }
    }

    /// Drops those that were found and fail a filter, and lets them go if they are members.
    #[inline(never)]
    fn filter(&mut self, cast: &Active, search: &mut Search, ranking: &Ranking, rules: Rules) {
        let (members, exits) = (&mut self.shared.areas.members, &mut self.buffers.exits);
        exits.others.clear();
        exits.others.extend_from_slice(&search.found);
        search.filter(ranking.view, &cast.query(), 0, rules);
        // The filters keep the order.
        let mut passed = search.found.iter().peekable();
        for place in 0..exits.others.len() {
            let slot = exits.others[place];
            if passed.next_if_eq(&&slot).is_none() && members.remove(cast.slot(), slot) {
                exits.add(ranking, slot, ExitReason::Filtered);
            }
        }
    }
}

#[cold]
fn judge_parts(
    cast: &Active,
    ranking: &Ranking,
    body: Candidate,
    is_member: bool,
) -> Option<ExitReason> {
    let margin = cast.skill.pulses().filter(|_| is_member).map_or(0.0, |it| it.exit_margin);
    exit_reason(ranking.view, &cast.query(), body.slot(), margin)
}
