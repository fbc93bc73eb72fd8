//! A replay's state as a snapshot, from which another can go on.

use super::host::Host;
use super::replay::Replay;
use crate::input::{Inputs, Note};
use anyhow::{Result, ensure};
use hitmask::{Crowd, Flights, Snapshot};

/// What saving takes beyond the headroom that a host keeps for the replay: for a body in its stored
/// form and as bytes, and for an id that is text in the note's list and JSON.
const BYTES_PER_BODY: usize = 96;
const BYTES_PER_NAME: usize = 64;
const COPIES_OF_A_NAME: usize = 6;

/// A replay as it stood after a tick.
pub(crate) struct Saving {
    crowd: Crowd,
    flights: Flights,
    pub note: Note,
}

impl Saving {
    pub fn new(replay: &Replay, inputs: &Inputs, host: &dyn Host) -> Result<Self> {
        let (world, settings) = (replay.world(), replay.settings());
        let names =
            inputs.population.ids.texts().map(|id| BYTES_PER_NAME + COPIES_OF_A_NAME * id.len());
        let bodies = world.crowd.len();
        ensure!(
            host.has_room((bodies * BYTES_PER_BODY + names.sum::<usize>()) as u64),
            "--save: a snapshot of {bodies} bodies would not fit in memory; split the crowd"
        );
        let mut note = Note::of(inputs, settings.tick, settings.seed);
        let absent = inputs.population.ids_by_place().enumerate();
        let absent = absent.filter(|&(place, _)| world.spot(place).is_none());
        let last_seen = |place| world.last_seen(place).map(|spot| spot.map(f32::to_bits));
        note.absent = absent.map(|(place, id)| (id, last_seen(place))).collect();
        let named = |cast: usize| {
            (cast, inputs.casts[cast].label.clone(), inputs.skill_of(cast).name.clone())
        };
        note.casts = replay.live().map(|(cast, _)| named(cast)).collect();
        Ok(Self { crowd: world.crowd.clone(), flights: replay.flights().clone(), note })
    }

    pub fn to_bytes(&self, inputs: &Inputs) -> Result<Vec<u8>> {
        let note = self.note.to_bytes()?;
        Ok(Snapshot::save(&self.crowd, &self.flights, inputs.skills.named(), &note)?)
    }
}
