//! What the moving shapes come to in a tick, and in which order.

use super::time::Nanos;
use crate::CastHandle;
use crate::query::Rank;

/// Something that a moving shape comes to. Steps are worked off in their order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub time: Nanos,
    pub serial: u64,
    pub what: What,
    /// Where a touch happens.
    pub position: [f32; 2],
    pub cast: CastHandle,
    /// The time from which this tick has swept the cast.
    pub since: Nanos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum What {
    /// By the stretch and the bits of the progress along it first: a very fast shape makes many
    /// contacts in one nanosecond.
    Touch([u32; 2], Rank),
    /// The end of the tick for a cast that explains its misses.
    Review,
    Arrive,
    LoseTarget,
}

#[derive(Clone, Default)]
pub(super) struct Steps {
    steps: Vec<Step>,
    /// Their times and serial numbers, and their places. These are quicker to sort than steps.
    order: Vec<(u128, usize)>,
}

impl Steps {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.order.clear();
    }

    #[inline]
    pub fn push(&mut self, step: Step) {
        self.order.push((u128::from(step.time) << 64 | u128::from(step.serial), self.steps.len()));
        self.steps.push(step);
    }

    pub fn sorted(&mut self) -> impl Iterator<Item = &Step> {
        let Self { steps, order } = self;
        order.sort_unstable_by_key(|&(when, _)| when);
        for tied in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|&(_, place)| steps[place].what);
        }
        order.iter().map(|&(_, place)| &steps[place])
    }
}
