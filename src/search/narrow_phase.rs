//! The exact overlap and time-of-impact tests on loose discs, by the kernels or by the reference.

use crate::geometry::Placement;
use crate::geometry::kernels::{Kernel, with_kernel};
use crate::geometry::plane::to_f32;
use crate::geometry::sweep::{Disc, Leg};
use crate::simd::{BLOCK, Cpu, Flags, Lanes, Scalar, per_lane};
use crate::{Shape, reference};

/// Whether a shape touches any of these discs, each a centre relative to the shape and a radius.
pub(super) fn overlaps_any(
    cpu: Cpu,
    shape: &Shape,
    placement: &Placement,
    discs: &[([f64; 2], f32)],
) -> bool {
    let placement = placement.moved_to([0.0; 2]);
    if cpu.is_reference() {
        return discs
            .iter()
            .any(|&(centre, radius)| reference::hits(shape, &placement, centre, radius));
    }
    discs.chunks(BLOCK).any(|discs| {
        let mut columns = [[f32::NAN; BLOCK]; 3];
        for (lane, &(centre, radius)) in discs.iter().enumerate() {
            [columns[0][lane], columns[1][lane]] = to_f32(centre);
            columns[2][lane] = radius;
        }
        let [x, y, radius] = columns.each_ref().map(|column| Scalar::default().load(column));
        with_kernel!(shape.kernel(&placement), |kernel| {
            kernel.hits(&placement.frame, [x, y], radius).any()
        })
    })
}

/// The time of impact, as progress along the leg, with each of up to [`BLOCK`] discs. A miss is
/// infinity.
#[inline]
pub(super) fn times_of_impact(cpu: Cpu, leg: &Leg, discs: &[Disc]) -> [f32; BLOCK] {
    if cpu.is_reference() {
        return per_lane(|lane| {
            discs.get(lane).map_or(f32::INFINITY, |&disc| reference::contact(leg, disc))
        });
    }
    leg.contacts(cpu, discs)
}
