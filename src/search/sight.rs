//! The last filter: line of sight from the query's eye to each body.

use super::Search;
use crate::crowd::View;
use crate::geometry::plane::length;
use crate::walls::{Eye, Segment, WallView};
use crate::{Query, Sight};

fn eye(view: View, query: &Query) -> Eye {
    Eye {
        position: query.placement.position(),
        elevation: query.eye_level(&view),
        layers: query.targeting.get_wall_layers(),
    }
}

/// The point above a body's centre, at its full height.
#[inline]
fn top(view: View, slot: u32) -> [f32; 3] {
    let [x, y] = view.position(slot);
    [x, y, view.elevation(slot) + view.height(slot)]
}

/// The point on a body's vertical axis nearest to the eye's elevation, or `None` if that is its
/// top.
fn lower_point(view: View, eye: &Eye, slot: u32) -> Option<[f32; 3]> {
    let [x, y, head] = top(view, slot);
    let level = eye.elevation.max(view.elevation(slot));
    (level < head).then_some([x, y, level])
}

/// If no part of a body is visible, the id of the first wall on the ray to its top.
pub(crate) fn hiding_wall(view: View, walls: WallView, query: &Query, slot: u32) -> Option<u64> {
    let eye = eye(view, query);
    let line = eye.line_to(top(view, slot));
    if walls.is_clear(&line) || is_other_point_visible(view, query, &eye, slot) {
        return None;
    }
    walls.ray_cast(&line, [0.0, 1.0]).map(|contact| contact.wall.id)
}

/// Whether the eye sees a body's lower point or, with [`Sight::Flanks`], one of its flanks.
fn is_other_point_visible(view: View, query: &Query, eye: &Eye, slot: u32) -> bool {
    let lower = lower_point(view, eye, slot).filter(|_| view.walls.has_height_limits());
    let has_visible_flank =
        |point| is_flank_visible(view, eye.line_to(point), view.main_radius(slot));
    lower.is_some_and(|point| view.walls().is_clear(&eye.line_to(point)))
        || query.targeting.sight == Sight::Flanks
            && [top(view, slot)].into_iter().chain(lower).any(has_visible_flank)
}

/// Whether either flank is visible from both the eye and the body's centre. The flanks are the two
/// points of the body's edge at right angles to the line.
fn is_flank_visible(view: View, line: Segment, radius: f32) -> bool {
    let [x, y] = [0, 1].map(|axis| line.to[axis] - line.from[axis]);
    radius > 0.0
        && [radius, -radius].into_iter().any(|side| {
            let fraction = f64::from(side) / length([x, y]);
            let to = [line.to[0] - y * fraction, line.to[1] + x * fraction];
            let across = Segment { from: line.to, to, elevations: [line.elevations[1]; 2], ..line };
            view.walls().is_clear(&Segment { to, ..line }) && view.walls().is_clear(&across)
        })
}

impl Search {
    /// Keeps the hits in `found[start..]` that the query's eye sees, and their keys.
    pub(super) fn keep_seen(&mut self, view: View, query: &Query, start: usize) {
        let len = self.found.len() - start;
        let lines = &mut self.sightlines;
        if len == 0 {
            return;
        }
        let slots = self.found.room(start, len);
        let keys = self.keys.room(start, len);
        let eye = eye(view, query);
        lines.points.clear();
        lines.points.extend(slots.iter().map(|&slot| top(view, slot)));
        view.walls().test_sight(&eye, lines);
        let has_other_points = query.targeting.sight != Sight::Center
            || view.walls.has_height_limits() && view.bodies.extras.heights.is_used();
        let mut kept = 0;
        for hit in 0..len {
            let slot = slots[hit];
            let is_seen = lines.is_seen(hit);
            slots[kept] = slot;
            keys[kept] = keys[hit];
            let is_other_seen =
                has_other_points && !is_seen && is_other_point_visible(view, query, &eye, slot);
            kept += usize::from(is_seen | is_other_seen);
        }
        self.found.set_len(start + kept);
    }
}
