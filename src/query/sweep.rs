//! Sweeps as queries in their own right: whom does a shape touch on its way, and when first?

use super::{Course, Job, Probes, Query, Rank, Tracks};
use crate::{Crowd, Error, Hit, Shape, error};
use std::fmt;
use std::ops::Deref;

/// A query whose shape moves during one tick. It touches everything on its way, however fast it
/// goes, and bodies that [walk](Crowd::walk) are where their walk has got to.
///
/// For motion over several ticks, see [`Flights`](crate::Flights).
///
/// ```
/// use hitmask::{Body, Contacts, Crowd, Shape};
///
/// let mut crowd = Crowd::new();
/// crowd.insert(Body::new(1, [51.0, 0.0]).radius(0.5))?;
/// let bullet = Shape::circle(0.5)?;
/// let shot = bullet.at([0.0, 0.0])?.travelling(100.0)?;
/// let mut contacts = Contacts::new();
/// assert!((crowd.sweep(&shot, &mut contacts)[0].progress - 0.5).abs() < 1e-5);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sweep<'a> {
    query: Query<'a>,
    range: f32,
    course: Course,
}

impl<'a> Query<'a> {
    /// The shape travels `range` along its facing.
    ///
    /// # Errors
    /// [`Error::Value`] for a bad range, and [`Error::Conflict`] for a chain.
    pub fn travelling(self, range: f32) -> Result<Sweep<'a>, Error> {
        self.sweep(range, Course::Rigid)
    }

    /// A circle travels `range` along its facing, and its radius goes evenly to `end_radius`.
    ///
    /// # Errors
    /// Those of [`travelling`](Self::travelling), and [`Error::Conflict`] for another shape.
    pub fn widening(self, range: f32, end_radius: f32) -> Result<Sweep<'a>, Error> {
        self.sweep(range, Course::widening(self.shape, end_radius)?)
    }

    /// The front of a circle, ring or sector runs from its inner radius out to its radius. Only
    /// what the front touches is hit.
    ///
    /// # Errors
    /// [`Error::Conflict`] for another shape, or for a chain.
    pub fn expanding(self) -> Result<Sweep<'a>, Error> {
        self.sweep(0.0, Course::expanding(self.shape)?)
    }

    fn sweep(self, range: f32, course: Course) -> Result<Sweep<'a>, Error> {
        if self.rules.targeting.hops > 0 {
            return Err(Error::Conflict {
                name: "hops",
                needs: "a still query or a cast in flight",
            });
        }
        Ok(Sweep { query: self, range: error::size("range", range)?, course })
    }
}

impl Course {
    pub fn widening(shape: &Shape, end_radius: f32) -> Result<Self, Error> {
        let radius = shape
            .circle_radius()
            .ok_or(Error::Conflict { name: "end_radius", needs: "a circle" })?;
        Ok(Self::Widening([radius, error::size("end_radius", end_radius)?]))
    }

    pub fn expanding(shape: &Shape) -> Result<Self, Error> {
        let radii = shape.radii();
        radii
            .map(Self::Expanding)
            .ok_or(Error::Conflict { name: "expand", needs: "a circle, ring or sector" })
    }
}

/// The first contact of a sweep with a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The body.
    pub body: Hit,
    /// How much of the motion, and of the tick, had passed: from 0 to 1.
    pub progress: f32,
    /// Where the shape's origin was.
    pub position: [f32; 2],
}

/// A list of contacts. Keep one and use it again, and sweeps allocate nothing.
#[derive(Clone, Default)]
pub struct Contacts {
    contacts: Vec<Contact>,
    tracks: Tracks,
    probes: Probes,
    ranks: Vec<(u32, Rank)>,
}

impl Contacts {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Deref for Contacts {
    type Target = [Contact];

    fn deref(&self) -> &[Contact] {
        &self.contacts
    }
}

impl<'a> IntoIterator for &'a Contacts {
    type Item = &'a Contact;
    type IntoIter = std::slice::Iter<'a, Contact>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for Contacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.contacts.fmt(f)
    }
}

impl Crowd {
    /// Fills `contacts` with the bodies that the sweep touches, and returns them: in order of
    /// contact, then in the query's order, up to its cap.
    pub fn sweep<'c>(&self, sweep: &Sweep, contacts: &'c mut Contacts) -> &'c [Contact] {
        let Sweep { ref query, range, course } = *sweep;
        let Contacts { contacts, tracks, probes, ranks } = contacts;
        let job =
            Job::new(query.shape, &query.placement, &query.rules, [[0.0; 2], [range, 0.0]], course);
        tracks.truncate(0);
        let place = tracks.push();
        tracks.set(place, &job.track(self), job.leg.window);
        ranks.clear();
        probes.run(self, tracks).for_each(|(_, slots)| {
            self.solve(&job, slots, &mut |slot, progress| {
                if !query.excludes(self.bodies.handles[slot as usize]) {
                    // Progress is never negative, so its bits order as it does.
                    ranks.push((
                        progress.to_bits(),
                        query.rules.rank(&self.bodies, &query.placement, slot),
                    ));
                }
            });
        });
        ranks.sort_unstable();
        ranks.truncate(query.rules.targeting.max_targets as usize);

        contacts.clear();
        contacts.extend(ranks.iter().map(|&(bits, rank)| {
            let progress = f32::from_bits(bits);
            let position = query.placement.in_world([f64::from(range) * f64::from(progress), 0.0]);
            Contact { body: self.bodies.hits[rank.slot as usize], progress, position }
        }));
        contacts
    }
}
