//! Queries: a shape at a pose, and which bodies it may hit.

mod defaults;
mod filter_table;
mod filters;
mod getters;
mod layer_filter;
mod priorities;
mod rules;
mod targeting;
mod verdict;

use crate::geometry::plane::{difference, length};
use crate::geometry::{Envelope, Placement};
use crate::time::Rewind;
use crate::{Error, Groups, Handle, Layers, Pose, Shape, error, limits};
pub use filter_table::FilterTable;
pub(crate) use filters::CastFilters;
pub(crate) use layer_filter::LayerFilter;
pub use rules::HitsTarget;
pub(crate) use rules::Rules;
use std::time::Duration;
#[cfg(feature = "snapshot")]
pub(crate) use targeting::ANY_SIDE;
pub use targeting::{HitBy, HopElevation, Order, Revisit, Sight, SightFrom, Targeting};
pub(crate) use targeting::{NO_CAP, checked_approach, given};
pub use verdict::Verdict;

/// A shape at a pose, and whom it may hit. Making one allocates nothing.
///
/// The skill's rules come in a [`Targeting`]. Who is an enemy depends on the caster, so a query can
/// add filters of its own; all must hold.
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
    /// An elevation of NaN stands for the caster's.
    pub(crate) placement: Placement,
    pub(crate) targeting: Targeting,
    pub(crate) rules: Option<&'a Rules>,
    pub(crate) caster: Option<Handle>,
    pub(crate) target: Option<Handle>,
    pub(crate) seed: u64,
    pub(crate) groups: &'a Groups,
    /// Lists of bodies to leave out. The first `except_count` are in use.
    pub(crate) except: [&'a [Handle]; limits::FILTERS],
    pub(crate) rewind: Rewind,
    pub(crate) viewpoint: Viewpoint,
    /// How many lists were given. It may exceed `except.len()`, which is then reported as an error.
    pub(crate) except_count: u8,
    pub(crate) has_seed: bool,
    /// Whether the pose aims at its own position, so that the query takes its caster's facing.
    pub(crate) faces_as_caster: bool,
}

/// Where a cast in flight, or a hop, looks from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    /// Only for [`SightFrom::Caster`], once the caster is gone.
    pub position: [f32; 2],
    pub elevation: f32,
    pub eye_height: f32,
}

impl Viewpoint {
    /// The query works it out from its pose and its caster.
    const DEFAULT: Self = Self { position: [0.0; 2], elevation: 0.0, eye_height: f32::NAN };

    #[inline(always)]
    pub fn is_default(&self) -> bool {
        self.eye_height.is_nan()
    }
}

impl Shape {
    /// Places the shape at a [`Pose`], or at a bare position, facing along the first axis.
    ///
    /// # Errors
    /// [`Error::Value`] if a number of the pose is NaN or out of range, and [`Error::NoAimPoint`].
    #[inline]
    pub fn at(&self, pose: impl Into<Pose>) -> Result<Query<'_>, Error> {
        let pose = pose.into();
        let query = Query::new(self, self.placement_at(&pose)?, Targeting::new());
        Ok(Query { faces_as_caster: pose.is_aimed_at_itself(), ..query })
    }

    #[inline(always)]
    fn placement_at(&self, pose: &Pose) -> Result<Placement, Error> {
        let placement = pose.check(self.needs_aim())?;
        Ok(Placement { elevation: pose.given_elevation().unwrap_or(f32::NAN), ..placement })
    }
}

impl<'a> Query<'a> {
    #[inline(always)]
    pub(crate) fn new(shape: &'a Shape, placement: Placement, targeting: Targeting) -> Self {
        Self {
            shape,
            placement,
            targeting,
            rules: None,
            caster: None,
            target: None,
            seed: 0,
            groups: Groups::NONE,
            except: [&[]; _],
            rewind: Rewind::NONE,
            viewpoint: Viewpoint::DEFAULT,
            except_count: 0,
            has_seed: false,
            faces_as_caster: false,
        }
    }

    #[inline(always)]
    pub(crate) fn put_at(&mut self, pose: &Pose) -> Result<(), Error> {
        self.placement = self.shape.placement_at(pose)?;
        self.faces_as_caster = pose.is_aimed_at_itself();
        Ok(())
    }

