//! Refiling the bodies that a bulk write has moved out of their cells.
//!
//! Cells are narrow, so most go to the next cell left or right, which needs no search for a hole.
//! Sorting them by that first, without a branch, also gives their cache misses time to overlap.

use super::Index;
use crate::crowd::Bodies;
use crate::lanes::{Lanes, Task};

/// How many bodies go through each stage together.
const CHUNK: usize = 64;

pub(crate) struct Refile<'a> {
    pub index: &'a mut Index,
    pub bodies: &'a Bodies,
    pub slots: &'a [u32],
}

impl Task for Refile<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { index, bodies, slots } = self;
        let fetch = |index: &Index, slot: &u32| {
            lanes.prefetch(&index.cells.homes, *slot as usize);
            lanes.prefetch(&bodies.positions, *slot as usize);
        };
        let mut ahead = slots.iter();
        ahead.by_ref().take(CHUNK).for_each(|slot| fetch(index, slot));
        // The slots and old cells of those that go left, elsewhere and right.
        let mut lists = [[(0, 0); CHUNK]; 3];
        for slots in slots.chunks(CHUNK) {
            let mut lens = [0; 3];
            for &slot in slots {
                let (home, new) =
                    (index.cells.homes[slot as usize], index.new_cell(bodies, slot as usize));
                lanes.prefetch(&index.cells.cells, home.cell as usize);
                lanes.prefetch(&index.cells.cells, new);
                lanes.prefetch(&index.cells.entries, home.place as usize);
                if let Some(slot) = ahead.next() {
                    fetch(index, slot);
                }
                let old = home.cell as usize;
                let way = 1 + usize::from(new == old + 1) - usize::from(new + 1 == old);
                lists[way][lens[way] % CHUNK] = (slot as usize, home.cell);
                lens[way] += 1;
            }
            let [left, elsewhere, right] = [0, 1, 2].map(|way| &lists[way][..lens[way]]);
            for &(slot, _) in elsewhere {
                let end = index.cells.cells[index.new_cell(bodies, slot)].end;
                lanes.prefetch(&index.cells.entries, end as usize);
            }
            for &(_, cell) in left.iter().chain(right) {
                let cell = index.cells.cells[cell as usize];
                lanes.prefetch(&index.cells.entries, cell.start as usize);
                lanes.prefetch(&index.cells.entries, cell.end as usize);
            }
            left.iter().for_each(|&(slot, cell)| index.cells.step_left(slot, cell));
            right.iter().for_each(|&(slot, cell)| index.cells.step_right(slot, cell));
            index.history.changes += left.len() + right.len();
            index.history.crossings += left.len() + right.len();
            elsewhere.iter().for_each(|&(slot, _)| index.refile(bodies, slot));
        }
    }
}
