//! Times a file of ticks and the other jobs through the Rust library, as every language's baseline.

use crate::ticks::{HitSummary, Recording, Tick, id_of, summarise};
use anyhow::{Context, Result, ensure};
use hitmask::{
    Answer, Batch, Handle, Layers, Line, Map, Mask, Pose, Sights, Skill, SkillFile, Snapshot, Wall,
    Zone,
};
use hitmask_ffi::rows::{Body, Cast};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// How often each job runs.
const REPEATS: usize = 21;

pub fn print(recording: &Recording, rounds: u32) -> Result<()> {
    let last = recording.ticks.last().context("the file has no ticks")?;
    let (mut plain, mut judged) = (Vec::new(), Vec::new());
    for _ in 1..rounds {
        play(recording, false, &mut plain)?;
        play(recording, true, &mut judged)?;
    }
    play(recording, true, &mut judged)?;
    let server = play(recording, false, &mut plain)?;
    print_median("tick", plain);
    print_median("judged", judged);
    time_jobs(server, last)
}

fn print_median(name: &str, mut micros: Vec<f64>) {
    micros.sort_by(f64::total_cmp);
    println!("{name} {:.2} us", micros[micros.len() / 2]);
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

struct Server {
    zone: Zone,
    skills: Vec<Skill>,
    handles: Vec<Handle>,
}

fn play(recording: &Recording, is_judged: bool, micros: &mut Vec<f64>) -> Result<Server> {
    let body = |row: &Body| {
        let body = hitmask::Body::new(row.id, [row.x, row.y]).radius(row.radius);
        body.elevation(row.elevation).layers(Layers::from_bits(row.layers))
    };
    let set = SkillFile::toml(&recording.skills).load_with(&hitmask::NameTable::new())?;
    let skills = Vec::from_iter(set.named().map(|(_, skill)| skill.clone()));
    let mut zone = Zone::new(set);
    let mut batch = Batch::new();
    let mut events = Vec::new();
    let mut handles = zone.insert_many(&Vec::from_iter(recording.bodies.iter().map(body)))?;
    let mut column = Vec::new();
    let mut queries = Vec::new();
    if recording.tick_ms > 0 {
        zone.tick(Duration::ZERO, &mut events)?;
    }
    micros.extend(time(&recording.ticks, |tick| {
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
        let now = zone.now() + Duration::from_millis(recording.tick_ms.into());
        match (recording.tick_ms, is_judged) {
            (0, _) => {}
            (_, false) => zone.tick(now, &mut events)?,
            (_, true) => zone.tick_with(now, &mut events, |hit, _| {
                black_box(hit.body.id);
                Answer::Hit
            })?,
        }
        queries.clear();
        queries.extend(tick.casts.iter().map(|row| cast_of(row, &skills, &handles)));
        zone.batch(&queries, &mut batch)?;
        Ok(summarise(events.iter().filter_map(id_of).chain(batch.flat().iter().map(|hit| hit.id))))
    })?);
    Ok(Server { zone, skills, handles })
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

/// The calls beyond a tick. This crate's README.md describes each job.
fn time_jobs(Server { mut zone, skills, handles }: Server, last: &Tick) -> Result<()> {
    let walkers = gather(&mut Vec::new(), &handles, &last.walkers).to_vec();
    let queries = || last.casts.iter().map(|row| cast_of(row, &skills, &handles));
    let (mut holders, mut mask) = (Vec::new(), Mask::new());
    time_job("holders", || {
        let mut sum = 0;
        for &body in &walkers {
            zone.flights().areas_holding(body, &mut holders);
            sum = holders.iter().filter_map(|it| it.caster_id).fold(sum, u64::wrapping_add);
        }
        Ok(sum)
    })?;
    time_job("bodies", || {
        Ok(walkers
            .iter()
            .filter_map(|&it| zone.crowd().get(it))
            .map(|it| black_box(it).position[0])
            .sum::<f32>())
    })?;
    time_job("flights", || {
        Ok(zone.flights().iter().map(|it| black_box(it).position[0]).sum::<f32>())
    })?;
    time_job("masks", || Ok(queries().try_for_each(|cast| zone.mask(cast, &mut mask))?))?;
    time_job("explain", || {
        Ok(queries().try_for_each(|cast| {
            zone.explain(cast, walkers[0]).map(|it| drop(black_box(it.to_string())))
        })?)
    })?;
    time_job("snapshot", || {
        Ok(Zone::restore(
            &Snapshot::read(&zone.save(&[])?)?,
            zone.skills().clone(),
            &Map::default(),
        )?)
    })?;

    for (it, id) in last.positions.iter().step_by(10).zip(1..) {
        zone.add_door(Wall::new(id, [it.x + 1.0, it.y - 3.0], [it.x + 1.0, it.y + 3.0]))?;
    }
    let (mut lines, mut sights) = (Vec::new(), Sights::new());
    time_job("sight", || {
        lines.clear();
        for it in &last.positions {
            lines.push(Line::new([it.x, it.y], [it.x + 10.0, it.y + 5.0])?);
        }
        Ok(zone.crowd().sees_many(&lines, &mut sights).len())
    })
}

fn time_job<T>(name: &str, mut job: impl FnMut() -> Result<T>) -> Result<()> {
    let timed = |_| {
        let start = Instant::now();
        black_box(job()?);
        Ok(start.elapsed().as_secs_f64() * 1e6)
    };
    print_median(name, (0..REPEATS).map(timed).collect::<Result<_>>()?);
    Ok(())
}
