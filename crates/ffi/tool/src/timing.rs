//! Times a file of ticks through the Rust library, which is every language's baseline, and through
//! the rows of the interface.

use crate::ticks::{HitSummary, Recording, Tick, id_of, summarise};
use anyhow::{Result, ensure};
use hitmask::{Batch, Handle, Layers, Pose, Skill, SkillFile};
use hitmask_ffi::codes::EventKind;
use hitmask_ffi::rows::{Body, Cast};
use hitmask_ffi::{Results, Skills, Zone};
use std::time::{Duration, Instant};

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
    let skills = Vec::from_iter(set.named().map(|(_, skill)| skill.clone()));
    let mut zone = hitmask::Zone::new(set);
    let mut batch = Batch::new();
    let mut events = Vec::new();
    let mut handles = zone.insert_many(&Vec::from_iter(recording.bodies.iter().map(body)))?;
    let mut column = Vec::new();
    let mut queries = Vec::new();
    if recording.tick_ms > 0 {
        zone.tick(Duration::ZERO, &mut events)?;
    }
    time(&recording.ticks, |tick| {
        let walkers = gather(&mut column, &handles, &tick.walkers);
        zone.walk_columns(walkers, bytemuck::cast_slice(&tick.positions))?;
        for (&number, &layers) in tick.relayered.iter().zip(&tick.layers) {
            zone.set_layers(handles[number as usize], Layers::from_bits(layers))?;
        }
        for (&number, successor) in tick.respawned.iter().zip(&tick.successors) {
            zone.remove(handles[number as usize])?;
            handles[number as usize] = zone.insert(body(successor))?;
        }
        for row in &tick.starts {
            let time =
                if row.time_ns == 0 { zone.now() } else { Duration::from_nanos(row.time_ns) };
            zone.start_at(time, cast_of(row, &skills, &handles))?;
        }
        if recording.tick_ms > 0 {
            zone.tick(zone.now() + Duration::from_millis(recording.tick_ms.into()), &mut events)?;
        }
        queries.clear();
        queries.extend(tick.casts.iter().map(|row| cast_of(row, &skills, &handles)));
        zone.batch(&queries, &mut batch)?;
        Ok(summarise(events.iter().filter_map(id_of).chain(batch.flat().iter().map(|hit| hit.id))))
    })
}

#[inline(always)]
fn cast_of<'a>(row: &Cast, skills: &'a [Skill], handles: &[Handle]) -> hitmask::Cast<'a> {
    let mut pose = Pose::new([row.x, row.y]);
    if row.attached_to == 0 {
        pose = pose.facing([row.direction_x, row.direction_y]).elevation(row.elevation);
    }
    let mut cast = skills[row.skill as usize - 1].at(pose).none_of(Layers::from_bits(row.none_of));
    if row.any_of != 0 {
        cast = cast.any_of(Layers::from_bits(row.any_of));
    }
    if row.caster != 0 {
        cast = cast.caster(handles[row.caster as usize - 1]);
    }
    if row.attached_to != 0 {
        cast = cast.attached_to(handles[row.attached_to as usize - 1]);
    }
    cast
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
    let mut now_ns = 0;
    if recording.tick_ms > 0 {
        zone.tick(now_ns, &mut results)?;
    }
    time(&recording.ticks, |tick| {
        zone.walk(gather(&mut column, &handles, &tick.walkers), &tick.positions)?;
        zone.set_layers(gather(&mut column, &handles, &tick.relayered), &tick.layers)?;
        zone.remove(gather(&mut column, &handles, &tick.respawned))?;
        zone.insert(&tick.successors, &mut column)?;
        for (&number, &handle) in tick.respawned.iter().zip(&column) {
            handles[number as usize] = handle;
        }
        let body = |number: u64| number.checked_sub(1).map_or(0, |at| handles[at as usize]);
        let with_handles = |cast: &Cast| Cast {
            caster: body(cast.caster),
            attached_to: body(cast.attached_to),
            ..*cast
        };
        if recording.tick_ms > 0 {
            casts.clear();
            casts.extend(tick.starts.iter().map(with_handles));
            column.resize(casts.len(), 0);
            zone.start(&casts, &[], &mut column)?;
            now_ns += u64::from(recording.tick_ms) * 1_000_000;
            zone.tick(now_ns, &mut results)?;
        }
        casts.clear();
        casts.extend(tick.casts.iter().map(with_handles));
        zone.query(&casts, &[], &mut results)?;
        let kinds = [EventKind::Hit as u32, EventKind::Exit as u32];
        let of_events =
            results.events().iter().filter(|it| kinds.contains(&it.kind)).map(|it| it.id);
        Ok(summarise(of_events.chain(results.hits().iter().map(|hit| hit.id))))
    })
}
