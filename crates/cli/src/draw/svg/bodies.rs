//! The bodies on the picture of a replay.

use super::ink::{QUIET, line_text, pixels, stroke};
use super::marks;
use super::plot::Plot;
use super::walls::{SIGHT, SIGHT_COLOUR};
use hitmask::Verdict;
use hitmask_replay::film::geometry::{Point, distance, plus};
use hitmask_replay::film::{Change, Finding, Life, Mark, Recording, State, Story};

/// Viewers grow slow beyond this. Bodies that were hit are drawn regardless.
const MOST_BODIES: usize = 50_000;
const CROWDED: usize = 1500;
const MOST_VERDICTS_IN_A_TITLE: usize = 6;
/// More lines of sight, or more bodies shown twice, would bury the rest.
const MOST_LINES: usize = 60;

pub const TRAIL: &str = r#" stroke-width="1.5" stroke-opacity="0.7" stroke-dasharray="0.1 4""#;

/// A body on the picture, in pixels.
pub struct Figure<'a> {
    pub life: &'a Life,
    pub state: &'a State,
    pub mark: Mark,
    pub centre: Point,
    pub radius: f64,
    /// The most telling first.
    pub verdicts: Vec<(&'a Story, &'a Finding)>,
}

/// The bodies in sight, the most telling first. Each stands where it got its first verdict.
pub fn figures<'a>(plot: &Plot, recording: &'a Recording) -> Vec<Figure<'a>> {
    let mut verdicts = vec![Vec::new(); recording.bodies.len()];
    for story in &recording.casts {
        story.headlines().for_each(|finding| verdicts[finding.body].push((story, finding)));
    }
    let figures = recording.bodies.iter().zip(verdicts).filter_map(|(life, mut verdicts)| {
        let rank = |finding: &Finding| match finding.mark() {
            mark @ (Mark::Hit | Mark::Capped) => (mark as u8, finding.time),
            Mark::Caster => (2, finding.time),
            _ if finding.verdict == Verdict::NotTheTarget => (4, finding.remoteness),
            _ => (3, finding.remoteness),
        };
        verdicts.sort_by(|(_, a), (_, b)| {
            let (a, b) = (rank(a), rank(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        let (centre, state, mark) = match verdicts.first() {
            Some((story, it)) => {
                let mark = story.left_at(it.body).map_or(it.mark(), |_| Mark::Left);
                (it.at, recording.state_as_judged(it)?, mark)
            }
            None => (life.states.first()?.position(), life.states.first()?, Mark::Unexamined),
        };
        let (centre, radius) = (plot.pixel(centre), f64::from(state.body.radius) * plot.scale);
        let is_in_sight = plot.area.grown(state.reach() * plot.scale).holds(centre);
        is_in_sight.then_some(Figure { life, state, mark, centre, radius, verdicts })
    });
    let mut figures: Vec<_> = figures.collect();
    let is_crowded = figures.len() > CROWDED;
    for figure in &mut figures {
        figure.radius = figure.radius.max(marks::least_radius(figure.mark, is_crowded));
    }
    figures.sort_by_key(|figure| figure.mark);
    figures.truncate(figures.partition_point(|it| it.mark <= Mark::Left).max(MOST_BODIES));
    figures
}

impl Figure<'_> {
    pub fn svg(&self, plot: &Plot, recording: &Recording, minds_facings: bool) -> String {
        let mut limbs = String::new();
        for (centre, radius) in self.parts(plot) {
            limbs += &marks::part(centre, radius);
        }
        if (minds_facings || self.state.has_a_front()) && self.radius >= 3.0 {
            let [x, y] = self.state.facing();
            limbs += &marks::nose(self.mark, self.centre, self.radius, [x, -y]);
        }
        marks::body_with(self.mark, (self.centre, self.radius), &self.title(recording), &limbs)
    }

    /// The centre and radius of each further disc.
    pub fn parts(&self, plot: &Plot) -> impl Iterator<Item = (Point, f64)> {
        self.state.parts().map(|([x, y], radius)| {
            (plus(self.centre, [x * plot.scale, -y * plot.scale]), (radius * plot.scale).max(1.0))
        })
    }

    fn title(&self, recording: &Recording) -> String {
        let verdicts = self.verdicts.iter().take(MOST_VERDICTS_IN_A_TITLE).map(|(story, it)| {
            let stays = story.stays_of(it.body).take(MOST_VERDICTS_IN_A_TITLE);
            let exits = stays.filter_map(|stay| {
                Some(format!(", exit at {} ms as {}", stay.span[1], stay.exit?))
            });
            let words = recording.words(it) + &exits.collect::<String>();
            format!(" · {} ({}): {words}", recording.looks[it.look].name, story.label)
        });
        let facts = recording.facts_of(self.state).into_iter().map(|fact| format!(" · {fact}"));
        self.life.id.clone() + &verdicts.chain(facts).collect::<String>()
    }
}

/// The bodies' walks while the casts are under way.
pub fn trails(plot: &Plot, recording: &Recording, figures: &[Figure]) -> String {
    let end = recording.casts.iter().map(|story| story.end).reduce(f64::max);
    let until = end.map_or(f64::INFINITY, |end| end + recording.tick);
    // Dotting a line to a body parked far away would take a viewer for ever.
    let around = plot.area.grown(plot.area.longer_side());
    let is_near = |state: &State| around.holds(plot.pixel(state.position()));
    let walks = figures.iter().flat_map(|Figure { life, .. }| {
        let states = &life.states[..life.states.partition_point(|state| state.time < until)];
        states.chunk_by(|from, to| to.change == Change::Walked && is_near(from) && is_near(to))
    });
    let lines = walks.map(|walk| {
        let mut points: Vec<_> = walk.iter().map(|state| plot.pixel(state.position())).collect();
        points.dedup_by(|next, kept| distance(*next, *kept) < 2.0);
        if points.len() > 1 { line_text(points) } else { String::new() }
    });
    unless_empty(lines.collect(), QUIET, TRAIL)
}

/// From where a hit would have come to each body that a wall hid.
pub fn sightlines(plot: &Plot, figures: &[Figure]) -> String {
    let headlines = figures.iter().filter_map(|figure| figure.verdicts.first());
    let hidden = headlines.filter(|(_, finding)| finding.wall().is_some()).take(MOST_LINES);
    let lines = hidden.filter_map(|(_, finding)| Some(plot.line([finding.from?, finding.at])));
    unless_empty(lines.collect(), SIGHT_COLOUR, &format!(r#" class="sight"{SIGHT}"#))
}

/// Where the bodies that a rewound cast judged in the past stood when it came in.
pub fn present_places(plot: &Plot, recording: &Recording, figures: &[Figure]) -> String {
    let places = figures.iter().filter_map(|figure| {
        let (story, finding) = figure.verdicts.first()?;
        let now = plot.pixel(recording.present_place(story, finding)?);
        let line = stroke(&line_text([figure.centre, now]), QUIET, r#" stroke-opacity="0.6""#);
        Some(line + &present_place(now, figure.radius))
    });
    places.take(MOST_LINES).collect()
}

pub fn present_place(centre: Point, radius: f64) -> String {
    let ([x, y], r) = (centre.map(pixels), pixels(radius));
    let paint = r##"fill="none" stroke="#fff" stroke-width="1.3" stroke-dasharray="2 3""##;
    format!("<circle class=\"now\" cx=\"{x}\" cy=\"{y}\" r=\"{r}\" {paint}/>\n")
}

fn unless_empty(data: String, colour: &str, attributes: &str) -> String {
    if data.is_empty() { data } else { stroke(&data, colour, attributes) }
}
