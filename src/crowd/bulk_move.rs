//! Writing many positions in one call.

use super::previous::GROUP;
use super::writer::Scratch;
use super::writer::Writer;
use super::{Crowd, Handle};
use crate::simd::{set_bits, with_lanes};
use crate::{Error, error};
use arrayvec::ArrayVec;

/// How many groups of rows are written before their bodies are relocated in the index, while those
/// are still in cache.
pub(super) const GROUPS_PER_ROUND: usize = 256;

/// A round counts as at least this many rows when deciding to sort, so a short one cannot decide.
const MIN_SAMPLE_ROWS: usize = 256;

impl Crowd {
    /// [`walk`](Self::walk) for each row, in order, at a fraction of the cost.
    ///
    /// ```
    /// # use hitmask::{Body, Crowd};
    /// let mut crowd = Crowd::new();
    /// let wolf = crowd.insert(Body::new(1, [0.0, 0.0]))?;
    /// let bear = crowd.insert(Body::new(2, [9.0, 0.0]))?;
    /// crowd.walk_many([(wolf, [0.3, 0.0]), (bear, [8.8, 0.1])])?;
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Rows`] names the rows that `walk` refuses. All others are applied, so one NaN does
    /// not freeze a zone.
    pub fn walk_many(
        &mut self,
        rows: impl IntoIterator<Item = (Handle, impl Into<[f32; 2]>)>,
    ) -> Result<(), Error> {
        const BUFFER: usize = 32 * GROUP;
        let mut handles = ArrayVec::<_, BUFFER>::new();
        let mut targets = ArrayVec::<_, BUFFER>::new();
        let mut skipped = Vec::new();
        let mut first_row = 0;
        let rows = rows.into_iter();
        self.index.prepare_bulk_move(&self.bodies, rows.size_hint().0);
        rows.for_each(|(handle, to)| {
            handles.push(handle);
            targets.push(to.into());
            if handles.is_full() {
                self.write_positions(&handles, &targets, first_row, &mut skipped);
                first_row += BUFFER;
                handles.clear();
                targets.clear();
            }
        });
        self.write_positions(&handles, &targets, first_row, &mut skipped);
        error::rows(skipped)
    }

    /// [`walk_many`](Self::walk_many) for rows that lie in two columns. This is the quickest way
    /// to move a crowd, most of all when the handles come in the order of their slots.
    ///
    /// # Errors
    /// Those of `walk_many`, and [`Error::UnequalLengths`], for which nothing is applied.
    pub fn walk_columns(
        &mut self,
        handles: &[Handle],
        positions: &[[f32; 2]],
    ) -> Result<(), Error> {
        error::same_length("positions", positions.len(), handles.len())?;
        self.index.prepare_bulk_move(&self.bodies, handles.len());
        let mut skipped = Vec::new();
        self.write_positions(handles, positions, 0, &mut skipped);
        error::rows(skipped)
    }

    /// The bulk move. A group with a bad row, and a last partial group, fall back to
    /// [`walk`](Self::walk), row by row.
    pub(super) fn write_positions(
        &mut self,
        handles: &[Handle],
        targets: &[[f32; 2]],
        first_row: usize,
        skipped: &mut Vec<(usize, Error)>,
    ) {
        if !handles.is_empty() {
            self.start_walks();
        }
        let mut done = 0;
        let mut will_sort = false;
        while done < handles.len() {
            let rows = done..handles.len().min(done + GROUPS_PER_ROUND * GROUP);
            let Self { bodies, index, previous, scratch, cpu, .. } = self;
            let round = &handles[rows.clone()];
            let to = &targets[rows];
            let writer =
                Writer::new(round, to, &mut scratch.flags, bodies, previous, index.lattice());
            let (groups, longest_step) = with_lanes!(*cpu, |lanes| writer.run(lanes));
            let written = &round[..groups * GROUP];
            self.note_walks(written, 0, longest_step);
            // When most bodies change cell, as in a mass teleport, one sort beats relocating each.
            will_sort |= 3 * self.scratch.flagged_slots.len() > written.len().max(MIN_SAMPLE_ROWS)
                && 2 * (handles.len() - done) > self.len();
            if !will_sort {
                self.update_index(written, to);
            }
            done += written.len();
            if groups < GROUPS_PER_ROUND {
                let rows = done..handles.len().min(done + GROUP);
                done = rows.end;
                for row in rows {
                    if let Err(error) = self.walk(handles[row], targets[row]) {
                        skipped.push((first_row + row, error));
                    }
                }
            }
        }
        if will_sort {
            self.index.sort(&self.bodies);
        }
        self.index.rebuild_if_needed(&self.bodies);
    }

    /// Lists the slots that the [`Writer`] has flagged in a round, and records their walks.
    pub(super) fn note_walks(&mut self, handles: &[Handle], first_group: usize, longest_step: f32) {
        let Self { bodies, previous, scratch: Scratch { flags, flagged_slots }, .. } = self;
        let flags = &flags[first_group..][..handles.len() / GROUP];
        // Which groups have a flag is unpredictable, so they are collected without a branch.
        let mut groups = [0_u8; GROUPS_PER_ROUND];
        let mut count = 0;
        for (group, &bits) in flags.iter().enumerate() {
            groups[count % GROUPS_PER_ROUND] = group as u8;
            count += usize::from(bits != 0);
        }
        flagged_slots.clear();
        for group in groups[..count].iter().map(|&group| usize::from(group)) {
            // Each row has two bits, for x and y. Merge them into the even one.
            let rows = set_bits((flags[group] | flags[group] >> 1) & 0x5555_5555);
            rows.for_each(|bit| flagged_slots.push(handles[group * GROUP + bit / 2].slot() as u32));
        }
        previous.longest[0] = previous.longest[0].max(longest_step);
        flagged_slots
            .iter()
            .for_each(|&slot| previous.walk(slot as usize, bodies.positions[slot as usize]));
    }

    /// Updates the index for a round, after [`note_walks`](Self::note_walks).
    pub(super) fn update_index(&mut self, handles: &[Handle], targets: &[[f32; 2]]) {
        let Self { bodies, index, scratch, cpu, .. } = self;
        if index.has_positions {
            index.set_positions(handles.iter().zip(targets).map(|(body, &to)| (body.slot(), to)));
        }
        with_lanes!(*cpu, |lanes| index.relocate_many(lanes, bodies, &mut scratch.flagged_slots));
    }
}
