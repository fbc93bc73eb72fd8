//! The memory of hits that copies, or a cast and its children, share. Each hit leaves a *claim* on
//! its body, which every sharer treats as a hit of its own.

use super::{CastMut, Flight, Shared};
use crate::flight::motion::Clock;
use crate::time::Nanos;
use crate::{Crowd, Handle, Rehit};
use bytemuck::Contiguous;

#[derive(Clone, Copy, PartialEq, Contiguous)]
#[repr(u32)]
pub(crate) enum Claim {
    Hit,
    /// A still shape's hit between two ticks, which stands for that of the tick's test.
    Swept,
    /// The body is inside an area with reentry, and will get its exit from that.
    Inside,
    /// The body has left since, so an area with reentry may hit it again.
    Left,
}

impl Shared {
    /// The claim on a body, and the time of its hit.
    #[inline]
    pub fn claim_on(&self, flight: &Flight, body: Handle) -> Option<(Claim, Nanos)> {
        let (kind, time) = self.mark_of(flight.claims, body)?;
        Some((Claim::from_integer(kind).unwrap_or(Claim::Hit), time))
    }

    /// Notes a hit, if the cast shares its hits.
    #[inline]
    pub fn claim(
        &mut self,
        cast: &CastMut,
        body: Handle,
        time: Nanos,
        is_contact: bool,
        crowd: &Crowd,
    ) {
        if cast.claims.is_some() {
            let claim = match cast.skill.pulses() {
                Some(pulses) if pulses.rehit == Rehit::Reentry => Claim::Inside,
                Some(_) if is_contact => Claim::Swept,
                _ => Claim::Hit,
            };
            self.mark(cast.claims, body, claim as u32, time);
            self.forget_removed(cast.claims, crowd);
        }
    }

    /// Notes that a claimed body is outside an area with reentry.
    pub fn release_claim(&mut self, flight: &Flight, body: Handle) {
        if let Some((_, time)) = self.claim_on(flight, body) {
            self.mark(flight.claims, body, Claim::Left as u32, time);
        }
    }

    /// The earliest time at which the shared memory lets a cast hit a body, or `None` for never.
    #[inline]
    pub fn unclaimed_from(&self, cast: &CastMut, body: Handle, clock: Clock) -> Option<Nanos> {
        let Some((claim, time)) = self.claim_on(cast, body) else { return Some(0) };
        match cast.skill.rehit_rule() {
            (Rehit::Never, _) => None,
            (Rehit::Reentry, _) => (claim == Claim::Left).then_some(0),
            (Rehit::Always, cooldown) => {
                let is_every_tick = cast.skill.pulses().is_some_and(|it| it.is_every_tick());
                let covers_tick = claim == Claim::Swept && time > clock.last && is_every_tick;
                // One cast never hits a body twice at one time, so neither do two sharers.
                let busy_until = if covers_tick { clock.now } else { time };
                Some((time + cooldown).max(busy_until + 1))
            }
        }
    }
}
