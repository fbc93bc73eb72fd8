//! Entry points to the stages. The reference back end branches off here to a brute-force scan, so
//! no stage needs to know about it.

use super::scratch::QueryBits;
use super::{CHUNK, Filters, Probe, Probes, Search, Span, touches};
use crate::crowd::View;
use crate::{Crowd, Query};

impl Search {
    /// Appends at least the hits whose centres lie within `radius`, with their sort keys if
    /// `is_keyed`.
    #[inline]
    pub(super) fn collect(&mut self, view: View, query: &Query, radius: f32, is_keyed: bool) {
        if !view.cpu.is_reference() {
            return self.collect_by_index(view, query, radius, is_keyed);
        }
        let start = self.found.len();
        let filters = Filters::of(view, query);
        self.scan(view, &|slot| {
            touches(view, query, slot) && filters.first_failed(view, query, slot).is_none()
        });
        self.add_untouched_target(view, query, start);
        // Equal keys force the exact sort.
        self.keys.room(start, self.found.len() - start).fill(0);
    }

    /// Appends the hits of each query to `found`, and writes their ranges to `spans`.
    #[inline]
    pub(super) fn answer_chunk(
        &mut self,
        crowd: &Crowd,
        queries: &[Query],
        spans: &mut [Span; CHUNK],
    ) {
        if !crowd.cpu.is_reference() {
            return self.answer_together(crowd, queries, spans);
        }
        for (span, query) in spans.iter_mut().zip(queries) {
            let start = self.found.len();
            self.append_answer(crowd, query);
            *span = Span::of(start, self.found.len());
        }
    }

    /// Appends the bodies that are near a probe and pass its filter, and returns their span.
    #[inline]
    pub fn probe(&mut self, view: View, probe: Probe) -> Span {
        if !view.cpu.is_reference() {
            return self.probe_by_index(view, probe);
        }
        self.scan(view, &|slot| probe.filter.admits_slot(view, slot))
    }

    /// [`probe`](Self::probe) for the first `count` probes, in the current tick. Returns a bit for
    /// each probe that may have found a body, and writes the spans of those probes.
    #[inline]
    pub fn probe_each(
        &mut self,
        view: View,
        probes: &Probes,
        count: usize,
        spans: &mut [Span; CHUNK],
    ) -> QueryBits {
        if !view.cpu.is_reference() {
            return self.probe_each_by_index(view, probes, count, spans);
        }
        for (index, span) in spans[..count].iter_mut().enumerate() {
            *span = self.probe(view, probes.get(index));
        }
        QueryBits::MAX >> (CHUNK - count)
    }

    /// Appends every body of the view that `passes`.
    #[cold]
    fn scan(&mut self, view: View, passes: &dyn Fn(u32) -> bool) -> Span {
        let start = self.found.len();
        view.bodies.occupied().for_each(|slot| self.found.push(slot as u32));
        self.drop_not_yet_added(view, start);
        self.found.retain_from(start, passes);
        Span::of(start, self.found.len())
    }
}
