//! Moving a lasting area onto another skill.
//!
//! Its members become hit records, as in a snapshot, and its next test asks the crowd anew. So only
//! the bodies on which the two skills disagree get an event.

use super::state::{CastMut, Entry, Phase, Shared};
use crate::crowd::View;
use crate::query::NO_CAP;
use crate::skill::{Definition, Pulses};
use crate::time::Nanos;
use crate::{CastHandle, Crowd, Ending, Flights, Follow, Rehit, Skill, limits};

impl Entry {
    /// Whether this is a still shape that has tests to come.
    pub fn is_lasting_area(&self) -> bool {
        matches!(self.flight.phase, Phase::Testing { .. } | Phase::Expiring)
            && self.skill.0.pulses().is_some_and(|pulses| pulses.lasts > 0)
    }

    /// Whether the cast has all that `new` needs, and remembers bodies as `new` does.
    fn suits(&self, new: &Definition) -> bool {
        let Self { skill, flight, .. } = self;
        let request = &flight.request;
        let needs = new.needs;
        let needs_caster = needs.caster || needs.groups & !request.given_groups != 0;
        let own_filters = request.filters.layers.count();
        (new.rehit() == Rehit::Reentry) == (skill.0.rehit() == Rehit::Reentry)
            && new.needs_marks() == skill.0.needs_marks()
            && (!needs.target || request.target.is_some())
            && (!needs.aim_point || request.aim.is_some())
            && (!needs_caster || request.filters.caster.is_some())
            && (own_filters == 0 || own_filters + needs.any_of <= limits::FILTERS)
            && flight.copy < new.copies.count
            && flight.precedence.generation() + needs.generations <= limits::GENERATIONS
    }

    /// What would be left of the cap under `new`. `None` if more bodies are inside than it allows.
    fn hits_left_under(&self, new: &Definition, shared: &Shared) -> Option<u32> {
        let Self { skill, flight, .. } = self;
        let [old_cap, new_cap] = [&*skill.0, new].map(|it| it.targeting.max_targets);
        if old_cap == new_cap {
            return Some(flight.hits_left);
        }
        let used = match flight.hits_left {
            NO_CAP => (flight.records.len() + shared.areas.members.count(flight.slot())) as u32,
            left => old_cap.saturating_sub(left),
        };
        match new_cap {
            NO_CAP => Some(NO_CAP),
            cap if new.rehit() == Rehit::Reentry => cap.checked_sub(used),
            cap => Some(cap.saturating_sub(used)),
        }
    }
}

impl Flights {
    /// Gives a lasting area another skill as of the last tick, and says whether it could.
    pub(crate) fn replace_skill(&mut self, cast: CastHandle, new: &Skill, crowd: &Crowd) -> bool {
        let state = &mut self.state;
        let shared = &mut state.shared;
        let entry =
            state.casts.entry_mut(cast).filter(|it| it.is_lasting_area() && it.suits(&new.0));
        let Some((entry, pulses)) = entry.zip(new.0.pulses().filter(|it| it.lasts > 0)) else {
            return false;
        };
        let Some(hits_left) = entry.hits_left_under(&new.0, shared) else { return false };

        shared.areas.sync_flight(&mut entry.flight);
        for record in Vec::from_iter(shared.member_records(&entry.flight)) {
            shared.hit_records.set(&mut entry.flight.records, record);
            shared.hold(cast, record.body.handle);
        }
        shared.areas.remove(&entry.flight);
        let old = std::mem::replace(&mut entry.skill, new.clone());
        let mut cast = entry.cast_mut();
        cast.hits_left = hits_left;
        cast.fit_to_skill();
        if new.0.needs.groups & !old.0.needs.groups != 0 {
            shared.trackers.groups.push(cast.handle);
        }
        if cast.is_launched {
            shared.schedule_after(&mut cast, pulses, state.clock.unwrap_or(0), crowd.view());
        }
        true
    }
}

impl CastMut<'_> {
    /// Works out anew what a cast has taken from its skill at the start.
    fn fit_to_skill(&mut self) {
        let skill = self.skill;
        let placement = self.request.placement(skill);
        if self.is_launched {
            self.placement.aim = placement.aim;
            self.placement.scale = placement.scale;
        } else {
            self.placement = placement;
        }
        if !self.is_attached {
            let has_anchor = !self.is_launched || skill.follow != Follow::Never;
            self.anchor = self.request.body(skill.at).filter(|_| has_anchor);
        }
        self.phase = Phase::Testing { interval: 0 };
    }
}

impl Shared {
    /// Schedules the first test that `pulses` have after `time`, or else the end.
    fn schedule_after(&mut self, cast: &mut CastMut, pulses: &Pulses, time: Nanos, view: View) {
        let ends = cast.launch.saturating_add(pulses.lasts);
        cast.due = None;
        if ends <= time {
            return self.close(cast, time, Ending::Finished);
        } else if pulses.is_every_tick() {
            return self.areas.register(cast, view, true);
        }
        let mut next = time - (time - cast.launch) % pulses.period;
        let mut passed = 0;
        while next <= time {
            next += pulses.intervals[passed];
            passed += 1;
        }
        let interval = (passed % pulses.intervals.len()) as u32;
        cast.phase = if next > ends { Phase::Expiring } else { Phase::Testing { interval } };
        self.timetable.add(cast, next.min(ends));
    }
}
