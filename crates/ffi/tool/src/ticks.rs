//! A scene as a flat binary file, and back.

use crate::float::exact;
use anyhow::{Context, Result};
use bytemuck::Pod;
use hitmask::{Backend, Event, EventKind};
use hitmask_ffi::codes::Given;
use hitmask_ffi::rows::{Body, Cast, Point};
use hitmask_scenes::{Calls, Frame, Scene, Server, Shape, Shot, Simulation, Skill, TICK, Volley};

const MAGIC: &[u8; 8] = b"HMTICKS2";
const SEED: u64 = 1;

pub struct Recording {
    pub skills: Vec<u8>,
    pub bodies: Vec<Body>,
    pub ticks: Vec<Tick>,
    /// 0 if the scene needs no tick.
    pub tick_ms: u32,
}

/// Bodies are named by their numbers, and a cast's caster and carrier by that plus 1.
pub struct Tick {
    pub walkers: Vec<u32>,
    pub positions: Vec<Point>,
    pub relayered: Vec<u32>,
    pub layers: Vec<u64>,
    pub respawned: Vec<u32>,
    pub successors: Vec<Body>,
    pub starts: Vec<Cast>,
    pub casts: Vec<Cast>,
    pub expected: HitSummary,
}

/// The number of hits, and the sum of their ids modulo 2^32.
pub type HitSummary = [u32; 2];

pub fn summarise(ids: impl Iterator<Item = u64>) -> HitSummary {
    ids.fold([0; 2], |[count, sum], id| [count + 1, sum.wrapping_add(id as u32)])
}

/// The id of a hit or an exit.
pub fn id_of(event: &Event) -> Option<u64> {
    match event.kind {
        EventKind::Hit { body, .. } | EventKind::Exit { body, .. } => Some(body.id),
        _ => None,
    }
}

pub fn write(scene: &str, tick_count: u32) -> Result<Vec<u8>> {
    let scene = scene_named(scene).context("the scene must be small_zone, zone, realm or front")?;
    let mut simulation = Simulation::new(&scene, SEED)?;
    // The expected hits come from the scene's own data, not from the rows.
    let skills = simulation.skills().iter().map(Skill::build).collect::<Result<Vec<_>, _>>()?;
    let mut server = Server::new(&simulation, Backend::default(), Calls::Batch)?;
    let text = String::from_iter(simulation.skills().iter().zip(1..).map(skill_text))
        + &lasting_text(simulation.scene());
    let bodies = Vec::from_iter(simulation.bodies().iter().map(body_row));
    let tick_ms = if server.has_flights { TICK.as_millis() as u32 } else { 0 };
    let mut file = MAGIC.to_vec();
    put(&mut file, [text.len() as u32, bodies.len() as u32, tick_count, tick_ms]);
    put(&mut file, text.bytes());
    put(&mut file, bodies);

    let first_lasting = skills.len() as u32 + 1;
    let mut frame = Frame::default();
    for tick in 1..=tick_count {
        simulation.advance(&mut frame);
        let Frame { moves, flag_changes, respawns, casts, shots, .. } = &frame;
        let is_new = |carrier: u32| tick == 1 || respawns.iter().any(|it| it.body == carrier);
        let areas = simulation.areas().iter().filter(|area| is_new(area.carrier));
        let mut starts =
            Vec::from_iter(areas.map(|area| area_row(area, first_lasting, TICK * tick)));
        let idle = shots.iter().filter(|shot| !server.is_busy(shot.gun));
        starts.extend(idle.map(|shot| shot_row(shot, first_lasting + 2)));

        let mut ids = Vec::new();
        server.keep_up(&server.walks_of(&frame), &frame)?;
        server.fly(&frame, |event| ids.extend(id_of(event)))?;
        let asked = Vec::from_iter(casts.iter().map(|cast| cast.cast(&skills, &server.handles)));
        server.ask(&asked, |_, hits| ids.extend(hits.iter().map(|hit| hit.id)))?;

        let counts = [moves.len(), flag_changes.len(), respawns.len(), starts.len(), casts.len()];
        put(
            &mut file,
            counts.map(|count| count as u32).into_iter().chain(summarise(ids.into_iter())),
        );
        put(&mut file, moves.iter().map(|step| step.body));
        put(&mut file, moves.iter().map(|step| step.position));
        put(&mut file, flag_changes.iter().map(|change| change.body));
        put(&mut file, flag_changes.iter().map(|change| change.layers));
        put(&mut file, respawns.iter().map(|respawn| respawn.body));
        put(&mut file, respawns.iter().map(|respawn| body_row(&respawn.successor)));
        put(&mut file, starts);
        put(&mut file, casts.iter().map(cast_row));
    }
    Ok(file)
}

