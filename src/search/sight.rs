//! The last rule of the filter stage: a hit needs a free line from where it comes from.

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

/// The top of a body's centre.
#[inline]
fn top(view: View, slot: u32) -> [f32; 3] {
    let [x, y] = view.position(slot);
    [x, y, view.elevation(slot) + view.height(slot)]
}

/// The point of a body's height that is nearest to the eye's level, unless that is its top.
fn lower_point(view: View, eye: &Eye, slot: u32) -> Option<[f32; 3]> {
    let [x, y, head] = top(view, slot);
    let level = eye.elevation.max(view.elevation(slot));
    (level < head).then_some([x, y, level])
}

/// The first wall before the top of a body's centre, if the cast sees nothing of the body.
pub(crate) fn hiding_wall(view: View, walls: WallView, query: &Query, slot: u32) -> Option<u64> {
    let eye = eye(view, query);
    let line = eye.line_to(top(view, slot));
    if walls.is_clear(&line) || shows_more_than_its_top(view, query, &eye, slot) {
        return None;
    }
    walls.ray_cast(&line, [0.0, 1.0]).map(|contact| contact.wall.id)
}

fn shows_more_than_its_top(view: View, query: &Query, eye: &Eye, slot: u32) -> bool {
    let lower = lower_point(view, eye, slot).filter(|_| view.walls.has_height_limits());
    let shows_a_flank = |point| shows_a_flank(view, eye.line_to(point), view.own_radius(slot));
    lower.is_some_and(|point| view.walls().is_clear(&eye.line_to(point)))
        || query.targeting.sight == Sight::Flanks
            && [top(view, slot)].into_iter().chain(lower).any(shows_a_flank)
}

/// Whether the eye sees a point of a body's edge, square to its line, that the centre sees.
fn shows_a_flank(view: View, line: Segment, radius: f32) -> bool {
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
    /// Keeps the hits from `start` on that the cast sees, and their keys.
    pub(super) fn keep_seen(&mut self, view: View, query: &Query, start: usize) {
        let (len, lines) = (self.found.len() - start, &mut self.sightlines);
        if len == 0 {
            return;
        }
        let (slots, keys) = (self.found.room(start, len), self.keys.room(start, len));
        let eye = eye(view, query);
        lines.points.clear();
        lines.points.extend(slots.iter().map(|&slot| top(view, slot)));
        view.walls().test_sight(&eye, lines);
        let may_show_more = query.targeting.sight != Sight::Center
            || view.walls.has_height_limits() && view.bodies.extras.heights.is_used();
        let mut kept = 0;
        for hit in 0..len {
            let (slot, is_seen) = (slots[hit], lines.is_seen(hit));
            (slots[kept], keys[kept]) = (slot, keys[hit]);
            let shows_more =
                may_show_more && !is_seen && shows_more_than_its_top(view, query, &eye, slot);
            kept += usize::from(is_seen | shows_more);
        }
        self.found.set_len(start + kept);
    }
}
