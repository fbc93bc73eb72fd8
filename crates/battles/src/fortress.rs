//! A battle among walls and doors: groups, values, bodies with parts, composed skills and lagging
//! players. What happens in a step depends only on its number, so the battle can resume from a
//! snapshot alone.

use crate::digest::Digest;
use crate::field::query_singly;
use crate::skills::{any_composed, any_rules};
use crate::{AnswerAll, Chance, Outcome, ms};
use hitmask::{Anchor, Sight, SightFrom, Targeting};
use hitmask::{
    Answer, Backend, Batch, Crowd, Event, GroupKind, Groups, Handle, Layers, Line, Map, Query,
    Shape, Sights, Skill, SkillSet, Snapshot, Strike, ValueKind, Wall, Zone,
};

pub const GOLDEN: Outcome = (9_780_170_164_262_933_641, 52_960);

/// Of the same battle [among floors](Fortress::with_floors).
pub const GOLDEN_WITH_FLOORS: Outcome = (14_885_608_939_136_445_328, 43_805);

/// Two steps for each tick: one writes the moves and casts, and one runs the tick.
pub const STEPS: u64 = 600;
pub const SKILLS: usize = 120;

/// Doors have ids from here on.
pub const FIRST_DOOR: u64 = 1_000;

/// Triangles have ids from here on.
pub const FIRST_TRIANGLE: u64 = 2_000;

const CENTRE: [f32; 2] = [-9_000.0, 400.0];
const SPREAD: f32 = 60.0;

pub fn fight(backend: Backend, answer: AnswerAll) -> Outcome {
    let mut battle = Fortress::new();
    battle.zone.set_backend(backend).unwrap();
    battle.finish(answer)
}

pub fn fight_with_floors(backend: Backend, answer: AnswerAll) -> Outcome {
    let mut battle = Fortress::with_floors();
    battle.zone.set_backend(backend).unwrap();
    battle.finish(answer)
}

pub struct Fortress {
    pub zone: Zone,
    digest: Digest,
    steps: u64,
    skills: Vec<(String, Skill)>,
    shapes: Vec<Shape>,
    doors: Vec<Wall>,
    at_war: Groups,
}

impl Default for Fortress {
    fn default() -> Self {
        Self::new()
    }
}

impl Fortress {
    pub fn new() -> Self {
        let chance = &mut Chance::new(1_618);
        let mut zone = Zone::default();
        let tiles: Vec<_> = (0..400).map(|_| chance.one_in(25)).collect();
        let corner = CENTRE.map(|value| value - SPREAD);
        let mut walls = Wall::around_tiles(&tiles, 20, SPREAD / 10.0, corner).unwrap();
        walls.extend((500..540).map(|id| chance.wall(id, CENTRE, SPREAD)));
        zone.set_map(Map::new(walls).unwrap());
        zone.keep_history(ms(220)).unwrap();
        (0..300).for_each(|id| spawn(&mut zone, chance, id));
        let named = |skill: Skill| (skill.number().to_string(), skill);
        let skills = Vec::from_iter(any_composed(chance, SKILLS, true).into_iter().map(named));
        zone.reload(SkillSet::from_iter(skills.clone()));
        Self {
            zone,
            digest: Digest::default(),
            steps: 0,
            skills,
            shapes: (0..40).map(|_| chance.shape()).collect(),
            doors: (0..40).map(|id| chance.wall(FIRST_DOOR + id, CENTRE, SPREAD)).collect(),
            at_war: Groups::new().with(GroupKind::ALL[3], 1..90).with(GroupKind::ALL[1], [2]),
        }
    }

    /// With triangles too, and with skills that look from their casters or at the edges of bodies.
    pub fn with_floors() -> Self {
        let chance = &mut Chance::new(2_718);
        let mut battle = Self::new();
        let triangles = (0..500).map(|id| chance.triangle(FIRST_TRIANGLE + id, CENTRE, SPREAD));
        battle.zone.set_map(battle.zone.crowd().map().with_mesh(triangles, 0.25).unwrap());
        for (_, skill) in battle.skills.iter_mut().step_by(6) {
            let targeting = Targeting::new().sight(chance.pick(&[Sight::Center, Sight::Edge]));
            let from_caster = targeting.sight_from(SightFrom::Caster);
            let shape = Shape::circle(chance.within(2.0, 9.0)).unwrap();
            let builder = match chance.below(3) {
                0 => Skill::still(shape).at(Anchor::Aim).duration(ms(400)).targeting(from_caster),
                1 => Skill::straight(shape, 40.0, 30.0).targeting(from_caster),
                _ => Skill::straight(shape, 60.0, 50.0).bounces(4).targeting(targeting),
            };
            *skill = builder.number(skill.number()).build().unwrap();
        }
        battle.zone.reload(SkillSet::from_iter(battle.skills.clone()));
        battle
    }

