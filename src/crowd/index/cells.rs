//! Entries in the order of their cells, with holes spread between them.
//!
//! Neighbouring cells are one contiguous run, which is what a query wants. The holes let an entry
//! move at once, so the order is never out of date and no tick pays for a sort. This is a packed
//! memory array: an insertion takes the nearest hole, and where none is near, the holes of a wider
//! window are spread anew.

use crate::crowd::bodies::{NO_RADIUS, put};
use crate::lanes::BLOCK;
use std::ops::Range;

/// How many cells an insertion looks to each side for a hole.
const NEARBY: usize = 12;

/// A cell's claim on holes, where each of its entries has a claim of `ENTRY_CLAIM`.
const CELL_CLAIM: u64 = 1;
const ENTRY_CLAIM: u64 = 3;

/// A new array has one hole for this many claims.
const CLAIMS_PER_HOLE: u64 = 12;

/// What a query needs of a body, but for its position, which changes too often to be kept here.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    pub slot: u32,
    pub radius: f32,
}

impl Entry {
    pub const HOLE: Self = Self { slot: 0, radius: NO_RADIUS };
}

/// A cell's entries. Holes follow them, up to the start of the next cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    pub start: u32,
    pub end: u32,
}

impl Cell {
    fn len(self) -> u32 {
        self.end - self.start
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Where a body's entry is.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    pub cell: u32,
    pub place: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Cells {
    /// One more than there are cells: the last marks the end of the room.
    pub cells: Vec<Cell>,
    /// Two blocks more than there is room, so that as many can be read from any entry on.
    pub entries: Vec<Entry>,
    /// By slot.
    pub(super) homes: Vec<Home>,
}

impl Cells {
    /// Sorts `members` into `count` cells, by the cells that their homes name.
    pub(super) fn fill(
        &mut self,
        count: usize,
        least_holes: usize,
        members: impl Iterator<Item = Entry> + Clone,
    ) {
        refill(&mut self.cells, count + 1, Cell::default());
        let mut len = 0;
        for entry in members.clone() {
            self.cells[self.homes[entry.slot as usize].cell as usize].end += 1;
            len += 1;
        }
        let mut holes = Holes::new(count, len, 0);
        holes.count = (holes.claims / CLAIMS_PER_HOLE).max(least_holes as u64);
        let mut start = 0;
        for cell in &mut self.cells[..count] {
            let room = cell.end + holes.share(cell.end);
            *cell = Cell { start, end: start };
            start += room;
        }
        self.cells[count] = Cell { start, end: start };
        refill(&mut self.entries, start as usize + 2 * BLOCK, Entry::HOLE);
        for entry in members {
            self.append(self.homes[entry.slot as usize].cell as usize, entry);
        }
    }

    /// Adds an entry to a cell, unless the whole array is too full.
    #[inline]
    #[must_use]
    pub(super) fn insert(&mut self, cell: usize, entry: Entry) -> bool {
        put(&mut self.homes, entry.slot as usize, Home { cell: cell as u32, place: 0 });
        let has_room = self.has_hole(cell) || self.borrow_hole(cell) || self.spread_around(cell);
        if has_room {
            self.append(cell, entry);
        }
        has_room
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: usize) -> Entry {
        let Home { cell, place } = self.homes[slot];
        let entry = self.entries[place as usize];
        let cell = &mut self.cells[cell as usize];
        cell.end -= 1;
        let last = cell.end;
        self.relocate(last, place);
        self.entries[last as usize] = Entry::HOLE;
        entry
    }

    /// Moves an entry from `cell` to the one before. A slot that was written twice may have left.
    #[inline(always)]
    pub(super) fn step_left(&mut self, slot: usize, cell: u32) {
        let Home { place, cell: home } = self.homes[slot];
        if home == cell {
            let (entry, first) = (self.entries[place as usize], self.cells[cell as usize].start);
            self.relocate(first, place);
            self.entries[first as usize] = Entry::HOLE;
            self.cells[cell as usize].start += 1;
            self.homes[slot].cell -= 1;
            self.append(cell as usize - 1, entry);
        }
    }

    /// Likewise, to the one after.
    #[inline(always)]
    pub(super) fn step_right(&mut self, slot: usize, cell: u32) {
        if self.homes[slot].cell == cell {
            let entry = self.remove(slot);
            let next = &mut self.cells[cell as usize + 1];
            next.start -= 1;
            self.entries[next.start as usize] = entry;
            self.homes[slot] = Home { cell: cell + 1, place: next.start };
        }
    }

    #[inline]
    pub(super) fn members(&self, cell: usize) -> &[Entry] {
        &self.entries[self.cells[cell].range()]
    }

    #[inline]
    fn has_hole(&self, cell: usize) -> bool {
        self.cells[cell].end < self.cells[cell + 1].start
    }

    #[inline]
    fn append(&mut self, cell: usize, entry: Entry) {
        let place = self.cells[cell].end;
        self.cells[cell].end += 1;
        self.entries[place as usize] = entry;
        self.homes[entry.slot as usize].place = place;
    }

    #[inline]
    fn relocate(&mut self, from: u32, to: u32) {
        let entry = self.entries[from as usize];
        self.entries[to as usize] = entry;
        self.homes[entry.slot as usize].place = to;
    }

    /// Rolls the nearest hole to `cell`: each cell on its way moves one entry to its other end.
    /// The place that this frees is left for the caller to overwrite.
    fn borrow_hole(&mut self, cell: usize) -> bool {
        let count = self.cells.len() - 1;
        for distance in 1..=NEARBY {
            if distance <= cell && self.has_hole(cell - distance) {
                for between in cell - distance + 1..=cell {
                    let Cell { start, end } = self.cells[between];
                    if start < end {
                        self.relocate(end - 1, start - 1);
                    }
                    self.cells[between] = Cell { start: start - 1, end: end - 1 };
                }
                return true;
            }
            if cell + distance < count && self.has_hole(cell + distance) {
                for between in (cell + 1..=cell + distance).rev() {
                    let Cell { start, end } = self.cells[between];
                    if start < end {
                        self.relocate(start, end);
                    }
                    self.cells[between] = Cell { start: start + 1, end: end + 1 };
                }
                return true;
            }
        }
        false
    }

    /// Spreads the holes of the narrowest window around `cell` that has enough of them.
    #[cold]
    fn spread_around(&mut self, cell: usize) -> bool {
        let count = self.cells.len() - 1;
        let levels = u64::from(count.ilog2()) + 1;
        for level in NEARBY.ilog2() + 2.. {
            let window = cell.saturating_sub(1 << level)..count.min(cell + (1 << level));
            let len = self.cells[window.clone()].iter().map(|cell| cell.len()).sum::<u32>();
            let room = self.cells[window.end].start - self.cells[window.start].start;
            let holes = Holes::new(window.len(), len, room - len);
            // Wider windows must be emptier: from a quarter of a new array's holes up to a half.
            // Then spreading one leaves those within it far from their own limits.
            let needed = holes.claims * (levels + u64::from(level).min(levels));
            if holes.count > 0 && holes.count * CLAIMS_PER_HOLE * 4 * levels >= needed {
                self.spread(window, holes, cell);
                return true;
            }
            if window.len() == count {
                break;
            }
        }
        false
    }

    /// Gives `favoured` one hole, and each cell of the window its share of the others.
    fn spread(&mut self, window: Range<usize>, mut holes: Holes, favoured: usize) {
        holes.count -= 1;
        let (first, last) = (self.cells[window.start].start, self.cells[window.end].start);
        // Packed to the left first, every cell then moves right, so none overwrites another.
        let mut next = first;
        for cell in &mut self.cells[window.clone()] {
            self.entries.copy_within(cell.range(), next as usize);
            *cell = Cell { start: next, end: next + cell.len() };
            next = cell.end;
        }
        next = last;
        for number in window.rev() {
            let old = self.cells[number];
            let end = next - holes.share(old.len()) - u32::from(number == favoured);
            let new = Cell { start: end - old.len(), end };
            self.entries.copy_within(old.range(), new.start as usize);
            self.entries[end as usize..next as usize].fill(Entry::HOLE);
            for place in new.range() {
                self.homes[self.entries[place].slot as usize].place = place as u32;
            }
            self.cells[number] = new;
            next = new.start;
        }
    }
}

/// Deals out holes to cells by their claims, to the last hole.
struct Holes {
    count: u64,
    claims: u64,
    owed: u64,
}

impl Holes {
    fn new(cells: usize, entries: u32, count: u32) -> Self {
        let claims = cells as u64 * CELL_CLAIM + u64::from(entries) * ENTRY_CLAIM;
        Self { count: count.into(), claims, owed: 0 }
    }

    fn share(&mut self, entries: u32) -> u32 {
        self.owed += self.count * (CELL_CLAIM + u64::from(entries) * ENTRY_CLAIM);
        let share = self.owed / self.claims;
        self.owed %= self.claims;
        share as u32
    }
}

/// Like `vec![value; len]`, in the old allocation if that is about the right size.
fn refill<T: Copy>(values: &mut Vec<T>, len: usize, value: T) {
    values.clear();
    if !(len..=4 * len).contains(&values.capacity()) {
        // Freed first, so that the old and the new never add up.
        *values = Vec::new();
        values.reserve_exact(len + len / 16);
    }
    values.resize(len, value);
}
