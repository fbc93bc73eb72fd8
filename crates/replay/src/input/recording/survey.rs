//! Plays a recording once, to list what it holds and to refuse one that asks for too much.

use crate::input::casts::MAX_CASTS;
use crate::input::moves::MAX_MOVES;
use crate::input::{CastRow, DoorChange, Ids, Move, MoveKind, Plane, Population, UsedSkills};
use crate::time::Millis;
use anyhow::{Result, ensure};
use hitmask::{
    Body, Divergence, EventKind, Handle, Layers, Map, Playback, RecordedCast, Step, Wall,
};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

/// These count things and not time, so a refusal is the same on every machine. They leave room for
/// all that `hitmask run` can record.
const MAX_EVENTS: usize = 30_000_000;
const MAX_ASKED_HITS: usize = 10_000_000;
const MAX_TESTS: usize = 200_000_000;

pub struct SurveyedCast {
    /// The playback's number for it.
    pub number: usize,
    pub row: CastRow,
    /// The time of the tick that ended it.
    pub end: Duration,
}

pub struct Survey {
    /// Its moves only add and remove.
    pub population: Population,
    pub casts: Vec<SurveyedCast>,
    pub door_changes: Vec<DoorChange>,
    /// The last map.
    pub map: Map,
    /// The start, and then each tick.
    pub times: Vec<Duration>,
    /// The longest that was kept.
    pub history: Duration,
    /// The place of every body that there has been.
    places: HashMap<Handle, usize>,
    /// The body that each place stands for, while there is one.
    holders: HashMap<usize, Handle>,
    /// The doors that stood at the last tick.
    doors: BTreeMap<DoorKey, Wall>,
    have_doors_changed: bool,
    /// How many of the moves know their time, which is that of the tick after them.
    timed_moves: usize,
    events: usize,
    asked_hits: usize,
    tests: usize,
    shared_id: Option<u64>,
    map_changed_at: Option<Duration>,
    divergence: Option<Divergence>,
}

/// Tells apart the doors that share an id.
type DoorKey = (u64, u64, [[u32; 2]; 3]);

fn door_key(door: &Wall) -> DoorKey {
    let numbers = [door.from, door.to, [door.bottom, door.top]];
    (door.id, door.layers.bits(), numbers.map(|pair| pair.map(f32::to_bits)))
}

impl Survey {
    pub fn of(mut playback: Playback, skills: &UsedSkills, ids: Ids, plane: Plane) -> Result<Self> {
        let mut survey = Self::at_start(&playback, ids, plane)?;
        survey.note_doors(&playback, Duration::ZERO);
        survey.add_casts(&playback, skills)?;
        while let Some(step) = playback.step()? {
            survey.take_step(step, &playback, skills)?;
        }
        // What was written after the last tick comes after all casts.
        let after = playback.zone().now() + Duration::from_nanos(1);
        survey.time_moves(after);
        survey.map = playback.zone().crowd().map().clone();
        survey.divergence = playback.divergence();
        Ok(survey)
    }

    fn at_start(playback: &Playback, ids: Ids, plane: Plane) -> Result<Self> {
        let crowd = playback.zone().crowd();
        let mut seen = HashSet::new();
        let bodies = crowd.iter().map(|(_, body)| body).filter(|body| seen.insert(body.id));
        let mut survey = Self {
            population: Population::recorded(bodies.collect(), ids, plane)?,
            casts: Vec::new(),
            door_changes: Vec::new(),
            map: Map::default(),
            times: vec![playback.zone().now()],
            history: crowd.history(),
            places: HashMap::new(),
            holders: HashMap::new(),
            doors: BTreeMap::new(),
            have_doors_changed: false,
            timed_moves: 0,
            events: 0,
            asked_hits: 0,
            tests: 0,
            shared_id: None,
            map_changed_at: None,
            divergence: None,
        };
        crowd.iter().for_each(|(handle, body)| _ = survey.add_body(handle, body.id));
        Ok(survey)
    }

    fn take_step(&mut self, step: Step, playback: &Playback, skills: &UsedSkills) -> Result<()> {
        let zone = playback.zone();
        self.history = self.history.max(zone.crowd().history());
        match step {
            Step::Inserted(handle) => {
                if let Some(body) = zone.crowd().get(handle) {
                    let place = self.add_body(handle, body.id);
                    self.add_move(place, MoveKind::Add, body)?;
                }
            }
            Step::Removed(handle, body) => {
                let place = self.population.place_or_add(body.id);
                if self.holders.get(&place) == Some(&handle) {
                    self.holders.remove(&place);
                    self.add_move(place, MoveKind::Remove, body)?;
                }
            }
            Step::MapChanged if self.times.len() > 1 => self.map_changed_at = Some(zone.now()),
            Step::DoorsChanged => self.have_doors_changed = true,
            Step::Started => self.add_casts(playback, skills)?,
            Step::Asked => {
                self.add_casts(playback, skills)?;
                self.asked_hits += playback.answers().iter().map(<[_]>::len).sum::<usize>();
            }
            Step::Ticked => self.finish_tick(playback),
            _ => {}
        }
        at_most("events", self.events, MAX_EVENTS)?;
        at_most("hits of casts that were asked", self.asked_hits, MAX_ASKED_HITS)?;
        at_most("tests", self.tests, MAX_TESTS)
    }

