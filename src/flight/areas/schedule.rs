//! Which areas are tested at the end of a tick, and what must happen to them before that.

use super::area_queue::AreaQueue;
use super::candidate::CandidateState;
use crate::CastHandle;
use crate::flight::context::Tick;
use crate::flight::state::{Casts, Phase};
use crate::search::{Search, Span};
use crate::simd::{Lanes8, with_lanes};

impl Tick<'_> {
    /// Finds the areas that need a turn at the end of this tick, and what touches them before that.
    pub fn collect_due_areas(&mut self, casts: &mut Casts, search: &mut Search, is_parallel: bool) {
        let (areas, area_queue, view) =
            (&mut self.shared.areas, &mut self.buffers.area_queue, self.crowd.view());
        for (_, cast) in area_queue.unordered.drain(..) {
            area_queue.spans[cast.0.slot()] = [0; 2];
        }
        if !areas.find_candidates(
            casts,
            view,
            self.clock.now,
            (area_queue, &mut self.shared.hit_records),
            is_parallel,
        ) {
            return;
        }
        area_queue.group(&areas.details, &areas.dirty, casts);
        if self.clock.now == self.clock.last {
            return self.defer_areas(casts);
        }
        self.shared.areas.dirty.clear();
        self.shared.areas.outdated.clear();
        for place in (0..self.buffers.area_queue.queue.len()).rev() {
            self.sweep_or_expire(casts, search, self.buffers.area_queue.queue[place]);
        }
    }

    /// Sweeps an area, and lets it expire if it does not last until its turn.
    #[inline]
    fn sweep_or_expire(&mut self, casts: &mut Casts, search: &mut Search, handle: CastHandle) {
        let is_clean = self.shared.areas.clean(handle).is_some();
        let candidates = self.buffers.area_queue.of(handle);
        if is_clean && !candidates.iter().fold(false, |any, it| any | it.may_touch()) {
            return;
        }
        let Some(mut cast) = casts.get_mut(handle).filter(|cast| cast.due.is_none()) else {
            return;
        };
        let Some(pulses) = cast.skill.pulses() else { return };
        if is_clean {
            search.found.clear();
            candidates.iter().for_each(|it| search.found.push_if(it.may_touch(), it.slot()));
            // Both ways of finding a body may have done so.
            search.found.sort_and_dedup_from(0);
        }
        if pulses.is_swept() {
            let near = is_clean.then(|| Span::of(0, search.found.len()));
            self.sweep_still(&mut cast, search, self.clock.last, near);
        }
        let ends = cast.launch.saturating_add(pulses.lasts);
        if ends < self.clock.now {
            cast.phase = Phase::Expiring;
            self.shared.timetable.add(&mut cast, ends);
        }
    }

    /// A second tick at one time tests no area, so what has changed is left to the next.
    fn defer_areas(&mut self, casts: &mut Casts) {
        while let Some(handle) = self.buffers.area_queue.pop() {
            let span = self.buffers.area_queue.take(handle);
            let Some(mut cast) = casts.get_mut(handle) else { continue };
            self.shared.areas.invalidate(&mut cast);
            if self.buffers.area_queue.has_moves {
                self.shared.areas.outdated.insert(handle);
            }
            let AreaQueue { candidates, gone, .. } = &self.buffers.area_queue;
            for candidate in
                candidates[span.range()].iter().filter(|it| it.state() == CandidateState::Gone)
            {
                super::changes::record_removed_member(
                    &mut self.shared.hit_records,
                    &mut cast,
                    gone[candidate.slot() as usize],
                );
            }
        }
    }

    /// Fetches ahead what the next few turns will read, a step for each.
    #[inline]
    pub fn prefetch_areas(&self, casts: &Casts) {
        let (area_queue, areas, bodies) =
            (&self.buffers.area_queue, &self.shared.areas, &self.crowd.bodies);
        with_lanes!(self.crowd.cpu, |lanes| {
            if let Some(&cast) = area_queue.queue.iter().nth_back(8) {
                casts.prefetch_still(lanes, cast);
                lanes.prefetch(&areas.details, cast.0.slot());
                areas.members.prefetch_set(lanes, cast.0.slot());
            }
            if let Some(&cast) = area_queue.queue.iter().nth_back(3) {
                lanes.prefetch(&areas.areas, areas.details(cast).map_or(0, |it| it.place as usize));
                // Where all but one line stays in cache, a loop of unknown length costs more than it saves.
                let is_cold = self.crowd.index.is_large() || areas.members.is_spread(cast.0.slot());
                for candidate in
                    area_queue.of(cast).iter().take(if is_cold { usize::MAX } else { 1 })
                {
                    areas.members.prefetch(lanes, cast.0.slot(), candidate.slot());
                    lanes.prefetch(&bodies.hits, candidate.slot() as usize);
                    lanes.prefetch(&bodies.positions, candidate.slot() as usize);
                }
            }
        });
    }
}
