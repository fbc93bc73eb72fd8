//! A skill cast in an empty world, from the origin along +x, for a sheet of skills.

use super::flight::Flight;
use super::follower::Follower;
use super::look::{Look, Motion};
use crate::input::NamedSkill;
use anyhow::Result;
use hitmask::{Body, Crowd, Flights, Pose, SkillSpec, limits};
use serde_json::{Map, Value, from_value, to_value};
use std::collections::BTreeMap;
use std::time::Duration;

/// With those of the shape, these keys say where a skill goes. The others say when, or whom it hits.
const KEYS_OF_THE_WAY: [&str; 15] = [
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
];
const MOST_COPIES: usize = 64;

pub struct Specimen {
    pub look: Look,
    /// One for each copy.
    pub flights: Vec<Flight>,
    /// Whether its length is that to an aim point, which here is put where it looks right.
    pub reaches_aim: bool,
}

impl Specimen {
    /// `number` chooses the colour.
    pub fn new(named: &NamedSkill, number: usize) -> Result<Self> {
        let (look, spec) = (Look::new(named, number), only_the_way(&named.spec)?);
        let skill = spec.build_with(&hitmask::NameTable::new())?;
        let girth = spec.width.or(spec.radius.map(|radius| 2.0 * radius)).filter(|&it| it > 0.0);
        let aim = girth.map_or(10.0, |girth| 3.0 * girth);
        // A homing shot flies its whole range.
        let target = if look.motion == Motion::Locked { aim } else { limits::COORDINATE };

        let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
        let target = crowd.insert(Body::new(0, [target, 0.0]))?;
        let pose = Pose::new([0.0; 2]).toward([aim.min(limits::SIZE), 0.0]);
        flights.set_tracing(true);
        flights.start(Duration::ZERO, skill.at(pose).target(target))?;
        flights.tick(&mut crowd, limits::TIME, &mut events)?;

        let mut copies = BTreeMap::new();
        for (time, seen) in flights.trace() {
            let follower = copies.entry(seen.copy).or_insert_with(|| Follower::new(*seen, 0));
            follower.sight(*time, seen, &look);
        }
        for event in &events {
            copies.entry(event.copy).and_modify(|follower| follower.note(event, &look));
        }
        let stride = copies.len().div_ceil(MOST_COPIES).max(1);
        let copies = copies.into_values().step_by(stride);
        let flights: Vec<_> = copies.map(|follower| follower.into_flight(&look)).collect();
        let reaches_aim = flights.iter().any(|flight| flight.track[0].aim > 0.0);
        Ok(Self { look, flights, reaches_aim })
    }
}

fn only_the_way(spec: &SkillSpec) -> Result<SkillSpec> {
    let mut keys: Map<String, Value> = from_value(to_value(spec)?)?;
    keys.retain(|key, _| KEYS_OF_THE_WAY.contains(&key.as_str()));
    keys.append(&mut from_value(to_value(spec.shape_spec())?)?);
    let mut way: SkillSpec = from_value(keys.into())?;
    // Further whole turns would draw nothing new.
    way.swing_deg = way.swing_deg.map(|it| it % 360.0 + (it - it % 360.0).clamp(-360.0, 360.0));
    if way.end_scale.is_some() {
        // Tested at its first size and its last.
        (way.duration_ms, way.intervals_ms) = (Some(1.0), Some(vec![1.0]));
    }
    Ok(way)
}
