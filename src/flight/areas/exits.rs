//! Who has come into a shape with reentry since its last test, and who has left it and why.

use super::area_queue::AreaQueue;
use super::candidate::CandidateState;
use super::exit_list::{Exit, Exits};
use crate::crowd::View;
use crate::flight::context::{Buffers, Tick};
use crate::flight::hit::Moment;
use crate::flight::state::{CastMut, Outcome, Record};
use crate::query::NO_CAP;
use crate::search::{self, Filters, Ranking, Search, Span};
use crate::{EventKind, ExitReason, Query};

/// Why a body that was inside is no longer, if it is not.
pub(super) fn exit_reason(view: View, query: &Query, slot: u32, margin: f32) -> Option<ExitReason> {
    match search::is_within(view, query, slot, margin) {
        true => {
            Filters::of(view, query).first_failed(view, query, slot).map(|_| ExitReason::Filtered)
        }
        false => Some(ExitReason::Left),
    }
}

impl Tick<'_> {
    /// `found` has all that a shape with reentry touches and may hit. This keeps those that were not
    /// inside already, and lists the exits.
    pub(super) fn keep_newcomers(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        query: &Query,
        moment: &Moment,
    ) {
        let (view, found, mut newcomers) = (moment.view, &mut search.found[..], 0);
        let (hit_records, pool) = (&mut self.shared.hit_records, &self.shared.areas.members);
        for place in 0..found.len() {
            let (slot, has_records) = (found[place], cast.records.len() > 0);
            let is_recorded = has_records
                && hit_records.revisit(
                    &cast.records,
                    view.bodies.handles[slot as usize],
                    view.squared_distance(slot, moment.position),
                );
            if !(is_recorded || pool.contains(cast.slot(), slot)) {
                found.swap(newcomers, place);
                newcomers += 1;
            }
        }
        let stayers = &found[newcomers..];
        if stayers.len() < cast.records.len() + pool.count(cast.slot()) {
            let margin = cast.skill.pulses().map_or(0.0, |it| it.exit_margin);
            self.buffers.exits.inside.insert_all(stayers);
            self.list_exits(cast, query, view, &|slot| exit_reason(view, query, slot, margin));
            self.buffers.exits.inside.clear(stayers);
        }
        search.found.set_len(newcomers);
    }

    /// Lets go of those not marked as inside that are gone, were put out, or have a reason.
    fn list_exits(
        &mut self,
        cast: &mut CastMut,
        query: &Query,
        view: View,
        reason: &dyn Fn(u32) -> Option<ExitReason>,
    ) {
        let (exits, shared) = (&mut self.buffers.exits, &mut *self.shared);
        let (first, mut stayers) = (exits.list.len(), std::mem::take(&mut exits.others));
        let ranking = &Ranking::by(view, query);
        stayers.clear();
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
                            stayers.push(slot);
                            return true;
                        };
                        exits.add(ranking, slot, reason);
                    }
                    _ => {}
                }
                false
            },
        );
        for slot in stayers.drain(..) {
            let squared = view.squared_distance(slot, query.placement.position());
            shared.hit_records.revisit(&cast.records, view.bodies.handles[slot as usize], squared);
        }
        exits.list[first..].iter().for_each(|exit| shared.release(cast.handle, exit.body.handle));

        let (pool, first) = (&mut shared.areas.members, exits.list.len());
        for slot in pool.iter(cast.slot()) {
            if !exits.inside.has(slot)
                && let Some(reason) = reason(slot)
            {
                exits.add(ranking, slot, reason);
            }
        }
        match &exits.list[first..] {
            all if all.len() == pool.count(cast.slot()) => pool.clear(cast.slot()),
            some => some
                .iter()
                .for_each(|exit| _ = pool.remove(cast.slot(), exit.body.handle.slot() as u32)),
        }
        exits.others = stayers;
    }

    /// Reports the exits of all that a cast holds, at its end.
    pub fn emit_exits(&mut self, cast: &mut CastMut, moment: &Moment) {
        let (query, span) = (cast.query(), self.buffers.area_queue.take(cast.handle));
        self.list_gone(span);
        self.list_exits(cast, &query, moment.view, &|_| Some(ExitReason::Ended));
        self.report_exits(cast, &Ranking::by(moment.view, &query), moment);
    }

    /// For an area whose other candidates are of no use.
    pub(super) fn list_gone(&mut self, span: Span) {
        let Buffers { area_queue: AreaQueue { candidates, gone, .. }, exits, .. } = self.buffers;
        for candidate in
            candidates[span.range()].iter().filter(|it| it.state() == CandidateState::Gone)
        {
            exits.add_gone(gone[candidate.slot() as usize]);
        }
    }

    /// Reports the exits that are listed, in the skill's order, and says whether there were any.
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
        if cast.hits_left != NO_CAP {
            cast.hits_left = cast.hits_left.saturating_add(list.len() as u32);
        }
        let event = cast.event(moment, self.epoch);
        let exit = |place: usize| {
            let Exit { body, squared_distance, reason } = list[place];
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
