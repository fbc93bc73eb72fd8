//! Where casts wait for their time.

use super::{Active, Casts, Flight, Precedence};
use crate::CastHandle;
use crate::time::Nanos;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Casts by the time that they are due, and then by the order of their starts. One that waits here
/// costs a tick nothing.
#[derive(Clone, Default)]
pub(crate) struct Timetable(BinaryHeap<Reverse<(Nanos, Precedence, u64)>>);

impl Timetable {
    pub fn add(&mut self, flight: &mut Flight, time: Nanos) {
        flight.due = Some(time);
        self.0.push(Reverse((time, flight.precedence, flight.handle.to_bits())));
    }

    /// The time and precedence of the first entry.
    #[inline]
    pub fn peek(&self) -> Option<(Nanos, Precedence)> {
        self.0.peek().map(|&Reverse((time, precedence, _))| (time, precedence))
    }

    /// Takes the first entry, and returns its flight unless it is out of date.
    pub fn pop<'a>(&mut self, casts: &'a mut Casts) -> Option<Active<'a>> {
        let Reverse((time, _, bits)) = self.0.pop()?;
        let mut cast = casts.get_mut(CastHandle::from_bits(bits)?)?;
        cast.due.take_if(|due| *due == time).map(|_| cast)
    }

    /// Drops entries that are out of date, once they are most of the table. Otherwise those of
    /// cancelled casts would pile up until their time came.
    pub fn weed(&mut self, casts: &Casts) {
        if self.0.len() > 2 * casts.len() + 64 {
            self.0.retain(|&Reverse((time, _, bits))| {
                let cast = CastHandle::from_bits(bits).and_then(|cast| casts.get(cast));
                cast.is_some_and(|entry| entry.flight.due == Some(time))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Crowd, Flights, Shape, Skill};
    use std::time::Duration;

    #[test]
    fn cancelled_casts_do_not_pile_up_in_the_timetable() {
        let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
        let blast = Skill::still(Shape::circle(1.0).unwrap()).build().unwrap();
        for tick in 0..1_000 {
            let cast = flights.start(Duration::from_secs(99), blast.at([0.0, 0.0])).unwrap();
            flights.cancel(cast).unwrap();
            flights.tick(&mut crowd, Duration::from_millis(tick), &mut events).unwrap();
            assert!(flights.state.shared.timetable.0.len() < 100);
        }
    }
}
