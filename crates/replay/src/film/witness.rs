//! Follows one cast through a replay, and tells its story.

use super::facts;
use super::geometry::{Bounds, Frame, Point, distance};
use super::ground::Ground;
use super::ledger::Ledger;
use super::look::Look;
use super::recording::{Finding, Hop, Recording, Story};
use super::track::{self, Waypoint, millis};
use crate::input::Inputs;
use crate::play::Started;
use hitmask::{Crowd, Ending, Event, EventKind, Handle, Whereabouts};

pub struct Witness {
    cast: usize,
    look: usize,
    frame: Frame,
    aim: f64,
    launch: f64,
    /// Where it was after each tick, if no course says so.
    sightings: Vec<Waypoint>,
    /// When and where the shape stopped. A chain goes on from there.
    landing: Option<Waypoint>,
    last_hit: Option<(Handle, Point)>,
    hops: Vec<Hop>,
    end: f64,
    ending: Option<Ending>,
    ledger: Ledger,
}

impl Witness {
    pub fn new(
        started: &Started,
        seen: Whereabouts,
        look: usize,
        ledger: Ledger,
        inputs: &Inputs,
    ) -> Self {
        let (row, skill) = (&inputs.casts[started.cast], inputs.skill_of(started.cast));
        let origin = row.position.map(f64::from);
        let launch = millis(row.time) + skill.spec.windup_ms.unwrap_or(0.0);
        Self {
            cast: started.cast,
            look,
            frame: Frame { origin, facing: seen.facing.map(f64::from) },
            aim: started.aim.map_or(0.0, |aim| distance(origin, aim.map(f64::from))),
            launch,
            sightings: vec![Waypoint { time: launch, ..Waypoint::default() }],
            landing: None,
            last_hit: None,
            hops: Vec::new(),
            end: launch,
            ending: None,
            ledger,
        }
    }

    fn waypoint(&self, time: f64, position: [f32; 2]) -> Waypoint {
        Waypoint { time, point: self.frame.inward(position.map(f64::from)), radius: 0.0 }
    }

    pub fn sight(&mut self, time: f64, seen: Whereabouts, look: &Look) {
        if look.course.is_none()
            && look.motion.sweeps()
            && seen.is_launched
            && self.landing.is_none()
        {
            self.sightings.push(self.waypoint(time, seen.position));
        }
    }

    pub fn note(&mut self, event: &Event, look: &Look, crowd: &Crowd, inputs: &Inputs) {
        let time = millis(event.time);
        let here = self.waypoint(time, event.position);
        match event.kind {
            EventKind::Hit { body, hop, .. } => {
                if let Some(place) = inputs.population.place(body.id) {
                    self.ledger.hit(place, time, hop > 0, look);
                }
                if look.chains() {
                    self.landing.get_or_insert(here);
                    self.jump_to(body.handle, time, crowd);
                }
            }
            EventKind::Exit { body, .. } => {
                if let Some(place) = inputs.population.place(body.id) {
                    self.ledger.exit(place, time);
                }
            }
            EventKind::Miss { body, verdict, .. } => {
                if let Some(place) = inputs.population.place(body.id) {
                    self.ledger.miss(place, verdict, time, look);
                }
            }
            EventKind::End { reason, .. } => {
                self.landing.get_or_insert(here);
                (self.end, self.ending) = (time, Some(reason));
            }
            _ => {}
        }
    }

    fn jump_to(&mut self, body: Handle, time: f64, crowd: &Crowd) {
        let centre = |body| crowd.get(body).map(|body| body.position.map(f64::from));
        let Some(to) = centre(body) else { return };
        if let Some((last, stood)) = self.last_hit.replace((body, to)) {
            self.hops.push(Hop { time, ends: [centre(last).unwrap_or(stood), to] });
        }
    }

    /// `stage` needs only its looks and bodies.
    pub fn story(mut self, stage: &Recording, inputs: &Inputs) -> Story {
        let (row, look) = (&inputs.casts[self.cast], &stage.looks[self.look]);
        let track = match &look.course {
            Some(course) => {
                track::flown_part(course, self.launch, self.landing.map_or(self.end, |at| at.time))
            }
            None => {
                self.sightings.extend(self.landing);
                track::simplified(&self.sightings)
            }
        };
        let outline = look.figure.outline(self.aim);
        let footprint = look.footprint(&outline, &track);
        let own = footprint.flattened().flatten().chain(track.iter().map(|at| at.point));
        let hopped = self.hops.iter().flat_map(|hop| hop.ends);
        let mut story = Story {
            label: row.label.clone(),
            look: self.look,
            facts: facts::of_cast(row, self.ending, inputs, |place| stage.bodies[place].id.clone()),
            start: millis(row.time),
            launch: self.launch,
            end: self.end,
            frame: self.frame,
            bounds: Bounds::around(own.map(|point| self.frame.outward(point)).chain(hopped)),
            outline,
            footprint,
            track,
            hops: self.hops,
            hits: self.ledger.hits,
            lists_all_hits: !self.ledger.has_dropped_hits,
            examined_all: self.ledger.watched.len() == stage.bodies.len(),
            findings: Vec::new(),
            stays: self.ledger.stays(),
        };
        let ground = Ground::new(&story, look);
        let remoteness = |finding: &Finding| match stage.place_as_judged(&story, finding) {
            Some((centre, radius)) => (ground.gap(centre) - radius).max(0.0),
            None => f64::INFINITY,
        };
        story.findings = self.ledger.findings(remoteness);
        story
    }
}
