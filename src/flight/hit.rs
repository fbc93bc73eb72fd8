//! What all motions share: trying a hit, recording it, and ending a cast.

use super::context::Tick;
use super::state::{CastMut, Hop, Outcome, Phase, Record};
use crate::crowd::View;
use crate::query::NO_CAP;
use crate::search::{Ranking, Search};
use crate::skill::Motion;
use crate::time::{Epoch, Nanos};
use crate::{Answer, Ending, Event, EventKind, Handle, Rehit, Strike, Trigger};

/// When and where something happens to a cast.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub time: Nanos,
    /// The crowd at the end of this moment's tick, or at the rewound time.
    pub view: View<'a>,
    /// For a contact, the fraction of the tick that has passed. Otherwise that of `view`.
    pub fraction: f32,
    /// Whether this moment comes from a sweep between ticks, rather than from a test.
    pub is_contact: bool,
    pub position: [f32; 2],
    pub elevation: f32,
    /// Where a hit comes from.
    pub from: [f32; 2],
    pub hop: u32,
}

impl<'a> Moment<'a> {
    #[inline]
    pub fn at_cast(cast: &CastMut, view: View<'a>, time: Nanos) -> Self {
        let position = cast.placement.position();
        let elevation = cast.placement.elevation;
        Self {
            time,
            view,
            fraction: view.fraction,
            is_contact: false,
            position,
            elevation,
            from: position,
            hop: 0,
        }
    }

    #[inline]
    pub fn moved_to(self, position: [f32; 2]) -> Self {
        Self { position, from: position, ..self }
    }

    /// This moment moved to a body. `from` stays, as the origin of the hit.
    pub fn at_body(self, slot: u32) -> Self {
        Self { position: self.view.position(slot), elevation: self.view.elevation(slot), ..self }
    }

    #[inline(always)]
    fn hit(&self, slot: u32, squared_distance: f64) -> EventKind {
        let body = self.view.bodies.hits[slot as usize];
        let at = self.bodies().position(slot);
        EventKind::Hit {
            body,
            distance: squared_distance.sqrt(),
            hop: self.hop,
            at,
            from: self.from,
        }
    }

    /// The crowd with its positions interpolated to this moment.
    #[inline(always)]
    pub fn bodies(&self) -> View<'a> {
        self.view.at_fraction(self.fraction)
    }
}

impl CastMut<'_> {
    /// A template for the cast's events at a moment. The caller sets the kind.
    #[inline(always)]
    pub(super) fn event(&self, moment: &Moment, epoch: Epoch) -> Event {
        let request = &self.request;
        let rewind = if request.rewound_until > 0 { request.rewind } else { 0 };
        Event {
            cast: self.handle,
            tag: request.tag,
            time: epoch.to_caller_time(moment.time),
            position: moment.position,
            kind: EventKind::End { reason: Ending::Finished },
            root: self.root,
            skill: self.skill.number,
            caster: request.filters.caster,
            copy: self.copy,
            caster_id: request.caster_id.unwrap_or(0),
            rewind: rewind | if request.caster_id.is_some() { Event::HAS_CASTER_ID } else { 0 },
        }
    }

    /// Whether the bodies inside this cast are kept in `Areas::members`, rather than in its hit
    /// records.
    #[inline(always)]
    pub fn keeps_members(&self) -> bool {
        self.skill.pulses().is_some_and(|it| it.rehit == Rehit::Reentry && it.is_every_tick())
    }

    #[inline(always)]
    fn use_up_a_place(&mut self) {
        self.hits_left = self.hits_left.saturating_sub(u32::from(self.hits_left != NO_CAP));
    }

    /// Whether the cast has reached a cap that ends it. With reentry, a cap only limits the bodies
    /// inside.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.hits_left == 0 && self.skill.rehit() != Rehit::Reentry
    }
}

