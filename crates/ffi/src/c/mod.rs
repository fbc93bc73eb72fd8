//! The exported functions. Each checks its pointers and calls the safe layer. Their doc comments
//! become those of the header.
//!
//! # Safety
//! A pointer is null, or leads to as many rows as its count says, or to an object that has not been
//! freed. What a call writes overlaps nothing that it reads. No thread uses an object while another
//! frees it.
#![allow(unsafe_code, reason = "these functions follow C's pointers")]
#![allow(clippy::missing_safety_doc, reason = "the one rule above holds for all")]

mod bodies;
mod flights;
mod judged;
mod last_error;
mod objects;
mod pointers;
mod queries;
mod recording;
mod skills;
mod walls;
#[cfg(target_family = "wasm")]
mod wasm;
mod zone;

pub use bodies::*;
pub use flights::*;
pub use last_error::*;
pub use objects::{MapObject, RecordingObject, ResultsObject, SkillsObject, ZoneObject};
pub use queries::*;
pub use recording::*;
pub use skills::*;
pub use walls::*;
pub use zone::*;
