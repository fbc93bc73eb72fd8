//! The two filters that the overlap loop applies itself: layers and caster.

use crate::crowd::View;
use crate::crowd::index::Block;
use crate::query::LayerFilter;
use crate::simd::{Flags, Ints, Lanes8, Scalar};
use crate::{Handle, Layers};

/// A filter on layers, and a body to spare, as the lanes compare them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LaneFilter {
    any_of: [u32; 2],
    /// What `any_of` leaves of a body that fails it: 0, or without that filter, what nobody has.
    unmet: u32,
    /// Of these layers, a body must have just those of `all_of`.
    filtered: [u32; 2],
    all_of: [u32; 2],
    spared: u32,
}

impl LaneFilter {
    pub const OPEN: Self = Self::of(&LayerFilter::OPEN);

    #[inline(always)]
    pub const fn of(filter @ &LayerFilter { all_of, none_of, .. }: &LayerFilter) -> Self {
        let (any_of, unmet) = match filter.first_any_of() {
            Some(any_of) => (any_of.halves(), 0),
            None => ([0; 2], 1),
        };
        // A layer that is both wanted and barred drops out, so that nobody passes.
        let filtered = Layers::from_bits(all_of.bits() ^ none_of.bits()).halves();
        Self { any_of, unmet, filtered, all_of: all_of.halves(), spared: u32::MAX }
    }

    #[inline(always)]
    pub(super) fn sparing(self, view: View, body: Option<Handle>) -> Self {
        let slot = body.and_then(|body| view.bodies.slot(body).ok());
        Self { spared: slot.map_or(u32::MAX, |slot| slot as u32), ..self }
    }

    #[inline(always)]
    pub(super) fn admits<V: Lanes8>(
        &self,
        lanes: V,
        [low, high]: [V::Ints; 2],
        slots: V::Ints,
    ) -> V::Flags {
        let common = (low & lanes.int(self.any_of[0])) | (high & lanes.int(self.any_of[1]));
        let wrong = ((low & lanes.int(self.filtered[0])) ^ lanes.int(self.all_of[0]))
            | ((high & lanes.int(self.filtered[1])) ^ lanes.int(self.all_of[1]));
        wrong.eq(lanes.int(0)) & common.ne(lanes.int(self.unmet)) & slots.ne(lanes.int(self.spared))
    }

    #[inline(always)]
    pub(super) fn admits_of<V: Lanes8>(
        &self,
        lanes: V,
        Block { layers, slot, .. }: &Block,
    ) -> V::Flags {
        self.admits(lanes, [lanes.ints(layers[0]), lanes.ints(layers[1])], lanes.ints(*slot))
    }

    /// Whether one body passes.
    #[inline]
    pub(super) fn admits_slot(&self, view: View, slot: u32) -> bool {
        let lanes = Scalar::default();
        let layers = view.bodies.layers[slot as usize].halves().map(|half| lanes.int(half));
        self.admits(lanes, layers, lanes.int(slot)).any()
    }

    /// Holes, and bodies that are out already, all fetch the first slot, which is in cache.
    #[inline(always)]
    pub(super) fn slots_to_fetch<V: Lanes8>(&self, lanes: V, block: &Block) -> V::Ints {
        let is_wanted = self.admits_of(lanes, block) & lanes.load(&block.radius).ge(0.0);
        lanes.ints(block.slot).when(is_wanted, lanes.int(0))
    }
}
