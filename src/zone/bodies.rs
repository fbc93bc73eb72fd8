//! The writes to a zone's crowd.

use super::Zone;
#[cfg(feature = "snapshot")]
use super::recording::{Call, Field, slot};
#[cfg(feature = "snapshot")]
use crate::snapshot::crowd::{save_body, save_wall};
use crate::{Body, Error, GroupKind, Handle, Layers, Map, ValueKind, Wall};
use std::time::Duration;

impl Zone {
    /// As [`Crowd::insert`](crate::Crowd::insert).
    #[inline]
    pub fn insert(&mut self, body: Body) -> Result<Handle, Error> {
        let handle = self.crowd.insert(body)?;
        record!(self, |log| log.push(&Call::Insert(save_body(&body))));
        Ok(handle)
    }

    /// As [`Crowd::insert_many`](crate::Crowd::insert_many).
    pub fn insert_many(&mut self, bodies: &[Body]) -> Result<Vec<Handle>, Error> {
        let handles = self.crowd.insert_many(bodies)?;
        record!(self, |log| bodies
            .iter()
            .for_each(|body| log.push(&Call::Insert(save_body(body)))));
        Ok(handles)
    }

    /// As [`Crowd::remove`](crate::Crowd::remove).
    #[inline]
    pub fn remove(&mut self, handle: Handle) -> Result<Body, Error> {
        let body = self.crowd.remove(handle)?;
        record!(self, |log| log.push(&Call::Remove(slot(handle))));
        Ok(body)
    }

    /// As [`Crowd::walk`](crate::Crowd::walk).
    #[inline]
    pub fn walk(&mut self, handle: Handle, to: impl Into<[f32; 2]>) -> Result<(), Error> {
        let to = to.into();
        self.crowd.walk(handle, to)?;
        record!(self, |log| log.push(&Call::Walk(slot(handle), to)));
        Ok(())
    }

    /// As [`Crowd::walk_columns`](crate::Crowd::walk_columns).
    pub fn walk_columns(
        &mut self,
        handles: &[Handle],
        positions: &[[f32; 2]],
    ) -> Result<(), Error> {
        let outcome = self.crowd.walk_columns(handles, positions);
        record!(self, |log| log.column(None, handles, positions.as_flattened(), &outcome));
        outcome
    }

    /// As [`Crowd::par_walk_columns`](crate::Crowd::par_walk_columns).
    #[cfg(feature = "rayon")]
    pub fn par_walk_columns(
        &mut self,
        handles: &[Handle],
        positions: &[[f32; 2]],
    ) -> Result<(), Error> {
        let outcome = self.crowd.par_walk_columns(handles, positions);
        record!(self, |log| log.column(None, handles, positions.as_flattened(), &outcome));
        outcome
    }

    /// As [`Crowd::teleport`](crate::Crowd::teleport).
    pub fn teleport(&mut self, handle: Handle, to: impl Into<[f32; 2]>) -> Result<(), Error> {
        let to = to.into();
        self.crowd.teleport(handle, to)?;
        record!(self, |log| log.push(&Call::Teleport(slot(handle), to)));
        Ok(())
    }

    /// As [`Crowd::set_radius`](crate::Crowd::set_radius).
    #[inline]
    pub fn set_radius(&mut self, handle: Handle, radius: f32) -> Result<(), Error> {
        self.crowd.set_radius(handle, radius)?;
        record!(self, |log| log.push(&Call::Number(Field::Radius, slot(handle), radius)));
        Ok(())
    }

    /// As [`Crowd::set_elevation`](crate::Crowd::set_elevation).
    #[inline]
    pub fn set_elevation(&mut self, handle: Handle, elevation: f32) -> Result<(), Error> {
        self.crowd.set_elevation(handle, elevation)?;
        record!(self, |log| log.push(&Call::Number(Field::Elevation, slot(handle), elevation)));
        Ok(())
    }

    /// As [`Crowd::set_height`](crate::Crowd::set_height).
    #[inline]
    pub fn set_height(&mut self, handle: Handle, height: f32) -> Result<(), Error> {
        self.crowd.set_height(handle, height)?;
        record!(self, |log| log.push(&Call::Number(Field::Height, slot(handle), height)));
        Ok(())
    }