    fn add_body(&mut self, handle: Handle, id: u64) -> usize {
        let place = self.population.place_or_add(id);
        self.places.insert(handle, place);
        if self.holders.insert(place, handle).is_some() {
            self.shared_id.get_or_insert(id);
        }
        place
    }

    fn add_move(&mut self, place: usize, kind: MoveKind, body: Body) -> Result<()> {
        let moves = &mut self.population.moves;
        moves.push(Move { time: Duration::ZERO, place, kind, body, parts: None });
        at_most("bodies that come and go", moves.len(), MAX_MOVES)
    }

    fn time_moves(&mut self, time: Duration) {
        let moves = &mut self.population.moves;
        moves[self.timed_moves..].iter_mut().for_each(|step| step.time = time);
        self.timed_moves = moves.len();
    }

    fn add_casts(&mut self, playback: &Playback, skills: &UsedSkills) -> Result<()> {
        at_most("casts", self.casts.len() + playback.casts().len(), MAX_CASTS)?;
        for cast in playback.casts() {
            let row = self.row_of(cast, playback, skills);
            let end = if cast.handle.is_some() { Duration::MAX } else { cast.time };
            self.casts.push(SurveyedCast { number: self.casts.len(), row, end });
        }
        Ok(())
    }

    fn row_of(&self, cast: &RecordedCast, playback: &Playback, skills: &UsedSkills) -> CastRow {
        let RecordedCast { pose, time, .. } = *cast;
        let crowd = playback.zone().crowd();
        let place = |body: Option<Handle>| self.places.get(&body?).copied();
        let [cos, sin] = pose.get_facing();
        let (any_of, all_of, none_of) = cast.filters();
        CastRow {
            label: (cast.number + 1).to_string(),
            line: 0,
            skill: skills.index_of(cast.skill.number()),
            time,
            rewind: match cast.handle {
                Some(_) => cast.rewind().min(crowd.history()).min(time),
                None => crowd.real_lag(cast.rewind()).min(time),
            },
            position: pose.get_position(),
            elevation: Some(pose.get_elevation()).filter(|&elevation| elevation != 0.0),
            facing_deg: Some(sin.atan2(cos).to_degrees()).filter(|&degrees| degrees != 0.0),
            toward: pose.get_aim().map(|(point, _)| point),
            toward_elevation: pose.get_aim().map(|(_, elevation)| elevation),
            caster: place(cast.caster),
            target: place(cast.target),
            any_of: any_of.filter(|&layers| layers != Layers::NONE),
            all_of,
            none_of,
            tag: Some(cast.tag),
        }
    }

    fn finish_tick(&mut self, playback: &Playback) {
        let zone = playback.zone();
        self.times.push(zone.now());
        self.time_moves(zone.now());
        if std::mem::take(&mut self.have_doors_changed) {
            self.note_doors(playback, zone.now());
        }
        self.events += playback.events().len();
        self.tests += zone.counters().tests;
        for event in playback.events() {
            if matches!(event.kind, EventKind::End { .. })
                && !zone.flights().contains(event.root)
                && let Some(cast) = self.casts.get_mut(event.tag as usize)
            {
                cast.end = zone.now();
            }
        }
    }

    fn note_doors(&mut self, playback: &Playback, time: Duration) {
        let doors = playback.zone().crowd().doors().map(|door| (door_key(&door), door));
        let old = std::mem::replace(&mut self.doors, doors.collect());
        self.tests += self.doors.len();
        for (these, others, closes) in [(&old, &self.doors, false), (&self.doors, &old, true)] {
            let changed = these.iter().filter(|(key, _)| !others.contains_key(key));
            self.door_changes.extend(changed.map(|(_, &door)| DoorChange { time, door, closes }));
        }
    }

    /// What the user should know before trusting the output.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let shared = |id| format!("several bodies have the id {id}; only the latest is explained");
        let map =
            |time| format!("the map changes after {} ms; only the last is drawn", Millis(time));
        let divergence = self.divergence.map(|it| it.to_string());
        [divergence, self.shared_id.map(shared), self.map_changed_at.map(map)].into_iter().flatten()
    }
}

fn at_most(what: &str, count: usize, limit: usize) -> Result<()> {
    ensure!(count <= limit, "the recording has more than the limit of {limit} {what}");
    Ok(())
}
