//! Queues the areas to test at the end of a tick, and runs their sweeps and expiries before that.

use super::area_queue::AreaQueue;
use super::candidate::CandidateState;
use crate::CastHandle;
use crate::flight::context::Tick;
use crate::flight::state::{CastMut, Casts, Phase, Record};
use crate::search::{Search, Span};
use crate::simd::{Lanes8, with_lanes};

/// How many areas ahead to prefetch a cast's state.
const PREFETCH_CAST_DISTANCE: usize = 8;
/// How many areas ahead to prefetch what that state points to, which must have arrived by then.
const PREFETCH_CANDIDATES_DISTANCE: usize = 3;

impl Tick<'_> {
    /// Queues the areas that need a test at the end of this tick, and the contacts that their
    /// sweeps find.
    pub fn collect_due_areas(&mut self, casts: &mut Casts, search: &mut Search, is_parallel: bool) {
        let areas = &mut self.shared.areas;
        let area_queue = &mut self.buffers.area_queue;
        let view = self.crowd.view();
        for (_, cast) in area_queue.unordered.drain(..) {
            area_queue.spans[cast.0.slot()] = [0; 2];
        }
        let hit_records = &mut self.shared.hit_records;
        if !areas.find_candidates(casts, view, self.clock.now, area_queue, hit_records, is_parallel)
        {
            return;
        }
        area_queue.group(&areas.details, &areas.dirty, casts);
        if self.clock.now == self.clock.last {
            return self.defer_areas(casts);
        }
        self.shared.areas.dirty.clear();
        self.shared.areas.outdated.clear();
        for index in 0..self.buffers.area_queue.to_sweep.len() {
            self.sweep_or_expire(casts, search, self.buffers.area_queue.to_sweep[index]);
        }
    }

    /// Sweeps an area, and schedules its end if that comes before the end of the tick.
    #[inline]
    fn sweep_or_expire(&mut self, casts: &mut Casts, search: &mut Search, handle: CastHandle) {
        let is_clean = self.shared.areas.clean_area(handle).is_some();
        let candidates = self.buffers.area_queue.candidates_of(handle);
        let Some(mut cast) = casts.get_mut(handle).filter(|cast| cast.due.is_none()) else {
            return;
        };
        let Some(pulses) = cast.skill.pulses() else { return };
        if is_clean {
            search.found.clear();
            candidates.iter().for_each(|it| search.found.push_if(it.may_touch(), it.slot()));
            // Both broad phases may have found the same body.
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

    /// A second tick at the same time tests no area, so this marks the queued ones dirty for the
    /// next tick.
    fn defer_areas(&mut self, casts: &mut Casts) {
        while let Some(handle) = self.buffers.area_queue.pop() {
            let span = self.buffers.area_queue.take(handle);
            let Some(mut cast) = casts.get_mut(handle) else { continue };
            self.shared.areas.invalidate(&mut cast);
            // A clean area has followed its carrier, so a dirty one must too.
            let _ = cast.follow_anchor(self.crowd.view());
            self.measure_recorded_members(&cast);
            if self.buffers.area_queue.has_moves {
                self.shared.areas.outdated.insert(handle);
            }
            let AreaQueue { candidates, gone, .. } = &self.buffers.area_queue;
            for candidate in
                candidates[span.range()].iter().filter(|it| it.state() == CandidateState::Gone)
            {
                let record = Record::of_member(gone[candidate.slot() as usize]);
                self.shared.hit_records.set(&mut cast.records, record);
            }
        }
    }

    /// An area that was restored or reloaded has its members in hit records until its next test. Their
    /// distances must be of this tick, as those of all other members are.
    fn measure_recorded_members(&mut self, cast: &CastMut) {
        let view = self.crowd.view();
        let hit_records = &mut self.shared.hit_records;
        for record in hit_records.all(&cast.records).into_iter().filter(|_| cast.keeps_members()) {
            if let Some(slot) = view.slot(record.body.handle) {
                let squared_distance = view.squared_distance(slot, cast.placement.position());
                hit_records.revisit(&cast.records, record.body.handle, squared_distance);
            }
        }
    }

    /// Prefetches what the next few areas will read, in two stages.
    #[inline]
    pub fn prefetch_areas(&self, casts: &Casts) {
        let area_queue = &self.buffers.area_queue;
        let areas = &self.shared.areas;
        let bodies = &self.crowd.bodies;
        with_lanes!(self.crowd.cpu, |lanes| {
            if let Some(&cast) = area_queue.queue.iter().nth_back(PREFETCH_CAST_DISTANCE) {
                casts.prefetch_still(lanes, cast);
                lanes.prefetch(&areas.details, cast.0.slot());
                areas.members.prefetch_set(lanes, cast.0.slot());
            }
            if let Some(&cast) = area_queue.queue.iter().nth_back(PREFETCH_CANDIDATES_DISTANCE) {
                lanes.prefetch(&areas.areas, areas.details(cast).map_or(0, |it| it.index as usize));
                // When nearly everything is in cache, a loop of unknown length costs more than it
                // saves.
                let is_cold = self.crowd.index.is_large() || areas.members.is_spread(cast.0.slot());
                for candidate in
                    area_queue.candidates_of(cast).iter().take(if is_cold { usize::MAX } else { 1 })
                {
                    areas.members.prefetch(lanes, cast.0.slot(), candidate.slot());
                    lanes.prefetch(&bodies.hits, candidate.slot() as usize);
                    lanes.prefetch(&bodies.positions, candidate.slot() as usize);
                }
            }
        });
    }
}
