//! The moves file.

use super::ids::IdReader;
use super::plane::{Axes, undecided};
use super::source::{self, Columns};
use super::{LayerTable, Plane, Population, ReadArgs, cells};
use crate::output::Repeated;
use anyhow::Result;
use hitmask::{Body, Layers};
use hitmask_tables::{Problem, Problems, Table, printable};
use std::path::Path;
use std::time::Duration;

const MOST_MOVES: usize = 10_000_000;

const COLUMNS: Columns = Columns {
    numbers: &["time_ms", "x", "y", "z", "radius"],
    texts: &["id", "layers", "teleport", "gone"],
};

/// A row of the moves file, with what it leaves unchanged filled in.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub time: Duration,
    /// The place of the body's id in its [`Population`].
    pub place: usize,
    pub kind: MoveKind,
    /// The body after the move, or as it last stood.
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Add,
    Walk,
    Teleport,
    Remove,
}

/// A row as it is written, with a stand-in for its id.
pub(super) struct MoveRow {
    pub id: u64,
    line: usize,
    time: Duration,
    position: [Option<f32>; 2],
    elevation: Option<f32>,
    radius: Option<f32>,
    layers: Option<Layers>,
    is_teleport: bool,
    is_gone: bool,
}

/// The rows, and the file's plane if it has positions. `crowd_plane` is that of the crowd file.
pub(super) fn read(
    path: &Path,
    args: &ReadArgs,
    crowd_plane: Option<Plane>,
    layer_table: &mut LayerTable,
    ids: &mut IdReader,
) -> Result<(Vec<MoveRow>, Option<Plane>)> {
    source::read_table(path, &COLUMNS, args, |table| {
        let axes = axes(table, args.plane, crowd_plane)?;
        let (time, id) = (table.require("time_ms")?, table.require("id")?);
        let [radius, layers, teleport, gone] =
            ["radius", "layers", "teleport", "gone"].map(|name| table.column(name));
        let mut rows = Vec::new();
        table.read(|row| {
            if !cells::is_within(row, MOST_MOVES)? {
                return Ok(());
            }
            let [x, y] = axes.ground.map(|column| cells::coordinate(row, column));
            rows.push(MoveRow {
                line: row.line(),
                time: cells::time(row, time)?.ok_or_else(|| cells::missing(row, time))?,
                position: [x?, y?],
                elevation: axes.elevation(row)?,
                radius: cells::radius(row, radius)?,
                layers: layer_table.of_body(row, layers)?,
                is_teleport: row.get(teleport)?.unwrap_or(false),
                is_gone: row.get(gone)?.unwrap_or(false),
                id: ids.note(row.require(id)?),
            });
            Ok(())
        })?;
        Ok((rows, axes.ground[1].is_present().then_some(axes.plane)))
    })
}

fn axes(table: &Table, flag: Option<Plane>, crowd_plane: Option<Plane>) -> Result<Axes, Problem> {
    let axes = Axes::optional(table, Plane::of(table, flag)?);
    let [has_x, has_second] = axes.ground.map(|column| column.is_present());
    if has_x && axes.up.is_present() {
        axes.require_second(table)?;
    }
    if !has_x && has_second && crowd_plane.is_some_and(|plane| plane != axes.plane) {
        let cause = format!("there is a column {}, which the crowd lacks", axes.plane.second());
        return Err(undecided(table, &cause));
    }
    Ok(axes)
}

/// Plays the rows through, by time and then as written, to learn what each does to which body.
pub(super) fn resolve(
    mut rows: Vec<MoveRow>,
    file: &str,
    population: &mut Population,
) -> Result<(), Problems> {
    let Population { bodies, roster, ids, moves, unelevated, .. } = population;
    rows.sort_by_key(|row| row.time);
    let mut standing: Vec<_> = bodies.iter().copied().map(Some).collect();
    let (mut problems, mut needless) = (Problems::new(), Repeated::default());
    for row in rows {
        let known = roster.find(bodies, row.id);
        let name = || ids.name(row.id);
        let (kind, before) = match (known.and_then(|place| standing[place]), row.position) {
            (Some(body), _) if row.is_gone => (MoveKind::Remove, body),
            (Some(body), _) if row.is_teleport => (MoveKind::Teleport, body),
            (Some(body), _) => (MoveKind::Walk, body),
            (None, _) if row.is_gone => {
                let (line, name) = (row.line, printable(&name()));
                needless
                    .note(|| format!("{file}: line {line}: `{name}` is not there to be removed"));
                continue;
            }
            (None, [Some(x), Some(y)]) => (MoveKind::Add, Body::new(row.id, [x, y])),
            (None, _) => {
                problems.push(
                    Problem::new("is not in the crowd at that time, so the row adds a body")
                        .at_line(row.line)
                        .in_column("id")
                        .with_value(&name())
                        .with_remedy("give it a whole position, or correct the id"),
                );
                continue;
            }
        };
        let place = known.unwrap_or_else(|| {
            standing.push(None);
            roster.add(bodies, row.id)
        });
        standing[place] = (kind != MoveKind::Remove).then(|| row.applied_to(before));
        *unelevated += usize::from(kind == MoveKind::Add && row.elevation.is_none());
        moves.push(Move { time: row.time, place, kind, body: standing[place].unwrap_or(before) });
    }
    needless.warn();
    problems.into_result()
}

impl MoveRow {
    fn applied_to(&self, body: Body) -> Body {
        Body::new(body.id, [0, 1].map(|axis| self.position[axis].unwrap_or(body.position[axis])))
            .elevation(self.elevation.unwrap_or(body.elevation))
            .radius(self.radius.unwrap_or(body.radius))
            .layers(self.layers.unwrap_or(body.layers))
    }
}
