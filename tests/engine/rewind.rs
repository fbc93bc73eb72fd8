//! Queries and casts in the past, against whole copies of the crowd.

use crate::chance::{Chance, exact_backends, property};
use crate::plain::Actor;
use crate::plain::figure::Figure;
use crate::plain::wish::{Scene, Wish, ask_in_every_way};
use crate::stage::{ORIGIN, Stage, bare, circle, ms, rounded};
use hitmask::{
    Anchor, Body, Crowd, Error, Event, EventKind, Flights, GroupKind, Layers, Map, Pose, Rehit,
    Shape, Skill, Targeting, Trigger, ValueKind, Verdict, Wall,
};
use std::cell::Cell;
use std::collections::HashMap;

/// A quarter of a step on the grid is exact in `f32`.
const TICK: u64 = 40;

/// A body at the end of a tick, and where it started its walk and its turn.
#[derive(Clone)]
struct Walker {
    actor: Actor,
    from: [f32; 2],
    from_deg: Option<f32>,
}

#[derive(Clone)]
struct Zone {
    crowd: Crowd,
    now: Vec<Walker>,
    /// A copy for each tick, from the time 0 on.
    past: Vec<Vec<Walker>>,
    centre: [f32; 2],
    spread: f32,
}

impl Zone {
    fn new(chance: &mut Chance, bodies: u64, spread: f32, history_ms: u64) -> Self {
        let (mut crowd, centre) = (Crowd::new(), chance.origin());
        crowd.keep_history(ms(history_ms)).unwrap();
        let mut zone = Self { crowd, now: Vec::new(), past: Vec::new(), centre, spread };
        (0..bodies).for_each(|id| zone.spawn(chance, id));
        zone
    }

    fn spawn(&mut self, chance: &mut Chance, id: u64) {
        let body = chance.full_body(id, self.centre, self.spread);
        let parts = if chance.one_in(8) { chance.parts() } else { Vec::new() };
        let actor = Actor::insert(&mut self.crowd, body, parts);
        self.now.push(Walker { actor, from: body.position, from_deg: None });
    }

    /// A tick's writes. Without `flags`, none is of a kind that a rewound cast sees as it is now.
    fn change(&mut self, chance: &mut Chance, flags: bool) {
        let (pace, mut rows) = (chance.pick(&[0.0, 0.4, 0.4, 2.0]), Vec::new());
        for Walker { actor, .. } in &mut self.now {
            actor.body.position = chance.on_grid(actor.body.position, pace);
            rows.push((actor.handle, actor.body.position));
        }
        self.crowd.walk_many(rows).unwrap();
        for _ in 0..chance.pick(&[0, 6, 60]) {
            self.change_one(chance, flags);
        }
    }

    fn change_one(&mut self, chance: &mut Chance, flags: bool) {
        // Often one of the first few, so that changes meet in one body and one tick.
        let among = chance.pick(&[6, self.now.len()]);
        let (which, crowd) = (chance.below(among), &mut self.crowd);
        let Walker { actor: Actor { handle, body, parts, .. }, from, from_deg } =
            &mut self.now[which];
        let new = chance.full_body(body.id, self.centre, self.spread);
        let outcome = match chance.below(if flags { 11 } else { 9 }) {
            0 => {
                (body.position, *from, *from_deg) = (new.position, new.position, None);
                crowd.teleport(*handle, new.position)
            }
            1 => {
                body.position = new.position;
                crowd.walk(*handle, new.position)
            }
            2 => {
                body.radius = new.radius * chance.pick(&[1.0, 1.0, 9.0]);
                crowd.set_radius(*handle, body.radius)
            }
            3 => {
                (body.elevation, body.height) = (new.elevation, new.height);
                crowd
                    .set_elevation(*handle, new.elevation)
                    .and(crowd.set_height(*handle, new.height))
            }
            4..7 => {
                body.facing_deg = new.facing_deg;
                crowd.set_facing_deg(*handle, new.facing_deg)
            }
            7 => {
                *parts = if chance.one_in(3) { Vec::new() } else { chance.parts() };
                crowd.set_parts(*handle, parts)
            }
            8 => {
                // The new body has the old one's id and slot.
                crowd.remove(*handle).unwrap();
                self.spawn(chance, new.id);
                self.now.swap_remove(which);
                Ok(())
            }
            9 => {
                body.layers = new.layers;
                crowd.set_layers(*handle, new.layers)
            }
            _ => {
                let (kind, value) = (chance.pick(GroupKind::ALL), chance.pick(ValueKind::ALL));
                *body = body.group(kind, new.get_group(kind)).value(value, new.get_value(value));
                let regrouped = crowd.set_group(*handle, kind, new.get_group(kind));
                regrouped.and(crowd.set_value(*handle, value, new.get_value(value)))
            }
        };
        outcome.unwrap();
    }

