//! The limits of a replay. A few bytes of input can ask for years of work, so each cast is weighed
//! when it starts. The weights count steps, not time, so a refusal is the same on every machine
//! that has the memory.

use super::aim::Started;
use super::host::Host;
use super::profile::Profile;
use crate::input::Inputs;
use anyhow::{Result, ensure};
use hitmask::{Crowd, Pose, Shape};
use std::collections::{BTreeMap, HashMap};

/// Bodies in the way of all the shapes that are in flight at once, each of which takes memory.
const MOST_IN_THE_WAY: f64 = 2e7;

/// What a tick may need for each of those, before the first is hit.
const BYTES_IN_THE_WAY: f64 = 256.0;

/// So few fit in any memory, and need no counting.
const FEW_IN_THE_WAY: f64 = 1e6;

/// Verdicts on watched bodies that the pulses of one replay may give.
const MOST_VERDICTS: f64 = 1e7;

/// A step is one body held against a plain shape.
const MOST_STEPS: f64 = 4e9;

/// The cost of a test, or of a tick of flight, with nobody near.
const STEPS_A_TEST: f64 = 40.0;

/// A cast with more tests is weighed again as bodies move, since a crowd may gather in it.
const MANY_TESTS: f64 = 1000.0;

/// What a replay has taken so far.
pub(super) struct Effort<'a> {
    inputs: &'a Inputs,
    host: &'a dyn Host,
    skips_idle_ticks: bool,
    steps: f64,
    verdicts: f64,
    in_the_way: f64,
    /// What each live cast adds to `in_the_way`.
    held: HashMap<usize, f64>,
    lasting: BTreeMap<usize, Lasting>,
}

/// A live cast with many tests.
struct Lasting {
    pose: Pose,
    tests: f64,
    /// The most bodies that it has been charged for.
    near: f64,
    /// To weigh it costs as much as a test, so that is not done more often.
    weighings_left: f64,
}

impl<'a> Effort<'a> {
    pub fn new(inputs: &'a Inputs, host: &'a dyn Host, skips_idle_ticks: bool) -> Self {
        let (held, lasting) = Default::default();
        Self {
            inputs,
            host,
            skips_idle_ticks,
            steps: 0.0,
            verdicts: 0.0,
            in_the_way: 0.0,
            held,
            lasting,
        }
    }

    /// Charges for a cast's whole life.
    pub fn start(&mut self, started: &Started, profile: &Profile, crowd: &Crowd) -> Result<()> {
        let Started { cast, pose, .. } = *started;
        let tests = if self.skips_idle_ticks { profile.quiet_tests } else { profile.tests };
        // Most replays would be within the limits even if every cast reached every body.
        let pairs = crowd.len() as f64 * self.inputs.casts.len() as f64;
        let is_light = pairs * (tests * profile.steps_a_body + profile.hops) < MOST_STEPS / 2.0
            && (pairs < MOST_IN_THE_WAY || !profile.moves);
        let [near, near_a_hop] = [&profile.area, &profile.hop_area]
            .map(|area| if is_light { 0.0 } else { count(crowd, area, pose) });

        self.steps += tests * (STEPS_A_TEST + near * profile.steps_a_body);
        self.steps += profile.hops.min(crowd.len() as f64) * near_a_hop;
        if tests > MANY_TESTS {
            self.lasting.insert(cast, Lasting { pose, tests, near, weighings_left: tests });
        }
        check(self.steps, cast, tests, self.inputs)?;
        if !profile.moves || pairs < FEW_IN_THE_WAY {
            return Ok(());
        }
        self.hold(cast, if is_light { count(crowd, &profile.area, pose) } else { near })
    }

    /// Charges for the bodies in the way of a moving shape, until it ends.
    fn hold(&mut self, cast: usize, bodies: f64) -> Result<()> {
        self.held.insert(cast, bodies);
        self.in_the_way += bodies;
        ensure!(
            self.in_the_way <= MOST_IN_THE_WAY,
            "{}: with this cast, the shapes in flight have more than the limit of \
             {MOST_IN_THE_WAY:e} bodies in their way; split the casts",
            self.inputs.locate(cast)
        );
        ensure!(
            self.host.has_room((self.in_the_way * BYTES_IN_THE_WAY) as u64),
            "{}: with this cast, the shapes in flight have so many bodies in their way that the \
             replay would not fit in memory; split the casts",
            self.inputs.locate(cast)
        );
        Ok(())
    }

    /// Charges lasting casts for the bodies that have come near them. `profiles` is by skill.
    pub fn after_moves(&mut self, profiles: &[Profile], crowd: &Crowd) -> Result<()> {
        for (&cast, lasting) in &mut self.lasting {
            let profile = &profiles[self.inputs.casts[cast].skill];
            let more = (count(crowd, &profile.area, lasting.pose) - lasting.near).max(0.0);
            self.steps += lasting.tests * more * profile.steps_a_body;
            lasting.near += more;
            lasting.weighings_left -= 1.0;
            check(self.steps, cast, lasting.tests, self.inputs)?;
        }
        self.lasting.retain(|_, lasting| lasting.weighings_left > 0.0);
        Ok(())
    }

    pub fn end(&mut self, cast: usize) {
        self.in_the_way -= self.held.remove(&cast).unwrap_or(0.0);
        self.lasting.remove(&cast);
    }

    pub fn tick(&mut self, casts_in_flight: usize) -> Result<()> {
        self.steps += STEPS_A_TEST * casts_in_flight as f64;
        ensure!(
            self.steps <= MOST_STEPS,
            "so many casts are in flight for so many ticks that the replay needs more than the \
             limit of {MOST_STEPS:e} steps; lengthen --tick-ms, or split the casts"
        );
        Ok(())
    }

    /// Charges for a verdict on some bodies at each test of a cast.
    pub fn explain(&mut self, profile: &Profile, bodies: usize) -> Result<()> {
        self.verdicts += (profile.tests - 1.0) * bodies as f64;
        ensure!(
            self.verdicts <= MOST_VERDICTS,
            "to explain every test would take more than the limit of {MOST_VERDICTS:e} verdicts; \
             shorten duration_ms or repeats, lengthen --tick-ms, or leave out some casts"
        );
        Ok(())
    }
}

fn count(crowd: &Crowd, area: &Option<Shape>, pose: Pose) -> f64 {
    let query = area.as_ref().and_then(|area| area.at(pose).ok());
    query.map_or(0.0, |query| crowd.count(&query) as f64)
}

fn check(steps: f64, cast: usize, tests: f64, inputs: &Inputs) -> Result<()> {
    ensure!(
        steps <= MOST_STEPS,
        "{}: with this cast, the replay needs more than the limit of {MOST_STEPS:e} steps; {}",
        inputs.locate(cast),
        if tests > 1.0 {
            format!(
                "it is tested up to {tests:.0} times, so shorten duration_ms or repeats, lengthen \
                 intervals_ms or --tick-ms, or split the casts"
            )
        } else {
            "split the casts".to_owned()
        }
    );
    Ok(())
}
