//! Moving shapes within a tick: all are swept first, and their contacts then worked off in order.

use super::path::{Path, Stretch};
use super::skill::Route;
use super::state::{Flight, Phase, Roster};
use super::tick::{Moment, Tick, may_hit};
use super::time::Nanos;
use crate::pose::difference;
use crate::query::{Blocks, JOBS, Job, Rank, Touch};
use crate::{Answer, CastHandle, Crowd, Ending, Verdict};
use arrayvec::ArrayVec;

/// Something that a moving shape comes to in this tick. Steps are worked off in their order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub time: Nanos,
    pub serial: u64,
    what: What,
    pub cast: CastHandle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum What {
    Touch(Rank),
    /// The end of the tick for a cast that explains its misses.
    Review,
    Arrive,
    LoseTarget,
}

#[derive(Clone, Default)]
pub(super) struct Traffic {
    /// The casts that were flying at the last tick, or have been launched since.
    pub flying: Vec<CastHandle>,
    pub steps: Vec<Step>,
    blocks: Blocks,
    touches: Vec<Touch>,
}

/// The bodies' walks take from `last` to `now`.
#[derive(Clone, Copy)]
struct Clock {
    last: Nanos,
    now: Nanos,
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
    fn jobs<'a>(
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
    /// Fills `steps` with all that the flying casts come to by `now`.
    pub fn sweep(&mut self, crowd: &Crowd, roster: &mut Roster, last: Nanos, now: Nanos) {
        let Self { flying, steps, blocks, touches } = self;
        steps.clear();
        flying.retain(|&cast| {
            roster.get_mut(cast).is_some_and(|flight| advance(flight, crowd, now, steps))
        });

        let mut jobs = ArrayVec::<Job, JOBS>::new();
        let mut owners = ArrayVec::<(&Flight, Stretch, [Nanos; 2]), JOBS>::new();
        let mut flush = |jobs: &mut ArrayVec<Job, JOBS>, owners: &mut ArrayVec<_, JOBS>| {
            crowd.sweep_jobs(jobs, blocks, touches);
            for Touch { job, slot, progress } in touches.drain(..) {
                let (flight, stretch, [from, to]): (&Flight, Stretch, _) = owners[job as usize];
                if is_wanted(flight, crowd, slot as usize) {
                    let what =
                        What::Touch(flight.rules.rank(&crowd.bodies, &flight.placement, slot));
                    let time = stretch.time(progress).max(from).min(to);
                    steps.push(Step { time, serial: flight.serial, what, cast: flight.handle });
                }
            }
            jobs.clear();
            owners.clear();
        };
        for flight in flying.iter().filter_map(|&cast| roster.get(cast)) {
            let Phase::Flying(path) = &flight.phase else { continue };
            Clock { last, now }.jobs(
                flight,
                path,
                [path.opened, path.swept],
                #[inline(always)]
                |job, stretch, times| {
                    if jobs.is_full() {
                        flush(&mut jobs, &mut owners);
                    }
                    jobs.push(job);
                    owners.push((flight, stretch, times));
                },
            );
        }
        flush(&mut jobs, &mut owners);
        steps.sort_unstable_by_key(|step| (step.time, step.serial, step.what));
    }
}

/// Opens a flight's window for this tick, and says whether there is anything to sweep.
#[inline(always)]
fn advance(flight: &mut Flight, crowd: &Crowd, now: Nanos, steps: &mut Vec<Step>) -> bool {
    let is_homing = matches!(flight.route(), Route::Homing { .. });
    let Phase::Flying(path) = &mut flight.phase else { return false };
    let mut step =
        |time, what| steps.push(Step { time, serial: flight.serial, what, cast: flight.handle });
    path.opened = path.swept;
    if is_homing {
        let Some(target) = flight.target.and_then(|target| crowd.get(target)) else {
            step(path.swept, What::LoseTarget);
            return false;
        };
        // While the target stands, the leg stays, so that the tick's length cannot matter.
        if path.aimed_at.replace(target.position) != Some(target.position) {
            let start = path.point(&Route::InPlace, path.swept);
            let [x, y] =
                flight.placement.in_frame(difference(target.position, flight.placement.position()));
            let heading = [x - start[0], y - start[1]];
            if heading != [0.0; 2] {
                path.turn(start, heading);
            }
        }
    }
    path.swept = now.min(path.ahead.ends);
    if now >= path.ahead.ends {
        step(path.ahead.ends, What::Arrive);
    } else if !flight.watched.is_empty() {
        step(now, What::Review);
    }
    true
}

