//! The C interface of hitmask, and the safe layer that it stands on.
//!
//! [`c`] has the exported functions, and all the `unsafe` code. Everything else is the same
//! interface in safe Rust, for glue such as JNI: [`rows`] that any language can lay into bytes, the
//! [`codes`] in them, and the objects [`Skills`], [`Map`], [`Zone`] and [`Results`]. A method is
//! documented at the C function of its name.
//!
//! ```
//! use hitmask_ffi::rows::{Body, Cast};
//! use hitmask_ffi::{Results, Skills, Zone};
//!
//! let skills = Skills::default();
//! skills.load(b"nova = { shape = 'circle', radius = 5 }", 0)?;
//! let mut zone = Zone::new(&skills);
//! let mut results = Results::default();
//! zone.insert(&[Body { id: 7, x: 3.0, ..Body::default() }], &mut [0])?;
//! zone.query(&[Cast { skill: skills.find("nova")?, ..Cast::default() }], &[], &mut results)?;
//! assert_eq!(results.hits()[0].id, 7);
//! # Ok::<(), hitmask_ffi::Error>(())
//! ```

pub mod c;
mod check;
pub mod codes;
mod error;
mod extras;
mod guarded;
mod handles;
mod map;
mod mesh;
mod remedies;
mod results;
pub mod rows;
mod shape;
mod skills;
mod zone;

pub use bytemuck;
pub use error::{Error, Result};
pub use guarded::{Guarded, catch_panic};
pub use map::{Map, walls_around_tiles};
pub use mesh::Mesh;
pub use results::Results;
pub use skills::Skills;
pub use zone::{Bodies, Recording, Zone};
