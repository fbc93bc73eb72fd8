//! Plays a scene.

use crate::body::id_of_birth;
use crate::check::require;
use crate::fronts::Fronts;
use crate::random::Random;
use crate::walkers::Walkers;
use crate::{Area, Areas, Wall, armies, crowd, maps};
use crate::{Body, Cast, FlagChange, Frame, HealthChange, Respawn, Scene, SceneError, Shot, Skill};

/// A scene in progress. A clone plays the same ticks as its original.
#[derive(Clone, Debug)]
pub struct Simulation {
    scene: Scene,
    rng: Random,
    skills: Vec<Skill>,
    bodies: Vec<Body>,
    walls: Vec<Wall>,
    areas: Vec<Area>,
    movement: Movement,
    layers_in_use: u64,
    births: u64,
    ticks: usize,
}

#[derive(Clone, Debug)]
enum Movement {
    Walkers(Walkers),
    Fronts(Fronts),
}

impl Simulation {
    /// Draws the scene's crowd, skills and walls.
    pub fn new(scene: &Scene, seed: u64) -> Result<Self, SceneError> {
        scene.check()?;
        // A separate stream from the ticks', so that a body's position is independent of its walk.
        let rng = &mut Random::new(!seed);
        let Some(armies) = &scene.armies else {
            return Self::with_crowd(scene, crowd::draw(scene, rng), seed);
        };
        let (bodies, fronts) = crowd::draw_armies(scene, armies, rng);
        Ok(Self::start(scene.clone(), bodies, Some(fronts), seed))
    }

    /// Plays a plain scene on the caller's bodies, which may stand anywhere and are not scaled.
    /// What the scene says of the crowd's number, map, clusters, radii and layers is ignored.
    pub fn with_crowd(scene: &Scene, bodies: Vec<Body>, seed: u64) -> Result<Self, SceneError> {
        require("armies", !scene.is_real_zone(), "left out where the crowd is given")?;
        let scene = Scene { bodies: bodies.len(), ..scene.clone() };
        scene.check()?;
        Ok(Self::start(scene, bodies, None, seed))
    }

    fn start(scene: Scene, bodies: Vec<Body>, fronts: Option<Fronts>, seed: u64) -> Self {
        let mut rng = Random::new(seed);
        let mut skills = scene.skills.draw(scene.scale, &mut rng);
        if let Some(armies) = &scene.armies {
            armies.adapt(&mut skills, &mut rng);
        }
        let walls = if scene.has_walls() { maps::rooms(scene.map_side, seed) } else { Vec::new() };
        let scaled = |wall: Wall| wall.map(|end| end.map(|v| v * scene.scale));
        let layers_in_use = bodies.iter().fold(0, |layers, body| layers | body.layers);
        Self {
            areas: assign_areas(&scene, &bodies, layers_in_use),
            movement: match fronts {
                Some(fronts) => Movement::Fronts(fronts),
                None => Movement::Walkers(Walkers::new(&scene, &bodies, &mut rng)),
            },
            layers_in_use,
            births: bodies.len() as u64,
            ticks: 0,
            walls: walls.into_iter().map(scaled).collect(),
            scene,
            rng,
            skills,
            bodies,
        }
    }

    /// The description. Its lengths are not yet multiplied by its `scale`; those of all other
    /// methods are.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The bodies as they now stand, by number.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The map's walls, if it has any.
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    /// The views, and then the aggro ranges. Area `i` is carried by body `i` modulo the number of
    /// bodies. All are empty before the first tick.
    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// The table that [`Cast::skill`] points into.
    pub fn skills(&self) -> &[Skill] {
        &self.skills
    }

    /// Overwrites `frame` with the next tick. Only a frame's first filling allocates.
    pub fn advance(&mut self, frame: &mut Frame) {
        let Frame { moves, flag_changes, health_changes, respawns, casts, shots } = frame;
        moves.clear();
        flag_changes.clear();
        health_changes.clear();
        respawns.clear();
        casts.clear();
        shots.clear();
        // Shots leave at the start of the tick, before anyone has moved.
        shots.reserve(self.scene.volley.guns);
        shots.extend(self.scene.volley.guns_offered(self.ticks).map(|gun| self.shot(gun as u32)));
        let Self { scene, bodies, rng, .. } = self;
        match &mut self.movement {
            Movement::Walkers(walkers) => walkers.walk(bodies, rng, moves),
            Movement::Fronts(fronts) => fronts.march(scene, bodies, rng, moves),
        }
        self.change_flags(flag_changes);
        self.change_health(health_changes);
        self.respawn(respawns);
        casts.extend((0..self.scene.casts).map(|_| self.cast()));
        self.ticks += 1;
    }

