//! The inner loop of a bulk move.
//!
//! It validates and writes a group of rows at a time with SIMD, and flags the few that change cell
//! or take a long step. It stops at the first group with a bad row.

use super::index::Lattice;
use super::previous::GROUP;
use super::{Bodies, Handle, PreviousPositions};
use crate::limits;
use crate::list::List;
use crate::simd::{Flags, Lanes8, vectors};
use bytemuck::{must_cast_ref, must_cast_slice};

type Positions = [[f32; 2]; GROUP];
type Coordinates = [f32; 2 * GROUP];

/// Scratch for a bulk move.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    pub flags: Vec<u32>,
    pub flagged_slots: List,
}

/// Writes groups of rows into a range of slots.
pub(super) struct Writer<'a> {
    pub handles: &'a [[Handle; GROUP]],
    pub targets: &'a [Positions],
    /// For each group, a bit for each coordinate that has changed cell or taken a long step.
    pub flags: &'a mut [u32],
    /// The slot at which the three columns below start.
    pub first_slot: usize,
    pub slot_handles: &'a [Handle],
    pub positions: &'a mut [[f32; 2]],
    pub before: Option<&'a [[f32; 2]]>,
    /// Empty if previous positions are not tracked, or if the caller sets the dirty flags itself.
    pub dirty: &'a mut [u8],
    pub short_step_limit: f32,
    pub lattice: Lattice,
}

impl<'a> Writer<'a> {
    /// A writer over all slots. Rows after the last whole group are left out.
    pub fn new(
        handles: &'a [Handle],
        targets: &'a [[f32; 2]],
        flags: &'a mut Vec<u32>,
        bodies: &'a mut Bodies,
        previous: &'a mut PreviousPositions,
        lattice: Lattice,
    ) -> Self {
        let groups = handles.len() / GROUP;
        flags.resize(groups.max(flags.len()), 0);
        Self {
            handles: handles.as_chunks().0,
            targets: targets.as_chunks().0,
            flags: &mut flags[..groups],
            first_slot: 0,
            slot_handles: &bodies.handles,
            positions: &mut bodies.positions,
            before: previous.is_tracked.then_some(&previous.before),
            dirty: &mut previous.dirty,
            short_step_limit: previous.short_step_limit,
            lattice,
        }
    }

    /// Returns how many groups were written before a bad one, and the longest class-0 step in them.
    #[inline(always)]
    pub fn run<V: Lanes8>(self, lanes: V) -> (usize, f32) {
        let Self { first_slot, slot_handles, positions, before, dirty, short_step_limit, .. } =
            self;
        let scales: Positions = [self.lattice.scale; GROUP];
        let mut check =
            GroupCheck { scales: must_cast_ref(&scales), short_step_limit, longest: lanes };
        let mut written = 0;
        for ((handles, to), flags) in self.handles.iter().zip(self.targets).zip(self.flags) {
            // `black_box` keeps the compiler from building its vectors around this one scalar load.
            let start = std::hint::black_box(handles)[0].slot().wrapping_sub(first_slot);
            let run = start..start.wrapping_add(GROUP);
            // Consecutive slots need no gather or scatter. The scene `siege` needs this.
            let may_be_run = handles[GROUP - 1].slot() == handles[0].slot() + GROUP - 1;
            if may_be_run
                && slot_handles
                    .get(run.clone())
                    .is_some_and(|slot_handles| all_equal(slot_handles, handles))
            {
                let from = must_cast_slice(&positions[run.clone()]);
                let before = before.map(|before| must_cast_slice(&before[run.clone()]));
                let Some(bits) = check.group(from, must_cast_ref(to), before) else { break };
                *flags = bits;
                positions[run.clone()].copy_from_slice(to);
                if !dirty.is_empty() {
                    dirty[run.start / GROUP] = 1;
                    dirty[(run.end - 1) / GROUP] = 1;
                }
            } else {
                let slots = handles.map(|handle| handle.slot().wrapping_sub(first_slot));
                if slots
                    .iter()
                    .zip(handles)
                    .any(|(&slot, handle)| slot_handles.get(slot) != Some(handle))
                {
                    break;
                }
                let from = slots.map(|slot| positions[slot]);
                let before = before.map(|before| slots.map(|slot| before[slot]));
                let flat_before = before.as_ref().map(|before| before.as_flattened());
                let Some(bits) = check.group(from.as_flattened(), must_cast_ref(to), flat_before)
                else {
                    break;
                };
                *flags = bits;
                for (&slot, &to) in slots.iter().zip(to) {
                    positions[slot] = to;
                }
                if !dirty.is_empty() {
                    slots.iter().for_each(|slot| dirty[slot / GROUP] = 1);
                }
            }
            written += 1;
        }
        (written, check.longest.to_array().into_iter().fold(0.0, f32::max))
    }
}

/// Unlike `==`, this never stops early, so it compiles to a few vector operations.
#[inline(always)]
fn all_equal(slot_handles: &[Handle], handles: &[Handle; GROUP]) -> bool {
    slot_handles.iter().zip(handles).fold(0, |bits, (a, b)| bits | a.to_bits() ^ b.to_bits()) == 0
}

struct GroupCheck<'a, V> {
    scales: &'a Coordinates,
    short_step_limit: f32,
    longest: V,
}

impl<V: Lanes8> GroupCheck<'_, V> {
    /// Returns a bit for each coordinate that changes cell or takes a long step, or `None` if a
    /// coordinate may be invalid.
    #[inline(always)]
    fn group(&mut self, from: &[f32], to: &Coordinates, before: Option<&[f32]>) -> Option<u32> {
        let lanes = self.longest;
        // A sum of magnitudes is NaN, or past the limit, if any of them is.
        let mut stayed = 0;
        let mut magnitudes = lanes.splat(0.0);
        let mut longest = self.longest;
        for at in vectors::<V>(2 * GROUP) {
            let scale = lanes.load(&self.scales[at..]);
            let new = lanes.load(&to[at..]);
            let old = lanes.load(&from[at..]);
            stayed |= Lattice::same_cell(scale, old, new).bits() << at;
            magnitudes = magnitudes + new.abs();
        }
        if let Some(before) = before {
            for at in vectors::<V>(2 * GROUP) {
                let step = (lanes.load(&to[at..]) - lanes.load(&before[at..])).abs();
                let is_far = step.gt(self.short_step_limit);
                stayed &= !(is_far.bits() << at);
                longest = longest.when(is_far, longest.max(step));
            }
        }
        if (!magnitudes.le(limits::COORDINATE)).any() {
            return None;
        }
        self.longest = longest;
        Some(!stayed)
    }
}
