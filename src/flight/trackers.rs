//! What a cast notes of its caster and its target at each tick, in case they are gone by the next.

use super::context::Tick;
use super::place::position_3d;
use super::state::{Casts, Entry};
use crate::simd::set_bits;

impl Tick<'_> {
    pub fn update_trackers(&mut self, casts: &mut Casts) {
        let (trackers, crowd, bodies) = (&mut self.shared.trackers, self.crowd, &self.crowd.bodies);
        // While nobody changes a group, only new casts have anything to note.
        let are_groups_unchanged = trackers.noted.1 == bodies.extras.regroupings
            && trackers.groups.len() <= 2 * casts.len() + 64;
        let first = if are_groups_unchanged { trackers.noted.0 } else { 0 };
        let areas = &mut self.shared.areas;
        let mut note = |entry: &mut Entry| {
            let Entry { skill, groups, flight, .. } = entry;
            let caster = flight.request.filters.caster?;
            let of_caster = crowd.last_known(caster)?.groups;
            let kinds = skill.0.needs.groups & !flight.request.given;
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
            .extract_if(first.., |&mut cast| casts.entry_mut(cast).and_then(&mut note).is_none())
            .for_each(drop);
        trackers.noted = (trackers.groups.len(), bodies.extras.regroupings);
        self.update_target_trackers(casts, 0);
    }

    /// For the shots from `first` on.
    pub fn update_target_trackers(&mut self, casts: &mut Casts, first: usize) {
        let view = self.crowd.view();
        let is_over = |cast: &mut _| {
            let Some(mut cast) = casts.get_mut(*cast).filter(|cast| cast.path.aimed_at.is_none())
            else {
                return true;
            };
            let slot = cast.skill.to.and_then(|to| view.slot(cast.request.body(to)?));
            let grave = || view.last_known(cast.request.body(cast.skill.to?)?);
            let gone = || grave().map(|body| [body.position[0], body.position[1], body.elevation]);
            cast.last_seen =
                slot.map(|slot| position_3d(view, slot)).or(cast.last_seen).or_else(gone);
            slot.is_none()
        };
        self.shared.trackers.targets.extract_if(first.., is_over).for_each(drop);
    }
}
