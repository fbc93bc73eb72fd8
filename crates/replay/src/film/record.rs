//! Replays the inputs twice: to learn where the casts go, and then to ask about the bodies there.

use super::ledger::Ledger;
use super::look::Look;
use super::recording::{Change, Life, Recording, State, Story};
use super::track::millis;
use super::witness::Witness;
use super::{facts, nearby};
use crate::Warnings;
use crate::input::{Inputs, MoveKind, Population};
use crate::play::{Detail, Host, Replay, Settings};
use anyhow::Result;
use hitmask::EventKind;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

/// Pairs of a cast and a body that it hit. This bounds the size of the page.
const LISTED_HITS: usize = 1_000_000;
/// With more ticks of flight than this, idle ones are skipped, and misses are timed less finely.
const FRAMES: f64 = 2e6;

/// Records the casts with these indexes, which must rise.
pub fn record(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    casts: &[usize],
    warnings: &mut Warnings,
) -> Result<Recording> {
    let mut looks = Vec::new();
    let mut look_of_skill = BTreeMap::new();
    for skill in casts.iter().map(|&cast| inputs.casts[cast].skill) {
        if *look_of_skill.entry(skill).or_insert(looks.len()) == looks.len() {
            looks.push(Look::new(&inputs.skills[skill], looks.len())?);
        }
    }
    let bodies = lives(&inputs.population, settings.tick);
    let mut layer_names = HashMap::new();
    for layers in bodies.iter().flat_map(|life| &life.states).map(|state| state.body.layers) {
        layer_names.entry(layers).or_insert_with(|| facts::layer_names(layers, inputs));
    }
    let (axes, tick) = (["x", inputs.population.plane.second()], millis(settings.tick));
    let mut recording = Recording { axes, tick, looks, bodies, layer_names, casts: Vec::new() };

    let room = LISTED_HITS.div_ceil(casts.len().max(1));
    let mut filming = Filming { inputs, casts, look_of_skill, room };
    let rehearsal = || Replay::new(inputs, settings, host, Detail::Events);
    recording.casts = filming.run(&mut rehearsal()?, None, &recording)?;
    if drops_hits(&recording) {
        // Again, since the bodies to ask about are those that are not known to be hit.
        filming.room = room_for_each(&recording);
        recording.casts.clear();
        recording.casts = filming.run(&mut rehearsal()?, None, &recording)?;
    }
    let mut watched = nearby::choose(&recording)?;
    for (bodies, &cast) in watched.iter_mut().zip(casts).filter(|(it, _)| !it.is_empty()) {
        bodies.extend([inputs.casts[cast].caster, inputs.casts[cast].target].iter().flatten());
        bodies.sort_unstable();
        bodies.dedup();
    }
    let frames: f64 = recording.casts.iter().map(|story| (story.end - story.start) / tick).sum();
    let detail = if frames <= FRAMES { Detail::Frames } else { Detail::Events };
    filming.room = room_for_each(&recording);
    recording.casts.clear();
    let mut replay = Replay::new(inputs, settings, host, detail)?;
    recording.casts = filming.run(&mut replay, Some(&watched), &recording)?;
    replay.warn(warnings);
    if drops_hits(&recording) {
        warnings.push(format!(
            "only {LISTED_HITS} hits are drawn; choose fewer casts with --cast to see all of theirs"
        ));
    }
    Ok(recording)
}

fn drops_hits(recording: &Recording) -> bool {
    recording.casts.iter().any(|story| !story.lists_all_hits)
}

/// The most hits that a cast may list: all that the casts with fewer leave, shared evenly.
fn room_for_each(rehearsal: &Recording) -> usize {
    let needs = rehearsal.casts.iter().map(|story| match rehearsal.looks[story.look].has_exits() {
        true => story.hits as usize,
        false => (story.hits as usize).min(rehearsal.bodies.len()),
    });
    let (mut needs, mut left): (Vec<_>, _) = (needs.collect(), LISTED_HITS);
    needs.sort_unstable();
    for (served, &need) in needs.iter().enumerate() {
        let share = left.div_ceil(needs.len() - served);
        if need > share {
            return share;
        }
        left -= need;
    }
    usize::MAX
}

