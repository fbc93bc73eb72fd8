//! The jumps of a chain in flight, each at its own time.

use super::hit::Moment;
use super::state::{Active, Outcome, Phase};
use super::tick::Tick;
use crate::search::Search;
use crate::time::Nanos;
use crate::{Answer, Ending};

impl Tick<'_> {
    pub fn hop(&mut self, cast: &mut Active, search: &mut Search, time: Nanos) {
        let Phase::Hopping { from, at, hop, reason } = cast.phase else { return };
        let (view, query) = (self.view, cast.query());
        let from = view.slot(from).map_or(at, |slot| view.position(slot));
        let circle = query.hop_circle();
        let query = query.hop(&circle, from);
        let moment = |slot: u32| Moment { time, position: view.position(slot), from, hop };
        let mut answer = Answer::Pass;
        let taken = search.jump(view, &query, |slot| {
            let (memory, body) = (&self.shared.memory, view.bodies.handles[slot as usize]);
            let was_hit =
                memory.get(&cast.records, body).is_some_and(|r| r.outcome == Outcome::Hit);
            if !was_hit && !memory.has(&cast.left_out, body) {
                answer = self.offer(cast, slot, moment(slot));
            }
            answer != Answer::Pass
        });
        if !cast.watched.is_empty() {
            self.explain_test(cast, &query, Moment::new(time, from), answer == Answer::Stop);
        }
        match taken {
            Some(slot) if answer == Answer::Hit => self.finish(cast, slot, moment(slot), reason),
            Some(_) => self.end(cast, time, from, Ending::Stopped),
            None => self.end(cast, time, from, reason),
        }
    }
}
