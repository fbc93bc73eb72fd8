//! Makes an [`Engine`] of a [`Store`].

use super::area::{Area, Circle};
use super::arithmetic::is_finite;
use super::collect::{Everyone, Nearest, Ranked};
use super::store::{Classes, Store};
use super::sweep::{FirstContact, Sweep};
use super::template::{Placed, Template};
use crate::engine::Engine;
use crate::guns::Guns;
use hitmask_scenes::{Body, Cast, Frame, Move, Point, Shot, Simulation, Volley};

/// Whether the store knows of layers. With many, one search and a filter can beat several searches.
#[derive(Clone, Copy, PartialEq)]
pub enum Layers {
    Apart,
    Together,
}

pub struct Rival<S> {
    store: S,
    layers: Layers,
    /// What is only looked up for a body that is hit, by its number.
    ids: Vec<u64>,
    traits: Vec<Traits>,
    /// The numbers of the bodies hit in this tick, cast after cast, and then room for more.
    hits: Vec<u32>,
    /// Where each cast's hits begin, and where the last one's end.
    boundaries: Vec<usize>,
    ranking: Vec<Ranked>,
    range: Option<FiringRange>,
}

#[derive(Clone, Copy)]
struct Traits {
    layers: u64,
    elevation: f32,
}

/// What only a volley needs.
struct FiringRange {
    volley: Volley,
    guns: Guns,
    longest_step: f32,
    previous: Vec<Point>,
    current: Vec<Point>,
}

pub struct Skill {
    template: Template,
    max_targets: Option<usize>,
    vertical_reach: Option<f32>,
}

struct Query<'s> {
    area: Placed<'s>,
    skill: &'s Skill,
    cast: Cast,
}

impl Query<'_> {
    #[inline(always)]
    fn admits(&self, body: Traits) -> bool {
        let reach = self.skill.vertical_reach.unwrap_or(f32::INFINITY);
        (body.layers & self.cast.any_of != 0)
            & ((body.elevation - self.cast.elevation).abs() <= reach)
    }
}

pub struct Input<'s> {
    walks: Vec<Move>,
    /// A successor is the same size and in the same layer, so a respawn is a jump and a new id.
    jumps: Vec<Move>,
    new_ids: Vec<u64>,
    queries: Vec<Query<'s>>,
    shots: Vec<Shot>,
}

impl<S: Store> Rival<S> {
    pub fn new(
        start: &Simulation,
        layers: Layers,
        store: impl FnOnce(&[Body], Classes) -> S,
    ) -> Self {
        let (scene, bodies) = (start.scene(), start.bodies());
        let ordinary_radius = scene.radius[1] * scene.scale;
        let store = match layers {
            Layers::Apart => {
                store(bodies, Classes { layers: scene.layers as usize, ordinary_radius })
            }
            Layers::Together => {
                let merged: Vec<_> =
                    bodies.iter().map(|&body| Body { layers: 1, ..body }).collect();
                store(&merged, Classes { layers: 1, ordinary_radius })
            }
        };
        let volley = scene.scaled_volley();
        let positions = || bodies.iter().map(|body| body.position).collect();
        Self {
            store,
            layers,
            ids: bodies.iter().map(|body| body.id).collect(),
            traits: bodies
                .iter()
                .map(|body| Traits { layers: body.layers, elevation: body.elevation })
                .collect(),
            hits: Vec::new(),
            boundaries: Vec::new(),
            ranking: Vec::new(),
            range: (volley.guns > 0).then(|| FiringRange {
                volley,
                guns: Guns::new(&volley),
                longest_step: scene.step * scene.scale,
                previous: positions(),
                current: positions(),
            }),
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

    /// Writes the query's hits from `start` on, and says how many there are.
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

    // Not inlined, so that each shape's loops have the registers to themselves.
    #[inline(never)]
    fn everyone(&mut self, area: impl Area, query: &Query, start: usize) -> usize {
        let (layers, filtered) = self.plan(query);
        let mut collector = Everyone { area, room: &mut self.hits[start..], kept: 0 };
        self.store.search(&area, layers, &mut collector);
        let Everyone { room, kept: touched, .. } = collector;
        if !filtered {
            return touched;
        }
        let mut kept = 0;
        for place in 0..touched {
            let body = room[place];
            room[kept] = body;
            kept += usize::from(query.admits(self.traits[body as usize]));
        }
        kept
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
            admits: |body| !filtered || query.admits(self.traits[body as usize]),
            plain_circle: circle.filter(|_| !filtered),
            ids: &self.ids,
            best: &mut self.ranking,
            to_beat: f32::INFINITY,
        };
        self.store.search(&area, layers, &mut collector);
        for (hit, &(_, body)) in self.hits[start..].iter_mut().zip(&self.ranking) {
            *hit = body;
        }
        self.ranking.len()
    }

    /// Writes the shots' hits from `end` on, and says where they end.
    #[inline(never)]
    fn fly(&mut self, shots: &[Shot], mut end: usize) -> usize {
        let Some(range) = &mut self.range else {
            return end;
        };
        assert!(self.layers == Layers::Apart, "shots are not filtered afterwards");
        range.guns.tick(shots, |_, flight| {
            let sweep = Sweep::new(flight, &range.volley, range.longest_step);
            let mut collector = FirstContact { sweep, previous: &range.previous, first: None };
            self.store.search(&sweep, flight.shot.any_of, &mut collector);
            if let Some((_, body)) = collector.first {
                self.hits[end] = body;
                end += 1;
            }
            self.boundaries.push(end);
            collector.first.is_some()
        });
        end
    }

    #[inline(always)]
    fn make_room(&mut self, needed: usize) {
        if self.hits.len() <= needed {
            self.hits.resize(2 * needed, 0);
        }
    }
}

impl FiringRange {
    fn remember(&mut self, input: &Input) {
        self.previous.copy_from_slice(&self.current);
        for step in input.walks.iter().filter(|step| is_finite(step.position)) {
            self.current[step.body as usize] = step.position;
        }
        for step in input.jumps.iter().filter(|step| is_finite(step.position)) {
            self.previous[step.body as usize] = step.position;
            self.current[step.body as usize] = step.position;
        }
    }
}

impl<S: Store> Engine for Rival<S> {
    type Skills = Vec<Skill>;
    type Input<'s> = Input<'s>;

