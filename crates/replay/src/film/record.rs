//! Replays the inputs twice: to learn where the casts go, and then to ask about the bodies there.

use super::geometry::{gap_to_segment, widened};
use super::ledger::Ledger;
use super::look::Look;
use super::recording::{Recording, Story};
use super::track::millis;
use super::witness::{Room, Witness};
use super::{nearby, scenery};
use crate::Warnings;
use crate::input::{Inputs, MoveKind};
use crate::play::{Detail, Host, Replay, Settings};
use anyhow::Result;
use hitmask::Wall;
use std::collections::{BTreeMap, HashSet};

/// Pairs of a cast and a body that it hit. This bounds the size of the page, as do the next three.
const LISTED_HITS: usize = 1_000_000;
/// Copies and started skills. Each cast has an equal share, and one shape in any case.
const FURTHER_SHAPES: usize = 50_000;
/// Of the ground that those cover, shared in the same way.
const POINTS: usize = 3_000_000;
const WALLS: usize = 50_000;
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
    let mut filming = Filming::new(inputs, settings, host, casts);
    filming.rehearse(&mut Warnings::default(), false)?;
    let mut watched = nearby::choose(&filming.recording)?;
    for (bodies, &cast) in watched.iter_mut().zip(casts).filter(|(it, _)| !it.is_empty()) {
        bodies.extend([inputs.casts[cast].caster, inputs.casts[cast].target].iter().flatten());
        bodies.sort_unstable();
        bodies.dedup();
    }
    let Recording { casts: stories, tick, .. } = &filming.recording;
    let frames: f64 = stories.iter().map(|story| (story.end - story.start) / tick).sum();
    let detail = if frames <= FRAMES { Detail::Frames } else { Detail::Events };
    filming.room = room_for_each(&filming.recording);
    filming.run(detail, Some(&watched), true)?.warn(warnings);
    Ok(filming.finish(warnings))
}

/// As [`record`], but much quicker in a crowd, since it has no verdicts on those who are not hit.
pub fn record_hits(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    casts: &[usize],
    warnings: &mut Warnings,
) -> Result<Recording> {
    let mut filming = Filming::new(inputs, settings, host, casts);
    filming.rehearse(warnings, true)?;
    Ok(filming.finish(warnings))
}

fn drops_hits(recording: &Recording) -> bool {
    recording.casts.iter().any(|story| !story.lists_all_hits)
}

