//! Sweeps as queries in their own right: whom does a shape touch on its way, and when first?

use crate::geometry::sweep::{Course, Leg};
use crate::search::{Probe, Rank, Rules, Search, obstacle};
use crate::walls::Segment;
use crate::{Crowd, Error, Hit, Query, error};
use std::fmt;
use std::ops::Deref;

/// A query whose shape moves during one tick. It touches everything on its way, however fast it
/// goes, and bodies that [walk](Crowd::walk) are where their walk has got to.
///
/// If [walls block](crate::Targeting::walls_block) it, it stops where its origin meets one. If it is
/// [rewound](Query::rewind), the bodies stand where they were.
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
        if self.targeting.hops > 0 {
            return Err(Error::Conflict {
                name: "hops",
                needs: "a still query or a cast in flight",
            });
        }
        Ok(Sweep { query: self, range: error::size("range", range)?, course })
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
    search: Search,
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
        let (Contacts { contacts, search, ranks }, view) = (contacts, self.view_back(query.lag));
        let mut leg = Leg::new(query.shape, &query.placement, [[0.0; 2], [range, 0.0]], course);
        let point =
            |progress: f32| query.placement.in_world([f64::from(range) * f64::from(progress), 0.0]);
        let (elevation, layers) = (query.placement.elevation, query.targeting.get_wall_layers());
        let way = Some(Segment::new([point(0.0), point(1.0)], [elevation; 2], layers));
        let way = way.filter(|_| query.targeting.walls_block);
        if let Some(wall) = way.and_then(|way| self.walls.first_meeting(self.cpu, &way, [0.0, 1.0]))
        {
            (leg.window[1], leg.walked[1]) = (wall.share as f32, wall.share as f32);
        }
        if view.frame > 0 {
            leg.walked = [view.share; 2];
        }
        search.expect_probes(view);
        let near = search.probe(view, Probe::of(&leg, query));
        ranks.clear();
        // Progress is never negative, so its bits order as it does.
        let rules = Rules::of(query) & Rules::OF_THE_BODY;
        search.contacts(view, (query, rules), &leg, near, &mut |slot, progress| {
            ranks.push((progress.to_bits(), Rank::of(view, query, slot)));
        });
        ranks.sort_unstable();

        let contact = |&(bits, Rank { slot, .. }): &(u32, Rank)| {
            let progress = f32::from_bits(bits);
            let position = match way {
                Some(way) => self.walls.short_of_walls(self.cpu, &way, 0.0, progress.into()),
                None => point(progress),
            };
            let then = if view.frame > 0 { view } else { view.at_share(progress) };
            let from_there = Query { placement: query.placement.moved_to(position), ..*query };
            let body = self.bodies.hits[slot as usize];
            obstacle(then, &from_there, slot).is_none().then_some(Contact {
                body,
                progress,
                position,
            })
        };
        contacts.clear();
        contacts.extend(ranks.iter().filter_map(contact).take(query.targeting.cap()));
        contacts
    }
}
