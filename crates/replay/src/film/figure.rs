//! A cast's shape as the library outlines it, and the ground that it covers on a track.

use super::geometry::{Path, Point, minus, swept, widened};
use super::look::{Look, Motion};
use super::track::Waypoint;
use hitmask::{Skill, Whereabouts};
use std::f64::consts::TAU;

/// How far a drawn edge may stray, as a share of the shape's width or of its radius.
pub const FINE: f64 = 1e-4;
/// The same for the ground that it covers, which has that edge many times over.
const COARSE: f64 = 8e-4;
/// Radians. A turning shape's points are taken to go straight for this far.
const STEP: f64 = TAU / 120.0;
/// A footprint with more points is made in longer steps.
const MOST_POINTS: usize = 40_000;
const LEAST_STEPS: usize = 16;

pub struct Figure {
    skill: Skill,
    motion: Motion,
    /// At the origin, facing +x, at its own size.
    cast: Whereabouts,
    width: f64,
    pub reach: f64,
}

impl Figure {
    pub fn new(look: &Look, mut cast: Whereabouts) -> Self {
        let aim = f64::from(cast.aim_distance / cast.scale);
        (cast.position, cast.facing, cast.scale) = ([0.0; 2], [1.0, 0.0], 1.0);
        let (skill, motion) = (look.skill.clone(), look.motion);
        let mut figure = Self { skill, motion, cast, width: 0.0, reach: 0.0 };
        let rough = figure.outline(aim, None, f32::MAX.into());
        let [length, width] = rough.bounds().size();
        figure.width = length.min(width).max(1e-3 * length.max(width));
        figure.reach = rough.points().map(|[x, y]| x.hypot(y)).fold(0.0, f64::max);
        figure
    }

    fn outline(&self, aim: f64, radius: Option<f64>, tolerance: f64) -> Path {
        let mut cast = self.cast;
        (cast.aim_distance, cast.radius) = (aim as f32, radius.map(|radius| radius as f32));
        let rings = self.skill.outline(&cast, (tolerance as f32).max(f32::MIN_POSITIVE));
        let rings = rings.into_iter().flatten().filter(|_| self.motion.has_shape());
        Path { rings: rings.map(|ring| ring.into_iter().map(widened).collect()).collect() }
    }

    /// In its own frame. Of a front, this is all that it runs over.
    pub fn whole(&self, aim: f64, fineness: f64) -> Path {
        self.outline(aim, None, fineness * self.width)
    }

    /// Of a widening circle or a front: its centre, and its edge about that at a radius of 1.
    pub fn round(&self, fineness: f64) -> Option<(Point, Path)> {
        matches!(self.motion, Motion::Widen | Motion::Front).then(|| {
            let centre = self.outline(0.0, Some(0.0), 1.0).points().next().unwrap_or_default();
            // So large that the offset takes no digits from it.
            let radius = self.reach.max(1.0);
            let edge = self.outline(0.0, Some(radius), 2.0 * fineness * radius);
            (centre, edge.mapped(|point| minus(point, centre).map(|value| value / radius)))
        })
    }

    /// As it stands at a waypoint.
    pub fn at(&self, at: &Waypoint, fineness: f64) -> Path {
        let own = self.round(fineness).map(|([x, y], edge)| {
            edge.mapped(|point| [x + point[0] * at.radius, y + point[1] * at.radius])
        });
        own.unwrap_or_else(|| self.whole(at.aim, fineness)).placed(at.frame())
    }

    pub fn footprint(&self, track: &[Waypoint]) -> Path {
        let mut steps = self.steps(track);
        let fineness = if steps.len() > 1 { COARSE } else { FINE };
        let outline = |at: &Waypoint| match self.motion {
            Motion::Front => self.whole(at.aim, fineness).placed(at.frame()),
            _ => self.at(at, fineness),
        };
        let Some(mut before) = steps.first().map(outline) else { return Path::default() };
        let most = (MOST_POINTS / before.points().count().max(1)).max(LEAST_STEPS);
        if steps.len() > most {
            let last = steps.len() - 1;
            steps = (0..=most).map(|step| steps[step * last / most]).collect();
        }
        let mut ground = before.clone();
        for step in steps.windows(2) {
            let after = outline(&step[1]);
            let jumps = self.motion == Motion::Pulse
                || (step[0].time == step[1].time && step[0].turn != step[1].turn);
            ground.rings.extend(if jumps { after.rings.clone() } else { swept(&before, &after) });
            before = after;
        }
        ground
    }

    /// The track in steps so short that no point's way bends visibly, and with no step on the spot.
    fn steps(&self, track: &[Waypoint]) -> Vec<Waypoint> {
        let spins = self.motion == Motion::Swing && track.iter().all(|at| at.point == [0.0; 2]);
        let mut steps = track[..track.len().min(1)].to_vec();
        for [from, to] in track.windows(2).map(|leg| [&leg[0], &leg[1]]) {
            let turn = if from.time < to.time { (to.turn - from.turn).abs() } else { 0.0 };
            let count = (turn / STEP).ceil().max(1.0);
            let leg = (1..=count as u32).map(|step| from.toward(to, f64::from(step) / count));
            // A second turn about one point covers nothing new.
            steps.extend(leg.take_while(|at| !(spins && at.turn.abs() > TAU + STEP)));
        }
        if self.motion == Motion::Front {
            steps.iter_mut().for_each(|at| at.radius = 0.0);
        }
        steps.dedup_by(|next, kept| next.stands_as(kept));
        steps
    }
}
