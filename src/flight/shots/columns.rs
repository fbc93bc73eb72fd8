//! Plans as a structure of arrays, so that SIMD can advance eight at a time.

use super::plan::{Plan, Slide};
use crate::CastHandle;
use crate::flight::motion::Clock;
use crate::search::{CHUNK, Probes};
use crate::simd::{BLOCK, Lanes8, per_lane, vectors};
use crate::time::Nanos;

/// A [`CHUNK`] of [`Plan`]s.
#[derive(Clone)]
pub(super) struct PlanColumns {
    /// The swept boxes from the last call of [`slide`](Self::slide).
    pub probes: Probes,
    /// Each box's centre and half extent along x at the start of its plan. `slide` overwrites these
    /// two in `probes`.
    centre: [f32; CHUNK],
    half: [f32; CHUNK],
    slides: Slide<[f32; CHUNK]>,
    begins: [Nanos; CHUNK],
    expires: [Nanos; CHUNK],
    /// Bit masks of the plans' flags.
    pub cover_whole_path: u64,
    pub are_wall_free: u64,
    /// `None` for a vacant entry.
    pub casts: [Option<CastHandle>; CHUNK],
}

impl PlanColumns {
    pub const EMPTY: Self = Self {
        probes: Probes::EMPTY,
        centre: [0.0; _],
        half: [0.0; _],
        slides: Slide {
            speed: [0.0; _],
            first_speed: [0.0; _],
            acceleration: [0.0; _],
            accelerates_for: [0.0; _],
            length: [0.0; _],
        },
        begins: [0; _],
        expires: [0; _],
        cover_whole_path: 0,
        are_wall_free: 0,
        casts: [None; _],
    };

    #[inline]
    pub fn get(&self, at: usize) -> Plan {
        let mut probe = self.probes.get(at);
        let slides = &self.slides;
        probe.envelope.centre[0] = self.centre[at];
        probe.envelope.half[0] = self.half[at];
        Plan {
            probe,
            slide: Slide {
                speed: slides.speed[at],
                first_speed: slides.first_speed[at],
                acceleration: slides.acceleration[at],
                accelerates_for: slides.accelerates_for[at],
                length: slides.length[at],
            },
            covers_whole_path: self.cover_whole_path >> at & 1 != 0,
            is_wall_free: self.are_wall_free >> at & 1 != 0,
            begins: self.begins[at],
            expires: self.expires[at],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, plan: Plan) {
        let at = at % CHUNK;
        let slides = &mut self.slides;
        self.probes.set(at, plan.probe);
        self.centre[at] = plan.probe.envelope.centre[0];
        self.half[at] = plan.probe.envelope.half[0];
        Slide {
            speed: slides.speed[at],
            first_speed: slides.first_speed[at],
            acceleration: slides.acceleration[at],
            accelerates_for: slides.accelerates_for[at],
            length: slides.length[at],
        } = plan.slide;
        self.cover_whole_path =
            self.cover_whole_path & !(1 << at) | u64::from(plan.covers_whole_path) << at;
        self.are_wall_free = self.are_wall_free & !(1 << at) | u64::from(plan.is_wall_free) << at;
        self.begins[at] = plan.begins;
        self.expires[at] = plan.expires;
    }

    /// A bit mask of the first `count` plans that have expired by `time`.
    #[inline(always)]
    pub fn expired(&self, count: usize, time: Nanos) -> u64 {
        let bits = self.expires.iter().enumerate().map(|(at, &ends)| u64::from(ends <= time) << at);
        bits.fold(0, |all, bit| all | bit) & u64::MAX >> (CHUNK - count)
    }

    /// Sets the first `count` probes to their boxes' swept bounds over a tick.
    #[inline(always)]
    pub fn slide<V: Lanes8>(&mut self, lanes: V, count: usize, Clock { last, now }: Clock) {
        // Through `i64`, which converts in one instruction.
        let tick = (now - last) as i64 as f32;
        for at in vectors::<V>(count.min(CHUNK)) {
            let slides = &self.slides;
            let slide = Slide {
                speed: lanes.load(&slides.speed[at..]),
                first_speed: lanes.load(&slides.first_speed[at..]),
                acceleration: lanes.load(&slides.acceleration[at..]),
                accelerates_for: lanes.load(&slides.accelerates_for[at..]),
                length: lanes.load(&slides.length[at..]),
            };
            let begins = &self.begins[at..][..BLOCK];
            let until =
                lanes.load(&per_lane(|lane| now.wrapping_sub(begins[lane]) as i64 as f32)).max(0.0);
            // Biased early, since the subtraction may lose precision.
            let from = (until * (1.0 - 1e-6) - tick).max(0.0);
            let (start, end) = (slide.distance(from), slide.distance(until));
            let centre = lanes.load(&self.centre[at..]) + (start + end) * 0.5;
            let half = lanes.load(&self.half[at..]) + (end - start) * 0.5;
            self.probes.centre[0][at..][..BLOCK].copy_from_slice(&centre.to_array());
            self.probes.half[0][at..][..BLOCK].copy_from_slice(&half.to_array());
        }
    }
}
