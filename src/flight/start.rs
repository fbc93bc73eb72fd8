//! Starting casts: the caller's, their copies, and the skills that they start.

use super::hit::Moment;
use super::motion::Path;
use super::state::{
    Active, Casts, Flight, Phase, Precedence, Records, Request, Shared, SharedSet, State,
};
use super::tick::Tick;
use crate::geometry::plane::{difference, length};
use crate::geometry::{Frame, Placement};
use crate::search::scramble;
use crate::skill::{Definition, Moving, Route};
use crate::time::{self, Epoch, Nanos};
use crate::{Anchor, Cast, CastHandle, Error, Groups, Handle, Skill, Trigger, error, limits};
use std::time::Duration;

/// A cast's skill, its groups, and the bodies that it watches.
pub(super) type Belongings<'a> = (&'a Skill, &'a Groups, &'a [Handle]);

/// A cast that has been checked, before it is copied.
#[derive(Clone, Copy)]
pub(super) struct Start {
    request: Request,
    time: Nanos,
    /// The distance to the aim point, for a shape that reaches for it.
    aim_distance: f32,
    max_targets: u32,
    owner: Option<Handle>,
    /// The root of the cast that has started it, and that cast's precedence.
    parent: Option<(CastHandle, Precedence)>,
}

impl State {
    #[inline]
    pub(super) fn start(&mut self, time: Duration, cast: &Cast) -> Result<CastHandle, Error> {
        let mut start = cast.checked(time, self.epoch)?;
        let Self { casts, shared, clock, .. } = self;
        let slots = casts.slots_in_use() + cast.skill.0.copies.count as usize;
        error::at_most("casts in flight", slots, limits::CASTS)?;
        if !cast.except.is_empty() {
            start.request.left_out = shared.sets.add();
            cast.except.iter().for_each(|&body| shared.mark(start.request.left_out, body, 0));
        }
        add(casts, shared, *clock, &start, (cast.skill, cast.groups, &[])).ok_or(Error::NoSuchCast)
    }
}

impl Cast<'_> {
    #[inline]
    fn checked(&self, time: Duration, epoch: Epoch) -> Result<Start, Error> {
        let (skill, needs) = (&*self.skill.0, self.skill.0.needs);
        let placement = self.pose.check(skill.shape.needs_aim() && skill.to.is_none())?;
        let (time, aim) = (epoch.own(time)?, self.pose.get_aim());
        error::at_least_one("max_targets", self.max_targets)?;
        if skill.targeting.hops > 0 && self.max_targets != skill.targeting.max_targets {
            return Err(Error::Conflict { name: "max_targets", needs: "a skill without hops" });
        }
        if needs.target && self.target.is_none() {
            return Err(Error::NoTarget);
        }
        if needs.aim_point && aim.is_none() {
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
            target: self.target,
            left_out: SharedSet::default(),
            given: self.groups.kinds,
            rewind: time::saturated(self.rewind),
            rewound_until: 0,
            row: placement.frame,
            row_elevation: placement.elevation,
            aim: aim.map(|([x, y], elevation)| [x, y, elevation]),
            range,
            speed,
            scale,
        };
        let (aim_distance, max_targets) = (placement.aim, self.max_targets);
        Ok(Start { request, time, aim_distance, max_targets, owner: self.owner, parent: None })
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

/// Adds each copy of a cast, and returns the first. Those that are due by `clock` need no tick to
/// launch them.
#[inline]
pub(super) fn add(
    casts: &mut Casts,
    shared: &mut Shared,
    clock: Option<Nanos>,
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
        let launch = cast.launch;
        if cast.request.rewind > 0 && start.parent.is_none() {
            shared.rewinds.add(&mut cast, start.time);
        } else if Some(launch) <= clock && cast.can_launch_alone() {
            cast.launch_alone();
            cast.path.is_under_way = Some(launch) == clock;
            cast.fly_on(&mut shared.moving);
        } else {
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
        let (frame, elevation) = match (skill.at, request.aim) {
            (Anchor::Aim, Some([x, y, elevation])) => (Frame { x, y, ..request.row }, elevation),
            _ => (request.row, request.row_elevation),
        };
        let placement = Placement { frame, elevation, aim: self.aim_distance, scale: 1.0 };
        Flight {
            handle,
            root,
            precedence,
            phase: if skill.pulses().is_some() {
                Phase::Testing { interval: 0 }
            } else {
                Phase::Winding
            },
            placement: if request.scale == 1.0 {
                placement
            } else {
                placement.scaled_to(request.scale)
            },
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
            grown: 1.0,
            swept_hits: 0,
            started: 0,
            last_seen: None,
        }
    }
}

impl Request {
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
    pub fn start_others(&mut self, cast: &mut Active, moment: &Moment, hit: Option<Handle>) {
        let trigger = if hit.is_some() { Trigger::Hit } else { Trigger::End };
        let [x, y] = moment.position;
        let row = Frame { x, y, ..cast.facing(cast.skill, moment.time) };
        for then in cast.skill.then.iter().filter(|then| then.on == trigger) {
            let (skill, mut request) = (&*then.skill.0, cast.request);
            cast.started = cast.started.wrapping_add(1);
            request.rules.seed = scramble(scramble(request.rules.seed) ^ u64::from(cast.started));
            request.target = hit.or(request.target);
            (request.row, request.row_elevation) = (row, moment.elevation);
            (request.range, request.speed, request.scale) = (skill.range(), skill.speed(), 1.0);
            let aim = request.aim.filter(|_| skill.shape.needs_aim());
            let aim_distance =
                aim.map_or(0.0, |[x, y, _]| length(difference([x, y], row.origin())) as f32);
            let start = Start {
                request,
                time: moment.time.saturating_add(then.delay),
                aim_distance: aim_distance.min(limits::SIZE),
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
