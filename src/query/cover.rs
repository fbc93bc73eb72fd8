//! The cells that each cast of a chunk covers in each grid, found eight casts at a time.

use crate::Crowd;
use crate::crowd::index::{Areas, CHUNK, Column, GRIDS, Grids, Rows};
use crate::lanes::{BLOCK, Lanes, Task};

#[derive(Clone, Debug, Default)]
pub(super) struct Coverage {
    /// For each cast, the grids in which it may find someone.
    pub grids: Column<Grids>,
    /// By grid. Only those that some cast names are up to date.
    pub rows: Vec<RowColumns>,
}

/// The fields of [`Rows`], for each cast.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct RowColumns {
    pub first: Column<u32>,
    pub width: Column<u32>,
    pub count: Column<u32>,
    /// How many cells each row lies after the first.
    pub steps: [u64; Rows::MOST as usize],
}

/// Covers the first `casts` of the areas.
pub(super) struct Cover<'a> {
    pub crowd: &'a Crowd,
    pub areas: &'a Areas,
    pub casts: usize,
    pub coverage: &'a mut Coverage,
}

impl Task for Cover<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { crowd: Crowd { index, bodies, .. }, areas, casts, coverage } = self;
        coverage.rows.resize(GRIDS, RowColumns::default());
        let mut grids = areas.grids.map(|grids| index.occupied(grids).0);
        let wanted = Grids(grids.iter().fold(0, |all, grids| all | grids));
        for (number, &grid) in index.each_grid(wanted) {
            let columns = &mut coverage.rows[number];
            columns.steps = std::array::from_fn(|row| row as u64 * u64::from(grid.columns));
            if grid.last == 0 {
                let far = !index.near_casts(lanes, bodies, &grid, areas, casts);
                for (cast, grids) in grids.iter_mut().enumerate() {
                    *grids &= !(if far & 1 << cast != 0 { 1 << number } else { 0 });
                }
                (columns.first, columns.width) = ([grid.first; CHUNK], [0; CHUNK]);
                columns.count = [1; CHUNK];
                continue;
            }
            for block in 0..casts.min(CHUNK).div_ceil(BLOCK) {
                let [left, top, right, bottom] = index.corners(lanes, &grid, areas, block * BLOCK);
                for lane in 0..BLOCK {
                    let rows = grid.few_rows([left[lane], top[lane], right[lane], bottom[lane]]);
                    let cast = block * BLOCK + lane;
                    (columns.first[cast], columns.width[cast]) = (rows.first, rows.width);
                    columns.count[cast] = rows.count;
                }
            }
        }
        coverage.grids = grids.map(Grids);
    }
}
