//! Finding what the moving shapes come to in a tick.

use super::agenda::{Step, What};
use super::motion::{Clock, Stretch};
use super::state::{Active, Casts, Cruiser, MovingCasts, Phase};
use super::tick::{Buffers, Tick};
use crate::crowd::View;
use crate::geometry::sweep::{Course, Leg};
use crate::search::{self, Probe, Rank, Rule, Rules, Search};
use crate::skill::{Moving, Route};
use crate::time::Nanos;
use crate::{Handle, Query, limits};

impl<'a> Active<'a> {
    /// Hands a moving shape on to the next tick.
    #[inline]
    pub fn fly_on(&self, moving: &mut MovingCasts) {
        let (skill, Stretch { start, travel, begins, ends, course, .. }) =
            (self.skill, self.path.ahead);
        let is_plain = |moving: &Moving| {
            matches!(moving.route, Route::Straight { .. })
                && moving.hits_path
                && moving.ramp.is_none()
        };
        let can_cruise = skill.moving().is_some_and(is_plain)
            && !(skill.targeting.walls_block || skill.needs.starts_auras)
            && course == Course::Rigid
            && self.path.is_under_way
            && begins < ends
            && self.watched.is_empty();
        if !can_cruise {
            return moving.others.push(self.handle);
        }
        let leg = Leg::new(&skill.shape, &self.placement, [start, travel], Course::Rigid);
        moving.add_cruiser(Cruiser {
            probe: Probe::new(leg.frame, leg.shape_envelope(), &self.query()),
            speed: travel[0] / (ends - begins) as i64 as f32,
            begins,
            arrives: ends,
            precedence: self.precedence,
            cast: self.handle,
        });
    }

    /// The body that a homing shape flies at.
    #[inline]
    pub fn quarry(&self) -> Option<Handle> {
        self.skill.to.filter(|_| self.skill.is_homing()).and_then(|to| self.request.body(to))
    }

    /// The rules that a moving shape judges at each tick, and not just at the first contact.
    #[inline]
    pub fn steady_rules(&self) -> Rules {
        let climbs = self.skill.moving().is_some_and(|moving| moving.climbs);
        Rules::OF_THE_BODY & !Rule::Elevation.when(climbs)
    }

    /// Where the cast's position is at the two ends of a tick. It must have been brought to its anchor.
    #[inline]
    pub fn carried(&self, view: View) -> [[f32; 2]; 2] {
        let walk = self.anchor.and_then(|body| {
            let own = self.view_of(view, body);
            own.slot(body).filter(|_| own.frame == view.frame).map(|slot| own.walk(slot))
        });
        walk.map_or([self.placement.position(); 2], |walk| walk.map(|end| self.stepped(end)))
    }

    /// A stretch's leg between two times.
    #[inline(always)]
    pub fn leg(
        &self,
        stretch: &Stretch,
        (view, clock): (View, Clock),
        times: [Nanos; 2],
    ) -> Leg<'a> {
        let mut leg = stretch.leg(self.skill, &self.placement, clock, times);
        if self.anchor.is_some() {
            [[leg.frame.x, leg.frame.y], leg.carried_to] = self.carried(view);
        }
        leg
    }

    fn step(&self, view: View, time: Nanos, what: What) -> Step {
        Step {
            time,
            precedence: self.precedence,
            what,
            position: [0.0; 2],
            cast: self.handle,
            frame: view.frame,
        }
    }

    #[inline]
    pub(super) fn touch(
        &self,
        (view, query): (View, &Query),
        stretch: &Stretch,
        [from, to]: [Nanos; 2],
        slot: u32,
        progress: f32,
    ) -> Step {
        let what = What::Touch([stretch.number, progress.to_bits()], Rank::of(view, query, slot));
        let position = self.placement.in_world(stretch.point(progress.into()));
        Step { position, ..self.step(view, stretch.time(progress.into()).max(from).min(to), what) }
    }
}

impl<'a> Tick<'a> {
    /// The walks of one tick: this one, or one so many frames back.
    #[inline]
    pub fn walks_of(&self, frame: u32) -> (View<'a>, Clock) {
        let view = self.crowd.view().of_frame(frame);
        (
            view,
            view.then()
                .map_or(self.clock, |(_, frame)| Clock { last: frame.begins, now: frame.ends }),
        )
    }

    /// The walks among which a cast goes on from a time.
    #[inline]
    pub fn walks_after(&self, cast: &Active, time: Nanos) -> (View<'a>, Clock) {
        let is_past = cast.request.rewound_until > 0 && time < self.clock.last;
        self.walks_of(
            self.crowd.past().filter(|_| is_past).map_or(0, |history| history.frame_at(time + 1)),
        )
    }

    /// The same, but a launch at the very time of a past tick is in that tick, as it would have been.
    #[inline]
    fn walks_in_flight(&self, cast: &Active, time: Nanos) -> (View<'a>, Clock) {
        let is_past_launch =
            time < cast.request.rewound_until && time <= self.clock.last && !cast.path.is_under_way;
        match self.crowd.past().filter(|_| is_past_launch) {
            Some(history) => self.walks_of(history.frame_at(time)),
            None => self.walks_after(cast, time),
        }
    }

    /// Puts on the agenda all that the shapes in flight come to in this tick.
    pub fn sweep_all(&mut self, casts: &mut Casts, search: &mut Search) {
        search.expect_probes(self.crowd.view());
        self.sweep_cruisers(casts, search);

        let others = self.shared.moving.others.len();
        for place in 0..others {
            let cast = casts.get_mut(self.shared.moving.others[place]);
            if let Some(mut cast) = cast.filter(|cast| matches!(cast.phase, Phase::Flying)) {
                let from = cast.path.swept(self.clock.last);
                self.sweep(&mut cast, search, from);
            }
        }
        self.shared.moving.others.drain(..others);
    }

