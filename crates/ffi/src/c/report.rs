//! What each thread's last failure was.

use super::border::Loan;
use crate::codes::{Interface, Status};
use crate::rows::BadRow;
use crate::{Result, catch_panic};
use std::cell::RefCell;
use std::ffi::{CString, c_char};

#[derive(Default)]
struct Report {
    message: CString,
    rows: Vec<BadRow>,
}

thread_local! {
    static REPORT: RefCell<Report> = RefCell::default();
}

/// The body of every exported function.
#[inline]
pub(super) fn call(work: impl FnOnce() -> Result) -> Status {
    catch_panic(work).map_or_else(
        |error| {
            report(&error.to_string(), error.bad_rows());
            error.status()
        },
        |()| Status::Ok,
    )
}

#[cold]
pub(super) fn report(message: &str, rows: &[BadRow]) {
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending has no report any more, and nobody to read one.
    let _ = REPORT.try_with(|report| report.replace(Report { message, rows: rows.into() }));
}

/// The library's `HITMASK_INTERFACE_VERSION`. It serves a header with that version or a lower one.
#[unsafe(no_mangle)]
pub extern "C" fn hitmask_version() -> u32 {
    Interface::Version as u32
}

/// Why this thread's last failed call failed: UTF-8 that ends in a zero, and never null. It stays
/// until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn hitmask_message() -> *const c_char {
    REPORT.try_with(|report| report.borrow().message.as_ptr()).unwrap_or(c"".as_ptr())
}

/// The rows that the same call skipped, in order; none unless its status was BAD_ROWS. They stay as
/// long as the message, which is about the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_bad_rows(rows: *mut *const BadRow, count: *mut usize) -> Status {
    call(|| {
        let loan = unsafe { Loan::new("rows", rows, count) }?;
        let _ = REPORT.try_with(|report| loan.give(&report.borrow().rows));
        Ok(())
    })
}
