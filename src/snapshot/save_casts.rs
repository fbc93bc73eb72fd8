//! Saves the casts in flight.

use super::SnapshotError;
use super::crowd::save_body;
use super::fingerprint::{Identity, identity};
use super::skills::{self, Table};
use super::stored::{self, BodyRef};
use crate::flight::motion::Path;
use crate::flight::state::{
    Entry, Flight, Hop, Outcome, Phase, Record, Records, SharedSet, State, Unresolved,
};
use crate::geometry::Frame;
use crate::geometry::sweep::SizeChange;
use crate::simd::{Lanes8, set_bits, with_lanes};
use crate::{Crowd, Ending, Handle, Layers, SkillSet};
use std::collections::HashMap;

/// How many families ahead to prefetch.
const PREFETCH_DISTANCE: usize = 3;

struct Saver<'a> {
    crowd: &'a Crowd,
    state: &'a State,
    skills: HashMap<Identity, u32>,
    gone: Vec<Handle>,
    gone_indices: HashMap<Handle, u32>,
    sets: Vec<Vec<(BodyRef, u32)>>,
    set_times: Vec<Vec<u64>>,
    set_indices: HashMap<SharedSet, u32>,
}

pub(super) fn save(
    crowd: &Crowd,
    state: &State,
    table: &Table,
    successors: &SkillSet,
    removed: &[Handle],
    additions: &mut stored::Additions,
) -> Result<stored::Flights, SnapshotError> {
    let casts = &state.casts;
    let mut roots: Vec<_> = casts
        .iter()
        .filter(|entry| entry.flight.root == entry.flight.handle)
        .map(|root| (root.flight.precedence.root, root))
        .collect();
    roots.sort_unstable_by_key(|&(serial, _)| serial);
    let living = |root| casts.family(root).filter(|entry| !entry.has_ended());
    let (skills, skill_indices) =
        skills::name(roots.iter().flat_map(|&(_, root)| living(root)), table, successors)?;

    let mut saver = Saver {
        crowd,
        state,
        skills: skill_indices,
        gone: Vec::new(),
        gone_indices: HashMap::new(),
        sets: Vec::new(),
        set_times: Vec::new(),
        set_indices: HashMap::new(),
    };
    removed.iter().for_each(|&body| _ = saver.body(body));
    let mut marks = Vec::with_capacity(roots.len());
    additions.casts.reserve(roots.len());
    // Casts lie in no order, so each is a cache miss, and is read in one visit.
    let family = |(&(serial, root), at): (&(u64, _), usize)| {
        if let Some((_, later)) = roots.get(at + PREFETCH_DISTANCE) {
            with_lanes!(crowd.cpu, |lanes| lanes.prefetch(std::slice::from_ref(*later), 0));
        }
        let cast = |entry: &Entry| {
            marks.push(entry.flight.marks);
            let (unmoved, others) = state.shared.split_members(&entry.flight, crowd);
            let index = additions.casts.len() as u32;
            additions.members.extend((!unmoved.is_empty()).then_some((index, unmoved)));
            additions.casts.push(cast_additions(&entry.flight, state));
            saver.cast(entry, others)
        };
        stored::Family {
            serial,
            casts: living(root).map(cast).collect(),
            has_root_ended: root.has_ended(),
            is_cancelled: casts.is_cancelled(root.flight.handle),
        }
    };
    let families = roots.iter().zip(0..).map(family).collect();
    for (cast, marks) in additions.casts.iter_mut().zip(marks) {
        cast.marks = saver.set(marks);
    }
    let Saver { gone, sets, set_times, .. } = saver;
    additions.set_times = set_times;
    let removed_body = |(&body, index)| {
        crowd.removed.get(body).map(|(body, is_fresh)| (index, save_body(&body), is_fresh))
    };
    additions.removed = gone.iter().zip(0..).filter_map(removed_body).collect();
    let gone = gone.iter().map(|body| body.slot() as u32).collect();
    Ok(stored::Flights {
        last_tick: state.clock,
        serials: casts.serials,
        skills,
        gone,
        sets,
        families,
    })
}

