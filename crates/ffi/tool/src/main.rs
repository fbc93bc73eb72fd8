//! Writes the scripts and ticks that check and time every language's package. This crate's README.md
//! has the formats.

mod example;
mod float;
mod generate;
mod names;
mod script;
mod ticks;
mod timing;

use anyhow::{Context, Result, bail};
use std::io::Write;
use std::path::Path;

const USAGE: &str = "usage: hitmask-ffi-tool COMMAND
  generate             writes each language's copy of the header's codes and rows
  script DIRECTORY     prints an example, such as examples/battle, as calls and their answers
  ticks SCENE FILE [N] writes 300 ticks, or N, of small_zone, zone, realm or front
  time FILE [ROUNDS]   times those, and the other jobs, in Rust";

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let count = |given: &[&str], default: u32| match given {
        [] => Ok(default),
        [count] => count.parse().ok().filter(|&count| count > 0).context(USAGE),
        _ => bail!(USAGE),
    };
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["generate"] => generate::write_all(),
        ["script", directory] => {
            let script = script::record(&example::Example::read(Path::new(directory))?)?;
            Ok(std::io::stdout().write_all(script.as_bytes())?)
        }
        ["ticks", scene, file, ref rest @ ..] => {
            std::fs::write(file, ticks::write(scene, count(rest, 300)?)?).context(file.to_owned())
        }
        ["time", file, ref rest @ ..] => {
            let bytes = std::fs::read(file).context(file.to_owned())?;
            timing::print(&ticks::Recording::read(&bytes)?, count(rest, 9)?)
        }
        _ => bail!(USAGE),
    }
}
