//! The shapes in flight.

use super::Precedence;
use crate::CastHandle;
use crate::search::Probe;
use crate::time::Nanos;

#[derive(Clone, Default)]
pub(crate) struct MovingCasts {
    pub cruisers: Vec<Cruiser>,
    /// The place among them of each cast that cruises, by its slot.
    places: Vec<Option<u32>>,
    /// Those whose legs the next tick must ask their motion for. Some may have ended.
    pub others: Vec<CastHandle>,
}

/// All that a tick needs of a shape that flies straight ahead at an even speed. In most ticks
/// nobody is near one, and its flight, several times the size, is not even read.
#[derive(Clone, Copy)]
pub(crate) struct Cruiser {
    /// For the shape where it is when it `begins`.
    pub probe: Probe,
    /// In units a nanosecond.
    pub speed: f32,
    /// Whether it cruises only because the zone has no walls.
    pub minds_walls: bool,
    pub begins: Nanos,
    pub arrives: Nanos,
    pub precedence: Precedence,
    pub cast: CastHandle,
}

impl Cruiser {
    #[inline(always)]
    pub fn probe_between(&self, from: Nanos, until: Nanos) -> Probe {
        // Through `i64`, which converts in one instruction.
        let flown = |time: Nanos| (time - self.begins) as i64 as f32 * self.speed;
        let (start, end) = (flown(from), flown(until.min(self.arrives)));
        Probe { envelope: self.probe.envelope.slid_ahead(start, end), ..self.probe }
    }
}

impl MovingCasts {
    #[inline]
    pub fn add_cruiser(&mut self, cruiser: Cruiser) {
        let slot = cruiser.cast.0.slot();
        if self.places.len() <= slot {
            self.places.resize(slot + 1, None);
        }
        self.places[slot] = Some(self.cruisers.len() as u32);
        self.cruisers.push(cruiser);
    }

    /// Says whether the cast was cruising.
    #[inline]
    pub fn stop_cruising(&mut self, cast: CastHandle) -> bool {
        let place = self.places.get_mut(cast.0.slot()).and_then(Option::take);
        if let Some(place) = place {
            self.cruisers.swap_remove(place as usize);
            if let Some(moved) = self.cruisers.get(place as usize) {
                self.places[moved.cast.0.slot()] = Some(place);
            }
        }
        place.is_some()
    }

    /// The zone has walls, so those that mind them cruise no more.
    pub fn expect_walls(&mut self) {
        for place in (0..self.cruisers.len()).rev() {
            if self.cruisers[place].minds_walls {
                self.disturb(self.cruisers[place].cast);
            }
        }
    }

    /// Makes the next tick look at the flight itself.
    pub fn disturb(&mut self, cast: CastHandle) {
        if self.stop_cruising(cast) {
            self.others.push(cast);
        }
    }
}
