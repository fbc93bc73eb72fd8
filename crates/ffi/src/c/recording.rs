//! The flight recorder.

use super::last_error::call;
use super::objects::{RecordingObject, ResultsObject, ZoneObject, create, free, read, write};
use super::pointers::OutSlice;
use crate::codes::Status;

/// Makes a zone keep at least so much of its life from now on, or with 0 none, as at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_record(zone: *mut ZoneObject, length_ns: u64) -> Status {
    call(|| unsafe { write(zone)?.record(length_ns) })
}

/// Copies what a zone has recorded; a zone that does not record is a CONFLICT. The call encodes
/// nothing, so a tick can afford it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_recording(
    zone: *const ZoneObject,
    recording: *mut *mut RecordingObject,
) -> Status {
    call(|| unsafe { create(recording, || read(zone)?.recording()) })
}

/// Gives a recording as the bytes that `hitmask run --recording` reads. The call takes about as long
/// as `hitmask_zone_save`, and shares its buffer in `results`, but it can run on any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_recording_bytes(
    recording: *const RecordingObject,
    results: *mut ResultsObject,
    bytes: *mut *const u8,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("bytes", bytes, count)?;
        let mut results = write(results)?;
        read(recording)?.to_bytes(&mut results);
        answer.set(results.bytes());
        Ok(())
    })
}

/// Frees the recording; null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_recording_free(recording: *mut RecordingObject) -> Status {
    call(|| unsafe { free(recording) })
}
