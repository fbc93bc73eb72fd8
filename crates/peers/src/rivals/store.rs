//! What a rival's index must do.

use super::area::{Area, Region};
use super::collect::{AllHits, Collector};
use hitmask_scenes::{Armies, Body, Move, Simulation};

/// Keeps the bodies, and finds those that may touch a region.
pub trait Store: 'static {
    /// Walks some bodies, then makes others jump, and brings the index up to date.
    /// A position that is not finite is refused.
    fn update(&mut self, walks: &[Move], jumps: &[Move]);

    /// Makes the next searches find the bodies where they were. It is called with a lag only on a
    /// store that has a history.
    #[inline(always)]
    fn rewind(&mut self, _lag_ms: u16) {}

    /// Offers, once each, at least every body of `layers` that touches `region`, and none of
    /// another layer.
    fn search(&mut self, region: &impl Region, layers: u64, collector: &mut impl Collector);
}

/// Lists the bodies of `layers` that touch the area, in a `buffer` that is longer than the crowd.
// Not inlined, so that each shape's loops have the registers to themselves. And a crate's own
// search is inlined only if it has one caller, without which `static_aabb` is half as fast.
#[inline(never)]
pub fn touching<'a>(
    store: &mut impl Store,
    area: impl Area,
    layers: u64,
    buffer: &'a mut [u32],
) -> &'a mut [u32] {
    let mut collector = AllHits { area, buffer, kept: 0 };
    store.search(&area, layers, &mut collector);
    &mut collector.buffer[..collector.kept]
}

/// Whether the store knows of layers. With many, one search and a filter can beat several searches.
#[derive(Clone, Copy, PartialEq)]
pub enum Layers {
    /// The store keeps the layers apart. In a real zone it knows only the factions, which never
    /// change.
    Apart,
    /// The store has every body in the first layer.
    Together,
}

impl Layers {
    /// Builds a store of the scene's bodies.
    pub fn fill<S>(self, start: &Simulation, store: impl FnOnce(&[Body], Classes) -> S) -> S {
        let scene = start.scene();
        let count = match self {
            Self::Apart if scene.is_real_zone() => Armies::FACTIONS,
            Self::Apart => scene.layers,
            Self::Together => 1,
        };
        let known = |&body: &Body| match self {
            Self::Apart => Body { layers: body.layers & u64::MAX >> (64 - count), ..body },
            Self::Together => Body { layers: 1, ..body },
        };
        let bodies: Vec<_> = start.bodies().iter().map(known).collect();
        let ordinary_radius = scene.radius[1] * scene.scale;
        store(&bodies, Classes { layers: count as usize, ordinary_radius })
    }
}

/// Sorts bodies into classes that are best kept apart: by layer, and by size, since an index of
/// centres must widen every query by its greatest radius.
#[derive(Clone, Copy)]
pub struct Classes {
    pub layers: usize,
    /// Bodies with a greater radius are large.
    pub ordinary_radius: f32,
}

impl Classes {
    /// Two for each layer: the ordinary bodies' at `2 * layer`, then the large ones'.
    pub fn count(&self) -> usize {
        2 * self.layers
    }

    pub fn of(&self, body: &Body) -> usize {
        assert!(body.layers.is_power_of_two(), "the rivals know one layer a body");
        2 * body.layers.trailing_zeros() as usize + usize::from(body.radius > self.ordinary_radius)
    }
}

/// The numbers of the bits that are set, such as those of layers.
#[inline(always)]
pub fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let lowest = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            lowest
        })
    })
}
