//! Starting casts: the caller's, their copies, and the skills that they start.

use super::hit::Moment;
use super::motion::Path;
use super::place::spot;
use super::state::{
    Active, Casts, Flight, Open, Phase, Precedence, Records, Request, Shared, SharedSet, State,
};
use super::tick::Tick;
use crate::geometry::plane::{difference, length};
use crate::geometry::{Frame, Placement};
use crate::search::scramble;
use crate::skill::{Definition, Moving, Route};
use crate::time::{Epoch, Nanos};
use crate::{Anchor, Cast, CastHandle, Error, Groups, Handle, Skill, Trigger, error, limits};
use std::time::Duration;

/// A cast's skill, its groups, and the bodies that it watches.
pub(super) type Belongings<'a> = (&'a Skill, &'a Groups, &'a [Handle]);

/// A cast that has been checked, before it is copied.
#[derive(Clone, Copy)]
pub(super) struct Start {
    request: Request,
    time: Nanos,

    max_targets: u32,
    owner: Option<Handle>,
    /// The root of the cast that has started it, and that cast's precedence.
    parent: Option<(CastHandle, Precedence)>,
}

impl State {
    #[inline]
    pub(super) fn start(&mut self, time: Duration, cast: &Cast) -> Result<CastHandle, Error> {
        let mut start = cast.checked(time, self.epoch)?;
        let Self { casts, shared, .. } = self;
        let slots = casts.slots_in_use() + cast.skill.0.copies.count as usize;
        error::at_most("casts in flight", slots, limits::CASTS)?;
        if cast.lists > 0 {
            start.request.left_out = shared.sets.add();
            cast.except
                .into_iter()
                .flatten()
                .for_each(|&body| shared.mark(start.request.left_out, body, 0));
        }
        if !cast.has_seed {
            start.request.rules.seed = scramble(casts.serials);
        }
        add(casts, shared, &start, (cast.skill, cast.groups, &[])).ok_or(Error::NoSuchCast)
    }
}

impl Cast<'_> {
    #[inline(always)]
    fn checked(&self, time: Duration, epoch: Epoch) -> Result<Start, Error> {
        let (skill, needs) = (&*self.skill.0, self.skill.0.needs);
        let open = Open {
            is_waiting: true,
            elevation: self.pose.own_elevation().is_none(),
            aim_elevation: !self.pose.has_aim_elevation(),
            aim: self.target.is_some() && self.pose.has_no_direction(),
            facing: self.pose.is_aimed_at_itself() || self.pose.has_no_direction(),
        };
        let placement =
            self.pose.check(skill.shape.needs_aim() && skill.to.is_none() && !open.aim)?;
        let (time, aim) = (epoch.own(time)?, self.pose.get_aim());
        error::at_most("lists of bodies to leave out", self.lists.into(), limits::FILTERS)?;
        if self.rules.layers.count() > 0
            && self.rules.layers.count() + needs.any_of > limits::FILTERS
        {
            return Err(Error::TooMany { what: "filters any_of", limit: limits::FILTERS });
        }
        error::at_least_one("max_targets", self.max_targets)?;
        if skill.targeting.hops > 0 && self.max_targets != skill.targeting.max_targets {
            return Err(Error::Conflict { name: "max_targets", needs: "a skill without hops" });
        }
        if needs.target && self.target.is_none() {
            return Err(Error::NoTarget);
        }
        if needs.aim_point && aim.is_none() && !open.aim {
            return Err(Error::NoAimPoint);
        }
        if self.rules.caster.is_none() && (needs.caster || needs.groups & !self.groups.kinds != 0) {
            return Err(Error::NoCaster);
        }
        let (mut range, mut speed, mut scale) = (skill.range(), skill.speed(), 1.0);
        if self.range.is_some() | self.speed.is_some() | self.scale.is_some() {
            (range, speed, scale) = self.checked_sizes()?;
        }
        let request = Request {
            tag: self.tag,
            rules: self.rules,
            caster_id: None,
            target: self.target,
            left_out: SharedSet::default(),
            given: self.groups.kinds,
            open,
            is_aimed_in_space: open.aim || aim.is_some() && !open.aim_elevation,
            rewind: self.rewind.lag(time, epoch),
            rewound_until: 0,
            row: placement.frame,
            row_elevation: placement.elevation,
            row_eye: 0.0,
            aim: self.pose.aim_in_space(open.aim),
            range,
            speed,
            scale,
        };
        Ok(Start { request, time, max_targets: self.max_targets, owner: self.owner, parent: None })
    }

    /// The cast's own range, speed and scale.
    fn checked_sizes(&self) -> Result<(f32, f32, f32), Error> {
        let skill = &*self.skill.0;
        if self.range.is_some() && skill.moving().and_then(Moving::range).is_none() {
            return Err(Error::Conflict { name: "range", needs: "a straight or homing motion" });
        }
        if self.speed.is_some() && skill.pulses().is_some() {
            return Err(Error::Conflict { name: "speed", needs: "a motion" });
        }
        let range = error::size("range", self.range.unwrap_or(skill.range()))?;
        let (speed, scale) = (
            self.speed.unwrap_or(skill.speed()),
            error::scale("scale", self.scale.unwrap_or(1.0))?,
        );
        let reach = skill.shape.reach() * scale;
        error::require(reach <= 4.0 * limits::SIZE, "the shape's reach", reach, "at most 4e8")?;
        match skill.moving() {
            Some(moving) => moving.check_pace(speed, range, scale)?,
            None => self.speed.map_or(Ok(()), |speed| error::speed("speed", speed).map(drop))?,
        }
        Ok((range, speed, scale))
    }
}

