//! Builds one shape's [`Flight`] from the engine's trace and events.

use super::flight::{Flight, Hop, Impact};
use super::geometry::{Path, Transform, bounding_box, to_point};
use super::outliner::Outliner;
use super::style::{Motion, SkillStyle};
use super::track::{self, Waypoint};
use crate::time::to_millis;
use hitmask::{Event, EventKind, Whereabouts};
use kurbo::Point;
use std::f64::consts::TAU;
use std::time::Duration;

pub struct ShapeRecorder {
    /// An index into the styles.
    pub style: usize,
    pub hits: u64,
    first: Whereabouts,
    transform: Transform,
    track: Vec<Waypoint>,
    hops: Vec<Hop>,
    impacts: Vec<Impact>,
    /// The time of the shape's last hit, or of its end.
    latest: f64,
}

impl ShapeRecorder {
    pub fn new(first: Whereabouts, style: usize) -> Self {
        Self {
            style,
            hits: 0,
            first,
            transform: Transform::from_pose(first.position, first.facing),
            track: Vec::new(),
            hops: Vec::new(),
            impacts: Vec::new(),
            latest: to_millis(first.launch),
        }
    }

    /// Adds an entry of the trace.
    pub fn add_sample(&mut self, time: Duration, sample: &Whereabouts, style: &SkillStyle) {
        let rotation = Transform { origin: Point::ZERO, ..self.transform };
        let angle = rotation.to_local(to_point(sample.facing)).to_vec2().atan2();
        let last_angle = self.track.last().map_or(0.0, |it| it.angle);
        let next = Waypoint {
            time: to_millis(time),
            point: self.transform.to_local(to_point(sample.position)),
            angle: angle + TAU * ((last_angle - angle) / TAU).round(),
            scale: sample.scale.into(),
            radius: (sample.radius.unwrap_or(0.0) / sample.scale).into(),
            aim: (sample.aim_distance / sample.scale).into(),
        };
        if let Some(&last) = self.track.last().filter(|_| style.motion == Motion::Pulse) {
            self.push(Waypoint { time: next.time, ..last });
        }
        self.push(next);
    }

    fn push(&mut self, next: Waypoint) {
        match &mut self.track[..] {
            [.., last] if *last == next => {}
            [.., before, last] if before.has_same_pose(last) && last.has_same_pose(&next) => {
                *last = next
            }
            _ => self.track.push(next),
        }
    }

    pub fn add_event(&mut self, event: &Event, style: &SkillStyle) {
        let time = to_millis(event.time);
        match event.kind {
            EventKind::Hit { hop, from, at, .. } if hop > 0 => {
                let departure = if style.spec.hop_speed.is_some() { self.latest } else { time };
                self.hops.push(Hop { span: [departure, time], ends: [from, at].map(to_point) });
            }
            EventKind::Hit { .. } | EventKind::End { .. } => self.add_landing(event, style),
            EventKind::Wall { wall, .. } => {
                return self.impacts.push(Impact { time, point: to_point(event.position), wall });
            }
            _ => return,
        }
        self.hits += u64::from(matches!(event.kind, EventKind::Hit { .. }));
        self.latest = time;
    }

    /// The trace lacks the point where a locked shot lands, or where a swept aura ends between
    /// ticks.
    fn add_landing(&mut self, event: &Event, style: &SkillStyle) {
        let is_end = matches!(event.kind, EventKind::End { .. });
        let lands = match style.motion {
            Motion::Locked => self.hits == 0,
            Motion::Aura => is_end && style.spec.swept != Some(false) && !style.chains(),
            _ => false,
        };
        if let Some(&last) = self.track.last().filter(|_| lands) {
            let point = self.transform.to_local(to_point(event.position));
            self.push(Waypoint { time: to_millis(event.time), point, ..last });
        }
    }

    /// A locked shot has a position even if a wall keeps it from launching.
    pub fn was_placed(&self, style: &SkillStyle) -> bool {
        self.first.is_launched || style.motion == Motion::Locked
    }

    /// How many verdicts the shape may have given on one body.
    pub fn verdicts_per_body(&self, style: &SkillStyle, tick: f64) -> f64 {
        let first = self.track.first().map_or(to_millis(self.first.launch), |it| it.time);
        let last = self.track.last().map_or(self.latest, |it| it.time.max(self.latest));
        let duration = last - first;
        style.verdicts_per_body(duration, tick) + self.hops.len() as f64
    }

    /// At least one sample must have been added.
    pub fn into_flight(self, style: &SkillStyle) -> Flight {
        let Self { transform, hops, impacts, first, .. } = self;
        let outliner = Outliner::new(style, first);
        let track = track::simplified(&self.track, outliner.reach);
        let footprint =
            if first.is_launched { outliner.footprint(&track) } else { Path::default() };
        let local = footprint.points().chain(track.iter().map(|at| at.point));
        let world = hops.iter().flat_map(|hop| hop.ends).chain(impacts.iter().map(|it| it.point));
        Flight {
            style: self.style,
            launch: to_millis(first.launch),
            end: self.latest.max(track::at(&track, f64::INFINITY).time),
            is_launched: first.is_launched,
            bounds: bounding_box(local.map(|point| transform.to_world(point)).chain(world)),
            transform,
            track,
            footprint,
            hops,
            impacts,
            outliner,
        }
    }
}
