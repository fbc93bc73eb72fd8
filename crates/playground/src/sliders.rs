//! A slider for each number of a skill, which edits that number in the TOML text.

use crate::sheet::number_text;
use anyhow::{Context, Result};
use hitmask::{SkillFile, SkillSet};
use serde::Serialize;
use std::ops::Range;
use toml::de::{DeTable, DeValue};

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

/// Where a skill and its numbers stand in the TOML text.
struct SkillSource {
    /// From the skill's name to its last value.
    span: Range<usize>,
    numbers: Vec<(String, f64, Range<usize>)>,
}

fn locate(document: &DeTable, text: &str, skill: &str) -> Option<SkillSource> {
    let (name, table) = document.iter().find(|(name, _)| name.get_ref() == skill)?;
    let mut keys: Vec<_> = table.get_ref().as_table()?.iter().collect();
    keys.sort_by_key(|(key, _)| key.span().start);
    let end = keys.iter().map(|(_, value)| value.span().end).fold(name.span().end, usize::max);
    let numbers = keys.into_iter().filter_map(|(key, value)| {
        let is_number = matches!(value.get_ref(), DeValue::Integer(_) | DeValue::Float(_));
        let is_known = SkillFile::column_names().any(|known| known == key.get_ref());
        let number = text[value.span()].replace('_', "").parse::<f64>().ok()?;
        (is_number && is_known && number.is_finite())
            .then(|| (key.get_ref().to_string(), number, value.span()))
    });
    Some(SkillSource { span: name.span().start..end, numbers: numbers.collect() })
}

/// The sliders of a skill and of the skills that it starts, and the skill's first and last line.
pub fn of_skill(text: &str, set: &SkillSet, skill: &str) -> Option<(Vec<Slider>, [usize; 2])> {
    let document = DeTable::parse(text).ok()?.into_inner();
    let mut family = vec![skill];
    let mut sliders = Vec::new();
    for member in 0..MAX_SLIDERS {
        let Some(&name) = family.get(member).filter(|_| sliders.len() < MAX_SLIDERS) else { break };
        let numbers = locate(&document, text, name)?.numbers;
        sliders.extend(numbers.iter().map(|(key, value, _)| Slider::new(name, key, *value)));
        for started in set.spec(name)?.then.iter().flatten().filter_map(|it| it.skill.as_deref()) {
            family.extend((!family.contains(&started)).then_some(started));
        }
    }
    let span = locate(&document, text, skill)?.span;
    Some((sliders, [span.start, span.end].map(|at| 1 + text[..at].matches('\n').count())))
}

/// Changes one number, and nothing else of the text.
pub fn set_value(text: &mut String, skill: &str, key: &str, value: f64) -> Result<()> {
    let span = DeTable::parse(text).ok().and_then(|document| {
        let mut numbers = locate(document.get_ref(), text, skill)?.numbers.into_iter();
        numbers.find(|(other, ..)| other == key).map(|(.., span)| span)
    });
    text.replace_range(span.context("the skill no longer has that key")?, &number_text(value));
    Ok(())
}
