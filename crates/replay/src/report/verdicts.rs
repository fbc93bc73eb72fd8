//! The engine's verdicts on one body in the order of time, with repeats merged into runs.

use super::absence::{Absence, Absences};
use super::wording::{
    blocking_wall, describe_exit, describe_verdict, margin, verdict_name, wall_title,
};
use crate::input::Inputs;
use crate::messages::Warnings;
use crate::play::{self, Detail, Host, Settings};
use anyhow::{Result, anyhow};
use hitmask::{
    Body, CastHandle, Ending, Event, EventKind, ExitReason, FilterSpec, GroupKind, MotionKind,
    SkillSpec, ValueKind, Verdict,
};
use hitmask_tables::is_same_heading;
use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

/// Consecutive verdicts of one shape that have the same reason.
#[derive(Clone, Copy, Debug)]
pub struct VerdictRun {
    /// An index into the skills: the cast's, or one that it has started.
    pub skill: usize,
    /// Which copy, of a skill that has several.
    pub copy: Option<u32>,
    pub first: Duration,
    pub last: Duration,
    pub count: u64,
    /// The run's nearest miss, or else its first outcome.
    outcome: Outcome,
    /// Whether the verdicts were given on the bodies of the past.
    is_rewound: bool,
    /// Where the body's centre was judged for `outcome`.
    at: Option<[f32; 2]>,
    /// The body as it stood in the tick of `outcome`.
    body: Option<Body>,
    /// When the body was out of the crowd, if that is the outcome.
    absence: Option<Absence>,
}

/// What an event says about the watched body.
#[derive(Clone, Copy, Debug)]
enum Outcome {
    Verdict(Verdict),
    Exit(ExitReason),
    TargetGone,
    CasterGone,
    Cancelled,
}

/// For each cast, why it did or did not hit the body with this id. The runs of each copy, and of
/// each started skill, are adjacent.
pub fn verdicts(
    id: &str,
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    warnings: &mut Warnings,
) -> Result<Vec<Vec<VerdictRun>>> {
    let population = &inputs.population;
    let place = population.place_of_name(id);
    let place = place.ok_or_else(|| anyhow!("--explain: {}", population.no_such_body(id)))?;
    let is_watched = |other| population.place(other) == Some(place);

    // Each shape's cast and runs, in the order of the shapes' first events.
    let mut shapes: Vec<(usize, Vec<VerdictRun>)> = Vec::new();
    let mut live_shapes: HashMap<CastHandle, usize> = HashMap::new();
    let mut replay = play::start(inputs, settings, host, Detail::Events)?;
    let absences = Absences::new(population, inputs.ticks(settings.tick));
    let mut is_first_tick = true;
    while replay.begin_tick()? {
        let was_added = replay.added().contains(&place);
        let mut not_yet_watching = BTreeSet::from_iter(replay.started().iter().map(|it| it.cast));
        if std::mem::take(&mut is_first_tick) || was_added {
            not_yet_watching.extend(replay.live_casts());
        }
        let handle = replay.handle(place);
        not_yet_watching.into_iter().try_for_each(|it| replay.explain(it, handle.as_slice()))?;

        replay.finish_tick()?;
        let body = handle.and_then(|handle| replay.zone().crowd().get(handle));
        for event in replay.events() {
            let cast = event.tag as usize;
            let shape = *live_shapes.entry(event.cast).or_insert_with(|| {
                shapes.push((cast, Vec::new()));
                shapes.len() - 1
            });
            let runs = &mut shapes[shape].1;
            let row = &inputs.casts[cast];
            let has_begun_unseen = inputs.recorded.as_ref().is_some_and(|it| row.time < it.span[0]);
            if let Some(outcome) =
                outcome_of(event, runs, body.is_some(), has_begun_unseen, is_watched)
            {
                let mut run = VerdictRun::new(outcome, event, body, inputs);
                if run.is_gone() {
                    run.absence = absences.last_during(place, row, [event.time, replay.time()]);
                }
                push_or_merge(runs, run);
            }
            if matches!(event.kind, EventKind::End { .. }) {
                let span = [launch_time(event, runs, inputs), event.time];
                if let Some(absence) = absences.last_during(place, row, [span[0], replay.time()]) {
                    let gone =
                        VerdictRun::new(Outcome::Verdict(Verdict::Gone), event, None, inputs);
                    let time = absence.time_within(span);
                    let absence = Some(absence);
                    insert_absence(runs, VerdictRun { first: time, last: time, absence, ..gone });
                }
                live_shapes.remove(&event.cast);
            }
        }
    }
    replay.warn(warnings);

    let mut runs_by_cast = vec![Vec::new(); inputs.casts.len()];
    for (cast, mut runs) in shapes {
        drop_misses_on_the_way(&mut runs, inputs);
        runs_by_cast[cast].append(&mut runs);
    }
    Ok(runs_by_cast)
}

