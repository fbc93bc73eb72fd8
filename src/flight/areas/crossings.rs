//! The broad phase from the areas' side: finds the bodies that have crossed an area's edge, because
//! either of them moved.
//!
//! For each area and each body near it, test the old poses and the new ones, and keep the body if
//! the answers differ. The eight areas of a BVH leaf share one query for the nearby bodies.
//!
//! A `group` is a bit mask of the areas in a leaf.

use super::candidate::{Candidate, CandidateState, Pair};
use super::tree::{Bounds, Node};
use super::{Area, Areas, flag};
use crate::crowd::View;
use crate::geometry::SAFETY_FACTOR;
use crate::geometry::kernels::{Circle, Kernel, with_kernel};
use crate::geometry::plane::squared_length;
use crate::geometry::{self, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, Quad, per_lane, set_bits, with_lanes};
use std::ops::Range;

/// How many blocks of bodies fit in one `u64` bit mask.
const BLOCKS_PER_MASK: usize = u64::BITS as usize / BLOCK;
/// A leaf's areas query one by one if their common AABB exceeds twice the sum of their own, plus
/// the ground that this many bodies occupy.
const MAX_WASTED_BODIES: f32 = 256.0;
/// With more nearby blocks than this, it pays to cull the bodies that are deep inside every area.
/// Tuned on the scene `views`.
const MANY_BLOCKS: usize = 24;
/// Fewer leaves take less time than handing them to another thread. Threads speed up the scene
/// `realm` by a factor of 1.1 to 1.3.
#[cfg(feature = "rayon")]
const LEAVES_PER_TASK: usize = 128;
/// Several tasks for each thread let `rayon` balance leaves of uneven cost.
#[cfg(feature = "rayon")]
const TASKS_PER_THREAD: usize = 8;

/// Eight of the bodies near a leaf, at this tick and the last.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Nearby {
    now: [[f32; BLOCK]; 2],
    was: [[f32; BLOCK]; 2],
    /// NaN in a lane without a body.
    radius: [f32; BLOCK],
}

/// One area's results for up to 64 nearby bodies, a bit for each.
#[derive(Clone, Copy, Default)]
struct CrossingMasks {
    candidates: u64,
    touched: u64,
    within_margin: u64,
    may_touch: u64,
    /// The area's lane in its leaf.
    lane: u32,
    first_body: u32,
}

/// The buffers and results of one task.
#[derive(Clone, Default)]
pub(super) struct CrossingScan {
    pub pairs: Vec<Pair>,
    blocks: List,
    /// The bodies near a leaf: their x, y, radii and slots.
    columns: [List; 4],
    nearby: Vec<Nearby>,
    masks: Vec<CrossingMasks>,
}

#[derive(Clone, Copy)]
struct ScanContext<'a> {
    areas: &'a Areas,
    view: View<'a>,
    /// The longest walk of this tick, not counting fast movers.
    drift: f32,
    /// How far beyond an area's AABB a line of sight may reach; `None` without walls.
    sight_margin: Option<f32>,
    /// The areas of the current leaf from which a wall may hide a body.
    near_walls: u8,
    /// Whether stationary areas can be skipped, because the walkers have already queried the BVH.
    only_moved: bool,
}

impl CrossingScan {
    /// Scans every leaf, on several threads if that is allowed and pays.
    pub fn scan_all(
        areas: &Areas,
        view: View,
        scans: &mut Vec<Self>,
        only_moved: bool,
        is_parallel: bool,
    ) {
        let context = ScanContext {
            areas,
            view,
            drift: view.drift(),
            sight_margin: (!view.walls.is_empty())
                .then(|| areas.body_cache.sight_margin() + view.drift()),
            near_walls: 0,
            only_moved,
        };
        let leaves = areas.tree.leaves().len();
        #[cfg(feature = "rayon")]
        if is_parallel && leaves >= 2 * LEAVES_PER_TASK {
            use rayon::prelude::*;
            let tasks =
                (leaves / LEAVES_PER_TASK).min(TASKS_PER_THREAD * rayon::current_num_threads());
            scans.resize_with(tasks.max(scans.len()), Self::default);
            let run = |(task, scan): (usize, &mut Self)| {
                scan.run(context, leaves * task / tasks..leaves * (task + 1) / tasks)
            };
            return scans[..tasks].par_iter_mut().enumerate().for_each(run);
        }
        let _ = is_parallel;
        scans.resize_with(scans.len().max(1), Self::default);
        scans[0].run(context, 0..leaves);
    }

