//! `hitmask run`, `backends` and `completions`, through the binary.

mod explain;
mod frozen;
mod habits;
mod inputs;
mod limits;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod mistakes;
mod replay;
mod sheets;
mod support;
mod workbooks;