impl Tick<'_> {
    #[inline]
    pub fn report(&mut self, cast: &CastMut, moment: &Moment, kind: EventKind) {
        self.events.push(cast.event(moment, self.epoch).of_kind(kind));
    }

    /// The earliest time at which the cast may hit a body, or `None` for never.
    #[inline]
    pub fn hittable_from(&self, cast: &CastMut, body: Handle) -> Option<Nanos> {
        if self.shared.leaves_out(cast, body)
            || self.shared.areas.members.contains(cast.slot(), body.slot() as u32)
        {
            return None;
        }
        let unclaimed = self.shared.unclaimed_from(cast, body, self.clock)?;
        let Some(record) = self.shared.hit_records.get(&cast.records, body) else {
            return Some(unclaimed);
        };
        let (rehit, cooldown) = cast.skill.rehit_rule();
        // Two legs may both find a contact that lies at their joint.
        let next_contact = cast.skill.moving().map_or(0, |_| record.time + 1);
        let earliest = match record.outcome {
            Outcome::Hit if rehit == Rehit::Always => record.time + cooldown,
            Outcome::Passed | Outcome::Rejected
                if rehit == Rehit::Always || cast.skill.pulses().is_some() =>
            {
                0
            }
            _ => return None,
        };
        Some(earliest.max(next_contact).max(unclaimed))
    }

    #[inline]
    pub fn may_hit(&self, cast: &CastMut, body: Handle, time: Nanos) -> bool {
        self.hittable_from(cast, body).is_some_and(|earliest| earliest <= time)
    }

    /// Asks the callback about a body, and if it agrees, reports and records the hit. A hit
    /// that ends the cast gives `Answer::Stop`.
    pub fn try_hit(&mut self, cast: &mut CastMut, slot: u32, moment: &Moment) -> Answer {
        let Moment { time, view, from, hop, .. } = *moment;
        let body = view.bodies.hits[slot as usize];
        let answer = self.judge.as_mut().map_or(Answer::Hit, |judge| {
            judge(
                &Strike {
                    cast: cast.handle,
                    tag: cast.request.tag,
                    body,
                    time: self.epoch.to_caller_time(time),
                    hop,
                    from,
                    at: moment.bodies().position(slot),
                    root: cast.root,
                    skill: cast.skill.number,
                    caster: cast.request.filters.caster,
                    caster_id: cast.request.caster_id,
                    copy: cast.copy,
                },
                self.crowd,
            )
        });
        let stops = answer == Answer::HitAndStop;
        let answer = if stops { Answer::Hit } else { answer };
        let squared_distance = view.squared_distance(slot, cast.placement.position());
        if answer == Answer::Hit {
            self.report(cast, moment, moment.hit(slot, squared_distance));
            if cast.skill.has_free_hits() {
                self.count_hit(cast, slot, view);
            } else {
                cast.use_up_a_place();
            }
            self.shared.claim(cast, body.handle, time, moment.is_contact, self.crowd);
            if let Some(pulses) = cast.skill.pulses() {
                // The clamp keeps the product finite and above 0.
                cast.scale_from_hits =
                    (cast.scale_from_hits * pulses.scale_per_hit).clamp(1e-30, 1e30);
            }
            if !cast.skill.then.is_empty() {
                self.queue_child_casts(cast, moment, Trigger::Hit, Some(slot));
            }
        }
        if answer == Answer::Hit && cast.keeps_members() {
            self.shared.areas.add_member(cast, slot, self.crowd);
        } else if must_remember(cast, answer, moment) {
            if answer == Answer::Hit && cast.skill.rehit() == Rehit::Reentry {
                self.shared.hold(cast.handle, body.handle);
            }
            let outcome = if answer == Answer::Hit { Outcome::Hit } else { Outcome::Passed };
            self.remember(cast, Record { body, outcome, time, squared_distance });
        }
        if stops { Answer::Stop } else { answer }
    }

    /// Uses up a place of the cap, if the body is one of those that count.
    #[inline(never)]
    fn count_hit(&mut self, cast: &mut CastMut, slot: u32, view: View) {
        if cast.query().counts(view, slot) {
            cast.use_up_a_place();
            if cast.skill.rehit() == Rehit::Reentry {
                self.shared.mark(cast.marks, view.bodies.handles[slot as usize], 0, 0);
            }
        }
    }

    /// Whether a still shape can take the fast path, on which a hit is just an event and perhaps a
    /// new member: no callback, no excluded body, no record and no side effect.
    #[inline(always)]
    pub fn can_report_in_bulk(&self, cast: &CastMut, moment: &Moment) -> bool {
        let excludes_nobody =
            cast.records.len() == 0 && !cast.request.left_out.is_some() && !cast.claims.is_some();
        // An area may find a body twice, and needs members or records to notice the duplicate.
        let needs_no_record = cast.keeps_members()
            || !must_remember(cast, Answer::Hit, moment) && !self.shared.areas.has(cast.handle);
        self.judge.is_none()
            && excludes_nobody
            && needs_no_record
            && cast.skill.then.is_empty()
            && cast.skill.pulses().is_some_and(|it| it.scale_per_hit == 1.0)
    }

    /// The [fast path](Self::can_report_in_bulk): hits every body in `search.found` that is not
    /// already inside, and returns one of them.
    #[inline(always)]
    pub fn report_all_hits(
        &mut self,
        cast: &CastMut,
        search: &mut Search,
        ranking: &Ranking,
        moment: &Moment,
    ) -> Option<u32> {
        if cast.keeps_members() {
            self.shared.areas.add_members(cast, &mut search.found, self.crowd);
        }
        let any = *search.found.first()?;
        let event = cast.event(moment, self.epoch);
        let hit = |slot| event.of_kind(moment.hit(slot, ranking.squared_distance(slot)));
        self.events.extend(search.ranked(*ranking).map(hit));
        Some(any)
    }

    pub fn remember(&mut self, cast: &mut CastMut, record: Record) {
        let hit_records = &mut self.shared.hit_records;
        let records = &mut cast.flight.records;
        // A chain's record of a hit must survive if the body is spared on a later visit.
        let is_demoted = record.outcome != Outcome::Hit
            && cast.skill.targeting.hops > 0
            && hit_records
                .get(records, record.body.handle)
                .is_some_and(|old| old.outcome == Outcome::Hit);
        if !is_demoted {
            hit_records.set(records, record);
        }
        // Drop the records of removed bodies. Only a still shape can last for ever, and with
        // reentry the exits already do this.
        if records.have_doubled()
            && cast.skill.pulses().is_some_and(|pulses| pulses.rehit != Rehit::Reentry)
        {
            hit_records.retain(records, |record| self.crowd.contains(record.body.handle));
        }
    }

    /// Ends a cast whose final hit was on `last`, or schedules its chain's next hop from there.
    #[inline]
    pub fn finish(&mut self, cast: &mut CastMut, last: u32, moment: &Moment, reason: Ending) {
        if moment.hop == cast.skill.targeting.hops {
            return self.end(cast, moment, reason);
        }
        let Moment { position: at, elevation, .. } = moment.at_body(last);
        let from = self.crowd.bodies.handles[last as usize];
        let height = moment.view.height(last);
        if matches!(cast.phase, Phase::Flying) {
            // The hops inherit the shape's facing and elevation at the hit.
            cast.placement.elevation = moment.elevation;
            cast.placement.frame = cast.facing(cast.skill, moment.time);
        }
        cast.phase =
            Phase::Hopping(Hop { from, at, elevation, height, number: moment.hop + 1, reason });
        self.shared.shots.remove(cast.handle);
        self.shared.areas.remove(cast);
        self.shared.timetable.add(cast.flight, moment.time + cast.skill.hop_delay);
    }

    pub fn end(&mut self, cast: &mut CastMut, moment: &Moment, reason: Ending) {
        if cast.skill.rehit() == Rehit::Reentry {
            self.emit_exits(cast, moment);
        }
        self.shared.hit_records.clear(&mut cast.records);
        if cast.skill.pulses().is_some() {
            self.shared.areas.remove(cast);
        } else {
            self.shared.shots.remove(cast.handle);
        }
        self.report(cast, moment, EventKind::End { reason });
        if !cast.skill.then.is_empty()
            && cast.is_launched
            && !matches!(reason, Ending::Cancelled | Ending::Limit)
        {
            self.queue_child_casts(cast, moment, Trigger::End, None);
        }
        cast.phase = Phase::Ended;
    }
}

/// Whether the cast may need this body's record later. Most shots end at their first hit, and most
/// blasts have one test, so most hits need no record.
#[inline]
fn must_remember(cast: &CastMut, answer: Answer, moment: &Moment) -> bool {
    let is_hit = answer == Answer::Hit;
    let meets_it_again = match &cast.skill.motion {
        Motion::Locked { .. } => false,
        Motion::Moving(_) => cast.hits_left > 0,
        Motion::Still(pulses) => {
            is_hit
                && match pulses.rehit {
                    Rehit::Never => pulses.lasts > 0,
                    Rehit::Reentry => true,
                    Rehit::Always => pulses.rehit_after > 0 || moment.is_contact,
                }
        }
    };
    meets_it_again || is_hit && cast.skill.targeting.hops > 0 || !cast.explained.is_empty()
}
