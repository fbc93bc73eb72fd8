//! An area's members in a snapshot, where most are no more than their slots.

use crate::Crowd;
use crate::flight::state::{CastMut, Flight, Phase, Record, Shared};

impl Shared {
    /// The sorted slots of the members that still stand where an area last saw them, and the records
    /// of all others.
    pub fn split_members(&self, flight: &Flight, crowd: &Crowd) -> (Vec<u32>, Vec<Record>) {
        let areas = &self.areas;
        let is_area = areas.has(flight.handle)
            && flight.due.is_none()
            && matches!(flight.phase, Phase::Testing { .. });
        let (cache, bodies) = (&areas.body_cache, &crowd.bodies);
        let is_unmoved = |slot: usize| {
            is_area
                && bodies.handles.get(slot) == Some(&cache.hits[slot].handle)
                && bodies.positions[slot] == cache.positions[slot]
        };
        let from = areas.placement_of(flight).position();
        let mut unmoved = Vec::with_capacity(areas.members.count(flight.slot()));
        let mut others = Vec::new();
        areas.members.iter(flight.slot()).for_each(|slot| match is_unmoved(slot as usize) {
            true => unmoved.push(slot),
            false => others.push(Record::of_member(cache.member(slot, from))),
        });
        unmoved.sort_unstable();
        (unmoved, others)
    }

    /// Gives a restored cast the slots from [`split_members`](Self::split_members), which must be
    /// distinct bodies that it has no record of.
    pub fn restore_members(&mut self, cast: &mut CastMut, slots: &[u32], crowd: &Crowd) {
        let areas = &mut self.areas;
        let is_area = cast.keeps_members() && crowd.previous.is_tracked;
        let Some(index) = areas.details(cast.handle).filter(|_| is_area).map(|it| it.index) else {
            // Its skill has changed, so it only has exits to report.
            for &slot in slots {
                let body = crowd.bodies.hits[slot as usize];
                let squared_distance =
                    crowd.view().squared_distance(slot, cast.placement.position());
                self.hit_records
                    .set(&mut cast.records, Record::of_member((body, squared_distance)));
                self.hold(cast.handle, body.handle);
            }
            return;
        };
        areas.members.reserve(cast.slot(), slots.len());
        slots.iter().for_each(|&slot| areas.members.insert(cast.slot(), slot));
        let bounds = areas.areas[index as usize].bounds();
        if slots.iter().any(|&slot| !bounds.overlaps(areas.body_cache.bounds(slot))) {
            areas.outdated.insert(cast.handle);
        }
    }
}
