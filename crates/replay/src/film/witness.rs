//! Follows one row of the casts through a replay, with all its shapes, and tells its story.

use super::facts;
use super::finding::Finding;
use super::flight::Flight;
use super::follower::Follower;
use super::geometry::{Bounds, Frame, widened};
use super::ground::Ground;
use super::ledger::Ledger;
use super::look::Look;
use super::recording::{Recording, Story};
use super::track::millis;
use crate::input::Inputs;
use crate::play::Started;
use hitmask::{Anchor, CastHandle, Ending, Event, EventKind, Verdict, Whereabouts};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

pub struct Witness {
    cast: usize,
    frame: Frame,
    /// The shapes that have launched and not ended.
    live: HashMap<CastHandle, Shape>,
    flights: Vec<(usize, Flight)>,
    launches: usize,
    room: Room,
    rounds: f64,
    has_exits: bool,
    end: f64,
    /// Of the row's own shape.
    ending: Option<Ending>,
    ledger: Ledger,
}

/// What a cast may keep besides its first flight.
#[derive(Clone, Copy)]
pub struct Room {
    pub flights: usize,
    /// Of their footprints.
    pub points: usize,
}

struct Shape {
    follower: Follower,
    /// How many were launched before it.
    number: usize,
    /// The bodies that a chain has missed since its first hit.
    missed: HashSet<usize>,
}

impl Witness {
    pub fn new(started: &Started, ledger: Ledger, room: Room) -> Self {
        let [origin, facing] = [started.pose.get_position(), started.pose.get_facing()];
        Self {
            cast: started.cast,
            frame: Frame { origin: widened(origin), facing: widened(facing) },
            live: HashMap::new(),
            flights: Vec::new(),
            launches: 0,
            room,
            rounds: 0.0,
            has_exits: false,
            end: 0.0,
            ending: None,
            ledger,
        }
    }

    pub fn sight(&mut self, time: Duration, seen: &Whereabouts, look: usize, looks: &[Look]) {
        let shape = self.live.entry(seen.cast).or_insert_with(|| {
            self.launches += 1;
            let (follower, number) = (Follower::new(*seen, look), self.launches - 1);
            Shape { follower, number, missed: HashSet::new() }
        });
        if shape.number <= self.room.flights {
            shape.follower.sight(time, seen, &looks[look]);
        }
    }

    pub fn note(&mut self, event: &Event, stage: &Recording, inputs: &Inputs) {
        let time = millis(event.time);
        self.end = self.end.max(time);
        let Some(shape) = self.live.get_mut(&event.cast) else { return };
        let (look, hits) = (shape.follower.look, shape.follower.hits);
        let was_placed = shape.follower.was_placed(&stage.looks[look]);
        let finding = |id: u64, verdict, at| {
            Some(Finding {
                body: inputs.population.place(id)?,
                look,
                verdict,
                time,
                at: widened(at),
                from: was_placed.then_some(widened(event.position)),
                by_hop: false,
                exit: None,
                count: 1,
                span: [time; 2],
                remoteness: 0.0,
            })
        };
        let look = &stage.looks[look];
        shape.follower.note(event, look);
        match event.kind {
            EventKind::Hit { body, hop, at, from, .. } => {
                let Some(hit) = finding(body.id, Verdict::Hit, at) else { return };
                self.ledger
                    .hit(Finding { by_hop: hop > 0, from: Some(widened(from)), ..hit }, look);
            }
            EventKind::Exit { body, at, reason, .. } => {
                let at = at.unwrap_or(event.position);
                let Some(exit) = finding(body.id, Verdict::Hit, at) else { return };
                self.ledger.exit(Finding { exit: Some(reason), ..exit });
            }
            EventKind::Miss { body, verdict, at, .. } => {
                let Some(miss) = finding(body.id, verdict, at) else { return };
                // After a chain's first hit the shape gives one more verdict on each body. Hops
                // give the rest.
                let by_hop =
                    look.chains() && hits > 0 && (hits > 1 || !shape.missed.insert(miss.body));
                self.ledger.miss(Finding { by_hop, ..miss }, look);
            }
            EventKind::End { reason, .. } => {
                self.ending = self.ending.or((event.cast == event.root).then_some(reason));
                self.close(event.cast, stage);
            }
            _ => {}
        }
    }

    fn close(&mut self, cast: CastHandle, stage: &Recording) {
        let Some(Shape { follower, number, .. }) = self.live.remove(&cast) else { return };
        let look = &stage.looks[follower.look];
        self.rounds += follower.rounds(look, stage.tick);
        self.has_exits |= look.has_exits();
        if number == 0 || (number <= self.room.flights && self.room.points > 0) {
            let flight = follower.into_flight(look);
            self.room.points = self.room.points.saturating_sub(flight.footprint.points().count());
            self.flights.push((number, flight));
        }
    }

    /// `stage` needs only its looks and bodies.
    pub fn story(mut self, stage: &Recording, inputs: &Inputs) -> Story {
        let unfinished: Vec<_> = self.live.keys().copied().collect();
        unfinished.into_iter().for_each(|cast| self.close(cast, stage));
        self.flights.sort_by_key(|&(number, _)| number);
        let flights: Vec<_> = self.flights.into_iter().map(|(_, flight)| flight).collect();

        let row = &inputs.casts[self.cast];
        // The row's position means nothing to a cast that stands on its caster.
        let is_on_caster = stage.looks[self.ledger.look].spec.at == Some(Anchor::Caster);
        let frame = flights.first().filter(|_| is_on_caster).map_or(self.frame, |it| it.frame);
        let corners = flights.iter().flat_map(|flight| [flight.bounds.min, flight.bounds.max]);
        let ground = Ground::new(&flights, &stage.looks);
        let remoteness = |finding: &Finding| {
            let reach = stage.state_as_judged(finding).map_or(0.0, |state| state.reach());
            (ground.gap(finding.at) - reach).max(0.0)
        };
        let start = millis(row.time - row.rewind);
        Story {
            label: row.label.clone(),
            look: self.ledger.look,
            facts: facts::of_cast(row, self.ending, inputs, |place| stage.bodies[place].id.clone()),
            start,
            rewind: millis(row.rewind),
            end: flights.iter().map(|flight| flight.end).fold(self.end.max(start), f64::max),
            frame,
            bounds: Bounds::around(corners.chain([frame.origin])),
            flights_left_out: self.launches - flights.len(),
            flights,
            hits: self.ledger.hits,
            lists_all_hits: !self.ledger.has_dropped_hits,
            examined_all: self.ledger.watched.len() == stage.bodies.len(),
            stays: self.ledger.stays(),
            findings: self.ledger.findings(remoteness),
            rounds: self.rounds,
            has_exits: self.has_exits,
        }
    }
}
