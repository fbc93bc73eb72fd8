//! A card for each skill: its shape, facing right, and its sizes.

use super::ink::{INK, QUIET, document, line_text, lines, stroke, text, text_width};
use super::plot::{Plot, tick};
use super::{flights, marks};
use hitmask_replay::film::geometry::{Bounds, Frame, Point, plus};
use hitmask_replay::film::{Mark, Motion, Specimen};
use hitmask_web::markup;

const COLUMNS: usize = 4;
const PLOT: Point = [220.0, 184.0];
const GAP: f64 = 16.0;
const LINE: f64 = 16.0;

pub const SHEET_NOTE: &str =
    "Each skill is cast from the arrowhead, facing right, and has a scale of its own.";

pub fn sheet(specimens: &[Specimen]) -> String {
    let (mut svg, mut top) = (String::new(), GAP);
    for row in specimens.chunks(COLUMNS) {
        let mut bottom = top;
        for (column, specimen) in row.iter().enumerate() {
            let (card, end) = card(specimen, [GAP + column as f64 * (PLOT[0] + GAP), top]);
            svg += &card;
            bottom = bottom.max(end);
        }
        top = bottom + 1.5 * GAP;
    }
    svg += &text([GAP, top + 4.0], QUIET, "", SHEET_NOTE);
    let width = specimens.len().clamp(3, COLUMNS) as f64 * (PLOT[0] + GAP) + GAP;
    document([width, top + 4.0 + GAP], "The shapes of the skills", &svg)
}

/// One skill's shape and sizes without its words, for a page to lay out.
pub fn figure(specimen: &Specimen) -> String {
    document(PLOT, &specimen.look.name, &shape(specimen, [0.0; 2]))
}

/// The card, and the row of its last line.
fn card(specimen @ Specimen { look, .. }: &Specimen, corner: Point) -> (String, f64) {
    let mut svg = format!("<g class=\"skill\"><title>{}</title>\n", markup(&look.name));
    svg += &shape(specimen, corner);
    let mut at = plus(corner, [0.0, PLOT[1] + 20.0 - LINE]);
    for line in lines(&look.name, PLOT[0] * 0.8) {
        at[1] += LINE;
        svg += &text(at, look.colour, r#" font-size="14" font-weight="600""#, &line);
    }
    for line in wrapped(&look.facts) {
        at[1] += LINE;
        svg += &text(at, QUIET, r#" font-size="11""#, &line);
    }
    (svg + "</g>\n", at[1])
}

fn shape(Specimen { look, flights, reaches_aim }: &Specimen, corner: Point) -> String {
    let grounds = flights.iter().map(|flight| match look.motion.has_shape() {
        true => flight.footprint.placed(flight.frame).bounds(),
        false => flight.bounds,
    });
    let extent = Bounds::around(grounds.flat_map(|ground| [ground.min, ground.max]));
    let corners = flights.iter().flat_map(|flight| [flight.bounds.min, flight.bounds.max]);
    let world = Bounds::around(corners.chain([[0.0; 2]]));
    let plot = Plot::new(Bounds { min: corner, max: plus(corner, PLOT) }, world, 38.0);
    let step = plot.step(14.0);

    let mut svg = plot.grid(step);
    svg.extend(flights.iter().map(|flight| flights::flight(&plot, flight, look)));
    svg += &plot.pointer(Frame::WORLD, INK);
    if look.motion == Motion::Locked {
        svg += &marks::body(Mark::Hit, plot.pixel([extent.max[0], 0.0]), 5.0, "the target");
    } else {
        svg += &measures(&plot, extent, *reaches_aim);
    }
    let grid = format!("grid {}", tick(step, step));
    svg + &text(plus(corner, [6.0, 14.0]), QUIET, r#" font-size="10""#, &grid)
}

/// Dimension lines below and to the right of all that the skill covers.
fn measures(plot: &Plot, extent: Bounds, reaches_aim: bool) -> String {
    let ([left, bottom], [right, top]) = (plot.pixel(extent.min), plot.pixel(extent.max));
    // Clear of the arrowhead, which may stand ahead of the shape.
    let (low, far) = (bottom + 9.0, right.max(plot.pixel([0.0; 2])[0] + 4.0) + 9.0);
    let mut lines =
        line_text([[left, low], [right, low]]) + &line_text([[far, top], [far, bottom]]);
    lines.extend([left, right].map(|x| line_text([[x, low - 3.0], [x, low + 3.0]])));
    lines.extend([top, bottom].map(|y| line_text([[far - 3.0, y], [far + 3.0, y]])));
    let [mut long, wide] = extent.size().map(three_digits);
    if reaches_aim {
        long = "to the aim point".into();
    }
    let middle = r#" font-size="11" text-anchor="middle""#;
    stroke(&lines, QUIET, r#" stroke-opacity="0.6""#)
        + &text([(left + right) / 2.0, low + 14.0], INK, middle, &long)
        + &text([far + 4.0, (top + bottom) / 2.0 + 4.0], INK, r#" font-size="11""#, &wide)
}

fn three_digits(value: f64) -> String {
    format!("{value:.2e}").parse().unwrap_or(value).to_string()
}

/// The facts, as many to a line as fit.
fn wrapped(facts: &[String]) -> Vec<String> {
    // The facts are set smaller than the text that `text_width` measures.
    const ROOM: f64 = PLOT[0] * 1.12;
    let mut wrapped = Vec::<String>::new();
    for fact in facts {
        match wrapped.last_mut() {
            Some(line) if text_width(line) + text_width(fact) + 16.0 < ROOM => {
                *line += &format!(" · {fact}");
            }
            _ => wrapped.extend(lines(fact, ROOM)),
        }
    }
    wrapped
}
