//! Reads text and CSV tables as people save them: with the layout, the delimiter and the decimal
//! mark that their spreadsheet chose. What could mean two things is refused with a
//! [`Problem`] that says how to settle it.
//!
//! This crate is an implementation detail of `hitmask` and its command, whose settings the
//! messages name. It opens no files and prints nothing.
//!
//! ```
//! use hitmask_tables::{Dialect, Id, Schema, Table, decode};
//!
//! const CROWD: Schema = Schema::new().texts(&["id"]).numbers(&["x", "radius"]);
//!
//! let dialect = Dialect::default();
//! let text = decode(b"Spawns;;\r\nID;X;Name\r\n7;5,5;Orc\r\n", "crowd", &dialect)?;
//! let table = Table::open(&text, &CROWD, &dialect)?;
//! let (id, x, radius) = (table.column("id"), table.require("x")?, table.column("radius"));
//! table.read(|row| {
//!     assert_eq!(row.get::<Id>(id)?, Some(Id::Number(7)));
//!     assert_eq!(row.require::<f32>(x)?, 5.5);
//!     assert_eq!(row.get::<f32>(radius)?, None);
//!     Ok(())
//! })?;
//! # Ok::<(), hitmask_tables::Problems>(())
//! ```

mod cell;
mod decimal;
mod dialect;
mod encoding;
mod escape;
mod grid;
mod header;
mod id;
mod lines;
mod numeral;
mod problem;
mod quotes;
mod records;
mod row;
mod rows;
mod schema;
mod setting;
mod spelling;
mod table;
mod toml_limits;

pub use cell::{FromCell, Names};
pub use decimal::Decimal;
pub use dialect::{Dialect, Rename};
pub use encoding::{Encoding, decode, decode_toml};
pub use escape::{escape, printable, steers_terminal};
pub use grid::Grid;
pub use id::Id;
pub use problem::{Problem, Problems};
pub use row::{PLACEHOLDER_ZERO, Row, UNCALCULATED};
pub use schema::Schema;
pub use setting::{Setting, column_flag};
pub use spelling::{is_same_heading, near_miss, nearest};
pub use table::{Column, Table};
pub use toml_limits::{check_toml_document, check_toml_value};
