//! Areas follow what changes in a crowd. Here they are held against asking anew at every tick.

use crate::chance::{Chance, crowd_of, exact_backends, property};
use crate::plain::priorities::Priorities;
use crate::stage::{circle, ms};
use hitmask::{
    Anchor, Answer, CastHandle, Crowd, Event, EventKind, Flights, Follow, GroupKind, Handle, Hit,
    Hits, Map, Pose, Rehit, Shape, Skill, Strike, Targeting, ValueKind,
};
use hitmask_battles::skills::any_rules;
use std::collections::{BTreeMap, BTreeSet};

struct World {
    crowd: Crowd,
    bodies: Vec<Handle>,
    spread: f32,
    /// One body in so many walks in a tick.
    laziness: usize,
    ids: u64,
    now: u64,
}

impl World {
    fn new(chance: &mut Chance, count: u64, spread: f32) -> Self {
        let bodies = Vec::from_iter((0..count).map(|id| chance.full_body(id, [0.0; 2], spread)));
        let (mut crowd, bodies) = crowd_of(&bodies);
        crowd.set_backend(chance.pick(&Vec::from_iter(exact_backends()))).unwrap();
        let mut world = Self { crowd, bodies, spread, laziness: 1, ids: count, now: 0 };
        if chance.one_in(3) {
            world.set_map(chance);
        }
        world
    }

    fn set_map(&mut self, chance: &mut Chance) {
        let walls = Vec::from_iter((0..12).map(|id| chance.wall(id, [0.0; 2], self.spread)));
        let count = chance.pick(&[0, 0, 20]);
        let triangles = (100..100 + count).map(|id| chance.triangle(id, [0.0; 2], self.spread));
        self.crowd
            .set_map(Map::new(walls).unwrap().with_mesh(triangles, count as f32 / 80.0).unwrap());
    }

    /// All the writes of one tick.
    fn stir(&mut self, chance: &mut Chance) {
        self.now += chance.pick(&[0, 50, 50, 50, 50, 50, 50, 130]);
        if chance.one_in(4) {
            self.laziness = chance.pick(&[1, 1, 3, 40, 150, 1_000_000]);
        }
        (0..chance.below(5)).for_each(|_| self.write(chance));
        for &body in &self.bodies {
            if chance.one_in(self.laziness) {
                let to = chance.near(self.crowd.get(body).unwrap().position, 0.4);
                self.crowd.walk(body, to).unwrap();
            }
        }
        let writes = if chance.one_in(25) { 3 * self.bodies.len() } else { chance.below(9) };
        (0..writes).for_each(|_| self.write(chance));
    }

    fn write(&mut self, chance: &mut Chance) {
        let (place, crowd) = (chance.below(self.bodies.len()), &mut self.crowd);
        let (body, anywhere) = (self.bodies[place], chance.near([0.0; 2], self.spread));
        let here = crowd.get(body).unwrap().position;
        match chance.below(46) {
            0..3 => crowd.walk(body, chance.near(here, 20.0)).unwrap(),
            3..5 => crowd.teleport(body, anywhere).unwrap(),
            5..7 => crowd.teleport(body, chance.near(here, 1.0)).unwrap(),
            7..13 => {
                self.ids += 1;
                let newcomer = chance.full_body(self.ids, here, 6.0);
                if chance.one_in(4) {
                    return self.bodies.push(crowd.insert(newcomer).unwrap());
                }
                crowd.remove(self.bodies.swap_remove(place)).unwrap();
                if !chance.one_in(3) {
                    self.bodies.push(crowd.insert(newcomer).unwrap());
                }
            }
            13..19 => crowd.set_layers(body, chance.layers()).unwrap(),
            19..24 => {
                crowd.set_group(body, chance.pick(GroupKind::ALL), chance.below(3) as u32).unwrap()
            }
            24..27 => crowd.set_radius(body, chance.pick(&[0.0, 0.5, 2.0, 12.0])).unwrap(),
            27..31 => crowd.set_elevation(body, chance.whole(4)).unwrap(),
            31..33 => crowd.set_height(body, chance.whole(4).abs()).unwrap(),
            33..37 => crowd.set_facing_deg(body, chance.degrees()).unwrap(),
            37 if chance.one_in(4) => crowd.set_parts(body, &[]).unwrap(),
            37 => crowd.set_parts(body, &chance.parts()).unwrap(),
            38 if chance.one_in(2) => {
                let id = 100 + chance.below(4) as u64;
                let door = chance.wall(id, here, 5.0);
                crowd.remove_door(id).or_else(|_| crowd.add_door(door)).unwrap();
            }
            39 if chance.one_in(20) => self.set_map(chance),
            40.. => {
                crowd.set_value(body, chance.pick(&ValueKind::ALL[..2]), chance.whole(9)).unwrap()
            }
            _ => {}
        }
    }
}

fn any_shape(chance: &mut Chance) -> Shape {
    match chance.below(5) {
        0 => chance.shape(),
        1 => circle(25.0),
        _ => circle(chance.within(2.0, 9.0)),
    }
}

