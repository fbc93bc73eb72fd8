//! Picking the shots that may come to something in a tick, so that their flights, which have left the
//! caches since the launch, can be fetched ahead.

use super::sweep::Known;
use super::{Needs, Plan};
use crate::CastHandle;
use crate::crowd::changes::Change;
use crate::flight::motion::Clock;
use crate::flight::state::{Casts, Phase};
use crate::flight::tick::Tick;
use crate::search::{CHUNK, Search, Span};
use crate::simd::set_bits;

/// How many flights ahead one is fetched.
const AHEAD: usize = 6;
/// So many bodies wait to be solved, or those of one chunk.
const MOST_WAITING: usize = 1 << 12;

/// A shot that is to be swept, and what its plan knows.
pub(crate) type Busy = (CastHandle, Known);

impl Tick<'_> {
    /// Puts on the agenda all that the shapes in flight come to in this tick.
    pub fn sweep_shots(&mut self, casts: &mut Casts, search: &mut Search) {
        search.expect_probes(self.crowd.view());
        let mut done = 0;
        while done < self.shared.shots.plans[Needs::Probe as usize].len() {
            done = self.probe_plans(search, done);
            self.sweep_busy(casts, search);
        }
        let (now, plans) = (self.clock.now, &self.shared.shots.plans);
        let due = plans[Needs::Nothing as usize].iter().filter(|plan| plan.runs_out <= now);
        self.buffers.busy.extend(
            due.chain(&plans[Needs::Sweep as usize]).map(|plan| (plan.cast, Known::default())),
        );
        self.sweep_busy(casts, search);
    }

    /// Lets the plans that a new wall may cross run out. It comes before this tick's launches are planned.
    pub fn revise_plans(&mut self) {
        /// With more doors than this, it is quicker to plan anew than to look which are near.
        const MANY_DOORS: usize = 16;
        let (shots, crowd) = (&mut self.shared.shots, self.crowd);
        let as_of = shots.as_of.replace((crowd.stamp().crowd, crowd.changes.end()));
        if crowd.walls.is_empty() {
            return;
        }
        let log = as_of
            .filter(|&(known, _)| known == crowd.stamp().crowd)
            .and_then(|(_, cursor)| crowd.changes.since(cursor));
        let doors = log.into_iter().flatten().filter_map(|change| {
            if let Change::Door(corners) = change { Some(*corners) } else { None }
        });
        let doors: arrayvec::ArrayVec<_, MANY_DOORS> = doors.take(MANY_DOORS).collect();
        if log.is_none() || !doors.is_empty() {
            let is_crossed = |plan: &&mut Plan| {
                log.is_none() || doors.is_full() || doors.iter().any(|&door| plan.passes(door))
            };
            shots
                .plans
                .iter_mut()
                .flatten()
                .filter(is_crossed)
                .for_each(|plan| (plan.runs_out, plan.is_clear) = (0, false));
        }
    }

    /// Starts at the place `first`, and returns how far it got.
    #[inline]
    fn probe_plans(&mut self, search: &mut Search, mut first: usize) -> usize {
        let (view, Clock { last, now }) = (self.crowd.view(), self.clock);
        search.found.clear();
        for plans in self.shared.shots.plans[Needs::Probe as usize][first..].chunks(CHUNK) {
            let mut spans = [Span::default(); CHUNK];
            let touching = search.probe_each(
                view,
                plans.len(),
                #[inline(always)]
                |number| plans[number].probe_between(last, now),
                &mut spans,
            );
            let running_out =
                plans.iter().rfold(0, |bits, plan| bits << 1 | u64::from(plan.runs_out <= now));
            self.buffers.busy.extend(set_bits(touching | running_out).map(|number| {
                let (plan, is_planned) = (&plans[number], running_out >> number & 1 == 0);
                (
                    plan.cast,
                    Known {
                        near: (is_planned | plan.is_whole).then_some(spans[number]),
                        is_planned,
                        is_clear: is_planned | plan.is_clear,
                    },
                )
            }));
            first += plans.len();
            // The reference finds all bodies anew for each chunk.
            if search.found.len() > MOST_WAITING || view.cpu.is_reference() {
                break;
            }
        }
        first
    }

    #[inline]
    fn sweep_busy(&mut self, casts: &mut Casts, search: &mut Search) {
        let mut busy = std::mem::take(&mut self.buffers.busy);
        for (number, &(cast, known)) in busy.iter().enumerate() {
            if let Some(&(later, _)) = busy.get(number + AHEAD) {
                casts.prefetch(self.crowd.cpu, later);
            }
            if let Some(mut cast) = casts.get_mut(cast) {
                let from = cast.path.swept(self.clock.last);
                self.sweep(&mut cast, search, from, known);
            }
        }
        busy.clear();
        self.buffers.busy = busy;
    }

    /// Plans the shots that fly on without a plan that holds.
    pub fn plan_shots(&mut self, casts: &mut Casts) {
        let (shots, view) = (&mut self.shared.shots, self.crowd.view());
        while let Some(cast) = shots.unplanned.pop() {
            if let Some(cast) =
                casts.get_mut(cast).filter(|cast| matches!(cast.phase, Phase::Flying))
            {
                shots.plan(&cast, view, self.clock.now);
            }
        }
    }
}
