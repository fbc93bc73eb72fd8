//! The user's walls. Their bounds place the bodies, if no file does.

use super::zone_body::ZoneBody;
use crate::input::{NameRegistry, ReadArgs, WallArgs, load_walls, source};
use crate::plan::numbers;
use anyhow::{Result, ensure};
use hitmask::{Map, Wall, Zone};
use hitmask_scenes::Point;

pub struct UserWalls {
    pub description: String,
    /// All zones share the map.
    map: Map,
    /// A plan has no schedule, so its doors are always shut.
    doors: Vec<Wall>,
}

impl UserWalls {
    /// `None` if the flags name no file. Load skills into `names` first.
    pub fn load(
        args: &WallArgs,
        read: &ReadArgs,
        crowd: Option<&[ZoneBody]>,
        names: &mut NameRegistry,
    ) -> Result<Option<Self>> {
        let files = args.paths().map(source::name).collect::<Vec<_>>().join(" and ");
        if files.is_empty() {
            return Ok(None);
        }
        let walls = load_walls(args, read, names)?;
        ensure!(!walls.is_empty(), "{files}: there are no walls, so leave that out");
        if let Some(crowd) = crowd {
            walls.check_tile_origin(zone.iter().map(|member| member.body.position))?;
        }
        let closings = walls.door_changes.iter().filter(|change| change.closes);
        let doors: Vec<_> = closings.map(|change| change.door).collect();
        let count = numbers::count(walls.map.walls().len() + doors.len(), "wall", "walls");
        let count = match walls.map.triangles().len() {
            0 => count,
            triangles => {
                format!("{count} and {}", numbers::count(triangles, "triangle", "triangles"))
            }
        };
        Ok(Some(Self { description: format!("{count} of {files}"), map: walls.map, doors }))
    }

    pub fn add_to(&self, zone: &mut Zone) -> Result<()> {
        zone.set_map(self.map.clone());
        Ok(self.doors.iter().try_for_each(|&door| zone.add_door(door))?)
    }

    /// The least and the greatest corner of the box around all walls, doors and triangles.
    pub fn bounds(&self) -> [Point; 2] {
        let walls = self.map.walls().chain(self.doors.iter().copied());
        let widen = |[least, greatest]: [Point; 2], [x, y]: Point| {
            [[least[0].min(x), least[1].min(y)], [greatest[0].max(x), greatest[1].max(y)]]
        };
        let corners = self.map.triangles().flat_map(|it| it.corners).map(|[x, y, _]| [x, y]);
        walls
            .flat_map(|wall| [wall.from, wall.to])
            .chain(corners)
            .fold([[f32::MAX; 2], [f32::MIN; 2]], widen)
    }
}
