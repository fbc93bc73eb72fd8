//! Validates a polygon's rings in exact arithmetic: they may touch at points, but not cross.

use crate::{Error, error, limits};
use std::cmp::Ordering::{self, Equal, Greater, Less};

type Point = [f32; 2];

/// The outer ring and then the holes, without repeated points.
#[derive(Default)]
pub(super) struct Rings {
    rings: Vec<Vec<Point>>,
    points: usize,
}

impl Rings {
    pub fn add(&mut self, points: impl Iterator<Item = Point>) -> Result<(), Error> {
        let name = if self.rings.is_empty() { "a value in points" } else { "a value in holes" };
        let mut ring = Vec::new();
        for [x, y] in points {
            self.points += 1;
            error::at_most("corners in a shape", self.points, limits::CORNERS)?;
            ring.push([error::offset(name, x)?, error::offset(name, y)?]);
        }
        ring.dedup();
        if ring.first() == ring.last() {
            ring.pop();
        }
        if ring.len() < 3 {
            return Err(Error::TooFewCorners { ring: self.rings.len() });
        }
        self.rings.push(ring);
        Ok(())
    }

    pub fn checked(self) -> Result<Vec<Vec<Point>>, Error> {
        check_edges(&self.rings)?;
        check_holes(&self.rings)?;
        Ok(self.rings)
    }
}

#[derive(Clone, Copy)]
struct Bounds {
    low: Point,
    high: Point,
}

impl Bounds {
    fn around(points: &[Point]) -> Self {
        let along = |axis: usize| points.iter().map(move |point| point[axis]);
        Self {
            low: [0, 1].map(|axis| along(axis).fold(f32::MAX, f32::min)),
            high: [0, 1].map(|axis| along(axis).fold(f32::MIN, f32::max)),
        }
    }

    fn overlaps(&self, other: &Self, axis: usize) -> bool {
        self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis]
    }

    fn holds(&self, point: Point) -> bool {
        (0..2).all(|axis| (self.low[axis]..=self.high[axis]).contains(&point[axis]))
    }
}

struct Edge {
    ring: usize,
    /// The corner before `start`.
    previous: Point,
    start: Point,
    end: Point,
    bounds: Bounds,
}

impl Edge {
    /// If `point` lies on this edge, the ring's corners before and after it. The edge's end point
    /// counts as part of the next edge.
    fn passage(&self, point: Point) -> Option<[Point; 2]> {
        let on_edge = self.bounds.holds(point) && side(self.start, self.end, point) == Equal;
        let from = if point == self.start { self.previous } else { self.start };
        (on_edge && point != self.end).then_some([from, self.end])
    }

    fn conflicts_with(&self, other: &Self) -> bool {
        let sides = |line: &Self, edge: &Self| {
            [edge.start, edge.end].map(|point| side(line.start, line.end, point))
        };
        match sides(self, other) {
            [Less, Less] | [Greater, Greater] => return false,
            [Equal, Equal] => {
                let (a, b) = (self.bounds, other.bounds);
                return (0..2).any(|i| a.low[i].max(b.low[i]) < a.high[i].min(b.high[i]));
            }
            [Less, Greater] | [Greater, Less] => {
                if matches!(sides(other, self), [Less, Greater] | [Greater, Less]) {
                    return true;
                }
            }
            _ => {}
        }
        // Rings that touch at a point must not cross each other there.
        [self.start, other.start].into_iter().any(|point| {
            self.passage(point).zip(other.passage(point)).is_some_and(
                |(passage_here, [from, to])| {
                    is_left_of_passage(point, passage_here, from)
                        != is_left_of_passage(point, passage_here, to)
                },
            )
        })
    }
}

/// Sweep and prune: tests each pair of edges whose AABBs overlap, along the axis with fewer
/// overlaps.
fn check_edges(rings: &[Vec<Point>]) -> Result<(), Error> {
    let mut edges = Vec::new();
    for (ring, corners) in rings.iter().enumerate() {
        edges.extend((0..corners.len()).map(|i| {
            let [previous, start, end] = [0, 1, 2].map(|step| corners[(i + step) % corners.len()]);
            Edge { ring, previous, start, end, bounds: Bounds::around(&[start, end]) }
        }));
    }
    let whole = Bounds::around(&rings[0]);
    let density = |axis: usize| {
        let span = |bounds: &Bounds| f64::from(bounds.high[axis] - bounds.low[axis]);
        edges.iter().map(|edge| span(&edge.bounds)).sum::<f64>() / span(&whole)
    };
    let axis = usize::from(density(1) < density(0));
    edges.sort_by(|a, b| a.bounds.low[axis].total_cmp(&b.bounds.low[axis]));
    for (i, edge) in edges.iter().enumerate() {
        let conflict = edges[i + 1..]
            .iter()
            .take_while(|other| edge.bounds.overlaps(&other.bounds, axis))
            .find(|other| {
                edge.bounds.overlaps(&other.bounds, 1 - axis) && edge.conflicts_with(other)
            });
        if let Some(other) = conflict {
            let rings = [edge.ring, other.ring];
            let corners = [edge.start, other.start];
            return Err(Error::RingsCross { rings, corners });
        }
    }
    Ok(())
}

/// Checks that each hole lies in the outer ring and in no other hole. Rings do not cross, so one
/// point of each decides.
fn check_holes(rings: &[Vec<Point>]) -> Result<(), Error> {
    let bounds: Vec<_> = rings.iter().map(|ring| Bounds::around(ring)).collect();
    for hole in 1..rings.len() {
        let lies_in = |other: usize| {
            bounds[other].holds(bounds[hole].low)
                && bounds[other].holds(bounds[hole].high)
                && encloses(&rings[other], rings[hole][0], rings[hole][1])
        };
        if !lies_in(0) || (1..rings.len()).any(|other| other != hole && lies_in(other)) {
            return Err(Error::StrayHole { ring: hole });
        }
    }
    Ok(())
}

/// Whether `ring` encloses the points just past `point` toward `next`. Unlike `point` itself, those
/// never lie on the ring.
fn encloses(ring: &[Point], point: Point, next: Point) -> bool {
    let is_above = |corner: Point| (corner[1], point[1]) > (point[1], next[1]);
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let to_the_right = edges.filter(|&(&a, &b)| {
        let (lower, upper) = if is_above(b) { (a, b) } else { (b, a) };
        is_above(a) != is_above(b)
            && side(lower, upper, point).then_with(|| side(lower, upper, next)) == Greater
    });
    to_the_right.count() % 2 == 1
}

/// Whether `probe` lies to the left of the path `from`, `corner`, `to`.
fn is_left_of_passage(corner: Point, [from, to]: [Point; 2], probe: Point) -> bool {
    let left_of_arrival = side(from, corner, probe) == Greater;
    let left_of_departure = side(corner, to, probe) == Greater;
    if side(from, corner, to) == Greater {
        left_of_arrival && left_of_departure
    } else {
        left_of_arrival || left_of_departure
    }
}

/// `Greater` if `probe` lies to the left of the line from `start` to `end`.
fn side(start: Point, end: Point, probe: Point) -> Ordering {
    let [start, end, probe] = [start, end, probe].map(|[x, y]| robust::Coord { x, y });
    robust::orient2d(start, end, probe).partial_cmp(&0.0).unwrap_or(Equal)
}
