//! What a server keeps of hitmask from tick to tick, in any tick scene.

use crate::engine::crossing;
use hitmask::{
    Backend, Batch, Crowd, Event, EventKind, Flights, Handle, Hit, Hits, Query, Shape, Skill,
    Targeting,
};
use hitmask_scenes::{AreaCasts, Frame, Respawn, Shot, Simulation, TICK};
use std::time::Duration;

pub const VALID: &str = "a scene holds only good values";

#[derive(Clone, Copy, PartialEq)]
pub enum Calls {
    Batch,
    /// One call a cast; in a real zone, also one a move.
    Single,
    Parallel,
    /// A batch, on a crowd that remembers walks as it does for casts in flight.
    Tracking,
}

pub struct Skills {
    pub instant: Vec<(Shape, Targeting)>,
    pub shot: Option<Skill>,
}

impl Skills {
    pub fn new(start: &Simulation) -> Self {
        let volley = start.scene().scaled_volley();
        Self {
            instant: start.skills().iter().map(|skill| skill.build().expect(VALID)).collect(),
            shot: (volley.guns > 0).then(|| volley.build(TICK).expect(VALID)),
        }
    }
}

/// A frame's moves, with the handles that a server has in its entities.
pub struct Walks {
    pub handles: Vec<Handle>,
    pub positions: Vec<[f32; 2]>,
}

pub struct Server {
    pub calls: Calls,
    pub crowd: Crowd,
    /// By the scene's number of the body.
    pub handles: Vec<Handle>,
    pub batch: Batch,
    pub hits: Hits,
    flights: Flights,
    /// Their tags follow those of the guns.
    areas: AreaCasts,
    pub guns: usize,
    events: Vec<Event>,
    now: Duration,
}

impl Server {
    pub fn new(start: &Simulation, backend: Backend, calls: Calls) -> Self {
        let mut crowd = Crowd::with_capacity(start.bodies().len());
        crowd.set_backend(backend).expect("the back end is available");
        // One at a time, as they would join a zone.
        let handles: Vec<_> =
            start.bodies().iter().map(|body| crowd.insert(body.into()).expect(VALID)).collect();
        start.set_up(&mut crowd).expect(VALID);
        let (mut flights, mut events) = (Flights::new(), Vec::new());
        flights.set_parallel(calls == Calls::Parallel);
        let (scene, guns) = (start.scene(), start.scene().volley.guns);
        let areas = AreaCasts::new(start, scene.has_walls(), guns as u64).expect(VALID);
        if guns + areas.count() > 0 {
            flights.tick(&mut crowd, Duration::ZERO, &mut events).expect(VALID);
        }
        areas.start_all(&mut flights, TICK, &handles).expect(VALID);
        let (batch, hits, now) = Default::default();
        Self { calls, crowd, handles, batch, hits, flights, areas, guns, events, now }
    }

    pub fn walks_of(&self, frame: &Frame) -> Walks {
        Walks {
            handles: frame.moves.iter().map(|step| self.handles[step.body as usize]).collect(),
            positions: frame.moves.iter().map(|step| step.position).collect(),
        }
    }

    pub fn walk_all(&mut self, Walks { handles, positions }: &Walks) {
        // The only error is that of rows which were refused, as the rivals refuse them.
        let _ = match self.calls {
            Calls::Parallel => self.crowd.par_walk_columns(handles, positions),
            _ => self.crowd.walk_columns(handles, positions),
        };
    }

    pub fn has_flights(&self) -> bool {
        self.guns + self.areas.count() > 0
    }

    pub fn renew_areas(&mut self, respawns: &[Respawn]) {
        let Self { areas, flights, handles, now, .. } = self;
        areas.renew(respawns, flights, *now + TICK, handles).expect(VALID);
    }

    pub fn end_upkeep(&mut self) {
        if self.calls == Calls::Tracking || !self.crowd.history().is_zero() {
            self.now += TICK;
            self.crowd.end_tick_at(self.now).expect(VALID);
        }
    }

    /// Leaves the hits in `batch`.
    pub fn ask_all(&mut self, queries: &[Query]) {
        match self.calls {
            Calls::Parallel => self.crowd.par_batch(queries, &mut self.batch),
            _ => self.crowd.batch(queries, &mut self.batch),
        }
    }

    /// Starts the `shots`, and flies all for a tick. An event's tag is its gun.
    pub fn fly<'a>(&mut self, skill: &Skill, shots: impl Iterator<Item = &'a Shot>) -> &[Event] {
        for shot in shots {
            self.flights.start(self.now, shot.cast(skill).tag(shot.gun.into())).expect(VALID);
        }
        self.tick_flights()
    }

    pub fn tick_flights(&mut self) -> &[Event] {
        self.now += TICK;
        self.flights.tick(&mut self.crowd, self.now, &mut self.events).expect(VALID);
        &self.events
    }

    /// As `Engine::report`, given the last tick's queries.
    pub fn report(&mut self, queries: &[Query], hit: &mut dyn FnMut(usize, u64)) {
        for (cast, query) in queries.iter().enumerate() {
            let hits = match self.calls {
                Calls::Single => self.crowd.hits(query, &mut self.hits),
                _ => &self.batch[cast],
            };
            hits.iter().for_each(|found| hit(cast, found.id));
        }
        for (number, id) in self.events.iter().filter_map(|event| outcome(event, self.guns)) {
            hit(queries.len() + number, id);
        }
    }
}

/// A hit, an entry or an exit: its number, counting from the first gun's, and the body's id.
#[inline(always)]
pub fn outcome(event: &Event, guns: usize) -> Option<(usize, u64)> {
    let (body, is_exit) = match event.kind {
        EventKind::Hit { body, .. } => (body, false),
        EventKind::Exit { body, .. } => (body, true),
        _ => return None,
    };
    let tag = event.tag as usize;
    Some((tag.checked_sub(guns).map_or(tag, |area| guns + crossing(area, is_exit)), body.id))
}

pub fn add_ids<'a>(sum: u64, hits: impl IntoIterator<Item = &'a Hit>) -> u64 {
    hits.into_iter().fold(sum, |sum, hit| sum.wrapping_add(hit.id))
}
