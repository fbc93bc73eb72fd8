//! Gets a shape's outline from the library, and sweeps it along a track.

use super::geometry::{Path, swept, to_point};
use super::style::{Motion, SkillStyle};
use super::track::Waypoint;
use hitmask::{Skill, Whereabouts};
use kurbo::Point;
use std::f64::consts::TAU;

/// How far a drawn edge may deviate, as a share of the shape's width or of its radius.
pub const OUTLINE_TOLERANCE: f64 = 1e-4;
/// The same for a footprint, which repeats that edge many times.
const FOOTPRINT_TOLERANCE: f64 = 8e-4;
/// The radians over which the points of a turning shape are taken to move straight.
const STEP_ANGLE: f64 = TAU / 120.0;
/// A footprint with more points is made in longer steps.
const MAX_POINTS: usize = 40_000;
const MIN_STEPS: usize = 16;

pub struct Outliner {
    skill: Skill,
    motion: Motion,
    /// The cast at the origin, facing +x, with a scale of 1.
    cast: Whereabouts,
    width: f64,
    /// The distance from the shape's origin to its farthest point.
    pub reach: f64,
}

impl Outliner {
    pub fn new(style: &SkillStyle, mut cast: Whereabouts) -> Self {
        let aim = f64::from(cast.aim_distance / cast.scale);
        cast.position = [0.0; 2];
        cast.facing = [1.0, 0.0];
        cast.scale = 1.0;
        let skill = style.skill.clone();
        let mut outliner = Self { skill, motion: style.motion, cast, width: 0.0, reach: 0.0 };
        let rough = outliner.outline(aim, None, f32::MAX.into());
        let size = rough.bounds().size();
        outliner.width = size.min_side().max(1e-3 * size.max_side());
        outliner.reach = rough.points().map(|point| point.x.hypot(point.y)).fold(0.0, f64::max);
        outliner
    }

    fn outline(&self, aim: f64, radius: Option<f64>, tolerance: f64) -> Path {
        let mut cast = self.cast;
        cast.aim_distance = aim as f32;
        cast.radius = radius.map(|radius| radius as f32);
        let rings = self.skill.outline(&cast, (tolerance as f32).max(f32::MIN_POSITIVE));
        let rings = rings.into_iter().flatten().filter(|_| self.motion.has_shape());
        Path { rings: rings.map(|ring| ring.into_iter().map(to_point).collect()).collect() }
    }

    /// The outline in the shape's own coordinates. For a front, that is all the area that it
    /// crosses.
    pub fn local(&self, aim: f64, tolerance: f64) -> Path {
        self.outline(aim, None, tolerance * self.width)
    }

    /// For a widening circle or a front: its centre, and its edge about the centre at a radius of
    /// 1.
    pub fn unit_edge(&self, tolerance: f64) -> Option<(Point, Path)> {
        matches!(self.motion, Motion::Widen | Motion::Front).then(|| {
            let centre = self.outline(0.0, Some(0.0), 1.0).points().next().unwrap_or_default();
            // The radius is large enough that the shape's offset costs it no precision.
            let radius = self.reach.max(1.0);
            let edge = self.outline(0.0, Some(radius), 2.0 * tolerance * radius);
            let to_unit = |point: Point| {
                let offset = point - centre;
                Point::new(offset.x / radius, offset.y / radius)
            };
            (centre, edge.mapped(to_unit))
        })
    }

    /// The outline at a waypoint, in the track's coordinates.
    pub fn at(&self, at: &Waypoint, tolerance: f64) -> Path {
        let local = match self.unit_edge(tolerance) {
            Some((centre, edge)) => edge.mapped(|point| centre + point.to_vec2() * at.radius),
            None => self.local(at.aim, tolerance),
        };
        local.transformed(at.transform())
    }

    /// The area that the shape sweeps along a track.
    pub fn footprint(&self, track: &[Waypoint]) -> Path {
        let mut steps = self.steps(track);
        let tolerance = if steps.len() > 1 { FOOTPRINT_TOLERANCE } else { OUTLINE_TOLERANCE };
        let outline = |at: &Waypoint| match self.motion {
            Motion::Front => self.local(at.aim, tolerance).transformed(at.transform()),
            _ => self.at(at, tolerance),
        };
        let Some(mut before) = steps.first().map(outline) else { return Path::default() };
        let max_steps = (MAX_POINTS / before.points().count().max(1)).max(MIN_STEPS);
        if steps.len() > max_steps {
            let last = steps.len() - 1;
            steps = (0..=max_steps).map(|step| steps[step * last / max_steps]).collect();
        }
        let mut area = before.clone();
        for step in steps.windows(2) {
            let after = outline(&step[1]);
            let jumps = self.motion == Motion::Pulse
                || (step[0].time == step[1].time && step[0].angle != step[1].angle);
            area.rings.extend(if jumps { after.rings.clone() } else { swept(&before, &after) });
            before = after;
        }
        area
    }

    /// Subdivides the track until no point's path bends visibly within a step, and drops the steps
    /// in which the shape does not change.
    fn steps(&self, track: &[Waypoint]) -> Vec<Waypoint> {
        let spins = self.motion == Motion::Swing && track.iter().all(|at| at.point == Point::ZERO);
        let mut steps = track[..track.len().min(1)].to_vec();
        for [from, to] in track.windows(2).map(|leg| [&leg[0], &leg[1]]) {
            let turn = if from.time < to.time { (to.angle - from.angle).abs() } else { 0.0 };
            let count = (turn / STEP_ANGLE).ceil().max(1.0);
            let leg = (1..=count as u32).map(|step| from.lerp(to, f64::from(step) / count));
            // A second turn about one point covers nothing new.
            steps.extend(leg.take_while(|at| !(spins && at.angle.abs() > TAU + STEP_ANGLE)));
        }
        if self.motion == Motion::Front {
            steps.iter_mut().for_each(|at| at.radius = 0.0);
        }
        steps.dedup_by(|next, kept| next.has_same_pose(kept));
        steps
    }
}
