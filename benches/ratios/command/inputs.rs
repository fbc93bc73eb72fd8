//! The files of a replay of one second, and of three maps, which all grow with the crowd.

use crate::town::{PLAYER, Town};
use hitmask_scenes::{Level, rooms};
use rand::Rng;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const TICKS: usize = 20;

const SKILLS: &str = r#"
[nova]
shape = "circle"
radius = 10
any_of = ["player"]

[arrow]
shape = "circle"
radius = 0.5
motion = "straight"
speed = 60
range = 40
max_targets = 1
"#;

pub struct Inputs(TempDir);

impl Inputs {
    pub fn new(bodies: usize) -> Self {
        let inputs = Self(tempfile::tempdir().unwrap());
        let mut town = Town::new(bodies);
        inputs.write("skills.toml", SKILLS, []);
        inputs.write("no_casts.csv", "skill,x,y", []);
        inputs.write("nobody.csv", "id,x,y,layers", ["1,0.5,0.5,player".into()]);
        let body = |(_, body): (_, hitmask::Body)| {
            let [x, y] = body.position;
            let layer = if body.layers.contains(PLAYER) { "player" } else { "monster" };
            format!("{},{x:.3},{y:.3},0.5,{layer}", body.id)
        };
        inputs.write("crowd.csv", "id,x,y,radius,layers", town.zone.crowd().iter().map(body));

        // In each tick, every fifth body walks, and one in 200 casts.
        let (mut moves, mut casts) = (Vec::new(), Vec::new());
        for time_ms in (1..=TICKS).map(|tick| 50 * tick) {
            town.step();
            for (id, [x, y]) in town.positions.iter().enumerate().step_by(5) {
                moves.push(format!("{time_ms},{id},{x:.3},{y:.3}"));
            }
            for skill in ["nova", "arrow"].iter().cycle().take(bodies / 200) {
                let caster = 5 * town.rng.random_range(0..bodies / 5);
                let [x, y] = town.positions[caster];
                let facing_deg = town.rng.random_range(0..360);
                casts.push(format!("{time_ms},{skill},{caster},{x:.3},{y:.3},{facing_deg}"));
            }
        }
        inputs.write("moves.csv", "time_ms,id,x,y", moves);
        inputs.write("casts.csv", "time_ms,skill,caster,x,y,facing_deg", casts);
        inputs.write_maps(&mut town);
        inputs
    }

    fn write_maps(&self, Town { side, rng, .. }: &mut Town) {
        let wall = |([[x1, y1], [x2, y2]], id): (hitmask_scenes::Wall, u32)| {
            format!("{id},{x1:.3},{y1:.3},{x2:.3},{y2:.3}")
        };
        self.write(
            "walls.csv",
            "id,x1,y1,x2,y2",
            rooms(2.0 * *side, 1).into_iter().zip(1..).map(wall),
        );

        let tiles = (*side / 2.0) as usize;
        let mut row = || {
            Vec::from_iter((0..tiles).map(|_| ["0", "1"][usize::from(rng.random_bool(0.1))]))
                .join(",")
        };
        self.write("tiles.csv", &row(), (1..tiles).map(|_| row()));

        let triangles = Level::new(*side / 2.0, 1).triangles;
        let corners = triangles.as_flattened().iter().map(|[x, y, z]| format!("v {x} {y} {z}"));
        let faces = (0..triangles.len()).map(|it| 3 * it);
        let faces = faces.map(|at| format!("f {} {} {}", at + 1, at + 2, at + 3));
        self.write("level.obj", "o level", corners.chain(faces));
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    fn write(&self, name: &str, header: &str, lines: impl IntoIterator<Item = String>) {
        let text = lines.into_iter().fold(format!("{header}\n"), |text, line| text + &line + "\n");
        std::fs::write(self.path(name), text).unwrap();
    }
}
