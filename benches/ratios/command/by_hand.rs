//! What an engineer would write in place of the command. It trusts its files, and knows their columns.

use super::inputs::Inputs;
use crate::town::{HURT, PLAYER};
use hitmask::{Body, EventKind, Handle, Map, Pose, Shape, Skill, Targeting, Wall, Zone};
use hitmask_scenes::{TICK, build_map, build_mesh};
use std::hint::black_box;

fn rows<T: serde::de::DeserializeOwned>(inputs: &Inputs, name: &str) -> impl Iterator<Item = T> {
    csv::Reader::from_path(inputs.path(name)).unwrap().into_deserialize().map(Result::unwrap)
}

/// A zone with the crowd, and the handles by id.
pub fn zone(inputs: &Inputs) -> (Zone, Vec<Handle>) {
    let body = |(id, x, y, radius, layer): (u64, f32, f32, f32, String)| {
        Body::new(id, [x, y]).radius(radius).layers(if layer == "player" { PLAYER } else { HURT })
    };
    let mut zone = Zone::default();
    let handles = zone.insert_many(&Vec::from_iter(rows(inputs, "crowd.csv").map(body))).unwrap();
    (zone, handles)
}

pub fn run(inputs: &Inputs) {
    let nova =
        Skill::still(Shape::circle(10.0).unwrap()).targeting(Targeting::new().any_of(PLAYER));
    let arrow = Skill::straight(Shape::circle(0.5).unwrap(), 60.0, 40.0)
        .targeting(Targeting::new().max_targets(1));
    let [nova, arrow] = [nova, arrow].map(|skill| skill.build().unwrap());
    let (mut zone, handles) = zone(inputs);
    let mut moves = rows::<(u128, usize, f32, f32)>(inputs, "moves.csv").peekable();
    let casts = rows::<(u128, String, usize, f32, f32, f32)>(inputs, "casts.csv");
    let mut casts = casts.zip(1..).peekable();
    let mut output = csv::Writer::from_path(inputs.path("output")).unwrap();
    let mut events = Vec::new();
    while moves.peek().is_some() || !zone.flights().is_empty() {
        let now = zone.now() + TICK;
        while let Some((_, id, x, y)) = moves.next_if(|row| row.0 <= now.as_millis()) {
            zone.walk(handles[id], [x, y]).unwrap();
        }
        while let Some((row, tag)) = casts.next_if(|(row, _)| row.0 <= now.as_millis()) {
            let (_, skill, caster, x, y, facing_deg) = row;
            let skill = if skill == "nova" { &nova } else { &arrow };
            let cast = skill.at(Pose::new([x, y]).facing_deg(facing_deg));
            zone.start_at(now, cast.caster(handles[caster]).tag(tag)).unwrap();
        }
        zone.tick(now, &mut events).unwrap();
        for event in &events {
            if let EventKind::Hit { body, distance, .. } = event.kind {
                let time_ms = 1e3 * event.time.as_secs_f64();
                output.serialize((event.tag, body.id, time_ms, "hit", distance)).unwrap();
            }
        }
    }
}

pub fn walls(inputs: &Inputs) {
    let wall = |(id, from, to): (u64, [f32; 2], [f32; 2])| Wall::new(id, from, to);
    black_box(Map::new(rows(inputs, "walls.csv").map(wall)).unwrap());
}

/// Gives each solid tile a wall toward each free neighbour.
pub fn tiles(inputs: &Inputs) {
    let text = std::fs::read_to_string(inputs.path("tiles.csv")).unwrap();
    let row = |line: &str| Vec::from_iter(line.split(',').map(|it| it.parse::<i32>() != Ok(0)));
    let solid = Vec::from_iter(text.lines().map(row));
    let corner = |x: usize, y: usize| [4.0 * x as f32, 4.0 * y as f32];
    let mut walls = Vec::new();
    for y in 1..solid.len() {
        for x in 1..solid[y].len() {
            walls
                .extend((solid[y][x] != solid[y][x - 1]).then(|| [corner(x, y), corner(x, y + 1)]));
            walls
                .extend((solid[y][x] != solid[y - 1][x]).then(|| [corner(x, y), corner(x + 1, y)]));
        }
    }
    black_box(build_map(&walls).unwrap());
}

pub fn mesh(inputs: &Inputs) {
    fn three<T: std::str::FromStr<Err: std::fmt::Debug>>(line: &str) -> [T; 3] {
        let mut words = line.split(' ').skip(1);
        [(); 3].map(|()| words.next().unwrap().parse().unwrap())
    }
    let text = std::fs::read_to_string(inputs.path("level.obj")).unwrap();
    let lines = |first| text.lines().filter(move |line| line.starts_with(first));
    let corners = Vec::from_iter(lines('v').map(three::<f32>));
    let triangle = |line| three::<usize>(line).map(|corner| corners[corner - 1]);
    black_box(build_mesh(&Vec::from_iter(lines('f').map(triangle))).unwrap());
}
