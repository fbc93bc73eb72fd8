//! A replay of files: it decides which ticks to run, and makes the calls that the rows stand for.

use super::aim::{Aimer, StartedCast};
use super::host::Host;
use super::instant::{InstantCasts, InstantHit};
use super::limits::Usage;
use super::live::LiveCasts;
use super::profile::SkillProfile;
use super::replay::Replay;
use super::schedule::{Schedule, Ticks};
use super::settings::{Detail, Settings};
use super::world::World;
use crate::input::{Inputs, MoveKind};
use crate::messages::Warnings;
use crate::time::Millis;
use anyhow::{Context, Result, bail, ensure};
use hitmask::{Answer, CastHandle, Event, EventKind, Handle, Whereabouts, Zone, limits};
use std::collections::BTreeMap;
use std::time::Duration;

/// A trace takes memory for each turn of the swings that are under way.
const MAX_TRACED_TURNS: f64 = 1e5;

pub(crate) struct Simulation<'a> {
    inputs: &'a Inputs,
    host: &'a dyn Host,
    detail: Detail,
    settings: Settings,
    ticks: Ticks,
    /// Whether a tick has begun, here or before a snapshot.
    has_ticked: bool,
    world: World,
    schedule: Schedule<'a>,
    added: Vec<usize>,
    started: Vec<StartedCast>,
    live: LiveCasts,
    is_traced: bool,
    is_recorded: bool,
    events: Vec<Event>,
    instants: InstantCasts,
    usage: Usage<'a>,
    aimer: Aimer,
    /// By skill.
    profiles: Vec<SkillProfile>,
    skips_idle_ticks: bool,
}

impl<'a> Simulation<'a> {
    pub fn new(
        inputs: &'a Inputs,
        settings: &Settings,
        host: &'a dyn Host,
        detail: Detail,
    ) -> Result<Self> {
        let ticks = Ticks::new(settings.tick);
        settings.check(inputs)?;
        let mut schedule = Schedule::new(inputs, ticks);
        let profiles = SkillProfile::of_all(&inputs.skills, settings.tick, schedule.stops());
        schedule.add_revisited_ticks(|skill| {
            let family = profiles[skill].family;
            match detail {
                Detail::Hits => family.needs_every_tick,
                Detail::Events => family.is_tested_every_tick,
                Detail::Frames => family.is_tested_every_tick || family.moves,
            }
        });
        let skips_idle_ticks = detail == Detail::Hits
            && profiles.iter().all(|profile| profile.family.allows_long_ticks());
        let mut replay = Self {
            inputs,
            host,
            detail,
            settings: *settings,
            ticks,
            has_ticked: inputs.resumed.is_some(),
            world: World::new(inputs, settings.backend)?,
            schedule,
            added: Vec::new(),
            started: Vec::new(),
            live: LiveCasts::default(),
            is_traced: false,
            is_recorded: false,
            events: Vec::new(),
            instants: InstantCasts::default(),
            usage: Usage::new(inputs),
            aimer: Aimer::default(),
            profiles,
            skips_idle_ticks,
        };
        let resumed = replay.world.zone.flights().iter().map(|it| (it.tag as usize, it.root));
        for (cast, handle) in resumed.collect::<BTreeMap<_, _>>() {
            replay.add_live(cast, handle)?;
        }
        Ok(replay)
    }

    fn next_tick(&self) -> Option<u64> {
        let until = self.settings.until.map(|until| self.ticks.last_until(until));
        // Moves after the last cast hit nobody.
        let is_over = !self.schedule.has_casts() && self.live.is_empty();
        if self.detail == Detail::Hits && is_over && until.is_none() {
            return None;
        }
        if !self.has_ticked {
            return Some(0);
        }
        let now = self.ticks.last_until(self.time());
        let last = self.ticks.last_until(limits::TIME);
        // Among bodies that stand still, one long tick gives the same events as many short ones.
        let next_flight = match self.detail {
            _ if self.live.is_empty() => None,
            Detail::Frames if self.live.moving > 0 => Some(now + 1),
            Detail::Hits if self.live.needing_short_ticks == 0 => Some(last),
            _ => self.zone().flights().next_due().map(|due| self.ticks.first_from(due).min(last)),
        };
        let next = [self.schedule.next_tick(), next_flight, until].into_iter().flatten().min()?;
        (now < until.unwrap_or(last).min(last)).then_some(next.max(now + 1))
    }

    fn start(&mut self, cast: usize) -> Result<()> {
        let inputs = self.inputs;
        let row = &inputs.casts[cast];
        let skill = inputs.skill_of(cast);
        let aimed = self.aimer.start(cast, inputs, &self.world, self.settings.seed);
        self.started.push(aimed.started);
        // Only the flights know in which tick a caster went.
        let is_plain =
            row.rewind.is_zero() && row.caster.is_none_or(|it| self.world.location(it).is_some());
        if self.detail == Detail::Hits && skill.skill.is_instant() && is_plain {
            self.instants.due.push(aimed);
            return Ok(());
        }
        let handle = self.world.zone.start_at(row.time, aimed.to_cast(inputs));
        self.add_live(cast, handle.with_context(|| inputs.locate(cast))?)?;
        ensure!(
            !self.is_traced || self.live.turns <= MAX_TRACED_TURNS,
            "{}: with this cast, the swings under way make more than the limit of \
             {MAX_TRACED_TURNS} turns that can be drawn; lower swing_deg or copies",
            inputs.locate(cast)
        );
        Ok(())
    }

