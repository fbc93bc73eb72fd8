//! What a search reads: the crowd as it is, or as it was.

use super::history::{Attributes, History, PastTick, Walk, walk_in};
use super::{Body, BodyPose};
use super::{BodyParts, Crowd, FacingChange, Handle};
use crate::Query;
use crate::geometry::plane::{difference, to_f32, turned, unit_vector};
use crate::geometry::sweep::Disc;
use crate::time::{self, Nanos, Rewind};
use crate::walls::WallView;
use std::ops::Deref;

/// A borrowed crowd at one moment. Positions, sizes, elevations, facings and doors are those of
/// that moment. Layers, groups and values are always the current ones.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    crowd: &'a Crowd,
    /// How many ticks ago the moment is; 0 is the current tick.
    pub ticks_back: u32,
    /// The moment within that tick: 0 at the start of the bodies' walks, 1 at their end.
    pub fraction: f32,
}

impl Crowd {
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        View { crowd: self, ticks_back: 0, fraction: 1.0 }
    }

    #[inline(always)]
    pub(crate) fn view_for(&self, query: &Query) -> View<'_> {
        if query.rewind == Rewind::NONE { self.view() } else { self.rewound_view(query.rewind) }
    }

    /// The view of a rewound query, clamped to the history that is kept.
    #[inline]
    pub(crate) fn rewound_view(&self, rewind: Rewind) -> View<'_> {
        let (Some([then, now]), Some(history)) =
            (self.rewind_times(rewind), self.recorded_history())
        else {
            return self.view();
        };
        match history.tick(1).ends {
            _ if then == now => self.view(),
            last if then > last => self.view().at_fraction(time::fraction([last, now], then)),
            _ => self.view_at(then),
        }
    }

    /// The view at a time that the history holds.
    pub(crate) fn view_at(&self, time: Nanos) -> View<'_> {
        let found = self.recorded_history().map(|history| (history, history.ticks_back_at(time)));
        let Some((history, ticks_back @ 1..)) = found else { return self.view() };
        let PastTick { begins, ends, .. } = *history.tick(ticks_back);
        View { crowd: self, ticks_back, fraction: time::fraction([begins, ends], time) }
    }
}

impl Crowd {
    /// A body that is in the crowd, or was removed at most a tick ago.
    #[inline(always)]
    pub(crate) fn last_known(&self, handle: Handle) -> Option<Body> {
        self.get(handle).or_else(|| Some(self.removed.get(handle)?.0))
    }

    /// [`last_known`](Self::last_known), reading only the columns that a cast needs.
    #[inline(always)]
    pub(crate) fn last_known_pose(&self, handle: Handle) -> Option<BodyPose> {
        let view = self.view();
        let Some(slot) = view.slot(handle) else {
            let (Body { id, position, elevation, height, facing_deg, .. }, _) =
                self.removed.get(handle)?;
            return Some(BodyPose { id, position, elevation, height, facing_deg });
        };
        Some(BodyPose {
            id: self.bodies.hits[slot as usize].id,
            position: self.bodies.positions[slot as usize],
            elevation: view.elevation(slot),
            height: view.height(slot),
            facing_deg: view.facing_deg(slot),
        })
    }
}

