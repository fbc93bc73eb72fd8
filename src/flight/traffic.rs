//! Finds what the moving shapes come to in a tick, all at once.

use super::path::{Path, Stretch};
use super::skill::Route;
use super::state::{Flight, Phase, Roster};
use super::time::Nanos;
use crate::layers::LayerFilter;
use crate::query::{CHUNK, Job, Probes, Rank, Track};
use crate::{CastHandle, Crowd};

/// Something that a moving shape comes to. Steps are worked off in their order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub time: Nanos,
    pub serial: u64,
    pub what: What,
    pub cast: CastHandle,
    /// The time from which this tick has swept the cast.
    pub since: Nanos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum What {
    Touch(Rank),
    /// The end of the tick for a cast that explains its misses.
    Review,
    Arrive,
    LoseTarget,
}

#[derive(Clone, Default)]
pub(super) struct Traffic {
    flyers: Vec<Flyer>,
    probes: Probes,
    /// The buffer for the next tick's steps.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Flyer {
    cast: CastHandle,
    arrives: Nanos,
    cruise: Option<Cruise>,
}

/// All that a tick needs of a shape that keeps its course. In most ticks nobody is near one, and
/// its flight, several times the size, is not even read.
#[derive(Clone, Copy)]
struct Cruise {
    track: Track,
    begins: Nanos,
    /// The share of the track that a nanosecond covers.
    pace: f32,
    filters: [LayerFilter; 2],
}

/// The bodies' walks take from `last` to `now`.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub last: Nanos,
    pub now: Nanos,
}

impl Clock {
    #[inline(always)]
    fn walked(self, time: Nanos) -> f32 {
        if time >= self.now || self.last == self.now {
            1.0
        } else if time <= self.last {
            0.0
        } else {
            ((time - self.last) as f64 / (self.now - self.last) as f64) as f32
        }
    }

    /// Visits the jobs of a flight between two times, each with its stretch and its own times.
    #[inline(always)]
    pub fn jobs<'a>(
        self,
        flight: &'a Flight,
        path: &Path,
        [mut from, until]: [Nanos; 2],
        mut visit: impl FnMut(Job<'a>, Stretch, [Nanos; 2]),
    ) {
        loop {
            // A cast that was started in the past meets the bodies standing until the last tick.
            let to = if from < self.last { until.min(self.last) } else { until };
            path.stretches(
                flight.route(),
                [from, to],
                #[inline(always)]
                |stretch| {
                    let times = [from.max(stretch.begins), to.min(stretch.ends)];
                    let way = [stretch.start, stretch.travel];
                    let mut job = Job::new(
                        &flight.skill.0.shape,
                        &flight.placement,
                        &flight.rules,
                        way,
                        path.course,
                    );
                    let opens = if from > stretch.begins { stretch.progress(from) } else { 0.0 };
                    job.leg.window = [opens, stretch.progress(to)];
                    job.leg.walked = times.map(|time| self.walked(time));
                    visit(job, stretch, times);
                },
            );
            if to == until {
                return;
            }
            from = to;
        }
    }
}

/// The probes under way, and whose they are.
struct Sweep<'a> {
    crowd: &'a Crowd,
    clock: Clock,
    probes: &'a mut Probes,
    owners: [Option<Owner>; CHUNK],
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Owner {
    cast: CastHandle,
    since: Nanos,
    /// The times that the probe covers.
    times: [Nanos; 2],
}

impl Traffic {
    #[inline]
    pub fn launch(&mut self, flight: &mut Flight, path: Path) {
        flight.phase = Phase::Flying(path);
        flight.place = Some(self.flyers.len() as u32);
        self.flyers.push(Flyer { cast: flight.handle, arrives: path.ahead.ends, cruise: None });
    }

    /// Takes the flyer at this place out.
    #[inline]
    pub fn ground(&mut self, place: Option<u32>, roster: &mut Roster) {
        let Some(place) = place else { return };
        self.flyers.swap_remove(place as usize);
        if let Some(moved) =
            self.flyers.get(place as usize).and_then(|flyer| roster.get_mut(flyer.cast))
        {
            moved.place = Some(place);
        }
    }

    /// Makes the next tick look at the flight itself.
    pub fn disturb(&mut self, flight: &Flight) {
        if let Some(place) = flight.place {
            self.flyers[place as usize].cruise = None;
        }
    }

    pub fn next_arrival(&self) -> Option<Nanos> {
        self.flyers.iter().map(|flyer| flyer.arrives).min()
    }