fn any_filters(chance: &mut Chance) -> Targeting {
    let rules = std::iter::repeat_with(|| any_rules(chance)).find(|it| it.get_hops().0 == 0);
    let (rules, layers) = (rules.unwrap(), chance.layers());
    chance.pick(&[Targeting::new(), rules, rules, rules.any_of(layers), rules.none_of(layers)])
}

fn any_area(chance: &mut Chance) -> Skill {
    let filters = any_filters(chance);
    let mut skill = Skill::still(any_shape(chance)).targeting(filters);
    if chance.one_in(3) {
        skill = Priorities::any(chance, filters.get_max_targets().is_some(), false).add_to(skill);
    }
    let skill = match chance.one_in(4) {
        true => skill.duration(ms(chance.pick(&[300, 620]))),
        false => skill.until_cancelled(),
    };
    let skill = match chance.below(10) {
        0 => skill,
        1 => skill.rehit(Rehit::Always).rehit_after(ms(170)),
        2..5 => skill.rehit(Rehit::Reentry).exit_margin(chance.pick(&[0.3, 4.0])),
        5 => skill.rehit(Rehit::Reentry).max_per_test(2),
        _ => skill.rehit(Rehit::Reentry),
    };
    let skill = match chance.below(8) {
        0 | 1 => skill,
        2 => skill.at(Anchor::Caster).follow(Follow::Facing),
        3 => skill.at(Anchor::Caster).follow(Follow::Facing).copies(2).copy_forward(3.0),
        4 => skill.copies(3).copy_scatter(6.0).copies_share_hits(true),
        _ => skill.at(Anchor::Caster).follow(Follow::Position),
    };
    skill.swept(chance.one_in(2)).build().unwrap()
}

/// Events without the handles of their casts, which differ from one `Flights` to another. A tick that
/// repeats the time of the last tests nothing, so where it has last seen one who is gone is left open.
fn told(events: &[Event], follows_repeat: bool) -> Vec<String> {
    let line = |it: &Event| match it.kind {
        EventKind::Exit { body, reason, .. } if follows_repeat => {
            format!("{:?}", (it.tag, it.copy, it.time, body, reason))
        }
        EventKind::End { .. } if follows_repeat => {
            format!("{:?}", (it.tag, it.copy, it.time, it.kind))
        }
        _ => format!("{:?}", (it.tag, it.copy, it.time, it.position, it.kind)),
    };
    let mut lines = Vec::from_iter(events.iter().map(line));
    if follows_repeat {
        lines.sort();
    }
    lines
}

/// What the events have said of who is inside each cast.
#[derive(Default)]
struct Ledger(BTreeMap<u64, BTreeSet<u64>>);

impl Ledger {
    fn note(&mut self, events: &[Event], flights: &Flights) {
        for event in events {
            let has_reentry = flights.inside(event.cast, &mut Vec::new()).is_ok();
            let Some(inside) = has_reentry.then(|| self.0.entry(event.cast.to_bits()).or_default())
            else {
                self.0.remove(&event.cast.to_bits());
                continue;
            };
            match event.kind {
                EventKind::Hit { body, .. } => assert!(inside.insert(body.handle.to_bits())),
                EventKind::Exit { body, .. } => assert!(inside.remove(&body.handle.to_bits())),
                _ => {}
            }
        }
    }

    fn hold(&self, flights: &Flights, bodies: &[Handle]) {
        let (mut inside, mut holders) = (Vec::new(), Vec::new());
        for (&cast, expected) in &self.0 {
            flights.inside(CastHandle::from_bits(cast).unwrap(), &mut inside).unwrap();
            assert_eq!(handles(&inside), Vec::from_iter(expected.iter().copied()));
        }
        for &body in bodies {
            flights.areas_holding(body, &mut holders);
            let mut casts = Vec::from_iter(holders.iter().map(|it| it.cast.to_bits()));
            casts.sort_unstable();
            let holding = self.0.iter().filter(|(_, inside)| inside.contains(&body.to_bits()));
            assert_eq!(casts, Vec::from_iter(holding.map(|(&cast, _)| cast)));
        }
    }
}

fn handles(hits: &[Hit]) -> Vec<u64> {
    let mut handles = Vec::from_iter(hits.iter().map(|hit| hit.handle.to_bits()));
    handles.sort_unstable();
    handles
}

