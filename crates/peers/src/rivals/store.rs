//! What a rival's index must do.

use super::area::Region;
use super::collect::Collector;
use hitmask_scenes::{Body, Move};

/// Keeps the bodies, and finds those that may touch a region.
pub trait Store: 'static {
    /// Walks some bodies, then makes others jump, and brings the index up to date.
    /// A position that is not finite is refused.
    fn update(&mut self, walks: &[Move], jumps: &[Move]);

    /// Offers, once each, at least every body of `layers` that touches `region`, and none of
    /// another layer.
    fn search(&mut self, region: &impl Region, layers: u64, collector: &mut impl Collector);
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

/// The numbers of the layers in a set.
#[inline(always)]
pub fn each_layer(mut layers: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (layers != 0).then(|| {
            let lowest = layers.trailing_zeros() as usize;
            layers &= layers - 1;
            lowest
        })
    })
}
