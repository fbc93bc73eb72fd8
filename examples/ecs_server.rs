//! A small zone server on `hecs` and `glam`, where the ground is the x-z plane and y is up: a melee
//! cone, a heal for the three weakest allies, a fireball with a blast, an aura, and a wall that
//! blocks the line of sight.
//!
//! `cargo run --example ecs_server`

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use hecs::{Entity, World};
use hitmask::{
    Answer, Body, Crowd, Ending, Event, EventKind, Flights, Handle, Hit, Hits, Layers, Pose, Rehit,
    Shape, Skill, Targeting,
};
use std::time::Duration;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const TICK: Duration = Duration::from_millis(50);
const HEROES: Layers = Layers::from_bits(1);
const MONSTERS: Layers = Layers::from_bits(2);

/// Tags, by which an event says which skill it belongs to.
const FIREBALL: u64 = 0;
const BLAST: u64 = 1;
const FROST: u64 = 2;

struct Position(Vec3);
struct Health(f32);
/// A monster's speed, which the frost aura halves.
struct Speed(f32);

struct Skills {
    cleave: Shape,
    heal: Shape,
    fireball: Skill,
    blast: Skill,
    frost: Skill,
}

impl Skills {
    fn new() -> Result<Self> {
        let foes = Targeting::new().any_of(MONSTERS).above(3.0)?.below(3.0)?;
        Ok(Self {
            cleave: Shape::sector(4.0, 100.0)?,
            heal: Shape::circle(15.0)?,
            fireball: Skill::straight(Shape::circle(0.5)?, 30.0, 40.0)
                .targeting(foes.max_targets(1))
                .build()?,
            blast: Skill::still(Shape::circle(4.0)?).targeting(foes).build()?,
            frost: Skill::still(Shape::circle(8.0)?)
                .targeting(foes)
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

/// One wall, along x = 12 from z = 2 to z = 20.
fn is_in_sight(from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
    let (from, to) = (from.into(), to.into());
    let share = (12.0 - from.x) / (to.x - from.x);
    !((0.0..=1.0).contains(&share) && (2.0..=20.0).contains(&from.lerp(to, share).y))
}

#[derive(Default)]
struct Zone {
    world: World,
    crowd: Crowd,
    flights: Flights,
    hits: Hits,
    events: Vec<Event>,
    slain: u32,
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
        let query = skills.cleave.at(pose)?.any_of(MONSTERS);
        for &hit in self.crowd.hits(&query, &mut self.hits) {
            self.world.get::<&mut Health>(entity(hit))?.0 -= 25.0;
        }
        Ok(())
    }

    fn heal(&mut self, skills: &Skills, from: Vec2) -> Result {
        let Self { world, crowd, hits, .. } = self;
        let query = skills.heal.at(from)?.targeting(Targeting::new().any_of(HEROES).max_targets(3));
        let health = |hit| world.get::<&Health>(entity(hit)).map_or(f32::MAX, |health| health.0);
        let is_seen =
            |hit: Hit| crowd.get(hit.handle).is_some_and(|body| is_in_sight(from, body.position));
        for &hit in crowd.hits_by_key(&query, hits, health, is_seen) {
            world.get::<&mut Health>(entity(hit))?.0 += 5.0;
        }
        Ok(())
    }

    fn fly(&mut self, skills: &Skills, now: Duration) -> Result {
        let Self { world, crowd, flights, events, .. } = self;
        // Damage is dealt in the callback, so that no shot is spent on a monster that just fell.
        flights.tick_with(crowd, now, events, |strike| {
            let Ok(mut health) = world.get::<&mut Health>(entity(strike.body)) else {
                return Answer::Pass;
            };
            if health.0 <= 0.0 || !is_in_sight(strike.from, strike.to) {
                return Answer::Pass;
            }
            health.0 -= if strike.tag == FROST { 0.0 } else { 30.0 };
            Answer::Hit
        })?;
        for event in events.iter() {
            let (body, factor) = match (event.tag, event.kind) {
                (FIREBALL, EventKind::End { reason: Ending::Capped, .. }) => {
                    flights.start(event.time, skills.blast.at(event.position).tag(BLAST))?;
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
    let hero = |i| zone.spawn(vec3(i as f32 - 2.0, 0.0, 0.0), HEROES, 20.0 * (i + 1) as f32);
    let heroes = (0..5).map(hero).collect::<Result<Vec<_>>>()?;
    let mage = *zone.world.get::<&Handle>(heroes[2])?;
    zone.flights.start(Duration::ZERO, skills.frost.at([0.0, 0.0]).attached_to(mage).tag(FROST))?;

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
            zone.flights.start(now, skills.fireball.at(aim).tag(FIREBALL))?;
        }
        zone.fly(&skills, now)?;
        zone.bury()?;
    }
    let health = |&hero| Ok(zone.world.get::<&Health>(hero)?.0);
    let health = heroes.iter().map(health).collect::<Result<Vec<_>>>()?;
    println!("{} monsters slain; the heroes' health is {health:?}", zone.slain);
    Ok(())
}
