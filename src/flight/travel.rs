//! Moving shapes: finding what they come to in a tick, and working that off.

use super::agenda::{Step, What};
use super::hit::Moment;
use super::motion::{Clock, Path, Stretch};
use super::state::{Active, Casts, Cruiser, Flight, MovingCasts, Phase};
use super::tick::Tick;
use crate::geometry::sweep::{Course, Leg};
use crate::search::{CHUNK, Probe, Rank, Search};
use crate::skill::Route;
use crate::time::Nanos;
use crate::{Answer, Ending, Handle, Query, Verdict};
use arrayvec::ArrayVec;

impl Active<'_> {
    /// The one body that a moving shape can hit, if it passes all others.
    pub fn only_target(&self) -> Option<Handle> {
        self.target.filter(|_| matches!(self.skill.route(), Route::Homing { hits_path: false, .. }))
    }

    /// Hands a shape that has been swept up to the last tick on to the next.
    #[inline]
    pub fn fly_on(&self, path: &Path, moving: &mut MovingCasts) {
        let is_straight = matches!(self.skill.route(), Route::Straight { .. });
        let takes_time = path.ahead.begins < path.ahead.ends;
        if !(is_straight && takes_time && path.course == Course::Rigid && self.watched.is_empty()) {
            return moving.others.push(self.handle);
        }
        let (Stretch { start, travel, begins, ends, .. }, query) = (path.ahead, self.query());
        let leg = Leg::new(query.shape, &query.placement, [start, travel], Course::Rigid);
        moving.add_cruiser(Cruiser {
            probe: Probe::new(leg.frame, leg.shape_envelope(), &query),
            speed: travel[0] / (ends - begins) as i64 as f32,
            begins,
            arrives: ends,
            serial: self.serial,
            cast: self.handle,
        });
    }
}

impl Flight {
    /// Any step but a touch.
    fn step(&self, time: Nanos, what: What) -> Step {
        Step { time, serial: self.serial, what, position: [0.0; 2], cast: self.handle }
    }
}

