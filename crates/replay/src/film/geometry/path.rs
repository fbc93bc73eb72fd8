//! Closed loops of lines and arcs, and their text for SVG and the canvas.

use super::plane::{Frame, Point, between, cross, distance, minus, plus, polar};
use std::f64::consts::FRAC_PI_4;

/// A corner, and the edge that leads to it.
#[derive(Clone, Copy)]
struct Corner {
    point: Point,
    /// Of the edge: 0 for a line, above 0 for an arc that turns from +x toward +y.
    radius: f64,
}

/// Solid loops wind from +x toward +y and holes the other way, so that the nonzero rule fills the
/// union of any paths put together.
#[derive(Clone, Default)]
pub struct Path {
    loops: Vec<Vec<Corner>>,
}

impl Path {
    /// Starts a loop of an arc about `centre`, between two angles in radians.
    pub(super) fn start_arc(&mut self, centre: Point, radius: f64, angles: [f64; 2]) {
        self.loops.push(Vec::new());
        self.add_arc(centre, radius, angles);
    }

    /// Goes on with a line to the start of an arc, and the arc.
    pub(super) fn add_arc(&mut self, centre: Point, radius: f64, [from, to]: [f64; 2]) {
        let Some(corners) = self.loops.last_mut() else { return };
        corners.push(Corner { point: plus(centre, polar(radius, from)), radius: 0.0 });
        // A renderer finds an arc's centre from its ends, which is only stable for short arcs.
        let steps = if radius > 0.0 { ((to - from).abs() / FRAC_PI_4).ceil() } else { 0.0 };
        corners.extend((1..=steps as u32).map(|step| Corner {
            point: plus(centre, polar(radius, from + (to - from) * f64::from(step) / steps)),
            radius: radius.copysign(to - from),
        }));
    }

    /// Adds a polygon given in either winding.
    pub(super) fn add_polygon(&mut self, mut points: Vec<Point>, is_hole: bool) {
        let Some(&first) = points.first() else { return };
        let fan = points.windows(2).map(|edge| cross(minus(edge[0], first), minus(edge[1], first)));
        if (fan.sum::<f64>() < 0.0) != is_hole {
            points.reverse();
        }
        self.loops.push(points.into_iter().map(|point| Corner { point, radius: 0.0 }).collect());
    }

    pub fn append(&mut self, other: Self) {
        self.loops.extend(other.loops);
    }

    pub fn placed(&self, frame: Frame) -> Self {
        self.mapped(1.0, |point| frame.outward(point))
    }

    pub fn moved(&self, by: Point) -> Self {
        self.mapped(1.0, |point| plus(point, by))
    }

    /// This path under a map that keeps angles. `scale` is negative if the map mirrors.
    pub fn mapped(&self, scale: f64, map: impl Fn(Point) -> Point) -> Self {
        let corner = |old: &Corner| Corner { point: map(old.point), radius: old.radius * scale };
        Self { loops: self.loops.iter().map(|old| old.iter().map(corner).collect()).collect() }
    }

    /// Each loop as a polygon, within 0.13% of the radius of its arcs.
    pub fn flattened(&self) -> impl Iterator<Item = Vec<Point>> {
        const CHORDS: u32 = 8;
        self.loops.iter().map(|corners| {
            let mut points = Vec::<Point>::new();
            for &Corner { point: to, radius } in corners {
                if let Some(&from) = points.last().filter(|&&from| radius != 0.0 && from != to) {
                    let (chord, [x, y]) = (distance(from, to), minus(to, from));
                    let half_turn = (chord / 2.0 / radius).clamp(-1.0, 1.0).asin();
                    let inward = radius * half_turn.cos() / chord;
                    let centre = plus(between(from, to, 0.5), [-y * inward, x * inward]);
                    let spoke = Frame { origin: centre, facing: minus(from, centre) };
                    let turn = |step| 2.0 * half_turn * f64::from(step) / f64::from(CHORDS);
                    points.extend((1..CHORDS).map(|step| spoke.outward(polar(1.0, turn(step)))));
                }
                points.push(to);
            }
            points
        })
    }

    /// SVG path data, with the loops closed.
    pub fn text(&self, number: impl Fn(f64) -> String) -> String {
        self.loops.iter().map(|corners| loop_text(corners, &number) + "Z").collect()
    }

    /// SVG path data, with the loops left open.
    pub fn open_text(&self, number: impl Fn(f64) -> String) -> String {
        self.loops.iter().map(|corners| loop_text(corners, &number)).collect()
    }
}

fn loop_text(corners: &[Corner], number: impl Fn(f64) -> String) -> String {
    let commands = corners.iter().enumerate().map(|(index, &Corner { point, radius })| {
        let [x, y] = point.map(&number);
        match index {
            0 => format!("M{x} {y}"),
            _ if radius == 0.0 => format!("L{x} {y}"),
            _ => format!("A{0} {0} 0 0 {1} {x} {y}", number(radius.abs()), u8::from(radius > 0.0)),
        }
    });
    commands.collect()
}
