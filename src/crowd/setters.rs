//! Setters for every property of a body except its position and its parts.

use super::changes::{Change, dirty};
use super::{Crowd, FacingChange, Handle};
use crate::{Error, GroupKind, Layers, ValueKind, error};

impl Crowd {
    /// Changes a body's radius.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Value`] if it is negative, NaN or too large.
    pub fn set_radius(&mut self, handle: Handle, radius: f32) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let radius = error::size("radius", radius)?;
        if self.bodies.main_radius(slot) != radius {
            self.reshape(slot, radius, self.bodies.body_parts(slot).cloned());
        }
        Ok(())
    }

    /// Changes a body's layers.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`].
    #[inline]
    pub fn set_layers(&mut self, handle: Handle, layers: Layers) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let old = std::mem::replace(&mut self.bodies.layers[slot], layers);
        if old != layers {
            let flipped = Layers::from_bits(old.bits() ^ layers.bits());
            self.log_change(Change::Body {
                slot: slot as u32,
                kind: dirty::LAYERS,
                layers: flipped,
            });
            self.index.set_layers(slot, layers);
        }
        Ok(())
    }

    /// Changes a body's elevation.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Value`] if it is NaN or out of range.
    #[inline]
    pub fn set_elevation(&mut self, handle: Handle, elevation: f32) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let elevation = error::coordinate("elevation", elevation)?;
        if self.bodies.elevations[slot] != elevation {
            self.record_attributes(slot);
            self.log_body_change(slot, dirty::ELEVATION);
        }
        self.bodies.elevations[slot] = elevation;
        Ok(())
    }

    /// Puts a body into a group of one kind, or with 0 into none.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`].
    #[inline]
    pub fn set_group(&mut self, handle: Handle, kind: GroupKind, group: u32) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let extras = &mut self.bodies.extras;
        let mut groups = extras.groups.get(slot);
        if std::mem::replace(&mut groups[kind.index()], group) != group {
            extras.regroupings += 1;
            extras.groups.set(slot, groups);
            self.log_body_change(slot, dirty::GROUPS);
        }
        Ok(())
    }

    /// Changes one of a body's values.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Value`] if it is not finite.
    #[inline]
    pub fn set_value(&mut self, handle: Handle, kind: ValueKind, value: f32) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let value = error::finite("a value", value)?;
        if self.changes.logs_values && self.bodies.extras.values[kind.index()].get(slot) != value {
            self.log_body_change(slot, dirty::VALUES);
        }
        self.bodies.extras.values[kind.index()].set(slot, value);
        Ok(())
    }

    /// Changes how far a body reaches up from its elevation.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Value`] if it is negative, NaN or too large.
    #[inline]
    pub fn set_height(&mut self, handle: Handle, height: f32) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let height = error::size("height", height)?;
        if self.bodies.extras.heights.get(slot) != height {
            self.record_attributes(slot);
            self.log_body_change(slot, dirty::ELEVATION);
        }
        self.bodies.extras.heights.set(slot, height);
        Ok(())
    }

    /// Turns a body. Between two ticks, each of its [parts](Self::set_parts) walks there in a straight
    /// line, and a shape that [follows its facing](crate::Follow::Facing) turns evenly, the shorter way.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Value`] if the angle is not finite.
    #[inline]
    pub fn set_facing_deg(&mut self, handle: Handle, degrees: f32) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let degrees = error::finite("facing_deg", degrees)?;
        let old = self.bodies.extras.facings.get(slot);
        if old != degrees {
            self.start_walks();
            self.record_attributes(slot);
            self.previous.note_facing_change(slot, FacingChange::From(old));
            if self.bodies.body_parts(slot).is_some() {
                self.log_body_change(slot, dirty::GEOMETRY);
            }
        }
        self.bodies.extras.facings.set(slot, degrees);
        Ok(())
    }

    /// [`set_value`](Self::set_value) for each row, such as every body's health in a tick.
    ///
    /// # Errors
    /// Those of [`walk_columns`](Self::walk_columns): bad rows are skipped and named.
    pub fn set_values(
        &mut self,
        kind: ValueKind,
        handles: &[Handle],
        values: &[f32],
    ) -> Result<(), Error> {
        self.set_rows("values", handles, values, |crowd, body, to| crowd.set_value(body, kind, to))
    }

    /// [`set_facing_deg`](Self::set_facing_deg) for each row.
    ///
    /// # Errors
    /// Those of [`set_values`](Self::set_values).
    pub fn set_facings_deg(&mut self, handles: &[Handle], degrees: &[f32]) -> Result<(), Error> {
        self.set_rows("degrees", handles, degrees, Self::set_facing_deg)
    }

    /// [`set_elevation`](Self::set_elevation) for each row.
    ///
    /// # Errors
    /// Those of [`set_values`](Self::set_values).
    pub fn set_elevations(&mut self, handles: &[Handle], elevations: &[f32]) -> Result<(), Error> {
        self.set_rows("elevations", handles, elevations, Self::set_elevation)
    }

    #[inline]
    fn set_rows(
        &mut self,
        name: &'static str,
        handles: &[Handle],
        column: &[f32],
        set: impl Fn(&mut Self, Handle, f32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        error::same_length(name, column.len(), handles.len())?;
        let mut skipped = Vec::new();
        for (row, (&handle, &value)) in handles.iter().zip(column).enumerate() {
            if let Err(error) = set(self, handle, value) {
                skipped.push((row, error));
            }
        }
        error::rows(skipped)
    }
}
