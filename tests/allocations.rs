//! A steady tick allocates nothing. Apart from the other tests, because the counter replaces the
//! allocator.

use allocation_counter::measure;
use hitmask::{
    Answer, Batch, Body, Columns, Contacts, Crowd, Flights, GroupKind, Groups, Handle, Hits, Line,
    Map, Mask, Order, Pose, Rehit, Shape, Sights, Skill, Targeting, ValueKind,
};
use hitmask_battles::Chance;
use hitmask_battles::skills::{any_composed, any_rules};
use hitmask_scenes::{Frame, Scene, Simulation};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn populate(simulation: &Simulation) -> (Crowd, Vec<Handle>) {
    let mut crowd = Crowd::with_capacity(simulation.bodies().len());
    let insert = |body| crowd.insert(Body::from(body)).unwrap();
    let handles = simulation.bodies().iter().map(insert).collect();
    (crowd, handles)
}

/// Plays a scene in which bodies die and spawn, and counts what upkeep and `work` allocate once
/// their buffers have grown.
fn steady_allocations(
    mut work: impl FnMut(&mut Crowd, &[Handle], &Frame, Duration) -> usize,
) -> u64 {
    let scene = Scene::named("churn").unwrap().with_bodies(1_000);
    let (mut simulation, mut frame) = (Simulation::new(&scene, 1).unwrap(), Frame::default());
    let (mut crowd, mut handles) = populate(&simulation);
    let (mut allocations, mut hits) = (0, 0);
    for tick in 0..700 {
        simulation.advance(&mut frame);
        let used = measure(|| {
            crowd
                .walk_many(
                    frame.moves.iter().map(|step| (handles[step.body as usize], step.position)),
                )
                .unwrap();
            for respawn in &frame.respawns {
                let handle = &mut handles[respawn.body as usize];
                crowd.remove(*handle).unwrap();
                *handle = crowd.insert((&respawn.successor).into()).unwrap();
            }
            hits += work(&mut crowd, &handles, &frame, TICK * tick);
        });
        allocations += if tick < 500 { 0 } else { used.count_total };
    }
    assert!(hits > 10_000, "the scene hit only {hits}");
    allocations
}

fn shapes() -> [Shape; 4] {
    let star = Shape::polygon([[20.0, 0.0], [3.0, 4.0], [-9.0, 15.0], [-3.0, 0.0], [0.0, -15.0]]);
    [Shape::circle(15.0), Shape::sector(25.0, 120.0), Shape::rect(30.0, 8.0), star]
        .map(Result::unwrap)
}

#[test]
fn queries_into_reused_buffers_allocate_nothing() {
    let shapes = shapes();
    let plain = Targeting::new();
    let rules = [plain, plain.order(Order::Random), plain.max_targets(1).hops(3, 20.0).unwrap()];
    let (mut hits, mut mask, mut batch, mut contacts) =
        (Hits::new(), Mask::new(), Batch::new(), Contacts::new());
    let mut queries = Vec::with_capacity(1_000);
    let allocations = steady_allocations(|crowd, handles, frame, now| {
        queries.clear();
        for (i, cast) in frame.casts.iter().enumerate() {
            let query = shapes[i % 4].at(Pose::new(cast.position).facing_deg(i as f32)).unwrap();
            assert_eq!(crowd.any(&query), crowd.count(&query) > 0);
            crowd.sweep(&query.travelling(30.0).unwrap(), &mut contacts);
            let query = query.targeting(rules[i % 3]).caster(handles[i]);
            crowd.mask(&query, &mut mask);
            assert_eq!(crowd.resolve(&mask).count(), crowd.hits(&query, &mut hits).len());
            crowd.hits_by_key(&query, &mut hits, |hit| hit.id as u8, |hit| hit.id % 2 == 0);
            queries.push(query);
        }
        crowd.batch(&queries, &mut batch);
        crowd.end_tick_at(now).unwrap();
        batch.iter().map(<[_]>::len).sum()
    });
    assert_eq!(allocations, 0);
}