fn outcome_of(
    event: &Event,
    so_far: &[VerdictRun],
    is_in_crowd: bool,
    has_begun_unseen: bool,
    is_watched: impl Fn(u64) -> bool,
) -> Option<Outcome> {
    Some(match event.kind {
        EventKind::Hit { body, .. } if is_watched(body.id) => Outcome::Verdict(Verdict::Hit),
        EventKind::Exit { body, reason, .. } if is_watched(body.id) => Outcome::Exit(reason),
        EventKind::Miss { verdict, .. } => Outcome::Verdict(verdict),
        EventKind::End { .. } if so_far.iter().any(VerdictRun::is_hit) => return None,
        EventKind::End { .. } if !is_in_crowd => Outcome::Verdict(Verdict::Gone),
        EventKind::End { reason: Ending::TargetGone, .. } => Outcome::TargetGone,
        EventKind::End { reason: Ending::OwnerGone, .. } => Outcome::CasterGone,
        EventKind::End { reason: Ending::Cancelled, .. } => Outcome::Cancelled,
        // Its verdicts may have come before the recording's start.
        EventKind::End { .. } if has_begun_unseen => return None,
        EventKind::End { .. } if so_far.is_empty() => Outcome::Verdict(Verdict::Gone),
        _ => return None,
    })
}

/// When the shape that ends with `end` set out. Only a cast's own moving shape is known to have
/// done so before its first verdict.
fn launch_time(end: &Event, runs: &[VerdictRun], inputs: &Inputs) -> Duration {
    let row = &inputs.casts[end.tag as usize];
    let spec = &inputs.skills[row.skill].spec;
    let is_own = inputs.skills.index_of(end.skill) == row.skill;
    if is_own && spec.motion.unwrap_or_default() != MotionKind::Still {
        let windup = Duration::from_secs_f64(spec.windup_ms.unwrap_or(0.0) / 1000.0);
        (row.time - row.rewind + windup).min(end.time)
    } else {
        runs.first().map_or(end.time, |run| run.first)
    }
}

/// Adds the run of a body that was away for only a part of a shape's life, unless the shape hit
/// the body or has said already that it was gone. A spawn explains only a miss by distance.
fn insert_absence(runs: &mut Vec<VerdictRun>, gone: VerdictRun) {
    let is_spawn = gone.absence.is_some_and(|absence| absence.removed.is_none());
    let is_explained = runs.iter().filter_map(VerdictRun::verdict).any(|verdict| match verdict {
        Verdict::Hit | Verdict::Gone => true,
        Verdict::Outside { .. } => false,
        _ => is_spawn,
    });
    if !is_explained {
        let index = if is_spawn { 0 } else { runs.partition_point(|run| run.first < gone.first) };
        runs.insert(index, gone);
    }
}

fn push_or_merge(runs: &mut Vec<VerdictRun>, new: VerdictRun) {
    let kind = |it: &VerdictRun| (it.reason(), it.verdict().and_then(blocking_wall), it.is_rewound);
    let Some(old) = runs.last_mut().filter(|old| kind(old) == kind(&new)) else {
        return runs.push(new);
    };
    let is_nearer = new.verdict().and_then(margin) < old.verdict().and_then(margin);
    let shown = if is_nearer { new } else { *old };
    *old = VerdictRun { first: old.first, last: new.last, count: old.count + 1, ..shown };
}

/// A moving shape misses a body before and after it hits it. Those misses explain nothing.
fn drop_misses_on_the_way(runs: &mut Vec<VerdictRun>, inputs: &Inputs) {
    let Some(hit) = runs.iter().find(|run| run.is_hit()) else { return };
    if inputs.skills[hit.skill].spec.motion.unwrap_or_default() != MotionKind::Still {
        runs.retain(|run| {
            use Verdict::{AlreadyHit, BeyondCap, Gone, NotTheTarget, Outside};
            !matches!(
                run.verdict(),
                Some(Outside { .. } | AlreadyHit | BeyondCap | NotTheTarget | Gone)
            )
        });
    }
}

