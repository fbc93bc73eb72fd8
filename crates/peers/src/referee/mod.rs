//! Checks that the engines agree on who was hit by which cast, and under a cap in which order.
//!
//! Every answer is compared with that of the reference, an untimed grid. Where the two differ, both
//! are judged in `f64` against the whole crowd, so that a grazing body may go either way. A shot is
//! judged as the one that its own engine has in flight, since a graze changes what is fired next.
//! The entries and exits of areas are compared with the reference's too.

mod crossings;
mod distance;
mod flight;
mod floors;
mod history;
mod sight;
mod still;
mod summary;

pub use sight::Views;
pub use still::judge_scan;

use crate::guns::Flight;
use crate::rivals;
use crate::runner::{Hits, Runner, Tick, Turn};
use anyhow::{Context, Result, bail};
use crossings::{Crossings, MemberDiffs};
use history::History;
use hitmask_scenes::{Area, Simulation, Skill, Volley, Wall};
use std::collections::BTreeMap;
use summary::{Summariser, Summary};

/// An answer to one cast on which an engine and the reference differ, waiting to be judged.
struct Mismatch {
    engine: &'static str,
    tick: usize,
    cast: usize,
    flight: Option<Flight>,
    ids: Vec<u64>,
}

/// One engine's entries and exits in one tick, and the reference's. Both are empty if they agree.
struct CrossingMismatch {
    engine: usize,
    tick: usize,
    reported: Crossings,
    expected: Crossings,
}

pub struct Referee {
    skills: Vec<Skill>,
    volley: Volley,
    walls: Vec<Wall>,
    areas: Vec<Area>,
    /// The crowd's history, up to the start of the current turn.
    history: History,
    reference: Box<dyn Runner>,
    reference_summariser: Summariser,
    /// The reference's summary and hits for each tick of the current turn.
    expected: Vec<(Summary, Vec<(usize, u64)>)>,
    engines: Vec<(&'static str, Summariser)>,
    mismatches: Vec<Mismatch>,
    crossing_mismatches: Vec<CrossingMismatch>,
    /// By engine.
    member_diffs: Vec<MemberDiffs>,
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
            history: History::new(start),
            reference: rivals::untuned_grid(start),
            reference_summariser: Summariser::new(start),
            expected: Vec::new(),
            engines: engines.iter().map(|&name| (name, Summariser::new(start))).collect(),
            mismatches: Vec::new(),
            crossing_mismatches: Vec::new(),
            member_diffs: engines.iter().map(|_| MemberDiffs::default()).collect(),
            inconsistent: None,
        }
    }

    /// Runs the reference through the turn, before any engine takes it.
    pub fn begin_turn(&mut self, turn: &Turn) {
        self.expected.clear();
        self.reference.take_turn(turn, &mut |tick| {
            let mut hits = Vec::new();
            (tick.hits)(&mut |cast, id| hits.push((cast, id)));
            let summary = self.reference_summariser.summarise(&turn[tick.number], tick.hits);
            self.expected.push((summary, hits));
        });
    }

    /// Notes where an engine differs from the reference. Judging waits for [`Self::judge_turn`], since
    /// it would empty the caches before the engine's next tick.
    pub fn compare_tick(&mut self, engine: usize, turn: &Turn, tick: &mut Tick) {
        let (name, summariser) = &mut self.engines[engine];
        let reported = summariser.summarise(&turn[tick.number], tick.hits);
        if reported.checksum != tick.checksum || reported.unknown_casts > 0 {
            self.inconsistent = Some(name);
        }
        let (expected, expected_hits) = &self.expected[tick.number];
        let crossings_of = |hits: Hits| {
            let mut crossings = Crossings::new();
            if reported.crossings != expected.crossings {
                let first = reported.digests.len();
                hits(&mut |cast, id| crossings.extend(cast.checked_sub(first).zip(Some(id))));
            }
            crossings
        };
        let reference_hits: Hits =
            &mut |hit| expected_hits.iter().for_each(|&(cast, id)| hit(cast, id));
        self.crossing_mismatches.push(CrossingMismatch {
            engine,
            tick: tick.number,
            reported: crossings_of(tick.hits),
            expected: crossings_of(reference_hits),
        });
        if reported.digests == expected.digests {
            return;
        }
        let mut record_mismatches = |engine, summary: &Summary, hits: Hits| {
            let disputed = (0..reported.digests.len())
                .filter(|&cast| reported.digests[cast] != expected.digests[cast]);
            let mut answers: BTreeMap<_, _> = disputed.map(|cast| (cast, Vec::new())).collect();
            hits(&mut |cast, id| _ = answers.get_mut(&cast).map(|ids| ids.push(id)));
            self.mismatches.extend(answers.into_iter().map(|(cast, ids)| Mismatch {
                engine,
                tick: tick.number,
                cast,
                flight: summary.flight_of(cast),
                ids,
            }));
        };
        record_mismatches(name, &reported, tick.hits);
        record_mismatches("the reference grid", expected, reference_hits);
    }

    /// Judges the turn's differences, after every engine has taken it.
    pub fn judge_turn(&mut self, turn: &Turn) -> Result<()> {
        if let Some(engine) = self.inconsistent {
            bail!("{engine} reports other hits than its timed step read");
        }
        for (tick, frame) in turn.iter().enumerate() {
            self.history.advance(frame);
            for mismatch in self.mismatches.extract_if(.., |mismatch| mismatch.tick == tick) {
                let Mismatch { flight, ids, .. } = &mismatch;
                let verdict = match frame.casts.get(mismatch.cast) {
                    Some(cast) => {
                        let bodies = self.history.rewound(cast.lag_ms);
                        still::judge(cast, &self.skills[cast.skill], &bodies, &self.walls, ids)
                    }
                    None => {
                        let [now, before] = [0, 1].map(|ticks| self.history.ticks_ago(ticks));
                        flight::judge(flight, &self.volley, before, now, ids)
                    }
                };
                verdict.with_context(|| {
                    format!(
                        "{} is wrong on cast {} of frame {tick}",
                        mismatch.engine, mismatch.cast
                    )
                })?;
            }
            for mismatch in
                self.crossing_mismatches.extract_if(.., |mismatch| mismatch.tick == tick)
            {
                let name = self.engines[mismatch.engine].0;
                let bodies = self.history.ticks_ago(0);
                self.member_diffs[mismatch.engine]
                    .judge(&mismatch.reported, &mismatch.expected, &self.areas, bodies)
                    .with_context(|| {
                        format!("{name} is wrong in frame {tick}, or the reference grid is")
                    })?;
            }
        }
        Ok(())
    }
}
