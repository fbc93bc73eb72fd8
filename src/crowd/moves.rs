//! Moving one body.

use super::changes::dirty;
use super::{Crowd, Handle};
use crate::{Error, error};

impl Crowd {
    /// Moves a body. Moving shapes see it walk, in a straight line and at an even speed, from
    /// where it stood at the last tick, or was inserted or teleported to since.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], or [`Error::Value`] for a coordinate that is NaN or out of range.
    #[inline]
    pub fn walk(&mut self, handle: Handle, to: impl Into<[f32; 2]>) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let to = error::position(to.into())?;
        self.start_walks();
        self.previous.walk(slot, to);
        self.set_position(slot, to);
        Ok(())
    }

    /// Moves a body without crossing the ground between: for moving shapes, it has stood at its
    /// new place since the last tick.
    ///
    /// # Errors
    /// Those of [`walk`](Self::walk).
    pub fn teleport(&mut self, handle: Handle, to: impl Into<[f32; 2]>) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        let to = error::position(to.into())?;
        if let Some((history, bodies, before)) = self.active_history() {
            history.record_teleport(slot, before[slot], bodies.radii[slot]);
        }
        self.previous.set_start(slot, to);
        self.previous.snap_facing(slot);
        self.log_body_change(slot, dirty::GEOMETRY);
        self.set_position(slot, to);
        Ok(())
    }

    #[inline]
    fn set_position(&mut self, slot: usize, to: [f32; 2]) {
        let from = std::mem::replace(&mut self.bodies.positions[slot], to);
        self.index.set_position(slot, to);
        if self.index.lattice().in_different_cells(from, to) {
            self.index.relocate(slot, to);
            self.index.rebuild_if_needed(&self.bodies);
        }
    }
}
