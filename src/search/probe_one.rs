//! Finding the bodies near one probe.

use super::overlap::OverlapTest;
use super::{Probe, Search, SlotSet, Span};
use crate::crowd::View;
use crate::geometry::Envelope;
use crate::simd::with_lanes;

impl Probe {
    #[inline(always)]
    pub(super) fn overlap_test(self, drift: f32) -> OverlapTest<Envelope> {
        let Self { frame, envelope, filter } = self;
        OverlapTest {
            frame,
            kernel: envelope.grown(drift),
            filter,
            radius_factor: 1.0,
            margin: 0.0,
        }
    }
}

impl Search {
    /// Appends the bodies near a probe to `found`, and returns their span.
    pub(super) fn probe_by_index(&mut self, view: View, probe: Probe) -> Span {
        let start = self.found.len();
        let overlap @ OverlapTest { frame, kernel: envelope, .. } =
            probe.overlap_test(view.drift());
        self.candidate_blocks.clear();
        with_lanes!(view.cpu, |lanes| {
            view.index.find_blocks(
                lanes,
                envelope.aabb(&frame),
                &|| (frame, envelope),
                &mut self.candidate_blocks,
            )
        });
        let spans = &mut [Span::of(0, self.candidate_blocks.len())];
        self.overlap_loop::<_, false, true>(view, 1, spans, |_| Some(overlap));
        if view.has_fast_movers() {
            self.fast_movers.add_near(view, &Probe { envelope, ..probe }, &mut self.found, start);
        }
        Span::of(start, self.found.len())
    }

    /// Appends the bodies of `span` that are not in `slot_set`, and returns their span.
    pub fn without_slots(&mut self, span: Span, slot_set: &SlotSet) -> Span {
        let start = self.found.len();
        self.found.extend_from_within(span.range());
        self.found.retain_from(start, |slot| !slot_set.has(slot));
        Span::of(start, self.found.len())
    }
}
