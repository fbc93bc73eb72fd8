//! Why a snapshot was not saved or not restored.

use crate::Error;
use std::fmt;

/// Why a [`Snapshot`](crate::Snapshot) was refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes do not start as a snapshot does.
    NotASnapshot,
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
    /// They match their checksum, but describe no possible zone.
    #[non_exhaustive]
    Inconsistent {
        /// What is wrong.
        cause: String,
    },
    /// The map's walls are not those that the zone was saved with.
    OtherMap,
    /// A skill in flight is not in the table.
    #[non_exhaustive]
    MissingSkill {
        /// Its name when it was saved.
        name: String,
    },
    /// A skill in flight, or one that it starts, has other keys than when it was saved.
    #[non_exhaustive]
    ChangedSkill {
        /// Its name.
        name: String,
    },
    /// On saving: a skill in flight is neither in the table nor started by one that is.
    #[non_exhaustive]
    UnnamedSkill {
        /// Its [number](crate::Skill::number).
        number: u32,
        /// The [tag](crate::Cast::tag) of a cast of it.
        tag: u64,
    },
    /// On saving: a tick's callback has panicked, and the next tick has yet to report its events.
    UnreadEvents,
    /// The time to resume at is past [`limits::TIME`](crate::limits::TIME).
    BadTime,
}

impl std::error::Error for SnapshotError {}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            |name: &str| name.chars().take(100).flat_map(char::escape_debug).collect::<String>();
        match self {
            Self::NotASnapshot => f.write_str("this is not a snapshot of hitmask's"),
            Self::CutShort => f.write_str("the snapshot is cut short"),
            Self::Damaged => f.write_str("the snapshot is damaged: it does not match its checksum"),
            Self::UnknownVersion { version } => {
                write!(f, "the snapshot has format version {version}, which needs a later hitmask")
            }
            Self::Inconsistent { cause } => write!(f, "the snapshot is inconsistent: {cause}"),
            Self::OtherMap => {
                f.write_str("the walls, the triangles or the clearance differ from those that the snapshot was saved with")
            }
            Self::MissingSkill { name } => {
                write!(
                    f,
                    "the skill `{}` is in flight in the snapshot, but is missing",
                    shown(name)
                )
            }
            Self::ChangedSkill { name } => {
                write!(
                    f,
                    "the skill `{}` is in flight in the snapshot, and has changed since",
                    shown(name)
                )
            }
            Self::UnnamedSkill { number, tag } => {
                write!(
                    f,
                    "skill number {number} of the cast with tag {tag} is not in the table of skills"
                )
            }
            Self::UnreadEvents => {
                f.write_str("a tick has panicked; tick again for its events before saving")
            }
            Self::BadTime => f.write_str("the time to resume at must be at most 250 years"),
        }
    }
}

/// What is wrong with the contents of a snapshot or a recording.
pub(crate) struct Flaw(pub String);

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

impl From<&str> for Flaw {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

impl From<Flaw> for SnapshotError {
    fn from(Flaw(cause): Flaw) -> Self {
        Self::Inconsistent { cause }
    }
}

pub(crate) fn ensure(holds: bool, cause: &str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(cause.into()) }
}
