//! The engine behind the page of `hitmask playground`, which runs it as WebAssembly.
//!
//! A [`Scene`] is the files that `hitmask run` reads, and its flags. An [`Edit`] patches those
//! files, and a [`Picture`] comes from reading and replaying them as the command does. So the page
//! shows what the files give. The page holds the scene; only the last mesh is kept between calls.
//!
//! This crate is an implementation detail of the command. `scripts/playground-engine.sh` builds it.
#![allow(
    missing_docs,
    reason = "nothing here is promised; it is documented where names fall short"
)]

mod casts;
mod crowd;
mod demo;
mod edit;
mod export;
mod file;
mod flags;
mod geometry;
mod groups;
mod handles;
mod import;
mod kinds;
pub mod limits;
mod linked;
mod picture;
mod recorded;
mod request;
mod scene;
mod sheet;
mod skill_text;
mod skills;
mod sliders;
mod walk;
mod walk_timeline;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use demo::demo;
pub use edit::{Edit, SceneItem};
pub use export::{Export, export};
pub use file::SceneFile;
pub use flags::{Flags, Options};
pub use import::{Import, import};
pub use picture::{Picture, View};
pub use recorded::scene_of_recording;
pub use request::{answer, opening};
pub use scene::Scene;
