//! Writing and reading bodies, a column at a time.

use super::{Zone, require_history};
use crate::check::{self, answer_each, each_row};
use crate::codes::Field;
use crate::handles::handle;
use crate::rows::{Body, BodyPart, Hit, Point};
use crate::{Result, Results};
use hitmask::{Crowd, GroupKind, Handle, Layers, ValueKind};
use std::time::Duration;

/// With fewer rows, rebuilding the index in a bulk insert cannot pay for the lists that the call
/// allocates.
const BULK_INSERT_MIN_ROWS: usize = 256;

impl Zone {
    /// Adds bodies, and gives their handles.
    pub fn insert(&mut self, bodies: &[Body], handles: &mut [u64]) -> Result {
        check::same_length(bodies, handles)?;
        if bodies.len() >= BULK_INSERT_MIN_ROWS.max(self.crowd.len() / 4)
            && let Ok(all) =
                bodies.iter().copied().map(Body::to_library).collect::<Result<Vec<_>>>()
            && let Ok(inserted) = self.crowd.insert_many(&all)
        {
            handles.copy_from_slice(bytemuck::must_cast_slice(&inserted));
            return Ok(());
        }
        answer_each(bodies, handles, |body| Ok(self.crowd.insert(body.to_library()?)?.to_bits()))
    }

    /// Removes bodies.
    pub fn remove(&mut self, bodies: &[u64]) -> Result {
        each_row(bodies, |&body| Ok(self.crowd.remove(handle(body)).map(drop)?))
    }

    /// Moves bodies over the ground in between.
    pub fn walk(&mut self, bodies: &[u64], positions: &[Point]) -> Result {
        check::same_length(bodies, positions)?;
        self.handles.clear();
        self.handles.extend(bodies.iter().map(|&body| handle(body)));
        Ok(self.crowd.walk_columns(&self.handles, bytemuck::must_cast_slice(positions))?)
    }

    /// Moves bodies without crossing the ground in between.
    pub fn teleport(&mut self, bodies: &[u64], positions: &[Point]) -> Result {
        self.write(bodies, positions, |crowd, body, to| crowd.teleport(body, [to.x, to.y]))
    }

    /// Changes bodies' layers.
    pub fn set_layers(&mut self, bodies: &[u64], layers: &[u64]) -> Result {
        self.write(bodies, layers, |crowd, body, to| crowd.set_layers(body, Layers::from_bits(to)))
    }

    /// Changes one [`Field`] of bodies.
    pub fn set_numbers(&mut self, field: u32, bodies: &[u64], numbers: &[f32]) -> Result {
        match check::code("field", field)? {
            Field::Radius => self.write(bodies, numbers, Crowd::set_radius),
            Field::Elevation => self.write(bodies, numbers, Crowd::set_elevation),
            Field::Height => self.write(bodies, numbers, Crowd::set_height),
            Field::FacingDeg => self.write(bodies, numbers, Crowd::set_facing_deg),
        }
    }

    /// Changes one of bodies' values.
    pub fn set_values(&mut self, kind: u32, bodies: &[u64], values: &[f32]) -> Result {
        let kind = ValueKind::nth(kind as usize)?;
        self.write(bodies, values, |crowd, body, value| crowd.set_value(body, kind, value))
    }

    /// Changes bodies' groups of one kind.
    pub fn set_groups(&mut self, kind: u32, bodies: &[u64], groups: &[u32]) -> Result {
        let kind = GroupKind::nth(kind as usize)?;
        self.write(bodies, groups, |crowd, body, group| crowd.set_group(body, kind, group))
    }

    /// Replaces a body's extra discs.
    pub fn set_parts(&mut self, body: u64, parts: &[BodyPart]) -> Result {
        Ok(self.crowd.set_parts(handle(body), bytemuck::must_cast_slice(parts))?)
    }

    /// Copies bodies, as they are or as a rewound cast sees them.
    pub fn get_bodies(&self, bodies: &[u64], rewind_ns: u64, rows: &mut [Body]) -> Result {
        if rewind_ns != 0 {
            require_history(&self.crowd)?;
        }
        answer_each(bodies, rows, |&body| {
            let body = self.crowd.get_rewound(handle(body), Duration::from_nanos(rewind_ns));
            Ok(Body::from_library(&body.ok_or(hitmask::Error::NoSuchBody)?))
        })
    }

    /// Fills [`Results::bodies`] with every body, by slot.
    pub fn list_bodies(&self, results: &mut Results) {
        let hit = |(body, copy): (Handle, hitmask::Body)| Hit { body: body.to_bits(), id: copy.id };
        results.bodies.clear();
        results.bodies.extend(self.crowd.iter().map(hit));
    }

    #[inline]
    fn write<T: Copy>(
        &mut self,
        bodies: &[u64],
        column: &[T],
        set: impl Fn(&mut Crowd, Handle, T) -> std::result::Result<(), hitmask::Error>,
    ) -> Result {
        check::same_length(bodies, column)?;
        let rows = bodies.iter().zip(column);
        each_row(rows, |(&body, &value)| Ok(set(&mut self.crowd, handle(body), value)?))
    }
}