impl Saver<'_> {
    fn body(&mut self, body: Handle) -> BodyRef {
        if self.crowd.contains(body) {
            return body.slot() as u32;
        }
        let index = self.gone_indices.entry(body).or_insert_with(|| {
            self.gone.push(body);
            self.gone.len() as u32 - 1
        });
        self.crowd.bodies.slots() as u32 + *index
    }

    /// `records` and `more`, sorted so that equal zones give equal bytes although their handles
    /// differ.
    fn sorted(&self, records: &Records, more: Vec<Record>) -> Vec<Record> {
        let mut all = self.state.shared.hit_records.all(records);
        all.extend(more);
        all.sort_unstable_by_key(|Record { body, .. }| (body.handle.slot(), body.handle.to_bits()));
        all
    }

    fn set(&mut self, set: SharedSet) -> Option<u32> {
        let records = self.state.shared.sets.get(set)?;
        if !self.set_indices.contains_key(&set) {
            let records = self.sorted(records, Vec::new());
            self.set_times.push(records.iter().map(|record| record.time).collect());
            let marks = records
                .into_iter()
                .map(|Record { body, .. }| (self.body(body.handle), body.id as u32))
                .collect();
            self.set_indices.insert(set, self.sets.len() as u32);
            self.sets.push(marks);
        }
        self.set_indices.get(&set).copied()
    }

    fn cast(
        &mut self,
        entry @ Entry { skill, flight, .. }: &Entry,
        members: Vec<Record>,
    ) -> stored::Cast {
        let placement = self.state.shared.areas.placement_of(flight);
        let now = self.state.clock.unwrap_or(0);
        let reached =
            if matches!(flight.phase, Phase::Flying) { flight.path.swept_until(now) } else { now };
        stored::Cast {
            skill: self.skills[&identity(skill)],
            generation: flight.precedence.generation() as u8,
            serial: flight.precedence.serial(),
            copy: flight.copy,
            request: self.request(entry),
            launch: flight.launch,
            is_launched: flight.is_launched,
            due: flight.due,
            phase: self.phase(flight.phase, &flight.path),
            pose: pose(placement.frame, placement.elevation),
            aim_distance: placement.aim,
            scale: placement.scale,
            position: if matches!(flight.phase, Phase::Testing { .. }) {
                placement.position()
            } else {
                flight.position(&skill.0, reached)
            },
            anchor: flight.anchor.map(|body| self.body(body)),
            is_attached: flight.is_attached,
            hits_left: flight.hits_left,
            records: self
                .sorted(&flight.records, members)
                .into_iter()
                .map(|record| self.record(record))
                .collect(),
            claims: self.set(flight.claims),
            explained: flight.explained.iter().map(|&body| self.body(body)).collect(),
            grown: flight.scale_from_hits,
            hits_since_test: flight.swept_hits,
            skills_started: flight.children_started,
            target_last_seen: flight.last_seen,
        }
    }

    fn request(&mut self, Entry { flight, groups, .. }: &Entry) -> stored::Request {
        let request = &flight.request;
        let layers = flight.request.filters.layers;
        let of_kind = |kind: usize| stored::Groups {
            kind: kind as u8,
            are_given: request.given_groups >> kind & 1 != 0,
            groups: groups.of_kind(kind).to_vec(),
        };
        stored::Request {
            tag: request.tag,
            seed: request.filters.seed,
            any_of: layers.first_any_of().map(Layers::bits),
            all_of: layers.all_of.bits(),
            none_of: layers.none_of.bits(),
            caster: request.filters.caster.map(|body| self.body(body)),
            target: request.target.map(|body| self.body(body)),
            left_out: self.set(request.left_out),
            groups: set_bits(groups.kinds).map(of_kind).collect(),
            rewind: request.rewind,
            rewound_until: request.rewound_until,
            pose: pose(request.base_frame, request.base_elevation),
            aim: request.aim,
            range: request.range,
            speed: request.speed,
            scale: request.scale,
        }
    }

    fn phase(&mut self, phase: Phase, flown: &Path) -> stored::Phase {
        match phase {
            Phase::Testing { interval } => stored::Phase::Testing { interval },
            Phase::Expiring => stored::Phase::Expiring,
            Phase::WindingUp => stored::Phase::WindingUp,
            Phase::Landing { to } => stored::Phase::Landing { to },
            Phase::Flying => stored::Phase::Flying(path(flown)),
            Phase::Hopping(hop) => stored::Phase::Hopping(self.hop(hop)),
            Phase::Leaping { hop, to, toward, since } => {
                stored::Phase::Leaping { hop: self.hop(hop), to: self.body(to), toward, since }
            }
            Phase::Closing { .. } | Phase::Ended => stored::Phase::Cancelled,
        }
    }

    fn hop(&mut self, Hop { from, at, elevation, number, reason, .. }: Hop) -> stored::Hop {
        stored::Hop {
            from: self.body(from),
            at,
            elevation,
            number,
            has_reached_target: reason == Ending::ReachedTarget,
        }
    }

    fn record(
        &mut self,
        Record { body, outcome, time, squared_distance }: Record,
    ) -> stored::Record {
        let outcome = match outcome {
            Outcome::Hit => stored::Outcome::Hit,
            Outcome::Passed => stored::Outcome::Passed,
            Outcome::Rejected => stored::Outcome::Rejected,
            Outcome::PutOut => stored::Outcome::PutOut,
            Outcome::Hidden => stored::Outcome::Hidden,
        };
        stored::Record {
            body: self.body(body.handle),
            id: body.id,
            outcome,
            time,
            squared_distance,
        }
    }
}

