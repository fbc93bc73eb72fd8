//! Giving a body parts, or another radius. Either may move it to another grid of the index.

use super::changes::dirty;
use super::{BodyParts, Crowd, FacingChange, Handle};
use crate::{Error, error, limits};

impl Crowd {
    /// Gives a body further discs, in place of any before: a dragon's head and tail, or the length
    /// of a ship. Each is `[forward, side, radius]` in the body's own frame, which turns with its
    /// [facing](Self::set_facing_deg).
    ///
    /// The body is hit if any of its discs is, once, and takes one place of a cap. Nearness, sight
    /// and [`HitBy::Center`](crate::HitBy::Center) go by its centre.
    ///
    /// ```
    /// # use hitmask::{Body, Crowd, Shape};
    /// let mut crowd = Crowd::new();
    /// let dragon = crowd.insert(Body::new(1, [10.0, 0.0]).radius(2.0).facing_deg(180.0))?;
    /// crowd.set_parts(dragon, &[[4.0, 0.0, 1.0], [7.0, 0.0, 1.0]])?;
    /// assert_eq!(crowd.count(&Shape::circle(2.5)?.at([0.0, 0.0])?), 1);
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoSuchBody`], [`Error::TooMany`] past [`limits::BODY_PARTS`], or [`Error::Value`]
    /// for a number that is NaN or out of range.
    pub fn set_parts(&mut self, handle: Handle, parts: &[[f32; 3]]) -> Result<(), Error> {
        let slot = self.bodies.slot(handle)?;
        error::at_most("parts of a body", parts.len(), limits::BODY_PARTS)?;
        for &[forward, side, radius] in parts {
            error::offset("a part's offset forward", forward)?;
            error::offset("a part's offset to the side", side)?;
            error::size("a part's radius", radius)?;
        }
        let old = self.bodies.body_parts(slot);
        if old.map_or(&[][..], |body_parts| &body_parts.parts) != parts {
            if old.is_none() {
                self.note_new_parts(slot);
            } else if parts.is_empty() {
                self.note_parts_removed(slot);
            }
            let radius = self.bodies.main_radius(slot);
            let body_parts = (!parts.is_empty()).then(|| BodyParts { parts: parts.into(), radius });
            self.reshape(slot, radius, body_parts);
        }
        Ok(())
    }

    /// A body's [parts](Self::set_parts); none if it is not in the crowd.
    pub fn parts(&self, handle: Handle) -> impl Iterator<Item = [f32; 3]> + '_ {
        let body_parts =
            self.bodies.slot(handle).ok().and_then(|slot| self.bodies.body_parts(slot));
        body_parts.into_iter().flat_map(|body_parts| body_parts.parts.iter().copied())
    }

    fn note_new_parts(&mut self, slot: usize) {
        if self.previous.has_tick_ended
            || !matches!(
                self.previous.facing_changes.get(slot),
                Some(FacingChange::FromWithParts(_))
            )
        {
            self.previous.snap_facing(slot);
        }
    }

    fn note_parts_removed(&mut self, slot: usize) {
        self.start_walks();
        self.previous
            .note_facing_change(slot, FacingChange::From(self.bodies.extras.facings.get(slot)));
        if let Some(FacingChange::From(facing_deg)) = self.previous.facing_changes.get(slot) {
            self.previous.facing_changes.set(slot, Some(FacingChange::FromWithParts(facing_deg)));
        }
    }

    pub(super) fn reshape(&mut self, slot: usize, radius: f32, body_parts: Option<BodyParts>) {
        let body_parts = body_parts.map(|body_parts| BodyParts { radius, ..body_parts });
        let bound = body_parts.as_ref().map_or(radius, BodyParts::bound);
        self.record_reshape(slot, bound);
        self.log_body_change(slot, dirty::GEOMETRY);
        self.bodies.radii[slot] = bound;
        self.bodies.body_parts.set(slot, body_parts);
        self.index.resize(&self.bodies, slot);
        self.index.rebuild_if_needed(&self.bodies);
    }
}
