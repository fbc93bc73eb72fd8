//! The command, against a short program on the library that reads and writes the same files.

mod by_hand;
mod inputs;

use crate::pair::{row, timed};
use inputs::Inputs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

const FILES: &str = "--crowd crowd.csv --skills skills.toml --casts casts.csv --moves moves.csv";
const NO_CASTS: &str = "--skills skills.toml --casts no_casts.csv";

/// Cargo builds only this package's programs for a benchmark.
static COMMAND: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = ["build", "--quiet", "--release", "-p", "hitmask-cli"];
    assert!(Command::new(env!("CARGO")).args(build).status().unwrap().success());
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("../release/hitmask")
});

fn job(inputs: &Inputs, arguments: String) -> impl FnMut() -> Duration + use<> {
    let folder = inputs.folder().to_owned();
    move || {
        let mut command = Command::new(&*COMMAND);
        command.args(arguments.split(' ')).current_dir(&folder);
        command.stdout(std::fs::File::create(folder.join("output")).unwrap());
        timed(|| assert!(command.status().unwrap().success(), "hitmask {arguments}"))
    }
}

pub fn all() {
    let sizes = crate::town::SIZES.map(|bodies| (bodies, Inputs::new(bodies)));
    let inputs = |bodies| &sizes.iter().find(|it| it.0 == bodies).unwrap().1;
    let run = format!("run {FILES} --format csv");

    // The program by hand runs in this process, so it is charged for starting one.
    let against_hand = |label, arguments: &str, by_hand: fn(&Inputs)| {
        row(label, |bodies| {
            let inputs = inputs(bodies);
            let mut start = job(inputs, "--version".into());
            (job(inputs, arguments.into()), move || start() + timed(|| by_hand(inputs)))
        });
    };
    let load = format!("run --crowd crowd.csv {NO_CASTS}");
    against_hand("loading a crowd / by hand", &load, |it| _ = by_hand::zone(it));
    against_hand("`run` / by hand", &run, by_hand::run);
    let load = |map| format!("run --crowd nobody.csv {NO_CASTS} {map}");
    against_hand("loading walls / by hand", &load("--walls walls.csv"), by_hand::walls);
    let tiles = load("--tiles tiles.csv --tile-size 4");
    against_hand("loading tiles / by hand", &tiles, by_hand::tiles);
    let mesh = load("--mesh level.obj --clearance 0.5 --plane xy");
    against_hand("loading a mesh / by hand", &mesh, by_hand::mesh);

    for (name, arguments) in [
        ("a table", format!("run {FILES}")),
        ("JSON", format!("run {FILES} --format json")),
        ("`--explain`", format!("{run} --explain 7")),
        ("`--save`", format!("{run} --save zone.snapshot")),
        ("`--record`", format!("{run} --record zone.recording")),
        ("`--recording`", "run --recording zone.recording --format csv".into()),
        ("`draw`, a picture", format!("draw {FILES} --out drawing.svg")),
        ("`draw`, a page", format!("draw {FILES} --out drawing.html")),
    ] {
        row(&format!("{name} / `run` to CSV"), |bodies| {
            (job(inputs(bodies), arguments.clone()), job(inputs(bodies), run.clone()))
        });
    }
}