    fn shot(&mut self, gun: u32) -> Shot {
        let Body { position, layers, .. } = *self.rng.pick(&self.bodies);
        let facing = self.rng.direction();
        let (any_of, none_of) = if self.scene.is_real_zone() {
            armies::attack_filter(layers)
        } else {
            (self.enemies_of(layers), 0)
        };
        Shot { gun, position, facing, any_of, none_of }
    }

    fn change_flags(&mut self, changes: &mut Vec<FlagChange>) {
        let Some(armies) = &self.scene.armies else { return };
        let count = self.scene.count(armies.flag_change_share);
        self.rng.choose(count, self.bodies.len(), |rng, number| {
            let layers = &mut self.bodies[number].layers;
            *layers = armies::with_new_flags(*layers, rng);
            changes.push(FlagChange { body: number as u32, layers: *layers });
        });
    }

    fn change_health(&mut self, changes: &mut Vec<HealthChange>) {
        let Some(parties) = self.scene.parties() else { return };
        let count = self.scene.count(parties.health_change_share);
        self.rng.choose(count, self.bodies.len(), |rng, number| {
            let health = rng.within(armies::HEALTH);
            self.bodies[number].health = health;
            changes.push(HealthChange { body: number as u32, health });
        });
    }

    fn respawn(&mut self, respawns: &mut Vec<Respawn>) {
        let deaths = self.scene.count(self.scene.churn_share);
        self.rng.choose(deaths, self.bodies.len(), |rng, number| {
            let body = &mut self.bodies[number];
            body.id = id_of_birth(self.births);
            body.position = match &mut self.movement {
                Movement::Walkers(walkers) => walkers.rehome(number as u32, rng),
                Movement::Fronts(fronts) => fronts.assign_post(&self.scene, number, rng),
            };
            self.births += 1;
            respawns.push(Respawn { body: number as u32, successor: *body });
        });
    }

    fn cast(&mut self) -> Cast {
        let caster = self.rng.below(self.bodies.len());
        let Body { position, elevation, layers, .. } = self.bodies[caster];
        let skill = self.rng.below(self.skills.len());
        let facing = self.rng.direction();
        let caster = self.scene.is_real_zone().then_some(caster as u32);
        let (any_of, none_of) = match &self.scene.armies {
            Some(armies) => armies.skill_filter(skill, layers),
            None => (self.enemies_of(layers), 0),
        };
        let lag_ms =
            self.scene.lag().map_or(0, |lag| self.rng.below(usize::from(lag.max_ms) + 1) as u16);
        Cast { skill, position, facing, elevation, any_of, none_of, caster, lag_ms }
    }

    /// Draws up to `layers_hit` layers that are not a body's `own`. If there are no other layers,
    /// returns `own`.
    fn enemies_of(&mut self, own: u64) -> u64 {
        let mut layers = self.layers_in_use & !own;
        if layers == 0 {
            return own;
        }
        while layers.count_ones() > self.scene.layers_hit {
            let spared = self.rng.below(layers.count_ones() as usize);
            let from_spared = (0..spared).fold(layers, |rest, _| rest & (rest - 1));
            layers ^= 1 << from_spared.trailing_zeros();
        }
        layers
    }
}

/// The views, and then the aggro ranges. Without armies nobody hides, and a foe is in a layer that
/// the carrier is not in; if there is no such layer, everyone is.
fn assign_areas(scene: &Scene, bodies: &[Body], layers_in_use: u64) -> Vec<Area> {
    let Areas { views, aggro } = scene.areas;
    let [view_count, aggro_count] = scene.area_counts();
    let area = |number: usize| {
        let carrier = number % bodies.len();
        let is_view = number < view_count;
        let layers = bodies[carrier].layers;
        let (any_of, none_of) = match (scene.is_real_zone(), is_view) {
            (true, true) => armies::VIEW_FILTER,
            (true, false) => armies::attack_filter(layers),
            (false, true) => (0, 0),
            (false, false) => (layers_in_use & !layers, 0),
        };
        let range = scene.scale * if is_view { views.range } else { aggro.range };
        Area { carrier: carrier as u32, is_view, range, any_of, none_of }
    };
    (0..view_count + aggro_count).map(area).collect()
}
