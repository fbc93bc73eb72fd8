//! The queue of what happens to moving shapes within a tick, in the order of time.

use super::state::Precedence;
use crate::CastHandle;
use crate::search::Rank;
use crate::sort::SortOrder;
use crate::time::Nanos;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// How many steps lie between the next one and the one whose cast is prefetched.
const PREFETCH_DISTANCE: usize = 2;

/// One thing that happens during a sweep, such as a contact or a wall. Steps run in the order of
/// `Ord`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub time: Nanos,
    pub precedence: Precedence,
    pub kind: StepKind,
    /// For a contact, the position of the shape.
    pub position: [f32; 2],
    pub cast: CastHandle,
    /// How many ticks in the past the step lies, for a rewound cast.
    pub ticks_back: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum StepKind {
    /// The shape touches a body. Ordered first by the stretch's index and the bits of the progress
    /// along it, since a very fast shape makes many contacts in one nanosecond.
    Contact([u32; 2], Rank),
    /// A flying shape is nearest to a body that was hidden at their first contact.
    ClosestApproach(Rank),
    /// The launch or the end of an interval, of a shape that pulses or starts skills then. It holds
    /// the time up to which the shape has been swept.
    Pulse(Nanos),
    /// Reports the misses of an explained cast, at the end of the tick.
    Explain,
    Wall,
    /// A rewound cast reaches the end of a past tick, and is swept on from there.
    Resume,
    /// The shape reaches the end of its path.
    Arrive,
    /// The homing target or the carrier is gone.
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
    /// The steps pushed before `sort`.
    steps: Vec<Step>,
    /// Indices into `steps`, sorted so that the next step is last.
    order: Vec<u32>,
    sorter: SortOrder,
    /// The steps pushed after `sort`, by shapes that launch or bounce within the tick.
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

    /// At least the number of steps that are queued.
    #[inline]
    pub fn len(&self) -> usize {
        self.steps.len() + self.late.len()
    }

    pub fn sort(&mut self) {
        let Self { steps, sorter, order, .. } = self;
        // The least value of a field, and how many high bits are free once that is subtracted.
        let range = |of: fn(&Step) -> u64| {
            let (least, most) =
                steps.iter().map(of).fold((u64::MAX, 0), |(a, b), it| (it.min(a), it.max(b)));
            (least, most.saturating_sub(least).leading_zeros().min(63))
        };
        let (first, free_time_bits) = range(|step| step.time);
        let (oldest, free_root_bits) = range(|step| step.precedence.root);
        // The key is the time, with the root's serial in the bits left over: shots fired into a
        // crowd all touch a body at their launch, so times often tie.
        let key = |step: &Step| {
            let root = (step.precedence.root - oldest) << free_root_bits;
            (step.time - first) << free_time_bits | root >> 1 >> (63 - free_time_bits)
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

    /// The cast of a step that will run soon, for prefetching.
    #[inline]
    pub fn upcoming(&self) -> Option<CastHandle> {
        self.order.iter().nth_back(PREFETCH_DISTANCE).map(|&at| self.steps[at as usize].cast)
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
