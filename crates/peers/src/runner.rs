//! Runs an engine through a turn under the clock, and hides its types from the rest.

use crate::engine::Engine;
use hitmask_scenes::{Frame, Simulation};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// How many ticks an engine runs before the next takes over: enough to warm its caches, and few
/// enough that a noisy neighbour slows all engines alike.
pub const TURN: usize = 8;

pub type Turn = [Frame; TURN];

pub fn refill(turn: &mut Turn, simulation: &mut Simulation) {
    turn.iter_mut().for_each(|frame| simulation.advance(frame));
}

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub upkeep: Duration,
    pub query: Duration,
}

impl Timing {
    pub fn total(&self) -> Duration {
        self.upkeep + self.query
    }
}

/// Lists a tick's hits, as [`Engine::report`] does.
pub type Hits<'a> = &'a mut dyn FnMut(&mut dyn FnMut(usize, u64));

/// A tick that has just been run.
pub struct Tick<'a> {
    /// Its place in the turn.
    pub number: usize,
    pub timing: Timing,
    /// What the timed step returned.
    pub checksum: u64,
    pub hits: Hits<'a>,
}

pub trait Runner {
    fn take_turn(&mut self, turn: &[Frame], observe: &mut dyn FnMut(Tick));
}

pub fn runner<E: Engine>(engine: E, start: &Simulation) -> Box<dyn Runner> {
    Box::new(EngineRunner { engine, skills: E::load_skills(start) })
}

struct EngineRunner<E: Engine> {
    engine: E,
    skills: E::Skills,
}

impl<E: Engine> Runner for EngineRunner<E> {
    fn take_turn(&mut self, turn: &[Frame], observe: &mut dyn FnMut(Tick)) {
        let Self { engine, skills } = self;
        let mut number = 0;
        for frames in turn.split_inclusive(|frame| !frame.respawns.is_empty()) {
            let inputs: Vec<_> = frames.iter().map(|frame| engine.prepare(skills, frame)).collect();
            for input in &inputs {
                let start = Instant::now();
                engine.upkeep(black_box(input));
                let upkeep = start.elapsed();
                let checksum = black_box(engine.query(black_box(input)));
                let query = start.elapsed() - upkeep;
                observe(Tick {
                    number,
                    timing: Timing { upkeep, query },
                    checksum,
                    hits: &mut |hit| engine.report(input, hit),
                });
                number += 1;
            }
        }
    }
}
