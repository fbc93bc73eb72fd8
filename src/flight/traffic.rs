//! Finds what the moving shapes come to in a tick, all at once.

use super::clock::Clock;
use super::path::Stretch;
use super::skill::Route;
use super::state::{Flight, Phase, Roster};
use super::step::{Step, Steps, What};
use super::time::Nanos;
use super::touches::{Passage, Touches};
use crate::query::{Probes, Tracks};
use crate::{CastHandle, Crowd};
use std::mem::replace;

#[derive(Clone, Default)]
pub(super) struct Traffic {
    flyers: Vec<Flyer>,
    /// One for each flyer, and during a sweep, one for each detour after them.
    tracks: Tracks,
    /// The place among them of each cast that flies, by its slot.
    places: Vec<Option<u32>>,
    /// The layout of the index that the flyers' tracks were made for.
    layout: u64,
    /// This tick's legs of the flyers that do not cruise.
    detours: Vec<Passage>,
    probes: Probes,
}

/// All that a tick needs of a shape that keeps its course. In most ticks nobody is near one, and
/// its flight, several times the size, is not even read.
#[derive(Clone, Copy)]
struct Flyer {
    cast: CastHandle,
    serial: u64,
    /// Whether its track holds for the next tick. If not, that must look at the flight itself.
    keeps_track: bool,
    /// Whether this tick probes it by its track.
    is_cruising: bool,
    begins: Nanos,
    arrives: Nanos,
    /// The share of the track that a nanosecond covers.
    pace: f32,
}

impl Traffic {
    /// Takes in a cast that has started to fly along `way`.
    #[inline]
    pub fn launch(&mut self, flight: &Flight, way: &Stretch) {
        let cast = flight.handle;
        if self.places.len() <= cast.0.slot() {
            self.places.resize(cast.0.slot() + 1, None);
        }
        self.places[cast.0.slot()] = Some(self.tracks.push() as u32);
        self.flyers.push(Flyer {
            cast,
            serial: flight.serial,
            keeps_track: false,
            is_cruising: false,
            begins: way.begins,
            arrives: way.ends,
            pace: 0.0,
        });
    }

    /// Takes a cast out, if it flies.
    #[inline]
    pub fn ground(&mut self, cast: CastHandle) {
        let Some(place) = self.places.get_mut(cast.0.slot()).and_then(Option::take) else { return };
        self.flyers.swap_remove(place as usize);
        self.tracks.swap_remove(place as usize);
        if let Some(moved) = self.flyers.get(place as usize) {
            self.places[moved.cast.0.slot()] = Some(place);
        }
    }

    /// Makes the next tick look at the flight itself.
    pub fn disturb(&mut self, cast: CastHandle) {
        if let Some(&Some(place)) = self.places.get(cast.0.slot()) {
            self.flyers[place as usize].keeps_track = false;
        }
    }

    pub fn next_arrival(&self) -> Option<Nanos> {
        self.flyers.iter().map(|flyer| flyer.arrives).min()
    }

    /// Lists all that the flying casts come to in this tick.
    pub fn sweep(&mut self, crowd: &Crowd, roster: &mut Roster, clock: Clock, steps: &mut Steps) {
        steps.clear();
        if self.flyers.is_empty() {
            return;
        }
        let is_same_layout = replace(&mut self.layout, crowd.index.layout) == crowd.index.layout;
        for place in 0..self.flyers.len() {
            let flyer = &mut self.flyers[place];
            let Flyer { cast, begins, arrives, pace, .. } = *flyer;
            flyer.is_cruising = flyer.keeps_track && is_same_layout;
            if flyer.is_cruising {
                let share = |time: Nanos| (time - begins) as i64 as f32 * pace;
                self.tracks.set_window(place, [share(clock.last), share(clock.now.min(arrives))]);
                if clock.now >= arrives {
                    steps.push(flyer.step(arrives, What::Arrive, clock.last));
                }
            } else if let Some(flight) = roster.get_mut(cast) {
                self.set_course(place, flight, crowd, clock, steps);
            }
        }

        let Self { flyers, tracks, detours, probes, .. } = self;
        let passage = |place: usize| match flyers.get(place) {
            Some(&Flyer { cast, arrives, is_cruising, .. }) => is_cruising.then(|| Passage {
                cast,
                since: clock.last,
                times: [clock.last, clock.now.min(arrives)],
            }),
            None => Some(detours[place - flyers.len()]),
        };
        let near = probes.run(crowd, tracks);
        let near = near.filter_map(|(place, slots)| Some((passage(place)?, slots)));
        crowd.cpu.run(Touches { crowd, roster, clock, near, steps });
        tracks.truncate(flyers.len());
        detours.clear();
    }

    /// Lists a flight's legs in this tick, and the steps that need no body. If it will keep its
    /// course, it gets a track for the ticks to come.
    #[inline(never)]
    fn set_course(
        &mut self,
        place: usize,
        flight: &mut Flight,
        crowd: &Crowd,
        clock: Clock,
        steps: &mut Steps,
    ) {
        let (Self { flyers, tracks, detours, .. }, Clock { last, now }) = (self, clock);
        let flyer = &mut flyers[place];
        let Flyer { cast, arrives, .. } = *flyer;
        let is_homing = matches!(flight.route(), Route::Homing { .. });
        let Phase::Flying(path) = &mut flight.phase else { return };
        let since = path.swept(last);
        path.is_under_way = true;
        if is_homing {
            let Some(target) = flight.target.and_then(|target| crowd.get(target)) else {
                return steps.push(flyer.step(since, What::LoseTarget, since));
            };
            path.aim(since, target.position, &flight.placement);
        }
        if now >= arrives {
            steps.push(flyer.step(arrives, What::Arrive, since));
        } else if !flight.watched.is_empty() {
            steps.push(flyer.step(now, What::Review, since));
        }

        let Phase::Flying(path) = &flight.phase else { return };
        flyer.keeps_track = matches!(flight.route(), Route::Straight { .. } | Route::InPlace)
            && flight.watched.is_empty();
        flyer.is_cruising = flyer.keeps_track && since == last;
        flyer.begins = path.ahead.begins;
        flyer.pace = 1.0 / (arrives - flyer.begins) as i64 as f32;
        clock.jobs(
            flight,
            path,
            [since, now.min(arrives)],
            #[inline(always)]
            |job, _, times| {
                let track = job.track(crowd);
                if flyer.keeps_track {
                    tracks.set(place, &track, job.leg.window);
                }
                if !flyer.is_cruising {
                    let detour = tracks.push();
                    tracks.set(detour, &track, job.leg.window);
                    detours.push(Passage { cast, since, times });
                }
            },
        );
    }
}

impl Flyer {
    /// Any step but a touch.
    #[inline]
    fn step(&self, time: Nanos, what: What, since: Nanos) -> Step {
        Step { time, serial: self.serial, what, position: [0.0; 2], cast: self.cast, since }
    }
}
