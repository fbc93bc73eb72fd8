//! Which shots of a volley are in flight.

use hitmask_scenes::{Firing, Shot, Volley};

#[derive(Clone, Copy)]
pub struct Flight {
    pub shot: Shot,
    /// Whole ticks flown before this one.
    pub age: u32,
}

impl Flight {
    /// Flies for a tick, and says whether the shot has ended.
    #[inline(always)]
    pub fn ends(&mut self, lifetime: u32, hits: impl FnOnce(&Self) -> bool) -> bool {
        let has_hit = hits(self);
        self.age += 1;
        has_hit || self.age == lifetime
    }
}

/// The quickest bookkeeping for one way of [`Firing`].
pub trait Guns {
    fn new(volley: &Volley) -> Self;

    /// One tick: idle guns fire their `shots`, and each flight is kept unless it `ends`.
    fn tick(&mut self, shots: &[Shot], ends: impl FnMut(&mut Flight) -> bool);
}

/// One slot for each gun, since every gun is offered a shot at every tick.
pub struct AtWill(Vec<Option<Flight>>);

impl Guns for AtWill {
    fn new(volley: &Volley) -> Self {
        assert_eq!(volley.firing, Firing::AtWill);
        Self(vec![None; volley.guns])
    }

    #[inline(always)]
    fn tick(&mut self, shots: &[Shot], mut ends: impl FnMut(&mut Flight) -> bool) {
        for (slot, &shot) in self.0.iter_mut().zip(shots) {
            if ends(slot.get_or_insert(Flight { shot, age: 0 })) {
                *slot = None;
            }
        }
    }
}

/// Only the shots in flight, since many guns are idle.
pub struct InSalvos(Vec<Flight>);

impl Guns for InSalvos {
    fn new(volley: &Volley) -> Self {
        assert_eq!(volley.firing, Firing::InSalvos);
        Self(Vec::with_capacity(volley.guns))
    }

    #[inline(always)]
    fn tick(&mut self, shots: &[Shot], mut ends: impl FnMut(&mut Flight) -> bool) {
        self.0.extend(shots.iter().map(|&shot| Flight { shot, age: 0 }));
        let mut kept = 0;
        for place in 0..self.0.len() {
            let mut flight = self.0[place];
            let has_ended = ends(&mut flight);
            self.0[kept] = flight;
            kept += usize::from(!has_ended);
        }
        self.0.truncate(kept);
    }
}
