//! The log of a zone's calls, in segments that each start with a keyframe.

use super::call::{save_cast, slot};
use super::file::{Keyframe, Part, Recording};
use super::hash::hash_events;
use super::stored::{Bytes, Call, Field, Objection, Serial};
use crate::crowd::unique_id;
use crate::hash::scramble;
use crate::snapshot::envelope::encode;
use crate::storage::Storage;
use crate::{Answer, Cast, Crowd, Error, Event, Flights, Handle, Map, Skill, SkillSet, Zone};
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Keyframes in one length of a recording. More of them would shorten what is kept beyond that
/// length, but each is a copy of the whole zone.
const KEYFRAMES_PER_LENGTH: u32 = 2;

/// What a zone has to do with recordings.
#[derive(Default)]
pub(crate) enum RecorderSlot {
    #[default]
    Off,
    /// It is a copy of a zone that records, unchanged since this point of that one's log.
    CopiedAt(Mark),
    /// Threads that share the zone take the lock to log what they ask.
    On(Box<Mutex<Recorder>>),
}

/// Names a point of a log, unless that has been rolled back or dropped since.
type Mark = u64;

impl RecorderSlot {
    pub fn on(recorder: Recorder) -> Self {
        Self::On(Box::new(Mutex::new(recorder)))
    }

    /// The recorder, for a call that changes the zone.
    #[inline(always)]
    pub fn for_write(&mut self) -> Option<&mut Recorder> {
        match self {
            Self::Off => None,
            Self::CopiedAt(_) => {
                *self = Self::Off;
                None
            }
            Self::On(recorder) => Some(recorder.get_mut().unwrap_or_else(PoisonError::into_inner)),
        }
    }

