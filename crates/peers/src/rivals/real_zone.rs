//! Makes an [`Engine`] of a [`Store`], for a real zone.
//!
//! The store knows at most the factions. The bodies that touch a shape are filtered afterwards, so
//! a change of flags is one write, and a cap is a partial sort. Walls come last.

use super::area::{Area, Region};
use super::attributes::{Attributes, Filter};
use super::changes::Changes;
use super::collect::{DistanceKeys, Prefiltered, sort_least};
use super::hit_list::HitList;
use super::lasting_areas::LastingAreas;
use super::projectiles::Projectiles;
use super::sight::SightFilter;
use super::store::{Classes, Layers, Store, touching};
use super::template::{Placed, Skill};
use crate::engine::{Engine, with_cast};
use crate::guns::InSalvos;
use hitmask_scenes::{Body, Cast, FlagChange, Frame, HealthChange, Order, Shot, Simulation};

pub struct RealZoneRival<S> {
    store: S,
    layers: Layers,
    /// By the body's number.
    ids: Vec<u64>,
    attributes: Attributes,
    sight: Option<SightFilter>,
    hits: HitList,
    keys: Vec<u64>,
    projectiles: Option<Projectiles<InSalvos>>,
    guns: usize,
    areas: Option<LastingAreas>,
}

pub struct Input<'s> {
    skills: &'s [Skill],
    changes: Changes,
    flag_changes: Vec<FlagChange>,
    health_changes: Vec<HealthChange>,
    casts: Vec<Cast>,
    shots: Vec<Shot>,
}

impl<S: Store> RealZoneRival<S> {
    /// `bitmasks` is how many of the first areas keep their members as a bitmask.
    pub fn new(
        start: &Simulation,
        layers: Layers,
        bitmasks: usize,
        store: impl FnOnce(&[Body], Classes) -> S,
    ) -> Self {
        Self {
            store: layers.fill(start, store),
            layers,
            ids: start.bodies().iter().map(|body| body.id).collect(),
            attributes: Attributes::new(start.bodies()),
            sight: SightFilter::new(start),
            hits: HitList::default(),
            keys: vec![0; start.bodies().len() + 1],
            projectiles: Projectiles::new(start),
            guns: start.scene().volley.guns,
            areas: LastingAreas::new(start, bitmasks),
        }
    }

    /// Writes the cast's hits from `start` on, and returns their number.
    // Not inlined, so that each shape's loops have the registers to themselves.
    #[inline(never)]
    fn answer(&mut self, area: impl Area, cast: &Cast, skill: &Skill, start: usize) -> usize {
        let Self { store, attributes, sight, keys, .. } = self;
        let filter = Filter::of_cast(cast, skill.audience);
        let layers = attributes.stored_in(filter, self.layers);
        let buffer = &mut self.hits.bodies[start..];
        store.rewind(cast.lag_ms);
        let (admitted, cap) = if let (Some(cap), Order::Nearest) = (skill.max_targets, skill.order)
        {
            let mut touched = DistanceKeys { area, origin: cast.position, buffer: keys, kept: 0 };
            store.search(&area, layers, &mut touched);
            (attributes.keep(filter, &mut touched.buffer[..touched.kept], |key| key as u32), cap)
        } else {
            let admitted =
                attributes.keep(filter, touching(store, area, layers, buffer), |body| body);
            let bodies = &mut buffer[..admitted];
            let Some(cap) = skill.max_targets else {
                return sight.as_mut().map_or(admitted, |it| it.keep_seen(cast.position, bodies));
            };
            keys.iter_mut().zip(bodies).for_each(|(key, body)| *key = attributes.health_key(*body));
            (admitted, cap)
        };
        if let Some(sight) = sight {
            let hits = &mut buffer[..cap.min(admitted)];
            return sight.first_seen(cast.position, &mut keys[..admitted], hits);
        }
        let first = sort_least(&mut keys[..admitted], cap);
        buffer.iter_mut().zip(first).for_each(|(hit, &key)| *hit = key as u32);
        first.len()
    }

    #[inline(never)]
    fn fly(&mut self, shots: &[Shot]) {
        let Some(projectiles) = &mut self.projectiles else { return };
        projectiles.fly(shots, &mut self.hits, |shot, collector| {
            let (sweep, filter) = (collector.sweep, Filter::of_shot(shot));
            let admits = |body| self.attributes.admits(filter, body);
            let mut near = Prefiltered { circle: sweep.enclosure(), admits, collector };
            self.store.search(&sweep, self.attributes.stored_in(filter, self.layers), &mut near);
            near.collector
        });
    }

    /// The last tick's entries and exits, numbered as in [`Engine::report`].
    fn crossings(&self, input: &Input) -> impl Iterator<Item = (usize, u64)> {
        let first = input.casts.len() + self.guns;
        let crossings = self.areas.as_ref().map_or(&[][..], |areas| &areas.crossings);
        crossings.iter().map(move |&(number, id)| (first + number, id))
    }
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
            health_changes: frame.health_changes.clone(),
            casts: frame.casts.clone(),
            shots: frame.shots.clone(),
        }
    }

    fn upkeep(&mut self, input: &Input) {
        input.changes.apply(&mut self.store, &mut self.ids);
        self.attributes.update(&input.flag_changes, &input.health_changes);
        if let Some(sight) = &mut self.sight {
            sight.follow(&input.changes);
        }
        if let Some(projectiles) = &mut self.projectiles {
            projectiles.remember(&input.changes);
        }
        if let Some(areas) = &mut self.areas {
            areas.follow(&input.changes);
        }
    }

    fn query(&mut self, input: &Input) -> u64 {
        let mut end = 0;
        self.hits.clear();
        for cast in &input.casts {
            let skill = &input.skills[cast.skill];
            self.hits.reserve(end + self.ids.len());
            end += match skill.template.place(cast.position, cast.facing) {
                Placed::Circle(circle) => self.answer(circle, cast, skill, end),
                Placed::Sector(sector) => self.answer(sector, cast, skill, end),
                Placed::Rect(rect) => self.answer(rect, cast, skill, end),
                Placed::Polygon(polygon) => self.answer(polygon, cast, skill, end),
            };
            self.hits.boundaries.push(end);
        }
        self.fly(&input.shots);
        if let Some(areas) = &mut self.areas {
            areas.test(&mut self.store, self.layers, &self.attributes, &self.ids);
        }
        let mut checksum = 0_u64;
        self.hits.for_each(|cast, bodies| {
            let ids = bodies.iter().map(|&body| self.ids[body as usize]);
            checksum = checksum.wrapping_add(with_cast(cast, ids.fold(0, u64::wrapping_add)));
        });
        self.crossings(input)
            .fold(checksum, |sum, (cast, id)| sum.wrapping_add(with_cast(cast, id)))
    }

    fn report(&mut self, input: &Input, hit: &mut dyn FnMut(usize, u64)) {
        self.hits.report(&self.ids, hit);
        self.crossings(input).for_each(|(cast, id)| hit(cast, id));
    }
}
