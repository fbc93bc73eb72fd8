//! Bodies in columns, their handles, and the index that every write keeps up to date.

mod bodies;
mod body;
mod body_parts;
mod bulk_move;
pub(crate) mod changes;
mod doors;
mod extras;
mod gather;
pub(crate) mod history;
pub(crate) mod index;
mod log;
mod moves;
#[cfg(feature = "rayon")]
mod par_move;
mod previous;
mod removed;
mod reshape;
mod rewind;
mod setters;
mod ticks;
mod view;
mod writer;

use crate::simd::Cpu;
use crate::storage::storage;
use crate::time::Rewind;
use crate::walls::Walls;
use crate::{Backend, Error, Layers, error, limits};
pub(crate) use bodies::Bodies;
pub use body::{Body, Handle, Hit};
pub(crate) use body::{Generations, unique_id};
pub(crate) use body_parts::BodyParts;
use changes::{Change, Changes, dirty};
pub(crate) use gather::Gather;
use history::{History, NOT_YET_ADDED};
use index::Index;
pub(crate) use previous::FacingChange;
use previous::PreviousPositions;
pub(crate) use removed::BodyPose;
use removed::RecentlyRemoved;
use std::fmt;
use std::time::Duration;
pub(crate) use view::View;

/// The bodies of one zone, and an index over them that needs no map size, no cell size and no
/// call to refresh it.
///
/// Queries take `&self`, so threads can share a crowd. Handles stay valid in a clone.
///
/// ```
/// use hitmask::{Body, Crowd, Hits, Shape};
///
/// let mut crowd = Crowd::new();
/// let wolf = crowd.insert(Body::new(1, [40.0, 0.0]).radius(0.5))?;
/// let blast = Shape::circle(5.0)?;
/// assert!(!crowd.any(&blast.at([0.0, 0.0])?));
///
/// crowd.walk(wolf, [5.2, 0.0])?;
/// let mut hits = Hits::new();
/// for hit in crowd.hits(&blast.at([0.0, 0.0])?, &mut hits) {
///     crowd.remove(hit.handle)?;
/// }
/// assert!(crowd.is_empty());
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Crowd {
    pub(crate) bodies: Bodies,
    pub(crate) index: Index,
    pub(crate) previous: PreviousPositions,
    pub(crate) walls: Walls,
    pub(crate) history: Option<Box<History>>,
    pub(crate) removed: RecentlyRemoved,
    pub(crate) changes: Changes,
    /// Whether `keep_history` has ever turned the history on.
    pub(crate) has_had_history: bool,
    /// How many ticks there have been. Repeated ticks at one time count once.
    pub(crate) ticks: u64,
    pub(crate) cpu: Cpu,
    identity: Identity,
    pub(crate) generations: Generations,
    scratch: writer::Scratch,
}

storage!(Crowd {
    buffers: bodies, index, previous, walls, history, removed, changes, generations;
    plain: has_had_history, ticks, cpu, identity;
    scratch: scratch;
});

/// A unique id of a crowd. A clone gets a new one, since it will give its slots to other bodies.
struct Identity(u64);

impl Default for Identity {
    fn default() -> Self {
        Self(unique_id())
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Identifies a crowd and its newest body, so that a mask can tell which slots were reused since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub crowd: u64,
    pub newest: u64,
}

impl Crowd {
    /// An empty crowd.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty crowd with room for this many bodies, up to [`limits::BODIES`].
    pub fn with_capacity(bodies: usize) -> Self {
        let mut crowd = Self::new();
        crowd.reserve(bodies.min(limits::BODIES));
        crowd
    }

