//! Builds the [`CastRecord`] of one row of the casts, with its copies and the skills that it
//! starts.

use super::absence_verdict::EndedCast;
use super::covered_area::CoveredArea;
use super::data::{CastRecord, Timeline};
use super::facts;
use super::flight::Flight;
use super::geometry::{Transform, to_point};
use super::mesh::Level;
use super::shape_recorder::ShapeRecorder;
use super::style::SkillStyle;
use super::summary::VerdictSummary;
use super::verdict_log::VerdictLog;
use crate::input::Inputs;
use crate::play::StartedCast;
use crate::report::Absences;
use crate::time::to_millis;
use hitmask::{
    Anchor, CastHandle, Ending, Event, EventKind, HitsTarget, MotionKind, Verdict, Whereabouts,
};
use kurbo::Rect;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

pub struct CastRecorder {
    cast: usize,
    transform: Transform,
    /// Of the row, until its own shape has one.
    elevation: f32,
    /// The shapes that have launched and not ended.
    live: HashMap<CastHandle, LiveShape>,
    /// The shapes that have ended, each with its launch number.
    flights: Vec<(usize, Flight)>,
    launches: usize,
    budget: ShapeBudget,
    verdicts_per_body: f64,
    has_exits: bool,
    end: f64,
    /// The time of the tick that ran the latest event.
    last_tick: Duration,
    /// Why the row's own shape ended.
    ending: Option<Ending>,
    /// Covers the hits of shapes that hit their target wherever it stands.
    far_hits: Option<Rect>,
    log: VerdictLog,
}

/// How much a cast may keep besides its first flight.
#[derive(Clone, Copy)]
pub struct ShapeBudget {
    pub flights: usize,
    pub footprint_points: usize,
}

struct LiveShape {
    recorder: ShapeRecorder,
    /// How many of the cast's shapes were launched before this one.
    number: usize,
    /// The bodies that a chain has missed since its first hit.
    missed: HashSet<usize>,
}

impl CastRecorder {
    pub fn new(started: &StartedCast, log: VerdictLog, budget: ShapeBudget) -> Self {
        Self {
            cast: started.cast,
            transform: Transform::from_pose(started.pose.get_position(), started.pose.get_facing()),
            elevation: started.pose.get_elevation(),
            live: HashMap::new(),
            flights: Vec::new(),
            launches: 0,
            budget,
            verdicts_per_body: 0.0,
            has_exits: false,
            end: 0.0,
            last_tick: Duration::ZERO,
            ending: None,
            far_hits: None,
            log,
        }
    }

    /// Adds an entry of the trace. `style` is an index into `styles`.
    pub fn add_sample(
        &mut self,
        time: Duration,
        sample: &Whereabouts,
        style: usize,
        styles: &[SkillStyle],
    ) {
        if self.launches == 0 {
            self.elevation = sample.elevation;
        }
        let shape = self.live.entry(sample.cast).or_insert_with(|| {
            self.launches += 1;
            let recorder = ShapeRecorder::new(*sample, style);
            LiveShape { recorder, number: self.launches - 1, missed: HashSet::new() }
        });
        if shape.number <= self.budget.flights {
            shape.recorder.add_sample(time, sample, &styles[style]);
        }
    }

    pub fn add_event(
        &mut self,
        event: &Event,
        tick: Duration,
        timeline: &Timeline,
        inputs: &Inputs,
    ) {
        self.last_tick = tick;
        let time = to_millis(event.time);
        self.end = self.end.max(time);
        // A cast that is cancelled in its wind-up ends without ever having had a shape.
        if let EventKind::End { reason, .. } = event.kind {
            self.ending = self.ending.or((event.cast == event.root).then_some(reason));
        }
        let Some(shape) = self.live.get_mut(&event.cast) else { return };
        let style = &timeline.styles[shape.recorder.style];
        shape.recorder.add_event(event, style);
        let summary = |id: u64, verdict, at| {
            Some(VerdictSummary {
                body: inputs.population.place(id)?,
                style: shape.recorder.style,
                verdict,
                time,
                at: to_point(at),
                from: shape.recorder.was_placed(style).then_some(to_point(event.position)),
                by_hop: false,
                exit: None,
                absence: None,
                count: 1,
                span: [time; 2],
                distance: 0.0,
            })
        };
        match event.kind {
            EventKind::Hit { body, hop, at, from, .. } => {
                let Some(hit) = summary(body.id, Verdict::Hit, at) else { return };
                if style.spec.hits_target == Some(HitsTarget::Always) {
                    let spot = Rect::from_points(hit.at, hit.at);
                    self.far_hits = Some(self.far_hits.map_or(spot, |all| all.union(spot)));
                }
                let from = Some(to_point(from));
                self.log.hit(VerdictSummary { by_hop: hop > 0, from, ..hit }, style);
            }
            EventKind::Exit { body, at, reason, .. } => {
                let at = at.unwrap_or(event.position);
                let Some(exit) = summary(body.id, Verdict::Hit, at) else { return };
                self.log.exit(VerdictSummary { exit: Some(reason), ..exit });
            }
            EventKind::Miss { body, verdict, at, .. } => {
                let Some(miss) = summary(body.id, verdict, at) else { return };
                // After a chain's first hit the shape gives one more verdict on each body. Hops
                // give the rest.
                let hits = shape.recorder.hits;
                let by_hop =
                    style.chains() && hits > 0 && (hits > 1 || !shape.missed.insert(miss.body));
                self.log.miss(VerdictSummary { by_hop, ..miss }, style);
            }
            EventKind::End { .. } => self.finish_shape(event.cast, timeline),
            _ => {}
        }
    }

