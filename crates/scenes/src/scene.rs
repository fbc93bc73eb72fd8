//! The description of a load.

use crate::{Areas, Armies, Lag, Parties, SkillMix, Span, Volley};

/// A crowd, how it moves and what it casts. The default is the scene `siege`.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// How many bodies there are, at every tick.
    pub bodies: usize,
    /// Bodies start in the square from the origin to this far along each axis.
    pub map_side: f32,
    /// How many equal Gaussian clusters there are.
    pub clusters: usize,
    /// A cluster's standard deviation along each axis.
    pub sigma: f32,
    /// The share of bodies that start in a cluster. The others start anywhere.
    pub clustered_share: f32,
    /// The radius of an ordinary body.
    pub radius: Span,
    /// One body in this many is large, starting with the first. With 0, none is.
    pub large_every: usize,
    /// The radius of a large body.
    pub large_radius: Span,
    /// Elevations are whole numbers from 0 to this, before scaling.
    pub height: u16,
    /// How many layers share the bodies equally, from 1 to 64.
    pub layers: u32,
    /// How many layers a cast hits, drawn from those that its caster is not in.
    pub layers_hit: u32,
    /// The share of bodies that walk. In a plain scene, the same ones do at every tick.
    pub moving_share: f32,
    /// The farthest that a body walks in a tick.
    pub step: f32,
    /// How far from its start a body's waypoints lie, so that the clusters last.
    pub leash: f32,
    /// The share of bodies that die at each tick, each replaced by a new one elsewhere.
    pub churn_share: f32,
    /// How many casts a tick brings.
    pub casts: usize,
    /// The skills that are cast.
    pub skills: SkillMix,
    /// The projectiles.
    pub volley: Volley,
    /// The views and aggro ranges that bodies carry.
    pub areas: Areas,
    /// Set in a real zone, which has no use for `layers`, `layers_hit` and `leash`.
    pub armies: Option<Armies>,
    /// Multiplies every length: 100 turns metres into centimetres.
    pub scale: f32,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            bodies: 5_000,
            map_side: 1_000.0,
            clusters: 10,
            sigma: 40.0,
            clustered_share: 0.7,
            radius: [0.3, 1.5],
            large_every: 1_000,
            large_radius: [5.0, 15.0],
            height: 0,
            layers: 2,
            layers_hit: 1,
            moving_share: 1.0,
            step: 0.35,
            leash: 10.0,
            churn_share: 0.0,
            casts: 500,
            skills: SkillMix::default(),
            volley: Volley::default(),
            areas: Areas::NONE,
            armies: None,
            scale: 1.0,
        }
    }
}

impl Scene {
    /// Whether the scene has [`Self::armies`]. If not, it is a plain scene.
    pub fn is_real_zone(&self) -> bool {
        self.armies.is_some()
    }

    /// Its [`Armies::parties`].
    pub fn parties(&self) -> Option<Parties> {
        self.armies.as_ref()?.parties
    }

    /// Its [`Armies::lag`].
    pub fn lag(&self) -> Option<Lag> {
        self.armies.as_ref()?.lag
    }

    /// Its [`Armies::has_walls`].
    pub fn has_walls(&self) -> bool {
        self.armies.as_ref().is_some_and(|armies| armies.has_walls)
    }

    /// How many views the scene has, and how many aggro ranges.
    pub fn area_counts(&self) -> [usize; 2] {
        [self.areas.views, self.areas.aggro].map(|carriers| self.count(carriers.share))
    }

    /// Whether some share of its bodies carries an area.
    pub fn has_areas(&self) -> bool {
        self.areas.per_body() > 0.0
    }

    /// The same map with another number of bodies. Casts, shots and areas grow with them.
    #[must_use]
    pub fn with_bodies(&self, bodies: usize) -> Self {
        let mut scene = self.clone();
        scene.bodies = bodies;
        scene.casts = self.in_proportion(self.casts, bodies);
        scene.volley.guns = self.in_proportion(self.volley.guns, bodies);
        scene
    }

    /// As [`Self::with_bodies`], but the map and the number of clusters grow too.
    #[must_use]
    pub fn with_bodies_at_same_density(&self, bodies: usize) -> Self {
        Self {
            map_side: self.map_side * (bodies as f32 / self.bodies.max(1) as f32).sqrt(),
            clusters: self.in_proportion(self.clusters, bodies),
            ..self.with_bodies(bodies)
        }
    }

    /// Scales a count to another number of bodies. It rounds up, so that a small crowd still casts.
    fn in_proportion(&self, count: usize, bodies: usize) -> usize {
        count.saturating_mul(bodies).div_ceil(self.bodies.max(1))
    }

    /// How many bodies make up `share` of them.
    pub(crate) fn count(&self, share: f32) -> usize {
        (self.bodies as f64 * f64::from(share)).round() as usize
    }

    /// The shots, with their lengths scaled.
    pub fn scaled_volley(&self) -> Volley {
        Volley {
            radius: self.volley.radius * self.scale,
            speed: self.volley.speed * self.scale,
            range: self.volley.range * self.scale,
            ..self.volley
        }
    }
}
