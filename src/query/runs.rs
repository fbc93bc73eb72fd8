//! The runs of entries that a chunk of casts must test, as one flat list.
//!
//! A cast has a few rows of a few entries, and no branch predictor can guess how few. So these
//! loops write more than they may need, and keep what they do.

use super::cover::{Cover, Coverage, RowColumns};
use super::room::at_least;
use crate::Crowd;
use crate::crowd::index::{Areas, CHUNK, Entry, Rows};
use crate::lanes::{BLOCK, Lanes, Task, set_bits};

const RUNS_AT_ONCE: usize = Rows::MOST as usize;
const ENTRIES_AT_ONCE: usize = 2 * BLOCK;

/// Fewer cells than this stay in the cache, where prefetching them only costs.
const CACHED_CELLS: usize = 1 << 14;

/// `len` entries from `start` on, for the cast `owner`. Until [`Find`] has looked them up in place,
/// it stands for the cells from `start` to `start + len` inclusive. In one word, so that the next
/// row is one addition away.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run(u64);

impl Run {
    const LEN_SHIFT: u32 = 32 + CHUNK.ilog2();

    #[inline(always)]
    fn new(start: u32, len: u32, owner: usize) -> Self {
        Self(u64::from(start) | (owner as u64) << 32 | u64::from(len) << Self::LEN_SHIFT)
    }

    #[inline(always)]
    pub fn start(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.0 >> Self::LEN_SHIFT) as usize
    }

    #[inline(always)]
    pub fn owner(self) -> usize {
        (self.0 >> 32) as usize % CHUNK
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    runs: Vec<Run>,
    count: usize,
    joined: Vec<Entry>,
    coverage: Coverage,
}

impl Runs {
    /// The runs, by owner. None is empty.
    pub fn filled(&self) -> &[Run] {
        &self.runs[..self.count]
    }

    /// Finds the runs of the first `casts` areas, and returns how many entries they hold.
    pub fn find(&mut self, crowd: &Crowd, areas: &Areas, casts: usize) -> usize {
        let Self { runs, coverage, .. } = self;
        crowd.cpu.run(Cover { crowd, areas, casts, coverage });
        let total;
        (self.count, total) = crowd.cpu.run(Find { crowd, areas, casts, coverage, runs });
        total
    }

    /// Copies the `total` entries end to end, with two blocks of holes after them. That leaves one
    /// run for each owner, in the copy.
    pub fn join(&mut self, crowd: &Crowd, total: usize) -> &[Entry] {
        let joined =
            &mut at_least(&mut self.joined, total + ENTRIES_AT_ONCE)[..total + ENTRIES_AT_ONCE];
        let (runs, entries) = (&mut self.runs[..self.count], &crowd.index.cells.entries);
        self.count = crowd.cpu.run(Join { runs, entries, joined });
        joined[total..].fill(Entry::HOLE);
        joined
    }
}

struct Find<'a> {
    crowd: &'a Crowd,
    areas: &'a Areas,
    casts: usize,
    coverage: &'a Coverage,
    runs: &'a mut Vec<Run>,
}

impl Task for Find<'_> {
    type Output = (usize, usize);

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) -> (usize, usize) {
        let Self { crowd: Crowd { index, .. }, areas, casts, coverage, runs } = self;
        let mut count = 0_u32;
        for (owner, grids) in coverage.grids[..casts].iter().enumerate() {
            for number in set_bits(grids.0) {
                let RowColumns { first, width, count: rows, steps } = &coverage.rows[number];
                let room = count as usize..count as usize + RUNS_AT_ONCE;
                let top = Run::new(first[owner], width[owner], owner).0;
                let below = steps.map(|step| Run(top + step));
                at_least(runs, room.end)[room].copy_from_slice(&below);
                count += rows[owner];
                if rows[owner] == 0 {
                    let mut more = count as usize;
                    index.any_rows(index.grid(number), &areas.get(owner), &mut |first, last| {
                        at_least(runs, more + 1)[more] = Run::new(first, last - first, owner);
                        more += 1;
                    });
                    count = more as u32;
                }
            }
        }
        if index.cells.cells.len() > CACHED_CELLS {
            let cells = &index.cells.cells;
            runs[..count as usize].iter().for_each(|run| lanes.prefetch(cells, run.start()));
        }

        let (cells, runs) = (&index.cells.cells[..], &mut runs[..count as usize]);
        let (mut kept, mut total) = (0, 0);
        for i in 0..runs.len() {
            let run = runs[i];
            let (start, end) = (cells[run.start()].start, cells[run.start() + run.len()].end);
            runs[kept] = Run::new(start, end - start, run.owner());
            kept += usize::from(start < end);
            total += (end - start) as usize;
        }
        (kept, total)
    }
}

struct Join<'a> {
    runs: &'a mut [Run],
    entries: &'a [Entry],
    joined: &'a mut [Entry],
}

impl Task for Join<'_> {
    /// How many runs are left.
    type Output = usize;

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) -> usize {
        let Self { runs, entries, joined } = self;
        let Some(first) = runs.first() else { return 0 };
        let (mut len, mut count, mut last) = (0, 0, Run::new(0, 0, first.owner()));
        for run in runs.iter() {
            (0..4).for_each(|line| {
                lanes.prefetch(
                    entries,
                    run.start() + (line * BLOCK).min(run.len().max(ENTRIES_AT_ONCE) - 1),
                )
            });
        }
        for i in 0..runs.len() {
            let (run, mut done) = (runs[i], 0);
            while done < run.len() {
                let (from, to) = (run.start() + done, len + done);
                joined[to..to + ENTRIES_AT_ONCE]
                    .copy_from_slice(&entries[from..from + ENTRIES_AT_ONCE]);
                done += ENTRIES_AT_ONCE;
            }
            let is_new = run.owner() != last.owner();
            let start = std::hint::select_unpredictable(is_new, len, last.start());
            (len, count) = (len + run.len(), count + usize::from(is_new));
            last = Run::new(start as u32, (len - start) as u32, run.owner());
            runs[count] = last;
        }
        count + 1
    }
}
