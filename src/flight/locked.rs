//! Shots that cannot miss.

use super::context::Tick;
use super::hit::Moment;
use super::state::{CastMut, Phase};
use crate::time;
use crate::{Answer, Ending, Verdict, search};

impl Tick<'_> {
    pub fn launch_locked(&mut self, cast: &mut CastMut, moment: &Moment) {
        let Moment { view, time, .. } = *moment;
        let Some(target) = cast.request.target.and_then(|target| view.slot(target)) else {
            cast.is_launched = false;
            return self.end(cast, moment, Ending::TargetGone);
        };
        if let Some(hidden) = search::failed_sight(view, &cast.query(), target) {
            self.explain_locked(cast, moment, target, hidden);
            cast.is_launched = false;
            return self.end(cast, moment, Ending::Finished);
        }
        let distance = view.squared_distance(target, moment.position).sqrt();
        let lands = time.saturating_add(time::travel_time(distance, cast.request.speed));
        cast.phase = Phase::Landing { to: view.position(target) };
        self.shared.timetable.add(cast, lands);
    }

    pub fn land(&mut self, cast: &mut CastMut, moment: Moment, to: [f32; 2]) {
        let Some(slot) = cast.request.target.and_then(|target| moment.view.slot(target)) else {
            return self.end(cast, &moment.moved_to(to), Ending::TargetGone);
        };
        let moment = moment.at_body(slot);
        let body = self.crowd.bodies.handles[slot as usize];
        let failed_filter = search::failed_filter_on_landing(moment.view, &cast.query(), slot);
        let is_allowed = failed_filter.is_none() && self.may_hit(cast, body, moment.time);
        let answer = if is_allowed { self.try_hit(cast, slot, &moment) } else { Answer::Pass };
        self.explain_locked(cast, &moment, slot, failed_filter.unwrap_or(Verdict::Spared));
        match answer {
            Answer::Hit => self.finish(cast, slot, &moment, Ending::ReachedTarget),
            Answer::Pass => self.end(cast, &moment, Ending::Finished),
            Answer::Stop | Answer::HitAndStop => self.end(cast, &moment, Ending::Stopped),
        }
    }

    /// Explains the misses of a locked shot or a hop, which can hit only `target`.
    pub fn explain_locked(
        &mut self,
        cast: &mut CastMut,
        moment: &Moment,
        target: u32,
        otherwise: Verdict,
    ) {
        if !cast.explained.is_empty() {
            let query = cast.query();
            let verdict = |other| (other != target).then_some(Verdict::NotTheTarget);
            self.explain(cast, &query, moment, moment.time, otherwise, &verdict);
        }
    }
}
