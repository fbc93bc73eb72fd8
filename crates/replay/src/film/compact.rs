//! Keeps the viewer's data small.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use std::collections::HashMap;

/// A number in few digits: 3 for 3.0, and 0.1 for the `f32` nearest to it.
#[derive(Clone, Copy, PartialEq)]
pub struct Short(pub f64);

impl Serialize for Short {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            value if value as i64 as f64 == value => serializer.serialize_i64(value as i64),
            value if f64::from(value as f32) == value => serializer.serialize_f32(value as f32),
            value => serializer.serialize_f64(value),
        }
    }
}

/// Numbers texts that come up often.
#[derive(Default)]
pub struct Glossary(HashMap<String, usize>);

impl Glossary {
    pub fn index(&mut self, text: String) -> usize {
        let next = self.0.len();
        *self.0.entry(text).or_insert(next)
    }

    pub fn texts(self) -> Vec<String> {
        let mut entries: Vec<_> = self.0.into_iter().collect();
        entries.sort_by_key(|&(_, index)| index);
        entries.into_iter().map(|(text, _)| text).collect()
    }
}

/// Numbers, and after them what few rows have.
pub struct Row<const N: usize, T>(pub [f64; N], pub Option<T>);

impl<const N: usize, T: Serialize> Serialize for Row<N, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_seq(None)?;
        self.0.iter().try_for_each(|&number| row.serialize_element(&Short(number)))?;
        self.1.iter().try_for_each(|more| row.serialize_element(more))?;
        row.end()
    }
}

/// As many digits as an `f32` has, without the dust that sines leave in place of 0.
fn rounded(value: f64) -> f32 {
    if value.abs() < 1e-9 { 0.0 } else { value as f32 }
}

pub fn single(value: f64) -> String {
    rounded(value).to_string()
}

pub fn singles<const N: usize>(values: [f64; N]) -> [Short; N] {
    values.map(|value| Short(rounded(value).into()))
}
