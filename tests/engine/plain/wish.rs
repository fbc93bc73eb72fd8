//! A query in plain terms, with every rule that it can have, and its answer in every way of asking.

use super::Actor;
use super::figure::{Figure, Placed, angle_between, bearing, minus, squared};
use super::priorities::{Priorities, Table};
use super::sight::Ray;
use crate::chance::{Chance, exact_backends};
use hitmask::{
    Backend, Batch, Contacts, Crowd, EventKind, Flights, GroupKind, Groups, Handle, Hit, HitBy,
    Hits, HitsTarget, HopElevation, Layers, Mask, Order, Pose, Query, Revisit, Shape, Skill,
    Targeting, ValueKind, Verdict, Wall,
};
use std::cell::OnceCell;
use std::time::Duration;

#[derive(Debug)]
pub struct Wish {
    figure: Figure,
    shape: Shape,
    /// With the elevation.
    origin: [f32; 3],
    facing_deg: f32,
    scale: f32,
    caster: Handle,
    hits_caster: bool,
    none_of: Layers,
    same_group: Vec<GroupKind>,
    other_group: Vec<GroupKind>,
    given: Vec<(GroupKind, Vec<u32>)>,
    groups: Groups,
    above_below: Option<[f32; 2]>,
    approach: Option<[f32; 2]>,
    /// Whether walls block, and which.
    walls: Option<Option<Layers>>,
    eye_height: Option<f32>,
    /// Whether the elevation is left to the caster.
    is_level_open: bool,
    hit_by: HitBy,
    order: Order,
    order_by: ValueKind,
    cap: Option<u32>,
    hops: u32,
    hop_range: f32,
    hop_order: Order,
    revisit: Revisit,
    hop_elevation: HopElevation,
    target: Handle,
    priorities: Priorities,
    skill: OnceCell<Skill>,
    pub lag: Duration,
}

/// The bodies as a wish sees them, the walls, and the caster, who need not be among those bodies.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub actors: &'a [Actor],
    pub walls: &'a [Wall],
    pub caster: &'a Actor,
}

impl Wish {
    pub fn new(chance: &mut Chance, caster: &Actor, target: &Actor) -> Self {
        use Order::*;
        let orders = [Nearest, Farthest, Id, Lowest, Highest];
        let kinds = |chance: &mut Chance| {
            (0..chance.pick(&[0, 0, 0, 1, 2])).map(|_| chance.pick(GroupKind::ALL)).collect()
        };
        let mut given = Vec::new();
        for &kind in GroupKind::ALL {
            let (count, most) = chance.pick(&[(0, 1), (1, 3), (3, 9), (90, 200)]);
            let groups: Vec<_> = (0..count).map(|_| chance.below(most) as u32).collect();
            given.extend(chance.one_in(4).then_some((kind, groups)));
        }
        let with = |all: Groups, (kind, groups): &(_, Vec<_>)| all.with(*kind, groups.clone());
        let (figure, [x, y]) =
            (Figure::any(chance, 18.0), chance.on_grid(caster.body.position, 1.0));
        let is_level_open = chance.one_in(2);
        let hops = if chance.one_in(4) { 7 } else { 0 };
        let cap = chance.one_in(2).then(|| chance.pick(&[1, 3, 12, 40]));
        Self {
            figure,
            shape: figure.shape(),
            origin: [x, y, if is_level_open { caster.body.elevation } else { chance.whole(2) }],
            is_level_open,
            eye_height: chance.one_in(4).then(|| chance.below(4) as f32),
            facing_deg: chance.degrees(),
            scale: chance.pick(&[1.0, 1.0, 1.0, 0.4, 1.7]),
            caster: caster.handle,
            hits_caster: chance.one_in(3),
            none_of: Layers::from_bits(chance.pick(&[0, 0, 2])),
            same_group: kinds(chance),
            other_group: kinds(chance),
            groups: given.iter().fold(Groups::new(), with),
            given,
            above_below: chance.one_in(3).then(|| [chance.below(4) as f32, chance.below(4) as f32]),
            approach: chance.one_in(4).then(|| [chance.degrees(), chance.within(20.0, 340.0)]),
            walls: chance.one_in(2).then(|| chance.one_in(3).then_some(Layers::from_bits(2))),
            hit_by: if chance.one_in(6) { HitBy::Center } else { HitBy::Body },
            order: if chance.one_in(4) { Any } else { chance.pick(&orders) },
            order_by: chance.pick(ValueKind::ALL),
            cap: if hops > 0 { Some(1) } else { cap },
            hops,
            hop_range: chance.within(2.0, 9.0),
            hop_order: chance.pick(&orders),
            revisit: chance.pick(&[Revisit::Never, Revisit::Last, Revisit::Always]),
            hop_elevation: chance.pick(&[HopElevation::Cast, HopElevation::Last]),
            target: target.handle,
            priorities: if chance.one_in(2) {
                Priorities::any(chance, cap.is_some() || hops > 0, hops > 0)
            } else {
                Priorities::default()
            },
            skill: OnceCell::new(),
            lag: Duration::ZERO,
        }
    }

