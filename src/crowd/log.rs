//! An undo log: the value that a body had before each of its changes.

use crate::storage::Storage;
use std::collections::VecDeque;

/// An index into all the changes that a log has ever held.
pub(crate) type LogPosition = u64;

/// Grows per change, not per tick, so a resting body costs nothing. The changes of one body form a
/// linked list, newest first.
#[derive(Clone)]
pub(super) struct Log<T> {
    changes: VecDeque<Change<T>>,
    /// The position of `changes[0]`. Never 0, which stands for no change.
    first: LogPosition,
    /// The position of each slot's newest change.
    latest: Vec<LogPosition>,
}

#[derive(Clone)]
struct Change<T> {
    was: T,
    /// The distance back to the body's previous change, or `u32::MAX` if there is none.
    gap: u32,
}

impl<T> Change<T> {
    /// Makes the change at `position`, and links it in as its body's `latest`.
    #[inline(always)]
    fn after(latest: &mut LogPosition, position: LogPosition, was: T) -> Self {
        let before = std::mem::replace(latest, position);
        let gap =
            if before == 0 { u32::MAX } else { (position - before).min(u32::MAX.into()) as u32 };
        Self { was, gap }
    }
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self { changes: VecDeque::new(), first: 1, latest: Vec::new() }
    }
}

impl<T> Log<T> {
    pub fn len(&self) -> usize {
        self.changes.len()
    }

    /// The position that the next change will have.
    #[inline]
    pub fn end(&self) -> LogPosition {
        self.first + self.changes.len() as LogPosition
    }

    #[inline]
    pub fn has_changed(&self, slot: usize, since: LogPosition) -> bool {
        self.latest.get(slot).is_some_and(|&latest| latest >= since)
    }

    #[inline]
    pub fn push(&mut self, slot: usize, was: T) {
        if self.latest.len() <= slot {
            self.latest.resize(slot + 1, 0);
        }
        let position = self.end();
        self.changes.push_back(Change::after(&mut self.latest[slot], position, was));
    }

    /// [`push`](Self::push) for the slot `first + i` of each set bit `i`. `old_values` is indexed
    /// by slot.
    #[inline]
    pub fn push_each(&mut self, first: usize, mut bits: u64, old_values: &[T])
    where
        T: Copy,
    {
        if self.latest.len() < old_values.len() {
            self.latest.resize(old_values.len(), 0);
        }
        let end = self.end();
        let latest = &mut self.latest[..old_values.len()];
        // Iterating over a range lets the deque reserve room once.
        self.changes.extend((0..bits.count_ones()).map(|i| {
            let slot = first + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Change::after(&mut latest[slot], end + LogPosition::from(i), old_values[slot])
        }));
    }

    /// Unlinks the changes of the slot's previous body.
    pub fn forget(&mut self, slot: usize) {
        if let Some(latest) = self.latest.get_mut(slot) {
            *latest = 0;
        }
    }

    /// A body's changes from `since` on, newest first, each with the value that it replaced.
    #[inline(always)]
    pub fn since(
        &self,
        slot: usize,
        since: LogPosition,
    ) -> impl Iterator<Item = (LogPosition, &T)> {
        let mut next = self.latest.get(slot).copied().unwrap_or(0);
        std::iter::from_fn(move || {
            let position = Some(next).filter(|&position| position >= since)?;
            let change = self.changes.get(position.wrapping_sub(self.first) as usize)?;
            next = position.saturating_sub(change.gap.into());
            Some((position, &change.was))
        })
    }

    /// A body's value as of `position`, or `None` if it has not changed since.
    #[inline(always)]
    pub fn at(&self, slot: usize, position: LogPosition) -> Option<&T> {
        self.since(slot, position).last().map(|(_, was)| was)
    }

    /// The values, oldest first.
    #[cfg(feature = "snapshot")]
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.changes.iter().map(|change| &change.was)
    }

    pub fn drop_before(&mut self, position: LogPosition) {
        self.changes.drain(..position.saturating_sub(self.first) as usize);
        self.first = self.first.max(position);
    }
}

impl<T: Clone> Storage for Log<T> {
    fn copy_from(&mut self, source: &Self) {
        self.changes.copy_from(&source.changes);
        self.first = source.first;
        self.latest.copy_from(&source.latest);
    }

    fn heap_bytes(&self) -> usize {
        self.changes.heap_bytes() + self.latest.heap_bytes()
    }
}
