//! The broad phase from the bodies' side: each added, removed or changed body queries the BVH, and
//! becomes a candidate of the areas around it.

use super::area_queue::AreaQueue;
use super::candidate::{Candidate, CandidateState};
use super::change_set::REPLACED;
use super::tree::Bounds;
use super::{Area, Areas, Details, flag};
use crate::crowd::View;
use crate::crowd::changes::dirty;
use crate::geometry::Frame;
use crate::geometry::SAFETY_FACTOR;
use crate::geometry::kernels::{Circle, Kernel, with_kernel};
use crate::simd::{Flags, Lanes8, with_lanes};

/// In the result of [`Area::overlaps`]: the body overlaps the area.
const TOUCHES: u32 = 1;
/// The body overlaps the area grown by its exit margin.
const WITHIN_MARGIN: u32 = 1 << 1;
/// The body overlaps the area grown by the distance that both have moved.
const NEAR: u32 = 1 << 2;

impl Areas {
    pub(super) fn pair_changed_bodies(&mut self, view: View, area_queue: &mut AreaQueue) {
        let walls_have_heights = view.walls.has_height_limits();
        let relevant_changes = self.relevant_changes
            | dirty::LAYERS
            | if walls_have_heights { dirty::ELEVATION } else { 0 };
        let slots = std::mem::take(&mut area_queue.changed.slots);
        with_lanes!(view.cpu, |lanes| for &slot in &slots {
            let kinds = area_queue.changed.kinds[slot as usize];
            if kinds & REPLACED != 0 {
                self.find_possible_holders(lanes, slot, &mut area_queue.changed.near_gone);
            }
            if kinds & relevant_changes != 0 && view.bodies.radii[slot as usize] >= 0.0 {
                self.pair_changed_body(lanes, view, slot, walls_have_heights, area_queue);
            }
        });
        area_queue.changed.slots = slots;
        for (index, slot) in area_queue.changed.near_gone.drain(..) {
            let area = &self.areas[index as usize];
            if self.members.remove(area.cast as usize, slot) {
                let gone =
                    Candidate::new(area_queue.gone.len() as u32, CandidateState::Gone, false);
                area_queue.pairs.push((area.cast, gone));
                area_queue.gone.push(self.body_cache.member(slot, area.was.origin()));
            }
        }
    }

    /// Lists the areas that may hold a removed body, and prefetches their member sets.
    #[inline(always)]
    fn find_possible_holders<V: Lanes8>(&self, lanes: V, slot: u32, near: &mut Vec<(u32, u32)>) {
        let was = self.body_cache.positions[slot as usize];
        let radius = self.body_cache.radii[slot as usize];
        self.tree.overlapping(
            lanes,
            Bounds::around([was; 2], [radius; 4]),
            #[inline(always)]
            |index| {
                let area = &self.areas[index];
                let [x, y] = [was[0] - area.was.x, was[1] - area.was.y];
                // Never true for an area that is not a circle, whose radius is NaN.
                let is_far =
                    x * x + y * y > SAFETY_FACTOR * (area.radius + area.margin + radius).powi(2);
                if !(area.is_vacant_or_dirty() | is_far) {
                    self.members.prefetch(lanes, area.cast as usize, slot);
                    near.push((index as u32, slot));
                }
            },
        );
    }

    /// Makes a changed body a candidate of the nearby areas that the change can affect.
    #[inline(always)]
    fn pair_changed_body<V: Lanes8>(
        &self,
        lanes: V,
        view: View,
        slot: u32,
        walls_have_heights: bool,
        area_queue: &mut AreaQueue,
    ) {
        let at = slot as usize;
        let kinds = area_queue.changed.kinds[at];
        let toggled = area_queue.changed.layers[at];
        let walk @ [_, now] = view.walk(slot);
        let radius = view.bodies.radii[at];
        let layers = view.bodies.layers[at];
        let swept = Bounds::around(walk, [radius; 4]);
        let has_parts = view.bodies.body_parts(at).is_some();
        let step = (now[0] - walk[0][0]).abs() + (now[1] - walk[0][1]).abs();
        let old =
            Bounds::around([self.body_cache.positions[at]; 2], [self.body_cache.radii[at]; 4]);
        let only_walks = kinds == dirty::WALK && !has_parts;
        let has_walls = !view.walls.is_empty();
        // After a teleport, one AABB around both positions could cover the map.
        let has_teleported = self.body_cache.positions[at] != walk[0];
        let (boxes, count) = if kinds & REPLACED != 0 {
            ([swept; 2], 1)
        } else if has_teleported {
            ([swept, old], 2)
        } else {
            ([swept.union(old); 2], 1)
        };
        for bounds in &boxes[..count] {
            self.tree.overlapping(
                lanes,
                *bounds,
                #[inline(always)]
                |index| {
                    let area = &self.areas[index];
                    let Some(details) = &self.details[area.cast as usize] else { return };
                    let is_relevant =
                        (kinds & area.relevant_changes_with_walls(walls_have_heights) != 0)
                            | toggled.intersects(details.filtered_layers);
                    if area.is_vacant_or_dirty() | !is_relevant {
                        return;
                    }
                    let radius = if area.has(flag::HITS_CENTRES) { 0.0 } else { radius };
                    let is_swept = area.has(flag::SWEPT);
                    let passes = details.layers.passes(layers);
                    let radii =
                        [radius, radius + area.margin, radius + step + area.max_displacement()];
                    let bits = area.overlaps(lanes, details, &area.now, now, radii);
                    // Skip a walker that is on the same side of the edge and of the margin as
                    // before, unless it
                    // may have crossed the area in between, or a wall may now hide it.
                    if only_walks
                        && !(is_swept & (bits & (TOUCHES | NEAR) == NEAR))
                        && !(has_walls & area.has(flag::BLOCKED_BY_WALLS))
                    {
                        let was = self.body_cache.positions[at];
                        let old_bits = area.overlaps(lanes, details, &area.was, was, radii);
                        if (bits ^ old_bits) & (TOUCHES | WITHIN_MARGIN) == 0 {
                            return;
                        }
                    }
                    let state = if has_parts {
                        CandidateState::HasParts
                    } else {
                        CandidateState::of(bits & TOUCHES != 0, bits & WITHIN_MARGIN != 0, passes)
                    };
                    let may_touch = is_swept & passes & (bits & NEAR != 0);
                    // A new body cannot be a member, so it matters only if it may be hit.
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
    /// Tests one position with three radii at once, and returns a bit for each that overlaps the
    /// area placed in `frame`.
    #[inline(always)]
    fn overlaps<V: Lanes8>(
        &self,
        lanes: V,
        details: &Details,
        frame: &Frame,
        [x, y]: [f32; 2],
        [a, b, c]: [f32; 3],
    ) -> u32 {
        let at = [lanes.splat(x), lanes.splat(y)];
        let radii = lanes.load(&[a, b, c * SAFETY_FACTOR, 0.0, 0.0, 0.0, 0.0, 0.0]);
        if self.radius.is_nan() {
            with_kernel!(details.kernel(), |kernel| kernel.hits(frame, at, radii).bits())
        } else {
            Circle { radius: self.radius }.hits(frame, at, radii).bits()
        }
    }
}
