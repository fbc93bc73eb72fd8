//! Replays the inputs twice: to learn where the casts go, and then to explain the misses there.

use super::cast_recorder::{CastRecorder, ShapeBudget};
use super::crop_mesh;
use super::data::{CastRecord, Timeline};
use super::geometry::{distance_to_segment, midpoint, to_point};
use super::mesh::MeshRecord;
use super::recorded_bodies::recorded_bodies;
use super::style::SkillStyle;
use super::verdict_log::VerdictLog;
use super::{nearby, recorded_casts, world};
use crate::input::Inputs;
use crate::messages::Warnings;
use crate::play::{self, Detail, Host, Replay, Settings};
use crate::report::Absences;
use crate::time::to_millis;
use anyhow::Result;
use hitmask::Wall;
use kurbo::Line;
use std::collections::{BTreeMap, HashSet};

/// Pairs of a cast and a body that it hit. This bounds the size of the page, as do the next five.
const MAX_LISTED_HITS: usize = 1_000_000;
/// The same for a recording, whose areas may each hold much of the crowd.
const MAX_RECORDED_HITS: usize = 100_000;
/// The changes of a recording's bodies.
const MAX_RECORDED_STATES: usize = 200_000;
/// Copies and started skills. Each cast has an equal share, and one shape in any case.
const MAX_EXTRA_SHAPES: usize = 50_000;
/// The points of those shapes' footprints, shared in the same way.
const MAX_FOOTPRINT_POINTS: usize = 3_000_000;
const MAX_WALLS: usize = 50_000;
/// With more ticks of flight than this, idle ticks are skipped, and misses are timed less finely.
const MAX_FRAMES: f64 = 2e6;

/// How many of the casts' positions decide which of a recording's bodies are near.
const FOCUS_POINTS: usize = 64;
const NARROWING: &str = "narrow the picture with --by, --of, --from-ms, --until-ms or --cast";

/// Records the casts with these indexes, which must be sorted. Of a recording's, it takes as many
/// as fit.
pub fn record(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    casts: &[usize],
    warnings: &mut Warnings,
) -> Result<Timeline> {
    let fitting = inputs.recorded.as_ref().map(|it| recorded_casts::that_fit(casts, inputs, it));
    if let Some(fitting) = fitting.as_ref().filter(|it| it.len() < casts.len()) {
        let (drawn, all) = (fitting.len(), casts.len());
        warnings.push(format!(
            "only {drawn} of {all} casts are drawn: the latest, and lasting areas if there is room; \
             {NARROWING}"
        ));
    }
    let casts = fitting.as_deref().unwrap_or(casts);
    let mut recorder = Recorder::new(inputs, settings, host, casts)?;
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
    recorder.hits_per_cast = fair_hits_per_cast(timeline, recorder.most_hits);
    recorder.run(detail, Some(&watched), inputs.recorded.is_none())?.warn(warnings);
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
    let mut recorder = Recorder::new(inputs, settings, host, casts)?;
    recorder.record_hits(warnings, true)?;
    Ok(recorder.finish(warnings))
}

fn drops_hits(timeline: &Timeline) -> bool {
    timeline.casts.iter().any(|cast| !cast.lists_all_hits)
}

/// The most hits that a cast may list: an even share of what the casts with fewer hits leave over.
fn fair_hits_per_cast(timeline: &Timeline, most_hits: usize) -> usize {
    let need = |cast: &CastRecord| {
        let hits = cast.hits as usize;
        if cast.has_exits { hits } else { hits.min(timeline.bodies.len()) }
    };
    let mut needs: Vec<_> = timeline.casts.iter().map(need).collect();
    needs.sort_unstable();
    let mut left = most_hits;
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
    /// The most hits that all casts list together, and that each one does.
    most_hits: usize,
    hits_per_cast: usize,
    absences: Absences,
    /// Whether some bodies lack steps of their walks.
    is_thinned: bool,
    /// Its casts are those of the latest pass.
    timeline: Timeline,
}

impl<'a> Recorder<'a> {
    fn new(
        inputs: &'a Inputs,
        settings: &'a Settings,
        host: &'a dyn Host,
        casts: &'a [usize],
    ) -> Result<Self> {
        let ticks = inputs.ticks(settings.tick);
        let (bodies, is_thinned, most_hits) = match &inputs.recorded {
            None => (world::body_histories(&inputs.population, &ticks), false, MAX_LISTED_HITS),
            Some(recorded) => {
                let span = recorded_casts::span_of(casts, inputs, recorded);
                let sample = casts.iter().step_by(casts.len() / FOCUS_POINTS + 1);
                let focus = Vec::from_iter(sample.map(|&cast| inputs.casts[cast].position));
                let bodies = recorded_bodies(inputs, recorded, span, &focus, MAX_RECORDED_STATES)?;
                (bodies.histories, bodies.is_thinned, MAX_RECORDED_HITS)
            }
        };
        let mut recorder = Self {
            inputs,
            settings,
            host,
            casts,
            style_of_skill: BTreeMap::new(),
            most_hits,
            hits_per_cast: most_hits.div_ceil(casts.len().max(1)),
            absences: Absences::new(&inputs.population, ticks.clone()),
            is_thinned,
            timeline: Timeline {
                axes: ["x", inputs.population.plane.second()],
                tick: to_millis(ticks.length),
                ticks,
                styles: Vec::new(),
                bodies,
                walls: Vec::new(),
                walls_left_out: 0,
                mesh: MeshRecord::default(),
                casts: Vec::new(),
                registry: inputs.vocabulary.clone(),
            },
        };
        casts.iter().for_each(|&cast| _ = recorder.style_of(inputs.casts[cast].skill));
        Ok(recorder)
    }