    /// All that the flying casts come to in this tick, in order.
    pub fn sweep(&mut self, crowd: &Crowd, roster: &mut Roster, clock: Clock) -> Vec<Step> {
        let mut steps = std::mem::take(&mut self.steps);
        steps.clear();
        if self.flyers.is_empty() {
            return steps;
        }
        self.probes.prepare(crowd, self.flyers.len());
        let mut sweep =
            Sweep { crowd, clock, probes: &mut self.probes, owners: [None; CHUNK], steps };
        for flyer in &mut self.flyers {
            match &flyer.cruise {
                Some(cruise) if clock.now < flyer.arrives => {
                    sweep.cruise(flyer.cast, cruise, roster)
                }
                _ => flyer.cruise = sweep.fly(flyer.cast, roster),
            }
        }
        sweep.finish(roster);
        sweep
            .steps
            .sort_unstable_by(|a, b| (a.time, a.serial, &a.what).cmp(&(b.time, b.serial, &b.what)));
        sweep.steps
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn cruise(&mut self, cast: CastHandle, cruise: &Cruise, roster: &Roster) {
        let times = [self.clock.last, self.clock.now];
        let window = times.map(|time| (time - cruise.begins) as i64 as f32 * cruise.pace);
        let [skill, own] = &cruise.filters;
        self.probe(
            &cruise.track,
            window,
            [skill, own],
            Owner { cast, since: times[0], times },
            roster,
        );
    }

    /// Probes any flight, and says how to in the ticks to come, if it will keep its course.
    fn fly(&mut self, cast: CastHandle, roster: &mut Roster) -> Option<Cruise> {
        let Clock { last, now } = self.clock;
        let flight = roster.get_mut(cast)?;
        let (is_homing, serial) = (matches!(flight.route(), Route::Homing { .. }), flight.serial);
        let Phase::Flying(path) = &mut flight.phase else { return None };
        let (since, arrives) = (path.swept(last), path.ahead.ends);
        let mut step = |time, what| self.steps.push(Step { time, serial, what, cast, since });
        path.is_under_way = true;
        if is_homing {
            let Some(target) = flight.target.and_then(|target| self.crowd.get(target)) else {
                step(since, What::LoseTarget);
                return None;
            };
            path.aim(since, target.position, &flight.placement);
        }
        if now >= arrives {
            step(arrives, What::Arrive);
        } else if !flight.watched.is_empty() {
            step(now, What::Review);
        }

        let flight = roster.get(cast)?;
        let Phase::Flying(path) = &flight.phase else { return None };
        let mut cruise = None;
        self.clock.jobs(flight, path, [since, now.min(arrives)], |job, stretch, times| {
            let (track, filters) = (job.track(), flight.rules.filters());
            self.probe(&track, job.leg.window, filters, Owner { cast, since, times }, roster);
            let pace = 1.0 / (stretch.ends - stretch.begins) as i64 as f32;
            cruise = Some(Cruise {
                track,
                begins: stretch.begins,
                pace,
                filters: filters.map(|filter| *filter),
            });
        });
        let keeps_course = matches!(flight.route(), Route::Straight { .. } | Route::InPlace);
        cruise.filter(|_| keeps_course && flight.watched.is_empty())
    }

    #[inline(always)]
    fn probe(
        &mut self,
        track: &Track,
        window: [f32; 2],
        filters: [&LayerFilter; 2],
        owner: Owner,
        roster: &Roster,
    ) {
        let number = self.probes.add(self.crowd, track, window, self.crowd.index.grids(filters));
        self.owners[number] = Some(owner);
        if self.probes.is_full() {
            self.finish(roster);
        }
    }

    /// Solves for the bodies that the probes have found.
    #[inline(never)]
    fn finish(&mut self, roster: &Roster) {
        let Self { crowd, clock, probes, owners, steps } = self;
        probes.finish(crowd, |number, slots| {
            let Some(Owner { cast, since, times }) = owners[number] else { return };
            let Some(flight @ Flight { phase: Phase::Flying(path), .. }) = roster.get(cast) else {
                return;
            };
            clock.jobs(flight, path, times, |job, stretch, [from, to]| {
                crowd.solve(&job, slots, &mut |slot, progress| {
                    if is_wanted(flight, crowd, slot as usize) {
                        let what =
                            What::Touch(flight.rules.rank(&crowd.bodies, &flight.placement, slot));
                        let time = stretch.time(progress).max(from).min(to);
                        steps.push(Step { time, serial: flight.serial, what, cast, since });
                    }
                });
            });
        });
    }
}

/// Whether a moving shape hits this body if it touches it, its record aside.
pub(super) fn is_wanted(flight: &Flight, crowd: &Crowd, slot: usize) -> bool {
    let body = Some(crowd.bodies.handles[slot]);
    let is_picky = matches!(flight.route(), Route::Homing { hits_path: false, .. });
    flight.rules.spared() != body && (!is_picky || flight.target == body)
}
