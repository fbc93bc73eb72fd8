//! Checks that the engines agree on who was hit by which cast, and under a cap in which order.
//!
//! Every answer is held against that of a witness, an untimed grid. Where the two differ, both
//! are judged in `f64` against the whole crowd, so that a grazing body may go either way. A shot is
//! judged as the one that its own engine has in flight, since a graze changes what is fired next.
//! The entries and exits of areas are held against the witness's too.

mod crossings;
mod distance;
mod flight;
mod past;
mod sight;
mod still;
mod summary;

pub use sight::Views;
pub use still::judge_scan;

use crate::guns::Flight;
use crate::rivals;
use crate::runner::{Hits, Runner, Tick, Turn};
use anyhow::{Context, Result, bail};
use crossings::{Crossings, Disputes};
use hitmask_scenes::{Area, Simulation, Skill, Volley, Wall};
use past::Past;
use std::collections::BTreeMap;
use summary::{Summariser, Summary};

/// One engine's answer to one cast, waiting to be judged.
struct Claim {
    engine: &'static str,
    tick: usize,
    cast: usize,
    flight: Option<Flight>,
    ids: Vec<u64>,
}

/// One engine's entries and exits in one tick, and the witness's. Both are empty if they agree.
struct CrossingClaim {
    engine: usize,
    tick: usize,
    said: Crossings,
    expected: Crossings,
}

pub struct Referee {
    skills: Vec<Skill>,
    volley: Volley,
    walls: Vec<Wall>,
    areas: Vec<Area>,
    /// Up to the start of the current turn.
    past: Past,
    witness: Box<dyn Runner>,
    witness_summariser: Summariser,
    /// The witness's summary and hits for each tick of the current turn.
    testimony: Vec<(Summary, Vec<(usize, u64)>)>,
    engines: Vec<(&'static str, Summariser)>,
    claims: Vec<Claim>,
    crossing_claims: Vec<CrossingClaim>,
    /// By engine.
    disputes: Vec<Disputes>,
    /// An engine whose report was not of the tick that was timed.
    inconsistent: Option<&'static str>,
}

impl Referee {
    pub fn new(start: &Simulation, engines: &[&'static str]) -> Self {
        Self {
            skills: start.skills().to_vec(),
            volley: start.scene().scaled_volley(),
            walls: start.walls().to_vec(),
            areas: start.areas().to_vec(),
            past: Past::new(start),
            witness: rivals::untuned_grid(start),
            witness_summariser: Summariser::new(start),
            testimony: Vec::new(),
            engines: engines.iter().map(|&name| (name, Summariser::new(start))).collect(),
            claims: Vec::new(),
            crossing_claims: Vec::new(),
            disputes: engines.iter().map(|_| Disputes::default()).collect(),
            inconsistent: None,
        }
    }

    /// Hears the witness, before any engine takes the turn.
    pub fn open(&mut self, turn: &Turn) {
        self.testimony.clear();
        self.witness.take_turn(turn, &mut |tick| {
            let mut hits = Vec::new();
            (tick.hits)(&mut |cast, id| hits.push((cast, id)));
            let summary = self.witness_summariser.summarise(&turn[tick.number], tick.hits);
            self.testimony.push((summary, hits));
        });
    }

    /// Notes where an engine differs from the witness. Judging waits for [`Self::settle`], since
    /// it would empty the caches before the engine's next tick.
    pub fn hear(&mut self, engine: usize, turn: &Turn, tick: &mut Tick) {
        let (name, summariser) = &mut self.engines[engine];
        let said = summariser.summarise(&turn[tick.number], tick.hits);
        if said.checksum != tick.checksum || said.unknown_casts > 0 {
            self.inconsistent = Some(name);
        }
        let (expected, expected_hits) = &self.testimony[tick.number];
        let crossings_of = |hits: Hits| {
            let mut crossings = Crossings::new();
            if said.crossings != expected.crossings {
                let first = said.digests.len();
                hits(&mut |cast, id| crossings.extend(cast.checked_sub(first).zip(Some(id))));
            }
            crossings
        };
        let witness_hits: Hits =
            &mut |hit| expected_hits.iter().for_each(|&(cast, id)| hit(cast, id));
        self.crossing_claims.push(CrossingClaim {
            engine,
            tick: tick.number,
            said: crossings_of(tick.hits),
            expected: crossings_of(witness_hits),
        });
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
        file_claims("the witness", expected, witness_hits);
    }

    /// Judges the turn's differences, after every engine has taken it.
    pub fn settle(&mut self, turn: &Turn) -> Result<()> {
        if let Some(engine) = self.inconsistent {
            bail!("{engine} reports other hits than its timed step read");
        }
        for (tick, frame) in turn.iter().enumerate() {
            self.past.advance(frame);
            for claim in self.claims.extract_if(.., |claim| claim.tick == tick) {
                let Claim { flight, ids, .. } = &claim;
                let verdict = match frame.casts.get(claim.cast) {
                    Some(cast) => {
                        let bodies = self.past.rewound(cast.lag_ms);
                        still::judge(cast, &self.skills[cast.skill], &bodies, &self.walls, ids)
                    }
                    None => {
                        let [now, before] = [0, 1].map(|ticks| self.past.ticks_ago(ticks));
                        flight::judge(flight, &self.volley, before, now, ids)
                    }
                };
                verdict.with_context(|| {
                    format!("{} is wrong on cast {} of frame {tick}", claim.engine, claim.cast)
                })?;
            }
            for claim in self.crossing_claims.extract_if(.., |claim| claim.tick == tick) {
                let (name, bodies) = (self.engines[claim.engine].0, self.past.ticks_ago(0));
                self.disputes[claim.engine]
                    .judge(&claim.said, &claim.expected, &self.areas, bodies)
                    .with_context(|| {
                        format!("{name} is wrong in frame {tick}, or the witness is")
                    })?;
            }
        }
        Ok(())
    }
}
