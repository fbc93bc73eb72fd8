//! A small zone that has every kind of state. What happens in a tick depends only on its number, so
//! a zone can be picked up from a snapshot alone.

use hitmask::{
    Answer, Body, Crowd, Event, EventKind, Flights, GroupKind, Groups, Handle, Layers, Map,
    NameTable, Pose, SkillFile, SkillSet, Snapshot, SnapshotError, Strike, ValueKind, Wall,
};
use rand::{Rng, SeedableRng};
use std::time::Duration;

pub const SKILLS: &str = include_str!("skills.toml");
pub const TICK: Duration = Duration::from_millis(50);
const STONE: Layers = Layers::from_bits(1 << 40);

pub fn skills(text: &str) -> SkillSet {
    let names = NameTable::new()
        .layer("ghost", Layers::from_bits(1))
        .group_kind("party", GroupKind::ALL[0])
        .group_kind("guild", GroupKind::ALL[3])
        .value("health", ValueKind::ALL[1])
        .wall_layer("stone", STONE);
    SkillFile::toml(text.as_bytes()).load_with(&names).unwrap()
}

pub fn map() -> Map {
    let fence = Wall::polyline(1, [[-35.0, -35.0], [35.0, -35.0], [35.0, 35.0]])
        .map(|wall| wall.layers(STONE));
    Map::new(fence.chain([Wall::new(2, [-9.0, 3.0], [4.0, 11.0]).top(1.5)])).unwrap()
}

/// Only whole numbers are drawn, and in a way that no version of `rand` changes.
struct Dice(rand_pcg::Pcg32);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.random::<u32>() as usize % limit
    }

    fn within(&mut self, most: f32) -> f32 {
        (self.below(2001) as f32 / 1000.0 - 1.0) * most
    }

    fn point(&mut self) -> [f32; 2] {
        [self.within(30.0), self.within(30.0)]
    }

    fn body(&mut self, id: u64) -> Body {
        Body::new(id, self.point())
            .radius(self.within(1.0).abs())
            .elevation(self.within(2.0))
            .height(1.0)
            .facing_deg(self.within(180.0))
            .layers(Layers::from_bits((self.below(9) == 0).into()))
            .group(GroupKind::ALL[0], self.below(3) as u32)
            .group(GroupKind::ALL[3], self.below(5) as u32)
            .value(ValueKind::ALL[1], self.within(50.0))
    }
}

pub struct Zone {
    pub crowd: Crowd,
    pub flights: Flights,
    pub skills: SkillSet,
    /// The next tick, and what the clock is ahead of, or behind, its number.
    pub tick: u32,
    pub clock_ms: i64,
}

impl Zone {
    pub fn new() -> Self {
        let (mut crowd, mut dice) = (Crowd::new(), Dice(SeedableRng::seed_from_u64(0)));
        crowd.set_map(map());
        crowd.keep_history(5 * TICK).unwrap();
        (0..60).for_each(|id| _ = crowd.insert(dice.body(id)).unwrap());
        Self { crowd, flights: Flights::new(), skills: skills(SKILLS), tick: 0, clock_ms: 0 }
    }

    pub fn save(&self) -> Vec<u8> {
        Snapshot::save(&self.crowd, &self.flights, self.skills.named(), &self.tick.to_le_bytes())
            .unwrap()
    }

    pub fn restore(snapshot: &Snapshot, skills: SkillSet) -> Result<Self, SnapshotError> {
        let (crowd, flights) = snapshot.restore(&map(), skills.named())?;
        let tick = snapshot.note().try_into().map_or(0, u32::from_le_bytes);
        Ok(Self { crowd, flights, skills, tick, clock_ms: 0 })
    }

    pub fn now(&self) -> Duration {
        Duration::from_millis((50 * i64::from(self.tick) + self.clock_ms) as u64)
    }

