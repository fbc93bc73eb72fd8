//! The engine's verdicts on one body, condensed over time.

use crate::input::{Inputs, MoveKind};
use crate::messages::Warnings;
use crate::play::{Detail, Host, Replay, Settings};
use anyhow::{Result, anyhow};
use hitmask::{Ending, EventKind, MotionKind, Verdict};
use std::time::Duration;

/// Verdicts of one cast that follow each other and have the same reason.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub reason: &'static str,
    /// The nearest miss among them.
    pub verdict: Option<Verdict>,
    pub first: Duration,
    pub last: Duration,
    pub count: u64,
}

/// For each cast, why it did or did not hit the body with this id.
pub fn verdicts(
    id: &str,
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    warnings: &mut Warnings,
) -> Result<Vec<Vec<Stretch>>> {
    let population = &inputs.population;
    let place = population.place_of_name(id);
    let place = place.ok_or_else(|| anyhow!("--explain: {}", population.no_such_body(id)))?;
    let is_watched = |other| population.place(other) == Some(place);

    let mut stretches: Vec<Vec<Stretch>> = inputs.casts.iter().map(|_| Vec::new()).collect();
    let mut replay = Replay::new(inputs, settings, host, Detail::Events)?;
    while replay.begin_tick()? {
        let has_come = replay.moves().iter().any(|m| m.place == place && m.kind == MoveKind::Add);
        let unaware: Vec<_> = if has_come {
            replay.live().map(|(cast, _)| cast).collect()
        } else {
            replay.started().iter().map(|started| started.cast).collect()
        };
        let body = replay.world().handle(place);
        unaware.into_iter().try_for_each(|cast| replay.explain(cast, &[body]))?;

        replay.finish_tick()?;
        let is_there = replay.world().crowd.contains(body);
        for (cast, event) in replay.events() {
            let so_far = &mut stretches[cast];
            let (reason, verdict) = match event.kind {
                EventKind::Hit { body, .. } if is_watched(body.id) => of(Verdict::Hit),
                EventKind::Exit { body, .. } if is_watched(body.id) => ("exit", None),
                EventKind::Miss { verdict, .. } => of(verdict),
                EventKind::End { .. } if so_far.iter().any(Stretch::is_hit) => continue,
                EventKind::End { .. } if !is_there => of(Verdict::Gone),
                EventKind::End { reason: Ending::TargetGone, .. } => ("target_gone", None),
                EventKind::End { .. } if so_far.is_empty() => of(Verdict::Gone),
                _ => continue,
            };
            note(so_far, reason, verdict, event.time);
        }
    }

    for (cast, stretches) in stretches.iter_mut().enumerate() {
        // A shape on its way is not yet at a body, and then past it. That explains no hit.
        let moves = inputs.skill_of(cast).spec.motion.unwrap_or_default() != MotionKind::Still;
        if moves && stretches.iter().any(Stretch::is_hit) {
            stretches.retain(|stretch| {
                use Verdict::{AlreadyHit, BeyondCap, NotTheTarget, Outside};
                !matches!(
                    stretch.verdict,
                    Some(Outside { .. } | AlreadyHit | BeyondCap | NotTheTarget)
                )
            });
        }
    }
    replay.warn(warnings);
    Ok(stretches)
}

impl Stretch {
    fn is_hit(&self) -> bool {
        self.verdict == Some(Verdict::Hit)
    }
}

fn note(so_far: &mut Vec<Stretch>, reason: &'static str, verdict: Option<Verdict>, time: Duration) {
    match so_far.last_mut().filter(|last| last.reason == reason) {
        Some(stretch) => {
            (stretch.last, stretch.count) = (time, stretch.count + 1);
            if verdict.and_then(margin) < stretch.verdict.and_then(margin) {
                stretch.verdict = verdict;
            }
        }
        None => so_far.push(Stretch { reason, verdict, first: time, last: time, count: 1 }),
    }
}

/// A verdict with its name in the output, which scripts rely on.
fn of(verdict: Verdict) -> (&'static str, Option<Verdict>) {
    let reason = match verdict {
        Verdict::Hit => "hit",
        Verdict::Gone => "gone",
        Verdict::Caster => "caster",
        Verdict::WrongLayer => "wrong_layer",
        Verdict::TooHigh { .. } => "too_high",
        Verdict::TooLow { .. } => "too_low",
        Verdict::NotTheTarget => "not_the_target",
        Verdict::Outside { .. } => "outside",
        Verdict::AlreadyHit => "already_hit",
        Verdict::BeyondCap => "beyond_cap",
        _ => "missed",
    };
    (reason, Some(verdict))
}

/// By how much a verdict misses, if it says.
pub fn margin(verdict: Verdict) -> Option<f32> {
    match verdict {
        Verdict::Outside { by, .. } | Verdict::TooHigh { by, .. } | Verdict::TooLow { by, .. } => {
            Some(by)
        }
        _ => None,
    }
}
