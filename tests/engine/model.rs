//! A crowd under random writes and queries, against a plain list.

use crate::chance::{Chance, exact_backends, on_backend, property};
use hitmask::{
    Backend, Batch, Body, Columns, Crowd, Handle, HitBy, Hits, Layers, Mask, Order, Pose, Query,
    Shape, Targeting, Verdict,
};

struct World {
    crowd: Crowd,
    list: Vec<(Handle, Body)>,
    next_id: u64,
    centre: [f32; 2],
    spread: f32,
}

impl World {
    fn spawn(&mut self, chance: &mut Chance) -> Body {
        self.next_id += 1;
        let id = self.next_id.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        match chance.below(300) {
            0 => chance.body(id, [1e9, -1e9], 0.0),
            _ => chance.body(id, self.centre, self.spread),
        }
    }

    fn change(&mut self, chance: &mut Chance) {
        let count = chance.pick(&[1, 5, 60, 400]);
        match chance.below(12) {
            0 | 1 => (0..count).for_each(|_| {
                let body = self.spawn(chance);
                self.list.push((self.crowd.insert(body).unwrap(), body));
            }),
            2 => {
                let bodies: Vec<_> = (0..count).map(|_| self.spawn(chance)).collect();
                self.list.extend(self.crowd.insert_many(&bodies).unwrap().into_iter().zip(bodies));
            }
            3 | 4 => (0..count.min(self.list.len())).for_each(|_| {
                let (handle, body) = self.list.swap_remove(chance.below(self.list.len()));
                assert_eq!(self.crowd.remove(handle), Ok(body));
            }),
            5 => (0..count.min(self.list.len())).for_each(|_| self.alter(chance)),
            6 => {
                self.centre = chance.near(self.centre, 300.0);
                self.spread = chance.pick(&[0.0, 3.0, 60.0, 900.0]);
            }
            7 => self.crowd.end_tick_at(std::time::Duration::ZERO).unwrap(),
            _ => self.march(chance),
        }
    }

    fn alter(&mut self, chance: &mut Chance) {
        let (new, which) = (self.spawn(chance), chance.below(self.list.len()));
        let (crowd, (handle, body)) = (&mut self.crowd, &mut self.list[which]);
        let (outcome, ()) = match chance.below(5) {
            0 => (crowd.walk(*handle, new.position), body.position = new.position),
            1 => (crowd.teleport(*handle, new.position), body.position = new.position),
            2 => (crowd.set_radius(*handle, new.radius), body.radius = new.radius),
            3 => (crowd.set_layers(*handle, new.layers), body.layers = new.layers),
            _ => (crowd.set_elevation(*handle, new.elevation), body.elevation = new.elevation),
        };
        outcome.unwrap();
    }

    /// Everyone walks for some ticks: milling about, in one direction, or toward one spot.
    fn march(&mut self, chance: &mut Chance) {
        let (step, pull) = (chance.pick(&[0.3, 4.0]), chance.pick(&[0.0, 0.0, 0.3]));
        let drift = chance.near([0.0; 2], 6.0 * step - 1.8);
        if chance.one_in(2) {
            self.list.sort_by_key(|(handle, _)| handle.slot());
        }
        for _ in 0..chance.pick(&[1, 8]) {
            let mut rows = Vec::new();
            for (handle, body) in &mut self.list {
                // A body may come twice in one write; its last row counts.
                if chance.one_in(200) {
                    rows.push((*handle, chance.near(self.centre, 99.0)));
                }
                let pulled = [0, 1].map(|i| {
                    body.position[i] + drift[i] + pull * (self.centre[i] - body.position[i])
                });
                body.position = chance.near(pulled, step);
                rows.push((*handle, body.position));
            }
            self.crowd.walk_many(rows).unwrap();
        }
    }
}

/// A query in plain terms.
struct Wish {
    shape: Shape,
    origin: [f32; 2],
    pose: Pose,
    any_of: [Option<Layers>; 2],
    all_of: Layers,
    none_of: Layers,
    heights: Option<[f32; 2]>,
    hit_by: HitBy,
    order: Order,
    cap: Option<u32>,
    hops: u32,
    caster: Option<Handle>,
    except: Vec<Handle>,
}

const HOP_RANGE: f32 = 9.0;

