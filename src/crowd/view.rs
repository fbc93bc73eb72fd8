//! What a search reads.

use super::{Crowd, Handle};
use crate::geometry::sweep::Walkers;
use std::ops::Deref;

/// A crowd's columns and index, borrowed.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    crowd: &'a Crowd,
}

impl Crowd {
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        View { crowd: self }
    }
}

impl Deref for View<'_> {
    type Target = Crowd;

    #[inline(always)]
    fn deref(&self) -> &Crowd {
        self.crowd
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn slot(self, body: Handle) -> Option<u32> {
        self.bodies.slot(body).ok().map(|slot| slot as u32)
    }

    #[inline(always)]
    pub fn position(self, slot: u32) -> [f32; 2] {
        self.bodies.positions[slot as usize]
    }

    #[inline(always)]
    pub fn radius(self, slot: u32) -> f32 {
        self.bodies.radii[slot as usize]
    }

    #[inline(always)]
    pub fn elevation(self, slot: u32) -> f32 {
        self.bodies.elevations[slot as usize]
    }

    /// A body's walk through the tick.
    #[inline(always)]
    pub fn walker(self, slot: u32) -> Walkers<f32> {
        let before = self.trail.before(&self.bodies.positions)[slot as usize];
        Walkers { before, now: self.position(slot), radius: self.radius(slot) }
    }
}
