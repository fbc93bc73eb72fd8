//! The bodies that have walked across the edge of an area, or that its edge has moved across.
//!
//! In plain words: for each area, and each body near it, test the body where both were and where both
//! are, and keep it if the answers differ. The eight areas of a leaf share the search for those bodies.

use super::candidate::{Candidate, CandidateState, Pair};
use super::tree::{Bounds, Node};
use super::{Area, Areas, flag};
use crate::crowd::View;
use crate::geometry::kernels::{Circle, Kernel, with_kernel};
use crate::geometry::plane::squared_length;
use crate::geometry::{self, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, Quad, per_lane, set_bits, with_lanes};
use std::ops::Range;

/// So many blocks of bodies share a word of bits.
const WORD: usize = u64::BITS as usize / BLOCK;
/// Areas whose common box is larger than twice theirs, and the ground of so many bodies, search alone.
const MAX_WASTED_BODIES: f32 = 256.0;
/// With more blocks of bodies around them, it pays to drop those deep inside all areas. Set by `views`.
const MANY_BLOCKS: usize = 24;
/// Fewer leaves take less time than handing them to another thread.
#[cfg(feature = "rayon")]
const LEAVES_PER_TASK: usize = 128;

/// Eight of the bodies near a leaf.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Nearby {
    now: [[f32; BLOCK]; 2],
    was: [[f32; BLOCK]; 2],
    /// NaN in a lane without a body.
    radius: [f32; BLOCK],
}

/// A bit for each of 64 bodies near an area.
#[derive(Clone, Copy, Default)]
struct Finding {
    candidates: u64,
    touched: u64,
    within_margin: u64,
    may_touch: u64,
    lane: u32,
    first_body: u32,
}

/// The buffers of one thread, and what it has found.
#[derive(Clone, Default)]
pub(super) struct CrossingScan {
    pub pairs: Vec<Pair>,
    blocks: List,
    /// The bodies near a leaf: their x, y, radii and slots.
    columns: [List; 4],
    nearby: Vec<Nearby>,
    findings: Vec<Finding>,
}

#[derive(Clone, Copy)]
struct ScanContext<'a> {
    areas: &'a Areas,
    view: View<'a>,
    /// How far a body has walked, fast movers aside.
    drift: f32,
    /// How far beyond an area's box a line of sight may go; `None` without walls.
    sight_margin: Option<f32>,
    /// A bit for each area of the leaf in hand that a wall may hide a body from.
    walled: u8,
    /// Whether areas at rest need not look, since the walkers have found them.
    only_moved: bool,
}

