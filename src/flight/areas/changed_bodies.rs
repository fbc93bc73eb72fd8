//! The areas around each body that was added, removed or changed, which get it as a candidate.

use super::changes::REPLACED;
use super::tree::Bounds;
use super::turns::{Candidate, Standing, Turns};
use super::{Area, Areas, Details, flag};
use crate::crowd::View;
use crate::crowd::changes::dirty;
use crate::geometry::Frame;
use crate::geometry::kernels::{Circle, Kernel, with_kernel};
use crate::simd::{Eight, Flags, with_lanes};

impl Areas {
    pub(super) fn look_around_changes(&mut self, view: View, turns: &mut Turns) {
        let sees_levels = view.walls.has_bounds();
        let minds = self.minds | dirty::LAYERS | if sees_levels { dirty::ELEVATION } else { 0 };
        let slots = std::mem::take(&mut turns.changed.slots);
        with_lanes!(view.cpu, |lanes| for &slot in &slots {
            let kinds = turns.changed.kinds[slot as usize];
            if kinds & REPLACED != 0 {
                self.look_for_holders(lanes, slot, &mut turns.changed.near_gone);
            }
            if kinds & minds != 0 && view.bodies.radii[slot as usize] >= 0.0 {
                self.look_around(lanes, view, (slot, sees_levels), turns);
            }
        });
        turns.changed.slots = slots;
        for (place, slot) in turns.changed.near_gone.drain(..) {
            let area = &self.areas[place as usize];
            if self.members.remove(area.cast as usize, slot) {
                let gone = Candidate::new(turns.gone.len() as u32, Standing::Gone, false);
                turns.pairs.push((area.cast, gone));
                turns.gone.push(self.seen.member(slot, area.was.origin()));
            }
        }
    }

    /// Lists the areas that may hold a body that was removed, and fetches their members ahead.
    #[inline(always)]
    fn look_for_holders<V: Eight>(&self, lanes: V, slot: u32, near: &mut Vec<(u32, u32)>) {
        let (was, radius) = (self.seen.positions[slot as usize], self.seen.radii[slot as usize]);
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
    fn look_around<V: Eight>(
        &self,
        lanes: V,
        view: View,
        (slot, sees_levels): (u32, bool),
        turns: &mut Turns,
    ) {
        let at = slot as usize;
        let (kinds, flipped) = (turns.changed.kinds[at], turns.changed.layers[at]);
        let (walk @ [_, now], radius, layers) =
            (view.walk(slot), view.bodies.radii[at], view.bodies.layers[at]);
        let (way, has_parts) = (Bounds::around(walk, [radius; 4]), view.bodies.limbs(at).is_some());
        let step = (now[0] - walk[0][0]).abs() + (now[1] - walk[0][1]).abs();
        let old = Bounds::around([self.seen.positions[at]; 2], [self.seen.radii[at]; 4]);
        let (only_walks, has_walls) = (kinds == dirty::WALK && !has_parts, !view.walls.is_empty());
        // After a teleport, a box around both places could cover the map.
        let is_apart = self.seen.positions[at] != walk[0];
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
                    let is_minded = (kinds & area.minded(sees_levels) != 0)
                        | flipped.intersects(details.judged_layers);
                    if area.is_idle() | !is_minded {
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
                        && !(has_walls & area.has(flag::MINDS_WALLS))
                        && (bits
                            ^ area.touches(
                                lanes,
                                details,
                                (&area.was, self.seen.positions[at]),
                                radii,
                            ))
                            & 3
                            == 0
                    {
                        return;
                    }
                    let standing = match has_parts {
                        true => Standing::Unsure,
                        false => Standing::of(bits & 1 != 0, bits & 2 != 0, passes),
                    };
                    let may_touch = is_swept & passes & (bits & 4 != 0);
                    // A new body has nothing to leave.
                    if may_touch
                        | has_parts
                        | (standing == Standing::Inside)
                        | (kinds & REPLACED == 0)
                    {
                        turns.pairs.push((area.cast, Candidate::new(slot, standing, may_touch)));
                    }
                },
            );
        }
    }
}

impl Area {
    /// A bit for each radius with which a body is touched.
    #[inline(always)]
    fn touches<V: Eight>(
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
