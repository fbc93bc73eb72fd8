//! The first stage: which blocks of bodies lie near a shape.

use super::Search;
use crate::Query;
use crate::crowd::View;
use crate::geometry::{Aabb, Envelope, Frame};
use crate::simd::with_lanes;

impl Query<'_> {
    /// The nearest few of a dense crowd are looked for in widening circles. This is the radius of
    /// the first, or infinity.
    #[inline(always)]
    pub(super) fn first_radius(&self, view: View, wanted: usize) -> f32 {
        let squared = (wanted.min(1 << 30) as i32 as f32 + 3.0) * view.index.area_per_body();
        let reach = self.reach();
        if (6.0 * squared < reach * reach) & self.targeting.is_nearest_first() {
            squared.sqrt()
        } else {
            f32::INFINITY
        }
    }

    /// A box around the bodies that may be hit within `radius` of the cast, as they stand today.
    #[inline(always)]
    pub(super) fn aabb_within(&self, view: View, radius: f32) -> Aabb {
        let mut aabb = self.shape.aabb(&self.placement);
        if radius < f32::INFINITY {
            aabb = aabb.within(radius * 1.0001);
        }
        if !view.is_present() {
            aabb.extents += view.drift();
        }
        aabb
    }

    /// A tighter bound, for a box that covers many rows of cells.
    #[inline(always)]
    pub(super) fn tight_bounds(&self, view: View) -> (Frame, Envelope) {
        (
            self.placement.frame,
            self.envelope().grown(if view.is_present() { 0.0 } else { view.drift() }),
        )
    }
}

impl Search {
    /// Replaces the visits with those of one cast, and says whether they may find a body with parts.
    #[inline(always)]
    pub(super) fn gather(&mut self, view: View, query: &Query, radius: f32) -> bool {
        self.candidate_blocks.clear();
        with_lanes!(view.cpu, |lanes| {
            let aabb = query.aabb_within(view, radius);
            view.index.find_blocks(
                lanes,
                aabb,
                &|| query.tight_bounds(view),
                &mut self.candidate_blocks,
            )
        })
    }
}
