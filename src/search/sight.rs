//! The last rule of the filter stage: a hit needs a free line from where it comes from.

use super::Search;
use crate::crowd::View;
use crate::geometry::plane::length;
use crate::walls::{Eye, Segment};
use crate::{Query, Sight};

fn eye(query: &Query) -> Eye {
    let (position, elevation) = (query.placement.position(), query.placement.elevation);
    Eye { position, elevation, layers: query.targeting.get_wall_layers() }
}

/// The top of a body's centre.
#[inline]
fn top(view: View, slot: u32) -> [f32; 3] {
    let [x, y] = view.position(slot);
    [x, y, view.elevation(slot) + view.height(slot)]
}

/// The first wall before a body's centre, if the cast sees nothing of the body.
pub(super) fn hiding_wall(view: View, query: &Query, slot: u32) -> Option<u64> {
    let line = eye(query).line_to(top(view, slot));
    if view.walls.is_clear(view.cpu, &line) || shows_a_flank(view, query, slot) {
        return None;
    }
    view.walls.first_meeting(view.cpu, &line, [0.0, 1.0]).map(|meeting| meeting.wall.id)
}

/// Whether that counts, and the eye sees a point of the edge, square to its line, that the centre sees.
fn shows_a_flank(view: View, query: &Query, slot: u32) -> bool {
    let radius = f64::from(view.own_radius(slot));
    if query.targeting.sight != Sight::Flanks || radius == 0.0 {
        return false;
    }
    let line = eye(query).line_to(top(view, slot));
    let [x, y] = [0, 1].map(|axis| line.to[axis] - line.from[axis]);
    [radius, -radius].into_iter().any(|side| {
        let share = side / length([x, y]);
        let to = [line.to[0] - y * share, line.to[1] + x * share];
        let across = Segment { from: line.to, to, elevations: [line.elevations[1]; 2], ..line };
        view.walls.is_clear(view.cpu, &Segment { to, ..line })
            && view.walls.is_clear(view.cpu, &across)
    })
}

impl Search {
    /// Keeps the hits from `start` on that the cast sees, and their keys.
    pub(super) fn keep_seen(&mut self, view: View, query: &Query, start: usize) {
        let (len, lines) = (self.found.len() - start, &mut self.sightlines);
        if len == 0 || view.walls.is_empty() {
            return;
        }
        let (slots, keys) = (self.found.room(start, len), self.keys.room(start, len));
        lines.points.clear();
        lines.points.extend(slots.iter().map(|&slot| top(view, slot)));
        view.walls.look(view.cpu, &eye(query), lines);
        let (has_flanks, mut kept) = (query.targeting.sight == Sight::Flanks, 0);
        for hit in 0..len {
            (slots[kept], keys[kept]) = (slots[hit], keys[hit]);
            let is_seen = lines.is_seen(hit);
            kept += usize::from(
                is_seen | (has_flanks && !is_seen && shows_a_flank(view, query, slots[hit])),
            );
        }
        self.found.set_len(start + kept);
    }
}
