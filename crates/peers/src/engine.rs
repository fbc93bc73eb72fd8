//! What an engine implements to enter the comparison.

use hitmask_scenes::{Frame, Simulation};

/// An engine for the tick scenes. A tick's time is that of `upkeep` and `query` together.
pub trait Engine: 'static {
    /// The scene's skills in the engine's own types. They live outside the engine, so that an
    /// input can borrow them while the engine changes.
    type Skills;

    /// One frame in the engine's own types: what a server that used it would have in hand.
    type Input<'s>;

    /// Converts the scene's skills. Untimed, and called once.
    fn load_skills(start: &Simulation) -> Self::Skills;

    /// Converts a frame. Untimed, so it may only translate: no work on bounds or on an index. In a
    /// real zone it may not build the queries either.
    ///
    /// A turn's frames are all prepared before the first of them runs, except that a frame with
    /// respawns runs before the next is prepared. So every body that a frame moves has a handle.
    fn prepare<'s>(&self, skills: &'s Self::Skills, frame: &Frame) -> Self::Input<'s>;

    /// Timed. Writes the moves in, refusing any that is not finite; applies the changes of flags
    /// and the respawns; and brings the index up to date.
    fn upkeep(&mut self, input: &Self::Input<'_>);

    /// Timed. Answers every cast, flies every shot, tests every area, and returns a checksum: the
    /// wrapping sum of the ids that it will report, in a real zone each [`with_cast`].
    fn query(&mut self, input: &Self::Input<'_>) -> u64;

    /// Untimed. Calls `hit(cast, id)` for every hit of the last tick: nearest first where there is
    /// a cap, else in any order. Gun `g` counts as cast `frame.casts.len() + g`. The entries
    /// and exits of areas are numbered after the guns, by [`crossing`].
    ///
    /// This method may be called more than once. An engine that keeps no hits may ask `input`'s
    /// casts again.
    fn report(&mut self, input: &Self::Input<'_>, hit: &mut dyn FnMut(usize, u64));
}

/// What an id, or a sum of ids, adds to a real zone's checksum. No engine can get the checksum
/// right without knowing which cast each hit belongs to.
#[inline(always)]
pub fn with_cast(cast: usize, ids: u64) -> u64 {
    ids.wrapping_mul(2 * cast as u64 + 1)
}

/// The number of an area's entries, or of its exits, among those of all areas.
#[inline(always)]
pub fn crossing(area: usize, is_exit: bool) -> usize {
    2 * area + usize::from(is_exit)
}

/// An engine for the scan scenes and the sight scenes, in which nothing moves.
pub trait Scanner: 'static {
    /// Timed. Tests every body, into a bitmask, or every line.
    fn scan(&mut self);

    /// Untimed. The ids that the last scan hit, in any order, or the [`numbers_of`] the lines that
    /// it found free; `None` if it tests nothing.
    fn report(&self) -> Option<Vec<u64>>;
}

/// The indices of the entries that are `true`.
pub fn numbers_of(seen: &[bool]) -> Vec<u64> {
    (0..).zip(seen).filter_map(|(number, &is_seen)| is_seen.then_some(number)).collect()
}

/// Whether a ratio is taken against this engine: another crate, used in the ordinary way.
pub fn is_peer(engine: &str) -> bool {
    !is_hitmask(engine)
        && !["scalar_grid", "naive", "read_only", "peer_with_skin"].contains(&engine)
}

pub fn is_hitmask(engine: &str) -> bool {
    engine.starts_with("hitmask")
}
