//! Picking the shots that may come to something in a tick, so that their flights, which have left the
//! caches since the launch, can be fetched ahead.

use super::Plan;
use super::plan::PlanHints;
use crate::crowd::changes::Change;

use crate::flight::context::Tick;
use crate::flight::state::{Casts, Phase};
use crate::search::{CHUNK, Search, Span};
use crate::simd::{set_bits, with_lanes};

/// How many flights ahead one is fetched.
const AHEAD: usize = 6;
/// Once so many bodies wait to be solved, that comes before the next chunk is probed.
const MAX_WAITING: usize = 1 << 12;

impl Tick<'_> {
    /// Puts on the agenda all that the shapes in flight come to in this tick.
    pub fn sweep_shots(&mut self, casts: &mut Casts, search: &mut Search) {
        self.shared.shots.close_gaps();
        let (chunks, mut done) = (self.shared.shots.len.div_ceil(CHUNK), 0);
        while done < chunks {
            search.found.clear();
            while done < chunks && search.found.len() < MAX_WAITING {
                self.probe_plans(casts, search, done);
                done += 1;
            }
            self.sweep_due_shots(casts, search);
        }
        let due = self.shared.shots.unprobed.iter().filter(|&&(due, _)| due <= self.clock.now);
        self.buffers.due_shots.extend(due.map(|&(_, cast)| (cast, PlanHints::default())));
        self.sweep_due_shots(casts, search);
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
            .filter(|&(hints, _)| hints == crowd.stamp().crowd)
            .and_then(|(_, cursor)| crowd.changes.since(cursor));
        let doors = log.into_iter().flatten().filter_map(|change| {
            if let Change::Door(corners) = change { Some(*corners) } else { None }
        });
        let doors: arrayvec::ArrayVec<_, MANY_DOORS> = doors.take(MANY_DOORS).collect();
        if log.is_some() && doors.is_empty() {
            return;
        }
        shots.unprobed.iter_mut().for_each(|(due, _)| *due = 0);
        for place in 0..shots.len {
            let (columns, at) = (&mut shots.probed[place / CHUNK], place % CHUNK);
            let plan = columns.get(at);
            if log.is_none() || doors.is_full() || doors.iter().any(|&door| plan.passes(door)) {
                columns.set(at, Plan { runs_out: 0, is_clear: false, ..plan });
            }
        }
    }

    /// Adds the shots of one chunk that have a body near them, or whose plans run out, to those that are busy.
    #[inline]
    fn probe_plans(&mut self, casts: &mut Casts, search: &mut Search, chunk: usize) {
        let (view, clock, shots) = (self.crowd.view(), self.clock, &mut self.shared.shots);
        let (plans, count) = (&mut shots.probed[chunk], CHUNK.min(shots.len - chunk * CHUNK));
        let mut running_out = with_lanes!(view.cpu, |_lanes| plans.running_out(count, clock.now));

        // A curve is planned a chord at a time.
        let bending = set_bits(running_out & !plans.are_whole);
        bending
            .clone()
            .filter_map(|at| plans.casts[at])
            .for_each(|cast| casts.prefetch(view.cpu, cast));
        for at in bending {
            let Some(mut cast) = plans.casts[at].and_then(|cast| casts.get_mut(cast)) else {
                continue;
            };
            let times = [cast.path.swept(clock.last), clock.now];
            if let Some(plan) = Plan::new(&mut cast, view, times) {
                plans.set(at, plan);
                running_out ^= u64::from(plan.runs_out > clock.now) << at;
            }
        }

        with_lanes!(view.cpu, |lanes| plans.slide(lanes, count, clock));
        let mut spans = [Span::default(); CHUNK];
        let touching = search.probe_each(view, &plans.probes, count, &mut spans);
        let are_clear = plans.are_clear | !running_out;
        self.buffers.due_shots.extend(set_bits(touching | running_out).filter_map(|at| {
            let (is_planned, is_clear) = (running_out >> at & 1 == 0, are_clear >> at & 1 != 0);
            Some((plans.casts[at]?, PlanHints { near: Some(spans[at]), is_planned, is_clear }))
        }));
    }

    #[inline]
    fn sweep_due_shots(&mut self, casts: &mut Casts, search: &mut Search) {
        let mut due_shots = std::mem::take(&mut self.buffers.due_shots);
        for (number, &(cast, hints)) in due_shots.iter().enumerate() {
            if let Some(&(later, _)) = due_shots.get(number + AHEAD) {
                casts.prefetch(self.crowd.cpu, later);
            }
            if let Some(mut cast) = casts.get_mut(cast) {
                let from = cast.path.swept(self.clock.last);
                self.sweep(&mut cast, search, from, hints);
            }
        }
        due_shots.clear();
        self.buffers.due_shots = due_shots;
    }

    /// Plans the shots that fly on without a plan that holds.
    pub fn plan_shots(&mut self, casts: &mut Casts) {
        let (shots, view) = (&mut self.shared.shots, self.crowd.view());
        while let Some(cast) = shots.unplanned.pop() {
            if let Some(mut cast) =
                casts.get_mut(cast).filter(|cast| matches!(cast.phase, Phase::Flying))
            {
                shots.remove(cast.handle);
                shots.plan(&mut cast, view, [self.clock.now; 2]);
            }
        }
    }
}
