//! hitmask in a tick scene. In a real zone, building the queries is timed, and each hit is read with its
//! cast. In a plain scene they are built beforehand, and all ids are read in one pass.

use crate::engine::{Engine, crossing, with_cast};
use hitmask::{Backend, Cast, Event, EventKind, Hit, Skill};
use hitmask_scenes::{Calls, Frame, Server, Simulation, Walks};

pub const VALID: &str = "a scene holds only good values";

pub struct Ours {
    server: Server,
    is_real_zone: bool,
    /// Never freed, so that `queries` can borrow them and yet be reused from tick to tick.
    skills: &'static [Skill],
    queries: Vec<Cast<'static>>,
}

pub struct Input {
    walks: Walks,
    /// The frame without its moves.
    frame: Frame,
    /// The prebuilt queries of a plain scene.
    queries: Vec<Cast<'static>>,
}

impl Ours {
    pub fn new(start: &Simulation, backend: Backend, calls: Calls) -> Self {
        Self {
            server: Server::new(start, backend, calls).expect(VALID),
            is_real_zone: start.scene().is_real_zone(),
            skills: Vec::from_iter(start.skills().iter().map(|skill| skill.build().expect(VALID)))
                .leak(),
            queries: Vec::new(),
        }
    }
}

impl Engine for Ours {
    type Skills = ();
    type Input<'s> = Input;

    fn load_skills(_: &Simulation) {}

    fn prepare(&self, (): &(), frame: &Frame) -> Input {
        let casts = frame.casts.iter().filter(|_| !self.is_real_zone);
        Input {
            walks: self.server.walks_of(frame),
            frame: Frame { moves: Vec::new(), ..frame.clone() },
            queries: casts.map(|cast| cast.cast(self.skills, &[])).collect(),
        }
    }

    fn upkeep(&mut self, input: &Input) {
        self.server.keep_up(&input.walks, &input.frame).expect(VALID);
    }

    fn query(&mut self, Input { frame, queries, .. }: &Input) -> u64 {
        let server = &mut self.server;
        let is_real_zone = self.is_real_zone;
        let mut sum = 0_u64;
        let mut add = |cast, ids| {
            sum = sum.wrapping_add(if is_real_zone { with_cast(cast, ids) } else { ids })
        };
        let (guns, _) = server.guns_and_areas();
        let read = |event: &Event| {
            outcome(event, guns)
                .into_iter()
                .for_each(|(number, id)| add(frame.casts.len() + number, id))
        };
        server.fly(frame, read).expect(VALID);
        if is_real_zone {
            self.queries.clear();
            self.queries
                .extend(frame.casts.iter().map(|cast| cast.cast(self.skills, &server.handles)));
            server.ask(&self.queries, |cast, hits| add(cast, add_ids(hits))).expect(VALID);
        } else if server.calls == Calls::Single {
            server.ask(queries, |cast, hits| add(cast, add_ids(hits))).expect(VALID);
        } else {
            server.ask(queries, |_, _| {}).expect(VALID);
            add(0, add_ids(server.batch.flat()));
        }
        sum
    }

    fn report(&mut self, input: &Input, hit: &mut dyn FnMut(usize, u64)) {
        let server = &mut self.server;
        let queries = if self.is_real_zone { &self.queries } else { &input.queries };
        let mut report = |cast, hits: &[Hit]| hits.iter().for_each(|found| hit(cast, found.id));
        match server.calls {
            Calls::Single => server.ask(queries, report).expect(VALID),
            _ => server.batch.iter().enumerate().for_each(|(cast, hits)| report(cast, hits)),
        }
        let outcomes =
            server.events.iter().filter_map(|event| outcome(event, server.guns_and_areas().0));
        outcomes.for_each(|(number, id)| hit(queries.len() + number, id));
    }
}

/// A hit, an entry or an exit: its number, counting from the first gun's, and the body's id.
#[inline(always)]
fn outcome(event: &Event, guns: usize) -> Option<(usize, u64)> {
    let (body, is_exit) = match event.kind {
        EventKind::Hit { body, .. } => (body, false),
        EventKind::Exit { body, .. } => (body, true),
        _ => return None,
    };
    let tag = event.tag as usize;
    Some((tag.checked_sub(guns).map_or(tag, |area| guns + crossing(area, is_exit)), body.id))
}

fn add_ids(hits: &[Hit]) -> u64 {
    hits.iter().fold(0, |sum, hit| sum.wrapping_add(hit.id))
}
