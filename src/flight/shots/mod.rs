//! Moving shapes, of which a zone may have thousands.
//!
//! Few of them touch anything in a given tick. So each has a small [`Plan`]: a sliding box that
//! bounds the shape until its next wall, bend or end. The `broad_phase` queries all plans in
//! batches. Only a shot with a body nearby, or an expired plan, has its full state loaded and is
//! swept (`sweep`). That queues steps, which `contact` and `wall` run.

mod broad_phase;
mod columns;
mod contact;
mod plan;
mod pulse;
mod recontact;
mod sweep;
mod wall;

use crate::CastHandle;
use crate::crowd::View;
use crate::flight::state::CastMut;
use crate::search::CHUNK;
use crate::skill::Moving;
use crate::storage::storage;
use crate::time::Nanos;
use columns::PlanColumns;
use plan::Plan;
pub(super) use plan::{DueShot, PlanHints};

/// Where a shot is stored in [`Shots`].
#[derive(Clone, Copy)]
enum Location {
    Probed(u32),
    Unprobed(u32),
}

#[derive(Clone, Default)]
pub(crate) struct Shots {
    /// The plans of the shots that hit bodies on their path, in chunks.
    probed: Vec<PlanColumns>,
    /// How many entries of `probed` have been used, and which of those are vacant.
    len: usize,
    vacant: Vec<u32>,
    /// The other shots, each with the time from which it must be swept. That is 0 for a shot
    /// without a plan, such as one whose path depends on a body.
    unprobed: Vec<(Nanos, CastHandle)>,
    /// By cast slot.
    locations: Vec<Option<Location>>,
    /// The shots that need a new plan at the end of this tick. Some may have ended.
    unplanned: Vec<CastHandle>,
    /// The crowd's id and the cursor in its change log, as of the last check for new walls.
    as_of: Option<(u64, u64)>,
}

storage!(Shots {
    buffers: probed, vacant, unprobed, locations, unplanned;
    plain: len, as_of;
});

impl Shots {
    /// See [`Flights::adopt_copy`](crate::Flights::adopt_copy).
    pub fn adopt_copy(&mut self, original: u64, copy: u64) {
        if let Some((crowd, _)) = self.as_of.as_mut().filter(|(crowd, _)| *crowd == original) {
            *crowd = copy;
        }
    }

    pub fn len(&self) -> usize {
        self.len - self.vacant.len() + self.unprobed.len()
    }
    pub fn iter(&self) -> impl Iterator<Item = CastHandle> {
        let probed = self.probed.iter().flat_map(|columns| columns.casts).take(self.len).flatten();
        probed.chain(self.unprobed.iter().map(|&(_, cast)| cast))
    }

    /// Adds a shot that has been swept up to `times[0]`, with a plan that covers at least
    /// `times[1]`. The shot must not be here already.
    #[inline]
    pub fn plan(&mut self, cast: &mut CastMut, view: View, times: [Nanos; 2]) {
        match Plan::new(cast, view, times) {
            Some(plan) if cast.skill.moving().is_some_and(Moving::sweeps_path) => {
                let index = self.vacant.pop().unwrap_or_else(|| self.add_index());
                self.put(index, cast.handle, plan);
            }
            plan => self.add_unprobed(cast.handle, plan.map_or(0, |plan| plan.expires)),
        }
    }

    fn add_index(&mut self) -> u32 {
        self.len += 1;
        if self.len > CHUNK * self.probed.len() {
            self.probed.push(PlanColumns::EMPTY);
            self.vacant.reserve(CHUNK * self.probed.capacity());
        }
        self.len as u32 - 1
    }

    #[inline(always)]
    fn put(&mut self, index: u32, cast: CastHandle, plan: Plan) {
        let columns = &mut self.probed[index as usize / CHUNK];
        let at = index as usize % CHUNK;
        columns.set(at, plan);
        columns.casts[at] = Some(cast);
        self.set_location(cast, Location::Probed(index));
    }

    fn add_unprobed(&mut self, cast: CastHandle, due: Nanos) {
        self.set_location(cast, Location::Unprobed(self.unprobed.len() as u32));
        self.unprobed.push((due, cast));
    }

    #[inline]
    fn set_location(&mut self, cast: CastHandle, location: Location) {
        if self.locations.len() <= cast.0.slot() {
            self.locations.resize(cast.0.slot() + 1, None);
        }
        self.locations[cast.0.slot()] = Some(location);
    }

    /// Returns whether the cast was here.
    #[inline]
    pub fn remove(&mut self, cast: CastHandle) -> bool {
        match self.locations.get_mut(cast.0.slot()).and_then(Option::take) {
            None => return false,
            Some(Location::Probed(index)) => {
                self.probed[index as usize / CHUNK].casts[index as usize % CHUNK] = None;
                self.vacant.push(index);
            }
            Some(Location::Unprobed(index)) => {
                self.unprobed.swap_remove(index as usize);
                if let Some(&(_, moved)) = self.unprobed.get(index as usize) {
                    self.set_location(moved, Location::Unprobed(index));
                }
            }
        }
        true
    }

    /// Compacts `probed`, by moving the last plans into the gaps that this tick's launches have not
    /// filled.
    fn close_gaps(&mut self) {
        while let Some(gap) = self.vacant.pop() {
            while self.len > gap as usize {
                self.len -= 1;
                let columns = &mut self.probed[self.len / CHUNK];
                let at = self.len % CHUNK;
                if let Some(cast) = columns.casts[at].take() {
                    let plan = columns.get(at);
                    self.put(gap, cast, plan);
                    break;
                }
            }
        }
    }

    /// Whether a shot is already listed, and is of a kind that never gets a plan.
    #[inline]
    fn is_always_swept(&self, cast: &CastMut) -> bool {
        (cast.skill.is_homing() || !cast.skill.flies())
            && self.locations.get(cast.slot()).is_some_and(Option::is_some)
    }

    /// If the cast is a shot, makes the next tick sweep it and plan it again.
    pub fn invalidate(&mut self, cast: CastHandle) {
        if self.remove(cast) {
            self.add_unprobed(cast, 0);
        }
    }
}
