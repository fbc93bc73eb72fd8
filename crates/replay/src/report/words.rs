//! Verdicts under the names that the files use.

use super::verdicts::Stretch;
use crate::input::Inputs;
use hitmask::{Body, GroupKind, MotionKind, SkillSpec, Verdict};
use hitmask_tables::is_same_heading;

/// A verdict's name in the output, which scripts rely on.
pub(super) fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Hit => "hit",
        Verdict::Gone => "gone",
        Verdict::Caster => "caster",
        Verdict::WrongLayer => "wrong_layer",
        Verdict::NoCaster => "no_caster",
        Verdict::WrongGroup => "wrong_group",
        Verdict::TooHigh { .. } => "too_high",
        Verdict::TooLow { .. } => "too_low",
        Verdict::NotTheTarget => "not_the_target",
        Verdict::Outside { .. } => "outside",
        Verdict::WrongSide { .. } => "wrong_side",
        Verdict::Hidden { .. } => "hidden",
        Verdict::AlreadyHit => "already_hit",
        Verdict::BeyondCap => "beyond_cap",
        _ => "missed",
    }
}

/// By how much a verdict misses, if it says.
pub fn margin(verdict: Verdict) -> Option<f32> {
    match verdict {
        Verdict::Outside { by, .. } | Verdict::TooHigh { by, .. } | Verdict::TooLow { by, .. } => {
            Some(by)
        }
        Verdict::WrongSide { by_deg, .. } => Some(by_deg),
        _ => None,
    }
}

/// As the library displays it, but with a wall under the id that the files give it.
pub fn verdict_in_words(verdict: Verdict, inputs: &Inputs) -> String {
    match verdict {
        Verdict::Hidden { wall, .. } => hidden_by(&inputs.walls.name(wall)),
        _ => verdict.to_string(),
    }
}

pub fn hidden_by(wall: &str) -> String {
    format!("hidden by wall {wall}")
}

impl Stretch {
    /// All that it says, as a phrase.
    pub fn why(&self, inputs: &Inputs) -> String {
        let spec = &inputs.skills[self.skill].spec;
        let words = match (self.verdict, &self.body) {
            (None, _) => match self.exit {
                Some(reason) => format!("exit: {reason}"),
                None => self.reason.replace('_', " "),
            },
            (Some(Verdict::WrongGroup), Some(body)) => {
                format!("wrong group: {}", groups(body, spec, inputs))
            }
            (Some(Verdict::NotTheTarget), _) if spec.motion == Some(MotionKind::Straight) => {
                "the flight hits nothing on its way".into()
            }
            (Some(Verdict::Gone), Some(_)) if self.is_rewound => {
                "not yet in the crowd at the time that the cast is rewound to".into()
            }
            (Some(verdict), _) => verdict_in_words(verdict, inputs),
        };
        let copy = self.copy.map(|copy| format!("copy {copy}: ")).unwrap_or_default();
        let places = self.rewound_places().map(|[[x, y], [now_x, now_y]]| {
            format!("; judged at ({x}, {y}), now at ({now_x}, {now_y})")
        });
        format!("{copy}{words}{}", places.unwrap_or_default())
    }
}

/// The body's groups of the kinds that the skill filters on.
fn groups(body: &Body, spec: &SkillSpec, inputs: &Inputs) -> String {
    let named = || spec.same_group.iter().chain(&spec.other_group).flatten();
    let kinds = GroupKind::ALL.iter().zip(&inputs.vocabulary.columns.kinds);
    let kinds = kinds.filter(|(_, column)| named().any(|name| is_same_heading(name, column)));
    let phrases = kinds.map(|(&kind, column)| {
        match inputs.vocabulary.groups.name(kind, body.get_group(kind)) {
            Some(group) => format!("its {column} is {group}"),
            None => format!("it has no {column}"),
        }
    });
    phrases.collect::<Vec<_>>().join(" and ")
}
