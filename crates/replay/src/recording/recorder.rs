//! Replays the inputs twice: to learn where the casts go, and then to explain the misses there.

use super::cast_recorder::{CastRecorder, ShapeBudget};
use super::crop_mesh;
use super::geometry::{distance_to_segment, midpoint, to_point};
use super::mesh::MeshRecord;
use super::style::SkillStyle;
use super::timeline::{CastRecord, Timeline};
use super::verdict_log::VerdictLog;
use super::{nearby, world};
use crate::input::{Inputs, MoveKind};
use crate::messages::Warnings;
use crate::play::{Detail, Host, Replay, Settings};
use crate::report::Absences;
use crate::time::to_millis;
use anyhow::Result;
use hitmask::Wall;
use kurbo::Line;
use std::collections::{BTreeMap, HashSet};

/// Pairs of a cast and a body that it hit. This bounds the size of the page, as do the next three.
const MAX_LISTED_HITS: usize = 1_000_000;
/// Copies and started skills. Each cast has an equal share, and one shape in any case.
const MAX_EXTRA_SHAPES: usize = 50_000;
/// The points of those shapes' footprints, shared in the same way.
const MAX_FOOTPRINT_POINTS: usize = 3_000_000;
const MAX_WALLS: usize = 50_000;
/// With more ticks of flight than this, idle ticks are skipped, and misses are timed less finely.
const MAX_FRAMES: f64 = 2e6;

/// Records the casts with these indexes, which must be sorted.
pub fn record(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    casts: &[usize],
    warnings: &mut Warnings,
) -> Result<Timeline> {
    let mut recorder = Recorder::new(inputs, settings, host, casts);
    recorder.record_hits(&mut Warnings::default(), false)?;
    let timeline = &recorder.timeline;
    let mut watched = nearby::choose(timeline)?;
    for (bodies, &cast) in watched.iter_mut().zip(casts).filter(|(it, _)| !it.is_empty()) {
        bodies.extend([inputs.casts[cast].caster, inputs.casts[cast].target].iter().flatten());
        bodies.sort_unstable();
        bodies.dedup();
    }
    let frames: f64 =
        timeline.casts.iter().map(|cast| (cast.end - cast.start) / timeline.tick).sum();
    let detail = if frames <= MAX_FRAMES { Detail::Frames } else { Detail::Events };
    recorder.hits_per_cast = fair_hits_per_cast(timeline);
    recorder.run(detail, Some(&watched), true)?.warn(warnings);
    Ok(recorder.finish(warnings))
}

/// As [`record`], but much quicker in a crowd, since it explains no misses.
pub fn record_hits(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    casts: &[usize],
    warnings: &mut Warnings,
) -> Result<Timeline> {
    let mut recorder = Recorder::new(inputs, settings, host, casts);
    recorder.record_hits(warnings, true)?;
    Ok(recorder.finish(warnings))
}

fn drops_hits(timeline: &Timeline) -> bool {
    timeline.casts.iter().any(|cast| !cast.lists_all_hits)
}

/// The most hits that a cast may list: an even share of what the casts with fewer hits leave over.
fn fair_hits_per_cast(timeline: &Timeline) -> usize {
    let need = |cast: &CastRecord| {
        let hits = cast.hits as usize;
        if cast.has_exits { hits } else { hits.min(timeline.bodies.len()) }
    };
    let mut needs: Vec<_> = timeline.casts.iter().map(need).collect();
    needs.sort_unstable();
    let mut left = MAX_LISTED_HITS;
    for (served, &need) in needs.iter().enumerate() {
        let share = left.div_ceil(needs.len() - served);
        if need > share {
            return share;
        }
        left -= need;
    }
    usize::MAX
}

struct Recorder<'a> {
    inputs: &'a Inputs,
    settings: &'a Settings,
    host: &'a dyn Host,
    casts: &'a [usize],
    /// From an index into the skills to one into the styles.
    style_of_skill: BTreeMap<usize, usize>,
    /// The most hits that a cast lists.
    hits_per_cast: usize,
    absences: Absences,
    /// Its casts are those of the latest pass.
    timeline: Timeline,
}

impl<'a> Recorder<'a> {
    fn new(
        inputs: &'a Inputs,
        settings: &'a Settings,
        host: &'a dyn Host,
        casts: &'a [usize],
    ) -> Self {
        let mut styles = Vec::new();
        let mut style_of_skill = BTreeMap::new();
        let mut skills: Vec<_> = casts.iter().rev().map(|&cast| inputs.casts[cast].skill).collect();
        while let Some(skill) = skills.pop() {
            if *style_of_skill.entry(skill).or_insert(styles.len()) == styles.len() {
                styles.push(SkillStyle::new(&inputs.skills[skill], styles.len()));
                skills.extend(inputs.skills.started_by(skill).iter().rev().map(|&(_, next)| next));
            }
        }
        let timeline = Timeline {
            axes: ["x", inputs.population.plane.second()],
            tick: to_millis(settings.tick),
            styles,
            bodies: world::body_histories(&inputs.population, settings.tick),
            walls: Vec::new(),
            walls_left_out: 0,
            mesh: MeshRecord::default(),
            casts: Vec::new(),
            registry: inputs.vocabulary.clone(),
        };
        let hits_per_cast = MAX_LISTED_HITS.div_ceil(casts.len().max(1));
        let absences = Absences::new(&inputs.population, settings.tick);
        Self { inputs, settings, host, casts, style_of_skill, hits_per_cast, absences, timeline }
    }

