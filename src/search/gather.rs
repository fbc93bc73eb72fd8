//! The first stage: which blocks of bodies lie near a shape.

use super::Search;
use crate::Query;
use crate::crowd::View;
use crate::geometry::{Envelope, Frame};
use crate::simd::Eight;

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

    /// A tighter bound, for a box that covers many rows of cells.
    pub(super) fn outline_in(&self, view: View) -> (Frame, Envelope) {
        (
            self.placement.frame,
            self.envelope().grown(if view.frame > 0 { view.drift() } else { 0.0 }),
        )
    }
}

impl Search {
    /// Appends visits to the blocks near the part of a shape that lies within `radius` of its cast,
    /// and says whether a body with parts may be among them.
    #[inline(always)]
    pub(super) fn gather<V: Eight>(
        &mut self,
        lanes: V,
        view: View,
        query: &Query,
        radius: f32,
    ) -> bool {
        let mut area = query.shape.area(&query.placement);
        if radius < f32::INFINITY {
            area = area.within(radius * 1.0001);
        }
        if view.frame > 0 {
            area.extents += view.drift();
        }
        view.index.cover(lanes, &area, &move || query.outline_in(view), &mut self.visits)
    }
}
