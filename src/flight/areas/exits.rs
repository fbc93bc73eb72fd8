//! Entries and exits of a shape with reentry, for full tests and at the cast's end.

use super::area_queue::AreaQueue;
use super::candidate::CandidateState;
use super::exit_list::{Exit, Exits};
use crate::crowd::View;
use crate::flight::context::{Buffers, Tick};
use crate::flight::hit::Moment;
use crate::flight::state::{CastMut, Claim, Outcome, Record};
use crate::query::NO_CAP;
use crate::search::{self, Filters, Ranking, Search, Span};
use crate::{EventKind, ExitReason, HitsTarget, Query};

/// Why a body that was inside has left, or `None` if it is still inside.
pub(super) fn exit_reason(view: View, query: &Query, slot: u32, margin: f32) -> Option<ExitReason> {
    let is_target = query.target_slot_if(view, HitsTarget::Always) == Some(slot);
    if is_target || search::is_within(view, query, slot, margin) {
        Filters::of(view, query).first_failed(view, query, slot).map(|_| ExitReason::Filtered)
    } else {
        Some(ExitReason::Left)
    }
}

impl Tick<'_> {
    /// Given all the bodies that the shape may hit in `search.found`, keeps only those that were
    /// not inside already, and lists the exits.
    pub(super) fn keep_newcomers(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        query: &Query,
        moment: &Moment,
    ) {
        let view = moment.view;
        let found = &mut search.found[..];
        let mut newcomers = 0;
        let hit_records = &mut self.shared.hit_records;
        let members = &self.shared.areas.members;
        for index in 0..found.len() {
            let slot = found[index];
            let has_records = cast.records.len() > 0;
            let is_recorded = has_records
                && hit_records.revisit(
                    &cast.records,
                    view.bodies.handles[slot as usize],
                    view.squared_distance(slot, moment.position),
                );
            if !(is_recorded || members.contains(cast.slot(), slot)) {
                found.swap(newcomers, index);
                newcomers += 1;
            }
        }
        let still_inside = &found[newcomers..];
        if still_inside.len() < cast.records.len() + members.count(cast.slot()) {
            let margin = cast.skill.pulses().map_or(0.0, |it| it.exit_margin);
            self.buffers.exits.inside.insert_all(still_inside);
            self.list_exits(cast, query, view, &|slot| exit_reason(view, query, slot, margin));
            self.buffers.exits.inside.clear(still_inside);
        }
        search.found.set_len(newcomers);
    }

    /// Removes and lists the bodies that are gone or were put out, and those that are not in
    /// `exits.inside` and for which `reason` gives one.
    fn list_exits(
        &mut self,
        cast: &mut CastMut,
        query: &Query,
        view: View,
        reason: &dyn Fn(u32) -> Option<ExitReason>,
    ) {
        let exits = &mut self.buffers.exits;
        let shared = &mut *self.shared;
        let first = exits.list.len();
        let mut still_inside = std::mem::take(&mut exits.others);
        let ranking = &Ranking::by(view, query);
        still_inside.clear();
        shared.hit_records.retain(
            &mut cast.records,
            |&Record { body, outcome, squared_distance, .. }| {
                match (outcome, view.slot(body.handle)) {
                    (Outcome::Hit | Outcome::PutOut, None) => {
                        exits.add_gone((body, squared_distance))
                    }
                    (Outcome::PutOut, Some(slot)) => exits.add(ranking, slot, ExitReason::PutOut),
                    (Outcome::Hit, Some(slot)) if exits.inside.has(slot) => return true,
                    (Outcome::Hit, Some(slot)) => {
                        let Some(reason) = reason(slot) else {
                            still_inside.push(slot);
                            return true;
                        };
                        exits.add(ranking, slot, reason);
                    }
                    _ => {}
                }
                false
            },
        );
        for slot in still_inside.drain(..) {
            let squared = view.squared_distance(slot, query.placement.position());
            shared.hit_records.revisit(&cast.records, view.bodies.handles[slot as usize], squared);
        }
        exits.list[first..].iter().for_each(|exit| shared.release(cast.handle, exit.body.handle));

        let members = &mut shared.areas.members;
        let first = exits.list.len();
        for slot in members.iter(cast.slot()) {
            if !exits.inside.has(slot)
                && let Some(reason) = reason(slot)
            {
                exits.add(ranking, slot, reason);
            }
        }
        match &exits.list[first..] {
            all if all.len() == members.count(cast.slot()) => members.clear(cast.slot()),
            some => some
                .iter()
                .for_each(|exit| _ = members.remove(cast.slot(), exit.body.handle.slot() as u32)),
        }
        exits.others = still_inside;
    }

    /// A body that a cast without reentry has claimed gets no exit. This frees it for an area that
    /// shares the claim, once it is outside that.
    #[cold]
    pub(super) fn release_claims_outside(&mut self, cast: &CastMut, query: &Query, view: View) {
        let Some(claims) = self.shared.sets.get(cast.claims) else { return };
        let margin = cast.skill.pulses().map_or(0.0, |it| it.exit_margin);
        let outside = &mut self.buffers.exits.others;
        outside.clear();
        self.shared.hit_records.each(claims, &mut |Record { body, .. }| {
            if let Some((Claim::Hit | Claim::Swept, _)) = self.shared.claim_on(cast, body.handle) {
                let has_left = |&slot: &u32| exit_reason(view, query, slot, margin).is_some();
                outside.extend(view.slot(body.handle).filter(has_left));
            }
        });
        for slot in outside.drain(..) {
            self.shared.release_claim(cast, view.bodies.handles[slot as usize]);
        }
    }

    /// Reports an exit for every body inside a cast that is ending.
    pub fn emit_exits(&mut self, cast: &mut CastMut, moment: &Moment) {
        let query = cast.query();
        let span = self.buffers.area_queue.take(cast.handle);
        self.list_gone(span);
        self.list_exits(cast, &query, moment.view, &|_| Some(ExitReason::Ended));
        self.report_exits(cast, &Ranking::by(moment.view, &query), moment);
    }

    /// Lists the exits of the `Gone` candidates in `span`, for an area that ignores its other
    /// candidates.
    pub(super) fn list_gone(&mut self, span: Span) {
        let Buffers { area_queue: AreaQueue { candidates, gone, .. }, exits, .. } = self.buffers;
        for candidate in
            candidates[span.range()].iter().filter(|it| it.state() == CandidateState::Gone)
        {
            exits.add_gone(gone[candidate.slot() as usize]);
        }
    }

    /// Reports the listed exits in the skill's order, and returns whether there were any.
    #[inline(always)]
    pub(super) fn report_exits(
        &mut self,
        cast: &mut CastMut,
        ranking: &Ranking,
        moment: &Moment,
    ) -> bool {
        let Exits { list, order, .. } = &mut self.buffers.exits;
        if list.is_empty() {
            return false;
        }
        let mut places = list.len();
        if cast.marks.is_some() {
            places =
                list.iter().filter(|exit| self.shared.unmark(cast.marks, exit.body.handle)).count();
        }
        if cast.hits_left != NO_CAP {
            cast.hits_left = cast.hits_left.saturating_add(places as u32);
        }
        if cast.claims.is_some() {
            list.iter().for_each(|exit| self.shared.release_claim(cast, exit.body.handle));
        }
        let event = cast.event(moment, self.epoch);
        let exit = |index: usize| {
            let Exit { body, squared_distance, reason } = list[index];
            let at = (reason != ExitReason::Gone)
                .then(|| ranking.view.position(body.handle.slot() as u32));
            event.of_kind(EventKind::Exit { body, distance: squared_distance.sqrt(), at, reason })
        };
        let rank = |exit: &Exit| ranking.rank(exit.squared_distance, exit.body);
        self.events
            .extend(order.of(list, |exit| rank(exit).key, |a, b| rank(a).cmp(&rank(b))).map(exit));
        list.clear();
        true
    }
}
