//! What is wrong with a skill's data.

use crate::{Error, LoadError, Mistake};

/// A builder's error, as a mistake of the key that it is about.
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

/// Notes the keys that `owner`, such as `shape = "ring"`, needs and lacks.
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
