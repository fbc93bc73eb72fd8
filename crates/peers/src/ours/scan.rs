//! hitmask in the scan scenes.

use super::server::VALID;
use crate::engine::Scanner;
use hitmask::{Backend, Columns, Mask, Pose, Shape};
use hitmask_scenes::Scan;

pub struct ColumnScan {
    columns: Columns<'static>,
    ids: Vec<u64>,
    shape: Shape,
    pose: Pose,
    mask: Mask,
    is_parallel: bool,
}

impl ColumnScan {
    pub fn new(scan: &Scan, backend: Backend, is_parallel: bool) -> Self {
        // A view borrows its columns, and an engine may not borrow, so they are never freed. They
        // start on a cache line, as those of `read_only` do.
        let column = |value: fn(&hitmask_scenes::Body) -> f32| {
            let buffer = vec![0.0; scan.bodies.len() + 16].leak();
            let start = buffer.as_ptr().align_offset(64);
            let column = &mut buffer[start..][..scan.bodies.len()];
            column.iter_mut().zip(&scan.bodies).for_each(|(place, body)| *place = value(body));
            &*column
        };
        let (x, y) = (column(|body| body.position[0]), column(|body| body.position[1]));
        let columns = Columns::new(x, y, column(|body| body.radius)).expect(VALID);
        Self {
            columns: columns.with_backend(backend).expect("the back end is available"),
            ids: scan.bodies.iter().map(|body| body.id).collect(),
            shape: scan.shape.build().expect(VALID),
            pose: Pose::new(scan.position).facing(scan.facing),
            mask: Mask::new(),
            is_parallel,
        }
    }
}

impl Scanner for ColumnScan {
    fn scan(&mut self) {
        let scan = if self.is_parallel { Columns::par_mask } else { Columns::mask };
        scan(&self.columns, &self.shape, self.pose, &mut self.mask).expect(VALID);
    }

    fn report(&self) -> Option<Vec<u64>> {
        Some(self.mask.iter().map(|row| self.ids[row]).collect())
    }
}
