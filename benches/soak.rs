//! A million ticks of spawning, dying and casting. Heap and tick time must stay flat, and the
//! handles of the first bodies must stay dead however often their slots are used again.

mod zone;

use allocation_counter::measure;
use hitmask::{Error, Rehit, Shape, Skill};
use hitmask_scenes::Scene;
use std::collections::VecDeque;
use zone::{TICK, Zone};

const ROUNDS: usize = 10;
const TICKS_A_ROUND: usize = 100_000;

fn main() -> Result<(), Error> {
    let mut scene = Scene::named("churn").unwrap().with_bodies_at_same_density(1_000);
    scene.volley = Scene::named("volley").unwrap().volley;
    scene.volley.guns = 50;
    let mut zone = Zone::new(&scene);
    let founders: Vec<_> = zone.crowd.iter().collect();

    // Casts that would leak if anything did: endless ones that remember bodies, and cancelled ones.
    let endless = |rehit| Skill::still(Shape::circle(30.0)?).until_cancelled().rehit(rehit).build();
    for (rehit, (_, body)) in [Rehit::Never, Rehit::Reentry].into_iter().zip(&founders) {
        zone.flights.start(zone.now, endless(rehit)?.at(body.position).tag(u64::MAX))?;
    }
    let trap = Skill::still(Shape::circle(3.0)?).windup(TICK * 10_000_000).build()?;
    let (mut traps, mut times) = (VecDeque::new(), Vec::with_capacity(TICKS_A_ROUND));

    println!("ticks,p50_us,p99_us,heap_growth_bytes");
    for round in 1..=ROUNDS {
        times.clear();
        let used = measure(|| {
            for _ in 0..TICKS_A_ROUND {
                traps.push_back(
                    zone.flights.start(zone.now, trap.at([0.0, 0.0]).tag(u64::MAX)).unwrap(),
                );
                if traps.len() > 20 {
                    zone.flights.cancel(traps.pop_front().unwrap()).unwrap();
                }
                times.push(zone.tick());
            }
        });
        times.sort_unstable();
        let [p50, p99] =
            [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e6);
        println!("{},{p50:.1},{p99:.1},{}", round * TICKS_A_ROUND, used.bytes_current);
        assert!(founders.iter().all(|&(handle, _)| !zone.crowd.contains(handle)));
    }
    Ok(())
}
