//! A random fight that makes every call of a zone.

use crate::TICK;
use hitmask::{
    Anchor, Answer, Batch, Event, GroupKind, Groups, Handle, Hits, Layers, Map, Mask, Rehit, Skill,
    SkillSet, ValueKind, Zone,
};
use hitmask_battles::Chance;
use hitmask_battles::skills::{any_composed, any_rules};
use std::time::Duration;

const CENTRE: [f32; 2] = [300.0, -40.0];
const SPREAD: f32 = 25.0;

/// Each name has about the same kind of skill in every set.
pub fn any_skills(chance: &mut Chance) -> SkillSet {
    let composed =
        any_composed(chance, 12, true).into_iter().map(|it| (it.number().to_string(), it));
    let mut set = SkillSet::from_iter(composed);
    for number in 100..108 {
        let still = Skill::still(chance.shape()).number(number);
        let skill = match number % 4 {
            0 => still.until_cancelled().rehit(Rehit::Reentry),
            1 => still
                .duration(TICK * (1 + chance.below(40) as u32))
                .intervals([TICK * 3 / 2])
                .rehit(Rehit::Reentry),
            2 => still.targeting(any_rules(chance)),
            _ => still.at(chance.pick(&[Anchor::Caster, Anchor::Target, Anchor::Aim])),
        };
        set.insert(
            number.to_string(),
            skill.build().unwrap_or_else(|_| Skill::locked(9.0).number(number).build().unwrap()),
        );
    }
    set
}

pub fn new_zone(chance: &mut Chance) -> Zone {
    let mut zone = Zone::new(any_skills(chance));
    zone.set_map(any_map(chance));
    zone.keep_history(4 * TICK).unwrap();
    zone.insert_many(&Vec::from_iter((0..60).map(|id| chance.full_body(id, CENTRE, SPREAD))))
        .unwrap();
    zone
}

fn any_map(chance: &mut Chance) -> Map {
    let map = Map::new((0..6).map(|id| chance.wall(id, CENTRE, SPREAD))).unwrap();
    map.with_mesh((10..14).map(|id| chance.triangle(id, CENTRE, SPREAD)), 0.25).unwrap()
}

/// One tick, which depends only on `seed` and the zone. Gives the events, and the ids that asking found.
pub fn fight(zone: &mut Zone, seed: u64) -> (Vec<Event>, Vec<Vec<u64>>) {
    let chance = &mut Chance::new(seed);
    // Some of these are gone by the time they cast.
    let bodies = Vec::from_iter(zone.crowd().iter().map(|(handle, _)| handle));
    write(zone, chance, &bodies);
    let mut answers = cast(zone, chance, &bodies);
    change_casts(zone, chance, &bodies);
    let mut events = Vec::new();
    let now = zone.now() + TICK * chance.below(5) as u32 / 2;
    if chance.one_in(2) {
        zone.tick(now, &mut events).unwrap();
    } else {
        let answers = [Answer::Pass, Answer::Pass, Answer::Stop, Answer::HitAndStop];
        zone.tick_with(now, &mut events, |_, _| {
            *answers.get(chance.below(30)).unwrap_or(&Answer::Hit)
        })
        .unwrap();
    }
    answers.extend(cast(zone, chance, &bodies));
    (events, answers)
}

