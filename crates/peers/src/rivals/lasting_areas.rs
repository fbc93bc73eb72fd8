//! Lasting areas as a server writes them: each asks the index at every tick, and compares the
//! answer with its previous one.

use super::area::Circle;
use super::arithmetic::is_finite;
use super::attributes::{Attributes, Filter};
use super::changes::Changes;
use super::members::{Crossings, MemberBits, MemberLists};
use super::store::{Layers, Store, touching};
use hitmask_scenes::{Area, Point, Simulation};

pub struct LastingAreas {
    areas: Vec<Area>,
    /// How many of the first areas keep a bitmask. The others keep a list.
    bitmasks: usize,
    bits: MemberBits,
    lists: MemberLists,
    /// By the carrier's number, and then one place that all other bodies write to.
    centres: Vec<Point>,
    /// The ids at the last tick, under which bodies leave.
    last_ids: Vec<u64>,
    /// The numbers that have passed to a successor in this tick.
    respawned: Vec<u32>,
    touched: Vec<u32>,
    /// This tick's entries and exits, each as its [`crossing`](crate::engine::crossing) and the
    /// body's id.
    pub crossings: Vec<(usize, u64)>,
}

impl LastingAreas {
    pub fn new(start: &Simulation, bitmasks: usize) -> Option<Self> {
        let (areas, bodies) = (start.areas(), start.bodies());
        let carriers = bodies.iter().take(areas.len());
        (!areas.is_empty()).then(|| Self {
            areas: areas.to_vec(),
            bitmasks,
            bits: MemberBits::new(bitmasks, bodies.len()),
            lists: MemberLists::new(areas.len(), bodies.len()),
            centres: carriers.map(|body| body.position).chain([[0.0; 2]]).collect(),
            last_ids: bodies.iter().map(|body| body.id).collect(),
            respawned: Vec::new(),
            touched: vec![0; bodies.len() + 1],
            crossings: Vec::new(),
        })
    }

    pub fn follow(&mut self, changes: &Changes) {
        let spare = self.centres.len() - 1;
        for moves in [&changes.walks, &changes.jumps] {
            for step in moves.iter().filter(|step| is_finite(step.position)) {
                self.centres[spare.min(step.body as usize)] = step.position;
            }
        }
        self.respawned.extend(changes.jumps.iter().map(|jump| jump.body));
    }

    /// Fills `crossings`.
    #[inline(never)]
    pub fn test(
        &mut self,
        store: &mut impl Store,
        layers: Layers,
        attributes: &Attributes,
        ids: &[u64],
    ) {
        self.crossings.clear();
        self.mark_respawned(true);
        for (number, area) in self.areas.iter().enumerate() {
            let circle = Circle { centre: self.centres[area.carrier as usize], radius: area.range };
            let filter = Filter::of_area(area);
            let touched =
                touching(store, circle, attributes.stored_in(filter, layers), &mut self.touched);
            let admits = |body| attributes.admits(filter, body);
            let (last_ids, list) = (&self.last_ids[..], &mut self.crossings);
            let crossings = Crossings { area: number, ids, last_ids, list };
            if number < self.bitmasks {
                self.bits.update(area.carrier, touched, admits, crossings);
            } else {
                self.lists.update(area.carrier, touched, admits, crossings);
            }
        }
        self.mark_respawned(false);
        self.respawned.drain(..).for_each(|body| self.last_ids[body as usize] = ids[body as usize]);
    }

    fn mark_respawned(&mut self, is_respawned: bool) {
        for &body in &self.respawned {
            self.bits.mark_respawned(body, is_respawned);
            self.lists.mark_respawned(body, is_respawned);
        }
    }
}
