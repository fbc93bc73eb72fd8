//! The first contacts of a moving shape with the few bodies that its probe has found.

use super::single::each_disc;
use super::{Rule, Rules, Search, Span};
use crate::crowd::View;
use crate::geometry::sweep::{Disc, Leg};
use crate::simd::{BLOCK, each};
use crate::{HitBy, Query, reference};
use arrayvec::ArrayVec;

impl Search {
    /// Calls `touch` with each body that a probe found, if it passes these
    /// rules and the leg touches it, and with the progress at which that first happens.
    pub fn contacts(
        &mut self,
        view: View,
        (query, rules): (&Query, Rules),
        leg: &Leg,
        span: Span,
        touch: &mut dyn FnMut(u32, f32),
    ) {
        let len = self.found.len();
        self.found.extend_from_within(span.range());
        self.drop_unborn(view, len);
        let is_tested = !(self.has_strays(view) || view.cpu.is_reference());
        let rules = rules & (Rules::rare(query) | !Rule::Layers.when(is_tested));
        if rules != Rules::NONE {
            self.filter(view, query, len, rules);
        }
        solve(view, query.targeting.hit_by, leg, &self.found[len..], touch);
        self.found.set_len(len);
    }
}

/// [`Search::contacts`] for given bodies, whatever the rules say.
pub(crate) fn solve(
    view: View,
    hit_by: HitBy,
    leg: &Leg,
    slots: &[u32],
    touch: &mut dyn FnMut(u32, f32),
) {
    let (mut discs, mut owners) = (ArrayVec::<Disc, BLOCK>::new(), [0; BLOCK]);
    // The discs of one body come in a row, and only its first contact counts.
    let mut first: Option<(u32, f32)> = None;
    let mut flush = |discs: &[Disc], owners: &[u32; BLOCK]| {
        let contacts = match view.cpu.is_reference() {
            true => each(|lane| {
                discs.get(lane).map_or(f32::INFINITY, |&disc| reference::contact(leg, disc))
            }),
            false => leg.contacts(view.cpu, discs),
        };
        for (&slot, progress) in
            owners[..discs.len()].iter().zip(contacts).filter(|(_, at)| *at <= 1.0)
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
                flush(&discs, &owners);
                discs.clear();
            }
            owners[discs.len()] = slot;
            discs.push(disc);
        });
    }
    if !discs.is_empty() {
        flush(&discs, &owners);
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
