//! A replay of a recording: the playback makes the calls, and this labels their events.

use super::aim::StartedCast;
use super::limits::Usage;
use super::replay::Replay;
use crate::input::{Inputs, Recorded};
use anyhow::Result;
use hitmask::{CastHandle, Event, EventKind, Handle, Playback, Step, Whereabouts, Zone};
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

pub(super) struct Player<'a> {
    inputs: &'a Inputs,
    recorded: &'a Recorded,
    playback: Playback,
    /// The time of the present tick, or of the last one while casts are asked.
    time: Duration,
    /// Whether the playback stands at casts that were asked, and not before a tick.
    is_asking: bool,
    /// A tick that the playback has announced, and that has not begun.
    withheld: Option<Duration>,
    allows_one_more: bool,
    /// The latest handle of each place.
    handles: HashMap<usize, Handle>,
    added: Vec<usize>,
    /// The casts that have started, and that the caller has yet to hear of.
    unannounced: Vec<StartedCast>,
    started: Vec<StartedCast>,
    live: BTreeMap<usize, CastHandle>,
    /// The bodies that each of the asked casts explains.
    watched: HashMap<usize, Vec<Handle>>,
    events: Vec<Event>,
    trace: Vec<(Duration, Whereabouts)>,
    /// Until the first tick: where the casts stand that were under way at the start.
    first_trace: Vec<(Duration, Whereabouts)>,
    usage: Usage<'a>,
}

impl<'a> Player<'a> {
    pub fn new(inputs: &'a Inputs, recorded: &'a Recorded) -> Result<Self> {
        let playback = recorded.playback.clone();
        let bodies = playback.zone().crowd().iter();
        let handles = bodies.filter_map(|(it, body)| Some((inputs.population.place(body.id)?, it)));
        let mut player = Self {
            inputs,
            recorded,
            time: playback.zone().now(),
            is_asking: false,
            withheld: None,
            allows_one_more: false,
            handles: handles.collect(),
            added: Vec::new(),
            unannounced: Vec::new(),
            started: Vec::new(),
            live: BTreeMap::new(),
            watched: HashMap::new(),
            events: Vec::new(),
            trace: Vec::new(),
            first_trace: Vec::new(),
            usage: Usage::new(inputs),
            playback,
        };
        player.note_started();
        player.skip_to(recorded.span[0])?;
        Ok(player)
    }

    /// Plays the ticks before `start` unseen.
    fn skip_to(&mut self, start: Duration) -> Result<()> {
        while self.time < start && self.withheld.is_none() {
            match self.step()? {
                Some(Step::BeforeTick(time)) if time < start => {
                    self.playback.step()?;
                    self.time = time;
                    self.forget_ended();
                }
                Some(Step::BeforeTick(time)) => self.withheld = Some(time),
                Some(_) => {}
                None => break,
            }
        }
        self.unannounced.retain(|started| self.live.contains_key(&started.cast));
        let flights = self.playback.zone().flights().iter().filter(|it| it.is_launched);
        self.first_trace = flights.map(|it| (self.time, it)).collect();
        Ok(())
    }

    /// Goes on to the next casts that are asked, or to the next tick.
    fn step(&mut self) -> Result<Option<Step>> {
        if let Some(time) = self.withheld.take() {
            return Ok(Some(Step::BeforeTick(time)));
        }
        loop {
            match self.playback.step()? {
                Some(Step::Inserted(handle)) => {
                    let body = self.playback.zone().crowd().get(handle);
                    let place = body.and_then(|body| self.inputs.population.place(body.id));
                    self.handles.extend(place.map(|place| (place, handle)));
                    self.added.extend(place);
                }
                Some(Step::Started) => self.note_started(),
                step @ (Some(Step::Asked | Step::BeforeTick(_)) | None) => return Ok(step),
                Some(_) => {}
            }
        }
    }

