//! A bulk write on several threads.
//!
//! Refiling costs as much as writing, and only one thread can do it. So the rows go in stages, and
//! while some threads write one, another refiles the one before.

use super::index::Refile;
use super::trail::GROUP;
use super::walk::report;
use super::writer::Writer;
use super::{Crowd, Handle};
use crate::lanes::Cpu;
use crate::{Error, error};

/// Fewer groups than this take less time than handing them to another thread.
const LEAST_GROUPS: usize = 2048;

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
        let (mut skipped, mut done) = (Vec::new(), 0);
        if handles.len() >= 4 * LEAST_GROUPS * GROUP && rayon::current_num_threads() > 1 {
            // From inside the pool, a stage need not wake it.
            done = GROUP * rayon::scope(|_| self.write_in_stages(handles, positions));
        }
        // From the first group that a thread left, all are written again, so later rows still win.
        self.write(&handles[done..], &positions[done..], done, &mut skipped);
        report(skipped)
    }

    /// Returns how many groups were written before an unusual one.
    fn write_in_stages(&mut self, handles: &[Handle], targets: &[[f32; 2]]) -> usize {
        let Self { bodies, index, trail, leavers, cpu, .. } = self;
        let (cpu, writers) = (*cpu, (rayon::current_num_threads() - 1).min(4));
        let mut rest =
            Writer::new(handles, targets, &mut leavers.crossed, bodies, trail, index.lattice);
        rest.crossed.fill(0);
        std::mem::take(&mut rest.stirred).fill(1);

        let (mut written, mut longest, mut fits) = (0, 0.0_f32, true);
        let mut earlier: Option<Writer> = None;
        loop {
            let groups = rest.handles.len().min(writers * LEAST_GROUPS);
            let mut stage;
            (stage, rest) = rest.split(groups);
            let refile = || {
                if let Some(Writer { handles, crossed, first_slot, positions, .. }) = earlier {
                    let (handles, slots) = (handles.as_flattened(), &mut leavers.slots);
                    let refile = Refile { index, handles, crossed, first_slot, positions, slots };
                    fits = fits && cpu.run(refile);
                }
            };
            let ((), (count, step)) =
                rayon::join(refile, || stage.reborrow().run_split(cpu, writers));
            (written, longest) = (written + count, longest.max(step));
            if groups == 0 {
                break;
            }
            if count < groups {
                rest = rest.split(0).0;
            }
            earlier = Some(stage);
        }
        trail.longest = trail.longest.max(longest);
        self.end_write(fits, written * GROUP);
        written
    }
}

impl Writer<'_> {
    fn reborrow(&mut self) -> Writer<'_> {
        Writer { crossed: self.crossed, positions: self.positions, stirred: &mut [], ..*self }
    }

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
            stirred: &mut [],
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
            stirred: &mut [],
            ..self
        };
        (first, second)
    }

    fn run_split(self, cpu: Cpu, threads: usize) -> (usize, f32) {
        if threads < 2 {
            return cpu.run(self);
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
