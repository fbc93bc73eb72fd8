//! `hitmask run`, `backends` and `completions`, through the binary.

mod composed;
mod cookbook;
mod explain;
mod frozen;
mod groups;
mod habits;
mod inputs;
mod limits;
mod manual;
mod maps;
#[cfg(target_os = "linux")]
mod memory;
mod mistakes;
mod priorities;
mod replay;
mod rewind;
mod sheets;
mod snapshots;
mod support;
mod walls;
mod workbooks;