    /// The time of the next tick, in milliseconds.
    fn next(&self) -> u64 {
        TICK * self.past.len() as u64
    }

    /// Call this after each tick of the crowd.
    fn note_tick(&mut self) {
        self.past.push(self.now.clone());
        for Walker { actor: Actor { body, parts, .. }, from, from_deg } in &mut self.now {
            (*from, *from_deg) = (body.position, (!parts.is_empty()).then_some(body.facing_deg));
        }
    }

    fn tick(&mut self) {
        self.crowd.end_tick_at(ms(self.next())).unwrap();
        self.note_tick();
    }

    /// The bodies that are there both now and so long before the last tick.
    fn seen_with(&self, lag_ms: u64) -> Vec<Actor> {
        let today = self.now.iter().map(|walker| walker.actor.clone());
        if lag_ms == 0 {
            return today.collect();
        }
        let today: HashMap<_, _> = today.map(|actor| (actor.handle, actor.body)).collect();
        let left = (lag_ms % TICK) as f32 / TICK as f32;
        let rewound = |Walker { actor, from, from_deg }: &Walker| {
            let (mut body, then) = (*today.get(&actor.handle)?, actor.body);
            body.position = [0, 1].map(|i| then.position[i] + (from[i] - then.position[i]) * left);
            body = body.radius(then.radius).facing_deg(then.facing_deg);
            let turning = (from_deg.unwrap_or(then.facing_deg), left.into());
            let body = body.elevation(then.elevation).height(then.height);
            Some(Actor { body, turning, ..actor.clone() })
        };
        self.past[self.past.len() - 1 - (lag_ms / TICK) as usize]
            .iter()
            .filter_map(rewound)
            .collect()
    }

    fn ask_early(&self, chance: &mut Chance, walls: &[Wall]) -> usize {
        let mut ahead = self.clone();
        ahead.note_tick();
        ahead.ask(chance, walls, false)
    }

    fn ask(&mut self, chance: &mut Chance, walls: &[Wall], has_ticked: bool) -> usize {
        let (last, kept) = (self.next() - TICK, self.crowd.history().as_millis() as u64);
        let lags = [(); 3].map(|()| 10 * chance.below(26) as u64);
        let seen = lags.map(|lag| {
            let real = lag.min(kept).min(last);
            assert_eq!(self.crowd.real_lag(ms(lag)), ms(real));
            let seen = self.seen_with(real);
            let is_there =
                |walker: &&Walker| self.crowd.get_rewound(walker.actor.handle, ms(lag)).is_some();
            assert_eq!(self.now.iter().filter(is_there).count(), seen.len());
            for actor in &seen {
                assert_eq!(self.crowd.get_rewound(actor.handle, ms(lag)), Some(actor.body));
            }
            seen
        });
        let wish = |number: usize| {
            let caster = &self.now[chance.below(self.now.len())].actor;
            let target = &self.now[chance.below(self.now.len())].actor;
            let mut wish = Wish::new(chance, caster, target);
            wish.lag = ms(lags[number % 3]);
            (wish, Scene { actors: &seen[number % 3], walls, caster })
        };
        let wishes: Vec<_> = (0..6).map(wish).collect();
        ask_in_every_way(&mut self.crowd, &wishes, has_ticked.then_some(ms(last)))
    }
}

#[test]
fn a_rewound_query_sees_the_crowd_as_a_copy_has_it() {
    let compared = Cell::new(0);
    property(20, |chance| {
        let (spread, history) = (chance.pick(&[15.0, 80.0]), chance.pick(&[30, 130, 200]));
        let mut zone = Zone::new(chance, 120, spread, history);
        let walls: Vec<_> = (0..9).map(|id| chance.wall(id, zone.centre, 25.0)).collect();
        zone.crowd.set_map(Map::new(walls.clone()).unwrap());
        zone.tick();
        for _ in 0..14 {
            zone.change(chance, true);
            // Before the tick, a lag already counts from it, once the crowd knows how long ticks are.
            let is_early = chance.one_in(3) && zone.past.len() > 1;
            if is_early {
                compared.set(compared.get() + zone.ask_early(chance, &walls));
            }
            zone.tick();
            if !is_early {
                compared.set(compared.get() + zone.ask(chance, &walls, true));
            }
        }
    });
    assert!(compared.get() > 3_000, "only {compared:?} hits");
}

