//! hitmask in a real zone: building the queries is timed, and each hit is read with its cast.

use super::server::{Calls, Server, Skills, VALID, Walks, add_ids, outcome};
use crate::engine::{Engine, with_cast};
use hitmask::{Backend, Hit, Query};
use hitmask_scenes::{Cast, Frame, Simulation};

pub struct RealZone {
    server: Server,
    /// Never freed, so that `queries` can borrow them and yet be reused from tick to tick.
    skills: &'static Skills,
    queries: Vec<Query<'static>>,
    busy_guns: Vec<bool>,
}

pub struct Input {
    walks: Walks,
    /// Without its moves.
    frame: Frame,
}

impl RealZone {
    pub fn new(start: &Simulation, backend: Backend, calls: Calls) -> Self {
        Self {
            server: Server::new(start, backend, calls),
            skills: Box::leak(Box::new(Skills::new(start))),
            queries: Vec::new(),
            busy_guns: Vec::new(),
        }
    }

    fn build_queries(&mut self, casts: &[Cast]) {
        let (skills, handles) = (&self.skills.instant, &self.server.handles);
        self.queries.clear();
        self.queries.extend(casts.iter().map(|cast| cast.query(skills, handles).expect(VALID)));
    }

    fn answer(&mut self, casts: &[Cast]) -> u64 {
        let mut checksum = 0_u64;
        let mut read = |cast, hits: &[Hit]| {
            checksum = checksum.wrapping_add(with_cast(cast, add_ids(0, hits)));
        };
        if self.server.calls == Calls::Single {
            let Server { crowd, handles, hits, .. } = &mut self.server;
            for (number, cast) in casts.iter().enumerate() {
                let query = cast.query(&self.skills.instant, handles).expect(VALID);
                read(number, crowd.hits(&query, hits));
            }
        } else {
            self.build_queries(casts);
            self.server.ask_all(&self.queries);
            self.server.batch.iter().enumerate().for_each(|(number, hits)| read(number, hits));
        }
        checksum
    }

    fn fly(&mut self, frame: &Frame) -> u64 {
        if !self.server.has_flights() {
            return 0;
        }
        let guns = self.server.guns;
        let events = match &self.skills.shot {
            Some(skill) => self.server.fly(skill, frame.fire(&mut self.busy_guns)),
            None => self.server.tick_flights(),
        };
        let mut checksum = 0_u64;
        for event in events {
            if let Some((number, id)) = outcome(event, guns) {
                checksum = checksum.wrapping_add(with_cast(frame.casts.len() + number, id));
            } else if let Some(is_busy) = self.busy_guns.get_mut(event.tag as usize) {
                *is_busy = false;
            }
        }
        checksum
    }
}

impl Engine for RealZone {
    type Skills = ();
    type Input<'s> = Input;

    fn load_skills(_: &Simulation) {}

    fn prepare(&self, (): &(), frame: &Frame) -> Input {
        let walks = self.server.walks_of(frame);
        Input { walks, frame: Frame { moves: Vec::new(), ..frame.clone() } }
    }

    fn upkeep(&mut self, Input { walks, frame }: &Input) {
        let server = &mut self.server;
        if server.calls == Calls::Single {
            for (&handle, &position) in walks.handles.iter().zip(&walks.positions) {
                // The only error is a refused position.
                let _ = server.crowd.walk(handle, position);
            }
        } else {
            server.walk_all(walks);
        }
        frame.update_bodies(&mut server.crowd, &mut server.handles).expect(VALID);
        server.renew_areas(&frame.respawns);
        server.end_upkeep();
    }

    fn query(&mut self, Input { frame, .. }: &Input) -> u64 {
        self.answer(&frame.casts).wrapping_add(self.fly(frame))
    }

    fn report(&mut self, input: &Input, hit: &mut dyn FnMut(usize, u64)) {
        self.build_queries(&input.frame.casts);
        self.server.report(&self.queries, hit);
    }
}
