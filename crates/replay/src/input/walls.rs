//! The walls file: fixed walls and doors.

use super::ids::{IdReader, Ids};
use super::layers::LayerTable;
use super::options::ReadOptions;
use super::plane::{Plane, undecided};
use super::source::Source;
use super::tiles::{self, AssumedOrigin, Tiles};
use super::{cells, ignored, mesh, schemas};
use crate::messages::{both, in_file};
use anyhow::Result;
use hitmask::{Map, Wall, limits};
use hitmask_tables::{Column, Id, Mistake, Row, Table};
use std::borrow::Cow;
use std::collections::HashSet;
use std::time::Duration;
use xxhash_rust::xxh3::Xxh3Default;

/// The walls of the walls file and of the tiles, and the triangles of the mesh.
///
/// Rows may share an id, as the pieces of a fence or the two closings of a gate do. So the library
/// knows each wall by its rank among them all, and [`name`](Self::name) gives its id.
#[derive(Debug, Default)]
pub struct Walls {
    /// The walls that always stand, and the triangles, which rank after all walls.
    pub map: Map,
    /// Sorted by time.
    pub door_changes: Vec<DoorChange>,
    /// Each wall's id in `names`, by the wall's rank.
    ids: Vec<u64>,
    names: Ids,
    /// The highest of the ids that are numbers. Those of the triangles go on from it.
    highest_id: u64,
    assumed_origin: Option<AssumedOrigin>,
    /// Set for a server's walls, whose ids are the library's own: those of the triangles.
    triangle_ids: Option<HashSet<u64>>,
}

#[derive(Clone, Copy, Debug)]
pub struct DoorChange {
    pub time: Duration,
    pub door: Wall,
    /// Whether the door appears, rather than disappears.
    pub closes: bool,
}

/// A wall with a placeholder for its id.
struct WallRow {
    wall: Wall,
    from: Duration,
    until: Option<Duration>,
}

impl Walls {
    /// Load skills into `layers` first.
    pub fn load(
        walls: Option<Result<Source>>,
        open_tiles: impl FnOnce() -> Option<Result<Source>>,
        options: &ReadOptions,
        layers: &mut LayerTable,
    ) -> Result<Self> {
        let mut ids = IdReader::default();
        let mut rows = Vec::new();
        let file = walls.map(|source| read(&source?, options, layers, &mut ids, &mut rows));
        let mut assumed_origin = None;
        let edges = open_tiles().map(|source| {
            let source = source?;
            let Tiles { walls: edges, assumed_origin: origin } = tiles::read(&source, options)?;
            assumed_origin = origin;
            if rows.len() + edges.len() > limits::WALLS {
                let cause = format!("there are more than the limit of {} walls", limits::WALLS);
                return Err(in_file(&source.name, cause));
            }
            Ok(edges)
        });
        let (_, edges) = both(file.transpose(), edges.transpose())?;

        let highest = rows.iter().map(|row| row.wall.id).max().unwrap_or(0);
        rows.extend(edges.into_iter().flatten().map(|mut wall| {
            wall.id = ids.note(Id::Number(highest.saturating_add(wall.id)));
            WallRow { wall, from: Duration::ZERO, until: None }
        }));
        let highest_id = rows.iter().map(|row| row.wall.id).max().unwrap_or(0);
        let names = ids.assign_numbers(rows.iter_mut().map(|row| &mut row.wall.id));
        Ok(Self { names, highest_id, assumed_origin, ..Self::ranked(rows)? })
    }

    /// Adds the triangles of a mesh, if there is one. Load skills into `layers` first.
    pub fn with_mesh(
        self,
        mesh: Option<Result<Source>>,
        options: &ReadOptions,
        layers: &mut LayerTable,
    ) -> Result<Self> {
        let Some(source) = mesh else { return Ok(self) };
        let map = mesh::read(source?, options, &self.map, self.ids.len() as u64, layers)?;
        Ok(Self { map, ..self })
    }

    /// A recording's walls. Those of `hitmask run` come with what [`Self::all_names`] gave.
    pub(super) fn recorded(
        map: Map,
        door_changes: Vec<DoorChange>,
        names: Option<&(Vec<String>, u64)>,
    ) -> Self {
        let Some(&(ref names, highest_id)) = names else {
            let triangle_ids = Some(map.triangles().map(|it| it.id).collect());
            return Self { map, door_changes, triangle_ids, ..Self::default() };
        };
        let (names, ids) = Ids::of_names(names);
        Self { map, door_changes, ids, names, highest_id, ..Self::default() }
    }

    /// The id of each wall by its rank, and the id that those of the triangles go on from.
    pub(super) fn all_names(&self) -> (Vec<String>, u64) {
        (self.ids.iter().map(|&id| self.names.name(id).into()).collect(), self.highest_id)
    }

    fn ranked(mut rows: Vec<WallRow>) -> Result<Self> {
        rows.sort_by_key(|row| row.wall.id);
        let mut walls = Self::default();
        let mut fixed = Vec::new();
        for (WallRow { mut wall, from, until }, rank) in rows.into_iter().zip(0..) {
            walls.ids.push(std::mem::replace(&mut wall.id, rank));
            if from.is_zero() && until.is_none() {
                fixed.push(wall);
                continue;
            }
            let change = |time, closes| DoorChange { time, door: wall, closes };
            walls.door_changes.push(change(from, true));
            walls.door_changes.extend(until.map(|time| change(time, false)));
        }
        walls.door_changes.sort_by_key(|change| change.time);
        Ok(Self { map: Map::new(fixed)?, ..walls })
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty() && self.map.triangles().len() == 0
    }

