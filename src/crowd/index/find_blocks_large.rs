//! The broad phase for an AABB that is large, or whose cell indices wrap around.

use super::Lattice;
use super::find_blocks::TRIM_THRESHOLD;
use super::grid::Grid;
use crate::geometry::{Aabb, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, per_lane};

impl Grid {
    #[inline(never)]
    pub(super) fn find_blocks_large(
        &self,
        aabb: &Aabb,
        tight_bounds: &dyn Fn() -> (Frame, Envelope),
        first_block: u32,
        candidate_blocks: &mut List,
    ) {
        let layout = &self.layout;
        let corners = layout.lattice.cells(aabb.corners(self.max_radius));
        let [left, top, right, bottom] = corners.map(|cell| u64::from(cell >> layout.shift));
        let columns = u64::from(layout.columns);
        let cells = u64::from(layout.last_cell) + 1;
        let mut next_block = 0;
        let mut add = |from: u64, to: u64| {
            let run = self.first_blocks[from as usize].max(next_block)
                ..self.first_blocks[to as usize + 1] + 1;
            next_block = run.end;
            match run.len() {
                count @ ..=BLOCK => candidate_blocks
                    .push_prefix(per_lane(|block| first_block + run.start + block as u32), count),
                _ => candidate_blocks.extend(run.map(|block| first_block + block)),
            }
        };
        let span = (bottom - top) * columns + (right - left);
        if span >= cells {
            return add(0, cells - 1);
        }
        let first = u64::from(layout.cell_index(left as u32, top as u32));
        let trim = (bottom - top > TRIM_THRESHOLD.into())
            .then(|| self.row_trimmer(corners, tight_bounds()));
        // Block ids must come in ascending order, so the cells that have wrapped around go first.
        for lap in [cells, 0].into_iter().filter(|&lap| first + span >= lap) {
            let mut add = |from: u64, to: u64| {
                if to >= lap && from < lap + cells {
                    add(from.max(lap) - lap, (to - lap).min(cells - 1));
                }
            };
            if right - left >= columns {
                add(first, first + span);
                continue;
            }
            for row in top..=bottom {
                let [from, to] = trim.as_ref().map_or([left, right], |trim| trim(row));
                let start = first + (row - top) * columns;
                add(
                    start + (from.clamp(left, right) - left),
                    start + (to.clamp(left, right) - left),
                );
            }
        }
    }

    /// Returns a function from a row to the first and last column that the envelope reaches in it.
    /// A long diagonal beam or shot then pays for its strip, not for its whole AABB.
    fn row_trimmer(
        &self,
        corners: [u32; 4],
        (frame, envelope): (Frame, Envelope),
    ) -> impl Fn(u64) -> [u64; 2] {
        let lattice = self.layout.lattice;
        let shift = self.layout.shift;
        let [across, down] = lattice.scale.map(f64::from);
        let [column, row] = [0, 1].map(|axis| lattice.unrounded(axis, frame.origin()[axis].into()));
        let [cos, sin] = frame.facing();
        let rounding = Lattice::rounding(corners);
        let half_row = f64::from((1_u32 << shift) - 1) / 2.0;
        // The envelope is the intersection of two slabs. Each is stored as the column of its centre
        // line, its slope in columns per row, and its half width in columns.
        let slabs = [(0, [cos, sin]), (1, [-sin, cos])].map(|(axis, [x, y])| {
            let half =
                f64::from(envelope.half[axis] + envelope.rounding + self.max_radius) * 1.00001;
            let slope = -y / x * across / down;
            let middle = column + f64::from(envelope.centre[axis]) / x * across;
            (
                middle,
                slope,
                half / x.abs() * across + slope.abs() * (half_row + rounding) + rounding,
            )
        });
        move |row_index| {
            let rows = (row_index << shift) as f64 + half_row - row;
            let [mut from, mut to] = [0.0, f64::from(u32::MAX)];
            for (middle, slope, half) in slabs {
                // A slab parallel to the rows gives NaN or an infinite bound, and so trims nothing.
                let middle = middle + slope * rows;
                from = if middle - half > from { middle - half } else { from };
                to = if middle + half < to { middle + half } else { to };
            }
            [from, to.max(from)].map(|column| column as i64 as u64 >> shift)
        }
    }
}
