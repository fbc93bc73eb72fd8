//! What a search reads: the crowd as it is, or as it was.

use super::history::{Attributes, History, PastTick, Walk, walk_in};
use super::{Body, BodyPose};
use super::{BodyParts, Crowd, FacingChange, Handle};
use crate::Query;
use crate::geometry::plane::{difference, to_f32, turned, unit_vector};
use crate::geometry::sweep::Disc;
use crate::simd::{BLOCK, Lanes8, per_lane};
use crate::time::{self, Nanos, Rewind};
use crate::walls::WallView;
use std::ops::Deref;

/// A crowd's columns, index and walls, borrowed, and a moment. Positions, sizes, elevations,
/// facings and doors are those of that moment. Layers, groups and values are always today's.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    crowd: &'a Crowd,
    /// How many frames of the history back the tick is; 0 for the one under way.
    pub ticks_back: u32,
    /// How much of their walk through that tick the bodies have done.
    pub fraction: f32,
}

impl Crowd {
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        View { crowd: self, ticks_back: 0, fraction: 1.0 }
    }

    #[inline(always)]
    pub(crate) fn view_for(&self, query: &Query) -> View<'_> {
        if query.rewind == Rewind::NONE { self.view() } else { self.view_back(query.rewind) }
    }

    /// As far back as the history goes.
    #[inline]
    pub(crate) fn view_back(&self, rewind: Rewind) -> View<'_> {
        let (Some([then, now]), Some(history)) = (self.rewound(rewind), self.past()) else {
            return self.view();
        };
        match history.tick(1).ends {
            _ if then == now => self.view(),
            last if then > last => self.view().at_fraction(time::fraction([last, now], then)),
            _ => self.view_at(then),
        }
    }

    /// At a time that the history holds.
    pub(crate) fn view_at(&self, time: Nanos) -> View<'_> {
        let found = self.past().map(|history| (history, history.ticks_back_at(time)));
        let Some((history, frame @ 1..)) = found else { return self.view() };
        let PastTick { begins, ends, .. } = *history.tick(frame);
        View { crowd: self, ticks_back: frame, fraction: time::fraction([begins, ends], time) }
    }
}

impl Crowd {
    /// A body that is there, or has been gone for at most a tick.
    #[inline(always)]
    pub(crate) fn last_known(&self, handle: Handle) -> Option<Body> {
        self.get(handle).or_else(|| Some(self.removed.get(handle)?.0))
    }

    /// The same, without reading the columns that no cast needs.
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

    /// The end of another tick.
    pub fn with_ticks_back(self, frame: u32) -> Self {
        Self { ticks_back: frame, fraction: 1.0, ..self }
    }

    /// Another moment of the same tick.
    pub fn at_fraction(self, fraction: f32) -> Self {
        Self { fraction, ..self }
    }

    #[inline(always)]
    pub fn is_present(self) -> bool {
        self.ticks_back == 0 && self.fraction == 1.0
    }

