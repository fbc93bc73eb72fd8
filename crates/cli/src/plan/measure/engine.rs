//! The timed part: what a server asks of the library in one tick of one zone.

use crate::plan::load::{Feed, Input, Load, OwnCast};
use crate::plan::run::{Split, Work};
use anyhow::{Result, bail};
use hitmask::{Backend, Batch, Crowd, Event, EventKind, Flights, Handle, Query};
use hitmask_scenes::{AreaCasts, Respawn};
use hitmask_tables::printable;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Casts in flight are steady once all that started in this many first ticks have ended.
const VANGUARD_TICKS: u32 = 10;

/// A cast that lasts longer would pile up for longer than a plan can wait.
const LONGEST_FLIGHT_TICKS: u32 = 20_000;

/// A cast's tag is its skill's, its gun's or its area's number, and these marks.
const VANGUARD: u64 = 1 << 63;
const SHOT: u64 = 1 << 62;
const AREA: u64 = 1 << 61;

pub struct Engine<'a> {
    load: &'a Load,
    crowd: Crowd,
    /// By the body's number.
    handles: Vec<Handle>,
    queries: Vec<Query<'a>>,
    batch: Batch,
    flights: Flights,
    events: Vec<Event>,
    areas: AreaCasts,
    /// The bodies inside, summed over the areas.
    members: u64,
    /// Whether each gun's shot is in flight.
    guns_busy: Vec<bool>,
    /// Whether it has been seen to end, with its copies and all that it started.
    has_vanguard_ended: bool,
    ticks: u32,
}

impl<'a> Engine<'a> {
    pub fn new(load: &'a Load, feed: &mut Feed, backend: Backend) -> Result<Self> {
        let mut crowd = Crowd::new();
        crowd.set_backend(backend)?;
        let handles = feed.populate(&mut crowd)?;
        let (areas, mut flights) = (feed.area_casts(AREA)?, Flights::new());
        areas.start_all(&mut flights, load.tick, &handles)?;
        Ok(Self {
            load,
            crowd,
            handles,
            queries: Vec::new(),
            batch: Batch::new(),
            flights,
            events: Vec::new(),
            areas,
            members: 0,
            guns_busy: Vec::new(),
            has_vanguard_ended: false,
            ticks: 0,
        })
    }

    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    pub fn handles(&self) -> &[Handle] {
        &self.handles
    }

    /// Whether as many casts end as start, by and large.
    pub fn is_steady(&mut self) -> Result<bool> {
        let mut tags = self.flights.iter().map(|cast| cast.tag);
        let straggler =
            if self.has_vanguard_ended { None } else { tags.find(|tag| tag & VANGUARD != 0) };
        let Some(tag) = straggler else {
            self.has_vanguard_ended = self.ticks >= VANGUARD_TICKS;
            // The guns are manned during one flight, and fall out of step during the next.
            let shot_ticks = self.load.scene.volley.ticks_in_flight();
            let volley_ticks = if self.guns_busy.is_empty() { 0 } else { 2 * shot_ticks };
            let is_history_full = self.load.tick * self.ticks >= self.crowd.history();
            return Ok(is_history_full && self.ticks >= VANGUARD_TICKS.max(volley_ticks));
        };
        if self.ticks > LONGEST_FLIGHT_TICKS {
            bail!(
                "{}: skill `{}` lasts more than {LONGEST_FLIGHT_TICKS} ticks, so the casts in \
                 flight would not become steady in time; shorten it, or leave it out",
                self.load.skills_source,
                printable(&self.load.own_skills[(tag & !VANGUARD) as usize].name)
            );
        }
        Ok(false)
    }

    pub fn tick(&mut self, input: &Input) -> Result<Work> {
        self.ticks += 1;
        let began = Instant::now();
        self.keep_up(input)?;
        let kept_up = Instant::now();
        // First, since that stamps the history, from whose last tick the queries are rewound.
        let flown_work = if self.load.has_flights { self.fly(input)? } else { Work::default() };
        let flown = if self.load.has_flights { Instant::now() } else { kept_up };
        let query_hits = self.answer(input)?;
        Ok(Work {
            split: Split {
                upkeep: kept_up - began,
                queries: flown.elapsed(),
                flights: flown - kept_up,
            },
            casts: self.queries.len() as u64 + flown_work.casts,
            query_hits,
            ..flown_work
        })
    }

