//! Covering an area that is large, or that lies where the numbers of cells start over.

use super::Lattice;
use super::find_blocks::COMPACT;
use super::grid::Grid;
use crate::geometry::{Aabb, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, per_lane};

impl Grid {
    #[inline(never)]
    pub(super) fn find_blocks_large(
        &self,
        aabb: &Aabb,
        outline: &dyn Fn() -> (Frame, Envelope),
        first_block: u32,
        candidate_blocks: &mut List,
    ) {
        let layout = &self.layout;
        let corners = layout.lattice.cells(aabb.corners(self.max_radius));
        let [left, top, right, bottom] = corners.map(|cell| u64::from(cell >> layout.shift));
        let (columns, cells) = (u64::from(layout.columns), u64::from(layout.last) + 1);
        let mut covered = 0;
        let mut add = |from: u64, to: u64| {
            let run = self.first_blocks[from as usize].max(covered)
                ..self.first_blocks[to as usize + 1] + 1;
            covered = run.end;
            match run.len() {
                count @ ..=BLOCK => candidate_blocks
                    .push_front_of(per_lane(|block| first_block + run.start + block as u32), count),
                _ => candidate_blocks.extend(run.map(|block| first_block + block)),
            }
        };
        let span = (bottom - top) * columns + (right - left);
        if span >= cells {
            return add(0, cells - 1);
        }
        let first = u64::from(layout.number(left as u32, top as u32));
        let trim = (bottom - top > COMPACT.into()).then(|| self.trimmer(corners, outline()));
        // Blocks must come in rising order, so the cells past the last number go first.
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

    /// The first and last column that an envelope gets to in each row. A long diagonal beam or
    /// flight so pays for its strip, not for its box.
    fn trimmer(
        &self,
        corners: [u32; 4],
        (frame, envelope): (Frame, Envelope),
    ) -> impl Fn(u64) -> [u64; 2] {
        let (lattice, shift) = (self.layout.lattice, self.layout.shift);
        let [across, down] = lattice.scale.map(f64::from);
        let [column, row] = [0, 1].map(|axis| lattice.unrounded(axis, frame.origin()[axis].into()));
        let ([cos, sin], rounding) = (frame.facing(), Lattice::rounding(corners));
        let half_row = f64::from((1_u32 << shift) - 1) / 2.0;
        // Each pair of its sides bounds a strip, whose middle runs so many columns a row.
        let strips = [(0, [cos, sin]), (1, [-sin, cos])].map(|(axis, [x, y])| {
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
        move |number| {
            let rows = (number << shift) as f64 + half_row - row;
            let [mut from, mut to] = [0.0, f64::from(u32::MAX)];
            for (middle, slope, half) in strips {
                // A strip along the rows gives NaN here, or no bound.
                let middle = middle + slope * rows;
                from = if middle - half > from { middle - half } else { from };
                to = if middle + half < to { middle + half } else { to };
            }
            [from, to.max(from)].map(|column| column as i64 as u64 >> shift)
        }
    }
}
