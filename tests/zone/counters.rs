//! What a zone counts, and what it lets go of.

use crate::{TICK, skills, tick};
use hitmask::{Body, Zone};

#[test]
fn each_shot_and_each_pulse_is_a_test() {
    let mut zone = Zone::new(skills(
        "arrow = { shape = 'circle', radius = 0, motion = 'straight', speed = 1, range = 20 }
        throb = { shape = 'circle', radius = 1, intervals_ms = [10], repeats = 99, rehit = 'always' }",
    ));
    zone.insert(Body::new(1, [0.0, 0.5])).unwrap();
    for name in ["arrow", "arrow", "throb"] {
        zone.start(zone.skill(name).unwrap().at([0.0, 0.0])).unwrap();
    }
    (0..3).for_each(|_| _ = tick(&mut zone));
    assert_eq!((zone.counters().tests, zone.counters().events), (2 + 5, 5));
}

#[test]
fn casts_that_are_cancelled_long_before_they_are_due_leave_nothing_behind() {
    let mut zone = Zone::new(skills(
        "bomb = { shape = 'circle', radius = 1, windup_ms = 1e9 }
        aura = { shape = 'circle', radius = 1, duration_ms = 1e9 }",
    ));
    let [bomb, aura] = ["bomb", "aura"].map(|name| zone.skill(name).unwrap());
    // These are due first, so the cancelled ones never come to the front of a queue.
    let early = TICK * 100_000;
    zone.start(bomb.at([0.0, 0.0])).unwrap();
    zone.start(aura.at([0.0, 0.0])).unwrap();
    zone.start_at(early, bomb.at([0.0, 0.0])).unwrap();
    let mut bytes_after = |rounds| {
        for _ in 0..rounds {
            let casts = [
                zone.start(bomb.at([0.0, 0.0])),
                zone.start(aura.at([0.0, 0.0])),
                zone.start_at(2 * early, bomb.at([0.0, 0.0])),
            ];
            tick(&mut zone);
            casts.into_iter().for_each(|cast| zone.cancel(cast.unwrap()).unwrap());
        }
        zone.counters().bytes
    };
    assert_eq!(bytes_after(3_000), bytes_after(9_000));
}
