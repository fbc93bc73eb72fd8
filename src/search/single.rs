//! One body against one shape, disc by disc: for bodies with parts, and to explain a miss.

use super::narrow_phase::overlaps_any;
use super::sieve::{Sieve, one_by_one};
use crate::crowd::{Gather, View};
use crate::geometry::kernels::{Kernel, with_kernel};
use crate::geometry::sweep::Disc;
use crate::limits;
use crate::simd::{Flags, Lanes8, per_lane};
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

/// Drops the bodies of which the shape touches only the bounding circle. Their main discs settle
/// most hits, eight at a time.
#[inline(always)]
pub(super) fn keep_touched<V: Lanes8>(
    lanes: V,
    view: View,
    query: &Query,
    bodies: &mut impl Sieve,
) {
    let gather = Gather::new(view);
    let frame = query.placement.moved_to([0.0; 2]).frame;
    let kernel = query.shape.kernel(&query.placement);
    let passes = |slot| view.body_parts(slot).is_none() || touches(view, query, slot);
    bodies.keep(
        lanes,
        #[inline(always)]
        |slots, wanted| {
            let offsets = gather.offsets(lanes, slots, query.placement.position());
            let radii = lanes.load(&per_lane(
                #[inline(always)]
                |lane| view.main_radius(slots[lane]),
            ));
            let radii = radii * query.targeting.radius_factor();
            let settled =
                with_kernel!(&kernel, |kernel| kernel.hits(&frame, offsets, radii).bits() as u8);
            settled | one_by_one(slots, wanted & !settled, &passes)
        },
    );
}

pub(super) fn outside_by(view: View, query: &Query, slot: u32) -> Verdict {
    let mut least = f64::INFINITY;
    each_placed_disc(view, query, slot, &mut |centre, radius| {
        least = least.min(reference::gap(query.shape, &query.placement, centre, radius));
    });
    Verdict::Outside { by: least.max(0.0) as f32 }
}
