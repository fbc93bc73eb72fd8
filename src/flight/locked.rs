//! Shots that cannot miss.

use super::hit::Moment;
use super::state::{Active, Phase};
use super::tick::Tick;
use crate::skill::Motion;
use crate::time::{self, Nanos};
use crate::{Answer, Ending, Verdict, search};

impl Tick<'_> {
    pub fn launch_locked(&mut self, cast: &mut Active, time: Nanos) {
        let target = cast.target.and_then(|target| self.view.slot(target));
        let (Some(target), &Motion::Locked { speed }) = (target, &cast.skill.motion) else {
            return self.end(cast, time, cast.placement.position(), Ending::TargetGone);
        };
        let to = self.view.position(target);
        let lasts = time::to_cover(cast.placement.squared_distance(to).sqrt(), speed);
        cast.phase = Phase::Landing { to };
        self.shared.timetable.add(cast, time.saturating_add(lasts));
    }

    pub fn land(&mut self, cast: &mut Active, time: Nanos, to: [f32; 2]) {
        let view = self.view;
        let Some(slot) = cast.target.and_then(|target| view.slot(target)) else {
            return self.end(cast, time, to, Ending::TargetGone);
        };
        let position = view.position(slot);
        let moment = Moment { time, position, from: cast.placement.position(), hop: 0 };
        let is_allowed = search::objection(view, &cast.query(), slot).is_none()
            && self.may_hit(cast, view.bodies.handles[slot as usize], time);
        let answer = if is_allowed { self.offer(cast, slot, moment) } else { Answer::Pass };
        if !cast.watched.is_empty() {
            let verdict = |other| (other != slot).then_some(Verdict::NotTheTarget);
            self.explain(cast, moment, time, Verdict::Spared, &verdict);
        }
        match answer {
            Answer::Hit => self.finish(cast, slot, moment, Ending::ReachedTarget),
            Answer::Pass => self.end(cast, time, position, Ending::Finished),
            Answer::Stop => self.end(cast, time, position, Ending::Stopped),
        }
    }
}
