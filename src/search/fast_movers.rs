//! Fast movers: bodies that have moved too far for a grown AABB to find them.
//!
//! The index holds the current positions, so a query about an earlier moment grows its AABB by
//! [`View::drift`]. One dash across the map must not grow every query, so such bodies are kept
//! apart: the current tick's here, and those of past ticks in the history's own index.

use super::Probe;
use crate::crowd::View;
use crate::geometry::kernels::Kernel;
use crate::geometry::plane::{squared_length, turned};
use crate::geometry::{Envelope, SLACK};
use crate::list::List;
use crate::simd::{BLOCK, Flags, Ints, Lanes, Lanes8, set_bits, with_lanes};

/// The fast movers of the current tick, in SIMD blocks.
#[derive(Clone, Debug, Default)]
pub(crate) struct FastMovers {
    blocks: Vec<MoveBlock>,
    /// Scratch for the lookup in the history's index.
    past_blocks: List,
}

#[derive(Clone, Copy, Debug)]
struct MoveBlock {
    from: [[f32; BLOCK]; 2],
    delta: [[f32; BLOCK]; 2],
    /// Padded for the rounding error of a long move.
    radius: [f32; BLOCK],
    slots: [u32; BLOCK],
}

impl FastMovers {
    /// Copies the current tick's fast movers from the crowd.
    pub fn load(&mut self, view: View) {
        let view = view.with_ticks_back(0);
        self.blocks.clear();
        let bounds = view.previous.move_bounds(view.index.lattice());
        for (index, slot) in view.previous.fast_movers(bounds).enumerate() {
            if index % BLOCK == 0 {
                let (from, delta, slots) = Default::default();
                self.blocks.push(MoveBlock { from, delta, radius: [f32::NAN; _], slots });
            }
            let block = &mut self.blocks[index / BLOCK];
            let lane = index % BLOCK;
            let [before, now] = view.walk(slot);
            let delta = [now[0] - before[0], now[1] - before[1]];
            for axis in 0..2 {
                block.from[axis][lane] = before[axis];
                block.delta[axis][lane] = delta[axis];
            }
            let radius = view.radius(slot);
            block.radius[lane] = radius + 10.0 * SLACK * (delta[0].abs() + delta[1].abs() + radius);
            block.slots[lane] = slot;
        }
    }

    /// Whether the current tick has no fast movers.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Adds to `found[start..]` the fast movers that pass a probe's filter and may have touched it
    /// in the view's tick, without duplicates.
    pub fn add_near(&mut self, view: View, probe: &Probe, found: &mut List, start: usize) {
        let len = found.len();
        if view.has_current_fast_movers() {
            self.add_current(view, probe, found);
        }
        self.add_past(view, probe, found);
        found.retain_from(len, |slot| {
            view.bodies.radii[slot as usize] >= 0.0 && probe.filter.admits_slot(view, slot)
        });
        if found.len() > len {
            found.sort_and_dedup_from(start);
        }
    }

    /// Tests each move, as a capsule, against a circle around the probe.
    fn add_current(&self, view: View, &Probe { frame, envelope, .. }: &Probe, found: &mut List) {
        let Envelope { centre, half, rounding } = envelope;
        let [x, y] = turned(centre.map(f64::from), frame.facing()).map(|value| value as f32);
        let reach = (half[0] + half[1] + rounding) * 1.001;
        with_lanes!(view.cpu, |lanes| for block in &self.blocks {
            let delta = [lanes.load(&block.delta[0]), lanes.load(&block.delta[1])];
            let x = -(lanes.load(&block.from[0]) - frame.x) + x;
            let y = -(lanes.load(&block.from[1]) - frame.y) + y;
            let nearest = (x * delta[0] + y * delta[1]) / squared_length(delta);
            let nearest = Lanes::min(Lanes::max(nearest, 0.0), 1.0);
            let gap = squared_length([x - delta[0] * nearest, y - delta[1] * nearest]);
            let bits = Lanes::le(gap, (lanes.load(&block.radius) + reach).square()).bits() as u8;
            found.push_prefix(lanes.ints(block.slots).pack(bits), bits.count_ones() as usize);
        });
    }

    fn add_past(&mut self, view: View, &Probe { frame, envelope, .. }: &Probe, found: &mut List) {
        let Some((history, _)) = view.past_tick() else { return };
        let past = &history.fast_movers;
        let blocks = &mut self.past_blocks;
        blocks.clear();
        with_lanes!(view.cpu, |lanes| {
            past.index.find_blocks(lanes, envelope.aabb(&frame), &|| (frame, envelope), blocks);
            for block in blocks.iter().map(|&block| past.index.blocks().get(block)) {
                let centres = [lanes.load(&block.x), lanes.load(&block.y)];
                for lane in
                    set_bits(envelope.hits(&frame, centres, lanes.load(&block.radius)).bits())
                {
                    found.push(past.discs.hits[block.slot[lane] as usize].id as u32);
                }
            }
        });
    }
}

impl View<'_> {
    /// Whether the current tick has fast movers that the history does not hold yet.
    #[inline]
    pub(super) fn has_current_fast_movers(self) -> bool {
        self.previous.has_long_walks() && (self.ticks_back == 0 || !self.previous.has_tick_ended)
    }

    #[inline]
    pub(super) fn has_fast_movers(self) -> bool {
        self.has_current_fast_movers()
            || self.past_tick().is_some_and(|(history, _)| history.fast_movers.discs.len() > 0)
    }
}
