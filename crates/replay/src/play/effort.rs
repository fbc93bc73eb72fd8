//! The limits of a replay. A few bytes of input can ask for years of work, so each cast is weighed
//! when it starts. The weights count steps, not time, so a refusal is the same on every machine
//! that has the memory.

use super::host::Host;
use super::profile::Profile;
use crate::input::Inputs;
use anyhow::{Result, ensure};
use hitmask::{Crowd, Handle, Pose, Shape};
use std::collections::{BTreeMap, HashMap};

/// Bodies in the way of all the shapes that are in flight at once, and their bounces. One tick may
/// come to all of those, and each takes memory.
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
    /// How many bodies each live cast explains.
    watched: HashMap<usize, usize>,
}

/// Where a cast is weighed.
#[derive(Clone, Copy)]
pub(super) struct Stand {
    pub pose: Pose,
    /// The body that it follows.
    pub body: Option<Handle>,
}

/// A live cast with many tests.
struct Lasting {
    stand: Stand,
    tests: f64,
    /// The most bodies that it has been charged for.
    near: f64,
    /// To weigh it costs as much as a test, so that is not done more often.
    weighings_left: f64,
}

impl<'a> Effort<'a> {
    pub fn new(inputs: &'a Inputs, host: &'a dyn Host, skips_idle_ticks: bool) -> Self {
        let (held, lasting, watched) = Default::default();
        Self {
            inputs,
            host,
            skips_idle_ticks,
            steps: 0.0,
            verdicts: 0.0,
            in_the_way: 0.0,
            held,
            lasting,
            watched,
        }
    }

    /// Charges for a cast's whole life, but not for the skills that it starts.
    pub fn start(
        &mut self,
        cast: usize,
        stand: Stand,
        profile: &Profile,
        crowd: &Crowd,
    ) -> Result<()> {
        // In the past, the library skips no test.
        let skips = self.skips_idle_ticks && self.inputs.casts[cast].rewind.is_zero();
        let tests = if skips { profile.quiet_tests } else { profile.tests };
        // Most replays would be within the limits even if every cast reached every body.
        let pairs = crowd.len() as f64 * self.inputs.casts.len() as f64 * profile.copies;
        let is_light = pairs * (tests * profile.steps_a_body + profile.hops) < MOST_STEPS / 2.0
            && (pairs < MOST_IN_THE_WAY || !profile.moves);
        let near = self.charge(cast, (profile, tests), crowd, (!is_light).then_some(stand.pose))?;
        if tests > MANY_TESTS {
            self.lasting.insert(cast, Lasting { stand, tests, near, weighings_left: tests });
        }
        let bounces = self.inputs.casts.len() as f64 * profile.copies * profile.bounces;
        if !profile.moves || pairs + bounces < FEW_IN_THE_WAY {
            return Ok(());
        }
        let near = if is_light { count(crowd, &profile.area, stand.pose) } else { near };
        self.hold(cast, profile.copies * (near + profile.bounces))
    }

    /// Charges a cast for a skill that it has started at a position.
    pub fn start_other(
        &mut self,
        cast: usize,
        at: [f32; 2],
        profile: &Profile,
        crowd: &Crowd,
    ) -> Result<()> {
        let near = self.charge(cast, (profile, profile.tests), crowd, Some(at.into()))?;
        if profile.moves && profile.copies * near * crowd.len() as f64 > FEW_IN_THE_WAY {
            self.hold(cast, profile.copies * near)?;
        }
        let watched = self.watched.get(&cast).copied().unwrap_or(0);
        self.add_verdicts(cast, profile.copies * profile.tests * watched as f64)
    }

    /// Returns how many bodies are near. Without a pose, none count.
    fn charge(
        &mut self,
        cast: usize,
        (profile, tests): (&Profile, f64),
        crowd: &Crowd,
        pose: Option<Pose>,
    ) -> Result<f64> {
        let [near, near_a_hop] = [&profile.area, &profile.hop_area]
            .map(|area| pose.map_or(0.0, |pose| count(crowd, area, pose)));
        let hops =
            if profile.revisits { profile.hops } else { profile.hops.min(crowd.len() as f64) };
        let a_copy = tests * (STEPS_A_TEST + near * profile.steps_a_body) + hops * near_a_hop;
        self.steps += profile.copies * a_copy;
        check(self.steps, cast, tests, self.inputs).map(|()| near)
    }

    /// Charges for the bodies in the way of a moving shape, until it ends.
    fn hold(&mut self, cast: usize, bodies: f64) -> Result<()> {
        *self.held.entry(cast).or_default() += bodies;
        self.in_the_way += bodies;
        ensure!(
            self.in_the_way <= MOST_IN_THE_WAY,
            "{}: with this cast, the shapes in flight have more than the limit of \
             {MOST_IN_THE_WAY:e} bodies and bounces in their way; split the casts, or lower bounces",
            self.inputs.locate(cast)
        );
        ensure!(
            self.host.has_room((self.in_the_way * BYTES_IN_THE_WAY) as u64),
            "{}: with this cast, the shapes in flight have so many bodies and bounces in their way \
             that the replay would not fit in memory; split the casts, or lower bounces",
            self.inputs.locate(cast)
        );
        Ok(())
    }

    /// Charges lasting casts for the bodies that have come near them. `profiles` is by skill.
    pub fn after_moves(&mut self, profiles: &[Profile], crowd: &Crowd) -> Result<()> {
        for (&cast, lasting) in &mut self.lasting {
            let profile = &profiles[self.inputs.casts[cast].skill];
            let Stand { pose, body } = lasting.stand;
            let followed = body.and_then(|body| crowd.get(body));
            let pose = followed.map_or(pose, |it| Pose::new(it.position).facing(pose.get_facing()));
            let more = (count(crowd, &profile.area, pose) - lasting.near).max(0.0);
            self.steps += profile.copies * lasting.tests * more * profile.steps_a_body;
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
        self.watched.remove(&cast);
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
    pub fn explain(&mut self, cast: usize, profile: &Profile, bodies: usize) -> Result<()> {
        *self.watched.entry(cast).or_default() += bodies;
        self.add_verdicts(cast, (profile.copies * profile.tests - 1.0) * bodies as f64)
    }

    fn add_verdicts(&mut self, cast: usize, verdicts: f64) -> Result<()> {
        self.verdicts += verdicts;
        ensure!(
            self.verdicts <= MOST_VERDICTS,
            "{}: to explain every test would take more than the limit of {MOST_VERDICTS:e} verdicts; \
             shorten duration_ms or repeats, lengthen --tick-ms, or leave out some casts",
            self.inputs.locate(cast)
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
