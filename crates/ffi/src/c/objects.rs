//! The opaque objects that C holds by pointer, and how they are created, locked and freed.

use super::pointers::{out, row};
use crate::codes::Status;
use crate::{Guarded, Map, Recording, Result, Results, Skills, Zone};
use std::ops::{Deref, DerefMut};
use std::ptr;

/// Skills by number, and the names that their files may use. Any thread may use the table at any
/// time.
pub struct SkillsObject(Guarded<Skills>);

/// Fixed walls and triangles, and an index over them. A map never changes, so any thread may use it
/// at any time.
pub struct MapObject(Guarded<Map>);

/// Bodies, doors, history and casts in flight. Calls that take it as `const` may run at once.
pub struct ZoneObject(Guarded<Zone>);

/// Owns the answers whose length you cannot know beforehand. Keep one for each thread, and a steady
/// tick allocates nothing.
///
/// An answer stays valid until the next answer of its kind in the same object, or until the object
/// is freed. So you may query while you read a tick's events.
pub struct ResultsObject(Guarded<Results>);

/// A copy of what a zone has recorded. It never changes, so any thread may use it at any time.
pub struct RecordingObject(Guarded<Recording>);

pub(super) trait Object: Deref<Target = Guarded<Self::Inner>> + Sized + 'static {
    type Inner;
    const NAME: &str;

    fn new(inner: Self::Inner) -> Self;
}

macro_rules! objects {
    ($($object:ident($inner:ty) $name:literal,)*) => {$(
        impl Object for $object {
            type Inner = $inner;
            const NAME: &str = $name;

            fn new(inner: $inner) -> Self {
                Self(Guarded::new(inner))
            }
        }

        impl Deref for $object {
            type Target = Guarded<$inner>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    )*};
}

objects! {
    SkillsObject(Skills) "skills",
    MapObject(Map) "map",
    ZoneObject(Zone) "zone",
    ResultsObject(Results) "results",
    RecordingObject(Recording) "recording",
}

#[inline]
pub(super) unsafe fn read<T: Object>(object: *const T) -> Result<impl Deref<Target = T::Inner>> {
    unsafe { row::<T>(T::NAME, object) }?.read()
}

#[inline]
pub(super) unsafe fn write<T: Object>(object: *mut T) -> Result<impl DerefMut<Target = T::Inner>> {
    unsafe { row::<T>(T::NAME, object) }?.write()
}

pub(super) unsafe fn create<T: Object>(
    place: *mut *mut T,
    make: impl FnOnce() -> Result<T::Inner>,
) -> Result {
    let place = unsafe { out(T::NAME, place, ptr::null_mut()) }?;
    *place = Box::into_raw(Box::new(T::new(make()?)));
    Ok(())
}

pub(super) unsafe fn free<T: Object>(object: *mut T) -> Result {
    if object.is_null() {
        return Ok(());
    }
    match unsafe { write(object) }.map(drop) {
        Err(error) if error.status() != Status::Panic => return Err(error),
        _ => drop(unsafe { Box::from_raw(object) }),
    }
    Ok(())
}