/// The scenes whose loads the file can hold.
fn scene_named(name: &str) -> Option<Scene> {
    match name {
        "zone" | "realm" | "front" => Scene::named(name),
        "small_zone" => {
            let (dungeon, Scene { areas, volley, .. }) =
                (Scene::named("dungeon")?, Scene::named("zone")?);
            Some(Scene { areas, volley: Volley { guns: volley.guns / 25, ..volley }, ..dungeon })
        }
        _ => None,
    }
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

/// The view, the aggro range and the shot, in that order.
fn lasting_text(scene: &Scene) -> String {
    let area = |name: &str, range: f32| {
        let lasts = "until_cancelled = true\nrehit = 'reentry'\nswept = false\n";
        format!("[{name}]\nshape = 'circle'\nradius = {}\n{lasts}", exact(range * scene.scale))
    };
    if scene.volley.guns == 0 {
        return String::new();
    }
    let volley = scene.scaled_volley();
    let speed = (f64::from(volley.speed) / TICK.as_secs_f64()) as f32;
    let [radius, speed, range] = [volley.radius, speed, volley.range].map(exact);
    let shot = format!(
        "[shot]\nshape = 'circle'\nradius = {radius}\nmotion = 'straight'\nspeed = {speed}\nrange = {range}\nmax_targets = 1\n"
    );
    area("view", scene.areas.views.range) + &area("aggro", scene.areas.aggro.range) + &shot
}

fn filtered(skill: u32, any_of: u64, none_of: u64) -> Cast {
    let given = if any_of == 0 { 0 } else { Given::AnyOf as u32 };
    Cast { skill, given, any_of, none_of, ..Cast::default() }
}

fn area_row(area: &hitmask_scenes::Area, view: u32, time: std::time::Duration) -> Cast {
    let carrier = u64::from(area.carrier) + 1;
    let cast = filtered(view + u32::from(!area.is_view), area.any_of, area.none_of);
    Cast { caster: carrier, attached_to: carrier, time_ns: time.as_nanos() as u64, ..cast }
}

fn shot_row(
    &Shot { position: [x, y], facing: [direction_x, direction_y], any_of, none_of, .. }: &Shot,
    skill: u32,
) -> Cast {
    let cast = filtered(skill, any_of, none_of);
    Cast { given: cast.given | Given::Direction as u32, x, y, direction_x, direction_y, ..cast }
}

fn body_row(body: &hitmask_scenes::Body) -> Body {
    let hitmask_scenes::Body { id, position: [x, y], radius, elevation, layers, .. } = *body;
    Body { id, layers, x, y, radius, elevation, ..Body::default() }
}

fn cast_row(cast: &hitmask_scenes::Cast) -> Cast {
    Cast {
        skill: cast.skill as u32 + 1,
        given: Given::Position as u32
            | Given::Direction as u32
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
            let counts: Vec<u32> = take(rest, 8)?;
            Ok(Tick {
                walkers: take(rest, counts[0])?,
                positions: take(rest, counts[0])?,
                relayered: take(rest, counts[1])?,
                layers: take(rest, counts[1])?,
                respawned: take(rest, counts[2])?,
                successors: take(rest, counts[2])?,
                starts: take(rest, counts[3])?,
                casts: take(rest, counts[4])?,
                expected: [counts[5], counts[6]],
            })
        };
        Ok(Self {
            skills,
            bodies,
            tick_ms: counts[3],
            ticks: (0..counts[2]).map(tick).collect::<Result<_>>()?,
        })
    }
}

fn take<T: Pod>(rest: &mut &[u8], count: u32) -> Result<Vec<T>> {
    let len = count as usize * size_of::<T>();
    let padded = rest.split_off(..len.next_multiple_of(8)).context("the file is cut short")?;
    Ok(bytemuck::pod_collect_to_vec(&padded[..len]))
}
