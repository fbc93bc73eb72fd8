//! A shape that rotates about the cast's position.

use super::Stretch;
use crate::geometry::sweep::MAX_TURN_DEG;
use crate::time::Nanos;

pub(super) fn stretches(
    degrees: f32,
    whole: &Stretch,
    [from, until]: [Nanos; 2],
    visit: &mut dyn FnMut(&Stretch),
) {
    let total_deg = f64::from(degrees.abs());
    let lasts = (whole.ends - whole.begins) as f64;
    let angle = |index: u32| (f64::from(index) * MAX_TURN_DEG).min(total_deg);
    let time = |index: u32| whole.begins + (angle(index) / total_deg * lasts + 0.5) as Nanos;
    // Start one stretch early, in case of rounding.
    let passed = (whole.fraction_at(from.saturating_sub(1)) * total_deg / MAX_TURN_DEG) as u32;
    let first = if from > whole.begins { passed.saturating_sub(1) } else { 0 };
    for index in first.. {
        let begins = time(index);
        let ends = time(index + 1);
        let is_last = angle(index + 1) == total_deg;
        if begins > until {
            break;
        }
        // If a tick ended exactly between two stretches, the next tick can skip the earlier one.
        if ends > from || is_last || from == whole.begins {
            let swung = [index, index + 1].map(|end| (angle(end) as f32).copysign(degrees));
            visit(&Stretch { index, begins, ends, swung, ..*whole });
        }
        if is_last {
            break;
        }
    }
}