    /// The same rules for all that lies within `radius`.
    pub fn everywhere(self, radius: f32) -> Self {
        let figure = Figure::circle(radius);
        let priorities = Priorities { cap_counts: None, hop_filter: None, ..self.priorities };
        Self { figure, shape: figure.shape(), scale: 1.0, cap: None, hops: 0, priorities, ..self }
    }

    fn targeting(&self) -> Targeting {
        let mut targeting = Targeting::new()
            .hits_caster(self.hits_caster)
            .hit_by(self.hit_by)
            .walls_block(self.walls.is_some())
            .order(self.order)
            .order_by(self.order_by)
            .hop_order(self.hop_order)
            .hop_revisit(self.revisit)
            .hop_elevation(self.hop_elevation)
            .hops(self.hops, self.hop_range)
            .unwrap();
        targeting = self.same_group.iter().copied().fold(targeting, Targeting::same_group);
        targeting = self.other_group.iter().copied().fold(targeting, Targeting::other_group);
        targeting = self.walls.flatten().into_iter().fold(targeting, Targeting::wall_layers);
        targeting = self.cap.into_iter().fold(targeting, Targeting::max_targets);
        targeting = self.eye_height.map_or(targeting, |eye| targeting.eye_height(eye).unwrap());
        if let Some([above, below]) = self.above_below {
            targeting = targeting.above(above).unwrap().below(below).unwrap();
        }
        self.approach.map_or(targeting, |[side, width]| targeting.approach(side, width).unwrap())
    }

    fn skill(&self) -> &Skill {
        let still = || Skill::still(self.shape.clone()).targeting(self.targeting());
        self.skill.get_or_init(|| self.priorities.add_to(still()).build().unwrap())
    }

    fn pose(&self) -> Pose {
        let [x, y, elevation] = self.origin;
        let pose = Pose::new([x, y]).facing_deg(self.facing_deg);
        if self.is_level_open { pose } else { pose.elevation(elevation) }
    }

