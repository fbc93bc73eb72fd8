//! Each thread's last error, and the library's version.

use super::pointers::OutSlice;
use crate::codes::{Interface, Status};
use crate::rows::BadRow;
use crate::{Result, catch_panic};
use std::cell::RefCell;
use std::ffi::{CString, c_char};

#[derive(Default)]
struct LastError {
    message: CString,
    rows: Vec<BadRow>,
}

thread_local! {
    static LAST_ERROR: RefCell<LastError> = RefCell::default();
}

/// Wraps the body of every exported function: catches panics, and stores the error for
/// `hitmask_message`.
#[inline]
pub(super) fn call(work: impl FnOnce() -> Result) -> Status {
    catch_panic(work).map_or_else(
        |error| {
            store(&error.to_string(), error.bad_rows());
            error.status()
        },
        |()| Status::Ok,
    )
}

#[cold]
fn store(message: &str, rows: &[BadRow]) {
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending has dropped its storage, and nobody is left to read the error.
    let _ = LAST_ERROR.try_with(|last| last.replace(LastError { message, rows: rows.into() }));
}

/// The library's `HITMASK_INTERFACE_VERSION`. The library works with a header with that version or
/// a lower one.
#[unsafe(no_mangle)]
pub extern "C" fn hitmask_version() -> u32 {
    Interface::Version as u32
}

/// Why this thread's last failed call failed: UTF-8 that ends in a zero, and never null. The text
/// stays valid until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn hitmask_message() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().message.as_ptr()).unwrap_or(c"".as_ptr())
}

/// The rows that this thread's last failed call skipped, in order; none unless its status was
/// BAD_ROWS. They stay valid as long as the message, which describes the first of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_bad_rows(rows: *mut *const BadRow, count: *mut usize) -> Status {
    call(|| {
        let answer = unsafe { OutSlice::new("rows", rows, count) }?;
        let _ = LAST_ERROR.try_with(|last| answer.set(&last.borrow().rows));
        Ok(())
    })
}
