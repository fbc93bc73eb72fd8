//! Plays a scene.

use crate::dice::Dice;
use crate::walkers::Walkers;
use crate::{Body, Cast, Frame, Point, Respawn, Scene, SceneError, Shot, Skill, crowd};

/// A scene in progress. A clone plays the same ticks as its original.
#[derive(Clone, Debug)]
pub struct Simulation {
    scene: Scene,
    dice: Dice,
    skills: Vec<Skill>,
    bodies: Vec<Body>,
    walkers: Walkers,
    /// Where the first bodies stood. Newcomers appear near these, so that the clusters last.
    spawn_points: Vec<Point>,
    layers_in_use: u64,
    births: u64,
    ticks: usize,
}

impl Simulation {
    /// Draws the scene's crowd and skills.
    pub fn new(scene: &Scene, seed: u64) -> Result<Self, SceneError> {
        scene.check()?;
        // Another stream than the ticks', so that where a body stands says nothing of its walk.
        let bodies = crowd::draw(scene, &mut Dice::new(!seed));
        Self::with_crowd(scene, bodies, seed)
    }

    /// Plays the scene on the caller's bodies, which may stand anywhere and are not scaled.
    /// What the scene says of the crowd's number, map, clusters, radii and layers is ignored.
    pub fn with_crowd(scene: &Scene, bodies: Vec<Body>, seed: u64) -> Result<Self, SceneError> {
        let scene = Scene { bodies: bodies.len(), ..scene.clone() };
        scene.check()?;
        let mut dice = Dice::new(seed);
        Ok(Self {
            skills: scene.skills.draw(scene.scale, &mut dice),
            walkers: Walkers::new(&scene, &bodies, &mut dice),
            spawn_points: bodies.iter().map(|body| body.position).collect(),
            layers_in_use: bodies.iter().fold(0, |layers, body| layers | body.layers),
            births: bodies.len() as u64,
            ticks: 0,
            scene,
            dice,
            bodies,
        })
    }

    /// The description. Its lengths are not yet multiplied by its `scale`; all others here are.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The bodies as they now stand, by number.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The table that [`Cast::skill`] points into.
    pub fn skills(&self) -> &[Skill] {
        &self.skills
    }

    /// Overwrites `frame` with the next tick. Only a frame's first filling allocates.
    pub fn advance(&mut self, frame: &mut Frame) {
        self.ticks += 1;
        frame.moves.clear();
        frame.respawns.clear();
        frame.casts.clear();
        frame.shots.clear();
        // Shots leave at the start of the tick, before anyone has moved.
        self.offer_shots(&mut frame.shots);
        self.walkers.walk(&mut self.bodies, &mut self.dice, &mut frame.moves);
        self.respawn(&mut frame.respawns);
        frame.casts.extend((0..self.scene.casts).map(|_| self.cast()));
    }

    fn offer_shots(&mut self, shots: &mut Vec<Shot>) {
        let volley = self.scene.volley;
        let stagger = volley.ticks_in_flight() as usize;
        let manned = (volley.guns * self.ticks.min(stagger)).div_ceil(stagger);
        shots.reserve(volley.guns);
        shots.extend((0..manned).map(|_| {
            let gunner = *self.dice.pick(&self.bodies);
            Shot {
                position: gunner.position,
                facing: self.dice.direction(),
                any_of: self.enemies_of(&gunner),
            }
        }));
    }

    fn respawn(&mut self, respawns: &mut Vec<Respawn>) {
        let deaths = self.scene.count(self.scene.churn_share);
        self.dice.choose(deaths, self.bodies.len(), |dice, number| {
            let spawn_point = *dice.pick(&self.spawn_points);
            let body = &mut self.bodies[number];
            body.id = crowd::id_of_birth(self.births);
            body.position = dice.near(spawn_point, self.scene.leash * self.scene.scale);
            self.births += 1;
            self.walkers.rehome(number as u32, body.position);
            respawns.push(Respawn { body: number as u32, successor: *body });
        });
    }

    fn cast(&mut self) -> Cast {
        let caster = *self.dice.pick(&self.bodies);
        Cast {
            skill: self.dice.below(self.skills.len()),
            position: caster.position,
            facing: self.dice.direction(),
            elevation: caster.elevation,
            any_of: self.enemies_of(&caster),
        }
    }

    /// Some of the layers that `body` is not in; its own, if there are no others.
    fn enemies_of(&mut self, body: &Body) -> u64 {
        let mut layers = self.layers_in_use & !body.layers;
        if layers == 0 {
            return body.layers;
        }
        while layers.count_ones() > self.scene.layers_hit {
            let spared = self.dice.below(layers.count_ones() as usize);
            let from_spared = (0..spared).fold(layers, |rest, _| rest & (rest - 1));
            layers ^= 1 << from_spared.trailing_zeros();
        }
        layers
    }
}