    /// Puts on the agenda all that one shape comes to from a time on, up to the end of that tick or
    /// the next wall.
    pub fn sweep(&mut self, cast: &mut Active, search: &mut Search, from: Nanos) {
        let Some(moving) = cast.skill.moving() else { return };
        let walks @ (view, clock) = self.walks_in_flight(cast, from);
        let is_lost =
            cast.keep_to_anchor(view).is_err() || !self.steer_home(cast, moving, view, from);
        (cast.path.since, cast.path.is_under_way) = (from, true);
        if is_lost {
            return self.buffers.agenda.push(cast.step(view, from, What::Lose));
        }

        let (query, arrives) = (cast.query(), cast.path.ahead.ends);
        let wall = self.next_wall(cast, [from, clock.now.min(arrives)]).map(|(time, ..)| time);
        let until = wall.unwrap_or(clock.now.min(arrives));
        let (rules, quarry) = (
            Rules::of(&query) & cast.steady_rules(),
            cast.quarry().and_then(|body| view.slot(body)),
        );
        let Buffers { agenda, touched, is_touched, .. } = self.buffers;
        cast.path.passages(moving, clock, [from, until], &mut |stretch, times| {
            let leg = cast.leg(stretch, walks, times);
            let mut touch = |slot, progress| {
                agenda.push(cast.touch((view, &query), stretch, times, slot, progress))
            };
            // A homing shape ends on its target, whatever the rules say of that.
            search::solve(view, query.targeting.hit_by, &leg, quarry.as_slice(), &mut touch);
            if moving.hits_path {
                let mut near = search.probe(view, Probe::of(&leg, &query));
                // Only a body's first contact counts, and a swing has one in each of its turns.
                if !touched.is_empty() {
                    near = search.drop_marked(is_touched);
                }
                search.contacts(view, (&query, rules), &leg, near, &mut |slot, progress| {
                    if quarry != Some(slot) {
                        touch(slot, progress);
                        touched.push(slot);
                        is_touched.mark_all(&[slot]);
                    }
                });
            }
        });
        is_touched.clear(touched);
        touched.clear();

        let last_step = match wall {
            Some(_) => Some(What::Wall),
            None if until == arrives => Some(What::Arrive),
            None if view.frame > 0 => Some(What::Resume),
            None => {
                cast.fly_on(&mut self.shared.moving);
                (!cast.watched.is_empty()).then_some(What::Review)
            }
        };
        last_step
            .into_iter()
            .for_each(|what| self.buffers.agenda.push(cast.step(view, until, what)));
    }

    /// Turns a homing shape, and says whether it has anything to fly at.
    fn steer_home(&self, cast: &mut Active, moving: &Moving, view: View, time: Nanos) -> bool {
        let Route::Homing { flies_on, .. } = moving.route else { return true };
        if cast.path.is_orphan {
            return true;
        }
        let seen = cast.goal(view).ok().flatten();
        let remembered = cast.path.aimed_at.or(cast.last_seen).filter(|_| flies_on);
        let Some([x, y, elevation]) = seen.or(remembered) else { return false };
        let (mut path, target) = (cast.path, [x, y, if moving.climbs { elevation } else { 0.0 }]);
        path.aim(time, target, &cast.placement, moving.climbs, || {
            self.short_of_walls(cast, (time, None), cast.position(cast.skill, time))
        });
        if seen.is_none() {
            path.end_where_aimed(time, &cast.placement);
        }
        cast.path = path;
        true
    }

    /// Puts on the agenda the bodies that walk into a still shape from a test on to the next.
    pub fn sweep_still(&mut self, cast: &mut Active, search: &mut Search, from: Nanos) {
        let Some(pulses) = cast.skill.pulses() else { return };
        let walks @ (view, clock) = self.walks_after(cast, from);
        if cast.keep_to_anchor(view).is_err() || cast.placement.scale * limits::SCALE < 1.0 {
            return;
        }
        let times = [from.max(clock.last), clock.now.min(cast.launch.saturating_add(pulses.lasts))];
        if times[0] >= times[1] {
            return;
        }
        let (query, stretch) = (cast.query(), Stretch::in_place(times, Course::Rigid));
        let (leg, rules) =
            (cast.leg(&stretch, walks, times), Rules::of(&query) & cast.steady_rules());
        let at_first = Query {
            placement: query.placement.moved_to(cast.carried_at(view, leg.walked[0])),
            ..query
        };
        let near = search.probe(view, Probe::of(&leg, &query));
        search.contacts(view, (&query, rules), &leg, near, &mut |slot, progress| {
            let step = cast.touch((view, &query), &stretch, times, slot, progress);
            // Those that are inside from the start, or only at the end, are left to the tests.
            let was_inside =
                progress == 0.0 && search::touches(view.at_share(leg.walked[0]), &at_first, slot);
            if !was_inside && step.time < clock.now {
                self.buffers.agenda.push(step);
            }
        });
    }
}

impl Active<'_> {
    /// The cast's position once the bodies have done so much of their walks.
    #[inline]
    pub fn carried_at(&self, view: View, share: f32) -> [f32; 2] {
        let [from, to] = self.carried(view);
        [0, 1].map(|axis| to[axis] + (from[axis] - to[axis]) * (1.0 - share))
    }
}
