//! Maps a part of the world to a part of the picture, with the second axis pointing up.

use super::primitives::{BACKGROUND, GRID, MUTED, pixels, polyline, stroke, text};
use hitmask_replay::timeline::geometry::{Transform, midpoint};
use kurbo::{Point, Rect};

pub struct Plot {
    /// In pixels.
    pub area: Rect,
    /// Pixels for one unit of the world.
    pub scale: f64,
    centre: Point,
}

impl Plot {
    /// Shows `world` as large as it fits with `margin` pixels to spare.
    pub fn new(area: Rect, world: Rect, margin: f64) -> Self {
        let room = area.inflate(-margin, -margin);
        let scale = (room.width() / world.width()).min(room.height() / world.height());
        Self { area, scale: if scale < 1e12 { scale } else { 40.0 }, centre: midpoint(world) }
    }

    pub fn pixel(&self, point: impl Into<Point>) -> Point {
        let offset = point.into() - self.centre;
        midpoint(self.area) + (offset.x * self.scale, -offset.y * self.scale)
    }

    /// The part of the world that shows.
    pub fn world(&self) -> Rect {
        let size = (self.area.width() / self.scale, self.area.height() / self.scale);
        Rect::from_center_size(self.centre, size)
    }

    /// The least round distance of at least this many pixels.
    pub fn step(&self, least_pixels: f64) -> f64 {
        let least = least_pixels / self.scale;
        let power = 10f64.powf(least.log10().floor());
        power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0)
    }

    pub fn grid(&self, step: f64) -> String {
        let Rect { x0, y0, x1, y1 } = self.world();
        let upright = ticks(x0, x1, step).map(|x| [(x, y0), (x, y1)]);
        let level = ticks(y0, y1, step).map(|y| [(x0, y), (x1, y)]);
        let lines: String = upright.chain(level).map(|ends| self.line(ends)).collect();
        format!("<rect {} fill=\"{BACKGROUND}\"/>\n{}", self.rect(), stroke(&lines, GRID, ""))
    }

    /// The numbers along the bottom and left edges, and the axes' names.
    pub fn axes(&self, step: f64, names: [&str; 2]) -> String {
        let Rect { x0: left, y0: top, x1: right, y1: bottom } = self.area;
        let world = self.world();
        let mut axes = String::new();
        for x in ticks(world.x0, world.x1, step) {
            let at = Point::new(self.pixel((x, 0.0)).x, bottom + 17.0);
            if at.x < right - 45.0 {
                axes += &text(
                    at,
                    MUTED,
                    r#" class="first" text-anchor="middle""#,
                    &tick_label(x, step),
                );
            }
        }
        for y in ticks(world.y0, world.y1, step) {
            let at = Point::new(left - 7.0, self.pixel((0.0, y)).y);
            if at.y > top + 26.0 {
                axes += &text(
                    at,
                    MUTED,
                    r#" class="second" dy="4" text-anchor="end""#,
                    &tick_label(y, step),
                );
            }
        }
        let end = r#" text-anchor="end""#;
        axes += &text((right, bottom + 17.0), MUTED, end, &format!("{} →", names[0]));
        axes + &text((left - 7.0, top + 11.0), MUTED, end, &format!("{} ↑", names[1]))
    }

    /// The attributes of a rectangle over the area.
    pub fn rect(&self) -> String {
        let area = self.area;
        let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(pixels);
        format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }

    /// Path data for a line through points of the world.
    pub fn line(&self, points: impl IntoIterator<Item = impl Into<Point>>) -> String {
        polyline(points.into_iter().map(|point| self.pixel(point)))
    }

    /// A small arrowhead at a frame's origin, along its facing.
    pub fn pointer(&self, transform: Transform, colour: &str) -> String {
        let corners = [(7.0, 0.0), (-3.0, 4.0), (-1.0, 0.0), (-3.0, -4.0)];
        let data =
            self.line(corners.map(|(x, y)| transform.to_world((x / self.scale, y / self.scale))));
        format!("<path d=\"{data}Z\" fill=\"{colour}\"/>\n")
    }
}

/// The multiples of `step` from `min` to `max`.
fn ticks(min: f64, max: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (min / step).ceil();
    let values = (0..100).map(move |index| (first + f64::from(index)) * step);
    values.take_while(move |&value| value <= max)
}

/// The label of a multiple of `step`, without the noise of the multiplication.
pub fn tick_label(value: f64, step: f64) -> String {
    let decimals = (-step.log10().floor()).max(0.0) as usize;
    format!("{:.decimals$}", value + 0.0)
}
