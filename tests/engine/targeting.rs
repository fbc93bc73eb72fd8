//! Predicates, keys, random order and verdicts. The model test covers the filters.

use crate::chance::{Chance, crowd_of};
use crate::shapes::assert_refused;
use hitmask::{
    Body, Crowd, Error, Handle, Hit, HitBy, Hits, Key, Layers, Order, Pose, Shape, Targeting,
    ValueKind, Verdict,
};
use std::cmp::Reverse;
use std::time::Duration;

/// Bodies 1 to `count`, each as far from the origin as its id says.
fn line(count: u64) -> (Crowd, Vec<Handle>) {
    crowd_of(&(1..=count).map(|id| Body::new(id, [id as f32, 0.0])).collect::<Vec<_>>())
}

fn ids(hits: &[Hit]) -> Vec<u64> {
    hits.iter().map(|hit| hit.id).collect()
}

#[test]
fn a_predicate_is_asked_in_order_once_a_body_and_only_until_the_cap_is_full() -> Result<(), Error> {
    let ((crowd, _), circle) = (line(3_000), Shape::circle(5_000.0)?);
    let query = circle.at([0.0, 0.0])?.targeting(Targeting::new().max_targets(3));
    let (mut hits, mut asked) = (Hits::new(), Vec::new());
    crowd.hits_where(&query, &mut hits, |hit| {
        asked.push(hit.id);
        hit.id % 100 == 0
    });
    assert_eq!(ids(&hits), [100, 200, 300]);
    assert!(asked.into_iter().eq(1..=300));
    Ok(())
}

#[test]
fn a_predicate_has_its_say_on_hops() -> Result<(), Error> {
    let ((crowd, _), circle) = (line(20), Shape::circle(5.0)?);
    let query = circle.at([0.0, 0.0])?.targeting(Targeting::new().max_targets(1).hops(9, 2.0)?);
    let mut hits = Hits::new();
    assert_eq!(
        ids(crowd.hits_where(&query, &mut hits, |hit| ![1, 3, 6, 7].contains(&hit.id))),
        [2, 4, 5]
    );
    assert_eq!(ids(crowd.hits(&query, &mut hits)), Vec::from_iter(1..=10));
    Ok(())
}

#[test]
fn a_key_orders_from_the_least_with_nan_last_and_ties_to_the_lower_id() -> Result<(), Error> {
    let keys = [f64::NAN, 0.0, 2.5, -0.0, -7.0, f64::INFINITY, -1.0, -9.0, 0.5];
    let ((crowd, _), circle) = (line(9), Shape::circle(9.0)?);
    let mut hits = Hits::new();
    crowd.hits_by_key(
        &circle.at([9.0, 0.0])?,
        &mut hits,
        |hit| keys[hit.id as usize - 1],
        |hit| hit.id != 8,
    );
    assert_eq!(ids(&hits), [5, 7, 2, 4, 9, 3, 6, 1]);
    Ok(())
}

#[test]
fn whole_numbers_and_durations_are_keys_to_their_last_bit() {
    fn order<K: Key + Copy>(keys: [K; 3]) -> Vec<u64> {
        let (circle, mut hits) = (Shape::circle(9.0).unwrap(), Hits::new());
        let (query, key) = (circle.at([0.0, 0.0]).unwrap(), |hit: Hit| keys[hit.id as usize - 1]);
        ids(line(3).0.hits_by_key(&query, &mut hits, key, |_| true))
    }
    assert_eq!(order([u64::MAX, u64::MAX - 1, 0]), [3, 2, 1]);
    assert_eq!(order([1, i64::MIN, -1]), [2, 3, 1]);
    assert_eq!(order([true, false, true]), [2, 1, 3]);
    assert_eq!(order([-2, 7, 0_i8].map(Reverse)), [2, 3, 1]);
    assert_eq!(order([Duration::MAX, Duration::new(9, 1), Duration::new(9, 0)]), [3, 2, 1]);
}

#[test]
fn filters_that_forbid_or_demand_layers_add_up() -> Result<(), Error> {
    let bodies = [0, 1, 2, 3].map(|id| Body::new(id, [0.0; 2]).layers(Layers::from_bits(id)));
    let ((crowd, _), dot) = (crowd_of(&bodies), Shape::circle(0.0)?);
    let (query, [one, two]) = (dot.at([0.0, 0.0])?, [1, 2].map(Layers::from_bits));
    let cases = [
        (query.none_of(one).none_of(two), 0),
        (query.all_of(one).all_of(two), 3),
        (query.targeting(Targeting::new().none_of(one).none_of(two)), 0),
        (query.targeting(Targeting::new().all_of(one).all_of(two)), 3),
    ];
    for (query, id) in cases {
        assert_eq!(ids(crowd.hits(&query, &mut Hits::new())), [id]);
    }
    let mut both = one | two;
    both -= two;
    both &= one | two;
    assert_eq!(both, one);
    Ok(())
}

