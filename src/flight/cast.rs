//! One use of a skill, as the caller describes it.

use crate::query::CastFilters;
use crate::time::Rewind;
use crate::{Groups, Handle, Layers, Pose, Skill, limits};
use std::fmt;
use std::time::Duration;

/// A skill at a pose, and what this one use adds to it. [`Flights::start`](crate::Flights::start)
/// checks it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Cast<'a> {
    pub(crate) skill: &'a Skill,
    pub(crate) pose: Pose,
    pub(crate) filters: CastFilters,
    pub(crate) max_targets: u32,
    /// The lists of bodies to leave out.
    pub(crate) except: [&'a [Handle]; limits::FILTERS],
    /// How many lists were given. It may exceed the array's length, which `start` then refuses.
    pub(crate) except_count: u8,
    pub(crate) has_seed: bool,
    pub(crate) target: Option<Handle>,
    pub(crate) wall_layers: Option<Layers>,
    pub(crate) owner: Option<Handle>,
    pub(crate) range: Option<f32>,
    pub(crate) speed: Option<f32>,
    pub(crate) scale: Option<f32>,
    pub(crate) groups: &'a Groups,
    pub(crate) rewind: Rewind,
    pub(crate) tag: u64,
}

impl Skill {
    /// A cast of this skill at a [`Pose`], or at a bare position.
    #[inline]
    pub fn at(&self, pose: impl Into<Pose>) -> Cast<'_> {
        Cast {
            skill: self,
            pose: pose.into(),
            filters: CastFilters::OPEN,
            max_targets: self.0.targeting.max_targets,
            except: [&[]; _],
            except_count: 0,
            has_seed: false,
            target: None,
            wall_layers: None,
            owner: None,
            range: None,
            speed: None,
            scale: None,
            groups: Groups::NONE,
            rewind: Rewind::NONE,
            tag: 0,
        }
    }
}

impl<'a> Cast<'a> {
    /// A number of your own, such as the skill's id, that comes back with each of the cast's events.
    #[inline]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// The body that a locked or homing skill goes for, or that a skill is at or goes to. A pose
    /// with no direction of its own faces it, and has it for its aim point.
    #[inline]
    pub fn target(self, target: Handle) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Makes the cast follow a body: see [`Flights::attach`](crate::Flights::attach). That does not
    /// make the body its caster, so it can be hit: for both, see [`carried_by`](Self::carried_by).
    #[inline]
    pub fn attached_to(self, owner: Handle) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// [`caster`](Self::caster) and [`attached_to`](Self::attached_to) in one, as for an aura.
    #[inline]
    pub fn carried_by(self, caster: Handle) -> Self {
        self.caster(caster).attached_to(caster)
    }

    /// Multiplies the shape's size, about the cast's position, as a talent does. Range and path stay,
    /// and so do the skills that this one starts.
    #[inline]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// A speed in place of the skill's, as for a charged shot; for a swing, in degrees a second.
    #[inline]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// As [`Query::groups`](crate::Query::groups). For any other kind, a cast notes its caster's
    /// group at every tick, and keeps the last.
    #[inline]
    pub fn groups(self, groups: &'a Groups) -> Self {
        Self { groups, ..self }
    }

    /// Takes `lag` off the cast's time, for a player who saw the zone that late. The cast runs in
    /// the tick of its own time, and what it does before that, it does among the bodies as they
    /// [then were](crate::Query::rewind). So a shot catches up, and then flies on as any other.
    ///
    /// Its own position is not rewound, nor is its caster's. The crowd must keep a
    /// [history](crate::Crowd::keep_history), as a debug build asserts. The lag is cut to that, and
    /// [`Event::rewind`](crate::Event::rewind) says to what.
    #[inline]
    pub fn rewind(self, lag: Duration) -> Self {
        Self { rewind: Rewind::by(lag), ..self }
    }

    /// [`rewind`](Self::rewind) to the time that the player saw.
    #[inline]
    pub fn seen_at(self, time: Duration) -> Self {
        Self { rewind: Rewind::to(time), ..self }
    }

    /// A range in place of that of a straight or homing skill.
    #[inline]
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// A cap in place of the skill's.
    #[inline]
    pub fn max_targets(mut self, max_targets: u32) -> Self {
        self.max_targets = max_targets;
        self
    }

    /// As [`Query::any_of`](crate::Query::any_of).
    #[inline]
    pub fn any_of(mut self, layers: Layers) -> Self {
        self.filters.layers = self.filters.layers.with_any_of(layers);
        self
    }

    /// As [`Query::all_of`](crate::Query::all_of).
    #[inline]
    pub fn all_of(mut self, layers: Layers) -> Self {
        self.filters.layers.all_of = self.filters.layers.all_of.union(layers);
        self
    }

    /// As [`Query::none_of`](crate::Query::none_of).
    #[inline]
    pub fn none_of(mut self, layers: Layers) -> Self {
        self.filters.layers.none_of = self.filters.layers.none_of.union(layers);
        self
    }

    /// Adds to its skill's [`wall_layers`](crate::Targeting::wall_layers), also for the skills that it
    /// starts: the barriers of the other team, say.
    #[inline]
    pub fn wall_layers(self, layers: Layers) -> Self {
        Self { wall_layers: Some(layers | self.wall_layers.unwrap_or_default()), ..self }
    }

    /// As [`Query::caster`](crate::Query::caster).
    #[inline]
    pub fn caster(mut self, caster: Handle) -> Self {
        self.filters.caster = Some(caster);
        self
    }

    /// Leaves these bodies out for the cast's whole life, and for the skills that it starts. Several calls
    /// add up, to [`limits::FILTERS`].
    #[inline]
    pub fn except(mut self, bodies: &'a [Handle]) -> Self {
        if let Some(list) = self.except.get_mut(usize::from(self.except_count)) {
            *list = bodies;
        }
        Self {
            except_count: self.except_count.saturating_add(u8::from(!bodies.is_empty())),
            ..self
        }
    }

    /// What [`Order::Random`](crate::Order::Random) hashes the ids with, and what scatters its copies; by
    /// default, how many casts the flights have had before.
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.filters.seed = seed;
        Self { has_seed: true, ..self }
    }
}

/// A cast in [`Flights`](crate::Flights). Once the cast has ended, its handle refers to none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct CastHandle(pub(crate) Handle);

impl CastHandle {
    /// The handle as a number that is never 0, for a script or another language.
    pub fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// The inverse of [`to_bits`](Self::to_bits), or `None` for a number that no handle has.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Handle::from_bits(bits).map(Self)
    }
}

impl fmt::Debug for CastHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cast{:?}", self.0)
    }
}