/// Nothing is known of what has changed in a copy of a crowd, so flights that get a new copy at each
/// tick ask anew for every area.
#[test]
fn areas_give_the_events_of_asking_anew() {
    property(100, |chance| {
        let spread = chance.pick(&[15.0, 40.0]);
        let mut world = World::new(chance, 120, spread);
        let skills = [(); 8].map(|()| any_area(chance));
        let (mut flights, mut events) = ([(); 2].map(|()| Flights::new()), [vec![], vec![]]);
        let (mut casts, mut ledger, mut count) = (Vec::new(), Ledger::default(), 0);
        let (is_judged, mut follows_repeat) = (chance.one_in(4), false);
        for tick in 0..30 {
            for _ in 0..if tick == 0 { 60 } else { chance.below(3) } {
                let (skill, at) = (chance.pick(&skills), chance.near([0.0; 2], spread));
                let cast = skill.at(chance.pose(at)).caster(chance.pick(&world.bodies));
                let cast = cast.target(chance.pick(&world.bodies));
                let (cast, time) =
                    (cast.tag(casts.len() as u64), world.now + chance.pick(&[0, 70]));
                casts.push(flights.each_mut().map(|it| it.start(ms(time), cast).unwrap()));
            }
            let (cast, body) = (chance.pick(&casts), chance.pick(&world.bodies));
            let order = chance.below(8);
            for (flights, cast) in flights.iter_mut().zip(cast) {
                // All are refused for a cast that has ended.
                let mut inside = Vec::new();
                let _ = flights.inside(cast, &mut inside);
                let first = inside.iter().min_by_key(|hit| hit.id).map_or(body, |hit| hit.handle);
                match order {
                    0 => _ = flights.cancel(cast),
                    1 => _ = flights.put_out(cast, first),
                    2 => _ = flights.cancel_by(body),
                    _ => {}
                }
            }
            let before = world.now;
            world.stir(chance);
            let judge =
                |strike: &Strike| match is_judged && (strike.body.id + tick).is_multiple_of(3) {
                    true => Answer::Pass,
                    false => Answer::Hit,
                };
            let now = ms(world.now);
            flights[1].tick_with(&mut world.crowd.clone(), now, &mut events[1], judge).unwrap();
            flights[0].tick_with(&mut world.crowd, now, &mut events[0], judge).unwrap();
            let [own, anew] = events.each_ref().map(|events| told(events, follows_repeat));
            let differs = (0..own.len().max(anew.len())).find(|&at| own.get(at) != anew.get(at));
            assert_eq!(differs.map(|at| (own.get(at), anew.get(at))), None, "tick {tick}");
            ledger.note(&events[0], &flights[0]);
            ledger.hold(&flights[0], &world.bodies);
            (count, follows_repeat) = (count + own.len(), world.now == before);
        }
        assert!(count > 50, "{count}");
    });
}

#[test]
fn an_area_holds_those_whom_a_query_finds() {
    property(20, |chance| {
        let mut world = World::new(chance, 200, 30.0);
        let (mut flights, mut events) = (Flights::new(), Vec::new());
        let (mut hits, mut inside, mut areas) = (Hits::new(), Vec::new(), Vec::new());
        for number in 0..40 {
            let (shape, carrier) = (any_shape(chance), world.bodies[number]);
            let rules = any_filters(chance).max_targets(u32::MAX);
            let skill = Skill::still(shape.clone()).until_cancelled().rehit(Rehit::Reentry);
            let skill = skill.targeting(rules).swept(chance.one_in(2)).build().unwrap();
            // That is refused for a shape that reaches for an aim point.
            let cast = flights.start(ms(0), skill.at([0.0; 2]).carried_by(carrier));
            areas.extend(cast.map(|cast| (cast, shape, rules, carrier)));
        }
        for _ in 0..20 {
            world.stir(chance);
            world.now += 1;
            flights.tick(&mut world.crowd, ms(world.now), &mut events).unwrap();
            for (cast, shape, rules, carrier) in &areas {
                let Some(at) = flights.locate(*cast) else { continue };
                assert_eq!(at.position, world.crowd.get(*carrier).unwrap().position);
                let pose = Pose::new(at.position).facing(at.facing).elevation(at.elevation);
                let query = shape.at(pose).unwrap().targeting(*rules).caster(*carrier);
                flights.inside(*cast, &mut inside).unwrap();
                assert_eq!(handles(&inside), handles(world.crowd.hits(&query, &mut hits)));
            }
        }
    });
}

#[cfg(feature = "rayon")]
#[test]
fn threads_change_no_event() {
    let chance = &mut Chance::new(1);
    let mut world = World::new(chance, 4_000, 250.0);
    let skill = Skill::still(circle(6.0)).until_cancelled().rehit(Rehit::Reentry).build().unwrap();
    let mut alone = Flights::new();
    for (&body, tag) in world.bodies.iter().zip(0..) {
        alone.start(ms(0), skill.at([0.0; 2]).carried_by(body).tag(tag)).unwrap();
    }
    let (mut shared, mut twin) = (
        alone.clone(),
        World { crowd: world.crowd.clone(), bodies: world.bodies.clone(), ..world },
    );
    shared.set_parallel(true);
    let (mut expected, mut events) = (Vec::new(), Vec::new());
    for tick in 0..8 {
        for (world, flights, events) in
            [(&mut world, &mut alone, &mut expected), (&mut twin, &mut shared, &mut events)]
        {
            let chance = &mut Chance::new(tick);
            for &body in &world.bodies {
                let to = chance.near(world.crowd.get(body).unwrap().position, 0.5);
                world.crowd.walk(body, to).unwrap();
            }
            flights.tick(&mut world.crowd, ms(50 * tick), events).unwrap();
        }
        assert!(expected.len() > 100);
        assert_eq!(events, expected);
    }
}
