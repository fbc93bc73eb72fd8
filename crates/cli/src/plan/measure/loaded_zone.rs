//! One zone of a run, with what feeds it.

use super::engine::Engine;
use crate::memory;
use crate::plan::load::generator::TickGenerator;
use crate::plan::recorded::Copies;
use crate::plan::run::Work;
use crate::plan::workload::Workload;
use anyhow::Result;
use hitmask::Backend;

pub enum LoadedZone<'a> {
    Scene(Box<TickGenerator<'a>>, Box<Engine<'a>>),
    Recorded(Box<Copies<'a>>),
}

impl<'a> LoadedZone<'a> {
    pub fn new(load: &'a Workload, bodies: usize, seed: u64, backend: Backend) -> Result<Self> {
        Ok(match load {
            Workload::Scene(load) => {
                let mut generator = TickGenerator::new(load, bodies, seed)?;
                let engine = Engine::new(load, &mut generator, backend)?;
                Self::Scene(generator.into(), engine.into())
            }
            Workload::Recorded(load) => {
                Self::Recorded(Copies::new(load, bodies, seed, backend)?.into())
            }
        })
    }

    /// Gets the next tick ready, untimed, and says whether the load is steady.
    pub fn prepare(&mut self) -> Result<bool> {
        match self {
            Self::Scene(generator, engine) => {
                generator.advance(&engine.server)?;
                engine.is_steady()
            }
            Self::Recorded(copies) => {
                copies.prepare();
                Ok(true)
            }
        }
    }

    pub fn tick(&mut self) -> Result<Work> {
        match self {
            Self::Scene(generator, engine) => engine.tick(generator.input()),
            Self::Recorded(copies) => copies.tick(),
        }
    }

    /// The heap of the engine, without that of the load.
    pub fn into_engine_bytes(self) -> u64 {
        match self {
            Self::Scene(_generator, engine) => freed_by(engine),
            Self::Recorded(mut copies) => {
                copies.drop_start();
                freed_by(copies)
            }
        }
    }
}

fn freed_by<T>(owner: T) -> u64 {
    let before = memory::heap_bytes();
    drop(owner);
    before.saturating_sub(memory::heap_bytes())
}
