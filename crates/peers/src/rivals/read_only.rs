//! The limit of any scan: reading its three columns, with the widest vectors that the CPU has.

use crate::engine::Scanner;
use fearless_simd::{Level, Simd, dispatch, prelude::*};
use hitmask_scenes::{Body, Scan};
use std::hint::black_box;

/// Four cache lines of a column. Aligned, so that no load straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([f32; BLOCK]);

const BLOCK: usize = 64;
/// Sums for each column, so that the loads never wait for an addition.
const SUMS: usize = 4;

pub struct ReadOnly {
    level: Level,
    columns: [Vec<Block>; 3],
}

impl ReadOnly {
    pub fn new(scan: &Scan) -> Self {
        let column = |value: fn(&Body) -> f32| {
            let block = |bodies: &[Body]| {
                Block(std::array::from_fn(|lane| bodies.get(lane).map_or(0.0, value)))
            };
            scan.bodies.chunks(BLOCK).map(block).collect()
        };
        Self {
            level: Level::new(),
            columns: [
                column(|body| body.position[0]),
                column(|body| body.position[1]),
                column(|body| body.radius),
            ],
        }
    }

    /// How wide the vectors are on this CPU.
    pub fn instructions() -> String {
        fn lanes<S: Simd>(_: S) -> usize {
            S::f32s::LEN
        }
        format!("{} lanes", dispatch!(Level::new(), simd => lanes(simd)))
    }

    fn total(&self) -> f32 {
        dispatch!(self.level, simd => sum(simd, &self.columns))
    }
}

#[inline(always)]
fn sum<S: Simd>(simd: S, [xs, ys, radii]: &[Vec<Block>; 3]) -> f32 {
    let lanes = S::f32s::LEN;
    let zero = S::f32s::splat(simd, 0.0);
    let mut sums = [[zero; SUMS]; 3];
    for ((x, y), radius) in xs.iter().zip(ys).zip(radii) {
        for vector in 0..BLOCK / lanes {
            for (sums, Block(values)) in sums.iter_mut().zip([x, y, radius]) {
                sums[vector % SUMS] +=
                    S::f32s::from_slice(simd, &values[vector * lanes..][..lanes]);
            }
        }
    }
    let mut total = zero;
    for &sum in sums.as_flattened() {
        total += sum;
    }
    total.reduce_sum()
}

impl Scanner for ReadOnly {
    fn scan(&mut self) {
        black_box(self.total());
    }

    fn report(&self) -> Option<Vec<u64>> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hitmask_scenes::Shape;

    #[test]
    fn every_value_is_read() {
        let mut scan = Scan::new(Shape::Circle { radius: 1.0 }, 1_000, 1);
        scan.bodies.fill(Body { position: [1.0, 2.0], radius: 4.0, ..Body::default() });
        assert_eq!(ReadOnly::new(&scan).total(), 7_000.0);
    }
}
