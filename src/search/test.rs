//! The second stage, and the hottest loop: blocks of bodies against a shape, layers and caster.
//!
//! In plain words: for each body, if the shape touches it and its layers pass and it is not the
//! caster, append its slot. Here that is done for eight at once, and a whole block is written
//! whatever was hit, so the loop has no branch to guess.

use super::{Near, Search};
use crate::crowd::View;
use crate::crowd::index::{Block, Place};
use crate::geometry::Frame;
use crate::geometry::kernels::{Kernel, with_kernel};
use crate::geometry::plane::squared_length;
use crate::list::List;
use crate::query::LayerFilter;
use crate::simd::{BLOCK, Eight, Flags, Ints, Lanes, Scalar, with_lanes};
use crate::{Handle, Layers, Query, reference};

/// A filter on layers, and a body to spare, as the lanes compare them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LaneFilter {
    any_of: [u32; 2],
    /// What `any_of` leaves of a body that fails it: 0, or without that filter, what nobody has.
    unmet: u32,
    /// Of these layers, a body must have just those of `all_of`.
    judged: [u32; 2],
    all_of: [u32; 2],
    spared: u32,
}

impl LaneFilter {
    pub(super) const OPEN: Self = Self::of(&LayerFilter::OPEN);

    #[inline(always)]
    pub const fn of(&LayerFilter { any_of, all_of, none_of }: &LayerFilter) -> Self {
        let (any_of, unmet) = match any_of {
            Some(any_of) => (any_of.halves(), 0),
            None => ([0; 2], 1),
        };
        // A layer that is both wanted and barred drops out, so that nobody passes.
        let judged = Layers::from_bits(all_of.bits() ^ none_of.bits()).halves();
        Self { any_of, unmet, judged, all_of: all_of.halves(), spared: u32::MAX }
    }

    #[inline(always)]
    pub(super) fn sparing(self, view: View, body: Option<Handle>) -> Self {
        let slot = body.and_then(|body| view.bodies.slot(body).ok());
        Self { spared: slot.map_or(u32::MAX, |slot| slot as u32), ..self }
    }

    #[inline(always)]
    pub(super) fn admits<V: Eight>(
        &self,
        lanes: V,
        [low, high]: [V::Ints; 2],
        slots: V::Ints,
    ) -> V::Flags {
        let common = (low & lanes.int(self.any_of[0])) | (high & lanes.int(self.any_of[1]));
        (low & lanes.int(self.judged[0])).eq(lanes.int(self.all_of[0]))
            & (high & lanes.int(self.judged[1])).eq(lanes.int(self.all_of[1]))
            & !(common.eq(lanes.int(self.unmet)) | slots.eq(lanes.int(self.spared)))
    }
}

/// One cast, as the loop needs it.
#[derive(Clone, Copy)]
pub(super) struct Test<K> {
    pub frame: Frame,
    pub kernel: K,
    pub filter: LaneFilter,
    /// What a body's radius is multiplied by.
    pub radius_share: f32,
}

impl<K: Kernel> Test<K> {
    #[inline(always)]
    pub fn run<'a, V: Eight, const KEYED: bool>(
        self,
        lanes: V,
        blocks: impl ExactSizeIterator<Item = &'a Block>,
        found: &mut List,
        keys: &mut List,
    ) {
        let Self { frame, kernel, filter, radius_share } = self;
        let (start, room, mut len) = (found.len(), BLOCK * blocks.len(), 0);
        let (slots_out, keys_out) = (found.room(start, room), keys.room(start, room));
        for block in blocks {
            let (at, slots) =
                ([lanes.load(&block.x), lanes.load(&block.y)], lanes.ints(block.slot));
            let layers = [lanes.ints(block.layers[0]), lanes.ints(block.layers[1])];
            let touched = kernel.hits(&frame, at, lanes.load(&block.radius) * radius_share);
            let bits = (touched & filter.admits(lanes, layers, slots)).bits() as u8;
            slots_out[len..len + BLOCK].copy_from_slice(&slots.pack(bits));
            if KEYED {
                let squared = squared_length([at[0] - frame.x, at[1] - frame.y]);
                keys_out[len..len + BLOCK].copy_from_slice(&squared.to_ints().pack(bits));
            }
            len += bits.count_ones() as usize;
        }
        found.set_len(start + len);
    }
}