/// Adds each copy of a cast, and returns the first.
#[inline(always)]
pub(super) fn add(
    casts: &mut Casts,
    shared: &mut Shared,
    start: &Start,
    (skill, groups, watched): Belongings,
) -> Option<CastHandle> {
    let (definition, mut first) = (&*skill.0, None);
    let claims =
        if definition.copies.share_hits { shared.sets.add() } else { SharedSet::default() };
    let (mut root, precedence) = start.parent.unzip();
    let family = precedence.map_or(casts.serials + 1, |parent| parent.root);
    let generation = precedence.map_or(0, |parent| parent.generation() + 1);
    for copy in 0..definition.copies.count {
        casts.serials += 1;
        let precedence = Precedence::new(family, generation, casts.serials);
        let mut cast = casts.insert(
            skill,
            groups,
            #[inline(always)]
            |handle| start.copy(definition, [handle, root.unwrap_or(handle)], precedence, copy),
        )?;
        (root, cast.claims) = (Some(cast.root), claims);
        cast.watched.extend_from_slice(watched);
        first.get_or_insert(cast.handle);
        shared.enlist(&cast);
        if start.parent.is_none() {
            cast.due = Some(start.time);
            shared.fresh.push(cast.handle);
        } else {
            let launch = cast.launch;
            shared.timetable.add(&mut cast, launch);
        }
    }
    first
}

impl Start {
    #[inline(always)]
    fn copy(
        &self,
        skill: &Definition,
        [handle, root]: [CastHandle; 2],
        precedence: Precedence,
        copy: u32,
    ) -> Flight {
        let mut request = self.request;
        if copy > 0 {
            request.rules.seed = scramble(request.rules.seed ^ u64::from(copy));
        }
        Flight {
            handle,
            root,
            precedence,
            phase: if skill.pulses().is_some() {
                Phase::Testing { interval: 0 }
            } else {
                Phase::Winding
            },
            placement: request.placement(skill),
            eye: request.row_eye,
            hits_left: self.max_targets,
            records: Records::default(),

            claims: SharedSet::default(),
            copy,
            is_launched: false,
            is_attached: self.owner.is_some(),
            anchor: self.owner.or(request.body(skill.at)),
            watched: Vec::new(),
            request,
            launch: self.time.saturating_add(skill.windup + skill.copies.every * Nanos::from(copy)),
            due: None,
            path: Path::NONE,
            corridor: Default::default(),
            grown: 1.0,
            swept_hits: 0,
            started: 0,
            last_seen: None,
        }
    }
}

