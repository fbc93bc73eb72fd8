//! Legs of moving shapes through the index and the lanes, down to the bodies that they touch.

use super::search::{block_at, first_lanes, gather, radii};
use super::{Blocks, Rules};
use crate::crowd::index::{Area, Entry};
use crate::kernels::{Frame, Leg, SLACK, Sweeper, Walkers};
use crate::lanes::{BLOCK, Flags, Lanes, Quad, Task, set_bits};
use crate::pose::Placement;
use crate::{Crowd, Shape, reference};

/// The most jobs that are swept together.
pub(crate) const JOBS: usize = 32;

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

/// The first contact of a job with a body. The caster is still among them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub job: u32,
    pub slot: u32,
    pub progress: f32,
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

    /// Where the bodies that it can touch now stand, if none has walked farther than `walk`.
    #[inline(always)]
    fn area(&self, walk: f32) -> Area {
        let Leg { frame, start, travel, radius, growth, window: [opens, closes], .. } = self.leg;
        let in_world =
            |[x, y]: [f32; 2]| [x * frame.cos - y * frame.sin, x * frame.sin + y * frame.cos];
        let shifted = |extents: Quad, by: [f32; 2]| {
            let [x, y] = in_world(by);
            extents + Quad::from([-x, -y, x, y])
        };
        let size = radius + (growth * opens).max(growth * closes);
        let around = |origin: Option<Frame>| {
            shifted(Quad::splat(size), origin.map_or([0.0; 2], |origin| [origin.x, origin.y]))
        };
        let extents = match self.leg.sweeper {
            Sweeper::Disc => Quad::splat(size),
            Sweeper::OffsetDisc(part) | Sweeper::Front(part) => around(part.frame),
            Sweeper::Rigid(_) => self.shape.extents(self.placement),
        };
        let flown = (travel[0].abs() + travel[1].abs()) * closes;
        let margin = walk + 5.0 * SLACK * (self.leg.reach + flown + size + walk) + 1e-18;
        Area {
            origin: [frame.x, frame.y],
            extents: shifted(
                extents + margin,
                [0, 1].map(|axis| start[axis] + travel[axis] * opens),
            ),
            slide: in_world(travel.map(|value| value * (closes - opens))),
        }
    }
}

impl Crowd {
    /// Appends the touches of at most [`JOBS`] jobs, in no order.
    pub(crate) fn sweep_jobs(&self, jobs: &[Job], blocks: &mut Blocks, touches: &mut Vec<Touch>) {
        if !self.cpu.is_reference() {
            return self.cpu.run(SweepJobs { crowd: self, jobs, blocks, touches });
        }
        for (number, job) in (0..).zip(jobs) {
            for slot in self.bodies.occupied() {
                if job.rules.objection(&self.bodies, slot, job.placement.elevation).is_none() {
                    let contact = reference::contact(
                        job.shape,
                        job.placement,
                        &job.leg,
                        self.walker(job, slot),
                    );
                    touches.extend(contact.map(|progress| Touch {
                        job: number,
                        slot: slot as u32,
                        progress,
                    }));
                }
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

struct SweepJobs<'a> {
    crowd: &'a Crowd,
    jobs: &'a [Job<'a>],
    blocks: &'a mut Blocks,
    touches: &'a mut Vec<Touch>,
}

impl Task for SweepJobs<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { crowd, jobs, blocks, touches } = self;
        let Crowd { index, bodies, trail, .. } = crowd;
        let (mut sifts, mut mixed) = (false, false);
        for (owner, job) in jobs.iter().enumerate() {
            let grids = index.grids(|layers| job.rules.admits(layers));
            blocks.add(index, owner, &job.area(trail.longest), grids);
            sifts |= job.rules.targeting.limits_elevation();
            mixed |= grids.are_mixed();
        }
        let (now, entries) = (&bodies.positions[..], &index.cells.entries[..]);
        let before = trail.before(now);

        // One loop serves the index's blocks and then the striders', so the kernels are compiled once.
        let mut indexed = blocks.finish(lanes, index).iter();
        let mut strides = trail
            .striders
            .chunks(BLOCK)
            .flat_map(|slots| (0..jobs.len()).map(move |job| (slots, job)));
        let mut striders = [Entry::HOLE; BLOCK];
        loop {
            let (owner, block, mut wanted, is_stride) = if let Some(block) = indexed.next() {
                (block.owner(), block_at(entries, block.start()), block.lanes(), false)
            } else if let Some((slots, owner)) = strides.next() {
                for (entry, &slot) in striders.iter_mut().zip(slots) {
                    *entry = Entry { slot, radius: bodies.radii[slot as usize] };
                }
                (owner, &striders, first_lanes(slots.len() as u32), true)
            } else {
                return;
            };
            let Job { rules, placement, leg, .. } = &jobs[owner];
            if sifts | mixed | is_stride {
                wanted &= rules.sift(lanes, bodies, block, placement.elevation, mixed | is_stride);
            }
            let (mut progress, mut touched) = ([0.0; BLOCK], 0);
            for at in (0..BLOCK).step_by(V::WIDTH) {
                let radius = radii(lanes, &block[at..]);
                let walkers = Walkers {
                    before: gather(lanes, before, &block[at..]),
                    now: gather(lanes, now, &block[at..]),
                    radius: radius * rules.radius_share(),
                };
                let contact = leg.contact(&walkers, radius.ge(0.0));
                contact.store(&mut progress[at..]);
                touched |= contact.le(1.0).bits() << at;
            }
            for lane in set_bits(touched & u32::from(wanted)) {
                let (slot, progress) = (block[lane % BLOCK].slot, progress[lane % BLOCK]);
                if is_stride || !trail.is_strider(slot as usize) {
                    touches.push(Touch { job: owner as u32, slot, progress });
                }
            }
        }
    }
}