#[test]
fn casts_start_fly_and_end_without_allocating() {
    let [circle, sector, rect, star] = shapes();
    let chain = Targeting::new().max_targets(1).hops(3, 20.0).unwrap();
    let skills = [
        Skill::straight(rect, 60.0, 40.0),
        Skill::expanding(sector, 60.0).windup(TICK * 3),
        Skill::curve(star, 90.0, [[20.0, 20.0], [40.0, 0.0]]),
        Skill::homing(circle.clone(), 99.0, 60.0).hits_path(true),
        Skill::locked(900.0).targeting(chain).hop_delay(TICK),
        Skill::still(circle.clone()).duration(TICK * 9).rehit(Rehit::Reentry),
        Skill::still(circle).intervals([TICK * 2]).repeats(4),
    ]
    .map(|skill| skill.build().unwrap());
    let (mut flights, mut events) = (Flights::new(), Vec::new());
    let allocations = steady_allocations(|crowd, handles, frame, now| {
        for (i, cast) in frame.casts.iter().enumerate() {
            let cast = skills[i % skills.len()].at(Pose::new(cast.position).facing(cast.facing));
            let cast = flights.start(now, cast.target(handles[i]).except(&handles[..2])).unwrap();
            if i % 30 == 1 {
                flights.cancel(cast).unwrap();
            }
        }
        flights.tick(crowd, now, &mut events).unwrap();
        events.len()
    });
    assert_eq!(allocations, 0);
}

/// A zone with all that a crowd can have. Its ticks repeat after a while, so that its buffers stop
/// growing. It counts what upkeep and `work` allocate after that.
fn allocations_in_a_fortress(
    mut work: impl FnMut(&mut Crowd, &[Handle], &mut Chance, Duration) -> usize,
) -> u64 {
    const ROUND: u32 = 60;
    let (chance, mut crowd) = (&mut Chance::new(5), Crowd::new());
    let walls = Vec::from_iter((0..90).map(|id| chance.wall(id, [0.0; 2], 50.0)));
    let (doors, fixed) = walls.split_at(30);
    crowd.set_map(Map::new(fixed.iter().copied()).unwrap());
    crowd.keep_history(4 * TICK).unwrap();
    let homes = Vec::from_iter((0..300).map(|id| chance.full_body(id, [0.0; 2], 50.0)));
    let mut handles = crowd.insert_many(&homes).unwrap();
    handles[..20].iter().for_each(|&body| crowd.set_parts(body, &chance.parts()).unwrap());
    let (mut allocations, mut hits) = (0, 0);
    for tick in 0..8 * ROUND {
        let chance = &mut Chance::new((tick % ROUND).into());
        let steps = Vec::from_iter(homes.iter().map(|home| chance.near(home.position, 0.5)));
        let numbers = Vec::from_iter(homes.iter().map(|_| chance.whole(3)));
        let used = measure(|| {
            crowd.walk_columns(&handles, &steps).unwrap();
            crowd.set_values(ValueKind::ALL[0], &handles, &numbers).unwrap();
            crowd.set_facings_deg(&handles, &numbers).unwrap();
            crowd.set_elevations(&handles, &numbers).unwrap();
            crowd.set_group(chance.pick(&handles), GroupKind::ALL[1], tick % 3).unwrap();
            crowd.teleport(chance.pick(&handles), chance.near([0.0; 2], 50.0)).unwrap();
            let fallen = 20 + chance.below(280);
            crowd.remove(handles[fallen]).unwrap();
            handles[fallen] = crowd.insert(homes[fallen]).unwrap();
            let door = doors[tick as usize % doors.len()];
            crowd.remove_door(door.id).or_else(|_| crowd.add_door(door)).unwrap();
            hits += work(&mut crowd, &handles, chance, TICK * tick);
        });
        allocations += if tick < 6 * ROUND { 0 } else { used.count_total };
    }
    assert!(hits > 10_000, "the scene hit only {hits}");
    allocations
}