impl VerdictRun {
    fn new(outcome: Outcome, event: &Event, body: Option<Body>, inputs: &Inputs) -> Self {
        let skill = inputs.skills.index_of(event.skill);
        let at = match event.kind {
            EventKind::Miss { verdict: Verdict::Gone, .. } => None,
            EventKind::Hit { at, .. } | EventKind::Miss { at, .. } => Some(at),
            EventKind::Exit { at, .. } => at,
            _ => None,
        };
        Self {
            skill,
            copy: inputs.skills[skill].has_copies().then_some(event.copy),
            first: event.time,
            last: event.time,
            count: 1,
            outcome,
            is_rewound: event.time < inputs.casts[event.tag as usize].time,
            at,
            body,
            absence: None,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.outcome {
            Outcome::Verdict(verdict) => Some(verdict),
            _ => None,
        }
    }

    fn is_hit(&self) -> bool {
        self.verdict() == Some(Verdict::Hit)
    }

    fn is_gone(&self) -> bool {
        self.verdict() == Some(Verdict::Gone)
    }

    /// The outcome's name in the output, which scripts rely on.
    pub fn reason(&self) -> &'static str {
        match self.outcome {
            Outcome::Verdict(verdict) => verdict_name(verdict),
            Outcome::Exit(_) => "exit",
            Outcome::TargetGone => "target_gone",
            Outcome::CasterGone => "caster_gone",
            Outcome::Cancelled => "cancelled",
        }
    }

    /// For a rewound cast: where the body was judged, and where it stood in the tick that ran the
    /// cast.
    pub fn rewound_positions(&self) -> Option<[[f32; 2]; 2]> {
        Some([self.at.filter(|_| self.is_rewound)?, self.body?.position])
    }

    /// The run as a phrase.
    pub fn why(&self, inputs: &Inputs) -> String {
        let spec = &inputs.skills[self.skill].spec;
        let is_straight = spec.motion == Some(MotionKind::Straight);
        let words = match (self.outcome, &self.body) {
            (Outcome::Exit(reason), _) => describe_exit(reason),
            (Outcome::TargetGone | Outcome::CasterGone | Outcome::Cancelled, _) => {
                self.reason().replace('_', " ")
            }
            (Outcome::Verdict(Verdict::WrongGroup), Some(body)) => {
                format!("wrong group: {}", describe_groups(body, spec, inputs))
            }
            (Outcome::Verdict(Verdict::WrongValue), Some(body)) => {
                format!("wrong value: {}", describe_values(body, spec, inputs))
            }
            (Outcome::Verdict(Verdict::NotTheTarget), _) if is_straight => {
                "the flight hits nothing on its way".into()
            }
            (Outcome::Verdict(Verdict::Gone), _) if self.absence.is_some() => {
                self.absence.iter().map(Absence::to_string).collect()
            }
            (Outcome::Verdict(Verdict::Gone), Some(_)) if self.is_rewound => {
                "not yet in the crowd at the time that the cast is rewound to".into()
            }
            (Outcome::Verdict(verdict), _) => describe_verdict(verdict, |id| {
                wall_title(inputs.walls.is_triangle(id), &inputs.walls.name(id))
            }),
        };
        let copy = self.copy.map(|copy| format!("copy {copy}: ")).unwrap_or_default();
        let positions = self.rewound_positions().map(|[[x, y], [now_x, now_y]]| {
            format!("; judged at ({x}, {y}), now at ({now_x}, {now_y})")
        });
        format!("{copy}{words}{}", positions.unwrap_or_default())
    }
}

/// The filters that can keep a body from being hit: the skill's own, and those of its hops.
fn deciding_filters(spec: &SkillSpec) -> impl Iterator<Item = FilterSpec> {
    spec.filter_tables().take(1).chain(spec.hop_filter.clone())
}

/// The body's values that the skill filters on.
fn describe_values(body: &Body, spec: &SkillSpec, inputs: &Inputs) -> String {
    let bounds = deciding_filters(spec).flat_map(|table| [table.value_below, table.value_above]);
    let named = Vec::from_iter(bounds.flatten().flatten().map(|(name, _)| name));
    let values = ValueKind::ALL.iter().zip(&inputs.vocabulary.columns.values);
    let values =
        values.filter(|(_, column)| named.iter().any(|name| is_same_heading(name, column)));
    let phrases = values.map(|(&kind, column)| format!("its {column} is {}", body.get_value(kind)));
    phrases.collect::<Vec<_>>().join(" and ")
}

/// The body's groups of the kinds that the skill filters on.
fn describe_groups(body: &Body, spec: &SkillSpec, inputs: &Inputs) -> String {
    let lists = deciding_filters(spec).flat_map(|table| [table.same_group, table.other_group]);
    let named = Vec::from_iter(lists.flatten().flatten());
    let kinds = GroupKind::ALL.iter().zip(&inputs.vocabulary.columns.kinds);
    let kinds = kinds.filter(|(_, column)| named.iter().any(|name| is_same_heading(name, column)));
    let phrases = kinds.map(|(&kind, column)| {
        match inputs.vocabulary.groups.name(kind, body.get_group(kind)) {
            Some(group) => format!("its {column} is {group}"),
            None => format!("it has no {column}"),
        }
    });
    phrases.collect::<Vec<_>>().join(" and ")
}
