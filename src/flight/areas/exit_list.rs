//! The exits of one test, until they are reported in order.

use crate::search::{Ranking, SlotSet};
use crate::sort::SortOrder;
use crate::{ExitReason, Hit};

#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) body: Hit,
    pub(super) squared_distance: f64,
    pub(super) reason: ExitReason,
}

/// Those of the cast in hand, until they are reported in order.
#[derive(Clone, Default)]
pub(crate) struct Exits {
    pub(super) list: Vec<Exit>,
    pub(super) order: SortOrder,
    /// The bodies that a test has found inside, and others that it looks at.
    pub(super) inside: SlotSet,
    pub(super) others: Vec<u32>,
}

impl Exits {
    #[inline(always)]
    pub(super) fn add(&mut self, ranking: &Ranking, slot: u32, reason: ExitReason) {
        let body = ranking.view.bodies.hits[slot as usize];
        self.list.push(Exit { body, squared_distance: ranking.squared_distance(slot), reason });
    }

    #[inline(always)]
    pub(super) fn add_gone(&mut self, (body, squared_distance): (Hit, f64)) {
        self.list.push(Exit { body, squared_distance, reason: ExitReason::Gone });
    }
}