    fn load_skills(start: &Simulation) -> Vec<Skill> {
        let load = |skill: &hitmask_scenes::Skill| Skill {
            template: Template::new(&skill.shape),
            max_targets: skill.max_targets,
            vertical_reach: skill.vertical_reach,
        };
        start.skills().iter().map(load).collect()
    }

    fn prepare<'s>(&self, skills: &'s Vec<Skill>, frame: &Frame) -> Input<'s> {
        let query = |&cast: &Cast| {
            let skill = &skills[cast.skill];
            Query { area: skill.template.place(cast.position, cast.facing), skill, cast }
        };
        let respawns = || frame.respawns.iter();
        Input {
            walks: frame.moves.clone(),
            jumps: respawns()
                .map(|respawn| Move { body: respawn.body, position: respawn.successor.position })
                .collect(),
            new_ids: respawns().map(|respawn| respawn.successor.id).collect(),
            queries: frame.casts.iter().map(query).collect(),
            shots: frame.shots.clone(),
        }
    }

    fn upkeep(&mut self, input: &Input) {
        self.store.update(&input.walks, &input.jumps);
        for (jump, &id) in input.jumps.iter().zip(&input.new_ids) {
            self.ids[jump.body as usize] = id;
        }
        if let Some(range) = &mut self.range {
            range.remember(input);
        }
    }

    fn query(&mut self, input: &Input) -> u64 {
        let mut end = 0;
        self.boundaries.clear();
        self.boundaries.push(end);
        for query in &input.queries {
            self.make_room(end + self.ids.len());
            end += match query.area {
                Placed::Circle(circle) => self.answer(circle, Some(circle), query, end),
                Placed::Sector(sector) => self.answer(sector, None, query, end),
                Placed::Rect(rect) => self.answer(rect, None, query, end),
                Placed::Polygon(polygon) => self.answer(polygon, None, query, end),
            };
            self.boundaries.push(end);
        }
        self.make_room(end + input.shots.len());
        end = self.fly(&input.shots, end);
        // All ids are looked up in one pass, in which the cache misses overlap.
        let ids = self.hits[..end].iter().map(|&body| self.ids[body as usize]);
        ids.fold(0, u64::wrapping_add)
    }

    fn report(&mut self, _: &Input, hit: &mut dyn FnMut(usize, u64)) {
        for (cast, span) in self.boundaries.windows(2).enumerate() {
            for &body in &self.hits[span[0]..span[1]] {
                hit(cast, self.ids[body as usize]);
            }
        }
    }
}
