//! The loop of a replay.

use super::aim::{Aimer, Started};
use super::effort::Effort;
use super::host::Host;
use super::instant::{InstantHit, Instants};
use super::profile::Profile;
use super::tally::Tally;
use super::world::World;
use crate::input::{Inputs, Move};
use crate::messages::Warnings;
use anyhow::{Context, Result, bail};
use hitmask::{Answer, Backend, CastHandle, Event, EventKind, Flights, Handle, limits};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The length of a tick, above 0.
    pub tick: Duration,
    pub seed: u64,
    pub backend: Backend,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick: Duration::from_millis(50), seed: 0, backend: Backend::default() }
    }
}

/// How much the caller wants to see. The hits and exits are the same for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// As few ticks as can be. Instant casts give [`Replay::instant_hits`] instead of events.
    Hits,
    /// Every cast gives events, and a tick is run whenever one launches, is tested or arrives.
    Events,
    /// Also every tick in which a shape or a locked shot is on its way.
    Frames,
}

pub struct Replay<'a> {
    inputs: &'a Inputs,
    host: &'a dyn Host,
    detail: Detail,
    seed: u64,
    /// The length of a tick, in nanoseconds.
    tick: u64,
    /// The number of the present tick.
    now: Option<u64>,
    world: World,
    flights: Flights,
    /// The casts to come, the next one last.
    waiting: Vec<usize>,
    later_moves: &'a [Move],
    moves: &'a [Move],
    started: Vec<Started>,
    live: BTreeMap<usize, CastHandle>,
    /// How many of the live casts move, and how many are tested to some effect at every tick.
    moving: usize,
    restless: usize,
    events: Vec<Event>,
    instants: Instants,
    tally: Tally<'a>,
    aimer: Aimer,
    /// By skill.
    profiles: Vec<Profile>,
    effort: Effort<'a>,
}

impl<'a> Replay<'a> {
    pub fn new(
        inputs: &'a Inputs,
        settings: &Settings,
        host: &'a dyn Host,
        detail: Detail,
    ) -> Result<Self> {
        let (casts, moves) = (&inputs.casts, &inputs.population.moves);
        let tick = settings.tick.as_nanos() as u64;
        let mut waiting: Vec<_> = (0..casts.len()).rev().collect();
        waiting.sort_by_key(|&cast| std::cmp::Reverse(tick_of(casts[cast].time, tick)));
        let same_tick = |a, b| tick_of(a, tick) == tick_of(b, tick);
        let stops = 2 * moves.chunk_by(|a, b| same_tick(a.time, b.time)).count()
            + waiting.chunk_by(|&a, &b| same_tick(casts[a].time, casts[b].time)).count();
        let profiles: Vec<_> =
            inputs.skills.iter().map(|skill| Profile::new(skill, settings.tick, stops)).collect();
        let skips_idle_ticks = detail == Detail::Hits
            && casts.iter().all(|cast| !profiles[cast.skill].needs_every_tick);
        Ok(Self {
            inputs,
            host,
            detail,
            seed: settings.seed,
            tick,
            now: None,
            world: World::new(&inputs.population, settings.backend)?,
            flights: Flights::new(),
            waiting,
            later_moves: moves,
            moves: &[],
            started: Vec::new(),
            live: BTreeMap::new(),
            moving: 0,
            restless: 0,
            events: Vec::new(),
            instants: Instants::default(),
            tally: Tally::new(inputs, host),
            aimer: Aimer::default(),
            profiles,
            effort: Effort::new(inputs, host, skips_idle_ticks),
        })
    }

    /// Goes to the next tick that matters, applies its moves and starts its casts. It returns
    /// `false` when all is over.
    pub fn begin_tick(&mut self) -> Result<bool> {
        let Some(now) = self.next_tick() else {
            if let Some(&cast) = self.live.keys().next() {
                bail!("{}: the cast lasts past the limit of 250 years", self.inputs.locate(cast));
            }
            return Ok(false);
        };
        self.now = Some(now);
        let time = self.time();
        let due = self.later_moves.partition_point(|step| step.time <= time);
        (self.moves, self.later_moves) = self.later_moves.split_at(due);
        self.world.apply(self.moves).context("cannot apply the moves")?;
        if due > 0 {
            self.effort.after_moves(&self.profiles, &self.world.crowd)?;
        }

        self.started.clear();
        self.instants.due.clear();
        while let Some(cast) = self.waiting.pop_if(|cast| self.inputs.casts[*cast].time <= time) {
            self.start(cast)?;
        }
        Ok(true)
    }

    fn next_tick(&self) -> Option<u64> {
        // Moves after the last cast hit nobody.
        if self.detail == Detail::Hits && self.waiting.is_empty() && self.live.is_empty() {
            return None;
        }
        let Some(now) = self.now else { return Some(0) };
        let tick_of = |time| tick_of(time, self.tick);
        // The tick before a move is run too, so that the walk takes exactly one tick.
        let next_move = self.later_moves.first().map(|step| tick_of(step.time).saturating_sub(1));
        let next_cast = self.waiting.last().map(|&cast| tick_of(self.inputs.casts[cast].time));
        let last = limits::TIME.as_nanos() as u64 / self.tick;
        // Among bodies that stand still, one long tick gives the same events as many short ones.
        let next_flight = match self.detail {
            _ if self.live.is_empty() || now == last => None,
            Detail::Frames if self.moving > 0 => Some(now + 1),
            Detail::Hits if self.restless == 0 => Some(last),
            _ => self.flights.next_due().map(|due| tick_of(due).min(last)),
        };
        [next_move, next_cast, next_flight]
            .into_iter()
            .flatten()
            .min()
            .map(|next| next.max(now + 1))
    }