    fn run(&mut self, context: ScanContext, leaves: Range<usize>) {
        with_lanes!(context.view.cpu, |lanes| for leaf in leaves {
            let node = &context.areas.tree.leaves()[leaf];
            let areas = &context.areas.areas[leaf * BLOCK..];
            let areas = &areas[..areas.len().min(BLOCK)];
            let needs_scan = |area: &Area| {
                !area.is_vacant_or_dirty()
                    && (!context.only_moved || area.max_displacement() != 0.0)
            };
            let mut remaining =
                areas.iter().rfold(0_u8, |bits, area| bits << 1 | u8::from(needs_scan(area)));
            let (mut bounds, is_compact) = compact_bounds(lanes, context, node, remaining);
            let context = ScanContext {
                near_walls: near_walls(lanes, context, node, areas, remaining, bounds),
                ..context
            };
            while remaining != 0 {
                // The whole leaf at once, or else its lowest remaining area.
                let group =
                    if is_compact { remaining } else { remaining & remaining.wrapping_neg() };
                if !is_compact {
                    bounds = node.get(group.trailing_zeros() as usize % BLOCK);
                }
                self.scan_group(lanes, context, areas, group, bounds);
                remaining &= !group;
            }
        });
        self.drop_wrong_layers(context);
    }

    /// Applies the layer filters in a separate pass, so that the cache misses overlap.
    fn drop_wrong_layers(&mut self, context: ScanContext) {
        let (pairs, layers) = (&mut self.pairs[..], &context.view.bodies.layers[..]);
        let details = &context.areas.details[..];
        let mut kept = 0;
        for at in 0..pairs.len() {
            let pair @ (cast, candidate) = pairs[at];
            let layers = layers[candidate.slot() as usize];
            pairs[kept] = pair;
            kept += usize::from(
                details[cast as usize].as_ref().is_some_and(|it| it.layers.passes(layers)),
            );
        }
        self.pairs.truncate(kept);
    }

    /// Adds the pairs for the areas in `group`, all of which lie within `bounds`.
    #[inline(always)]
    fn scan_group<V: Lanes8>(
        &mut self,
        lanes: V,
        context: ScanContext,
        areas: &[Area],
        group: u8,
        bounds: Bounds,
    ) {
        let (len, has_parts) = self.gather(lanes, context, areas, group, bounds);
        let nearby = &self.nearby[..len.div_ceil(BLOCK)];
        let room = BLOCK * nearby.len().div_ceil(BLOCKS_PER_MASK) + 1;
        self.masks.resize(self.masks.len().max(room), CrossingMasks::default());
        let mut found = 0;
        for lane in set_bits(group) {
            let area = &areas[lane];
            let masks = &mut self.masks[found..];
            found += if !area.radius.is_nan() {
                compare(lanes, Circle { radius: area.radius }, context, area, lane, nearby, masks)
            } else if let Some(details) = &context.areas.details[area.cast as usize] {
                with_kernel!(details.kernel(), |kernel| compare(
                    lanes, kernel, context, area, lane, nearby, masks
                ))
            } else {
                0
            };
        }
        let slots = &self.columns[3][..];
        let bodies = &context.view.bodies;
        for mask in &self.masks[..found] {
            let area = &areas[mask.lane as usize];
            for bit in set_bits(mask.candidates) {
                let index = mask.first_body as usize + bit;
                let has = |bits: u64| bits >> bit & 1 != 0;
                let slot = slots[index];
                let may_touch = has(mask.may_touch)
                    && path_may_touch(area, &nearby[index / BLOCK], index % BLOCK);
                // A body that only came near is still outside, and is no candidate.
                let is_candidate =
                    may_touch | !has(mask.may_touch) | has(mask.touched) | (area.margin > 0.0);

                let state = CandidateState::of(has(mask.touched), has(mask.within_margin), true);
                // Push and then undo, to avoid a branch.
                self.pairs.push((area.cast, Candidate::new(slot, state, may_touch)));
                let is_dropped =
                    !is_candidate || has_parts && bodies.body_parts(slot as usize).is_some();
                self.pairs.truncate(self.pairs.len() - usize::from(is_dropped));
            }
        }
        if has_parts {
            self.add_bodies_with_parts(context, areas, group);
        }
    }

