//! Moving shapes, of which a zone may have thousands.
//!
//! Few of them come to anything in a tick. So each has a small [`Plan`] of where it will be until it next
//! needs its flight: at a wall, a bend or its end. The `broad_phase` probes all plans together, and only
//! the shots that have a body near them, or whose plans have run out, are swept.

mod broad_phase;
mod contact;
mod plan;
mod sweep;
mod wall;

use crate::CastHandle;
use crate::flight::state::Active;
pub(super) use broad_phase::Busy;
use plan::Plan;

/// How much a shot needs of each tick, which is also its list in [`Shots`].
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Probe,
    /// It hits nothing on its way.
    Nothing,
    /// Its way depends on a body, or is not worth a plan.
    Sweep,
}

#[derive(Clone, Default)]
pub(crate) struct Shots {
    plans: [Vec<Plan>; 3],
    /// By the slot of a cast: its list, and its place in that.
    places: Vec<Option<(Needs, u32)>>,
    /// Those that need a new plan at the end of this tick. Some may have ended.
    unplanned: Vec<CastHandle>,
    /// The crowd, and the cursor among its changes, that the plans know of.
    as_of: Option<(u64, u64)>,
}

impl Shots {
    pub fn iter(&self) -> impl Iterator<Item = CastHandle> {
        self.plans.iter().flatten().map(|plan| plan.cast)
    }

    #[inline]
    fn insert(&mut self, needs: Needs, plan: Plan) {
        self.remove(plan.cast);
        let (slot, plans) = (plan.cast.0.slot(), &mut self.plans[needs as usize]);
        if self.places.len() <= slot {
            self.places.resize(slot + 1, None);
        }
        self.places[slot] = Some((needs, plans.len() as u32));
        plans.push(plan);
    }

    /// Says whether the cast had a plan.
    #[inline]
    pub fn remove(&mut self, cast: CastHandle) -> bool {
        let Some((needs, place)) = self.places.get_mut(cast.0.slot()).and_then(Option::take) else {
            return false;
        };
        let plans = &mut self.plans[needs as usize];
        plans.swap_remove(place as usize);
        if let Some(moved) = plans.get(place as usize) {
            self.places[moved.cast.0.slot()] = Some((needs, place));
        }
        true
    }

    /// Whether a shot is swept at every tick, and no plan will change that.
    #[inline]
    fn is_swept_for_good(&self, cast: &Active) -> bool {
        let is_swept =
            matches!(self.places.get(cast.handle.0.slot()), Some(Some((Needs::Sweep, _))));
        is_swept && (cast.skill.is_homing() || !cast.skill.flies())
    }

    /// Makes the next tick sweep a shot, if the cast is one, and plan it anew.
    pub fn invalidate(&mut self, cast: CastHandle) {
        if self.remove(cast) {
            self.insert(Needs::Sweep, Plan::none(cast));
        }
    }
}
