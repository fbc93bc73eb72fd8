//! Helpers for reporting errors in a skill's data.

use crate::{Error, LoadError, Mistake};

/// Converts a builder's error to a mistake that names the key.
pub(super) fn refusal(error: Error) -> Mistake {
    let cause = error.to_string();
    match error {
        Error::Conflict { name, .. } => Mistake::about_key(name, cause),
        Error::Value { name, .. } => Mistake::of_key(name, cause),
        Error::StrayHole { .. } => Mistake::of_key("holes", cause),
        Error::TooFewCorners { .. } | Error::RingsCross { .. } => Mistake::of_key("points", cause),
        _ => Mistake::new(cause),
    }
}

/// Records an error for each key that `owner`, such as `shape = "ring"`, needs and lacks.
pub(super) fn require(
    errors: &mut LoadError,
    owner: &str,
    needed: &[&'static str],
    given: &[&str],
) {
    for key in needed.iter().filter(|key| !given.contains(key)) {
        errors.push(Mistake::about_key(key, format!("{owner} needs {key}; add it")));
    }
}
