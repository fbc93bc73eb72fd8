//! What bodies were like before each of their changes.

use std::collections::VecDeque;

/// Counts all the changes that a log has ever taken.
pub(crate) type LogPosition = u64;

/// It grows by a change, not by a tick, so a body that rests costs nothing. Each change names the
/// one before it of the same body.
#[derive(Clone)]
pub(super) struct Log<T> {
    changes: VecDeque<Change<T>>,
    /// The mark of the first. Never 0, which stands for no change.
    first: LogPosition,
    /// The last change of each slot.
    latest: Vec<LogPosition>,
}

#[derive(Clone)]
struct Change<T> {
    was: T,
    /// How far back the body's change before this one is; `u32::MAX` if there is none.
    gap: u32,
}

impl<T> Change<T> {
    /// The change at `mark`, which becomes its body's `latest`.
    #[inline(always)]
    fn after(latest: &mut LogPosition, mark: LogPosition, was: T) -> Self {
        let before = std::mem::replace(latest, mark);
        let gap = if before == 0 { u32::MAX } else { (mark - before).min(u32::MAX.into()) as u32 };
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

    /// The mark that the next change will have.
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
        let mark = self.end();
        self.changes.push_back(Change::after(&mut self.latest[slot], mark, was));
    }

    /// [`push`](Self::push) for each slot whose bit is set, counting from `first`. `were` goes by slot.
    #[inline]
    pub fn push_each(&mut self, first: usize, mut bits: u64, were: &[T])
    where
        T: Copy,
    {
        if self.latest.len() < were.len() {
            self.latest.resize(were.len(), 0);
        }
        let (end, latest) = (self.end(), &mut self.latest[..were.len()]);
        // Over a range, so that the queue makes room for all at once.
        self.changes.extend((0..bits.count_ones()).map(|number| {
            let slot = first + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Change::after(&mut latest[slot], end + LogPosition::from(number), were[slot])
        }));
    }

    /// Cuts a slot off from the changes of the body that had it before.
    pub fn forget(&mut self, slot: usize) {
        if let Some(latest) = self.latest.get_mut(slot) {
            *latest = 0;
        }
    }

    /// A body's changes from a mark on, the last first, each with what the body was before it.
    #[inline(always)]
    pub fn since(
        &self,
        slot: usize,
        since: LogPosition,
    ) -> impl Iterator<Item = (LogPosition, &T)> {
        let mut next = self.latest.get(slot).copied().unwrap_or(0);
        std::iter::from_fn(move || {
            let mark = Some(next).filter(|&mark| mark >= since)?;
            let change = self.changes.get(mark.wrapping_sub(self.first) as usize)?;
            next = mark.saturating_sub(change.gap.into());
            Some((mark, &change.was))
        })
    }

    /// What a body was at a mark, if it has changed since.
    #[inline(always)]
    pub fn at(&self, slot: usize, mark: LogPosition) -> Option<&T> {
        self.since(slot, mark).last().map(|(_, was)| was)
    }

    pub fn drop_before(&mut self, mark: LogPosition) {
        self.changes.drain(..mark.saturating_sub(self.first) as usize);
        self.first = self.first.max(mark);
    }
}
