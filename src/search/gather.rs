//! Stage 1, the broad phase: finds the blocks of bodies near a shape.

use super::Search;
use crate::Query;
use crate::crowd::View;
use crate::geometry::{Aabb, Envelope, Frame};
use crate::query::Rules;
use crate::simd::with_lanes;

/// The first search circle is sized for this many bodies more than are wanted.
const SPARE_BODIES: f32 = 3.0;

/// Search circles pay off only if the shape's squared reach is this many times the first one's.
const MIN_AREA_RATIO: f32 = 6.0;

impl Query<'_> {
    /// The nearest few bodies of a dense crowd are searched for in widening circles. Returns the
    /// radius of the first circle, or infinity to search the whole shape at once.
    ///
    /// `Crowd::any` needs this, and so does a capped query whose shape covers much of a crowd.
    #[inline(always)]
    pub(super) fn first_radius(&self, view: View, wanted: usize) -> f32 {
        let squared =
            (wanted.min(1 << 30) as i32 as f32 + SPARE_BODIES) * view.index.area_per_body();
        let reach = self.reach();
        if (MIN_AREA_RATIO * squared < reach * reach) & self.targeting.is_nearest_first()
            && !self.rules.is_some_and(Rules::puts_target_first)
        {
            squared.sqrt()
        } else {
            f32::INFINITY
        }
    }

    /// An AABB around the bodies that may be hit within `radius` of the query, grown by `margin`.
    #[inline(always)]
    pub(super) fn aabb_within(&self, radius: f32, margin: f32) -> Aabb {
        let mut aabb = self.shape.aabb(&self.placement);
        if radius < f32::INFINITY {
            aabb = aabb.within(radius * 1.0001);
        }
        Aabb { extents: aabb.extents + margin, ..aabb }
    }

    /// An oriented box, for trimming an AABB that covers many rows of cells.
    #[inline(always)]
    pub(super) fn tight_bounds(&self, margin: f32) -> (Frame, Envelope) {
        (self.placement.frame, self.envelope().grown(margin))
    }
}

impl Search {
    /// Replaces `candidate_blocks` with those of one query. Returns whether they may hold a body
    /// with parts.
    #[inline(always)]
    pub(super) fn gather(&mut self, view: View, query: &Query, radius: f32, margin: f32) -> bool {
        self.candidate_blocks.clear();
        with_lanes!(view.cpu, |lanes| {
            let aabb = query.aabb_within(radius, margin);
            view.index.find_blocks(
                lanes,
                aabb,
                &|| query.tight_bounds(margin),
                &mut self.candidate_blocks,
            )
        })
    }
}