    /// A hash of the ids and the doors, which the library's fingerprint of the map does not cover.
    /// Stored snapshots hold it.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        for name in self.ids.iter().map(|&id| self.names.name(id)) {
            hasher.update(&(name.len() as u64).to_le_bytes());
            hasher.update(name.as_bytes());
        }
        for &DoorChange { time, door, closes } in &self.door_changes {
            let wholes = [time.as_nanos() as u64, closes.into(), door.id, door.layers.bits()];
            wholes.iter().for_each(|whole| hasher.update(&whole.to_le_bytes()));
            let numbers = [door.from, door.to, [door.bottom, door.top]];
            numbers.iter().flatten().for_each(|number| hasher.update(&number.to_le_bytes()));
        }
        hasher.digest()
    }

    /// Refuses positions that all lie on corners of tiles, unless `--tile-origin` is given.
    pub fn check_tile_origin(&self, positions: impl Iterator<Item = [f32; 2]>) -> Result<()> {
        self.assumed_origin.as_ref().map_or(Ok(()), |origin| origin.check(positions))
    }

    /// Whether an id of the library is one of the mesh.
    pub fn is_triangle(&self, wall: u64) -> bool {
        self.triangle_ids.as_ref().map_or(wall >= self.ids.len() as u64, |ids| ids.contains(&wall))
    }

    /// The id that the files give to a wall or a triangle of the library.
    pub fn name(&self, wall: u64) -> Cow<'_, str> {
        match wall.checked_sub(self.ids.len() as u64) {
            _ if self.triangle_ids.is_some() => wall.to_string().into(),
            None => self.names.name(self.ids[wall as usize]),
            Some(triangle) => {
                (u128::from(self.highest_id) + 1 + u128::from(triangle)).to_string().into()
            }
        }
    }
}

fn read(
    source: &Source,
    options: &ReadOptions,
    layer_table: &mut LayerTable,
    ids: &mut IdReader,
    rows: &mut Vec<WallRow>,
) -> Result<()> {
    source.read_table(&schemas::WALLS, options, |table| {
        ignored::refuse_numbering(table)?;
        let ends = end_columns(table, options.plane)?;
        let [id, layers, bottom, top, from, until] =
            ["id", "layers", "bottom", "top", "from_ms", "until_ms"].map(|it| table.column(it));
        table.read(|row| {
            row.refuse_past(limits::WALLS)?;
            let [x1, y1, x2, y2] = ends.map(|column| cells::required_coordinate(row, column));
            let ends = [[x1?, y1?], [x2?, y2?]];
            let levels = span(row, [bottom, top], cells::coordinate, "is below")?;
            let times = span(row, [from, until], cells::time, "is before")?;
            if times.1 == Some(times.0.unwrap_or_default()) {
                return Err(row.mistake(until, "is when the door comes, so it lasts no time").with_remedy(
                    "leave until_ms empty for a wall that stays, write a later time, or remove the row",
                ));
            }
            let layers = layer_table.of_cell(row, layers)?.unwrap_or_default();
            let id = ids.note(row.get(id)?.unwrap_or(Id::Number(row.number() as u64)));
            let wall = Wall::new(id, ends[0], ends[1]).layers(layers);
            let wall = wall.bottom(levels.0.unwrap_or(wall.bottom));
            let wall = wall.top(levels.1.unwrap_or(wall.top));
            rows.push(WallRow { wall, from: times.0.unwrap_or_default(), until: times.1 });
            Ok(())
        })
    })
}

fn end_columns<'a>(table: &Table<'a>, flag: Option<Plane>) -> Result<[Column<'a>; 4], Mistake> {
    let has = |names: [&'a str; 2]| names.into_iter().any(|it| table.column(it).is_present());
    let (y, z) = (["y1", "y2"], ["z1", "z2"]);
    let plane = match flag {
        Some(plane) => plane,
        None if has(y) && has(z) => return Err(undecided(table, "the ends have x, y and z")),
        None if has(z) => Plane::Xz,
        None => Plane::Xy,
    };
    let (second, up) = if plane == Plane::Xy { (y, z) } else { (z, y) };
    let require = |name| {
        table.require(name).map_err(|mistake| {
            if has(up) && second.contains(&name) {
                mistake.with_remedy(plane.remedy_for_missing(name, &up.join("` and `")))
            } else {
                mistake
            }
        })
    };
    let ends = [require("x1")?, require(second[0])?, require("x2")?, require(second[1])?];
    if has(up) {
        let [first, second] = up;
        return Err(Mistake::new(format!(
            "a wall's ends have no elevations `{first}` and `{second}`"
        ))
        .at_line(table.header_line())
        .with_remedy(format!(
            "give it a `bottom` and a `top`, and pass --column {first}= --column {second}= to \
                 leave these unread"
        )));
    }
    Ok(ends)
}

/// Two cells, of which the second is not less than the first.
fn span<T: PartialOrd>(
    row: &Row,
    [first, second]: [Column; 2],
    read: fn(&Row, Column) -> Result<Option<T>, Mistake>,
    is_less: &str,
) -> Result<(Option<T>, Option<T>), Mistake> {
    match (read(row, first)?, read(row, second)?) {
        (Some(start), Some(end)) if end < start => Err(row
            .mistake(second, format!("{is_less} the wall's `{}`", first.name()))
            .with_remedy("swap the two, or leave a cell empty for no bound")),
        both => Ok(both),
    }
}
