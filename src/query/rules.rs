//! A skill's targeting together with what one cast adds to it, applied to bodies.

use super::Rank;
use super::fetch::pick;
use crate::crowd::Bodies;
use crate::lanes::{BLOCK, Flags, Lanes, vectors};
use crate::layers::LayerFilter;
use crate::pose::Placement;
use crate::{Handle, HitBy, Layers, Order, Targeting, Verdict};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub targeting: Targeting,
    pub layers: LayerFilter,
    pub caster: Option<Handle>,
    pub seed: u64,
}

impl Rules {
    pub const OPEN: Self =
        Self { targeting: Targeting::new(), layers: LayerFilter::OPEN, caster: None, seed: 0 };

    #[inline(always)]
    pub fn admits(&self, layers: Layers) -> bool {
        self.targeting.layers.admits(layers) & self.layers.admits(layers)
    }

    #[inline(always)]
    pub fn filters(&self) -> [&LayerFilter; 2] {
        [&self.targeting.layers, &self.layers]
    }

    /// The body that is spared for being the caster.
    #[inline(always)]
    pub fn spared(&self) -> Option<Handle> {
        self.caster.filter(|_| !self.targeting.hits_caster)
    }

    /// What a body's radius is multiplied by.
    #[inline(always)]
    pub fn radius_share(&self) -> f32 {
        if self.targeting.hit_by == HitBy::Body { 1.0 } else { 0.0 }
    }

    /// A bit for each slot whose body passes the elevation filter, and, if `check_layers`, those
    /// on layers.
    #[inline(always)]
    pub fn sift<V: Lanes>(
        &self,
        lanes: V,
        bodies: &Bodies,
        slots: &[u32; BLOCK],
        elevation: f32,
        check_layers: bool,
    ) -> u8 {
        let mut passed = u8::MAX;
        if check_layers {
            for (lane, &slot) in slots.iter().enumerate() {
                passed ^= u8::from(!self.admits(bodies.layers[slot as usize])) << lane;
            }
        }
        if self.targeting.limits_elevation() {
            let elevations = pick(&bodies.elevations, slots);
            let mut level = 0;
            for at in vectors::<V>(BLOCK) {
                let rise = lanes.load(&elevations[at..]) - elevation;
                level |=
                    (rise.le(self.targeting.above) & rise.ge(-self.targeting.below)).bits() << at;
            }
            passed &= level as u8;
        }
        passed
    }

    /// The first filter that a body fails.
    pub fn objection(&self, bodies: &Bodies, slot: usize, elevation: f32) -> Option<Verdict> {
        let Targeting { above, below, .. } = self.targeting;
        let rise = bodies.elevations[slot] - elevation;
        if self.spared() == Some(bodies.handles[slot]) {
            Some(Verdict::Caster)
        } else if !self.admits(bodies.layers[slot]) {
            Some(Verdict::WrongLayer)
        } else if rise > above {
            Some(Verdict::TooHigh { by: rise - above })
        } else if rise < -below {
            Some(Verdict::TooLow { by: -below - rise })
        } else {
            None
        }
    }

    #[inline]
    pub fn rank(&self, bodies: &Bodies, placement: &Placement, slot: u32) -> Rank {
        let id = bodies.hits[slot as usize].id;
        let squared_distance = placement.squared_distance(bodies.positions[slot as usize]);
        Rank { key: self.key(squared_distance, id), id, slot }
    }

    #[inline]
    pub fn key(&self, squared_distance: f64, id: u64) -> u64 {
        // Floats that are not negative order as their bits do.
        match self.targeting.order {
            Order::Any | Order::Nearest => squared_distance.to_bits(),
            Order::Farthest => !squared_distance.to_bits(),
            Order::Id => 0,
            Order::Random => scramble(scramble(self.seed) ^ id),
        }
    }
}

/// SplitMix64's step. Stored replays depend on it, so it must never change.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}
