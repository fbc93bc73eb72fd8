//! Asking whom an instant skill hits.

use super::Zone;
use super::flights::read_cast;
use crate::codes::Status;
use crate::error::{Error, Result, SkippedRows};
use crate::extras::Extras;
use crate::handles::{handle, optional_body};
use crate::rows::{Cast, CastOptions, Extra, Rewind, Verdict};
use crate::skills::Table;
use crate::{Results, check};
use std::{mem, slice};

impl Zone {
    /// Fills [`Results::hits`] and [`Results::offsets`]. A bad row has no hits.
    pub fn query(&self, casts: &[Cast], extras: &[Extra], results: &mut Results) -> Result {
        results.offsets.clear();
        let table = self.skills.read()?;
        results.extras.read(casts, extras);
        let mut good = mem::take(&mut results.casts);
        let mut skipped = Vec::new();
        // Each offset first counts the good rows before it, and is then mapped to their hits.
        results.offsets.push(0);
        for (index, cast) in casts.iter().enumerate() {
            match self.read_query(&table, &results.extras, index, cast) {
                Ok(cast) => good.push(cast),
                Err(error) => skipped.push((index, error)),
            }
            results.offsets.push(good.len() as u32);
        }
        if let Err(hitmask::Error::Rows(refused)) = self.zone.batch(&good, &mut results.batch) {
            let row_of =
                |index: usize| results.offsets.partition_point(|&it| it as usize <= index) - 1;
            skipped.extend(refused.into_iter().map(|(index, error)| (row_of(index), error.into())));
            skipped.sort_by_key(|&(row, _)| row);
        }
        // `collect` works in place, so this keeps the allocation and drops the lifetime.
        good.clear();
        results.casts = good.into_iter().map(|_| unreachable!("it is empty")).collect();
        if u32::try_from(results.batch.flat().len()).is_err() {
            results.offsets.clear();
            return Err(Error::new(Status::TooMany, "a batch must have fewer than 2^32 hits"));
        }
        let starts = results.batch.offsets();
        results.offsets.iter_mut().for_each(|offset| *offset = starts[*offset as usize] as u32);
        let mut rows = SkippedRows::default();
        skipped.into_iter().for_each(|(row, error)| rows.note(row, error));
        rows.finish()
    }

    /// Fills [`Results::words`] with a bit for each slot.
    pub fn mask(&self, cast: &Cast, extras: &[Extra], results: &mut Results) -> Result {
        results.has_mask = false;
        let table = self.skills.read()?;
        results.extras.read(slice::from_ref(cast), extras);
        self.zone.mask(self.read_query(&table, &results.extras, 0, cast)?, &mut results.mask)?;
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
        self.zone.query(query).map(drop)?;
        let explain =
            |&body: &u64| Ok(Verdict::from_library(self.zone.explain(query, handle(body))?));
        check::answer_each(bodies, verdicts, explain)
    }

    /// Fills [`Results::points`] and [`Results::rings`] with the edge of any skill's shape.
    pub fn outline(&self, cast: &Cast, tolerance: f32, results: &mut Results) -> Result {
        results.set_outline(self.skills.read().and_then(|table| {
            let skill = &table.get(cast.skill)?.skill;
            let CastOptions { mut pose, scale, rewind, .. } =
                cast.options(self.zone.crowd(), skill)?;
            if cast.is_aimed_at_target() {
                pose = pose.toward(self.target_position(cast, rewind)?);
            }
            // An outline is made without the crowd, so the library cannot look at the caster.
            let is_aimed_at_itself =
                pose.get_aim().is_some_and(|(aim, _)| aim == pose.get_position());
            if is_aimed_at_itself && !cast.has_facing() {
                let caster = optional_body(self.zone.crowd(), "the caster", cast.caster)?;
                let caster = caster.and_then(|caster| self.zone.crowd().get(caster));
                pose = caster.map_or(pose, |caster| pose.facing_deg(caster.facing_deg));
            }
            let Some(shape) = skill.shape() else { return Ok(Vec::new()) };
            let query = shape.at(pose)?;
            Ok(scale.map_or(Ok(query), |scale| query.scale(scale))?.outline(tolerance)?)
        }))
    }

    #[inline(always)]
    fn read_query<'a>(
        &self,
        table: &'a Table,
        extras: &'a Extras,
        index: usize,
        row: &Cast,
    ) -> Result<hitmask::Cast<'a>> {
        let skill = &table.get(row.skill)?.skill;
        // A target that gives no direction may be gone.
        let is_target_optional = row.target != 0 && !row.is_aimed_at_target();
        let cast = if is_target_optional {
            read_cast(self.zone.crowd(), skill, &Cast { target: 0, ..*row })?
                .target(handle(row.target))
        } else {
            read_cast(self.zone.crowd(), skill, row)?
        };
        Ok(extras
            .of_cast(index, row)?
            .map_or(cast, |(except, groups)| cast.except(except).groups(groups)))
    }

    /// Where the player saw the target. A target that was added since then is taken at its current
    /// position.
    fn target_position(&self, cast: &Cast, rewind: Option<Rewind>) -> Result<[f32; 2]> {
        let seen = |target| match rewind? {
            Rewind::Lag(lag) => self.zone.crowd().get_rewound(target, lag),
            Rewind::SeenAt(time) => self.zone.crowd().get_seen_at(target, time),
        };
        let target = optional_body(self.zone.crowd(), "the target", cast.target)?;
        let body = target.and_then(|target| seen(target).or_else(|| self.zone.crowd().get(target)));
        Ok(body.ok_or(hitmask::Error::NoSuchBody)?.position)
    }
}
