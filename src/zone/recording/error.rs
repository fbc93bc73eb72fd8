//! Why a recording was refused.

use crate::SnapshotError;
use crate::snapshot::error::Flaw;
use std::fmt;

/// Why a [`Playback`](crate::Playback) has refused a recording.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RecordingError {
    /// The bytes do not start as a recording does.
    NotARecording,
    /// They are a [`Snapshot`](crate::Snapshot).
    Snapshot,
    /// They end too soon.
    CutShort,
    /// They do not match their checksum.
    Damaged,
    /// A later release wrote them.
    #[non_exhaustive]
    UnknownVersion {
        /// That of the format.
        version: u32,
    },
    /// They match their checksum, but no zone can have done what they say, or one tick is past
    /// [`limits::PLAYED_EVENTS`](crate::limits::PLAYED_EVENTS).
    #[non_exhaustive]
    Inconsistent {
        /// What is wrong.
        cause: String,
    },
}

impl std::error::Error for RecordingError {}

impl fmt::Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotARecording => f.write_str("this is not a recording of hitmask's"),
            Self::Snapshot => f.write_str("this is a snapshot, and not a recording"),
            Self::CutShort => f.write_str("the recording is cut short"),
            Self::Damaged => {
                f.write_str("the recording is damaged: it does not match its checksum")
            }
            Self::UnknownVersion { version } => {
                write!(f, "the recording has format version {version}, which needs a later hitmask")
            }
            Self::Inconsistent { cause } => write!(f, "the recording is inconsistent: {cause}"),
        }
    }
}

impl From<Flaw> for RecordingError {
    fn from(Flaw(cause): Flaw) -> Self {
        Self::Inconsistent { cause }
    }
}

impl RecordingError {
    pub(super) fn of_envelope(error: SnapshotError) -> Self {
        match error {
            SnapshotError::CutShort => Self::CutShort,
            SnapshotError::Damaged => Self::Damaged,
            SnapshotError::UnknownVersion { version } => Self::UnknownVersion { version },
            _ => Self::NotARecording,
        }
    }
}
