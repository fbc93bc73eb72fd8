//! Validating and adding casts: the caller's, their copies, and child casts.

use super::motion::Path;
use super::state::{
    CastMut, Casts, Flight, Phase, Precedence, Records, Request, Shared, SharedSet, State,
    Unresolved,
};
use crate::geometry::plane::{difference, length};
use crate::geometry::{Frame, Placement};
use crate::hash::scramble;
use crate::skill::{Definition, Moving, Route};
use crate::time::{Epoch, Nanos};
use crate::{Anchor, Cast, CastHandle, Error, Groups, Handle, Skill, error, limits};
use std::time::Duration;

/// A validated cast, before its copies are made.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub request: Request,
    pub time: Nanos,
    pub max_targets: u32,
    pub owner: Option<Handle>,
    /// For a child cast that shares its parent's hits: their memory.
    pub claims: SharedSet,
    /// For a child cast: its family's root, and its parent's precedence.
    pub parent: Option<(CastHandle, Precedence)>,
}

impl State {
    #[inline]
    pub(super) fn start(&mut self, time: Duration, cast: &Cast) -> Result<CastHandle, Error> {
        let mut start = cast.checked(time, self.epoch)?;
        let Self { casts, shared, .. } = self;
        let slots = casts.slots_in_use() + cast.skill.0.copies.count as usize;
        error::at_most("casts in flight", slots, limits::CASTS)?;
        if cast.except_count > 0 {
            start.request.left_out = shared.sets.add();
            cast.except
                .into_iter()
                .flatten()
                .for_each(|&body| shared.mark(start.request.left_out, body, 0, 0));
        }
        if !cast.has_seed {
            start.request.filters.seed = scramble(casts.serials);
        }
        add(casts, shared, &start, cast.skill, cast.groups, &[]).ok_or(Error::NoSuchCast)
    }
}

impl Cast<'_> {
    #[inline(always)]
    pub(super) fn checked(&self, time: Duration, epoch: Epoch) -> Result<Start, Error> {
        let skill = &*self.skill.0;
        let needs = self.skill.0.needs;
        let unresolved = Unresolved {
            is_waiting: true,
            elevation: self.pose.given_elevation().is_none(),
            aim_elevation: !self.pose.has_aim_elevation(),
            aim: self.target.is_some() && self.pose.has_no_direction(),
            facing: self.pose.is_aimed_at_itself() || self.pose.has_no_direction(),
        };
        let placement =
            self.pose.check(skill.shape.needs_aim() && skill.to.is_none() && !unresolved.aim)?;
        let time = epoch.to_zone_time(time)?;
        let aim = self.pose.get_aim();
        error::at_most("lists of bodies to leave out", self.except_count.into(), limits::FILTERS)?;
        if self.filters.layers.count() > 0
            && self.filters.layers.count() + needs.any_of > limits::FILTERS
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
        if needs.aim_point && aim.is_none() && !unresolved.aim {
            return Err(Error::NoAimPoint);
        }
        if self.filters.caster.is_none() && (needs.caster || needs.groups & !self.groups.kinds != 0)
        {
            return Err(Error::NoCaster);
        }
        let mut range = skill.range();
        let mut speed = skill.speed();
        let mut scale = 1.0;
        if self.range.is_some() | self.speed.is_some() | self.scale.is_some() {
            (range, speed, scale) = self.checked_sizes()?;
        }
        let request = Request {
            tag: self.tag,
            filters: self.filters,
            caster_id: None,
            target: self.target,
            wall_layers: self.wall_layers,
            left_out: SharedSet::default(),
            given_groups: self.groups.kinds,
            unresolved,
            is_aimed_in_space: unresolved.aim || aim.is_some() && !unresolved.aim_elevation,
            rewind: self.rewind.lag(time, epoch),
            rewound_until: 0,
            base_frame: placement.frame,
            base_elevation: placement.elevation,
            base_eye_height: 0.0,
            aim: self.pose.aim_in_space(unresolved.aim),
            range,
            speed,
            scale,
        };
        Ok(Start {
            request,
            time,
            max_targets: self.max_targets,
            owner: self.owner,
            claims: SharedSet::default(),
            parent: None,
        })
    }

    /// The validated range, speed and scale, with the cast's overrides.
    fn checked_sizes(&self) -> Result<(f32, f32, f32), Error> {
        let skill = &*self.skill.0;
        if self.range.is_some() && skill.moving().and_then(Moving::range).is_none() {
            return Err(Error::Conflict { name: "range", needs: "a straight or homing motion" });
        }
        if self.speed.is_some() && skill.pulses().is_some() {
            return Err(Error::Conflict { name: "speed", needs: "a motion" });
        }
        let range = error::size("range", self.range.unwrap_or(skill.range()))?;
        let speed = self.speed.unwrap_or(skill.speed());
        let scale = error::scale("scale", self.scale.unwrap_or(1.0))?;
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
    skill: &Skill,
    groups: &Groups,
    explained: &[Handle],
) -> Option<CastHandle> {
    let definition = &*skill.0;
    let mut first = None;
    let claims = if definition.copies.share_hits && !start.claims.is_some() {
        shared.sets.add()
    } else {
        start.claims
    };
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
            |handle| start.new_flight(definition, handle, root.unwrap_or(handle), precedence, copy),
        )?;
        root = Some(cast.root);
        cast.claims = claims;
        if !claims.is_some() && definition.then.iter().any(|then| then.shares_hits) {
            cast.claims = shared.sets.add();
        }
        if definition.needs_marks() {
            cast.marks = shared.sets.add();
        }
        cast.explained.extend_from_slice(explained);
        first.get_or_insert(cast.handle);
        shared.register(&cast);
        if start.parent.is_none() {
            cast.due = Some(start.time);
            shared.just_started.push(cast.handle);
        } else {
            let launch = cast.launch;
            shared.timetable.add(&mut cast, launch);
        }
    }
    first
}

