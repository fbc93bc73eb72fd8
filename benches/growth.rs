//! How time grows with the job: each group has sizes that are ten times apart.

mod zone;

use criterion::{BenchmarkId, Criterion};
use hitmask::{Body, Crowd, Flights, Rehit, Shape, Skill};
use hitmask_scenes::Scene;
use std::time::Duration;
use zone::Zone;

fn time_ticks(
    criterion: &mut Criterion,
    group: &str,
    sizes: &[usize],
    zone: impl Fn(usize) -> Zone,
) {
    for &size in sizes {
        let mut made = None;
        criterion.benchmark_group(group).bench_function(
            BenchmarkId::from_parameter(size),
            |bencher| {
                let zone = made.get_or_insert_with(|| zone(size));
                bencher.iter_custom(|ticks| (0..ticks).map(|_| zone.tick()).sum());
            },
        );
    }
}

fn ticks(criterion: &mut Criterion) {
    let [world, volley] = ["world", "volley"].map(|name| Scene::named(name).unwrap());
    time_ticks(criterion, "bodies_area_and_casts", &[10_000, 100_000, 1_000_000], |bodies| {
        Zone::new(&world.clone().with_bodies_at_same_density(bodies))
    });
    time_ticks(criterion, "casts_in_flight", &[200, 2_000, 20_000], |guns| {
        let mut scene = volley.clone();
        scene.volley.guns = guns;
        Zone::new(&scene)
    });
    let trap = Skill::still(Shape::circle(3.0).unwrap()).build().unwrap();
    time_ticks(criterion, "casts_that_wait", &[10_000, 100_000], |casts| {
        let mut zone = Zone::new(&volley);
        let next_year = zone.server.zone.now() + Duration::from_secs(365 * 24 * 3600);
        (0..casts).for_each(|_| drop(zone.server.zone.start_at(next_year, trap.at([0.0, 0.0]))));
        assert!(zone.server.zone.flights().len() == casts && !zone.server.zone.crowd().is_empty());
        zone
    });
}

fn polygons(criterion: &mut Criterion) {
    for corners in [1_000, 10_000] {
        let coast = |i: usize| {
            let angle = std::f32::consts::TAU * i as f32 / corners as f32;
            let depth = 100.0 + (i * 7_919 % 100) as f32 * 30.0 / corners as f32;
            [depth * angle.cos(), depth * angle.sin()]
        };
        let id = || BenchmarkId::from_parameter(corners);
        let build = || Shape::polygon((0..corners).map(coast)).unwrap();
        criterion
            .benchmark_group("corners_to_check")
            .bench_function(id(), |bencher| bencher.iter(build));
        let (zone, polygon) = (Zone::new(&Scene::named("brawl").unwrap()), build());
        let query = polygon.at([150.0, 150.0]).unwrap();
        criterion.benchmark_group("corners_to_test").bench_function(id(), |bencher| {
            bencher.iter(|| zone.server.zone.crowd().count(&query));
        });
    }
}

fn pulses(criterion: &mut Criterion) {
    for pulses in [100_000, 1_000_000] {
        let drum = Skill::still(Shape::circle(3.0).unwrap()).intervals([Duration::from_millis(1)]);
        let drum = drum.repeats(pulses).rehit(Rehit::Always).build().unwrap();
        let (mut crowd, mut events) = (Crowd::new(), Vec::new());
        crowd.insert(Body::new(1, [1.0, 1.0])).unwrap();
        criterion.benchmark_group("pulses").bench_function(
            BenchmarkId::from_parameter(pulses),
            |bencher| {
                bencher.iter(|| {
                    let mut flights = Flights::new();
                    flights.start(Duration::ZERO, drum.at([0.0, 0.0])).unwrap();
                    flights.tick(&mut crowd, Duration::from_secs(3_600), &mut events).unwrap();
                });
            },
        );
    }
}

fn main() {
    let second = Duration::from_secs(1);
    let criterion =
        Criterion::default().sample_size(10).warm_up_time(second).measurement_time(2 * second);
    let mut criterion = criterion.configure_from_args();
    ticks(&mut criterion);
    polygons(&mut criterion);
    pulses(&mut criterion);
    criterion.final_summary();
}
