//! The exported functions. Each checks its pointers and calls the safe layer; their comments are
//! those of the header.
//!
//! # Safety
//! A pointer is null, or leads to as many rows as its count says, or to an object that has not been
//! freed. What a call writes overlaps nothing that it reads. No thread uses an object while another
//! frees it.
#![allow(unsafe_code, reason = "this is the border")]
#![allow(clippy::missing_safety_doc, reason = "the one rule above holds for all")]

mod bodies;
mod border;
mod flights;
mod queries;
mod report;
mod skills;
mod walls;
#[cfg(target_family = "wasm")]
mod wasm;
mod zone;

pub use bodies::*;
pub use border::{MapObject, ResultsObject, SkillsObject, ZoneObject};
pub use flights::*;
pub use queries::*;
pub use report::*;
pub use skills::*;
pub use walls::*;
pub use zone::*;
