//! The defaults that a query takes from its caster.

use crate::crowd::{BodyPose, View};
use crate::geometry::plane::unit_vector;
use crate::hash::scramble;
use crate::{Crowd, Query};

impl Query<'_> {
    #[inline]
    fn caster_pose(&self, crowd: &Crowd) -> Option<BodyPose> {
        crowd.last_known_pose(self.caster?)
    }

    #[inline]
    pub(crate) fn elevation(&self, crowd: &Crowd) -> f32 {
        let given = self.placement.elevation;
        if given.is_nan() { self.caster_pose(crowd).map_or(0.0, |it| it.elevation) } else { given }
    }

    /// The elevation at which the query's lines of sight start.
    #[inline]
    pub(crate) fn eye_level(&self, crowd: &Crowd) -> f32 {
        if !self.eye_level.is_nan() {
            return self.eye_level;
        }
        let elevation = self.elevation(crowd);
        let of_caster = || self.caster_pose(crowd).filter(|it| it.elevation == elevation);
        let height = self.targeting.get_eye_height().or_else(|| Some(of_caster()?.height));
        elevation + height.unwrap_or(0.0)
    }

    /// The query with its caster's facing, if it has no direction of its own.
    #[cold]
    pub(crate) fn turned_as_caster(&self, crowd: &Crowd) -> Self {
        let mut turned = Self { faces_as_caster: false, ..*self };
        if let Some(caster) = self.caster_pose(crowd).filter(|_| self.faces_as_caster) {
            let facing = unit_vector(caster.facing_deg.into());
            turned.placement.frame = turned.placement.frame.with_facing(facing);
        }
        turned
    }

    /// The seed that a body's id is hashed with for a random order. A query cannot advance any
    /// state, so without an explicit seed this hashes whatever may differ from the previous query.
    pub(crate) fn seed_for(&self, view: View, slot: u32) -> u64 {
        if self.has_seed {
            return scramble(self.seed);
        }
        let frame = self.placement.frame;
        let points = [frame.origin(), [frame.cos, frame.sin], view.position(slot)];
        let bits = points.map(|[x, y]| u64::from(x.to_bits()) << 32 | u64::from(y.to_bits()));
        let caster = self.caster_pose(&view).map_or(0, |caster| caster.id);
        bits.into_iter().chain([caster]).fold(scramble(view.ticks), |hash, it| scramble(hash ^ it))
    }
}
