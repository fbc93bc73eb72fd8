//! Why a cast misses the bodies that it was asked to watch.

use super::hit::Moment;
use super::state::{Active, Outcome, Phase};
use super::tick::Tick;
use crate::time::Nanos;
use crate::{EventKind, Verdict, search};

impl Tick<'_> {
    /// Reports a miss for each watched body that the cast has not hit from `since` on. `geometry`
    /// says why the shape does not get to a slot, if it does not. A body with nothing else against
    /// it gets `otherwise`.
    #[cold]
    pub fn explain(
        &mut self,
        cast: &mut Active,
        moment: Moment,
        since: Nanos,
        otherwise: Verdict,
        geometry: &dyn Fn(u32) -> Option<Verdict>,
    ) {
        let (view, query) = (self.view, cast.query());
        cast.watched.retain(|&body| view.contains(body));
        for &handle in &cast.watched {
            let (slot, memory) = (handle.slot() as u32, &self.shared.memory);
            let (record, is_open) =
                (memory.get(&cast.records, handle), self.may_hit(cast, handle, moment.time));
            let remembered = match record.map(|record| (record.outcome, record.time >= since)) {
                Some((Outcome::Hit, true)) => continue,
                Some((Outcome::Hit, false)) if !is_open => Verdict::AlreadyHit,
                Some((Outcome::Passed, is_new)) if is_new || !is_open => Verdict::Spared,
                _ => otherwise,
            };
            let verdict = search::objection(view, &query, slot)
                .or(memory.has(&cast.left_out, handle).then_some(Verdict::LeftOut))
                .or_else(|| geometry(slot))
                .unwrap_or(remembered);
            let kind = EventKind::Miss { body: view.bodies.hits[slot as usize], verdict };
            self.report(cast, moment.time, moment.position, kind);
        }
    }

    /// Explains a moving shape's misses in this tick. If its flight is cut short, `ahead` is the
    /// verdict on the bodies that it would have come to.
    #[inline]
    pub fn review(&mut self, cast: &mut Active, moment: Moment, ahead: Option<Verdict>) {
        if !cast.watched.is_empty() {
            self.review_watched(cast, moment, ahead);
        }
    }

    #[cold]
    fn review_watched(&mut self, cast: &mut Active, moment: Moment, ahead: Option<Verdict>) {
        let Phase::Flying(path) = cast.phase else { return };
        let (view, query, clock, skill) = (self.view, cast.query(), self.clock, cast.skill);
        let legs = |times: [Nanos; 2]| {
            let mut legs = Vec::new();
            clock.legs(skill, &query.placement, &path, times, |leg, _, _| legs.push(leg));
            legs
        };
        let flown = legs([path.since, moment.time]);
        let mut planned = flown.clone();
        if ahead.is_some() {
            let until = clock.now.min(path.ahead.ends);
            planned = [legs([path.since, until]), legs([until, path.ahead.ends])].concat();
        }
        let only = cast.only_target();
        self.explain(cast, moment, path.since, ahead.unwrap_or(Verdict::BeyondCap), &|slot| {
            if only.is_some_and(|target| target != view.bodies.handles[slot as usize]) {
                return Some(Verdict::NotTheTarget);
            }
            let mut is_touched = false;
            for leg in &planned {
                search::solve(view, &query, leg, &[slot], &mut |_, _| is_touched = true);
            }
            (!is_touched).then(|| {
                let gaps =
                    flown.iter().map(|leg| search::closest_approach(view, &query, leg, slot));
                Verdict::Outside { by: gaps.fold(f64::INFINITY, f64::min).max(0.0) as f32 }
            })
        });
    }
}