impl Tick<'_> {
    /// Puts on the agenda all that the shapes in flight come to in this tick.
    pub fn sweep_all(&mut self, casts: &mut Casts, search: &mut Search) {
        self.buffers.agenda.clear();
        search.expect_probes(self.view);
        let cruisers = std::mem::take(&mut self.shared.moving.cruisers);
        cruisers.chunks(CHUNK).for_each(|cruisers| self.sweep_cruisers(cruisers, casts, search));
        self.shared.moving.cruisers = cruisers;

        let others = self.shared.moving.others.len();
        for place in 0..others {
            if let Some(mut cast) = casts.get_mut(self.shared.moving.others[place]) {
                self.sweep(&mut cast, search);
            }
        }
        self.shared.moving.others.drain(..others);
        self.buffers.agenda.sort();
    }

    #[inline]
    fn sweep_cruisers(&mut self, cruisers: &[Cruiser], casts: &mut Casts, search: &mut Search) {
        let Clock { last, now } = self.clock;
        let probes = cruisers.iter().map(|cruiser| cruiser.probe_between(last, now));
        let ends = search.probe(self.view, &probes.collect::<ArrayVec<_, CHUNK>>());
        let mut start = 0;
        for (&Cruiser { cast, serial, arrives, .. }, end) in cruisers.iter().zip(ends) {
            if start < end
                && let Some(cast) = casts.get_mut(cast)
                && let Phase::Flying(path) = &cast.phase
            {
                let (query, times) = (cast.query(), [last, now.min(arrives)]);
                self.clock.legs(
                    cast.skill,
                    &query.placement,
                    path,
                    times,
                    |leg, stretch, times| {
                        self.add_touches(
                            &cast,
                            search,
                            &query,
                            (&leg, stretch, times),
                            [start, end],
                        );
                    },
                );
            }
            if now >= arrives {
                let (what, position) = (What::Arrive, [0.0; 2]);
                self.buffers.agenda.push(Step { time: arrives, serial, what, position, cast });
            }
            start = end;
        }
    }

    /// Puts on the agenda all that one shape comes to in the rest of this tick.
    pub fn sweep(&mut self, cast: &mut Active, search: &mut Search) {
        let Phase::Flying(mut path) = cast.phase else { return };
        let (view, Clock { last, now }) = (self.view, self.clock);
        (path.since, path.is_under_way) = (path.swept(last), true);
        let is_homing = matches!(cast.skill.route(), Route::Homing { .. });
        let target = cast.target.and_then(|target| view.slot(target));
        if let (true, Some(target)) = (is_homing, target) {
            path.aim(path.since, view.position(target), &cast.placement);
        }
        cast.phase = Phase::Flying(path);
        if is_homing && target.is_none() {
            return self.buffers.agenda.push(cast.step(path.since, What::LoseTarget));
        }

        let (query, arrives) = (cast.query(), path.ahead.ends);
        let times = [path.since, now.min(arrives)];
        self.clock.legs(cast.skill, &query.placement, &path, times, |leg, stretch, times| {
            let end = match target.filter(|_| cast.only_target().is_some()) {
                Some(target) => search.pick(target),
                None => search.probe(view, &[Probe::of(&leg, &query)])[0],
            };
            self.add_touches(cast, search, &query, (&leg, stretch, times), [0, end]);
        });
        if now >= arrives {
            return self.buffers.agenda.push(cast.step(arrives, What::Arrive));
        }
        if !cast.watched.is_empty() {
            self.buffers.agenda.push(cast.step(now, What::Review));
        }
        cast.fly_on(&path, &mut self.shared.moving);
    }

    /// Solves a leg for the bodies that its probe has found.
    #[inline]
    fn add_touches(
        &mut self,
        cast: &Flight,
        search: &mut Search,
        query: &Query,
        (leg, stretch, [from, to]): (&Leg, Stretch, [Nanos; 2]),
        found: [usize; 2],
    ) {
        let (view, agenda) = (self.view, &mut self.buffers.agenda);
        search.contacts(view, query, leg, found, &mut |slot, progress| {
            let what =
                What::Touch([stretch.number, progress.to_bits()], Rank::of(view, query, slot));
            let position = query.placement.in_world(stretch.point(progress.into()));
            agenda.push(Step {
                position,
                ..cast.step(stretch.time(progress).max(from).min(to), what)
            });
        });
    }

    pub fn take(&mut self, cast: &mut Active, Step { time, what, position, .. }: Step) {
        if !matches!(cast.phase, Phase::Flying(_)) {
            return;
        }
        let moment = || Moment::new(time, cast.position(cast.skill, time));
        match what {
            What::Touch(_, Rank { slot, .. }) => {
                self.touch(cast, slot, Moment::new(time, position))
            }
            What::Review => {
                let moment = moment();
                self.review(cast, moment, None);
            }
            What::Arrive => {
                let moment = moment();
                self.review(cast, moment, None);
                self.end(cast, time, moment.position, Ending::Finished);
            }
            What::LoseTarget => {
                let position = moment().position;
                self.end(cast, time, position, Ending::TargetGone);
            }
        }
    }

    fn touch(&mut self, cast: &mut Active, slot: u32, moment: Moment) {
        let body = self.view.bodies.handles[slot as usize];
        if !self.may_hit(cast, body, moment.time) {
            return;
        }
        let is_homing = matches!(cast.skill.route(), Route::Homing { .. });
        let is_target = is_homing && cast.target == Some(body);
        let reason = match self.offer(cast, slot, moment) {
            Answer::Stop => {
                self.review(cast, moment, Some(Verdict::Spared));
                return self.end(cast, moment.time, moment.position, Ending::Stopped);
            }
            Answer::Hit if is_target => Ending::ReachedTarget,
            Answer::Hit if cast.hits_left == 0 => Ending::Capped,
            _ => return,
        };
        self.review(cast, moment, (!is_target).then_some(Verdict::BeyondCap));
        self.finish(cast, slot, moment, reason);
    }
}
