//! No index: a loop over an array of structs, with early exits.

use super::area::{Area, Circle, Region};
use super::arithmetic::is_finite;
use super::collect::Collector;
use super::disc::{Disc, discs_of};
use super::store::Store;
use super::template::{Placed, Template};
use crate::engine::Scanner;
use hitmask_scenes::{Body, Move, Point, Scan};
use std::hint::black_box;

struct Entity {
    position: Point,
    radius: f32,
    layers: u32,
}

/// Which exit comes first: the layer is the cheaper, the range the easier to predict.
#[derive(Clone, Copy)]
pub enum FirstExit {
    Range,
    Layer,
}

pub struct Naive {
    entities: Vec<Entity>,
    first_exit: FirstExit,
}

impl Naive {
    pub fn new(bodies: &[Body], first_exit: FirstExit) -> Self {
        let entity = |body: &Body| Entity {
            position: body.position,
            radius: body.radius,
            layers: body.layers.try_into().expect("at most 32 layers"),
        };
        Self { entities: bodies.iter().map(entity).collect(), first_exit }
    }

    #[inline(always)]
    fn offer_if(&self, collector: &mut impl Collector, passes: impl Fn(&Entity) -> bool) {
        for (body, entity) in self.entities.iter().enumerate() {
            if passes(entity) {
                collector.offer(Disc {
                    position: entity.position,
                    radius: entity.radius,
                    body: body as u32,
                });
            }
        }
    }
}

impl Store for Naive {
    fn update(&mut self, walks: &[Move], jumps: &[Move]) {
        for moves in [walks, jumps] {
            for step in moves.iter().filter(|step| is_finite(step.position)) {
                self.entities[step.body as usize].position = step.position;
            }
        }
    }

    #[inline(always)]
    fn search(&mut self, region: &impl Region, layers: u64, collector: &mut impl Collector) {
        let range = region.enclosure();
        let in_range = |entity: &Entity| range.touches(entity.position, entity.radius);
        let in_layer = |entity: &Entity| u64::from(entity.layers) & layers != 0;
        // `black_box` keeps the compiler from hoisting the cheaper exit to the front.
        match self.first_exit {
            FirstExit::Range => {
                self.offer_if(collector, |entity| in_range(entity) && in_layer(black_box(entity)))
            }
            FirstExit::Layer => {
                self.offer_if(collector, |entity| in_layer(entity) && in_range(entity))
            }
        }
    }
}

/// The same loop in a scan scene: a range check around the caster, and then the shape.
pub struct NaiveScan {
    template: Template,
    range: Circle,
    facing: Point,
    discs: Vec<Disc>,
    ids: Vec<u64>,
    /// The hits as bits in bytes: with words, each hit would wait for the store of the one before.
    mask: Vec<u8>,
}

impl NaiveScan {
    pub fn new(scan: &Scan) -> Self {
        Self {
            template: Template::new(&scan.shape),
            range: Circle { centre: scan.position, radius: scan.shape.reach() },
            facing: scan.facing,
            discs: discs_of(&scan.bodies).collect(),
            ids: scan.bodies.iter().map(|body| body.id).collect(),
            mask: vec![0; scan.bodies.len().div_ceil(8)],
        }
    }
}

#[inline(never)]
fn mark(mask: &mut [u8], discs: &[Disc], is_hit: impl Fn(Point, f32) -> bool) {
    mask.fill(0);
    for (bit, disc) in discs.iter().enumerate() {
        if is_hit(disc.position, disc.radius) {
            mask[bit / 8] |= 1 << (bit % 8);
        }
    }
}

impl Scanner for NaiveScan {
    fn scan(&mut self) {
        let (mask, discs, range) = (&mut self.mask, &self.discs, self.range);
        match self.template.place(range.centre, self.facing) {
            Placed::Circle(circle) => mark(mask, discs, move |at, r| circle.touches(at, r)),
            Placed::Sector(sector) => mark(mask, discs, move |at, r| {
                range.touches(at, r)
                    && matches!(sector.within_angle_or_on_edge(at, r), (true, _) | (_, true))
            }),
            Placed::Rect(rect) => {
                mark(mask, discs, move |at, r| range.touches(at, r) && rect.touches(at, r))
            }
            Placed::Polygon(polygon) => mark(mask, discs, move |at, r| polygon.touches(at, r)),
        }
    }

    fn report(&self) -> Option<Vec<u64>> {
        let bits = (0..self.ids.len()).filter(|bit| self.mask[bit / 8] >> (bit % 8) & 1 == 1);
        Some(bits.map(|bit| self.ids[bit]).collect())
    }
}
