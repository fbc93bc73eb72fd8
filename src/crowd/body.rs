//! A body, and the ways to refer to one.

use crate::hash::scramble;
use crate::storage::Storage;
use crate::{Error, GroupKind, Layers, ValueKind, error, limits};
use std::fmt;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

/// A disc that skills can hit. It is checked when it enters a [`Crowd`](crate::Crowd).
///
/// ```
/// use hitmask::{Body, Layers};
///
/// let ogre = Body::new(7, [12.0, -3.0]).radius(1.5).layers(Layers::from_bits(1));
/// assert_eq!((ogre.id, ogre.elevation), (7, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Your name for it. It comes back with every hit, and breaks ties, so keep it unique.
    pub id: u64,
    /// Its centre in the plane.
    pub position: [f32; 2],
    /// 0 is a point.
    pub radius: f32,
    /// Where its feet are over the plane.
    pub elevation: f32,
    /// What filters look at.
    pub layers: Layers,
    /// How far it reaches up from its elevation.
    pub height: f32,
    /// Where it faces, for hits from the front or the back, and for its parts.
    pub facing_deg: f32,
    pub(crate) groups: [u32; limits::GROUP_KINDS],
    pub(crate) values: [f32; limits::VALUES],
}

impl Body {
    /// A point at elevation 0, in no layer and no group.
    #[inline]
    pub fn new(id: u64, position: impl Into<[f32; 2]>) -> Self {
        Self {
            id,
            position: position.into(),
            radius: 0.0,
            elevation: 0.0,
            layers: Layers::NONE,
            height: 0.0,
            facing_deg: 0.0,
            groups: [0; _],
            values: [0.0; _],
        }
    }

    /// Sets the radius.
    #[inline]
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets the elevation.
    #[inline]
    #[must_use]
    pub fn elevation(self, elevation: f32) -> Self {
        Self { elevation, ..self }
    }

    /// Sets the layers.
    #[inline]
    #[must_use]
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets the height.
    #[inline]
    #[must_use]
    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Sets the facing.
    #[inline]
    #[must_use]
    pub fn facing_deg(self, facing_deg: f32) -> Self {
        Self { facing_deg, ..self }
    }

    /// Sets the group of one kind; 0 is none.
    #[inline]
    #[must_use]
    pub fn group(mut self, kind: GroupKind, group: u32) -> Self {
        self.groups[kind.index()] = group;
        self
    }

    /// Sets one of its values, which are 0 at first.
    #[inline]
    #[must_use]
    pub fn value(mut self, kind: ValueKind, value: f32) -> Self {
        self.values[kind.index()] = value;
        self
    }

    /// Its group of one kind; 0 is none.
    #[inline]
    pub fn get_group(&self, kind: GroupKind) -> u32 {
        self.groups[kind.index()]
    }

    /// One of its values.
    #[inline]
    pub fn get_value(&self, kind: ValueKind) -> f32 {
        self.values[kind.index()]
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        error::position(self.position)?;
        error::coordinate("elevation", self.elevation)?;
        error::size("height", self.height)?;
        error::finite("facing_deg", self.facing_deg)?;
        self.values.iter().try_for_each(|&value| error::finite("a value", value).map(drop))?;
        error::size("radius", self.radius).map(drop)
    }
}

/// A body in a [`Crowd`](crate::Crowd). Once the body is removed, its handle refers to nobody,
/// and it never refers to a body of another crowd (clones of its own aside).
///
/// Its bits differ from run to run: store and send ids, not handles. For the same reason, handles
/// have no order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Handle(NonZeroU64);

const SLOT_BITS: u32 = limits::BODIES.count_ones();

/// The handle stored in a vacant slot. Its slot is past the limit, so no caller's handle equals it.
pub(super) const VACANT: Handle = Handle(NonZeroU64::MAX);

/// A number that is unique in this process.
pub(crate) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Counts the generations of one crowd's handles, or of one `Flights`'. A rollback counts on from
/// the same number, so that the same calls give the same handles. A clone starts a count of its own.
///
/// Each count starts at a scrambled number, and a handle keeps its low 40 bits. So a stale or
/// foreign handle is mistaken for a live one about once in 2⁴⁰ tries.
pub(crate) struct Generations {
    pub latest: u64,
}

impl Default for Generations {
    fn default() -> Self {
        Self { latest: scramble(unique_id()) }
    }
}

impl Clone for Generations {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Storage for Generations {
    fn copy_from(&mut self, source: &Self) {
        self.latest = source.latest;
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Generations {
    #[inline]
    pub fn take(&mut self) -> u64 {
        self.latest = self.latest.wrapping_add(1);
        self.latest
    }
}

impl Handle {
    pub(crate) fn new(slot: usize, generation: u64) -> Self {
        // The bits are 0 only for slot 0 of a generation that has wrapped to 0. Use generation 1
        // then.
        let next = const { NonZeroU64::new(1 << SLOT_BITS).unwrap() };
        Self(NonZeroU64::new(generation << SLOT_BITS | slot as u64).unwrap_or(next))
    }

    /// The body's bit in a [`Mask`](crate::Mask), for its whole life. Slots count from 0, and
    /// are used again, so they can index an array of your own.
    #[inline]
    pub fn slot(self) -> usize {
        self.0.get() as usize & limits::BODIES
    }

    /// The handle as a number that is never 0, for a script or another language.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The inverse of [`to_bits`](Self::to_bits), or `None` for a number that no handle has.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self).filter(|handle| handle.slot() < limits::BODIES)
    }

    /// Whether the handle's generation lies in `start + 1..=end`, allowing for wrap-around.
    pub(super) fn was_created_between(self, start: u64, end: u64) -> bool {
        let past_start = |generation: u64| generation.wrapping_sub(start) << SLOT_BITS;
        (1..=past_start(end)).contains(&past_start(self.0.get() >> SLOT_BITS))
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({}v{})", self.slot(), self.0.get() >> SLOT_BITS)
    }
}

/// A body that a query found. It does not borrow the crowd, so you may kill and spawn while you
/// walk the hits.
///
/// In memory it is the handle's [bits](Handle::to_bits) and then the id, so another language can
/// read a list of hits in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(C)]
#[non_exhaustive]
pub struct Hit {
    /// The body's handle.
    pub handle: Handle,
    /// The body's [`id`](Body::id).
    pub id: u64,
}
