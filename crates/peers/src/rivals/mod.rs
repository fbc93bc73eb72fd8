//! The engines that hitmask is held against. In the tick scenes they differ only in their
//! [`Store`], which finds the candidates; the test and everything after it is the same for all.

mod area;
mod collect;
mod grid;
mod naive;
mod peer;
mod polygon;
mod read_only;
mod rival;
mod sweep;
mod variants;

pub use naive::NaiveScan;
pub use read_only::ReadOnly;
pub use variants::{enter, untuned_grid};

use area::Region;
use collect::Collector;
use hitmask_scenes::{Body, Move, Point};

/// Keeps the bodies, and finds those that may touch a region.
pub trait Store: 'static {
    /// Walks some bodies, then makes others jump, and brings the index up to date.
    /// A position that is not finite is refused.
    fn update(&mut self, walks: &[Move], jumps: &[Move]);

    /// Offers, once each, at least every body of `layers` that touches `region`, and none of
    /// another layer.
    fn search(&mut self, region: &impl Region, layers: u64, collector: &mut impl Collector);
}

/// What the test needs of a body, in a quarter of a cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Disc {
    pub position: Point,
    pub radius: f32,
    pub body: u32,
}

fn discs_of(bodies: &[Body]) -> impl Iterator<Item = Disc> {
    (0..).zip(bodies).map(|(number, body)| Disc {
        position: body.position,
        radius: body.radius,
        body: number,
    })
}

/// Sorts bodies into classes that are best kept apart: by layer, and by size, since an index of
/// centres must widen every query by its greatest radius.
#[derive(Clone, Copy)]
pub struct Classes {
    layers: usize,
    /// Bodies with a greater radius are large.
    ordinary_radius: f32,
}

impl Classes {
    /// Two for each layer: the ordinary bodies' at `2 * layer`, then the large ones'.
    fn count(&self) -> usize {
        2 * self.layers
    }

    fn of(&self, body: &Body) -> usize {
        assert!(body.layers.is_power_of_two(), "the rivals know one layer a body");
        2 * body.layers.trailing_zeros() as usize + usize::from(body.radius > self.ordinary_radius)
    }
}

/// The numbers of the layers in a set.
#[inline(always)]
fn each_layer(mut layers: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (layers != 0).then(|| {
            let lowest = layers.trailing_zeros() as usize;
            layers &= layers - 1;
            lowest
        })
    })
}

#[inline(always)]
fn is_finite([x, y]: Point) -> bool {
    // Zero times an infinity or a NaN is a NaN: one comparison for both axes.
    !(0.0 * x * y).is_nan()
}

#[inline(always)]
fn squared_distance(a: Point, b: Point) -> f32 {
    let (dx, dy) = (a[0] - b[0], a[1] - b[1]);
    dx * dx + dy * dy
}

/// `f32::max` spends three more instructions on NaNs, which never get this far.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
