//! Results: as CSV, as a table, as a chart, and as the change between two revisions.

pub mod change;
pub mod chart;
pub mod rows;
pub mod table;
