//! The engine's verdicts on one body, condensed over time.

use super::words::{margin, name};
use crate::input::{Inputs, MoveKind};
use crate::messages::Warnings;
use crate::play::{Detail, Host, Replay, Settings};
use anyhow::{Result, anyhow};
use hitmask::{Body, CastHandle, Ending, Event, EventKind, ExitReason, MotionKind, Verdict};
use std::collections::HashMap;
use std::time::Duration;

/// Verdicts of one shape that follow each other and have the same reason.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// An index into the skills: the cast's, or one that it has started.
    pub skill: usize,
    /// Which copy, of a skill that has several.
    pub copy: Option<u32>,
    pub reason: &'static str,
    /// The nearest miss among them.
    pub verdict: Option<Verdict>,
    /// Of an exit.
    pub(super) exit: Option<ExitReason>,
    pub first: Duration,
    pub last: Duration,
    pub count: u64,
    /// Whether they were given among the bodies of the past.
    pub is_rewound: bool,
    /// Where the body's centre was judged for `verdict`.
    at: Option<[f32; 2]>,
    /// As it stood in the tick of that verdict.
    pub(super) body: Option<Body>,
}

/// For each cast, why it did or did not hit the body with this id. Each copy, and each skill that
/// it starts, has its stretches in a row.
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

    // Each shape's cast and stretches, in the order in which they are first heard of.
    let mut shapes: Vec<(usize, Vec<Stretch>)> = Vec::new();
    let mut under_way: HashMap<CastHandle, usize> = HashMap::new();
    let mut replay = Replay::new(inputs, settings, host, Detail::Events)?;
    let mut is_first_tick = true;
    while replay.begin_tick()? {
        let has_come = replay.moves().iter().any(|m| m.place == place && m.kind == MoveKind::Add);
        let unaware: Vec<_> = if std::mem::take(&mut is_first_tick) || has_come {
            replay.live().map(|(cast, _)| cast).collect()
        } else {
            replay.started().iter().map(|started| started.cast).collect()
        };
        let handle = replay.world().handle(place);
        unaware.into_iter().try_for_each(|cast| replay.explain(cast, &[handle]))?;

        replay.finish_tick()?;
        let body = replay.world().crowd.get(handle);
        for (cast, event) in replay.events() {
            let shape = *under_way.entry(event.cast).or_insert_with(|| {
                shapes.push((cast, Vec::new()));
                shapes.len() - 1
            });
            let so_far = &mut shapes[shape].1;
            if let Some(finding) = finding(event, so_far, body.is_some(), is_watched) {
                note(so_far, Stretch::new(finding, (cast, event), body, inputs));
            }
            if matches!(event.kind, EventKind::End { .. }) {
                under_way.remove(&event.cast);
            }
        }
    }
    replay.warn(warnings);

    let mut stretches: Vec<Vec<Stretch>> = inputs.casts.iter().map(|_| Vec::new()).collect();
    for (cast, mut own) in shapes {
        drop_misses_on_the_way(&mut own, inputs);
        stretches[cast].append(&mut own);
    }
    Ok(stretches)
}

/// A reason, its verdict, and where the body was judged.
type Finding = (&'static str, Option<Verdict>, Option<[f32; 2]>);

/// What an event says of the watched body, if anything.
fn finding(
    event: &Event,
    so_far: &[Stretch],
    is_there: bool,
    is_watched: impl Fn(u64) -> bool,
) -> Option<Finding> {
    let of = |verdict, at| (name(verdict), Some(verdict), at);
    Some(match event.kind {
        EventKind::Hit { body, at, .. } if is_watched(body.id) => of(Verdict::Hit, Some(at)),
        EventKind::Exit { body, at, .. } if is_watched(body.id) => ("exit", None, at),
        EventKind::Miss { verdict: Verdict::Gone, .. } => of(Verdict::Gone, None),
        EventKind::Miss { verdict, at, .. } => of(verdict, Some(at)),
        EventKind::End { .. } if so_far.iter().any(Stretch::is_hit) => return None,
        EventKind::End { .. } if !is_there => of(Verdict::Gone, None),
        EventKind::End { reason: Ending::TargetGone, .. } => ("target_gone", None, None),
        EventKind::End { reason: Ending::OwnerGone, .. } => ("caster_gone", None, None),
        EventKind::End { .. } if so_far.is_empty() => of(Verdict::Gone, None),
        _ => return None,
    })
}

/// A shape on its way is not yet at a body, and then past it. That explains no hit.
fn drop_misses_on_the_way(stretches: &mut Vec<Stretch>, inputs: &Inputs) {
    let Some(hit) = stretches.iter().find(|stretch| stretch.is_hit()) else { return };
    if inputs.skills[hit.skill].spec.motion.unwrap_or_default() != MotionKind::Still {
        stretches.retain(|stretch| {
            use Verdict::{AlreadyHit, BeyondCap, NotTheTarget, Outside};
            !matches!(stretch.verdict, Some(Outside { .. } | AlreadyHit | BeyondCap | NotTheTarget))
        });
    }
}

impl Stretch {
    fn new(
        (reason, verdict, at): Finding,
        (cast, event): (usize, &Event),
        body: Option<Body>,
        inputs: &Inputs,
    ) -> Self {
        let (skill, time) = (inputs.skills.index_of(event.skill), event.time);
        let copy = inputs.skills[skill].has_copies().then_some(event.copy);
        let is_rewound = time < inputs.casts[cast].time;
        let exit =
            if let EventKind::Exit { reason, .. } = event.kind { Some(reason) } else { None };
        Self {
            exit,
            skill,
            copy,
            reason,
            verdict,
            first: time,
            last: time,
            count: 1,
            is_rewound,
            at,
            body,
        }
    }

    fn is_hit(&self) -> bool {
        self.verdict == Some(Verdict::Hit)
    }

    /// The library's id of the wall that hid the body.
    pub fn wall(&self) -> Option<u64> {
        match self.verdict {
            Some(Verdict::Hidden { wall, .. }) => Some(wall),
            _ => None,
        }
    }

    /// Where a rewound cast judged the body, and where that stood in the tick that worked it off.
    pub fn rewound_places(&self) -> Option<[[f32; 2]; 2]> {
        Some([self.at.filter(|_| self.is_rewound)?, self.body?.position])
    }
}

fn note(so_far: &mut Vec<Stretch>, new: Stretch) {
    let kind = |it: &Stretch| (it.reason, it.wall(), it.is_rewound);
    let Some(old) = so_far.last_mut().filter(|old| kind(old) == kind(&new)) else {
        return so_far.push(new);
    };
    let is_nearer = new.verdict.and_then(margin) < old.verdict.and_then(margin);
    let shown = if is_nearer { new } else { *old };
    *old = Stretch { first: old.first, last: new.last, count: old.count + 1, ..shown };
}
