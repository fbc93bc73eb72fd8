//! Fights the golden battles. Each export gives two numbers: a hash, and how much went into it.
#![expect(unsafe_code, reason = "an export needs a name that is not mangled")]

use hitmask::{Backend, Crowd};
use hitmask_battles::{Outcome, field, fortress};

/// The outcome of the field for 0, of the fortress for 1, and otherwise of that with floors.
#[unsafe(no_mangle)]
pub extern "C" fn fight(battle: u32) -> &'static [u64; 2] {
    let fight = match battle {
        0 => field::fight,
        1 => fortress::fight,
        _ => fortress::fight_with_floors,
    };
    hand_over(fight(Backend::default(), Crowd::batch))
}

/// The outcome that every build must arrive at.
#[unsafe(no_mangle)]
pub extern "C" fn golden(battle: u32) -> &'static [u64; 2] {
    hand_over(match battle {
        0 => field::GOLDEN,
        1 => fortress::GOLDEN,
        _ => fortress::GOLDEN_WITH_FLOORS,
    })
}

fn hand_over((hash, count): Outcome) -> &'static [u64; 2] {
    Box::leak(Box::new([hash, count as u64]))
}
