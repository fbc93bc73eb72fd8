//! The last filter: line of sight from the query's eye to each body.

use super::Search;
use crate::crowd::View;
use crate::geometry::plane::length;
use crate::simd::set_bits;
use crate::walls::{Eye, MAX_POINTS, Segment, WallView};
use crate::{Query, Sight};
use arrayvec::ArrayVec;

/// The point above a body's centre, at its full height or at the map's clearance.
#[inline(always)]
fn top(view: View, slot: u32) -> [f32; 3] {
    let [x, y] = view.position(slot);
    [x, y, view.elevation(slot) + view.height(slot).max(view.map().clearance())]
}

/// The point on a body's vertical axis nearest to the eye's elevation, or `None` if that is its
/// top.
#[inline]
fn lower_point(view: View, eye: &Eye, slot: u32) -> Option<[f32; 3]> {
    let [x, y, head] = top(view, slot);
    let level = eye.elevation.max(view.elevation(slot) + view.map().clearance());
    (level < head).then_some([x, y, level])
}

/// If no part of a body is visible, the id of the first wall on the ray to its top.
pub(crate) fn hiding_wall(view: View, walls: WallView, query: &Query, slot: u32) -> Option<u64> {
    let eye = query.eye(view);
    let line = eye.line_to(top(view, slot));
    let sees_lower_point = || {
        let lower = lower_point(view, &eye, slot).filter(|_| view.walls.has_height_limits());
        lower.is_some_and(|point| walls.is_clear(&eye.line_to(point)))
    };
    if walls.is_clear(&line)
        || sees_lower_point()
        || edge_points(view, query.targeting.sight, &eye, slot)
            .iter()
            .any(|point| view.walls().is_clear(&point.line) && point.is_exposed(view))
    {
        return None;
    }
    walls.ray_cast(&line, [0.0, 1.0]).map(|contact| contact.id)
}

/// A point on a body's edge.
#[derive(Clone, Copy)]
struct EdgePoint {
    /// From the eye to the point.
    line: Segment,
    /// For a flank, the body's centre, which must see the point too.
    centre: Option<[f64; 2]>,
}

impl EdgePoint {
    fn is_exposed(&self, view: View) -> bool {
        let elevations = [self.line.elevations[1]; 2];
        self.centre
            .is_none_or(|from| view.walls().is_clear(&Segment { from, elevations, ..self.line }))
    }
}

/// Two flanks and the nearest point, at each of two elevations.
const MAX_EDGE_POINTS: usize = 6;

/// The points of a body's edge that `sight` looks at.
#[inline]
fn edge_points(
    view: View,
    sight: Sight,
    eye: &Eye,
    slot: u32,
) -> ArrayVec<EdgePoint, MAX_EDGE_POINTS> {
    let mut points = ArrayVec::new();
    let radius = f64::from(view.main_radius(slot));
    if sight == Sight::Center || radius == 0.0 {
        return points;
    }
    let lower = view.walls.has_height_limits().then(|| lower_point(view, eye, slot)).flatten();
    for point in [top(view, slot)].into_iter().chain(lower) {
        let line = eye.line_to(point);
        let delta = [0, 1].map(|axis| line.to[axis] - line.from[axis]);
        // From straight above or below, any direction will do.
        let [x, y] = if delta == [0.0; 2] { [1.0, 0.0] } else { delta };
        let fraction = radius / length([x, y]);
        let mut add = |[x, y]: [f64; 2], centre| {
            let to = [line.to[0] + x * fraction, line.to[1] + y * fraction];
            points.push(EdgePoint { line: Segment { to, ..line }, centre });
        };
        add([-y, x], Some(line.to));
        add([y, -x], Some(line.to));
        if sight == Sight::Edge {
            add([-x, -y], None);
        }
    }
    points
}

/// Of the `hidden` among `slots`, those whose edge the eye sees.
#[inline(never)]
fn visible_edges(view: View, sight: Sight, eye: &Eye, slots: &[u32], mut hidden: u32) -> u32 {
    let mut seen = 0;
    while hidden != 0 {
        let mut lines = ArrayVec::<_, MAX_POINTS>::new();
        let mut owners = ArrayVec::<_, MAX_POINTS>::new();
        while hidden != 0 && lines.remaining_capacity() >= MAX_EDGE_POINTS {
            let body = hidden.trailing_zeros() as usize;
            hidden &= hidden - 1;
            for point in &edge_points(view, sight, eye, slots[body]) {
                lines.push(point.line);
                owners.push((body, point.centre));
            }
        }
        for ray in set_bits(view.walls().clear_lines(eye, &lines)) {
            let (body, centre) = owners[ray];
            if seen >> body & 1 == 0 && (EdgePoint { line: lines[ray], centre }).is_exposed(view) {
                seen |= 1 << body;
            }
        }
    }
    seen
}

/// A bit for each of up to [`MAX_POINTS`] bodies that the eye sees.
fn visible_bodies(view: View, sight: Sight, eye: &Eye, slots: &[u32]) -> u32 {
    let mut points: ArrayVec<_, MAX_POINTS> = slots.iter().map(|&slot| top(view, slot)).collect();
    let mut seen = view.walls().visible(eye, &points);
    let all = ((1_u64 << slots.len()) - 1) as u32;
    if seen != all && view.bodies.extras.heights.is_used() && view.walls.has_height_limits() {
        let mut owners = ArrayVec::<_, MAX_POINTS>::new();
        points.clear();
        for body in set_bits(all & !seen) {
            if let Some(point) = lower_point(view, eye, slots[body]) {
                points.push(point);
                owners.push(body);
            }
        }
        set_bits(view.walls().visible(eye, &points)).for_each(|point| seen |= 1 << owners[point]);
    }
    if sight != Sight::Center {
        seen |= visible_edges(view, sight, eye, slots, all & !seen);
    }
    seen
}

impl Search {
    /// Keeps the hits in `found[start..]` that the query's eye sees, and their keys.
    pub(super) fn keep_seen(&mut self, view: View, query: &Query, start: usize) {
        let len = self.found.len() - start;
        if len == 0 {
            return;
        }
        let slots = self.found.room(start, len);
        let keys = self.keys.room(start, len);
        let eye = query.eye(view);
        let mut kept = 0;
        for first in (0..len).step_by(MAX_POINTS) {
            let bodies = &slots[first..len.min(first + MAX_POINTS)];
            for hit in set_bits(visible_bodies(view, query.targeting.sight, &eye, bodies)) {
                slots[kept] = slots[first + hit];
                keys[kept] = keys[first + hit];
                kept += 1;
            }
        }
        self.found.set_len(start + kept);
    }
}
