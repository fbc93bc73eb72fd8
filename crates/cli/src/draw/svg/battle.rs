//! A whole replay in one picture.

use super::bodies::{self, BodyMarker, TRAIL};
use super::labels::Labels;
use super::legend::Legend;
use super::plot::Plot;
use super::primitives::{MUTED, TEXT_COLOUR, document, lines, shortened, stroke};
use super::walls::{SIGHT, SIGHT_COLOUR};
use super::{flights, marks, mesh, walls};
use hitmask_replay::timeline::geometry::{bounding_box, contains, midpoint};
use hitmask_replay::timeline::{CastRecord, Flight, Mark, Timeline, VerdictSummary};
use hitmask_web::markup;
use kurbo::{Point, Rect};
use std::collections::BTreeSet;

const MAX_NAMED_CASTS: usize = 24;
const MAX_NAMED_BODIES: usize = 12;
const MAX_CAPTIONS: usize = 10;
/// A body that is farther from a cast than this share of the cast's size gets no caption.
const NEAR: f64 = 0.1;
/// The view of a lone cast takes in a few misses, up to this share of the cast's size away.
const BESIDE: f64 = 0.3;
const THICK: &str = r#" stroke-width="3""#;

/// The casts, paths, walls and bodies to scale, framed on the casts. `width` is in pixels.
pub fn battle(timeline: &Timeline, width: f64) -> String {
    let plot = fit_plot(timeline, width);
    let markers = bodies::markers(&plot, timeline);
    let (walls, kinds) = walls::walls(&plot, timeline);
    let [ground, cuts] = mesh::mesh(&plot, timeline);
    let trails = bodies::trails(&plot, timeline, &markers);
    let sightlines = bodies::sightlines(&plot, &markers);
    let present = bodies::present_positions(&plot, timeline, &markers);
    let impacts: String = timeline.casts.iter().map(|it| impacts(&plot, timeline, it)).collect();

    let step = plot.step(width.min(900.0) / 13.0);
    let mut svg = plot.grid(step) + &plot.axes(step, timeline.axes);
    svg += &format!("<clipPath id=\"plot\"><rect {}/></clipPath>\n", plot.rect());
    svg += "<g clip-path=\"url(#plot)\">\n";
    svg += &ground;
    svg.extend(timeline.casts.iter().map(|cast| cast_svg(&plot, timeline, cast)));
    svg.extend([&trails, &cuts, &walls, &sightlines, &present].map(String::as_str));
    let uses_facings = timeline.uses_facings();
    svg.extend(markers.iter().rev().map(|marker| {
        mesh::with_blocker(marker.svg(&plot, timeline, uses_facings), marker, &plot, timeline)
    }));
    svg.extend([&impacts, "</g>\n", &captions(&plot, timeline, &markers)]);

    let mut legend = Legend::new(Point::new(plot.area.x0, plot.area.y1 + 44.0), width);
    let marked = markers.iter().map(|marker| marker.mark).chain([Mark::Hit]);
    for mark in marked.collect::<BTreeSet<_>>() {
        let radius = if mark == Mark::Unexamined { 2.5 } else { 5.5 };
        legend.add(mark.name(), |at| marks::body(mark, at, radius, mark.name(), ""));
    }
    if !trails.is_empty() {
        legend.add_line("walk", MUTED, TRAIL);
    }
    if !present.is_empty() {
        legend.add("where it is now", |at| bodies::present_position(at, 5.5));
    }
    kinds.iter().for_each(|kind| legend.add_line(kind.name(), kind.colour(), THICK));
    if !impacts.is_empty() {
        legend.add("met a wall", |at| flights::impact(at, TEXT_COLOUR, "met a wall"));
    }
    if !sightlines.is_empty() {
        legend.add_line("no sight", SIGHT_COLOUR, SIGHT);
    }
    mesh::add_to_legend(&mut legend, timeline);
    name_skills(&mut legend, timeline);
    let crowd = timeline.bodies.len();
    let hidden = crowd - markers.len();
    if hidden > 0 {
        legend.add(&format!("{hidden} more not shown"), |_| String::new());
    }
    if timeline.walls_left_out > 0 {
        legend.add(&format!("{} far walls left out", timeline.walls_left_out), |_| String::new());
    }

    let hits: u64 = timeline.casts.iter().map(|cast| cast.hits).sum();
    let title = format!("Casts: {}. Bodies: {crowd}. Hits: {hits}.", timeline.casts.len());
    document(width, legend.bottom() + 18.0, &title, &(svg + &legend.svg))
}

