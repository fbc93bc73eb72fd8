//! The crowd and its doors, as the moves have left them.

use crate::input::{DoorChange, Inputs, Move, MoveKind};
use hitmask::{Backend, Body, Crowd, Error, GroupKind, Handle, ValueKind};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

/// A position and an elevation.
pub(super) type Location = [f32; 3];

pub struct World {
    pub crowd: Crowd,
    /// By place. A body that is gone keeps its stale handle.
    handles: Vec<Handle>,
    /// Where the bodies that are gone last stood, by place.
    last_seen: HashMap<usize, Location>,
    /// A handle that refers to nobody.
    null_handle: Handle,
    /// The times of the tick before, and of this one.
    ticks: [Duration; 2],
    /// With a history: where the bodies that this tick has moved stood before it, if they existed.
    before: HashMap<usize, Option<Location>>,
    /// The bodies that were added or teleported in this tick. They count as standing at their final
    /// position for the whole tick, even if they walk on.
    appeared: HashSet<usize>,
}

impl World {
    pub fn new(inputs: &Inputs, backend: Backend) -> Result<Self, Error> {
        let population = &inputs.population;
        let mut crowd = inputs.resumed.as_ref().map(|it| it.crowd.clone()).unwrap_or_default();
        crowd.set_backend(backend)?;
        let handles = if inputs.resumed.is_some() {
            crowd.iter().map(|(handle, _)| handle).collect()
        } else {
            crowd.set_map(inputs.walls.map.clone());
            crowd.keep_history(inputs.history)?;
            let handles = crowd.insert_many(&population.bodies)?;
            for (place, parts) in &population.parts {
                crowd.set_parts(handles[*place], parts)?;
            }
            handles
        };
        Ok(Self {
            crowd,
            handles,
            last_seen: population.last_seen.iter().copied().collect(),
            null_handle: Crowd::new().insert(Body::new(0, [0.0; 2]))?,
            ticks: [inputs.resumed.as_ref().map(|it| it.time).unwrap_or_default(); 2],
            before: HashMap::new(),
            appeared: HashSet::new(),
        })
    }

    /// The handle of the body at a place of the population; a stale one if it is not there now.
    pub fn handle(&self, place: usize) -> Handle {
        self.handles.get(place).copied().unwrap_or(self.null_handle)
    }

    /// Where a body stands, if it is there.
    pub(super) fn location(&self, place: usize) -> Option<Location> {
        self.crowd.get(self.handle(place)).map(location)
    }

    /// Where a body stood when it was last removed.
    pub(super) fn last_seen(&self, place: usize) -> Option<Location> {
        self.last_seen.get(&place).copied()
    }

    /// Where a body stood at a time within the history, if it is there both then and now. The
    /// library's history lacks the tick that has begun.
    pub(super) fn location_at(&self, place: usize, time: Duration) -> Option<Location> {
        let [last, now] = self.ticks;
        let end = self.location(place)?;
        if time < last {
            return self.crowd.get_seen_at(self.handle(place), time).map(location);
        }
        let start = self.before.get(&place).copied().unwrap_or(Some(end));
        if time == last {
            return start;
        }
        let start = start.filter(|_| !self.appeared.contains(&place)).unwrap_or(end);
        let left = (now - time).div_duration_f64(now - last);
        let [x, y] = [0, 1].map(|axis| {
            let (start, end) = (f64::from(start[axis]), f64::from(end[axis]));
            (end + (start - end) * left) as f32
        });
        Some([x, y, end[2]])
    }

    /// Applies the changes of the tick at `time`.
    pub(super) fn apply(
        &mut self,
        time: Duration,
        moves: &[Move],
        doors: &[DoorChange],
    ) -> Result<(), Error> {
        self.ticks = [self.ticks[1], time];
        self.before = HashMap::new();
        self.appeared = HashSet::new();
        moves.iter().try_for_each(|step| self.apply_move(step))?;
        doors.iter().try_for_each(|&DoorChange { door, closes, .. }| {
            if closes { self.crowd.add_door(door) } else { self.crowd.remove_door(door.id) }
        })
    }

    fn apply_move(&mut self, step: &Move) -> Result<(), Error> {
        let &Move { place, kind, body, .. } = step;
        let handle = self.handle(place);
        if !self.crowd.history().is_zero() {
            // A new body with an old id has no past.
            let was = self.location(place);
            let first = self.before.entry(place).or_insert(was);
            *first = was.and(*first);
        }
        match kind {
            MoveKind::Remove => {
                self.last_seen.insert(place, location(self.crowd.remove(handle)?));
                return Ok(());
            }
            MoveKind::Add => {
                self.handles.resize(self.handles.len().max(place + 1), self.null_handle);
                self.handles[place] = self.crowd.insert(body)?;
            }
            MoveKind::Walk | MoveKind::Teleport => self.update(handle, &body)?,
        }
        if let Some(parts) = &step.parts {
            self.crowd.set_parts(self.handles[place], parts)?;
        }
        if kind != MoveKind::Walk {
            self.appeared.insert(place);
        }
        // The position comes last, since a teleport also keeps the parts from sweeping to a new
        // facing.
        match kind {
            MoveKind::Add => Ok(()),
            _ if self.appeared.contains(&place) => self.crowd.teleport(handle, body.position),
            _ => self.crowd.walk(handle, body.position),
        }
    }

    /// Sets all but the position and the parts.
    fn update(&mut self, handle: Handle, body: &Body) -> Result<(), Error> {
        let crowd = &mut self.crowd;
        crowd.set_radius(handle, body.radius)?;
        crowd.set_layers(handle, body.layers)?;
        crowd.set_elevation(handle, body.elevation)?;
        crowd.set_height(handle, body.height)?;
        crowd.set_facing_deg(handle, body.facing_deg)?;
        for &kind in GroupKind::ALL {
            crowd.set_group(handle, kind, body.get_group(kind))?;
        }
        ValueKind::ALL.iter().try_for_each(|&it| crowd.set_value(handle, it, body.get_value(it)))
    }
}

fn location(Body { position: [x, y], elevation, .. }: Body) -> Location {
    [x, y, elevation]
}