    fn start(&mut self, cast: usize) -> Result<()> {
        let (inputs, is_quick) = (self.inputs, self.detail == Detail::Hits);
        let (row, skill) = (&inputs.casts[cast], inputs.skill_of(cast));
        let profile = &self.profiles[row.skill];
        let started = self.aimer.start(cast, inputs, &self.world, self.seed);
        self.effort.start(&started, profile, &self.world.crowd)?;
        self.started.push(started);
        if is_quick && skill.skill.is_instant() {
            self.instants.due.push(started);
            return Ok(());
        }
        let handle = self.flights.start(row.time, started.to_cast(row, skill));
        self.live.insert(cast, handle.with_context(|| inputs.locate(cast))?);
        self.moving += usize::from(profile.moves);
        self.restless += usize::from(profile.needs_every_tick);
        Ok(())
    }

    /// From this tick on, has a live cast say why it misses these bodies: see [`Flights::explain`].
    pub fn explain(&mut self, cast: usize, bodies: &[Handle]) -> Result<()> {
        let Some(&handle) = self.live.get(&cast) else { return Ok(()) };
        let profile = &self.profiles[self.inputs.casts[cast].skill];
        self.effort.explain(profile, bodies.len()).with_context(|| self.inputs.locate(cast))?;
        Ok(self.flights.explain(handle, bodies)?)
    }

    /// Works off all that is due in the tick that has begun.
    pub fn finish_tick(&mut self) -> Result<()> {
        let (inputs, time) = (self.inputs, self.time());
        self.effort.tick(self.moving)?;
        self.foresee_hits()?;
        self.instants.answer(&self.world.crowd, inputs, self.host, &mut self.tally)?;
        let mut counted = Ok(());
        self.flights.tick_with(&mut self.world.crowd, time, &mut self.events, |strike| {
            if counted.is_ok() {
                counted = self.tally.add(strike.tag as usize, 1);
            }
            if counted.is_ok() { Answer::Hit } else { Answer::Stop }
        })?;
        counted?;

        let ends = self.events.iter().filter(|event| matches!(event.kind, EventKind::End { .. }));
        for cast in ends.map(|event| event.tag as usize) {
            let profile = &self.profiles[inputs.casts[cast].skill];
            self.live.remove(&cast);
            self.effort.end(cast);
            self.moving -= usize::from(profile.moves);
            self.restless -= usize::from(profile.needs_every_tick);
        }
        Ok(())
    }

    /// Refuses at once a tick whose lasting casts would pass the limit on hits at their launch.
    /// Each of those hits is remembered, so to work off the tick would take gigabytes.
    fn foresee_hits(&self) -> Result<()> {
        let (inputs, crowd) = (self.inputs, &self.world.crowd);
        if self.tally.allows(self.started.len().saturating_mul(crowd.len())) {
            return Ok(());
        }
        let mut hits = 0;
        for started @ &Started { cast, .. } in &self.started {
            let (row, skill) = (&inputs.casts[cast], inputs.skill_of(cast));
            let is_lasting = !self.profiles[row.skill].moves && !skill.skill.is_instant();
            let launches = skill.spec.windup_ms.unwrap_or(0.0) == 0.0;
            if let Some(shape) = skill.skill.shape().filter(|_| is_lasting && launches)
                && let Ok(query) = started.to_query(row, skill, shape)
            {
                hits +=
                    crowd.count(&query).min(skill.spec.max_per_test.unwrap_or(u32::MAX) as usize);
                self.tally.check_limit(cast, hits)?;
            }
        }
        Ok(())
    }

    /// Warns of the casts so far that may not have been aimed as they were meant.
    pub fn warn(&self, warnings: &mut Warnings) {
        self.aimer.warn(warnings);
    }

    /// The time of the present tick.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.now.unwrap_or(0) * self.tick)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn flights(&self) -> &Flights {
        &self.flights
    }

    /// The moves of this tick.
    pub fn moves(&self) -> &'a [Move] {
        self.moves
    }

    /// The casts that started in this tick, by row.
    pub fn started(&self) -> &[Started] {
        &self.started
    }

    /// The casts in the flights, by row, each with its handle.
    pub fn live(&self) -> impl Iterator<Item = (usize, CastHandle)> {
        self.live.iter().map(|(&cast, &handle)| (cast, handle))
    }

    /// The events of the tick last finished, each with its cast's index.
    pub fn events(&self) -> impl Iterator<Item = (usize, &Event)> {
        self.events.iter().map(|event| (event.tag as usize, event))
    }

    /// With [`Detail::Hits`], the hits of the instant casts of the tick last finished.
    pub fn instant_hits(&self) -> &[InstantHit] {
        &self.instants.hits
    }
}

/// The number of the first tick at or after `time`.
fn tick_of(time: Duration, tick: u64) -> u64 {
    (time.as_nanos() as u64).div_ceil(tick)
}
