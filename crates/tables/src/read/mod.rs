//! From bytes to text, and from text to the cells of a table.

mod cell;
mod column;
mod data_rows;
mod decimal;
mod decode;
mod dialect;
mod encoding;
mod grid;
mod header;
mod id;
mod lines;
mod notation;
mod quotes;
mod records;
mod row;
mod schema;
mod setting;
mod table;
mod toml_limits;

pub use cell::{FromCell, Names};
pub use column::Column;
pub use decimal::Decimal;
pub use decode::{decode, decode_toml};
pub use dialect::{Dialect, Rename};
pub use encoding::Encoding;
pub use grid::Grid;
pub use id::Id;
pub use row::{PLACEHOLDER_ZERO, Row, UNCALCULATED};
pub use schema::Schema;
pub use setting::{Setting, column_flag};
pub use table::Table;
pub use toml_limits::{check_toml_document, check_toml_value};
