//! Refiling the bodies that a bulk write has moved out of their cells.
//!
//! Cells are narrow, so most go to the next cell left or right, which needs no search for a hole.
//! Sorting them by that first, without a branch, also gives their cache misses time to overlap.

use super::Index;
use crate::Handle;
use crate::crowd::trail::GROUP;
use crate::crowd::walk::ROUND;
use crate::lanes::{Lanes, Task, set_bits};

/// How many bodies go through each stage together.
const WAVE: usize = 64;

pub(crate) struct Refile<'a> {
    pub index: &'a mut Index,
    /// The rows, and for each group of them, a bit for each coordinate that has left its cell.
    pub handles: &'a [Handle],
    pub crossed: &'a [u32],
    /// Where their bodies now stand, from `first_slot` on.
    pub positions: &'a [[f32; 2]],
    pub first_slot: usize,
    /// Scratch.
    pub slots: &'a mut Vec<u32>,
}

impl Task for Refile<'_> {
    /// Whether there was room for all. If not, the index must be rebuilt.
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes>(mut self, lanes: V) -> bool {
        for (crossed, rows) in self.crossed.chunks(ROUND).zip(self.handles.chunks(ROUND * GROUP)) {
            list_leavers(crossed, rows, self.slots);
            if !self.refile(lanes) {
                return false;
            }
        }
        true
    }
}

#[inline(always)]
fn list_leavers(crossed: &[u32], handles: &[Handle], slots: &mut Vec<u32>) {
    // Few groups have a leaver, and which do is random, so they are picked without a branch.
    let (mut groups, mut count) = ([0_u16; ROUND], 0);
    for (group, &bits) in crossed.iter().enumerate() {
        groups[count % ROUND] = group as u16;
        count += usize::from(bits != 0);
    }
    slots.clear();
    slots.reserve(handles.len());
    for group in groups[..count].iter().map(|&group| usize::from(group)) {
        let rows = set_bits((crossed[group] | crossed[group] >> 1) & 0x5555_5555);
        rows.for_each(|bit| slots.push(handles[group * GROUP + bit / 2].slot() as u32));
    }
}

impl Refile<'_> {
    #[inline(always)]
    fn refile<V: Lanes>(&mut self, lanes: V) -> bool {
        let Self { index, positions, first_slot, slots, .. } = self;
        let position = |slot: usize| positions[slot - *first_slot];
        let fetch = |index: &Index, &slot: &u32| {
            lanes.prefetch(&index.cells.homes, slot as usize);
            lanes.prefetch(positions, slot as usize - *first_slot);
        };
        let mut ahead = slots.iter();
        ahead.by_ref().take(WAVE).for_each(|slot| fetch(index, slot));
        // The slots and old cells of those that go left, elsewhere and right.
        let mut lists = [[(0, 0); WAVE]; 3];
        for slots in slots.chunks(WAVE) {
            let mut lens = [0; 3];
            for slot in slots.iter().map(|&slot| slot as usize) {
                let (home, new) = (index.cells.homes[slot], index.new_cell(slot, position(slot)));
                lanes.prefetch(&index.cells.cells, home.cell as usize);
                lanes.prefetch(&index.cells.cells, new);
                lanes.prefetch(&index.cells.entries, home.place as usize);
                if let Some(slot) = ahead.next() {
                    fetch(index, slot);
                }
                let old = home.cell as usize;
                let ways = [new + 1 == old, old.abs_diff(new) != 1, new == old + 1];
                for ((list, len), goes) in lists.iter_mut().zip(&mut lens).zip(ways) {
                    list[*len % WAVE] = (slot as u32, home.cell);
                    *len += usize::from(goes);
                }
            }
            let [left, elsewhere, right] = [0, 1, 2].map(|way| &lists[way][..lens[way]]);
            let elsewhere = elsewhere.iter().map(|&(slot, _)| slot as usize);
            for slot in elsewhere.clone() {
                let end = index.cells.cells[index.new_cell(slot, position(slot))].end;
                lanes.prefetch(&index.cells.entries, end as usize);
            }
            for &(_, cell) in left.iter().chain(right) {
                let cell = index.cells.cells[cell as usize];
                lanes.prefetch(&index.cells.entries, cell.start as usize);
                lanes.prefetch(&index.cells.entries, cell.end as usize);
            }
            left.iter().for_each(|&(slot, cell)| index.cells.step_left(slot as usize, cell));
            right.iter().for_each(|&(slot, cell)| index.cells.step_right(slot as usize, cell));
            index.history.changes += left.len() + right.len();
            index.history.crossings += left.len() + right.len();
            if !{ elsewhere }.all(|slot| index.refile(slot, position(slot))) {
                return false;
            }
        }
        true
    }
}
