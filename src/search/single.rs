//! One body against one shape, disc by disc: for bodies with parts, and to explain a miss.

use super::{Rule, Rules};
use crate::crowd::View;
use crate::geometry::kernels::{Kernel, with_kernel};
use crate::geometry::plane::narrow;
use crate::geometry::sweep::Disc;
use crate::simd::{BLOCK, Eight, Flags, Lanes, Scalar, each};
use crate::{HitBy, Query, Verdict, reference};

/// Visits the discs of a body that count for a cast, which goes from one origin to the other.
#[inline(always)]
pub(super) fn each_disc(
    view: View,
    hit_by: HitBy,
    slot: u32,
    origins: [[f32; 2]; 2],
    mut visit: impl FnMut(Disc),
) {
    let (radius, limbs) = match (hit_by, view.limbs(slot)) {
        (HitBy::Center, _) => (0.0, None),
        (HitBy::Body, None) => (view.radius(slot), None),
        (HitBy::Body, Some(limbs)) => (limbs.radius, Some(limbs)),
    };
    let own = view.disc(slot, origins, radius);
    visit(own);
    if let Some(limbs) = limbs {
        view.parts(slot, own, limbs).for_each(visit);
    }
}

/// The same where they stand, as centres and radii.
fn each_standing(view: View, query: &Query, slot: u32, visit: &mut dyn FnMut([f64; 2], f32)) {
    let (origin, mut own) = (query.placement.position(), None);
    let centre = view.offset(slot, origin);
    each_disc(view, query.targeting.hit_by, slot, [origin; 2], |disc| {
        // From the centre as the test stage has it, so that the two agree to the bit.
        let (at, own) =
            (disc.at(view.share.into()), *own.get_or_insert(disc.at(view.share.into())));
        visit([0, 1].map(|axis| centre[axis] + (at[axis] - own[axis])), disc.radius);
    });
}

/// Whether the shape touches one body, whatever the filters say.
pub(crate) fn touches(view: View, query: &Query, slot: u32) -> bool {
    is_within(view, query, slot, 0.0)
}

/// Whether one body is at most `margin` from being touched.
pub(crate) fn is_within(view: View, query: &Query, slot: u32, margin: f32) -> bool {
    let (placement, mut is_touched) = (query.placement.moved_to([0.0; 2]), false);
    let (mut columns, mut len) =
        ([[f32::NAN; (crate::limits::BODY_PARTS + 1).next_multiple_of(BLOCK)]; 3], 0);
    each_standing(view, query, slot, &mut |centre, radius| {
        let radius = radius + margin;
        is_touched |=
            view.cpu.is_reference() && reference::hits(query.shape, &placement, centre, radius);
        ([columns[0][len], columns[1][len]], columns[2][len]) = (narrow(centre), radius);
        len += 1;
    });
    let touches = |first: usize| {
        let [x, y, radius] =
            columns.each_ref().map(|column| Scalar::default().load(&column[first..]));
        with_kernel!(query.shape.kernel(&placement), |k| k
            .hits(&placement.frame, [x, y], radius)
            .any())
    };
    is_touched || !view.cpu.is_reference() && (0..len).step_by(BLOCK).any(touches)
}

/// A bit for each body that the shape touches without its parts, which settles most hits. The
/// reference takes no such short cut.
#[inline(always)]
pub(super) fn touches_own_discs<V: Eight>(
    lanes: V,
    view: View,
    query: &Query,
    slots: [u32; BLOCK],
) -> u8 {
    if view.cpu.is_reference() {
        return 0;
    }
    let [x, y, _] = view.line_up(lanes, view.table(), slots, query.placement.position());
    let frame = query.placement.moved_to([0.0; 2]).frame;
    let radii =
        lanes.load(&each(|lane| view.own_radius(slots[lane]))) * query.targeting.radius_share();
    with_kernel!(query.shape.kernel(&query.placement), |kernel| {
        kernel.hits(&frame, [x, y], radii).bits() as u8
    })
}

pub(super) fn outside_by(view: View, query: &Query, slot: u32) -> Verdict {
    let mut least = f64::INFINITY;
    each_standing(view, query, slot, &mut |centre, radius| {
        least = least.min(reference::gap(query.shape, &query.placement, centre, radius));
    });
    Verdict::Outside { by: least.max(0.0) as f32 }
}

/// Why a cast may not hit a body, wherever that stands in the plane.
pub(crate) fn objection(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Rules::of(view, query) & Rules::OF_THE_BODY).objection(view, query, slot)
}

/// Why a hit cannot come at a body from the cast's position.
pub(crate) fn obstacle(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Rules::of(view, query) & !Rules::OF_THE_BODY).objection(view, query, slot)
}

/// Which wall hides a body from the cast's position, if one does and that counts.
pub(crate) fn hidden(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Rules::of(view, query) & Rule::Sight.alone()).objection(view, query, slot)
}

/// Why a shot that has had sight at its launch may not hit a body.
pub(crate) fn objection_on_landing(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (Rules::of(view, query) & !Rule::Sight.alone()).objection(view, query, slot)
}

/// Why a still shape does not get to a body, if it does not.
pub(crate) fn out_of_reach(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    match touches(view, query, slot) {
        true => obstacle(view, query, slot),
        false => Some(outside_by(view, query, slot)),
    }
}
