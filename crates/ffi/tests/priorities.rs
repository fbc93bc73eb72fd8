//! The rules that only a skill from a file can have.

use hitmask_ffi::codes::{EventKind, Given, Name, Reason};
use hitmask_ffi::rows::*;
use hitmask_ffi::{Results, Skills, Zone};

/// A zone whose skill is a circle with these keys, the bodies 1 to 4, and a cast at the last.
fn stage(keys: &str) -> (Zone, [u64; 4], Cast) {
    let skills = Skills::default();
    skills.define(Name::Value as u32, "health", 0).unwrap();
    skills.load(format!("s = {{ shape = 'circle', radius = 9, {keys} }}").as_bytes(), 0).unwrap();
    let (mut zone, mut bodies) = (Zone::new(&skills), [0; 4]);
    let body = |id: u64| Body { id, x: id as f32, values: [id as f32; 4], ..Body::default() };
    zone.insert(&[1, 2, 3, 4].map(body), &mut bodies).unwrap();
    (zone, bodies, Cast { skill: 1, target: bodies[3], ..Cast::default() })
}

#[test]
fn a_query_and_a_cast_hit_the_same() {
    for (keys, cap, ids) in [
        ("hits_target = 'first', value_above.health = 1", None, &[4, 2, 3][..]),
        ("hits_target = 'never', prefer = [{ value_above.health = 2 }]", Some(2), &[3, 1]),
        ("max_targets = 2, cap_counts.value_above.health = 1", Some(1), &[1, 2]),
    ] {
        let (mut zone, _, cast) = stage(keys);
        let given = cap.map_or(0, |_| Given::MaxTargets as u32);
        let cast = Cast { max_targets: cap.unwrap_or(0), given, ..cast };
        let mut results = Results::default();
        zone.query(&[cast], &[], &mut results).unwrap();
        assert_eq!(Vec::from_iter(results.hits().iter().map(|hit| hit.id)), ids, "{keys}");

        zone.start(&[cast], &[], &mut [0]).unwrap();
        zone.tick(1, &mut results).unwrap();
        let hits = results.events().iter().filter(|event| event.kind == EventKind::Hit as u32);
        assert_eq!(Vec::from_iter(hits.map(|hit| hit.id)), ids, "{keys}");
    }
}

#[test]
fn a_wrong_value_and_a_spared_target_have_their_reasons() {
    let (zone, bodies, cast) = stage("hits_target = 'never', value_above.health = 1");
    let mut verdicts = [Verdict::default(); 4];
    zone.explain(&cast, &[], &bodies, &mut verdicts).unwrap();
    let reasons = [Reason::WrongValue, Reason::Hit, Reason::Hit, Reason::Target];
    assert_eq!(verdicts.map(|it| it.reason), reasons.map(|it| it as u32));
}
