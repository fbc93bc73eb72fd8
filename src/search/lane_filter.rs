//! The two filters that the overlap loop applies itself: layers and caster.

use crate::crowd::View;
use crate::crowd::index::Block;
use crate::query::LayerFilter;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, Scalar, per_lane};
use crate::{Handle, Layers};

/// A layer filter and one slot to skip, prepared for SIMD. Layers are split into 32-bit halves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LaneFilter {
    any_of: [u32; 2],
    /// A body fails if `layers & any_of` equals this. It is 0, or 1 if there is no `any_of`, which
    /// then never matches.
    any_of_failure: u32,
    /// A body passes if `layers & mask == all_of`, which tests `all_of` and `none_of` at once.
    mask: [u32; 2],
    all_of: [u32; 2],
    spared_slot: u32,
}

impl LaneFilter {
    pub const OPEN: Self = Self::of(&LayerFilter::OPEN);

    #[inline(always)]
    pub const fn of(filter @ &LayerFilter { all_of, none_of, .. }: &LayerFilter) -> Self {
        let (any_of, any_of_failure) = match filter.first_any_of() {
            Some(any_of) => (any_of.halves(), 0),
            None => ([0; 2], 1),
        };
        // A layer that is both required and excluded drops out of the mask, so that no body passes.
        let mask = Layers::from_bits(all_of.bits() ^ none_of.bits()).halves();
        Self { any_of, any_of_failure, mask, all_of: all_of.halves(), spared_slot: u32::MAX }
    }

    #[inline(always)]
    pub(super) fn sparing(self, view: View, body: Option<Handle>) -> Self {
        let slot = body.and_then(|body| view.bodies.slot(body).ok());
        Self { spared_slot: slot.map_or(u32::MAX, |slot| slot as u32), ..self }
    }

    #[inline(always)]
    pub(super) fn admits<V: Lanes8>(
        &self,
        lanes: V,
        [low, high]: [V::Ints; 2],
        slots: V::Ints,
    ) -> V::Flags {
        let common = (low & lanes.int(self.any_of[0])) | (high & lanes.int(self.any_of[1]));
        let wrong = ((low & lanes.int(self.mask[0])) ^ lanes.int(self.all_of[0]))
            | ((high & lanes.int(self.mask[1])) ^ lanes.int(self.all_of[1]));
        wrong.eq(lanes.int(0))
            & common.ne(lanes.int(self.any_of_failure))
            & slots.ne(lanes.int(self.spared_slot))
    }

    #[inline(always)]
    pub(super) fn admits_block<V: Lanes8>(
        &self,
        lanes: V,
        Block { layers, slot, .. }: &Block,
    ) -> V::Flags {
        self.admits(lanes, [lanes.ints(layers[0]), lanes.ints(layers[1])], lanes.ints(*slot))
    }

    /// Whether a single body passes.
    #[inline]
    pub(super) fn admits_slot(&self, view: View, slot: u32) -> bool {
        let lanes = Scalar::default();
        let layers = view.bodies.layers[slot as usize].halves().map(|half| lanes.int(half));
        self.admits(lanes, layers, lanes.int(slot)).any()
    }

    /// The slots whose positions to fetch. Holes and rejected bodies get slot 0, which stays in
    /// cache.
    #[inline(always)]
    pub(super) fn slots_to_fetch<V: Lanes8>(&self, lanes: V, block: &Block) -> V::Ints {
        let is_wanted = self.admits_block(lanes, block) & lanes.load(&block.radius).ge(0.0);
        lanes.ints(block.slot).when(is_wanted, lanes.int(0))
    }
}

/// The whole of a layer filter, for bodies that are given by their slots.
#[inline(always)]
pub(super) fn passes_layers<V: Lanes8>(
    lanes: V,
    view: View,
    filter: &LayerFilter,
    slots: [u32; BLOCK],
) -> V::Flags {
    let halves = per_lane(|lane| view.bodies.layers[slots[lane] as usize].halves());
    let [low, high] = lanes.unzip(bytemuck::must_cast(halves));
    let (layers, slots) = ([low.to_ints(), high.to_ints()], lanes.ints(slots));
    let mut passed = LaneFilter::of(filter).admits(lanes, layers, slots);
    for &set in filter.any_of().iter().skip(1) {
        let filter = LaneFilter::of(&LayerFilter::OPEN.with_any_of(set));
        passed = passed & filter.admits(lanes, layers, slots);
    }
    passed
}
