use crate::skirmish::{fight, new_zone};
use crate::{TICK, skills, tick, words};
use hitmask::{
    Anchor, Answer, Batch, Body, Error, EventKind, GroupKind, Groups, Hits, HitsTarget, Map, Order,
    Pose, Skill, Targeting, Verdict, Wall, Zone,
};
use hitmask_battles::Chance;

const PARTY: GroupKind = GroupKind::ALL[1];

const SKILLS: &str = "
    nova = { shape = 'circle', radius = 5, at = 'caster' }
    meteor = { shape = 'circle', radius = 2, at = 'aim' }
    heal = { shape = 'circle', radius = 5, same_group = ['party'] }
    arrow = { shape = 'circle', radius = 0.2, motion = 'straight', speed = 400, range = 30 }";

#[test]
fn asking_finds_whom_starting_hits() {
    let mut hit_count = 0;
    for seed in 0..60 {
        let chance = &mut Chance::new(seed);
        let mut zone = new_zone(chance);
        (0..3).for_each(|step| _ = fight(&mut zone, seed + step));
        tick(&mut zone);
        let bodies = Vec::from_iter(zone.crowd().iter());
        for _ in 0..10 {
            let at = chance.pick(&[Anchor::Cast, Anchor::Caster, Anchor::Target, Anchor::Aim]);
            let order = chance.pick(&[Order::Nearest, Order::Random]);
            let rules = Targeting::new().order(order).max_targets(chance.pick(&[2, 99]));
            let rules = chance.pick(&[rules, rules.other_group(PARTY)]);
            let skill = Skill::still(chance.shape()).at(at).targeting(rules);
            let skill = skill.hits_target(chance.pick(&[HitsTarget::First, HitsTarget::Always]));
            let skill = skill.build().unwrap();
            let (caster, own) = chance.pick(&bodies);
            let pose =
                if chance.one_in(2) { Pose::new(own.position) } else { chance.pose(own.position) };
            let cast = skill.at(pose).caster(caster).target(chance.pick(&bodies).0);
            let cast = cast.tag(99).seed(seed);
            let left_out = [(); 20].map(|()| chance.pick(&bodies).0);
            let groups = Groups::new().with(PARTY, [1, 2]);
            let cast = match chance.below(8) {
                0 => cast.max_targets(1),
                1 => cast.except(&left_out),
                2 => cast.groups(&groups),
                3 => cast.wall_layers(chance.layers()),
                4 => cast.any_of(chance.layers()),
                _ => cast,
            };
            let asked = zone.hits(cast, &mut Hits::new()).unwrap().to_vec();

            let mut events = Vec::new();
            zone.start(cast).unwrap();
            zone.tick(zone.now(), &mut events).unwrap();
            let started = events.iter().filter_map(|event| match event.kind {
                EventKind::Hit { body, .. } if event.tag == 99 => Some(body),
                _ => None,
            });
            assert_eq!(asked, Vec::from_iter(started), "seed {seed}, at {at:?}");
            hit_count += asked.len();
        }
    }
    assert!(hit_count > 300, "{hit_count}");
}

#[test]
fn a_batch_skips_and_names_the_casts_that_cannot_be_asked() {
    let set = skills(SKILLS);
    let mut zone = Zone::new(set.clone());
    let mage = zone.insert(Body::new(1, [40.0, 0.0])).unwrap();
    zone.insert(Body::new(2, [42.0, 0.0])).unwrap();
    let at = |name| set.get(name).unwrap().at([0.0, 0.0]);
    let nova = at("nova").caster(mage);
    let mut batch = Batch::new();
    let Err(Error::Rows(rows)) =
        zone.batch(&[at("heal"), nova, at("arrow"), nova.rewind(TICK), at("nova")], &mut batch)
    else {
        panic!()
    };
    assert!(matches!(
        rows[..],
        [
            (0, Error::NoCaster),
            (2, Error::Conflict { .. }),
            (3, Error::NoHistory),
            (4, Error::NoCaster)
        ]
    ));
    assert_eq!(Vec::from_iter(batch.iter().map(<[_]>::len)), [0, 1, 0, 0, 0]);
    for moving in [nova.range(1.0), nova.speed(1.0), nova.attached_to(mage)] {
        assert!(
            matches!(zone.query(moving), Err(Error::Conflict { needs, .. }) if needs.contains("started"))
        );
    }
    assert_eq!(zone.start(at("arrow").rewind(TICK)), Err(Error::NoHistory));
    assert_eq!(zone.skill("nuva").unwrap_err().to_string(), "no skill is named `nuva`");
}

