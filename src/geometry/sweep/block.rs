//! Eight discs against one leg.

use super::disc::Disc;
use super::leg::{DiscLanes, Leg};
use crate::geometry::plane::to_f32;
use crate::simd::{BLOCK, Cpu, Lanes, Lanes8, with_lanes};

/// Up to eight discs as a structure of arrays. Unused lanes have a radius of NaN.
pub(super) struct DiscBlock {
    start: [[f32; BLOCK]; 2],
    walk: [[f32; BLOCK]; 2],
    radius: [f32; BLOCK],
}

impl DiscBlock {
    pub(super) const EMPTY: Self =
        Self { start: [[0.0; _]; _], walk: [[0.0; _]; _], radius: [f32::NAN; _] };

    #[inline]
    pub(super) fn of(discs: &[Disc]) -> Self {
        if let [disc] = discs {
            // Broadcast, since a vector load just after scalar stores stalls store forwarding.
            let [start, walk] =
                [disc.start, disc.walk].map(|vector| to_f32(vector).map(|value| [value; _]));
            return Self { start, walk, radius: [disc.radius; _] };
        }
        let mut block = Self::EMPTY;
        for (lane, disc) in discs.iter().enumerate() {
            block.set(lane, to_f32(disc.start), to_f32(disc.walk), disc.radius);
        }
        block
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, start: [f32; 2], walk: [f32; 2], radius: f32) {
        [self.start[0][lane], self.start[1][lane]] = start;
        [self.walk[0][lane], self.walk[1][lane]] = walk;
        self.radius[lane] = radius;
    }

    /// The time of impact in each lane. Never inlined, so that the solver is compiled only once.
    #[inline(never)]
    pub(super) fn solve(&self, cpu: Cpu, leg: &Leg) -> [f32; BLOCK] {
        with_lanes!(cpu, |lanes| {
            let start = [Lanes::load(lanes, &self.start[0]), Lanes::load(lanes, &self.start[1])];
            let walk = [Lanes::load(lanes, &self.walk[0]), Lanes::load(lanes, &self.walk[1])];
            Lanes8::to_array(leg.contact(&DiscLanes {
                start,
                walk,
                radius: Lanes::load(lanes, &self.radius),
            }))
        })
    }
}
