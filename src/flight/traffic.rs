//! Finds what the moving shapes come to in a tick, all at once.

use super::path::{Path, Stretch};
use super::skill::Route;
use super::state::{Flight, Phase, Roster};
use super::time::Nanos;
use crate::query::{Job, Probe, Probes, Rank, Track};
use crate::{CastHandle, Crowd};

/// Something that a moving shape comes to. Steps are worked off in their order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub time: Nanos,
    pub serial: u64,
    pub what: What,
    /// Where a touch happens.
    pub position: [f32; 2],
    pub cast: CastHandle,
    /// The time from which this tick has swept the cast.
    pub since: Nanos,
}

impl Step {
    /// Any step but a touch.
    fn new(time: Nanos, what: What, flyer: &Flyer, since: Nanos) -> Self {
        Self { time, serial: flyer.serial, what, position: [0.0; 2], cast: flyer.cast, since }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum What {
    /// By the stretch and the bits of the progress along it first: a very fast shape makes many
    /// contacts in one nanosecond.
    Touch([u32; 2], Rank),
    /// The end of the tick for a cast that explains its misses.
    Review,
    Arrive,
    LoseTarget,
}

#[derive(Clone, Default)]
pub(super) struct Traffic {
    flyers: Vec<Flyer>,
    /// The place among them of each cast that flies, by its slot.
    places: Vec<Option<u32>>,
    /// The layout of the index that the flyers' tracks were made for.
    layout: u64,
    /// This tick's legs of the flyers that do not cruise.
    detours: Vec<Detour>,
    probes: Probes,
    /// The buffer for the next tick's steps.
    pub steps: Vec<Step>,
}

/// All that a tick needs of a shape that keeps its course. In most ticks nobody is near one, and
/// its flight, several times the size, is not even read.
#[derive(Clone, Copy)]
struct Flyer {
    cast: CastHandle,
    serial: u64,
    /// `None` if the next tick must look at the flight itself.
    track: Option<Track>,
    /// Whether this tick probes it by its track.
    is_cruising: bool,
    begins: Nanos,
    arrives: Nanos,
    /// The share of the track that a nanosecond covers.
    pace: f32,
}

#[derive(Clone, Copy)]
struct Detour {
    cast: CastHandle,
    track: Track,
    window: [f32; 2],
    since: Nanos,
    times: [Nanos; 2],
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

impl Traffic {
    #[inline]
    pub fn launch(&mut self, flight: &mut Flight, path: Path) {
        flight.phase = Phase::Flying(path);
        let (cast, serial, Stretch { begins, ends: arrives, .. }) =
            (flight.handle, flight.serial, path.ahead);
        self.places.resize(self.places.len().max(cast.0.slot() + 1), None);
        self.places[cast.0.slot()] = Some(self.flyers.len() as u32);
        self.flyers.push(Flyer {
            cast,
            serial,
            track: None,
            is_cruising: false,
            begins,
            arrives,
            pace: 0.0,
        });
    }

    /// Takes a cast out, if it flies.
    #[inline]
    pub fn ground(&mut self, cast: CastHandle) {
        let Some(place) = self.places.get_mut(cast.0.slot()).and_then(Option::take) else { return };
        self.flyers.swap_remove(place as usize);
        if let Some(moved) = self.flyers.get(place as usize) {
            self.places[moved.cast.0.slot()] = Some(place);
        }
    }

    /// Makes the next tick look at the flight itself.
    pub fn disturb(&mut self, cast: CastHandle) {
        if let Some(&Some(place)) = self.places.get(cast.0.slot()) {
            self.flyers[place as usize].track = None;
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
        let Self { flyers, detours, probes, layout, .. } = self;
        let is_same_layout = std::mem::replace(layout, crowd.index.layout) == crowd.index.layout;
        detours.clear();
        for flyer in flyers.iter_mut() {
            let Flyer { cast, arrives, .. } = *flyer;
            flyer.is_cruising = flyer.track.is_some() && is_same_layout;
            if !flyer.is_cruising {
                let Some(flight) = roster.get_mut(cast) else { continue };
                flyer.detour(flight, crowd, clock, detours, &mut steps);
            } else if clock.now >= arrives {
                steps.push(Step::new(arrives, What::Arrive, flyer, clock.last));
            }
        }

        let count = flyers.len() as u32;
        let probes = probes.run(crowd, flyers.len(), Queue { flyers, detours, clock, next: 0 });
        for (owner, slots) in probes {
            let (cast, since, times) =
                match owner.checked_sub(count).map(|detour| &detours[detour as usize]) {
                    Some(detour) => (detour.cast, detour.since, detour.times),
                    None => {
                        let Flyer { cast, arrives, .. } = flyers[owner as usize];
                        (cast, clock.last, [clock.last, clock.now.min(arrives)])
                    }
                };
            let Some(flight @ Flight { phase: Phase::Flying(path), .. }) = roster.get(cast) else {
                continue;
            };
            clock.jobs(flight, path, times, |job, stretch, [from, to]| {
                crowd.solve(&job, slots, &mut |slot, progress| {
                    if is_wanted(flight, crowd, slot as usize) {
                        let what = What::Touch(
                            [stretch.number, progress.to_bits()],
                            flight.rules.rank(&crowd.bodies, &flight.placement, slot),
                        );
                        let time = stretch.time(progress).max(from).min(to);
                        let position = flight.placement.in_world(stretch.point(progress.into()));
                        steps.push(Step {
                            time,
                            serial: flight.serial,
                            what,
                            position,
                            cast,
                            since,
                        });
                    }
                });
            });
        }
        steps
            .sort_unstable_by(|a, b| (a.time, a.serial, &a.what).cmp(&(b.time, b.serial, &b.what)));
        steps
    }
}

impl Flyer {
    /// Lists the flight's legs in this tick, and the steps that need no body. If it will keep its
    /// course, it gets a track for the ticks to come.
    fn detour(
        &mut self,
        flight: &mut Flight,
        crowd: &Crowd,
        clock: Clock,
        detours: &mut Vec<Detour>,
        steps: &mut Vec<Step>,
    ) {
        let (Clock { last, now }, Self { cast, arrives, .. }) = (clock, *self);
        let is_homing = matches!(flight.route(), Route::Homing { .. });
        let Phase::Flying(path) = &mut flight.phase else { return };
        let since = path.swept(last);
        let mut step = |time, what| steps.push(Step::new(time, what, self, since));
        path.is_under_way = true;
        if is_homing {
            let Some(target) = flight.target.and_then(|target| crowd.get(target)) else {
                return step(since, What::LoseTarget);
            };
            path.aim(since, target.position, &flight.placement);
        }
        if now >= arrives {
            step(arrives, What::Arrive);
        } else if !flight.watched.is_empty() {
            step(now, What::Review);
        }

        let Phase::Flying(path) = &flight.phase else { return };
        let keeps_course = matches!(flight.route(), Route::Straight { .. } | Route::InPlace)
            && flight.watched.is_empty();
        clock.jobs(flight, path, [since, now.min(arrives)], |job, stretch, times| {
            let track = job.track(crowd);
            detours.push(Detour { cast, track, window: job.leg.window, since, times });
            self.track = keeps_course.then_some(track);
            (self.begins, self.pace) =
                (stretch.begins, 1.0 / (stretch.ends - stretch.begins) as i64 as f32);
        });
    }
}

/// The probes of the flyers that cruise, and then of the detours, numbered through.
struct Queue<'a> {
    flyers: &'a [Flyer],
    detours: &'a [Detour],
    clock: Clock,
    next: usize,
}

impl<'a> Iterator for Queue<'a> {
    type Item = Probe<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Probe<'a>> {
        loop {
            let (number, owner) = (self.next, self.next as u32);
            self.next += 1;
            let Some(flyer) = self.flyers.get(number) else {
                let Detour { track, window, .. } = self.detours.get(number - self.flyers.len())?;
                return Some(Probe { owner, track, window: *window });
            };
            if let (Some(track), true) = (&flyer.track, flyer.is_cruising) {
                let share = |time: Nanos| (time - flyer.begins) as i64 as f32 * flyer.pace;
                return Some(Probe {
                    owner,
                    track,
                    window: [share(self.clock.last), share(self.clock.now.min(flyer.arrives))],
                });
            }
        }
    }
}

/// Whether a moving shape hits this body if it touches it, its filters and its record aside.
pub(super) fn is_wanted(flight: &Flight, crowd: &Crowd, slot: usize) -> bool {
    !matches!(flight.route(), Route::Homing { hits_path: false, .. })
        || flight.target == Some(crowd.bodies.handles[slot])
}
