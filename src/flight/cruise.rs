//! Sweeping the shapes that fly straight ahead at an even speed, of which a zone may have thousands.
//!
//! Few of them come to anything in a tick. Those are picked out first, so that their flights, which
//! have left the caches since the launch, can be fetched ahead.

use super::agenda::{Step, What};
use super::motion::Clock;
use super::state::{Casts, Cruiser};
use super::tick::Tick;
use crate::search::{CHUNK, Rules, Search, Span};
use crate::simd::set_bits;

/// How many flights ahead one is fetched.
const AHEAD: usize = 6;

/// So many bodies wait to be solved, or those of one chunk.
const MOST_WAITING: usize = 1 << 12;

/// A cruiser that arrives or has bodies near it: its place, and where [`Search::found`] has those.
pub(super) type Busy = (usize, Span);

impl Tick<'_> {
    #[inline]
    pub fn sweep_cruisers(&mut self, casts: &mut Casts, search: &mut Search) {
        let mut done = 0;
        while done < self.shared.moving.cruisers.len() {
            done = self.pick_busy_cruisers(search, done);
            self.sweep_busy_cruisers(casts, search);
        }
    }

    /// Starts at the place `first`, and returns how far it got.
    #[inline]
    fn pick_busy_cruisers(&mut self, search: &mut Search, mut first: usize) -> usize {
        let (view, Clock { last, now }) = (self.crowd.view(), self.clock);
        search.found.clear();
        self.buffers.busy.clear();
        for cruisers in self.shared.moving.cruisers[first..].chunks(CHUNK) {
            let mut spans = [Span::default(); CHUNK];
            let touching = search.probe_each(
                view,
                cruisers.len(),
                #[inline(always)]
                |number| cruisers[number].probe_between(last, now),
                &mut spans,
            );
            let arriving = |busy, cruiser: &Cruiser| busy << 1 | u64::from(now >= cruiser.arrives);
            let busy = set_bits(touching | cruisers.iter().rfold(0, arriving));
            self.buffers.busy.extend(busy.map(|number| (first + number, spans[number])));
            first += cruisers.len();
            if search.found.len() > MOST_WAITING {
                break;
            }
        }
        first
    }

    #[inline]
    fn sweep_busy_cruisers(&mut self, casts: &mut Casts, search: &mut Search) {
        let (view, clock @ Clock { last, now }) = (self.crowd.view(), self.clock);
        let (cruisers, busy) = (&self.shared.moving.cruisers, &self.buffers.busy);
        let agenda = &mut self.buffers.agenda;
        for (number, &(place, near)) in busy.iter().enumerate() {
            if let Some(&(later, _)) = busy.get(number + AHEAD) {
                casts.prefetch(view.cpu, cruisers[later].cast);
            }
            let Cruiser { cast, precedence, arrives, .. } = cruisers[place];
            if near.len() > 0
                && let Some(cast) = casts.get_mut(cast)
            {
                let (query, stretch, times) =
                    (cast.query(), &cast.path.ahead, [last, now.min(arrives)]);
                let (leg, rules) = (
                    cast.leg(stretch, (view, clock), times),
                    Rules::of(view, &query) & cast.steady_rules(),
                );
                search.contacts(view, (&query, rules), &leg, near, &mut |slot, progress| {
                    agenda.push(cast.touch((view, &query), stretch, times, slot, progress));
                });
            }
            if now >= arrives {
                let (what, position) = (What::Arrive, [0.0; 2]);
                agenda.push(Step { time: arrives, precedence, what, position, cast, frame: 0 });
            }
        }
    }
}
