//! The loop of a replay.

use super::aim::{Aimer, Started};

use super::host::Host;
use super::instant::{InstantHit, Instants};
use super::limits::Usage;
use super::profile::Profile;
use super::schedule::{Schedule, Ticks};
use super::world::World;
use crate::input::{Inputs, Move};
use crate::messages::Warnings;
use crate::time::Millis;
use anyhow::{Context, Result, bail, ensure};
use hitmask::{
    Answer, Backend, CastHandle, Ending, Event, EventKind, Flights, Handle, Trigger, limits,
};
use std::collections::BTreeMap;
use std::time::Duration;

/// A trace takes memory for each turn of the swings that are under way.
const MOST_TRACED_TURNS: f64 = 1e5;

/// The history takes memory for each of its ticks.
const MOST_TICKS_OF_HISTORY: u64 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The length of a tick, above 0.
    pub tick: Duration,
    pub seed: u64,
    pub backend: Backend,
    /// The replay ends with the last tick at or before this, whether or not all is over.
    pub until: Option<Duration>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick: Duration::from_millis(50), seed: 0, backend: Backend::default(), until: None }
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
    settings: Settings,
    ticks: Ticks,
    /// The number of the present tick.
    now: Option<u64>,
    world: World,
    flights: Flights,
    schedule: Schedule<'a>,
    moves: &'a [Move],
    started: Vec<Started>,
    /// A cast lives until its copies, and all that they start, are over.
    live: BTreeMap<usize, CastHandle>,
    /// How many of the live casts move, and how many allow no long ticks.
    moving: usize,
    restless: usize,
    /// The turns of their swings, which count only for a trace.
    turns: f64,
    is_traced: bool,
    events: Vec<Event>,
    instants: Instants,
    usage: Usage<'a>,
    aimer: Aimer,
    /// By skill.
    profiles: Vec<Profile>,
    skips_idle_ticks: bool,
    /// How many bodies each live cast explains.
    watched: BTreeMap<usize, usize>,
}

impl<'a> Replay<'a> {
    pub fn new(
        inputs: &'a Inputs,
        settings: &Settings,
        host: &'a dyn Host,
        detail: Detail,
    ) -> Result<Self> {
        let ticks = Ticks::new(settings.tick);
        check(settings, inputs, ticks)?;
        let mut schedule = Schedule::new(inputs, ticks);
        let profiles = Profile::of_all(&inputs.skills, settings.tick, schedule.stops());
        schedule.add_revisited_ticks(
            &profiles,
            match detail {
                Detail::Hits => |profile| profile.family.needs_every_tick,
                Detail::Events => |profile| profile.family.is_tested_every_tick,
                Detail::Frames => {
                    |profile| profile.family.is_tested_every_tick || profile.family.moves
                }
            },
        );
        let skips_idle_ticks = detail == Detail::Hits
            && profiles.iter().all(|profile| profile.family.allows_long_ticks());
        let mut replay = Self {
            inputs,
            host,
            detail,
            settings: *settings,
            ticks,
            now: inputs.resumed.as_ref().map(|it| ticks.last_until(it.time)),
            world: World::new(inputs, settings.backend)?,
            flights: inputs.resumed.as_ref().map(|it| it.flights.clone()).unwrap_or_default(),
            schedule,
            moves: &[],
            started: Vec::new(),
            live: BTreeMap::new(),
            moving: 0,
            restless: 0,
            turns: 0.0,
            is_traced: false,
            events: Vec::new(),
            instants: Instants::default(),
            usage: Usage::new(inputs),
            aimer: Aimer::default(),
            profiles,
            skips_idle_ticks,
            watched: BTreeMap::new(),
        };
        let resumed = replay.flights.iter().map(|it| (it.tag as usize, it.root));
        for (cast, handle) in resumed.collect::<BTreeMap<_, _>>() {
            replay.enlist(cast, handle)?;
        }
        Ok(replay)
    }

