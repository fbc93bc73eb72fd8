//! A zone's map and its doors.

use super::Crowd;
use super::changes::Change;
use crate::{Error, Map, Wall, error, limits};

impl Crowd {
    /// Puts the zone on a map, in place of any before. The doors stay.
    pub fn set_map(&mut self, map: Map) {
        self.walls.map = map;
        self.changes.invalidate();
    }

    /// The zone's map, which at first has no walls.
    pub fn map(&self) -> &Map {
        &self.walls.map
    }

    /// Adds a wall to this zone alone: a gate that shuts, or a wall of ice. It costs the same on any
    /// map. For a shot, it has been there since the last tick.
    ///
    /// # Errors
    /// Those of [`Map::new`].
    pub fn add_door(&mut self, door: Wall) -> Result<(), Error> {
        error::at_most("doors", self.walls.doors.len() + 1, limits::WALLS)?;
        self.walls.doors.add(door.checked()?);
        self.log_change(Change::Door([door.from, door.to]));
        Ok(())
    }

    /// Removes every door with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchDoor`] if there is none.
    pub fn remove_door(&mut self, id: u64) -> Result<(), Error> {
        let bounds = self.walls.doors.remove(id).ok_or(Error::NoSuchDoor)?;
        self.log_change(Change::Door(bounds));
        Ok(())
    }

    /// The doors that are there, in no order.
    pub fn doors(&self) -> impl Iterator<Item = Wall> + '_ {
        self.walls.doors.iter().copied()
    }
}
