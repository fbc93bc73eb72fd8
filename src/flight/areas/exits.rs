//! Who has come into a shape with reentry since its last test, and who has left it and why.

use super::turns::{Standing, Turns};
use crate::crowd::View;
use crate::flight::hit::Moment;
use crate::flight::state::{Active, Outcome, Record};
use crate::flight::tick::{Buffers, Tick};
use crate::query::NO_CAP;
use crate::search::{self, Marks, Rank, Rules, Search, Span};
use crate::sort::SortOrder;
use crate::{EventKind, ExitReason, Hit, Query};

#[derive(Clone, Copy)]
struct Exit {
    rank: Rank,
    body: Hit,
    squared_distance: f64,
    at: Option<[f32; 2]>,
    reason: ExitReason,
}

/// Those of the cast in hand, until they are reported in order.
#[derive(Clone, Default)]
pub(crate) struct Exits {
    list: Vec<Exit>,
    order: SortOrder,
    /// The bodies that a test has found inside, and others that it looks at.
    inside: Marks,
    others: Vec<u32>,
}

impl Exits {
    #[inline(always)]
    fn add(&mut self, view: View, query: &Query, slot: u32, reason: ExitReason) {
        let (body, squared_distance) = (
            view.bodies.hits[slot as usize],
            view.squared_distance(slot, query.placement.position()),
        );
        let (rank, at) =
            (Rank::new(view, query, squared_distance, body), Some(view.position(slot)));
        self.list.push(Exit { rank, body, squared_distance, at, reason });
    }

    #[inline(always)]
    fn add_gone(&mut self, view: View, query: &Query, (body, squared_distance): (Hit, f64)) {
        let rank = Rank::new(view, query, squared_distance, body);
        self.list.push(Exit { rank, body, squared_distance, at: None, reason: ExitReason::Gone });
    }
}

/// Why a body that was inside is no longer, if it is not.
fn exit_reason(view: View, query: &Query, slot: u32, margin: f32) -> Option<ExitReason> {
    match search::is_within(view, query, slot, margin) {
        true => Rules::of(view, query).objection(view, query, slot).map(|_| ExitReason::Filtered),
        false => Some(ExitReason::Left),
    }
}

