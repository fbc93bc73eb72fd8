//! Saves a replay's state as a snapshot, from which another replay can resume.

use super::replay::Replay;
use super::simulation::Simulation;
use crate::input::{Inputs, LayerTable, NameRegistry, Note, Plane};
use anyhow::Result;
use hitmask::Zone;

/// A replay as it stood after a tick.
pub(crate) struct SavedReplay {
    zone: Zone,
    pub note: Note,
}

impl SavedReplay {
    pub fn new(replay: &Simulation, inputs: &Inputs) -> Self {
        Self { zone: replay.zone().clone(), note: make_note(replay, inputs) }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.zone.save(&self.note.to_bytes()?)?)
    }
}

fn make_note(replay: &Simulation, inputs: &Inputs) -> Note {
    let world = replay.world();
    let NameRegistry { layers, wall_layers, columns, groups } = &inputs.vocabulary;
    let names = |table: &LayerTable| table.all_names().map(str::to_owned).collect();
    let ids = inputs.population.ids_by_place().enumerate();
    let absent = ids.filter(|&(place, _)| world.location(place).is_none());
    let last_seen = |place| world.last_seen(place).map(|location| location.map(f32::to_bits));
    let named =
        |cast: usize| (cast, inputs.casts[cast].label.clone(), inputs.skill_of(cast).name.clone());
    Note {
        tick_ns: replay.settings().tick.as_nanos() as u64,
        seed: replay.settings().seed,
        history_ns: inputs.history.as_nanos() as u64,
        history_is_derived: inputs.options.history.is_none(),
        has_plane_flag: inputs.options.plane.is_some(),
        is_xz: inputs.population.plane == Plane::Xz,
        walls: inputs.walls.fingerprint(),
        layers: names(layers),
        layers_in_use: layers.in_use().bits(),
        wall_layers: names(wall_layers),
        kinds: columns.kinds.iter().cloned().zip(groups.all_names()).collect(),
        values: columns.values.clone(),
        ids: inputs.population.ids.texts().map(str::to_owned).collect(),
        absent: absent.map(|(place, id)| (id, last_seen(place))).collect(),
        casts: replay.live_casts().into_iter().map(named).collect(),
        has_early_rows: false,
    }
}
