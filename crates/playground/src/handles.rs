//! The drag handles on the map that change a skill's sizes.

use crate::casts::aim_of;
use crate::geometry::{Point, bearing, to_world};
use crate::sliders::Slider;
use hitmask::{Anchor, MotionKind, ShapeKind, SkillSpec};
use hitmask_replay::input::Inputs;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Handle {
    pub skill: String,
    pub key: String,
    pub value: f64,
    pub at: Point,
    /// Each value that the handle can be dragged to, with its position at that value. The page
    /// picks the one nearest to the pointer.
    pub rail: Vec<[f64; 3]>,
}

pub fn of_cast(row: usize, inputs: &Inputs, sliders: &[Slider]) -> Vec<Handle> {
    let cast = &inputs.casts[row];
    let skill = inputs.skill_of(row);
    let spec = &skill.spec;
    let position = cast.position.map(f64::from);
    let aim = aim_of(cast, inputs);
    let body =
        |place: Option<usize>| Some(inputs.population.bodies.get(place?)?.position.map(f64::from));
    let origin = match spec.at {
        Some(Anchor::Aim) => aim,
        Some(Anchor::Caster) => body(cast.caster).unwrap_or(position),
        Some(Anchor::Target) => body(cast.target).unwrap_or(aim),
        _ => position,
    };
    let facing = bearing(position, aim);
    let handle = |slider: &Slider| {
        let place =
            |value| Some(to_world(origin, facing, in_cast_frame(spec, &slider.key, value)?));
        let stops = (0..=400).map(|stop| slider.min + f64::from(stop) * slider.step);
        let rail = stops.take_while(|&value| value <= slider.max);
        Some(Handle {
            skill: slider.skill.clone(),
            key: slider.key.clone(),
            value: slider.value,
            at: place(slider.value)?,
            rail: rail.filter_map(|value| place(value).map(|[x, y]| [value, x, y])).collect(),
        })
    };
    sliders.iter().filter(|slider| slider.skill == skill.name).filter_map(handle).collect()
}

fn size(key: Option<f32>) -> f64 {
    key.unwrap_or(0.0).into()
}

fn in_cast_frame(spec: &SkillSpec, key: &str, value: f64) -> Option<Point> {
    let is_straight = spec.motion == Some(MotionKind::Straight);
    match key {
        "range" if is_straight && spec.to.is_none() => Some([value, 0.0]),
        "end_radius" => Some([size(spec.range), value]),
        _ => {
            let offset = [size(spec.offset_forward), size(spec.offset_side)];
            Some(to_world(offset, size(spec.turn_deg), on_shape(spec, key, value)?))
        }
    }
}

fn on_shape(spec: &SkillSpec, key: &str, value: f64) -> Option<Point> {
    let length = size(spec.length);
    Some(match (spec.shape?, key) {
        (ShapeKind::Sector, "radius" | "inner_radius") | (_, "length") => [value, 0.0],
        (ShapeKind::Sector, "angle_deg") => {
            to_world([0.0; 2], value / 2.0, [size(spec.radius), 0.0])
        }
        (_, "radius") => [length / 2.0, value],
        (_, "inner_radius") => [0.0, -value],
        (ShapeKind::Trapezoid, "width") => [0.0, value / 2.0],
        (_, "width") => [length * 0.75, value / 2.0],
        (_, "end_width") => [length, value / 2.0],
        (_, "back") => [-value, 0.0],
        _ => return None,
    })
}