    /// Fills `nearby` with the bodies that may have crossed an edge. Returns their count, and
    /// whether any may have parts.
    #[inline(always)]
    fn gather<V: Lanes8>(
        &mut self,
        lanes: V,
        context: ScanContext,
        areas: &[Area],
        group: u8,
        bounds: Bounds,
    ) -> (usize, bool) {
        let view = context.view;
        let [width, height] = bounds.size();
        let half = [width / 2.0 + context.drift, height / 2.0 + context.drift];
        let [x, y] = [bounds.low[0] + width / 2.0, bounds.low[1] + height / 2.0];
        let half = half.map(|half| half + 4.0 * f32::EPSILON * (x.abs() + y.abs() + half));
        let frame = Frame { x, y, ..Frame::IDENTITY };
        let envelope = Envelope { centre: [0.0; 2], half, rounding: 0.0 };
        let extents = Quad::from([half[0], half[1], half[0], half[1]]);
        self.blocks.clear();
        let has_parts = view.index.find_blocks(
            lanes,
            geometry::Aabb { extents, origin: [x, y] },
            &|| (frame, envelope),
            &mut self.blocks,
        );
        let [inner, outer] = if self.blocks.len() > MANY_BLOCKS && !has_parts {
            annulus_of_edges(context, areas, group, [x, y])
        } else {
            [0.0, f32::INFINITY]
        };

        let room = BLOCK * (self.blocks.len() + 1);
        let [xs, ys, radii, slots] = self.columns.each_mut().map(|column| column.room(0, room));
        let blocks = view.index.blocks();
        let positions = view.positions_by_slot();
        let mut len = 0;
        if view.index.is_large() {
            self.blocks.iter().for_each(|&block| blocks.prefetch(lanes, block));
        }
        for &block in self.blocks.iter() {
            let block = blocks.get(block);
            let block_slots = lanes.ints(block.slot);
            let radius = lanes.load(&block.radius);
            let at = match positions {
                None => [lanes.load(&block.x), lanes.load(&block.y)],
                Some(positions) => lanes.fetch(positions, block_slots),
            };
            let offset = [at[0] - x, at[1] - y];
            let reach = radius * SAFETY_FACTOR;
            let in_box = offset[0].abs().le(reach + half[0]) & offset[1].abs().le(reach + half[1]);
            let mut bits = in_box.bits() as u8;
            if outer < f32::INFINITY {
                let squared = squared_length(offset);
                bits &=
                    (squared.ge(inner * inner) & squared.le((reach + outer).square())).bits() as u8;
            }
            xs[len..len + BLOCK].copy_from_slice(&at[0].to_ints().pack(bits));
            ys[len..len + BLOCK].copy_from_slice(&at[1].to_ints().pack(bits));
            radii[len..len + BLOCK].copy_from_slice(&radius.to_ints().pack(bits));
            slots[len..len + BLOCK].copy_from_slice(&block_slots.pack(bits));
            len += bits.count_ones() as usize;
        }
        radii[len..len + BLOCK].fill(f32::NAN.to_bits());
        slots[len..len + BLOCK].fill(0);

        let count = len.div_ceil(BLOCK);
        self.nearby.resize(self.nearby.len().max(count), Nearby::default());
        for (nearby, first) in self.nearby[..count].iter_mut().zip((0..).step_by(BLOCK)) {
            let floats = |column: &[u32]| {
                per_lane(|lane| f32::from_bits(column[first..first + BLOCK][lane]))
            };
            let was = lanes.fetch(
                &context.areas.body_cache.positions,
                lanes.ints(per_lane(|lane| slots[first..first + BLOCK][lane])),
            );
            *nearby = Nearby {
                now: [floats(xs), floats(ys)],
                was: [was[0].to_array(), was[1].to_array()],
                radius: floats(radii),
            };
        }
        self.columns[3].set_len(len);
        (len, has_parts)
    }