    /// Goes to the next tick that matters, applies its moves and doors, and starts its casts. It
    /// returns `false` when all is over.
    pub fn begin_tick(&mut self) -> Result<bool> {
        let Some(now) = self.next_tick() else {
            if let (Some(&cast), None) = (self.live.keys().next(), self.settings.until) {
                bail!("{}: the cast lasts past the limit of 250 years", self.inputs.locate(cast));
            }
            return Ok(false);
        };
        self.now = Some(now);
        let (time, (moves, doors)) = (self.time(), self.schedule.advance(now));
        self.moves = moves;
        self.world.apply(time, moves, doors).context("cannot apply the moves")?;
        self.started.clear();
        self.instants.due.clear();
        while let Some(cast) = self.schedule.pop_cast(time) {
            self.start(cast)?;
        }
        Ok(true)
    }

    /// Puts off the end that the settings give, and says whether they give one.
    pub(crate) fn allow_one_more_tick(&mut self) -> bool {
        let until = self.settings.until.map(|until| until + self.settings.tick);
        std::mem::replace(&mut self.settings.until, until).is_some()
    }

    fn next_tick(&self) -> Option<u64> {
        let until = self.settings.until.map(|until| self.ticks.last_until(until));
        // Moves after the last cast hit nobody.
        let is_over = !self.schedule.has_casts() && self.live.is_empty();
        if self.detail == Detail::Hits && is_over && until.is_none() {
            return None;
        }
        let Some(now) = self.now else { return Some(0) };
        let last = self.ticks.last_until(limits::TIME);
        // Among bodies that stand still, one long tick gives the same events as many short ones.
        let next_flight = match self.detail {
            _ if self.live.is_empty() => None,
            Detail::Frames if self.moving > 0 => Some(now + 1),
            Detail::Hits if self.restless == 0 => Some(last),
            _ => self.flights.next_due().map(|due| self.ticks.first_from(due).min(last)),
        };
        let next = [self.schedule.next_tick(), next_flight, until].into_iter().flatten().min()?;
        (now < until.unwrap_or(last).min(last)).then_some(next.max(now + 1))
    }

    fn start(&mut self, cast: usize) -> Result<()> {
        let inputs = self.inputs;
        let (row, skill) = (&inputs.casts[cast], inputs.skill_of(cast));
        let started = self.aimer.start(cast, inputs, &self.world, self.settings.seed);
        self.started.push(started);
        // Only the flights know in which tick a caster went.
        let is_plain =
            row.rewind.is_zero() && row.caster.is_none_or(|it| self.world.spot(it).is_some());
        if self.detail == Detail::Hits && skill.skill.is_instant() && is_plain {
            self.instants.due.push(started);
            return Ok(());
        }
        let handle = self.flights.start(row.time, started.to_cast(row, skill));
        self.enlist(cast, handle.with_context(|| inputs.locate(cast))?)?;
        ensure!(
            !self.is_traced || self.turns <= MOST_TRACED_TURNS,
            "{}: with this cast, the swings under way make more than the limit of \
             {MOST_TRACED_TURNS} turns that can be drawn; lower swing_deg or copies",
            inputs.locate(cast)
        );
        Ok(())
    }

    fn enlist(&mut self, cast: usize, handle: CastHandle) -> Result<()> {
        let Profile { family, turns, tests, quiet_tests } =
            self.profiles[self.inputs.casts[cast].skill];
        self.live.insert(cast, handle);
        self.turns += turns;
        self.moving += usize::from(family.moves);
        self.restless += usize::from(!family.allows_long_ticks());
        // In the past, the library skips no test.
        let is_quiet = self.skips_idle_ticks && self.inputs.casts[cast].rewind.is_zero();
        self.usage.add_tests(cast, if is_quiet { quiet_tests } else { tests })
    }

    /// Has the flights keep their [trace](Flights::trace).
    pub fn trace(&mut self) {
        self.flights.set_tracing(true);
        self.is_traced = true;
    }

    /// From this tick on, has a live cast say why it misses these bodies: see [`Flights::explain`].
    pub fn explain(&mut self, cast: usize, bodies: &[Handle]) -> Result<()> {
        let Some(&handle) = self.live.get(&cast) else { return Ok(()) };
        let profile = &self.profiles[self.inputs.casts[cast].skill];
        self.usage.add_verdicts(cast, (profile.tests - 1.0) * bodies.len() as f64)?;
        *self.watched.entry(cast).or_default() += bodies.len();
        Ok(self.flights.explain(handle, bodies)?)
    }

