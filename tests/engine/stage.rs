//! A crowd and its flights, with events as short lines of text.

use crate::chance::crowd_of;
use hitmask::{
    Answer, Body, Cast, CastHandle, Crowd, Event, EventKind, Flights, Handle, Map, Shape, Strike,
    Wall,
};
use std::time::Duration;

pub fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub fn circle(radius: f32) -> Shape {
    Shape::circle(radius).unwrap()
}

pub const ORIGIN: [f32; 2] = [0.0, 0.0];

#[derive(Clone)]
pub struct Stage {
    pub crowd: Crowd,
    pub flights: Flights,
    /// The handle of the body with each id; 0 is far away.
    pub body: Vec<Handle>,
    /// Those of the last tick.
    pub events: Vec<Event>,
}

impl Stage {
    /// Points with the ids 1, 2 and so on, after a tick at 0.
    pub fn new(points: &[[f32; 2]]) -> Self {
        Self::of((1..).zip(points).map(|(id, &at)| Body::new(id, at)))
    }

    /// The same for whole bodies, whose ids must count from 1.
    pub fn of(bodies: impl IntoIterator<Item = Body>) -> Self {
        let bodies: Vec<_> = [Body::new(0, [-9e5, -9e5])].into_iter().chain(bodies).collect();
        let (crowd, body) = crowd_of(&bodies);
        let mut stage = Self { crowd, flights: Flights::new(), body, events: Vec::new() };
        stage.tick(0);
        stage
    }

    pub fn with_walls(mut self, walls: impl IntoIterator<Item = Wall>) -> Self {
        self.crowd.set_map(Map::new(walls).unwrap());
        self
    }

    /// All that one cast does in a minute, on a copy of the stage.
    pub fn play(&self, cast: Cast) -> String {
        let mut stage = self.clone();
        stage.start(0, cast);
        stage.tick(60_000)
    }

    pub fn start(&mut self, time_ms: u64, cast: Cast) -> CastHandle {
        self.flights.start(ms(time_ms), cast).unwrap()
    }

    pub fn tick(&mut self, now_ms: u64) -> String {
        self.flights.tick(&mut self.crowd, ms(now_ms), &mut self.events).unwrap();
        self.story()
    }

    pub fn tick_with(&mut self, now_ms: u64, judge: impl FnMut(&Strike) -> Answer) -> String {
        self.flights.tick_with(&mut self.crowd, ms(now_ms), &mut self.events, judge).unwrap();
        self.story()
    }

    /// Where the last event happened, rounded to hundredths.
    pub fn last_position(&self) -> [f32; 2] {
        rounded(self.events.last().unwrap().position)
    }

    /// A skill's number and a copy's come first, as `s2 c1`, unless they are 0.
    fn story(&self) -> String {
        let line = |event: &Event| {
            let what = match event.kind {
                EventKind::Hit { body, hop: 0, .. } => format!("hit {}", body.id),
                EventKind::Hit { body, hop, .. } => format!("hop{hop} {}", body.id),
                EventKind::Exit { body, .. } => format!("exit {}", body.id),
                EventKind::Miss { body, verdict, .. } => format!("{} is {verdict}", body.id),
                EventKind::End { reason, .. } => format!("{reason:?}"),
                EventKind::Wall { wall, .. } => format!("wall {wall}"),
                _ => unreachable!(),
            };
            let name = |letter, number| match number {
                0 => String::new(),
                _ => format!("{letter}{number} "),
            };
            let (skill, copy) = (name('s', event.skill), name('c', event.copy));
            format!("{:.0}: {skill}{copy}{what}", event.time.as_secs_f64() * 1e3)
        };
        self.events.iter().map(line).collect::<Vec<_>>().join(", ")
    }
}

pub fn rounded(point: [f32; 2]) -> [f32; 2] {
    point.map(|value| (value * 100.0).round() / 100.0)
}

/// Events without what names their casts.
pub fn bare(events: &[Event]) -> Vec<(Duration, [f32; 2], EventKind)> {
    events.iter().map(|event| (event.time, event.position, event.kind)).collect()
}