#[test]
fn queries_with_groups_walls_and_lag_allocate_nothing() {
    let (shapes, at_war) = (shapes(), Groups::new().with(GroupKind::ALL[3], 1..90));
    let (mut hits, mut mask, mut batch, mut contacts) =
        (Hits::new(), Mask::new(), Batch::new(), Contacts::new());
    let (mut queries, mut sights, mut stops) = (Vec::new(), Sights::new(), Vec::new());
    let allocations = allocations_in_a_fortress(|crowd, handles, chance, now| {
        queries.clear();
        for shape in shapes.iter().cycle().take(12) {
            let query = shape.at(chance.near([0.0; 2], 50.0)).unwrap().targeting(any_rules(chance));
            let query = query.caster(chance.pick(handles)).groups(&at_war);
            let query = query.rewind(Duration::from_millis(chance.pick(&[0, 30, 170])));
            crowd.mask(&query, &mut mask);
            assert_eq!(crowd.count(&query), crowd.hits(&query, &mut hits).len());
            if let Ok(sweep) = query.travelling(30.0) {
                crowd.sweep(&sweep, &mut contacts);
            }
            queries.push(query);
        }
        crowd.batch(&queries, &mut batch);
        let lines = [(); 30].map(|()| Line::new([1.0, 2.0], chance.near([0.0; 2], 50.0)).unwrap());
        crowd.sees_many(&lines, &mut sights);
        crowd.first_walls(&lines, &mut stops);
        crowd.end_tick_at(now).unwrap();
        batch.flat().len()
    });
    assert_eq!(allocations, 0);
}

#[test]
fn views_and_aggro_ranges_allocate_nothing() {
    let aura = |radius| Skill::still(Shape::circle(radius).unwrap()).until_cancelled();
    let skills = [aura(30.0).swept(false).exit_margin(2.0), aura(6.0)]
        .map(|skill| skill.rehit(Rehit::Reentry).build().unwrap());
    let (mut flights, mut events) = (Flights::new(), Vec::new());
    let (mut carriers, mut inside, mut holders) = ([None; 300], Vec::new(), Vec::new());
    let allocations = allocations_in_a_fortress(|crowd, handles, _, now| {
        for (i, &body) in handles.iter().enumerate() {
            if carriers[i].replace(body) != Some(body) {
                let skill = &skills[usize::from(i % 5 > 0)];
                flights.start(now, skill.at([0.0; 2]).carried_by(body)).unwrap();
            }
        }
        flights.tick(crowd, now, &mut events).unwrap();
        flights.areas_holding(handles[0], &mut holders);
        holders.iter().for_each(|holder| flights.inside(holder.cast, &mut inside).unwrap());
        events.len()
    });
    assert_eq!(allocations, 0);
}

#[test]
fn composed_and_rewound_casts_among_walls_allocate_nothing() {
    let skills = any_composed(&mut Chance::new(15), 120, true);
    let at_war = Groups::new().with(GroupKind::ALL[3], 1..90);
    let (mut flights, mut events) = (Flights::new(), Vec::new());
    let allocations = allocations_in_a_fortress(|crowd, handles, chance, now| {
        for _ in 0..5 {
            let (skill, at) = (&skills[chance.below(skills.len())], chance.near([0.0; 2], 50.0));
            let [caster, target] = [(); 2].map(|()| chance.pick(handles));
            let cast = skill.at(chance.pose(at)).caster(caster).target(target).groups(&at_war);
            let lag = Duration::from_millis(chance.pick(&[0, 30, 170]));
            flights.start(now, cast.rewind(lag).except(&handles[..2])).unwrap();
        }
        flights.cancel_by(chance.pick(handles));
        flights.tick_with(crowd, now, &mut events, |_| Answer::Hit).unwrap();
        assert_eq!(flights.iter().count(), flights.len());
        events.len()
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_scan_of_columns_allocates_nothing() {
    let (values, circle, mut mask) = ([1.0; 333], Shape::circle(1.0).unwrap(), Mask::new());
    let mut scan = || {
        Columns::new(&values, &values, &values)
            .unwrap()
            .mask(&circle, [0.0, 0.0], &mut mask)
            .unwrap()
    };
    scan();
    assert_eq!(measure(scan).count_total, 0);
    assert_eq!(mask.count(), 333);
}

#[test]
fn a_swing_of_many_turns_takes_the_memory_of_one() {
    let peak = |degrees: f32| {
        let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
        for id in 0..400 {
            crowd.insert(Body::new(id, [(id % 20) as f32 - 9.5, (id / 20) as f32 - 9.5])).unwrap();
        }
        let blade = Shape::rect(20.0, 0.1).unwrap();
        let whirl = Skill::swing(blade, degrees, 1e6).build().unwrap();
        flights.start(Duration::ZERO, whirl.at([0.0, 0.0])).unwrap();
        let used = measure(|| flights.tick(&mut crowd, TICK, &mut events).unwrap());
        assert_eq!(events.len(), 401);
        used.bytes_max
    };
    assert!(peak(36_000.0) < 2 * peak(360.0));
}
