//! The crowd file.

use super::ids::IdReader;
use super::layers::LayerTable;
use super::plane::{Axes, Plane};
use super::roster::Lines;
use super::source::{ReadOptions, Source};
use super::{cells, ignored};
use crate::messages::Warnings;
use anyhow::Result;
use hitmask::{Body, limits};
use hitmask_tables::{Id, Schema};

pub(super) const SCHEMA: Schema =
    Schema::new().numbers(&["x", "y", "z", "radius"]).texts(&["id", "layers"]);

/// The rows of a crowd file, with stand-ins for their ids.
pub(super) struct CrowdRows {
    pub file: String,
    pub bodies: Vec<Body>,
    pub lines: Lines,
    pub plane: Plane,
    /// How many rows give no elevation.
    pub unelevated: usize,
}

pub(super) fn read(
    source: &Source,
    options: &ReadOptions,
    layer_table: &mut LayerTable,
    ids: &mut IdReader,
    warnings: &mut Warnings,
) -> Result<CrowdRows> {
    source.read_table(&SCHEMA, options, warnings, |table| {
        ignored::warn_of_numbering(table);
        let axes = Axes::required(table, options.plane)?;
        let [id, radius, layers] = ["id", "radius", "layers"].map(|name| table.column(name));
        let (mut bodies, mut lines, mut unelevated) = (Vec::new(), Lines::default(), 0);
        table.read(|row| {
            if !cells::is_within(row, limits::BODIES)? {
                return Ok(());
            }
            let id = row.get(id)?.unwrap_or(Id::Number(row.number() as u64));
            let (position, elevation) = (axes.position(row)?, axes.elevation(row)?);
            let radius = cells::radius(row, radius)?.unwrap_or(0.0);
            let layers = layer_table.of_body(row, layers)?.unwrap_or_default();
            let body = Body::new(ids.note(id), position).radius(radius).layers(layers);
            lines.note(bodies.len(), row.line());
            bodies.push(body.elevation(elevation.unwrap_or(0.0)));
            unelevated += usize::from(elevation.is_none());
            Ok(())
        })?;
        Ok(CrowdRows { file: source.name.clone(), bodies, lines, plane: axes.plane, unelevated })
    })
}