fn fit_plot(timeline: &Timeline, width: f64) -> Plot {
    let mut action = timeline.action_bounds();
    if let [cast] = &timeline.casts[..] {
        let side = action.size().max_side();
        let beside = action.inflate(BESIDE * side, BESIDE * side);
        for summary in
            cast.main_verdicts().filter(|it| contains(beside, it.at)).take(MAX_NAMED_BODIES)
        {
            let radius = timeline.state_as_judged(summary).map_or(0.0, |it| it.reach()).min(side);
            let body = bounding_box([summary.at]).inflate(radius, radius);
            let now = timeline.present_position(cast, summary).unwrap_or(summary.at);
            action = action.union(body).union_pt(now);
        }
    }
    let digits = action.y0.abs().max(action.y1.abs()).max(10.0).log10().floor();
    let left = 32.0 + 8.0 * digits;
    let margin = 20.0 + width / 40.0;
    let inner_width = width - left - 16.0 - 2.0 * margin;
    let height = inner_width * action.height() / action.width().max(1e-9) + 2.0 * margin;
    let height = height.clamp(0.33 * width, (0.0007 * width).clamp(0.55, 0.78) * width).round();
    Plot::new(Rect::new(left, 16.0, width - 16.0, 16.0 + height), action, margin)
}

fn cast_svg(plot: &Plot, timeline: &Timeline, cast: &CastRecord) -> String {
    let colour = timeline.styles[cast.style].colour;
    let shapes =
        cast.flights.iter().map(|it| flights::flight(plot, it, &timeline.styles[it.style]));
    let mut svg: String = shapes.collect();
    // A dotted line leads to a shape that starts elsewhere, such as a meteor at its aim point.
    if let Some(first) =
        cast.flights.first().filter(|it| it.transform.origin != cast.transform.origin)
    {
        let line = plot.line([cast.transform.origin, first.transform.origin]);
        svg += &stroke(&line, colour, r#" stroke-opacity="0.5" stroke-dasharray="1 4""#);
    }
    svg + &plot.pointer(cast.transform, colour)
}

fn impacts(plot: &Plot, timeline: &Timeline, cast: &CastRecord) -> String {
    let marks = cast.flights.iter().flat_map(|flight| {
        flight.impacts.iter().map(|impact| {
            let wall = timeline.wall_title(impact.wall);
            let title = markup(&format!("met {wall} at {:.0} ms", impact.time));
            flights::impact(plot.pixel(impact.point), timeline.styles[flight.style].colour, &title)
        })
    });
    marks.collect()
}

/// The skills' names, the reasons for their nearest misses, and the bodies' ids if there are few.
fn captions(plot: &Plot, timeline: &Timeline, markers: &[BodyMarker]) -> String {
    if timeline.casts.len() > MAX_NAMED_CASTS {
        return String::new();
    }
    let mut labels = Labels::new(plot.area);
    for marker in markers {
        labels.avoid(marker.centre, marker.radius + 1.0);
        marker.parts(plot).for_each(|(centre, radius)| labels.avoid(centre, radius));
    }
    let are_few = markers.len() <= MAX_NAMED_BODIES;
    let mut near: Vec<_> =
        markers.iter().filter_map(|it| Some((it, near_miss(it, are_few)?))).collect();
    near.sort_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance));
    // The same words many times over say nothing new.
    let mut said = BTreeSet::new();
    for (marker, summary) in near.into_iter().take(200) {
        let (cast, _) = marker.verdicts[0];
        let colour = timeline.styles[summary.style].colour;
        let left = cast.left_at(summary.body).map(|time| format!("exit at {time} ms"));
        let words = left.unwrap_or_else(|| timeline.describe(summary));
        let busy = plot.pixel(midpoint(cast.bounds));
        let is_wanted = said.len() < MAX_CAPTIONS && (are_few || !said.contains(&words));
        if is_wanted && labels.beside(marker.centre, marker.radius, busy, colour, &words) {
            said.insert(words);
        }
    }
    for marker in markers.iter().filter(|_| are_few) {
        labels.under(marker.centre, marker.radius, MUTED, &name_of(marker, timeline));
    }
    // A lone cast's skills are told apart by the legend.
    for cast in timeline.casts.iter().filter(|_| timeline.casts.len() > 1) {
        let style = &timeline.styles[cast.style];
        let above = Point::new(midpoint(cast.bounds).x, cast.bounds.y1 + 12.0 / plot.scale);
        let goal = cast.flights.first().and_then(midway).unwrap_or(above);
        labels.near(plot.pixel(goal), style.colour, &shortened(&style.name, 160.0));
    }
    labels.svg
}