    fn record_hits(&mut self, warnings: &mut Warnings, plays_to_end: bool) -> Result<()> {
        self.run(Detail::Events, None, plays_to_end)?.warn(warnings);
        if drops_hits(&self.timeline) {
            // Run again, now that it is known how many hits each cast has.
            self.hits_per_cast = fair_hits_per_cast(&self.timeline);
            self.run(Detail::Events, None, false)?;
        }
        Ok(())
    }

    /// One pass. `watched` has, for each cast, the places of the bodies whose misses are explained.
    /// With `plays_to_end`, the pass goes on after the recorded casts have ended, so that it gives
    /// the same warnings as `hitmask run`.
    fn run(
        &mut self,
        detail: Detail,
        watched: Option<&[Vec<usize>]>,
        plays_to_end: bool,
    ) -> Result<Replay<'a>> {
        self.timeline.casts.clear();
        let Self { inputs, casts, ref timeline, .. } = *self;
        let mut replay = Replay::new(inputs, self.settings, self.host, detail)?;
        replay.trace();
        let mut recorders = BTreeMap::new();
        let is_over = |replay: &Replay, started: usize| {
            started == casts.len()
                && !replay.live_casts().any(|cast| casts.binary_search(&cast).is_ok())
        };
        while (plays_to_end || !is_over(&replay, recorders.len())) && replay.begin_tick()? {
            for started in replay.started() {
                let Ok(index) = casts.binary_search(&started.cast) else { continue };
                let bodies = watched.map(|all| all[index].clone()).unwrap_or_default();
                let style = self.style_of_skill[&inputs.casts[started.cast].skill];
                let log = VerdictLog::new(style, bodies, self.hits_per_cast);
                let budget = ShapeBudget {
                    flights: MAX_EXTRA_SHAPES / casts.len(),
                    footprint_points: MAX_FOOTPRINT_POINTS / casts.len(),
                };
                recorders.insert(started.cast, CastRecorder::new(started, log, budget));
            }
            if let Some(watched) = watched {
                self.watch(&mut replay, watched)?;
            }
            replay.finish_tick()?;
            for (time, sample) in replay.flights().trace() {
                let Some(recorder) = recorders.get_mut(&(sample.tag as usize)) else { continue };
                let style = self.style_of_skill[&inputs.skills.index_of(sample.skill)];
                recorder.add_sample(*time, sample, style, &timeline.styles);
            }
            for (cast, event) in replay.events() {
                recorders
                    .entry(cast)
                    .and_modify(|it| it.add_event(event, replay.time(), timeline, inputs));
            }
        }
        let records = recorders.into_values().map(|it| it.finish(timeline, inputs, &self.absences));
        self.timeline.casts = records.collect();
        Ok(replay)
    }

    /// Has new casts explain all their watched bodies, and older casts the ones added in this tick.
    fn watch(&self, replay: &mut Replay, watched: &[Vec<usize>]) -> Result<()> {
        let added = replay.moves().iter().filter(|step| step.kind == MoveKind::Add);
        let added: Vec<_> = added.map(|step| step.place).collect();
        let live: Vec<_> = replay.live_casts().collect();
        for cast in live {
            let Ok(index) = self.casts.binary_search(&cast) else { continue };
            let is_new = replay.started().binary_search_by_key(&cast, |it| it.cast).is_ok();
            let places = if is_new { &watched[index] } else { &added };
            let places = places.iter().filter(|place| watched[index].binary_search(place).is_ok());
            let handles: Vec<_> = places.map(|&place| replay.world().handle(place)).collect();
            if !handles.is_empty() {
                replay.explain(cast, &handles)?;
            }
        }
        Ok(())
    }

    fn finish(mut self, warnings: &mut Warnings) -> Timeline {
        self.add_walls();
        self.timeline.mesh = crop_mesh::record(self.inputs, &self.timeline);
        let remedy = "choose fewer casts with --cast to see all of theirs";
        if drops_hits(&self.timeline) {
            warnings.push(format!("only {MAX_LISTED_HITS} hits are drawn; {remedy}"));
        }
        if self.timeline.casts.iter().any(|cast| cast.flights_left_out > 0) {
            warnings.push(format!("too many copies and started skills to draw them all; {remedy}"));
        }
        if self.timeline.mesh.has_holes {
            warnings
                .push(format!("too many triangles around the casts to draw them all; {remedy}"));
        }
        self.timeline
    }

    fn add_walls(&mut self) {
        let walls = &self.inputs.walls;
        let timeline = &mut self.timeline;
        let centre = midpoint(timeline.action_bounds());
        let distance = |wall: &Wall| {
            distance_to_segment(centre, Line::new(to_point(wall.from), to_point(wall.to)))
        };
        let doors = walls.door_changes.iter().filter(|it| it.closes).map(|it| it.door);
        let mut ranks: Vec<_> =
            walls.map.walls().chain(doors).map(|it| (distance(&it), it.id)).collect();
        let count = ranks.len();
        if count > MAX_WALLS {
            ranks.select_nth_unstable_by(MAX_WALLS, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        let nearest = ranks.into_iter().take(MAX_WALLS).map(|(_, id)| id);
        let referenced = timeline.casts.iter().flat_map(CastRecord::referenced_walls);
        let kept: HashSet<_> = nearest.chain(referenced).collect();
        timeline.walls = world::wall_records(walls, self.settings.tick, |it| kept.contains(&it.id));
        timeline.walls_left_out = count - timeline.walls.len();
    }
}
