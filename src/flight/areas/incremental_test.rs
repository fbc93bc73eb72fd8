//! The incremental test of a clean area, which looks only at its candidates.

use super::area_queue::AreaQueue;
use super::candidate::{Candidate, CandidateState};
use super::exits::exit_reason;
use super::full_test::TestProgress;
use crate::ExitReason;
use crate::flight::context::{Buffers, Tick};
use crate::flight::hit::Moment;
use crate::flight::state::CastMut;
use crate::search::{Filters, Ranking, Search, Span};

impl Tick<'_> {
    /// `Areas::sync_flight` must have been called.
    #[inline(always)]
    pub fn incremental_test(&mut self, cast: &mut CastMut, search: &mut Search, filters: Filters) {
        let view = self.crowd.view();
        let span = self.buffers.area_queue.take(cast.handle);
        let moment = Moment::at_cast(cast, view, self.clock.now);
        // Nearest first, the usual order, needs no query.
        let query = &mut None;
        let mut ranking = Ranking { view, from: moment.position, query: None };
        if !cast.skill.targeting.is_nearest_first() || cast.skill.rules.is_some() {
            ranking.query = Some(query.insert(cast.query()));
        }
        self.classify_candidates(cast, search, &ranking, span, filters);
        let was_full = cast.hits_left == 0;
        if self.report_exits(cast, &ranking, &moment) && was_full {
            // The bodies that have been waiting for a place are not among the candidates.
            search.find_all(view, &cast.query());
        }
        let mut test = TestProgress::new(self, cast, moment.time);
        if !search.found.is_empty() {
            self.try_hit_all(cast, search, &ranking, &moment, &mut test);
        }
        if !self.end_if_done(cast, &moment, &test) && test.must_repeat(cast) {
            self.shared.areas.invalidate(cast);
        }
    }

    /// Fills `search.found` with the candidates that the area overlaps and may hit, members
    /// included, and lists the exits. `filters` are those that the broad phase has not applied.
    #[inline(always)]
    fn classify_candidates(
        &mut self,
        cast: &CastMut,
        search: &mut Search,
        ranking: &Ranking,
        span: Span,
        filters: Filters,
    ) {
        let members = &mut self.shared.areas.members;
        let area = cast.slot();
        let Buffers { area_queue: AreaQueue { candidates, gone, .. }, exits, .. } = self.buffers;
        let caster = cast.request.filters.caster.filter(|_| !cast.skill.targeting.hits_caster);
        // The slots first, which spares a cache miss.
        let is_spared =
            |slot| caster.is_some_and(|it| it.slot() == slot as usize && ranking.view.contains(it));
        search.found.clear();
        for &candidate in &candidates[span.range()] {
            let slot = candidate.slot();
            let reason = match candidate.state() {
                CandidateState::Inside => {
                    search.found.push_if(!is_spared(slot), slot);
                    continue;
                }
                CandidateState::Outside => ExitReason::Left,
                CandidateState::Gone => {
                    exits.add_gone(gone[slot as usize]);
                    continue;
                }
                CandidateState::WrongLayer => ExitReason::Filtered,
                CandidateState::InMargin => {
                    search
                        .found
                        .push_if(filters != Filters::NONE && members.contains(area, slot), slot);
                    continue;
                }
                CandidateState::HasParts => {
                    match exit_reason_with_parts(
                        cast,
                        ranking,
                        candidate,
                        members.contains(area, slot),
                    ) {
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
        if filters != Filters::NONE && !search.found.is_empty() {
            self.drop_filtered(cast, search, ranking, filters);
        }
    }

    /// Drops the bodies that fail a filter from `search.found`, and lists an exit for each that is
    /// a member.
    #[inline(never)]
    fn drop_filtered(
        &mut self,
        cast: &CastMut,
        search: &mut Search,
        ranking: &Ranking,
        filters: Filters,
    ) {
        let members = &mut self.shared.areas.members;
        let exits = &mut self.buffers.exits;
        exits.others.clear();
        exits.others.extend_from_slice(&search.found);
        search.filter(ranking.view, &cast.query(), 0, filters);
        // Filtering keeps the order, so one merge pass finds the dropped bodies.
        let mut passed = search.found.iter().peekable();
        for index in 0..exits.others.len() {
            let slot = exits.others[index];
            if passed.next_if_eq(&&slot).is_none() && members.remove(cast.slot(), slot) {
                exits.add(ranking, slot, ExitReason::Filtered);
            }
        }
    }
}

#[cold]
fn exit_reason_with_parts(
    cast: &CastMut,
    ranking: &Ranking,
    body: Candidate,
    is_member: bool,
) -> Option<ExitReason> {
    let margin = cast.skill.pulses().filter(|_| is_member).map_or(0.0, |it| it.exit_margin);
    exit_reason(ranking.view, &cast.query(), body.slot(), margin)
}