#[test]
fn a_cast_that_a_wall_keeps_from_its_aim_hits_nobody_and_says_so() {
    let mut zone = Zone::new(skills(SKILLS));
    zone.set_map(Map::new([Wall::new(8, [5.0, -9.0], [5.0, 9.0])]).unwrap());
    let rogue = zone.insert(Body::new(1, [10.0, 0.0])).unwrap();
    let meteor = zone.skill("meteor").unwrap();
    let cast = meteor.at(Pose::new([0.0, 0.0]).toward([10.0, 0.0]));
    assert!(zone.hits(cast, &mut Hits::new()).unwrap().is_empty());
    assert!(matches!(zone.explain(cast, rogue), Ok(Verdict::Hidden { wall: 8, .. })));
}

#[test]
fn the_callback_reads_the_crowd_and_can_hit_and_stop() {
    for name in ["arrow", "nova"] {
        let mut zone = Zone::new(skills(SKILLS));
        let archer = zone.insert(Body::new(0, [0.0, 0.0])).unwrap();
        for (id, radius) in [(1, 0.1), (2, 0.3), (3, 0.1)] {
            zone.insert(Body::new(id, [id as f32, 0.0]).radius(radius)).unwrap();
        }
        zone.start(zone.skill(name).unwrap().at([0.0, 0.0]).caster(archer)).unwrap();
        let mut events = Vec::new();
        zone.tick_with(TICK, &mut events, |strike, crowd| {
            if crowd.get(strike.body.handle).unwrap().radius > 0.2 {
                Answer::HitAndStop
            } else {
                Answer::Hit
            }
        })
        .unwrap();
        assert_eq!(Vec::from_iter(events.iter().map(words)), ["hit 1", "hit 2", "Stopped"]);
    }
}

#[test]
fn the_counters_are_those_of_the_last_tick() {
    let mut zone = Zone::new(skills(SKILLS));
    let mage = zone.insert(Body::new(1, [0.0, 0.0])).unwrap();
    zone.insert(Body::new(2, [2.0, 0.0])).unwrap();
    let nova = zone.skill("nova").unwrap();
    zone.hits(nova.at([0.0, 0.0]).caster(mage), &mut Hits::new()).unwrap();
    zone.start(zone.skill("arrow").unwrap().at([0.0, 0.0]).caster(mage)).unwrap();
    tick(&mut zone);
    let counters = zone.counters();
    assert_eq!([counters.bodies, counters.casts, counters.tests, counters.events], [2, 1, 2, 1]);

    let crowd = Vec::from_iter((0..5_000).map(|id| Body::new(id, [id as f32, 9.0])));
    let used =
        allocation_counter::measure(|| drop(zone.insert_many(&crowd))).bytes_current as usize;
    let counted = zone.counters().bytes - counters.bytes;
    assert!((used * 9 / 10..=used).contains(&counted), "{counted} of {used}");
}

#[test]
fn a_rewound_cast_stands_where_its_target_was() {
    let mut zone = Zone::new(skills("bomb = { shape = 'circle', radius = 2, at = 'target' }"));
    zone.keep_history(4 * TICK).unwrap();
    let [runner, _] = [1, 2].map(|id| zone.insert(Body::new(id, [id as f32, 0.0])).unwrap());
    (0..2).for_each(|_| _ = tick(&mut zone));
    zone.walk(runner, [9.0, 0.0]).unwrap();
    tick(&mut zone);
    let bomb = zone.skill("bomb").unwrap();
    let cast = bomb.at([0.0, 0.0]).target(runner);
    let count = |cast| zone.hits(cast, &mut Hits::new()).unwrap().len();
    assert_eq!([count(cast), count(cast.rewind(TICK))], [1, 2]);
}
