//! The narrow phase of a moving shape: times of impact with the few bodies that its probe found.

use super::narrow_phase::times_of_impact;
use super::single::each_disc;
use super::{Filter, Filters, Search, Span};
use crate::crowd::View;
use crate::geometry::plane::turned;
use crate::geometry::sweep::{Disc, Leg};
use crate::simd::BLOCK;
use crate::{HitBy, Query, reference};
use arrayvec::ArrayVec;

impl Search {
    /// Calls `touch` with the slot and the time of impact of each body in `span` that passes the
    /// filters and that the leg touches.
    pub fn contacts(
        &mut self,
        view: View,
        (query, filters): (&Query, Filters),
        leg: &Leg,
        span: Span,
        touch: &mut dyn FnMut(u32, f32),
    ) {
        let len = self.found.len();
        self.found.extend_from_within(span.range());
        self.drop_not_yet_added(view, len);
        // The probe has already applied the layer filter, unless it has several `any_of` sets.
        let filters = filters & (Filters::after_overlap(view, query) | !Filter::Layers.only());
        if filters != Filters::NONE {
            self.filter(view, query, len, filters);
        }
        sweep_bodies(view, query.targeting.hit_by, leg, &self.found[len..], touch);
        self.found.set_len(len);
    }
}

/// [`Search::contacts`] for the given bodies, without filters.
pub(crate) fn sweep_bodies(
    view: View,
    hit_by: HitBy,
    leg: &Leg,
    slots: &[u32],
    touch: &mut dyn FnMut(u32, f32),
) {
    sweep_grown_bodies(view, hit_by, leg, slots, 0.0, touch);
}

/// [`sweep_bodies`], with `margin` added to each radius.
fn sweep_grown_bodies(
    view: View,
    hit_by: HitBy,
    leg: &Leg,
    slots: &[u32],
    margin: f32,
    touch: &mut dyn FnMut(u32, f32),
) {
    let mut discs = ArrayVec::<Disc, BLOCK>::new();
    let mut disc_slots = [0; BLOCK];
    // A body's discs are consecutive, and only its earliest contact counts.
    let mut first: Option<(u32, f32)> = None;
    let mut flush = |discs: &[Disc], disc_slots: &[u32; BLOCK]| {
        let contacts = times_of_impact(view.cpu, leg, discs);
        for (&slot, progress) in
            disc_slots[..discs.len()].iter().zip(contacts).filter(|(_, at)| *at <= 1.0)
        {
            if let Some((other, progress)) = first.take_if(|(other, _)| *other != slot) {
                touch(other, progress);
            }
            first = Some((slot, first.map_or(progress, |(_, earlier)| earlier.min(progress))));
        }
    };
    for &slot in slots {
        each_disc(view, hit_by, slot, [leg.frame.origin(), leg.carried_to], |disc| {
            if discs.is_full() {
                flush(&discs, &disc_slots);
                discs.clear();
            }
            disc_slots[discs.len()] = slot;
            discs.push(Disc { radius: disc.radius + margin, ..disc });
        });
    }
    if !discs.is_empty() {
        flush(&discs, &disc_slots);
    }
    if let Some((slot, progress)) = first {
        touch(slot, progress);
    }
}

/// The least gap between a leg's shape and one body; 0 or less if they touch.
pub(crate) fn closest_approach(view: View, hit_by: HitBy, leg: &Leg, slot: u32) -> f64 {
    let mut least = f64::INFINITY;
    each_disc(view, hit_by, slot, [leg.frame.origin(), leg.carried_to], |disc| {
        least = least.min(reference::closest_approach(leg, disc));
    });
    least
}

/// The progress at which a leg's origin is nearest to a body's centre, or `None` if that is after
/// the leg's window. The leg must not turn.
pub(crate) fn nearest_progress(view: View, leg: &Leg, slot: u32) -> Option<f32> {
    let disc = view.disc(slot, [leg.frame.origin(), leg.carried_to], 0.0);
    // For a resting body, solve over the whole leg, so that the tick's length cannot change the
    // result.
    let [opens, closes] =
        if disc.walk == [0.0; 2] { [0.0, 1.0] } else { leg.window.map(f64::from) };
    let [first, last] =
        [(opens, leg.walked[0]), (closes, leg.walked[1])].map(|(progress, walked)| {
            let flown =
                [0, 1].map(|i| f64::from(leg.start[i]) + f64::from(leg.travel[i]) * progress);
            let body = disc.at(walked.into());
            let origin = turned(flown, leg.frame.facing());
            [body[0] - origin[0], body[1] - origin[1]]
        });
    let delta = [last[0] - first[0], last[1] - first[1]];
    let fraction =
        -(first[0] * delta[0] + first[1] * delta[1]) / (delta[0] * delta[0] + delta[1] * delta[1]);
    let progress = (opens + (closes - opens) * fraction) as f32;
    (progress < leg.window[1]).then(|| progress.max(leg.window[0]))
}

/// Whether a leg's shape touches one body at a progress within its window.
pub(crate) fn touches_at(view: View, hit_by: HitBy, leg: &Leg, slot: u32, progress: f32) -> bool {
    is_within_at(view, hit_by, leg, slot, progress, 0.0)
}

/// Whether the gap between the two is at most `margin` then.
pub(crate) fn is_within_at(
    view: View,
    hit_by: HitBy,
    leg: &Leg,
    slot: u32,
    progress: f32,
    margin: f32,
) -> bool {
    let mut is_within = false;
    let moment = leg.at(progress);
    sweep_grown_bodies(view, hit_by, &moment, &[slot], margin, &mut |_, _| is_within = true);
    is_within
}
