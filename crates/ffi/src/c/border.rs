//! From the caller's pointers to references. Nothing else follows one.

use crate::codes::Status;
use crate::{Error, Guarded, Map, Result, Results, Skills, Zone};
use bytemuck::Pod;
use std::ops::{Deref, DerefMut};
use std::{ptr, slice};

/// Skills by number, and the names that their files may use. Any thread may use it at any time.
pub struct SkillsObject(Guarded<Skills>);

/// Fixed walls and an index over them. It never changes, so any thread may use it at any time.
pub struct MapObject(Guarded<Map>);

/// Bodies, doors, history and casts in flight. Calls that take it as `const` may run at once.
pub struct ZoneObject(Guarded<Zone>);

/// Owns the answers whose length you cannot know beforehand. Keep one for each thread, and a steady
/// tick allocates nothing.
///
/// An answer stays where it is until the next of its kind in the same object, or until that is
/// freed. So you may query while you read a tick's events.
pub struct ResultsObject(Guarded<Results>);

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
}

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

/// With a count of 0, any pointer will do.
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

/// Rows to fill. They are zeroed first, since C may leave them undefined.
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

/// A place for one answer, which holds `blank` until then.
#[inline]
pub(super) unsafe fn out<'a, T>(name: &str, place: *mut T, blank: T) -> Result<&'a mut T> {
    check(name, place, 1)?;
    unsafe {
        place.write(blank);
        Ok(&mut *place)
    }
}

/// The places for the address and the length of an answer that a [`ResultsObject`] owns.
pub(super) struct Loan<'a, T>(&'a mut *const T, &'a mut usize);

impl<T> Loan<'_, T> {
    #[inline]
    pub unsafe fn new(name: &str, first: *mut *const T, count: *mut usize) -> Result<Self> {
        let (first, count) = unsafe { (out(name, first, ptr::null()), out("count", count, 0)) };
        Ok(Self(first?, count?))
    }

    #[inline]
    pub fn give(self, rows: &[T]) {
        (*self.0, *self.1) = (address(rows), rows.len());
    }
}

/// An empty slice's pointer dangles, and Go's collector takes such a one for damage.
#[inline]
pub(super) fn address<T>(rows: &[T]) -> *const T {
    if rows.is_empty() { ptr::null() } else { rows.as_ptr() }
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
