//! What a replay must know of a skill to skip ticks, and to keep within its limits.

use crate::input::NamedSkill;
use hitmask::{MotionKind, Rehit, Shape, ShapeSpec, SkillSpec, limits};
use std::time::Duration;

/// What a skill costs.
pub(super) struct Profile {
    /// How often it is tested, at most.
    pub tests: f64,
    /// How often, if idle ticks are skipped.
    pub quiet_tests: f64,
    /// 1 for a plain shape.
    pub steps_a_body: f64,
    /// Covers all that it can touch.
    pub area: Option<Shape>,
    pub hops: f64,
    pub hop_area: Option<Shape>,
    /// Whether it may hit at any tick though no body has changed, so that none can be skipped.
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
        // The library skips whole rounds of idle pulses, but for the first and last of a tick.
        let unskipped = (3.0 * a_round).max(1.0) * (stops + 1) as f64;
        Self {
            tests,
            quiet_tests: if is_restless { tests } else { tests.min(unskipped) },
            steps_a_body: 1.0 + edges(&spec.shape_spec()) as f64 / 8.0,
            area: named.skill.shape().and_then(|shape| area(spec, shape)),
            hops: spec.hops.unwrap_or(0).into(),
            hop_area: spec.hop_range.and_then(|range| Shape::circle(range).ok()),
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
