//! The crowd as the moves have left it.

use crate::input::{Move, MoveKind, Population};
use hitmask::{Backend, Body, Crowd, Error, Handle};
use std::collections::{HashMap, HashSet};

pub struct World {
    pub crowd: Crowd,
    /// By place. A body that is gone keeps its stale handle.
    handles: Vec<Handle>,
    /// Where the bodies that are gone last stood, by place.
    last_seen: HashMap<usize, [f32; 2]>,
    /// A handle that refers to nobody.
    nobody: Handle,
}

impl World {
    pub fn new(population: &Population, backend: Backend) -> Result<Self, Error> {
        let mut crowd = Crowd::new();
        crowd.set_backend(backend)?;
        let handles = crowd.insert_many(&population.bodies)?;
        let nobody = Crowd::new().insert(Body::new(0, [0.0; 2]))?;
        Ok(Self { crowd, handles, last_seen: HashMap::new(), nobody })
    }

    /// The handle of the body at a place of the population; a stale one if it is not there now.
    pub fn handle(&self, place: usize) -> Handle {
        self.handles.get(place).copied().unwrap_or(self.nobody)
    }

    /// Where a body stands, or last stood; `None` before it has come.
    pub(super) fn position(&self, place: usize) -> Option<[f32; 2]> {
        let standing = self.crowd.get(self.handle(place)).map(|body| body.position);
        standing.or_else(|| self.last_seen.get(&place).copied())
    }

    /// Applies the moves of one tick.
    pub(super) fn apply(&mut self, moves: &[Move]) -> Result<(), Error> {
        // These have stood at their final place for the whole tick, even if they walk on.
        let mut appeared = HashSet::new();
        for &Move { place, kind, body, .. } in moves {
            let handle = self.handle(place);
            match kind {
                MoveKind::Add => {
                    self.handles.resize(self.handles.len().max(place + 1), self.nobody);
                    self.handles[place] = self.crowd.insert(body)?;
                    appeared.insert(place);
                    continue;
                }
                MoveKind::Remove => {
                    self.last_seen.insert(place, self.crowd.remove(handle)?.position);
                    continue;
                }
                MoveKind::Walk if !appeared.contains(&place) => {
                    self.crowd.walk(handle, body.position)?;
                }
                MoveKind::Walk | MoveKind::Teleport => {
                    self.crowd.teleport(handle, body.position)?;
                    appeared.insert(place);
                }
            }
            self.crowd.set_radius(handle, body.radius)?;
            self.crowd.set_layers(handle, body.layers)?;
            self.crowd.set_elevation(handle, body.elevation)?;
        }
        Ok(())
    }
}
