//! The defaults that a query takes from its caster.

use crate::SightFrom;
use crate::crowd::{BodyPose, View};
use crate::geometry::plane::unit_vector;
use crate::hash::scramble;
use crate::walls::Eye;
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

    /// The elevation of the eye above the query's own position, at which a sweep also flies.
    #[inline]
    pub(crate) fn eye_level(&self, crowd: &Crowd) -> f32 {
        let clearance = crowd.map().clearance();
        if !self.viewpoint.is_default() {
            return self.viewpoint.elevation + self.viewpoint.eye_height.max(clearance);
        }
        let elevation = self.elevation(crowd);
        let of_caster = || self.caster_pose(crowd).filter(|it| it.elevation == elevation);
        let height = self.targeting.get_eye_height().or_else(|| Some(of_caster()?.height));
        elevation + height.unwrap_or(0.0).max(clearance)
    }

    /// Where the query's lines of sight start.
    #[inline]
    pub(crate) fn eye(&self, view: View) -> Eye {
        let layers = self.targeting.get_wall_layers();
        let eye =
            Eye { position: self.placement.position(), elevation: self.eye_level(&view), layers };
        if self.targeting.sight_from == SightFrom::Cast { eye } else { self.casters_eye(view, eye) }
    }

    #[inline(never)]
    fn casters_eye(&self, view: View, own: Eye) -> Eye {
        // The caster is never rewound, but at a contact it is part of the way through its walk.
        let is_in_flight = !self.viewpoint.is_default();
        let view =
            if is_in_flight && view.ticks_back == 0 { view } else { view.with_ticks_back(0) };
        let slot = self.caster.and_then(|caster| view.slot(caster));
        let Some(caster) = self.caster_pose(&view).filter(|_| slot.is_some() || !is_in_flight)
        else {
            return if is_in_flight {
                Eye { position: self.viewpoint.position, ..own }
            } else {
                own
            };
        };
        let height = self.targeting.get_eye_height().unwrap_or(caster.height);
        Eye {
            position: slot.map_or(caster.position, |slot| view.position(slot)),
            elevation: caster.elevation + height.max(view.map().clearance()),
            ..own
        }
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

    /// Hashes a body's slot and id into its key in a random order. A query cannot advance any
    /// state, so without an explicit seed this hashes whatever may differ from the previous query.
    #[inline(always)]
    pub(crate) fn random_keys(&self, view: View) -> impl Fn(u32, u64) -> u64 {
        let bits = |[x, y]: [f32; 2]| u64::from(x.to_bits()) << 32 | u64::from(y.to_bits());
        let frame = self.placement.frame;
        let (seed, caster) = if self.has_seed {
            (scramble(self.seed), None)
        } else {
            let pose = [frame.origin(), [frame.cos, frame.sin]].map(bits);
            let seed = pose.into_iter().fold(scramble(view.ticks), |hash, it| scramble(hash ^ it));
            (seed, Some(self.caster_pose(&view).map_or(0, |caster| caster.id)))
        };
        move |slot, id| {
            let with_body = |caster| scramble(scramble(seed ^ bits(view.position(slot))) ^ caster);
            scramble(caster.map_or(seed, with_body) ^ id)
        }
    }
}
