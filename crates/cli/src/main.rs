//! The `hitmask` command.

fn main() {}