    /// Adds a skill's rules. Every filter that the query has already must hold too. Of two caps,
    /// orders or other settings, the later one counts.
    #[inline(always)]
    pub fn targeting(mut self, targeting: Targeting) -> Self {
        self.targeting = self.targeting.and(targeting);
        self
    }

    /// As [`Targeting::any_of`].
    #[inline(always)]
    pub fn any_of(mut self, layers: Layers) -> Self {
        self.targeting = self.targeting.any_of(layers);
        self
    }

    /// As [`Targeting::all_of`].
    #[inline(always)]
    pub fn all_of(mut self, layers: Layers) -> Self {
        self.targeting = self.targeting.all_of(layers);
        self
    }

    /// As [`Targeting::none_of`].
    #[inline(always)]
    pub fn none_of(mut self, layers: Layers) -> Self {
        self.targeting = self.targeting.none_of(layers);
        self
    }

    /// Names the caster, who is not hit unless [`Targeting::hits_caster`] says so, and whose groups
    /// the skill's filters compare with. A pose without an elevation has the caster's.
    #[inline]
    pub fn caster(mut self, caster: Handle) -> Self {
        self.caster = Some(caster);
        self
    }

    /// Groups for the skill's filters to compare with, in place of the caster's.
    #[inline]
    pub fn groups(self, groups: &'a Groups) -> Self {
        Self { groups, ..self }
    }

    /// Leaves these bodies out. Several calls add up, to [`limits::FILTERS`]. Each hit is compared
    /// with the whole list, so for hundreds, use [`Crowd::hits_where`](crate::Crowd::hits_where)
    /// with a set.
    #[inline]
    pub fn except(mut self, bodies: &'a [Handle]) -> Self {
        if bodies.is_empty() {
            return self;
        }
        match self.except.get_mut(usize::from(self.except_count)) {
            Some(list) => *list = bodies,
            None => self = self.any_of(Layers::NONE),
        }
        self.except_count = self.except_count.saturating_add(1);
        self
    }

    /// What [`Order::Random`] hashes the ids with. Without one, the order changes with the pose, the
    /// caster, each tick of the crowd and each step of the bodies.
    #[inline]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, has_seed: true, ..self }
    }

    /// Multiplies the shape's size, about the query's position. One that reaches for its aim point
    /// still does.
    ///
    /// # Errors
    /// [`Error::Value`] if it is NaN or past [`limits::SCALE`].
    pub fn scale(self, scale: f32) -> Result<Self, Error> {
        Ok(Self { placement: self.placement.scaled_to(error::scale("scale", scale)?), ..self })
    }

    /// Judges the bodies as they were this long ago, as a player with that lag saw them. The crowd
    /// must [keep history](crate::Crowd::keep_history), and [`real_lag`](crate::Crowd::real_lag) says
    /// how far back that goes.
    ///
    /// The lag counts back from the last tick. Once a body has walked since, it counts from the
    /// coming tick, whose time is estimated from the last few. If your ticks vary in length, use
    /// [`seen_at`](Self::seen_at).
    ///
    /// Position, radius, elevation, height, facing, parts and doors are those of then. Layers, groups
    /// and values are the current ones, so the dead stay dead. A body must be there both then and now.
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
        Self { rewind: Rewind::by(lag), ..self }
    }

    /// [`rewind`](Self::rewind) to the time that the player saw, by the clock of your ticks.
    #[inline]
    pub fn seen_at(self, time: Duration) -> Self {
        Self { rewind: Rewind::to(time), ..self }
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

    /// An oriented box around the shape, in the placement's frame.
    #[inline]
    pub(crate) fn envelope(&self) -> Envelope {
        self.shape.envelope(self.placement.aim).scaled(self.placement.scale)
    }

    #[inline(always)]
    pub(crate) fn has_exceptions(&self) -> bool {
        self.except_count > 0
    }

    #[inline(always)]
    pub(crate) fn exceptions(&self) -> impl Iterator<Item = Handle> {
        self.except.into_iter().flatten().copied()
    }

    /// Fails if more filters were given than fit.
    #[inline]
    pub(crate) fn check_filters(&self) -> Result<(), Error> {
        error::at_most("lists of bodies to leave out", self.except_count.into(), limits::FILTERS)?;
        self.targeting.check()
    }

    /// The caster, unless the query may hit it.
    #[inline(always)]
    pub(crate) fn spared(&self) -> Option<Handle> {
        self.caster.filter(|_| !self.targeting.hits_caster)
    }
}
