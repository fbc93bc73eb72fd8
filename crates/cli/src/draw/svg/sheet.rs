//! A card for each skill: its shape, facing right, and its sizes.

use super::plot::{Plot, tick_label};
use super::primitives::{
    MUTED, TEXT_COLOUR, document, lines, pixels, polyline, stroke, text, text_width,
};
use super::{flights, marks};
use hitmask::Anchor;
use hitmask_replay::timeline::geometry::Transform;
use hitmask_replay::timeline::{Mark, Motion, SkillPreview};
use hitmask_web::markup;
use kurbo::{Point, Rect, Size};

const COLUMNS: usize = 4;
const PLOT: Size = Size::new(220.0, 184.0);
const GAP: f64 = 16.0;
const LINE: f64 = 16.0;
const CENTRED_LABEL: &str = r#" font-size="11" text-anchor="middle""#;

pub const SHEET_NOTE: &str =
    "Each skill is cast from the arrowhead, facing right, and has a scale of its own.";

pub fn sheet(previews: &[SkillPreview]) -> String {
    let mut svg = String::new();
    let mut top = GAP;
    for row in previews.chunks(COLUMNS) {
        let mut bottom = top;
        for (column, preview) in row.iter().enumerate() {
            let left = GAP + column as f64 * (PLOT.width + GAP);
            let (card, end) = card(preview, Point::new(left, top));
            svg += &card;
            bottom = bottom.max(end);
        }
        top = bottom + 1.5 * GAP;
    }
    svg += &text((GAP, top + 4.0), MUTED, "", SHEET_NOTE);
    let width = previews.len().clamp(3, COLUMNS) as f64 * (PLOT.width + GAP) + GAP;
    document(width, top + 4.0 + GAP, "The shapes of the skills", &svg)
}

/// One skill's shape and sizes without its words, for a page to lay out.
pub fn preview_image(preview: &SkillPreview) -> String {
    document(PLOT.width, PLOT.height, &preview.style.name, &shape(preview, Point::ZERO))
}

/// The card, and the y of its last line.
fn card(preview @ SkillPreview { style, .. }: &SkillPreview, corner: Point) -> (String, f64) {
    let mut svg = format!("<g class=\"skill\"><title>{}</title>\n", markup(&style.name));
    svg += &shape(preview, corner);
    let mut at = corner + (0.0, PLOT.height + 20.0 - LINE);
    for line in lines(&style.name, PLOT.width * 0.8) {
        at.y += LINE;
        svg += &text(at, style.colour, r#" font-size="14" font-weight="600""#, &line);
    }
    for line in wrapped(&style.facts) {
        at.y += LINE;
        svg += &text(at, MUTED, r#" font-size="11""#, &line);
    }
    (svg + "</g>\n", at.y)
}

fn shape(SkillPreview { style, flights, reaches_to }: &SkillPreview, corner: Point) -> String {
    let covered = flights.iter().map(|flight| {
        if style.motion.has_shape() {
            flight.footprint.transformed(flight.transform).bounds()
        } else {
            flight.bounds
        }
    });
    let extent = covered.reduce(|a, b| a.union(b)).unwrap_or_default();
    let world = flights.iter().fold(Rect::ZERO, |world, flight| world.union(flight.bounds));
    let plot = Plot::new(Rect::from_origin_size(corner, PLOT), world, 38.0);
    let step = plot.step(14.0);

    let mut svg = plot.grid(step);
    svg.extend(flights.iter().map(|flight| flights::flight(&plot, flight, style)));
    svg += &plot.pointer(Transform::IDENTITY, TEXT_COLOUR);
    if style.motion == Motion::Locked {
        svg += &marks::body(Mark::Hit, plot.pixel((extent.x1, 0.0)), 5.0, "the target", "");
    } else {
        svg += &measures(&plot, extent, *reaches_to);
    }
    let grid = format!("grid {}", tick_label(step, step));
    svg + &text(corner + (6.0, 14.0), MUTED, r#" font-size="10""#, &grid)
}

/// Dimension lines below and to the right of all that the skill covers.
fn measures(plot: &Plot, extent: Rect, reaches_to: Option<Anchor>) -> String {
    let Point { x: left, y: bottom } = plot.pixel((extent.x0, extent.y0));
    let Point { x: right, y: top } = plot.pixel((extent.x1, extent.y1));
    let low = bottom + 9.0;
    // Keep clear of the arrowhead, which may stand ahead of the shape.
    let far = right.max(plot.pixel(Point::ZERO).x + 4.0) + 9.0;
    let mut lines = polyline([(left, low), (right, low)]);
    lines.extend([left, right].map(|x| polyline([(x, low - 3.0), (x, low + 3.0)])));
    let length = match reaches_to {
        None => size_text(extent.width()),
        Some(Anchor::Target) => "to the target".into(),
        Some(Anchor::Caster) => "to the caster".into(),
        Some(Anchor::Cast) => "to the cast's position".into(),
        Some(_) => "to the aim point".into(),
    };
    let mut labels = label_below(plot, Point::new((left + right) / 2.0, low), &length);
    // A lob is a line, with no width to measure.
    if extent.height() > 0.0 {
        lines += &polyline([(far, top), (far, bottom)]);
        lines.extend([top, bottom].map(|y| polyline([(far - 3.0, y), (far + 3.0, y)])));
        let middle = Point::new(far, (top + bottom) / 2.0);
        labels += &label_beside(plot, middle, &size_text(extent.height()));
    }
    stroke(&lines, MUTED, r#" stroke-opacity="0.6""#) + &labels
}

/// The label of the level dimension line whose middle is given. It slides away from the edges.
fn label_below(plot: &Plot, middle: Point, words: &str) -> String {
    let half = text_width(words) / 2.0;
    let x = middle.x.max(plot.area.x0 + half).min(plot.area.x1 - half);
    text((x, middle.y + 14.0), TEXT_COLOUR, CENTRED_LABEL, words)
}

/// The label of the upright dimension line whose middle is given. It runs along that line if the
/// card has no room for it on the right.
fn label_beside(plot: &Plot, middle: Point, words: &str) -> String {
    if middle.x + 4.0 + text_width(words) <= plot.area.x1 - 2.0 {
        return text(middle + (4.0, 4.0), TEXT_COLOUR, r#" font-size="11""#, words);
    }
    let half = text_width(words) / 2.0;
    let at =
        Point::new(middle.x + 14.0, middle.y.max(plot.area.y0 + half).min(plot.area.y1 - half));
    let turned =
        format!(r#"{CENTRED_LABEL} transform="rotate(-90 {} {})""#, pixels(at.x), pixels(at.y));
    text(at, TEXT_COLOUR, &turned, words)
}

/// Three significant digits, or four if the fourth is more than an outline's error.
fn size_text(value: f64) -> String {
    let rounded = |decimals: usize| format!("{value:.decimals$e}").parse().unwrap_or(value);
    let is_close = (rounded(2) - value).abs() <= 1e-3 * value;
    rounded(if is_close { 2 } else { 3 }).to_string()
}

/// The facts, as many to a line as fit.
fn wrapped(facts: &[String]) -> Vec<String> {
    // The facts are set smaller than the text that `text_width` measures.
    const ROOM: f64 = PLOT.width * 1.12;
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
