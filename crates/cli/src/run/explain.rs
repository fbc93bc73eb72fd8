//! The engine's verdicts on one body, condensed over time.

use super::sheet::{Cell, Field, Sheet};
use crate::input::{Inputs, MoveKind, ReplayArgs};
use crate::replay::{Detail, Replay};
use anyhow::{Result, anyhow};
use hitmask::{Ending, EventKind, MotionKind, Verdict};
use std::time::Duration;

pub struct VerdictSheet<'a> {
    inputs: &'a Inputs,
    id: &'a str,
    /// By cast.
    stretches: Vec<Vec<Stretch>>,
}

/// Verdicts of one cast that follow each other and have the same reason.
struct Stretch {
    reason: &'static str,
    /// The nearest miss among them.
    verdict: Option<Verdict>,
    first: Duration,
    last: Duration,
    count: u64,
}

pub fn replay<'a>(inputs: &'a Inputs, args: &ReplayArgs, id: &'a str) -> Result<VerdictSheet<'a>> {
    let population = &inputs.population;
    let place = population.place_of_name(id);
    let place = place.ok_or_else(|| anyhow!("--explain: {}", population.no_such_body(id)))?;
    let is_watched = |other| population.place(other) == Some(place);

    let mut stretches: Vec<Vec<Stretch>> = inputs.casts.iter().map(|_| Vec::new()).collect();
    let mut replay = Replay::new(inputs, args, Detail::Events)?;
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
    Ok(VerdictSheet { inputs, id, stretches })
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
            if margin(verdict) < margin(stretch.verdict) {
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

fn margin(verdict: Option<Verdict>) -> Option<f32> {
    match verdict? {
        Verdict::Outside { by, .. } | Verdict::TooHigh { by, .. } | Verdict::TooLow { by, .. } => {
            Some(by)
        }
        _ => None,
    }
}

impl Sheet<9> for VerdictSheet<'_> {
    const NAME: &'static str = "verdicts";
    const IF_EMPTY: &'static str = "There are no casts.";
    const FIELDS: [Field; 9] = [
        Field::text("cast"),
        Field::text("skill"),
        Field::text("id").not_in_table(),
        Field::number("time_ms"),
        Field::number("until_ms"),
        Field::number("times"),
        Field::text("verdict").not_in_table(),
        Field::number("by").not_in_table(),
        Field::text("why"),
    ];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; 9]> {
        let casts = self.stretches.iter().enumerate();
        casts.flat_map(|(cast, all)| all.iter().map(move |one| (cast, one))).map(
            |(cast, stretch)| {
                let why = stretch.verdict.map(|verdict| verdict.to_string());
                [
                    Cell::text(&self.inputs.casts[cast].label),
                    Cell::text(&self.inputs.skill_of(cast).name),
                    Cell::text(self.id),
                    Cell::Time(stretch.first),
                    Cell::Time(stretch.last),
                    Cell::Count(stretch.count),
                    Cell::text(stretch.reason),
                    margin(stretch.verdict).map_or(Cell::Empty, Cell::Size),
                    Cell::Text(why.unwrap_or_else(|| stretch.reason.replace('_', " ")).into()),
                ]
            },
        )
    }
}
