//! hitmask in a plain scene: the queries are built beforehand, and all ids are read in one pass.

use super::server::{Calls, Server, Skills, VALID, Walks, add_ids};
use crate::engine::Engine;
use hitmask::{Backend, Body, EventKind, Query, Skill};
use hitmask_scenes::{Firing, Frame, Shot, Simulation};

pub struct Plain {
    server: Server,
    /// Guns that have been handed out so far, and those of them with no shot in flight.
    guns: usize,
    idle_guns: Vec<usize>,
}

pub struct Input<'s> {
    walks: Walks,
    respawns: Vec<(usize, Body)>,
    queries: Vec<Query<'s>>,
    shots: Vec<Shot>,
    shot: Option<&'s Skill>,
}

impl Plain {
    pub fn new(start: &Simulation, backend: Backend, calls: Calls) -> Self {
        assert_eq!(start.scene().volley.firing, Firing::AtWill, "shots are looked up by gun");
        Self { server: Server::new(start, backend, calls), guns: 0, idle_guns: Vec::new() }
    }

    fn fly(&mut self, skill: &Skill, shots: &[Shot]) -> u64 {
        self.idle_guns.extend(self.guns..shots.len());
        self.guns = shots.len();
        let mut sum = 0_u64;
        for event in self.server.fly(skill, self.idle_guns.drain(..).map(|gun| &shots[gun])) {
            match event.kind {
                EventKind::Hit { body, .. } => sum = sum.wrapping_add(body.id),
                _ => self.idle_guns.push(event.tag as usize),
            }
        }
        sum
    }
}

impl Engine for Plain {
    type Skills = Skills;
    type Input<'s> = Input<'s>;

    fn load_skills(start: &Simulation) -> Skills {
        Skills::new(start)
    }

    fn prepare<'s>(&self, skills: &'s Skills, frame: &Frame) -> Input<'s> {
        Input {
            walks: self.server.walks_of(frame),
            respawns: frame
                .respawns
                .iter()
                .map(|new| (new.body as usize, (&new.successor).into()))
                .collect(),
            queries: frame
                .casts
                .iter()
                .map(|cast| cast.query(&skills.instant, &self.server.handles).expect(VALID))
                .collect(),
            shots: frame.shots.clone(),
            shot: skills.shot.as_ref(),
        }
    }

    fn upkeep(&mut self, input: &Input) {
        self.server.walk_all(&input.walks);
        let Server { crowd, handles, .. } = &mut self.server;
        for &(number, successor) in &input.respawns {
            crowd.remove(handles[number]).expect(VALID);
            handles[number] = crowd.insert(successor).expect(VALID);
        }
        self.server.end_upkeep();
    }

    fn query(&mut self, input: &Input) -> u64 {
        let flown = input.shot.map_or(0, |skill| self.fly(skill, &input.shots));
        let server = &mut self.server;
        if server.calls == Calls::Single {
            let ask = |sum, query| add_ids(sum, server.crowd.hits(query, &mut server.hits));
            return input.queries.iter().fold(flown, ask);
        }
        server.ask_all(&input.queries);
        add_ids(flown, server.batch.flat())
    }

    fn report(&mut self, input: &Input, hit: &mut dyn FnMut(usize, u64)) {
        self.server.report(&input.queries, hit);
    }
}
