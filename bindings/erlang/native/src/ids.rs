//! Erlang names bodies by their ids: a handle means nothing on another node, or after a restart.

use crate::reply::rows;
use foldhash::{HashMap, HashSet};
use hitmask_ffi::codes::{ExtraKind, Status};
use hitmask_ffi::rows::{Cast, Event, Extra, Flight, Holder};
use hitmask_ffi::{Error, Result};

/// No handle, and not 0 either, so the library refuses it as it does a body that is gone.
const NOBODY: u64 = u64::MAX;

#[derive(Default)]
pub struct Ids {
    handles: HashMap<u64, u64>,
    ids: HashMap<u64, u64>,
}

impl Ids {
    pub fn len(&self) -> usize {
        self.handles.len()
    }

    /// Keeps its memory, unlike `clone`.
    pub fn copy_from(&mut self, source: &Self) {
        self.handles.clone_from(&source.handles);
        self.ids.clone_from(&source.ids);
    }

    /// Refuses ids that would not name one body each.
    pub fn check_new(&self, ids: impl Iterator<Item = u64>) -> Result {
        let mut seen = HashSet::default();
        for id in ids {
            if id == 0 {
                return Err(Error::new(Status::BadValue, "a body has the id 0, which means none"));
            }
            if self.handles.contains_key(&id) || !seen.insert(id) {
                return Err(Error::new(Status::Conflict, format!("two bodies have the id {id}")));
            }
        }
        Ok(())
    }

    pub fn add(&mut self, id: u64, handle: u64) {
        self.handles.insert(id, handle);
        self.ids.insert(handle, id);
    }

    pub fn forget(&mut self, handle: u64) {
        if let Some(id) = self.ids.remove(&handle) {
            self.handles.remove(&id);
        }
    }

    #[inline]
    pub fn handle(&self, id: u64) -> u64 {
        if id == 0 { 0 } else { self.handles.get(&id).copied().unwrap_or(NOBODY) }
    }

    pub fn handles(&self, ids: &[u8]) -> Result<Vec<u64>> {
        Ok(rows(ids)?.iter().map(|&id| self.handle(id)).collect())
    }

    #[inline]
    pub fn cast(&self, cast: &Cast) -> Cast {
        let (caster, target) = (self.handle(cast.caster), self.handle(cast.target));
        Cast { caster, target, attached_to: self.handle(cast.attached_to), ..*cast }
    }

    pub fn casts(&self, casts: &[u8]) -> Result<Vec<Cast>> {
        Ok(rows(casts)?.iter().map(|cast| self.cast(cast)).collect())
    }

    pub fn extras(&self, extras: &[u8]) -> Result<Vec<Extra>> {
        let mut extras = rows::<Extra>(extras)?.into_owned();
        for extra in extras.iter_mut().filter(|extra| extra.kind == ExtraKind::Except as u32) {
            extra.value = self.handle(extra.value);
        }
        Ok(extras)
    }

    pub fn event(&self, event: &Event) -> Event {
        Event { body: event.id, caster: self.id(event.caster), ..*event }
    }

    pub fn flight(&self, flight: &Flight) -> Flight {
        Flight { caster: self.id(flight.caster), target: self.id(flight.target), ..*flight }
    }

    pub fn holder(&self, holder: &Holder) -> Holder {
        Holder { caster: self.id(holder.caster), ..*holder }
    }

    /// 0 for a body that is gone.
    fn id(&self, handle: u64) -> u64 {
        self.ids.get(&handle).copied().unwrap_or(0)
    }
}
