//! Follows one shape through the engine's trace and events, and makes a [`Flight`] of it.

use super::figure::Figure;
use super::flight::{Flight, Hop, Impact};
use super::geometry::{Bounds, Frame, Path, widened};
use super::look::{Look, Motion};
use super::track::{self, Waypoint, millis};
use hitmask::{Event, EventKind, Whereabouts};
use std::f64::consts::TAU;
use std::time::Duration;

pub struct Follower {
    pub look: usize,
    pub hits: u64,
    first: Whereabouts,
    frame: Frame,
    track: Vec<Waypoint>,
    hops: Vec<Hop>,
    impacts: Vec<Impact>,
    /// The time of its last hit or its end.
    latest: f64,
}

impl Follower {
    pub fn new(first: Whereabouts, look: usize) -> Self {
        Self {
            look,
            hits: 0,
            first,
            frame: Frame { origin: widened(first.position), facing: widened(first.facing) },
            track: Vec::new(),
            hops: Vec::new(),
            impacts: Vec::new(),
            latest: millis(first.launch),
        }
    }

    pub fn sight(&mut self, time: Duration, seen: &Whereabouts, look: &Look) {
        let [ahead, aside] = Frame { origin: [0.0; 2], ..self.frame }.inward(widened(seen.facing));
        let (turn, last_turn) = (aside.atan2(ahead), self.track.last().map_or(0.0, |it| it.turn));
        let next = Waypoint {
            time: millis(time),
            point: self.frame.inward(widened(seen.position)),
            turn: turn + TAU * ((last_turn - turn) / TAU).round(),
            scale: seen.scale.into(),
            radius: (seen.radius.unwrap_or(0.0) / seen.scale).into(),
            aim: (seen.aim_distance / seen.scale).into(),
        };
        if let Some(&last) = self.track.last().filter(|_| look.motion == Motion::Pulse) {
            self.extend(Waypoint { time: next.time, ..last });
        }
        self.extend(next);
    }

    fn extend(&mut self, next: Waypoint) {
        match &mut self.track[..] {
            [.., last] if *last == next => {}
            [.., before, last] if before.stands_as(last) && last.stands_as(&next) => *last = next,
            _ => self.track.push(next),
        }
    }

    pub fn note(&mut self, event: &Event, look: &Look) {
        let (time, point) = (millis(event.time), widened(event.position));
        match event.kind {
            EventKind::Hit { hop, from, at, .. } if hop > 0 => {
                let leaves = if look.spec.hop_speed.is_some() { self.latest } else { time };
                self.hops.push(Hop { span: [leaves, time], ends: [from, at].map(widened) });
            }
            EventKind::Hit { .. } | EventKind::End { .. } => self.land(event, look),
            EventKind::Wall { wall, .. } => return self.impacts.push(Impact { time, point, wall }),
            _ => return,
        }
        self.hits += u64::from(matches!(event.kind, EventKind::Hit { .. }));
        self.latest = time;
    }

    /// The trace does not have where a locked shot lands, or where a swept aura ends between ticks.
    fn land(&mut self, event: &Event, look: &Look) {
        let is_end = matches!(event.kind, EventKind::End { .. });
        let lands = match look.motion {
            Motion::Locked => self.hits == 0,
            _ => {
                is_end
                    && look.motion == Motion::Aura
                    && look.spec.swept != Some(false)
                    && !look.chains()
            }
        };
        if let Some(&last) = self.track.last().filter(|_| lands) {
            let point = self.frame.inward(widened(event.position));
            self.extend(Waypoint { time: millis(event.time), point, ..last });
        }
    }

    /// A locked shot has its place even if a wall keeps it from launching.
    pub fn was_placed(&self, look: &Look) -> bool {
        self.first.is_launched || look.motion == Motion::Locked
    }

    /// How many verdicts it may have given on one body.
    pub fn rounds(&self, look: &Look, tick: f64) -> f64 {
        look.rounds(self.latest - millis(self.first.launch), tick) + self.hops.len() as f64
    }

    /// It must have been sighted.
    pub fn into_flight(self, look: &Look) -> Flight {
        let Self { frame, hops, impacts, first, .. } = self;
        let figure = Figure::new(look, first);
        let track = track::simplified(&self.track, figure.reach);
        let footprint = if first.is_launched { figure.footprint(&track) } else { Path::default() };
        let own = footprint.points().chain(track.iter().map(|at| at.point));
        let others = hops.iter().flat_map(|hop| hop.ends).chain(impacts.iter().map(|it| it.point));
        Flight {
            look: self.look,
            launch: millis(first.launch),
            end: self.latest.max(track::at(&track, f64::INFINITY).time),
            is_launched: first.is_launched,
            bounds: Bounds::around(own.map(|point| frame.outward(point)).chain(others)),
            frame,
            track,
            footprint,
            hops,
            impacts,
            figure,
        }
    }
}
