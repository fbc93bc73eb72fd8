//! Makes up a zone's ticks. None of this is timed.

use super::{Load, population};
use anyhow::Result;
use hitmask::{Crowd, Handle, Hits, Order, Pose, Shape};
use hitmask_scenes::{Body, Frame, Simulation};
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::f32::consts::TAU;

/// One use of one of the user's skills.
#[derive(Clone, Copy, Debug)]
pub struct OwnCast {
    pub skill: usize,
    pub pose: Pose,
    pub caster: Handle,
    pub target: Option<Handle>,
    pub seed: u64,
}

/// One tick, in the form in which a server would have it.
#[derive(Debug, Default)]
pub struct Input {
    /// Changes of flags, respawns, and the casts and shots of the built-in skills.
    pub frame: Frame,
    pub walkers: Vec<Handle>,
    pub destinations: Vec<[f32; 2]>,
    pub instant_casts: Vec<OwnCast>,
    pub lasting_casts: Vec<OwnCast>,
}

pub struct Feed<'a> {
    load: &'a Load,
    simulation: Simulation,
    dice: Pcg64Mcg,
    /// `None` with the built-in skills.
    weights: Option<WeightedIndex<f64>>,
    own_casts: usize,
    target_area: Shape,
    targets: Hits,
    is_first_tick: bool,
    input: Input,
}

impl<'a> Feed<'a> {
    pub fn new(load: &'a Load, bodies: usize, seed: u64) -> Result<Self> {
        // Another stream than the simulation's.
        let mut dice = Pcg64Mcg::seed_from_u64(seed ^ 0x5eed);
        let mut scene = load.scene_of(bodies);
        let weights = load.own_skills.iter().map(|skill| skill.weight);
        let weights = (weights.len() > 0).then(|| WeightedIndex::new(weights)).transpose()?;
        let own_casts = if weights.is_some() { std::mem::take(&mut scene.casts) } else { 0 };
        let simulation = if scene.is_real_zone() {
            Simulation::new(&scene, seed)?
        } else {
            Simulation::with_crowd(&scene, population::draw(load, &scene, seed, &mut dice)?, seed)?
        };
        Ok(Self {
            load,
            simulation,
            dice,
            weights,
            own_casts,
            target_area: Shape::circle(load.target_range)?,
            targets: Hits::new(),
            is_first_tick: true,
            input: Input::default(),
        })
    }

    /// Fills an empty crowd, and returns its handles by the bodies' numbers.
    pub fn populate(&self, crowd: &mut Crowd) -> Result<Vec<Handle>> {
        let bodies: Vec<_> = self.simulation.bodies().iter().map(Into::into).collect();
        let handles = crowd.insert_many(&bodies)?;
        self.simulation.set_up(crowd)?;
        Ok(handles)
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Makes up the next tick of this crowd, whose handles are listed by the bodies' numbers.
    pub fn advance(&mut self, crowd: &Crowd, handles: &[Handle]) -> Result<()> {
        let Input { frame, walkers, destinations, instant_casts, lasting_casts } = &mut self.input;
        self.simulation.advance(frame);
        walkers.clear();
        walkers.extend(frame.moves.iter().map(|step| handles[step.body as usize]));
        destinations.clear();
        destinations.extend(frame.moves.iter().map(|step| step.position));
        instant_casts.clear();
        lasting_casts.clear();

        // However rare a skill is, the warm-up must see how long it lasts.
        if std::mem::take(&mut self.is_first_tick) {
            for skill in 0..self.load.own_skills.len() {
                if !self.load.own_skills[skill].skill.is_instant() {
                    self.cast(skill, crowd, handles)?;
                }
            }
        }
        for _ in 0..self.own_casts {
            if let Some(skill) = self.weights.as_ref().map(|weights| self.dice.sample(weights)) {
                self.cast(skill, crowd, handles)?;
            }
        }
        Ok(())
    }

    /// A random body casts the skill, unless that needs a target and none is in range.
    fn cast(&mut self, number: usize, crowd: &Crowd, handles: &[Handle]) -> Result<()> {
        let skill = &self.load.own_skills[number].skill;
        let body = self.dice.random_range(0..handles.len());
        let (caster, Body { position, elevation, .. }) =
            (handles[body], self.simulation.bodies()[body]);
        let seed = self.dice.random();

        let (sin, cos) = self.dice.random_range(0.0..TAU).sin_cos();
        let distance = self.load.target_range * self.dice.random::<f32>().sqrt();
        let aim = [position[0] + distance * cos, position[1] + distance * sin];
        let mut pose = Pose::new(position).elevation(elevation).facing([cos, sin]).toward(aim);

        let mut target = None;
        if skill.needs_target() {
            let anyone = skill.targeting().hops(0, 0.0)?.order(Order::Random).max_targets(1);
            let query = self.target_area.at(pose)?.targeting(anyone).caster(caster).seed(seed);
            let Some(hit) = crowd.hits(&query, &mut self.targets).first() else { return Ok(()) };
            pose = crowd.get(hit.handle).map_or(pose, |body| pose.toward(body.position));
            target = Some(hit.handle);
        }
        let Input { instant_casts, lasting_casts, .. } = &mut self.input;
        let casts = if skill.is_instant() { instant_casts } else { lasting_casts };
        casts.push(OwnCast { skill: number, pose, caster, target, seed });
        Ok(())
    }
}
