//! The plans of many shots in columns, so that the lanes slide eight at a time.

use super::plan::{Plan, Slide};
use crate::CastHandle;
use crate::flight::motion::Clock;
use crate::search::{CHUNK, Probes};
use crate::simd::{BLOCK, Lanes8, per_lane, vectors};
use crate::time::Nanos;

/// A [`CHUNK`] of [`Plan`]s.
#[derive(Clone)]
pub(super) struct PlanColumns {
    /// As they were last [slid](Self::slide).
    pub probes: Probes,
    /// What sliding changes of them: the centre and the half size along x, when the plans begin.
    centre: [f32; CHUNK],
    half: [f32; CHUNK],
    slides: Slide<[f32; CHUNK]>,
    begins: [Nanos; CHUNK],
    runs_out: [Nanos; CHUNK],
    /// A bit for each.
    pub are_whole: u64,
    pub are_clear: u64,
    /// `None` in a vacant place.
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
        runs_out: [0; _],
        are_whole: 0,
        are_clear: 0,
        casts: [None; _],
    };

    #[inline]
    pub fn get(&self, at: usize) -> Plan {
        let (mut probe, slides) = (self.probes.get(at), &self.slides);
        (probe.envelope.centre[0], probe.envelope.half[0]) = (self.centre[at], self.half[at]);
        Plan {
            probe,
            slide: Slide {
                speed: slides.speed[at],
                first_speed: slides.first_speed[at],
                acceleration: slides.acceleration[at],
                accelerates_for: slides.accelerates_for[at],
                length: slides.length[at],
            },
            is_whole: self.are_whole >> at & 1 != 0,
            is_clear: self.are_clear >> at & 1 != 0,
            begins: self.begins[at],
            runs_out: self.runs_out[at],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, plan: Plan) {
        let (at, slides) = (at % CHUNK, &mut self.slides);
        self.probes.set(at, plan.probe);
        (self.centre[at], self.half[at]) =
            (plan.probe.envelope.centre[0], plan.probe.envelope.half[0]);
        Slide {
            speed: slides.speed[at],
            first_speed: slides.first_speed[at],
            acceleration: slides.acceleration[at],
            accelerates_for: slides.accelerates_for[at],
            length: slides.length[at],
        } = plan.slide;
        self.are_whole = self.are_whole & !(1 << at) | u64::from(plan.is_whole) << at;
        self.are_clear = self.are_clear & !(1 << at) | u64::from(plan.is_clear) << at;
        (self.begins[at], self.runs_out[at]) = (plan.begins, plan.runs_out);
    }

    /// A bit for each of the first `count` that has run out by a time.
    #[inline(always)]
    pub fn running_out(&self, count: usize, time: Nanos) -> u64 {
        let bits =
            self.runs_out.iter().enumerate().map(|(at, &ends)| u64::from(ends <= time) << at);
        bits.fold(0, |all, bit| all | bit) & u64::MAX >> (CHUNK - count)
    }

    /// Makes the first `count` probes hold all that their boxes cover in a tick.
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
            // Rounded down, since the difference may cancel.
            let from = (until * (1.0 - 1e-6) - tick).max(0.0);
            let (start, end) = (slide.distance(from), slide.distance(until));
            let centre = lanes.load(&self.centre[at..]) + (start + end) * 0.5;
            let half = lanes.load(&self.half[at..]) + (end - start) * 0.5;
            self.probes.centre[0][at..][..BLOCK].copy_from_slice(&centre.to_array());
            self.probes.half[0][at..][..BLOCK].copy_from_slice(&half.to_array());
        }
    }
}