/// Whether a moving shape hits this body if it touches it, its record aside.
fn is_wanted(flight: &Flight, crowd: &Crowd, slot: usize) -> bool {
    let body = Some(crowd.bodies.handles[slot]);
    let is_picky = matches!(flight.route(), Route::Homing { hits_path: false, .. });
    flight.rules.spared() != body && (!is_picky || flight.target == body)
}

impl Tick<'_> {
    pub fn take(&mut self, flight: &mut Flight, Step { time, what, .. }: Step) {
        if !matches!(flight.phase, Phase::Flying(_)) {
            return;
        }
        let moment = || Moment::new(time, flight.position(time));
        match what {
            What::Touch(Rank { slot, .. }) => {
                let body = self.crowd.bodies.hits[slot as usize];
                if !may_hit(
                    flight,
                    self.desk.memory.get(&flight.records, body.handle).as_deref(),
                    time,
                ) {
                    return;
                }
                let moment = moment();
                let is_target = flight.skill.needs_target() && flight.target == Some(body.handle);
                let reason = match self.offer(flight, body, moment) {
                    Answer::Stop => {
                        self.review(flight, moment, Some(Verdict::Spared));
                        return self.end(flight, time, moment.position, Ending::Stopped);
                    }
                    Answer::Hit if is_target => Ending::ReachedTarget,
                    Answer::Hit if flight.rules.targeting.max_targets == 0 => Ending::Capped,
                    _ => return,
                };
                self.review(flight, moment, (!is_target).then_some(Verdict::BeyondCap));
                self.finish(flight, body, moment, reason);
            }
            What::Review => self.review(flight, moment(), None),
            What::Arrive => {
                let moment = moment();
                self.review(flight, moment, None);
                self.end(flight, time, moment.position, Ending::Finished);
            }
            What::LoseTarget => self.end(flight, time, moment().position, Ending::TargetGone),
        }
    }

    /// Explains the misses of this tick so far. If the flight is cut short, `ahead` is the verdict
    /// on the bodies that it would have come to.
    #[inline]
    fn review(&mut self, flight: &mut Flight, moment: Moment, ahead: Option<Verdict>) {
        if !flight.watched.is_empty() {
            self.review_watched(flight, moment, ahead);
        }
    }

    #[cold]
    fn review_watched(&mut self, flight: &mut Flight, moment: Moment, ahead: Option<Verdict>) {
        let (crowd, flown) = (self.crowd, flight.clone());
        let Phase::Flying(path) = &flown.phase else { return };
        let (clock, mut jobs) = (Clock { last: self.last, now: self.now }, Vec::new());
        let until = if ahead.is_some() { path.swept } else { moment.time };
        clock.jobs(&flown, path, [path.opened, until], |job, _, _| jobs.push(job));
        if ahead.is_some() {
            clock.jobs(&flown, path, [until, path.ahead.ends], |job, _, _| jobs.push(job));
        }
        let (mut blocks, mut touches) = (Blocks::default(), Vec::new());
        jobs.chunks(JOBS).for_each(|jobs| crowd.sweep_jobs(jobs, &mut blocks, &mut touches));
        touches.sort_unstable_by_key(|touch| touch.slot);

        self.explain(flight, moment, path.opened, ahead.unwrap_or(Verdict::BeyondCap), |slot| {
            if !is_wanted(&flown, crowd, slot) {
                return Some(Verdict::NotTheTarget);
            }
            touches.binary_search_by_key(&slot, |touch| touch.slot as usize).is_err().then(|| {
                let gaps = jobs.iter().map(|job| crowd.closest_approach(job, slot));
                Verdict::Outside { by: gaps.fold(f64::INFINITY, f64::min).max(0.0) as f32 }
            })
        });
    }
}
