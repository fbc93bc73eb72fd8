//! A skill cast in an empty world, from the origin along +x, for a sheet of skills.

use super::flight::Flight;
use super::shape_recorder::ShapeRecorder;
use super::style::{Motion, SkillStyle};
use crate::input::NamedSkill;
use anyhow::Result;
use hitmask::{Anchor, Body, Crowd, Flights, Pose, SkillSpec, limits};
use serde_json::{Map, Value, from_value, to_value};
use std::collections::BTreeMap;
use std::time::Duration;

/// With the shape's keys, these say where a skill goes. The other keys say when, or whom it hits.
const MOTION_KEYS: [&str; 17] = [
    "motion",
    "speed",
    "range",
    "end_radius",
    "path",
    "hits_path",
    "acceleration",
    "end_speed",
    "swing_deg",
    "speed_deg",
    "end_scale",
    "copies",
    "copy_forward",
    "copy_first_deg",
    "copy_turn_deg",
    "copy_scatter",
    "copy_spread_deg",
];
const MAX_COPIES: usize = 64;

pub struct SkillPreview {
    pub style: SkillStyle,
    /// One for each copy.
    pub flights: Vec<Flight>,
    /// What the shape reaches to, if it has no length of its own. The preview makes one up.
    pub reaches_to: Option<Anchor>,
}

impl SkillPreview {
    /// `number` chooses the colour.
    pub fn new(named: &NamedSkill, number: usize) -> Result<Self> {
        let style = SkillStyle::new(named, number);
        let spec = shape_and_motion(&named.spec)?;
        let skill = spec.build_with(&hitmask::NameTable::new())?;
        let width = spec.width.or(spec.radius.map(|radius| 2.0 * radius)).filter(|&it| it > 0.0);
        let aim = width.map_or(10.0, |width| 3.0 * width);
        // A homing shot flies its whole range.
        let target = if style.motion == Motion::Locked { aim } else { limits::COORDINATE };

        let mut crowd = Crowd::new();
        let mut flights = Flights::new();
        let mut events = Vec::new();
        let target = crowd.insert(Body::new(0, [target, 0.0]))?;
        let pose = Pose::new([0.0; 2]).toward([aim.min(limits::SIZE), 0.0]);
        flights.set_tracing(true);
        flights.start(Duration::ZERO, skill.at(pose).target(target).seed(1))?;
        flights.tick(&mut crowd, limits::TIME, &mut events)?;

        let mut copies = BTreeMap::new();
        for (time, seen) in flights.trace() {
            let recorder = copies.entry(seen.copy).or_insert_with(|| ShapeRecorder::new(*seen, 0));
            recorder.add_sample(*time, seen, &style);
        }
        for event in &events {
            copies.entry(event.copy).and_modify(|recorder| recorder.add_event(event, &style));
        }
        let stride = copies.len().div_ceil(MAX_COPIES).max(1);
        let copies = copies.into_values().step_by(stride);
        let flights: Vec<_> = copies.map(|recorder| recorder.into_flight(&style)).collect();
        let reaches_aim = flights.iter().any(|flight| flight.track[0].aim > 0.0);
        let reaches_to = reaches_aim.then(|| named.spec.to.unwrap_or(Anchor::Aim));
        Ok(Self { style, flights, reaches_to })
    }
}

/// The skill without its timing and its filters.
fn shape_and_motion(spec: &SkillSpec) -> Result<SkillSpec> {
    let mut keys: Map<String, Value> = from_value(to_value(spec)?)?;
    keys.retain(|key, _| MOTION_KEYS.contains(&key.as_str()));
    keys.append(&mut from_value(to_value(spec.shape_spec())?)?);
    let mut reduced: SkillSpec = from_value(keys.into())?;
    // Further whole turns would draw nothing new.
    reduced.swing_deg =
        reduced.swing_deg.map(|it| it % 360.0 + (it - it % 360.0).clamp(-360.0, 360.0));
    if reduced.end_scale.is_some() {
        // Have the shape tested at its first size and at its last.
        reduced.duration_ms = Some(1.0);
        reduced.intervals_ms = Some(vec![1.0]);
    }
    Ok(reduced)
}