    /// Makes every nearby body with parts a candidate: its parts may enter or leave while its
    /// bounding disc stays inside.
    #[cold]
    fn add_bodies_with_parts(&mut self, context: ScanContext, areas: &[Area], group: u8) {
        for &slot in self.columns[3].iter().filter(|&&slot| context.view.body_parts(slot).is_some())
        {
            for area in set_bits(group).map(|lane| &areas[lane]) {
                self.pairs.push((
                    area.cast,
                    Candidate::new(slot, CandidateState::HasParts, area.has(flag::SWEPT)),
                ));
            }
        }
    }
}

/// The AABB around a group of areas, and whether it is tight enough for them to share a query.
#[inline(always)]
fn compact_bounds<V: Lanes8>(
    lanes: V,
    context: ScanContext,
    node: &Node,
    group: u8,
) -> (Bounds, bool) {
    let surface = |bounds: Bounds| bounds.size()[0] * bounds.size()[1];
    // Leaving out the skipped areas pays only when most areas are stationary.
    let (all, summed_surface) = if context.only_moved {
        set_bits(group)
            .map(|lane| node.get(lane))
            .fold((Bounds::EMPTY, 0.0), |(all, summed_surface), it| {
                (all.union(it), summed_surface + surface(it))
            })
    } else {
        (node.bounds(), node.surface(lanes))
    };
    (
        all,
        surface(all)
            <= 2.0 * summed_surface + MAX_WASTED_BODIES * context.view.index.area_per_body(),
    )
}

/// The areas of `group` that walls block and that have a wall nearby. All lie within `bounds`.
#[inline(always)]
fn near_walls<V: Lanes8>(
    lanes: V,
    context: ScanContext,
    node: &Node,
    areas: &[Area],
    group: u8,
    bounds: Bounds,
) -> u8 {
    let Some(sight_margin) = context.sight_margin.filter(|_| group != 0) else { return 0 };
    let corners = |Bounds { low, high }| {
        let Bounds { low, high } = Bounds::around([low, high], [sight_margin; 4]);
        [low, high]
    };
    let mut near_walls = 0;
    if context.view.walls.any_within(lanes, corners(bounds)) {
        for lane in set_bits(group).filter(|&lane| areas[lane].has(flag::BLOCKED_BY_WALLS)) {
            near_walls |=
                u8::from(context.view.walls.any_within(lanes, corners(node.get(lane)))) << lane;
        }
    }
    near_walls
}

/// The inner and outer radius of a ring around `[x, y]` that holds the edges of all these areas,
/// padded for this tick's movement.
#[inline(always)]
fn annulus_of_edges(context: ScanContext, areas: &[Area], group: u8, [x, y]: [f32; 2]) -> [f32; 2] {
    let mut inner = f32::INFINITY;
    let mut outer = 0.0_f32;
    for (lane, area) in set_bits(group).map(|lane| (lane, &areas[lane])) {
        if area.radius.is_nan() {
            return [0.0, f32::INFINITY];
        }
        let max_offset = ((area.now.x - x).powi(2) + (area.now.y - y).powi(2)).sqrt()
            + area.max_displacement()
            + context.drift;
        let is_near_wall = context.near_walls >> lane & 1 != 0;
        inner = inner.min(if is_near_wall {
            0.0
        } else {
            0.999 * area.radius - SAFETY_FACTOR * max_offset
        });
        outer = outer.max(SAFETY_FACTOR * (area.radius + area.margin + max_offset));
    }
    [inner.max(0.0), outer]
}

