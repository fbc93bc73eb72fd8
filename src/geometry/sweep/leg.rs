//! One stretch of a moving shape, at an even speed, against discs that stand or walk.

use super::SizeChange;
use super::small_turn::within_window;
use crate::geometry::kernels::ray::{NEVER, Ray};
use crate::geometry::kernels::{Part, Parts, Primitive, ring};
use crate::geometry::plane::{difference, length, to_f32, turned};
use crate::geometry::{Envelope, Frame, Placement, SLACK, Shape, UNDERFLOW};
use crate::simd::{Flags, Lanes};

/// What sweeps along a leg.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sweeper<'a> {
    /// A circle around the frame's origin, of the leg's radius.
    Disc,
    /// The same around a part's origin.
    OffsetDisc(&'a Part),
    /// Only the rim of that disc, and of a sector only its angle.
    Front(&'a Part),
    /// A shape that keeps its size.
    Rigid(Parts<'a>),
}

/// Progress along a leg runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg<'a> {
    pub shape: &'a Shape,
    pub sweeper: Sweeper<'a>,
    /// The cast's position when the bodies start their walks, and the shape's facing.
    pub frame: Frame,
    /// The cast's position when they end them: another, if it keeps to a body.
    pub carried_to: [f32; 2],
    /// Where the leg starts, in that frame.
    pub start: [f32; 2],
    /// How far it goes, in that frame.
    pub travel: [f32; 2],
    /// Or how far it turns about the cast's position, in radians.
    pub turn: f32,
    /// The radius of a disc or front at the start, and what it gains by the end; both unscaled.
    pub radius: f32,
    pub growth: f32,
    pub scale: f32,
    /// How far the shape reaches from the cast at the start, at most.
    pub reach: f32,
    /// The progress between which contacts are wanted.
    pub window: [f32; 2],
    /// How much of their walk the bodies have done at the window's two ends.
    pub walked: [f32; 2],
}

/// A [`Disc`](super::Disc) in each lane.
#[derive(Clone, Copy)]
pub(super) struct Walkers<V> {
    pub start: [V; 2],
    pub walk: [V; 2],
    pub radius: V,
}

impl<'a> Leg<'a> {
    /// A whole leg, through a whole tick. `start` and `travel` are in the placement's frame.
    #[inline(always)]
    pub fn new(
        shape: &'a Shape,
        placement: &Placement,
        [start, travel]: [[f32; 2]; 2],
        size_change: SizeChange,
    ) -> Self {
        let part = &shape.parts()[0];
        let disc = if part.frame.is_none() { Sweeper::Disc } else { Sweeper::OffsetDisc(part) };
        let (sweeper, [radius, end_radius]) = match (size_change, shape.circle_radius()) {
            (SizeChange::Rigid, None) => (Sweeper::Rigid(shape.parts_kernel(placement)), [0.0; 2]),
            (SizeChange::Rigid, Some(radius)) => (disc, [radius; 2]),
            (SizeChange::Widening(radii), _) => (disc, radii),
            (SizeChange::Front(radii), _) => (Sweeper::Front(part), radii),
        };
        Self {
            shape,
            sweeper,
            frame: placement.frame,
            carried_to: placement.position(),
            start,
            travel,
            turn: 0.0,
            radius,
            growth: end_radius - radius,
            scale: placement.scale,
            reach: shape.reach_at(placement) + start[0].abs().max(start[1].abs()),
            window: [0.0, 1.0],
            walked: [0.0, 1.0],
        }
    }

    /// How far the leg gets from its cast along either axis of its frame, at most.
    #[inline(always)]
    pub(super) fn size(&self) -> f32 {
        let travel = self.travel[0].abs().max(self.travel[1].abs());
        self.reach + travel + self.radius * self.scale + self.growth.max(0.0) * self.scale
    }

    /// A box around the shape at the leg's start, as large as it gets within the window.
    #[inline(always)]
    pub fn shape_envelope(&self) -> Envelope {
        let [opens, closes] = self.window;
        let radius = self.radius + (self.growth * opens).max(self.growth * closes);
        let envelope = match self.sweeper {
            Sweeper::Disc => Envelope::disc([0.0; 2], radius),
            Sweeper::OffsetDisc(part) | Sweeper::Front(part) => {
                Envelope::disc(part.frame.map_or([0.0; 2], |frame| frame.origin()), radius)
            }
            Sweeper::Rigid(parts) => self.shape.envelope(parts.aim),
        };
        // The kernels' slack, and the rounding of the box itself.
        let margin = 10.0 * SLACK * self.size() + UNDERFLOW;
        envelope.scaled(self.scale).slid(self.start, [0.0; 2]).grown(margin)
    }

    /// A frame, and in it a box around all that the shape covers within the window.
    pub fn envelope(&self) -> (Frame, Envelope) {
        let (mut frame, mut travel, [opens, closes]) = (self.frame, self.travel, self.window);
        let carried = length(difference(self.carried_to, frame.origin())) as f32;
        let mut shape = self.shape_envelope().grown(1.001 * carried);
        if self.turn != 0.0 {
            let (middle, stray) = within_window(&self.frame, self.turn, self.window);
            (frame, shape) = (middle, shape.grown(stray * self.reach));
        } else if travel[1] != 0.0 && shape.half == [0.0; 2] {
            // A disc is the same at any facing, so its box can lie along its way.
            let distance = length(travel.map(f64::from));
            let [cos, sin] = travel.map(|value| f64::from(value) / distance);
            frame = frame.turned([cos, sin]);
            shape.centre = to_f32(turned(shape.centre.map(f64::from), [cos, -sin]));
            travel = [distance as f32, 0.0];
        }
        (frame, shape.slid(travel.map(|v| v * opens), travel.map(|v| v * (closes - opens))))
    }

    /// The progress at which each body is first touched within the window, or infinity. The leg
    /// must not turn.
    ///
    /// A body that stands is solved from the start of the leg, not of the window. So how ticks
    /// cut a flight into windows cannot change a bit of the answer.
    #[inline(always)]
    pub(super) fn contact<V: Lanes>(&self, bodies: &Walkers<V>) -> V {
        let (Walkers { start, walk, radius }, [opens, closes]) = (*bodies, self.window);
        let mut standing = walk[0].eq(0.0) & walk[1].eq(0.0);
        let (origin, walk) = (self.frame.unturned(start), self.frame.unturned(walk));
        let mut unsolved = radius.ge(0.0);
        let mut contact = radius.splat(NEVER);
        loop {
            let from = radius.splat(0.0).when(standing, opens);
            let span = radius.splat(1.0).when(standing, closes - opens);
            let time = self.first_touch(origin, walk, radius, from, span);
            let progress = (from + time * span).when(time.le(1.0), NEVER);
            // A standing body that was first touched before the window may have come since then,
            // so it is solved again, within the window, like one that walks.
            let early = standing & progress.le(opens) & radius.splat(opens).gt(0.0);
            let in_window = !standing | progress.le(closes);
            contact =
                progress.min(closes).when(unsolved & !early & in_window & time.le(1.0), contact);
            unsolved = unsolved & early;
            if !unsolved.any() {
                return contact;
            }
            standing = standing & !early;
        }
    }

    /// The first touch while the leg goes from progress `from` on by `span`, as a share of that.
    #[inline(always)]
    fn first_touch<V: Lanes>(
        &self,
        origin: [V; 2],
        walk: [V; 2],
        radius: V,
        from: V,
        span: V,
    ) -> V {
        let [walked, walks] = [self.walked[0], self.walked[1] - self.walked[0]];
        let [x, y] = [origin[0] + walk[0] * walked, origin[1] + walk[1] * walked];
        // Rounding grows with the body's distance from the cast, so the slack does too. Slack for
        // the whole range would make the first contacts of a long flight early.
        let slack = (x.abs() + y.abs() + self.reach) * (SLACK / 2.0);
        // In units of the unscaled shape.
        let shrink = 1.0 / self.scale;
        let ray = Ray {
            from: [
                (x - self.start[0] - from * self.travel[0]) * shrink,
                (y - self.start[1] - from * self.travel[1]) * shrink,
            ],
            step: [
                (walk[0] * walks - span * self.travel[0]) * shrink,
                (walk[1] * walks - span * self.travel[1]) * shrink,
            ],
            radius: (radius + slack) * shrink,
        };
        let (size, growth) = (from * self.growth + self.radius, span * self.growth);
        // The test at the start has more slack than the outline, so no body falls between them.
        let generous = ray.radius + slack * shrink;
        let (touches, entry) = match self.sweeper {
            Sweeper::Disc => disc(&ray, size, growth),
            Sweeper::OffsetDisc(part) => disc(&part.local_ray(&ray), size, growth),
            Sweeper::Front(part) => front(part, &part.local_ray(&ray), generous, size, growth),
            Sweeper::Rigid(parts) => (parts.touch(ray.from, generous), parts.entry(&ray)),
        };
        ray.zero().when(touches, entry)
    }
}

#[inline(always)]
fn disc<V: Lanes>(ray: &Ray<V>, size: V, growth: V) -> (V::Flags, V) {
    let contact = ray.contact(ray.radius + size, growth);
    (contact.starts_inside(), contact.entry())
}

#[inline(always)]
fn front<V: Lanes>(part: &Part, ray: &Ray<V>, generous: V, size: V, growth: V) -> (V::Flags, V) {
    if let Primitive::Sector(sector) = &part.primitive {
        let touches = sector.touches_between(ray.from, generous, size, size);
        return (touches, sector.front_entry(ray, size, growth));
    }
    let [inward, outward] = ring::crossings(ray, size, size, growth);
    (ring::between(ray.from, generous, size, size), inward.min(outward))
}
