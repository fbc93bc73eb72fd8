//! Continuous collision for still shapes: the bodies that enter one between two tests.

use crate::flight::context::{Buffers, Tick};
use crate::flight::motion::Stretch;
use crate::flight::motion::TickView;
use crate::flight::state::CastMut;
use crate::geometry::sweep::SizeChange;
use crate::limits;
use crate::search::{self, Filters, Probe, Search, Span};
use crate::time::Nanos;

impl Tick<'_> {
    /// Queues a step for each body that walks into a still shape between the test at `from` and the
    /// next. If the candidates are known, `near` is their span in [`Search::found`].
    pub fn sweep_still(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        from: Nanos,
        near: Option<Span>,
    ) {
        let Some(pulses) = cast.skill.pulses() else { return };
        let tick_view @ TickView { view, clock } = self.tick_view_after(cast, from);
        let times = [from.max(clock.last), clock.now.min(cast.launch.saturating_add(pulses.lasts))];
        if times[0] >= times[1]
            || view.ticks_back == 0 && view.previous.is_at_rest()
            || cast.follow_anchor(view).is_err()
            || cast.skill.is_tether() && cast.destination(view).is_err()
        {
            return;
        }
        let query = cast.query();
        let filters = Filters::of(view, &query) & cast.per_tick_filters();
        let at_first = || cast.query_from(cast.placed_at(view, clock.walked(times[0])));
        let Buffers { step_queue, touched, is_touched, .. } = self.buffers;
        cast.legs(
            &Stretch::in_place(times, SizeChange::Rigid),
            tick_view,
            times,
            &mut |stretch, leg, leg_times| {
                if leg.scale * limits::SCALE < 1.0 {
                    return;
                }
                let len = search.found.len();
                let mut near = near.unwrap_or_else(|| search.probe(view, Probe::of(leg, &query)));
                if !touched.is_empty() {
                    near = search.without_slots(near, is_touched);
                }
                search.contacts(view, (&query, filters), leg, near, &mut |slot, progress| {
                    touched.push(slot);
                    is_touched.insert_all(&[slot]);
                    // Leave to the tests the bodies that are inside from the start or only at the
                    // end, and those that a stationary shape grows over.
                    let was_inside = progress == 0.0
                        && leg_times[0] == times[0]
                        && search::touches(view.at_fraction(leg.walked[0]), &at_first(), slot);
                    let is_relatively_still = || {
                        leg.turn == 0.0
                            && !cast.skill.is_tether()
                            && view.body_parts(slot).and(view.turned_from(slot)).is_none()
                            && view.disc(slot, [leg.frame.origin(), leg.carried_to], 0.0).walk
                                == [0.0; 2]
                    };
                    if was_inside || is_relatively_still() {
                        return;
                    }
                    let step = cast.contact_step(view, &query, stretch, leg_times, slot, progress);
                    if step.time < clock.now {
                        step_queue.push(step);
                    }
                });
                search.found.set_len(len);
            },
        );
        is_touched.clear(touched);
        touched.clear();
    }
}
