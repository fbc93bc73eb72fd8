//! The moves file.

use super::attributes::{Attributes, Parts};
use super::id_index::IdIndex;
use super::ids::{IdReader, Ids};
use super::name_registry::NameRegistry;
use super::options::ReadOptions;
use super::plane::{Axes, Plane};
use super::source::Source;
use super::{cells, ignored, schemas};
use crate::messages::{RepeatedWarning, Warnings, in_file};
use anyhow::Result;
use hitmask::{Body, Layers};
use hitmask_tables::{LoadError, Mistake, Table, printable};
use std::time::Duration;

pub(super) const MAX_MOVES: usize = 10_000_000;

/// A row of the moves file, with what it leaves unchanged filled in.
#[derive(Clone, Debug)]
pub struct Move {
    pub time: Duration,
    /// The place of the body's id in its [`Population`](super::Population).
    pub place: usize,
    pub kind: MoveKind,
    /// The body after the move, or as it last stood.
    pub body: Body,
    /// The body's parts from now on, if the row gives any.
    pub parts: Option<Parts>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Add,
    Walk,
    Teleport,
    Remove,
}

/// A row as it is written, with a placeholder for its id.
pub(super) struct MoveRow {
    pub id: u64,
    line: usize,
    pub time: Duration,
    position: [Option<f32>; 2],
    elevation: Option<f32>,
    radius: Option<f32>,
    layers: Option<Layers>,
    attributes: Option<Box<Attributes>>,
    is_teleport: bool,
    is_gone: bool,
}

pub(super) struct MoveRows {
    pub file: String,
    pub rows: Vec<MoveRow>,
}

/// `crowd_plane` is that of the crowd file.
pub(super) fn read(
    source: &Source,
    options: &ReadOptions,
    crowd_plane: Option<Plane>,
    registry: &mut NameRegistry,
    ids: &mut IdReader,
) -> Result<MoveRows> {
    let NameRegistry { layers: layer_table, columns, groups, .. } = registry;
    let read_rows = |table: &Table| {
        let axes = axes(table, options.plane, crowd_plane)?;
        let time = table.require("time_ms")?;
        let id = table.require("id")?;
        let [radius, layers, teleport, gone] =
            ["radius", "layers", "teleport", "gone"].map(|name| table.column(name));
        let attributes = columns.in_table(table, options.zero_group);
        let mut rows = Vec::new();
        if columns.needs_facing && !attributes.has_facings() {
            ignored::refuse_direction(table, "table", table.header_line())?;
        }
        table.read(|row| {
            row.refuse_past(MAX_MOVES)?;
            let [x, y] = axes.ground.map(|column| cells::coordinate(row, column));
            rows.push(MoveRow {
                line: row.line(),
                time: cells::time(row, time)?.ok_or_else(|| row.missing(time))?,
                position: [x?, y?],
                elevation: axes.elevation(row)?,
                radius: cells::size(row, radius)?,
                layers: layer_table.of_cell(row, layers)?,
                attributes: attributes.read(row, groups)?.map(Box::new),
                is_teleport: row.get(teleport)?.unwrap_or(false),
                is_gone: row.get(gone)?.unwrap_or(false),
                id: ids.note(row.require(id)?),
            });
            Ok(())
        })?;
        Ok(MoveRows { file: source.name.clone(), rows })
    };
    columns.with_schema(&schemas::MOVES, |schema| source.read_table(schema, options, read_rows))
}

fn axes<'a>(
    table: &Table<'a>,
    flag: Option<Plane>,
    crowd_plane: Option<Plane>,
) -> Result<Axes<'a>, Mistake> {
    let axes = Axes::optional(table, Plane::of(table, flag)?);
    let [has_x, has_second] = axes.ground.map(|column| column.is_present());
    if has_x && axes.up.is_present() {
        axes.require_second(table)?;
    }
    // A move need not have both coordinates, so the other axis may as well be an elevation.
    if let Some(plane) = crowd_plane.filter(|&plane| has_second && plane != axes.plane) {
        let (here, there) = (axes.plane.second(), plane.second());
        return Err(Mistake::new(format!("there is a column {here}, which the crowd lacks"))
            .at_line(table.header_line())
            .with_remedy(format!(
                "pass --plane x{there} if it is the elevation, or --column {there}={here} if it is \
                 the crowd's {there}"
            )));
    }
    Ok(axes)
}

/// Plays the rows through, by time and then as written, to learn what each does to which body.
pub(super) fn resolve(
    MoveRows { file, mut rows }: MoveRows,
    bodies: &[Body],
    ids: &Ids,
    id_index: &mut IdIndex,
    warnings: &mut Warnings,
) -> Result<Vec<Move>> {
    let mut moves = Vec::with_capacity(rows.len());
    rows.sort_by_key(|row| row.time);
    let mut standing: Vec<_> = bodies.iter().copied().map(Some).collect();
    standing.resize(id_index.len(bodies), None);
    let mut mistakes = LoadError::empty();
    let mut needless = RepeatedWarning::default();
    for row in rows {
        let known = id_index.find(bodies, row.id);
        let name = || ids.name(row.id);
        let (kind, before) = match (known.and_then(|place| standing[place]), row.position) {
            (Some(body), _) if row.is_gone => (MoveKind::Remove, body),
            (Some(body), _) if row.is_teleport => (MoveKind::Teleport, body),
            (Some(body), _) => (MoveKind::Walk, body),
            (None, _) if row.is_gone => {
                let line = row.line;
                let name = printable(&name());
                needless
                    .note(|| format!("{file}: line {line}: `{name}` is not there to be removed"));
                continue;
            }
            (None, [Some(x), Some(y)]) => (MoveKind::Add, Body::new(row.id, [x, y])),
            (None, _) => {
                mistakes.push(
                    Mistake::new("is not in the crowd at that time, so the row adds a body")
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
            id_index.add(bodies, row.id)
        });
        standing[place] = (kind != MoveKind::Remove).then(|| row.applied_to(before));
        let body = standing[place].unwrap_or(before);
        let parts = row.attributes.and_then(|it| it.parts);
        moves.push(Move { time: row.time, place, kind, body, parts });
    }
    needless.warn(warnings);
    mistakes.into_result().map_err(|mistakes| in_file(&file, mistakes))?;
    Ok(moves)
}

impl MoveRow {
    fn applied_to(&self, body: Body) -> Body {
        let mut body = self.attributes.as_ref().map_or(body, |it| it.applied_to(body));
        body.position = [0, 1].map(|axis| self.position[axis].unwrap_or(body.position[axis]));
        body.elevation(self.elevation.unwrap_or(body.elevation))
            .radius(self.radius.unwrap_or(body.radius))
            .layers(self.layers.unwrap_or(body.layers))
    }
}