    fn note_started(&mut self) {
        for cast in self.playback.casts() {
            let Some(index) = self.recorded.index_of(cast.number) else { continue };
            self.live.extend(cast.handle.map(|handle| (index, handle)));
            self.unannounced.push(StartedCast { cast: index, pose: cast.pose });
        }
    }

    fn forget_ended(&mut self) {
        let flights = self.playback.zone().flights();
        for event in self.playback.events() {
            if matches!(event.kind, EventKind::End { .. }) && !flights.contains(event.root) {
                self.recorded.index_of(event.tag).map(|cast| self.live.remove(&cast));
            }
        }
    }

    fn answer(&mut self) {
        for (index, cast) in self.playback.casts().iter().enumerate() {
            let Some(cast) = self.recorded.index_of(cast.number) else { continue };
            let watched = self.watched.remove(&cast).unwrap_or_default();
            let sample = self.playback.asked_events(index, &watched, &mut self.events);
            self.trace.extend(sample.map(|sample| (sample.launch, sample)));
        }
    }
}

impl Replay for Player<'_> {
    fn begin_tick(&mut self) -> Result<bool> {
        self.added.clear();
        self.started.clear();
        match self.step()? {
            Some(Step::BeforeTick(time)) => {
                if time > self.recorded.span[1] && !std::mem::take(&mut self.allows_one_more) {
                    self.withheld = Some(time);
                    return Ok(false);
                }
                self.time = time;
                self.is_asking = false;
            }
            Some(_) => {
                self.note_started();
                self.is_asking = true;
            }
            None => return Ok(false),
        }
        self.started.append(&mut self.unannounced);
        Ok(true)
    }

    fn explain(&mut self, cast: usize, bodies: &[Handle]) -> Result<()> {
        match self.live.get(&cast) {
            // It fails only if the server has cancelled the cast, which then tests nobody.
            Some(&handle) => _ = self.playback.watch(handle, bodies),
            None => self.watched.entry(cast).or_default().extend(bodies),
        }
        Ok(())
    }

    fn finish_tick(&mut self) -> Result<()> {
        self.events.clear();
        self.trace.clear();
        if self.is_asking {
            self.answer();
        } else {
            self.playback.step()?;
            self.forget_ended();
            self.events.extend(self.playback.events());
            self.trace.append(&mut self.first_trace);
            self.trace.extend(self.playback.zone().flights().trace());
        }
        let recorded = self.recorded;
        let retag = |tag: &mut u64| recorded.index_of(*tag).map(|it| *tag = it as u64).is_some();
        self.events.retain_mut(|event| retag(&mut event.tag));
        self.trace.retain_mut(|(_, sample)| retag(&mut sample.tag));
        self.events.iter().try_for_each(|event| match event.kind {
            EventKind::Hit { .. } | EventKind::Wall { .. } => {
                self.usage.add_hits(event.tag as usize, 1)
            }
            EventKind::Miss { .. } => self.usage.add_verdicts(event.tag as usize, 1.0),
            _ => Ok(()),
        })
    }

    fn allow_one_more_tick(&mut self) -> bool {
        self.allows_one_more = true;
        true
    }

    fn start_tracing(&mut self) {
        self.playback.set_tracing(true);
    }

    fn time(&self) -> Duration {
        self.time
    }

    fn zone(&self) -> &Zone {
        self.playback.zone()
    }

    fn handle(&self, place: usize) -> Option<Handle> {
        self.handles.get(&place).copied()
    }

    fn added(&self) -> &[usize] {
        &self.added
    }

    fn started(&self) -> &[StartedCast] {
        &self.started
    }

    fn live_casts(&self) -> Vec<usize> {
        self.live.keys().copied().collect()
    }

    fn is_live(&self, cast: usize) -> bool {
        self.live.contains_key(&cast)
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn trace(&self) -> &[(Duration, Whereabouts)] {
        &self.trace
    }
}
