//! Lets a tick's judge read the bodies of its zone, which is locked meanwhile.

use super::objects::ZoneObject;
use crate::Bodies;
use hitmask::Crowd;
use std::cell::Cell;

thread_local! {
    /// The zone whose judge this thread is running, and its crowd.
    static JUDGED: Cell<Option<(*const ZoneObject, *const Crowd)>> = const { Cell::new(None) };
}

/// `judge` must not unwind, which a C function cannot.
pub(super) fn lending<T>(zone: *const ZoneObject, bodies: Bodies, judge: impl FnOnce() -> T) -> T {
    let outer = JUDGED.replace(Some((zone, bodies.0)));
    let answer = judge();
    JUDGED.set(outer);
    answer
}

/// Calls `read` if this thread is running the judge of `zone`.
pub(super) fn with_lent<T>(zone: *const ZoneObject, read: impl FnOnce(Bodies) -> T) -> Option<T> {
    let (_, crowd) = JUDGED.get().filter(|&(judged, _)| judged == zone)?;
    // The pointer is set only while `lending` holds a borrow of that crowd.
    Some(read(Bodies(unsafe { &*crowd })))
}
