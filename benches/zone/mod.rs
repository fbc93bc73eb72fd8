//! A scene played on the library, for the benchmarks.

use hitmask::{Batch, Body, Crowd, Event, EventKind, Flights, Handle, Shape, Skill, Targeting};
use hitmask_scenes::{Frame, Scene, Simulation, TICK};
use std::time::{Duration, Instant};

pub struct Zone {
    pub crowd: Crowd,
    pub flights: Flights,
    pub now: Duration,
    /// By the number of the body.
    pub handles: Vec<Handle>,
    pub shot: Option<Skill>,
    simulation: Simulation,
    frame: Frame,
    skills: Vec<(Shape, Targeting)>,
    is_firing: Vec<bool>,
    batch: Batch,
    events: Vec<Event>,
}

impl Zone {
    pub fn new(scene: &Scene) -> Self {
        let simulation = Simulation::new(scene, 1).unwrap();
        let mut crowd = Crowd::with_capacity(scene.bodies);
        let insert = |body| crowd.insert(Body::from(body)).unwrap();
        Self {
            handles: simulation.bodies().iter().map(insert).collect(),
            skills: simulation.skills().iter().map(|skill| skill.build().unwrap()).collect(),
            shot: (scene.volley.guns > 0).then(|| scene.scaled_volley().build(TICK).unwrap()),
            is_firing: vec![false; scene.volley.guns],
            crowd,
            flights: Flights::new(),
            now: Duration::ZERO,
            simulation,
            frame: Frame::default(),
            batch: Batch::new(),
            events: Vec::new(),
        }
    }

    /// Plays a tick, and returns how long the library took.
    pub fn tick(&mut self) -> Duration {
        let Self { crowd, flights, frame, handles, .. } = self;
        self.simulation.advance(frame);
        let walks = frame.moves.iter().map(|step| (handles[step.body as usize], step.position));
        let (walkers, positions): (Vec<_>, Vec<_>) = walks.unzip();
        let queries: Vec<_> =
            frame.casts.iter().map(|cast| cast.query(&self.skills, handles).unwrap()).collect();

        let start = Instant::now();
        crowd.walk_columns(&walkers, &positions).unwrap();
        frame.update_bodies(crowd, handles).unwrap();
        crowd.batch(&queries, &mut self.batch);
        std::hint::black_box(self.batch.iter().flatten().fold(0, |sum, hit| sum ^ hit.id));
        if let Some(skill) = &self.shot {
            for shot in frame.fire(&mut self.is_firing) {
                flights.start(self.now, shot.cast(skill).tag(shot.gun.into())).unwrap();
            }
        }
        self.now += TICK;
        if !flights.is_empty() {
            flights.tick(crowd, self.now, &mut self.events).unwrap();
        } else if !crowd.history().is_zero() {
            crowd.end_tick_at(self.now).unwrap();
        }
        for event in self.events.drain(..) {
            if let (EventKind::End { .. }, Some(gun)) =
                (event.kind, self.is_firing.get_mut(event.tag as usize))
            {
                *gun = false;
            }
        }
        start.elapsed()
    }
}
