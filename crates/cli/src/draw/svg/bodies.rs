//! The bodies on the picture of a replay.

use super::marks;
use super::plot::Plot;
use super::primitives::{MUTED, pixels, polyline, stroke};
use super::walls::{SIGHT, SIGHT_COLOUR};
use hitmask::Verdict;
use hitmask_replay::timeline::geometry::contains;
use hitmask_replay::timeline::{
    BodyHistory, BodyState, CastRecord, Change, Mark, Timeline, VerdictSummary,
};
use kurbo::{Point, Vec2};

/// Viewers grow slow beyond this. Bodies that were hit are drawn regardless.
const MAX_BODIES: usize = 50_000;
const CROWDED: usize = 1500;
const MAX_VERDICTS_IN_A_TITLE: usize = 6;
/// More lines of sight, or more bodies shown twice, would bury the rest.
const MAX_LINES: usize = 60;

pub const TRAIL: &str = r#" stroke-width="1.5" stroke-opacity="0.7" stroke-dasharray="0.1 4""#;

/// A body on the picture, in pixels.
pub struct BodyMarker<'a> {
    pub history: &'a BodyHistory,
    pub state: &'a BodyState,
    pub mark: Mark,
    pub centre: Point,
    pub radius: f64,
    /// The main verdict of each cast, the most informative first.
    pub verdicts: Vec<(&'a CastRecord, &'a VerdictSummary)>,
}

