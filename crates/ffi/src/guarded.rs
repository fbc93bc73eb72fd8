//! Locks and panic handling, which keep a caller's mistake, or a bug here, from becoming a crash.

use crate::codes::Status;
use crate::{Error, Result};
use std::ops::{Deref, DerefMut};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{RwLock, TryLockError};

/// An object with many readers or one writer. The lock never waits: a call that would have to is
/// [`Status::Busy`]. After a panic during a write, all calls are refused.
#[derive(Debug, Default)]
pub struct Guarded<T>(RwLock<T>);

impl<T> Guarded<T> {
    /// Guards an object.
    pub fn new(object: T) -> Self {
        Self(RwLock::new(object))
    }

    /// The object, to read.
    #[inline]
    pub fn read(&self) -> Result<impl Deref<Target = T>> {
        self.0.try_read().map_err(lock_error)
    }

    /// The object, to change.
    #[inline]
    pub fn write(&self) -> Result<impl DerefMut<Target = T>> {
        self.0.try_write().map_err(lock_error)
    }
}

#[cold]
fn lock_error<T>(error: TryLockError<T>) -> Error {
    match error {
        TryLockError::WouldBlock => Error::new(
            Status::Busy,
            "the object is in use, by another thread or by the call that is calling back",
        ),
        TryLockError::Poisoned(_) => poisoned(),
    }
}

pub(crate) fn poisoned() -> Error {
    Error::new(Status::Panic, "an earlier call has panicked in this object; free it")
}

/// Turns a panic into [`Status::Panic`]. Take the objects from their [`Guarded`] within `call`.
#[inline]
pub fn catch_panic<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(Error::new(Status::Panic, format_args!("a bug in hitmask: {text}")))
    })
}
