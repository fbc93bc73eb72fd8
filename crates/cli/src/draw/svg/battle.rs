//! A whole replay in one picture.

use super::ink::{QUIET, document, line_text, lines, shortened, stroke, text, text_width};
use super::labels::Labels;
use super::marks;
use super::plot::{Flight, Plot};
use hitmask::Verdict;
use hitmask_replay::film::geometry::{Bounds, Point, distance};
use hitmask_replay::film::recording::{Change, Finding, Life, Mark, Recording, Story};
use hitmask_replay::film::track;
use std::collections::BTreeSet;

const WIDTH: f64 = 900.0;
/// Viewers grow slow beyond this. Bodies that were hit are drawn regardless.
const MOST_BODIES: usize = 50_000;
const CROWDED: usize = 1500;
const MOST_NAMED_CASTS: usize = 24;
const MOST_CAPTIONS: usize = 10;
const MOST_VERDICTS_IN_A_TITLE: usize = 6;
/// A body farther from a cast than this share of its size was plainly not meant, and gets no caption.
const NEAR: f64 = 0.1;

/// A body on the picture.
struct Figure<'a> {
    life: &'a Life,
    mark: Mark,
    centre: Point,
    radius: f64,
    /// The most telling first.
    verdicts: Vec<(&'a Story, &'a Finding)>,
}

/// The casts, paths and bodies to scale, framed on the casts.
pub fn battle(recording: &Recording) -> String {
    let plot = frame(recording);
    let step = plot.step(70.0);
    let mut svg = plot.grid(step) + &plot.axes(step, recording.axes);
    svg += &format!("<clipPath id=\"plot\"><rect {}/></clipPath>\n", plot.rect());
    svg += "<g clip-path=\"url(#plot)\">\n";
    for story in &recording.casts {
        svg += &cast(&plot, recording, story);
    }
    let figures = figures(&plot, recording);
    let mut trails = String::new();
    let mut bodies = String::new();
    for figure in figures.iter().rev() {
        trails += &trail(&plot, figure.life);
        bodies +=
            &marks::body(figure.mark, figure.centre, figure.radius, &title(figure, recording));
    }
    svg += &(stroke(&trails, QUIET, TRAIL) + &bodies + "</g>\n");
    svg += &captions(&plot, recording, &figures);

    let hidden = recording.bodies.len() - figures.len();
    let (legend, bottom) = legend(&plot, recording, &figures, !trails.is_empty(), hidden);
    let hits: u64 = recording.casts.iter().map(|story| story.hits).sum();
    let (casts, crowd) = (recording.casts.len(), recording.bodies.len());
    let title = format!("Casts: {casts}. Bodies: {crowd}. Hits: {hits}.");
    document([WIDTH, bottom + 18.0], &title, &(svg + &legend))
}

const TRAIL: &str = r#" stroke-width="1.5" stroke-opacity="0.7" stroke-dasharray="0.1 4""#;

fn frame(recording: &Recording) -> Plot {
    let action = recording.action();
    let digits = action.min[1].abs().max(action.max[1].abs()).max(10.0).log10().floor();
    let left = 32.0 + 8.0 * digits;
    let [across, up] = action.size();
    let height = ((WIDTH - left) * up / across.max(1e-9) + 20.0).clamp(320.0, 700.0).round();
    Plot::new(Bounds { min: [left, 16.0], max: [WIDTH - 16.0, 16.0 + height] }, action, 44.0)
}

fn cast(plot: &Plot, recording: &Recording, story: &Story) -> String {
    let Story { frame, outline, footprint, track, hops, .. } = story;
    let look = &recording.looks[story.look];
    let mut svg = plot.flight(Flight { look, frame: *frame, outline, footprint, track });
    if !hops.is_empty() {
        let lines: String = hops.iter().map(|hop| plot.line(hop.ends)).collect();
        svg += &stroke(&lines, look.colour, r#" class="hops" stroke-width="2""#);
    }
    svg + &plot.pointer(*frame, look.colour)
}

/// The bodies in sight, the most telling first. Each stands where it got its first verdict.
fn figures<'a>(plot: &Plot, recording: &'a Recording) -> Vec<Figure<'a>> {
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
        let judged = verdicts.first().and_then(|(story, it)| recording.place_as_judged(story, it));
        let first = life.states.first()?;
        let (centre, radius) = judged.unwrap_or((first.position(), first.body.radius.into()));
        let mark = verdicts.first().map_or(Mark::Unexamined, |(_, finding)| finding.mark());
        let (centre, radius) = (plot.pixel(centre), radius * plot.scale);
        let is_in_sight = plot.area.grown(radius).holds(centre);
        is_in_sight.then_some(Figure { life, mark, centre, radius, verdicts })
    });
    let mut figures: Vec<_> = figures.collect();
    let is_crowded = figures.len() > CROWDED;
    for figure in &mut figures {
        figure.radius = figure.radius.max(marks::least_radius(figure.mark, is_crowded));
    }
    figures.sort_by_key(|figure| figure.mark);
    figures.truncate(figures.partition_point(|it| it.mark == Mark::Hit).max(MOST_BODIES));
    figures
}