    fn has_floors(&self) -> bool {
        self.zone.crowd().map().triangles().len() > 0
    }

    pub fn is_over(&self) -> bool {
        self.steps == STEPS
    }

    pub fn finish(mut self, answer: AnswerAll) -> Outcome {
        while !self.is_over() {
            self.step(answer);
        }
        (self.digest.hash, self.digest.events)
    }

    pub fn save(&self) -> Vec<u8> {
        let note =
            [self.steps, self.digest.hash, self.digest.events as u64, self.has_floors().into()]
                .map(u64::to_le_bytes);
        self.zone.save(note.as_flattened()).unwrap()
    }

    pub fn restore(bytes: &[u8]) -> Self {
        let snapshot = Snapshot::read(bytes).unwrap();
        let number = |place: usize| u64::from_le_bytes(snapshot.note().as_chunks().0[place]);
        let fresh = if number(3) == 0 { Self::new() } else { Self::with_floors() };
        let zone = Zone::restore(&snapshot, fresh.zone.skills().clone(), fresh.zone.crowd().map())
            .unwrap();
        let digest = Digest { hash: number(1), events: number(2) as usize };
        Self { zone, digest, steps: number(0), ..fresh }
    }

    pub fn step(&mut self, answer: AnswerAll) -> Vec<Event> {
        let chance = &mut Chance::new(self.steps);
        let tick = self.steps / 2 + 1;
        let mut events = Vec::new();
        if self.steps.is_multiple_of(2) {
            self.change_bodies(chance, tick);
            self.cast(chance, tick);
            self.change_casts(chance);
        } else {
            // The queries run before the tick ends, so that sweeps see the walks.
            self.ask(chance, tick, answer);
            let judge = |strike: &Strike, _: &Crowd| match (strike.tag + strike.body.id) % 97 {
                0 => Answer::Stop,
                1..6 => Answer::Pass,
                _ => Answer::Hit,
            };
            self.zone.tick_with(ms(50 * tick), &mut events, judge).unwrap();
        }
        for event in &events {
            self.digest.add_event(event);
            self.digest.add_details(event);
        }
        self.steps += 1;
        events
    }

    fn bodies(&self) -> Vec<Handle> {
        self.zone.crowd().iter().map(|(handle, _)| handle).collect()
    }

    fn change_bodies(&mut self, chance: &mut Chance, tick: u64) {
        let bodies = self.bodies();
        let zone = &mut self.zone;
        let mut steps = Vec::new();
        let mut facings = Vec::new();
        let mut healths = Vec::new();
        for (_, body) in zone.crowd().iter().skip(40) {
            steps.push(chance.near(body.position, 0.6));
            facings.push(body.facing_deg + chance.within(-15.0, 15.0));
            healths.push(chance.whole(20));
        }
        zone.walk_columns(&bodies[40..], &steps).unwrap();
        zone.set_values(chance.pick(ValueKind::ALL), &bodies[40..], &healths).unwrap();
        for _ in 0..10 {
            let body = chance.pick(&bodies);
            let outcome = match chance.below(8) {
                0 => zone.teleport(body, chance.near(CENTRE, SPREAD)),
                1 => zone.walk(body, chance.near(CENTRE, SPREAD)),
                2 => zone.set_radius(body, chance.size(3.0)),
                3 => zone.set_elevation(body, chance.whole(3)),
                4 => zone.set_height(body, chance.size(4.0)),
                5 => zone
                    .set_parts(body, &if chance.one_in(8) { chance.parts() } else { Vec::new() }),
                _ => zone.set_group(body, chance.pick(GroupKind::ALL), chance.below(3) as u32),
            };
            outcome.unwrap();
        }
        zone.set_facings_deg(&bodies[40..], &facings).unwrap();
        for number in 0..2 {
            // Half of the new bodies reuse the id of the body that was just removed.
            let removed = zone.remove(bodies[chance.below(150) + 150 * number]).unwrap();
            spawn(zone, chance, [removed.id, 300 + tick][number]);
        }
        let door = chance.pick(&self.doors);
        if zone.remove_door(door.id).is_err() {
            zone.add_door(door).unwrap();
        }
    }

