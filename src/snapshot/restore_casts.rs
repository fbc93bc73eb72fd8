//! Restores the casts in flight.

use super::check_cast::{LATEST, check_against, check_numbers};
use super::crowd::body_in;
use super::error::{Flaw, ensure};
use super::stored::{self, BodyRef, CastAdditions};
use super::version_1;
use crate::flight::motion::{Path, Stretch};
use crate::flight::state::{
    Claim, Flight, Hop, Outcome, Phase, Precedence, Record, Records, Request, SharedSet, State,
    Unresolved,
};
use crate::geometry::sweep::SizeChange;
use crate::geometry::{Frame, Placement};
use crate::query::{CastFilters, LayerFilter};
use crate::skill::Ramp;
use crate::time::Nanos;
use crate::{
    CastHandle, Crowd, Ending, GroupKind, Groups, Handle, Hit, Layers, Rehit, Shape, Skill, error,
    limits,
};

struct Restorer<'a> {
    crowd: &'a Crowd,
    state: State,
    /// Each skill, and whether it is only a placeholder for one that has changed.
    skills: Vec<(Skill, bool)>,
    gone: Vec<Handle>,
    sets: Vec<SharedSet>,
    casts: Vec<CastHandle>,
    /// The additions of the casts not yet restored. `None` for version 1.
    additions: Option<&'a [CastAdditions]>,
}

/// The casts of a skill that is `None` are cancelled.
pub(super) fn restore(
    stored: &stored::Flights,
    additions: Option<&stored::Additions>,
    skills: Vec<Option<Skill>>,
    crowd: &Crowd,
    gone: Vec<Handle>,
) -> Result<State, Flaw> {
    ensure(stored.last_tick <= Some(limits::TIME.as_nanos() as Nanos), "its time is out of range")?;
    ensure(stored.serials < 1 << 55, "its count of casts is out of range")?;
    let casts = stored
        .families
        .iter()
        .map(|family| family.casts.len() + usize::from(family.has_root_ended));
    error::at_most("casts in flight", casts.sum(), limits::CASTS)?;

    let or_stand_in = |(skill, stored): (Option<Skill>, &stored::Skill)| match skill {
        Some(skill) => Ok((skill, false)),
        None => {
            let rehit = if stored.has_exits { Rehit::Reentry } else { Rehit::Never };
            Skill::still(Shape::disc(0.0))
                .rehit(rehit)
                .number(stored.number)
                .build()
                .map(|skill| (skill, true))
        }
    };

    let mut restorer = Restorer {
        crowd,
        state: State { clock: stored.last_tick, ..State::default() },
        skills: skills
            .into_iter()
            .zip(&stored.skills)
            .map(or_stand_in)
            .collect::<Result<_, _>>()?,
        gone,
        additions: additions.map(|additions| &additions.casts[..]),
        sets: Vec::new(),
        casts: Vec::new(),
    };
    restorer.state.casts.serials = stored.serials;
    restorer.state.casts.reserve(stored.families.len());
    for (index, marks) in stored.sets.iter().enumerate() {
        let times = additions.map(|it| it.set_times.get(index).map_or(&[][..], Vec::as_slice));
        restorer.add_set(marks, times)?;
    }
    stored.families.iter().try_for_each(|family| restorer.add_family(family))?;
    let members = additions.map_or(&[][..], |it| &it.members);
    ensure(members.is_sorted_by(|a, b| a.0 < b.0), "its areas are out of order")?;
    members.iter().try_for_each(|(cast, slots)| restorer.add_members(*cast, slots))?;
    Ok(restorer.state)
}