#[test]
fn a_huge_crowd_that_is_written_in_bulk_has_a_past_too() {
    let chance = &mut Chance::new(17);
    let mut zone = Zone::new(chance, 66_000, 400.0, 200);
    for _ in 0..4 {
        zone.tick();
        zone.change(chance, true);
    }
    assert!(zone.ask_early(chance, &[]) > 0);
}

/// A skill that sees nothing but walks and the ends of ticks, and whether it is still.
fn any_catching_up(chance: &mut Chance) -> (Skill, bool) {
    let (shape, speed) = (Figure::any(chance, 6.0).shape(), chance.pick(&[40.0, 150.0]));
    let kind = chance.below(7);
    let skill = match kind {
        0 => Skill::expanding(circle(25.0), speed),
        1 => Skill::swing(Shape::rect(18.0, 0.5).unwrap(), 300.0, 9.0 * speed),
        2 => Skill::curve(shape, speed, [[20.0, 20.0], [30.0, -9.0]]),
        3 => Skill::straight(shape, speed, 40.0).acceleration(300.0, 90.0).bounces(4),
        4 => Skill::still(circle(9.0)).duration(ms(290)).rehit(Rehit::Reentry).swept(true),
        5 => Skill::still(circle(9.0)).duration(ms(290)).rehit(Rehit::Always),
        _ => Skill::straight(shape, speed, 40.0),
    };
    let targeting = Targeting::new().walls_block(true).above(2.0).unwrap();
    (skill.targeting(targeting).build().unwrap(), matches!(kind, 4 | 5))
}

#[test]
fn a_rewound_cast_does_what_one_in_time_would_have_done() {
    let compared = Cell::new(0);
    property(60, |chance| {
        let mut zone = Zone::new(chance, 80, 20.0, 200);
        zone.crowd.set_map(Map::new((0..6).map(|id| chance.wall(id, zone.centre, 20.0))).unwrap());
        zone.crowd.set_backend(chance.pick(&exact_backends().collect::<Vec<_>>())).unwrap();
        let ((skill, is_still), pose) = (any_catching_up(chance), chance.pose(zone.centre));
        // A still shape's first test would see the bodies at its time, and not at the tick's.
        let grain = if is_still { TICK } else { 1 };
        let launch = 200 + chance.below(40) as u64 / grain * grain;
        let time = launch + 1 + chance.below(199) as u64;
        let (mut flights, mut all) = ([Flights::new(), Flights::new()], [Vec::new(), Vec::new()]);
        flights[0].start(ms(launch), skill.at(pose)).unwrap();
        flights[1].start(ms(time), skill.at(pose).rewind(ms(time - launch))).unwrap();
        let (mut events, mut survivors) = (Vec::new(), Vec::new());
        while flights.iter().any(|flights| !flights.is_empty()) {
            zone.change(chance, false);
            let now = zone.next();
            flights[0].tick(&mut zone.crowd.clone(), ms(now), &mut events).unwrap();
            all[0].append(&mut events);
            flights[1].tick(&mut zone.crowd, ms(now), &mut events).unwrap();
            assert!(events.iter().all(|event| now >= time && event.rewind() == ms(time - launch)));
            all[1].append(&mut events);
            zone.note_tick();
            if now < time + TICK {
                survivors = zone.now.iter().map(|walker| walker.actor.handle).collect();
            }
        }
        let [in_time, rewound] = all.map(|events| {
            let is_comparable = |event: &Event| match event.kind {
                EventKind::Hit { body, .. } | EventKind::Exit { body, .. } => {
                    survivors.contains(&body.handle)
                }
                _ => true,
            };
            bare(&events.into_iter().filter(is_comparable).collect::<Vec<_>>())
        });
        rewound.iter().zip(&in_time).for_each(|(own, other)| assert_eq!(own, other, "{skill:?}"));
        assert_eq!(rewound.len(), in_time.len());
        compared.set(compared.get() + rewound.len());
    });
    assert!(compared.get() > 1_000, "only {compared:?} events");
}

/// Body 1 runs along x = 20, a unit every 10 ms, and passes y = 0 at 100 ms. Body 2 runs the other
/// way along x = 0. The last tick was at 200 ms.
fn runners(history_ms: u64) -> Stage {
    let mut stage = Stage::new(&[[20.0, -10.0], [0.0, 10.0]]);
    stage.crowd.keep_history(ms(history_ms)).unwrap();
    for tick in 0..=4 {
        let y = 5.0 * tick as f32 - 10.0;
        stage.crowd.walk_many([(stage.body[1], [20.0, y]), (stage.body[2], [0.0, -y])]).unwrap();
        stage.tick(50 * tick);
    }
    stage
}

