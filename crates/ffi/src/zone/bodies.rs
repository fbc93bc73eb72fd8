//! Writing and reading bodies, a column at a time.

use super::Zone;
use crate::check::{self, answer_each, each_row};
use crate::codes::Field;
use crate::handles::handle;
use crate::rows::{Body, BodyPart, Hit, Point};
use crate::{Error, Result, Results};
use hitmask::{Crowd, GroupKind, Handle, Layers, ValueKind};
use std::time::Duration;

/// With fewer rows, rebuilding the index in a bulk insert cannot pay for the lists that the call
/// allocates.
const BULK_INSERT_MIN_ROWS: usize = 256;

/// A zone's bodies, as a tick's judge may read them.
#[derive(Clone, Copy)]
pub struct Bodies<'a>(pub(crate) &'a Crowd);

impl Bodies<'_> {
    /// As [`Zone::get_bodies`].
    pub fn get(self, bodies: &[u64], rewind_ns: u64, rows: &mut [Body]) -> Result {
        if rewind_ns != 0 && self.0.history().is_zero() {
            return Err(Error::no_history());
        }
        answer_each(bodies, rows, |&body| {
            let body = self.0.get_rewound(handle(body), Duration::from_nanos(rewind_ns));
            Ok(Body::from_library(&body.ok_or(hitmask::Error::NoSuchBody)?))
        })
    }
}

impl Zone {
    /// Adds bodies, and gives their handles.
    pub fn insert(&mut self, bodies: &[Body], handles: &mut [u64]) -> Result {
        check::same_length(bodies, handles)?;
        if bodies.len() >= BULK_INSERT_MIN_ROWS.max(self.zone.crowd().len() / 4)
            && let Ok(all) =
                bodies.iter().copied().map(Body::to_library).collect::<Result<Vec<_>>>()
            && let Ok(inserted) = self.zone.insert_many(&all)
        {
            handles.copy_from_slice(bytemuck::must_cast_slice(&inserted));
            return Ok(());
        }
        answer_each(bodies, handles, |body| Ok(self.zone.insert(body.to_library()?)?.to_bits()))
    }

    /// Removes bodies.
    pub fn remove(&mut self, bodies: &[u64]) -> Result {
        each_row(bodies, |&body| Ok(self.zone.remove(handle(body)).map(drop)?))
    }

    /// Moves bodies over the ground in between.
    pub fn walk(&mut self, bodies: &[u64], positions: &[Point]) -> Result {
        check::same_length(bodies, positions)?;
        self.handles.clear();
        self.handles.extend(bodies.iter().map(|&body| handle(body)));
        Ok(self.zone.walk_columns(&self.handles, bytemuck::must_cast_slice(positions))?)
    }

    /// Moves bodies without crossing the ground in between.
    pub fn teleport(&mut self, bodies: &[u64], positions: &[Point]) -> Result {
        self.write(bodies, positions, |zone, body, to| zone.teleport(body, [to.x, to.y]))
    }

    /// Changes bodies' layers.
    pub fn set_layers(&mut self, bodies: &[u64], layers: &[u64]) -> Result {
        self.write(bodies, layers, |zone, body, to| zone.set_layers(body, Layers::from_bits(to)))
    }

    /// Changes one [`Field`] of bodies.
    pub fn set_numbers(&mut self, field: u32, bodies: &[u64], numbers: &[f32]) -> Result {
        match check::code("field", field)? {
            Field::Radius => self.write(bodies, numbers, hitmask::Zone::set_radius),
            Field::Elevation => self.write(bodies, numbers, hitmask::Zone::set_elevation),
            Field::Height => self.write(bodies, numbers, hitmask::Zone::set_height),
            Field::FacingDeg => self.write(bodies, numbers, hitmask::Zone::set_facing_deg),
        }
    }

    /// Changes one of bodies' values.
    pub fn set_values(&mut self, kind: u32, bodies: &[u64], values: &[f32]) -> Result {
        let kind = ValueKind::nth(kind as usize)?;
        self.write(bodies, values, |zone, body, value| zone.set_value(body, kind, value))
    }

    /// Changes bodies' groups of one kind.
    pub fn set_groups(&mut self, kind: u32, bodies: &[u64], groups: &[u32]) -> Result {
        let kind = GroupKind::nth(kind as usize)?;
        self.write(bodies, groups, |zone, body, group| zone.set_group(body, kind, group))
    }

    /// Replaces a body's extra discs.
    pub fn set_parts(&mut self, body: u64, parts: &[BodyPart]) -> Result {
        Ok(self.zone.set_parts(handle(body), bytemuck::must_cast_slice(parts))?)
    }

    /// Copies bodies, as they are or as a rewound cast sees them.
    pub fn get_bodies(&self, bodies: &[u64], rewind_ns: u64, rows: &mut [Body]) -> Result {
        Bodies(self.zone.crowd()).get(bodies, rewind_ns, rows)
    }

    /// Fills [`Results::bodies`] with every body, by slot.
    pub fn list_bodies(&self, results: &mut Results) {
        let hit = |(body, copy): (Handle, hitmask::Body)| Hit { body: body.to_bits(), id: copy.id };
        results.bodies.clear();
        results.bodies.extend(self.zone.crowd().iter().map(hit));
    }

    #[inline]
    fn write<T: Copy>(
        &mut self,
        bodies: &[u64],
        column: &[T],
        set: impl Fn(&mut hitmask::Zone, Handle, T) -> std::result::Result<(), hitmask::Error>,
    ) -> Result {
        check::same_length(bodies, column)?;
        let rows = bodies.iter().zip(column);
        each_row(rows, |(&body, &value)| Ok(set(&mut self.zone, handle(body), value)?))
    }
}
