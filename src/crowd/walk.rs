//! Writing many positions in one call.
//!
//! Rows go through the lanes a group at a time, which checks them and notes the few that leave
//! their cell. A group with anything unusual in it is left to [`Crowd::walk`], row by row.

use super::index::{Lattice, ROUNDER, Refile};
use super::trail::GROUP;
use super::{Crowd, Handle};
use crate::lanes::{Flags, Lanes, Task, set_bits, vectors};
use crate::{Error, error, limits};
use arrayvec::ArrayVec;
use bytemuck::{must_cast_ref, must_cast_slice};

type Positions = [[f32; 2]; GROUP];
type Coordinates = [f32; 2 * GROUP];

/// How many groups are written before their leavers are refiled, while those are still in cache.
const ROUND: usize = 512;

/// Scratch for a bulk write.
#[derive(Clone, Default)]
pub(super) struct Leavers {
    /// For each group, a bit for each coordinate that has left its cell.
    crossed: Vec<u32>,
    slots: Vec<u32>,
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

    fn write(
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
            let cpu = self.cpu;
            let (written, longest) = cpu.run(self.writer(&handles[rows.clone()], &targets[rows]));
            self.trail.longest = self.trail.longest.max(longest);
            self.refile_leavers(&handles[done..][..written * GROUP]);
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

    fn writer<'a>(&'a mut self, handles: &'a [Handle], targets: &'a [[f32; 2]]) -> Writer<'a> {
        let groups = handles.len() / GROUP;
        let crossed = &mut self.leavers.crossed;
        crossed.resize(groups.max(crossed.len()), 0);
        Writer {
            handles: handles.as_chunks().0,
            targets: targets.as_chunks().0,
            crossed: &mut crossed[..groups],
            first_slot: 0,
            owners: &self.bodies.handles,
            positions: &mut self.bodies.positions,
            before: self.trail.is_kept.then_some(&self.trail.before),
            stirred: &mut self.trail.stirred,
            stride: self.trail.stride,
            lattice: self.index.lattice,
        }
    }

    fn refile_leavers(&mut self, handles: &[Handle]) {
        let Leavers { crossed, slots } = &mut self.leavers;
        // A rebuild part way is harmless: it files every body where it now stands.
        for (crossed, handles) in crossed.chunks(ROUND).zip(handles.chunks(ROUND * GROUP)) {
            // Few groups have a leaver, and which do is random, so they are picked without a branch.
            let (mut groups, mut count) = ([0_u16; ROUND], 0);
            for (group, &bits) in crossed[..handles.len() / GROUP].iter().enumerate() {
                groups[count % ROUND] = group as u16;
                count += usize::from(bits != 0);
            }
            slots.clear();
            slots.reserve(handles.len());
            for group in groups[..count].iter().map(|&group| usize::from(group)) {
                let rows = set_bits((crossed[group] | crossed[group] >> 1) & 0x5555_5555);
                rows.for_each(|bit| slots.push(handles[group * GROUP + bit / 2].slot() as u32));
            }
            self.cpu.run(Refile { index: &mut self.index, bodies: &self.bodies, slots });
        }
        self.index.settle(&self.bodies, handles.len());
    }
}

#[cfg(feature = "rayon")]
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
        /// Fewer rows than this take less time than handing them to another thread.
        const LEAST_ROWS: usize = 1 << 15;

        error::same_length("positions", positions.len(), handles.len())?;
        let (mut skipped, mut done) = (Vec::new(), 0);
        if handles.len() >= 2 * LEAST_ROWS {
            let threads = rayon::current_num_threads().min(handles.len() / LEAST_ROWS);
            let cpu = self.cpu;
            let writer = self.writer(handles, positions);
            writer.crossed.fill(0);
            writer.stirred.fill(1);
            let (written, longest) = writer.run_split(cpu, threads);
            self.trail.longest = self.trail.longest.max(longest);
            self.refile_leavers(handles);
            done = written * GROUP;
        }
        // From the first group that a thread left, all are written again, so later rows still win.
        self.write(&handles[done..], &positions[done..], done, &mut skipped);
        report(skipped)
    }
}

fn report(skipped: Vec<(usize, Error)>) -> Result<(), Error> {
    if skipped.is_empty() { Ok(()) } else { Err(Error::Rows(skipped)) }
}

/// Writes groups of rows into a range of slots.
struct Writer<'a> {
    handles: &'a [[Handle; GROUP]],
    targets: &'a [Positions],
    crossed: &'a mut [u32],
    /// The slot at which the three columns below start.
    first_slot: usize,
    owners: &'a [Handle],
    positions: &'a mut [[f32; 2]],
    before: Option<&'a [[f32; 2]]>,
    /// Empty if there is no trail, or if the caller sets its flags.
    stirred: &'a mut [u8],
    stride: f32,
    lattice: Lattice,
}

