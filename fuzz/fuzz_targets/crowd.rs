//! Any sequence of writes, walls, meshes, queries and casts: the index finds what testing each body finds, the
//! reference finds nobody that it misses, and every cast that ends does so once, and last.
#![no_main]

mod recipe;
mod spell;

use arbitrary::Arbitrary;
use hitmask::{
    Backend, Batch, Body, CastHandle, Crowd, Error, EventKind, Flights, GroupKind, Handle, Hits,
    Layers, Map, Pose, Query, ValueKind, Verdict, Whereabouts,
};
use recipe::{MeshRecipe, Number, Point, Recipe, WallRecipe, point};
use spell::{Rule, Spell, ms, nth, targeting};
use std::collections::HashSet;
use std::time::Duration;

#[derive(Arbitrary, Debug)]
enum Step {
    /// A row of bodies: where it starts, the step between them, their radius, layers and number.
    Insert([Point; 2], Number, u8, u8),
    Remove(u8, u8),
    Teleport(u8, Point),
    WalkAll(Point, Number),
    Change(u8, Number, u8),
    Describe(u8, [u8; 2], [Number; 4]),
    Parts(u8, Vec<[Number; 3]>),
    Map(Vec<WallRecipe>),
    Mesh(MeshRecipe),
    AddDoor(WallRecipe),
    RemoveDoor(u8),
    KeepHistory(u8),
    Ask(Recipe, [Point; 2], Vec<Rule>, [u8; 3]),
    Cast(Spell, [Point; 2], Option<Number>, [u8; 4]),
    Steer(u8, Point),
    Cancel(u8),
    Explain(u8),
    Tick(u8),
}

#[derive(Default)]
struct World {
    crowd: Crowd,
    /// Stale ones stay, to be refused.
    bodies: Vec<Handle>,
    flights: Flights,
    casts: Vec<CastHandle>,
    ended: HashSet<CastHandle>,
    now: Duration,
}

fn pick<T: Copy>(items: &[T], which: u8) -> Option<T> {
    items.get(usize::from(which) * items.len() / 256).copied()
}

