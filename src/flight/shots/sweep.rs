//! Finding what the moving shapes come to in a tick.

use crate::crowd::View;
use crate::flight::agenda::{Step, What};
use crate::flight::motion::{Clock, Path, Stretch};
use crate::flight::state::Active;
use crate::flight::tick::{Buffers, Tick};
use crate::geometry::sweep::{Course, Leg};
use crate::search::{self, Probe, Rank, Rule, Rules, Search, Span};
use crate::skill::{Moving, Route};
use crate::time::Nanos;
use crate::{Handle, Query};

/// What a shot's plan knows of this tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known {
    /// Where [`Search::found`] has all the bodies near its way.
    pub near: Option<Span>,
    /// Whether the plan holds beyond the tick.
    pub is_planned: bool,
    /// Whether it meets no wall in the tick.
    pub is_clear: bool,
}

impl Active<'_> {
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
    pub(in crate::flight) fn touch(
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

    /// Plans a shot that has been launched before the tick's first step. One that is rewound first flies
    /// through the ticks that have passed.
    #[inline]
    pub fn enter_flight(&mut self, cast: &mut Active, search: &mut Search) {
        let mut from = cast.launch;
        while self.walks_in_flight(cast, from).0.frame > 0 {
            let Some(next) = self.sweep_one_tick(cast, search, from, Known::default()) else {
                return;
            };
            from = next;
        }
        cast.path.is_under_way = from >= self.clock.last;
        self.shared.shots.plan(cast, self.crowd.view(), [from, self.clock.now]);
    }

    /// Puts on the agenda all that one shape comes to from a time on, as far as that can be known.
    #[inline]
    pub fn sweep(&mut self, cast: &mut Active, search: &mut Search, mut from: Nanos, known: Known) {
        while let Some(next) = self.sweep_one_tick(cast, search, from, known) {
            from = next;
        }
    }

    /// The same up to the end of one tick, or the next wall. It returns the end of a past tick from which
    /// the shape can be swept on at once.
    fn sweep_one_tick(
        &mut self,
        cast: &mut Active,
        search: &mut Search,
        from: Nanos,
        known: Known,
    ) -> Option<Nanos> {
        let moving = cast.skill.moving()?;
        let walks @ (view, clock) = self.walks_in_flight(cast, from);
        (cast.path.since, cast.path.is_under_way) = (from, true);
        if cast.keep_to_anchor(view).is_err() || !cast.steer_home(moving, view, from) {
            self.buffers.agenda.push(cast.step(view, from, What::Lose));
            return None;
        }

        let (arrives, until) = (cast.path.ahead.ends, clock.now.min(cast.path.ahead.ends));
        let wall = if known.is_clear || !cast.minds_walls(view) {
            None
        } else {
            cast.find_corridor(view, [from, until]);
            cast.next_wall(view, [from, until]).map(|wall| wall.time)
        };
        let until = wall.unwrap_or(until);
        if moving.hits_path && known.near.is_none_or(|near| near.len() > 0)
            || cast.may_reach_quarry(view, until)
        {
            self.find_contacts(cast, search, walks, [from, until], known.near);
        }

        let last_step = match wall {
            Some(_) => Some(What::Wall),
            None if until == arrives => Some(What::Arrive),
            // The next sweep must not move a shape before the steps of this one are taken.
            None if view.frame > 0
                && (cast.skill.is_homing()
                    || cast.anchor.is_some()
                    || !cast.watched.is_empty()) =>
            {
                Some(What::Resume)
            }
            None if view.frame > 0 => return Some(until),
            None => {
                let has_plan = known.is_planned || self.shared.shots.is_swept_for_good(cast);
                if !has_plan {
                    self.shared.shots.unplanned.push(cast.handle);
                }
                (!cast.watched.is_empty()).then_some(What::Review)
            }
        };
        self.buffers.agenda.push(cast.step(view, until, last_step?));
        None
    }

    #[inline]
    fn find_contacts(
        &mut self,
        cast: &Active,
        search: &mut Search,
        walks @ (view, clock): (View, Clock),
        times: [Nanos; 2],
        near: Option<Span>,
    ) {
        let Some(moving) = cast.skill.moving() else { return };
        let query = cast.query();
        let (rules, quarry) = (
            Rules::of(view, &query) & cast.steady_rules(),
            cast.quarry().and_then(|body| view.slot(body)),
        );
        let Buffers { agenda, touched, is_touched, .. } = self.buffers;
        let mut marked = 0;
        let mut sweep_leg = |stretch: &Stretch, leg: &Leg, times: [Nanos; 2]| {
            let mut touch = |slot, progress| {
                agenda.push(cast.touch((view, &query), stretch, times, slot, progress))
            };
            // A homing shape ends on its target, whatever the rules say of that.
            if let Some(quarry) = quarry {
                search::solve(view, query.targeting.hit_by, leg, &[quarry], &mut touch);
            }
            if !moving.hits_path {
                return;
            }
            let len = search.found.len();
            let mut near = near.unwrap_or_else(|| search.probe(view, Probe::of(leg, &query)));
            // Only a body's first contact counts, and a swing has one in each of its turns.
            if !touched.is_empty() {
                is_touched.mark_all(&touched[marked..]);
                marked = touched.len();
                near = search.without_marked(near, is_touched);
            }
            search.contacts(view, (&query, rules), leg, near, &mut |slot, progress| {
                if quarry != Some(slot) {
                    touch(slot, progress);
                    touched.push(slot);
                }
            });
            search.found.set_len(len);
        };
        cast.path.passages(moving, clock, times, &mut |stretch, times| {
            cast.legs(stretch, walks, times, &mut sweep_leg)
        });
        is_touched.clear(&touched[..marked]);
        touched.clear();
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
        let target = [x, y, if self.path.climbs { elevation } else { 0.0 }];
        // While the target stands, the stretch stays, so that the tick's length cannot matter.
        if self.path.aimed_at.replace(target) != Some(target) {
            let here = self.short_of_walls(view, (time, None), self.position(self.skill, time));
            self.flight.path.aim((time, here), target, &mut self.flight.placement);
        }
        if seen.is_none() {
            self.flight.path.end_where_aimed(time, &self.flight.placement);
        }
        true
    }

    /// Whether a homing shape is near enough to its target to touch it by a time.
    #[inline]
    fn may_reach_quarry(&self, view: View, until: Nanos) -> bool {
        let Some(slot) = self.quarry().and_then(|body| view.slot(body)) else { return false };
        let Path { ahead, line: [start, end], .. } = &self.path;
        if self.anchor.is_some() || !matches!(ahead.course, Course::Rigid) {
            return true;
        }
        let span = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).abs().max((a[1] - b[1]).abs());
        let flown = self.path.share_by(until) as f32;
        let ([was, is], whole) = (view.walk(slot), span(*start, *end));
        let reach = self.skill.shape.reach_at(&self.placement) + view.radius(slot);
        let rounding = 1e-5 * (whole + span(*start, [0.0; 2]) + span(ahead.start, [0.0; 2]));
        span(*start, is) <= 1.001 * (whole * flown + span(was, is) + reach) + rounding
    }
}
