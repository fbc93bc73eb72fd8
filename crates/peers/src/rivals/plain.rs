//! Makes an [`Engine`] of a [`Store`], for a plain scene.

use super::area::{Area, Circle};
use super::changes::Changes;
use super::collect::{Nearest, Ranked, keep_if};
use super::hit_list::HitList;
use super::projectiles::Projectiles;
use super::store::{Classes, Layers, Store, touching};
use super::template::{Placed, Skill};
use crate::engine::Engine;
use crate::guns::AtWill;
use hitmask_scenes::{Body, Cast, Frame, Shot, Simulation};

pub struct PlainRival<S> {
    store: S,
    layers: Layers,
    /// By body number, and looked up only for a body that is hit.
    ids: Vec<u64>,
    filter_data: Vec<FilterData>,
    hits: HitList,
    ranking: Vec<Ranked>,
    projectiles: Option<Projectiles<AtWill>>,
}

#[derive(Clone, Copy)]
struct FilterData {
    layers: u64,
    elevation: f32,
}

struct Query<'s> {
    area: Placed<'s>,
    skill: &'s Skill,
    cast: Cast,
}

impl Query<'_> {
    #[inline(always)]
    fn admits(&self, body: FilterData) -> bool {
        let reach = self.skill.vertical_reach.unwrap_or(f32::INFINITY);
        (body.layers & self.cast.any_of != 0)
            & ((body.elevation - self.cast.elevation).abs() <= reach)
    }
}

pub struct Input<'s> {
    changes: Changes,
    queries: Vec<Query<'s>>,
    shots: Vec<Shot>,
}

impl<S: Store> PlainRival<S> {
    pub fn new(
        start: &Simulation,
        layers: Layers,
        store: impl FnOnce(&[Body], Classes) -> S,
    ) -> Self {
        let filter_data =
            |body: &Body| FilterData { layers: body.layers, elevation: body.elevation };
        Self {
            store: layers.fill(start, store),
            layers,
            ids: start.bodies().iter().map(|body| body.id).collect(),
            filter_data: start.bodies().iter().map(filter_data).collect(),
            hits: HitList::default(),
            ranking: Vec::new(),
            projectiles: Projectiles::new(start),
        }
    }

    /// The layers to ask the store for, and whether its candidates still need filtering.
    #[inline(always)]
    fn plan(&self, query: &Query) -> (u64, bool) {
        match self.layers {
            Layers::Apart => (query.cast.any_of, query.skill.vertical_reach.is_some()),
            Layers::Together => (1, true),
        }
    }

    /// Writes the query's hits from `start` on, and returns their number.
    #[inline(always)]
    fn answer(
        &mut self,
        area: impl Area,
        circle: Option<Circle>,
        query: &Query,
        start: usize,
    ) -> usize {
        match query.skill.max_targets {
            None => self.everyone(area, query, start),
            Some(cap) => self.nearest(area, circle, cap, query, start),
        }
    }

    #[inline(always)]
    fn everyone(&mut self, area: impl Area, query: &Query, start: usize) -> usize {
        let (layers, filtered) = self.plan(query);
        let touched = touching(&mut self.store, area, layers, &mut self.hits.bodies[start..]);
        if !filtered {
            return touched.len();
        }
        keep_if(touched, |body| query.admits(self.filter_data[body as usize]))
    }

    #[inline(never)]
    fn nearest(
        &mut self,
        area: impl Area,
        circle: Option<Circle>,
        cap: usize,
        query: &Query,
        start: usize,
    ) -> usize {
        let (layers, filtered) = self.plan(query);
        self.ranking.clear();
        let mut collector = Nearest {
            area,
            origin: query.cast.position,
            cap,
            admits: |body| !filtered || query.admits(self.filter_data[body as usize]),
            plain_circle: circle.filter(|_| !filtered),
            ids: &self.ids,
            best: &mut self.ranking,
            to_beat: f32::INFINITY,
        };
        self.store.search(&area, layers, &mut collector);
        for (hit, &(_, body)) in self.hits.bodies[start..].iter_mut().zip(&self.ranking) {
            *hit = body;
        }
        self.ranking.len()
    }

    #[inline(never)]
    fn fly(&mut self, shots: &[Shot]) {
        let Some(projectiles) = &mut self.projectiles else { return };
        assert!(self.layers == Layers::Apart, "shots are not filtered afterwards");
        projectiles.fly(shots, &mut self.hits, |shot, mut contact| {
            self.store.search(&{ contact.sweep }, shot.any_of, &mut contact);
            contact
        });
    }
}

impl<S: Store> Engine for PlainRival<S> {
    type Skills = Vec<Skill>;
    type Input<'s> = Input<'s>;

    fn load_skills(start: &Simulation) -> Vec<Skill> {
        start.skills().iter().map(Skill::new).collect()
    }

    fn prepare<'s>(&self, skills: &'s Vec<Skill>, frame: &Frame) -> Input<'s> {
        let query = |&cast: &Cast| {
            let skill = &skills[cast.skill];
            Query { area: skill.template.place(cast.position, cast.facing), skill, cast }
        };
        Input {
            changes: Changes::new(frame),
            queries: frame.casts.iter().map(query).collect(),
            shots: frame.shots.clone(),
        }
    }

    fn upkeep(&mut self, input: &Input) {
        input.changes.apply(&mut self.store, &mut self.ids);
        if let Some(projectiles) = &mut self.projectiles {
            projectiles.remember(&input.changes);
        }
    }

    fn query(&mut self, input: &Input) -> u64 {
        let mut end = 0;
        self.hits.clear();
        for query in &input.queries {
            self.hits.reserve(end + self.ids.len());
            end += match query.area {
                Placed::Circle(circle) => self.answer(circle, Some(circle), query, end),
                Placed::Sector(sector) => self.answer(sector, None, query, end),
                Placed::Rect(rect) => self.answer(rect, None, query, end),
                Placed::Polygon(polygon) => self.answer(polygon, None, query, end),
            };
            self.hits.boundaries.push(end);
        }
        self.fly(&input.shots);
        // All ids are looked up in one pass, in which the cache misses overlap.
        let struck = self.hits.of_shots.iter().map(|&(_, body)| body);
        let bodies = self.hits.bodies[..end].iter().copied().chain(struck);
        bodies.map(|body| self.ids[body as usize]).fold(0, u64::wrapping_add)
    }

    fn report(&mut self, _: &Input, hit: &mut dyn FnMut(usize, u64)) {
        self.hits.report(&self.ids, hit);
    }
}
