//! The limits of a replay. A few bytes of input can ask for years of work, so each cast is weighed
//! when it starts. The weights count steps, not time, so a refusal is the same on every machine.

use super::Started;
use crate::input::{Inputs, NamedSkill};
use anyhow::{Result, ensure};
use hitmask::{Crowd, MotionKind, Rehit, Shape, ShapeSpec, SkillSpec, limits};
use std::time::Duration;

/// Hits in one replay. There are at most as many exits.
pub const MOST_HITS: usize = 10_000_000;

/// Bodies in the way of all the casts that are under way at once, each of which takes memory.
const MOST_IN_REACH: f64 = 2e7;

/// Verdicts on watched bodies that the pulses of one replay may give.
const MOST_VERDICTS: f64 = 1e7;

/// A step is one body held against a plain shape.
const MOST_STEPS: f64 = 4e9;

/// The cost of a test, or of a cast's tick, with nobody near.
const STEPS_A_TEST: f64 = 40.0;

/// What a skill costs.
pub(super) struct Profile {
    /// How often it is tested, at most.
    tests: f64,
    /// How often, if nothing happens and idle ticks are skipped.
    quiet_tests: f64,
    steps_a_body: f64,
    /// Covers all that it can touch.
    area: Option<Shape>,
    /// Whether a test can hit though no body has changed since the last.
    is_restless: bool,
    /// Whether such a test falls on every tick, so that none can be skipped.
    pub needs_every_tick: bool,
    pub moves: bool,
}

impl Profile {
    /// `stops` is how many ticks have moves or casts, or come just before moves.
    pub fn new(named: &NamedSkill, tick: Duration, stops: usize) -> Self {
        let spec = &named.spec;
        let is_still = spec.motion.unwrap_or_default() == MotionKind::Still;
        let intervals = spec.intervals_ms.as_deref().filter(|_| is_still).unwrap_or_default();
        let a_round = intervals.len() as f64;
        let tests = 1.0
            + match spec.duration_ms {
                Some(lasts) if intervals.is_empty() => lasts / (tick.as_secs_f64() * 1e3),
                Some(lasts) => (lasts / intervals.iter().sum::<f64>()).ceil() * a_round,
                None => a_round * f64::from(spec.repeats.unwrap_or(1)),
            };
        let is_restless = spec.rehit == Some(Rehit::Always) || spec.max_per_test.is_some();
        Self {
            tests,
            // The library skips whole rounds of idle pulses, but for the first and last of a tick.
            quiet_tests: tests.min((3.0 * a_round).max(1.0) * (stops + 1) as f64),
            steps_a_body: 1.0 + edges(&spec.shape_spec()) as f64 / 8.0,
            area: named.skill.shape().and_then(|shape| area(spec, shape)),
            is_restless,
            needs_every_tick: is_restless && intervals.is_empty() && spec.duration_ms.is_some(),
            moves: !is_still,
        }
    }
}

fn edges(shape: &ShapeSpec) -> usize {
    let corners = shape.points.iter().chain(shape.holes.iter().flatten()).map(Vec::len);
    corners.chain(shape.parts.iter().flatten().map(|part| 4 + edges(part))).sum()
}

fn area(spec: &SkillSpec, shape: &Shape) -> Option<Shape> {
    let reach = (shape.reach() + spec.end_radius.unwrap_or(0.0)).min(limits::SIZE);
    let circle = |travel: f32| Shape::circle((reach + travel).min(limits::SIZE)).ok();
    let range = spec.range.unwrap_or(0.0);
    match spec.motion.unwrap_or_default() {
        MotionKind::Straight => Shape::capsule(range, reach).ok(),
        MotionKind::Homing if spec.hits_path != Some(true) => None,
        MotionKind::Homing => Shape::capsule(range, reach).ok(),
        MotionKind::Curve => {
            circle(spec.path.iter().flatten().map(|[x, y]| x.abs() + y.abs()).fold(0.0, f32::max))
        }
        _ if edges(&spec.shape_spec()) == 0 => Some(shape.clone()),
        _ => circle(0.0),
    }
}

/// What a replay has taken so far.
#[derive(Default)]
pub(super) struct Effort {
    steps: f64,
    in_reach: f64,
    verdicts: f64,
}

impl Effort {
    /// Charges for a cast's whole life, and returns how many bodies it holds in reach.
    pub fn start(
        &mut self,
        started: &Started,
        profile: &Profile,
        skips_idle_tests: bool,
        crowd: &Crowd,
        inputs: &Inputs,
    ) -> Result<f64> {
        let is_quiet = skips_idle_tests && !profile.is_restless;
        let tests = if is_quiet { profile.quiet_tests } else { profile.tests };
        // Most replays would be within the limits even if every cast reached every body.
        let pairs = crowd.len() as f64 * inputs.casts.len() as f64;
        let is_light = pairs * tests * profile.steps_a_body < MOST_STEPS / 2.0
            && (pairs < MOST_IN_REACH || inputs.skill_of(started.cast).skill.is_instant());
        let area = profile.area.as_ref().filter(|_| !is_light);
        let area = area.and_then(|area| area.at(started.pose).ok());
        let near = area.map_or(0.0, |area| crowd.count(&area) as f64);

        self.steps += tests * (STEPS_A_TEST + near * profile.steps_a_body);
        ensure!(
            self.steps <= MOST_STEPS,
            "{}: with this cast, which is tested up to {tests:.0} times, the replay needs more than \
             the limit of {MOST_STEPS:e} steps; shorten duration_ms or repeats, lengthen the \
             intervals or --tick-ms, or split the casts",
            inputs.locate(started.cast)
        );
        let held = if profile.moves { near } else { 0.0 };
        self.in_reach += held;
        ensure!(
            self.in_reach <= MOST_IN_REACH,
            "{}: with this cast, the shapes in flight have more than the limit of \
             {MOST_IN_REACH:e} bodies in their way; split the casts",
            inputs.locate(started.cast)
        );
        Ok(held)
    }

    /// Takes back what [`Self::start`] returned.
    pub fn end(&mut self, held: f64) {
        self.in_reach -= held;
    }

    pub fn tick(&mut self, casts_under_way: usize) -> Result<()> {
        self.steps += STEPS_A_TEST * casts_under_way as f64;
        ensure!(
            self.steps <= MOST_STEPS,
            "so many casts are under way for so many ticks that the replay needs more than the \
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
