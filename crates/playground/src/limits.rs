//! What a page can still show and edit at ease. `hitmask run` and `hitmask draw` take far more.

use anyhow::{Result, ensure};

pub const BODIES: usize = 50_000;
/// The most bodies in a crowd that is set walking.
pub const WALKERS: usize = 10_000;
pub const CASTS: usize = 2_000;
pub const MOVES: usize = 500_000;
pub const WALLS: usize = 20_000;
pub const SKILL_BYTES: usize = 256 << 10;
pub const TABLE_BYTES: usize = 32 << 20;
pub const TABLE_CELLS: usize = 5_000_000;
/// The size of the viewer's data, which the page must parse between two frames.
pub const PICTURE_BYTES: usize = 48 << 20;

/// `what` is a plural, such as `bodies`.
pub(crate) fn check(what: &str, count: usize, most: usize) -> Result<()> {
    ensure!(
        count <= most,
        "{count} {what} are more than the playground's limit of {most}; use fewer, or hitmask run"
    );
    Ok(())
}