    fn query(&self) -> Query<'_> {
        let query = self.shape.at(self.pose()).unwrap().scale(self.scale).unwrap();
        let query = query.targeting_of(self.skill()).caster(self.caster).groups(&self.groups);
        query.target(self.target).none_of(self.none_of).rewind(self.lag)
    }

    fn shares(&self, scene: Scene, actor: &Actor, kind: GroupKind) -> bool {
        let group = actor.body.get_group(kind);
        let is_ours = match self.given.iter().find(|(given, _)| *given == kind) {
            Some((_, groups)) => groups.contains(&group),
            None => scene.caster.body.get_group(kind) == group,
        };
        actor.handle == self.caster || group != 0 && is_ours
    }

    fn passes(&self, scene: Scene, actor: &Actor, table: Option<&Table>) -> bool {
        table.is_none_or(|table| table.passes(actor, |kind| self.shares(scene, actor, kind)))
    }

    /// Whether a shape hits a body, or `None` if rounding may decide that. `from` ends with the
    /// elevations of the cast and of its eye.
    fn hits(
        &self,
        scene: Scene,
        shape: &Placed,
        from: [f32; 4],
        actor: &Actor,
        is_hop: bool,
    ) -> Option<bool> {
        let Priorities { values, hits_target, hop_filter, approaches, .. } = &self.priorities;
        let as_target = (actor.handle == self.target).then_some(*hits_target);
        let (body, shares) = (actor.body, |&kind: &_| self.shares(scene, actor, kind));
        let (feet, head) = (body.elevation - from[2], body.elevation + body.height - from[2]);
        let passes = (self.hits_caster || actor.handle != self.caster)
            && !body.layers.intersects(self.none_of)
            && as_target != Some(HitsTarget::Never)
            && self.passes(scene, actor, Some(values))
            && self.passes(scene, actor, hop_filter.as_ref().filter(|_| is_hop))
            && (self.same_group.is_empty() || self.same_group.iter().any(shares))
            && !self.other_group.iter().any(shares)
            && self.above_below.is_none_or(|[above, below]| feet <= above && head >= -below);
        if !passes {
            return Some(false);
        }
        let gap = match self.hit_by {
            HitBy::Center => shape.gap([(actor.centre(), 0.0)].into_iter()),
            _ => shape.gap(actor.discs()),
        };
        let reach = shape.figure.reach() * shape.scale;
        let is_touched = as_target == Some(HitsTarget::Always) && !is_hop
            || (gap.abs() > 1e-5 * (reach + 10.0)).then_some(gap < 0.0)?;
        let off = |[side, width]: [f32; 2]| {
            let wanted = f64::from(body.facing_deg) + f64::from(side);
            let off = angle_between(bearing(actor.centre(), shape.origin), wanted);
            if actor.centre() == shape.origin { -1.0 } else { off - f64::from(width) / 2.0 }
        };
        let off_all = |(sides, width): &(Vec<f32>, f32)| {
            sides.iter().map(|&side| off([side, *width])).fold(f64::INFINITY, f64::min)
        };
        let off_side =
            self.approach.map_or(-1.0, off).max(approaches.as_ref().map_or(-1.0, off_all));
        let rays = |layers| Ray::to_body([from[0], from[1], from[3]], &body, layers);
        let is_seen =
            || self.walls.is_none_or(|it| rays(it).iter().any(|ray| ray.is_free(scene.walls)));
        Some(is_touched && (off_side.abs() > 1e-3).then_some(off_side < 0.0)? && is_seen())
    }

    fn ranked<'a>(
        &self,
        scene: Scene<'a>,
        shape: Placed,
        from: [f32; 4],
        is_hop: bool,
    ) -> Option<Vec<&'a Actor>> {
        let order = if is_hop { self.hop_order } else { self.order };
        let mut hit = Vec::new();
        for actor in scene.actors {
            hit.extend(self.hits(scene, &shape, from, actor, is_hop)?.then_some(actor));
        }
        let key = |actor: &Actor| {
            let distance = squared(minus(actor.centre(), shape.origin));
            let value = f64::from(actor.body.get_value(self.order_by));
            let key = match order {
                Order::Id => 0.0,
                Order::Farthest => -distance,
                Order::Lowest => value,
                Order::Highest => -value,
                _ => distance,
            };
            let tier =
                self.priorities.tier(actor, self.target, |kind| self.shares(scene, actor, kind));
            (if is_hop { 0 } else { tier }, key, actor.body.id)
        };
        hit.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
        Some(hit)
    }

    /// The ids that are hit, or `None` if rounding may decide that.
    fn expected(&self, scene: Scene) -> Option<Vec<u64>> {
        let shape = Placed {
            facing_deg: self.facing_deg.into(),
            scale: self.scale.into(),
            ..Placed::new(self.figure, [self.origin[0].into(), self.origin[1].into()])
        };
        let ([x, y, level], caster) = (self.origin, scene.caster.body);
        let eye =
            self.eye_height.unwrap_or(if caster.elevation == level { caster.height } else { 0.0 });
        let mut hit = self.ranked(scene, shape, [x, y, level, level + eye], false)?;
        let mut places = self.cap.unwrap_or(u32::MAX);
        hit.retain(|actor| {
            let has_room = places > 0;
            places -= u32::from(
                has_room && self.passes(scene, actor, self.priorities.cap_counts.as_ref()),
            );
            has_room
        });
        for _ in (0..self.hops).take_while(|_| places == 0) {
            let Some(&last) = hit.last() else { break };
            let ([x, y], counts_from_last) =
                (last.body.position, self.hop_elevation == HopElevation::Last);
            let level = if counts_from_last { last.body.elevation } else { self.origin[2] };
            let circle = Placed::new(Figure::circle(self.hop_range), last.centre());
            let mut near = self.ranked(
                scene,
                circle,
                [x, y, level, last.body.elevation + last.body.height],
                true,
            )?;
            near.retain(|actor| actor.handle != last.handle);
            let fresh = near.iter().find(|actor| hit.iter().all(|old| old.handle != actor.handle));
            hit.extend(match self.revisit {
                Revisit::Last => fresh.or(near.first()),
                Revisit::Always => near.first(),
                _ => fresh,
            });
        }
        Some(hit.iter().map(|actor| actor.body.id).collect())
    }

    /// Holds a list of hits against the expected one, as far as an order is promised.
    #[track_caller]
    fn compare(&self, hits: &[Hit], expected: &[u64], way: &str) {
        let ids: Vec<_> = hits.iter().map(|hit| hit.id).collect();
        match (self.order, self.cap) {
            (Order::Any, None) if self.priorities.prefer.is_empty() => {
                assert_eq!(set_of(&ids), set_of(expected), "{way}: {self:?}")
            }
            _ => assert_eq!(ids, expected, "{way}: {self:?}"),
        }
        assert_eq!(ids.len(), expected.len(), "{way}: {self:?}");
    }

    fn ask_alone(&self, crowd: &Crowd, scene: Scene, expected: &[u64]) {
        let (query, mut hits, mut mask) = (self.query(), Hits::new(), Mask::new());
        self.compare(crowd.hits(&query, &mut hits), expected, "hits");
        self.compare(crowd.hits_where(&query, &mut hits, |_| true), expected, "hits_where");
        assert_eq!(
            (crowd.count(&query), crowd.any(&query)),
            (expected.len(), !expected.is_empty())
        );
        crowd.mask(&query, &mut mask);
        let (ids, wanted): (Vec<_>, _) =
            (crowd.resolve(&mask).map(|hit| hit.id).collect(), set_of(expected));
        assert_eq!(set_of(&ids), wanted, "mask: {self:?}");
        let some = scene.actors.iter().take(12).map(|actor| (actor.handle, actor.body.id));
        for (body, id) in some.chain(hits.iter().take(12).map(|hit| (hit.handle, hit.id))) {
            let (verdict, is_hit) =
                (crowd.explain(&query, body), wanted.binary_search(&id).is_ok());
            assert_eq!(verdict == Verdict::Hit, is_hit, "{id} is {verdict}: {self:?}");
        }
    }

    /// A sweep that goes nowhere, and a cast that takes no time, are queries too.
    fn ask_as_motion(&self, crowd: &mut Crowd, now: Duration, expected: &[u64]) {
        if let Ok(sweep) = self.query().travelling(0.0) {
            let mut contacts = Contacts::new();
            let touched = crowd.sweep(&sweep, &mut contacts).iter().map(|contact| contact.body);
            self.compare(&touched.collect::<Vec<_>>(), expected, "sweep");
        }
        let cast = self.skill().at(self.pose()).caster(self.caster).target(self.target);
        let cast = cast.groups(&self.groups).scale(self.scale);
        let (mut flights, mut events, mut hits) = (Flights::new(), Vec::new(), Vec::new());
        flights.start(now, cast.none_of(self.none_of).rewind(self.lag)).unwrap();
        flights.tick(crowd, now, &mut events).unwrap();
        for event in events {
            if let EventKind::Hit { body, .. } = event.kind {
                hits.push(body);
            }
        }
        self.compare(&hits, expected, "flights");
    }
}

