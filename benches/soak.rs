//! Long runs, over which heap and tick time must stay flat: a million ticks of spawning, dying,
//! casting and recording among views, and an hour of the example's siege. Under `cargo test` both are brief.

#[path = "../examples/siege/siege.rs"]
mod siege;
mod zone;

use allocation_counter::measure;
use hitmask::{Error, Rehit, Shape, Skill};
use hitmask_scenes::{Scene, TICK};
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use zone::Zone;

const ROUNDS: usize = 10;

fn main() -> siege::Result<()> {
    let is_benchmark = std::env::args().any(|word| word == "--bench");
    println!("zone,ticks,p50_us,p99_us,heap_growth_bytes");
    churn(if is_benchmark { 100_000 } else { 400 })?;
    siege(if is_benchmark { 7_200 } else { 120 })
}

/// Prints a row for each round. `tick` is told its number within the round.
fn soak(name: &str, ticks_a_round: usize, mut tick: impl FnMut(usize) -> Duration) {
    let mut times = Vec::with_capacity(ticks_a_round);
    for round in 1..=ROUNDS {
        times.clear();
        let used = measure(|| times.extend((0..ticks_a_round).map(&mut tick)));
        times.sort_unstable();
        let [p50, p99] =
            [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e6);
        println!("{name},{},{p50:.1},{p99:.1},{}", round * ticks_a_round, used.bytes_current);
    }
}

/// Groups, walls, history and composed skills. The second run restarts from a snapshot in every
/// round; the first never does, since that would hide a leak. Both must end alike.
fn siege(ticks_a_round: usize) -> siege::Result<()> {
    let content = siege::Content::load()?;
    let mut ends = Vec::new();
    for (name, restarts) in [("siege", false), ("siege_restarted", true)] {
        let mut zone = siege::Siege::new(&content)?;
        soak(name, ticks_a_round, |number| {
            if restarts && number == ticks_a_round / 2 {
                zone = siege::Siege::restore(&content, &zone.save().unwrap()).unwrap();
            }
            let start = Instant::now();
            zone.tick().unwrap();
            start.elapsed()
        });
        ends.push((zone.score, zone.zone.flights().len()));
    }
    assert_eq!(ends[0], ends[1], "a restart changes nothing");
    Ok(())
}

/// The handles of the first bodies must stay dead, however often their slots are used again.
fn churn(ticks_a_round: usize) -> Result<(), Error> {
    let mut scene = Scene::named("churn").unwrap().with_bodies_at_same_density(1_000);
    scene.volley = Scene::named("volley").unwrap().volley;
    scene.volley.guns = 50;
    scene.areas = Scene::named("zone").unwrap().areas;
    let mut zone = Zone::new(&scene);
    zone.server.zone.record(100 * TICK);
    let founders: Vec<_> = zone.server.zone.crowd().iter().collect();

    // Casts that would leak if anything did: endless ones that remember bodies, and cancelled ones.
    let endless = |rehit| Skill::still(Shape::circle(30.0)?).until_cancelled().rehit(rehit).build();
    for (rehit, (_, body)) in [Rehit::Never, Rehit::Reentry].into_iter().zip(&founders) {
        zone.server.zone.start(endless(rehit)?.at(body.position).tag(u64::MAX))?;
    }
    let trap = Skill::still(Shape::circle(3.0)?).windup(TICK * 10_000_000).build()?;
    let mut traps = VecDeque::new();

    soak("churn", ticks_a_round, |number| {
        traps.push_back(zone.server.zone.start(trap.at([0.0, 0.0]).tag(u64::MAX)).unwrap());
        if traps.len() > 20 {
            zone.server.zone.cancel(traps.pop_front().unwrap()).unwrap();
        }
        if number + 1 == ticks_a_round {
            assert!(founders.iter().all(|&(handle, _)| !zone.server.zone.crowd().contains(handle)));
        }
        zone.tick()
    });
    Ok(())
}
