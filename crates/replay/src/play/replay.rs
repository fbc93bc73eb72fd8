//! What every replay offers, whether files or a recording drive its zone.

use super::aim::StartedCast;
use super::instant::InstantHit;
use crate::messages::Warnings;
use anyhow::Result;
use hitmask::{Event, Handle, Whereabouts, Zone};
use std::time::Duration;

/// A cast is known by its index among the inputs' casts, which is also its tag in events and traces.
/// What a recorded zone was asked between two ticks comes as a tick of its own, which takes no time.
pub trait Replay {
    /// Goes on to the next tick, with its moves made and its casts started. Returns `false` when
    /// the replay is over.
    fn begin_tick(&mut self) -> Result<bool>;

    /// From this tick on, has a live cast say why it misses these bodies: see [`Zone::watch`].
    fn explain(&mut self, cast: usize, bodies: &[Handle]) -> Result<()>;

    /// Runs the casts through the tick that has begun.
    fn finish_tick(&mut self) -> Result<()>;

    /// Moves the replay's end one tick later. Returns `false` if it has no set end.
    fn allow_one_more_tick(&mut self) -> bool;

    /// Has the replay keep its [`trace`](Self::trace).
    fn start_tracing(&mut self);

    /// Warns of the casts so far that may not have been aimed as they were meant.
    fn warn(&self, _: &mut Warnings) {}

    /// The time of the present tick.
    fn time(&self) -> Duration;

    fn zone(&self) -> &Zone;

    /// The handle of the body at a place of the population, which may be stale.
    fn handle(&self, place: usize) -> Option<Handle>;

    /// The places of the bodies that were added in this tick.
    fn added(&self) -> &[usize];

    /// The casts that started in this tick.
    fn started(&self) -> &[StartedCast];

    /// The casts in flight, in order.
    fn live_casts(&self) -> Vec<usize>;

    fn is_live(&self, cast: usize) -> bool;

    /// The events of the tick last finished.
    fn events(&self) -> &[Event];

    /// Where the casts were in that tick: see [`hitmask::Flights::trace`].
    fn trace(&self) -> &[(Duration, Whereabouts)];

    /// With [`Detail::Hits`](super::Detail::Hits), the hits in that tick that gave no events.
    fn instant_hits(&self) -> &[InstantHit] {
        &[]
    }
}
