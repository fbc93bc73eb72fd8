//! `hitmask run`, `backends` and `completions`, through the binary.

mod explain;
mod frozen;
mod habits;
mod inputs;
mod limits;
mod manual;
mod mistakes;
mod replay;
mod support;
