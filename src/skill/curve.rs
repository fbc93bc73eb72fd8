//! A Bézier curve, flattened into segments that are flown at constant speed along the arc.

use crate::geometry::plane::length;
use crate::{Error, error, limits};
use std::sync::OnceLock;

/// How many points are sampled to measure the arc length.
const SAMPLES: usize = 2048;

/// How far a flight may deviate from the true curve, as a fraction of the curve's length.
const TOLERANCE: f64 = 2e-4;
/// The tolerance of the coarse chords that the shots' broad phase uses.
const ROUGH_TOLERANCE: f64 = 2.5e-2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub point: [f32; 2],
    /// The fraction of the arc length before this point.
    pub fraction: f64,
}

#[derive(Debug)]
pub(crate) struct Curve {
    /// The control points, starting with the origin.
    pub controls: Vec<[f64; 2]>,
    /// Computed on first use: a file may hold thousands of curves that a zone never casts.
    polyline: OnceLock<Polyline>,
}

#[derive(Debug)]
pub(crate) struct Polyline {
    /// At least two; the first is the origin.
    pub waypoints: Vec<Waypoint>,
    pub length: f64,
    /// A much coarser polyline, for the broad phase.
    pub chords: Vec<Waypoint>,
    /// How far a flight may deviate from `chords`.
    pub chord_error: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    point: [f64; 2],
    /// The arc length up to `point`.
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
        Ok(Self { controls, polyline: OnceLock::new() })
    }

    pub fn end(&self) -> [f64; 2] {
        self.controls[self.controls.len() - 1]
    }

    /// An upper bound on the arc length: the length of the control polygon, padded for rounding.
    pub fn max_length(&self) -> f64 {
        self.controls.windows(2).map(|ends| distance(ends[0], ends[1])).sum::<f64>() * 1.0001
    }

    #[inline]
    pub fn polyline(&self) -> &Polyline {
        self.polyline.get_or_init(|| Polyline::along(&self.controls))
    }
}

impl Polyline {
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
        Self { waypoints, length, chords, chord_error: ROUGH_TOLERANCE * length }
    }
}

/// De Casteljau's algorithm.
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

/// Halves `samples` recursively until each chord is within `tolerance`, and appends the chords'
/// ends to `kept`.
fn simplify(samples: &[Sample], tolerance: f64, kept: &mut Vec<Sample>) {
    let (first, last) = (samples[0], samples[samples.len() - 1]);
    let deviates = |sample: &Sample| {
        let fraction = (sample.along - first.along) / (last.along - first.along);
        distance(sample.point, between(first.point, last.point, fraction)) > tolerance
    };
    if samples.len() > 2 && samples.iter().any(deviates) {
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