impl Task for Writer<'_> {
    /// How many groups were written before an unusual one, and the longest walk in them.
    type Output = (usize, f32);

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) -> (usize, f32) {
        let Self { first_slot, owners, positions, before, stirred, stride, .. } = self;
        let scales: Positions = [self.lattice.scale; GROUP];
        let mut check = Check { scales: must_cast_ref(&scales), stride, longest: lanes };
        let mut written = 0;
        for ((handles, to), crossed) in self.handles.iter().zip(self.targets).zip(self.crossed) {
            // Hidden from the compiler, which would otherwise build the vectors around this one load.
            let start = std::hint::black_box(handles)[0].slot().wrapping_sub(first_slot);
            let run = start..start.wrapping_add(GROUP);
            if owners.get(run.clone()).is_some_and(|owners| all_equal(owners, handles)) {
                let from = must_cast_slice(&positions[run.clone()]);
                let before = before.map(|before| must_cast_slice(&before[run.clone()]));
                let Some(bits) = check.group(from, must_cast_ref(to), before) else { break };
                *crossed = bits;
                positions[run.clone()].copy_from_slice(to);
                if !stirred.is_empty() {
                    (stirred[run.start / GROUP], stirred[(run.end - 1) / GROUP]) = (1, 1);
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
                if !stirred.is_empty() {
                    slots.iter().for_each(|slot| stirred[slot / GROUP] = 1);
                }
            }
            written += 1;
        }
        let mut longest = [0.0; GROUP];
        check.longest.store(&mut longest);
        (written, longest.into_iter().fold(0.0, f32::max))
    }
}

/// Unlike `==`, this never stops early, so it compiles to a few vector operations.
#[inline(always)]
fn all_equal(owners: &[Handle], handles: &[Handle; GROUP]) -> bool {
    owners.iter().zip(handles).fold(0, |bits, (a, b)| bits | a.to_bits() ^ b.to_bits()) == 0
}

struct Check<'a, V> {
    scales: &'a Coordinates,
    stride: f32,
    longest: V,
}

impl<V: Lanes> Check<'_, V> {
    /// A bit for each coordinate that changes cell, or `None` for a bad one or a stride.
    #[inline(always)]
    fn group(&mut self, from: &[f32], to: &Coordinates, before: Option<&[f32]>) -> Option<u32> {
        let lanes = self.longest;
        // A sum of magnitudes is NaN, or past the limit, if any of them is.
        let (mut stayed, mut magnitudes, mut longest) = (0, lanes.splat(0.0), self.longest);
        for at in vectors::<V>(2 * GROUP) {
            let (scale, new) = (lanes.load(&self.scales[at..]), lanes.load(&to[at..]));
            let old = lanes.load(&from[at..]);
            stayed |= (new * scale + ROUNDER).eq(old * scale + ROUNDER).bits() << at;
            magnitudes = magnitudes + new.abs();
        }
        if let Some(before) = before {
            for at in vectors::<V>(2 * GROUP) {
                longest = longest.max((lanes.load(&to[at..]) - lanes.load(&before[at..])).abs());
            }
        }
        if (!(magnitudes.le(limits::COORDINATE) & longest.le(self.stride))).any() {
            return None;
        }
        self.longest = longest;
        Some(!stayed)
    }
}

#[cfg(feature = "rayon")]
impl Writer<'_> {
    /// Halves the rows, and the slots at the one that the second half starts with. A row that
    /// belongs to the other half's slots counts as unusual.
    fn run_split(self, cpu: crate::lanes::Cpu, threads: usize) -> (usize, f32) {
        if threads < 2 {
            return cpu.run(self);
        }
        let rows = self.handles.len() * (threads / 2) / threads;
        let middle = self.handles[rows][0].slot().saturating_sub(self.first_slot);
        let slots = middle.min(self.positions.len());
        let (crossed, later_crossed) = self.crossed.split_at_mut(rows);
        let (positions, later_positions) = self.positions.split_at_mut(slots);
        let first = Writer {
            handles: &self.handles[..rows],
            owners: &self.owners[..slots],
            crossed,
            positions,
            stirred: &mut [],
            ..self
        };
        let second = Writer {
            handles: &self.handles[rows..],
            targets: &self.targets[rows..],
            first_slot: self.first_slot + slots,
            owners: &self.owners[slots..],
            before: self.before.map(|before| &before[slots..]),
            crossed: later_crossed,
            positions: later_positions,
            stirred: &mut [],
            ..self
        };
        let (first, second) = rayon::join(
            || first.run_split(cpu, threads / 2),
            || second.run_split(cpu, threads - threads / 2),
        );
        (first.0 + if first.0 == rows { second.0 } else { 0 }, first.1.max(second.1))
    }
}