    fn keep_up(&mut self, input: &Input) -> Result<()> {
        self.crowd.walk_columns(&input.walkers, &input.destinations)?;
        input.frame.update_bodies(&mut self.crowd, &mut self.handles)?;
        for Respawn { body, successor } in &input.successions {
            let handle = &mut self.handles[*body as usize];
            let mut body = self.crowd.remove(*handle)?;
            (body.id, body.position) = (successor.id, successor.position);
            *handle = self.crowd.insert(body)?;
        }
        for respawns in [&input.frame.respawns, &input.successions] {
            let now = self.load.tick * self.ticks;
            self.areas.renew(respawns, &mut self.flights, now, &self.handles)?;
        }
        if !self.load.has_flights && !self.crowd.history().is_zero() {
            self.crowd.end_tick_at(self.load.tick * self.ticks)?;
        }
        Ok(())
    }

    fn answer(&mut self, input: &Input) -> Result<u64> {
        self.queries.clear();
        for cast in &input.frame.casts {
            self.queries.push(cast.query(&self.load.built_in_skills, &self.handles)?);
        }
        for &OwnCast { skill, pose, caster, seed, rewind, .. } in &input.instant_casts {
            let query = self.load.own_skills[skill].skill.query(pose)?;
            self.queries.push(query.caster(caster).seed(seed).rewind(rewind));
        }
        self.crowd.batch(&self.queries, &mut self.batch);
        let (mut count, mut ids) = (0, 0);
        for hits in self.batch.iter() {
            count += hits.len() as u64;
            ids = hits.iter().fold(ids, |ids, hit| ids ^ hit.id);
        }
        black_box(ids);
        Ok(count)
    }

    /// Counts the casts that started, and what came of all that are in flight.
    fn fly(&mut self, input: &Input) -> Result<Work> {
        let now = self.load.tick * self.ticks;
        let casts = self.launch(input, now - self.load.tick)?;
        self.flights.tick(&mut self.crowd, now, &mut self.events)?;
        let (mut work, mut ids) = (Work { casts, ..Work::default() }, 0);
        for event in &self.events {
            let gun = (event.tag & !SHOT) as usize;
            let is_area = event.tag & AREA != 0;
            match event.kind {
                EventKind::Hit { body, .. } => {
                    *if is_area { &mut work.entries } else { &mut work.flight_hits } += 1;
                    ids ^= body.id;
                }
                EventKind::Exit { body, .. } => {
                    work.exits += u64::from(is_area);
                    ids ^= body.id;
                }
                EventKind::End { .. } if event.tag & SHOT != 0 => self.guns_busy[gun] = false,
                _ => {}
            }
        }
        black_box(ids);
        if self.ticks == 1 {
            // Every member has just entered, which a zone that fills up by and by never sees.
            self.events = Vec::new();
        }
        self.members = (self.members + work.entries).saturating_sub(work.exits);
        let in_flight = self.flights.len().saturating_sub(self.areas.count()) as u64;
        Ok(Work { in_flight, members: self.members, ..work })
    }

    fn launch(&mut self, input: &Input, time: Duration) -> Result<u64> {
        let before = self.flights.len();
        if let Some(skill) = &self.load.shot {
            for shot in input.frame.fire(&mut self.guns_busy) {
                self.flights.start(time, shot.cast(skill).tag(SHOT | u64::from(shot.gun)))?;
            }
        }
        let shots = self.flights.len() - before;
        for &OwnCast { skill, pose, caster, target, seed, rewind } in &input.lasting_casts {
            let tag = skill as u64 | if self.ticks <= VANGUARD_TICKS { VANGUARD } else { 0 };
            let cast = self.load.own_skills[skill].skill.at(pose);
            let cast = cast.caster(caster).seed(seed).rewind(rewind).tag(tag);
            self.flights.start(time, target.map_or(cast, |target| cast.target(target)))?;
        }
        Ok((shots + input.lasting_casts.len()) as u64)
    }
}