impl Wish {
    fn new(chance: &mut Chance, world: &World) -> Self {
        let someone =
            |chance: &mut Chance| (!world.list.is_empty()).then(|| chance.pick(&world.list));
        let caster = someone(chance);
        let origin = chance.near(caster.map_or(world.centre, |(_, body)| body.position), 5.0);
        let huge = Shape::rect_with_back(3e3, chance.pick(&[9.0, 6e3]), 3e3).unwrap();
        let rarely = |chance: &mut Chance| {
            chance.one_in(5).then(|| Layers::from_bits(chance.below(8) as u64))
        };
        Self {
            shape: if chance.one_in(15) { huge } else { chance.shape() },
            origin,
            pose: chance.pose(origin).elevation(1.0),
            any_of: [rarely(chance), rarely(chance)],
            all_of: rarely(chance).unwrap_or_default(),
            none_of: rarely(chance).unwrap_or_default(),
            heights: chance.one_in(5).then(|| [chance.below(4) as f32, chance.below(4) as f32]),
            hit_by: if chance.one_in(5) { HitBy::Center } else { HitBy::Body },
            order: chance.pick(&[
                Order::Any,
                Order::Any,
                Order::Any,
                Order::Nearest,
                Order::Farthest,
                Order::Id,
            ]),
            cap: chance.one_in(4).then(|| chance.pick(&[0, 1, 5, 40])),
            hops: if chance.one_in(10) { 6 } else { 0 },
            caster: caster.filter(|_| chance.one_in(3)).map(|(handle, _)| handle),
            except: (0..chance.pick(&[0, 0, 9])).filter_map(|_| Some(someone(chance)?.0)).collect(),
        }
    }

    fn query(&self) -> Query<'_> {
        let mut targeting =
            Targeting::new().all_of(self.all_of).hit_by(self.hit_by).order(self.order);
        targeting = targeting.hops(self.hops, HOP_RANGE).unwrap();
        targeting = self.any_of[0].map_or(targeting, |layers| targeting.any_of(layers));
        targeting = self.cap.map_or(targeting, |cap| targeting.max_targets(cap));
        if let Some([above, below]) = self.heights {
            targeting = targeting.above(above).unwrap().below(below).unwrap();
        }
        let mut query =
            self.shape.at(self.pose).unwrap().targeting(targeting).none_of(self.none_of);
        query = self.any_of[1].map_or(query, |layers| query.any_of(layers));
        self.caster.map_or(query, |caster| query.caster(caster)).except(&self.except)
    }

    /// Those that a full scan hits and the filters pass, in `order` from `origin`.
    fn ranked(
        &self,
        list: &[(Handle, Body)],
        shape: &Shape,
        pose: Pose,
        origin: [f32; 2],
        order: Order,
    ) -> Vec<Body> {
        let column = |value: &dyn Fn(&Body) -> f32| {
            list.iter().map(|(_, body)| value(body)).collect::<Vec<_>>()
        };
        let (x, y) = (column(&|body| body.position[0]), column(&|body| body.position[1]));
        let radius = column(&|body| if self.hit_by == HitBy::Body { body.radius } else { 0.0 });
        let mut mask = Mask::new();
        Columns::new(&x, &y, &radius).unwrap().mask(shape, pose, &mut mask).unwrap();
        let passes = |&(handle, body): &(Handle, Body)| {
            let rise = body.elevation - 1.0;
            self.any_of.iter().flatten().all(|&any_of| body.layers.intersects(any_of))
                && body.layers.contains(self.all_of)
                && !body.layers.intersects(self.none_of)
                && self.heights.is_none_or(|[above, below]| (-below..=above).contains(&rise))
                && self.caster != Some(handle)
                && !self.except.contains(&handle)
        };
        let mut bodies: Vec<_> =
            mask.iter().map(|row| list[row]).filter(passes).map(|(_, body)| body).collect();
        let key = |body: &Body| {
            let [x, y] = [0, 1].map(|i| f64::from(body.position[i]) - f64::from(origin[i]));
            let sign = match order {
                Order::Id => 0.0,
                Order::Farthest => -1.0,
                _ => 1.0,
            };
            (sign * (x * x + y * y), body.id)
        };
        bodies.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
        bodies
    }

    fn expected(&self, list: &[(Handle, Body)]) -> Vec<u64> {
        let mut hit = self.ranked(list, &self.shape, self.pose, self.origin, self.order);
        hit.truncate(self.cap.unwrap_or(u32::MAX) as usize);
        for _ in 0..self.hops {
            let Some(from) = hit.last().map(|body| body.position) else { break };
            let near = self.ranked(
                list,
                &Shape::circle(HOP_RANGE).unwrap(),
                from.into(),
                from,
                Order::Nearest,
            );
            hit.extend(near.into_iter().find(|body| !hit.contains(body)));
        }
        hit.iter().map(|body| body.id).collect()
    }
}

fn sorted(ids: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut ids: Vec<_> = ids.into_iter().collect();
    ids.sort_unstable();
    ids
}

