//! The bodies as a structure of arrays, indexed by slot.

use super::body::VACANT;
use super::body_parts::BodyParts;
use super::extras::{Column, Extras};
use crate::storage::storage;
use crate::{Body, Error, Handle, Hit, Layers};

/// The radius of a vacant slot, and of a hole in the index. Every kernel ends in a comparison with
/// the radius, which NaN always fails.
pub(crate) const NO_RADIUS: f32 = f32::NAN;

#[derive(Clone, Default)]
pub(crate) struct Bodies {
    /// x and y are interleaved, so fetching a position by slot touches one cache line.
    pub positions: Vec<[f32; 2]>,
    /// For a body with parts, the bounding radius.
    pub radii: Vec<f32>,
    pub elevations: Vec<f32>,
    pub layers: Vec<Layers>,
    /// A column of their own, so that a bulk move can validate a run of handles with one
    /// comparison.
    pub handles: Vec<Handle>,
    /// The handles again, beside the ids, so that reporting a hit is one copy. In a vacant slot,
    /// the id is the next slot of the free list.
    pub hits: Vec<Hit>,
    pub extras: Extras,
    pub body_parts: Column<Option<BodyParts>>,
    first_vacant: usize,
    len: usize,
}

storage!(Bodies {
    buffers: positions, radii, elevations, layers, handles, hits, extras, body_parts;
    plain: first_vacant, len;
});

impl Bodies {
    pub fn len(&self) -> usize {
        self.len
    }

    /// How many slots there are, vacant ones included.
    pub fn slots(&self) -> usize {
        self.handles.len()
    }

    pub fn reserve(&mut self, bodies: usize) {
        let more = bodies.saturating_sub(self.slots() - self.len);
        self.positions.reserve(more);
        self.radii.reserve(more);
        self.elevations.reserve(more);
        self.layers.reserve(more);
        self.handles.reserve(more);
        self.hits.reserve(more);
    }

    #[inline]
    pub fn slot(&self, handle: Handle) -> Result<usize, Error> {
        let slot = handle.slot();
        if self.handles.get(slot) == Some(&handle) { Ok(slot) } else { Err(Error::NoSuchBody) }
    }

    /// The vacant slots, in the order in which they will be reused.
    #[cfg(feature = "snapshot")]
    pub fn vacant(&self) -> impl Iterator<Item = usize> {
        let next = |&slot: &usize| self.hits.get(slot).map(|vacant| vacant.id as usize);
        std::iter::successors(Some(self.first_vacant), next).take(self.slots() - self.len)
    }

    pub fn occupied(&self) -> impl Iterator<Item = usize> + Clone {
        self.radii.iter().enumerate().filter(|&(_, &radius)| radius >= 0.0).map(|(slot, _)| slot)
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Body {
        let body =
            Body::new(self.hits[slot].id, self.positions[slot]).radius(self.main_radius(slot));
        self.extras.fill_in(slot, body.elevation(self.elevations[slot]).layers(self.layers[slot]))
    }

    #[inline(always)]
    pub fn body_parts(&self, slot: usize) -> Option<&BodyParts> {
        self.body_parts.get_ref(slot)?.as_ref()
    }

    /// The radius of the body's main disc, without its parts.
    #[inline]
    pub fn main_radius(&self, slot: usize) -> f32 {
        self.body_parts(slot).map_or(self.radii[slot], |body_parts| body_parts.radius)
    }

    /// Appends the handle and id of each slot.
    #[inline]
    pub fn report(&self, slots: &[u32], hits: &mut Vec<Hit>) {
        let Some(last) = self.hits.len().checked_sub(1) else { return };
        // A clamp in place of a bounds check lets the loop be unrolled.
        let by_slot = &self.hits[..=last];
        hits.extend(slots.iter().map(|&slot| by_slot[last.min(slot as usize)]));
    }

    #[inline]
    pub fn insert(&mut self, body: &Body, generation: u64) -> Handle {
        let slot = self.first_vacant;
        let handle = Handle::new(slot, generation);
        self.first_vacant = self.hits.get(slot).map_or(slot + 1, |vacant| vacant.id as usize);
        self.len += 1;
        put(&mut self.positions, slot, body.position);
        // A radius of −0 becomes 0.
        put(&mut self.radii, slot, body.radius.abs());
        put(&mut self.elevations, slot, body.elevation);
        put(&mut self.layers, slot, body.layers);
        put(&mut self.handles, slot, handle);
        put(&mut self.hits, slot, Hit { handle, id: body.id });
        self.extras.store(slot, body);
        handle
    }

    pub fn remove(&mut self, slot: usize) {
        self.radii[slot] = NO_RADIUS;
        self.body_parts.set(slot, None);
        self.handles[slot] = VACANT;
        self.hits[slot] = Hit { handle: VACANT, id: self.first_vacant as u64 };
        self.first_vacant = slot;
        self.len -= 1;
    }
}

/// Overwrites a slot of a column, or pushes if the slot is one past the end.
#[inline]
pub(super) fn put<T>(column: &mut Vec<T>, slot: usize, value: T) {
    match column.get_mut(slot) {
        Some(old) => *old = value,
        None => column.push(value),
    }
}
