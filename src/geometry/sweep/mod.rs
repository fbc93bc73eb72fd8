//! Continuous collision: the time of impact of a moving shape with discs that may move too.
//!
//! Every motion is cut into [`Leg`]s of constant velocity, so nothing here depends on the kind of
//! motion.

mod block;
mod dash;
mod disc;
mod leg;
mod size_change;
mod small_turn;
mod turn;

use crate::simd::{BLOCK, Cpu};
use block::DiscBlock;
pub(crate) use disc::Disc;
pub(crate) use leg::{Leg, Sweeper};
pub(crate) use size_change::SizeChange;
pub(crate) use turn::MAX_TURN_DEG;

impl Leg<'_> {
    /// The time of impact of up to [`BLOCK`] discs, as progress along the leg. Infinity if there is
    /// none within the window.
    pub fn contacts(&self, cpu: Cpu, discs: &[Disc]) -> [f32; BLOCK] {
        let mut contacts = [f32::INFINITY; BLOCK];
        let mut are_near = [false; BLOCK];
        if self.turn == 0.0 {
            contacts = DiscBlock::of(discs).solve(cpu, self);
        } else {
            are_near = turn::are_near(cpu, self, discs);
        }
        for ((contact, disc), is_near) in contacts.iter_mut().zip(discs).zip(are_near) {
            if dash::is_dash(self, disc) {
                let near = dash::clip(self, disc);
                *contact = near.map_or(f32::INFINITY, |(leg, disc)| leg.single_contact(cpu, disc));
            } else if is_near {
                *contact = self.single_contact(cpu, *disc);
            }
        }
        contacts
    }

    fn single_contact(&self, cpu: Cpu, disc: Disc) -> f32 {
        if self.turn == 0.0 {
            DiscBlock::of(&[disc]).solve(cpu, self)[0]
        } else {
            turn::contact(cpu, self, &disc)
        }
    }
}
