//! A cache of every body's walk in recent ticks, for ticks in which much of the crowd walked.
//!
//! The log holds the same data, but a lookup there takes a step for each later move of the body, a
//! loop that the CPU cannot predict. The scene `lagged` needs this.

use crate::storage::Storage;
use std::collections::VecDeque;

/// Where a walk starts and ends.
pub(crate) type Walk = [[f32; 2]; 2];

/// The position of a body before it was added.
pub(crate) const NOT_YET_ADDED: [f32; 2] = [f32::NAN; 2];

/// Lags are seldom longer than this many ticks.
const MAX_TABLES: usize = 64;

/// One table per tick, newest first, each indexed by slot. A tick in which few bodies walked has an
/// empty table, so memory is proportional to the walkers.
#[derive(Clone, Default)]
pub(crate) struct WalkTables(VecDeque<Vec<Walk>>);

impl WalkTables {
    /// The table of the tick `back` ticks ago, where 1 is the last recorded one.
    #[inline(always)]
    pub fn get(&self, back: u32) -> Option<&[Walk]> {
        self.0.get(back as usize - 1).map(Vec::as_slice).filter(|table| !table.is_empty())
    }

    /// Adds the newest tick's table. `ticks` is how many ticks the history holds.
    pub fn add(&mut self, ticks: usize, walkers: usize, before: &[[f32; 2]], now: &[[f32; 2]]) {
        let mut table = Vec::new();
        while self.0.len() >= ticks.min(MAX_TABLES) {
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

    /// Erases the walks of the slot's previous body.
    pub fn forget(&mut self, slot: usize) {
        for walk in self.0.iter_mut().filter_map(|table| table.get_mut(slot)) {
            *walk = [NOT_YET_ADDED; 2];
        }
    }
}

/// A slot past the table's end belongs to a body that was added later.
#[inline(always)]
pub(crate) fn walk_in(table: &[Walk], slot: u32) -> Walk {
    *table.get(slot as usize).unwrap_or(&[NOT_YET_ADDED; 2])
}

impl Storage for WalkTables {
    fn copy_from(&mut self, source: &Self) {
        self.0.resize_with(source.0.len(), Vec::new);
        self.0.iter_mut().zip(&source.0).for_each(|(table, source)| table.copy_from(source));
    }

    fn heap_bytes(&self) -> usize {
        self.0.iter().map(Vec::heap_bytes).sum()
    }
}
