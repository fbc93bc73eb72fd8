//! The tests on a vector of bodies: one file a shape, each written once for any width.
//!
//! A shape's `touches` says whether a disc overlaps it. Its `entry` says when a moving disc that
//! starts clear of it first does.

mod corridor;
mod leg;
mod parts;
mod polygon;
mod ray;
mod rect;
mod ring;
mod sector;

use crate::lanes::Lanes;
pub(crate) use corridor::Corridor;
pub(crate) use leg::{Leg, Sweeper, Walkers};
pub(crate) use parts::{Part, Parts, Primitive};
pub(crate) use polygon::Polygon;
pub(crate) use rect::Rect;
pub(crate) use ring::{Circle, Ring};
pub(crate) use sector::{Sector, SlackSector};

/// How much a shape is grown, as a share of its reach. Rounding then cannot open a closed edge,
/// and the answer stays well inside the promised band of 1e-5.
pub(crate) const SLACK: f32 = 2e-6;

/// An origin and a facing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub x: f32,
    pub y: f32,
    pub cos: f32,
    pub sin: f32,
}

impl Frame {
    pub const IDENTITY: Self = Self { x: 0.0, y: 0.0, cos: 1.0, sin: 0.0 };

    /// Subtracting comes before turning, which keeps the accuracy far from the world's origin.
    #[inline(always)]
    pub fn local<V: Lanes>(&self, [x, y]: [V; 2]) -> [V; 2] {
        self.unturned([x - self.x, y - self.y])
    }

    #[inline(always)]
    pub fn unturned<V: Lanes>(&self, [x, y]: [V; 2]) -> [V; 2] {
        [x * self.cos + y * self.sin, y * self.cos - x * self.sin]
    }
}

/// A whole shape, slack included, ready for the lanes.
pub(crate) trait Kernel: Copy + Default {
    /// Which of these bodies does the shape hit when it stands in `frame`?
    fn hits<V: Lanes>(&self, frame: &Frame, at: [V; 2], radius: V) -> V::Flags;
}

/// The commonest shapes have a kernel of their own, which pays for no offset, hole or union.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AnyKernel<'a> {
    Circle(Circle),
    Sector(SlackSector),
    Rect(Rect),
    Parts(Parts<'a>),
}

/// Evaluates `$body` with `$kernel` bound to the concrete kernel, so that loops in it are
/// compiled once for each.
macro_rules! with_kernel {
    ($any:expr, |$kernel:ident| $body:expr) => {
        match $any {
            $crate::kernels::AnyKernel::Circle($kernel) => $body,
            $crate::kernels::AnyKernel::Sector($kernel) => $body,
            $crate::kernels::AnyKernel::Rect($kernel) => $body,
            $crate::kernels::AnyKernel::Parts($kernel) => $body,
        }
    };
}
pub(crate) use with_kernel;

#[inline(always)]
fn squared_length<V: Lanes>([x, y]: [V; 2]) -> V {
    x * x + y * y
}
