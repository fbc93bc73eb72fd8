//! A shape that turns about the cast's position.

use super::Stretch;
use crate::geometry::sweep::LONGEST_TURN;
use crate::time::Nanos;

pub(super) fn stretches(
    degrees: f32,
    whole: &Stretch,
    [from, until]: [Nanos; 2],
    visit: &mut dyn FnMut(&Stretch),
) {
    let (size, lasts) = (f64::from(degrees.abs()), (whole.ends - whole.begins) as f64);
    let angle = |number: u32| (f64::from(number) * LONGEST_TURN).min(size);
    let time = |number: u32| whole.begins + (angle(number) / size * lasts + 0.5) as Nanos;
    // One too early, in case of rounding.
    let passed = (whole.fraction_at(from.saturating_sub(1)) * size / LONGEST_TURN) as u32;
    let first = if from > whole.begins { passed.saturating_sub(1) } else { 0 };
    for number in first.. {
        let (begins, ends, is_last) = (time(number), time(number + 1), angle(number + 1) == size);
        if begins > until {
            break;
        }
        // Where a tick ends on a seam, the next need not look at the stretch before again.
        if ends > from || is_last || from == whole.begins {
            let swung = [number, number + 1].map(|end| (angle(end) as f32).copysign(degrees));
            visit(&Stretch { number, begins, ends, swung, ..*whole });
        }
        if is_last {
            break;
        }
    }
}