impl Tick<'_> {
    /// Leaves in `found` the candidates that an area touches and may hit, members among them, and lists
    /// the exits.
    #[inline]
    pub(super) fn judge_candidates(
        &mut self,
        cast: &mut Active,
        search: &mut Search,
        query: &Query,
        span: Span,
    ) {
        let (view, pool) = (self.crowd.view(), &mut self.shared.areas.members);
        let Buffers { turns: Turns { candidates, gone, .. }, exits, .. } = self.buffers;
        let (area, margin) = (cast.slot(), cast.skill.pulses().map_or(0.0, |it| it.exit_margin));
        let (rules, spared) =
            (Rules::rare(view, query), query.spared().and_then(|body| view.slot(body)));
        search.found.clear();
        for candidate in &candidates[span.range()] {
            let slot = candidate.slot();
            let reason = match candidate.standing() {
                Standing::Inside => {
                    search.found.push_if(Some(slot) != spared, slot);
                    continue;
                }
                Standing::Gone => {
                    exits.add_gone(view, query, gone[slot as usize]);
                    continue;
                }
                Standing::Outside => Some(ExitReason::Left),
                Standing::WrongLayer => Some(ExitReason::Filtered),
                Standing::InMargin => {
                    search.found.push_if(rules != Rules::NONE && pool.contains(area, slot), slot);
                    continue;
                }
                Standing::Unsure => {
                    let reason = exit_reason(
                        view,
                        query,
                        slot,
                        if pool.contains(area, slot) { margin } else { 0.0 },
                    );
                    search.found.push_if(reason.is_none(), slot);
                    reason
                }
            };
            if let Some(reason) = reason.filter(|_| pool.remove(area, slot)) {
                exits.add(view, query, slot, reason);
            }
        }
        if rules != Rules::NONE && !search.found.is_empty() {
            exits.others.clear();
            exits.others.extend_from_slice(&search.found);
            search.filter(view, query, 0, rules);
            // The filters keep the order.
            let mut passed = search.found.iter().peekable();
            for place in 0..exits.others.len() {
                let slot = exits.others[place];
                if passed.next_if_eq(&&slot).is_none() && pool.remove(area, slot) {
                    exits.add(view, query, slot, ExitReason::Filtered);
                }
            }
        }
    }

    /// `found` has all that a shape with reentry touches and may hit. This keeps those that were not
    /// inside already, and lists the exits.
    pub(super) fn keep_newcomers(
        &mut self,
        cast: &mut Active,
        search: &mut Search,
        query: &Query,
        moment: &Moment,
    ) {
        let (view, found, mut newcomers) = (moment.view, &mut search.found[..], 0);
        let (memory, pool) = (&mut self.shared.memory, &self.shared.areas.members);
        for place in 0..found.len() {
            let (slot, has_records) = (found[place], cast.records.len() > 0);
            let is_recorded = has_records
                && memory.revisit(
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
            self.buffers.exits.inside.mark_all(stayers);
            self.list_exits(cast, query, view, &|slot| exit_reason(view, query, slot, margin));
            self.buffers.exits.inside.clear(stayers);
        }
        search.found.set_len(newcomers);
    }

    /// Lets go of those not marked as inside that are gone, were put out, or have a reason.
    fn list_exits(
        &mut self,
        cast: &mut Active,
        query: &Query,
        view: View,
        reason: &dyn Fn(u32) -> Option<ExitReason>,
    ) {
        let (exits, shared) = (&mut self.buffers.exits, &mut *self.shared);
        let (first, mut stayers) = (exits.list.len(), std::mem::take(&mut exits.others));
        stayers.clear();
        shared.memory.retain(
            &mut cast.records,
            |&Record { body, outcome, squared_distance, .. }| {
                match (outcome, view.slot(body.handle)) {
                    (Outcome::Hit | Outcome::PutOut, None) => {
                        exits.add_gone(view, query, (body, squared_distance))
                    }
                    (Outcome::PutOut, Some(slot)) => {
                        exits.add(view, query, slot, ExitReason::PutOut)
                    }
                    (Outcome::Hit, Some(slot)) if exits.inside.has(slot) => return true,
                    (Outcome::Hit, Some(slot)) => {
                        let Some(reason) = reason(slot) else {
                            stayers.push(slot);
                            return true;
                        };
                        exits.add(view, query, slot, reason);
                    }
                    _ => {}
                }
                false
            },
        );
        for slot in stayers.drain(..) {
            let squared = view.squared_distance(slot, query.placement.position());
            shared.memory.revisit(&cast.records, view.bodies.handles[slot as usize], squared);
        }
        exits.list[first..].iter().for_each(|exit| shared.release(cast.handle, exit.body.handle));

        let (pool, first) = (&mut shared.areas.members, exits.list.len());
        for slot in pool.iter(cast.slot()) {
            if !exits.inside.has(slot)
                && let Some(reason) = reason(slot)
            {
                exits.add(view, query, slot, reason);
            }
        }
        match &exits.list[first..] {
            all if all.len() == pool.count(cast.slot()) => pool.clear(cast.slot()),
            some => some.iter().for_each(|exit| _ = pool.remove(cast.slot(), exit.rank.slot)),
        }
        exits.others = stayers;
    }

    /// Reports the exits of all that a cast holds, at its end.
    pub fn release_all(&mut self, cast: &mut Active, moment: &Moment) {
        let (query, span) = (cast.query(), self.buffers.turns.take(cast.handle));
        self.list_gone(&query, moment.view, span);
        self.list_exits(cast, &query, moment.view, &|_| Some(ExitReason::Ended));
        self.report_exits(cast, moment);
    }

    /// For an area whose other candidates are of no use.
    pub(super) fn list_gone(&mut self, query: &Query, view: View, span: Span) {
        let Buffers { turns: Turns { candidates, gone, .. }, exits, .. } = self.buffers;
        for candidate in
            candidates[span.range()].iter().filter(|it| it.standing() == Standing::Gone)
        {
            exits.add_gone(view, query, gone[candidate.slot() as usize]);
        }
    }

    /// Reports the exits that are listed, in the skill's order, and says whether there were any.
    #[inline]
    pub(super) fn report_exits(&mut self, cast: &mut Active, moment: &Moment) -> bool {
        let Exits { list, order, .. } = &mut self.buffers.exits;
        if list.is_empty() {
            return false;
        }
        if cast.hits_left != NO_CAP {
            cast.hits_left = cast.hits_left.saturating_add(list.len() as u32);
        }
        let event = cast.event(moment, self.epoch);
        let exit = |place: usize| {
            let Exit { body, squared_distance, at, reason, .. } = list[place];
            event.of_kind(EventKind::Exit { body, distance: squared_distance.sqrt(), at, reason })
        };
        self.events
            .extend(order.of(list, |exit| exit.rank.key, |a, b| a.rank.cmp(&b.rank)).map(exit));
        list.clear();
        true
    }
}
