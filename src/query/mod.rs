//! What is asked: a shape at a pose, and whom it may hit.

mod getters;
mod rules;
mod targeting;
mod verdict;

use crate::geometry::plane::{difference, length};
use crate::geometry::{Envelope, Placement};
use crate::time::{self, Nanos};
use crate::{Error, Groups, Handle, Layers, Pose, Shape, error};
pub(crate) use rules::{CastRules, LayerFilter};
use std::time::Duration;
pub(crate) use targeting::NO_CAP;
pub use targeting::{HitBy, HopElevation, Order, Revisit, Sight, Targeting};
pub use verdict::Verdict;

/// A shape at a pose, and whom it may hit. Making one allocates nothing.
///
/// The skill's rules come in a [`Targeting`]. Who is an enemy depends on the caster, so a query can
/// add layer filters of its own; both must hold.
///
/// ```
/// use hitmask::{Body, Crowd, Hits, Layers, Order, Pose, Shape, Targeting};
///
/// const RED: Layers = Layers::from_bits(1);
/// const BLUE: Layers = Layers::from_bits(2);
///
/// let mut crowd = Crowd::new();
/// let knight = crowd.insert(Body::new(1, [0.0, 0.0]).layers(BLUE))?;
/// for id in 2..9 {
///     crowd.insert(Body::new(id, [0.0, id as f32]).layers(RED))?;
/// }
///
/// let cone = Shape::sector(6.0, 90.0)?;
/// let query = cone
///     .at(Pose::new([0.0, 0.0]).facing_deg(90.0))?
///     .targeting(Targeting::new().order(Order::Farthest).max_targets(2))
///     .caster(knight)
///     .any_of(RED);
/// assert!(crowd.hits(&query, &mut Hits::new()).iter().map(|hit| hit.id).eq([6, 5]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) placement: Placement,
    pub(crate) targeting: Targeting,
    pub(crate) cast: CastRules,
    pub(crate) groups: &'a Groups,
    pub(crate) except: &'a [Handle],
    pub(crate) lag: Nanos,
}

impl Shape {
    /// Places the shape at a [`Pose`], or at a bare position, facing along the first axis.
    ///
    /// # Errors
    /// [`Error::Value`] if a number of the pose is NaN or out of range, and [`Error::NoAimPoint`].
    #[inline]
    pub fn at(&self, pose: impl Into<Pose>) -> Result<Query<'_>, Error> {
        let placement = pose.into().check(self.needs_aim())?;
        let (targeting, cast) = (Targeting::new(), CastRules::OPEN);
        Ok(Query {
            shape: self,
            placement,
            targeting,
            cast,
            groups: Groups::NONE,
            except: &[],
            lag: 0,
        })
    }
}

impl<'a> Query<'a> {
    /// Sets the skill's rules.
    #[inline]
    pub fn targeting(mut self, targeting: Targeting) -> Self {
        self.targeting = targeting;
        self
    }

    /// Only bodies with at least one of these layers. With [`Layers::NONE`], that is nobody.
    /// A second call replaces the first.
    #[inline]
    pub fn any_of(mut self, layers: Layers) -> Self {
        self.cast.layers.any_of = Some(layers);
        self
    }

    /// Only bodies with all of these layers. Several calls add up.
    #[inline]
    pub fn all_of(mut self, layers: Layers) -> Self {
        self.cast.layers.all_of = self.cast.layers.all_of.union(layers);
        self
    }

    /// Only bodies with none of these layers. Several calls add up.
    #[inline]
    pub fn none_of(mut self, layers: Layers) -> Self {
        self.cast.layers.none_of = self.cast.layers.none_of.union(layers);
        self
    }

    /// Names the caster, who is not hit unless [`Targeting::hits_caster`] says so, and whose groups
    /// the skill's filters compare with.
    #[inline]
    pub fn caster(mut self, caster: Handle) -> Self {
        self.cast.caster = Some(caster);
        self
    }

