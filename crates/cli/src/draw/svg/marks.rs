//! How a body looks for each kind of verdict. Each differs in form as well as in colour.

use super::primitives::{pixels, polyline};
use hitmask_replay::timeline::Mark;
use hitmask_replay::timeline::geometry::Transform;
use hitmask_web::markup;
use kurbo::{Point, Vec2};
use std::f64::consts::FRAC_1_SQRT_2;

/// The least radius of a mark in pixels, so that it can be read. In a crowded picture the marks are
/// smaller, or the misses would bury the casts.
pub fn min_radius(mark: Mark, is_crowded: bool) -> f64 {
    match (mark, is_crowded) {
        (Mark::Unexamined, false) | (Mark::Hit, true) => 1.8,
        (_, false) => 3.0,
        (_, true) => 1.0,
    }
}

/// An extra disc of a body, for [`body`].
pub fn part(centre: Point, radius: f64) -> String {
    let [x, y, r] = [centre.x, centre.y, radius].map(pixels);
    format!(r#"<circle class="part" cx="{x}" cy="{y}" r="{r}" pointer-events="all"/>"#)
}

/// A triangle on a body's edge that shows its facing, for [`body`].
pub fn nose(mark: Mark, centre: Point, radius: f64, facing: Vec2) -> String {
    let transform = Transform { origin: centre, facing };
    let size = (0.5 * radius).clamp(3.0, 8.0);
    let base = (radius * radius - 0.64 * size * size).max(0.0).sqrt();
    let corners = [(base, 0.8 * size), (radius + size, 0.0), (base, -0.8 * size)];
    let data = polyline(corners.map(|corner| transform.to_world(corner)));
    format!(r#"<path class="nose" d="{data}Z" fill="{}" stroke="none"/>"#, mark.colour())
}

/// A body's mark, with `title` as its tooltip. `extras` is the markup of its parts and its nose.
pub fn body(mark: Mark, centre: Point, radius: f64, title: &str, extras: &str) -> String {
    let line = pixels((0.45 * radius).min(1.3));
    let [x, y, r] = [centre.x, centre.y, radius].map(pixels);
    let colour = mark.colour();
    let slant = radius * FRAC_1_SQRT_2;
    let detail = match mark {
        Mark::Capped => {
            let [left, across] = [centre.x - radius, 2.0 * radius].map(pixels);
            format!(r#"<path d="M{left} {y}a{r} {r} 0 0 0 {across} 0Z" fill="{colour}"/>"#)
        }
        Mark::Left => {
            format!(r#"<path d="M{} {y}h{}"/>"#, pixels(centre.x - radius), pixels(2.0 * radius))
        }
        Mark::RuledOut => {
            let [left, low, across] = [centre.x - slant, centre.y + slant, 2.0 * slant].map(pixels);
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
    let class = mark.name().replace(',', "").replace(' ', "-");
    let title = markup(title);
    let circle = format!(r#"<circle cx="{x}" cy="{y}" r="{r}" pointer-events="all"/>"#);
    format!("<g class=\"{class}\" {paint}><title>{title}</title>{circle}{detail}{extras}</g>\n")
}