/// All but the marks, whose sets are numbered after all others.
fn cast_additions(flight: &Flight, state: &State) -> stored::CastAdditions {
    let request = &flight.request;
    let Unresolved { is_waiting, elevation, aim_elevation, aim, facing } =
        flight.request.unresolved;
    let is_flying = matches!(flight.phase, Phase::Flying);
    let last_body_height = match flight.phase {
        Phase::Hopping(hop) | Phase::Leaping { hop, .. } => hop.height,
        _ => 0.0,
    };
    stored::CastAdditions {
        caster_id: request.caster_id,
        further_any_of: request
            .filters
            .layers
            .any_of()
            .iter()
            .skip(1)
            .map(|set| set.bits())
            .collect(),
        unresolved: is_waiting.then_some([elevation, aim_elevation, aim, facing]),
        is_aimed_in_space: request.is_aimed_in_space,
        climbs: flight.path.climbs && is_flying,
        heights: [request.base_eye_height, state.shared.areas.eye_of(flight), last_body_height],
        marks: None,
        next_pulse: Some(flight.next_pulse).filter(|&time| is_flying && time < u64::MAX),
        curve_scale: flight.path.curve_scale,
        wall_layers: request.wall_layers.map(Layers::bits),
    }
}

fn pose(Frame { x, y, cos, sin }: Frame, elevation: f32) -> stored::Pose {
    stored::Pose { position: [x, y], facing: [cos, sin], elevation }
}

fn path(
    &Path {
        ahead,
        is_under_way,
        has_lost_target,
        bounces_left,
        since: _,
        climbs: _,
        curve_scale: _,
        ramp,
        line,
        elevations,
        aimed_at,
    }: &Path,
) -> stored::Path {
    stored::Path {
        times: [ahead.begins, ahead.ends],
        start: ahead.start,
        travel: ahead.travel,
        line,
        elevations,
        radii: match ahead.size_change {
            SizeChange::Rigid => None,
            SizeChange::Widening(radii) | SizeChange::Front(radii) => Some(radii),
        },
        ramp: ramp.map(|(ramp, _)| (ramp.lasts, ramp.speeds)),
        is_under_way,
        bounces_left,
        aimed_at,
        has_lost_target,
    }
}
