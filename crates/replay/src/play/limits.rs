//! The limits of a replay, since a few bytes of input can ask for years of work. They count things
//! and not time, so a refusal is the same on every machine.

use super::live::LiveCasts;
use super::profile::SkillProfile;
use crate::input::Inputs;
use anyhow::{Result, bail, ensure};
use hitmask::{Ending, Event, EventKind, Trigger, limits};

/// Hits on bodies and on walls. There are at most as many exits.
pub(super) const MAX_HITS: usize = 10_000_000;
/// Tests of still shapes, and ticks of flight.
const MAX_TESTS: f64 = 1e8;
/// Verdicts on watched bodies, not counting each cast's first test.
const MAX_VERDICTS: f64 = 1e7;

/// What a replay has used so far.
pub(super) struct Usage<'a> {
    inputs: &'a Inputs,
    hits: usize,
    tests: f64,
    verdicts: f64,
}

impl<'a> Usage<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        Self { inputs, hits: 0, tests: 0.0, verdicts: 0.0 }
    }

    pub fn add_hits(&mut self, cast: usize, hits: usize) -> Result<()> {
        self.hits += hits;
        ensure!(
            self.hits <= MAX_HITS,
            "{}: with this cast, the replay has more than the limit of {MAX_HITS} hits; cap the skill \
             with max_targets or rehit_ms, or split the casts",
            self.inputs.locate(cast)
        );
        Ok(())
    }

    /// All of a cast's tests are counted when it starts, since one long tick may hold them all.
    pub fn add_tests(&mut self, cast: usize, tests: f64) -> Result<()> {
        self.tests += tests;
        ensure!(
            self.tests <= MAX_TESTS,
            "{}: with this cast, the replay has more than the limit of {MAX_TESTS:e} tests; shorten \
             duration_ms or repeats, lengthen intervals_ms or --tick-ms, or split the casts",
            self.inputs.locate(cast)
        );
        Ok(())
    }

    pub fn add_flights(&mut self, casts_in_flight: usize) -> Result<()> {
        self.tests += casts_in_flight as f64;
        ensure!(
            self.tests <= MAX_TESTS,
            "so many casts are in flight for so many ticks that the replay has more than the limit of \
             {MAX_TESTS:e} tests; lengthen --tick-ms, or split the casts"
        );
        Ok(())
    }

    /// Counts what a tick's events add besides hits on bodies: started skills, and hits on walls.
    pub fn add_events(
        &mut self,
        events: &[Event],
        profiles: &[SkillProfile],
        live: &LiveCasts,
    ) -> Result<()> {
        self.refuse_truncated_casts(events)?;
        // Only a cast that needs short ticks can start other skills.
        if live.needing_short_ticks > 0 {
            for event in events {
                self.add_started_skills(event, profiles, live)?;
            }
        }
        for wall in events.iter().filter(|event| matches!(event.kind, EventKind::Wall { .. })) {
            self.add_hits(wall.tag as usize, 1)?;
        }
        Ok(())
    }

    /// The library ends a cast that passes its limits on started skills, so hits would be missing.
    fn refuse_truncated_casts(&self, events: &[Event]) -> Result<()> {
        let is_truncated =
            |event: &&Event| matches!(event.kind, EventKind::End { reason: Ending::Limit, .. });
        let Some(event) = events.iter().find(is_truncated) else { return Ok(()) };
        bail!(
            "{}: the skills that it starts pass the limit of {} casts from one, or of {} events in \
             one tick; cap the skills that start others with max_targets, or use fewer copies",
            self.inputs.locate(event.tag as usize),
            limits::FAMILY,
            limits::STARTED_EVENTS
        )
    }

    fn add_started_skills(
        &mut self,
        event: &Event,
        profiles: &[SkillProfile],
        live: &LiveCasts,
    ) -> Result<()> {
        let trigger = match event.kind {
            EventKind::Hit { .. } => Trigger::Hit,
            EventKind::End { .. } => Trigger::End,
            EventKind::Wall { .. } => Trigger::Wall,
            _ => return Ok(()),
        };
        let skills = &self.inputs.skills;
        let cast = event.tag as usize;
        let started = skills.started_by(skills.index_of(event.skill));
        for &(_, skill) in started.iter().filter(|&&(on, _)| on == trigger) {
            let tests = profiles[skill].tests;
            self.add_tests(cast, tests)?;
            self.add_verdicts(cast, tests * live.watched_bodies(cast) as f64)?;
        }
        Ok(())
    }

    pub fn add_verdicts(&mut self, cast: usize, verdicts: f64) -> Result<()> {
        self.verdicts += verdicts;
        ensure!(
            self.verdicts <= MAX_VERDICTS,
            "{}: to explain every test would take more than the limit of {MAX_VERDICTS:e} verdicts; \
             shorten duration_ms or repeats, lengthen --tick-ms, or leave out some casts",
            self.inputs.locate(cast)
        );
        Ok(())
    }
}
