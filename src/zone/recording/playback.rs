//! Playing a recording.

use super::file::{Contents, Part};
use super::hash::{hash_answers, hash_events};
use super::stored::{self, BodyRef, Call, FORGOTTEN, Field, Objection, REMOVED, Serial};
use super::{RecordedCast, RecordingError};
use crate::snapshot::crowd::{body_in, restore_body, restore_wall};
use crate::snapshot::error::{Flaw, ensure};
use crate::{
    Answer, Backend, Batch, Body, CastHandle, Error, Event, GroupKind, Handle, Layers, Skill,
    SkillSet, ValueKind, Zone, limits,
};
use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// The most hits of one batch, which is 800 MB of them.
const MAX_HITS: usize = 50_000_000;

/// A recorded zone, living its life again. It needs the feature `snapshot`.
///
/// Call [`step`](Self::step) until it gives `None`, and look at the [`zone`](Self::zone) in between.
/// A clone goes on from the same point. See [`Zone::record`] for an example.
#[derive(Clone)]
pub struct Playback {
    contents: Arc<Contents>,
    zone: Zone,
    /// The part of the log, and the offset in it, of the next call.
    next: (usize, usize),
    is_tick_announced: bool,
    /// Every body that was removed, in that order.
    removed: Vec<Handle>,
    /// The casts that calls have named. Some may have ended.
    handles: HashMap<Serial, CastHandle>,
    /// The tick after which `handles` was last filled from the zone.
    listed_at: Option<u64>,
    casts: Vec<RecordedCast>,
    cast_count: u64,
    objections: VecDeque<(u64, Objection)>,
    ticks: u64,
    max_work: usize,
    divergence: Option<Divergence>,
    failure: Option<RecordingError>,
    events: Vec<Event>,
    batch: Batch,
    written: Vec<Handle>,
    /// Scratch for a bulk write.
    bodies: Vec<Handle>,
    numbers: Vec<f32>,
}

/// What a [`Playback::step`] has stopped at. It makes all other writes on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// This body was inserted.
    Inserted(Handle),
    /// This body was removed.
    Removed(Handle, Body),
    /// This body was teleported.
    Teleported(Handle),
    /// The map was replaced.
    MapChanged,
    /// A door was added or removed.
    DoorsChanged,
    /// The one cast in [`Playback::casts`] was started.
    Started,
    /// Those in [`Playback::casts`] were asked, and [`Playback::answers`] has their hits.
    Asked,
    /// The next step is a tick at this time.
    BeforeTick(Duration),
    /// A tick has run, and [`Playback::events`] has its events.
    Ticked,
}

/// Where a playback first gave other events or hits than the recorded zone had, as it may after an
/// upgrade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// Which tick of the recording, from 1. What is asked counts toward the tick before, or 0.
    pub tick: u64,
    /// That tick's time.
    pub time: Duration,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millis = self.time.as_nanos() as f64 / 1e6;
        write!(
            f,
            "the replay differs from the recorded zone from tick {} on, at {millis} ms",
            self.tick
        )
    }
}

impl Playback {
    /// Opens the bytes of any release. Time and memory follow their length, whatever they claim.
    ///
    /// # Errors
    /// They are no recording, or are cut short, damaged, of a later version or inconsistent.
    pub fn open(bytes: &[u8]) -> Result<Self, RecordingError> {
        let mut contents = Contents::read(bytes)?;
        let keyframe = std::mem::take(&mut contents.keyframe);
        let mut zone = Zone {
            crowd: keyframe.crowd,
            flights: keyframe.flights,
            now: keyframe.now,
            ..Zone::new(contents.skills.clone())
        };

        let state = &mut zone.flights.state;
        let mut roots =
            Vec::from_iter(state.casts.iter().filter(|it| it.flight.root == it.flight.handle));
        roots.sort_by_key(|root| root.flight.serial());
        let casts = roots
            .into_iter()
            .zip(0..)
            .map(|(root, number)| RecordedCast::of_root(root, number, state.epoch));
        let casts = Vec::from_iter(casts);
        for cast in &casts {
            let root = cast.handle.expect("it is in flight");
            state.casts.each_of_family(root, |mut it| it.request.tag = cast.number);
        }
        Ok(Self {
            zone,
            next: (0, 0),
            is_tick_announced: false,
            removed: std::mem::take(&mut contents.removed),
            handles: HashMap::new(),
            listed_at: None,
            cast_count: casts.len() as u64,
            casts,
            objections: VecDeque::new(),
            ticks: 0,
            max_work: limits::PLAYED_EVENTS,
            divergence: None,
            failure: None,
            events: Vec::new(),
            batch: Batch::new(),
            written: Vec::new(),
            bodies: Vec::new(),
            numbers: Vec::new(),
            contents: Arc::new(contents),
        })
    }

