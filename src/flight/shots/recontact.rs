//! Tells new contacts from lasting ones, for a moving shape that hits at each new contact.
//!
//! A contact lasts until the body is clear of the shape by a small margin, so that rounding at the
//! joint of two legs cannot make two of one. `Flight::marks` has until when each body was touched.

use crate::crowd::View;
use crate::flight::state::{CastMut, Outcome, Shared};
use crate::geometry::plane::{length, turned};
use crate::geometry::shape::Form;
use crate::geometry::sweep::{Leg, SizeChange};
use crate::search;
use crate::time::Nanos;

/// The margin, as a fraction of the shape's reach plus the body's radius.
const MARGIN: f32 = 1e-3;

/// A body may leave a concave shape and touch it again within one leg. It is looked at whenever the
/// two have moved by this fraction of that same size.
const SAMPLE_SPACING: f32 = 1.0 / 64.0;

impl Shared {
    /// Visits the progress of each new contact with one body, whose first in this leg is at `first`.
    #[inline(never)]
    pub(super) fn new_contacts(
        &mut self,
        cast: &CastMut,
        view: View,
        (leg, times): (&Leg, [Nanos; 2]),
        (slot, first): (u32, f32),
        visit: &mut dyn FnMut(u32, f32),
    ) {
        let body = view.bodies.handles[slot as usize];
        let hit_by = cast.skill.targeting.hit_by;
        let size = cast.skill.shape.reach_at(&cast.placement) + view.radius(slot);
        let is_near = |at: f32| search::is_within_at(view, hit_by, leg, slot, at, MARGIN * size);
        let [opens, closes] = leg.window;
        let stride = stride(cast, view, leg, slot, size);

        let was_touching =
            self.mark_of(cast.marks, body).is_some_and(|(_, until)| until >= times[0]);
        let is_lasting = was_touching && is_near(opens);
        // A body that was hidden is found again until its closest approach.
        let record = self.hit_records.get(&cast.records, body);
        if !is_lasting || record.is_some_and(|it| it.outcome == Outcome::Hidden) {
            visit(slot, first);
        }
        let mut at = if is_lasting { opens } else { first };
        while at < closes {
            at = (at + stride).min(closes);
            if !is_near(at) {
                let mut next = None;
                let rest = leg.between([at, closes]);
                search::sweep_bodies(view, hit_by, &rest, &[slot], &mut |_, at| next = Some(at));
                let Some(next) = next.filter(|&next| next > at) else { return };
                visit(slot, next);
                at = next;
            }
        }
        self.mark(cast.marks, body, 0, times[1]);
        self.forget_removed(cast.marks, &view);
    }
}

/// The progress from one look at a body to the next.
fn stride(cast: &CastMut, view: View, leg: &Leg, slot: u32, size: f32) -> f32 {
    let shape = &cast.skill.shape;
    let is_bar = matches!(shape.pieces(), [piece] if matches!(piece.form, Form::Bar { .. }));
    let is_front = matches!(cast.path.ahead.size_change, SizeChange::Front(_));
    if (is_bar || shape.circle_radius().is_some()) && !is_front && view.body_parts(slot).is_none() {
        return 1.0;
    }
    let window = f64::from(leg.window[1] - leg.window[0]);
    let walked = f64::from(leg.walked[1] - leg.walked[0]);
    let walk = view.disc(slot, [leg.frame.origin(), leg.carried_to], 0.0).walk;
    let travel = turned(leg.travel.map(f64::from), leg.frame.facing());
    let passed = length([0, 1].map(|axis| travel[axis] * window - walk[axis] * walked));
    let turned_or_grown =
        f64::from(size) * window * f64::from(leg.turn.abs() + f32::from(is_front));
    let stride = window * f64::from(SAMPLE_SPACING * size) / (passed + turned_or_grown);
    (stride as f32).max(4.0 * f32::EPSILON)
}