impl World {
    /// `None` is a step that was refused, which is fine.
    fn take(&mut self, step: Step) -> Option<()> {
        let Self { crowd, bodies, flights, casts, ended, now } = self;
        match step {
            Step::Insert([start, step], radius, layers, count) => {
                for i in 0..count {
                    let at = [0, 1].map(|axis| start[axis].get() + f32::from(i) * step[axis].get());
                    let body = Body::new(bodies.len() as u64, at).radius(radius.get());
                    bodies.push(crowd.insert(body.layers(Layers::from_bits(layers.into()))).ok()?);
                }
            }
            Step::Remove(first, stride) => {
                let doomed = bodies.iter().skip(first.into()).step_by(usize::from(stride) + 1);
                doomed.for_each(|&body| drop(crowd.remove(body)));
            }
            Step::Teleport(which, to) => crowd.teleport(pick(bodies, which)?, point(to)).ok()?,
            Step::WalkAll(by, scale) => {
                let moved = |body: Body| {
                    [0, 1].map(|axis| body.position[axis] * scale.get() + by[axis].get())
                };
                let rows: Vec<_> =
                    crowd.iter().map(|(handle, body)| (handle, moved(body))).collect();
                crowd.walk_many(rows).ok()?;
            }
            Step::Change(which, radius, layers) => {
                crowd.set_layers(pick(bodies, which)?, Layers::from_bits(layers.into())).ok()?;
                crowd.set_radius(pick(bodies, which)?, radius.get()).ok()?;
            }
            Step::Describe(which, [kind, group], [value, height, elevation, facing]) => {
                let body = pick(bodies, which)?;
                crowd.set_group(body, nth(GroupKind::ALL, kind), (group % 4).into()).ok()?;
                crowd.set_value(body, nth(ValueKind::ALL, kind), value.get()).ok()?;
                crowd.set_facing_deg(body, facing.get()).ok()?;
                crowd.set_elevation(body, elevation.get()).ok()?;
                crowd.set_height(body, height.get()).ok()?;
            }
            Step::Parts(which, parts) => {
                let parts: Vec<_> = parts.iter().map(|part| part.map(Number::get)).collect();
                crowd.set_parts(pick(bodies, which)?, &parts).ok()?;
            }
            Step::Map(walls) => crowd.set_map(Map::new(walls.iter().map(WallRecipe::build)).ok()?),
            Step::Mesh(mesh) => crowd.set_map(mesh.add_to(crowd.map()).ok()?),
            Step::AddDoor(door) => crowd.add_door(door.build()).ok()?,
            Step::RemoveDoor(id) => crowd.remove_door(id.into()).ok()?,
            Step::KeepHistory(length) => crowd.keep_history(ms(length)).unwrap(),
            Step::Ask(recipe, [at, aim], rules, [none_of, caster, lag]) => {
                let shape = recipe.build().ok()?;
                let query = shape.at(Pose::new(point(at)).toward(point(aim))).ok()?;
                let query = query.none_of(Layers::from_bits(none_of.into()));
                check_against_reference(crowd, &query);
                let query = query.targeting(targeting(&rules).ok()?).caster(pick(bodies, caster)?);
                // Rewinding without a history is a bug in the caller, and fails a debug assertion.
                let query = query.rewind(ms(lag));
                if crowd.check(&query) != Err(Error::NoHistory) {
                    check_against_each_body(crowd, &query);
                }
            }
            Step::Cast(spell, [at, aim], scale, [caster, target, delay, lag]) => {
                let skill = spell.build().ok()?;
                let cast = skill.at(Pose::new(point(at)).toward(point(aim)).aim_elevation(3.0));
                let cast = cast.caster(pick(bodies, caster)?).target(pick(bodies, target)?);
                let lag = if crowd.history().is_zero() { Duration::ZERO } else { ms(lag) };
                let cast = scale.map_or(cast, |scale| cast.scale(scale.get())).rewind(lag);
                casts.push(flights.start((*now + ms(delay)).saturating_sub(ms(99)), cast).ok()?);
            }
            Step::Steer(which, direction) => {
                flights.steer(pick(casts, which)?, point(direction)).ok()?
            }
            Step::Cancel(which) => flights.cancel(pick(casts, which)?).ok()?,
            Step::Explain(which) => flights.explain(pick(casts, which)?, bodies.get(..1)?).ok()?,
            Step::Tick(milliseconds) => {
                *now += ms(milliseconds);
                let (mut events, under_way) = (Vec::new(), Vec::from_iter(flights.iter()));
                let outcome = flights.tick(crowd, *now, &mut events);
                assert!(matches!(outcome, Ok(()) | Err(Error::TooMany { .. })));
                assert!(events.is_sorted_by_key(|event| event.time));
                for event in events {
                    assert!(
                        event.time <= *now && event.position.iter().all(|value| value.is_finite())
                    );
                    assert!(casts.contains(&event.root));
                    assert!(!ended.contains(&event.cast), "an event after the end");
                    if let EventKind::End { .. } = event.kind {
                        ended.insert(event.cast);
                    }
                }
                for Whereabouts { cast, .. } in under_way {
                    assert_eq!(flights.locate(cast).is_none(), ended.contains(&cast));
                }
                assert_eq!(flights.len(), flights.iter().count());
            }
        }
        Some(())
    }
}

/// Returns the bodies that are hit.
fn check_against_each_body(crowd: &Crowd, query: &Query) -> Vec<Handle> {
    let is_hit = |&(handle, _): &(Handle, Body)| crowd.explain(query, handle) == Verdict::Hit;
    let expected: Vec<_> = crowd.iter().filter(is_hit).map(|(handle, _)| handle).collect();
    let (mut hits, mut batch) = (Hits::new(), Batch::new());
    crowd.batch(&[*query], &mut batch);
    for found in [crowd.hits(query, &mut hits), &batch[0]] {
        let mut found: Vec<_> = found.iter().map(|hit| hit.handle).collect();
        found.sort_by_key(|handle| handle.slot());
        // A chain may revisit.
        found.dedup();
        assert_eq!(found, expected);
    }
    expected
}

fn check_against_reference(crowd: &mut Crowd, query: &Query) {
    let (expected, mut hits) = (check_against_each_body(crowd, query), Hits::new());
    crowd.set_backend(Backend::Reference).unwrap();
    for hit in crowd.hits(query, &mut hits).iter().filter(|hit| !expected.contains(&hit.handle)) {
        // Only a body much larger than the shape can round out of the slack, and only by this much.
        let radius = crowd.get(hit.handle).unwrap().radius;
        let mut shrunk = crowd.clone();
        shrunk.set_radius(hit.handle, radius * (1.0 - 1e-5)).unwrap();
        let parts = crowd.parts(hit.handle).map(|[x, y, radius]| [x, y, radius * (1.0 - 1e-5)]);
        shrunk.set_parts(hit.handle, &Vec::from_iter(parts)).unwrap();
        assert_ne!(shrunk.explain(query, hit.handle), Verdict::Hit);
    }
    crowd.set_backend(Backend::default()).unwrap();
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let mut world = World::default();
    steps.into_iter().take(40).for_each(|step| _ = world.take(step));
});