fn compare(
    chance: &mut Chance,
    world: &World,
    batch: &mut Batch,
    hits: &mut Hits,
    mask: &mut Mask,
) {
    let (crowd, count) = (&world.crowd, chance.pick(&[0, 6, 6, 80]));
    let wishes: Vec<_> = (0..count).map(|_| Wish::new(chance, world)).collect();
    let queries: Vec<_> = wishes.iter().map(Wish::query).collect();
    crowd.batch(&queries, batch);
    assert_eq!((batch.len(), batch.iter().count(), batch.is_empty()), (count, count, count == 0));
    assert!(batch.get(count).is_none());
    assert_eq!(
        sorted(batch.flat().iter().map(|hit| hit.id)),
        sorted(batch.iter().flatten().map(|hit| hit.id))
    );
    for (i, (wish, query)) in wishes.iter().zip(&queries).enumerate() {
        let expected = wish.expected(&world.list);
        let is_ordered = wish.order != Order::Any || wish.cap.is_some() || wish.hops > 0;
        for list in [&batch[i], crowd.hits(query, hits)] {
            let ids: Vec<_> = list.iter().map(|hit| hit.id).collect();
            assert_eq!(sorted(ids.clone()), sorted(expected.clone()), "{query:?}");
            assert!(!is_ordered || ids == expected, "{query:?}");
            assert!(list.iter().all(|hit| crowd.get(hit.handle).unwrap().id == hit.id));
        }
        crowd.mask(query, mask);
        assert_eq!(sorted(crowd.resolve(mask).map(|hit| hit.id)), sorted(expected.clone()));
        assert_eq!((crowd.count(query), crowd.any(query)), (expected.len(), !expected.is_empty()));
        for (handle, body) in world.list.iter().take(8) {
            assert_eq!(crowd.explain(query, *handle) == Verdict::Hit, expected.contains(&body.id));
        }
    }
    if let Some(wish) = wishes.first().filter(|wish| wish.cap.is_none() && wish.hops == 0) {
        let (query, reference) = (wish.query(), on_backend(crowd, Backend::Reference));
        let plain = reference.hits(&query, hits).to_vec();
        assert!(plain.iter().all(|hit| batch[0].contains(hit)), "{query:?}");
        for extra in batch[0].iter().filter(|hit| !plain.contains(hit)) {
            let (verdict, band) =
                (reference.explain(&query, extra.handle), 1e-5 * wish.shape.reach());
            assert!(
                matches!(verdict, Verdict::Outside { by, .. } if by <= band),
                "{verdict}: {query:?}"
            );
        }
    }
}

#[test]
fn the_index_never_changes_an_answer() {
    property(40, |chance| {
        let (centre, spread) = (chance.origin(), chance.pick(&[0.0, 20.0, 200.0]));
        let mut world = World { crowd: Crowd::new(), list: Vec::new(), next_id: 0, centre, spread };
        let (mut batch, mut hits, mut mask) = Default::default();
        for _ in 0..60 {
            world.crowd.set_backend(chance.pick(&exact_backends().collect::<Vec<_>>())).unwrap();
            world.change(chance);
            assert_eq!(world.crowd.len(), world.list.len());
            compare(chance, &world, &mut batch, &mut hits, &mut mask);
        }
        world.list.sort_by_key(|(handle, _)| handle.slot());
        assert!(world.crowd.iter().eq(world.list));
    });
}

#[test]
fn ten_thousand_bodies_on_one_spot_among_others() {
    let mut crowd = Crowd::new();
    let mut chance = Chance::new(3);
    let mut handles = Vec::new();
    for id in 0..10_000 {
        crowd.insert(Body::new(id, chance.near([900.0, 0.0], 500.0))).unwrap();
        handles.push(crowd.insert(Body::new(id + 10_000, [7.0, 7.0]).radius(0.5)).unwrap());
    }
    let dot = Shape::circle(0.0).unwrap();
    for spot in [[7.0, 7.0], [-70.0, 7.0], [1e9, 1e9]] {
        crowd.walk_many(handles.iter().map(|&handle| (handle, spot))).unwrap();
        assert_eq!(crowd.count(&dot.at(spot).unwrap()), 10_000);
    }
    assert_eq!(crowd.count(&Shape::circle(1e4).unwrap().at([0.0, 0.0]).unwrap()), 10_000);
}

#[test]
fn a_giant_that_just_touches_a_point_is_found_from_every_side() {
    let (dot, mut batch) = (Shape::circle(0.0).unwrap(), Batch::new());
    let mut crowd = Crowd::new();
    crowd.insert(Body::new(1, [0.0, 0.0]).radius(4_096.0)).unwrap();
    for at in [[4_096.0, 0.0], [-4_096.0, 0.0], [0.0, 4_096.0], [0.0, -4_096.0]] {
        let query = dot.at(at).unwrap();
        crowd.batch(&[query], &mut batch);
        assert_eq!((crowd.count(&query), batch[0].len()), (1, 1), "at {at:?}");
    }
}
