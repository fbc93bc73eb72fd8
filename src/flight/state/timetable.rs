//! The priority queue of casts that wait for a time.

use super::{CastMut, Casts, Flight, Precedence};
use crate::CastHandle;
use crate::storage::storage;
use crate::time::Nanos;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Casts by due time, and then by precedence. A waiting cast costs a tick nothing.
///
/// Entries are never removed early: one is stale unless its time equals its flight's `due`.
#[derive(Clone, Default)]
pub(crate) struct Timetable {
    /// Always sorted. Most entries arrive in order, and so avoid the heap.
    queue: VecDeque<Entry>,
    heap: BinaryHeap<Reverse<Entry>>,
}

storage!(Timetable {
    buffers: queue, heap;
});

/// The time, the precedence, and the bits of the cast's handle.
type Entry = (Nanos, Precedence, u64);

impl Timetable {
    #[inline]
    pub fn add(&mut self, flight: &mut Flight, time: Nanos) {
        flight.due = Some(time);
        let entry = (time, flight.precedence, flight.handle.to_bits());
        // Move later entries to the heap, or one far in the future would block the queue.
        while self.queue.back().is_some_and(|last| *last > entry) {
            self.heap.extend(self.queue.pop_back().map(Reverse));
        }
        self.queue.push_back(entry);
    }

    fn len(&self) -> usize {
        self.queue.len() + self.heap.len()
    }

    /// The first entry, and whether it is in the heap.
    #[inline]
    fn first(&self) -> Option<(&Entry, bool)> {
        match (self.queue.front(), self.heap.peek()) {
            (queued, Some(Reverse(first))) if queued.is_none_or(|it| first < it) => {
                Some((first, true))
            }
            (queued, _) => Some((queued?, false)),
        }
    }

    /// The time and precedence of the first entry.
    #[inline]
    pub fn peek(&self) -> Option<(Nanos, Precedence)> {
        self.first().map(|(&(time, precedence, _), _)| (time, precedence))
    }

    /// Removes the first entry, and returns its cast unless the entry is stale.
    #[inline]
    pub fn pop<'a>(&mut self, casts: &'a mut Casts) -> Option<CastMut<'a>> {
        let (time, _, bits) = match self.first()? {
            (_, true) => self.heap.pop()?.0,
            (_, false) => self.queue.pop_front()?,
        };
        let mut cast = casts.get_mut(CastHandle::from_bits(bits)?)?;
        cast.due.take_if(|due| *due == time).map(|_| cast)
    }

    /// Drops stale entries once they are the majority. Otherwise those of cancelled casts would
    /// pile up until their time came.
    pub fn prune(&mut self, casts: &Casts) {
        /// Spares a small table the work.
        const ALLOWANCE: usize = 64;
        if self.len() > 2 * casts.len() + ALLOWANCE {
            let is_valid = |&(time, _, bits): &Entry| {
                let cast = CastHandle::from_bits(bits).and_then(|cast| casts.get(cast));
                cast.is_some_and(|entry| entry.flight.due == Some(time))
            };
            self.queue.retain(is_valid);
            self.heap.retain(|Reverse(entry)| is_valid(entry));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Crowd, Flights, Shape, Skill};
    use std::time::Duration;

    #[test]
    fn cancelled_casts_do_not_pile_up_in_the_timetable() {
        let mut crowd = Crowd::new();
        let mut flights = Flights::new();
        let mut events = Vec::new();
        let blast = Skill::still(Shape::circle(1.0).unwrap()).build().unwrap();
        for tick in 0..1_000 {
            let cast = flights.start(Duration::from_secs(99), blast.at([0.0, 0.0])).unwrap();
            flights.cancel(cast).unwrap();
            flights.tick(&mut crowd, Duration::from_millis(tick), &mut events).unwrap();
            assert!(flights.state.shared.timetable.len() < 100);
        }
    }
}
