//! Writing many positions in one call.

use super::index::Refile;
use super::trail::GROUP;
use super::writer::Writer;
use super::{Crowd, Handle};
use crate::{Error, error};
use arrayvec::ArrayVec;

/// How many groups are written before their leavers are refiled, while those are still in cache.
pub(super) const ROUND: usize = 512;

/// Scratch for a bulk write.
#[derive(Clone, Default)]
pub(super) struct Leavers {
    pub crossed: Vec<u32>,
    pub slots: Vec<u32>,
}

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
        let (mut handles, mut targets) =
            (ArrayVec::<_, BUFFER>::new(), ArrayVec::<_, BUFFER>::new());
        let (mut skipped, mut first_row) = (Vec::new(), 0);
        rows.into_iter().for_each(|(handle, to)| {
            handles.push(handle);
            targets.push(to.into());
            if handles.is_full() {
                self.write(&handles, &targets, first_row, &mut skipped);
                first_row += BUFFER;
                handles.clear();
                targets.clear();
            }
        });
        self.write(&handles, &targets, first_row, &mut skipped);
        report(skipped)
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
        let mut skipped = Vec::new();
        self.write(handles, positions, 0, &mut skipped);
        report(skipped)
    }

    /// A group with anything unusual in it is left to [`walk`](Self::walk), row by row.
    pub(super) fn write(
        &mut self,
        handles: &[Handle],
        targets: &[[f32; 2]],
        first_row: usize,
        skipped: &mut Vec<(usize, Error)>,
    ) {
        let mut done = 0;
        while done < handles.len() {
            let groups = ((handles.len() - done) / GROUP).min(ROUND);
            let rows = done..done + groups * GROUP;
            let written = self.write_groups(&handles[rows.clone()], &targets[rows]);
            done += written * GROUP;
            if written < ROUND {
                let rows = done..handles.len().min(done + GROUP);
                done = rows.end;
                for row in rows {
                    if let Err(error) = self.walk(handles[row], targets[row]) {
                        skipped.push((first_row + row, error));
                    }
                }
            }
        }
    }

    /// Writes groups of rows up to an unusual one, and returns how many.
    fn write_groups(&mut self, handles: &[Handle], targets: &[[f32; 2]]) -> usize {
        let Self { bodies, index, trail, leavers: Leavers { crossed, slots }, cpu, .. } = self;
        let (written, longest) =
            cpu.run(Writer::new(handles, targets, crossed, bodies, trail, index.lattice));
        trail.longest = trail.longest.max(longest);
        let (crossed, positions) = (&crossed[..written], &bodies.positions);
        let fits = cpu.run(Refile { index, handles, crossed, positions, first_slot: 0, slots });
        self.end_write(fits, written * GROUP);
        written
    }
}

pub(super) fn report(skipped: Vec<(usize, Error)>) -> Result<(), Error> {
    if skipped.is_empty() { Ok(()) } else { Err(Error::Rows(skipped)) }
}
