//! Shapes that are tested at every tick.
//!
//! A zone may have thousands, and in most ticks nobody enters or leaves most of them. Nobody moves
//! within a tick, so they are searched for beforehand, as a batch, and the quiet ones get no turn.

use super::motion::Clock;
use super::state::{Active, Casts, EveryTick, Phase};
use super::tick::Tick;
use crate::geometry::plane::difference;
use crate::search::{CHUNK, Search};
use crate::simd::with_lanes;
use crate::{Handle, Order, Query, Rehit, query};
use arrayvec::ArrayVec;
use std::ops::Range;

/// A shape that has its turn at the end of this tick.
#[derive(Clone)]
pub(super) struct Turn {
    pub test: EveryTick,
    /// Where [`Buffers::found`](super::tick::Buffers::found) has the bodies in it, if it does.
    pub found: Option<Range<usize>>,
}

impl Tick<'_> {
    /// Lists, in order, the shapes that need a turn.
    pub fn call_up(&mut self, casts: &mut Casts, search: &mut Search, turns: &mut Vec<Turn>) {
        if self.clock.now == self.clock.last {
            return;
        }
        let mut tests = std::mem::take(&mut self.buffers.every_tick);
        std::mem::swap(&mut tests, &mut self.shared.every_tick);
        self.buffers.found.clear();
        for tests in tests.chunks(CHUNK) {
            tests.iter().for_each(|test| casts.prefetch(self.crowd.cpu, test.cast));
            let mut steady = ArrayVec::<_, CHUNK>::new();
            for &test in tests {
                let Some(mut cast) = casts.get_mut(test.cast).filter(|cast| cast.due.is_none())
                else {
                    continue;
                };
                match self.prepare(&mut cast, search, test) {
                    Some(true) => steady.push(test),
                    Some(false) => turns.push(Turn { test, found: None }),
                    None => {}
                }
            }
            self.look_into(&steady, casts, search, turns);
        }
        tests.clear();
        self.buffers.every_tick = tests;
        turns.sort_unstable_by_key(|turn| turn.test.precedence);
    }

    /// If a shape is tested at this tick: whether all that its test could do is to let bodies in or
    /// out of a shape that is known already.
    #[inline]
    fn prepare(&mut self, cast: &mut Active, search: &mut Search, test: EveryTick) -> Option<bool> {
        let (Clock { last, now }, pulses) = (self.clock, cast.skill.pulses()?);
        let has_contacts = pulses.is_swept() && self.sweep_still(cast, search, last);
        if test.ends < now {
            cast.phase = Phase::Expiring;
            self.shared.timetable.add(cast, test.ends);
            return None;
        }
        let is_steady = pulses.rehit == Rehit::Reentry
            && (pulses.end_scale, pulses.scale_per_hit) == (1.0, 1.0)
            && !has_contacts
            && !cast.may_be_cut_off(self.crowd.view())
            && cast.skill.to.is_none()
            && cast.watched.is_empty()
            && now < test.ends
            && now >= cast.request.rewound_until;
        Some(is_steady && cast.keep_to_anchor(self.crowd.view()).is_ok())
    }

    fn look_into(
        &mut self,
        tests: &[EveryTick],
        casts: &Casts,
        search: &mut Search,
        turns: &mut Vec<Turn>,
    ) {
        let (view, memory) = (self.crowd.view(), &mut self.shared.memory);
        let entries = || tests.iter().filter_map(|&test| Some((test, casts.get(test.cast)?)));
        let mut queries = ArrayVec::<Query, CHUNK>::new();
        with_lanes!(view.cpu, |lanes| for (_, entry) in entries() {
            memory.prefetch(lanes, &entry.flight.records);
            let mut query = entry.flight.query(&entry.skill.0, &entry.groups);
            let targeting = &mut query.targeting;
            (targeting.order, targeting.max_targets, targeting.hops) =
                (Order::Any, query::NO_CAP, 0);
            queries.push(query);
        });
        let (mut ends, mut start) = (ArrayVec::<_, CHUNK>::new(), 0);
        let slots = search.answer_each(self.crowd, &queries, |end| ends.push(end));
        // In loops of their own, the cache misses overlap.
        let sightings = &mut self.buffers.sightings;
        sightings.clear();
        sightings.extend(
            slots.iter().map(|&slot| (view.bodies.handles[slot as usize], view.position(slot))),
        );
        with_lanes!(view.cpu, |lanes| for (_, entry) in entries() {
            memory.prefetch_children(lanes, &entry.flight.records);
        });
        for ((test, entry), end) in entries().zip(ends) {
            let (own, flight) = (std::mem::replace(&mut start, end)..end, &entry.flight);
            let was_inside = |&(body, at): &(Handle, [f32; 2])| {
                let [x, y] = difference(at, flight.placement.position());
                memory.revisit(&flight.records, body, x * x + y * y)
            };
            let inside = &slots[own.clone()];
            if inside.len() == flight.records.len() && sightings[own].iter().all(was_inside) {
                self.shared.every_tick.push(test);
            } else {
                let found = &mut self.buffers.found;
                turns.push(Turn { test, found: Some(found.len()..found.len() + inside.len()) });
                found.extend_from_slice(inside);
            }
        }
    }
}
