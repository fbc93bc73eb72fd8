//! What an engine reported for one tick, in a form small enough not to disturb its caches.

use crate::engine::{crossing, with_cast};
use crate::guns::Flight;
use crate::runner::Hits;
use hitmask_scenes::{Frame, Simulation};

pub struct Summary {
    /// For each cast and then each gun, a hash of the ids hit; 0 for none. The hash depends on
    /// their order only where there is a cap.
    pub digests: Vec<u64>,
    /// A hash of all entries and exits, in any order.
    pub crossings: u64,
    /// For each gun, the shot that it had in flight.
    pub flights: Vec<Option<Flight>>,
    /// What the timed step must have returned.
    pub checksum: u64,
    pub unknown_casts: usize,
}

/// Follows one engine from tick to tick.
pub struct Summariser {
    /// By skill.
    is_capped: Vec<bool>,
    is_real_zone: bool,
    /// By gun.
    flights: Vec<Option<Flight>>,
    lifetime: u32,
    areas: usize,
}

impl Summariser {
    pub fn new(start: &Simulation) -> Self {
        let volley = start.scene().scaled_volley();
        Self {
            is_capped: start.skills().iter().map(|skill| skill.max_targets.is_some()).collect(),
            is_real_zone: start.scene().is_real_zone(),
            flights: vec![None; volley.guns],
            lifetime: volley.ticks_in_flight(),
            areas: start.areas().len(),
        }
    }

    pub fn summarise(&mut self, frame: &Frame, hits: Hits) -> Summary {
        let mut digests = vec![0_u64; frame.casts.len() + self.flights.len()];
        let mut checksum = 0_u64;
        let mut unknown_casts = 0;
        let mut crossings = 0_u64;
        let end_of_areas = digests.len() + crossing(self.areas, false);
        let has_caps = self.is_capped.contains(&true);
        hits(&mut |cast, id| {
            checksum =
                checksum.wrapping_add(if self.is_real_zone { with_cast(cast, id) } else { id });
            let is_ordered =
                has_caps && frame.casts.get(cast).is_some_and(|cast| self.is_capped[cast.skill]);
            match digests.get_mut(cast) {
                Some(digest) if is_ordered => *digest = scramble(*digest ^ id),
                Some(digest) => *digest = digest.wrapping_add(scramble(id)),
                None if cast < end_of_areas => {
                    crossings = crossings.wrapping_add(scramble(with_cast(cast, scramble(id))));
                }
                None => unknown_casts += 1,
            }
        });
        for &shot in &frame.shots {
            self.flights[shot.gun as usize].get_or_insert(Flight { shot, age: 0 });
        }
        let flights = self.flights.clone();
        for (slot, &digest) in self.flights.iter_mut().zip(&digests[frame.casts.len()..]) {
            slot.take_if(|flight| flight.ends(self.lifetime, |_| digest != 0));
        }
        Summary { digests, crossings, flights, checksum, unknown_casts }
    }
}

impl Summary {
    /// `None` for a cast that stands still, and for an idle gun.
    pub fn flight_of(&self, cast: usize) -> Option<Flight> {
        self.flights[(cast + self.flights.len()).checked_sub(self.digests.len())?]
    }
}

fn scramble(id: u64) -> u64 {
    let spread = id.wrapping_mul(0xd6e8_feb8_6659_fd93);
    (spread ^ (spread >> 29)) | 1
}
