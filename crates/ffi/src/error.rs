//! Refusals: a status, a message, and for a batch the rows that were skipped.

use crate::codes::Status;
use crate::rows::BadRow;
use bytemuck::{CheckedBitPattern, checked};
use hitmask::{LoadError, SnapshotError};
use std::fmt;

/// The outcome of a call.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a call was refused. It has then changed nothing, unless the status is [`Status::BadRows`].
// Boxed, so that the result of a good row fits a register.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Refusal>);

#[derive(Clone, Debug, PartialEq)]
struct Refusal {
    status: Status,
    message: String,
    rows: Vec<BadRow>,
}

impl Error {
    /// A refusal of a whole call.
    #[cold]
    pub fn new(status: Status, message: impl fmt::Display) -> Self {
        Self(Box::new(Refusal { status, message: message.to_string(), rows: Vec::new() }))
    }

    /// Its kind.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// The rows that were skipped, in order.
    pub fn bad_rows(&self) -> &[BadRow] {
        &self.0.rows
    }

    #[cold]
    pub(crate) fn argument(message: impl fmt::Display) -> Self {
        Self::new(Status::BadArgument, message)
    }

    #[cold]
    pub(crate) fn no_history() -> Self {
        Self::new(Status::NoHistory, "it is rewound, but the zone keeps no history")
    }

    /// Says which of the things that are refused together was at fault.
    pub(crate) fn at(self, what: &str, index: usize) -> Self {
        Self::new(self.status(), format_args!("{what} {index}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bad_rows() {
            [] => {}
            [only] => write!(f, "row {} was skipped: ", only.index)?,
            [first, rest @ ..] => {
                write!(f, "row {} and {} more were skipped: ", first.index, rest.len())?;
            }
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<hitmask::Error> for Error {
    #[cold]
    fn from(error: hitmask::Error) -> Self {
        use hitmask::Error as Cause;
        let status = match error {
            Cause::Rows(rows) => {
                let mut skipped = Skipped::default();
                rows.into_iter().for_each(|(index, cause)| skipped.note(index, cause.into()));
                return skipped.0.expect("a bulk write fails only with a row");
            }
            Cause::TooMany { .. } => Status::TooMany,
            Cause::UnequalLengths { .. } => Status::UnequalLengths,
            Cause::Conflict { .. } => Status::Conflict,
            Cause::NoAimPoint => Status::NoAimPoint,
            Cause::NoTarget => Status::NoTarget,
            Cause::NoCaster => Status::NoCaster,
            Cause::NoHistory => return Self::no_history(),
            Cause::NoSuchBody => Status::NoSuchBody,
            Cause::NoSuchCast => Status::NoSuchCast,
            Cause::NoSuchDoor => Status::NoSuchDoor,
            Cause::TickRunsBackwards { .. } => Status::TickRunsBackwards,
            _ => Status::BadValue,
        };
        Self::new(status, error)
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        Self::new(Status::BadSkill, error)
    }
}

impl From<SnapshotError> for Error {
    fn from(error: SnapshotError) -> Self {
        let status = match error {
            SnapshotError::OtherMap
            | SnapshotError::MissingSkill { .. }
            | SnapshotError::ChangedSkill { .. } => Status::SnapshotMismatch,
            SnapshotError::UnnamedSkill { .. } | SnapshotError::UnreadEvents => Status::Conflict,
            SnapshotError::BadTime => Status::BadValue,
            _ => Status::BadSnapshot,
        };
        Self::new(status, error)
    }
}

/// The bad rows of a batch, with the message of the first.
#[derive(Default)]
pub(crate) struct Skipped(Option<Error>);

impl Skipped {
    #[cold]
    pub fn note(&mut self, index: usize, error: Error) {
        let row = BadRow { index: index as u32, status: error.status() as u32 };
        self.0.get_or_insert_with(|| Error::new(Status::BadRows, error)).0.rows.push(row);
    }

    pub fn finish(self) -> Result {
        self.0.map_or(Ok(()), Err)
    }
}

/// Applies every row that can be.
#[inline]
pub(crate) fn each_row<T>(
    rows: impl IntoIterator<Item = T>,
    mut apply: impl FnMut(T) -> Result,
) -> Result {
    let mut skipped = Skipped::default();
    for (index, row) in rows.into_iter().enumerate() {
        apply(row).unwrap_or_else(|error| skipped.note(index, error));
    }
    skipped.finish()
}

/// [`each_row`] with an answer for each; that of a bad row is all zeros.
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
    match (first.len(), second.len()) {
        (first, second) if first == second => Ok(()),
        (first, second) => Err(Error::new(
            Status::UnequalLengths,
            format_args!("the first column has {first} rows, but the second has {second}"),
        )),
    }
}

/// The member of a list of codes that has this number.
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
    match words.iter().fold(0, |bits, word| bits | word) {
        0 => Ok(()),
        _ => Err(Error::argument("a reserved field is not 0")),
    }
}
