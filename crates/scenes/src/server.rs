//! A scene's tick as a server plays it on hitmask. The planner, the comparison and the benchmarks
//! all time this: [`keep_up`](Server::keep_up), [`fly`](Server::fly) and [`ask`](Server::ask), in
//! that order.

use crate::area_casts::AreaCasts;
use crate::{Frame, Respawn, Simulation, TICK};
use hitmask::{Backend, Batch, Cast, Error, Event, EventKind, Handle, Hit, Hits, Skill, Zone};
use std::time::Duration;

/// Which of the library's calls a server makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Calls {
    /// All moves in one call, and all queries in another.
    Batch,
    /// One call a query; in a real zone, also one a move.
    Single,
    /// As `Batch`, on rayon's threads.
    Parallel,
    /// As `Batch`, on a crowd that remembers walks as it does for casts in flight.
    Tracking,
}

/// A frame's moves, with the handles that a server has in its entities.
#[derive(Clone, Debug, Default)]
pub struct Walks {
    handles: Vec<Handle>,
    positions: Vec<[f32; 2]>,
}

/// What a server keeps from tick to tick. A shot's tag is its gun, and the areas' tags follow those.
#[derive(Debug)]
#[expect(missing_docs, reason = "the fields are the library's own objects")]
pub struct Server {
    pub zone: Zone,
    /// Indexed by body number.
    pub handles: Vec<Handle>,
    /// The answers of the last batch, and the events of the last tick.
    pub batch: Batch,
    pub events: Vec<Event>,

    /// What the guns fire, if there are any.
    pub shot: Option<Skill>,
    /// Whether a tick runs the flights. Set it to start casts of your own.
    pub has_flights: bool,
    pub calls: Calls,
    tick: Duration,
    walks_singly: bool,
    areas: AreaCasts,
    guns: usize,
    busy_guns: Vec<bool>,
    hits: Hits,
}

/// Every method fails only where a scene is past hitmask's limits.
impl Server {
    /// A server with the scene's own bodies, added one at a time as they would join a zone.
    pub fn new(start: &Simulation, backend: Backend, calls: Calls) -> Result<Self, Error> {
        let mut zone = Zone::default();
        zone.set_backend(backend)?;
        let handles =
            start.bodies().iter().map(|body| zone.insert(body.into())).collect::<Result<_, _>>()?;
        start.set_up(&mut zone)?;
        Self::with_zone(start, zone, handles, TICK, calls)
    }

    /// A server with a zone that has been [set up](Simulation::set_up), and a tick of any length.
    pub fn with_zone(
        start: &Simulation,
        mut zone: Zone,
        handles: Vec<Handle>,
        tick: Duration,
        calls: Calls,
    ) -> Result<Self, Error> {
        let scene = start.scene();
        let guns = start.scene().volley.guns;
        let areas = AreaCasts::new(start, guns as u64)?;

        let has_flights = guns + areas.count() > 0;
        zone.set_parallel(calls == Calls::Parallel);
        if has_flights {
            zone.tick(Duration::ZERO, &mut Vec::new())?;
        }
        areas.start_all(&mut zone, tick, &handles)?;
        Ok(Self {
            zone,
            handles,
            batch: Batch::new(),
            events: Vec::new(),

            shot: (guns > 0).then(|| scene.scaled_volley().build(tick)).transpose()?,
            has_flights,
            calls,
            tick,
            walks_singly: calls == Calls::Single && scene.is_real_zone(),
            areas,
            guns,
            busy_guns: Vec::new(),
            hits: Hits::new(),
        })
    }

    /// How many guns and how many areas there are.
    pub fn guns_and_areas(&self) -> (usize, usize) {
        (self.guns, self.areas.count())
    }

    /// Whether a gun's last shot is still in flight.
    pub fn is_busy(&self, gun: u32) -> bool {
        self.busy_guns.get(gun as usize) == Some(&true)
    }

    /// Looks up the handles of a frame's moves. A server has those at hand, so this is not timed.
    pub fn walks_of(&self, frame: &Frame) -> Walks {
        let walks =
            frame.moves.iter().map(|step| (self.handles[step.body as usize], step.position));
        let (handles, positions) = walks.unzip();
        Walks { handles, positions }
    }

    /// Writes the moves and the frame's other changes.
    pub fn keep_up(
        &mut self,
        Walks { handles, positions }: &Walks,
        frame: &Frame,
    ) -> Result<(), Error> {
        // A position that is refused leaves its body where it was, as with the rivals.
        if self.walks_singly {
            handles.iter().zip(positions).for_each(|(&body, &to)| _ = self.zone.walk(body, to));
        } else if self.calls == Calls::Parallel {
            _ = self.zone.par_walk_columns(handles, positions);
        } else {
            _ = self.zone.walk_columns(handles, positions);
        }
        frame.update_bodies(&mut self.zone, &mut self.handles)?;
        self.renew_areas(&frame.respawns)
    }

    /// Starts the areas of successors that have been inserted.
    pub fn renew_areas(&mut self, respawns: &[Respawn]) -> Result<(), Error> {
        let time = self.zone.now() + self.tick;
        self.areas.renew(respawns, &mut self.zone, time, &self.handles)
    }

    /// Fires the idle guns, ends the tick, and reads its events. Returns how many guns have fired.
    #[inline]
    pub fn fly(&mut self, frame: &Frame, mut read: impl FnMut(&Event)) -> Result<usize, Error> {
        if !(self.has_flights
            || self.calls == Calls::Tracking
            || !self.zone.crowd().history().is_zero())
        {
            return Ok(0);
        }
        let mut fired = 0;
        if let Some(skill) = &self.shot {
            for shot in frame.fire(&mut self.busy_guns) {
                self.zone.start(shot.cast(skill).tag(shot.gun.into()))?;
                fired += 1;
            }
        }
        self.zone.tick(self.zone.now() + self.tick, &mut self.events)?;
        for event in &self.events {
            read(event);
            if matches!(event.kind, EventKind::End { .. })
                && event.tag < self.busy_guns.len() as u64
            {
                self.busy_guns[event.tag as usize] = false;
            }
        }
        Ok(fired)
    }

    /// Asks the casts that take no time, and reads the hits of each with its number.
    #[inline]
    pub fn ask(
        &mut self,
        casts: &[Cast],
        mut read: impl FnMut(usize, &[Hit]),
    ) -> Result<(), Error> {
        match self.calls {
            Calls::Single => {
                for (number, &cast) in casts.iter().enumerate() {
                    read(number, self.zone.hits(cast, &mut self.hits)?);
                }
                return Ok(());
            }
            Calls::Parallel => self.zone.par_batch(casts, &mut self.batch)?,
            Calls::Batch | Calls::Tracking => self.zone.batch(casts, &mut self.batch)?,
        }
        self.batch.iter().enumerate().for_each(|(number, hits)| read(number, hits));
        Ok(())
    }
}
