//! A slider for each number of a skill.

use crate::skill_text::{SkillPlace, lineage, values_of};
use hitmask::SkillSet;
use serde::Serialize;
use std::collections::HashSet;

/// Beyond this many, further started skills get no sliders.
const MAX_SLIDERS: usize = 24;

#[derive(Clone, Debug, Serialize)]
pub struct Slider {
    pub skill: String,
    pub key: String,
    pub value: f64,
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

impl Slider {
    fn new(skill: &str, key: &str, value: f64) -> Self {
        let reach = |least: f64| round_up((2.0 * value.abs()).max(least));
        let (min, max, step) = match key {
            "angle_deg" | "approach_width_deg" => (1.0, 360.0, 1.0),
            "speed_deg" => (5.0, reach(500.0), 5.0),
            "max_targets" | "max_per_test" | "hops" | "copies" | "repeats" | "bounces" => {
                (1.0, reach(10.0), 1.0)
            }
            _ if key.ends_with("_deg") => (value.min(-360.0), value.max(360.0), 1.0),
            _ if key.ends_with("_ms") => (0.0, reach(1000.0), reach(1000.0) / 200.0),
            _ => {
                let max = reach(if value == 0.0 { 10.0 } else { 0.0 });
                let is_signed = key.starts_with("offset_") || key == "copy_forward" || value < 0.0;
                (if is_signed { -max } else { 0.0 }, max, max / 200.0)
            }
        };
        Self { skill: skill.into(), key: key.into(), value, min, max, step }
    }
}

/// Rounds up to 1, 2 or 5 times a power of ten.
fn round_up(value: f64) -> f64 {
    let power = libm::exp10(libm::log10(value).floor());
    [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= value).unwrap_or(10.0 * power)
}

/// The sliders of a skill and of the skills that it starts, in the order of their keys.
pub fn of_skill(skill: &str, set: &SkillSet, places: &[SkillPlace]) -> Vec<Slider> {
    let mut family = vec![skill];
    let mut sliders = Vec::new();
    for member in 0..MAX_SLIDERS {
        let Some(&name) = family.get(member).filter(|_| sliders.len() < MAX_SLIDERS) else { break };
        let Some(spec) = set.spec(name) else { continue };
        let values = values_of(spec);
        // A key keeps its base's rank when the skill gets its own, or a slider would jump as it is dragged.
        let lineage: Vec<_> = lineage(name, places).collect();
        let mut seen = HashSet::new();
        let keys = lineage.iter().rev().flat_map(|place| place.keys.iter().rev());
        let keys: Vec<_> = keys.map(|place| &place.key).filter(|&key| seen.insert(key)).collect();
        sliders.extend(
            keys.into_iter()
                .rev()
                .filter_map(|key| Some(Slider::new(name, key, values.get(key)?.as_f64()?))),
        );
        for started in spec.then.iter().flatten().filter_map(|it| it.skill.as_deref()) {
            family.extend((!family.contains(&started)).then_some(started));
        }
    }
    sliders
}
