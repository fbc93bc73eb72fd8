//! Ends a table that has too many rows for its limit, or for the memory that is left.

use hitmask_tables::{Problem, Row};
use std::hint::black_box;

const ROWS_BETWEEN_CHECKS: usize = 1 << 14;

/// A row is kept as a `T`, and may yet take two more: when its list doubles, or ids are sorted.
#[inline(always)]
pub fn check<T>(row: &Row, most_rows: usize) -> Result<(), Problem> {
    if row.number() > most_rows || row.number().is_multiple_of(ROWS_BETWEEN_CHECKS) {
        return check_now(row, most_rows, 2 * size_of::<T>());
    }
    Ok(())
}

#[cold]
fn check_now(row: &Row, most_rows: usize, spare_per_row: usize) -> Result<(), Problem> {
    let cause = if row.number() > most_rows {
        format!("the file has more than the limit of {most_rows} rows")
    } else if !can_allocate((row.number() + ROWS_BETWEEN_CHECKS) * spare_per_row) {
        "so many rows would not fit in memory".into()
    } else {
        return Ok(());
    };
    Err(Problem::new(cause).at_line(row.line()).with_remedy("split the replay").ending_table())
}

/// The memory is never touched, so this costs only address space, and that for a moment.
fn can_allocate(bytes: usize) -> bool {
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}
