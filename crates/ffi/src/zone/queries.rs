//! Asking whom an instant skill hits.

use super::Zone;
use crate::codes::Status;
use crate::error::{Error, Result, SkippedRows};
use crate::extras::Extras;
use crate::handles::{handle, optional_body};
use crate::rows::{Cast, CastOptions, Extra, Rewind, Verdict};
use crate::skills::{Entry, Table};
use crate::{Results, check};
use hitmask::{Layers, Query, Targeting};
use std::{mem, slice};

impl Zone {
    /// Fills [`Results::hits`] and [`Results::offsets`]. A bad row has no hits.
    pub fn query(&self, casts: &[Cast], extras: &[Extra], results: &mut Results) -> Result {
        results.offsets.clear();
        let table = self.skills.read()?;
        results.extras.read(casts, extras);
        let mut queries = mem::take(&mut results.queries);
        let mut skipped = SkippedRows::default();

        // Each offset first counts the good rows before it, and is then mapped to their hits.
        results.offsets.push(0);
        for (index, cast) in casts.iter().enumerate() {
            match self.read_query(&table, &results.extras, index, cast) {
                Ok(query) => queries.push(query),
                Err(error) => skipped.note(index, error),
            }
            results.offsets.push(queries.len() as u32);
        }
        self.crowd.batch(&queries, &mut results.batch);
        results.queries = recycled(queries);

        if u32::try_from(results.batch.flat().len()).is_err() {
            results.offsets.clear();
            return Err(Error::new(Status::TooMany, "a batch must have fewer than 2^32 hits"));
        }
        let starts = results.batch.offsets();
        results.offsets.iter_mut().for_each(|offset| *offset = starts[*offset as usize] as u32);
        skipped.finish()
    }

    /// Fills [`Results::words`] with a bit for each slot.
    pub fn mask(&self, cast: &Cast, extras: &[Extra], results: &mut Results) -> Result {
        results.has_mask = false;
        let table = self.skills.read()?;
        results.extras.read(slice::from_ref(cast), extras);
        self.crowd.mask(&self.read_query(&table, &results.extras, 0, cast)?, &mut results.mask);
        results.has_mask = true;
        Ok(())
    }

    /// Says why a query hits or misses each of these bodies.
    pub fn explain(
        &self,
        cast: &Cast,
        extras: &[Extra],
        bodies: &[u64],
        verdicts: &mut [Verdict],
    ) -> Result {
        let table = self.skills.read()?;
        let mut lists = Extras::default();
        lists.read(slice::from_ref(cast), extras);
        let query = self.read_query(&table, &lists, 0, cast)?;
        let explain =
            |&body: &u64| Ok(Verdict::from_library(self.crowd.explain(&query, handle(body))));
        check::answer_each(bodies, verdicts, explain)
    }

    /// Fills [`Results::points`] and [`Results::rings`] with the edge of any skill's shape.
    pub fn outline(&self, cast: &Cast, tolerance: f32, results: &mut Results) -> Result {
        results.set_outline(self.skills.read().and_then(|table| {
            let CastOptions { mut pose, scale, rewind, .. } = cast.options()?;
            if cast.is_aimed_at_target() {
                pose = pose.toward(self.target_position(cast, rewind)?);
            }
            // An outline is made without the crowd, so the library cannot look at the caster.
            let is_aimed_at_itself =
                pose.get_aim().is_some_and(|(aim, _)| aim == pose.get_position());
            if is_aimed_at_itself && !cast.has_facing() {
                let caster = optional_body(&self.crowd, "the caster", cast.caster)?;
                let caster = caster.and_then(|caster| self.crowd.get(caster));
                pose = caster.map_or(pose, |caster| pose.facing_deg(caster.facing_deg));
            }
            let Some(shape) = table.get(cast.skill)?.skill.shape() else { return Ok(Vec::new()) };
            Ok(scaled(shape.at(pose)?, scale)?.outline(tolerance)?)
        }))
    }

    #[inline(always)]
    fn read_query<'a>(
        &self,
        table: &'a Table,
        extras: &'a Extras,
        index: usize,
        cast: &Cast,
    ) -> Result<Query<'a>> {
        let CastOptions { mut pose, any_of, max_targets, range, scale, speed, seed, rewind } =
            cast.options()?;
        let Entry { skill, instant: Some(shape), .. } = table.get(cast.skill)? else {
            return Err(Error::new(Status::Conflict, "a query needs an instant skill; start it"));
        };
        if range.is_some() || speed.is_some() || cast.attached_to != 0 {
            return Err(Error::new(
                Status::Conflict,
                "a query takes no range, speed or attached_to",
            ));
        }
        if cast.is_aimed_at_target() {
            pose = pose.toward(self.target_position(cast, rewind)?);
        }
        let mut query = scaled(shape.at(pose)?, scale)?
            .targeting_of(skill)
            .all_of(Layers::from_bits(cast.all_of))
            .none_of(Layers::from_bits(cast.none_of));
        if let Some(limit) = max_targets {
            query = query.targeting(Targeting::new().max_targets(limit));
        }
        if cast.target != 0 {
            query = query.target(handle(cast.target));
        }
        if let Some(seed) = seed {
            query = query.seed(seed);
        }
        match rewind {
            Some(Rewind::Lag(lag)) => query = query.rewind(lag),
            Some(Rewind::SeenAt(time)) => query = query.seen_at(time),
            None => {}
        }
        if let Some(layers) = any_of {
            query = query.any_of(Layers::from_bits(layers));
        }
        if let Some((except, groups)) = extras.of_cast(index, cast)? {
            query = query.except(except).groups(groups);
        }
        if let Some(caster) = optional_body(&self.crowd, "the caster", cast.caster)? {
            query = query.caster(caster);
        }
        self.crowd.check(&query)?;
        Ok(query)
    }

    /// Where the player saw the target. A target that was added since then is taken at its current
    /// position.
    #[inline(never)]
    fn target_position(&self, cast: &Cast, rewind: Option<Rewind>) -> Result<[f32; 2]> {
        let seen = |target| match rewind? {
            Rewind::Lag(lag) => self.crowd.get_rewound(target, lag),
            Rewind::SeenAt(time) => self.crowd.get_seen_at(target, time),
        };
        let target = optional_body(&self.crowd, "the target", cast.target)?;
        let body = target.and_then(|target| seen(target).or_else(|| self.crowd.get(target)));
        Ok(body.ok_or(hitmask::Error::NoSuchBody)?.position)
    }
}

#[inline(always)]
fn scaled(query: Query<'_>, scale: Option<f32>) -> Result<Query<'_>> {
    Ok(match scale {
        Some(scale) => query.scale(scale)?,
        None => query,
    })
}

/// Empties the vector and drops its lifetime. `collect` works in place, so the allocation is kept.
fn recycled(mut queries: Vec<Query<'_>>) -> Vec<Query<'static>> {
    queries.clear();
    queries.into_iter().map(|_| unreachable!("it is empty")).collect()
}
