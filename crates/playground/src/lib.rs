//! The engine behind the page of `hitmask playground`, which runs it as WebAssembly.
//!
//! A [`Scene`] is the text of the files that `hitmask run` reads. An [`Edit`] rewrites that text,
//! and a [`Picture`] comes from reading and replaying it as the command does. So the page shows
//! what the files give. Nothing is kept between two calls: the page holds the scene.
//!
//! This crate is an implementation detail of the command. `scripts/playground-engine.sh` builds it.
#![allow(
    missing_docs,
    reason = "nothing here is promised; it is documented where names fall short"
)]

mod casts;
mod crowd;
mod edit;
mod export;
mod geometry;
mod handles;
mod import;
pub mod limits;
mod picture;
mod request;
mod sample;
mod scene;
mod sheet;
mod skills;
mod sliders;
mod walk;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use edit::{Edit, SceneItem};
pub use export::{Export, export};
pub use import::import;
pub use picture::{Picture, View};
pub use request::answer;
pub use sample::sample;
pub use scene::{Scene, Setup};
