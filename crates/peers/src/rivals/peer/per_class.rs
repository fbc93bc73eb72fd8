//! Makes a [`Store`] of an [`Index`]: one for each class of bodies.

use super::index::Index;
use crate::rivals::area::{Circle, Region};
use crate::rivals::arithmetic::{is_finite, squared_distance};
use crate::rivals::collect::{Collector, Ranked};
use crate::rivals::disc::{Disc, discs_of};
use crate::rivals::store::{Classes, Store, each_bit};
use hitmask_scenes::{Body, Move, Point};

/// Up to this many bodies are quicker to test than to index.
const SHORT_LIST: usize = 16;

/// The bodies of one class.
struct ClassIndex<I> {
    discs: Vec<Disc>,
    index: Option<I>,
    /// With a skin: the position at which the index has each disc.
    reported: Vec<Point>,
    /// How far a query must reach beyond its region.
    margin: f32,
    changed: bool,
}

pub struct Peer<I> {
    class_indexes: Vec<ClassIndex<I>>,
    /// Each body's class, and its place within that.
    addresses: Vec<[u32; 2]>,
    /// If not 0, the index is updated only once a body has moved this far.
    skin: f32,
    neighbours: Vec<Ranked>,
}

impl<I: Index> Peer<I> {
    pub fn new(bodies: &[Body], mut classes: Classes, settings: I::Settings, skin: f32) -> Self {
        if I::HOLDS_BOXES {
            classes.ordinary_radius = f32::INFINITY;
        }
        let mut members = vec![Vec::new(); classes.count()];
        let address = |(body, disc)| {
            let class = classes.of(body);
            members[class].push(disc);
            [class as u32, members[class].len() as u32 - 1]
        };
        let addresses = bodies.iter().zip(discs_of(bodies)).map(address).collect();
        let class_index = |(class, discs): (usize, Vec<Disc>)| {
            let greatest_radius = discs.iter().map(|disc| disc.radius).fold(0.0, f32::max);
            ClassIndex {
                index: (discs.len() > SHORT_LIST)
                    .then(|| I::build(settings, &discs, class % 2 == 1)),
                reported: discs.iter().map(|disc| disc.position).collect(),
                margin: if I::HOLDS_BOXES { skin } else { skin + greatest_radius },
                changed: false,
                discs,
            }
        };
        let class_indexes = members.into_iter().enumerate().map(class_index).collect();
        Self { class_indexes, addresses, skin, neighbours: Vec::new() }
    }

    #[inline(always)]
    fn write(&mut self, moves: &[Move], tell: impl Fn(&mut I, u32, Point, &Disc)) {
        let (class_indexes, addresses, skin) =
            (&mut self.class_indexes[..], &self.addresses[..], self.skin);
        for step in moves.iter().filter(|step| is_finite(step.position)) {
            let [class_index, place] = addresses[step.body as usize];
            let class_index = &mut class_indexes[class_index as usize];
            let disc = &mut class_index.discs[place as usize];
            let mut from = disc.position;
            disc.position = step.position;
            if skin > 0.0 {
                let reported = &mut class_index.reported[place as usize];
                if squared_distance(*reported, step.position) <= skin * skin {
                    continue;
                }
                from = std::mem::replace(reported, step.position);
            }
            class_index.changed = true;
            if let Some(index) = class_index.index.as_mut().filter(|index| !index.rebuilds()) {
                tell(index, place, from, disc);
            }
        }
    }
}

impl<I: Index> Store for Peer<I> {
    fn update(&mut self, walks: &[Move], jumps: &[Move]) {
        self.write(walks, I::walk);
        self.write(jumps, I::jump);
        for class_index in self.class_indexes.iter_mut().filter(|class_index| class_index.changed) {
            class_index.changed = false;
            let Some(index) = &mut class_index.index else {
                continue;
            };
            index.commit(&class_index.discs);
            if self.skin > 0.0 && index.rebuilds() {
                class_index.reported.clear();
                class_index.reported.extend(class_index.discs.iter().map(|disc| disc.position));
            }
        }
    }

    #[inline(always)]
    fn search(&mut self, region: &impl Region, layers: u64, collector: &mut impl Collector) {
        for layer in each_bit(layers) {
            for ClassIndex { discs, index, margin, .. } in &mut self.class_indexes[2 * layer..][..2]
            {
                let discs = &discs[..];
                let Some(index) = index else {
                    discs.iter().for_each(|&disc| collector.offer(disc));
                    continue;
                };
                if let Some((circle, count)) = collector.only_nearest()
                    && self.skin == 0.0
                    && settles_nearest(index, circle, count, *margin, &mut self.neighbours)
                {
                    self.neighbours
                        .iter()
                        .for_each(|&(_, place)| collector.offer(discs[place as usize]));
                } else {
                    index.visit(
                        region,
                        *margin,
                        #[inline(always)]
                        |place| collector.offer(discs[place as usize]),
                    );
                }
            }
        }
    }
}

/// Asks the index's own nearest-n query, and says whether `found` then holds all who matter.
///
/// The index knows neither radii nor ids. So it is asked for one more than `count`, which shows
/// that the last place is not tied; and that place must be in the circle, so as surely to be hit.
#[inline]
fn settles_nearest(
    index: &impl Index,
    circle: Circle,
    count: usize,
    margin: f32,
    found: &mut Vec<Ranked>,
) -> bool {
    found.clear();
    let grown = Circle { radius: circle.radius + margin, ..circle };
    index.nearest(grown, count + 1, found)
        && found.get(count).is_none_or(|&(next, _)| {
            let (last, _) = found[count - 1];
            last < next && last <= circle.radius * circle.radius
        })
}