/// The visible bodies, the most informative first. Each stands where it got its first verdict.
pub fn markers<'a>(plot: &Plot, timeline: &'a Timeline) -> Vec<BodyMarker<'a>> {
    let mut verdicts = vec![Vec::new(); timeline.bodies.len()];
    for cast in &timeline.casts {
        cast.main_verdicts().for_each(|summary| verdicts[summary.body].push((cast, summary)));
    }
    let markers = timeline.bodies.iter().zip(verdicts).filter_map(|(history, mut verdicts)| {
        let rank = |summary: &VerdictSummary| match summary.mark() {
            mark @ (Mark::Hit | Mark::Capped) => (mark as u8, summary.time),
            Mark::Caster => (2, summary.time),
            _ if summary.verdict == Verdict::NotTheTarget => (4, summary.distance),
            _ => (3, summary.distance),
        };
        verdicts.sort_by(|(_, a), (_, b)| {
            let (a, b) = (rank(a), rank(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        let (centre, state, mark) = match verdicts.first() {
            Some((cast, it)) => {
                let mark = cast.left_at(it.body).map_or(it.mark(), |_| Mark::Left);
                (it.at, timeline.state_as_judged(it)?, mark)
            }
            None => {
                let first = history.states.iter().find(|state| state.change != Change::Gone)?;
                (first.position(), first, Mark::Unexamined)
            }
        };
        let centre = plot.pixel(centre);
        let radius = f64::from(state.body.radius) * plot.scale;
        let reach = state.reach() * plot.scale;
        let is_in_sight = contains(plot.area.inflate(reach, reach), centre);
        is_in_sight.then_some(BodyMarker { history, state, mark, centre, radius, verdicts })
    });
    let mut markers: Vec<_> = markers.collect();
    let is_crowded = markers.len() > CROWDED;
    for marker in &mut markers {
        marker.radius = marker.radius.max(marks::min_radius(marker.mark, is_crowded));
    }
    markers.sort_by_key(|marker| marker.mark);
    markers.truncate(markers.partition_point(|it| it.mark <= Mark::Left).max(MAX_BODIES));
    markers
}

impl BodyMarker<'_> {
    pub fn svg(&self, plot: &Plot, timeline: &Timeline, uses_facings: bool) -> String {
        let mut extras = String::new();
        for (centre, radius) in self.parts(plot) {
            extras += &marks::part(centre, radius);
        }
        if (uses_facings || self.state.has_a_front()) && self.radius >= 3.0 {
            let Vec2 { x, y } = self.state.facing();
            extras += &marks::nose(self.mark, self.centre, self.radius, Vec2::new(x, -y));
        }
        marks::body(self.mark, self.centre, self.radius, &self.title(timeline), &extras)
    }

    /// The centre and radius of each of the body's extra discs.
    pub fn parts(&self, plot: &Plot) -> impl Iterator<Item = (Point, f64)> {
        self.state.parts().map(|(offset, radius)| {
            let centre = self.centre + Vec2::new(offset.x, -offset.y) * plot.scale;
            (centre, (radius * plot.scale).max(1.0))
        })
    }

    fn title(&self, timeline: &Timeline) -> String {
        let verdicts = self.verdicts.iter().take(MAX_VERDICTS_IN_A_TITLE).map(|(cast, it)| {
            let intervals = cast.intervals_of(it.body).take(MAX_VERDICTS_IN_A_TITLE);
            let exits = intervals.filter_map(|interval| {
                Some(format!(", exit at {} ms as {}", interval.span[1], interval.exit?))
            });
            let words = timeline.describe(it) + &exits.collect::<String>();
            format!(" · {} ({}): {words}", timeline.styles[it.style].name, cast.label)
        });
        let facts = timeline.facts_of_body(self.state).into_iter().map(|fact| format!(" · {fact}"));
        self.history.id.clone() + &verdicts.chain(facts).collect::<String>()
    }
}

/// The bodies' walks while the casts are under way.
pub fn trails(plot: &Plot, timeline: &Timeline, markers: &[BodyMarker]) -> String {
    let end = timeline.casts.iter().map(|cast| cast.end).reduce(f64::max);
    let until = end.map_or(f64::INFINITY, |end| end + timeline.tick);
    // Dotting a line to a body parked far away would take a viewer for ever.
    let side = plot.area.size().max_side();
    let around = plot.area.inflate(side, side);
    let is_near = |state: &BodyState| contains(around, plot.pixel(state.position()));
    let walks = markers.iter().flat_map(|BodyMarker { history, .. }| {
        let states = &history.states[..history.states.partition_point(|state| state.time < until)];
        states.chunk_by(|from, to| to.change == Change::Walked && is_near(from) && is_near(to))
    });
    let lines = walks.map(|walk| {
        let mut points: Vec<_> = walk.iter().map(|state| plot.pixel(state.position())).collect();
        points.dedup_by(|next, kept| next.distance(*kept) < 2.0);
        if points.len() > 1 { polyline(points) } else { String::new() }
    });
    unless_empty(lines.collect(), MUTED, TRAIL)
}

/// A line from where a hit would have come to each body that a wall hid.
pub fn sightlines(plot: &Plot, markers: &[BodyMarker]) -> String {
    let main_verdicts = markers.iter().filter_map(|marker| marker.verdicts.first());
    let hidden = main_verdicts
        .filter(|(_, summary)| matches!(summary.verdict, Verdict::Hidden { .. }))
        .take(MAX_LINES);
    let lines = hidden.filter_map(|(_, summary)| Some(plot.line([summary.from?, summary.at])));
    unless_empty(lines.collect(), SIGHT_COLOUR, &format!(r#" class="sight"{SIGHT}"#))
}

/// For the bodies that a rewound cast judged in the past: where they stood when the cast arrived.
pub fn present_positions(plot: &Plot, timeline: &Timeline, markers: &[BodyMarker]) -> String {
    let places = markers.iter().filter_map(|marker| {
        let (cast, summary) = marker.verdicts.first()?;
        let now = plot.pixel(timeline.present_position(cast, summary)?);
        let line = stroke(&polyline([marker.centre, now]), MUTED, r#" stroke-opacity="0.6""#);
        Some(line + &present_position(now, marker.radius))
    });
    places.take(MAX_LINES).collect()
}

pub fn present_position(centre: Point, radius: f64) -> String {
    let [x, y, r] = [centre.x, centre.y, radius].map(pixels);
    let paint = r##"fill="none" stroke="#fff" stroke-width="1.3" stroke-dasharray="2 3""##;
    format!("<circle class=\"now\" cx=\"{x}\" cy=\"{y}\" r=\"{r}\" {paint}/>\n")
}

fn unless_empty(data: String, colour: &str, attributes: &str) -> String {
    if data.is_empty() { data } else { stroke(&data, colour, attributes) }
}
