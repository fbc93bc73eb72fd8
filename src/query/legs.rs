//! The second pass of a sweep: when a leg of a moving shape first touches each body near it.

use super::fetch::{gather, pick};
use super::{Rules, Track, dash};
use crate::crowd::index::outward;
use crate::kernels::{Frame, Leg, SLACK, Sweeper, Walkers};
use crate::lanes::{BLOCK, Flags, Lanes, Quad, Task, set_bits, vectors};
use crate::pose::{Placement, length, turned};
use crate::{Crowd, Shape, reference};

/// How a shape changes along a leg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Course {
    /// It keeps its size.
    Rigid,
    /// A circle, whose radius goes from the first value to the second.
    Widening([f32; 2]),
    /// The front of a circle, ring or sector, likewise.
    Expanding([f32; 2]),
}

/// One leg of one cast.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub shape: &'a Shape,
    pub placement: &'a Placement,
    pub rules: &'a Rules,
    pub leg: Leg<'a>,
}

impl<'a> Job<'a> {
    /// A whole leg, through a whole tick. `start` and `travel` are in the placement's frame.
    #[inline(always)]
    pub fn new(
        shape: &'a Shape,
        placement: &'a Placement,
        rules: &'a Rules,
        [start, travel]: [[f32; 2]; 2],
        course: Course,
    ) -> Self {
        let part = &shape.parts()[0];
        let disc = if part.frame.is_none() { Sweeper::Disc } else { Sweeper::OffsetDisc(part) };
        let (sweeper, [radius, end_radius]) = match (course, shape.circle_radius()) {
            (Course::Rigid, None) => (Sweeper::Rigid(shape.parts_kernel(placement.aim)), [0.0; 2]),
            (Course::Rigid, Some(radius)) => (disc, [radius; 2]),
            (Course::Widening(radii), _) => (disc, radii),
            (Course::Expanding(radii), _) => (Sweeper::Front(part), radii),
        };
        let leg = Leg {
            sweeper,
            frame: placement.frame,
            start,
            travel,
            radius,
            growth: end_radius - radius,
            reach: shape.reach() + placement.aim + start[0].abs().max(start[1].abs()),
            window: [0.0, 1.0],
            walked: [0.0, 1.0],
        };
        Self { shape, placement, rules, leg }
    }

    /// A bound on the whole leg.
    #[inline(always)]
    pub fn track(&self, crowd: &Crowd) -> Track {
        let Leg { sweeper, start, travel, radius, growth, .. } = self.leg;
        let (extents, reach) = match sweeper {
            Sweeper::Disc => (Quad::splat(radius), radius),
            Sweeper::Rigid(_) => {
                (self.shape.extents(self.placement), self.shape.reach() + self.placement.aim)
            }
            Sweeper::OffsetDisc(part) | Sweeper::Front(part) => {
                let origin = part.frame.map_or([0.0; 2], |frame| [frame.x.into(), frame.y.into()]);
                let offset = turned(origin, self.placement.facing()).map(|value| value as f32);
                (outward(offset) + radius, length(origin) as f32 + radius)
            }
        };
        let [x, y] = self.placement.in_world(start.map(f64::from));
        let way = turned(travel.map(f64::from), self.placement.facing());
        let length = length(way);
        let [cos, sin] =
            if length > 0.0 { way.map(|value| (value / length) as f32) } else { [1.0, 0.0] };
        // The kernels' slack, and the rounding of points that are given in the world's frame.
        let size = self.leg.reach + length as f32 + growth.abs();
        let margin = 10.0 * SLACK * size + 2.0 * f32::EPSILON * (x.abs() + y.abs()) + 1e-18;
        let frame = Frame { x, y, cos, sin };
        Track {
            frame,
            length: length as f32,
            extents: extents + margin,
            reach: reach + margin,
            growth,
            grids: crowd.index.grids(self.rules.filters()),
        }
    }
}

impl Crowd {
    /// Calls `touch` with each of these slots that the job touches and that passes its filters,
    /// and with the progress at which it first does.
    pub(crate) fn solve(&self, job: &Job, slots: &[u32], touch: &mut dyn FnMut(u32, f32)) {
        self.cpu.run(Solve { crowd: self, job, slots, touch });
    }

    /// The same from within a task.
    #[inline(always)]
    pub(crate) fn solve_with<V: Lanes>(
        &self,
        lanes: V,
        job: &Job,
        slots: &[u32],
        touch: &mut dyn FnMut(u32, f32),
    ) {
        if self.cpu.is_reference() {
            return self.solve_by_reference(&{ *job }, slots, touch);
        }
        let (Self { bodies, trail, .. }, Job { rules, placement, leg, .. }) = (self, job);
        let (now, before) = (&bodies.positions[..], trail.before(&bodies.positions));
        for slots in slots.chunks(BLOCK) {
            let block: [u32; BLOCK] = std::array::from_fn(|lane| slots[lane.min(slots.len() - 1)]);
            let radii = pick(&bodies.radii, &block);
            let (mut progress, mut touched, mut dashing) = ([0.0; BLOCK], 0, 0);
            for at in vectors::<V>(slots.len()) {
                let walkers = Walkers {
                    before: gather(lanes, before, &block[at..]),
                    now: gather(lanes, now, &block[at..]),
                    radius: lanes.load(&radii[at..]) * rules.radius_share(),
                };
                let contact = leg.contact(&walkers);
                contact.store(&mut progress[at..]);
                touched |= contact.le(1.0).bits() << at;
                dashing |= dash::dashes(leg, &walkers).bits() << at;
            }
            for lane in set_bits((touched | dashing) & ((1 << slots.len()) - 1)) {
                if dashing >> lane & 1 != 0 {
                    let (slot, radius) = (block[lane] as usize, radii[lane] * rules.radius_share());
                    let body = Walkers { before: before[slot], now: now[slot], radius };
                    progress[lane] = dash::contact(*leg, body);
                    if progress[lane] > 1.0 {
                        continue;
                    }
                }
                if rules.objection(bodies, block[lane] as usize, placement.elevation).is_none() {
                    touch(block[lane], progress[lane]);
                }
            }
        }
    }

    #[cold]
    fn solve_by_reference(&self, job: &Job, slots: &[u32], touch: &mut dyn FnMut(u32, f32)) {
        for &slot in slots {
            let objection =
                job.rules.objection(&self.bodies, slot as usize, job.placement.elevation);
            let walker = self.walker(job, slot as usize);
            if objection.is_none()
                && let Some(progress) =
                    reference::contact(job.shape, job.placement, &job.leg, walker)
            {
                touch(slot, progress);
            }
        }
    }

    /// The least gap between a job's shape and one body; 0 or less if they touch.
    pub(crate) fn closest_approach(&self, job: &Job, slot: usize) -> f64 {
        reference::closest_approach(job.shape, job.placement, &job.leg, self.walker(job, slot))
    }

    fn walker(&self, job: &Job, slot: usize) -> reference::Walker {
        let now = &self.bodies.positions;
        let radius = self.bodies.radii[slot] * job.rules.radius_share();
        reference::Walker { before: self.trail.before(now)[slot], now: now[slot], radius }
    }
}

struct Solve<'a> {
    crowd: &'a Crowd,
    job: &'a Job<'a>,
    slots: &'a [u32],
    touch: &'a mut dyn FnMut(u32, f32),
}

impl Task for Solve<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        self.crowd.solve_with(lanes, self.job, self.slots, self.touch);
    }
}
