//! Explaining one body of one query.

use crate::time::Rewind;
use crate::{Crowd, Error, Handle, Hits, Query, Verdict, search};

impl Crowd {
    /// Checks that a query can be answered as it is meant. The calls that ask cannot fail, so in a
    /// debug build they assert this, but for a caster that is gone.
    ///
    /// # Errors
    /// [`Error::NoCaster`] if a filter on groups has neither a caster nor [groups](Query::groups)
    /// to compare with, or [`Error::NoSuchBody`] if that caster has been gone for more than a tick;
    /// [`Error::NoHistory`]; and [`Error::TooMany`] past [`limits::FILTERS`](crate::limits::FILTERS).
    #[inline]
    pub fn check(&self, query: &Query) -> Result<(), Error> {
        query.check_filters()?;
        if query.rewind != Rewind::NONE && self.history.is_none() {
            return Err(Error::NoHistory);
        }
        if query.targeting.looks_from_caster() && query.caster.is_none() {
            return Err(Error::NoCaster);
        }
        match (query.lacks_groups(self.view()), query.caster) {
            (false, _) => Ok(()),
            (true, None) => Err(Error::NoCaster),
            (true, Some(_)) => Err(Error::NoSuchBody),
        }
    }

    /// Panics on an error that is a bug in the caller. A missing caster is not: it may die at any
    /// time.
    pub(crate) fn assert_answerable(&self, query: &Query) {
        if let Err(error) = self.check(query) {
            assert!(error == Error::NoSuchBody, "the query cannot be answered: {error}");
        }
    }

    /// Calls `ask` with the query, turned to its caster's facing if it has no direction of its own.
    #[inline(always)]
    pub(super) fn with_query<'q, T>(
        &self,
        query: &Query<'q>,
        ask: impl FnOnce(&Query<'q>) -> T,
    ) -> T {
        if cfg!(debug_assertions) {
            self.assert_answerable(query);
        }
        let turned;
        ask(if query.faces_as_caster {
            turned = query.turned_as_caster(self);
            &turned
        } else {
            query
        })
    }

    /// Why [`hits`](Self::hits) has this body or not. It is meant for logs and tools, and may
    /// allocate. For a cast in flight, see [`Flights::explain`](crate::Flights::explain).
    ///
    /// ```
    /// # use hitmask::{Body, Crowd, Shape};
    /// let mut crowd = Crowd::new();
    /// let wolf = crowd.insert(Body::new(1, [6.0, 0.0]).radius(0.75))?;
    /// let verdict = crowd.explain(&Shape::circle(5.0)?.at([0.0, 0.0])?, wolf);
    /// assert_eq!(verdict.to_string(), "outside by 0.25");
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn explain(&self, query: &Query, body: Handle) -> Verdict {
        let query = &query.turned_as_caster(self);
        let view = self.view_for(query);
        let Some(slot) = view.slot(body) else { return Verdict::Gone };
        let selects = query.targeting.selects();
        // Check for a hit first, since a hop reaches bodies that are too far or too high for the
        // shape.
        if selects
            && (!query.lacks_groups(view) || query.caster.is_some())
            && self.hits(query, &mut Hits::new()).iter().any(|hit| hit.handle == body)
        {
            return Verdict::Hit;
        }
        search::failed_body_filter(view, query, slot)
            .or_else(|| search::out_of_reach(view, query, slot))
            .unwrap_or(if selects { Verdict::BeyondCap } else { Verdict::Hit })
    }
}
