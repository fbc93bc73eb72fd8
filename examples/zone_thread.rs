//! A zone's loop, to copy: move the bodies, answer the tick's casts as one batch, fly what is in
//! flight, apply the damage, and replace the fallen.
//!
//! `cargo run --release --example zone_thread`

use hitmask::{
    Batch, Body, Crowd, Error, EventKind, Flights, Handle, Layers, Pose, Shape, Skill, Targeting,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(50);
const TICKS: u32 = 400;
const UNITS: usize = 5_000;
const TEAMS: [Layers; 2] = [Layers::from_bits(1), Layers::from_bits(2)];

/// The game's own state, in columns. A unit's place in them is its id.
#[derive(Default)]
struct Units {
    handles: Vec<Handle>,
    positions: Vec<[f32; 2]>,
    health: Vec<i32>,
}

fn recruit(id: usize, rng: &mut Pcg32) -> Body {
    let position = [(); 2].map(|()| rng.random_range(0.0..600.0));
    Body::new(id as u64, position).radius(0.6).layers(TEAMS[id % 2])
}

fn main() -> Result<(), Error> {
    // Shapes and skills are checked and precomputed once.
    let cleave = Shape::sector(8.0, 90.0)?;
    let arrow = Skill::straight(Shape::circle(0.3)?, 60.0, 40.0)
        .targeting(Targeting::new().max_targets(1))
        .build()?;

    let (mut rng, mut units) = (Pcg32::seed_from_u64(1), Units::default());
    let mut crowd = Crowd::with_capacity(UNITS);
    for id in 0..UNITS {
        let body = recruit(id, &mut rng);
        units.handles.push(crowd.insert(body)?);
        units.positions.push(body.position);
        units.health.push(100);
    }

    // Buffers live outside the loop, so a tick allocates nothing.
    let mut flights = Flights::new();
    let (mut queries, mut batch, mut events) = (Vec::new(), Batch::new(), Vec::new());
    let (mut fallen, started) = (0, Instant::now());

    for tick in 1..=TICKS {
        let now = TICK * tick;

        for position in &mut units.positions {
            *position = position.map(|value| value + rng.random_range(-0.3..0.3));
        }
        // A bad row is skipped and named; the others are applied.
        if let Err(error) = crowd.walk_columns(&units.handles, &units.positions) {
            eprintln!("tick {tick}: {error}");
        }

        queries.clear();
        for _ in 0..500 {
            let id = rng.random_range(0..UNITS);
            let pose = Pose::new(units.positions[id]).facing_deg(rng.random_range(0.0..360.0));
            let enemies = TEAMS[1 - id % 2];
            if rng.random_bool(0.9) {
                queries.push(cleave.at(pose)?.any_of(enemies));
            } else {
                flights.start(now, arrow.at(pose).any_of(enemies))?;
            }
        }
        crowd.batch(&queries, &mut batch);
        for hit in batch.iter().flatten() {
            units.health[hit.id as usize] -= 20;
        }

        flights.tick(&mut crowd, now, &mut events)?;
        for event in &events {
            if let EventKind::Hit { body, .. } = event.kind {
                units.health[body.id as usize] -= 35;
            }
        }

        for id in 0..UNITS {
            if units.health[id] <= 0 {
                crowd.remove(units.handles[id])?;
                let body = recruit(id, &mut rng);
                units.handles[id] = crowd.insert(body)?;
                (units.positions[id], units.health[id]) = (body.position, 100);
                fallen += 1;
            }
        }
        // A server would sleep until the next tick here.
    }
    println!("{fallen} units fell in {TICKS} ticks of {:.0?} each", started.elapsed() / TICKS);
    Ok(())
}
