//! A whole replay in one picture.

use super::bodies::{self, Figure, TRAIL};
use super::ink::{INK, QUIET, document, lines, shortened, stroke};
use super::labels::Labels;
use super::legend::Legend;
use super::plot::Plot;
use super::walls::{SIGHT, SIGHT_COLOUR};
use super::{flights, marks, walls};
use hitmask_replay::film::geometry::{Bounds, Point, distance};
use hitmask_replay::film::{Finding, Flight, Mark, Recording, Story};
use hitmask_web::markup;
use std::collections::BTreeSet;

const MOST_NAMED_CASTS: usize = 24;
const MOST_NAMED_BODIES: usize = 12;
const MOST_CAPTIONS: usize = 10;
/// A body farther from a cast than this share of its size was plainly not meant, and gets no caption.
const NEAR: f64 = 0.1;
/// The frame of a lone cast takes in a few misses up to this share of its size.
const BESIDE: f64 = 0.3;
const THICK: &str = r#" stroke-width="3""#;

/// The casts, paths, walls and bodies to scale, framed on the casts. `width` is in pixels.
pub fn battle(recording: &Recording, width: f64) -> String {
    let plot = frame(recording, width);
    let figures = bodies::figures(&plot, recording);
    let (walls, kinds) = walls::walls(&plot, recording);
    let trails = bodies::trails(&plot, recording, &figures);
    let sightlines = bodies::sightlines(&plot, &figures);
    let present = bodies::present_places(&plot, recording, &figures);
    let impacts: String = recording.casts.iter().map(|it| impacts(&plot, recording, it)).collect();

    let step = plot.step(width.min(900.0) / 13.0);
    let mut svg = plot.grid(step) + &plot.axes(step, recording.axes);
    svg += &format!("<clipPath id=\"plot\"><rect {}/></clipPath>\n", plot.rect());
    svg += "<g clip-path=\"url(#plot)\">\n";
    svg.extend(recording.casts.iter().map(|story| cast(&plot, recording, story)));
    svg.extend([&trails, &walls, &sightlines, &present].map(String::as_str));
    let minds_facings = recording.minds_facings();
    svg.extend(figures.iter().rev().map(|figure| figure.svg(&plot, recording, minds_facings)));
    svg.extend([&impacts, "</g>\n", &captions(&plot, recording, &figures)]);

    let mut legend = Legend::new([plot.area.min[0], plot.area.max[1] + 44.0], width);
    let marked = figures.iter().map(|figure| figure.mark).chain([Mark::Hit]);
    for mark in marked.collect::<BTreeSet<_>>() {
        let radius = if mark == Mark::Unexamined { 2.5 } else { 5.5 };
        legend.add(mark.name(), |at| marks::body(mark, at, radius, mark.name()));
    }
    if !trails.is_empty() {
        legend.add_line("walk", QUIET, TRAIL);
    }
    if !present.is_empty() {
        legend.add("where it is now", |at| bodies::present_place(at, 5.5));
    }
    kinds.iter().for_each(|kind| legend.add_line(kind.name(), kind.colour(), THICK));
    if !impacts.is_empty() {
        legend.add("met a wall", |at| flights::impact(at, INK, "met a wall"));
    }
    if !sightlines.is_empty() {
        legend.add_line("no sight", SIGHT_COLOUR, SIGHT);
    }
    name_skills(&mut legend, recording);
    let (crowd, hidden) = (recording.bodies.len(), recording.bodies.len() - figures.len());
    if hidden > 0 {
        legend.add(&format!("{hidden} more not shown"), |_| String::new());
    }
    if recording.walls_left_out > 0 {
        legend.add(&format!("{} far walls left out", recording.walls_left_out), |_| String::new());
    }

    let hits: u64 = recording.casts.iter().map(|story| story.hits).sum();
    let title = format!("Casts: {}. Bodies: {crowd}. Hits: {hits}.", recording.casts.len());
    document([width, legend.bottom() + 18.0], &title, &(svg + &legend.svg))
}

fn frame(recording: &Recording, width: f64) -> Plot {
    let mut action = recording.action();
    if let [story] = &recording.casts[..] {
        let beside = action.grown(BESIDE * action.longer_side());
        let near = story.headlines().filter(|it| beside.holds(it.at)).take(MOST_NAMED_BODIES);
        let corners = near.flat_map(|finding| {
            let radius = recording.state_as_judged(finding).map_or(0.0, |it| it.reach());
            let body = Bounds::around([finding.at]).grown(radius.min(action.longer_side()));
            [body.min, body.max].into_iter().chain(recording.present_place(story, finding))
        });
        action = Bounds::around(corners.chain([action.min, action.max]));
    }
    let digits = action.min[1].abs().max(action.max[1].abs()).max(10.0).log10().floor();
    let (left, margin) = (32.0 + 8.0 * digits, 20.0 + width / 40.0);
    let [across, up] = action.size();
    let height = (width - left - 16.0 - 2.0 * margin) * up / across.max(1e-9) + 2.0 * margin;
    let height = height.clamp(0.33 * width, (0.0007 * width).clamp(0.55, 0.78) * width).round();
    Plot::new(Bounds { min: [left, 16.0], max: [width - 16.0, 16.0 + height] }, action, margin)
}