#[test]
fn a_random_order_depends_on_the_seed_and_the_ids_alone() -> Result<(), Error> {
    let circle = Shape::circle(99.0)?;
    let order = |crowd: &Crowd, seed| {
        let query = circle.at([0.0, 0.0]).unwrap().targeting(Targeting::new().order(Order::Random));
        ids(crowd.hits(&query.seed(seed), &mut Hits::new()))
    };
    let mut chance = Chance::new(1);
    let scattered: Vec<_> =
        (1..=6).rev().map(|id| Body::new(id, chance.near([0.0; 2], 50.0))).collect();
    assert_eq!(order(&line(6).0, 7), order(&crowd_of(&scattered).0, 7));
    let mut firsts = [0; 6];
    (0..1_200).for_each(|seed| firsts[order(&line(6).0, seed)[0] as usize - 1] += 1);
    assert!(firsts.iter().all(|count| (150..250).contains(count)), "{firsts:?}");
    Ok(())
}

#[test]
fn a_heal_reaches_the_caster() -> Result<(), Error> {
    let ((crowd, handles), circle) = (line(3), Shape::circle(9.0)?);
    let query = circle.at([0.0, 0.0])?.caster(handles[0]);
    assert_eq!(crowd.count(&query), 2);
    assert_eq!(crowd.count(&query.targeting(Targeting::new().hits_caster(true))), 3);
    Ok(())
}

#[test]
fn every_miss_has_its_reason() -> Result<(), Error> {
    let (enemy, dead) = (Layers::from_bits(1), Layers::from_bits(2));
    let at = |x: f32| Body::new(x as u64, [x, 0.0]).layers(enemy).radius(0.5);
    let cases = [
        (at(0.0), "the caster"),
        (at(1.0), "left out"),
        (at(1.0), "not in the crowd"),
        (at(1.0).layers(enemy | dead), "wrong layer"),
        (at(1.0).layers(Layers::NONE), "wrong layer"),
        (at(1.0).elevation(3.5), "too high by 1.5"),
        (at(1.0).elevation(-121.0), "too low by 120"),
        (at(2.0).elevation(2.0), "hit"),
        (at(3.0).elevation(-1.0), "beyond the cap"),
        (at(5.25), "outside by 0.25"),
        (at(5.001), "outside by 0.001"),
    ];
    let (mut crowd, handles) = crowd_of(&cases.map(|(body, _)| body));
    crowd.remove(handles[2])?;
    let targeting = Targeting::new().none_of(dead).above(2.0)?.below(1.0)?.hit_by(HitBy::Center);
    let circle = Shape::circle(5.0)?;
    let query = circle.at([0.0, 0.0])?.targeting(targeting.max_targets(1)).all_of(enemy);
    let query = query.caster(handles[0]).except(&handles[1..2]);
    for (&handle, (_, words)) in handles.iter().zip(cases) {
        assert_eq!(crowd.explain(&query, handle).to_string(), words);
    }
    assert_eq!(query.distance_to([3.0, -4.0]), 5.0);
    Ok(())
}

#[test]
fn bad_targeting_is_refused() {
    assert_refused(Targeting::new().above(-1.0), "above is -1");
    assert_refused(Targeting::new().below(f32::NAN), "below is NaN");
    assert_refused(Targeting::new().hops(10_001, 1.0), "too many hops");
    assert_refused(Targeting::new().hops(1, -1.0), "hop_range is -1");
}

#[test]
fn a_rewound_query_has_the_groups_of_a_caster_who_came_later() -> Result<(), hitmask::Error> {
    let (party, ms) = (hitmask::GroupKind::ALL[0], std::time::Duration::from_millis);
    let mut crowd = Crowd::new();
    crowd.keep_history(ms(200))?;
    crowd.insert(Body::new(1, [1.0, 0.0]).group(party, 7))?;
    crowd.end_tick_at(ms(0))?;
    crowd.end_tick_at(ms(50))?;
    let caster = crowd.insert(Body::new(2, [0.0, 0.0]).group(party, 7))?;
    crowd.end_tick_at(ms(100))?;

    let heal = Shape::circle(5.0)?;
    let query = heal.at([0.0, 0.0])?.targeting(Targeting::new().same_group(party)).caster(caster);
    assert_eq!(crowd.count(&query.rewind(ms(75))), 1);
    Ok(())
}

#[test]
fn a_miss_by_elevation_is_measured_from_the_cast_to_the_feet_or_the_head() -> Result<(), Error> {
    let body = |id, elevation| Body::new(id, [0.0, 0.0]).elevation(elevation).height(2.0);
    let (crowd, handles) = crowd_of(&[body(1, 14.0), body(2, 1.0)]);
    let (nova, pose) = (Shape::circle(1.0)?, Pose::new([0.0, 0.0]).elevation(10.0));
    let query = nova.at(pose)?.targeting(Targeting::new().above(1.0)?.below(3.0)?);
    assert!(matches!(crowd.explain(&query, handles[0]), Verdict::TooHigh { by: 3.0, .. }));
    assert!(matches!(crowd.explain(&query, handles[1]), Verdict::TooLow { by: 4.0, .. }));
    Ok(())
}

#[test]
fn values_of_zero_tie_whatever_their_sign() -> Result<(), Error> {
    let body = |id, value| Body::new(id, [0.0, 0.0]).value(ValueKind::ALL[0], value);
    let (crowd, _) = crowd_of(&[body(4, 1.0), body(3, 0.0), body(2, -0.0), body(1, 0.0)]);
    let nova = Shape::circle(1.0)?;
    let query = nova.at([0.0, 0.0])?.targeting(Targeting::new().order(Order::Lowest));
    assert_eq!(ids(crowd.hits(&query, &mut Hits::new())), [1, 2, 3, 4]);
    Ok(())
}
