//! Caches a caster's groups and a target's position at each tick, in case the body is gone by the
//! next.

use super::context::Tick;
use super::place::position_3d;
use super::state::{Casts, Entry};
use crate::simd::set_bits;

/// Entries of ended casts are dropped once the list is this much longer than twice the casts.
const STALE_ALLOWANCE: usize = 64;

impl Tick<'_> {
    pub fn update_trackers(&mut self, casts: &mut Casts) {
        let trackers = &mut self.shared.trackers;
        let crowd = self.crowd;
        let bodies = &self.crowd.bodies;
        // While no body changes its groups, only new casts need an update.
        let are_groups_unchanged = trackers.regroupings == bodies.extras.regroupings
            && trackers.groups.len() <= 2 * casts.len() + STALE_ALLOWANCE;
        let first = if are_groups_unchanged { trackers.up_to_date } else { 0 };
        let areas = &mut self.shared.areas;
        // Returns `None` once the caster is gone, which ends the tracking.
        let mut copy_groups = |entry: &mut Entry| {
            let Entry { skill, groups, flight, .. } = entry;
            let caster = flight.request.filters.caster?;
            let of_caster = crowd.last_known(caster)?.groups;
            let kinds = skill.0.needs.groups & !flight.request.given_groups;
            let old = groups.single;
            set_bits(kinds).for_each(|kind| groups.single[kind] = of_caster[kind]);
            if groups.single != old {
                areas.invalidate(flight);
            }
            groups.kinds |= kinds;
            crowd.contains(caster).then_some(())
        };
        trackers
            .groups
            .extract_if(first.., |&mut cast| {
                casts.entry_mut(cast).and_then(&mut copy_groups).is_none()
            })
            .for_each(drop);
        trackers.up_to_date = trackers.groups.len();
        trackers.regroupings = bodies.extras.regroupings;
        self.update_target_trackers(casts, 0);
    }

    /// Updates `last_seen` for the shots in `trackers.targets[first..]`, and drops those that have
    /// aimed or lost their target.
    pub fn update_target_trackers(&mut self, casts: &mut Casts, first: usize) {
        let view = self.crowd.view();
        let is_over = |cast: &mut _| {
            let Some(mut cast) = casts.get_mut(*cast).filter(|cast| cast.path.aimed_at.is_none())
            else {
                return true;
            };
            let slot = cast.skill.to.and_then(|to| view.slot(cast.request.body(to)?));
            let removed = || view.last_known(cast.request.body(cast.skill.to?)?);
            let gone =
                || removed().map(|body| [body.position[0], body.position[1], body.elevation]);
            cast.last_seen =
                slot.map(|slot| position_3d(view, slot)).or(cast.last_seen).or_else(gone);
            slot.is_none()
        };
        self.shared.trackers.targets.extract_if(first.., is_over).for_each(drop);
    }
}
