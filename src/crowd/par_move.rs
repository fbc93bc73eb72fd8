//! A bulk write on several threads.

use super::bulk_move::ROUND;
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
        let (mut skipped, mut done) = (Vec::new(), 0);
        if handles.len() >= 2 * MIN_GROUPS * GROUP && !self.index.has_positions {
            self.start_walks();
            done = self.write_split(handles, positions);
        }
        // From the first group that a thread left, all are written again, so later rows still win.
        self.write(&handles[done..], &positions[done..], done, &mut skipped);
        error::rows(skipped)
    }

    /// Returns how many rows were written before an unusual group. Only one thread can refile.
    fn write_split(&mut self, handles: &[Handle], targets: &[[f32; 2]]) -> usize {
        let Self { bodies, index, previous, scratch, cpu, .. } = self;
        let mut writer =
            Writer::new(handles, targets, &mut scratch.crossed, bodies, previous, index.lattice());
        writer.crossed.fill(0);
        std::mem::take(&mut writer.dirty).fill(1);
        let threads = rayon::current_num_threads().min(writer.handles.len() / MIN_GROUPS);
        let (groups, longest) = writer.run_split(*cpu, threads);
        for (number, round) in handles.chunks(ROUND * GROUP).enumerate() {
            self.note_walks(round, number * ROUND, longest);
            self.relocate(round, &[]);
        }
        groups * GROUP
    }
}

impl Writer<'_> {
    /// Cuts the rows after this many groups, and the slots at the one that comes next. A row that
    /// belongs to the other part's slots counts as unusual.
    fn split(self, groups: usize) -> (Self, Self) {
        let next = self.handles.get(groups).map_or(usize::MAX, |group| group[0].slot());
        let slots = next.saturating_sub(self.first_slot).min(self.positions.len());
        let (crossed, later_crossed) = self.crossed.split_at_mut(groups);
        let (positions, later_positions) = self.positions.split_at_mut(slots);
        let first = Self {
            handles: &self.handles[..groups],
            owners: &self.owners[..slots],
            crossed,
            positions,
            dirty: &mut [],
            ..self
        };
        let second = Self {
            handles: &self.handles[groups..],
            targets: &self.targets[groups..],
            first_slot: self.first_slot + slots,
            owners: &self.owners[slots..],
            before: self.before.map(|before| &before[slots..]),
            crossed: later_crossed,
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
        let (first, second) = rayon::join(
            || first.run_split(cpu, threads / 2),
            || second.run_split(cpu, threads - threads / 2),
        );
        (first.0 + if first.0 == groups { second.0 } else { 0 }, first.1.max(second.1))
    }
}
