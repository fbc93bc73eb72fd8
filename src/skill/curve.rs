//! A Bézier curve, cut into straight pieces that are flown at an even speed along the arc.

use crate::geometry::plane::length;
use crate::{Error, error, limits};
use std::sync::OnceLock;

/// How finely the curve is measured.
const SAMPLES: usize = 2048;

/// How far, as a share of the curve's length, a flight may be from where the curve would have it.
const TOLERANCE: f64 = 2e-4;
/// The same for the chords that a shot plans along.
const ROUGH_TOLERANCE: f64 = 2.5e-2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub point: [f32; 2],
    /// The share of the curve's length that lies before it.
    pub fraction: f64,
}

#[derive(Debug)]
pub(crate) struct Curve {
    /// The origin first.
    pub controls: Vec<[f64; 2]>,
    /// Cut when it is first flown: a file may hold thousands that a zone never casts.
    flown: OnceLock<Flown>,
}

#[derive(Debug)]
pub(crate) struct Flown {
    /// At least two; the first is the origin.
    pub waypoints: Vec<Waypoint>,
    pub length: f64,
    /// Far fewer of them, and how far a flight strays from the way between those.
    pub chords: Vec<Waypoint>,
    pub stray: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    point: [f64; 2],
    along: f64,
}

impl Curve {
    pub fn new(path: &[[f32; 2]]) -> Result<Self, Error> {
        error::require(!path.is_empty(), "the number of points in path", 0, "at least 1")?;
        error::at_most("points in path", path.len(), limits::CONTROL_POINTS)?;
        let mut controls = vec![[0.0; 2]];
        for &[x, y] in path {
            let [x, y] =
                [error::offset("a value in path", x)?, error::offset("a value in path", y)?];
            controls.push([x.into(), y.into()]);
        }
        Ok(Self { controls, flown: OnceLock::new() })
    }

    /// A bound on its length.
    pub fn longest(&self) -> f64 {
        self.controls.windows(2).map(|ends| distance(ends[0], ends[1])).sum::<f64>() * 1.0001
    }

    #[inline]
    pub fn flown(&self) -> &Flown {
        self.flown.get_or_init(|| Flown::along(&self.controls))
    }
}

impl Flown {
    fn along(controls: &[[f64; 2]]) -> Self {
        let mut last = Sample { point: [0.0; 2], along: 0.0 };
        let samples: Vec<_> = (0..=SAMPLES)
            .map(|i| {
                let point = bezier(controls, i as f64 / SAMPLES as f64);
                last = Sample { point, along: last.along + distance(point, last.point) };
                last
            })
            .collect();
        let length = last.along;

        let waypoint = |sample: Sample| Waypoint {
            point: sample.point.map(|value| value as f32),
            fraction: if length > 0.0 { sample.along / length } else { 0.0 },
        };
        let [waypoints, chords] = [TOLERANCE, ROUGH_TOLERANCE].map(|tolerance| {
            let mut kept = vec![samples[0]];
            simplify(&samples, tolerance * length, &mut kept);
            kept.into_iter().map(waypoint).collect()
        });
        Self { waypoints, length, chords, stray: ROUGH_TOLERANCE * length }
    }
}

fn bezier(controls: &[[f64; 2]], t: f64) -> [f64; 2] {
    let mut points = [[0.0; 2]; limits::CONTROL_POINTS + 1];
    points[..controls.len()].copy_from_slice(controls);
    for count in (1..controls.len()).rev() {
        for i in 0..count {
            points[i] = between(points[i], points[i + 1], t);
        }
    }
    points[0]
}

/// Keeps the ends of the fewest halves, quarters and so on whose chords are good enough.
fn simplify(samples: &[Sample], tolerance: f64, kept: &mut Vec<Sample>) {
    let (first, last) = (samples[0], samples[samples.len() - 1]);
    let strays = |sample: &Sample| {
        let fraction = (sample.along - first.along) / (last.along - first.along);
        distance(sample.point, between(first.point, last.point, fraction)) > tolerance
    };
    if samples.len() > 2 && samples.iter().any(strays) {
        let middle = samples.len() / 2;
        simplify(&samples[..=middle], tolerance, kept);
        simplify(&samples[middle..], tolerance, kept);
    } else {
        kept.push(last);
    }
}

fn between(from: [f64; 2], to: [f64; 2], fraction: f64) -> [f64; 2] {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
}

fn distance(from: [f64; 2], to: [f64; 2]) -> f64 {
    length([to[0] - from[0], to[1] - from[1]])
}
