//! How a body looks for each kind of verdict. Each differs in form as well as in colour.

use super::ink::{line_text, pixels};
use hitmask_replay::film::Mark;
use hitmask_replay::film::geometry::{Frame, Point};
use hitmask_web::markup;
use std::f64::consts::FRAC_1_SQRT_2;

/// Pixels. A smaller body is drawn this large, so that its mark can be read. In a crowded picture,
/// marks of that size on all who were missed would bury the casts.
pub fn least_radius(mark: Mark, is_crowded: bool) -> f64 {
    match (mark, is_crowded) {
        (Mark::Unexamined, false) | (Mark::Hit, true) => 1.8,
        (_, false) => 3.0,
        (_, true) => 1.0,
    }
}

/// A body's mark, with a `title` that viewers show on pointing at it.
pub fn body(mark: Mark, centre: Point, radius: f64, title: &str) -> String {
    body_with(mark, (centre, radius), title, "")
}

/// A further disc of a body, for [`body_with`].
pub fn part(centre: Point, radius: f64) -> String {
    let ([x, y], r) = (centre.map(pixels), pixels(radius));
    format!(r#"<circle class="part" cx="{x}" cy="{y}" r="{r}" pointer-events="all"/>"#)
}

/// A point on a body's edge where it faces, for [`body_with`].
pub fn nose(mark: Mark, centre: Point, radius: f64, facing: Point) -> String {
    let (frame, size) = (Frame { origin: centre, facing }, (0.5 * radius).clamp(3.0, 8.0));
    let base = (radius * radius - 0.64 * size * size).max(0.0).sqrt();
    let corners = [[base, 0.8 * size], [radius + size, 0.0], [base, -0.8 * size]];
    let data = line_text(corners.map(|corner| frame.outward(corner)));
    format!(r#"<path class="nose" d="{data}Z" fill="{}" stroke="none"/>"#, mark.colour())
}

pub fn body_with(mark: Mark, (centre, radius): (Point, f64), title: &str, limbs: &str) -> String {
    let line = pixels((0.45 * radius).min(1.3));
    let ([x, y], r, colour) = (centre.map(pixels), pixels(radius), mark.colour());
    let slant = radius * FRAC_1_SQRT_2;
    let detail = match mark {
        Mark::Capped => {
            let (left, across) = (pixels(centre[0] - radius), pixels(2.0 * radius));
            format!(r#"<path d="M{left} {y}a{r} {r} 0 0 0 {across} 0Z" fill="{colour}"/>"#)
        }
        Mark::Left => {
            format!(r#"<path d="M{} {y}h{}"/>"#, pixels(centre[0] - radius), pixels(2.0 * radius))
        }
        Mark::RuledOut => {
            let [left, low, across] =
                [centre[0] - slant, centre[1] + slant, 2.0 * slant].map(pixels);
            format!(r#"<path d="M{left} {low}l{across} -{across}"/>"#)
        }
        Mark::Caster => {
            format!(r#"<circle cx="{x}" cy="{y}" r="{}" fill="{colour}"/>"#, pixels(radius * 0.4))
        }
        _ => String::new(),
    };
    let paint = match mark {
        Mark::Hit | Mark::Unexamined => format!(r#"fill="{colour}""#),
        _ => format!(r#"fill="none" stroke="{colour}" stroke-width="{line}""#),
    };
    let (class, title) = (mark.name().replace(',', "").replace(' ', "-"), markup(title));
    let circle = format!(r#"<circle cx="{x}" cy="{y}" r="{r}" pointer-events="all"/>"#);
    format!("<g class=\"{class}\" {paint}><title>{title}</title>{circle}{detail}{limbs}</g>\n")
}
