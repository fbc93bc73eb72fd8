//! Keeps the viewer's data small.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

/// A number in few digits: 3 for 3.0, and 0.1 for the `f32` nearest to it.
#[derive(Clone, Copy, PartialEq)]
pub struct Compact(pub f64);

impl Serialize for Compact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            value if value as i64 as f64 == value => serializer.serialize_i64(value as i64),
            value if f64::from(value as f32) == value => serializer.serialize_f32(value as f32),
            value => serializer.serialize_f64(value),
        }
    }
}

/// A JSON array of numbers, with an optional last element for the details that few rows have.
pub struct Row<const N: usize, T>(pub [f64; N], pub Option<T>);

impl<const N: usize, T: Serialize> Serialize for Row<N, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_seq(None)?;
        self.0.iter().try_for_each(|&number| row.serialize_element(&Compact(number)))?;
        self.1.iter().try_for_each(|more| row.serialize_element(more))?;
        row.end()
    }
}

/// Rounds to `f32`, and turns the tiny error that sines leave in place of 0 into 0.
fn rounded(value: f64) -> f32 {
    if value.abs() < 1e-9 { 0.0 } else { value as f32 }
}

pub fn f32_text(value: f64) -> String {
    rounded(value).to_string()
}

pub fn compact_f32s<const N: usize>(values: [f64; N]) -> [Compact; N] {
    values.map(|value| Compact(rounded(value).into()))
}
