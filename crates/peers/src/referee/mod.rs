//! Checks that the engines agree on who was hit by which cast.
//!
//! Every answer is held against that of a witness, an untimed grid. Where the two differ, both
//! are judged in `f64` against the whole crowd, so that a grazing body may go either way. A shot is
//! judged as the one that its own engine has in flight, since a graze changes what is fired next.

mod distance;
mod flight;
mod still;

pub use still::judge_scan;

use crate::guns::{Flight, Guns};
use crate::rivals;
use crate::runner::{Hits, Runner, Tick, Turn, runner};
use anyhow::{Context, Result, bail};
use hitmask_scenes::{Body, Frame, Simulation, Skill, Volley};
use std::collections::BTreeMap;

/// What an engine said of one tick, in a form small enough to leave its caches alone.
struct Summary {
    /// For each cast, a hash of the ids hit that ignores their order; 0 for none.
    digests: Vec<u64>,
    /// For each gun, the shot that it had in flight.
    flights: Vec<Flight>,
    id_sum: u64,
    unknown_casts: usize,
}

impl Summary {
    fn new(frame: &Frame, guns: &mut Guns, hits: Hits) -> Self {
        let mut digests = vec![0_u64; frame.casts.len() + frame.shots.len()];
        let (mut id_sum, mut unknown_casts) = (0_u64, 0);
        hits(&mut |cast, id| {
            id_sum = id_sum.wrapping_add(id);
            match digests.get_mut(cast) {
                Some(digest) => *digest = digest.wrapping_add(scramble(id)),
                None => unknown_casts += 1,
            }
        });
        let mut flights = Vec::new();
        guns.tick(&frame.shots, |gun, flight| {
            flights.push(*flight);
            digests[frame.casts.len() + gun] != 0
        });
        Self { digests, flights, id_sum, unknown_casts }
    }

    fn flight_of(&self, cast: usize) -> Option<Flight> {
        let gun = (cast + self.flights.len()).checked_sub(self.digests.len())?;
        Some(self.flights[gun])
    }
}

fn scramble(id: u64) -> u64 {
    let spread = id.wrapping_mul(0xd6e8_feb8_6659_fd93);
    (spread ^ (spread >> 29)) | 1
}

/// One engine's answer to one cast, waiting to be judged.
struct Claim {
    engine: &'static str,
    tick: usize,
    cast: usize,
    flight: Option<Flight>,
    ids: Vec<u64>,
}

pub struct Referee {
    skills: Vec<Skill>,
    volley: Volley,
    /// As they stood before the current turn.
    bodies: Vec<Body>,
    witness: Box<dyn Runner>,
    witness_guns: Guns,
    /// The witness's summary and hits for each tick of the current turn.
    testimony: Vec<(Summary, Vec<(usize, u64)>)>,
    engines: Vec<(&'static str, Guns)>,
    claims: Vec<Claim>,
    /// An engine whose report was not of the tick that was timed.
    inconsistent: Option<&'static str>,
}

impl Referee {
    pub fn new(start: &Simulation, engines: &[&'static str]) -> Self {
        let volley = start.scene().scaled_volley();
        Self {
            skills: start.skills().to_vec(),
            volley,
            bodies: start.bodies().to_vec(),
            witness: runner(rivals::untuned_grid(start), start),
            witness_guns: Guns::new(&volley),
            testimony: Vec::new(),
            engines: engines.iter().map(|&name| (name, Guns::new(&volley))).collect(),
            claims: Vec::new(),
            inconsistent: None,
        }
    }

    /// Hears the witness, before any engine takes the turn.
    pub fn open(&mut self, turn: &Turn) {
        self.testimony.clear();
        self.witness.take_turn(turn, &mut |tick| {
            let mut hits = Vec::new();
            (tick.hits)(&mut |cast, id| hits.push((cast, id)));
            let summary = Summary::new(&turn[tick.number], &mut self.witness_guns, tick.hits);
            self.testimony.push((summary, hits));
        });
    }

    /// Notes where an engine differs from the witness. Judging waits for [`Self::settle`], since
    /// it would empty the caches before the engine's next tick.
    pub fn hear(&mut self, engine: usize, turn: &Turn, tick: &mut Tick) {
        let (name, guns) = &mut self.engines[engine];
        let said = Summary::new(&turn[tick.number], guns, tick.hits);
        if said.id_sum != tick.id_sum || said.unknown_casts > 0 {
            self.inconsistent = Some(name);
        }
        let (expected, expected_hits) = &self.testimony[tick.number];
        if said.digests == expected.digests {
            return;
        }
        let mut file_claims = |engine, summary: &Summary, hits: Hits| {
            let disputed = (0..said.digests.len())
                .filter(|&cast| said.digests[cast] != expected.digests[cast]);
            let mut answers: BTreeMap<_, _> = disputed.map(|cast| (cast, Vec::new())).collect();
            hits(&mut |cast, id| _ = answers.get_mut(&cast).map(|ids| ids.push(id)));
            self.claims.extend(answers.into_iter().map(|(cast, ids)| Claim {
                engine,
                tick: tick.number,
                cast,
                flight: summary.flight_of(cast),
                ids,
            }));
        };
        file_claims(name, &said, tick.hits);
        file_claims("the witness", expected, &mut |hit| {
            expected_hits.iter().for_each(|&(cast, id)| hit(cast, id))
        });
    }

    /// Judges the turn's differences, after every engine has taken it.
    pub fn settle(&mut self, turn: &Turn) -> Result<()> {
        if let Some(engine) = self.inconsistent {
            bail!("{engine} reports other hits than its timed step read");
        }
        for (tick, frame) in turn.iter().enumerate() {
            let before = if frame.shots.is_empty() { Vec::new() } else { self.bodies.clone() };
            frame.apply_to(&mut self.bodies);
            for claim in self.claims.extract_if(.., |claim| claim.tick == tick) {
                let verdict = if let Some(flight) = &claim.flight {
                    flight::judge(flight, &self.volley, &before, &self.bodies, &claim.ids)
                } else {
                    let cast = &frame.casts[claim.cast];
                    still::judge(cast, &self.skills[cast.skill], &self.bodies, claim.ids)
                };
                verdict.with_context(|| {
                    format!("{} is wrong on cast {} of frame {tick}", claim.engine, claim.cast)
                })?;
            }
        }
        Ok(())
    }
}