/// By place.
fn lives(population: &Population, tick: Duration) -> Vec<Life> {
    let life = |id| Life { id: population.ids.name(id).into_owned(), states: Vec::new() };
    let standing = population.bodies.iter().map(|&body| Life {
        states: vec![State { time: 0.0, change: Change::Placed, body }],
        ..life(body.id)
    });
    let mut lives: Vec<_> = standing.collect();
    for step in &population.moves {
        if lives.len() <= step.place {
            lives.resize_with(step.place + 1, || life(step.body.id));
        }
        if lives[step.place].states.is_empty() {
            lives[step.place] = life(step.body.id);
        }
        let states = &mut lives[step.place].states;
        let time = (step.time.as_nanos().div_ceil(tick.as_nanos()) * tick.as_nanos()) as f64 / 1e6;
        // Of several moves in one tick, only the outcome is ever seen.
        let earlier = states.pop_if(|state| state.time == time).map(|state| state.change);
        let change = match (step.kind, earlier) {
            (MoveKind::Remove, _) => Change::Gone,
            (MoveKind::Walk, None | Some(Change::Walked)) => Change::Walked,
            _ => Change::Placed,
        };
        states.push(State { time, change, body: step.body });
    }
    lives
}

struct Filming<'a> {
    inputs: &'a Inputs,
    casts: &'a [usize],
    look_of_skill: BTreeMap<usize, usize>,
    /// The most hits that a cast lists.
    room: usize,
}

impl Filming<'_> {
    /// `watched` has, for each cast, the places of the bodies whose misses are explained.
    fn run(
        &self,
        replay: &mut Replay,
        watched: Option<&[Vec<usize>]>,
        stage: &Recording,
    ) -> Result<Vec<Story>> {
        let Self { inputs, casts, .. } = *self;
        let look_of = |cast: usize| self.look_of_skill[&inputs.casts[cast].skill];
        let mut witnesses = BTreeMap::new();
        let mut running = casts.len();
        // The second replay runs to its end, so that it warns of all that `run` does.
        while (running > 0 || watched.is_some()) && replay.begin_tick()? {
            for (cast, handle) in replay.live().filter(|_| !replay.started().is_empty()) {
                let started = replay.started().binary_search_by_key(&cast, |it| it.cast);
                if let (Ok(started), Ok(index)) = (started, casts.binary_search(&cast))
                    && let Some(seen) = replay.flights().locate(handle)
                {
                    let own = watched.map(|all| all[index].clone()).unwrap_or_default();
                    let ledger = Ledger::new(own, self.room);
                    let started = &replay.started()[started];
                    witnesses
                        .insert(cast, Witness::new(started, seen, look_of(cast), ledger, inputs));
                }
            }
            if let Some(watched) = watched {
                self.ask(replay, watched)?;
            }
            replay.finish_tick()?;
            for (cast, event) in replay.events() {
                let Some(witness) = witnesses.get_mut(&cast) else { continue };
                witness.note(event, &stage.looks[look_of(cast)], &replay.world().crowd, inputs);
                running -= usize::from(matches!(event.kind, EventKind::End { .. }));
            }
            for (cast, handle) in replay.live() {
                if let Some(witness) = witnesses.get_mut(&cast)
                    && let Some(seen) = replay.flights().locate(handle)
                {
                    witness.sight(millis(replay.time()), seen, &stage.looks[look_of(cast)]);
                }
            }
        }
        Ok(witnesses.into_values().map(|witness| witness.story(stage, inputs)).collect())
    }

    /// Has new casts explain their bodies, and older ones those of theirs that have just come.
    fn ask(&self, replay: &mut Replay, watched: &[Vec<usize>]) -> Result<()> {
        let added = replay.moves().iter().filter(|step| step.kind == MoveKind::Add);
        let added: Vec<_> = added.map(|step| step.place).collect();
        let live: Vec<_> = replay.live().map(|(cast, _)| cast).collect();
        for cast in live {
            let Ok(index) = self.casts.binary_search(&cast) else { continue };
            let is_new = replay.started().binary_search_by_key(&cast, |it| it.cast).is_ok();
            let places = if is_new { &watched[index] } else { &added };
            let own = places.iter().filter(|place| watched[index].binary_search(place).is_ok());
            let handles: Vec<_> = own.map(|&place| replay.world().handle(place)).collect();
            if !handles.is_empty() {
                replay.explain(cast, &handles)?;
            }
        }
        Ok(())
    }
}