#[test]
fn the_lag_comes_off_before_the_wind_up_and_is_cut_to_the_history() -> Result<(), Error> {
    let dart = Skill::still(circle(0.2)).windup(ms(20)).build()?;
    for (history, asked, real, y, story) in [
        (500, 145, 145, -2.5, "75: hit 1, 75: Finished"),
        (100, 145, 100, 2.0, "120: hit 1, 120: Finished"),
        (500, 900, 200, -8.0, "20: hit 1, 20: Finished"),
        (500, 10, 10, 10.0, "210: hit 1, 210: Finished"),
    ] {
        let mut stage = runners(history);
        stage.start(200, dart.at([20.0, y]).rewind(ms(asked)));
        assert_eq!(stage.tick(250), story);
        assert_eq!(stage.events[0].rewind(), ms(real));
    }
    Ok(())
}

#[test]
fn a_target_is_rewound_and_the_caster_is_not() -> Result<(), Error> {
    for (anchor, position) in [(Anchor::Target, [20.0, 0.0]), (Anchor::Caster, [0.0, -10.0])] {
        let (mut stage, mark) = (runners(500), Skill::still(circle(0.0)).at(anchor).build()?);
        stage.start(
            200,
            mark.at(ORIGIN).caster(stage.body[2]).target(stage.body[1]).rewind(ms(100)),
        );
        stage.tick(200);
        assert_eq!(stage.last_position(), position);
    }
    let mut stage = runners(500);
    let bullet = Skill::straight(circle(0.5), 1e5, 99.0).to(Anchor::Target).build()?;
    stage.start(200, bullet.at([9.0, 0.0]).target(stage.body[1]).rewind(ms(100)));
    assert_eq!(stage.tick(200), "100: hit 1, 100: Finished");
    let EventKind::Hit { at, .. } = stage.events[0].kind else { unreachable!() };
    assert_eq!(rounded(at), [20.0, 0.01]);
    Ok(())
}

#[test]
fn a_shot_that_is_rewound_to_a_tick_meets_the_bodies_of_that_tick() -> Result<(), Error> {
    let (mut stage, arrow) = (runners(500), Skill::straight(circle(0.5), 1.0, 0.1).build()?);
    stage.crowd.teleport(stage.body[1], [99.0, 99.0])?;
    stage.start(250, arrow.at([20.0, 10.0]).rewind(ms(50)));
    assert_eq!(stage.tick(250), "200: hit 1");
    assert!(matches!(stage.events[0].kind, EventKind::Hit { distance: 0.0, .. }));
    Ok(())
}

#[test]
fn what_a_rewound_cast_starts_is_in_the_past_too() -> Result<(), Error> {
    let mut stage = runners(500);
    let blast = Skill::still(circle(0.2)).number(1).build()?;
    let bomb = Skill::lob(200.0, 10.0).then(Trigger::End, &blast, ms(10)).build()?;
    stage.start(200, bomb.at([10.0, 1.0]).rewind(ms(150)));
    assert_eq!(stage.tick(200), "100: Finished, 110: s1 hit 1, 110: s1 Finished");
    Ok(())
}

#[test]
fn a_rewound_homing_shot_turns_at_the_past_ticks() -> Result<(), Error> {
    let mut stage = runners(500);
    let seeker = Skill::homing(circle(0.5), 200.0, 99.0).build()?;
    stage.start(200, seeker.at([10.0, 0.0]).target(stage.body[1]).rewind(ms(150)));
    assert_eq!(stage.tick(200), "98: hit 1, 98: ReachedTarget");
    Ok(())
}

#[test]
fn the_dead_stay_dead_and_a_new_body_has_no_past() -> Result<(), Error> {
    const DEAD: Layers = Layers::from_bits(1);
    let (mut stage, dart) = (runners(500), circle(0.2));
    let (query, runner) = (dart.at([20.0, 0.0])?.rewind(ms(100)), stage.body[1]);
    assert_eq!(stage.crowd.explain(&query, runner), Verdict::Hit);
    stage.crowd.set_layers(runner, DEAD)?;
    assert_eq!(stage.crowd.explain(&query.none_of(DEAD), runner), Verdict::WrongLayer);

    stage.crowd.remove(runner)?;
    let reborn = stage.crowd.insert(Body::new(1, [20.0, 0.0]))?;
    assert_eq!((reborn.slot(), stage.crowd.count(&query)), (runner.slot(), 0));
    let skill = Skill::still(dart.clone()).build()?;
    let cast = stage.start(250, skill.at([20.0, 0.0]).rewind(ms(150)));
    stage.flights.explain(cast, &[reborn])?;
    assert_eq!(stage.tick(250), "100: 1 is not in the crowd, 100: Finished");
    Ok(())
}

