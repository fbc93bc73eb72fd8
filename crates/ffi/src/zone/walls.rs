//! A zone's map, its doors, lines of sight and the ground.

use super::Zone;
use crate::check::{self, answer_each, each_row};
use crate::rows::{Ground, Line, Point3, Wall, WallHit};
use crate::{Map, Result, Results};

impl Zone {
    /// Puts the zone on a map. The doors stay.
    pub fn set_map(&mut self, map: &Map) {
        self.zone.set_map(map.0.clone());
    }

    /// Adds walls to this zone alone.
    pub fn add_doors(&mut self, doors: &[Wall]) -> Result {
        each_row(doors, |door| Ok(self.zone.add_door(door.to_library()?)?))
    }

    /// Removes every door with one of these ids.
    pub fn remove_doors(&mut self, ids: &[u64]) -> Result {
        each_row(ids, |&id| Ok(self.zone.remove_door(id)?))
    }

    /// Fills [`Results::walls`] with the doors.
    pub fn list_doors(&self, results: &mut Results) {
        results.walls.clear();
        results.walls.extend(self.zone.crowd().doors().map(Wall::from_library));
    }

    /// Gives 1 for each line that nothing blocks. `results` serves only as scratch memory.
    pub fn sees(&self, lines: &[Line], results: &mut Results, seen: &mut [u8]) -> Result {
        check::same_length(lines, seen)?;
        results.lines.clear();
        let outcome = answer_each(lines, seen, |line| {
            results.lines.push(line.to_library()?);
            Ok(1)
        });
        let answers = self.zone.crowd().sees_many(&results.lines, &mut results.sights);
        let good_rows = seen.iter_mut().filter(|is_good| **is_good == 1);
        good_rows.zip(answers).for_each(|(seen, &is_free)| *seen = is_free.into());
        outcome
    }

    /// Says where each line first meets a wall or a door.
    pub fn first_walls(&self, lines: &[Line], walls: &mut [WallHit]) -> Result {
        answer_each(lines, walls, |line| {
            Ok(self
                .zone
                .crowd()
                .first_wall(&line.to_library()?)
                .map(WallHit::from_library)
                .unwrap_or_default())
        })
    }

    /// Gives the ground at each point.
    pub fn grounds(&self, points: &[Point3], grounds: &mut [Ground]) -> Result {
        answer_each(points, grounds, |point| {
            let ground = self.zone.crowd().ground([point.x, point.y], point.elevation)?;
            Ok(ground.map(Ground::from_library).unwrap_or_default())
        })
    }
}
