//! A part of the world on a part of the picture, with the second axis pointing up.

use super::ink::{BACKGROUND, GRID, QUIET, line_text, pixels, stroke, text};
use hitmask_replay::film::geometry::{Bounds, Frame, Point, minus, plus};

pub struct Plot {
    /// In pixels.
    pub area: Bounds,
    /// Pixels a unit.
    pub scale: f64,
    centre: Point,
}

impl Plot {
    /// Shows `world` as large as it fits with `margin` pixels to spare.
    pub fn new(area: Bounds, world: Bounds, margin: f64) -> Self {
        let (room, size) = (area.grown(-margin).size(), world.size());
        let scale = (room[0] / size[0]).min(room[1] / size[1]);
        Self { area, scale: if scale < 1e12 { scale } else { 40.0 }, centre: world.centre() }
    }

    pub fn pixel(&self, point: Point) -> Point {
        let [x, y] = minus(point, self.centre);
        plus(self.area.centre(), [x * self.scale, -y * self.scale])
    }

    /// The part of the world that shows.
    pub fn world(&self) -> Bounds {
        let half = self.area.size().map(|side| side / 2.0 / self.scale);
        Bounds { min: minus(self.centre, half), max: plus(self.centre, half) }
    }

    /// The least round distance of at least this many pixels.
    pub fn step(&self, least_pixels: f64) -> f64 {
        let least = least_pixels / self.scale;
        let power = 10f64.powf(least.log10().floor());
        power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least).unwrap_or(10.0)
    }

    fn ticks(&self, axis: usize, step: f64) -> impl Iterator<Item = f64> {
        let Bounds { min, max } = self.world();
        let first = (min[axis] / step).ceil();
        let values = (0..100).map(move |tick| (first + f64::from(tick)) * step);
        values.take_while(move |&value| value <= max[axis])
    }

    pub fn grid(&self, step: f64) -> String {
        let Bounds { min, max } = self.world();
        let upright = self.ticks(0, step).map(|x| [[x, min[1]], [x, max[1]]]);
        let level = self.ticks(1, step).map(|y| [[min[0], y], [max[0], y]]);
        let lines: String = upright.chain(level).map(|ends| self.line(ends)).collect();
        format!("<rect {} fill=\"{BACKGROUND}\"/>\n{}", self.rect(), stroke(&lines, GRID, ""))
    }

    /// The numbers along the bottom and left edges, and the axes' names.
    pub fn axes(&self, step: f64, names: [&str; 2]) -> String {
        let Bounds { min: [left, top], max: [right, bottom] } = self.area;
        let mut axes = String::new();
        for x in self.ticks(0, step) {
            let at = [self.pixel([x, 0.0])[0], bottom + 17.0];
            if at[0] < right - 45.0 {
                axes += &text(at, QUIET, r#" class="first" text-anchor="middle""#, &tick(x, step));
            }
        }
        for y in self.ticks(1, step) {
            let at = [left - 7.0, self.pixel([0.0, y])[1]];
            if at[1] > top + 26.0 {
                axes +=
                    &text(at, QUIET, r#" class="second" dy="4" text-anchor="end""#, &tick(y, step));
            }
        }
        let end = r#" text-anchor="end""#;
        axes += &text([right, bottom + 17.0], QUIET, end, &format!("{} →", names[0]));
        axes + &text([left - 7.0, top + 11.0], QUIET, end, &format!("{} ↑", names[1]))
    }

    /// The attributes of a rectangle over the area.
    pub fn rect(&self) -> String {
        let ([x, y], [width, height]) = (self.area.min.map(pixels), self.area.size().map(pixels));
        format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }

    /// Path data for a line through points of the world.
    pub fn line(&self, points: impl IntoIterator<Item = Point>) -> String {
        line_text(points.into_iter().map(|point| self.pixel(point)))
    }

    /// A small arrowhead at a frame's origin, along its facing.
    pub fn pointer(&self, frame: Frame, colour: &str) -> String {
        let corners = [[7.0, 0.0], [-3.0, 4.0], [-1.0, 0.0], [-3.0, -4.0]];
        let data = self.line(corners.map(|at: Point| frame.outward(at.map(|it| it / self.scale))));
        format!("<path d=\"{data}Z\" fill=\"{colour}\"/>\n")
    }
}

/// A multiple of `step`, without the noise of the multiplication.
pub fn tick(value: f64, step: f64) -> String {
    let decimals = (-step.log10().floor()).max(0.0) as usize;
    format!("{:.decimals$}", value + 0.0)
}
