//! Keeps long calls, and all waiting, off the normal schedulers.

use crate::reply::{Refusal, Reply};
use hitmask_ffi::Error;
use hitmask_ffi::codes::Status;
use rustler::Env;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError, TryLockResult};
use std::time::Instant;

/// How long a NIF may keep a normal scheduler.
pub const SLICE_NS: usize = 1_000_000;

/// Pessimistic costs, from which a call's time is estimated.
pub mod cost {
    /// A byte of rows that are written or looked up.
    pub const BYTE_NS: usize = 4;
    /// A body or a cast that one call, or one row, may have to visit.
    pub const VISIT_NS: usize = 25;
    /// A query or a line of sight, before it has met anybody.
    pub const TEST_NS: usize = 1_000;
    /// What no count foretells.
    pub const UNKNOWN_NS: usize = usize::MAX;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scheduler {
    Normal,
    Dirty,
}

impl Scheduler {
    pub fn read<T>(self, lock: &RwLock<T>) -> Result<RwLockReadGuard<'_, T>, Refusal> {
        guard(if self == Self::Normal { lock.try_read() } else { lock.read().map_err(Into::into) })
    }

    pub fn write<T>(self, lock: &RwLock<T>) -> Result<RwLockWriteGuard<'_, T>, Refusal> {
        guard(match self {
            Self::Normal => lock.try_write(),
            Self::Dirty => lock.write().map_err(Into::into),
        })
    }

    pub fn admit(self, is_quick: bool) -> Result<(), Refusal> {
        if is_quick || self == Self::Dirty { Ok(()) } else { Err(Refusal::NeedsDirtyScheduler) }
    }
}

fn guard<G>(outcome: TryLockResult<G>) -> Result<G, Refusal> {
    outcome.map_err(|error| match error {
        TryLockError::WouldBlock => Refusal::NeedsDirtyScheduler,
        TryLockError::Poisoned(_) => {
            Error::new(Status::Panic, "an earlier call has panicked in this object").into()
        }
    })
}

/// Estimates know nothing of corners, walls and chains. So after a call that seemed quick and was
/// not, a zone's next calls all go to dirty schedulers.
#[derive(Default)]
pub struct Pace {
    suspect_calls: AtomicU32,
}

impl Pace {
    const SUSPECT_CALLS: u32 = 256;

    pub fn run<'a>(
        &self,
        env: Env<'a>,
        on: Scheduler,
        estimate_ns: usize,
        call: impl FnOnce() -> Reply<'a>,
    ) -> Reply<'a> {
        let (seems_quick, suspects) = (estimate_ns <= SLICE_NS, self.suspect_calls.load(Relaxed));
        on.admit(seems_quick && suspects == 0)?;
        let start = Instant::now();
        let reply = call();
        let percent = start.elapsed().as_nanos() * 100 / SLICE_NS as u128;
        if seems_quick && percent > 100 {
            self.suspect_calls.store(Self::SUSPECT_CALLS, Relaxed);
        } else if seems_quick && suspects > 0 {
            self.suspect_calls.store(suspects - 1, Relaxed);
        }
        if on == Scheduler::Normal && percent > 0 {
            rustler::schedule::consume_timeslice(env, percent.min(100) as i32);
        }
        reply
    }
}
