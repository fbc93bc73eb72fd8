//! The loop of a bulk write.
//!
//! Rows go through the lanes a group at a time, which checks them and notes the few that leave
//! their cell or go far. It stops at a group with a bad row.

use super::index::Lattice;
use super::previous::GROUP;
use super::{Bodies, Handle, PreviousPositions};
use crate::limits;
use crate::list::List;
use crate::simd::{Flags, Lanes8, vectors};
use bytemuck::{must_cast_ref, must_cast_slice};

type Positions = [[f32; 2]; GROUP];
type Coordinates = [f32; 2 * GROUP];

/// Scratch for a bulk write.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    pub crossed: Vec<u32>,
    pub leavers: List,
}

/// Writes groups of rows into a range of slots.
pub(super) struct Writer<'a> {
    pub handles: &'a [[Handle; GROUP]],
    pub targets: &'a [Positions],
    /// For each group, a bit for each coordinate that has left its cell or gone far.
    pub crossed: &'a mut [u32],
    /// The slot at which the three columns below start.
    pub first_slot: usize,
    pub owners: &'a [Handle],
    pub positions: &'a mut [[f32; 2]],
    pub before: Option<&'a [[f32; 2]]>,
    /// Empty if there is no trail, or if the caller sets its flags.
    pub dirty: &'a mut [u8],
    pub ordinary_step: f32,
    pub lattice: Lattice,
}

impl<'a> Writer<'a> {
    /// For all slots, and the whole groups among the rows.
    pub fn new(
        handles: &'a [Handle],
        targets: &'a [[f32; 2]],
        crossed: &'a mut Vec<u32>,
        bodies: &'a mut Bodies,
        previous: &'a mut PreviousPositions,
        lattice: Lattice,
    ) -> Self {
        let groups = handles.len() / GROUP;
        crossed.resize(groups.max(crossed.len()), 0);
        Self {
            handles: handles.as_chunks().0,
            targets: targets.as_chunks().0,
            crossed: &mut crossed[..groups],
            first_slot: 0,
            owners: &bodies.handles,
            positions: &mut bodies.positions,
            before: previous.is_tracked.then_some(&previous.before),
            dirty: &mut previous.dirty,
            ordinary_step: previous.ordinary,
            lattice,
        }
    }

    /// Returns how many groups were written before a bad one, and the longest ordinary step in them.
    #[inline(always)]
    pub fn run<V: Lanes8>(self, lanes: V) -> (usize, f32) {
        let Self { first_slot, owners, positions, before, dirty, ordinary_step, .. } = self;
        let scales: Positions = [self.lattice.scale; GROUP];
        let mut check = Check { scales: must_cast_ref(&scales), ordinary_step, longest: lanes };
        let mut written = 0;
        for ((handles, to), crossed) in self.handles.iter().zip(self.targets).zip(self.crossed) {
            // Hidden from the compiler, which would otherwise build the vectors around this one load.
            let start = std::hint::black_box(handles)[0].slot().wrapping_sub(first_slot);
            let run = start..start.wrapping_add(GROUP);
            let may_be_run = handles[GROUP - 1].slot() == handles[0].slot() + GROUP - 1;
            if may_be_run
                && owners.get(run.clone()).is_some_and(|owners| all_equal(owners, handles))
            {
                let from = must_cast_slice(&positions[run.clone()]);
                let before = before.map(|before| must_cast_slice(&before[run.clone()]));
                let Some(bits) = check.group(from, must_cast_ref(to), before) else { break };
                *crossed = bits;
                positions[run.clone()].copy_from_slice(to);
                if !dirty.is_empty() {
                    (dirty[run.start / GROUP], dirty[(run.end - 1) / GROUP]) = (1, 1);
                }
            } else {
                let slots = handles.map(|handle| handle.slot().wrapping_sub(first_slot));
                if slots.iter().zip(handles).any(|(&slot, handle)| owners.get(slot) != Some(handle))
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
                *crossed = bits;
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
fn all_equal(owners: &[Handle], handles: &[Handle; GROUP]) -> bool {
    owners.iter().zip(handles).fold(0, |bits, (a, b)| bits | a.to_bits() ^ b.to_bits()) == 0
}

struct Check<'a, V> {
    scales: &'a Coordinates,
    ordinary_step: f32,
    longest: V,
}

impl<V: Lanes8> Check<'_, V> {
    /// A bit for each coordinate that changes cell or goes far, or `None` for a bad one.
    #[inline(always)]
    fn group(&mut self, from: &[f32], to: &Coordinates, before: Option<&[f32]>) -> Option<u32> {
        let lanes = self.longest;
        // A sum of magnitudes is NaN, or past the limit, if any of them is.
        let (mut stayed, mut magnitudes, mut longest) = (0, lanes.splat(0.0), self.longest);
        for at in vectors::<V>(2 * GROUP) {
            let (scale, new) = (lanes.load(&self.scales[at..]), lanes.load(&to[at..]));
            let old = lanes.load(&from[at..]);
            stayed |= Lattice::same_cell(scale, old, new).bits() << at;
            magnitudes = magnitudes + new.abs();
        }
        if let Some(before) = before {
            for at in vectors::<V>(2 * GROUP) {
                let step = (lanes.load(&to[at..]) - lanes.load(&before[at..])).abs();
                let is_far = step.gt(self.ordinary_step);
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
