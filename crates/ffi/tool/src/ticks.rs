//! The scene `front` as a flat binary file, and back.

use crate::float::exact;
use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use hitmask::{Batch, Crowd};
use hitmask_ffi::codes::Given;
use hitmask_ffi::rows::{Body, Cast, Point};
use hitmask_scenes::{Frame, Scene, Shape, Simulation, Skill};

const MAGIC: &[u8; 8] = b"HMTICKS1";
const SEED: u64 = 1;

pub struct Recording {
    pub skills: Vec<u8>,
    pub bodies: Vec<Body>,
    pub ticks: Vec<Tick>,
}

/// Bodies are named by their numbers, and a cast's caster is its number plus 1.
pub struct Tick {
    pub walkers: Vec<u32>,
    pub positions: Vec<Point>,
    pub relayered: Vec<u32>,
    pub layers: Vec<u64>,
    pub respawned: Vec<u32>,
    pub successors: Vec<Body>,
    pub casts: Vec<Cast>,
    pub expected: HitSummary,
}

/// The number of hits, and the sum of their ids modulo 2^32.
pub type HitSummary = [u32; 2];

pub fn summarise(ids: impl ExactSizeIterator<Item = u64>) -> HitSummary {
    [ids.len() as u32, ids.fold(0, |sum, id| sum.wrapping_add(id as u32))]
}

pub fn write(tick_count: u32) -> Result<Vec<u8>> {
    let mut simulation = Simulation::new(&Scene::named("front").context("no such scene")?, SEED)?;
    let text = String::from_iter(simulation.skills().iter().zip(1..).map(skill_text));
    let bodies = Vec::from_iter(simulation.bodies().iter().map(body_row));
    let mut file = MAGIC.to_vec();
    put(&mut file, [text.len() as u32, bodies.len() as u32, tick_count, 0]);
    put(&mut file, text.bytes());
    put(&mut file, bodies);

    // The expected hits come from the scene's own data, not from the rows.
    let skills = simulation.skills().iter().map(Skill::build).collect::<Result<Vec<_>, _>>()?;
    let mut crowd = Crowd::new();
    let mut batch = Batch::new();
    let mut frame = Frame::default();
    let mut handles =
        crowd.insert_many(&Vec::from_iter(simulation.bodies().iter().map(Into::into)))?;
    for _ in 0..tick_count {
        simulation.advance(&mut frame);
        let Frame { moves, flag_changes, respawns, casts, shots, .. } = &frame;
        ensure!(shots.is_empty(), "the format has no shots");
        crowd.walk_many(moves.iter().map(|step| (handles[step.body as usize], step.position)))?;
        frame.update_bodies(&mut crowd, &mut handles)?;
        let queries = casts.iter().map(|cast| cast.query(&skills, &handles));
        crowd.batch(&queries.collect::<Result<Vec<_>, _>>()?, &mut batch);

        let counts = [moves.len(), flag_changes.len(), respawns.len(), casts.len()];
        put(&mut file, counts.map(|count| count as u32));
        put(&mut file, summarise(batch.flat().iter().map(|hit| hit.id)));
        put(&mut file, moves.iter().map(|step| step.body));
        put(&mut file, moves.iter().map(|step| step.position));
        put(&mut file, flag_changes.iter().map(|change| change.body));
        put(&mut file, flag_changes.iter().map(|change| change.layers));
        put(&mut file, respawns.iter().map(|respawn| respawn.body));
        put(&mut file, respawns.iter().map(|respawn| body_row(&respawn.successor)));
        put(&mut file, casts.iter().map(cast_row));
    }
    Ok(file)
}

fn put<T: Pod>(file: &mut Vec<u8>, rows: impl IntoIterator<Item = T>) {
    rows.into_iter().for_each(|row| file.extend_from_slice(bytemuck::bytes_of(&row)));
    file.resize(file.len().next_multiple_of(8), 0);
}

fn skill_text((skill, number): (&Skill, u32)) -> String {
    let (shape, mut keys) = match skill.shape {
        Shape::Circle { radius } => ("circle", vec![("radius", exact(radius))]),
        Shape::Sector { radius, angle_deg } => {
            ("sector", vec![("radius", exact(radius)), ("angle_deg", exact(angle_deg))])
        }
        Shape::Rect { length, width } => {
            ("rect", vec![("length", exact(length)), ("width", exact(width))])
        }
        Shape::Polygon { ref points } => ("polygon", vec![("points", format!("{points:?}"))]),
    };
    keys.extend(skill.max_targets.map(|max_targets| ("max_targets", max_targets.to_string())));
    if let Some(reach) = skill.vertical_reach {
        keys.extend([("above", exact(reach)), ("below", exact(reach))]);
    }
    let keys = String::from_iter(keys.iter().map(|(key, value)| format!("{key} = {value}\n")));
    format!("[skill_{number}]\nshape = \"{shape}\"\n{keys}")
}

fn body_row(body: &hitmask_scenes::Body) -> Body {
    let hitmask_scenes::Body { id, position: [x, y], radius, elevation, layers, .. } = *body;
    Body { id, layers, x, y, radius, elevation, ..Body::default() }
}

fn cast_row(cast: &hitmask_scenes::Cast) -> Cast {
    Cast {
        skill: cast.skill as u32 + 1,
        given: Given::Direction as u32
            | Given::Elevation as u32
            | if cast.any_of == 0 { 0 } else { Given::AnyOf as u32 },
        x: cast.position[0],
        y: cast.position[1],
        elevation: cast.elevation,
        direction_x: cast.facing[0],
        direction_y: cast.facing[1],
        caster: cast.caster.map_or(0, |number| u64::from(number) + 1),
        any_of: cast.any_of,
        none_of: cast.none_of,
        ..Cast::default()
    }
}

impl Recording {
    pub fn read(file: &[u8]) -> Result<Self> {
        let rest = &mut file.strip_prefix(MAGIC).context("this is no file of ticks")?;
        let counts: Vec<u32> = take(rest, 4)?;
        let skills = take(rest, counts[0])?;
        let bodies = take(rest, counts[1])?;
        let tick = |_| {
            let counts: Vec<u32> = take(rest, 6)?;
            Ok(Tick {
                walkers: take(rest, counts[0])?,
                positions: take(rest, counts[0])?,
                relayered: take(rest, counts[1])?,
                layers: take(rest, counts[1])?,
                respawned: take(rest, counts[2])?,
                successors: take(rest, counts[2])?,
                casts: take(rest, counts[3])?,
                expected: [counts[4], counts[5]],
            })
        };
        Ok(Self { skills, bodies, ticks: (0..counts[2]).map(tick).collect::<Result<_>>()? })
    }
}

fn take<T: Pod>(rest: &mut &[u8], count: u32) -> Result<Vec<T>> {
    let len = count as usize * size_of::<T>();
    let padded = rest.split_off(..len.next_multiple_of(8)).context("the file is cut short")?;
    Ok(bytemuck::pod_collect_to_vec(&padded[..len]))
}
