//! A body that may have entered or left an area.

use crate::limits;

/// Where a candidate is at the end of the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CandidateState {
    /// Overlaps the area, and passes the layer filter.
    Inside,
    /// Passes the layer filter, and lies outside the shape but within the exit margin.
    InMargin,
    Outside,
    /// Lies in the shape or its margin, but fails the layer filter.
    WrongLayer,
    /// The body has several parts, which must be tested one by one.
    HasParts,
    /// A member that has been removed from the crowd.
    Gone,
}

/// Packs a body's slot, its [`CandidateState`], and whether it may have touched the area between
/// the two ticks. For a `Gone` body, the slot is an index into `AreaQueue::gone`.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate(u32);

impl Candidate {
    const STATE_SHIFT: u32 = 28;
    const MAY_TOUCH: u32 = 1 << 31;

    #[inline(always)]
    pub fn new(slot: u32, state: CandidateState, may_touch: bool) -> Self {
        const { assert!(limits::BODIES < 1 << Self::STATE_SHIFT) };
        Self(
            slot | (state as u32) << Self::STATE_SHIFT
                | if may_touch { Self::MAY_TOUCH } else { 0 },
        )
    }

    #[inline(always)]
    pub fn slot(self) -> u32 {
        self.0 % (1 << Self::STATE_SHIFT)
    }

    #[inline(always)]
    pub fn state(self) -> CandidateState {
        use CandidateState::*;
        [Inside, InMargin, Outside, WrongLayer, HasParts, Gone, Gone, Gone]
            [(self.0 >> Self::STATE_SHIFT) as usize % 8]
    }

    #[inline(always)]
    pub fn may_touch(self) -> bool {
        self.0 & Self::MAY_TOUCH != 0
    }
}

impl CandidateState {
    #[inline(always)]
    pub fn of(is_touched: bool, is_within_margin: bool, passes: bool) -> Self {
        use CandidateState::*;
        let index =
            usize::from(is_touched) | usize::from(passes) << 1 | usize::from(is_within_margin) << 2;
        [Outside, Outside, Outside, Outside, WrongLayer, WrongLayer, InMargin, Inside][index]
    }
}

/// The slot of an area's cast, and one of its candidates.
pub(super) type Pair = (u32, Candidate);
