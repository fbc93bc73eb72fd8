//! Every body's walk through the last few ticks, for those in which much of the crowd walked.
//!
//! The log has the same, but it takes a step for each of a body's moves since, and the CPU cannot
//! guess how many those are.

use std::collections::VecDeque;

/// Where a walk starts and ends.
pub(crate) type Walk = [[f32; 2]; 2];

/// Where a body was before it was added.
pub(crate) const NOT_YET_ADDED: [f32; 2] = [f32::NAN; 2];

/// Lags are seldom longer than so many ticks.
const MAX_LEN: usize = 64;

/// The newest first, each by slot. One is empty where few walked, so memory follows the walkers.
#[derive(Clone, Default)]
pub(crate) struct WalkTables(VecDeque<Vec<Walk>>);

impl WalkTables {
    /// That of the frame so many back, from 1.
    #[inline(always)]
    pub fn get(&self, back: u32) -> Option<&[Walk]> {
        self.0.get(back as usize - 1).map(Vec::as_slice).filter(|table| !table.is_empty())
    }

    /// Adds that of the newest of so many `ticks`.
    pub fn add(&mut self, ticks: usize, walkers: usize, before: &[[f32; 2]], now: &[[f32; 2]]) {
        let mut table = Vec::new();
        while self.0.len() >= ticks.min(MAX_LEN) {
            table = self.0.pop_back().unwrap_or_default();
        }
        table.clear();
        if walkers >= now.len() / 4 {
            table.extend(before.iter().zip(now).map(|(&before, &now)| [before, now]));
        } else if walkers < now.len() / 8 {
            table = Vec::new();
        }
        self.0.push_front(table);
    }

    /// Cuts a slot off from the walks of the body that had it before.
    pub fn forget(&mut self, slot: usize) {
        for walk in self.0.iter_mut().filter_map(|table| table.get_mut(slot)) {
            *walk = [NOT_YET_ADDED; 2];
        }
    }
}

/// A slot past the end was added later.
#[inline(always)]
pub(crate) fn walk_in(table: &[Walk], slot: u32) -> Walk {
    *table.get(slot as usize).unwrap_or(&[NOT_YET_ADDED; 2])
}