    fn add_live(&mut self, cast: usize, handle: CastHandle) -> Result<()> {
        let row = &self.inputs.casts[cast];
        let profile = &self.profiles[row.skill];
        self.live.insert(cast, handle, profile);
        // The library skips no test of a rewound cast.
        let skips_tests = self.skips_idle_ticks && row.rewind.is_zero();
        self.usage
            .add_tests(cast, if skips_tests { profile.tests_if_skipping } else { profile.tests })
    }

    /// Has the zone record all that follows.
    pub fn record(&mut self) {
        self.world.zone.record(Duration::MAX);
        self.is_recorded = true;
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(super) fn world(&self) -> &World {
        &self.world
    }
}

impl Replay for Simulation<'_> {
    /// Goes to the next tick that matters, applies its moves and doors, and starts its casts.
    fn begin_tick(&mut self) -> Result<bool> {
        let Some(now) = self.next_tick() else {
            if let (Some(cast), None) = (self.live.iter().next(), self.settings.until) {
                bail!("{}: the cast lasts past the limit of 250 years", self.inputs.locate(cast));
            }
            return Ok(false);
        };
        self.has_ticked = true;
        let time = self.ticks.time(now);
        let (moves, doors) = self.schedule.advance(now);
        self.added.clear();
        self.added.extend(moves.iter().filter(|it| it.kind == MoveKind::Add).map(|it| it.place));
        self.world.apply(time, moves, doors).context("cannot apply the moves")?;
        self.started.clear();
        self.instants.due.clear();
        while let Some(cast) = self.schedule.pop_cast(time) {
            self.start(cast)?;
        }
        Ok(true)
    }

    fn allow_one_more_tick(&mut self) -> bool {
        let until = self.settings.until.map(|until| until + self.settings.tick);
        std::mem::replace(&mut self.settings.until, until).is_some()
    }

    fn start_tracing(&mut self) {
        self.world.zone.set_tracing(true);
        self.is_traced = true;
    }

    fn explain(&mut self, cast: usize, bodies: &[Handle]) -> Result<()> {
        let Some(handle) = self.live.watch(cast, bodies.len()) else { return Ok(()) };
        let profile = &self.profiles[self.inputs.casts[cast].skill];
        self.usage.add_verdicts(cast, (profile.tests - 1.0) * bodies.len() as f64)?;

        Ok(self.world.zone.watch(handle, bodies)?)
    }

    fn finish_tick(&mut self) -> Result<()> {
        let inputs = self.inputs;
        let time = self.time();
        let copies_and_started = self.zone().flights().len().saturating_sub(self.live.len());
        let flying = if self.live.moving > 0 { self.live.moving + copies_and_started } else { 0 };
        // A tick that is run only for the history counts as one flight.
        self.usage.add_flights(flying.max(usize::from(!inputs.history.is_zero())))?;

        self.instants.answer(&self.world.zone, inputs, self.host, &mut self.usage)?;
        let mut counted = Ok(());
        let ticked = self.world.zone.tick_with(time, &mut self.events, |strike, _| {
            if counted.is_ok() {
                counted = self.usage.add_hits(strike.tag as usize, 1);
            }
            if counted.is_ok() { Answer::Hit } else { Answer::Stop }
        });
        counted?;
        ticked?;
        if self.is_recorded {
            let work = self.events.len() + self.zone().counters().tests;
            ensure!(
                work <= limits::PLAYED_EVENTS,
                "--record: the tick at {} ms has more than the limit of {} events and tests that a \
                 recording can play; spread the casts over more ticks",
                Millis(time),
                limits::PLAYED_EVENTS
            );
        }
        self.usage.add_events(&self.events, &self.profiles, &self.live)?;

        for event in &self.events {
            if matches!(event.kind, EventKind::End { .. })
                && !self.world.zone.flights().contains(event.root)
            {
                let cast = event.tag as usize;
                self.live.remove(cast, &self.profiles[inputs.casts[cast].skill]);
            }
        }
        Ok(())
    }

    fn warn(&self, warnings: &mut Warnings) {
        self.aimer.warn(warnings);
    }

    fn time(&self) -> Duration {
        self.world.tick
    }

    fn zone(&self) -> &Zone {
        &self.world.zone
    }

    fn handle(&self, place: usize) -> Option<Handle> {
        Some(self.world.handle(place))
    }

    fn added(&self) -> &[usize] {
        &self.added
    }

    fn started(&self) -> &[StartedCast] {
        &self.started
    }

    fn live_casts(&self) -> Vec<usize> {
        self.live.iter().collect()
    }

    fn is_live(&self, cast: usize) -> bool {
        self.live.contains(cast)
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn trace(&self) -> &[(Duration, Whereabouts)] {
        self.zone().flights().trace()
    }

    fn instant_hits(&self) -> &[InstantHit] {
        &self.instants.hits
    }
}