/// Path data for a body's walks.
fn trail(plot: &Plot, life: &Life) -> String {
    // Dotting a line to a body parked far away would take a viewer for ever.
    let around = plot.area.grown(WIDTH);
    let is_walk = |from: Point, to: Point| around.holds(from) && around.holds(to);
    let walks = life.states.chunk_by(|from, to| {
        to.change == Change::Walked
            && is_walk(plot.pixel(from.position()), plot.pixel(to.position()))
    });
    let lines = walks.map(|walk| {
        let mut points: Vec<_> = walk.iter().map(|state| plot.pixel(state.position())).collect();
        points.dedup_by(|next, kept| distance(*next, *kept) < 2.0);
        if points.len() > 1 { line_text(points) } else { String::new() }
    });
    lines.collect()
}

fn title(figure: &Figure, recording: &Recording) -> String {
    let verdicts = figure.verdicts.iter().take(MOST_VERDICTS_IN_A_TITLE).map(|(story, finding)| {
        let exits = story
            .stays_of(finding.body)
            .take(MOST_VERDICTS_IN_A_TITLE)
            .map(|stay| format!(", exit at {} ms", stay.span[1]));
        let words = finding.words() + &exits.collect::<String>();
        format!(" · {} ({}): {words}", recording.looks[story.look].name, story.label)
    });
    figure.life.id.clone() + &verdicts.collect::<String>()
}

/// The skills' names, and in their colours, the reasons for their nearest misses.
fn captions(plot: &Plot, recording: &Recording, figures: &[Figure]) -> String {
    if recording.casts.len() > MOST_NAMED_CASTS {
        return String::new();
    }
    let mut labels = Labels::new(plot.area);

    figures.iter().for_each(|figure| labels.avoid(figure.centre, figure.radius + 1.0));
    let missed = figures.iter().filter(|figure| !matches!(figure.mark, Mark::Hit | Mark::Caster));
    let mut near: Vec<_> = missed
        .filter_map(|figure| {
            let (story, finding) = figure.verdicts.first()?;
            let is_near = finding.remoteness <= NEAR * story.bounds.longer_side();
            // Nothing on the picture shows the range of a hop, so a gap to it would only puzzle.
            (is_near && !finding.by_hop).then_some((
                figure,
                finding,
                recording.looks[story.look].colour,
            ))
        })
        .collect();
    near.sort_by(|(_, a, _), (_, b, _)| a.remoteness.total_cmp(&b.remoteness));
    // The same words many times over say nothing new.
    let mut said = BTreeSet::new();
    for (figure, finding, colour) in near.into_iter().take(200) {
        let words = finding.words();
        let is_wanted = said.len() < MOST_CAPTIONS && !said.contains(&words);
        if is_wanted && labels.beside(figure.centre, figure.radius, colour, &words) {
            said.insert(words);
        }
    }
    for story in &recording.casts {
        let look = &recording.looks[story.look];
        let midway = (story.launch + story.end) / 2.0;
        let goal = match (story.hops.first(), track::flown_part(&story.track, 0.0, midway).last()) {
            (Some(hop), _) => hop.ends[1],
            (_, Some(at)) if at.point != [0.0; 2] => story.frame.outward(at.point),
            _ => [story.bounds.centre()[0], story.bounds.max[1] + 12.0 / plot.scale],
        };
        labels.near(plot.pixel(goal), look.colour, &shortened(&look.name, 160.0));
    }
    labels.svg
}

/// The legend, and the row of its last line.
fn legend(
    plot: &Plot,
    recording: &Recording,
    figures: &[Figure],
    has_trails: bool,
    hidden: usize,
) -> (String, f64) {
    let (left, mut svg) = (plot.area.min[0], String::new());
    let mut cursor = [left, plot.area.max[1] + 44.0];
    let mut entry = |starts_line: bool, words: &str, icon: &dyn Fn(Point) -> String| {
        if starts_line || cursor[0] + text_width(words) + 20.0 > WIDTH {
            cursor = [left, cursor[1] + 22.0];
        }
        svg += &icon([cursor[0] + 6.0, cursor[1] - 4.0]);
        svg += &text([cursor[0] + 19.0, cursor[1]], QUIET, "", words);
        cursor[0] += text_width(words) + 36.0;
    };
    let present = figures.iter().map(|figure| figure.mark).chain([Mark::Hit, Mark::Outside]);
    for mark in present.collect::<BTreeSet<_>>() {
        let radius = if mark == Mark::Unexamined { 2.5 } else { 5.5 };
        entry(false, marks::name(mark), &|at| marks::body(mark, at, radius, marks::name(mark)));
    }
    let dash = |[x, y]: Point| line_text([[x - 7.0, y], [x + 7.0, y]]);
    if has_trails {
        entry(false, "walk", &|at| stroke(&dash(at), QUIET, TRAIL));
    }
    if hidden > 0 {
        entry(false, &format!("{hidden} more not shown"), &|_| String::new());
    }
    for (index, look) in recording.looks.iter().take(MOST_NAMED_CASTS).enumerate() {
        let swatch = |at| stroke(&dash(at), look.colour, r#" stroke-width="3""#);
        // The names on the plot may be cut short, so here each gets all the lines that it needs.
        for (number, line) in lines(&look.name, WIDTH - left - 40.0).iter().enumerate() {
            entry(index == 0 || number > 0, line, &swatch);
        }
    }
    if let Some(more @ 1..) = recording.looks.len().checked_sub(MOST_NAMED_CASTS) {
        entry(false, &format!("and {more} more skills"), &|_| String::new());
    }
    (svg, cursor[1])
}