    /// The bytes that were given to [`Recording::to_bytes`](crate::Recording::to_bytes).
    pub fn note(&self) -> &[u8] {
        &self.contents.note
    }

    /// Every skill that the zone had or cast, each with a name and a number of its own. A skill that
    /// a reload has replaced has a suffix, such as `nova_2`.
    pub fn skills(&self) -> &SkillSet {
        &self.contents.skills
    }

    /// The zone as it now stands.
    pub fn zone(&self) -> &Zone {
        &self.zone
    }

    /// The casts that were last started or asked. Before the first step, those in flight.
    pub fn casts(&self) -> &[RecordedCast] {
        &self.casts
    }

    /// The hits of the casts that were last asked.
    pub fn answers(&self) -> &Batch {
        &self.batch
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The bodies that the last step has written to on its way, perhaps several times each.
    pub fn written(&self) -> &[Handle] {
        &self.written
    }

    /// Where the playback has first differed from the recorded zone, if it has so far.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    /// As [`Zone::set_backend`].
    pub fn set_backend(&mut self, backend: Backend) -> Result<(), Error> {
        self.zone.set_backend(backend)
    }

    /// How many events and tests one tick may have, in place of [`limits::PLAYED_EVENTS`]. A
    /// lower limit refuses a file that asks for too much sooner, and in less memory.
    pub fn set_tick_limit(&mut self, events_and_tests: usize) {
        self.max_work = events_and_tests;
    }

    /// As [`Zone::set_tracing`].
    pub fn set_tracing(&mut self, is_on: bool) {
        self.zone.set_tracing(is_on);
    }

    /// As [`Zone::watch`]. It changes no other event.
    pub fn watch(&mut self, cast: CastHandle, bodies: &[Handle]) -> Result<(), Error> {
        self.zone.watch(cast, bodies)
    }

    /// Makes the recorded calls up to the next [`Step`]. `None` is the end of the recording.
    ///
    /// # Errors
    /// [`RecordingError::Inconsistent`], after which every step fails alike.
    pub fn step(&mut self) -> Result<Option<Step>, RecordingError> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        self.written.clear();
        let contents = self.contents.clone();
        self.step_through(&contents.parts).map_err(|flaw| self.failure.insert(flaw.into()).clone())
    }