impl Start {
    #[inline(always)]
    pub fn new_flight(
        &self,
        skill: &Definition,
        handle: CastHandle,
        root: CastHandle,
        precedence: Precedence,
        copy: u32,
    ) -> Flight {
        let mut request = self.request;
        if copy > 0 {
            request.filters.seed = scramble(request.filters.seed ^ u64::from(copy));
        }
        Flight {
            handle,
            root,
            precedence,
            phase: if skill.pulses().is_some() {
                Phase::Testing { interval: 0 }
            } else {
                Phase::WindingUp
            },
            placement: request.placement(skill),
            eye: request.base_eye_height,
            hits_left: self.max_targets,
            records: Records::default(),
            claims: SharedSet::default(),
            marks: SharedSet::default(),
            next_pulse: Nanos::MAX,
            copy,
            is_launched: false,
            is_attached: self.owner.is_some(),
            anchor: self.owner.or(request.body(skill.at)),
            explained: Vec::new(),
            request,
            launch: self.time.saturating_add(skill.windup + skill.copies.every * Nanos::from(copy)),
            due: None,
            path: Path::NONE,
            corridor: Default::default(),
            scale_from_hits: 1.0,
            swept_hits: 0,
            children_started: 0,
            last_seen: None,
        }
    }
}

impl Request {
    /// The cast's placement before its launch.
    #[inline]
    pub fn placement(&self, skill: &Definition) -> Placement {
        let (frame, elevation) = match (skill.at, self.aim) {
            (Anchor::Aim, Some([x, y, elevation])) => {
                (Frame { x, y, ..self.base_frame }, elevation)
            }
            _ => (self.base_frame, self.base_elevation),
        };
        let reach = |[x, y, _]: [f32; 3]| {
            (length(difference([x, y], self.base_frame.origin())) as f32).min(limits::SIZE)
        };
        let aim = self.aim.filter(|_| skill.shape.needs_aim()).map_or(0.0, reach);
        let placement = Placement { frame, elevation, aim, scale: 1.0 };
        if self.scale == 1.0 { placement } else { placement.scaled_to(self.scale) }
    }

    /// The body that an anchor names, if it names one.
    #[inline]
    pub fn body(&self, anchor: Anchor) -> Option<Handle> {
        match anchor {
            Anchor::Caster => self.filters.caster,
            Anchor::Target => self.target,
            Anchor::Cast | Anchor::Aim => None,
        }
    }
}

impl Shared {
    /// Takes a new cast's references to its shared sets, and enrols it in the trackers that it
    /// needs.
    #[inline]
    pub(crate) fn register(&mut self, cast: &CastMut) {
        self.sets.hold(cast.request.left_out);
        self.sets.hold(cast.claims);
        self.sets.hold(cast.marks);
        if cast.skill.needs.groups & !cast.request.given_groups != 0 {
            self.trackers.groups.push(cast.handle);
        }
        let flies_on =
            |moving: &Moving| matches!(moving.route, Route::Homing { flies_on: true, .. });
        if cast.skill.moving().is_some_and(flies_on) {
            self.trackers.targets.push(cast.handle);
        }
    }
}
