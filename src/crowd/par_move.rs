//! A bulk move on several threads. The scene `horde` needs this.

use super::bulk_move::GROUPS_PER_ROUND;
use super::previous::GROUP;
use super::writer::Writer;
use super::{Crowd, Handle};
use crate::simd::{Cpu, with_lanes};
use crate::{Error, error};

/// Fewer groups than this take less time than handing them to another thread.
const MIN_GROUPS: usize = 2048;

impl Crowd {
    /// [`walk_columns`](Self::walk_columns), split among the threads of the current `rayon` pool
    /// if there are enough rows to pay for that. The result is the same.
    ///
    /// Each thread takes a range of slots, so only handles in the order of their slots gain.
    ///
    /// # Errors
    /// Those of `walk_columns`.
    pub fn par_walk_columns(
        &mut self,
        handles: &[Handle],
        positions: &[[f32; 2]],
    ) -> Result<(), Error> {
        error::same_length("positions", positions.len(), handles.len())?;
        self.index.prepare_bulk_move(&self.bodies, handles.len());
        let mut skipped = Vec::new();
        let mut done = 0;
        if handles.len() >= 2 * MIN_GROUPS * GROUP && !self.index.has_positions {
            self.start_walks();
            done = self.write_split(handles, positions);
        }
        // Write again from the first group that a thread skipped, so that later rows still win.
        self.write_positions(&handles[done..], &positions[done..], done, &mut skipped);
        error::rows(skipped)
    }

    /// Returns how many rows were written before the first group that a thread had to skip. The
    /// index is updated on the calling thread alone.
    fn write_split(&mut self, handles: &[Handle], targets: &[[f32; 2]]) -> usize {
        let Self { bodies, index, previous, scratch, cpu, .. } = self;
        let mut writer =
            Writer::new(handles, targets, &mut scratch.flags, bodies, previous, index.lattice());
        writer.flags.fill(0);
        std::mem::take(&mut writer.dirty).fill(1);
        let threads = rayon::current_num_threads().min(writer.handles.len() / MIN_GROUPS);
        let (groups, longest_step) = writer.run_split(*cpu, threads);
        for (i, round) in handles.chunks(GROUPS_PER_ROUND * GROUP).enumerate() {
            self.note_walks(round, i * GROUPS_PER_ROUND, longest_step);
            self.update_index(round, &[]);
        }
        groups * GROUP
    }
}

impl Writer<'_> {
    /// Splits the rows after `groups` groups, and the slots at the slot of the next row. Each half
    /// stops at a row whose slot belongs to the other half.
    fn split(self, groups: usize) -> (Self, Self) {
        let next = self.handles.get(groups).map_or(usize::MAX, |group| group[0].slot());
        let slots = next.saturating_sub(self.first_slot).min(self.positions.len());
        let (flags, later_flags) = self.flags.split_at_mut(groups);
        let (positions, later_positions) = self.positions.split_at_mut(slots);
        let first = Self {
            handles: &self.handles[..groups],
            slot_handles: &self.slot_handles[..slots],
            flags,
            positions,
            dirty: &mut [],
            ..self
        };
        let second = Self {
            handles: &self.handles[groups..],
            targets: &self.targets[groups..],
            first_slot: self.first_slot + slots,
            slot_handles: &self.slot_handles[slots..],
            before: self.before.map(|before| &before[slots..]),
            flags: later_flags,
            positions: later_positions,
            dirty: &mut [],
            ..self
        };
        (first, second)
    }

    fn run_split(self, cpu: Cpu, threads: usize) -> (usize, f32) {
        if threads < 2 {
            return with_lanes!(cpu, |lanes| self.run(lanes));
        }
        let groups = self.handles.len() * (threads / 2) / threads;
        let (first, second) = self.split(groups);
        let ((first_groups, first_step), (second_groups, second_step)) = rayon::join(
            || first.run_split(cpu, threads / 2),
            || second.run_split(cpu, threads - threads / 2),
        );
        let written = first_groups + if first_groups == groups { second_groups } else { 0 };
        (written, first_step.max(second_step))
    }
}
