//! Reads numbers from cells, and checks them against the library's limits while their line is still
//! known.

use crate::time;
use hitmask::limits;
use hitmask_tables::{Column, Mistake, Row, column_flag};
use std::f64::consts::TAU;
use std::time::Duration;

/// Facings that differ by less than this are the same one, rounded in two units.
const SAME_FACING_DEG: f32 = 0.5;

#[inline(always)]
pub fn coordinate(row: &Row, column: Column) -> Result<Option<f32>, Mistake> {
    match row.get::<f32>(column)? {
        Some(value) if value.abs() > limits::COORDINATE => {
            Err(out_of_range(row, column, "a number from -1e15 to 1e15"))
        }
        value => Ok(value),
    }
}

#[inline(always)]
pub fn required_coordinate(row: &Row, column: Column) -> Result<f32, Mistake> {
    coordinate(row, column)?.ok_or_else(|| row.missing(column))
}

#[inline(always)]
pub fn size(row: &Row, column: Column) -> Result<Option<f32>, Mistake> {
    match row.get::<f32>(column)? {
        Some(value) if !(0.0..=limits::SIZE).contains(&value) => {
            Err(out_of_range(row, column, "a number from 0 to 1e8"))
        }
        value => Ok(value.map(f32::abs)),
    }
}

pub fn time(row: &Row, column: Column) -> Result<Option<Duration>, Mistake> {
    let refuse = || out_of_range(row, column, "milliseconds from 0 to 200 years");
    row.get(column)?.map(|millis| time::from_millis(millis).ok_or_else(refuse)).transpose()
}

/// A row may have both units, if they agree.
pub fn facing_deg(row: &Row, [radians, degrees]: [Column; 2]) -> Result<Option<f32>, Mistake> {
    let converted = row.get::<f64>(radians)?.map(|radians| (radians % TAU).to_degrees() as f32);
    let differ =
        |a: f32, b: f32| ((a - b).rem_euclid(360.0) - 180.0).abs() < 180.0 - SAME_FACING_DEG;
    match (converted, row.get(degrees)?) {
        (Some(converted), Some(given)) if differ(converted, given) => Err(row
            .mistake(radians, "is another direction than the row's `facing_deg`")
            .with_remedy("empty one of the two cells")),
        (converted, given) => Ok(given.or(converted)),
    }
}

/// Adds the remedy of leaving the column unread, since a game may use its name for something else.
#[cold]
pub fn or_unread(mistake: Mistake, file_kind: &str) -> Mistake {
    let flag = column_flag(&format!("{file_kind}:{}", mistake.column().unwrap_or_default()), "");
    let remedy = mistake.remedy().map(|own| format!("{own}, or ")).unwrap_or_default();
    mistake.with_remedy(format!("{remedy}pass {flag} to leave the column unread"))
}

#[cold]
fn out_of_range(row: &Row, column: Column, write: &str) -> Mistake {
    row.mistake(column, "is out of range").with_remedy(format!("write {write}"))
}
