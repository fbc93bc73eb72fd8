//! How a skill is drawn, wherever it is cast.

use super::facts;
use crate::input::NamedSkill;
use hitmask::{MotionKind, Rehit, Skill, SkillSpec};
use serde::Serialize;

/// No colour is close to that of a hit.
const COLOURS: [&str; 12] = [
    "#5cc8ff", "#c79bff", "#8fdc6f", "#ff8fc7", "#e9dc7a", "#6f9bff", "#52dcd0", "#d9b38c",
    "#f06fe8", "#c6f04f", "#b8c0ff", "#3fb98a",
];

/// How a skill's shape is animated. The viewer knows the variants by name.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    /// A still shape that is tested once, or at intervals. It is drawn where it was last tested.
    Pulse,
    /// A shape that is tested at every tick, and may grow or follow a body.
    Aura,
    /// A shot that is locked on its target.
    Locked,
    /// A shot that hits nothing on its way.
    Lob,
    Travel,
    /// A travelling circle whose radius changes.
    Widen,
    /// The edge of an expanding or contracting wave.
    Front,
    Swing,
}

impl Motion {
    pub fn is_still(self) -> bool {
        matches!(self, Self::Pulse | Self::Aura)
    }

    pub fn has_shape(self) -> bool {
        !matches!(self, Self::Locked | Self::Lob)
    }
}

pub struct SkillStyle {
    pub name: String,
    pub colour: &'static str,
    pub facts: Vec<String>,
    pub spec: SkillSpec,
    pub motion: Motion,
    pub(super) skill: Skill,
}

impl SkillStyle {
    /// `number` chooses the colour.
    pub fn new(NamedSkill { name, skill, spec }: &NamedSkill, number: usize) -> Self {
        let lasts = spec.duration_ms.is_some() || spec.until_cancelled == Some(true);
        let motion = match spec.motion.unwrap_or_default() {
            MotionKind::Still if lasts && spec.intervals_ms.is_none() => Motion::Aura,
            MotionKind::Still => Motion::Pulse,
            MotionKind::Locked => Motion::Locked,
            MotionKind::Straight if spec.hits_path == Some(false) => Motion::Lob,
            MotionKind::Straight if spec.end_radius.is_some() => Motion::Widen,
            MotionKind::Expand | MotionKind::Contract => Motion::Front,
            MotionKind::Swing => Motion::Swing,
            _ => Motion::Travel,
        };
        Self {
            name: name.clone(),
            colour: COLOURS[number % COLOURS.len()],
            facts: facts::of_skill(spec),
            spec: spec.clone(),
            motion,
            skill: skill.clone(),
        }
    }

    pub fn chains(&self) -> bool {
        self.spec.hops.is_some_and(|hops| hops > 0)
    }

    pub fn has_exits(&self) -> bool {
        self.spec.rehit == Some(Rehit::Reentry)
    }

    pub fn hop_range(&self) -> f64 {
        self.spec.hop_range.unwrap_or(0.0).into()
    }

    /// For a moving shape that is tested only at its intervals: the times of the tests in a span.
    pub fn pulses(&self, [launch, stop]: [f64; 2]) -> Option<impl Iterator<Item = f64>> {
        let pulses = !self.motion.is_still() && self.spec.rehit == Some(Rehit::Always);
        let intervals = self.spec.intervals_ms.as_ref().filter(|_| pulses)?;
        let later = intervals.iter().cycle().scan(launch, |time, interval| {
            *time += interval;
            Some(*time)
        });
        Some(std::iter::once(launch).chain(later).take_while(move |&time| time <= stop))
    }

    /// How many verdicts one body may get from a shape that lasts this long, not counting hops.
    pub(super) fn verdicts_per_body(&self, lasts: f64, tick: f64) -> f64 {
        let intervals = self.spec.intervals_ms.as_deref().unwrap_or_default();
        let is_pulsed = self.motion == Motion::Pulse || self.pulses([0.0; 2]).is_some();
        1.0 + match self.motion {
            Motion::Locked => 0.0,
            Motion::Pulse if intervals.is_empty() => 0.0,
            _ if is_pulsed => {
                (lasts / intervals.iter().sum::<f64>()).ceil() * intervals.len() as f64
            }
            _ => lasts / tick,
        }
    }
}
