//! The moves of a crowd that is set walking. They follow from where the bodies stand, so a scene
//! does not hold them, and they go along with a body that is dragged.

use crate::casts::aim_of;
use crate::geometry::{Point, bounding_box, is_near, to_world};
use hitmask::{Anchor, Crowd, Line};
use hitmask_replay::input::{Inputs, Move, MoveKind};
use serde::Serialize;
use std::f64::consts::TAU;
use std::time::Duration;

/// After this long each body is back where it began, so the page can play it round and round.
const LAP: Duration = Duration::from_secs(3);
/// With short ticks, bodies take a step only this often.
const SHORTEST_STEP: Duration = Duration::from_millis(40);
const GAITS: usize = 24;
/// The half axes of the oval that a body walks, in radii.
const OVAL: [f64; 2] = [1.4, 0.7];
/// How far from its start a body of size 1 ever gets.
pub const FARTHEST: f64 = 2.0 * OVAL[0];

/// The place, the gait and the size of a body that strolls.
pub type Stroller = (usize, usize, f32);

/// The walks in compact form. The page gets this too, since it is a hundredth of the size of the
/// moves.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Walk {
    #[serde(skip)]
    step: Duration,
    step_ms: f64,
    /// For each way of walking, how far from its start a body of size 1 is after each step.
    gaits: Vec<Vec<[f32; 2]>>,
    pub strollers: Vec<Stroller>,
    /// The moves of the casters that run to their aim.
    #[serde(skip)]
    runs: Vec<Move>,
}

impl Walk {
    pub fn plan(inputs: &Inputs, tick: Duration) -> Self {
        let step = tick * SHORTEST_STEP.as_nanos().div_ceil(tick.as_nanos()) as u32;
        let steps = (LAP.as_nanos() / step.as_nanos()) as usize;
        let gaits: Vec<_> = (0..GAITS).map(|number| gait(number, steps)).collect();
        let population = &inputs.population;
        let mut is_busy = vec![false; population.bodies.len()];
        let mut engage =
            |place: usize| is_busy.get_mut(place).is_some_and(|it| !std::mem::replace(it, true));
        population.moves.iter().for_each(|step| _ = engage(step.place));
        let mut runs = Vec::new();
        for (row, cast) in inputs.casts.iter().enumerate() {
            if let Some(place) = cast.caster.filter(|&place| engage(place)) {
                runs.extend(run(row, place, inputs, step));
            }
        }

        let mut zone = Crowd::new();
        zone.set_map(inputs.walls.map.clone());
        let around_walls = inputs.walls.map.walls().flat_map(|wall| [wall.from, wall.to]);
        let walled = bounding_box(around_walls.map(|end| end.map(f64::from)));
        let idle = population.bodies.iter().zip(0..).filter(|&(_, place)| !is_busy[place]);
        let strollers = idle.filter_map(|(body, place)| {
            let name = population.ids.name(body.id);
            let gait =
                name.bytes().fold(0, |sum, byte| (sum * 31 + 7 * usize::from(byte)) % 1009) % GAITS;
            let size = if body.radius > 0.0 { body.radius } else { 0.5 };
            // The path is scaled up, to leave room for the body's own width.
            let is_free = |size: f32| {
                let mut ends = gaits[gait].iter().step_by(steps / 6 + 1);
                ends.all(|&offset| {
                    let line =
                        Line::new(body.position, displaced(body.position, offset, 1.4 * size));
                    line.is_ok_and(|line| zone.sees(&line))
                })
            };
            // Most of a large crowd is far from all walls, and lines of sight are slow.
            if !is_near(walled, body.position.map(f64::from), 2.0 * FARTHEST * f64::from(size)) {
                return Some((place, gait, size));
            }
            Some((place, gait, [size, size / 2.0].into_iter().find(|&size| is_free(size))?))
        });
        let strollers = strollers.collect();
        Self { step, step_ms: step.as_secs_f64() * 1e3, gaits, strollers, runs }
    }

    /// How long the strollers walk.
    pub fn lasts(&self) -> Duration {
        self.step * self.gaits.first().map_or(0, Vec::len) as u32
    }

    /// The casters' runs, and the walks of some of the strollers up to a time. The moves are not
    /// sorted.
    pub fn moves(&self, inputs: &Inputs, strollers: &[Stroller], until: Duration) -> Vec<Move> {
        let mut moves = self.runs.clone();
        let times =
            (1..).map(|count| self.step * count).take_while(|&it| it <= until.min(self.lasts()));
        for (index, time) in times.take(self.gaits.first().map_or(0, Vec::len)).enumerate() {
            moves.extend(strollers.iter().map(|&(place, gait, size)| {
                let start = inputs.population.bodies[place].position;
                step_to(displaced(start, self.gaits[gait][index], size), place, time, inputs)
            }));
        }
        moves
    }
}

fn displaced(start: [f32; 2], offset: [f32; 2], size: f32) -> [f32; 2] {
    [start[0] + offset[0] * size, start[1] + offset[1] * size]
}

fn step_to(position: [f32; 2], place: usize, time: Duration, inputs: &Inputs) -> Move {
    let mut body = inputs.population.bodies[place];
    body.position = position;
    Move { time, place, kind: MoveKind::Walk, body, parts: None }
}

/// An oval through the start. Each gait has its own heading, its own point of the oval to start at,
/// and every other one goes round the other way.
fn gait(number: usize, steps: usize) -> Vec<[f32; 2]> {
    let (heading, phase) = (number as f64 * 137.5, number as f64 * 1.7);
    let sense = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
    let on_oval = |step: usize| -> Point {
        let (sin, cos) = libm::sincos(phase + sense * TAU * step as f64 / steps as f64);
        to_world([0.0; 2], heading, [OVAL[0] * cos, OVAL[1] * sin])
    };
    let offset = |step| [0, 1].map(|axis| on_oval(step)[axis] - on_oval(0)[axis]);
    (1..=steps).map(|step| offset(step).map(|it| ((it * 1e3).round() / 1e3) as f32)).collect()
}

/// A caster stands still, unless its skill goes along with it for a while, as a charge does.
fn run(row: usize, place: usize, inputs: &Inputs, step: Duration) -> Vec<Move> {
    let (cast, spec) = (&inputs.casts[row], &inputs.skill_of(row).spec);
    let follows = spec.at == Some(Anchor::Caster) && spec.follow.is_some() && spec.to.is_none();
    let Some(millis) = spec.duration_ms.filter(|_| follows) else { return Vec::new() };
    let steps = ((millis / 1e3).min(LAP.as_secs_f64()) / step.as_secs_f64()) as u32;
    let (start, aim) = (inputs.population.bodies[place].position, aim_of(cast, inputs));
    let way = [0, 1].map(|axis| aim[axis] as f32 - start[axis]);
    let moves = (1..=steps).map(|count| {
        let position = displaced(start, way, count as f32 / steps as f32);
        step_to(position, place, cast.time + step * count, inputs)
    });
    moves.collect()
}