/// Tests one area against the nearby bodies at both ticks. Writes the masks that have candidates,
/// and returns how many.
#[inline(always)]
fn compare<V: Lanes8, K: Kernel>(
    lanes: V,
    kernel: K,
    context: ScanContext,
    area: &Area,
    lane: usize,
    nearby: &[Nearby],
    masks: &mut [CrossingMasks],
) -> usize {
    let mut found = 0;
    for (bodies, word) in nearby.chunks(BLOCKS_PER_MASK).zip(0..) {
        let [was_touched, touched] = touches(lanes, kernel, area, bodies, 0.0);
        let mut mask = CrossingMasks {
            candidates: was_touched ^ touched,
            touched,
            within_margin: touched,
            may_touch: 0,
            lane: lane as u32,
            first_body: word * u64::BITS,
        };
        if area.margin > 0.0 {
            let [was_within, within] = touches(lanes, kernel, area, bodies, area.margin);
            mask.candidates = touched & !was_touched | was_within & !within;
            mask.within_margin = within;
        }
        if area.has(flag::SWEPT) {
            let [was_near, near] = touches(
                lanes,
                kernel,
                area,
                bodies,
                SAFETY_FACTOR * (context.drift + area.max_displacement()),
            );
            mask.may_touch = was_near & near & !was_touched;
            mask.candidates |= mask.may_touch;
        }
        // A line of sight may change whenever either end has moved.
        if context.near_walls >> lane & 1 != 0 {
            mask.candidates |= mask.within_margin
                & if area.max_displacement() > 0.0 { u64::MAX } else { walkers(lanes, bodies) };
        }
        masks[found] = mask;
        found += usize::from(mask.candidates != 0);
    }
    found
}

/// Masks of the bodies that overlapped the area at the last tick, and that overlap it now, with
/// `padding` added to their radii.
#[inline(always)]
fn touches<V: Lanes8, K: Kernel>(
    lanes: V,
    kernel: K,
    area: &Area,
    bodies: &[Nearby],
    padding: f32,
) -> [u64; 2] {
    let radius_factor = if area.has(flag::HITS_CENTRES) { 0.0 } else { 1.0 };
    let mut bits = [0_u64; 2];
    let is_unchanged = (radius_factor == 1.0) & (padding == 0.0);
    for Nearby { now, was, radius } in bodies.iter().rev() {
        let radius = lanes.load(radius);
        let radius = if is_unchanged { radius } else { radius * radius_factor + padding };
        let was = kernel.hits(&area.was, [lanes.load(&was[0]), lanes.load(&was[1])], radius);
        let is = kernel.hits(&area.now, [lanes.load(&now[0]), lanes.load(&now[1])], radius);
        bits = [bits[0] << BLOCK | u64::from(was.bits()), bits[1] << BLOCK | u64::from(is.bits())];
    }
    bits
}

/// A mask of the bodies that have moved.
#[inline(always)]
fn walkers<V: Lanes8>(lanes: V, bodies: &[Nearby]) -> u64 {
    let mut bits = 0;
    for Nearby { now, was, .. } in bodies.iter().rev() {
        let stands = lanes.load(&now[0]).eq(lanes.load(&was[0]))
            & lanes.load(&now[1]).eq(lanes.load(&was[1]));
        bits = bits << BLOCK | u64::from((!stands).bits() as u8);
    }
    bits
}

/// Whether a body's path relative to an area may touch it. Only circles that do not orbit are
/// tested; all else may touch.
#[inline(always)]
fn path_may_touch(area: &Area, bodies: &Nearby, lane: usize) -> bool {
    let from = [bodies.was[0][lane] - area.was.x, bodies.was[1][lane] - area.was.y];
    let travel =
        [bodies.now[0][lane] - area.now.x - from[0], bodies.now[1][lane] - area.now.y - from[1]];
    let fraction = -(from[0] * travel[0] + from[1] * travel[1])
        / (travel[0] * travel[0] + travel[1] * travel[1]).max(f32::MIN_POSITIVE);
    let [x, y] = [0, 1].map(|axis| from[axis] + travel[axis] * fraction.clamp(0.0, 1.0));
    /// Covers the rounding here and the sweep's slack.
    const PADDING: f32 = 1.0002;
    let reach = PADDING * (area.radius + bodies.radius[lane]);
    area.radius.is_nan() | area.has(flag::ORBITS) | (x * x + y * y <= reach * reach)
}
