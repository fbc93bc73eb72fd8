//! The timed part: what a server asks of the library in one tick of one zone.

use crate::plan::load::Load;
use crate::plan::load::generator::{TickGenerator, TickInput, UserCast};
use crate::plan::run::{PhaseTimes, Work};
use anyhow::{Result, bail};
use hitmask::{Backend, Cast, Event, EventKind};
use hitmask_scenes::{Respawn, Server};
use hitmask_tables::printable;
use std::hint::black_box;
use std::time::Instant;

/// The casts that start in this many first ticks are the *first wave*. The number of casts in
/// flight is steady once that has ended.
const FIRST_WAVE_TICKS: u32 = 10;

/// A cast that lasts longer would pile up for longer than a plan can wait.
const LONGEST_FLIGHT_TICKS: u32 = 20_000;

/// The tag of a user's cast is its skill's number, with these flags.
const USER_CAST: u64 = 1 << 62;
const FIRST_WAVE: u64 = 1 << 63;

pub struct Engine<'a> {
    load: &'a Load,
    pub server: Server,
    queries: Vec<Cast<'a>>,
    /// Whether the first wave has ended, with its copies and all that it started.
    has_first_wave_ended: bool,
    ticks: u32,
}

impl<'a> Engine<'a> {
    pub fn new(load: &'a Load, generator: &mut TickGenerator, backend: Backend) -> Result<Self> {
        let server = generator.start_server(backend)?;
        Ok(Self { load, server, queries: Vec::new(), has_first_wave_ended: false, ticks: 0 })
    }

    /// Whether as many casts end as start, by and large.
    pub fn is_steady(&mut self) -> Result<bool> {
        let mut tags = self.server.zone.flights().iter().map(|cast| cast.tag);
        let straggler =
            if self.has_first_wave_ended { None } else { tags.find(|tag| tag & FIRST_WAVE != 0) };
        let Some(tag) = straggler else {
            self.has_first_wave_ended = self.ticks >= FIRST_WAVE_TICKS;
            // The guns start up during one flight, and fall out of step during the next.
            let shot_ticks = self.load.scene.volley.ticks_in_flight();
            let volley_ticks = if self.server.shot.is_none() { 0 } else { 2 * shot_ticks };
            let is_history_full = self.load.tick * self.ticks >= self.server.zone.crowd().history();
            return Ok(is_history_full && self.ticks >= FIRST_WAVE_TICKS.max(volley_ticks));
        };
        if self.ticks > LONGEST_FLIGHT_TICKS {
            bail!(
                "{}: skill `{}` lasts more than {LONGEST_FLIGHT_TICKS} ticks, so the casts in \
                 flight would not become steady in time; shorten it, or leave it out",
                self.load.skills_source,
                printable(&self.load.user_skills[(tag & !(USER_CAST | FIRST_WAVE)) as usize].name)
            );
        }
        Ok(false)
    }

    pub fn tick(&mut self, input: &TickInput) -> Result<Work> {
        self.ticks += 1;
        let began = Instant::now();
        self.keep_up(input)?;
        let kept_up = Instant::now();
        let flown_work = self.fly(input)?;
        // Without flights, `fly` has only ended the crowd's tick, which counts as upkeep.
        let flown = Instant::now();
        let kept_up = if self.server.has_flights { kept_up } else { flown };
        let query_hits = self.answer(input)?;
        Ok(Work {
            split: PhaseTimes {
                upkeep: kept_up - began,
                queries: flown.elapsed(),
                flights: flown - kept_up,
            },
            casts: self.queries.len() as u64 + flown_work.casts,
            query_hits,
            ..flown_work
        })
    }

    fn keep_up(&mut self, input: &TickInput) -> Result<()> {
        let server = &mut self.server;
        server.keep_up(&input.walks, &input.frame)?;
        for Respawn { body, successor } in &input.respawns {
            let handle = &mut server.handles[*body as usize];
            let mut body = server.zone.remove(*handle)?;
            body.id = successor.id;
            body.position = successor.position;
            *handle = server.zone.insert(body)?;
        }
        Ok(server.renew_areas(&input.respawns)?)
    }

    /// Counts the casts that started, and what came of all that are in flight.
    fn fly(&mut self, input: &TickInput) -> Result<Work> {
        let server = &mut self.server;
        for &UserCast { skill, pose, caster, target, seed, rewind } in &input.lasting_casts {
            let tag = skill as u64
                | USER_CAST
                | if self.ticks <= FIRST_WAVE_TICKS { FIRST_WAVE } else { 0 };
            let cast = self.load.user_skills[skill].skill.at(pose);
            let cast = cast.caster(caster).seed(seed).rewind(rewind).tag(tag);
            server.zone.start(target.map_or(cast, |target| cast.target(target)))?;
        }
        let (guns, areas) = server.guns_and_areas();
        let mut work = Work::default();
        let mut ids = 0;
        let shots = server.fly(&input.frame, |event: &Event| {
            let is_area = (guns as u64..USER_CAST).contains(&event.tag);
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
            // Every body has just entered its areas at once. A real zone fills up gradually, so
            // this large buffer is freed.
            server.events = Vec::new();
        }

        let casts = (shots + input.lasting_casts.len()) as u64;
        let in_flight = server.zone.flights().len().saturating_sub(areas) as u64;
        Ok(Work { casts, in_flight, ..work })
    }

    fn answer(&mut self, input: &TickInput) -> Result<u64> {
        self.queries.clear();
        for cast in &input.frame.casts {
            self.queries.push(cast.cast(&self.load.built_in_skills, &self.server.handles));
        }
        for &UserCast { skill, pose, caster, target, seed, rewind } in &input.instant_casts {
            let query = self.load.user_skills[skill].skill.at(pose);
            let query = target.map_or(query, |target| query.target(target));
            self.queries.push(query.caster(caster).seed(seed).rewind(rewind));
        }
        let mut count = 0;
        let mut ids = 0;
        self.server.ask(&self.queries, |_, hits| {
            count += hits.len() as u64;
            ids = hits.iter().fold(ids, |ids, hit| ids ^ hit.id);
        })?;
        black_box(ids);
        Ok(count)
    }
}