impl Restorer<'_> {
    fn body(&self, body: BodyRef) -> Result<Handle, Flaw> {
        let gone = (body as usize)
            .checked_sub(self.crowd.bodies.slots())
            .and_then(|index| self.gone.get(index));
        gone.map_or_else(|| body_in(self.crowd, body), |&gone| Ok(gone))
    }

    fn optional_body(&self, body: Option<BodyRef>) -> Result<Option<Handle>, Flaw> {
        body.map(|body| self.body(body)).transpose()
    }

    fn set(&self, set: Option<u32>) -> Result<SharedSet, Flaw> {
        let found =
            set.map_or(Some(SharedSet::default()), |index| self.sets.get(index as usize).copied());
        found.ok_or_else(|| "it names a set that it does not hold".into())
    }

    /// Version 1 has no times, and only plain claims.
    fn add_set(&mut self, marks: &[(BodyRef, u32)], times: Option<&[Nanos]>) -> Result<(), Flaw> {
        let set = self.state.shared.sets.add();
        self.sets.push(set);
        let fits = |times: &[Nanos]| {
            times.len() == marks.len() && times.iter().all(|&time| time <= LATEST)
        };
        ensure(times.is_none_or(fits), "the times of a set are out of range")?;
        for (index, &(body, kind)) in marks.iter().enumerate() {
            let (kind, time) = times.map_or((Claim::Hit as u32, 0), |times| (kind, times[index]));
            self.state.shared.mark(set, self.body(body)?, kind, time);
        }
        Ok(())
    }

    fn add_family(&mut self, family: &stored::Family) -> Result<(), Flaw> {
        let first = family.casts.first().ok_or("a family has no casts")?;
        ensure(family.serial <= self.state.casts.serials, "a cast's number is out of range")?;
        let mut root = None;
        if family.has_root_ended {
            // An ended root is restored only for its handle.
            let flight = Flight { phase: Phase::Ended, ..self.flight(first, family.serial)?.0 };
            let (skill, _) = &self.skills[first.skill as usize];
            let root_flight = self.state.casts.insert(skill, Groups::NONE, |handle| Flight {
                handle,
                root: handle,
                ..flight
            });
            root = root_flight.map(|root| root.handle);
        }
        for cast in &family.casts {
            let handle = self.add_cast(cast, family.serial, root)?;
            root.get_or_insert(handle);
            self.casts.push(handle);
        }
        root.filter(|_| family.is_cancelled).map(|root| self.state.casts.mark_cancelled(root));
        Ok(())
    }

    fn add_cast(
        &mut self,
        stored: &stored::Cast,
        family: u64,
        root: Option<CastHandle>,
    ) -> Result<CastHandle, Flaw> {
        let (mut flight, groups) = self.flight(stored, family)?;
        self.additions.as_mut().map(|rest| rest.split_off_first());
        for &stored::Record { body, id, ref outcome, time, squared_distance } in &stored.records {
            let outcome = match outcome {
                stored::Outcome::Hit => Outcome::Hit,
                stored::Outcome::Passed => Outcome::Passed,
                stored::Outcome::Rejected => Outcome::Rejected,
                stored::Outcome::PutOut => Outcome::PutOut,
                stored::Outcome::Hidden => Outcome::Hidden,
            };
            let body = Hit { handle: self.body(body)?, id };
            self.state
                .shared
                .hit_records
                .set(&mut flight.records, Record { body, outcome, time, squared_distance });
        }
        let State { casts, shared, clock, .. } = &mut self.state;
        let (skill, is_changed) = &self.skills[stored.skill as usize];
        let cast = casts.insert(skill, &groups, |handle| Flight {
            handle,
            root: root.unwrap_or(handle),
            ..flight
        });
        let mut cast = cast.ok_or("a cast has no place")?;
        shared.register(&cast);
        if cast.skill.rehit() == Rehit::Reentry {
            let held =
                shared.hit_records.all(&cast.records).into_iter().filter(|it| it.awaits_exit());
            held.filter(|it| self.crowd.contains(it.body.handle))
                .for_each(|it| shared.hold(cast.handle, it.body.handle));
        }
        // A cast looks up its caster's id in its first tick, which this one has not had.
        if cast.request.caster_id.is_none() && matches!(cast.phase, Phase::Closing { .. }) {
            shared.just_started.push(cast.handle);
        }
        match (stored.due, cast.skill.pulses()) {
            _ if *is_changed => shared.timetable.add(&mut cast, clock.unwrap_or(0)),
            (Some(due), _) if cast.request.unresolved.is_waiting => {
                cast.due = Some(due);
                shared.just_started.push(cast.handle);
            }
            (Some(due), _) => shared.timetable.add(&mut cast, due),
            (None, _) if matches!(cast.phase, Phase::Closing { .. }) => {
                return Err("a cancelled cast never ends".into());
            }
            (None, Some(_)) => shared.areas.register(&mut cast, self.crowd.view(), true),
            (None, None) => {
                let view = self.crowd.view();
                cast.flight.path.face_ahead(&mut cast.flight.placement);
                cast.leave_walls_behind(view, clock.unwrap_or(0));
                let from = cast.path.swept_until(clock.unwrap_or(0));
                shared.shots.plan(&mut cast, view, [from; 2]);
            }
        }
        Ok(cast.handle)
    }

    fn add_members(&mut self, cast: u32, slots: &[u32]) -> Result<(), Flaw> {
        let State { casts, shared, .. } = &mut self.state;
        let cast = self.casts.get(cast as usize).and_then(|&cast| casts.get_mut(cast));
        let cast = cast.filter(|cast| cast.skill.rehit() == Rehit::Reentry);
        let mut cast = cast.ok_or("it names an area that it does not hold")?;
        ensure(slots.is_sorted_by(|a, b| a < b), "an area's bodies are out of order")?;
        for &slot in slots {
            let record = shared.hit_records.get(&cast.records, body_in(self.crowd, slot)?);
            ensure(record.is_none(), "a body is in an area twice")?;
        }
        shared.restore_members(&mut cast, slots, self.crowd);
        Ok(())
    }

    /// Validates and converts a cast, except for its handles and its hit records.
    fn flight(&self, stored: &stored::Cast, family: u64) -> Result<(Flight, Groups), Flaw> {
        let (skill, is_changed) = self
            .skills
            .get(stored.skill as usize)
            .ok_or("it names a skill that it does not hold")?;
        let additions = &match self.additions {
            Some(rest) => rest.first().ok_or("a cast lacks some of its state")?.clone(),
            None => version_1::cast_additions(stored, &skill.0, self.crowd),
        };
        check_numbers(stored, additions, self.state.casts.serials)?;
        let phase = if *is_changed { &stored::Phase::Cancelled } else { &stored.phase };
        if !is_changed {
            check_against(stored, additions, &skill.0, self.state.clock)?;
        }
        let path = match (phase, skill.0.moving()) {
            (stored::Phase::Flying(flown), Some(moving)) => Path {
                climbs: additions.climbs,
                curve_scale: additions.curve_scale,
                ..path(flown, moving.size_change, stored.launch)
            },
            _ => Path::NONE,
        };
        let mut explained =
            stored.explained.iter().map(|&body| self.body(body)).collect::<Result<Vec<_>, _>>()?;
        explained.sort_by_key(|body| (body.slot(), body.to_bits()));
        let unset = CastHandle(Handle::new(0, 1));
        let (mut request, groups) = self.request(&stored.request, additions)?;
        request.unresolved.is_waiting &= !is_changed;
        if request.unresolved.is_waiting && self.crowd.history.is_none() {
            request.rewind = 0;
        }
        let [_, eye, last_body_height] = additions.heights;
        let flight = Flight {
            corridor: Default::default(),
            handle: unset,
            root: unset,
            precedence: Precedence::new(family, stored.generation.into(), stored.serial),
            phase: self.phase(phase, stored.position, last_body_height)?,
            placement: Placement {
                frame: frame(&stored.pose),
                elevation: stored.pose.elevation,
                aim: stored.aim_distance,
                scale: stored.scale,
            },
            eye,
            hits_left: if self.additions.is_some() {
                stored.hits_left
            } else {
                version_1::hits_left(stored, &skill.0)
            },
            records: Records::default(),
            claims: self.set(stored.claims)?,
            marks: self.set(additions.marks)?,
            next_pulse: additions.next_pulse.unwrap_or(Nanos::MAX),
            copy: stored.copy,
            is_launched: stored.is_launched,
            is_attached: stored.is_attached,
            anchor: self.optional_body(stored.anchor)?,
            explained,
            request,
            launch: stored.launch,
            due: None,
            path,
            scale_from_hits: stored.grown,
            swept_hits: stored.hits_since_test,
            children_started: stored.skills_started,
            last_seen: stored.target_last_seen,
        };
        Ok((flight, groups))
    }

    fn request(
        &self,
        stored: &stored::Request,
        additions: &CastAdditions,
    ) -> Result<(Request, Groups), Flaw> {
        let mut groups = Groups::new();
        let mut given = 0;
        for stored::Groups { kind, are_given, groups: of_kind } in &stored.groups {
            let kind = GroupKind::nth((*kind).into())?;
            groups = groups.with(kind, of_kind.iter().copied());
            given |= if *are_given { kind.bit() } else { 0 };
        }
        let mut layers = LayerFilter::OPEN;
        [layers.all_of, layers.none_of] = [stored.all_of, stored.none_of].map(Layers::from_bits);
        let any_of = stored.any_of.iter().chain(&additions.further_any_of);
        let layers = any_of.fold(layers, |layers, &set| layers.with_any_of(Layers::from_bits(set)));
        let unresolved = |[elevation, aim_elevation, aim, facing]: [bool; 4]| Unresolved {
            is_waiting: true,
            elevation,
            aim_elevation,
            aim,
            facing,
        };
        let request = Request {
            tag: stored.tag,
            filters: CastFilters {
                layers,
                caster: self.optional_body(stored.caster)?,
                seed: stored.seed,
            },
            caster_id: additions.caster_id,
            wall_layers: additions.wall_layers.map(Layers::from_bits),
            target: self.optional_body(stored.target)?,
            left_out: self.set(stored.left_out)?,
            given_groups: given,
            unresolved: additions.unresolved.map(unresolved).unwrap_or_default(),
            is_aimed_in_space: additions.is_aimed_in_space,
            rewind: stored.rewind,
            rewound_until: stored.rewound_until,
            base_frame: frame(&stored.pose),
            base_elevation: stored.pose.elevation,
            base_eye_height: additions.heights[0],
            aim: stored.aim,
            range: stored.range,
            speed: stored.speed,
            scale: stored.scale,
        };
        Ok((request, groups))
    }

    fn phase(
        &self,
        stored: &stored::Phase,
        position: [f32; 2],
        height: f32,
    ) -> Result<Phase, Flaw> {
        let hop =
            |&stored::Hop { from, at, elevation, number, has_reached_target }: &stored::Hop| {
                let reason =
                    if has_reached_target { Ending::ReachedTarget } else { Ending::Capped };
                self.body(from).map(|from| Hop { from, at, elevation, height, number, reason })
            };
        Ok(match *stored {
            stored::Phase::Testing { interval } => Phase::Testing { interval },
            stored::Phase::Expiring => Phase::Expiring,
            stored::Phase::WindingUp => Phase::WindingUp,
            stored::Phase::Landing { to } => Phase::Landing { to },
            stored::Phase::Flying(_) => Phase::Flying,
            stored::Phase::Hopping(ref next) => Phase::Hopping(hop(next)?),
            stored::Phase::Leaping { hop: ref next, to, toward, since } => {
                Phase::Leaping { hop: hop(next)?, to: self.body(to)?, toward, since }
            }
            stored::Phase::Cancelled => Phase::Closing { at: position, reason: Ending::Cancelled },
        })
    }
}

fn frame(&stored::Pose { position: [x, y], facing: [cos, sin], .. }: &stored::Pose) -> Frame {
    Frame { x, y, cos, sin }
}

fn path(stored: &stored::Path, size_change: SizeChange, launch: Nanos) -> Path {
    let size_change = match (size_change, stored.radii) {
        (SizeChange::Widening(_), Some(radii)) => SizeChange::Widening(radii),
        (SizeChange::Front(_), Some(radii)) => SizeChange::Front(radii),
        _ => SizeChange::Rigid,
    };
    Path {
        ahead: Stretch {
            start: stored.start,
            travel: stored.travel,
            ..Stretch::in_place(stored.times, size_change)
        },
        is_under_way: stored.is_under_way,
        has_lost_target: stored.has_lost_target,
        climbs: false,
        curve_scale: 1.0,
        bounces_left: stored.bounces_left,
        since: stored.times[0],
        ramp: stored.ramp.map(|(lasts, speeds)| (Ramp { lasts, speeds }, launch)),
        line: stored.line,
        elevations: stored.elevations,
        aimed_at: stored.aimed_at,
    }
}