    /// Works off all that is due in the tick that has begun.
    pub fn finish_tick(&mut self) -> Result<()> {
        let (inputs, time) = (self.inputs, self.time());
        let copies_and_started = self.flights.len().saturating_sub(self.live.len());
        let flying = if self.moving > 0 { self.moving + copies_and_started } else { 0 };
        // A tick that is run only for the history counts as one flight.
        self.usage.add_flights(flying.max(usize::from(!inputs.history.is_zero())))?;

        self.instants.answer(&self.world.crowd, inputs, self.host, &mut self.usage)?;
        let mut counted = Ok(());
        let ticked =
            self.flights.tick_with(&mut self.world.crowd, time, &mut self.events, |strike| {
                if counted.is_ok() {
                    counted = self.usage.add_hits(strike.tag as usize, 1);
                }
                if counted.is_ok() { Answer::Hit } else { Answer::Stop }
            });
        counted?;
        ticked?;
        self.check_limits()?;
        self.count_started_skills()?;
        for wall in self.events.iter().filter(|event| matches!(event.kind, EventKind::Wall { .. }))
        {
            self.usage.add_hits(wall.tag as usize, 1)?;
        }

        let ends = self.events.iter().filter(|event| matches!(event.kind, EventKind::End { .. }));
        for cast in ends.filter(|end| !self.flights.contains(end.root)).map(|end| end.tag as usize)
        {
            if self.live.remove(&cast).is_some() {
                let Profile { family, turns, .. } = self.profiles[inputs.casts[cast].skill];
                self.watched.remove(&cast);
                self.turns -= turns;
                self.moving -= usize::from(family.moves);
                self.restless -= usize::from(!family.allows_long_ticks());
            }
        }
        Ok(())
    }

    /// The library ends a cast that passes its limits on started skills, and the hits would be too few.
    fn check_limits(&self) -> Result<()> {
        let is_past = |(_, event): &(usize, &Event)| {
            matches!(event.kind, EventKind::End { reason: Ending::Limit, .. })
        };
        let Some((cast, _)) = self.events().find(is_past) else { return Ok(()) };
        bail!(
            "{}: the skills that it starts pass the limit of {} casts from one, or of {} events in \
             one tick; cap the skills that start others with max_targets, or use fewer copies",
            self.inputs.locate(cast),
            limits::FAMILY,
            limits::STARTED_EVENTS
        )
    }

    fn count_started_skills(&mut self) -> Result<()> {
        let skills = &self.inputs.skills;
        for event in self.events.iter().filter(|_| self.restless > 0) {
            let trigger = match event.kind {
                EventKind::Hit { .. } => Trigger::Hit,
                EventKind::End { .. } => Trigger::End,
                _ => continue,
            };
            let started = skills.started_by(skills.index_of(event.skill));
            for &(_, skill) in started.iter().filter(|&&(on, _)| on == trigger) {
                let (cast, tests) = (event.tag as usize, self.profiles[skill].tests);
                let watched = self.watched.get(&cast).copied().unwrap_or(0);
                self.usage.add_tests(cast, tests)?;
                self.usage.add_verdicts(cast, tests * watched as f64)?;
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
        self.ticks.time(self.now.unwrap_or(0))
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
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

fn check(settings: &Settings, inputs: &Inputs, ticks: Ticks) -> Result<()> {
    ensure!(
        ticks.last_until(inputs.history) <= MOST_TICKS_OF_HISTORY,
        "the history has more than the limit of {MOST_TICKS_OF_HISTORY} ticks; shorten it with \
         --history-ms, or lengthen --tick-ms"
    );
    let Some(resumed) = &inputs.resumed else { return Ok(()) };
    resumed.check(settings.tick, settings.seed)?;
    ensure!(
        settings.until.is_none_or(|until| until >= resumed.time),
        "{}: the snapshot was saved at {} ms, which is after --until-ms",
        resumed.file,
        Millis(resumed.time)
    );
    Ok(())
}
