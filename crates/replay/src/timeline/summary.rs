//! The engine's verdicts on one body under one cast, and the marks that show them.

use crate::report::Absence;
use hitmask::{ExitReason, Verdict};
use kurbo::Point;

/// One kind of verdict of one skill on one body, however often it was given.
#[derive(Clone, Copy)]
pub struct VerdictSummary {
    /// An index into the bodies.
    pub body: usize,
    /// An index into the styles.
    pub style: usize,
    /// The first verdict, or the closest miss if this kind measures its margin.
    pub verdict: Verdict,
    /// The time of `verdict`.
    pub time: f64,
    /// Where the body's centre was judged to be.
    pub at: Point,
    /// Where the hit came from, or would have; `None` if the shape was never placed.
    pub from: Option<Point>,
    /// Whether the verdict is from a chain's hop rather than from the shape.
    pub by_hop: bool,
    /// Set if this sums up exits rather than the hits that they ended.
    pub exit: Option<ExitReason>,
    /// When the body was out of the crowd, if that is the verdict.
    pub absence: Option<Absence>,
    pub count: u64,
    /// The times of the first and the last verdict.
    pub span: [f64; 2],
    /// Roughly how far the body stood from the area that the cast covered. It only orders the
    /// misses.
    pub distance: f64,
}

impl VerdictSummary {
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

    /// Whether the body was ruled out although the shape reached it.
    pub(super) fn was_reached(&self) -> bool {
        self.from.is_some()
            && matches!(
                self.verdict,
                Verdict::Hidden { .. } | Verdict::WrongSide { .. } | Verdict::Spared
            )
    }

    /// The sort key. More informative verdicts come first.
    pub(super) fn rank(&self) -> (Mark, bool) {
        if self.was_reached() {
            (Mark::Capped, true)
        } else {
            (self.mark(), self.verdict == Verdict::NotTheTarget)
        }
    }
}

/// How a body is drawn, the most informative mark first. The viewer knows the marks by number.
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