    fn step_through(&mut self, parts: &[Part]) -> Result<Option<Step>, Flaw> {
        let mut is_asking = false;
        while let Some(part) = parts.get(self.next.0) {
            let calls = &part.calls[self.next.1..];
            if calls.is_empty() {
                self.next = (self.next.0 + 1, 0);
                continue;
            }
            let (call, rest) =
                postcard::take_from_bytes(calls).map_err(|_| "a call cannot be read")?;
            if let Call::Tick { now, .. } = call
                && !std::mem::replace(&mut self.is_tick_announced, true)
            {
                return Ok(Some(Step::BeforeTick(Duration::from_nanos(now))));
            }
            self.next.1 = part.calls.len() - rest.len();
            if matches!(call, Call::Ask(_) | Call::Answer(_))
                && !std::mem::replace(&mut is_asking, true)
            {
                self.casts.clear();
            }
            if let Some(step) = self.make_call(call, part)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    fn make_call(&mut self, call: Call, part: &Part) -> Result<Option<Step>, Flaw> {
        let zone = &mut self.zone;
        let mut body = |slot| body_in(&zone.crowd, slot).inspect(|&it| self.written.push(it));
        match call {
            Call::Insert(body) => {
                return Ok(Some(Step::Inserted(zone.insert(restore_body(&body))?)));
            }
            Call::Remove(slot) => {
                let handle = body(slot)?;
                self.removed.push(handle);
                return Ok(Some(Step::Removed(handle, zone.remove(handle)?)));
            }
            Call::Teleport(slot, to) => {
                let handle = body(slot)?;
                zone.teleport(handle, to)?;
                return Ok(Some(Step::Teleported(handle)));
            }
            Call::Walk(slot, to) => zone.walk(body(slot)?, to)?,
            Call::Number(field, slot, number) => set(zone, field, body(slot)?, number)?,
            Call::Column { field, slot_bytes, slots, numbers } => {
                self.write_column(field, slot_bytes.into(), slots.0, numbers.0)?
            }
            Call::Layers(slot, bits) => zone.set_layers(body(slot)?, Layers::from_bits(bits))?,
            Call::Group(slot, kind, group) => {
                zone.set_group(body(slot)?, GroupKind::nth(kind.into())?, group)?
            }
            Call::Parts(slot, parts) => zone.set_parts(body(slot)?, &parts)?,
            Call::KeepHistory(length) => zone.keep_history(Duration::from_nanos(length))?,
            Call::SetMap(index) => {
                zone.set_map(
                    part.maps
                        .get(index as usize)
                        .ok_or("it names a map that it does not hold")?
                        .clone(),
                );
                return Ok(Some(Step::MapChanged));
            }
            Call::AddDoor(door) => {
                return Ok(zone
                    .add_door(restore_wall(&door))
                    .map(|()| Some(Step::DoorsChanged))?);
            }
            Call::RemoveDoor(id) => {
                return Ok(zone.remove_door(id).map(|()| Some(Step::DoorsChanged))?);
            }
            Call::Start(time, cast) => {
                return self.start(Duration::from_nanos(time), &cast, part).map(Some);
            }
            Call::Ask(cast) => {
                let cast = self.read_cast(self.zone.now, &cast, part)?;
                self.casts.push(cast);
            }
            Call::Answer(hash) => return self.answer(hash).map(Some),
            Call::Cancel(cast) => self.change_cast(cast, Zone::cancel),
            Call::CancelOne(cast) => {
                self.change_cast(cast, |zone, cast| zone.flights.cancel_one(cast))
            }
            Call::Steer(cast, direction) => {
                self.change_cast(cast, |zone, cast| zone.steer(cast, direction))
            }
            Call::Attach(cast, owner) => {
                let owner = owner.map(|owner| self.body(owner)).transpose()?;
                self.change_cast(cast, |zone, cast| zone.attach(cast, owner));
            }
            Call::PutOut(cast, body) => {
                let body = self.body(body)?;
                self.change_cast(cast, |zone, cast| zone.put_out(cast, body));
            }
            Call::ReplaceSkill(cast, index) => {
                let new = skill(part, index)?;
                self.change_cast(cast, |zone, cast| {
                    zone.flights
                        .replace_skill(cast, new, &zone.crowd)
                        .then_some(())
                        .ok_or(Error::NoSuchCast)
                });
            }
            Call::Judge(hits, objection) => self.objections.push_back((hits, objection)),
            Call::Tick { now, is_judged, hash } => {
                return self.tick(Duration::from_nanos(now), is_judged, hash).map(Some);
            }
        }
        Ok(None)
    }

    fn body(&mut self, body: BodyRef) -> Result<Handle, Flaw> {
        match body {
            FORGOTTEN => Ok(Handle::new(0, self.zone.crowd.generations.take())),
            REMOVED.. => {
                let handle = self.removed.iter().nth_back((body - REMOVED) as usize);
                Ok(*handle.ok_or("it names a body that it does not hold")?)
            }
            slot => body_in(&self.zone.crowd, slot),
        }
    }

    fn write_column(
        &mut self,
        field: Option<Field>,
        slot_bytes: usize,
        slots: &[u8],
        numbers: &[u8],
    ) -> Result<(), Flaw> {
        ensure(matches!(slot_bytes, 2 | 4), "a slot is out of range")?;
        let Self { zone, bodies, numbers: column, .. } = self;
        bodies.clear();
        for bytes in slots.chunks(slot_bytes) {
            let slot = bytes.iter().rfold(0, |slot, &byte| slot << 8 | u32::from(byte));
            bodies.push(body_in(&zone.crowd, slot)?);
        }
        self.written.extend_from_slice(bodies);
        column.clear();
        column.extend(numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes));
        let Some(field) = field else {
            // A walk whose rows were all refused has still begun the next tick.
            zone.crowd.start_walks();
            return Ok(zone.walk_columns(bodies, column.as_chunks().0)?);
        };
        bodies.iter().zip(column).try_for_each(|(&body, number)| set(zone, field, body, *number))
    }

    fn read_cast(
        &mut self,
        time: Duration,
        cast: &stored::Cast,
        part: &Part,
    ) -> Result<RecordedCast, Flaw> {
        self.cast_count += 1;
        RecordedCast::restore(cast, skill(part, cast.skill)?, self.cast_count - 1, time, |it| {
            self.body(it)
        })
    }

    fn start(&mut self, time: Duration, cast: &stored::Cast, part: &Part) -> Result<Step, Flaw> {
        let mut cast = self.read_cast(time, cast, part)?;
        let root = self.zone.start_at(time, cast.cast())?;
        let casts = &mut self.zone.flights.state.casts;
        casts.each_of_family(root, |copy| _ = self.handles.insert(copy.serial(), copy.handle));
        cast.handle = Some(root);
        self.casts.clear();
        self.casts.push(cast);
        Ok(Step::Started)
    }

    fn answer(&mut self, hash: u32) -> Result<Step, Flaw> {
        let casts = Vec::from_iter(self.casts.iter().map(RecordedCast::cast));
        // Where a few bytes could ask for all the memory there is, the hits are counted first.
        let most_hits = self.zone.crowd.len() + limits::HOPS as usize;
        if casts.len().saturating_mul(most_hits) > MAX_HITS {
            let count = |cast: &crate::Cast| {
                self.zone.query(*cast).map_or(0, |it| self.zone.crowd.count(&it))
            };
            let mut left = MAX_HITS;
            let fits = casts
                .iter()
                .all(|cast| left.checked_sub(count(cast)).map(|rest| left = rest).is_some());
            ensure(fits, "one batch has more hits than can be played")?;
        }
        self.zone.batch(&casts, &mut self.batch)?;
        if hash != hash_answers(self.batch.iter().map(|hits| hits.iter().copied())) {
            self.diverge();
        }
        Ok(Step::Asked)
    }

    /// A cast that is missing, or that refuses the call, has gone another way than it did then.
    fn change_cast<T>(
        &mut self,
        cast: Serial,
        change: impl FnOnce(&mut Zone, CastHandle) -> Result<T, Error>,
    ) {
        // Casts from the keyframe or from `then` are not listed until one of them is named.
        if !self.handles.contains_key(&cast) && self.listed_at != Some(self.ticks) {
            self.listed_at = Some(self.ticks);
            self.handles.clear();
            self.handles.extend(
                self.zone
                    .flights
                    .state
                    .casts
                    .iter()
                    .map(|it| (it.flight.serial(), it.flight.handle)),
            );
        }
        if self.handles.get(&cast).is_none_or(|&cast| change(&mut self.zone, cast).is_err()) {
            self.diverge();
        }
    }

    fn tick(&mut self, now: Duration, is_judged: bool, hash: u64) -> Result<Step, Flaw> {
        let Self { zone, events, objections, .. } = self;
        zone.flights.scratch.max_work = Some(self.max_work);
        if is_judged {
            zone.tick_with(now, events, |_, _| next_answer(objections))?;
        } else {
            zone.tick(now, events)?;
        }
        objections.clear();
        let work = events.len() + zone.flights.scratch.tests();
        crate::error::at_most("events and tests in one tick", work, self.max_work)?;
        self.is_tick_announced = false;
        self.ticks += 1;
        if hash != hash_events(&self.events) {
            self.diverge();
        }
        Ok(Step::Ticked)
    }

    fn diverge(&mut self) {
        self.divergence.get_or_insert(Divergence { tick: self.ticks, time: self.zone.now });
    }
}

fn skill(part: &Part, index: u32) -> Result<&Skill, Flaw> {
    Ok(part.skills.get(index as usize).ok_or("it names a skill that it does not hold")?)
}

fn set(zone: &mut Zone, field: Field, body: Handle, number: f32) -> Result<(), Flaw> {
    Ok(match field {
        Field::Radius => zone.set_radius(body, number),
        Field::Elevation => zone.set_elevation(body, number),
        Field::Height => zone.set_height(body, number),
        Field::FacingDeg => zone.set_facing_deg(body, number),
        Field::Value(kind) => zone.set_value(body, ValueKind::nth(kind.into())?, number),
    }?)
}

fn next_answer(objections: &mut VecDeque<(u64, Objection)>) -> Answer {
    match objections.pop_front_if(|(hits, _)| *hits == 0) {
        Some((_, Objection::Pass)) => Answer::Pass,
        Some((_, Objection::Stop)) => Answer::Stop,
        Some((_, Objection::HitAndStop)) => Answer::HitAndStop,
        None => {
            objections.front_mut().into_iter().for_each(|(hits, _)| *hits -= 1);
            Answer::Hit
        }
    }
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("zone", &self.zone).field("ticks", &self.ticks).finish()
    }
}
