//! A zone of any size, in which copies of the recorded crowd play its script again and again.

use super::RecordedLoad;
use super::script::{Actor, Script, ScriptCast, Tick};
use crate::plan::run::{PhaseTimes, Work};
use anyhow::Result;
use hitmask::{
    Backend, Batch, Body, Cast, CastHandle, Error, Event, EventKind, GroupKind, Handle, ValueKind,
    Zone,
};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::collections::BTreeSet;
use std::time::Instant;

pub struct Copies<'a> {
    script: &'a Script,
    /// The index of the script's next tick.
    next: usize,
    state: State,
    /// The state after the script's first tick.
    start: State,
    // Buffers, so that a steady tick allocates nothing.
    walkers: Vec<Handle>,
    positions: Vec<[f32; 2]>,
    asks: Vec<Cast<'a>>,
    batch: Batch,
    events: Vec<Event>,
}

#[derive(Clone, Default)]
struct State {
    zone: Zone,
    copies: Vec<CrowdCopy>,
}

#[derive(Clone)]
struct CrowdCopy {
    offset: [f32; 2],
    /// The slots of the recording that it has; `None` for all.
    slots: Option<BTreeSet<usize>>,
    /// The share of the casts without a caster that it makes.
    share: f64,
    /// By actor.
    bodies: Vec<Option<Handle>>,
    /// By their number among those that are started.
    casts: Vec<Option<CastHandle>>,
}

impl<'a> Copies<'a> {
    pub fn new(load: &'a RecordedLoad, bodies: usize, seed: u64, backend: Backend) -> Result<Self> {
        let script = &load.script;
        let mut zone = Zone::default();
        zone.set_backend(backend)?;
        zone.set_map(script.map.clone());
        zone.keep_history(script.history)?;
        let copies = copies(load, bodies, &mut Pcg64Mcg::seed_from_u64(seed));
        let mut engine = Self {
            script,
            next: 0,
            state: State { zone, copies },
            start: State::default(),
            walkers: Vec::new(),
            positions: Vec::new(),
            asks: Vec::new(),
            batch: Batch::new(),
            events: Vec::new(),
        };
        engine.tick()?;
        // Every body has just entered its areas at once, which takes a large buffer.
        engine.events = Vec::new();
        engine.start = engine.state.clone();
        Ok(engine)
    }

    /// What is not timed: at the script's end, the zone goes back to its start.
    pub fn prepare(&mut self) {
        if self.next == self.script.ticks.len() {
            self.next = 1;
            self.state.zone.clone_from(&self.start.zone);
            self.state.copies.clone_from(&self.start.copies);
        }
    }

    /// Frees what a server would not keep.
    pub fn drop_start(&mut self) {
        self.start = State::default();
    }

    pub fn tick(&mut self) -> Result<Work> {
        let tick = &self.script.ticks[self.next];
        self.next += 1;
        let began = Instant::now();
        self.write(tick)?;
        let written = Instant::now();
        let mut work = self.fly(tick)?;
        let flown = Instant::now();

        let State { zone, copies } = &self.state;
        self.asks.clear();
        for copy in copies {
            self.asks.extend(tick.asks.iter().filter_map(|ask| copy.cast(ask)));
        }
        // A cast that is refused, as for want of its target, has no hits.
        _ = zone.batch(&self.asks, &mut self.batch);
        work.casts += self.asks.len() as u64;
        work.query_hits = self.batch.iter().map(|hits| hits.len() as u64).sum();
        work.split = PhaseTimes {
            upkeep: written - began,
            flights: flown - written,
            queries: flown.elapsed(),
        };
        Ok(work)
    }

    fn write(&mut self, tick: &Tick) -> Result<(), Error> {
        let State { zone, copies } = &mut self.state;
        if let Some(doors) = &tick.doors {
            let old = Vec::from_iter(zone.crowd().doors());
            let opened = old.iter().filter(|door| !doors.contains(door));
            BTreeSet::from_iter(opened.map(|it| it.id))
                .into_iter()
                .try_for_each(|id| zone.remove_door(id))?;
            let kept = Vec::from_iter(zone.crowd().doors());
            doors
                .iter()
                .filter(|door| !kept.contains(door))
                .try_for_each(|&it| zone.add_door(it))?;
        }
        self.walkers.clear();
        self.positions.clear();
        for copy in copies {
            copy.write(zone, tick, self.script)?;
            for &(actor, to) in &tick.walks {
                let Some(body) = copy.bodies[actor] else { continue };
                self.walkers.push(body);
                self.positions.push(copy.shifted(to));
            }
        }
        zone.walk_columns(&self.walkers, &self.positions)
    }

    fn fly(&mut self, tick: &Tick) -> Result<Work, Error> {
        let State { zone, copies } = &mut self.state;
        let mut work = Work::default();
        for copy in copies {
            for (number, start) in &tick.starts {
                // One that was in flight at the start of the recording begins anew.
                let time = if self.next == 1 { tick.time } else { start.cast.time };
                let started = copy.cast(start).and_then(|cast| zone.start_at(time, cast).ok());
                copy.casts[*number] = started;
                work.casts += u64::from(started.is_some());
            }
            // The copy may have ended sooner than the recorded cast.
            let cancelled = tick.cancels.iter().filter_map(|&number| copy.casts[number]);
            cancelled.for_each(|cast| _ = zone.cancel(cast));
        }
        zone.tick(tick.time, &mut self.events)?;
        for event in &self.events {
            work.flight_hits += u64::from(matches!(event.kind, EventKind::Hit { .. }));
            work.exits += u64::from(matches!(event.kind, EventKind::Exit { .. }));
        }
        Ok(Work { in_flight: zone.flights().len() as u64, ..work })
    }
}