    /// As [`Crowd::set_facing_deg`](crate::Crowd::set_facing_deg).
    #[inline]
    pub fn set_facing_deg(&mut self, handle: Handle, degrees: f32) -> Result<(), Error> {
        self.crowd.set_facing_deg(handle, degrees)?;
        record!(self, |log| log.push(&Call::Number(Field::FacingDeg, slot(handle), degrees)));
        Ok(())
    }

    /// As [`Crowd::set_value`](crate::Crowd::set_value).
    #[inline]
    pub fn set_value(&mut self, handle: Handle, kind: ValueKind, value: f32) -> Result<(), Error> {
        self.crowd.set_value(handle, kind, value)?;
        record!(self, |log| log.push(&Call::Number(
            Field::Value(kind.index() as u8),
            slot(handle),
            value
        )));
        Ok(())
    }

    /// As [`Crowd::set_layers`](crate::Crowd::set_layers).
    #[inline]
    pub fn set_layers(&mut self, handle: Handle, layers: Layers) -> Result<(), Error> {
        self.crowd.set_layers(handle, layers)?;
        record!(self, |log| log.push(&Call::Layers(slot(handle), layers.bits())));
        Ok(())
    }

    /// As [`Crowd::set_group`](crate::Crowd::set_group).
    #[inline]
    pub fn set_group(&mut self, handle: Handle, kind: GroupKind, group: u32) -> Result<(), Error> {
        self.crowd.set_group(handle, kind, group)?;
        record!(self, |log| log.push(&Call::Group(slot(handle), kind.index() as u8, group)));
        Ok(())
    }

    /// As [`Crowd::set_parts`](crate::Crowd::set_parts).

    pub fn set_parts(&mut self, handle: Handle, parts: &[[f32; 3]]) -> Result<(), Error> {
        self.crowd.set_parts(handle, parts)?;
        record!(self, |log| log.push(&Call::Parts(slot(handle), parts.into())));
        Ok(())
    }

    /// As [`Crowd::set_values`](crate::Crowd::set_values).
    pub fn set_values(
        &mut self,
        kind: ValueKind,
        handles: &[Handle],
        values: &[f32],
    ) -> Result<(), Error> {
        let outcome = self.crowd.set_values(kind, handles, values);
        record!(self, |log| log.column(
            Some(Field::Value(kind.index() as u8)),
            handles,
            values,
            &outcome
        ));
        outcome
    }

    /// As [`Crowd::set_facings_deg`](crate::Crowd::set_facings_deg).
    pub fn set_facings_deg(&mut self, handles: &[Handle], degrees: &[f32]) -> Result<(), Error> {
        let outcome = self.crowd.set_facings_deg(handles, degrees);
        record!(self, |log| log.column(Some(Field::FacingDeg), handles, degrees, &outcome));
        outcome
    }

    /// As [`Crowd::set_elevations`](crate::Crowd::set_elevations).
    pub fn set_elevations(&mut self, handles: &[Handle], elevations: &[f32]) -> Result<(), Error> {
        let outcome = self.crowd.set_elevations(handles, elevations);
        record!(self, |log| log.column(Some(Field::Elevation), handles, elevations, &outcome));
        outcome
    }

    /// As [`Crowd::set_map`](crate::Crowd::set_map).
    pub fn set_map(&mut self, map: Map) {
        record!(self, |log| log.set_map(&map));
        self.crowd.set_map(map);
    }

    /// As [`Crowd::add_door`](crate::Crowd::add_door).

    pub fn add_door(&mut self, door: Wall) -> Result<(), Error> {
        self.crowd.add_door(door)?;
        record!(self, |log| log.push(&Call::AddDoor(save_wall(&door))));
        Ok(())
    }

    /// As [`Crowd::remove_door`](crate::Crowd::remove_door).

    pub fn remove_door(&mut self, id: u64) -> Result<(), Error> {
        self.crowd.remove_door(id)?;
        record!(self, |log| log.push(&Call::RemoveDoor(id)));
        Ok(())
    }

    /// As [`Crowd::keep_history`](crate::Crowd::keep_history).

    pub fn keep_history(&mut self, length: Duration) -> Result<(), Error> {
        self.crowd.keep_history(length)?;
        record!(self, |log| log.push(&Call::KeepHistory(length.as_nanos() as u64)));
        Ok(())
    }
}