/// Touches every body, wherever the block has it.
#[derive(Clone, Copy)]
struct Everywhere;

impl Kernel for Everywhere {
    #[inline(always)]
    fn hits<V: Lanes>(&self, _: &Frame, _: [V; 2], radius: V) -> V::Flags {
        radius.ge(0.0)
    }
}

impl Search {
    #[inline]
    pub(super) fn test<const KEYED: bool>(&mut self, view: View, query: &Query, near: Near) {
        let filter = LaneFilter::of(&query.layers()).sparing(view, query.spared());
        if !view.index.has_positions {
            self.line_up_near(view, filter, near);
            return self.test_lineup::<KEYED>(view, query);
        }
        with_lanes!(view.cpu, |lanes| {
            let (frame, radius_share) = (query.placement.frame, query.targeting.radius_share());
            with_kernel!(query.shape.kernel(query.placement.aim), |kernel| {
                let test = Test { frame, kernel, filter, radius_share };
                self.test_near::<_, KEYED>(lanes, view, test, near);
            });
        });
    }

    #[inline(always)]
    pub(super) fn test_near<V: Eight, const KEYED: bool>(
        &mut self,
        lanes: V,
        view: View,
        test: Test<impl Kernel>,
        near: Near,
    ) {
        let places = self.blocks[near.start as usize..near.end as usize].iter();
        let blocks = places.map(|&place| view.index.block(Place(place)));
        test.run::<V, KEYED>(lanes, blocks, &mut self.found, &mut self.keys);
    }

    /// Lines up the bodies `near` that pass the filter.
    #[inline(never)]
    pub(super) fn line_up_near(&mut self, view: View, filter: LaneFilter, near: Near) {
        let start = self.found.len();
        let test = Test { frame: Frame::IDENTITY, kernel: Everywhere, filter, radius_share: 1.0 };
        with_lanes!(view.cpu, |lanes| self.test_near::<_, false>(lanes, view, test, near));
        self.line_up(view, start);
    }

    /// Moves the bodies from `start` on out of `found`, into blocks of their own.
    #[inline]
    pub(super) fn line_up(&mut self, view: View, start: usize) {
        let Self { found, lineup, .. } = self;
        lineup.clear();
        lineup.resize((found.len() - start).div_ceil(BLOCK), Block::EMPTY);
        for (block, slots) in lineup.iter_mut().zip(found[start..].chunks(BLOCK)) {
            for (lane, &slot) in slots.iter().enumerate() {
                block.set_position(lane, view.position(slot));
                (block.radius[lane], block.slot[lane]) = (view.radius(slot), slot);
            }
        }
        found.set_len(start);
    }

    #[inline(never)]
    pub(super) fn test_lineup<const KEYED: bool>(&mut self, view: View, query: &Query) {
        let (frame, radius_share) = (query.placement.frame, query.targeting.radius_share());
        with_lanes!(view.cpu, |lanes| {
            with_kernel!(query.shape.kernel(query.placement.aim), |kernel| {
                let test = Test { frame, kernel, filter: LaneFilter::OPEN, radius_share };
                test.run::<_, KEYED>(lanes, self.lineup.iter(), &mut self.found, &mut self.keys);
            });
        });
    }
}

/// Whether the shape touches one body, whatever the filters say.
pub(crate) fn touches(view: View, query: &Query, slot: u32) -> bool {
    let Query { shape, placement, targeting, .. } = query;
    let (at, radius) = (view.position(slot), view.radius(slot) * targeting.radius_share());
    if view.cpu.is_reference() {
        return reference::hits(shape, placement, at, radius);
    }
    let splat = |value: f32| Scalar::default().splat(value);
    with_kernel!(shape.kernel(placement.aim), |kernel| {
        kernel.hits(&placement.frame, at.map(splat), splat(radius)).any()
    })
}
