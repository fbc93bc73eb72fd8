//! Reads text and CSV tables as people save them: with the layout, the delimiter and the decimal
//! mark that their spreadsheet chose. What could mean two things is refused with a
//! [`Mistake`] that says how to settle it.
//!
//! This crate is an implementation detail of `hitmask` and its command. Its messages name the
//! library's methods or the command's flags, as `Dialect::is_for_library` says. It opens no files
//! and prints nothing.
//!
//! ```
//! use hitmask_tables::{Dialect, Id, Schema, Table, decode};
//!
//! const CROWD: Schema = Schema::new().texts(&["id"]).numbers(&["x", "radius"]);
//!
//! let dialect = Dialect::default();
//! let text = decode(b"Spawns;;\r\nID;X;Name\r\n7;5,5;Orc\r\n", "crowd", &dialect)?;
//! let table = Table::open(&text, &CROWD, &dialect)?;
//! let id = table.column("id");
//! let x = table.require("x")?;
//! let radius = table.column("radius");
//! table.read(|row| {
//!     assert_eq!(row.get::<Id>(id)?, Some(Id::Number(7)));
//!     assert_eq!(row.require::<f32>(x)?, 5.5);
//!     assert_eq!(row.get::<f32>(radius)?, None);
//!     Ok(())
//! })?;
//! # Ok::<(), hitmask_tables::LoadError>(())
//! ```

mod escape;
mod mistake;
mod spelling;

pub use escape::{escape, printable, steers_terminal};
pub use mistake::{LoadError, Mistake};
pub use spelling::{has_other_unit, is_same_heading, near_miss, nearest, suggestion};

#[cfg(feature = "readers")]
mod read;
#[cfg(feature = "readers")]
pub use read::*;
