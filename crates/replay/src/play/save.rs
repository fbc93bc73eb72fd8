//! A replay's state as a snapshot, from which another can go on.

use super::replay::Replay;
use crate::input::{Inputs, Note};
use anyhow::Result;
use hitmask::{Crowd, Flights, Snapshot};

/// A replay as it stood after a tick.
pub(crate) struct Saving {
    crowd: Crowd,
    flights: Flights,
    pub note: Note,
}

impl Saving {
    pub fn new(replay: &Replay, inputs: &Inputs) -> Self {
        let (world, settings) = (replay.world(), replay.settings());
        let mut note = Note::of(inputs, settings.tick, settings.seed);
        let absent = inputs.population.ids_by_place().enumerate();
        let absent = absent.filter(|&(place, _)| world.spot(place).is_none());
        let last_seen = |place| world.last_seen(place).map(|spot| spot.map(f32::to_bits));
        note.absent = absent.map(|(place, id)| (id, last_seen(place))).collect();
        let named = |cast: usize| {
            (cast, inputs.casts[cast].label.clone(), inputs.skill_of(cast).name.clone())
        };
        note.casts = replay.live().map(|(cast, _)| named(cast)).collect();
        Self { crowd: world.crowd.clone(), flights: replay.flights().clone(), note }
    }

    pub fn to_bytes(&self, inputs: &Inputs) -> Result<Vec<u8>> {
        let note = self.note.to_bytes()?;
        Ok(Snapshot::save(&self.crowd, &self.flights, inputs.skills.named(), &note)?)
    }
}
