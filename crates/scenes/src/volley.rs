//! The shots of a scene, and when they are fired.

use std::ops::Range;

/// Round shots that fly straight, and end at their first hit or at their range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volley {
    /// How many guns there are. Each has at most one shot in flight.
    pub guns: usize,
    /// When the guns fire.
    pub firing: Firing,
    /// A shot's radius.
    pub radius: f32,
    /// How far a shot flies in a tick.
    pub speed: f32,
    /// How far a shot flies if it hits nobody.
    pub range: f32,
}

/// When a gun fires anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firing {
    /// As soon as its shot has ended, so that the number in flight is steady.
    AtWill,
    /// Once in [`Volley::ticks_in_flight`], so that the number of new shots is steady.
    InSalvos,
}

impl Default for Volley {
    fn default() -> Self {
        Self { guns: 0, firing: Firing::AtWill, radius: 0.5, speed: 3.0, range: 40.0 }
    }
}

impl Volley {
    /// How many ticks a shot that hits nobody is in flight. The last may be a part of one.
    pub fn ticks_in_flight(&self) -> u32 {
        ((self.range / self.speed).ceil() as u32).max(1)
    }

    /// The guns that are offered a shot once `ticks` ticks have passed.
    pub(crate) fn guns_offered(&self, ticks: usize) -> Range<usize> {
        let salvos = self.ticks_in_flight() as usize;
        let guns_of = |first_salvos: usize| (self.guns * first_salvos).div_ceil(salvos);
        match self.firing {
            // The guns join one salvo at a time, which staggers the starts.
            Firing::AtWill => 0..guns_of(salvos.min(ticks + 1)),
            Firing::InSalvos => guns_of(ticks % salvos)..guns_of(ticks % salvos + 1),
        }
    }
}