/// Whole copies, and for the remainder one with a random part of the bodies.
fn copies(load: &RecordedLoad, bodies: usize, rng: &mut Pcg64Mcg) -> Vec<CrowdCopy> {
    let script = &load.script;
    let places = Vec::from_iter(script.ticks.iter().flat_map(|it| &it.insertions).map(|it| it.1));
    let [xs, ys] = [0, 1].map(|axis| {
        let mut values = Vec::from_iter(places.iter().map(|body| body.position[axis]));
        values.sort_by(f32::total_cmp);
        values
    });
    let between = |values: &[f32], share: f32| {
        let skipped = (share * values.len() as f32) as usize;
        values[values.len() - 1 - skipped] - values[skipped]
    };
    // About the gap between two neighbours, so that the crowd keeps its clusters.
    let scatter = (between(&xs, 0.25) + between(&ys, 0.25)) / (script.bodies as f32).sqrt();
    let pitch = [&xs, &ys].map(|values| 1.25 * between(values, 0.0) + 2.0 * scatter + 1.0);
    let count = bodies.div_ceil(script.bodies);
    let columns = count.isqrt();
    let copy = |number: usize| {
        let share = ((bodies - number * script.bodies) as f64 / script.bodies as f64).min(1.0);
        let slots = (share < 1.0).then(|| {
            let mut slots = Vec::from_iter(BTreeSet::from_iter(script.slots.iter().copied()));
            let wanted = (share * slots.len() as f64).ceil() as usize;
            slots.partial_shuffle(rng, wanted).0.iter().copied().collect()
        });
        let offset = match number {
            0 => [0.0; 2],
            _ if load.keep_density => {
                [(number % columns) as f32 * pitch[0], (number / columns) as f32 * pitch[1]]
            }
            _ => [(); 2].map(|()| scatter * rng.random_range(-1.0..1.0)),
        };
        let (bodies, casts) = (vec![None; script.slots.len()], vec![None; script.starts]);
        CrowdCopy { offset, slots, share, bodies, casts }
    };
    (0..count).map(copy).collect()
}

impl CrowdCopy {
    fn shifted(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x + self.offset[0], y + self.offset[1]]
    }

    /// Makes all of a tick's writes but its walks.
    fn write(&mut self, zone: &mut Zone, tick: &Tick, script: &Script) -> Result<(), Error> {
        for body in tick.removals.iter().filter_map(|&actor| self.bodies[actor].take()) {
            zone.remove(body)?;
        }
        for &(actor, mut body) in &tick.insertions {
            if self.slots.as_ref().is_none_or(|slots| slots.contains(&script.slots[actor])) {
                body.position = self.shifted(body.position);
                self.bodies[actor] = Some(zone.insert(body)?);
            }
        }
        for (body, [old, new]) in self.own(&tick.changes) {
            change(zone, body, old, new)?;
        }
        self.own(&tick.parts).try_for_each(|(body, parts)| zone.set_parts(body, parts))?;
        self.own(&tick.teleports).try_for_each(|(body, &to)| zone.teleport(body, self.shifted(to)))
    }

    fn own<'w, T>(&self, writes: &'w [(Actor, T)]) -> impl Iterator<Item = (Handle, &'w T)> {
        writes.iter().filter_map(|(actor, write)| Some((self.bodies[*actor]?, write)))
    }

    /// The cast with this copy's bodies, unless it lacks the caster.
    fn cast<'c>(&self, ScriptCast { cast, actors }: &'c ScriptCast) -> Option<Cast<'c>> {
        let [caster, target, owner] = actors.map(|actor| self.bodies[actor?]);
        let is_made = match actors[0] {
            Some(_) => caster.is_some(),
            // The golden ratio spreads any share evenly.
            None => (cast.number as f64 * 0.618_033_988_749_895).fract() < self.share,
        };
        let cast = is_made.then(|| cast.shifted(self.offset))?;
        let cast = caster.map_or(cast, |caster| cast.caster(caster));
        let cast = target.map_or(cast, |target| cast.target(target));
        Some(owner.map_or(cast, |owner| cast.attached_to(owner)))
    }
}

/// Sets what differs, but for the position.
fn change(zone: &mut Zone, body: Handle, old: &Body, new: &Body) -> Result<(), Error> {
    type Setter = fn(&mut Zone, Handle, f32) -> Result<(), Error>;
    let numbers: [(f32, f32, Setter); 4] = [
        (old.radius, new.radius, Zone::set_radius),
        (old.elevation, new.elevation, Zone::set_elevation),
        (old.height, new.height, Zone::set_height),
        (old.facing_deg, new.facing_deg, Zone::set_facing_deg),
    ];
    for (_, number, set) in numbers.into_iter().filter(|(old, new, _)| old != new) {
        set(zone, body, number)?;
    }
    if old.layers != new.layers {
        zone.set_layers(body, new.layers)?;
    }
    for &kind in GroupKind::ALL.iter().filter(|&&it| old.get_group(it) != new.get_group(it)) {
        zone.set_group(body, kind, new.get_group(kind))?;
    }
    let mut values = ValueKind::ALL.iter().filter(|&&it| old.get_value(it) != new.get_value(it));
    values.try_for_each(|&kind| zone.set_value(body, kind, new.get_value(kind)))
}
