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

mod area_casts;
mod areas;
mod armies;
mod body;
mod catalogue;
mod check;
mod convert;
mod crowd;
mod floors;
mod frame;
mod fronts;
mod level;
mod maps;
mod random;
mod scan;
mod scene;
mod server;
mod sight;
mod simulation;
mod skill;
mod volley;
mod walkers;

pub use areas::{Area, Areas, Carriers};
pub use armies::{Armies, Lag, Parties};
pub use body::Body;
pub use check::SceneError;
pub use convert::{GUILD, build_map};
pub use floors::{Floors, Target, build_mesh};
pub use frame::{Cast, FlagChange, Frame, HealthChange, Move, Respawn, Shot};
pub use level::{Level, Point3};
pub use maps::rooms;
pub use scan::Scan;
pub use scene::Scene;
pub use server::{Calls, Server, Walks};
pub use sight::{Lookout, Sight};
pub use simulation::Simulation;
pub use skill::{Audience, Order, Shape, Skill, SkillMix};
pub use volley::{Firing, Volley};

/// A position or a direction in the plane.
pub type Point = [f32; 2];

/// The two ends of a wall.
pub type Wall = [Point; 2];

/// How long a tick is, where a scene speaks of time.
pub const TICK: std::time::Duration = std::time::Duration::from_millis(50);

/// The least and the greatest value of a uniform draw.
pub type Span = [f32; 2];