    #[inline]
    pub fn lock(&self) -> Option<MutexGuard<'_, Recorder>> {
        let Self::On(recorder) = self else { return None };
        Some(recorder.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The point of a log at which the zone stands.
    pub fn mark(&self) -> Option<Mark> {
        match self {
            Self::CopiedAt(mark) => Some(*mark),
            _ => self.lock().map(|mut log| log.current.mark()),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.lock().map_or(0, |log| log.segments().map(Segment::heap_bytes).sum())
    }
}

pub(crate) struct Recorder {
    pub length: Duration,
    /// The oldest first.
    earlier: VecDeque<Segment>,
    current: Segment,
    /// A segment that was dropped, for its buffers.
    spare: Option<Segment>,
    /// The hits that the callback has let happen since it last objected.
    hits_allowed: u64,
    /// Scratch for a bulk write.
    slots: Vec<u8>,
}

#[derive(Default)]
struct Segment {
    keyframe: Arc<Keyframe>,
    part: Part,
    /// The index in `part.skills` of each skill there, by its address.
    skill_indices: HashMap<usize, u32, BuildHasherDefault<AddressHasher>>,
    /// The points at which copies were made, each with the length of the log then.
    marks: Vec<(Mark, usize)>,
}

impl Segment {
    fn start(&mut self, now: Duration, crowd: &Crowd, flights: &Flights, skills: &SkillSet) {
        // A recording that was given out may still hold the old keyframe.
        if Arc::get_mut(&mut self.keyframe).is_none() {
            self.keyframe = Arc::default();
        }
        let keyframe = Arc::get_mut(&mut self.keyframe).expect("nobody else holds it");
        keyframe.now = now;
        keyframe.crowd.copy_from(crowd);
        keyframe.flights.state.copy_from(&flights.state);
        keyframe.flights.state.unread.clear();
        self.part.clear();
        self.part.sets.push(skills.clone());
        self.skill_indices.clear();
        self.marks.clear();
    }

    fn mark(&mut self) -> Mark {
        let len = self.part.calls.len();
        if self.marks.last().is_none_or(|&(_, marked)| marked != len) {
            self.marks.push((unique_id(), len));
        }
        self.marks[self.marks.len() - 1].0
    }

    #[inline]
    fn index_of(&mut self, skill: &Skill) -> u32 {
        *self.skill_indices.entry(Arc::as_ptr(&skill.0) as usize).or_insert_with(|| {
            self.part.skills.push(skill.clone());
            self.part.skills.len() as u32 - 1
        })
    }

    fn heap_bytes(&self) -> usize {
        let Keyframe { crowd, flights, .. } = &*self.keyframe;
        crowd.heap_bytes() + flights.state.heap_bytes() + self.part.calls.heap_bytes()
    }
}

impl Recorder {
    pub fn new(length: Duration, zone: &Zone) -> Self {
        let mut recorder = Self {
            length,
            earlier: VecDeque::new(),
            current: Segment::default(),
            spare: None,
            hits_allowed: 0,
            slots: Vec::new(),
        };
        recorder.restart(zone);
        recorder
    }

    /// Forgets everything, and starts at the zone as it is.
    pub fn restart(&mut self, zone: &Zone) {
        self.earlier.clear();
        self.current.start(zone.now, &zone.crowd, &zone.flights, &zone.skills);
    }

    /// Forgets what came after a mark, and says whether it knew the mark.
    pub fn roll_back_to(&mut self, mark: Mark) -> bool {
        let find = |segment: &Segment| segment.marks.binary_search_by_key(&mark, |it| it.0).ok();
        let Some((segment, index)) =
            self.segments().enumerate().find_map(|(at, it)| Some((at, find(it)?)))
        else {
            return false;
        };
        while self.earlier.len() > segment {
            let previous = self.earlier.pop_back().unwrap_or_default();
            self.spare = Some(std::mem::replace(&mut self.current, previous));
        }
        let Segment { part, marks, .. } = &mut self.current;
        marks.truncate(index + 1);
        part.calls.truncate(marks[index].1);
        true
    }

    fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.earlier.iter().chain([&self.current])
    }

    pub fn recording(&self) -> Recording {
        let keyframe = self.earlier.front().unwrap_or(&self.current).keyframe.clone();
        Recording { keyframe, parts: self.segments().map(|it| it.part.clone()).collect() }
    }

    #[inline(always)]
    pub fn push(&mut self, call: &Call) {
        encode(call, &mut self.current.part.calls);
    }

    /// Logs the good rows of a bulk write. Without a field, each has the two numbers of a walk.
    pub fn column(
        &mut self,
        field: Option<Field>,
        handles: &[Handle],
        numbers: &[f32],
        outcome: &Result<(), Error>,
    ) {
        match outcome {
            Ok(()) if !handles.is_empty() => self.push_column(field, handles, numbers),
            Err(Error::Rows(skipped)) => {
                let rows = handles.iter().zip(numbers.chunks(numbers.len() / handles.len()));
                let is_good = |row: usize| skipped.binary_search_by_key(&row, |it| it.0).is_err();
                let good = rows.enumerate().filter(|&(row, _)| is_good(row));
                let (handles, numbers): (Vec<_>, Vec<_>) =
                    good.map(|(_, (&body, it))| (body, it)).unzip();
                self.push_column(field, &handles, &numbers.concat());
            }
            _ => {}
        }
    }

    fn push_column(&mut self, field: Option<Field>, handles: &[Handle], numbers: &[f32]) {
        const { assert!(cfg!(target_endian = "little"), "numbers are logged as they lie in memory") };
        let is_narrow = handles.iter().fold(0, |bits, &body| bits | slot(body)) <= u16::MAX.into();
        let slot_bytes = if is_narrow { 2 } else { 4 };
        self.slots.resize(handles.len() * usize::from(slot_bytes), 0);
        if is_narrow {
            let rows = self.slots.as_chunks_mut().0.iter_mut().zip(handles);
            rows.for_each(|(bytes, &body)| *bytes = (slot(body) as u16).to_le_bytes());
        } else {
            let rows = self.slots.as_chunks_mut().0.iter_mut().zip(handles);
            rows.for_each(|(bytes, &body)| *bytes = slot(body).to_le_bytes());
        }
        let call = Call::Column {
            field,
            slot_bytes,
            slots: Bytes(&self.slots),
            numbers: Bytes(bytemuck::must_cast_slice(numbers)),
        };
        encode(&call, &mut self.current.part.calls);
    }

    pub fn set_map(&mut self, map: &Map) {
        let maps = &mut self.current.part.maps;
        maps.push(map.clone());
        let index = maps.len() as u32 - 1;
        self.push(&Call::SetMap(index));
    }

    /// Notes skills that the zone now has, for their names.
    pub fn add_skills(&mut self, skills: &SkillSet) {
        self.current.part.sets.push(skills.clone());
    }

    pub fn replace_skill(&mut self, cast: Serial, skill: &Skill) {
        let skill = self.current.index_of(skill);
        self.push(&Call::ReplaceSkill(cast, skill));
    }

    pub fn start(&mut self, time: Duration, cast: &Cast, crowd: &Crowd) {
        let cast = save_cast(cast, self.current.index_of(cast.skill), crowd);
        self.push(&Call::Start(time.as_nanos() as u64, cast));
    }

    pub fn ask(&mut self, casts: &[Cast], hash: u32, crowd: &Crowd) {
        for cast in casts {
            let cast = save_cast(cast, self.current.index_of(cast.skill), crowd);
            self.push(&Call::Ask(cast));
        }
        self.push(&Call::Answer(hash));
    }

    #[inline]
    pub fn answer(&mut self, answer: Answer) {
        let objection = match answer {
            Answer::Hit => return self.hits_allowed += 1,
            Answer::Pass => Objection::Pass,
            Answer::Stop => Objection::Stop,
            Answer::HitAndStop => Objection::HitAndStop,
        };
        let hits = std::mem::take(&mut self.hits_allowed);
        self.push(&Call::Judge(hits, objection));
    }

    pub fn tick(
        &mut self,
        now: Duration,
        events: &[Event],
        is_judged: bool,
        crowd: &Crowd,
        flights: &Flights,
        skills: &SkillSet,
    ) {
        self.hits_allowed = 0;
        self.push(&Call::Tick { now: now.as_nanos() as u64, is_judged, hash: hash_events(events) });
        let age = |segment: &Segment| now.saturating_sub(segment.keyframe.now);
        if age(&self.current) < self.length / KEYFRAMES_PER_LENGTH {
            return;
        }
        // A segment can go once those after it are long enough.
        while !self.earlier.is_empty()
            && age(self.earlier.get(1).unwrap_or(&self.current)) >= self.length
        {
            self.spare = self.earlier.pop_front();
        }
        let mut next = self.spare.take().unwrap_or_default();
        next.start(now, crowd, flights, skills);
        // Room for a segment like the last, so that the log does not grow by doubling.
        let last_len = self.current.part.calls.len();
        if next.part.calls.capacity() < last_len {
            next.part.calls.reserve_exact(last_len + last_len / 8);
        }
        self.earlier.push_back(std::mem::replace(&mut self.current, next));
    }
}

/// The standard hasher would take longer than all else that logging a cast does.
#[derive(Default)]
struct AddressHasher(u64);

impl Hasher for AddressHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only addresses are hashed")
    }

    fn write_usize(&mut self, address: usize) {
        self.0 = scramble(address as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
