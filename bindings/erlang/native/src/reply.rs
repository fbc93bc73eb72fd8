//! What crosses the border: rows in binaries, and the replies of calls.

use foldhash::HashSet;
use hitmask_ffi::bytemuck::{self, Pod};
use hitmask_ffi::codes::Status;
use hitmask_ffi::rows::Event;
use hitmask_ffi::{Error, Result, catch_panic};
use rustler::types::atom::{error, ok};
use rustler::{Encoder, Env, NewBinary, Term};
use std::borrow::Cow;

rustler::atoms! { closed, dirty, partial }

/// A call's value, and the error if it was done only in part.
pub type Reply<'a> = std::result::Result<(Term<'a>, Option<Error>), Refusal>;

/// Why nothing was done.
pub enum Refusal {
    NeedsDirtyScheduler,
    Closed,
    Call(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Call(error)
    }
}

pub fn whole<'a>(env: Env<'a>, value: impl Encoder) -> Reply<'a> {
    Ok((value.encode(env), None))
}

/// The reply of a batch, which has a value in spite of bad rows.
pub fn batch<'a>(env: Env<'a>, outcome: Result, value: impl Encoder) -> Reply<'a> {
    match outcome {
        Err(error) if error.status() != Status::BadRows => Err(error.into()),
        _ => Ok((value.encode(env), outcome.err())),
    }
}

pub fn respond<'a>(env: Env<'a>, call: impl FnOnce() -> Reply<'a>) -> Term<'a> {
    let parts = |of: Error| (of.status() as u32, of.to_string(), pack(env, of.bad_rows()));
    match catch_panic(|| Ok(call())).unwrap_or_else(|panic| Err(panic.into())) {
        Ok((value, None)) => (ok(), value).encode(env),
        Ok((value, Some(flaw))) => (partial(), value, parts(flaw)).encode(env),
        Err(Refusal::Call(cause)) => (error(), parts(cause)).encode(env),
        Err(Refusal::Closed) => (error(), closed()).encode(env),
        Err(Refusal::NeedsDirtyScheduler) => dirty().encode(env),
    }
}

/// The rows of a binary. They are copied only if it is not aligned.
pub fn rows<T: Pod>(bytes: &[u8]) -> Result<Cow<'_, [T]>> {
    let (len, size) = (bytes.len(), size_of::<T>());
    if !len.is_multiple_of(size) {
        let message = format!("a binary of {len} bytes cannot hold rows of {size}");
        return Err(Error::new(Status::BadArgument, message));
    }
    let copy = |_| Cow::Owned(bytemuck::pod_collect_to_vec(bytes));
    Ok(bytemuck::try_cast_slice(bytes).map_or_else(copy, Cow::Borrowed))
}

pub fn row<T: Pod>(bytes: &[u8]) -> Result<T> {
    bytemuck::try_pod_read_unaligned(bytes)
        .map_err(|_| Error::new(Status::BadArgument, "the binary must hold exactly one row"))
}

pub fn text(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| Error::new(Status::BadArgument, "a name is not UTF-8"))
}

pub fn pack<'a, T: Pod>(env: Env<'a>, rows: &[T]) -> Term<'a> {
    pack_each(env, rows, |&row| row)
}

pub fn pack_each<'a, T, U: Pod>(env: Env<'a>, rows: &[T], convert: impl Fn(&T) -> U) -> Term<'a> {
    let mut binary = NewBinary::new(env, rows.len() * size_of::<U>());
    for (place, row) in binary.chunks_exact_mut(size_of::<U>()).zip(rows) {
        place.copy_from_slice(bytemuck::bytes_of(&convert(row)));
    }
    binary.into()
}

/// The numbers of the skills in these rows, so that Erlang looks up each name once.
pub fn skills_in<T>(rows: &[T], skill: impl Fn(&T) -> u32) -> Vec<u32> {
    Vec::from_iter(HashSet::from_iter(rows.iter().map(skill)))
}

pub fn named_events<'a>(
    env: Env<'a>,
    rows: &[Event],
    convert: impl Fn(&Event) -> Event,
) -> Term<'a> {
    (pack_each(env, rows, convert), skills_in(rows, |event| event.skill)).encode(env)
}
