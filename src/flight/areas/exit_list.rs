//! The buffer of one test's exits.

use crate::search::{Ranking, SlotSet};
use crate::sort::SortOrder;
use crate::{ExitReason, Hit};

#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) body: Hit,
    pub(super) squared_distance: f64,
    pub(super) reason: ExitReason,
}

/// The current cast's exits, collected so that they can be reported in order.
#[derive(Clone, Default)]
pub(crate) struct Exits {
    pub(super) list: Vec<Exit>,
    pub(super) order: SortOrder,
    /// Scratch: the bodies that the test has found inside.
    pub(super) inside: SlotSet,
    /// Scratch: a list of slots.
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