    /// The index of a skill's style. A new one is followed by those of the skills that it starts.
    fn style_of(&mut self, skill: usize) -> usize {
        if let Some(&style) = self.style_of_skill.get(&skill) {
            return style;
        }
        let (skills, style) = (&self.inputs.skills, self.timeline.styles.len());
        self.style_of_skill.insert(skill, style);
        self.timeline.styles.push(SkillStyle::new(&skills[skill], style));
        skills.started_by(skill).iter().for_each(|&(_, next)| _ = self.style_of(next));
        style
    }

    fn record_hits(&mut self, warnings: &mut Warnings, plays_to_end: bool) -> Result<()> {
        self.run(Detail::Events, None, plays_to_end)?.warn(warnings);
        if drops_hits(&self.timeline) {
            // Run again, now that it is known how many hits each cast has.
            self.hits_per_cast = fair_hits_per_cast(&self.timeline, self.most_hits);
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
    ) -> Result<Box<dyn Replay + 'a>> {
        self.timeline.casts.clear();
        let Self { inputs, casts, .. } = *self;
        let mut replay = play::start(inputs, self.settings, self.host, detail)?;
        replay.start_tracing();
        let mut recorders = BTreeMap::new();
        // How many of the first casts are known to have ended.
        let mut ended = 0;
        while (plays_to_end || ended < casts.len()) && replay.begin_tick()? {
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
                self.watch(&mut *replay, watched)?;
            }
            replay.finish_tick()?;
            for (time, sample) in replay.trace() {
                let Some(recorder) = recorders.get_mut(&(sample.tag as usize)) else { continue };
                // A server's reload may have given the cast another skill.
                let style = self.style_of(inputs.skills.index_of(sample.skill));
                recorder.add_sample(*time, sample, style, &self.timeline.styles);
            }
            for event in replay.events() {
                let Some(recorder) = recorders.get_mut(&(event.tag as usize)) else { continue };
                recorder.add_event(event, replay.time(), &self.timeline, inputs);
            }
            let has_ended =
                |&&cast: &&usize| recorders.contains_key(&cast) && !replay.is_live(cast);
            ended += casts[ended..].iter().take_while(has_ended).count();
        }
        let finish = |it: CastRecorder| it.finish(&self.timeline, inputs, &self.absences);
        self.timeline.casts = recorders.into_values().map(finish).collect();
        Ok(replay)
    }

    /// Has new casts explain all their watched bodies, and older casts the ones added in this tick.
    fn watch(&self, replay: &mut dyn Replay, watched: &[Vec<usize>]) -> Result<()> {
        let added = replay.added().to_vec();
        let older = if added.is_empty() { Vec::new() } else { replay.live_casts() };
        let mut casts = BTreeMap::from_iter(older.into_iter().map(|cast| (cast, false)));
        casts.extend(replay.started().iter().map(|started| (started.cast, true)));
        for (cast, is_new) in casts {
            let Ok(index) = self.casts.binary_search(&cast) else { continue };
            let places = if is_new { &watched[index] } else { &added };
            let places = places.iter().filter(|place| watched[index].binary_search(place).is_ok());
            let handles: Vec<_> = places.filter_map(|&place| replay.handle(place)).collect();
            if !handles.is_empty() {
                replay.explain(cast, &handles)?;
            }
        }
        Ok(())
    }

    fn finish(mut self, warnings: &mut Warnings) -> Timeline {
        self.add_walls();
        self.timeline.mesh = crop_mesh::record(self.inputs, &self.timeline);
        let remedy = match self.inputs.recorded {
            Some(_) => NARROWING,
            None => "choose fewer casts with --cast to see all of theirs",
        };
        if self.is_thinned {
            warnings
                .push(format!("bodies far from the casts are drawn with fewer steps; {remedy}"));
        }
        if drops_hits(&self.timeline) {
            warnings.push(format!("only {} hits are drawn; {remedy}", self.most_hits));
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
        timeline.walls = world::wall_records(walls, &timeline.ticks, |it| kept.contains(&it.id));
        timeline.walls_left_out = count - timeline.walls.len();
    }
}
