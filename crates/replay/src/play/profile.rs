//! What a replay must know of a skill to skip ticks, and to keep within its limits.

use crate::input::{NamedSkill, UsedSkills};
use hitmask::{MotionKind, Rehit, SkillSpec, Trigger};
use std::time::Duration;

pub(super) struct SkillProfile {
    /// The most tests of all the skill's copies together, and of what they start at intervals.
    pub tests: f64,
    /// The same, if idle ticks are skipped.
    pub tests_if_skipping: f64,
    /// The turns that all the copies swing, including one cast of each skill that they start.
    pub turns: f64,
    pub family: FamilyFlags,
}

/// Flags that are set if they hold for a skill or for any skill that it starts.
#[derive(Clone, Copy)]
pub(super) struct FamilyFlags {
    pub moves: bool,
    pub is_tested_every_tick: bool,
    /// Whether the skill may hit at any tick though no body has changed, so that no tick can be
    /// skipped.
    pub needs_every_tick: bool,
    /// The library limits what started skills may do in one tick, so their ticks must not grow
    /// long.
    pub starts_others: bool,
}

impl SkillProfile {
    /// A profile for each skill. `stops` is how many ticks are run in any case.
    pub fn of_all(skills: &UsedSkills, tick: Duration, stops: usize) -> Vec<Self> {
        let mut profiles: Vec<Self> = Vec::with_capacity(skills.len());
        for (index, skill) in skills.iter().enumerate() {
            let mut profile = Self::new(skill, tick, stops);
            let copies = f64::from(skill.spec.copies.unwrap_or(1));
            let intervals = profile.tests - copies;
            for &(on, started) in skills.started_by(index) {
                // No event tells of an interval, so what those start is counted ahead.
                if on == Trigger::Interval {
                    profile.tests += intervals * profiles[started].tests;
                    profile.tests_if_skipping = profile.tests;
                }
                profile.turns += copies * profiles[started].turns;
                let own = &mut profile.family;
                let other = profiles[started].family;
                own.moves |= other.moves;
                own.is_tested_every_tick |= other.is_tested_every_tick;
                own.needs_every_tick |= other.needs_every_tick;
                own.starts_others = true;
            }
            profiles.push(profile);
        }
        profiles
    }

    fn new(named: &NamedSkill, tick: Duration, stops: usize) -> Self {
        let spec = &named.spec;
        let is_still = spec.motion.unwrap_or_default() == MotionKind::Still;
        let starts_at_intervals =
            spec.then.iter().flatten().any(|it| it.on == Some(Trigger::Interval));
        let keeps_time = is_still || starts_at_intervals || spec.rehit == Some(Rehit::Always);
        let intervals = spec.intervals_ms.as_deref().filter(|_| keeps_time).unwrap_or_default();
        let flight_ms = (!is_still && !intervals.is_empty()).then(|| longest_flight_ms(spec));
        let tests_per_round = intervals.len() as f64;
        let tests = 1.0
            + match spec.duration_ms.or(flight_ms) {
                Some(lasts) if intervals.is_empty() => lasts / (tick.as_secs_f64() * 1e3),
                Some(lasts) => (lasts / intervals.iter().sum::<f64>()).ceil() * tests_per_round,
                None => tests_per_round * f64::from(spec.repeats.unwrap_or(1)),
            };
        let changes_every_test = spec.rehit == Some(Rehit::Always)
            || spec.max_per_test.is_some()
            || spec.end_scale.or(spec.scale_per_hit).is_some();
        // The library skips whole rounds of idle pulses, but for the first and last of a tick.
        let unskipped = (3.0 * tests_per_round).max(1.0) * (stops + 1) as f64;
        let is_tested_every_tick = intervals.is_empty() && spec.duration_ms.is_some();
        let copies = f64::from(spec.copies.unwrap_or(1));
        Self {
            tests: copies * tests,
            tests_if_skipping: copies
                * if changes_every_test { tests } else { tests.min(unskipped) },
            turns: copies * f64::from(spec.swing_deg.unwrap_or(0.0).abs()) / 360.0,
            family: FamilyFlags {
                moves: !is_still,
                is_tested_every_tick,
                needs_every_tick: changes_every_test && is_tested_every_tick,
                starts_others: false,
            },
        }
    }
}

/// About the longest that a moving shape lasts. A curve is taken at the size that its keys give.
fn longest_flight_ms(spec: &SkillSpec) -> f64 {
    let number = |key: Option<f32>| f64::from(key.unwrap_or(0.0));
    let speed = number(spec.speed.or(spec.speed_deg));
    let points = std::iter::once(&[0.0; 2]).chain(spec.path.iter().flatten());
    let legs = points.zip(spec.path.iter().flatten());
    let path = legs.map(|(from, to)| f64::from(to[0] - from[0]).hypot(f64::from(to[1] - from[1])));
    let way = match spec.motion {
        Some(MotionKind::Curve) => path.sum(),
        Some(MotionKind::Locked) => 0.0,
        _ => number(spec.range.or(spec.swing_deg).or(spec.radius)).abs(),
    };
    let end_speed = spec.end_speed.map_or(speed, f64::from);
    let change = spec.acceleration.map_or(0.0, |rate| (end_speed - speed).abs() / f64::from(rate));
    let rest = if end_speed > 0.0 { way / end_speed } else { 0.0 };
    // While its speed changes, it makes at least half of its first speed on average.
    1e3 * (change.min(2.0 * way / speed) + rest)
}

impl FamilyFlags {
    /// Whether one long tick may stand for many, while nothing changes.
    pub fn allows_long_ticks(self) -> bool {
        !(self.needs_every_tick || self.starts_others)
    }
}
