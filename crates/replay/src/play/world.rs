//! The zone, with its bodies and doors as the moves have left them.

use crate::input::{DoorChange, Inputs, Move, MoveKind};
use hitmask::{Backend, Body, Crowd, Error, GroupKind, Handle, ValueKind, Zone};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

/// A position and an elevation.
pub(super) type Location = [f32; 3];

pub(super) struct World {
    pub zone: Zone,
    /// By place. A body that is gone keeps its stale handle.
    handles: Vec<Handle>,
    /// Where the bodies that are gone last stood, by place.
    last_seen: HashMap<usize, Location>,
    /// A handle that refers to nobody.
    null_handle: Handle,
    /// The time of the tick that has begun.
    pub tick: Duration,
    /// With a history: where the bodies that this tick has moved stood before it, if they existed.
    before: HashMap<usize, Option<Location>>,
    /// The bodies that were added or teleported in this tick. They count as standing at their final
    /// position for the whole tick, even if they walk on.
    appeared: HashSet<usize>,
}

impl World {
    pub fn new(inputs: &Inputs, backend: Backend) -> Result<Self, Error> {
        let population = &inputs.population;
        let empty = || Zone::new(inputs.skills.to_set(&inputs.vocabulary));
        let mut zone = inputs.resumed.as_ref().map_or_else(empty, |it| it.zone.clone());
        zone.set_backend(backend)?;
        let handles = if inputs.resumed.is_some() {
            zone.crowd().iter().map(|(handle, _)| handle).collect()
        } else {
            zone.set_map(inputs.walls.map.clone());
            zone.keep_history(inputs.history)?;
            let handles = zone.insert_many(&population.bodies)?;
            for (place, parts) in &population.parts {
                zone.set_parts(handles[*place], parts)?;
            }
            handles
        };
        Ok(Self {
            tick: zone.now(),
            zone,
            handles,
            last_seen: population.last_seen.iter().copied().collect(),
            null_handle: Crowd::new().insert(Body::new(0, [0.0; 2]))?,
            before: HashMap::new(),
            appeared: HashSet::new(),
        })
    }

    /// The handle of the body at a place of the population; a stale one if it is not there now.
    pub fn handle(&self, place: usize) -> Handle {
        self.handles.get(place).copied().unwrap_or(self.null_handle)
    }

    /// Where a body stands, if it is there.
    pub fn location(&self, place: usize) -> Option<Location> {
        self.zone.crowd().get(self.handle(place)).map(location)
    }

    /// Where a body stood when it was last removed.
    pub fn last_seen(&self, place: usize) -> Option<Location> {
        self.last_seen.get(&place).copied()
    }

    /// Where a body stood at a time within the history, if it is there both then and now. The
    /// library's history lacks the tick that has begun.
    pub fn location_at(&self, place: usize, time: Duration) -> Option<Location> {
        let [last, now] = [self.zone.now(), self.tick];
        let end = self.location(place)?;
        if time < last {
            return self.zone.crowd().get_seen_at(self.handle(place), time).map(location);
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
    pub fn apply(
        &mut self,
        time: Duration,
        moves: &[Move],
        doors: &[DoorChange],
    ) -> Result<(), Error> {
        self.tick = time;
        self.before = HashMap::new();
        self.appeared = HashSet::new();
        moves.iter().try_for_each(|step| self.apply_move(step))?;
        doors.iter().try_for_each(|&DoorChange { door, closes, .. }| {
            if closes { self.zone.add_door(door) } else { self.zone.remove_door(door.id) }
        })
    }

    fn apply_move(&mut self, step: &Move) -> Result<(), Error> {
        let &Move { place, kind, body, .. } = step;
        let handle = self.handle(place);
        if !self.zone.crowd().history().is_zero() {
            // A new body with an old id has no past.
            let was = self.location(place);
            let first = self.before.entry(place).or_insert(was);
            *first = was.and(*first);
        }
        match kind {
            MoveKind::Remove => {
                self.last_seen.insert(place, location(self.zone.remove(handle)?));
                return Ok(());
            }
            MoveKind::Add => {
                self.handles.resize(self.handles.len().max(place + 1), self.null_handle);
                self.handles[place] = self.zone.insert(body)?;
            }
            MoveKind::Walk | MoveKind::Teleport => self.update(handle, &body)?,
        }
        if let Some(parts) = &step.parts {
            self.zone.set_parts(self.handles[place], parts)?;
        }
        if kind != MoveKind::Walk {
            self.appeared.insert(place);
        }
        // The position comes last, since a teleport also keeps the parts from sweeping to a new
        // facing.
        match kind {
            MoveKind::Add => Ok(()),
            _ if self.appeared.contains(&place) => self.zone.teleport(handle, body.position),
            _ => self.zone.walk(handle, body.position),
        }
    }

    /// Sets all but the position and the parts.
    fn update(&mut self, handle: Handle, body: &Body) -> Result<(), Error> {
        let zone = &mut self.zone;
        zone.set_radius(handle, body.radius)?;
        zone.set_layers(handle, body.layers)?;
        zone.set_elevation(handle, body.elevation)?;
        zone.set_height(handle, body.height)?;
        zone.set_facing_deg(handle, body.facing_deg)?;
        for &kind in GroupKind::ALL {
            zone.set_group(handle, kind, body.get_group(kind))?;
        }
        ValueKind::ALL.iter().try_for_each(|&it| zone.set_value(handle, it, body.get_value(it)))
    }
}

fn location(Body { position: [x, y], elevation, .. }: Body) -> Location {
    [x, y, elevation]
}
