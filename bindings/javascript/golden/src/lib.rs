//! Fights the golden battles. Each export gives two numbers: a hash, and how much went into it.
#![expect(unsafe_code, reason = "an export needs a name that is not mangled")]

use hitmask::{Backend, Crowd};
use hitmask_battles::{Outcome, field, fortress};

/// The outcome of the field for 0, and otherwise of the fortress.
#[unsafe(no_mangle)]
pub extern "C" fn fight(battle: u32) -> &'static [u64; 2] {
    let fight = if battle == 0 { field::fight } else { fortress::fight };
    hand_over(fight(Backend::default(), Crowd::batch))
}

/// The outcome that every build must arrive at.
#[unsafe(no_mangle)]
pub extern "C" fn golden(battle: u32) -> &'static [u64; 2] {
    hand_over(if battle == 0 { field::GOLDEN } else { fortress::GOLDEN })
}

fn hand_over((hash, count): Outcome) -> &'static [u64; 2] {
    Box::leak(Box::new([hash, count as u64]))
}
