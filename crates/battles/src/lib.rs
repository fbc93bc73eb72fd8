//! Long battles, each with one hash of all that happens in it. The hash is the same on every
//! back end but the reference, with any number of threads, in debug and release, and on every CPU.
//!
//! The battles need no thread, clock or file, so they also run in WebAssembly. The engine's
//! property tests draw from the same [`Chance`] and [`skills`].
#![allow(missing_docs)]

mod chance;
mod digest;
pub mod field;
pub mod fortress;
pub mod skills;

pub use chance::Chance;
pub use digest::Digest;
use hitmask::{Batch, Crowd, Query};

/// A battle's hash, and how many answers and events went into it. The pair may change only when a
/// wrong result is corrected, or when the battle itself is changed.
pub type Outcome = (u64, usize);

/// `Crowd::batch`, or `Crowd::par_batch`.
pub type AnswerAll = fn(&Crowd, &[Query], &mut Batch);

fn ms(milliseconds: u64) -> std::time::Duration {
    std::time::Duration::from_millis(milliseconds)
}
