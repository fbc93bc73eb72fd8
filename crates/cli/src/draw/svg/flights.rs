//! A shape, the ground that it covers, and how it gets there.

use super::ink::{BACKGROUND, line_text, pixels, stroke};
use super::plot::Plot;
use hitmask_replay::film::geometry::{Frame, Path, Point, between, distance, minus, plus, polar};
use hitmask_replay::film::{Flight, Look, Motion, Waypoint};

/// Pixels by which an edge may stray, so that a small circle takes few points.
const STRAY: f64 = 0.02;
const WAY: &str = r#" class="way" stroke-width="1.5" stroke-dasharray="5 5""#;
/// A swing, or a shot that changes its speed, is shown at so many even times.
const GHOSTS: u32 = 8;
/// A shape that is tested in more places shows only the ground that it covers.
const MOST_STAMPS: usize = 24;

struct Painter<'a> {
    plot: &'a Plot,
    flight: &'a Flight,
    colour: &'a str,
}

pub fn flight(plot: &Plot, flight: &Flight, look: &Look) -> String {
    let painter = Painter { plot, flight, colour: look.colour };
    let shapes = if flight.is_launched { painter.shapes(look) } else { String::new() };
    shapes + &painter.hops()
}

/// Where a shot met a wall.
pub fn impact(at: Point, colour: &str, title: &str) -> String {
    let corners = (0..16).map(|corner| {
        plus(at, polar([10.0, 4.2][corner % 2], corner as f64 * std::f64::consts::FRAC_PI_8))
    });
    let (data, paint) = (line_text(corners), format!(r#"fill="{colour}" stroke="{BACKGROUND}""#));
    format!("<path class=\"impact\" d=\"{data}Z\" {paint}><title>{title}</title></path>\n")
}

/// An arrowhead at a pixel, pointing away from another.
fn arrowhead(from: Point, at: Point, colour: &str) -> String {
    let length = distance(from, at);
    if length < 1e-3 {
        return String::new();
    }
    let frame = Frame { origin: at, facing: minus(at, from).map(|part| part / length) };
    let barbs = [[-5.0, 4.0], [1.0, 0.0], [-5.0, -4.0]].map(|corner| frame.outward(corner));
    stroke(&line_text(barbs), colour, r#" stroke-width="1.8""#)
}

impl Painter<'_> {
    fn shapes(&self, look: &Look) -> String {
        let Self { flight, colour, .. } = *self;
        let (first, last) = (self.at(0.0), self.at(1.0));
        let ground = || self.area("footprint", &flight.footprint, r#"fill-opacity="0.13""#);
        let edge = format!(r#"stroke="{colour}" stroke-width="1.5""#);
        let edged = |path: &Path, fill: f64| {
            self.area("outline", path, &format!(r#"fill-opacity="{fill}" {edge}"#))
        };
        let ghost = |at: &Waypoint, opacity: f64| {
            let attributes = format!(r#" stroke-opacity="{}""#, pixels(opacity));
            stroke(&self.data(&flight.outline(at)), colour, &attributes)
        };
        let ghosts = |count: u32| -> String {
            let shares = (0..count).map(|ghost| f64::from(ghost) / f64::from(count));
            shares.map(|share| ghost(&self.at(share), 0.25 + 0.45 * share)).collect()
        };
        let stands = flight.track.iter().all(|at| at.stands_as(&first));
        match look.motion {
            Motion::Locked => self.way(),
            Motion::Lob => {
                let [x, y] = self.pixel(last.point).map(pixels);
                self.way() + &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"3\" fill=\"{colour}\"/>\n")
            }
            Motion::Front if flight.travels() => ground() + &ghosts(4) + &ghost(&last, 1.0),
            Motion::Front => edged(&flight.footprint, 0.16) + &ghosts(4) + &self.run_of_front(),
            _ if stands => edged(&flight.outline(&last), 0.16),
            Motion::Pulse if flight.track.len() <= 2 * MOST_STAMPS => {
                let mut tests = flight.track.clone();
                tests.dedup_by(|next, kept| next.stands_as(kept));
                tests.iter().map(|at| edged(&flight.outline(at), 0.09)).collect()
            }
            motion => {
                let changes_pace = motion == Motion::Swing || look.spec.acceleration.is_some();
                let count = if changes_pace { GHOSTS } else { u32::from(motion.is_still()) };
                let way = if motion == Motion::Swing {
                    [0.3125, 0.8125].map(|share| self.turn_of_swing(share)).concat()
                } else {
                    self.way()
                };
                ground() + &ghosts(count) + &way + &edged(&flight.outline(&last), 0.16)
            }
        }
    }

    /// At a share of the shape's time.
    fn at(&self, share: f64) -> Waypoint {
        let [launch, stop] = self.flight.span();
        self.flight.at(if share < 1.0 { launch + (stop - launch) * share } else { stop })
    }

    fn pixel(&self, point: Point) -> Point {
        self.plot.pixel(self.flight.frame.outward(point))
    }

    fn data(&self, path: &Path) -> String {
        path.mapped(|point| self.pixel(point)).thinned(STRAY).text(pixels)
    }

    fn area(&self, class: &str, path: &Path, attributes: &str) -> String {
        let (data, colour) = (self.data(path), self.colour);
        format!("<path class=\"{class}\" d=\"{data}\" fill=\"{colour}\" {attributes}/>\n")
    }

    /// The line of the shape's origin, with an arrowhead halfway.
    fn way(&self) -> String {
        let line = line_text(self.flight.track.iter().map(|at| self.pixel(at.point)));
        let [from, at] = [0.55, 0.56].map(|share| self.pixel(self.at(share).point));
        let is_long = distance(self.pixel([0.0; 2]), at) > 24.0;
        stroke(&line, self.colour, WAY)
            + &if is_long { self.arrow(from, at) } else { String::new() }
    }

    fn arrow(&self, from: Point, at: Point) -> String {
        arrowhead(from, at, self.colour)
    }

    /// An arrowhead at the shape's tip, the way that it turns.
    fn turn_of_swing(&self, share: f64) -> String {
        let (at, outline) = (self.at(share), self.flight.outline(&self.at(share)));
        let reach = |point: &Point| distance(*point, at.point);
        let Some(tip) = outline.points().max_by(|a, b| reach(a).total_cmp(&reach(b))) else {
            return String::new();
        };
        let ([x, y], turn) = (minus(tip, at.point), self.at(1.0).turn.signum());
        self.arrow(self.pixel(plus(tip, [y * turn, -x * turn])), self.pixel(tip))
    }

    /// Arrowheads on a front, the way that it runs.
    fn run_of_front(&self) -> String {
        let [before, after] = [0.6, 0.65].map(|share| self.flight.outline(&self.at(share)));
        let (Some(before), Some(after)) = (before.rings.first(), after.rings.first()) else {
            return String::new();
        };
        let corners = [1, 3, 5, 7].map(|eighth| eighth * before.len().min(after.len()) / 8);
        corners.map(|at| self.arrow(self.pixel(before[at]), self.pixel(after[at]))).concat()
    }

    fn hops(&self) -> String {
        let ends = self.flight.hops.iter().map(|hop| hop.ends.map(|end| self.plot.pixel(end)));
        let lines: String = ends.clone().map(line_text).collect();
        if lines.is_empty() {
            return lines;
        }
        let long = ends.filter(|&[from, to]| distance(from, to) > 40.0).take(MOST_STAMPS);
        let arrows = long.map(|[from, to]| self.arrow(from, between(from, to, 0.55)));
        stroke(&lines, self.colour, r#" class="hops" stroke-width="2""#)
            + &arrows.collect::<String>()
    }
}
