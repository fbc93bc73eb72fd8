//! Numbers in cells, held against the library's limits while their line is still known.

use crate::time;
use hitmask::limits;
use hitmask_tables::{Column, Problem, Row};
use std::f64::consts::TAU;
use std::time::Duration;

#[inline(always)]
pub fn coordinate(row: &Row, column: Column) -> Result<Option<f32>, Problem> {
    match row.get::<f32>(column)? {
        Some(value) if value.abs() > limits::COORDINATE => {
            Err(out_of_range(row, column, "a number from -1e15 to 1e15"))
        }
        value => Ok(value),
    }
}

#[inline(always)]
pub fn required_coordinate(row: &Row, column: Column) -> Result<f32, Problem> {
    coordinate(row, column)?.ok_or_else(|| row.missing(column))
}

#[inline(always)]
pub fn size(row: &Row, column: Column) -> Result<Option<f32>, Problem> {
    match row.get::<f32>(column)? {
        Some(value) if !(0.0..=limits::SIZE).contains(&value) => {
            Err(out_of_range(row, column, "a number from 0 to 1e8"))
        }
        value => Ok(value.map(f32::abs)),
    }
}

pub fn time(row: &Row, column: Column) -> Result<Option<Duration>, Problem> {
    let refuse = || out_of_range(row, column, "milliseconds from 0 to 200 years");
    row.get(column)?.map(|millis| time::from_millis(millis).ok_or_else(refuse)).transpose()
}

/// Radians are only there if they were asked for, so they come first.
pub fn facing_deg(row: &Row, [radians, degrees]: [Column; 2]) -> Result<Option<f32>, Problem> {
    match row.get::<f64>(radians)? {
        Some(radians) => Ok(Some((radians % TAU).to_degrees() as f32)),
        None => row.get(degrees),
    }
}

#[cold]
fn out_of_range(row: &Row, column: Column, write: &str) -> Problem {
    row.problem(column, "is out of range").with_remedy(format!("write {write}"))
}

/// Refuses the first row past a limit. The rows after it are to be skipped.
#[inline(always)]
pub fn is_within(row: &Row, limit: usize) -> Result<bool, Problem> {
    if row.number() == limit + 1 {
        return Err(too_many_rows(row, limit));
    }
    Ok(row.number() <= limit)
}

#[cold]
fn too_many_rows(row: &Row, limit: usize) -> Problem {
    let cause = format!("the file has more than the limit of {limit} rows");
    Problem::new(cause).at_line(row.line()).with_remedy("split the replay")
}
