//! Errors: a status, a message, and for a batch the rows that were skipped.

use crate::codes::Status;
use crate::remedies;
use crate::rows::BadRow;

use hitmask::{LoadError, SnapshotError};
use std::fmt;

/// The outcome of a call.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a call was refused. The call has then changed nothing, unless the status is
/// [`Status::BadRows`].
// Boxed, so that the result of a good row fits a register.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    status: Status,
    message: String,
    rows: Vec<BadRow>,
}

impl Error {
    /// An error that refuses a whole call.
    #[cold]
    pub fn new(status: Status, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { status, message: message.to_string(), rows: Vec::new() }))
    }

    /// The status that the C function returns.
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

    /// Prefixes the message with the item at fault, such as `row 3`, where one bad item refuses the
    /// whole call.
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
                let mut skipped = SkippedRows::default();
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
        Self::new(Status::BadSkill, remedies::reword(&error.to_string()))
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
pub(crate) struct SkippedRows(Option<Error>);

impl SkippedRows {
    #[cold]
    pub fn note(&mut self, index: usize, error: Error) {
        let row = BadRow { index: index as u32, status: error.status() as u32 };
        self.0.get_or_insert_with(|| Error::new(Status::BadRows, error)).0.rows.push(row);
    }

    pub fn finish(self) -> Result {
        self.0.map_or(Ok(()), Err)
    }
}
