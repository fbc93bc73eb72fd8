//! The areas around each body that was added, removed or changed, which get it as a candidate.

use super::area_queue::AreaQueue;
use super::candidate::{Candidate, CandidateState};
use super::change_set::REPLACED;
use super::tree::Bounds;
use super::{Area, Areas, Details, flag};
use crate::crowd::View;
use crate::crowd::changes::dirty;
use crate::geometry::Frame;
use crate::geometry::kernels::{Circle, Kernel, with_kernel};
use crate::simd::{Flags, Lanes8, with_lanes};

impl Areas {
    pub(super) fn look_around_changes(&mut self, view: View, area_queue: &mut AreaQueue) {
        let walls_have_heights = view.walls.has_height_limits();
        let relevant_changes = self.relevant_changes
            | dirty::LAYERS
            | if walls_have_heights { dirty::ELEVATION } else { 0 };
        let slots = std::mem::take(&mut area_queue.changed.slots);
        with_lanes!(view.cpu, |lanes| for &slot in &slots {
            let kinds = area_queue.changed.kinds[slot as usize];
            if kinds & REPLACED != 0 {
                self.look_for_holders(lanes, slot, &mut area_queue.changed.near_gone);
            }
            if kinds & relevant_changes != 0 && view.bodies.radii[slot as usize] >= 0.0 {
                self.look_around(lanes, view, (slot, walls_have_heights), area_queue);
            }
        });
        area_queue.changed.slots = slots;
        for (place, slot) in area_queue.changed.near_gone.drain(..) {
            let area = &self.areas[place as usize];
            if self.members.remove(area.cast as usize, slot) {
                let gone =
                    Candidate::new(area_queue.gone.len() as u32, CandidateState::Gone, false);
                area_queue.pairs.push((area.cast, gone));
                area_queue.gone.push(self.body_cache.member(slot, area.was.origin()));
            }
        }
    }

    /// Lists the areas that may hold a body that was removed, and fetches their members ahead.
    #[inline(always)]
    fn look_for_holders<V: Lanes8>(&self, lanes: V, slot: u32, near: &mut Vec<(u32, u32)>) {
        let (was, radius) =
            (self.body_cache.positions[slot as usize], self.body_cache.radii[slot as usize]);
        self.tree.overlapping(
            lanes,
            Bounds::around([was; 2], [radius; 4]),
            #[inline(always)]
            |place| {
                let area = &self.areas[place];
                let [x, y] = [was[0] - area.was.x, was[1] - area.was.y];
                // The radius of an area that is no circle is NaN.
                let is_far = x * x + y * y > 1.001 * (area.radius + area.margin + radius).powi(2);
                if !(area.is_idle() | is_far) {
                    self.members.prefetch(lanes, area.cast as usize, slot);
                    near.push((place as u32, slot));
                }
            },
        );
    }

    /// Makes a body that has changed a candidate of the areas around it that mind the change.
    #[inline(always)]
    fn look_around<V: Lanes8>(
        &self,
        lanes: V,
        view: View,
        (slot, walls_have_heights): (u32, bool),
        area_queue: &mut AreaQueue,
    ) {
        let at = slot as usize;
        let (kinds, flipped) = (area_queue.changed.kinds[at], area_queue.changed.layers[at]);
        let (walk @ [_, now], radius, layers) =
            (view.walk(slot), view.bodies.radii[at], view.bodies.layers[at]);
        let (way, has_parts) =
            (Bounds::around(walk, [radius; 4]), view.bodies.body_parts(at).is_some());
        let step = (now[0] - walk[0][0]).abs() + (now[1] - walk[0][1]).abs();
        let old =
            Bounds::around([self.body_cache.positions[at]; 2], [self.body_cache.radii[at]; 4]);
        let (only_walks, has_walls) = (kinds == dirty::WALK && !has_parts, !view.walls.is_empty());
        // After a teleport, a box around both places could cover the map.
        let is_apart = self.body_cache.positions[at] != walk[0];
        let (boxes, count) = if kinds & REPLACED != 0 {
            ([way; 2], 1)
        } else if is_apart {
            ([way, old], 2)
        } else {
            ([way.union(old); 2], 1)
        };
        for bounds in &boxes[..count] {
            self.tree.overlapping(
                lanes,
                *bounds,
                #[inline(always)]
                |place| {
                    let area = &self.areas[place];
                    let Some(details) = &self.details[area.cast as usize] else { return };
                    let is_relevant =
                        (kinds & area.relevant_changes_with_walls(walls_have_heights) != 0)
                            | flipped.intersects(details.filtered_layers);
                    if area.is_idle() | !is_relevant {
                        return;
                    }
                    let radius = if area.has(flag::HITS_CENTRES) { 0.0 } else { radius };
                    let (is_swept, passes) = (area.has(flag::SWEPT), details.layers.passes(layers));
                    let radii = [radius, radius + area.margin, radius + step + area.step()];
                    let bits = area.touches(lanes, details, (&area.now, now), radii);
                    // A walker that is on the same side of both edges as before is no news, unless it may have
                    // crossed in between (near, bit 2, but not touched, bit 0) or a wall may now hide it.
                    if only_walks
                        && !(is_swept & (bits & 5 == 4))
                        && !(has_walls & area.has(flag::BLOCKED_BY_WALLS))
                        && (bits
                            ^ area.touches(
                                lanes,
                                details,
                                (&area.was, self.body_cache.positions[at]),
                                radii,
                            ))
                            & 3
                            == 0
                    {
                        return;
                    }
                    let state = match has_parts {
                        true => CandidateState::Unsure,
                        false => CandidateState::of(bits & 1 != 0, bits & 2 != 0, passes),
                    };
                    let may_touch = is_swept & passes & (bits & 4 != 0);
                    // A new body has nothing to leave.
                    if may_touch
                        | has_parts
                        | (state == CandidateState::Inside)
                        | (kinds & REPLACED == 0)
                    {
                        area_queue.pairs.push((area.cast, Candidate::new(slot, state, may_touch)));
                    }
                },
            );
        }
    }
}

impl Area {
    /// A bit for each radius with which a body is touched.
    #[inline(always)]
    fn touches<V: Lanes8>(
        &self,
        lanes: V,
        details: &Details,
        (frame, [x, y]): (&Frame, [f32; 2]),
        [a, b, c]: [f32; 3],
    ) -> u32 {
        let (at, radii) = (
            [lanes.splat(x), lanes.splat(y)],
            lanes.load(&[a, b, c * 1.001, 0.0, 0.0, 0.0, 0.0, 0.0]),
        );
        match self.radius.is_nan() {
            true => {
                with_kernel!(details.kernel(), |kernel| kernel.hits(frame, at, radii).bits())
            }
            false => Circle { radius: self.radius }.hits(frame, at, radii).bits(),
        }
    }
}