fn cast(plot: &Plot, recording: &Recording, story: &Story) -> String {
    let colour = recording.looks[story.look].colour;
    let shapes =
        story.flights.iter().map(|it| flights::flight(plot, it, &recording.looks[it.look]));
    let mut svg: String = shapes.collect();
    // Such as to the aim point of a meteor.
    if let Some(first) = story.flights.first().filter(|it| it.frame.origin != story.frame.origin) {
        let line = plot.line([story.frame.origin, first.frame.origin]);
        svg += &stroke(&line, colour, r#" stroke-opacity="0.5" stroke-dasharray="1 4""#);
    }
    svg + &plot.pointer(story.frame, colour)
}

fn impacts(plot: &Plot, recording: &Recording, story: &Story) -> String {
    let marks = story.flights.iter().flat_map(|flight| {
        flight.impacts.iter().map(|impact| {
            let wall = recording.wall(impact.wall).map_or("", |it| &recording.walls[it].name);
            let title = markup(&format!("met wall {wall} at {:.0} ms", impact.time));
            flights::impact(plot.pixel(impact.point), recording.looks[flight.look].colour, &title)
        })
    });
    marks.collect()
}

/// The skills' names, in their colours the reasons for their nearest misses, and in a small company
/// the bodies' ids.
fn captions(plot: &Plot, recording: &Recording, figures: &[Figure]) -> String {
    if recording.casts.len() > MOST_NAMED_CASTS {
        return String::new();
    }
    let mut labels = Labels::new(plot.area);
    for figure in figures {
        labels.avoid(figure.centre, figure.radius + 1.0);
        figure.parts(plot).for_each(|(centre, radius)| labels.avoid(centre, radius));
    }
    let are_few = figures.len() <= MOST_NAMED_BODIES;
    let mut near: Vec<_> =
        figures.iter().filter_map(|it| Some((it, near_miss(it, are_few)?))).collect();
    near.sort_by(|(_, a), (_, b)| a.remoteness.total_cmp(&b.remoteness));
    // The same words many times over say nothing new.
    let mut said = BTreeSet::new();
    for (figure, finding) in near.into_iter().take(200) {
        let (story, colour) = (figure.verdicts[0].0, recording.looks[finding.look].colour);
        let left = story.left_at(finding.body).map(|time| format!("exit at {time} ms"));
        let words = left.unwrap_or_else(|| recording.words(finding));
        let busy = plot.pixel(story.bounds.centre());
        let is_wanted = said.len() < MOST_CAPTIONS && (are_few || !said.contains(&words));
        if is_wanted && labels.beside((figure.centre, figure.radius), busy, colour, &words) {
            said.insert(words);
        }
    }
    for figure in figures.iter().filter(|_| are_few) {
        labels.under((figure.centre, figure.radius), QUIET, &name_of(figure, recording));
    }
    // A lone cast's skills are told apart by the legend.
    for story in recording.casts.iter().filter(|_| recording.casts.len() > 1) {
        let look = &recording.looks[story.look];
        let above = [story.bounds.centre()[0], story.bounds.max[1] + 12.0 / plot.scale];
        let goal = story.flights.first().and_then(midway).unwrap_or(above);
        labels.near(plot.pixel(goal), look.colour, &shortened(&look.name, 160.0));
    }
    labels.svg
}

fn near_miss<'a>(figure: &Figure<'a>, are_few: bool) -> Option<&'a Finding> {
    let &(story, finding) = figure.verdicts.first()?;
    let is_near = finding.remoteness <= NEAR * story.bounds.longer_side();
    // Nothing on the picture shows the range of a hop, so among many a gap to it would only puzzle.
    let is_telling = are_few || (is_near && !finding.by_hop);
    (is_telling && !matches!(figure.mark, Mark::Hit | Mark::Caster)).then_some(finding)
}

/// With the value that a skill chose it by.
fn name_of(figure: &Figure, recording: &Recording) -> String {
    let spec = figure.verdicts.first().map(|(_, finding)| &recording.looks[finding.look].spec);
    let value = spec.and_then(|spec| spec.order_by.as_ref()).and_then(|name| {
        recording.facts_of(figure.state).into_iter().find(|it| it.starts_with(&format!("{name} ")))
    });
    let id = shortened(&figure.life.id, 100.0);
    value.map_or(id.clone(), |value| format!("{id}, {}", shortened(&value, 100.0)))
}

fn midway(flight: &Flight) -> Option<Point> {
    let point = flight.frame.outward(flight.at(flight.span().iter().sum::<f64>() / 2.0).point);
    let has_left = distance(point, flight.frame.origin) > 0.0;
    flight.hops.first().map(|hop| hop.ends[1]).or(has_left.then_some(point))
}

fn name_skills(legend: &mut Legend, recording: &Recording) {
    for (index, look) in recording.looks.iter().take(MOST_NAMED_CASTS).enumerate() {
        // The names on the plot may be cut short, so here each gets all the lines that it needs.
        for (number, line) in lines(&look.name, legend.room()).iter().enumerate() {
            if index == 0 || number > 0 {
                legend.new_line();
            }
            legend.add_line(line, look.colour, THICK);
        }
    }
    if let Some(more @ 1..) = recording.looks.len().checked_sub(MOST_NAMED_CASTS) {
        legend.add(&format!("and {more} more skills"), |_| String::new());
    }
}
