//! When a moving shape first touches a disc that stands or walks. A motion is a row of legs, and
//! nothing here knows which.

mod block;
mod dash;
mod disc;
mod leg;
mod size_change;
mod small_turn;
mod turn;

use crate::simd::{BLOCK, Cpu};
use block::Block;
pub(crate) use disc::Disc;
pub(crate) use leg::{Leg, Sweeper};
pub(crate) use size_change::SizeChange;
pub(crate) use turn::LONGEST_TURN;

impl Leg<'_> {
    /// The progress at which each of up to a [`BLOCK`] of discs is first touched within the window,
    /// or infinity.
    pub fn contacts(&self, cpu: Cpu, discs: &[Disc]) -> [f32; BLOCK] {
        let mut contacts = [f32::INFINITY; BLOCK];
        let mut are_near = [false; BLOCK];
        if self.turn == 0.0 {
            contacts = Block::of(discs).solve(cpu, self);
        } else {
            are_near = turn::are_near(cpu, self, discs);
        }
        for ((contact, disc), is_near) in contacts.iter_mut().zip(discs).zip(are_near) {
            if dash::is_dash(self, disc) {
                let near = dash::cut(self, disc);
                *contact = near.map_or(f32::INFINITY, |(leg, disc)| leg.contact_alone(cpu, disc));
            } else if is_near {
                *contact = self.contact_alone(cpu, *disc);
            }
        }
        contacts
    }

    fn contact_alone(&self, cpu: Cpu, disc: Disc) -> f32 {
        match self.turn {
            0.0 => Block::of(&[disc]).solve(cpu, self)[0],
            _ => turn::contact(cpu, self, &disc),
        }
    }
}
