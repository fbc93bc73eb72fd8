//! A small zone server on `hecs` and `glam`, where the ground is the x-z plane and y is up: a melee
//! cone, a heal for the three weakest allies, a fireball with a blast, an aura, and a wall that
//! stops them all.
//!
//! `cargo run --example ecs_server`

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use hecs::{Entity, World};
use hitmask::{
    Answer, Body, Crowd, Event, EventKind, Flights, Handle, Hit, Hits, Layers, Map, Pose, Rehit,
    Shape, Skill, Targeting, Trigger, Wall,
};
use std::time::Duration;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const TICK: Duration = Duration::from_millis(50);
const HEROES: Layers = Layers::from_bits(1);
const MONSTERS: Layers = Layers::from_bits(2);

/// The number by which events name the aura.
const FROST: u32 = 1;

struct Position(Vec3);
struct Health(f32);
/// A monster's speed, which the frost aura halves.
struct Speed(f32);

struct Skills {
    cleave: Shape,
    heal: Shape,
    fireball: Skill,
    frost: Skill,
}

impl Skills {
    fn new() -> Result<Self> {
        let foes = Targeting::new().any_of(MONSTERS).above(3.0)?.below(3.0)?;
        let blast = Skill::still(Shape::circle(4.0)?).targeting(foes).build()?;
        Ok(Self {
            cleave: Shape::sector(4.0, 100.0)?,
            heal: Shape::circle(15.0)?,
            fireball: Skill::straight(Shape::circle(0.5)?, 30.0, 40.0)
                .targeting(foes.max_targets(1))
                .then(Trigger::End, &blast, Duration::ZERO)
                .build()?,
            frost: Skill::still(Shape::circle(8.0)?)
                .targeting(foes)
                .number(FROST)
                .until_cancelled()
                .rehit(Rehit::Reentry)
                .build()?,
        })
    }
}

/// A body's id is its entity, so a hit leads straight back into the world.
fn entity(hit: Hit) -> Entity {
    Entity::from_bits(hit.id).expect("every id is an entity")
}

#[derive(Default)]
struct Zone {
    world: World,
    crowd: Crowd,
    flights: Flights,
    hits: Hits,
    events: Vec<Event>,
    slain: u32,
    shots_at_the_wall: u32,
}

impl Zone {
    fn spawn(&mut self, at: Vec3, team: Layers, health: f32) -> Result<Entity> {
        let entity = self.world.spawn((Position(at), Health(health)));
        let body = Body::new(entity.to_bits().get(), at.xz()).elevation(at.y);
        let handle = self.crowd.insert(body.radius(0.6).layers(team))?;
        self.world.insert_one(entity, handle)?;
        Ok(entity)
    }

    fn ground(&self, entity: Entity) -> Vec2 {
        self.world.get::<&Position>(entity).map_or(Vec2::ZERO, |at| at.0.xz())
    }

    fn walk(&mut self) -> Result {
        for (position, speed) in self.world.query_mut::<(&mut Position, &Speed)>() {
            position.0 -= position.0.clamp_length_max(speed.0 * TICK.as_secs_f32());
        }
        let bodies = self.world.query_mut::<(&Handle, &Position)>();
        Ok(self.crowd.walk_many(bodies.into_iter().map(|(&body, at)| (body, at.0.xz())))?)
    }

    fn cleave(&mut self, skills: &Skills, pose: Pose) -> Result {
        let query = skills.cleave.at(pose)?.targeting(Targeting::new().any_of(MONSTERS));
        for &hit in self.crowd.hits(&query, &mut self.hits) {
            self.world.get::<&mut Health>(entity(hit))?.0 -= 25.0;
        }
        Ok(())
    }

    fn heal(&mut self, skills: &Skills, from: Vec2) -> Result {
        let Self { world, crowd, hits, .. } = self;
        let query = skills.heal.at(from)?.targeting(Targeting::new().any_of(HEROES).max_targets(3));
        let health = |hit| world.get::<&Health>(entity(hit)).map_or(f32::MAX, |health| health.0);
        for &hit in crowd.hits_by_key(&query, hits, health, |_| true) {
            world.get::<&mut Health>(entity(hit))?.0 += 5.0;
        }
        Ok(())
    }

    fn fly(&mut self, now: Duration) -> Result {
        let Self { world, crowd, flights, events, .. } = self;
        // Damage is dealt in the callback, so that no shot is spent on a monster that just fell.
        flights.tick_with(crowd, now, events, |strike| {
            let Ok(mut health) = world.get::<&mut Health>(entity(strike.body)) else {
                return Answer::Pass;
            };
            if health.0 <= 0.0 {
                return Answer::Pass;
            }
            health.0 -= if strike.skill == FROST { 0.0 } else { 30.0 };
            Answer::Hit
        })?;
        for event in events.iter() {
            let (body, factor) = match (event.skill, event.kind) {
                (_, EventKind::Wall { .. }) => {
                    self.shots_at_the_wall += 1;
                    continue;
                }
                (FROST, EventKind::Hit { body, .. }) => (body, 0.5),
                (FROST, EventKind::Exit { body, .. }) => (body, 2.0),
                _ => continue,
            };
            // An exit may be that of a monster that is gone.
            if let Ok(mut speed) = world.get::<&mut Speed>(entity(body)) {
                speed.0 *= factor;
            }
        }
        Ok(())
    }

    fn bury(&mut self) -> Result {
        let all = self.world.query_mut::<(Entity, &Handle, &Health)>().into_iter();
        let dead: Vec<_> = all
            .filter(|(.., health)| health.0 <= 0.0)
            .map(|(entity, &body, _)| (entity, body))
            .collect();
        for (entity, body) in dead {
            self.world.despawn(entity)?;
            self.crowd.remove(body)?;
            self.slain += 1;
        }
        Ok(())
    }
}

fn main() -> Result {
    let (skills, mut zone) = (Skills::new()?, Zone::default());
    zone.crowd.set_map(Map::new([Wall::new(1, [12.0, 2.0], [12.0, 20.0])])?);
    let hero = |i| zone.spawn(vec3(i as f32 - 2.0, 0.0, 0.0), HEROES, 20.0 * (i + 1) as f32);
    let heroes = (0..5).map(hero).collect::<Result<Vec<_>>>()?;
    let mage = *zone.world.get::<&Handle>(heroes[2])?;
    zone.flights.start(Duration::ZERO, skills.frost.at([0.0, 0.0]).carried_by(mage))?;

    for tick in 1..=600 {
        let now = TICK * tick;
        let gate = Vec2::from_angle((tick / 40) as f32 * 2.4) * 30.0;
        if tick % 4 == 0 {
            let monster = zone.spawn(vec3(gate.x, 0.0, gate.y), MONSTERS, 100.0)?;
            zone.world.insert_one(monster, Speed(6.0))?;
        }
        zone.walk()?;
        if tick % 10 == 0 {
            zone.cleave(&skills, Pose::new(zone.ground(heroes[0])).facing_rad(tick as f32))?;
            zone.heal(&skills, zone.ground(heroes[1]))?;
            let aim = Pose::new(zone.ground(heroes[2])).toward(gate);
            zone.flights.start(now, skills.fireball.at(aim))?;
        }
        zone.fly(now)?;
        zone.bury()?;
    }
    let health = |&hero| Ok(zone.world.get::<&Health>(hero)?.0);
    let health = heroes.iter().map(health).collect::<Result<Vec<_>>>()?;
    println!("{} monsters slain; the heroes' health is {health:?}", zone.slain);
    println!("the wall stopped {} fireballs", zone.shots_at_the_wall);
    Ok(())
}
