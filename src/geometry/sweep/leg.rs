//! A leg: a shape's motion at constant velocity, and its time of impact with moving discs.

use super::SizeChange;
use super::small_turn::{frame_at_mid_window, small_turn};
use crate::geometry::SAFETY_FACTOR;
use crate::geometry::kernels::ray::{NEVER, Ray};
use crate::geometry::kernels::{Part, Parts, Primitive, ring};
use crate::geometry::plane::{difference, length, to_f32, turned};
use crate::geometry::{Envelope, Frame, Placement, SLACK, Shape, UNDERFLOW};
use crate::simd::{Flags, Lanes};

/// The geometry that is swept along a leg.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sweeper<'a> {
    /// A circle around the frame's origin, of the leg's radius.
    Disc,
    /// A circle around a part's origin, of the leg's radius.
    OffsetDisc(&'a Part),
    /// A wave front: only the rim of an `OffsetDisc`, and for a sector only within its angle.
    Front(&'a Part),
    /// A shape that keeps its size.
    Rigid(Parts<'a>),
}

/// A translation or a small rotation at constant speed. *Progress* along it runs from 0 to 1, and
/// one leg may span many ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg<'a> {
    pub shape: &'a Shape,
    pub sweeper: Sweeper<'a>,
    /// The cast's position at the start of the tick, and the shape's facing.
    pub frame: Frame,
    /// The cast's position at the end of the tick, which differs if it follows a body.
    pub carried_to: [f32; 2],
    /// The shape's offset at progress 0, in `frame`.
    pub start: [f32; 2],
    /// The translation over the whole leg, in `frame`.
    pub travel: [f32; 2],
    /// For a leg that rotates instead: the angle about the cast's position, in radians.
    pub turn: f32,
    /// The radius of a disc or front at the start, and its change by the end; both unscaled.
    pub radius: f32,
    pub growth: f32,
    pub scale: f32,
    /// A bound on the shape's distance from the cast at the start.
    pub reach: f32,
    /// The range of progress in which to find contacts.
    pub window: [f32; 2],
    /// The fraction of the tick, and so of the bodies' moves, at each end of `window`.
    pub walked: [f32; 2],
}

/// A [`Disc`](super::Disc) in each lane.
#[derive(Clone, Copy)]
pub(super) struct DiscLanes<V> {
    pub start: [V; 2],
    pub walk: [V; 2],
    pub radius: V,
}

impl<'a> Leg<'a> {
    /// A leg that spans exactly one tick. `start` and `travel` are in the placement's frame.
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

    /// A bound on the leg's extent from the cast, along either axis of its frame.
    #[inline(always)]
    pub(super) fn size(&self) -> f32 {
        let travel = self.travel[0].abs().max(self.travel[1].abs());
        self.reach + travel + self.radius * self.scale + self.growth.max(0.0) * self.scale
    }

    /// The shape's bounds at the leg's start, at the largest size that it has within the window.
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
        envelope.scaled(self.scale).swept(self.start, [0.0; 2]).grown(margin)
    }

    /// The swept bounds of the shape over the window, and the frame that they are aligned with.
    pub fn envelope(&self) -> (Frame, Envelope) {
        let mut frame = self.frame;
        let mut travel = self.travel;
        let [opens, closes] = self.window;
        let carried = length(difference(self.carried_to, frame.origin())) as f32;
        let mut shape = self.shape_envelope().grown(SAFETY_FACTOR * carried);
        if self.turn != 0.0 {
            let (middle, deviation) = frame_at_mid_window(&self.frame, self.turn, self.window);
            frame = middle;
            shape = shape.grown(deviation * self.reach);
        } else if travel[1] != 0.0 && shape.half == [0.0; 2] {
            // A disc is the same at any facing, so its box can be aligned with its travel.
            let distance = length(travel.map(f64::from));
            let [cos, sin] = travel.map(|value| f64::from(value) / distance);
            frame = frame.turned([cos, sin]);
            shape.centre = to_f32(turned(shape.centre.map(f64::from), [cos, -sin]));
            travel = [distance as f32, 0.0];
        }
        (frame, shape.swept(travel.map(|v| v * opens), travel.map(|v| v * (closes - opens))))
    }

    /// Each body's time of impact within the window, as progress, or infinity. The leg must not
    /// rotate.
    ///
    /// A stationary body is solved from the start of the leg, not of the window, so that the tick
    /// rate cannot change a bit of the answer.
    #[inline(always)]
    pub(super) fn contact<V: Lanes>(&self, bodies: &DiscLanes<V>) -> V {
        let DiscLanes { start, walk, radius } = *bodies;
        let [opens, closes] = self.window;
        let mut standing = walk[0].eq(0.0) & walk[1].eq(0.0);
        let origin = self.frame.local_vector(start);
        let walk = self.frame.local_vector(walk);
        let mut unsolved = radius.ge(0.0);
        let mut contact = radius.splat(NEVER);
        loop {
            let from = radius.splat(0.0).when(standing, opens);
            let span = radius.splat(1.0).when(standing, closes - opens);
            let time = self.first_touch(origin, walk, radius, from, span);
            let progress = (from + time * span).when(time.le(1.0), NEVER);
            // If a stationary body's impact lies before the window, the body may have arrived
            // since. Solve it again within the window, like a moving one.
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

    /// The time of impact while progress goes from `from` to `from + span`, as a fraction of
    /// `span`.
    #[inline(always)]
    fn first_touch<V: Lanes>(
        &self,
        origin: [V; 2],
        walk: [V; 2],
        radius: V,
        from: V,
        span: V,
    ) -> V {
        let walked = self.walked[0];
        let walked_span = self.walked[1] - self.walked[0];
        let [x, y] = [origin[0] + walk[0] * walked, origin[1] + walk[1] * walked];
        // Rounding error grows with the body's distance from the cast, so the slack does too. A
        // slack sized for the whole range would make the first contacts of a long flight early.
        let slack = (x.abs() + y.abs() + self.reach) * (SLACK / 2.0);
        // In units of the unscaled shape.
        let shrink = 1.0 / self.scale;
        let ray = Ray {
            from: [
                (x - self.start[0] - from * self.travel[0]) * shrink,
                (y - self.start[1] - from * self.travel[1]) * shrink,
            ],
            step: [
                (walk[0] * walked_span - span * self.travel[0]) * shrink,
                (walk[1] * walked_span - span * self.travel[1]) * shrink,
            ],
            radius: (radius + slack) * shrink,
        };
        let size = from * self.growth + self.radius;
        let growth = span * self.growth;
        // The initial overlap test has more slack than the ray cast, so that no body slips between
        // the two.
        let padded_radius = ray.radius + slack * shrink;
        let (touches, entry) = match self.sweeper {
            Sweeper::Disc => disc(&ray, size, growth),
            Sweeper::OffsetDisc(part) => disc(&part.local_ray(&ray), size, growth),
            Sweeper::Front(part) => front(part, &part.local_ray(&ray), padded_radius, size, growth),
            Sweeper::Rigid(parts) => (parts.touch(ray.from, padded_radius), parts.entry(&ray)),
        };
        ray.zero().when(touches, entry)
    }
}

/// Whether each body overlaps a growing disc at the start, and otherwise its time of impact.
#[inline(always)]
fn disc<V: Lanes>(ray: &Ray<V>, size: V, growth: V) -> (V::Flags, V) {
    let contact = ray.contact(ray.radius + size, growth);
    (contact.starts_inside(), contact.entry())
}

/// Whether each body overlaps a wave front at the start, and otherwise its time of impact.
#[inline(always)]
fn front<V: Lanes>(
    part: &Part,
    ray: &Ray<V>,
    padded_radius: V,
    size: V,
    growth: V,
) -> (V::Flags, V) {
    if let Primitive::Sector(sector) = &part.primitive {
        let touches = sector.touches_between(ray.from, padded_radius, size, size);
        return (touches, sector.front_entry(ray, size, growth));
    }
    let [inward, outward] = ring::crossings(ray, size, size, growth);
    (ring::between(ray.from, padded_radius, size, size), inward.min(outward))
}

impl Leg<'_> {
    /// The part of the leg between two progresses within its window.
    pub fn between(&self, window: [f32; 2]) -> Self {
        let [opens, closes] = self.window;
        let [from, to] = self.walked;
        let walked = window.map(|progress| {
            let fraction = if opens < closes { (progress - opens) / (closes - opens) } else { 1.0 };
            from + (to - from) * fraction
        });
        Self { window, walked, ..*self }
    }

    /// One moment within the window. It does not rotate, so it needs no chords.
    pub fn at(&self, progress: f32) -> Self {
        let mut moment = self.between([progress; 2]);
        if self.turn != 0.0 {
            moment.frame = self.frame.turned(small_turn(self.turn * progress).map(f64::from));
            moment.turn = 0.0;
        }
        moment
    }
}
