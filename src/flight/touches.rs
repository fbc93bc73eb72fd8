//! Solves for the bodies that the probes of a tick found, and makes a step of each touch.

use super::clock::Clock;
use super::skill::Route;
use super::state::{Flight, Phase, Roster};
use super::step::{Step, Steps, What};
use super::time::Nanos;
use crate::lanes::{Lanes, Task};
use crate::{CastHandle, Crowd};

/// The part of a flight that one probe covers.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub cast: CastHandle,
    /// As [`Step::since`].
    pub since: Nanos,
    pub times: [Nanos; 2],
}

pub(super) struct Touches<'a, I> {
    pub crowd: &'a Crowd,
    pub roster: &'a Roster,
    pub clock: Clock,
    /// Passages, each with slots near it.
    pub near: I,
    pub steps: &'a mut Steps,
}

impl<'a, I: Iterator<Item = (Passage, &'a [u32])>> Task for Touches<'a, I> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { crowd, roster, clock, mut near, steps } = self;
        let mut next = near.next();
        while let Some((Passage { cast, since, times }, slots)) = next {
            next = near.next();
            if let Some((passage, _)) = next {
                roster.prefetch(lanes, passage.cast);
            }
            let Some(flight @ Flight { phase: Phase::Flying(path), .. }) = roster.get(cast) else {
                continue;
            };
            clock.jobs(
                flight,
                path,
                times,
                #[inline(always)]
                |job, stretch, [from, to]| {
                    crowd.solve_with(lanes, &job, slots, &mut |slot, progress| {
                        if !is_wanted(flight, crowd, slot as usize) {
                            return;
                        }
                        let rank = flight.rules.rank(&crowd.bodies, &flight.placement, slot);
                        steps.push(Step {
                            time: stretch.time(progress).max(from).min(to),
                            serial: flight.serial,
                            what: What::Touch([stretch.number, progress.to_bits()], rank),
                            position: flight.placement.in_world(stretch.point(progress.into())),
                            cast,
                            since,
                        });
                    });
                },
            );
        }
    }
}

/// Whether a moving shape hits this body if it touches it, its filters and its record aside.
pub(super) fn is_wanted(flight: &Flight, crowd: &Crowd, slot: usize) -> bool {
    !matches!(flight.route(), Route::Homing { hits_path: false, .. })
        || flight.target == Some(crowd.bodies.handles[slot])
}