    /// All that happens before a tick.
    pub fn play(&mut self) {
        let dice = &mut Dice(SeedableRng::seed_from_u64(1 + u64::from(self.tick)));
        self.stir(dice);
        let bodies: Vec<Handle> = self.crowd.iter().map(|(body, _)| body).collect();
        let at_war = Groups::new().with(GroupKind::ALL[3], [1, 2, 4]);
        for tag in (0..3).map(|number| 3 * u64::from(self.tick) + number) {
            let (_, skill) = self.skills.named().nth(tag as usize % self.skills.len()).unwrap();
            let [caster, target, spared] = [(); 3].map(|()| bodies[dice.below(bodies.len())]);
            let pose = Pose::new(self.crowd.get(caster).unwrap().position).toward(dice.point());
            let (cast, left_out) =
                (skill.at(pose).caster(caster).target(target).tag(tag).seed(tag), [spared]);
            let cast = match dice.below(8) {
                0 | 1 => cast.rewind(Duration::from_millis(dice.below(300) as u64)),
                2 => cast.except(&left_out).scale(1.25),
                3 => cast.groups(&at_war).none_of(Layers::from_bits(1)),
                4 => cast.attached_to(caster),
                _ => cast,
            };
            let handle =
                self.flights.start(self.now() + TICK * dice.below(3) as u32, cast).unwrap();
            if dice.below(6) == 0 {
                self.flights.explain(handle, &[target, spared]).unwrap();
            }
        }
        let mut casts: Vec<_> = self.flights.iter().filter(|cast| cast.cast == cast.root).collect();
        casts.sort_by_key(|cast| cast.tag);
        let [cancelled, steered] = [(); 2].map(|()| casts[dice.below(casts.len())].cast);
        if dice.below(4) == 0 {
            self.flights.cancel(cancelled).unwrap();
        }
        _ = self.flights.steer(steered, [1.0, 2.0]);
        casts.iter().for_each(|cast| {
            _ = self.flights.put_out(cast.cast, bodies[self.tick as usize % bodies.len()])
        });
    }

    fn stir(&mut self, dice: &mut Dice) {
        let crowd = &mut self.crowd;
        for (body, Body { position: [x, y], id, .. }) in Vec::from_iter(crowd.iter()) {
            match dice.below(90) {
                0 => crowd.teleport(body, dice.point()),
                1 => crowd.walk(body, dice.point()),
                2 => crowd.set_radius(body, dice.within(3.0).abs()),
                3 => crowd.set_parts(body, &[[3.0, 0.0, 1.0], [-2.0, dice.within(1.0), 0.5]]),
                4 => crowd.set_group(body, GroupKind::ALL[0], dice.below(3) as u32),
                5 => crowd.set_elevation(body, dice.within(2.0)),
                6 | 7 if crowd.len() > 40 => crowd.remove(body).map(drop),
                8 | 9 if crowd.len() < 70 => {
                    crowd.insert(dice.body(1000 * u64::from(self.tick + 1) + id % 1000)).map(drop)
                }
                10..30 => crowd.set_facing_deg(body, dice.within(180.0)),
                _ => crowd.walk(body, [x + dice.within(0.4), y + dice.within(0.4)]),
            }
            .unwrap();
        }
        if self.tick.is_multiple_of(7) && crowd.remove_door(9).is_err() {
            crowd
                .add_door(Wall::new(9, [0.0, -20.0], [0.0, 0.0]).layers(STONE).bottom(-1.0))
                .unwrap();
        }
    }

    /// Works off the tick, and returns its events without their handles.
    pub fn finish(&mut self) -> Vec<String> {
        let (now, mut events) = (self.now(), Vec::new());
        let judge = |strike: &Strike| {
            if (strike.tag + strike.body.id).is_multiple_of(11) {
                Answer::Pass
            } else {
                Answer::Hit
            }
        };
        self.flights.tick_with(&mut self.crowd, now, &mut events, judge).unwrap();
        self.tick += 1;
        events.iter().map(|event| self.describe(event)).collect()
    }

    pub fn run(&mut self, ticks: u32) -> Vec<String> {
        let tick = |_| {
            self.play();
            self.finish()
        };
        (0..ticks).flat_map(tick).collect()
    }

    fn describe(&self, event: &Event) -> String {
        let what = match event.kind {
            EventKind::Hit { body, distance, hop, at, from, .. } => {
                format!("hit {} {distance} {hop} {at:?} {from:?}", body.id)
            }
            EventKind::Exit { body, distance, at, .. } => {
                format!("exit {} {distance} {at:?}", body.id)
            }
            EventKind::Miss { body, at, .. } => format!("miss {} {at:?}", body.id),
            EventKind::Wall { wall, distance, .. } => format!("wall {wall} {distance}"),
            EventKind::End { reason, .. } => format!("end {reason:?}"),
            _ => unreachable!(),
        };
        let time = event.time.as_nanos() as i64 - self.clock_ms * 1_000_000;
        let (skill, is_root) =
            (self.skills.name_of(event.skill).unwrap_or("?"), event.cast == event.root);
        format!(
            "{} {skill} {} {is_root} {time} {:?} {:?} {what}",
            event.tag,
            event.copy,
            event.position,
            event.rewind()
        )
    }
}
