//! A recording's calls, tick by tick, in a form that any copy of its crowd can make.

use anyhow::{Result, ensure};
use hitmask::{
    Body, Crowd, Ending, EventKind, Handle, Map, Playback, RecordedCast, Step, Wall, Zone,
};
use hitmask_replay::input::Parts;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

/// A run times no more ticks than this.
const MAX_TICKS: usize = 1_000;

/// A body of the recording, from its insertion to its removal.
pub type Actor = usize;

pub struct Script {
    /// The first sets up the zone, with the casts that were in flight.
    pub ticks: Vec<Tick>,
    /// For each actor, its slot. The actors of one slot follow each other, so a part of the slots
    /// is a steady part of the crowd.
    pub slots: Vec<usize>,
    /// How many casts are started.
    pub starts: usize,
    /// The mean size of the crowd.
    pub bodies: usize,
    pub map: Map,
    pub history: Duration,
}

#[derive(Default)]
pub struct Tick {
    pub time: Duration,
    pub removals: Vec<Actor>,
    pub insertions: Vec<(Actor, Body)>,
    /// The body before and after, if more than its position has changed.
    pub changes: Vec<(Actor, [Body; 2])>,
    pub parts: Vec<(Actor, Parts)>,
    pub walks: Vec<(Actor, [f32; 2])>,
    pub teleports: Vec<(Actor, [f32; 2])>,
    /// All the doors, if they have changed.
    pub doors: Option<Vec<Wall>>,
    /// Each with its number among the casts that are started.
    pub starts: Vec<(usize, ScriptCast)>,
    pub cancels: Vec<usize>,
    /// Those that were asked since the tick before.
    pub asks: Vec<ScriptCast>,
}

pub struct ScriptCast {
    pub cast: RecordedCast,
    /// Its caster, its target, and the body that it is attached to.
    pub actors: [Option<Actor>; 3],
}

impl Script {
    pub fn new(mut playback: Playback) -> Result<Self> {
        let mut writer = Writer::default();
        let zone = playback.zone();
        zone.crowd().iter().for_each(|(handle, _)| writer.touch(handle, true));
        writer.pending.extend_from_slice(playback.casts());
        writer.tick.doors = Some(zone.crowd().doors().collect());
        let mut ticks = vec![writer.finish_tick(zone)];
        let mut bodies = 0;
        while let Some(step) = playback.step()?.filter(|_| ticks.len() <= MAX_TICKS) {
            let zone = playback.zone();
            playback.written().iter().for_each(|&handle| writer.touch(handle, false));
            match step {
                Step::Inserted(handle) | Step::Teleported(handle) => writer.touch(handle, true),
                Step::DoorsChanged => writer.tick.doors = Some(Vec::new()),
                Step::Started | Step::Asked => writer.pending.extend_from_slice(playback.casts()),
                Step::Ticked => {
                    let cancelled = playback.events().iter().filter(|event| {
                        matches!(event.kind, EventKind::End { reason: Ending::Cancelled, .. })
                    });
                    let mut tick = writer.finish_tick(zone);
                    tick.cancels.extend(cancelled.filter_map(|it| writer.starts.get(&it.tag)));
                    tick.cancels.dedup();
                    ticks.push(tick);
                    bodies += zone.crowd().len();
                }
                _ => {}
            }
        }
        ensure!(ticks.len() > 1, "the recording has no tick, so there is nothing to time");
        ensure!(bodies > 0, "the recording has no bodies, so there is nothing to multiply");
        let crowd = playback.zone().crowd();
        Ok(Self {
            bodies: bodies.div_ceil(ticks.len() - 1),
            ticks,
            slots: writer.slots,
            starts: writer.starts.len(),
            map: crowd.map().clone(),
            history: crowd.history(),
        })
    }
}

#[derive(Default)]
struct Writer {
    tick: Tick,
    /// Each body that is there, as the last tick has left it.
    actors: HashMap<Handle, (Actor, Body, Parts)>,
    slots: Vec<usize>,
    /// By its bits: each body that was written to, and whether it has jumped.
    touched: BTreeMap<u64, (Handle, bool)>,
    pending: Vec<RecordedCast>,
    /// The number among the started casts, by the playback's number.
    starts: HashMap<u64, usize>,
}

impl Writer {
    fn touch(&mut self, handle: Handle, has_jumped: bool) {
        self.touched.entry(handle.to_bits()).or_insert((handle, false)).1 |= has_jumped;
    }

    fn finish_tick(&mut self, zone: &Zone) -> Tick {
        let crowd = zone.crowd();
        for (handle, has_jumped) in std::mem::take(&mut self.touched).into_values() {
            self.add_write(crowd, handle, has_jumped);
        }
        let mut tick = Tick { time: zone.now(), ..std::mem::take(&mut self.tick) };
        tick.doors = tick.doors.map(|_| crowd.doors().collect());
        for cast in std::mem::take(&mut self.pending) {
            let bodies = [cast.caster, cast.target, cast.attached_to()];
            let actors = bodies.map(|body| Some(self.actors.get(&body?)?.0));
            if cast.handle.is_some() {
                let number = self.starts.len();
                self.starts.insert(cast.number, number);
                tick.starts.push((number, ScriptCast { cast, actors }));
            } else {
                tick.asks.push(ScriptCast { cast, actors });
            }
        }
        tick
    }

    fn add_write(&mut self, crowd: &Crowd, handle: Handle, has_jumped: bool) {
        let tick = &mut self.tick;
        let Some(body) = crowd.get(handle) else {
            return tick.removals.extend(self.actors.remove(&handle).map(|(actor, ..)| actor));
        };
        let mut is_new = false;
        let (actor, old, parts) = self.actors.entry(handle).or_insert_with(|| {
            is_new = true;
            self.slots.push(handle.slot());
            (self.slots.len() - 1, body, Parts::default())
        });
        if !crowd.parts(handle).eq(parts.iter().copied()) {
            *parts = crowd.parts(handle).collect();
            tick.parts.push((*actor, parts.clone()));
        }
        if is_new {
            return tick.insertions.push((*actor, body));
        }
        let has_moved = std::mem::replace(&mut old.position, body.position) != body.position;
        let has_changed = *old != body;
        tick.changes.extend(has_changed.then_some((*actor, [*old, body])));
        // A server that writes a position which has not changed pays for that too.
        if has_moved || !has_changed {
            let moves = if has_jumped { &mut tick.teleports } else { &mut tick.walks };
            moves.push((*actor, body.position));
        }
        *old = body;
    }
}
