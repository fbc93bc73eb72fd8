//! The narrow phase: one file per primitive, each generic over the SIMD width.
//!
//! A primitive's `touches` is the overlap test against discs. Its `entry` is the time of impact of
//! moving discs that start outside it.

mod kernel;
mod parts;
mod polygon;
pub(super) mod ray;
mod rect;
pub(super) mod ring;
mod sector;

use super::plane::squared_length;
use super::{Frame, SLACK};
pub(crate) use kernel::Kernel;
pub(crate) use parts::{Part, Parts, Primitive};
pub(crate) use polygon::Polygon;
pub(crate) use rect::Rect;
pub(crate) use ring::{Circle, Ring};
pub(crate) use sector::{Sector, SlackSector};

/// The commonest shapes have a specialised kernel, which skips the work for offsets, holes and
/// unions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AnyKernel<'a> {
    Circle(Circle),
    Sector(SlackSector),
    Rect(Rect),
    Parts(Parts<'a>),
}

impl AnyKernel<'_> {
    pub const KINDS: usize = 4;

    #[inline(always)]
    pub fn kind(&self) -> usize {
        match self {
            Self::Circle(_) => 0,
            Self::Sector(_) => 1,
            Self::Rect(_) => 2,
            Self::Parts(_) => 3,
        }
    }
}

/// Evaluates `$body` with `$kernel` bound to the concrete kernel, so that its loops are
/// monomorphised for each.
macro_rules! with_kernel {
    ($any:expr, |$kernel:ident| $body:expr) => {
        match $any {
            $crate::geometry::kernels::AnyKernel::Circle($kernel) => $body,
            $crate::geometry::kernels::AnyKernel::Sector($kernel) => $body,
            $crate::geometry::kernels::AnyKernel::Rect($kernel) => $body,
            $crate::geometry::kernels::AnyKernel::Parts($kernel) => $body,
        }
    };
}
pub(crate) use with_kernel;