fn write(zone: &mut Zone, chance: &mut Chance, bodies: &[Handle]) {
    for _ in 0..8 {
        let body = chance.pick(bodies);
        // A body may have just been removed.
        let _ = match chance.below(13) {
            0 => zone.teleport(body, chance.near(CENTRE, SPREAD)),
            1 => zone.walk(body, chance.near(CENTRE, SPREAD)),
            2 => zone.set_radius(body, chance.size(3.0)),
            3 => zone.set_elevation(body, chance.whole(3)),
            4 => zone.set_height(body, chance.size(4.0)),
            5 => zone.set_parts(body, &chance.parts()),
            6 => zone.set_group(body, chance.pick(GroupKind::ALL), chance.below(3) as u32),
            7 => zone.set_layers(body, chance.layers()),
            8 => zone.set_value(body, chance.pick(ValueKind::ALL), chance.whole(9)),
            9 => zone.set_facing_deg(body, chance.whole(360)),
            10 => {
                let id = 20 + chance.below(4) as u64;
                zone.remove_door(id).or_else(|_| zone.add_door(chance.wall(id, CENTRE, SPREAD)))
            }
            _ => zone
                .remove(body)
                .and_then(|it| zone.insert(chance.full_body(it.id + 60, CENTRE, SPREAD)))
                .map(drop),
        };
    }
    let position = |body: &Handle| zone.crowd().get(*body).map_or([f32::NAN; 2], |it| it.position);
    let steps = Vec::from_iter(bodies.iter().map(|body| chance.near(position(body), 0.8)));
    let numbers = Vec::from_iter(bodies.iter().map(|_| chance.whole(4)));
    let _ = zone.walk_columns(&bodies[9..], &steps[9..]);
    let _ = match chance.below(40) {
        0..5 => zone.set_values(chance.pick(ValueKind::ALL), bodies, &numbers),
        5..10 => zone.set_facings_deg(bodies, &numbers),
        10 => zone.set_elevations(bodies, &numbers),
        11 => zone.keep_history(TICK * (1 + chance.below(5) as u32)),
        12 => return zone.set_map(any_map(chance)),
        13 | 14 => return drop(zone.reload(any_skills(chance))),
        _ => Ok(()),
    };
}

fn cast(zone: &mut Zone, chance: &mut Chance, bodies: &[Handle]) -> Vec<Vec<u64>> {
    let set = zone.skills().clone();
    let skills = Vec::from_iter(set.named().map(|(_, skill)| skill));
    let at_war = Groups::new().with(GroupKind::ALL[1], [1, 2]);
    let mut asked = Vec::new();
    for _ in 0..3 {
        let skill = chance.pick(&skills);
        let caster = chance.pick(bodies);
        let position = chance.near(CENTRE, SPREAD);
        let cast =
            skill.at(chance.pose(position)).caster(caster).target(chance.pick(bodies)).tag(7);
        let cast = match chance.below(12) {
            0 | 1 => cast.rewind(Duration::from_millis(chance.below(300) as u64)),
            2 => cast.seen_at(zone.now().saturating_sub(TICK)),
            3 => cast.groups(&at_war).none_of(Layers::from_bits(2)).seed(3),
            4 => cast.scale(1.5).except(&bodies[..20]),
            5 => cast.any_of(Layers::from_bits(3)).any_of(Layers::from_bits(6)),
            6 => cast.max_targets(2).wall_layers(Layers::from_bits(1)),
            7 => cast.attached_to(caster),
            8 => cast.speed(90.0).range(9.0),
            _ => cast,
        };
        // Not every skill takes each of those.
        if zone.query(cast).is_ok() {
            asked.push(cast);
        } else {
            let _ = zone.start_at(zone.now() + TICK * chance.below(4) as u32 / 2, cast);
        }
    }
    let ids = |hits: &[hitmask::Hit]| {
        let mut ids = Vec::from_iter(hits.iter().map(|hit| hit.id));
        ids.sort_unstable();
        ids
    };
    let mut batch = Batch::new();
    match chance.below(3) {
        0 => asked.iter().map(|&cast| ids(zone.hits(cast, &mut Hits::new()).unwrap())).collect(),
        1 => asked
            .iter()
            .map(|&cast| {
                let mut mask = Mask::new();
                zone.mask(cast, &mut mask).unwrap();
                let mut hits = ids(&Vec::from_iter(zone.crowd().resolve(&mask)));
                hits.dedup();
                hits
            })
            .collect(),
        _ => {
            zone.batch(&asked, &mut batch).unwrap();
            batch.iter().map(ids).collect()
        }
    }
}

fn change_casts(zone: &mut Zone, chance: &mut Chance, bodies: &[Handle]) {
    let mut casts = Vec::from_iter(zone.flights().iter());
    casts.sort_by_key(|cast| cast.cast.to_bits());
    for cast in casts {
        let body = chance.pick(bodies);
        match (chance.below(100), cast.caster) {
            (0, _) => drop(zone.cancel(cast.root)),
            (1, _) => drop(zone.cancel(cast.cast)),
            (2, Some(caster)) => drop(zone.cancel_by(caster)),
            (3, _) => drop(zone.steer(cast.cast, [3.0, -4.0])),
            (4, _) => drop(zone.attach(cast.cast, body)),
            (5, _) => drop(zone.watch(cast.cast, &[body])),
            (6..30, _) => drop(zone.put_out(cast.cast, body)),
            _ => {}
        }
    }
}