    fn cast(&mut self, chance: &mut Chance, tick: u64) {
        let bodies = self.bodies();
        for tag in 4 * tick..4 * tick + 4 {
            let caster = chance.pick(&bodies);
            let skill = &self.skills[tag as usize % SKILLS].1;
            let own = self.zone.crowd().get(caster).unwrap();
            let is_near =
                |at: [f32; 2]| (0..2).all(|axis| (at[axis] - own.position[axis]).abs() < 20.0);
            let near: Vec<_> =
                self.zone.crowd().iter().filter(|(_, body)| is_near(body.position)).collect();
            let target = chance.pick(&near).0;
            let pose = chance.pose(own.position).elevation(own.elevation);
            let cast = skill.at(pose.aim_elevation(chance.whole(4))).caster(caster).target(target);
            let cast = match chance.below(8) {
                0..3 => cast.rewind(ms(chance.below(300) as u64)),
                3 => cast.groups(&self.at_war).none_of(Layers::from_bits(2)),
                4 => cast.scale(chance.within(0.5, 1.5)).except(&bodies[..20]),
                5 => cast.speed(200.0),
                _ => cast,
            };
            let time = ms(50 * tick - chance.below(50) as u64);
            // A still shape takes no speed.
            let Ok(cast) = self.zone.start_at(time, cast.tag(tag).seed(tag)) else { continue };
            if chance.one_in(12) {
                self.zone.watch(cast, &[target]).unwrap();
            }
        }
    }

    fn change_casts(&mut self, chance: &mut Chance) {
        let mut roots: Vec<_> =
            self.zone.flights().iter().filter(|cast| cast.cast == cast.root).collect();
        roots.sort_by_key(|cast| cast.tag);
        for root in &roots {
            let [x, y] = root.position;
            self.digest
                .add(&[x, y, root.elevation, root.scale].map(|value| value.to_bits().into()));
            // Errors are dropped, since each call suits only some casts.
            match (chance.below(150), root.target) {
                (0, _) => drop(self.zone.cancel(root.cast)),
                (1, Some(body)) => drop(self.zone.cancel_by(body)),
                (2, _) => drop(self.zone.steer(root.cast, [3.0, -4.0])),
                (3..40, Some(body)) => drop(self.zone.put_out(root.cast, body)),
                _ => {}
            }
        }
    }

    fn ask(&mut self, chance: &mut Chance, tick: u64, answer: AnswerAll) {
        let bodies = self.bodies();
        let Self { zone, digest, shapes, at_war, .. } = self;
        let crowd = zone.crowd();
        let query = |_| -> Query {
            let caster = chance.pick(&bodies);
            let shape = &shapes[chance.below(shapes.len())];
            let own = crowd.get(caster).unwrap();
            let query = shape.at(chance.pose(own.position).elevation(own.elevation)).unwrap();
            let query = query.targeting(any_rules(chance)).caster(caster).seed(tick);
            match chance.below(5) {
                0 | 1 => query.rewind(ms(chance.below(300) as u64)),
                2 => query.groups(at_war).scale(1.3).unwrap(),
                _ => query,
            }
        };
        // Enough queries at once that threads share them.
        let queries: Vec<_> =
            (0..if tick.is_multiple_of(150) { 6_000 } else { 6 }).map(query).collect();
        let mut batch = Batch::new();
        answer(crowd, &queries, &mut batch);
        batch.iter().for_each(|hits| digest.add_hits(hits, true));
        query_singly(crowd, &queries[0], digest);

        let eye = chance.on_grid(CENTRE, SPREAD);
        let lines = [(); 12].map(|()| Line::new(eye, chance.on_grid(eye, 25.0)).unwrap());
        for (line, &is_free) in lines.iter().zip(crowd.sees_many(&lines, &mut Sights::new())) {
            let stop = crowd.first_wall(line).map_or([0; 4], |hit| {
                let [x, y] = hit.position.map(|value| value.to_bits().into());
                [hit.wall, x, y, hit.distance.to_bits()]
            });
            digest.add(&[&[is_free.into()], &stop[..]].concat());
        }
        if let Some(ground) = crowd.ground(eye, 1.0).unwrap() {
            digest.add(&[ground.triangle, ground.elevation.to_bits().into()]);
        }
    }
}

fn spawn(zone: &mut Zone, chance: &mut Chance, id: u64) {
    let body = zone.insert(chance.full_body(id, CENTRE, SPREAD)).unwrap();
    if chance.one_in(10) {
        zone.set_parts(body, &chance.parts()).unwrap();
    }
}
