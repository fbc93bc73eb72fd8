//! Generates the input of a zone's ticks. None of this is timed.

use super::Load;
use super::population;
use super::skills::UserSkill;
use super::zone_body::ZoneBody;
use anyhow::Result;
use hitmask::{Backend, Crowd, Handle, Hits, HitsTarget, Order, Pose, Shape, Targeting, Zone};
use hitmask_scenes::{Body, Calls, Frame, Respawn, Server, Simulation, Walks};
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::f32::consts::TAU;
use std::time::Duration;

/// One use of one of the user's skills.
#[derive(Clone, Copy, Debug)]
pub struct UserCast {
    pub skill: usize,
    pub pose: Pose,
    pub caster: Handle,
    pub target: Option<Handle>,
    pub seed: u64,
    pub rewind: Duration,
}

/// One tick, in the form in which a server would have it.
#[derive(Debug, Default)]
pub struct TickInput {
    /// Changes of flags, respawns, and the casts and shots of the built-in skills.
    pub frame: Frame,
    /// With the user's skills, the frame's respawns are moved here: those bodies have attributes
    /// that the frame does not know, and a respawned body must keep them.
    pub respawns: Vec<Respawn>,
    pub walks: Walks,
    pub instant_casts: Vec<UserCast>,
    pub lasting_casts: Vec<UserCast>,
}

pub struct TickGenerator<'a> {
    load: &'a Load,
    simulation: Simulation,
    /// The bodies, until `start_server` moves them into a crowd.
    initial_bodies: Vec<ZoneBody>,
    rng: Pcg64Mcg,
    /// `None` with the built-in skills.
    weights: Option<WeightedIndex<f64>>,
    user_casts: usize,
    target_area: Shape,
    targets: Hits,
    is_first_tick: bool,
    input: TickInput,
}

impl<'a> TickGenerator<'a> {
    pub fn new(load: &'a Load, bodies: usize, seed: u64) -> Result<Self> {
        // Another stream than the simulation's.
        let mut rng = Pcg64Mcg::seed_from_u64(seed ^ 0x5eed);
        let mut scene = load.scene_of(bodies);
        let weights = load.user_skills.iter().map(|skill| skill.weight);
        let weights = (weights.len() > 0).then(|| WeightedIndex::new(weights)).transpose()?;
        let user_casts = if weights.is_some() { std::mem::take(&mut scene.casts) } else { 0 };
        let (simulation, initial_bodies) = if scene.is_real_zone() {
            let simulation = Simulation::new(&scene, seed)?;
            let bodies = simulation.bodies().iter().map(hitmask::Body::from);
            let initial_bodies = bodies.map(ZoneBody::from).collect();
            (simulation, initial_bodies)
        } else {
            let initial_bodies = population::generate(load, &scene, seed, &mut rng)?;
            let bodies = initial_bodies.iter().map(ZoneBody::simulated).collect();
            (Simulation::with_crowd(&scene, bodies, seed)?, initial_bodies)
        };
        Ok(Self {
            load,
            simulation,
            initial_bodies,
            rng,
            weights,
            user_casts,
            target_area: Shape::circle(load.target_range)?,
            targets: Hits::new(),
            is_first_tick: true,
            input: TickInput::default(),
        })
    }

    /// The zone before its first tick.
    pub fn start_server(&mut self, backend: Backend) -> Result<Server> {
        let mut zone = Zone::default();
        zone.set_backend(backend)?;
        let initial_bodies = std::mem::take(&mut self.initial_bodies);
        let handles = zone.insert_many(&Vec::from_iter(initial_bodies.iter().map(|it| it.body)))?;
        for (&handle, ZoneBody { parts, .. }) in handles.iter().zip(&initial_bodies) {
            parts.iter().try_for_each(|parts| zone.set_parts(handle, parts))?;
        }
        zone.keep_history(self.load.history)?;
        self.simulation.set_up(&mut zone)?;
        self.load.walls.iter().try_for_each(|walls| walls.add_to(&mut zone))?;
        let mut server =
            Server::with_zone(&self.simulation, zone, handles, self.load.tick, Calls::Batch)?;
        server.has_flights |= self.load.user_skills.iter().any(|own| !own.skill.is_instant());
        Ok(server)
    }

    pub fn input(&self) -> &TickInput {
        &self.input
    }

    /// Generates the next tick's input.
    pub fn advance(&mut self, server @ Server { zone, handles, .. }: &Server) -> Result<()> {
        let crowd = zone.crowd();
        let TickInput { frame, respawns, walks, instant_casts, lasting_casts } = &mut self.input;
        self.simulation.advance(frame);
        if self.weights.is_some() {
            std::mem::swap(respawns, &mut frame.respawns);
            frame.respawns.clear();
        }
        if self.load.most_lag_ms > 0 {
            for cast in &mut frame.casts {
                cast.lag_ms = self.rng.random_range(0..=self.load.most_lag_ms);
            }
        }
        *walks = server.walks_of(frame);
        instant_casts.clear();
        lasting_casts.clear();

        // However rare a skill is, the warm-up must see how long it lasts.
        if std::mem::take(&mut self.is_first_tick) {
            for skill in 0..self.load.user_skills.len() {
                let own = &self.load.user_skills[skill];
                if own.weight > 0.0 && !own.skill.is_instant() {
                    self.cast(skill, crowd, handles)?;
                }
            }
        }
        for _ in 0..self.user_casts {
            if let Some(skill) = self.weights.as_ref().map(|weights| self.rng.sample(weights)) {
                self.cast(skill, crowd, handles)?;
            }
        }
        Ok(())
    }

    /// A random body casts the skill, unless that needs a target and none is in range.
    fn cast(&mut self, number: usize, crowd: &Crowd, handles: &[Handle]) -> Result<()> {
        let UserSkill { skill, spec, .. } = &self.load.user_skills[number];
        let body = self.rng.random_range(0..handles.len());
        let caster = handles[body];
        let Body { position, elevation, .. } = self.simulation.bodies()[body];
        let seed = self.rng.random();

        let (sin, cos) = self.rng.random_range(0.0..TAU).sin_cos();
        let distance = self.load.target_range * self.rng.random::<f32>().sqrt();
        let aim = [position[0] + distance * cos, position[1] + distance * sin];
        let mut pose = Pose::new(position).elevation(elevation).facing([cos, sin]).toward(aim);

        let mut target = None;
        if skill.needs_target() || spec.hits_target.is_some_and(|it| it != HitsTarget::IfTouched) {
            let anyone = Targeting::new().hops(0, 0.0)?.order(Order::Random).max_targets(1);
            let query = self.target_area.at(pose)?.targeting_of(skill).targeting(anyone);
            let hits = crowd.hits(&query.caster(caster).seed(seed), &mut self.targets);
            target = hits.first().map(|hit| hit.handle);
            match target.and_then(|target| crowd.get(target)) {
                Some(body) => pose = pose.toward(body.position),
                None if skill.needs_target() => return Ok(()),
                None => {}
            }
        }
        let rewind = Duration::from_millis(match self.load.most_lag_ms {
            0 => 0,
            most => self.rng.random_range(0..=most).into(),
        });
        let TickInput { instant_casts, lasting_casts, .. } = &mut self.input;
        let casts = if skill.is_instant() { instant_casts } else { lasting_casts };
        casts.push(UserCast { skill: number, pose, caster, target, seed, rewind });
        Ok(())
    }
}
