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
mod recordings;
mod replay;
mod rewind;
mod servers;
mod sheets;
#[allow(dead_code, reason = "the example uses the rest")]
#[path = "../../../../examples/siege/siege.rs"]
mod siege;
mod snapshots;
mod support;
mod walls;
mod workbooks;
