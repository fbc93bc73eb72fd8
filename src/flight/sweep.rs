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
    pub fn fly_on(&self, moving: &mut MovingCasts, view: View) {
        let (skill, Stretch { start, travel, begins, ends, course, .. }) =
            (self.skill, self.path.ahead);
        let is_plain = |moving: &Moving| {
            matches!(moving.route, Route::Straight { .. })
                && moving.hits_path
                && moving.ramp.is_none()
        };
        let can_cruise = skill.moving().is_some_and(is_plain)
            && !(self.minds_walls(view) || skill.needs.starts_auras)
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
            minds_walls: skill.targeting.walls_block,
            begins,
            arrives: ends,
            precedence: self.precedence,
            cast: self.handle,
        });
    }

    #[inline]
    pub fn minds_walls(&self, view: View) -> bool {
        self.skill.targeting.walls_block && !view.walls.is_empty()
    }

    /// The body that a homing shape flies at.
    #[inline]
    pub fn quarry(&self) -> Option<Handle> {
        self.skill.to.filter(|_| self.skill.is_homing()).and_then(|to| self.request.body(to))
    }

    /// The rules that a moving shape judges at each tick, and not just at the first contact.
    #[inline]
    pub fn steady_rules(&self) -> Rules {
        Rules::OF_THE_BODY & !Rule::Elevation.when(self.path.climbs)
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
        if !self.crowd.walls.is_empty() {
            self.shared.moving.expect_walls();
        }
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
        (cast.path.since, cast.path.is_under_way) = (from, true);
        if cast.keep_to_anchor(view).is_err() || !cast.steer_home(moving, view, from) {
            return self.buffers.agenda.push(cast.step(view, from, What::Lose));
        }

        let (query, arrives) = (cast.query(), cast.path.ahead.ends);
        let wall = cast.next_wall(view, [from, clock.now.min(arrives)]).map(|(time, ..)| time);
        let until = wall.unwrap_or(clock.now.min(arrives));
        let (rules, quarry) = (
            Rules::of(view, &query) & cast.steady_rules(),
            cast.quarry().and_then(|body| view.slot(body)),
        );
        let Buffers { agenda, touched, is_touched, .. } = self.buffers;
        let mut sweep_leg = |stretch: &Stretch, leg: &Leg, times: [Nanos; 2]| {
            let mut touch = |slot, progress| {
                agenda.push(cast.touch((view, &query), stretch, times, slot, progress))
            };
            // A homing shape ends on its target, whatever the rules say of that.
            search::solve(view, query.targeting.hit_by, leg, quarry.as_slice(), &mut touch);
            if moving.hits_path {
                let mut near = search.probe(view, Probe::of(leg, &query));
                // Only a body's first contact counts, and a swing has one in each of its turns.
                if !touched.is_empty() {
                    near = search.drop_marked(is_touched);
                }
                search.contacts(view, (&query, rules), leg, near, &mut |slot, progress| {
                    if quarry != Some(slot) {
                        touch(slot, progress);
                        touched.push(slot);
                        is_touched.mark_all(&[slot]);
                    }
                });
            }
        };
        cast.path.passages(moving, clock, [from, until], &mut |stretch, times| {
            cast.legs(stretch, walks, times, &mut sweep_leg)
        });
        is_touched.clear(touched);
        touched.clear();

        let last_step = match wall {
            Some(_) => Some(What::Wall),
            None if until == arrives => Some(What::Arrive),
            None if view.frame > 0 => Some(What::Resume),
            None => {
                cast.fly_on(&mut self.shared.moving, view);
                (!cast.watched.is_empty()).then_some(What::Review)
            }
        };
        last_step
            .into_iter()
            .for_each(|what| self.buffers.agenda.push(cast.step(view, until, what)));
    }

    /// Puts on the agenda the bodies that walk into a still shape from a test on to the next, and says
    /// whether there are any.
    pub fn sweep_still(&mut self, cast: &mut Active, search: &mut Search, from: Nanos) -> bool {
        let Some(pulses) = cast.skill.pulses() else { return false };
        let walks @ (view, clock) = self.walks_after(cast, from);
        let times = [from.max(clock.last), clock.now.min(cast.launch.saturating_add(pulses.lasts))];
        if times[0] >= times[1]
            || view.frame == 0 && view.trail.is_calm()
            || cast.keep_to_anchor(view).is_err()
            || cast.goal(view).is_err()
        {
            return false;
        }
        let query = cast.query();
        let rules = Rules::of(view, &query) & cast.steady_rules();
        let at_first = cast.query_from(cast.placed_at(view, clock.walked(times[0])));
        let (Buffers { agenda, touched, is_touched, .. }, mut has_contacts) =
            (&mut *self.buffers, false);
        cast.legs(
            &Stretch::in_place(times, Course::Rigid),
            walks,
            times,
            &mut |stretch, leg, own| {
                if leg.scale * limits::SCALE < 1.0 {
                    return;
                }
                let mut near = search.probe(view, Probe::of(leg, &query));
                if !touched.is_empty() {
                    near = search.drop_marked(is_touched);
                }
                search.contacts(view, (&query, rules), leg, near, &mut |slot, progress| {
                    touched.push(slot);
                    is_touched.mark_all(&[slot]);
                    // Those that are inside from the start, or only at the end, are left to the tests; and so are
                    // those that a shape at rest grows over.
                    let was_inside = progress == 0.0
                        && own[0] == times[0]
                        && search::touches(view.at_share(leg.walked[0]), &at_first, slot);
                    let rests = || {
                        leg.turn == 0.0
                            && cast.skill.to.is_none()
                            && view.limbs(slot).and(view.turned_from(slot)).is_none()
                            && view.disc(slot, [leg.frame.origin(), leg.carried_to], 0.0).walk
                                == [0.0; 2]
                    };
                    if was_inside || rests() {
                        return;
                    }
                    let step = cast.touch((view, &query), stretch, own, slot, progress);
                    if step.time < clock.now {
                        agenda.push(step);
                        has_contacts = true;
                    }
                });
            },
        );
        is_touched.clear(touched);
        touched.clear();
        has_contacts
    }
}

impl Active<'_> {
    /// Turns a homing shape, and says whether it has anything to fly at.
    fn steer_home(&mut self, moving: &Moving, view: View, time: Nanos) -> bool {
        let Route::Homing { flies_on, .. } = moving.route else { return true };
        if self.path.is_orphan {
            return true;
        }
        let seen = self.goal(view).ok().flatten();
        let remembered = self.path.aimed_at.or(self.last_seen).filter(|_| flies_on);
        let Some([x, y, elevation]) = seen.or(remembered) else { return false };
        let (mut path, mut placement) = (self.path, self.placement);
        let target = [x, y, if path.climbs { elevation } else { 0.0 }];
        path.aim(time, target, &mut placement, || {
            self.short_of_walls(view, (time, None), self.position(self.skill, time))
        });
        if seen.is_none() {
            path.end_where_aimed(time, &placement);
        }
        (self.path, self.placement) = (path, placement);
        true
    }
}
