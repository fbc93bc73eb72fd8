//! The shots' broad phase: picks those that may touch something in this tick. Their state has left
//! the cache since the launch, so picking first lets it be prefetched.

use super::Plan;
use super::plan::PlanHints;
use crate::crowd::changes::Change;
use crate::flight::context::Tick;
use crate::flight::state::{Casts, Phase};
use crate::search::{CHUNK, Search, Span};
use crate::simd::{set_bits, with_lanes};

/// How many shots ahead to prefetch.
const PREFETCH_DISTANCE: usize = 6;
/// Once the broad phase has found this many bodies, their shots are swept before the next chunk is
/// probed.
const MAX_PENDING_BODIES: usize = 1 << 12;

impl Tick<'_> {
    /// Queues the steps of all shapes in flight for this tick.
    pub fn sweep_shots(&mut self, casts: &mut Casts, search: &mut Search) {
        self.shared.shots.close_gaps();
        let chunks = self.shared.shots.len.div_ceil(CHUNK);
        let mut done = 0;
        while done < chunks {
            search.found.clear();
            while done < chunks && search.found.len() < MAX_PENDING_BODIES {
                self.probe_plans(casts, search, done);
                done += 1;
            }
            self.sweep_due_shots(casts, search);
        }
        let due = self.shared.shots.unprobed.iter().filter(|&&(due, _)| due <= self.clock.now);
        self.buffers.due_shots.extend(due.map(|&(_, cast)| (cast, PlanHints::default())));
        self.sweep_due_shots(casts, search);
    }

    /// Expires the plans that a new wall may cross. Call this before planning this tick's launches.
    pub fn expire_plans_near_new_walls(&mut self, casts: &mut Casts) {
        /// With this many changed doors, replanning every shot is cheaper than checking which are
        /// near.
        const MANY_DOORS: usize = 16;
        let shots = &mut self.shared.shots;
        let crowd = self.crowd;
        let as_of = shots.as_of.replace((crowd.stamp().crowd, crowd.changes.end()));
        if crowd.walls.is_empty() {
            return;
        }
        let log = as_of
            .filter(|&(crowd_id, _)| crowd_id == crowd.stamp().crowd)
            .and_then(|(_, cursor)| crowd.changes.since(cursor));
        let doors = log.into_iter().flatten().filter_map(|change| {
            if let Change::Door(corners) = change { Some(*corners) } else { None }
        });
        let doors: arrayvec::ArrayVec<_, MANY_DOORS> = doors.take(MANY_DOORS).collect();
        if log.is_some() && doors.is_empty() {
            return;
        }
        for shot in shots.iter().take_while(|_| log.is_none()) {
            casts
                .get_mut(shot)
                .into_iter()
                .for_each(|mut it| it.leave_walls_behind(crowd.view(), self.clock.last));
        }
        shots.unprobed.iter_mut().for_each(|(due, _)| *due = 0);
        for index in 0..shots.len {
            let columns = &mut shots.probed[index / CHUNK];
            let at = index % CHUNK;
            let plan = columns.get(at);
            if log.is_none() || doors.is_full() || doors.iter().any(|&door| plan.may_reach(door)) {
                columns.set(at, Plan { expires: 0, is_wall_free: false, ..plan });
            }
        }
    }

    /// Adds to `due_shots` the shots of one chunk that have a body nearby or an expired plan.
    #[inline]
    fn probe_plans(&mut self, casts: &mut Casts, search: &mut Search, chunk: usize) {
        let view = self.crowd.view();
        let clock = self.clock;
        let shots = &mut self.shared.shots;
        let plans = &mut shots.probed[chunk];
        let count = CHUNK.min(shots.len - chunk * CHUNK);
        let mut expired = with_lanes!(view.cpu, |_lanes| plans.expired(count, clock.now));

        // A curve is planned one chord at a time, so renew those plans first.
        let curves = set_bits(expired & !plans.cover_whole_path);
        curves
            .clone()
            .filter_map(|at| plans.casts[at])
            .for_each(|cast| casts.prefetch(view.cpu, cast));
        for at in curves {
            let Some(mut cast) = plans.casts[at].and_then(|cast| casts.get_mut(cast)) else {
                continue;
            };
            let times = [cast.path.swept_until(clock.last), clock.now];
            if let Some(plan) = Plan::new(&mut cast, view, times) {
                plans.set(at, plan);
                expired ^= u64::from(plan.expires > clock.now) << at;
            }
        }

        with_lanes!(view.cpu, |lanes| plans.slide(lanes, count, clock));
        let mut spans = [Span::default(); CHUNK];
        let touching = search.probe_each(view, &plans.probes, count, &mut spans);
        let are_wall_free = plans.are_wall_free | !expired;
        self.buffers.due_shots.extend(set_bits(touching | expired).filter_map(|at| {
            let is_planned = expired >> at & 1 == 0;
            let is_wall_free = are_wall_free >> at & 1 != 0;
            Some((plans.casts[at]?, PlanHints { near: Some(spans[at]), is_planned, is_wall_free }))
        }));
    }

    #[inline]
    fn sweep_due_shots(&mut self, casts: &mut Casts, search: &mut Search) {
        let mut due_shots = std::mem::take(&mut self.buffers.due_shots);
        for (index, &(cast, hints)) in due_shots.iter().enumerate() {
            if let Some(&(later, _)) = due_shots.get(index + PREFETCH_DISTANCE) {
                casts.prefetch(self.crowd.cpu, later);
            }
            if let Some(mut cast) = casts.get_mut(cast) {
                let from = cast.path.swept_until(self.clock.last);
                self.sweep(&mut cast, search, from, hints);
            }
        }
        due_shots.clear();
        self.buffers.due_shots = due_shots;
    }

    /// Makes new plans for the shots that are still flying after theirs expired.
    pub fn plan_shots(&mut self, casts: &mut Casts) {
        let shots = &mut self.shared.shots;
        let view = self.crowd.view();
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