impl Deref for View<'_> {
    type Target = Crowd;

    #[inline(always)]
    fn deref(&self) -> &Crowd {
        self.crowd
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn crowd(self) -> &'a Crowd {
        self.crowd
    }

    #[inline(always)]
    pub fn walls(self) -> WallView<'a> {
        self.crowd.walls.view(self.cpu, self.ticks_back)
    }

    /// The view at the end of another tick.
    pub fn with_ticks_back(self, ticks_back: u32) -> Self {
        Self { ticks_back, fraction: 1.0, ..self }
    }

    /// The view at another moment of the same tick.
    pub fn at_fraction(self, fraction: f32) -> Self {
        Self { fraction, ..self }
    }

    #[inline(always)]
    pub fn is_present(self) -> bool {
        self.ticks_back == 0 && self.fraction == 1.0
    }

    /// The current positions by slot, if those in the index's blocks are stale.
    #[inline(always)]
    pub fn positions_by_slot(self) -> Option<&'a [[f32; 2]]> {
        (!self.index.has_positions).then_some(&self.crowd.bodies.positions)
    }

    #[inline(always)]
    pub fn past_tick(self) -> Option<(&'a History, &'a PastTick)> {
        let history = self.crowd.history.as_deref().filter(|_| self.ticks_back > 0)?;
        Some((history, history.tick(self.ticks_back)))
    }

    /// The slot of a body that exists both at the view's moment and now.
    #[inline(always)]
    pub fn slot(self, body: Handle) -> Option<u32> {
        let slot = self.bodies.slot(body).ok()? as u32;
        (self.ticks_back == 0 || !self.walk(slot)[1][0].is_nan()).then_some(slot)
    }

    /// The start and end of a body's walk in the view's tick; NaN if it had not been added yet.
    #[inline(always)]
    pub fn walk(self, slot: u32) -> Walk {
        let now = &self.bodies.positions;
        let at = slot as usize;
        let Some((history, tick)) = self.past_tick() else {
            return [self.previous.before(now)[at], now[at]];
        };
        match history.walk_table(self.ticks_back) {
            Some(table) => walk_in(table, slot),
            None => history.walk(tick, at, self.previous.at_last_tick(now)[at]),
        }
    }

    #[inline(always)]
    pub fn position(self, slot: u32) -> [f32; 2] {
        if self.is_present() {
            self.bodies.positions[slot as usize]
        } else {
            to_f32(self.interpolated_offset(slot, [0.0; 2]))
        }
    }

    /// The vector from `origin` to a body's centre.
    #[inline(always)]
    pub fn offset(self, slot: u32, origin: [f32; 2]) -> [f64; 2] {
        if self.is_present() {
            difference(self.bodies.positions[slot as usize], origin)
        } else {
            self.interpolated_offset(slot, origin)
        }
    }

    #[inline]
    fn interpolated_offset(self, slot: u32, origin: [f32; 2]) -> [f64; 2] {
        let [before, now] = self.walk(slot);
        [0, 1].map(|axis| self.offset_along([before[axis], now[axis]], origin[axis]))
    }

    /// One axis of [`interpolated_offset`](Self::interpolated_offset).
    #[inline(always)]
    pub(super) fn offset_along(self, [before, now]: [f32; 2], origin: f32) -> f64 {
        let (before, now) = (f64::from(before), f64::from(now));
        (now - f64::from(origin)) + (before - now) * (1.0 - f64::from(self.fraction))
    }

    /// In `f64`, so that rounding does not make different distances tie.
    #[inline(always)]
    pub fn squared_distance(self, slot: u32, from: [f32; 2]) -> f64 {
        let [x, y] = self.offset(slot, from);
        x * x + y * y
    }

    /// A body's attributes in the view's tick, or `None` if they are the current ones.
    #[inline(always)]
    pub(super) fn past_attributes(self, slot: u32) -> Option<&'a Attributes> {
        self.past_tick().and_then(|(history, tick)| history.attributes(tick, slot as usize))
    }

    /// For a body with parts, the bounding radius.
    #[inline(always)]
    pub fn radius(self, slot: u32) -> f32 {
        self.past_attributes(slot).map_or(self.bodies.radii[slot as usize], |was| was.radius)
    }

    /// The radius of the body's main disc, without its parts.
    #[inline(always)]
    pub fn main_radius(self, slot: u32) -> f32 {
        self.body_parts(slot).map_or(self.radius(slot), |body_parts| body_parts.radius)
    }

    #[inline(always)]
    pub fn elevation(self, slot: u32) -> f32 {
        self.past_attributes(slot)
            .map_or(self.bodies.elevations[slot as usize], |was| was.elevation)
    }

    #[inline(always)]
    pub fn height(self, slot: u32) -> f32 {
        self.past_attributes(slot)
            .map_or(self.bodies.extras.heights.get(slot as usize), |was| was.height)
    }

    #[inline(always)]
    pub fn facing_deg(self, slot: u32) -> f32 {
        self.past_attributes(slot)
            .map_or(self.bodies.extras.facings.get(slot as usize), |was| was.facing_deg)
    }

    #[inline(always)]
    pub fn body_parts(self, slot: u32) -> Option<&'a BodyParts> {
        self.past_attributes(slot)
            .map_or(self.crowd.bodies.body_parts(slot as usize), |was| was.body_parts.as_ref())
    }

    /// If a body turns within the view's tick, the facing that it starts from.
    pub fn turned_from(self, slot: u32) -> Option<f32> {
        let Some((history, tick)) = self.past_tick() else {
            return match self.previous.facing_changes.get(slot as usize)? {
                FacingChange::From(facing_deg) | FacingChange::FromWithParts(facing_deg) => {
                    Some(facing_deg)
                }
                FacingChange::Snapped | FacingChange::SnappedAfterTick => None,
            };
        };
        let before = history.attributes_before(tick, slot as usize)?;
        let has_new_parts = before.body_parts.is_none() && self.body_parts(slot).is_some();
        (!has_new_parts && history.teleported_from(tick, slot as usize).is_none())
            .then_some(before.facing_deg)
    }

    /// The walk of a body's main disc, relative to a cast whose origin moves from `from` to `to`.
    #[inline(always)]
    pub fn disc(self, slot: u32, [from, to]: [[f32; 2]; 2], radius: f32) -> Disc {
        let [before, now] = self.walk(slot);
        let walk = difference(now, before);
        let carried = difference(to, from);
        Disc {
            start: difference(before, from),
            walk: [walk[0] - carried[0], walk[1] - carried[1]],
            radius,
        }
    }

    /// The walks of a body's parts, derived from that of its main disc. They stay relative to the
    /// cast, since world coordinates lose accuracy far from the origin.
    pub fn part_discs(
        self,
        slot: u32,
        main_disc: Disc,
        body_parts: &'a BodyParts,
    ) -> impl Iterator<Item = Disc> {
        let facing = self.facing_deg(slot);
        let now = unit_vector(facing.into());
        let facings = [self.turned_from(slot).map_or(now, |from| unit_vector(from.into())), now];
        body_parts.parts.iter().map(move |&[forward, side, radius]| {
            let [before, now] = facings.map(|facing| turned([forward.into(), side.into()], facing));
            let start = [0, 1].map(|axis| main_disc.start[axis] + before[axis]);
            Disc {
                start,
                walk: [0, 1].map(|axis| main_disc.walk[axis] + (now[axis] - before[axis])),
                radius,
            }
        })
    }
}