impl Request {
    /// Where a cast stands until its launch.
    #[inline]
    pub fn placement(&self, skill: &Definition) -> Placement {
        let (frame, elevation) = match (skill.at, self.aim) {
            (Anchor::Aim, Some([x, y, elevation])) => (Frame { x, y, ..self.row }, elevation),
            _ => (self.row, self.row_elevation),
        };
        let reach = |[x, y, _]: [f32; 3]| {
            (length(difference([x, y], self.row.origin())) as f32).min(limits::SIZE)
        };
        let aim = self.aim.filter(|_| skill.shape.needs_aim()).map_or(0.0, reach);
        let placement = Placement { frame, elevation, aim, scale: 1.0 };
        if self.scale == 1.0 { placement } else { placement.scaled_to(self.scale) }
    }

    /// The body that an anchor names, if it names one.
    #[inline]
    pub fn body(&self, anchor: Anchor) -> Option<Handle> {
        match anchor {
            Anchor::Caster => self.rules.caster,
            Anchor::Target => self.target,
            Anchor::Cast | Anchor::Aim => None,
        }
    }
}

impl Shared {
    /// Takes note of a cast that has been added.
    #[inline]
    pub(crate) fn enlist(&mut self, cast: &Active) {
        self.sets.hold(cast.request.left_out);
        self.sets.hold(cast.claims);
        if cast.skill.needs.groups & !cast.request.given != 0 {
            self.lookouts.groups.push(cast.handle);
        }
        let flies_on =
            |moving: &Moving| matches!(moving.route, Route::Homing { flies_on: true, .. });
        if cast.skill.moving().is_some_and(flies_on) {
            self.lookouts.targets.push(cast.handle);
        }
    }
}

impl Tick<'_> {
    /// Lines up the skills that a hit on a body, or else the end, starts.
    #[inline(never)]
    pub fn start_others(&mut self, cast: &mut Active, moment: &Moment, hit: Option<u32>) {
        let trigger = if hit.is_some() { Trigger::Hit } else { Trigger::End };
        let (view, is_flying) = (moment.bodies(), cast.skill.flies() && moment.hop == 0);
        let ([x, y, elevation], eye) = match hit.filter(|_| !is_flying) {
            Some(slot) => (spot(view, slot), view.height(slot)),
            None => (
                [moment.position[0], moment.position[1], moment.elevation],
                cast.eye_height(cast.skill),
            ),
        };
        let row = Frame { x, y, ..cast.facing_at(moment) };
        let hit = hit.map(|slot| view.bodies.handles[slot as usize]);
        for then in cast.skill.then.iter().filter(|then| then.on == trigger) {
            let (skill, mut request) = (&*then.skill.0, cast.request);
            cast.started = cast.started.wrapping_add(1);
            request.rules.seed = scramble(scramble(request.rules.seed) ^ u64::from(cast.started));
            request.target = hit.or(request.target);
            (request.row, request.row_elevation, request.row_eye) = (row, elevation, eye);
            (request.range, request.speed, request.scale) = (skill.range(), skill.speed(), 1.0);
            let start = Start {
                request,
                time: moment.time.saturating_add(then.delay),

                max_targets: skill.targeting.max_targets,
                owner: None,
                parent: Some((cast.root, cast.precedence)),
            };
            self.buffers.starts.push((
                start,
                then.skill.clone(),
                cast.groups.clone(),
                cast.watched.clone(),
            ));
        }
    }
}
