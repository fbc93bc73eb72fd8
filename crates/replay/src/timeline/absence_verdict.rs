//! The verdict on a body that was out of the crowd during a cast, and whether that is why the cast
//! missed it.

use super::covered_area::CoveredArea;
use super::data::Timeline;
use super::flight::Flight;
use super::geometry::to_point;
use super::style::Motion;
use super::summary::VerdictSummary;
use crate::input::CastRow;
use crate::report::Absences;
use crate::time::{from_millis, to_millis};
use hitmask::{HitBy, MotionKind, Verdict};
use std::time::Duration;

/// The error of a [`CoveredArea`], with some to spare, as a share of a flight's size.
const AREA_ERROR: f64 = 5e-3;
/// The error of a moving shape's least gap, with some to spare, as a share of that gap.
const GAP_ERROR: f64 = 0.02;

/// A cast that has ended.
pub struct EndedCast<'a> {
    pub row: &'a CastRow,
    /// An index into the styles.
    pub style: usize,
    pub end: f64,
    /// The time of the tick that ran the cast's last event.
    pub last_tick: Duration,
    pub flights: &'a [Flight],
    pub area: &'a CoveredArea,
    pub timeline: &'a Timeline,
    pub absences: &'a Absences,
}

impl EndedCast<'_> {
    /// Adds a body's absence, if it had one, to its summaries. Those are sorted with the main one
    /// first, and the absence takes that place if it is the cause of the miss.
    pub fn add_absence(&self, body: usize, summaries: &mut Vec<VerdictSummary>) {
        let Some(gone) = self.absence_summary(body) else { return };
        // The engine's own verdict says the same, but not when.
        summaries.retain(|it| it.verdict != Verdict::Gone);
        match summaries.first() {
            Some(main) if main.verdict == Verdict::Hit => {
                // After a hit, an absence explains only why a later shape did not hit too.
                if self.flights.iter().any(|it| main.time < gone.time && gone.time < it.launch) {
                    summaries.push(gone);
                }
            }
            Some(main) if !self.is_the_cause(&gone, main) => {
                // A spawn that made no difference goes unsaid. A death explains the empty spot.
                summaries.extend(gone.absence.and_then(|it| it.removed).map(|_| gone));
            }
            _ => summaries.insert(0, gone),
        }
    }

    fn absence_summary(&self, body: usize) -> Option<VerdictSummary> {
        let start = self.row.time - self.row.rewind;
        let launch = self.flights.first().map_or(0.0, |first| first.launch.min(self.end));
        let span = [launch, self.end].map(|time| from_millis(time).unwrap_or(start).max(start));
        let absence = self.absences.last_during(body, self.row, [span[0], self.last_tick])?;
        let time = to_millis(absence.time_within(span));
        Some(VerdictSummary {
            body,
            style: self.style,
            verdict: Verdict::Gone,
            time,
            at: to_point(absence.position),
            from: None,
            by_hop: false,
            exit: None,
            absence: Some(absence),
            count: 1,
            span: [time; 2],
            distance: 0.0,
        })
    }

    /// Whether the body might have got another verdict than `miss`, had it been there throughout.
    fn is_the_cause(&self, gone: &VerdictSummary, miss: &VerdictSummary) -> bool {
        let styles = &self.timeline.styles;
        let style = &styles[miss.style];
        let went_later =
            gone.absence.is_some_and(|it| it.removed.is_some()) && miss.time <= gone.time;
        let could_hop = went_later
            && self.flights.iter().any(|it| styles[it.style].chains() && gone.time <= it.end);
        let was_aimed_at = went_later && self.row.target == Some(gone.body);
        match miss.verdict {
            Verdict::Outside { by, .. } => {
                let is_homing = style.spec.motion == Some(MotionKind::Homing);
                could_hop || (was_aimed_at && is_homing) || self.came_nearer(gone, miss, by.into())
            }
            Verdict::NotTheTarget => {
                let starts_others = self.flights.iter().any(|it| it.style != miss.style);
                could_hop || (went_later && (starts_others || style.motion == Motion::Lob))
            }
            Verdict::BeyondCap => could_hop,
            _ => false,
        }
    }

    /// Whether, while the body was away, a shape came nearer than `gap` to its place, or a hop had
    /// that place in range.
    fn came_nearer(&self, gone: &VerdictSummary, miss: &VerdictSummary, gap: f64) -> bool {
        let is_by_centre = self.timeline.styles[miss.style].spec.hit_by == Some(HitBy::Center);
        let state = self.timeline.state_as_judged(miss).filter(|_| !is_by_centre);
        let Some(absence) = gone.absence else { return false };
        // A removal holds for its whole tick.
        let from = absence
            .removed
            .map_or(f64::NEG_INFINITY, |it| self.timeline.ticks.start_of(to_millis(it)));
        let until = absence.added.map_or(f64::INFINITY, to_millis);
        let to_hops = self.flights.iter().flat_map(|flight| {
            let range = self.timeline.styles[flight.style].hop_range();
            let hops = flight.hops.iter().filter(|hop| (from..until).contains(&hop.span[0]));
            hops.map(move |hop| hop.ends[0].distance(gone.at) - range)
        });
        let to_centre =
            to_hops.fold(self.area.distance_to_shapes(gone.at, [from, until]), f64::min);
        let distance = to_centre - state.map_or(0.0, |state| state.reach());
        let size = self.flights.iter().map(|it| it.bounds.size().max_side()).fold(0.0, f64::max);
        distance < (gap * (1.0 - GAP_ERROR) - size * AREA_ERROR).max(f64::MIN_POSITIVE)
    }
}
