//! The timed part: what a server asks of the library in one tick of one zone.

use crate::plan::load::{Feed, Input, Load, OwnCast};
use crate::plan::run::{Split, Work};
use anyhow::{Result, bail};
use hitmask::{Backend, Event, EventKind, Query};
use hitmask_scenes::{Respawn, Server};
use hitmask_tables::printable;
use std::hint::black_box;
use std::time::Instant;

/// Casts in flight are steady once all that started in this many first ticks have ended.
const VANGUARD_TICKS: u32 = 10;

/// A cast that lasts longer would pile up for longer than a plan can wait.
const LONGEST_FLIGHT_TICKS: u32 = 20_000;

/// The tag of a cast of the user's is its skill's number, and these marks.
const OWN: u64 = 1 << 62;
const VANGUARD: u64 = 1 << 63;

pub struct Engine<'a> {
    load: &'a Load,
    pub server: Server,
    queries: Vec<Query<'a>>,

    /// Whether it has been seen to end, with its copies and all that it started.
    has_vanguard_ended: bool,
    ticks: u32,
}

impl<'a> Engine<'a> {
    pub fn new(load: &'a Load, feed: &mut Feed, backend: Backend) -> Result<Self> {
        let server = feed.start_server(backend)?;
        Ok(Self { load, server, queries: Vec::new(), has_vanguard_ended: false, ticks: 0 })
    }

    /// Whether as many casts end as start, by and large.
    pub fn is_steady(&mut self) -> Result<bool> {
        let mut tags = self.server.flights.iter().map(|cast| cast.tag);
        let straggler =
            if self.has_vanguard_ended { None } else { tags.find(|tag| tag & VANGUARD != 0) };
        let Some(tag) = straggler else {
            self.has_vanguard_ended = self.ticks >= VANGUARD_TICKS;
            // The guns are manned during one flight, and fall out of step during the next.
            let shot_ticks = self.load.scene.volley.ticks_in_flight();
            let volley_ticks = if self.server.shot.is_none() { 0 } else { 2 * shot_ticks };
            let is_history_full = self.load.tick * self.ticks >= self.server.crowd.history();
            return Ok(is_history_full && self.ticks >= VANGUARD_TICKS.max(volley_ticks));
        };
        if self.ticks > LONGEST_FLIGHT_TICKS {
            bail!(
                "{}: skill `{}` lasts more than {LONGEST_FLIGHT_TICKS} ticks, so the casts in \
                 flight would not become steady in time; shorten it, or leave it out",
                self.load.skills_source,
                printable(&self.load.own_skills[(tag & !(OWN | VANGUARD)) as usize].name)
            );
        }
        Ok(false)
    }

    pub fn tick(&mut self, input: &Input) -> Result<Work> {
        self.ticks += 1;
        let began = Instant::now();
        self.keep_up(input)?;
        let kept_up = Instant::now();
        let flown_work = self.fly(input)?;
        // Without flights, that has only ended the crowd's tick.
        let flown = Instant::now();
        let kept_up = if self.server.has_flights { kept_up } else { flown };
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
        let server = &mut self.server;
        server.keep_up(&input.walks, &input.frame)?;
        for Respawn { body, successor } in &input.successions {
            let handle = &mut server.handles[*body as usize];
            let mut body = server.crowd.remove(*handle)?;
            (body.id, body.position) = (successor.id, successor.position);
            *handle = server.crowd.insert(body)?;
        }
        Ok(server.renew_areas(&input.successions)?)
    }

    /// Counts the casts that started, and what came of all that are in flight.
    fn fly(&mut self, input: &Input) -> Result<Work> {
        let server = &mut self.server;
        for &OwnCast { skill, pose, caster, target, seed, rewind } in &input.lasting_casts {
            let tag = skill as u64 | OWN | if self.ticks <= VANGUARD_TICKS { VANGUARD } else { 0 };
            let cast = self.load.own_skills[skill].skill.at(pose);
            let cast = cast.caster(caster).seed(seed).rewind(rewind).tag(tag);
            server.flights.start(server.now, target.map_or(cast, |target| cast.target(target)))?;
        }
        let (guns, areas) = server.guns_and_areas();
        let (mut work, mut ids) = (Work::default(), 0);
        let shots = server.fly(&input.frame, |event: &Event| {
            let is_area = (guns as u64..OWN).contains(&event.tag);
            match event.kind {
                EventKind::Hit { body, .. } => {
                    *if is_area { &mut work.entries } else { &mut work.flight_hits } += 1;
                    ids ^= body.id;
                }
                EventKind::Exit { body, .. } => {
                    work.exits += u64::from(is_area);
                    ids ^= body.id;
                }
                _ => {}
            }
        })?;
        black_box(ids);
        if self.ticks == 1 {
            // Every member has just entered, which a zone that fills up by and by never sees.
            server.events = Vec::new();
        }

        let casts = (shots + input.lasting_casts.len()) as u64;
        let in_flight = server.flights.len().saturating_sub(areas) as u64;
        Ok(Work { casts, in_flight, ..work })
    }

    fn answer(&mut self, input: &Input) -> Result<u64> {
        self.queries.clear();
        for cast in &input.frame.casts {
            self.queries.push(cast.query(&self.load.built_in_skills, &self.server.handles)?);
        }
        for &OwnCast { skill, pose, caster, seed, rewind, .. } in &input.instant_casts {
            let query = self.load.own_skills[skill].skill.query(pose)?;
            self.queries.push(query.caster(caster).seed(seed).rewind(rewind));
        }
        let (mut count, mut ids) = (0, 0);
        self.server.ask(&self.queries, |_, hits| {
            count += hits.len() as u64;
            ids = hits.iter().fold(ids, |ids, hit| ids ^ hit.id);
        });
        black_box(ids);
        Ok(count)
    }
}
