//! Gives each id a dense index, its *place*, so that a replay keeps its handles in a list: first
//! the crowd's rows, then the bodies that moves add.

use super::ids::Ids;
use hitmask::Body;
use hitmask_tables::{LoadError, Mistake};
use std::collections::HashMap;

#[derive(Debug, Default)]
pub(super) struct IdIndex {
    /// Ids and their rows, by id. Empty if the rows are in that order already, as most are.
    sorted: Vec<(u64, u32)>,
    added: HashMap<u64, usize>,
}

impl IdIndex {
    /// Refuses an id that two rows have.
    pub fn new(bodies: &[Body], lines: &LineNumbers, ids: &Ids) -> Result<Self, LoadError> {
        if bodies.is_sorted_by(|a, b| a.id < b.id) {
            return Ok(Self::default());
        }
        let mut sorted: Vec<_> = bodies.iter().map(|body| body.id).zip(0..).collect();
        sorted.sort_unstable_by_key(|&(id, _): &(u64, u32)| id);

        let mut repeats = Vec::new();
        for same in sorted.chunk_by_mut(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
            same.sort_unstable();
            repeats.extend(same[1..].iter().map(|&(_, row)| (row as usize, same[0].1 as usize)));
        }
        repeats.sort_unstable();
        let mut mistakes = LoadError::empty();
        for (row, first) in repeats {
            mistakes.push(
                Mistake::new(format!("is also the id of the body on line {}", lines.of(first)))
                    .at_line(lines.of(row))
                    .in_column("id")
                    .with_value(&ids.name(bodies[row].id))
                    .with_remedy("give each body its own; one without an id has its row's number"),
            );
        }
        mistakes.into_result().map(|()| Self { sorted, added: HashMap::new() })
    }

    /// How many places there are.
    pub fn len(&self, bodies: &[Body]) -> usize {
        bodies.len() + self.added.len()
    }

    /// The place of an id. `bodies` are those that this index was made from.
    pub fn find(&self, bodies: &[Body], id: u64) -> Option<usize> {
        let row = if self.sorted.is_empty() {
            search(bodies, id, |body| body.id)
        } else {
            search(&self.sorted, id, |&(id, _)| id).map(|found| self.sorted[found].1 as usize)
        };
        row.or_else(|| self.added.get(&id).copied())
    }

    /// The ids that have been added, by place.
    pub fn added(&self) -> Vec<u64> {
        let mut added: Vec<_> = self.added.keys().copied().collect();
        added.sort_unstable_by_key(|id| self.added[id]);
        added
    }

    /// Gives an id that [`Self::find`] does not know the next place.
    pub fn add(&mut self, bodies: &[Body], id: u64) -> usize {
        let place = self.len(bodies);
        self.added.insert(id, place);
        place
    }
}

/// A binary search that first tries where the id would be if they counted up, as they mostly do.
#[inline]
fn search<T>(sorted: &[T], id: u64, id_of: impl Fn(&T) -> u64) -> Option<usize> {
    let guess = id.wrapping_sub(id_of(sorted.first()?)) as usize;
    if sorted.get(guess).map(&id_of) == Some(id) {
        return Some(guess);
    }
    sorted.binary_search_by_key(&id, id_of).ok()
}

/// The line numbers of the crowd's rows, stored only where a row is not on the line after the
/// previous row.
#[derive(Default)]
pub(super) struct LineNumbers {
    /// Pairs of a row and the offset from rows to lines from that row on.
    offsets: Vec<(usize, usize)>,
}

impl LineNumbers {
    #[inline]
    pub fn note(&mut self, row: usize, line: usize) {
        if self.offsets.last().is_none_or(|&(_, offset)| row + offset != line) {
            self.offsets.push((row, line - row));
        }
    }

    fn of(&self, row: usize) -> usize {
        let before = &self.offsets[..self.offsets.partition_point(|&(first, _)| first <= row)];
        row + before.last().map_or(0, |&(_, offset)| offset)
    }
}
