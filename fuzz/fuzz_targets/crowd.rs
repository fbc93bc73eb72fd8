//! Any sequence of writes, queries and casts: the index finds what testing each body finds, the
//! reference finds nobody that it misses, and every cast that ends does so once, and last.
#![no_main]

mod recipe;

use arbitrary::Arbitrary;
use hitmask::{
    Backend, Batch, Body, CastHandle, Crowd, EventKind, Flights, Handle, Hits, Layers, Pose, Query,
    Rehit, Skill, Targeting, Verdict,
};
use recipe::{Number, Point, Recipe, point};
use std::time::Duration;

#[derive(Arbitrary, Debug)]
enum Step {
    /// A row of bodies: where it starts, the step between them, their radius, layers and number.
    Insert([Point; 2], Number, u8, u8),
    Remove(u8, u8),
    Teleport(u8, Point),
    WalkAll(Point, Number),
    Change(u8, Number, u8),
    Ask(Recipe, [Point; 2], u8),
    Cast(Recipe, [Point; 2], [Number; 2], [u8; 3]),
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
    now: Duration,
}

fn pick<T: Copy>(items: &[T], which: u8) -> Option<T> {
    items.get(usize::from(which) * items.len() / 256).copied()
}

impl World {
    /// `None` is a step that was refused, which is fine.
    fn take(&mut self, step: Step) -> Option<()> {
        let Self { crowd, bodies, flights, casts, now } = self;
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
            Step::Ask(recipe, [at, aim], none_of) => {
                let shape = recipe.build().ok()?;
                let query = shape.at(Pose::new(point(at)).toward(point(aim))).ok()?;
                check(crowd, &query.none_of(Layers::from_bits(none_of.into())));
            }
            Step::Cast(recipe, [at, aim], [speed, range], [kind, target, delay]) => {
                let (shape, speed, range) = (recipe.build().ok()?, speed.get(), range.get());
                let skill = match kind % 6 {
                    0 => Skill::still(shape)
                        .duration(Duration::from_millis(300))
                        .rehit(Rehit::Reentry),
                    1 => Skill::locked(speed),
                    2 => Skill::straight(shape, speed, range),
                    3 => Skill::expanding(shape, speed),
                    4 => Skill::curve(shape, speed, [point(aim), point(at)]),
                    _ => Skill::homing(shape, speed, range),
                };
                let chain = Targeting::new().max_targets(1).hops(2, range).ok()?;
                let skill = skill
                    .targeting(if kind > 200 { chain } else { Targeting::new() })
                    .build()
                    .ok()?;
                let cast =
                    skill.at(Pose::new(point(at)).toward(point(aim))).target(pick(bodies, target)?);
                let time = (*now + Duration::from_millis(delay.into()))
                    .saturating_sub(Duration::from_millis(99));
                casts.push(flights.start(time, cast).ok()?);
            }
            Step::Steer(which, direction) => {
                flights.steer(pick(casts, which)?, point(direction)).ok()?
            }
            Step::Cancel(which) => flights.cancel(pick(casts, which)?).ok()?,
            Step::Explain(which) => flights.explain(pick(casts, which)?, bodies.get(..1)?).ok()?,
            Step::Tick(milliseconds) => {
                *now += Duration::from_millis(milliseconds.into());
                let mut events = Vec::new();
                flights.tick(crowd, *now, &mut events).unwrap();
                assert!(events.is_sorted_by_key(|event| event.time));
                for event in events {
                    assert!(
                        event.time <= *now && event.position.iter().all(|value| value.is_finite())
                    );
                    assert!(casts.contains(&event.cast), "an event after the end");
                    if let EventKind::End { .. } = event.kind {
                        casts.retain(|&cast| cast != event.cast);
                    }
                }
                assert_eq!(flights.len(), casts.len());
            }
        }
        Some(())
    }
}

fn check(crowd: &mut Crowd, query: &Query) {
    let is_hit = |&(handle, _): &(Handle, Body)| crowd.explain(query, handle) == Verdict::Hit;
    let expected: Vec<_> = crowd.iter().filter(is_hit).map(|(handle, _)| handle).collect();
    let (mut hits, mut batch) = (Hits::new(), Batch::new());
    crowd.batch(&[*query], &mut batch);
    for found in [crowd.hits(query, &mut hits), &batch[0]] {
        let mut found: Vec<_> = found.iter().map(|hit| hit.handle).collect();
        found.sort_by_key(|handle| handle.slot());
        assert_eq!(found, expected);
    }
    crowd.set_backend(Backend::Reference).unwrap();
    for hit in crowd.hits(query, &mut hits).iter().filter(|hit| !expected.contains(&hit.handle)) {
        // Only a body much larger than the shape can round out of the slack, and only by this much.
        let radius = crowd.get(hit.handle).unwrap().radius;
        let mut shrunk = crowd.clone();
        shrunk.set_radius(hit.handle, radius * (1.0 - 1e-5)).unwrap();
        assert_ne!(shrunk.explain(query, hit.handle), Verdict::Hit);
    }
    crowd.set_backend(Backend::default()).unwrap();
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let mut world = World::default();
    steps.into_iter().take(40).for_each(|step| _ = world.take(step));
});