    fn reserve(&mut self, bodies: usize) {
        self.bodies.reserve(bodies);
        self.index.reserve(self.bodies.positions.capacity());
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a body. For moving shapes, it has stood there since the last tick.
    ///
    /// # Errors
    /// [`Error::Value`] for a number that is NaN or out of range, and [`Error::TooMany`] past
    /// [`limits::BODIES`].
    pub fn insert(&mut self, body: Body) -> Result<Handle, Error> {
        body.check()?;
        error::at_most("bodies", self.len() + 1, limits::BODIES)?;
        let handle = self.store(&body);
        self.index.insert(&self.bodies, handle.slot());
        self.index.rebuild_if_needed(&self.bodies);
        Ok(handle)
    }

    /// Adds all of these bodies, or none, and returns their handles in order. For a whole zone
    /// this is several times as quick as [`insert`](Self::insert).
    ///
    /// # Errors
    /// That of `insert` for the first bad body.
    pub fn insert_many(&mut self, bodies: &[Body]) -> Result<Vec<Handle>, Error> {
        error::at_most("bodies", self.len() + bodies.len(), limits::BODIES)?;
        bodies.iter().try_for_each(Body::check)?;
        if bodies.len() <= self.bodies.slots() / 4 {
            return bodies.iter().map(|&body| self.insert(body)).collect();
        }
        self.reserve(bodies.len());
        let handles = bodies.iter().map(|body| self.store(body)).collect();
        self.index.rebuild(&self.bodies);
        Ok(handles)
    }

    #[inline]
    fn store(&mut self, body: &Body) -> Handle {
        let handle = self.bodies.insert(body, self.generations.take());
        self.previous.set_start(handle.slot(), body.position);
        self.previous.snap_facing(handle.slot());
        self.log_body_change(handle.slot(), dirty::GEOMETRY);
        if let Some((history, ..)) = self.active_history() {
            history.record_teleport(handle.slot(), NOT_YET_ADDED, 0.0);
        }
        handle
    }

    /// Takes a body out, and returns it. For a tick, the queries and casts that name it still know
    /// where it stood and which groups it had.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`].
    #[inline]
    pub fn remove(&mut self, handle: Handle) -> Result<Body, Error> {
        let slot = self.bodies.slot(handle)?;
        let body = self.bodies.get(slot);
        let extra_capacity = if self.previous.is_tracked { self.bodies.slots() } else { 0 };
        self.removed.add(handle, body, extra_capacity);
        self.log_body_change(slot, dirty::GEOMETRY);
        self.index.remove(slot);
        self.bodies.remove(slot);
        self.index.rebuild_if_needed(&self.bodies);
        Ok(body)
    }

    /// Whether the handle's body is in this crowd.
    #[inline]
    pub fn contains(&self, handle: Handle) -> bool {
        self.bodies.slot(handle).is_ok()
    }

    /// A copy of the body as it is now.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<Body> {
        self.bodies.slot(handle).ok().map(|slot| self.bodies.get(slot))
    }

    /// A copy of the body as a query with this [lag](crate::Query::rewind) sees it; `None` unless it
    /// is there both then and now.
    pub fn get_rewound(&self, handle: Handle, lag: Duration) -> Option<Body> {
        self.get_past(handle, Rewind::by(lag))
    }

    /// [`get_rewound`](Self::get_rewound) at the time that a player [saw](crate::Query::seen_at).
    pub fn get_seen_at(&self, handle: Handle, time: Duration) -> Option<Body> {
        self.get_past(handle, Rewind::to(time))
    }

    fn get_past(&self, handle: Handle, rewind: Rewind) -> Option<Body> {
        let view = self.rewound_view(rewind);
        let slot = view.slot(handle)?;
        let body = Body { position: view.position(slot), ..self.bodies.get(slot as usize) };
        let body = body.radius(view.main_radius(slot)).facing_deg(view.facing_deg(slot));
        Some(body.elevation(view.elevation(slot)).height(view.height(slot)))
    }

    /// Every body, in the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, Body)> + '_ {
        self.bodies.occupied().map(|slot| (self.bodies.handles[slot], self.bodies.get(slot)))
    }

    #[inline]
    fn log_change(&mut self, change: Change) {
        if self.previous.is_tracked
            && (self.changes.logs_bodies || matches!(change, Change::Door(_)))
        {
            self.changes.push(change, self.bodies.slots());
        }
    }

    #[inline]
    fn log_body_change(&mut self, slot: usize, kind: u8) {
        self.log_change(Change::Body { slot: slot as u32, kind, layers: Layers::NONE });
    }

    /// The body in a slot, if it was already in this crowd at `stamp`.
    pub(crate) fn known_at(&self, stamp: Stamp, slot: usize) -> Option<Hit> {
        self.bodies.hits.get(slot).copied().filter(|hit| {
            stamp.crowd == self.identity.0
                && hit.handle != body::VACANT
                && !hit.handle.was_created_between(stamp.newest, self.generations.latest)
        })
    }

    pub(crate) fn stamp(&self) -> Stamp {
        Stamp { crowd: self.identity.0, newest: self.generations.latest }
    }

    /// The back end that answers this crowd's queries.
    pub fn backend(&self) -> Backend {
        self.cpu.backend()
    }

    /// Chooses another back end than the fastest.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if this CPU cannot run it.
    pub fn set_backend(&mut self, backend: Backend) -> Result<(), Error> {
        self.cpu = Cpu::new(backend).ok_or(Error::Unsupported(backend))?;
        Ok(())
    }
}

impl<'a> IntoIterator for &'a Crowd {
    type Item = (Handle, Body);
    type IntoIter = Box<dyn Iterator<Item = Self::Item> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("len", &self.len()).field("backend", &self.backend()).finish()
    }
}