    fn finish_shape(&mut self, shape: CastHandle, timeline: &Timeline) {
        let Some(LiveShape { recorder, number, .. }) = self.live.remove(&shape) else { return };
        let style = &timeline.styles[recorder.style];
        self.verdicts_per_body += recorder.verdicts_per_body(style, timeline.tick);
        self.has_exits |= style.has_exits();
        let points_left = &mut self.budget.footprint_points;
        if number == 0 || (number <= self.budget.flights && *points_left > 0) {
            let flight = recorder.into_flight(style);
            *points_left = points_left.saturating_sub(flight.footprint.points().count());
            self.flights.push((number, flight));
        }
    }

    /// `timeline` need not have its casts and walls yet.
    pub fn finish(
        mut self,
        timeline: &Timeline,
        inputs: &Inputs,
        absences: &Absences,
    ) -> CastRecord {
        let unfinished: Vec<_> = self.live.keys().copied().collect();
        unfinished.into_iter().for_each(|shape| self.finish_shape(shape, timeline));
        self.flights.sort_by_key(|&(number, _)| number);
        let flights: Vec<_> = self.flights.into_iter().map(|(_, flight)| flight).collect();

        let row = &inputs.casts[self.cast];
        // A cast that stands on its caster ignores the row's position.
        let is_on_caster = timeline.styles[self.log.style].spec.at == Some(Anchor::Caster);
        let transform =
            flights.first().filter(|_| is_on_caster).map_or(self.transform, |it| it.transform);
        let origin = Rect::from_points(transform.origin, transform.origin);
        let area = CoveredArea::new(&flights, &timeline.styles);
        let distance = |summary: &VerdictSummary| {
            let reach = timeline.state_as_judged(summary).map_or(0.0, |state| state.reach());
            (area.distance(summary.at) - reach).max(0.0)
        };
        let id_of = |place: usize| timeline.bodies[place].id.clone();
        // A recorded area may have stood for hours before the part that is drawn.
        let earliest = inputs.recorded.as_ref().map_or(row.time, |it| it.span[0]);
        let start = to_millis(row.time.max(earliest) - row.rewind);
        let end = flights.iter().map(|flight| flight.end).fold(self.end.max(start), f64::max);
        let style = self.log.style;
        self.log.close(&EndedCast {
            row,
            style,
            end,
            last_tick: self.last_tick,
            flights: &flights,
            area: &area,
            timeline,
            absences,
        });
        let origin = self.far_hits.map_or(origin, |hits| hits.union(origin));
        let mut bounds = flights.iter().fold(origin, |bounds, flight| bounds.union(flight.bounds));
        // A homing shot ends where it loses its target, which belongs in the picture too.
        let spec = &timeline.styles[style].spec;
        if spec.motion == Some(MotionKind::Homing)
            && let Some(target) = row.target.and_then(|target| self.log.absent_at(target))
            && target.distance(transform.origin) <= spec.range.unwrap_or(0.0).into()
        {
            bounds = bounds.union_pt(target);
        }
        let launch = flights.first().map_or(start, |flight| flight.launch);
        let span_of = |place: usize| {
            let (_, state) = timeline.bodies[place].at(launch, &timeline.ticks)?;
            Some([state.body.elevation, state.body.height])
        };
        CastRecord {
            level: Level::new(self.elevation, row, spec, inputs.walls.map.clearance(), span_of),
            label: row.label.clone(),
            style,
            facts: facts::of_cast(row, self.ending, inputs, id_of),
            start,
            rewind: to_millis(row.rewind),
            end,
            transform,
            bounds,
            flights_left_out: self.launches - flights.len(),
            flights,
            hits: self.log.hits,
            lists_all_hits: !self.log.has_dropped_hits,
            examined_all: self.log.watched.len() == timeline.bodies.len(),
            intervals: self.log.intervals(),
            summaries: self.log.summaries(distance),
            verdicts_per_body: self.verdicts_per_body,
            has_exits: self.has_exits,
        }
    }
}
