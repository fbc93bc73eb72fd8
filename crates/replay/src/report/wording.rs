//! The names, phrases and details of verdicts, for `--explain` and the pictures alike.

use hitmask::{ExitReason, Verdict};

/// A verdict's name in the output, which scripts rely on.
pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Hit => "hit",
        Verdict::Gone => "gone",
        Verdict::Caster => "caster",
        Verdict::WrongLayer => "wrong_layer",
        Verdict::NoCaster => "no_caster",
        Verdict::WrongGroup => "wrong_group",
        Verdict::WrongValue => "wrong_value",
        Verdict::Target => "target",
        Verdict::TooHigh { .. } => "too_high",
        Verdict::TooLow { .. } => "too_low",
        Verdict::NotTheTarget => "not_the_target",
        Verdict::Outside { .. } => "outside",
        Verdict::WrongSide { .. } => "wrong_side",
        Verdict::Hidden { .. } => "hidden",
        Verdict::AlreadyHit => "already_hit",
        Verdict::BeyondCap => "beyond_cap",
        Verdict::LeftOut => "left_out",
        Verdict::Spared => "spared",
        _ => "missed",
    }
}

/// By how much the body was missed, if the verdict measures that.
pub fn margin(verdict: Verdict) -> Option<f32> {
    match verdict {
        Verdict::Outside { by, .. } | Verdict::TooHigh { by, .. } | Verdict::TooLow { by, .. } => {
            Some(by)
        }
        Verdict::WrongSide { by_deg, .. } => Some(by_deg),
        _ => None,
    }
}

/// The library's id of the wall that hid the body.
pub fn blocking_wall(verdict: Verdict) -> Option<u64> {
    match verdict {
        Verdict::Hidden { wall, .. } => Some(wall),
        _ => None,
    }
}

/// `name` is the id that the files give it.
pub fn wall_title(is_triangle: bool, name: &str) -> String {
    format!("{} {name}", if is_triangle { "triangle" } else { "wall" })
}

/// The library's phrase for a verdict, but with a wall under its [`wall_title`].
pub fn describe_verdict(verdict: Verdict, title_of: impl Fn(u64) -> String) -> String {
    match blocking_wall(verdict) {
        Some(wall) => format!("hidden by {}", title_of(wall)),
        None => verdict.to_string(),
    }
}

pub fn describe_exit(reason: ExitReason) -> String {
    format!("exit: {reason}")
}
