//! Working off what the moving shapes come to: their contacts and their ends.

use super::agenda::{Step, What};
use super::hit::Moment;
use super::state::{Active, Outcome, Phase, Record};
use super::tick::Tick;
use crate::geometry::Placement;
use crate::search::{Rank, Rules, Search};
use crate::{Anchor, Answer, Ending, Query, Verdict};

impl<'a> Tick<'a> {
    #[inline]
    pub fn take(&mut self, cast: &mut Active, search: &mut Search, step: &Step) {
        if !matches!(cast.phase, Phase::Flying | Phase::Testing { .. } | Phase::Expiring) {
            return;
        }
        if let What::Touch(_, Rank { slot, .. }) = step.what {
            let body = self.crowd.bodies.handles[slot as usize];
            if self.may_hit(cast, body, step.time) || cast.quarry() == Some(body) {
                self.touch(cast, slot, &self.moment_of(cast, step, step.position));
            }
            return;
        }
        let moment = self.moment_of(cast, step, cast.position(cast.skill, step.time));
        match step.what {
            What::Touch(..) => {}
            What::Review => self.review(cast, &moment, None),
            What::Wall => {
                let until = self.walks_of(step.frame).1.now.min(cast.path.ahead.ends);
                self.meet_wall(cast, search, moment, until);
            }
            What::Resume => {
                self.review(cast, &moment, None);
                self.sweep(cast, search, step.time);
            }
            What::Arrive => {
                self.review(cast, &moment, None);
                self.end(cast, &moment, Ending::Finished);
            }
            What::Lose => {
                let lost = if cast.skill.is_homing() { cast.skill.to } else { None };
                self.end(cast, &moment, cast.loss_of(lost.unwrap_or(cast.skill.at)));
            }
        }
    }

    /// Where a shape is at a step, given where it would be if it followed nobody and met no wall.
    #[inline]
    fn moment_of(&self, cast: &Active, step: &Step, position: [f32; 2]) -> Moment<'a> {
        let (view, clock) = self.walks_of(step.frame);
        let mut moment =
            Moment { share: clock.walked(step.time), ..Moment::at_cast(cast, view, step.time) };
        if cast.skill.moving().is_some_and(|moving| moving.climbs) {
            moment.elevation = cast.path.elevation(step.time);
        }
        let has_arrived =
            step.what == What::Arrive && cast.skill.to.is_some_and(|to| to == Anchor::Aim);
        let stretch = if let What::Touch([number, _], _) = step.what { Some(number) } else { None };
        moment.moved_to(match cast.anchor {
            Some(_) => cast.carried_at(view, moment.share),
            None if step.what == What::Wall => position,
            None => self.short_of_walls(
                cast,
                (step.time, stretch),
                if has_arrived { cast.path.line[1] } else { position },
            ),
        })
    }

    fn touch(&mut self, cast: &mut Active, slot: u32, moment: &Moment) {
        let body = self.crowd.bodies.hits[slot as usize];
        let is_quarry = cast.quarry() == Some(body.handle);
        if cast.skill.pulses().is_some_and(|pulses| cast.swept_hits >= pulses.max_per_test) {
            return;
        }
        let answer = match objection_at_contact(cast, slot, moment, is_quarry) {
            None if !is_quarry || self.may_hit(cast, body.handle, moment.time) => {
                self.offer(cast, slot, moment)
            }
            // A moving shape judges each body once, and a still one again at its next test.
            Some(verdict) if cast.skill.moving().is_some() => {
                self.explain_one(cast, moment, slot, verdict);
                let record = Record {
                    body,
                    outcome: Outcome::Barred,
                    time: moment.time,
                    squared_distance: 0.0,
                };
                self.remember(cast, record);
                Answer::Pass
            }
            _ => Answer::Pass,
        };
        cast.swept_hits += u32::from(answer == Answer::Hit);
        match answer {
            Answer::Stop => {
                self.review(cast, moment, Some(Verdict::Spared));
                self.end(cast, moment, Ending::Stopped);
            }
            Answer::Hit if is_quarry => {
                self.review(cast, moment, None);
                self.finish(cast, slot, moment, Ending::ReachedTarget);
            }
            Answer::Hit if cast.hits_left == 0 => {
                self.review(cast, moment, Some(Verdict::BeyondCap));
                self.finish(cast, slot, moment, Ending::Capped);
            }
            Answer::Pass if is_quarry => {
                self.review(cast, moment, None);
                self.end(cast, moment, Ending::Finished);
            }
            _ => {}
        }
    }
}

/// The first rule that a body fails where and when a shape touches it. Only a homing shape's target
/// has not been held against any yet.
#[inline]
fn objection_at_contact(
    cast: &Active,
    slot: u32,
    moment: &Moment,
    is_quarry: bool,
) -> Option<Verdict> {
    let query = cast.query();
    let rules = Rules::of(&query) & !if is_quarry { Rules::NONE } else { cast.steady_rules() };
    if rules == Rules::NONE {
        return None;
    }
    let placement =
        Placement { elevation: moment.elevation, ..query.placement.moved_to(moment.position) };
    rules.objection(moment.bodies(), &Query { placement, ..query }, slot)
}
