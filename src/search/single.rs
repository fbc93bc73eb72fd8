//! One body against one shape, disc by disc: for bodies with parts, and to explain a miss.

use super::narrow_phase::overlaps_any;
use crate::crowd::View;
use crate::geometry::kernels::{Kernel, with_kernel};
use crate::geometry::sweep::Disc;
use crate::limits;
use crate::simd::{BLOCK, Flags, Lanes8, per_lane};
use crate::{HitBy, Query, Verdict, reference};
use arrayvec::ArrayVec;

/// Visits the discs of a body that can be hit, relative to a cast that moves between two origins.
#[inline(always)]
pub(super) fn each_disc(
    view: View,
    hit_by: HitBy,
    slot: u32,
    origins: [[f32; 2]; 2],
    mut visit: impl FnMut(Disc),
) {
    let (radius, body_parts) = match (hit_by, view.body_parts(slot)) {
        (HitBy::Center, _) => (0.0, None),
        (HitBy::Body, None) => (view.radius(slot), None),
        (HitBy::Body, Some(body_parts)) => (body_parts.radius, Some(body_parts)),
    };
    let main_disc = view.disc(slot, origins, radius);
    visit(main_disc);
    if let Some(body_parts) = body_parts {
        view.part_discs(slot, main_disc, body_parts).for_each(visit);
    }
}

/// Visits the centre and radius of each disc at the view's moment, relative to the query.
fn each_placed_disc(view: View, query: &Query, slot: u32, visit: &mut dyn FnMut([f64; 2], f32)) {
    let origin = query.placement.position();
    let mut main_centre = None;
    let centre = view.offset(slot, origin);
    each_disc(view, query.targeting.hit_by, slot, [origin; 2], |disc| {
        // Offset from the centre as the overlap stage computes it, so that both agree bit for bit.
        let at = disc.at(view.fraction.into());
        let main_centre = *main_centre.get_or_insert(disc.at(view.fraction.into()));
        visit([0, 1].map(|axis| centre[axis] + (at[axis] - main_centre[axis])), disc.radius);
    });
}

/// Whether the shape touches one body, ignoring the filters.
pub(crate) fn touches(view: View, query: &Query, slot: u32) -> bool {
    is_within(view, query, slot, 0.0)
}

/// Whether the gap between the shape and one body is at most `margin`.
pub(crate) fn is_within(view: View, query: &Query, slot: u32, margin: f32) -> bool {
    let mut discs = ArrayVec::<_, { limits::BODY_PARTS + 1 }>::new();
    each_placed_disc(view, query, slot, &mut |centre, radius| {
        discs.push((centre, radius + margin))
    });
    overlaps_any(view.cpu, query.shape, &query.placement, &discs)
}

/// A bit for each body whose main disc the shape touches. This settles most hits without testing
/// parts. The benchmark `odd_parts`, with a part on every body, needs this.
#[inline(always)]
pub(super) fn touches_main_discs<V: Lanes8>(
    lanes: V,
    view: View,
    query: &Query,
    slots: [u32; BLOCK],
) -> u8 {
    let [x, y, _] = view.gather(lanes, view.walk_table(), slots, query.placement.position());
    let frame = query.placement.moved_to([0.0; 2]).frame;
    let radii = lanes.load(&per_lane(|lane| view.main_radius(slots[lane])))
        * query.targeting.radius_factor();
    with_kernel!(query.shape.kernel(&query.placement), |kernel| {
        kernel.hits(&frame, [x, y], radii).bits() as u8
    })
}

pub(super) fn outside_by(view: View, query: &Query, slot: u32) -> Verdict {
    let mut least = f64::INFINITY;
    each_placed_disc(view, query, slot, &mut |centre, radius| {
        least = least.min(reference::gap(query.shape, &query.placement, centre, radius));
    });
    Verdict::Outside { by: least.max(0.0) as f32 }
}
