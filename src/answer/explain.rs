//! Explaining one body of one query.

use crate::crowd::View;
use crate::{Crowd, Handle, Hits, Query, Verdict, reference, search};

impl Crowd {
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
        let Ok(slot) = self.bodies.slot(body) else { return Verdict::Gone };
        let (view, slot) = (self.view(), slot as u32);
        if let Some(objection) = search::objection(view, query, slot) {
            return objection;
        }
        let outside = outside(view, query, slot);
        if !query.targeting.selects() {
            return outside.unwrap_or(Verdict::Hit);
        }
        if self.hits(query, &mut Hits::new()).iter().any(|hit| hit.handle == body) {
            return Verdict::Hit;
        }
        outside.unwrap_or(Verdict::BeyondCap)
    }
}

/// How far the shape misses a body, if it does.
pub(crate) fn outside(view: View, query: &Query, slot: u32) -> Option<Verdict> {
    (!search::touches(view, query, slot)).then(|| {
        let radius = view.radius(slot) * query.targeting.radius_share();
        let gap = reference::gap(query.shape, &query.placement, view.position(slot), radius);
        Verdict::Outside { by: gap.max(0.0) as f32 }
    })
}