fn set_of(ids: &[u64]) -> Vec<u64> {
    let mut ids = ids.to_vec();
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// Asks on every back end and in every way, and returns how many hits that compared. Sweeps and
/// casts are asked only if the time of a tick is given since which nothing has changed.
pub fn ask_in_every_way(
    crowd: &mut Crowd,
    wishes: &[(Wish, Scene)],
    tick: Option<Duration>,
) -> usize {
    let is_sure = |(wish, scene): &(Wish, Scene)| wish.expected(*scene);
    let expected: Vec<_> = wishes.iter().map(is_sure).collect();
    let queries: Vec<_> = wishes.iter().map(|(wish, _)| wish.query()).collect();
    let (mut batch, mut first) = (Batch::new(), None);
    let reference = (crowd.len() < 1_000).then_some(Backend::Reference);
    for backend in exact_backends().chain(reference) {
        crowd.set_backend(backend).unwrap();
        crowd.batch(&queries, &mut batch);
        // Where the model is in doubt, the exact back ends must still agree.
        let ids = |hits: &[Hit]| set_of(&hits.iter().map(|hit| hit.id).collect::<Vec<_>>());
        let all: Vec<_> = batch.iter().map(ids).collect();
        assert!(backend == Backend::Reference || *first.get_or_insert_with(|| all.clone()) == all);
        for (((wish, scene), expected), hits) in wishes.iter().zip(&expected).zip(&batch) {
            let Some(expected) = expected else { continue };
            wish.compare(hits, expected, "batch");
            wish.ask_alone(crowd, *scene, expected);
            tick.inspect(|&now| wish.ask_as_motion(crowd, now, expected));
        }
    }
    crowd.set_backend(Backend::default()).unwrap();
    #[cfg(feature = "rayon")]
    if crowd.len() > 1_000 {
        // Enough small queries that threads share them.
        let small = (0..wishes.len()).filter(|&number| batch[number].len() < 200);
        let numbers: Vec<_> = small.cycle().take(5_000).collect();
        let many: Vec<_> = numbers.iter().map(|&number| queries[number]).collect();
        let mut shared = Batch::new();
        crowd.par_batch(&many, &mut shared);
        for (&number, hits) in numbers.iter().zip(&shared) {
            expected[number]
                .iter()
                .for_each(|ids| wishes[number].0.compare(hits, ids, "par_batch"));
        }
    }
    expected.iter().flatten().map(Vec::len).sum()
}
