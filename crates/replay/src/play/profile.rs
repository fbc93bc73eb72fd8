//! What a replay must know of a skill to skip ticks, and to keep within its limits.

use crate::input::{NamedSkill, UsedSkills};
use hitmask::{MotionKind, Rehit};
use std::time::Duration;

pub(super) struct SkillProfile {
    /// The most tests of all the skill's copies together.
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
            for &(_, started) in skills.started_by(index) {
                profile.turns +=
                    f64::from(skill.spec.copies.unwrap_or(1)) * profiles[started].turns;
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
        let intervals = spec.intervals_ms.as_deref().filter(|_| is_still).unwrap_or_default();
        let tests_per_round = intervals.len() as f64;
        let tests = 1.0
            + match spec.duration_ms {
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

impl FamilyFlags {
    /// Whether one long tick may stand for many, while nothing changes.
    pub fn allows_long_ticks(self) -> bool {
        !(self.needs_every_tick || self.starts_others)
    }
}