impl CrossingScan {
    pub fn all(
        areas: &Areas,
        view: View,
        scans: &mut Vec<Self>,
        [only_moved, is_parallel]: [bool; 2],
    ) {
        let context = ScanContext {
            areas,
            view,
            drift: view.drift(),
            sight_margin: (!view.walls.is_empty())
                .then(|| areas.body_cache.sight_margin() + view.drift()),
            walled: 0,
            only_moved,
        };
        let leaves = areas.tree.leaves().len();
        #[cfg(feature = "rayon")]
        if is_parallel && leaves >= 2 * LEAVES_PER_TASK {
            use rayon::prelude::*;
            let tasks = (leaves / LEAVES_PER_TASK).min(8 * rayon::current_num_threads());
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
            let looks =
                |area: &Area| !area.is_idle() && (!context.only_moved || area.step() != 0.0);
            let mut waiting =
                areas.iter().rfold(0_u8, |bits, area| bits << 1 | u8::from(looks(area)));
            let (mut bounds, is_compact) = compact_bounds(lanes, context, node, waiting);
            let context = ScanContext {
                walled: walled(lanes, context, node, (areas, waiting), bounds),
                ..context
            };
            while waiting != 0 {
                let group = if is_compact { waiting } else { waiting & waiting.wrapping_neg() };
                if !is_compact {
                    bounds = node.get(group.trailing_zeros() as usize % BLOCK);
                }
                self.look_around(lanes, context, (areas, group), bounds);
                waiting &= !group;
            }
        });
        self.drop_wrong_layers(context);
    }

    /// In a loop of its own, in which the cache misses overlap.
    fn drop_wrong_layers(&mut self, context: ScanContext) {
        let mut kept = 0;
        for at in 0..self.pairs.len() {
            let pair @ (cast, candidate) = self.pairs[at];
            let layers = context.view.bodies.layers[candidate.slot() as usize];
            self.pairs[kept] = pair;
            kept += usize::from(
                context.areas.details[cast as usize]
                    .as_ref()
                    .is_some_and(|it| it.layers.passes(layers)),
            );
        }
        self.pairs.truncate(kept);
    }

    /// For the areas of a leaf whose bits are set.
    #[inline(always)]
    fn look_around<V: Lanes8>(
        &mut self,
        lanes: V,
        context: ScanContext,
        (areas, group): (&[Area], u8),
        bounds: Bounds,
    ) {
        let (len, has_parts) = self.gather(lanes, context, (areas, group), bounds);
        let nearby = &self.nearby[..len.div_ceil(BLOCK)];
        let room = BLOCK * nearby.len().div_ceil(WORD) + 1;
        self.findings.resize(self.findings.len().max(room), Finding::default());
        let mut found = 0;
        for lane in set_bits(group) {
            let (area, findings) = (&areas[lane], &mut self.findings[found..]);
            found += if !area.radius.is_nan() {
                compare(
                    lanes,
                    Circle { radius: area.radius },
                    context,
                    (area, lane),
                    nearby,
                    findings,
                )
            } else if let Some(details) = &context.areas.details[area.cast as usize] {
                with_kernel!(details.kernel(), |kernel| compare(
                    lanes,
                    kernel,
                    context,
                    (area, lane),
                    nearby,
                    findings
                ))
            } else {
                0
            };
        }
        let (slots, bodies) = (&self.columns[3][..], &context.view.bodies);
        for finding in &self.findings[..found] {
            let area = &areas[finding.lane as usize];

            for bit in set_bits(finding.candidates) {
                let (place, has) =
                    (finding.first_body as usize + bit, |bits: u64| bits >> bit & 1 != 0);
                let slot = slots[place];
                let may_touch = has(finding.may_touch)
                    && passes_near(area, &nearby[place / BLOCK], place % BLOCK);
                // One that only came near is outside, as it was.
                let is_news = may_touch
                    | !has(finding.may_touch)
                    | has(finding.touched)
                    | (area.margin > 0.0);

                let state =
                    CandidateState::of(has(finding.touched), has(finding.within_margin), true);
                self.pairs.push((area.cast, Candidate::new(slot, state, may_touch)));
                self.pairs.truncate(
                    self.pairs.len()
                        - usize::from(
                            !is_news || has_parts && bodies.body_parts(slot as usize).is_some(),
                        ),
                );
            }
        }
        if has_parts {
            self.add_bodies_with_parts(context, (areas, group));
        }
    }

    /// Lines up the bodies that may have crossed, and says how many, and whether any may have parts.
    #[inline(always)]
    fn gather<V: Lanes8>(
        &mut self,
        lanes: V,
        context: ScanContext,
        (areas, group): (&[Area], u8),
        bounds: Bounds,
    ) -> (usize, bool) {
        let (view, [width, height]) = (context.view, bounds.size());
        let half = [width / 2.0 + context.drift, height / 2.0 + context.drift];
        let [x, y] = [bounds.low[0] + width / 2.0, bounds.low[1] + height / 2.0];
        let half = half.map(|half| half + 4.0 * f32::EPSILON * (x.abs() + y.abs() + half));
        let (frame, envelope) =
            (Frame { x, y, ..Frame::IDENTITY }, Envelope { centre: [0.0; 2], half, rounding: 0.0 });
        let extents = Quad::from([half[0], half[1], half[0], half[1]]);
        self.blocks.clear();
        let has_parts = view.index.find_blocks(
            lanes,
            geometry::Aabb { extents, origin: [x, y] },
            &|| (frame, envelope),
            &mut self.blocks,
        );
        let [core, rim] = match self.blocks.len() > MANY_BLOCKS && !has_parts {
            true => ring_of_edges(context, (areas, group), [x, y]),
            false => [0.0, f32::INFINITY],
        };

        let room = BLOCK * (self.blocks.len() + 1);
        let [xs, ys, radii, slots] = self.columns.each_mut().map(|column| column.room(0, room));
        let (blocks, positions, mut len) = (view.index.blocks(), view.positions_by_slot(), 0);
        if view.index.is_large() {
            self.blocks.iter().for_each(|&block| blocks.prefetch(lanes, block));
        }
        for &block in self.blocks.iter() {
            let block = blocks.get(block);
            let (own_slots, radius) = (lanes.ints(block.slot), lanes.load(&block.radius));
            let at = match positions {
                None => [lanes.load(&block.x), lanes.load(&block.y)],
                Some(positions) => lanes.fetch(positions, own_slots),
            };
            let (offset, reach) = ([at[0] - x, at[1] - y], radius * 1.001);
            let in_box = offset[0].abs().le(reach + half[0]) & offset[1].abs().le(reach + half[1]);
            let mut bits = in_box.bits() as u8;
            if rim < f32::INFINITY {
                let squared = squared_length(offset);
                bits &= (squared.ge(core * core) & squared.le((reach + rim).square())).bits() as u8;
            }
            xs[len..len + BLOCK].copy_from_slice(&at[0].to_ints().pack(bits));
            ys[len..len + BLOCK].copy_from_slice(&at[1].to_ints().pack(bits));
            radii[len..len + BLOCK].copy_from_slice(&radius.to_ints().pack(bits));
            slots[len..len + BLOCK].copy_from_slice(&own_slots.pack(bits));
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

    /// Which of its discs is touched may change although the one around them all stays inside.
    #[cold]
    fn add_bodies_with_parts(&mut self, context: ScanContext, (areas, group): (&[Area], u8)) {
        for &slot in self.columns[3].iter().filter(|&&slot| context.view.body_parts(slot).is_some())
        {
            for area in set_bits(group).map(|lane| &areas[lane]) {
                self.pairs.push((
                    area.cast,
                    Candidate::new(slot, CandidateState::Unsure, area.has(flag::SWEPT)),
                ));
            }
        }
    }
}

/// The box around some areas of a leaf, and whether it is small enough for them to share a search.
#[inline(always)]
fn compact_bounds<V: Lanes8>(
    lanes: V,
    context: ScanContext,
    node: &Node,
    group: u8,
) -> (Bounds, bool) {
    let surface = |bounds: Bounds| bounds.size()[0] * bounds.size()[1];
    // Unless most are at rest, it does not pay to leave out those that do not look.
    let (all, own) = match context.only_moved {
        false => (node.bounds(), node.surface(lanes)),
        true => set_bits(group)
            .map(|lane| node.get(lane))
            .fold((Bounds::EMPTY, 0.0), |(all, own), it| (all.union(it), own + surface(it))),
    };
    (all, surface(all) <= 2.0 * own + MAX_WASTED_BODIES * context.view.index.area_per_body())
}

/// Those of some areas, all within `bounds`, that mind walls and have one near.
#[inline(always)]
fn walled<V: Lanes8>(
    lanes: V,
    context: ScanContext,
    node: &Node,
    (areas, group): (&[Area], u8),
    bounds: Bounds,
) -> u8 {
    let Some(sight_margin) = context.sight_margin.filter(|_| group != 0) else { return 0 };
    let corners = |Bounds { low, high }| {
        let Bounds { low, high } = Bounds::around([low, high], [sight_margin; 4]);
        [low, high]
    };
    let mut walled = 0;
    if context.view.walls.any_within(lanes, corners(bounds)) {
        for lane in set_bits(group).filter(|&lane| areas[lane].has(flag::BLOCKED_BY_WALLS)) {
            walled |=
                u8::from(context.view.walls.any_within(lanes, corners(node.get(lane)))) << lane;
        }
    }
    walled
}

/// The distances from a point between which the edges of these areas lie, walks included.
#[inline(always)]
fn ring_of_edges(
    context: ScanContext,
    (areas, group): (&[Area], u8),
    [x, y]: [f32; 2],
) -> [f32; 2] {
    let (mut core, mut rim) = (f32::INFINITY, 0.0_f32);
    for (lane, area) in set_bits(group).map(|lane| (lane, &areas[lane])) {
        if area.radius.is_nan() {
            return [0.0, f32::INFINITY];
        }
        let off = ((area.now.x - x).powi(2) + (area.now.y - y).powi(2)).sqrt()
            + area.step()
            + context.drift;
        let sees = context.walled >> lane & 1 != 0;
        core = core.min(if sees { 0.0 } else { 0.999 * area.radius - 1.001 * off });
        rim = rim.max(1.001 * (area.radius + area.margin + off));
    }
    [core.max(0.0), rim]
}

/// Writes what one area finds among the bodies near it, and returns how many words have candidates.
#[inline(always)]
fn compare<V: Lanes8, K: Kernel>(
    lanes: V,
    kernel: K,
    context: ScanContext,
    (area, lane): (&Area, usize),
    nearby: &[Nearby],
    findings: &mut [Finding],
) -> usize {
    let mut found = 0;
    for (bodies, word) in nearby.chunks(WORD).zip(0..) {
        let [was_touched, touched] = touches(lanes, kernel, area, bodies, 0.0);
        let mut finding = Finding {
            candidates: was_touched ^ touched,
            touched,
            within_margin: touched,
            may_touch: 0,
            lane: lane as u32,
            first_body: word * u64::BITS,
        };
        if area.margin > 0.0 {
            let [was_within, within] = touches(lanes, kernel, area, bodies, area.margin);
            (finding.candidates, finding.within_margin) =
                (touched & !was_touched | was_within & !within, within);
        }
        if area.has(flag::SWEPT) {
            let [was_near, near] =
                touches(lanes, kernel, area, bodies, 1.001 * (context.drift + area.step()));
            finding.may_touch = was_near & near & !was_touched;
            finding.candidates |= finding.may_touch;
        }
        // Sight may change wherever either end has moved.
        if context.walled >> lane & 1 != 0 {
            finding.candidates |= finding.within_margin
                & if area.step() > 0.0 { u64::MAX } else { walkers(lanes, bodies) };
        }
        findings[found] = finding;
        found += usize::from(finding.candidates != 0);
    }
    found
}

/// Which bodies an area touched at the last tick, and which it touches, if each were wider by so much.
#[inline(always)]
fn touches<V: Lanes8, K: Kernel>(
    lanes: V,
    kernel: K,
    area: &Area,
    bodies: &[Nearby],
    wider: f32,
) -> [u64; 2] {
    let (fraction, mut bits) = (if area.has(flag::HITS_CENTRES) { 0.0 } else { 1.0 }, [0_u64; 2]);
    let is_as_given = (fraction == 1.0) & (wider == 0.0);
    for Nearby { now, was, radius } in bodies.iter().rev() {
        let radius = lanes.load(radius);
        let radius = if is_as_given { radius } else { radius * fraction + wider };
        let was = kernel.hits(&area.was, [lanes.load(&was[0]), lanes.load(&was[1])], radius);
        let is = kernel.hits(&area.now, [lanes.load(&now[0]), lanes.load(&now[1])], radius);
        bits = [bits[0] << BLOCK | u64::from(was.bits()), bits[1] << BLOCK | u64::from(is.bits())];
    }
    bits
}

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

/// Whether a body's way, as an area sees it, may touch the area. Only that of a circle is worked out.
#[inline(always)]
fn passes_near(area: &Area, bodies: &Nearby, lane: usize) -> bool {
    let from = [bodies.was[0][lane] - area.was.x, bodies.was[1][lane] - area.was.y];
    let way =
        [bodies.now[0][lane] - area.now.x - from[0], bodies.now[1][lane] - area.now.y - from[1]];
    let fraction = -(from[0] * way[0] + from[1] * way[1])
        / (way[0] * way[0] + way[1] * way[1]).max(f32::MIN_POSITIVE);
    let [x, y] = [0, 1].map(|axis| from[axis] + way[axis] * fraction.clamp(0.0, 1.0));
    let reach = 1.0002 * (area.radius + bodies.radius[lane]);
    area.radius.is_nan() | area.has(flag::ORBITS) | (x * x + y * y <= reach * reach)
}
