//! What the engine said of one body under one cast.

use super::geometry::Point;
use hitmask::{ExitReason, Verdict};

/// One kind of verdict of one skill on one body, however often it was given.
#[derive(Clone, Copy)]
pub struct Finding {
    /// An index into the bodies.
    pub body: usize,
    /// An index into the looks.
    pub look: usize,
    /// The first, or of those that measure a miss, the closest.
    pub verdict: Verdict,
    /// When that one was given.
    pub time: f64,
    /// Where the body's centre was judged to be.
    pub at: Point,
    /// Where the hit came from, or would have; `None` if the shape was never placed.
    pub from: Option<Point>,
    /// Whether a hop gave it, not the shape.
    pub by_hop: bool,
    /// Set if it tells not of hits, but of the exits that ended them.
    pub exit: Option<ExitReason>,
    pub count: u64,
    pub span: [f64; 2],
    /// Roughly how far the body stood from the cast's ground. It only orders the misses.
    pub remoteness: f64,
}

impl Finding {
    pub fn mark(&self) -> Mark {
        match self.verdict {
            Verdict::Hit if self.exit.is_some() => Mark::Left,
            Verdict::Hit => Mark::Hit,
            Verdict::BeyondCap => Mark::Capped,
            Verdict::Outside { .. } => Mark::Outside,
            Verdict::Caster => Mark::Caster,
            _ => Mark::RuledOut,
        }
    }

    /// The library's id of the wall that hid the body.
    pub fn wall(&self) -> Option<u64> {
        match self.verdict {
            Verdict::Hidden { wall, .. } => Some(wall),
            _ => None,
        }
    }

    /// Whether it was ruled out although it was in the shape's reach or way.
    pub(super) fn was_reached(&self) -> bool {
        self.from.is_some()
            && matches!(self.verdict, Verdict::Hidden { .. } | Verdict::WrongSide { .. })
    }

    /// Lower for a verdict that tells more.
    pub(super) fn rank(&self) -> (Mark, bool) {
        match self.was_reached() {
            true => (Mark::Capped, true),
            false => (self.mark(), self.verdict == Verdict::NotTheTarget),
        }
    }
}

/// How a body is drawn, the most telling first. The page knows these by number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Hit,
    Left,
    Capped,
    Outside,
    RuledOut,
    Caster,
    Unexamined,
}

impl Mark {
    pub const ALL: [Self; 7] = [
        Self::Hit,
        Self::Left,
        Self::Capped,
        Self::Outside,
        Self::RuledOut,
        Self::Caster,
        Self::Unexamined,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Left => "hit, and left",
            Self::Capped => "beyond the cap",
            Self::Outside => "outside",
            Self::RuledOut => "ruled out",
            Self::Caster => "caster",
            Self::Unexamined => "no verdict",
        }
    }

    pub fn colour(self) -> &'static str {
        match self {
            Self::Hit | Self::Left => "#ff7a59",
            Self::Capped => "#ffd166",
            Self::Outside => "#a9c4e8",
            Self::RuledOut => "#8f9bb0",
            Self::Caster => "#5fe0b7",
            Self::Unexamined => "#566178",
        }
    }
}
