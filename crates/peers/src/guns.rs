//! Which shot each gun of a volley has in flight.

use hitmask_scenes::{Shot, Volley};

#[derive(Clone, Copy)]
pub struct Flight {
    pub shot: Shot,
    /// Whole ticks flown before this one.
    pub age: u32,
}

#[derive(Clone)]
pub struct Guns {
    flights: Vec<Option<Flight>>,
    lifetime: u32,
}

impl Guns {
    pub fn new(volley: &Volley) -> Self {
        Self { flights: vec![None; volley.guns], lifetime: volley.ticks_in_flight() }
    }

    /// One tick: idle guns fire their `shots`, and `fly(gun, flight)` says whether a shot hits.
    #[inline(always)]
    pub fn tick(&mut self, shots: &[Shot], mut fly: impl FnMut(usize, &Flight) -> bool) {
        for (gun, (slot, &shot)) in self.flights.iter_mut().zip(shots).enumerate() {
            let flight = slot.get_or_insert(Flight { shot, age: 0 });
            let hit = fly(gun, flight);
            flight.age += 1;
            if hit || flight.age == self.lifetime {
                *slot = None;
            }
        }
    }
}
