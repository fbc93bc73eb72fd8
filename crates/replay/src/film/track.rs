//! The way that a shape's origin takes, in the cast's frame.

use super::geometry::{Bounds, Point, between, distance, nearest_on_segment};
use hitmask::{Crowd, Error, Flights, Pose, Skill};
use std::time::Duration;

const SAMPLES_OF_A_CURVE: u32 = 128;
/// How far a drawn track may stray from the flown one, as a share of its extent.
const STRAY: f64 = 5e-4;

#[derive(Clone, Copy, Default)]
pub struct Waypoint {
    pub time: f64,
    pub point: Point,
    /// Of a widening circle or an expanding front; otherwise 0.
    pub radius: f64,
}

pub fn millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// From the origin to `ahead` on the facing.
pub fn straight(lasts: f64, ahead: f64, [first, last]: [f64; 2]) -> Vec<Waypoint> {
    let start = Waypoint { radius: first, ..Waypoint::default() };
    vec![start, Waypoint { time: lasts, point: [ahead, 0.0], radius: last }]
}

/// Where the engine takes a skill in an empty world, timed from the launch.
pub fn flown_alone(skill: &Skill) -> Result<Vec<Waypoint>, Error> {
    let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
    let cast = flights.start(Duration::ZERO, skill.at(Pose::new([0.0; 2]).toward([1.0, 0.0])))?;
    let launch = flights.next_due().unwrap_or_default();
    flights.tick(&mut crowd, launch, &mut events)?;
    let lasts = flights.next_due().unwrap_or(launch).saturating_sub(launch);
    let mut track = vec![Waypoint::default()];
    for sample in 1..=SAMPLES_OF_A_CURVE {
        let flown = lasts * sample / SAMPLES_OF_A_CURVE;
        flights.tick(&mut crowd, launch + flown, &mut events)?;
        let position = flights.locate(cast).map(|it| it.position);
        let point = position.or(events.last().map(|end| end.position)).map(|it| it.map(f64::from));
        track.extend(point.map(|point| Waypoint { time: millis(flown), point, radius: 0.0 }));
    }
    Ok(simplified(&track))
}

/// What is flown of a course between two times.
pub fn flown_part(course: &[Waypoint], launch: f64, end: f64) -> Vec<Waypoint> {
    let timed = course.iter().map(|at| Waypoint { time: launch + at.time, ..*at });
    let mut track: Vec<_> = timed.collect();
    track.truncate(track.partition_point(|at| at.time <= end).max(1) + 1);
    if let [.., from, to] = &mut track[..]
        && to.time > end.max(from.time)
    {
        let share = ((end - from.time) / (to.time - from.time)).max(0.0);
        let radius = from.radius + (to.radius - from.radius) * share;
        *to = Waypoint { time: end, point: between(from.point, to.point, share), radius };
    }
    track
}

/// A track at an even speed without the waypoints that make no visible difference (Douglas–Peucker).
pub fn simplified(track: &[Waypoint]) -> Vec<Waypoint> {
    let tolerance = STRAY * Bounds::around(track.iter().map(|at| at.point)).longer_side();
    let mut kept: Vec<_> = track.first().copied().into_iter().collect();
    let mut stretches = vec![track];
    while let Some(stretch) = stretches.pop() {
        let [from, inner @ .., to] = stretch else { continue };
        let stray = |at: &Waypoint| {
            distance(at.point, nearest_on_segment(at.point, [from.point, to.point]))
        };
        match inner.iter().map(stray).zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((stray, index)) if stray > tolerance => {
                stretches.extend([&stretch[index..], &stretch[..=index]]);
            }
            _ => kept.push(*to),
        }
    }
    kept
}
