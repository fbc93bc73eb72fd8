//! Asking whom an instant skill hits.

use super::{Extras, Zone, handle, optional_body};
use crate::Results;
use crate::codes::Status;
use crate::error::{self, Error, Result, Skipped};
use crate::rows::{Cast, Extra, Options, Verdict};
use crate::skills::Table;
use hitmask::{Layers, Query};
use std::time::Duration;
use std::{mem, slice};

impl Zone {
    /// Fills [`Results::hits`] and [`Results::offsets`]. A bad row has no hits.
    pub fn query(&self, casts: &[Cast], extras: &[Extra], results: &mut Results) -> Result {
        results.offsets.clear();
        let table = self.skills.read()?;
        results.extras.read(casts, extras);
        let (mut queries, mut skipped) = (mem::take(&mut results.queries), Skipped::default());

        // At first an offset counts the good rows before it.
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
        let (table, mut lists) = (self.skills.read()?, Extras::default());
        lists.read(slice::from_ref(cast), extras);
        let query = self.read_query(&table, &lists, 0, cast)?;
        let explain = |&body: &u64| Ok(Verdict::of(self.crowd.explain(&query, handle(body))));
        error::answer_each(bodies, verdicts, explain)
    }

    /// Fills [`Results::points`] and [`Results::rings`] with the edge of any skill's shape.
    pub fn outline(&self, cast: &Cast, tolerance: f32, results: &mut Results) -> Result {
        results.set_outline(self.skills.read().and_then(|table| {
            let pose = cast.options()?.pose;
            let Some(shape) = table.get(cast.skill)?.skill.shape() else { return Ok(Vec::new()) };
            Ok(scaled(shape.at(pose)?, cast.scale)?.outline(tolerance)?)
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
        let Options { pose, any_of, max_targets, range } = cast.options()?;
        let Some((shape, targeting)) = &table.get(cast.skill)?.instant else {
            return Err(Error::new(Status::Conflict, "a query needs an instant skill; start it"));
        };
        if range.is_some() || cast.speed != 0.0 || cast.attached_to != 0 {
            return Err(Error::new(
                Status::Conflict,
                "a query takes no range, speed or attached_to",
            ));
        }
        let targeting = max_targets.map_or(*targeting, |most| targeting.max_targets(most));
        let mut query = scaled(shape.at(pose)?, cast.scale)?
            .targeting(targeting)
            .all_of(Layers::from_bits(cast.all_of))
            .none_of(Layers::from_bits(cast.none_of))
            .seed(cast.seed);
        if cast.rewind_ns != 0 {
            query = query.rewind(Duration::from_nanos(cast.rewind_ns));
        }
        if let Some(layers) = any_of {
            query = query.any_of(Layers::from_bits(layers));
        }
        if let Some((except, groups)) = extras.of(index, cast)? {
            query = query.except(except).groups(groups);
        }
        match optional_body(&self.crowd, "the caster", cast.caster)? {
            Some(caster) => query = query.caster(caster),
            None => self.crowd.check(&query)?,
        }
        Ok(query)
    }
}

#[inline(always)]
fn scaled(query: Query<'_>, scale: f32) -> Result<Query<'_>> {
    Ok(if scale == 0.0 { query } else { query.scale(scale)? })
}

/// The same allocation, empty and free of its borrows: collecting happens in place.
fn recycled(mut queries: Vec<Query<'_>>) -> Vec<Query<'static>> {
    queries.clear();
    queries.into_iter().map(|_| unreachable!("it is empty")).collect()
}
