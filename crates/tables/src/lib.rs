//! Reads text and CSV tables as people save them: in the encoding, with the delimiter and with
//! the decimal mark that their spreadsheet chose. What could mean two things is refused with a
//! [`Problem`] that says how to settle it.
//!
//! This crate is an implementation detail of `hitmask` and its command, whose flags the messages
//! name. It opens no files and prints nothing.
//!
//! ```
//! use hitmask_tables::{Dialect, Id, Schema, Table, decode};
//!
//! const CROWD: Schema = Schema::new().texts(&["id"]).numbers(&["x", "radius"]);
//!
//! let (dialect, mut warnings) = (Dialect::default(), Vec::new());
//! let text = decode(b"Spawns;;\r\nID;X;Name\r\n7;5,5;Caf\xE9\r\n", None, &mut warnings)?;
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
mod legacy;
mod lines;
mod numeral;
mod problem;
mod quotes;
mod records;
mod row;
mod rows;
mod schema;
mod spelling;
mod table;
mod toml_size;

pub use cell::{FromCell, Names};
pub use decimal::Decimal;
pub use dialect::{Dialect, Rename, column_flag};
pub use encoding::{Encoding, decode};
pub use escape::{escape, printable, steers_terminal};
pub use grid::Grid;
pub use id::Id;
pub use problem::{Problem, Problems};
pub use row::Row;
pub use schema::Schema;
pub use spelling::{is_same_heading, near_miss, nearest};
pub use table::{Column, Table};
pub use toml_size::{check_toml_document, check_toml_value};
