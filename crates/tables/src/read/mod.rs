//! From bytes to text, and from text to the cells of a table.

mod cell;
mod decimal;
mod dialect;
mod encoding;
mod grid;
mod header;
mod id;
mod lines;
mod quotes;
mod records;
mod row;
mod rows;
mod schema;
mod setting;
mod table;
mod toml_limits;

pub use cell::{FromCell, Names};
pub use decimal::Decimal;
pub use dialect::{Dialect, Rename};
pub use encoding::{Encoding, decode, decode_toml};
pub use grid::Grid;
pub use id::Id;
pub use row::{PLACEHOLDER_ZERO, Row, UNCALCULATED};
pub use schema::Schema;
pub use setting::{Setting, column_flag};
pub use table::{Column, Table};
pub use toml_limits::{check_toml_document, check_toml_value};