fn near_miss<'a>(marker: &BodyMarker<'a>, are_few: bool) -> Option<&'a VerdictSummary> {
    let &(cast, summary) = marker.verdicts.first()?;
    let is_near = summary.distance <= NEAR * cast.bounds.size().max_side();
    // The picture does not show a hop's range, so among many bodies a miss by a hop would only
    // puzzle.
    let is_telling = are_few || (is_near && !summary.by_hop);
    (is_telling && !matches!(marker.mark, Mark::Hit | Mark::Caster)).then_some(summary)
}

/// The body's id, and the value that a skill ordered or filtered it by.
fn name_of(marker: &BodyMarker, timeline: &Timeline) -> String {
    let spec = marker.verdicts.first().map(|(_, summary)| &timeline.styles[summary.style].spec);
    let filtered_by = |spec: &hitmask::SkillSpec| {
        let bounds = spec.filter_tables().flat_map(|it| [it.value_below, it.value_above]);
        bounds.flatten().flatten().map(|(name, _)| name).next()
    };
    let name = spec.and_then(|spec| spec.order_by.clone().or_else(|| filtered_by(spec)));
    let value = name.and_then(|name| {
        timeline
            .facts_of_body(marker.state)
            .into_iter()
            .find(|it| it.starts_with(&format!("{name} ")))
    });
    let id = shortened(&marker.history.id, 100.0);
    value.map_or(id.clone(), |value| format!("{id}, {}", shortened(&value, 100.0)))
}

fn midway(flight: &Flight) -> Option<Point> {
    let point = flight.transform.to_world(flight.at(flight.span().iter().sum::<f64>() / 2.0).point);
    let has_left = point.distance(flight.transform.origin) > 0.0;
    flight.hops.first().map(|hop| hop.ends[1]).or(has_left.then_some(point))
}

fn name_skills(legend: &mut Legend, timeline: &Timeline) {
    for (index, style) in timeline.styles.iter().take(MAX_NAMED_CASTS).enumerate() {
        // The names on the plot may be cut short, so here each gets all the lines that it needs.
        for (number, line) in lines(&style.name, legend.room()).iter().enumerate() {
            if index == 0 || number > 0 {
                legend.new_line();
            }
            legend.add_line(line, style.colour, THICK);
        }
    }
    if let Some(more @ 1..) = timeline.styles.len().checked_sub(MAX_NAMED_CASTS) {
        legend.add(&format!("and {more} more skills"), |_| String::new());
    }
}
