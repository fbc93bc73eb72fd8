//! What a plan scales: a scene or a recording.

use super::args::LoadArgs;
use super::load::Load;
use super::recorded::RecordedLoad;
use anyhow::Result;
use hitmask::Backend;
use hitmask_scenes::Scene;
use std::time::Duration;

pub enum Workload {
    Scene(Box<Load>),
    Recorded(Box<RecordedLoad>),
}

impl Workload {
    pub fn new(args: &LoadArgs, backend: Backend) -> Result<Self> {
        Ok(match &args.recording {
            Some(path) => {
                Self::Recorded(RecordedLoad::new(path, args.keep_density, backend)?.into())
            }
            None => Self::Scene(Load::new(args)?.into()),
        })
    }

    pub fn scene(&self) -> Option<&Scene> {
        match self {
            Self::Scene(load) => Some(&load.scene),
            Self::Recorded(_) => None,
        }
    }

    pub fn recorded(&self) -> Option<&RecordedLoad> {
        match self {
            Self::Scene(_) => None,
            Self::Recorded(load) => Some(load),
        }
    }

    /// The load in words, the length of its ticks, and whether its map grows.
    pub fn outline(&self) -> (&str, Duration, bool) {
        match self {
            Self::Scene(load) => (&load.description, load.tick, load.keep_density),
            Self::Recorded(load) => (&load.description, load.tick, load.keep_density),
        }
    }

    /// Notes on what had to be assumed.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Scene(load) => load.notes.clone(),
            Self::Recorded(_) => vec![RecordedLoad::NOTE.into()],
        }
    }

    /// The least memory for a body with its casts, in the engine and the load together.
    pub fn least_bytes_per_body(&self) -> f64 {
        match self {
            Self::Scene(load) => load.least_bytes_per_body(),
            Self::Recorded(load) => load.least_bytes_per_body(),
        }
    }
}