    /// Groups for the skill's filters to compare with, in place of the caster's.
    #[inline]
    pub fn groups(self, groups: &'a Groups) -> Self {
        Self { groups, ..self }
    }

    /// Leaves these bodies out, in place of any earlier list. Each hit is held against the whole
    /// list, so for hundreds, use [`Crowd::hits_where`](crate::Crowd::hits_where) with a set.
    #[inline]
    pub fn except(self, bodies: &'a [Handle]) -> Self {
        Self { except: bodies, ..self }
    }

    /// What [`Order::Random`] hashes the ids with; 0 by default. Give each cast its own.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.cast.seed = seed;
        self
    }

    /// Multiplies the shape's size, about the query's position. One that reaches for its aim point
    /// still does.
    ///
    /// # Errors
    /// [`Error::Value`] if it is NaN or past [`limits::SCALE`](crate::limits::SCALE).
    pub fn scale(self, scale: f32) -> Result<Self, Error> {
        Ok(Self { placement: self.placement.scaled_to(error::scale("scale", scale)?), ..self })
    }

    /// Judges the bodies as they were this long before the crowd's last tick, as a player with that
    /// lag saw them. The crowd must [keep history](crate::Crowd::keep_history), and
    /// [`real_lag`](crate::Crowd::real_lag) says how far back that goes.
    ///
    /// Position, radius, elevation, height, facing and parts are those of then. Layers, groups,
    /// values and walls are today's, so the dead stay dead. A body must be there both then and now.
    ///
    /// ```
    /// # use hitmask::{Body, Crowd, Shape};
    /// # let ms = std::time::Duration::from_millis;
    /// let mut crowd = Crowd::new();
    /// crowd.keep_history(ms(250))?;
    /// let deer = crowd.insert(Body::new(1, [0.0, 0.0]))?;
    /// for tick in 0..10 {
    ///     crowd.walk(deer, [tick as f32, 0.0])?;
    ///     crowd.end_tick_at(ms(50 * tick))?;
    /// }
    /// let dart = Shape::circle(0.1)?;
    /// assert!(crowd.any(&dart.at([6.5, 0.0])?.rewind(ms(125))));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    #[inline]
    pub fn rewind(self, lag: Duration) -> Self {
        Self { lag: time::saturated(lag), ..self }
    }

    /// The shape's edge in the world, such as for a warning on the ground: closed rings of points
    /// that stray from it by at most `tolerance`. Outer rings run counter-clockwise and holes
    /// clockwise, so they fill by the non-zero rule. The parts of a union may overlap.
    ///
    /// # Errors
    /// [`Error::Value`] unless the tolerance is above 0.
    pub fn outline(&self, tolerance: f32) -> Result<Vec<Vec<[f32; 2]>>, Error> {
        self.shape.outline(&self.placement, None, tolerance)
    }

    /// The distance in the plane from the query's position to a point, as [`Order::Nearest`]
    /// measures it.
    pub fn distance_to(&self, point: impl Into<[f32; 2]>) -> f64 {
        length(difference(point.into(), self.placement.position()))
    }

    #[inline(always)]
    pub(crate) fn reach(&self) -> f32 {
        self.shape.reach_at(&self.placement)
    }

    /// A box around the shape, in the placement's frame.
    #[inline]
    pub(crate) fn envelope(&self) -> Envelope {
        self.shape.envelope(self.placement.aim).scaled(self.placement.scale)
    }

    /// The skill's and the cast's filters on layers as one. Of two `any_of`, it has the cast's.
    #[inline(always)]
    pub(crate) fn layers(&self) -> LayerFilter {
        let (own, skill) = (&self.cast.layers, &self.targeting.layers);
        LayerFilter {
            any_of: own.any_of.or(skill.any_of),
            all_of: own.all_of | skill.all_of,
            none_of: own.none_of | skill.none_of,
        }
    }

    /// The body that is spared for being the caster.
    #[inline(always)]
    pub(crate) fn spared(&self) -> Option<Handle> {
        self.cast.caster.filter(|_| !self.targeting.hits_caster)
    }
}
