//! How a skill is drawn, wherever it is cast.

use super::facts;
use super::geometry::{self, Figure, Front, Path, Point, plus};
use super::track::{self, Waypoint};
use crate::input::NamedSkill;
use hitmask::{Error, MotionKind, Rehit, SkillSpec};
use serde::Serialize;

/// None is close to the colour of a hit.
const COLOURS: [&str; 12] = [
    "#5cc8ff", "#c79bff", "#8fdc6f", "#ff8fc7", "#e9dc7a", "#6f9bff", "#52dcd0", "#d9b38c",
    "#f06fe8", "#c6f04f", "#b8c0ff", "#3fb98a",
];

/// The page knows these by name.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    Still,
    Locked,
    Travel,
    Widen,
    Expand,
}

impl Motion {
    /// Whether the shape meets bodies in the middle of their walks.
    pub fn sweeps(self) -> bool {
        !matches!(self, Self::Still | Self::Locked)
    }
}

pub struct Look {
    pub name: String,
    pub colour: &'static str,
    pub facts: Vec<String>,
    pub spec: SkillSpec,
    pub figure: Figure,
    pub motion: Motion,
    /// Of a widening circle or an expanding shape.
    pub front: Option<Front>,
    /// The whole flight, timed from the launch. `None` if it depends on a target.
    pub course: Option<Vec<Waypoint>>,
}

impl Look {
    /// `number` chooses the colour.
    pub fn new(
        NamedSkill { name, skill, spec, .. }: &NamedSkill,
        number: usize,
    ) -> Result<Self, Error> {
        let figure = Figure::new(spec.shape_spec());
        let (front, [inner, outer]) =
            figure.round().map_or((None, [0.0; 2]), |it| (Some(it.0), it.1));
        let range = f64::from(spec.range.unwrap_or(0.0));
        let speed = f64::from(spec.speed.unwrap_or(1.0));
        let leg = |length: f64, to, radii| Some(track::straight(1e3 * length / speed, to, radii));
        let (motion, course) = match (spec.motion.unwrap_or_default(), spec.end_radius) {
            (MotionKind::Locked, _) => (Motion::Locked, None),
            (MotionKind::Homing, _) => (Motion::Travel, None),
            (MotionKind::Straight, None) => (Motion::Travel, leg(range, range, [0.0; 2])),
            (MotionKind::Straight, Some(end)) => {
                (Motion::Widen, leg(range, range, [outer, end.into()]))
            }
            (MotionKind::Expand, _) => (Motion::Expand, leg(outer - inner, 0.0, [inner, outer])),
            (MotionKind::Curve, _) => (Motion::Travel, Some(track::flown_alone(skill)?)),
            _ => (Motion::Still, Some(vec![Waypoint::default()])),
        };
        Ok(Self {
            name: name.clone(),
            colour: COLOURS[number % COLOURS.len()],
            facts: facts::of_skill(spec),
            spec: spec.clone(),
            figure,
            motion,
            front: front.filter(|_| matches!(motion, Motion::Widen | Motion::Expand)),
            course,
        })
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

    /// How many verdicts a body may get from a cast that flies or lasts this long, hops aside.
    pub fn rounds(&self, lasts: f64, tick: f64) -> f64 {
        let intervals = self.spec.intervals_ms.as_deref().unwrap_or_default();
        let a_round = intervals.len() as f64;
        1.0 + match (self.motion, self.spec.duration_ms) {
            (Motion::Locked, _) => 0.0,
            (Motion::Still, None) => a_round * f64::from(self.spec.repeats.unwrap_or(1)),
            (Motion::Still, Some(lasts)) if intervals.is_empty() => lasts / tick,
            (Motion::Still, Some(lasts)) => {
                (lasts / intervals.iter().sum::<f64>()).ceil() * a_round
            }
            _ => lasts / tick,
        }
    }

    /// All the ground that `outline` covers on a track.
    pub fn footprint(&self, outline: &Path, track: &[Waypoint]) -> Path {
        let stays = matches!(self.motion, Motion::Still | Motion::Expand) || track.len() < 2;
        if stays {
            return outline.clone();
        }
        let Some((centre, radius)) = self.figure.circle() else {
            let points: Vec<Point> = track.iter().map(|waypoint| waypoint.point).collect();
            return geometry::swept(outline, &points);
        };
        let mut ground = Path::default();
        for leg in track.windows(2).map(|leg| [leg[0], leg[1]]) {
            let radii =
                leg.map(|end| if self.motion == Motion::Widen { end.radius } else { radius });
            ground.append(geometry::widened(leg.map(|end| plus(end.point, centre)), radii));
        }
        ground
    }
}
