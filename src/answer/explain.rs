//! Explaining one body of one query.

use crate::{Crowd, Error, Handle, Hits, Query, Verdict, search};

impl Crowd {
    /// Checks that a query can be answered as it is meant. The calls that ask cannot fail: one that
    /// would not pass here hits nobody.
    ///
    /// # Errors
    /// [`Error::NoCaster`] if a filter on groups has neither a caster nor [groups](Query::groups)
    /// to compare with, or [`Error::NoSuchBody`] if that caster is gone.
    pub fn check(&self, query: &Query) -> Result<(), Error> {
        match (query.lacks_groups(self.view()), query.cast.caster) {
            (false, _) => Ok(()),
            (true, None) => Err(Error::NoCaster),
            (true, Some(_)) => Err(Error::NoSuchBody),
        }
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
        let view = self.view_back(query.lag);
        let Some(slot) = view.slot(body) else { return Verdict::Gone };
        let selects = query.targeting.selects();
        // First, since a hop gets to bodies that are too far or too high for the cast itself.
        if selects && self.hits(query, &mut Hits::new()).iter().any(|hit| hit.handle == body) {
            return Verdict::Hit;
        }
        search::objection(view, query, slot)
            .or_else(|| search::out_of_reach(view, query, slot))
            .unwrap_or(if selects { Verdict::BeyondCap } else { Verdict::Hit })
    }
}
