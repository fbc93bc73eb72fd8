//! What the moving shapes come to in a tick, and in which order.

use super::state::Precedence;
use crate::CastHandle;
use crate::search::Rank;
use crate::sort::SortOrder;
use crate::time::Nanos;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// Something that a moving shape comes to. Steps are worked off in their order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub time: Nanos,
    pub precedence: Precedence,
    pub kind: StepKind,
    /// Where a touch happens.
    pub position: [f32; 2],
    pub cast: CastHandle,
    /// How many frames back its tick is, for a cast that is rewound.
    pub ticks_back: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum StepKind {
    /// By the leg and the bits of the progress along it first: a very fast shape makes many
    /// contacts in one nanosecond.
    Contact([u32; 2], Rank),
    /// A flying shape is nearest to a body that was hidden at their first contact.
    ClosestApproach(Rank),
    /// The end of the tick for a cast that explains its misses.
    Explain,
    Wall,
    /// The end of a past tick.
    Resume,
    Arrive,
    /// The body that it flies at, or keeps to, is gone.
    LoseBody,
}

impl Ord for Step {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.time, self.precedence)
            .cmp(&(other.time, other.precedence))
            .then_with(|| (other.ticks_back, &self.kind).cmp(&(self.ticks_back, &other.kind)))
    }
}

impl PartialOrd for Step {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Step {}

#[derive(Clone, Default)]
pub(super) struct StepQueue {
    /// Those that were known before the first was taken.
    steps: Vec<Step>,
    /// Their places, the last first.
    order: Vec<u32>,
    sorter: SortOrder,
    /// Those of shapes that launch or turn within the tick.
    late: BinaryHeap<Reverse<Step>>,
    is_sorted: bool,
}

impl StepQueue {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.is_sorted = false;
    }

    #[inline]
    pub fn push(&mut self, step: Step) {
        if self.is_sorted { self.late.push(Reverse(step)) } else { self.steps.push(step) }
    }

    pub fn sort(&mut self) {
        let Self { steps, sorter, order, .. } = self;
        let range = |of: fn(&Step) -> u64| {
            let (least, most) =
                steps.iter().map(of).fold((u64::MAX, 0), |(a, b), it| (it.min(a), it.max(b)));
            (least, most.saturating_sub(least).leading_zeros().min(63))
        };
        let (first, spare_of_time) = range(|step| step.time);
        let (oldest, spare_of_root) = range(|step| step.precedence.root);
        // Shots that are fired into a crowd all touch somebody at their launch, so times often tie.
        let key = |step: &Step| {
            let root = (step.precedence.root - oldest) << spare_of_root;
            (step.time - first) << spare_of_time | root >> 1 >> (63 - spare_of_time)
        };
        order.clear();
        order.extend(sorter.of(steps, key, Step::cmp).map(|at| at as u32));
        order.reverse();
        self.is_sorted = true;
    }

    #[inline]
    pub fn peek(&self) -> Option<&Step> {
        let early = self.order.last().map(|&at| &self.steps[at as usize]);
        match self.late.peek() {
            Some(Reverse(late)) if early.is_none_or(|early| late < early) => Some(late),
            _ => early,
        }
    }

    /// The cast of a step that comes soon, to be fetched ahead.
    #[inline]
    pub fn upcoming(&self) -> Option<CastHandle> {
        self.order.iter().nth_back(2).map(|&at| self.steps[at as usize].cast)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Step> {
        let step = *self.peek()?;
        if self.late.peek() == Some(&Reverse(step)) {
            self.late.pop();
        } else {
            self.order.pop();
        }
        Some(step)
    }
}
