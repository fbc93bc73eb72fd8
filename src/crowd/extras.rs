//! What only some zones give their bodies. A column takes no memory until it is written.

use super::changes::dirty;
use super::{Crowd, Handle, Turn};
use crate::{Body, Error, GroupKind, ValueKind, error, limits};

/// By slot, and only as long as the last slot that was given more than the default.
#[derive(Clone, Default)]
pub(crate) struct Column<T>(Vec<T>);

impl<T: Clone + Default + PartialEq> Column<T> {
    #[inline(always)]
    pub fn get(&self, slot: usize) -> T {
        self.0.get(slot).cloned().unwrap_or_default()
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    #[inline(always)]
    pub fn is_used(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    pub fn get_ref(&self, slot: usize) -> Option<&T> {
        self.0.get(slot)
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: T) {
        if let Some(old) = self.0.get_mut(slot) {
            *old = value;
        } else if value != T::default() {
            self.0.resize(slot, T::default());
            self.0.push(value);
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Extras {
    pub groups: Column<[u32; limits::GROUP_KINDS]>,
    pub values: [Column<f32>; limits::VALUES],
    pub heights: Column<f32>,
    /// In degrees.
    pub facings: Column<f32>,
    /// Rises whenever a body's group changes.
    pub regroupings: u64,
}

impl Extras {
    #[inline]
    pub(super) fn fill_in(&self, slot: usize, body: Body) -> Body {
        Body {
            groups: self.groups.get(slot),
            values: self.values.each_ref().map(|column| column.get(slot)),
            height: self.heights.get(slot),
            facing_deg: self.facings.get(slot),
            ..body
        }
    }

    #[inline]
    pub(super) fn store(&mut self, slot: usize, body: &Body) {
        self.groups.set(slot, body.groups);
        self.values.iter_mut().zip(body.values).for_each(|(column, value)| column.set(slot, value));
        self.heights.set(slot, body.height);
        self.facings.set(slot, body.facing_deg);
    }
}

impl Crowd {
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
            self.note_change(slot, dirty::GROUPS);
        }
        Ok(())
    }

    /// Changes one of a body's values.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Value`] if it is not finite.
    #[inline]
    pub fn set_value(&mut self, handle: Handle, kind: ValueKind, value: f32) -> Result<(), Error> {
        let (slot, value) = (self.bodies.slot(handle)?, error::finite("a value", value)?);
        self.bodies.extras.values[kind.index()].set(slot, value);
        Ok(())
    }

    /// Changes how far a body reaches up from its elevation.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Value`] if it is negative, NaN or too large.
    #[inline]
    pub fn set_height(&mut self, handle: Handle, height: f32) -> Result<(), Error> {
        let (slot, height) = (self.bodies.slot(handle)?, error::size("height", height)?);
        if self.bodies.extras.heights.get(slot) != height {
            self.note_stature(slot);
            self.note_change(slot, dirty::ELEVATION);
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
        let (slot, degrees) = (self.bodies.slot(handle)?, error::finite("facing_deg", degrees)?);
        let old = self.bodies.extras.facings.get(slot);
        if old != degrees {
            self.start_walks();
            self.note_stature(slot);
            self.trail.begin_turn(slot, Turn::From(old));
            if self.bodies.limbs(slot).is_some() {
                self.note_change(slot, dirty::PLACE);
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
