//! A scene played on the library, for the benchmarks.

use hitmask::{Backend, Skill};
use hitmask_scenes::{Calls, Frame, Scene, Server, Simulation};
use std::hint::black_box;
use std::time::{Duration, Instant};

pub struct Zone {
    pub server: Server,
    simulation: Simulation,
    frame: Frame,
    skills: Vec<Skill>,
}

impl Zone {
    pub fn new(scene: &Scene) -> Self {
        let simulation = Simulation::new(scene, 1).unwrap();
        Self {
            server: Server::new(&simulation, Backend::default(), Calls::Batch).unwrap(),
            skills: simulation.skills().iter().map(|skill| skill.build().unwrap()).collect(),
            simulation,
            frame: Frame::default(),
        }
    }

    /// Plays a tick, and returns how long the library took.
    pub fn tick(&mut self) -> Duration {
        let Self { server, frame, .. } = self;
        self.simulation.advance(frame);
        let walks = server.walks_of(frame);
        let queries = frame.casts.iter().map(|cast| cast.cast(&self.skills, &server.handles));
        let queries: Vec<_> = queries.collect();

        let (start, mut ids) = (Instant::now(), 0);
        server.keep_up(&walks, frame).unwrap();
        server.fly(frame, |_| {}).unwrap();
        server.ask(&queries, |_, hits| hits.iter().for_each(|hit| ids ^= hit.id)).unwrap();
        black_box(ids);
        start.elapsed()
    }
}
