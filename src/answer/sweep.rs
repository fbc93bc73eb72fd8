//! Shape casts: which bodies a moving shape touches, and when it first does.

use crate::geometry::sweep::{Leg, SizeChange};
use crate::query::Rules;
use crate::search::{self, Filters, Probe, Rank, Search};
use crate::sort::SortOrder;
use crate::walls::Segment;
use crate::{Crowd, Error, Hit, Query, Verdict, error};
use std::fmt;
use std::ops::Deref;

/// A query whose shape moves during one tick. It touches everything on its way, however fast it
/// goes, and bodies that [walk](Crowd::walk) are where their walk has got to.
///
/// Unless it [ignores walls](crate::Targeting::walls_block), it stops where its origin meets one. If it is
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
    size_change: SizeChange,
}

impl<'a> Query<'a> {
    /// The shape travels `range` along its facing.
    ///
    /// # Errors
    /// [`Error::Value`] for a bad range, and [`Error::Conflict`] for a chain.
    pub fn travelling(self, range: f32) -> Result<Sweep<'a>, Error> {
        self.sweep(range, SizeChange::Rigid)
    }

    /// A circle travels `range` along its facing, and its radius goes evenly to `end_radius`.
    ///
    /// # Errors
    /// Those of [`travelling`](Self::travelling), and [`Error::Conflict`] for another shape.
    pub fn widening(self, range: f32, end_radius: f32) -> Result<Sweep<'a>, Error> {
        self.sweep(range, SizeChange::widening(self.shape, end_radius)?)
    }

    /// The front of a circle, ring or sector runs from its inner radius out to its radius. Only
    /// what the front touches is hit.
    ///
    /// # Errors
    /// [`Error::Conflict`] for another shape, or for a chain.
    pub fn expanding(self) -> Result<Sweep<'a>, Error> {
        self.sweep(0.0, SizeChange::expanding(self.shape)?)
    }

    fn sweep(self, range: f32, size_change: SizeChange) -> Result<Sweep<'a>, Error> {
        if self.targeting.hops > 0 {
            return Err(Error::Conflict {
                name: "hops",
                needs: "a still query or a cast in flight",
            });
        }
        if self.rules.is_some_and(Rules::puts_target_first) {
            return Err(Error::Conflict { name: "hits_target", needs: "a still shape" });
        }
        Ok(Sweep { query: self, range: error::size("range", range)?, size_change })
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
    /// The bits of each contact's progress, and its body's rank.
    ranks: Vec<(u32, Rank)>,
    order: SortOrder,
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
        let Sweep { range, size_change, .. } = *sweep;
        let query = &self.with_query(&sweep.query, |query| *query);
        let Contacts { contacts, search, ranks, order } = contacts;
        let view = self.view_for(query);
        let mut leg =
            Leg::new(query.shape, &query.placement, [[0.0; 2], [range, 0.0]], size_change);
        let point =
            |progress: f32| query.placement.in_world([f64::from(range) * f64::from(progress), 0.0]);
        let elevation = query.eye_level(self);
        let layers = query.targeting.get_wall_layers();
        let path = Some(Segment::new([point(0.0), point(1.0)], [elevation; 2], layers));
        let path = path.filter(|_| query.targeting.walls_block && !self.walls.is_empty());
        if let Some(wall) = path.and_then(|path| view.walls().ray_cast(&path, [0.0, 1.0])) {
            leg.window[1] = wall.fraction as f32;
            leg.walked[1] = wall.fraction as f32;
        }
        // Once a tick has ended, its walks are over.
        let bodies_stand = !view.is_present() || self.previous.has_tick_ended;
        if bodies_stand {
            leg.walked = [view.fraction; 2];
        }
        search.fast_movers.load(view);
        search.found.clear();
        let near = search.probe(view, Probe::of(&leg, query));
        let position = |progress: f32| match path {
            Some(path) => view.walls().back_off_walls(&path, 0.0, progress.into()),
            None => point(progress),
        };
        let check_at = |slot: u32, progress: f32, check: fn(_, &Query, _) -> Option<Verdict>| {
            let moved = Query { placement: query.placement.moved_to(position(progress)), ..*query };
            let moment = if bodies_stand { view } else { view.at_fraction(progress) };
            check(moment, &moved, slot)
        };
        // A body that is hidden at first contact gets one more sight test, at the closest approach.
        let second_look = |slot: u32| {
            let nearest = search::nearest_progress(view, &leg, slot).unwrap_or(leg.window[1]);
            let is_touched = search::touches_at(view, query.targeting.hit_by, &leg, slot, nearest);
            (is_touched && check_at(slot, nearest, search::failed_sight).is_none())
                .then_some(nearest)
        };
        ranks.clear();
        let all_filters = Filters::of(view, query);
        let filters = all_filters & Filters::POSITION_INDEPENDENT;
        search.contacts(view, (query, filters), &leg, near, &mut |slot, first| {
            let failed = || check_at(slot, first, search::failed_position_filter);
            let progress = match (filters != all_filters).then(failed).flatten() {
                None => Some(first),
                Some(Verdict::Hidden { .. }) if range > 0.0 => {
                    second_look(slot).filter(|&nearest| nearest > first)
                }
                Some(_) => None,
            };
            // Progress is never negative, so it orders like its bits.
            if let Some(progress) = progress {
                ranks.push((progress.to_bits(), Rank::of(view, query, slot)));
            }
        });
        let key = |&(bits, rank): &(u32, Rank)| u64::from(bits) << 32 | rank.key >> 32;
        let contact = |(bits, Rank { slot, .. }): (u32, Rank)| {
            let body = self.bodies.hits[slot as usize];
            let progress = f32::from_bits(bits);
            Contact { body, progress, position: position(progress) }
        };
        contacts.clear();
        contacts.extend(order.of(ranks, key, Ord::cmp).map(|at| contact(ranks[at])));
        let slots = contacts.iter().map(|contact| contact.body.handle.slot() as u32);
        contacts.truncate(query.within_cap(view, slots).0);
        contacts
    }
}
