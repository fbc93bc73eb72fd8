//! A recording in place of all other inputs.
//!
//! It is played once, to list its casts, the bodies that come and go, its doors and its ticks. Those
//! only name and order what a replay gives: that plays the recording itself again.

mod excerpt;
mod note;
mod survey;

use super::casts::CastRow;
use super::groups::GroupTable;
use super::ids::Ids;
use super::inputs::Inputs;
use super::name_registry::NameRegistry;
use super::options::ReadOptions;
use super::plane::Plane;
use super::source::Source;
use super::used_skills::UsedSkills;
use super::walls::Walls;
use crate::messages::Warnings;
use crate::time::{Millis, TickTimes};
use anyhow::{Context, Result, bail};
pub use excerpt::Excerpt;
use hitmask::{Backend, Playback, RecordingError};
pub(crate) use note::RecordingNote;
use std::time::Duration;
use survey::{Survey, SurveyedCast};

/// A recording that has been played to its end without a fault.
#[derive(Debug)]
pub struct Recorded {
    /// The file's name in messages.
    pub file: String,
    /// Before its first step.
    pub playback: Playback,
    pub ticks: TickTimes,
    /// The `--seed` of `hitmask run`, if that made it.
    pub seed: Option<u64>,
    /// The part of it that is replayed.
    pub span: [Duration; 2],
    /// For each of the inputs' casts: the time of the tick that ended it, or of the last.
    pub ends: Vec<Duration>,
    /// The index among the inputs' casts of each of the playback's, unless it is left out.
    indices: Vec<Option<usize>>,
    pub(super) reported_until: Option<Duration>,
}

impl Recorded {
    /// The index among the inputs' casts of the one with this number or tag in the playback.
    pub(crate) fn index_of(&self, number: u64) -> Option<usize> {
        *self.indices.get(usize::try_from(number).ok()?)?
    }
}

/// Whether these bytes are meant as a recording, sound or not.
pub fn is_recording(bytes: &[u8]) -> bool {
    const TELLING: usize = 8;
    let opened = bytes.get(..TELLING).map(Playback::open);
    matches!(opened, Some(Err(RecordingError::CutShort)))
}

impl Inputs {
    /// The inputs of a recording, with the casts that `excerpt` picks.
    pub fn load_recording(
        source: Source,
        excerpt: &Excerpt,
        backend: Backend,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let Source { name, bytes, .. } = source;
        load(&name, bytes, excerpt, backend, warnings).context(name)
    }
}

fn load(
    file: &str,
    bytes: Vec<u8>,
    excerpt: &Excerpt,
    backend: Backend,
    warnings: &mut Warnings,
) -> Result<Inputs> {
    let mut playback = match Playback::open(&bytes) {
        Err(error @ RecordingError::Snapshot) => bail!("{error}; it is for hitmask run --resume"),
        other => other?,
    };
    drop(bytes);
    playback.set_backend(backend)?;
    let note = RecordingNote::from_bytes(playback.note())?;
    let note = note.as_ref();
    let set = playback.skills();
    let mut skills = UsedSkills::default();
    set.named().for_each(|(name, _)| _ = skills.find_or_add(name, set));
    let ids = note.map(|note| Ids::of_names(&note.ids).0).unwrap_or_default();
    let plane = if note.is_some_and(|note| note.is_xz) { Plane::Xz } else { Plane::Xy };

    let survey = Survey::of(playback.clone(), &skills, ids, plane)?;
    survey.remarks().for_each(|remark| warnings.push(format!("{file}: {remark}")));
    let Survey { population, mut casts, door_changes, map, times, history, .. } = survey;
    if let Some(note) = note {
        casts.iter_mut().try_for_each(|cast| note.describe(&mut cast.row))?;
        casts.sort_by_key(|cast| cast.row.line);
    }

    let end = times[times.len() - 1];
    let whole = [times[0], note.and_then(|it| it.until()).map_or(end, |until| until.min(end))];
    let span = excerpt.span_within(whole).with_context(|| {
        format!("the recording runs from {} to {} ms", Millis(whole[0]), Millis(whole[1]))
    })?;
    let mut indices = vec![None; casts.len()];
    let is_chosen = excerpt.filter(&population, &skills)?;
    casts.retain(|it| it.row.time <= span[1] && span[0] <= it.end && is_chosen(&it.row));
    casts.iter().zip(0..).for_each(|(cast, index)| indices[cast.number] = Some(index));
    let (casts, ends): (Vec<CastRow>, _) =
        casts.into_iter().map(|SurveyedCast { row, end, .. }| (row, end.min(span[1]))).unzip();

    let groups = note.map(|it| GroupTable::with_names(it.groups.iter())).unwrap_or_default();
    let bodies = population.bodies.iter().chain(population.moves.iter().map(|it| &it.body));
    Ok(Inputs {
        vocabulary: NameRegistry::recorded(set, &Vec::from_iter(bodies), groups),
        walls: Walls::recorded(map, door_changes, note.map(|note| &note.walls)),
        population,
        skills,
        casts,
        history,
        resumed: None,
        options: ReadOptions::default(),
        casts_file: file.into(),
        recorded: Some(Recorded {
            file: file.into(),
            ticks: note.map_or_else(|| TickTimes::listed(&times), RecordingNote::ticks),
            reported_until: note.and_then(RecordingNote::reported_until),
            seed: note.map(|note| note.seed),
            span,
            ends,
            indices,
            playback,
        }),
    })
}
