//! What a cast notes of its caster and its target at each tick, in case they are gone by the next.

use super::place::spot;
use super::state::{Casts, Entry};
use super::tick::Tick;
use crate::simd::set_bits;

impl Tick<'_> {
    pub fn look_out(&mut self, casts: &mut Casts) {
        let (lookouts, crowd, bodies) = (&mut self.shared.lookouts, self.crowd, &self.crowd.bodies);
        // While nobody changes a group, only new casts have anything to note.
        let is_calm = lookouts.noted.1 == bodies.extras.regroupings
            && lookouts.groups.len() <= 2 * casts.len() + 64;
        let first = if is_calm { lookouts.noted.0 } else { 0 };
        let areas = &mut self.shared.areas;
        let mut note = |entry: &mut Entry| {
            let Entry { skill, groups, flight, .. } = entry;
            let caster = flight.request.rules.caster?;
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
        lookouts
            .groups
            .extract_if(first.., |&mut cast| casts.entry_mut(cast).and_then(&mut note).is_none())
            .for_each(drop);
        lookouts.noted = (lookouts.groups.len(), bodies.extras.regroupings);
        self.look_out_for_targets(casts, 0);
    }

    /// For the shots from `first` on.
    pub fn look_out_for_targets(&mut self, casts: &mut Casts, first: usize) {
        let view = self.crowd.view();
        let is_over = |cast: &mut _| {
            let Some(mut cast) = casts.get_mut(*cast).filter(|cast| cast.path.aimed_at.is_none())
            else {
                return true;
            };
            let slot = cast.skill.to.and_then(|to| view.slot(cast.request.body(to)?));
            let grave = || view.last_known(cast.request.body(cast.skill.to?)?);
            let gone = || grave().map(|body| [body.position[0], body.position[1], body.elevation]);
            cast.last_seen = slot.map(|slot| spot(view, slot)).or(cast.last_seen).or_else(gone);
            slot.is_none()
        };
        self.shared.lookouts.targets.extract_if(first.., is_over).for_each(drop);
    }
}
