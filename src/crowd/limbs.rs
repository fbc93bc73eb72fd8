//! Bodies of several discs. The index and the test stage see one disc around them all.

use super::changes::dirty;
use super::{Crowd, Handle};
use crate::geometry::plane::length;
use crate::{Error, error, limits};
use std::sync::Arc;

/// The discs of a body that has parts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Limbs {
    /// Forward, side and radius.
    pub parts: Arc<[[f32; 3]]>,
    /// That of the body's own disc.
    pub radius: f32,
}

/// How a body comes to its facing within a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Turn {
    /// It turns from this one.
    From(f32),
    /// The same, and it had parts until this tick, so the next that it gets are not new.
    Shed(f32),
    /// It is new, was teleported or has new parts, so it has faced that way all along.
    Sudden,
    /// The same after the tick had ended, which so holds for the next too.
    SuddenAndNext,
}

impl Limbs {
    /// The radius of a disc around the body's centre that holds all the others, rounding included.
    pub fn bound(&self) -> f32 {
        let reach = |&[x, y, radius]: &[f32; 3]| length([x.into(), y.into()]) as f32 + radius;
        self.parts.iter().map(reach).fold(self.radius, f32::max) * 1.0001
    }
}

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
        let old = self.bodies.limbs(slot);
        if old.map_or(&[][..], |limbs| &limbs.parts) != parts {
            if old.is_none() {
                self.note_new_parts(slot);
            } else if parts.is_empty() {
                self.note_shedding(slot);
            }
            let radius = self.bodies.own_radius(slot);
            let limbs = (!parts.is_empty()).then(|| Limbs { parts: parts.into(), radius });
            self.reshape(slot, radius, limbs);
        }
        Ok(())
    }

    /// A body's [parts](Self::set_parts); none if it is not in the crowd.
    pub fn parts(&self, handle: Handle) -> impl Iterator<Item = [f32; 3]> + '_ {
        let limbs = self.bodies.slot(handle).ok().and_then(|slot| self.bodies.limbs(slot));
        limbs.into_iter().flat_map(|limbs| limbs.parts.iter().copied())
    }

    fn note_new_parts(&mut self, slot: usize) {
        if self.trail.is_closed || !matches!(self.trail.turns.get(slot), Some(Turn::Shed(_))) {
            self.trail.cut_turn(slot);
        }
    }

    fn note_shedding(&mut self, slot: usize) {
        self.start_walks();
        self.trail.begin_turn(slot, Turn::From(self.bodies.extras.facings.get(slot)));
        if let Some(Turn::From(facing_deg)) = self.trail.turns.get(slot) {
            self.trail.turns.set(slot, Some(Turn::Shed(facing_deg)));
        }
    }

    pub(super) fn reshape(&mut self, slot: usize, radius: f32, limbs: Option<Limbs>) {
        let limbs = limbs.map(|limbs| Limbs { radius, ..limbs });
        let bound = limbs.as_ref().map_or(radius, Limbs::bound);
        self.note_stature(slot);
        self.note_change(slot, dirty::PLACE);
        if bound < self.bodies.radii[slot] {
            self.note_shrinking(slot);
        }
        self.index.remove(slot);
        self.bodies.radii[slot] = bound;
        self.bodies.limbs.set(slot, limbs.map(Arc::new));
        self.index.insert(&self.bodies, slot);
        self.index.settle(&self.bodies);
    }
}
