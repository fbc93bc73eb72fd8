//! A shape, the area that it sweeps, and its path.

use super::plot::Plot;
use super::primitives::{BACKGROUND, pixels, polyline, stroke};
use hitmask_replay::timeline::geometry::{Path, Transform};
use hitmask_replay::timeline::{Flight, Motion, SkillStyle, Waypoint};
use kurbo::{Point, Vec2};

/// Pixels by which an edge may stray, so that a small circle takes few points.
const TOLERANCE: f64 = 0.02;
const PATH_STYLE: &str = r#" class="way" stroke-width="1.5" stroke-dasharray="5 5""#;
/// A swing, or a shot that changes its speed, gets a faint outline at this many even times.
const FAINT_OUTLINES: u32 = 8;
/// A shape that is tested in more places than this shows only the area that it covers.
const MAX_OUTLINES: usize = 24;

struct Painter<'a> {
    plot: &'a Plot,
    flight: &'a Flight,
    colour: &'a str,
}

pub fn flight(plot: &Plot, flight: &Flight, style: &SkillStyle) -> String {
    let painter = Painter { plot, flight, colour: style.colour };
    let shapes = if flight.is_launched { painter.shapes(style) } else { String::new() };
    shapes + &painter.hops()
}

/// Where a shot met a wall.
pub fn impact(at: Point, colour: &str, title: &str) -> String {
    let corners = (0..16).map(|corner| {
        at + Vec2::from_angle(corner as f64 * std::f64::consts::FRAC_PI_8) * [10.0, 4.2][corner % 2]
    });
    let data = polyline(corners);
    let paint = format!(r#"fill="{colour}" stroke="{BACKGROUND}""#);
    format!("<path class=\"impact\" d=\"{data}Z\" {paint}><title>{title}</title></path>\n")
}

/// An arrowhead at a pixel, pointing away from another.
fn arrowhead(from: Point, at: Point, colour: &str) -> String {
    let length = from.distance(at);
    if length < 1e-3 {
        return String::new();
    }
    let offset = at - from;
    let transform =
        Transform { origin: at, facing: Vec2::new(offset.x / length, offset.y / length) };
    let barbs = [(-5.0, 4.0), (1.0, 0.0), (-5.0, -4.0)].map(|corner| transform.to_world(corner));
    stroke(&polyline(barbs), colour, r#" stroke-width="1.8""#)
}

impl Painter<'_> {
    fn shapes(&self, style: &SkillStyle) -> String {
        let Self { flight, colour, .. } = *self;
        let (first, last) = (self.at(0.0), self.at(1.0));
        let footprint = || self.area("footprint", &flight.footprint, r#"fill-opacity="0.13""#);
        let edge = format!(r#"stroke="{colour}" stroke-width="1.5""#);
        let edged = |path: &Path, fill: f64| {
            self.area("outline", path, &format!(r#"fill-opacity="{fill}" {edge}"#))
        };
        let faint = |at: &Waypoint, opacity: f64| {
            let attributes = format!(r#" stroke-opacity="{}""#, pixels(opacity));
            stroke(&self.data(&flight.outline(at)), colour, &attributes)
        };
        let faint_outlines = |count: u32| -> String {
            let shares = (0..count).map(|index| f64::from(index) / f64::from(count));
            shares.map(|share| faint(&self.at(share), 0.25 + 0.45 * share)).collect()
        };
        let stands = flight.track.iter().all(|at| at.has_same_pose(&first));
        let pulses = style.pulses(flight.span()).into_iter().flatten().take(MAX_OUTLINES + 1);
        let pulses = Vec::from_iter(pulses.map(|time| flight.at(time)));
        match style.motion {
            Motion::Travel | Motion::Widen | Motion::Swing
                if (1..=MAX_OUTLINES).contains(&pulses.len()) =>
            {
                let tests = pulses.iter().map(|at| edged(&flight.outline(at), 0.09));
                tests.collect::<String>() + &self.path_line()
            }
            Motion::Locked => self.path_line(),
            Motion::Lob => {
                let end = self.pixel(last.point);
                let [x, y] = [end.x, end.y].map(pixels);
                self.path_line()
                    + &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"3\" fill=\"{colour}\"/>\n")
            }
            Motion::Front if flight.travels() => {
                footprint() + &faint_outlines(4) + &faint(&last, 1.0)
            }
            Motion::Front => {
                edged(&flight.footprint, 0.16) + &faint_outlines(4) + &self.front_arrows()
            }
            _ if stands => edged(&flight.outline(&last), 0.16),
            Motion::Pulse if flight.track.len() <= 2 * MAX_OUTLINES => {
                let mut tests = flight.track.clone();
                tests.dedup_by(|next, kept| next.has_same_pose(kept));
                tests.iter().map(|at| edged(&flight.outline(at), 0.09)).collect()
            }
            motion => {
                let changes_pace = motion == Motion::Swing || style.spec.acceleration.is_some();
                let count =
                    if changes_pace { FAINT_OUTLINES } else { u32::from(motion.is_still()) };
                let path_line = if motion == Motion::Swing {
                    [0.3125, 0.8125].map(|share| self.swing_arrow(share)).concat()
                } else {
                    self.path_line()
                };
                footprint()
                    + &faint_outlines(count)
                    + &path_line
                    + &edged(&flight.outline(&last), 0.16)
            }
        }
    }

    /// The waypoint at a share of the shape's time.
    fn at(&self, share: f64) -> Waypoint {
        let [launch, stop] = self.flight.span();
        self.flight.at(if share < 1.0 { launch + (stop - launch) * share } else { stop })
    }

    fn pixel(&self, point: Point) -> Point {
        self.plot.pixel(self.flight.transform.to_world(point))
    }

    fn data(&self, path: &Path) -> String {
        path.mapped(|point| self.pixel(point)).simplified(TOLERANCE).to_svg(pixels)
    }

    fn area(&self, class: &str, path: &Path, attributes: &str) -> String {
        let data = self.data(path);
        let colour = self.colour;
        format!("<path class=\"{class}\" d=\"{data}\" fill=\"{colour}\" {attributes}/>\n")
    }

    /// The line of the shape's origin, with an arrowhead halfway.
    fn path_line(&self) -> String {
        let line = polyline(self.flight.track.iter().map(|at| self.pixel(at.point)));
        let [from, at] = [0.55, 0.56].map(|share| self.pixel(self.at(share).point));
        let is_long = self.pixel(Point::ZERO).distance(at) > 24.0;
        stroke(&line, self.colour, PATH_STYLE)
            + &if is_long { arrowhead(from, at, self.colour) } else { String::new() }
    }

    /// An arrowhead at the shape's tip, in the direction of the swing.
    fn swing_arrow(&self, share: f64) -> String {
        let at = self.at(share);
        let outline = self.flight.outline(&at);
        let reach = |point: &Point| point.distance(at.point);
        let Some(tip) = outline.points().max_by(|a, b| reach(a).total_cmp(&reach(b))) else {
            return String::new();
        };
        let behind = tip - (tip - at.point).turn_90() * self.at(1.0).angle.signum();
        arrowhead(self.pixel(behind), self.pixel(tip), self.colour)
    }

    /// Arrowheads on a front, in the direction in which it moves.
    fn front_arrows(&self) -> String {
        let [before, after] = [0.6, 0.65].map(|share| self.flight.outline(&self.at(share)));
        let (Some(before), Some(after)) = (before.rings.first(), after.rings.first()) else {
            return String::new();
        };
        let corners = [1, 3, 5, 7].map(|eighth| eighth * before.len().min(after.len()) / 8);
        corners
            .map(|at| arrowhead(self.pixel(before[at]), self.pixel(after[at]), self.colour))
            .concat()
    }

    fn hops(&self) -> String {
        let ends = self.flight.hops.iter().map(|hop| hop.ends.map(|end| self.plot.pixel(end)));
        let lines: String = ends.clone().map(polyline).collect();
        if lines.is_empty() {
            return lines;
        }
        let long = ends.filter(|&[from, to]| from.distance(to) > 40.0).take(MAX_OUTLINES);
        let arrows = long.map(|[from, to]| arrowhead(from, from.lerp(to, 0.55), self.colour));
        stroke(&lines, self.colour, r#" class="hops" stroke-width="2""#)
            + &arrows.collect::<String>()
    }
}