#[test]
fn doors_are_those_of_then() -> Result<(), Error> {
    let (mut stage, nova) = (runners(500), Skill::still(circle(26.0)).build()?);
    stage.crowd.add_door(Wall::new(4, [18.0, -99.0], [18.0, 99.0]))?;
    stage.tick(250);
    stage.crowd.remove_door(4)?;
    stage.tick(300);
    for (seen, is_hit) in [(200, true), (201, false), (250, false), (251, true)] {
        let query = nova.query([15.0, 0.0])?.seen_at(ms(seen));
        assert_eq!(stage.crowd.explain(&query, stage.body[1]) == Verdict::Hit, is_hit, "{seen}");
        let mut stage = stage.clone();
        stage.start(300, nova.at([15.0, 0.0]).seen_at(ms(seen)));
        assert_eq!(stage.tick(300).contains("hit 1"), is_hit, "{seen}");
    }
    Ok(())
}

#[test]
fn a_dash_across_all_the_world_is_found_on_its_way() -> Result<(), Error> {
    let (mut stage, dart) = (runners(500), circle(1.0));
    stage.crowd.teleport(stage.body[1], [-1e15, 7.0])?;
    stage.crowd.walk(stage.body[1], [1e15, 7.0])?;
    stage.tick(250);
    assert!(stage.crowd.any(&dart.at([0.0, 7.0])?.rewind(ms(25))));
    assert!(stage.crowd.any(&dart.at([20.0, 0.0])?.rewind(ms(150))));
    Ok(())
}

#[test]
fn a_cast_that_is_cancelled_before_its_tick_is_not_rewound() -> Result<(), Error> {
    let (mut stage, dart) = (runners(500), Skill::still(circle(99.0)).build()?);
    let cast = stage.start(230, dart.at(ORIGIN).rewind(ms(100)));
    assert_eq!(stage.flights.next_due(), Some(ms(230)));
    stage.flights.cancel(cast)?;
    assert_eq!(stage.tick(250), "200: Cancelled");
    Ok(())
}

#[test]
fn a_shorter_history_cuts_lags_at_once_and_none_drops_the_past() -> Result<(), Error> {
    let mut stage = runners(500);
    stage.crowd.keep_history(ms(60))?;
    assert_eq!(stage.crowd.get_rewound(stage.body[1], ms(150)).unwrap().position, [20.0, 4.0]);
    stage.crowd.keep_history(ms(0))?;
    stage.crowd.keep_history(ms(500))?;
    assert_eq!(stage.crowd.real_lag(ms(150)), ms(0));
    let pose = Pose::new([20.0, 10.0]);
    assert!(stage.crowd.any(&circle(0.1).at(pose)?.rewind(ms(150))));
    Ok(())
}

#[test]
fn a_dash_in_the_oldest_tick_that_a_cast_can_reach_is_found() -> Result<(), Error> {
    let (mut stage, dart) = (runners(120), Skill::still(circle(1.0)).build()?);
    stage.crowd.walk(stage.body[1], [20.0, 9_010.0])?;
    [250, 300, 350].into_iter().for_each(|now| drop(stage.tick(now)));
    stage.start(350, dart.at([20.0, 5_410.0]).rewind(ms(120)));
    assert_eq!(stage.tick(400), "230: hit 1, 230: Finished");
    Ok(())
}

#[test]
fn a_body_that_has_lost_its_parts_had_no_more_than_those() -> Result<(), Error> {
    let (mut stage, dart) = (runners(500), circle(0.5));
    stage.crowd.set_parts(stage.body[1], &[[4.0, 0.0, 0.5]])?;
    stage.tick(250);
    stage.crowd.set_parts(stage.body[1], &[])?;
    stage.tick(300);
    for (at, is_hit) in [([24.0, 10.0], true), ([20.0, 13.0], false)] {
        assert_eq!(stage.crowd.any(&dart.at(at)?.rewind(ms(50))), is_hit);
    }
    Ok(())
}
