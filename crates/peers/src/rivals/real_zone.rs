//! Makes an [`Engine`] of a [`Store`], for a real zone.
//!
//! The store knows at most the factions. Those that touch a shape are filtered afterwards, so a
//! change of flags is one write, and a cap is a partial sort.

use super::area::{Area, Region};
use super::changes::Changes;
use super::collect::{Keyed, Screened, keep_if};
use super::firing_range::FiringRange;
use super::hit_list::HitList;
use super::store::{Classes, Layers, Store, touching};
use super::template::{Placed, Skill};
use crate::engine::{Engine, with_cast};
use crate::guns::InSalvos;
use hitmask_scenes::{Armies, Body, Cast, FlagChange, Frame, Shot, Simulation};

pub struct RealZoneRival<S> {
    store: S,
    layers: Layers,
    /// By the body's number.
    ids: Vec<u64>,
    body_layers: Vec<u64>,
    hits: HitList,
    keys: Vec<u64>,
    range: Option<FiringRange<InSalvos>>,
}

pub struct Input<'s> {
    skills: &'s [Skill],
    changes: Changes,
    flag_changes: Vec<FlagChange>,
    casts: Vec<Cast>,
    shots: Vec<Shot>,
}

#[derive(Clone, Copy)]
struct Filter {
    any_of: u64,
    none_of: u64,
    /// No body's number, if there is no caster.
    caster: u32,
}

impl Filter {
    #[inline(always)]
    fn new(any_of: u64, none_of: u64, caster: Option<u32>) -> Self {
        Self { any_of, none_of, caster: caster.unwrap_or(u32::MAX) }
    }

    #[inline(always)]
    fn admits(self, body: u32, body_layers: &[u64]) -> bool {
        let layers = body_layers[body as usize];
        (layers & self.any_of != 0) & (layers & self.none_of == 0) & (body != self.caster)
    }

    /// The layers to ask a store for.
    #[inline(always)]
    fn stored_in(self, layers: Layers, body_layers: &[u64]) -> u64 {
        match (layers, self.any_of & Armies::FACTION_LAYERS) {
            (Layers::Together, _) => 1,
            // It asks for the caster's guild, which lies within the caster's faction.
            (Layers::Apart, 0) => body_layers[self.caster as usize] & Armies::FACTION_LAYERS,
            (Layers::Apart, factions) => factions,
        }
    }
}

impl<S: Store> RealZoneRival<S> {
    pub fn new(
        start: &Simulation,
        layers: Layers,
        store: impl FnOnce(&[Body], Classes) -> S,
    ) -> Self {
        Self {
            store: layers.fill(start, store),
            layers,
            ids: start.bodies().iter().map(|body| body.id).collect(),
            body_layers: start.bodies().iter().map(|body| body.layers).collect(),
            hits: HitList::default(),
            keys: vec![0; start.bodies().len() + 1],
            range: FiringRange::new(start),
        }
    }

    /// Writes the cast's hits from `start` on, and says how many there are.
    // Not inlined, so that each shape's loops have the registers to themselves.
    #[inline(never)]
    fn answer(&mut self, area: impl Area, cast: &Cast, cap: Option<usize>, start: usize) -> usize {
        let filter = Filter::new(cast.any_of, cast.none_of, cast.caster);
        let layers = filter.stored_in(self.layers, &self.body_layers);
        let admits = |body| filter.admits(body, &self.body_layers);
        let room = &mut self.hits.bodies[start..];
        let Some(cap) = cap else {
            return keep_if(touching(&mut self.store, area, layers, room), admits);
        };
        let mut touched = Keyed { area, origin: cast.position, room: &mut self.keys, kept: 0 };
        self.store.search(&area, layers, &mut touched);
        let admitted = keep_if(&mut touched.room[..touched.kept], |key| admits(key as u32));
        let nearest = sort_least(&mut touched.room[..admitted], cap);
        room.iter_mut().zip(nearest).for_each(|(hit, &key)| *hit = key as u32);
        nearest.len()
    }

    #[inline(never)]
    fn fly(&mut self, shots: &[Shot]) {
        let Some(range) = &mut self.range else { return };
        range.fly(shots, &mut self.hits, |shot, collector| {
            let (sweep, filter) = (collector.sweep, Filter::new(shot.any_of, shot.none_of, None));
            let admits = |body| filter.admits(body, &self.body_layers);
            let mut near = Screened { circle: sweep.enclosure(), admits, collector };
            self.store.search(&sweep, filter.stored_in(self.layers, &self.body_layers), &mut near);
            near.collector
        });
    }
}

/// At most `cap` of the least keys, in order.
#[inline]
fn sort_least(keys: &mut [u64], cap: usize) -> &[u64] {
    let count = cap.min(keys.len());
    if count < keys.len() {
        keys.select_nth_unstable(count - 1);
    }
    keys[..count].sort_unstable();
    &keys[..count]
}

impl<S: Store> Engine for RealZoneRival<S> {
    type Skills = Vec<Skill>;
    type Input<'s> = Input<'s>;

    fn load_skills(start: &Simulation) -> Vec<Skill> {
        start.skills().iter().map(Skill::new).collect()
    }

    fn prepare<'s>(&self, skills: &'s Vec<Skill>, frame: &Frame) -> Input<'s> {
        Input {
            skills,
            changes: Changes::new(frame),
            flag_changes: frame.flag_changes.clone(),
            casts: frame.casts.clone(),
            shots: frame.shots.clone(),
        }
    }

    fn upkeep(&mut self, input: &Input) {
        input.changes.apply(&mut self.store, &mut self.ids);
        for change in &input.flag_changes {
            self.body_layers[change.body as usize] = change.layers;
        }
        if let Some(range) = &mut self.range {
            range.remember(&input.changes);
        }
    }

    fn query(&mut self, input: &Input) -> u64 {
        let mut end = 0;
        self.hits.clear();
        for cast in &input.casts {
            let Skill { ref template, max_targets: cap, .. } = input.skills[cast.skill];
            self.hits.make_room(end + self.ids.len());
            end += match template.place(cast.position, cast.facing) {
                Placed::Circle(circle) => self.answer(circle, cast, cap, end),
                Placed::Sector(sector) => self.answer(sector, cast, cap, end),
                Placed::Rect(rect) => self.answer(rect, cast, cap, end),
                Placed::Polygon(polygon) => self.answer(polygon, cast, cap, end),
            };
            self.hits.boundaries.push(end);
        }
        self.fly(&input.shots);
        let mut checksum = 0_u64;
        self.hits.for_each(|cast, bodies| {
            let ids = bodies.iter().map(|&body| self.ids[body as usize]);
            checksum = checksum.wrapping_add(with_cast(cast, ids.fold(0, u64::wrapping_add)));
        });
        checksum
    }

    fn report(&mut self, _: &Input, hit: &mut dyn FnMut(usize, u64)) {
        self.hits.report(&self.ids, hit);
    }
}