/// The most hits that a cast may list: all that the casts with fewer leave, shared evenly.
fn room_for_each(rehearsal: &Recording) -> usize {
    let needs = rehearsal.casts.iter().map(|story| match story.has_exits {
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

struct Filming<'a> {
    inputs: &'a Inputs,
    settings: &'a Settings,
    host: &'a dyn Host,
    casts: &'a [usize],
    /// By the index of the skill.
    look_of_skill: BTreeMap<usize, usize>,
    /// The most hits that a cast lists.
    room: usize,
    /// With the stories of the last run.
    recording: Recording,
}

impl<'a> Filming<'a> {
    fn new(
        inputs: &'a Inputs,
        settings: &'a Settings,
        host: &'a dyn Host,
        casts: &'a [usize],
    ) -> Self {
        let (mut looks, mut look_of_skill) = (Vec::new(), BTreeMap::new());
        let mut skills: Vec<_> = casts.iter().rev().map(|&cast| inputs.casts[cast].skill).collect();
        while let Some(skill) = skills.pop() {
            if *look_of_skill.entry(skill).or_insert(looks.len()) == looks.len() {
                looks.push(Look::new(&inputs.skills[skill], looks.len()));
                skills.extend(inputs.skills.started_by(skill).iter().rev().map(|&(_, next)| next));
            }
        }
        let recording = Recording {
            axes: ["x", inputs.population.plane.second()],
            tick: millis(settings.tick),
            looks,
            bodies: scenery::lives(&inputs.population, settings.tick),
            walls: Vec::new(),
            walls_left_out: 0,
            casts: Vec::new(),
            vocabulary: inputs.vocabulary.clone(),
        };
        let room = LISTED_HITS.div_ceil(casts.len().max(1));
        Self { inputs, settings, host, casts, look_of_skill, room, recording }
    }

    /// Records the hits alone.
    fn rehearse(&mut self, warnings: &mut Warnings, is_last: bool) -> Result<()> {
        self.run(Detail::Events, None, is_last)?.warn(warnings);
        if drops_hits(&self.recording) {
            // Again, now that it is known which casts need the room.
            self.room = room_for_each(&self.recording);
            self.run(Detail::Events, None, false)?;
        }
        Ok(())
    }

    /// `watched` has, for each cast, the places of the bodies whose misses are explained. The last
    /// run goes on to the end, so that it warns of all that `run` does.
    fn run(
        &mut self,
        detail: Detail,
        watched: Option<&[Vec<usize>]>,
        is_last: bool,
    ) -> Result<Replay<'a>> {
        self.recording.casts.clear();
        let Self { inputs, casts, recording: ref stage, .. } = *self;
        let mut replay = Replay::new(inputs, self.settings, self.host, detail)?;
        replay.trace();
        let mut witnesses = BTreeMap::new();
        let is_over = |replay: &Replay, started: usize| {
            started == casts.len()
                && !replay.live().any(|(cast, _)| casts.binary_search(&cast).is_ok())
        };
        while (is_last || !is_over(&replay, witnesses.len())) && replay.begin_tick()? {
            for started in replay.started() {
                let Ok(index) = casts.binary_search(&started.cast) else { continue };
                let own = watched.map(|all| all[index].clone()).unwrap_or_default();
                let look = self.look_of_skill[&inputs.casts[started.cast].skill];
                let ledger = Ledger::new(look, own, self.room);
                let [flights, points] = [FURTHER_SHAPES, POINTS].map(|all| all / casts.len());
                witnesses
                    .insert(started.cast, Witness::new(started, ledger, Room { flights, points }));
            }
            if let Some(watched) = watched {
                self.ask(&mut replay, watched)?;
            }
            replay.finish_tick()?;
            for (time, seen) in replay.flights().trace() {
                let Some(witness) = witnesses.get_mut(&(seen.tag as usize)) else { continue };
                let look = self.look_of_skill[&inputs.skills.index_of(seen.skill)];
                witness.sight(*time, seen, look, &stage.looks);
            }
            for (cast, event) in replay.events() {
                witnesses.entry(cast).and_modify(|witness| witness.note(event, stage, inputs));
            }
        }
        let stories = witnesses.into_values().map(|witness| witness.story(stage, inputs));
        self.recording.casts = stories.collect();
        Ok(replay)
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

    fn finish(mut self, warnings: &mut Warnings) -> Recording {
        self.add_walls();
        let remedy = "choose fewer casts with --cast to see all of theirs";
        if drops_hits(&self.recording) {
            warnings.push(format!("only {LISTED_HITS} hits are drawn; {remedy}"));
        }
        if self.recording.casts.iter().any(|story| story.flights_left_out > 0) {
            warnings.push(format!("too many copies and started skills to draw them all; {remedy}"));
        }
        self.recording
    }

    fn add_walls(&mut self) {
        let (walls, recording) = (&self.inputs.walls, &mut self.recording);
        let centre = recording.action().centre();
        let gap = |wall: &Wall| gap_to_segment(centre, [wall.from, wall.to].map(widened));
        let doors = walls.door_changes.iter().filter(|it| it.closes).map(|it| it.door);
        let mut ranks: Vec<_> =
            walls.map.walls().chain(doors).map(|it| (gap(&it), it.id)).collect();
        let count = ranks.len();
        if count > WALLS {
            ranks.select_nth_unstable_by(WALLS, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        let nearest = ranks.into_iter().take(WALLS).map(|(_, id)| id);
        let named = recording.casts.iter().flat_map(Story::named_walls);
        let kept: HashSet<_> = nearest.chain(named).collect();
        recording.walls = scenery::barriers(walls, self.settings.tick, |it| kept.contains(&it.id));
        recording.walls_left_out = count - recording.walls.len();
    }
}
