//! Reads a crowd, skills, casts and moves, or a recording, from bytes, and replays them through the library.
//!
//! This crate is an implementation detail of the `hitmask` command, whose flags its messages name.
//! It opens no file, starts no thread and prints nothing, so it also runs in a browser. What a
//! machine can add comes through [`play::Host`].
//!
//! Each of [`timeline`], [`report`], [`play`] and [`input`] uses only the modules after it in this
//! list.
//!
//! ```
//! use hitmask_replay::input::{FileKind, Inputs, ReadOptions, Source};
//! use hitmask_replay::play::{PlainHost, Settings};
//! use hitmask_replay::{Warnings, report};
//!
//! let open = |kind| {
//!     let (name, text) = match kind {
//!         FileKind::Crowd => ("crowd.csv", "id,x,y\nogre,3,0\nimp,9,0"),
//!         FileKind::Skills => ("skills.toml", "nova = { shape = 'circle', radius = 5 }"),
//!         FileKind::Casts => ("casts.csv", "skill,x,y\nnova,0,0"),
//!         _ => return None,
//!     };
//!     Some(Ok(Source::new(name, text.into())))
//! };
//! let mut warnings = Warnings::default();
//! let inputs = Inputs::load(open, &ReadOptions::default(), &mut warnings)?;
//! let hits = report::hits(&inputs, &Settings::default(), &PlainHost, &mut warnings)?;
//! assert!(hits.iter().map(|hit| inputs.population.ids.name(hit.id)).eq(["ogre"]));
//! # Ok::<(), anyhow::Error>(())
//! ```
#![allow(
    missing_docs,
    reason = "nothing here is promised; it is documented where names fall short"
)]

pub mod input;
mod messages;
pub mod play;
pub mod report;
pub mod time;
pub mod timeline;

pub use messages::{Warnings, in_file};
