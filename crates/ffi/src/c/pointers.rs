//! Checks the caller's pointers and turns them into references.

use crate::codes::Status;
use crate::{Error, Result};
use bytemuck::Pod;
use std::{ptr, slice};

#[inline]
fn check<T>(name: &str, pointer: *const T, count: usize) -> Result {
    let (status, fault) = if pointer.is_null() {
        (Status::BadArgument, "is null")
    } else if !pointer.is_aligned() {
        (Status::BadArgument, "is not aligned")
    } else if count > (isize::MAX as usize / size_of::<T>()).min(i32::MAX as usize) {
        (Status::TooMany, "has too many rows")
    } else {
        return Ok(());
    };
    Err(Error::new(status, format_args!("{name} {fault}")))
}

#[inline]
pub(super) unsafe fn row<'a, T>(name: &str, pointer: *const T) -> Result<&'a T> {
    check(name, pointer, 1).map(|()| unsafe { &*pointer })
}

/// An input array. With a count of 0, any pointer will do.
#[inline]
pub(super) unsafe fn rows<'a, T: Pod>(
    name: &str,
    first: *const T,
    count: usize,
) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(name, first, count).map(|()| unsafe { slice::from_raw_parts(first, count) })
}

pub(super) unsafe fn text<'a>(name: &str, first: *const u8, len: usize) -> Result<&'a str> {
    let refuse = |_| Error::argument(format_args!("{name} is not UTF-8"));
    str::from_utf8(unsafe { rows(name, first, len) }?).map_err(refuse)
}

/// An output array. Its rows are zeroed first, since C may leave them uninitialised.
#[inline]
pub(super) unsafe fn blank_rows<'a, T: Pod>(
    name: &str,
    first: *mut T,
    count: usize,
) -> Result<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(name, first, count)?;
    unsafe {
        first.write_bytes(0, count);
        Ok(slice::from_raw_parts_mut(first, count))
    }
}

/// An output parameter, set to `blank` so that a failed call leaves it defined.
#[inline]
pub(super) unsafe fn out<'a, T>(name: &str, place: *mut T, blank: T) -> Result<&'a mut T> {
    check(name, place, 1)?;
    unsafe {
        place.write(blank);
        Ok(&mut *place)
    }
}

/// The output parameters for the address and the length of an array that the library owns.
pub(super) struct OutSlice<'a, T> {
    first: &'a mut *const T,
    count: &'a mut usize,
}

impl<T> OutSlice<'_, T> {
    #[inline]
    pub unsafe fn new(name: &str, first: *mut *const T, count: *mut usize) -> Result<Self> {
        // Both are cleared, even if one of the pointers is bad.
        let first = unsafe { out(name, first, ptr::null()) };
        let count = unsafe { out("count", count, 0) };
        Ok(Self { first: first?, count: count? })
    }

    #[inline]
    pub fn set(self, rows: &[T]) {
        *self.first = address(rows);
        *self.count = rows.len();
    }
}

/// Null for an empty slice, whose pointer dangles: Go's collector would take that for corruption.
#[inline]
pub(super) fn address<T>(rows: &[T]) -> *const T {
    if rows.is_empty() { ptr::null() } else { rows.as_ptr() }
}