    /// Today's positions by slot, if the index's blocks do not have them.
    #[inline(always)]
    pub fn positions_by_slot(self) -> Option<&'a [[f32; 2]]> {
        (!self.index.has_positions).then_some(&self.crowd.bodies.positions)
    }

    #[inline(always)]
    pub fn past_tick(self) -> Option<(&'a History, &'a PastTick)> {
        let history = self.crowd.history.as_deref().filter(|_| self.ticks_back > 0)?;
        Some((history, history.tick(self.ticks_back)))
    }

    /// The slot of a body that is there both then and now.
    #[inline(always)]
    pub fn slot(self, body: Handle) -> Option<u32> {
        let slot = self.bodies.slot(body).ok()? as u32;
        (self.ticks_back == 0 || !self.walk(slot)[1][0].is_nan()).then_some(slot)
    }

    /// Where a body's walk through the tick starts and ends; NaN if it was not there yet.
    #[inline(always)]
    pub fn walk(self, slot: u32) -> Walk {
        let (now, at) = (&self.bodies.positions, slot as usize);
        let Some((history, frame)) = self.past_tick() else {
            return [self.previous.before(now)[at], now[at]];
        };
        match history.table(self.ticks_back) {
            Some(table) => walk_in(table, slot),
            None => history.walk(frame, at, self.previous.at_last_tick(now)[at]),
        }
    }

    #[inline(always)]
    pub fn position(self, slot: u32) -> [f32; 2] {
        match self.is_present() {
            true => self.bodies.positions[slot as usize],
            false => to_f32(self.offset_on_the_way(slot, [0.0; 2])),
        }
    }

    /// From `origin` to a body's centre.
    #[inline(always)]
    pub fn offset(self, slot: u32, origin: [f32; 2]) -> [f64; 2] {
        match self.is_present() {
            true => difference(self.bodies.positions[slot as usize], origin),
            false => self.offset_on_the_way(slot, origin),
        }
    }

    #[inline]
    fn offset_on_the_way(self, slot: u32, origin: [f32; 2]) -> [f64; 2] {
        let [before, now] = self.walk(slot);
        [0, 1].map(|axis| self.offset_along([before[axis], now[axis]], origin[axis]))
    }

    /// The same along one axis.
    #[inline(always)]
    fn offset_along(self, [before, now]: [f32; 2], origin: f32) -> f64 {
        let (before, now) = (f64::from(before), f64::from(now));
        (now - f64::from(origin)) + (before - now) * (1.0 - f64::from(self.fraction))
    }

    /// All walks of the view's tick, if those are at hand and nothing else of a body has changed since.
    #[inline(always)]
    pub fn table(self) -> Option<&'a [Walk]> {
        let (history, frame) = self.past_tick()?;
        history.table(self.ticks_back).filter(|_| !history.attributes_changed_since(frame))
    }

    /// The [offsets](Self::offset) of eight bodies along each axis, and their radii. It takes the
    /// view's [`table`](Self::table), so that a loop looks that up once.
    #[inline(always)]
    pub fn gather<V: Lanes8>(
        self,
        lanes: V,
        table: Option<&[Walk]>,
        slots: [u32; BLOCK],
        origin: [f32; 2],
    ) -> [V; 3] {
        let Some(table) = table else {
            let [x, y, radii] = self.gather_one_by_one(slots, origin);
            return [lanes.load(&x), lanes.load(&y), lanes.load(&radii)];
        };
        let walks = per_lane(|lane| walk_in(table, slots[lane]));
        // An axis at a time, which the compiler turns into vectors of `f64`.
        let mut offsets = [lanes; 2];
        for (axis, offset) in offsets.iter_mut().enumerate() {
            let (before, now) =
                (per_lane(|lane| walks[lane][0][axis]), per_lane(|lane| walks[lane][1][axis]));
            *offset = lanes.load(&per_lane(|lane| {
                self.offset_along([before[lane], now[lane]], origin[axis]) as f32
            }));
        }
        [
            offsets[0],
            offsets[1],
            lanes.load(&per_lane(|lane| self.bodies.radii[slots[lane] as usize])),
        ]
    }

    #[inline(never)]
    fn gather_one_by_one(self, slots: [u32; BLOCK], origin: [f32; 2]) -> [[f32; BLOCK]; 3] {
        let offsets = slots.map(|slot| to_f32(self.offset(slot, origin)));
        let [x, y] = [0, 1].map(|axis| offsets.map(|offset| offset[axis]));
        [x, y, slots.map(|slot| self.radius(slot))]
    }

    /// The square of how near a body is. In `f64`, so that only true ties tie.
    #[inline(always)]
    pub fn squared_distance(self, slot: u32, from: [f32; 2]) -> f64 {
        let [x, y] = self.offset(slot, from);
        x * x + y * y
    }

    #[inline(always)]
    fn changed(self, slot: u32) -> Option<&'a Attributes> {
        self.past_tick().and_then(|(history, frame)| history.attributes(frame, slot as usize))
    }

    /// Of a body with parts, that of a disc around them all.
    #[inline(always)]
    pub fn radius(self, slot: u32) -> f32 {
        self.changed(slot).map_or(self.bodies.radii[slot as usize], |was| was.radius)
    }

    #[inline(always)]
    pub fn own_radius(self, slot: u32) -> f32 {
        self.body_parts(slot).map_or(self.radius(slot), |body_parts| body_parts.radius)
    }

    #[inline(always)]
    pub fn elevation(self, slot: u32) -> f32 {
        self.changed(slot).map_or(self.bodies.elevations[slot as usize], |was| was.elevation)
    }

    #[inline(always)]
    pub fn height(self, slot: u32) -> f32 {
        self.changed(slot).map_or(self.bodies.extras.heights.get(slot as usize), |was| was.height)
    }

    #[inline(always)]
    pub fn facing_deg(self, slot: u32) -> f32 {
        self.changed(slot)
            .map_or(self.bodies.extras.facings.get(slot as usize), |was| was.facing_deg)
    }

    #[inline(always)]
    pub fn body_parts(self, slot: u32) -> Option<&'a BodyParts> {
        self.changed(slot)
            .map_or(self.crowd.bodies.body_parts(slot as usize), |was| was.body_parts.as_deref())
    }

    /// The facing from which a body turns within the tick, if it does.
    pub fn turned_from(self, slot: u32) -> Option<f32> {
        let Some((history, frame)) = self.past_tick() else {
            return match self.previous.facing_changes.get(slot as usize)? {
                FacingChange::From(facing_deg) | FacingChange::FromWithParts(facing_deg) => {
                    Some(facing_deg)
                }
                FacingChange::Snapped | FacingChange::SnappedAfterTick => None,
            };
        };
        let before = history.attributes_before(frame, slot as usize)?;
        let has_new_parts = before.body_parts.is_none() && self.body_parts(slot).is_some();
        (!has_new_parts && history.jumped_from(frame, slot as usize).is_none())
            .then_some(before.facing_deg)
    }

    /// The walk of a body's own disc, as seen from a cast that goes from one origin to the other.
    #[inline(always)]
    pub fn disc(self, slot: u32, [from, to]: [[f32; 2]; 2], radius: f32) -> Disc {
        let [before, now] = self.walk(slot);
        let (walk, carried) = (difference(now, before), difference(to, from));
        Disc {
            start: difference(before, from),
            walk: [walk[0] - carried[0], walk[1] - carried[1]],
            radius,
        }
    }

    /// The same for each of its parts. Far from the world's origin, they could not be placed
    /// accurately in any other way.
    pub fn part_discs(
        self,
        slot: u32,
        own: Disc,
        body_parts: &'a BodyParts,
    ) -> impl Iterator<Item = Disc> {
        let facing = self.facing_deg(slot);
        let facings = [self.turned_from(slot).unwrap_or(facing), facing];
        let facings = facings.map(|degrees| unit_vector(degrees.into()));
        body_parts.parts.iter().map(move |&[forward, side, radius]| {
            let [before, now] = facings.map(|facing| turned([forward.into(), side.into()], facing));
            let start = [0, 1].map(|axis| own.start[axis] + before[axis]);
            Disc {
                start,
                walk: [0, 1].map(|axis| own.walk[axis] + (now[axis] - before[axis])),
                radius,
            }
        })
    }
}
