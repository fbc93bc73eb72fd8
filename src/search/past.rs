//! Gathering in the past. Today's index is asked, as much wider as bodies have walked since, and
//! the bodies that it gives are lined up where they were.

use super::test::Test;
use super::{LaneFilter, Search, Span};
use crate::crowd::View;
use crate::geometry::kernels::Kernel;
use crate::geometry::{Envelope, Frame};
use crate::simd::{BLOCK, Eight, Flags, Ints, Lanes, each, first_lanes, with_lanes};

/// A step of 1 along each axis is no longer than this.
const DIAGONAL: f32 = 1.415;

impl View<'_> {
    /// How far a body may have been within the view's tick from where it is now,
    /// fast movers and ghosts aside.
    #[inline]
    pub(crate) fn drift(self) -> f32 {
        let lately = self.trail.walks(self.index.lattice()).longest;
        let Some((history, frame)) = self.then() else { return DIAGONAL * lately };
        DIAGONAL * (history.walked_since(frame) + if self.trail.is_closed { 0.0 } else { lately })
    }

    /// Whether any body may be farther from where it was than the drift.
    #[inline]
    pub(super) fn has_strays(self) -> bool {
        self.trail.has_long_walks()
            || self.then().is_some_and(|(history, _)| history.ghosts.discs.len() > 0)
    }
}

impl Search {
    /// Hints that the bodies found for each view will be lined up.
    #[inline]
    pub(super) fn fetch_walks_ahead(&mut self, views: &[View], spans: &[Span]) {
        let Some(first) = views.first() else { return };
        with_lanes!(first.cpu, |lanes| for (view, span) in views.iter().zip(spans) {
            let Some(table) = view.table() else { continue };
            for at in span.range().step_by(BLOCK) {
                self.found
                    .room(at, BLOCK)
                    .iter()
                    .for_each(|&slot| lanes.prefetch(table, slot as usize));
            }
        });
    }

    /// Adds to the bodies from `start` on those that are too far from where they were to be among them,
    /// and says whether there were any. Those have passed no filter.
    pub(super) fn add_strays(
        &mut self,
        view: View,
        frame: &Frame,
        envelope: Envelope,
        start: usize,
    ) -> bool {
        let (len, ghosts) = (self.found.len(), view.then().map(|(history, _)| &history.ghosts));
        if let Some(ghosts) = ghosts.filter(|ghosts| ghosts.discs.len() > 0) {
            let visits = &mut self.visits;
            visits.clear();
            let test = Test {
                frame: *frame,
                kernel: envelope,
                filter: LaneFilter::OPEN,
                radius_share: 1.0,
            };
            with_lanes!(view.cpu, |lanes| {
                ghosts.index.cover(lanes, envelope.area(frame), &|| (*frame, envelope), visits);
                let blocks = visits.iter().map(|&visit| ghosts.index.blocks().get(visit));
                test.run(lanes, blocks, &mut self.found, &mut self.keys);
            });
            self.found[len..]
                .iter_mut()
                .for_each(|slot| *slot = ghosts.discs.hits[*slot as usize].id as u32);
        }
        if view.frame == 0 {
            let dashers = view.trail.fast_movers(view.trail.walks(view.index.lattice()));
            dashers.for_each(|slot| self.found.push(slot));
        } else if !view.trail.is_closed {
            self.add_dashers(view, frame, envelope);
        }
        let has_strays = self.found.len() > len;
        if has_strays {
            self.found[start..].sort_unstable();
            let mut last = u32::MAX;
            self.found.retain_from(start, |slot| {
                std::mem::replace(&mut last, slot) != slot
                    && view.bodies.radii[slot as usize] >= 0.0
            });
        }
        has_strays
    }

    /// Adds the bodies that have dashed away from an envelope in the tick under way, and so have no
    /// ghosts yet.
    fn add_dashers(&mut self, view: View, frame: &Frame, envelope: Envelope) {
        let (trail, bodies) = (&view.trail, &view.bodies);
        let before = trail.before(&bodies.positions);
        let mut dashers = trail.fast_movers(trail.walks(view.index.lattice()));
        loop {
            let (mut slots, mut len) = ([0; BLOCK], 0);
            for (place, slot) in slots.iter_mut().zip(&mut dashers) {
                (*place, len) = (slot, len + 1);
            }
            if len == 0 {
                return;
            }
            with_lanes!(view.cpu, |lanes| {
                let radii = lanes.load(&each(|lane| bodies.radii[slots[lane] as usize]));
                let were_near = envelope.hits(frame, lanes.fetch(before, lanes.ints(slots)), radii);
                let bits = were_near.bits() as u8 & first_lanes(len);
                self.found.push_front_of(lanes.ints(slots).pack(bits), bits.count_ones() as usize);
            });
        }
    }

    /// Drops the bodies from `start` on that were not there yet.
    #[inline]
    pub(super) fn drop_unborn(&mut self, view: View, start: usize) {
        if view.frame > 0 {
            self.found.retain_from(start, |slot| !view.walk(slot)[1][0].is_nan());
        }
    }
}
