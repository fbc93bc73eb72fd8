//! Checks of the caller's rows and arguments, and the loops that skip bad rows.

use crate::codes::{Given, Status};
use crate::error::{Error, Result, SkippedRows};
use bytemuck::{CheckedBitPattern, checked};

/// Applies every good row, and lists the bad ones in the error.
#[inline]
pub(crate) fn each_row<T>(
    rows: impl IntoIterator<Item = T>,
    mut apply: impl FnMut(T) -> Result,
) -> Result {
    let mut skipped = SkippedRows::default();
    for (index, row) in rows.into_iter().enumerate() {
        apply(row).unwrap_or_else(|error| skipped.note(index, error));
    }
    skipped.finish()
}

/// [`each_row`] with an answer for each; a bad row's answer is all zeros.
#[inline]
pub(crate) fn answer_each<T, A: Default>(
    rows: &[T],
    answers: &mut [A],
    mut answer: impl FnMut(&T) -> Result<A>,
) -> Result {
    same_length(rows, answers)?;
    each_row(rows.iter().zip(answers), |(row, place)| {
        *place = A::default();
        answer(row).map(|answer| *place = answer)
    })
}

pub(crate) fn same_length<T, U>(first: &[T], second: &[U]) -> Result {
    let (first, second) = (first.len(), second.len());
    if first == second {
        return Ok(());
    }
    Err(Error::new(
        Status::UnequalLengths,
        format_args!("the first column has {first} rows, but the second has {second}"),
    ))
}

/// Converts a number to a variant of one of the [`codes`](crate::codes).
pub(crate) fn code<T: CheckedBitPattern>(what: &str, number: u32) -> Result<T> {
    checked::try_cast(number)
        .map_err(|_| Error::argument(format_args!("{what} is {number}, which is no known code")))
}

#[inline]
pub(crate) fn known_flags(what: &str, flags: u32, known: u32) -> Result {
    match flags & !known {
        0 => Ok(()),
        others => Err(Error::argument(format_args!("{what} has the unknown flags {others:#x}"))),
    }
}

#[inline]
pub(crate) fn reserved(words: &[u32]) -> Result {
    let bits = words.iter().fold(0, |bits, word| bits | word);
    if bits == 0 { Ok(()) } else { Err(Error::argument("a reserved field is not 0")) }
}

/// Refuses flags that the row has no field for.
#[inline(always)]
pub(crate) fn given_flags(flags: u32, fields: &[Given]) -> Result {
    known_flags("given", flags, fields.iter().fold(0, |all, &field| all | field as u32))
}

/// An optional field. A value without its flag is an error, and does not count as absent.
#[inline(always)]
pub(crate) fn given<T: Default + PartialEq>(
    flags: u32,
    flag: Given,
    name: &str,
    value: T,
) -> Result<Option<T>> {
    if flags & flag as u32 != 0 {
        Ok(Some(value))
    } else if value == T::default() {
        Ok(None)
    } else {
        Err(Error::argument(format_args!("{name} is set, but `given` lacks its flag")))
    }
}

/// An optional field that needs its flag only to be 0.
#[inline(always)]
pub(crate) fn nonzero_or_given<T: Default + PartialEq>(
    flags: u32,
    flag: Given,
    value: T,
) -> Option<T> {
    (flags & flag as u32 != 0 || value != T::default()).then_some(value)
}
