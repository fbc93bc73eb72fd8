//! The crowd file.

use super::attributes::Parts;
use super::id_index::LineNumbers;
use super::ids::IdReader;
use super::name_registry::NameRegistry;
use super::options::ReadOptions;
use super::plane::{Axes, Plane};
use super::source::Source;
use super::{cells, ignored, schemas};
use anyhow::Result;
use hitmask::{Body, limits};
use hitmask_tables::{Id, Table};

const RADII: &[&str] = &["body_radius", "hit_radius", "hitbox_radius", "collision_radius"];

/// The rows of a crowd file, with placeholders for their ids.
pub(super) struct CrowdRows {
    pub file: String,
    pub bodies: Vec<Body>,
    pub parts: Vec<(usize, Parts)>,
    pub lines: LineNumbers,
    pub plane: Plane,
}

pub(super) fn read(
    source: &Source,
    options: &ReadOptions,
    registry: &mut NameRegistry,
    ids: &mut IdReader,
) -> Result<CrowdRows> {
    let NameRegistry { layers: layer_table, columns, groups, .. } = registry;
    let read_rows = |table: &Table| {
        ignored::refuse_numbering(table)?;
        ignored::refuse_synonyms(table, "radius", RADII)?;
        let axes = Axes::required(table, options.plane)?;
        columns.named().try_for_each(|name| table.require(name).map(drop))?;
        let attributes = columns.in_table(table, options.zero_group);
        if (columns.needs_facing || attributes.has_parts()) && !attributes.has_facings() {
            ignored::refuse_direction(table, "crowd", table.header_line())?;
        }
        let [id, radius, layers] = ["id", "radius", "layers"].map(|name| table.column(name));
        let mut crowd = CrowdRows {
            file: source.name.clone(),
            bodies: Vec::new(),
            parts: Vec::new(),
            lines: LineNumbers::default(),
            plane: axes.plane,
        };
        table.read(|row| {
            row.refuse_past(limits::BODIES)?;
            let id = row.get(id)?.unwrap_or(Id::Number(row.number() as u64));
            let position = axes.position(row)?;
            let elevation = axes.elevation(row)?;
            let radius = cells::size(row, radius)?.unwrap_or(0.0);
            let layers = layer_table.of_cell(row, layers)?.unwrap_or_default();
            let attributes = attributes.read(row, groups)?;
            let mut body = Body::new(ids.note(id), position).radius(radius).layers(layers);
            if let Some(attributes) = attributes {
                body = attributes.applied_to(body);
                crowd.parts.extend(attributes.parts.map(|parts| (crowd.bodies.len(), parts)));
            }
            crowd.lines.note(crowd.bodies.len(), row.line());
            crowd.bodies.push(body.elevation(elevation.unwrap_or(0.0)));
            Ok(())
        })?;
        Ok(crowd)
    };
    columns.with_schema(&schemas::CROWD, |schema| source.read_table(schema, options, read_rows))
}
