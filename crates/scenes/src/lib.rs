//! Seeded crowds, moves and casts as plain data.
//!
//! A [`Scene`] describes a load and a [`Simulation`] plays it, one [`Frame`] a tick. Nothing here
//! tests a hit, so any engine can be fed the same ticks. A seed gives the same bits everywhere.
//!
//! ```
//! use hitmask_scenes::{Frame, Scene, Simulation};
//!
//! let scene = Scene::named("siege").unwrap().with_bodies(1_000);
//! let mut simulation = Simulation::new(&scene, 7)?;
//! let mut frame = Frame::default();
//! simulation.advance(&mut frame);
//! assert_eq!((frame.moves.len(), frame.casts.len()), (1_000, 100));
//! # Ok::<(), hitmask_scenes::SceneError>(())
//! ```

mod armies;
mod catalogue;
mod check;
mod crowd;
mod dice;
mod engine;
mod frame;
mod fronts;
mod scan;
mod scene;
mod simulation;
mod skill;
mod volley;
mod walkers;

pub use armies::Armies;
pub use check::SceneError;
pub use crowd::Body;
pub use frame::{Cast, FlagChange, Frame, Move, Respawn, Shot};
pub use scan::Scan;
pub use scene::Scene;
pub use simulation::Simulation;
pub use skill::{Shape, Skill, SkillMix};
pub use volley::{Firing, Volley};

/// A position or a direction in the plane.
pub type Point = [f32; 2];

/// The least and the greatest value of a uniform draw.
pub type Span = [f32; 2];
