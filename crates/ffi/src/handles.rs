//! Converts the caller's 64-bit handles to the library's.

use crate::codes::Status;
use crate::error::{Error, Result};
use hitmask::{CastHandle, Crowd, Handle, limits};

/// A body's handle. Malformed bits become a handle that no body has, so the library refuses them
/// like a stale one.
#[inline]
pub(crate) fn handle(bits: u64) -> Handle {
    // The last slot, in a generation that is never given out.
    let nobody =
        Handle::from_bits(limits::BODIES as u64 - 1).expect("the slot is within the limit");
    Handle::from_bits(bits).unwrap_or(nobody)
}

/// The live body in a field where 0 means none.
#[inline]
pub(crate) fn optional_body(crowd: &Crowd, field: &str, bits: u64) -> Result<Option<Handle>> {
    if bits == 0 {
        return Ok(None);
    }
    let body = handle(bits);
    if crowd.contains(body) {
        return Ok(Some(body));
    }
    Err(Error::new(
        Status::NoSuchBody,
        format_args!("{field} was removed, or belongs to another zone"),
    ))
}

pub(crate) fn cast_handle(bits: u64) -> Result<CastHandle> {
    CastHandle::from_bits(bits).ok_or_else(no_such_cast)
}

pub(crate) fn no_such_cast() -> Error {
    hitmask::Error::NoSuchCast.into()
}
