//! Times a file of ticks through the Rust library, which is every language's baseline, and through
//! the rows of the interface.

use crate::ticks::{HitSummary, Recording, Tick, summarise};
use anyhow::{Result, ensure};
use hitmask::{Batch, Crowd, Layers, Pose, SkillFile};
use hitmask_ffi::rows::{Body, Cast};
use hitmask_ffi::{Results, Skills, Zone};
use std::time::Instant;

pub fn compare(recording: &Recording, rounds: u32) -> Result<()> {
    let mut rust = Vec::new();
    let mut interface = Vec::new();
    for _ in 0..rounds {
        rust.extend(in_rust(recording)?);
        interface.extend(through_rows(recording)?);
    }
    for (name, mut micros) in [("rust", rust), ("interface", interface)] {
        ensure!(!micros.is_empty(), "the file has no ticks");
        micros.sort_by(f64::total_cmp);
        println!("{name} {:.1} us a tick", micros[micros.len() / 2]);
    }
    Ok(())
}

/// The microseconds of each tick.
fn time(ticks: &[Tick], mut play: impl FnMut(&Tick) -> Result<HitSummary>) -> Result<Vec<f64>> {
    let timed = |(number, tick): (usize, &Tick)| {
        let start = Instant::now();
        let found = play(tick)?;
        let micros = start.elapsed().as_secs_f64() * 1e6;
        ensure!(found == tick.expected, "tick {number} has {found:?}, not {:?}", tick.expected);
        Ok(micros)
    };
    ticks.iter().enumerate().map(timed).collect()
}

fn gather<'a, T: Copy>(column: &'a mut Vec<T>, handles: &[T], numbers: &[u32]) -> &'a mut [T] {
    column.clear();
    column.extend(numbers.iter().map(|&number| handles[number as usize]));
    column
}

fn in_rust(recording: &Recording) -> Result<Vec<f64>> {
    let body = |row: &Body| {
        let body = hitmask::Body::new(row.id, [row.x, row.y]).radius(row.radius);
        body.elevation(row.elevation).layers(Layers::from_bits(row.layers))
    };
    let set = SkillFile::toml(&recording.skills).load_with(&hitmask::NameTable::new())?;
    let skills = set.named().filter_map(|(_, skill)| Some((skill.shape()?, skill.targeting())));
    let skills = Vec::from_iter(skills);
    let mut crowd = Crowd::new();
    let mut batch = Batch::new();
    let mut handles = crowd.insert_many(&Vec::from_iter(recording.bodies.iter().map(body)))?;
    let mut column = Vec::new();
    let mut queries = Vec::new();
    time(&recording.ticks, |tick| {
        let walkers = gather(&mut column, &handles, &tick.walkers);
        crowd.walk_columns(walkers, bytemuck::cast_slice(&tick.positions))?;
        for (&number, &layers) in tick.relayered.iter().zip(&tick.layers) {
            crowd.set_layers(handles[number as usize], Layers::from_bits(layers))?;
        }
        for (&number, successor) in tick.respawned.iter().zip(&tick.successors) {
            crowd.remove(handles[number as usize])?;
            handles[number as usize] = crowd.insert(body(successor))?;
        }
        queries.clear();
        for cast in &tick.casts {
            let (shape, targeting) = skills[cast.skill as usize - 1];
            let pose = Pose::new([cast.x, cast.y]).facing([cast.direction_x, cast.direction_y]);
            let mut query = shape.at(pose.elevation(cast.elevation))?.targeting(targeting);
            if cast.any_of != 0 {
                query = query.any_of(Layers::from_bits(cast.any_of));
            }
            if cast.caster != 0 {
                query = query.caster(handles[cast.caster as usize - 1]);
            }
            queries.push(query.none_of(Layers::from_bits(cast.none_of)));
        }
        crowd.batch(&queries, &mut batch);
        Ok(summarise(batch.flat().iter().map(|hit| hit.id)))
    })
}

fn through_rows(recording: &Recording) -> Result<Vec<f64>> {
    let skills = Skills::default();
    skills.load(&recording.skills, 0)?;
    let mut zone = Zone::new(&skills);
    let mut results = Results::default();
    let mut handles = vec![0; recording.bodies.len()];
    zone.insert(&recording.bodies, &mut handles)?;
    let mut column = Vec::new();
    let mut casts = Vec::new();
    time(&recording.ticks, |tick| {
        zone.walk(gather(&mut column, &handles, &tick.walkers), &tick.positions)?;
        zone.set_layers(gather(&mut column, &handles, &tick.relayered), &tick.layers)?;
        zone.remove(gather(&mut column, &handles, &tick.respawned))?;
        zone.insert(&tick.successors, &mut column)?;
        for (&number, &handle) in tick.respawned.iter().zip(&column) {
            handles[number as usize] = handle;
        }
        let caster = |cast: &Cast| cast.caster.checked_sub(1).map_or(0, |at| handles[at as usize]);
        casts.clear();
        casts.extend(tick.casts.iter().map(|cast| Cast { caster: caster(cast), ..*cast }));
        zone.query(&casts, &[], &mut results)?;
        Ok(summarise(results.hits().iter().map(|hit| hit.id)))
    })
}
