//! Moving shapes, of which a zone may have thousands.
//!
//! Few of them come to anything in a tick. So each has a small [`Plan`] of where it will be until it next
//! needs its flight: at a wall, a bend or its end. The `broad_phase` probes all plans together, and only
//! the shots that have a body near them, or whose plans have run out, are swept.

mod broad_phase;
mod columns;
mod contact;
mod plan;
mod sweep;
mod wall;

use crate::CastHandle;
use crate::crowd::View;
use crate::flight::state::CastMut;
use crate::search::CHUNK;
use crate::time::Nanos;
use columns::PlanColumns;
pub(super) use plan::DueShot;
use plan::Plan;

/// Where a shot is in [`Shots`].
#[derive(Clone, Copy)]
enum Place {
    Probed(u32),
    Unprobed(u32),
}

#[derive(Clone, Default)]
pub(crate) struct Shots {
    /// The plans of those that hit what is on their way.
    probed: Vec<PlanColumns>,
    /// How many of their places have been used, and which of those are vacant.
    len: usize,
    vacant: Vec<u32>,
    /// The others, each with the time from which it must be swept. That is 0 if it has no plan, since its
    /// way depends on a body.
    unprobed: Vec<(Nanos, CastHandle)>,
    /// By the slot of a cast.
    places: Vec<Option<Place>>,
    /// Those that need a new plan at the end of this tick. Some may have ended.
    unplanned: Vec<CastHandle>,
    /// The crowd, and the cursor among its changes, that the plans know of.
    as_of: Option<(u64, u64)>,
}

impl Shots {
    pub fn iter(&self) -> impl Iterator<Item = CastHandle> {
        let probed = self.probed.iter().flat_map(|columns| columns.casts).take(self.len).flatten();
        probed.chain(self.unprobed.iter().map(|&(_, cast)| cast))
    }

    /// Plans the flight of a shot from a time on, up to which it has been swept, and at least until another.
    #[inline]
    pub fn plan(&mut self, cast: &mut CastMut, view: View, times: [Nanos; 2]) {
        match Plan::new(cast, view, times) {
            Some(plan) if cast.skill.moving().is_some_and(|moving| moving.hits_path) => {
                let place = self.vacant.pop().unwrap_or_else(|| self.add_place());
                self.put(place, cast.handle, plan);
            }
            plan => self.add_unprobed(cast.handle, plan.map_or(0, |plan| plan.runs_out)),
        }
    }

    fn add_place(&mut self) -> u32 {
        self.len += 1;
        if self.len > CHUNK * self.probed.len() {
            self.probed.push(PlanColumns::EMPTY);
            self.vacant.reserve(CHUNK * self.probed.capacity());
        }
        self.len as u32 - 1
    }

    #[inline(always)]
    fn put(&mut self, place: u32, cast: CastHandle, plan: Plan) {
        let (columns, at) = (&mut self.probed[place as usize / CHUNK], place as usize % CHUNK);
        columns.set(at, plan);
        columns.casts[at] = Some(cast);
        self.note_place(cast, Place::Probed(place));
    }

    fn add_unprobed(&mut self, cast: CastHandle, due: Nanos) {
        self.note_place(cast, Place::Unprobed(self.unprobed.len() as u32));
        self.unprobed.push((due, cast));
    }

    #[inline]
    fn note_place(&mut self, cast: CastHandle, place: Place) {
        if self.places.len() <= cast.0.slot() {
            self.places.resize(cast.0.slot() + 1, None);
        }
        self.places[cast.0.slot()] = Some(place);
    }

    /// Says whether the cast was here. It must not be when it is planned.
    #[inline]
    pub fn remove(&mut self, cast: CastHandle) -> bool {
        match self.places.get_mut(cast.0.slot()).and_then(Option::take) {
            None => return false,
            Some(Place::Probed(place)) => {
                self.probed[place as usize / CHUNK].casts[place as usize % CHUNK] = None;
                self.vacant.push(place);
            }
            Some(Place::Unprobed(place)) => {
                self.unprobed.swap_remove(place as usize);
                if let Some(&(_, moved)) = self.unprobed.get(place as usize) {
                    self.note_place(moved, Place::Unprobed(place));
                }
            }
        }
        true
    }

    /// Moves the last plans into the vacant places that this tick's launches have left.
    fn close_gaps(&mut self) {
        while let Some(gap) = self.vacant.pop() {
            while self.len > gap as usize {
                self.len -= 1;
                let (columns, at) = (&mut self.probed[self.len / CHUNK], self.len % CHUNK);
                if let Some(cast) = columns.casts[at].take() {
                    let plan = columns.get(at);
                    self.put(gap, cast, plan);
                    break;
                }
            }
        }
    }

    /// Whether a shot is swept at every tick, and no plan will change that.
    #[inline]
    fn is_swept_for_good(&self, cast: &CastMut) -> bool {
        (cast.skill.is_homing() || !cast.skill.flies())
            && self.places.get(cast.slot()).is_some_and(Option::is_some)
    }

    /// Makes the next tick sweep a shot, if the cast is one, and plan it anew.
    pub fn invalidate(&mut self, cast: CastHandle) {
        if self.remove(cast) {
            self.add_unprobed(cast, 0);
        }
    }
}
