//! The first stage: which blocks of bodies lie near a shape.

use super::Search;
use crate::Query;
use crate::crowd::View;
use crate::crowd::index::{Outline, Place};
use crate::geometry::Area;
use crate::simd::{Eight, with_lanes};

/// A range of [`Search::blocks`].
#[derive(Clone, Copy)]
pub(super) struct Near {
    pub start: u32,
    pub end: u32,
    /// They hold every hit whose centre is this near to the cast. If it is infinite, all.
    pub radius: f32,
}

impl Near {
    pub const NOWHERE: Self = Self { start: 0, end: 0, radius: f32::INFINITY };

    /// The nearest few of a dense crowd are looked for in widening circles. This is the first.
    #[inline(always)]
    pub fn radius_for(view: View, query: &Query, wanted: usize) -> f32 {
        let squared = (wanted.min(1 << 30) as i32 as f32 + 3.0) * view.index.area_per_body();
        let reach = query.shape.reach() + query.placement.aim;
        if (6.0 * squared < reach * reach) & query.targeting.is_nearest_first() {
            squared.sqrt()
        } else {
            f32::INFINITY
        }
    }
}

impl Search {
    /// Gathers the part of the query's area that lies within `radius` of the cast.
    #[inline]
    pub(super) fn gather(&mut self, view: View, query: &Query, radius: f32) -> Near {
        let Query { shape, placement, .. } = query;
        let outline = || (placement.frame, shape.envelope(placement.aim));
        with_lanes!(view.cpu, |lanes| {
            let mut area = shape.area(placement);
            if radius < f32::INFINITY {
                area = area.within(radius * 1.0001);
            }
            Near { radius, ..self.gather_area(lanes, view, &area, &outline) }
        })
    }

    #[inline(always)]
    pub(super) fn gather_area<V: Eight>(
        &mut self,
        lanes: V,
        view: View,
        area: &Area,
        outline: Outline,
    ) -> Near {
        let start = self.blocks.len();
        view.index.cover(lanes, area, outline, &mut self.blocks);
        if view.index.is_large() {
            for &block in self.blocks[start..].iter().take(16) {
                view.index.prefetch(lanes, Place(block));
            }
        }
        Near { start: start as u32, end: self.blocks.len() as u32, radius: f32::INFINITY }
    }
}
