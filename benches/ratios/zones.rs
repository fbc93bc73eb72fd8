//! What parts, history, snapshots and recordings cost a real zone.

use crate::pair::{compare, is_benchmark, timed};
use crate::zone::Zone;
use allocation_counter::measure;
use hitmask::{Map, Shape, Snapshot};
use hitmask_scenes::{Scene, TICK};
use std::hint::black_box;
use std::time::Duration;

const HISTORY: Duration = Duration::from_millis(250);
/// Longer than the history, and than two flights of a shot.
const WARM_UP_TICKS: usize = 32;

fn front() -> Scene {
    Scene::named("front").unwrap()
}

fn warmed_up(scene: &Scene, history: Duration) -> Zone {
    let mut zone = Zone::new(scene);
    zone.server.zone.keep_history(history).unwrap();
    (0..WARM_UP_TICKS).for_each(|_| _ = zone.tick());
    zone
}

pub fn dragons() {
    const DRAGONS: usize = 5;
    // A neck, a head, two wings and a tail.
    const PARTS: [[f32; 3]; 6] = [
        [4.0, 0.0, 1.5],
        [7.0, 0.0, 2.0],
        [0.0, 6.0, 3.5],
        [0.0, -6.0, 3.5],
        [-5.0, 0.0, 2.0],
        [-9.0, 0.0, 1.0],
    ];
    let [mut lair, mut plain] = [(); 2].map(|()| warmed_up(&front(), Duration::ZERO));
    let mut facing_deg = 0.0;
    let mut with_dragons = || {
        let hitmask_scenes::Server { zone, handles, .. } = &mut lair.server;
        facing_deg = (facing_deg + 3.0) % 360.0;
        let turning = timed(|| {
            for &dragon in &handles[1..=DRAGONS] {
                // One that has died has a successor.
                if zone.crowd().parts(dragon).next().is_none() {
                    zone.set_parts(dragon, &PARTS).unwrap();
                }
                zone.set_facing_deg(dragon, facing_deg).unwrap();
            }
        });
        turning + lair.tick()
    };
    compare("`front` with five turning dragons / without", &mut with_dragons, &mut || plain.tick());
}

pub fn history() {
    let [mut keeping, mut plain] = [HISTORY, Duration::ZERO].map(|kept| warmed_up(&front(), kept));
    compare("`front` keeping 250 ms / none", &mut || keeping.tick(), &mut || plain.tick());

    for (bodies, moved) in
        [(5_000, 0), (5_000, 500), (5_000, 5_000), (50_000, 0), (50_000, 500), (50_000, 5_000)]
    {
        let moving_share = moved as f32 / bodies as f32;
        let scene = front().with_bodies_at_same_density(bodies);
        let scene = Scene { moving_share, churn_share: 0.0, casts: 0, ..scene };
        let [with, without] = [HISTORY, Duration::ZERO].map(|kept| {
            let mut zone = None;
            measure(|| zone = Some(warmed_up(&scene, kept))).bytes_current
        });
        let kilobytes = (with - without) as f64 / 1e3;
        println!("  {kilobytes:>5.0} kB  of history, where {moved} of {bodies} bodies move a tick");
    }
}

fn save(zone: &Zone) -> Vec<u8> {
    let skills = zone.server.shot.iter().map(|shot| ("shot", shot));
    Snapshot::save(zone.server.zone.crowd(), zone.server.zone.flights(), skills, &[]).unwrap()
}

/// Up to the first answer, so that nothing can be put off.
fn time_restoring(zone: &Zone, bytes: &[u8]) -> Duration {
    let (skills, nova) =
        (zone.server.shot.iter().map(|shot| ("shot", shot)), Shape::circle(9.0).unwrap());
    timed(|| {
        let (crowd, flights) =
            Snapshot::read(bytes).unwrap().restore(&Map::default(), skills).unwrap();
        assert_eq!(
            (crowd.len(), flights.len()),
            (zone.server.zone.crowd().len(), zone.server.zone.flights().len())
        );
        (crowd.count(&nova.at([0.0, 0.0]).unwrap()), crowd, flights)
    })
}

pub fn snapshots() {
    let mut scene = front();
    // Between two ticks, the guns whose shots have just ended are idle.
    scene.volley.guns = 2_400;
    let tenfold = scene.with_bodies_at_same_density(10 * scene.bodies);
    let [mut ticking, zone, large] =
        [&scene, &scene, &tenfold].map(|scene| warmed_up(scene, Duration::ZERO));
    let (bytes, large_bytes) = (save(&zone), save(&large));
    assert!(
        zone.server.zone.flights().len() >= 2_000,
        "only {} shots are in flight",
        zone.server.zone.flights().len()
    );
    println!(
        "  `front` with {} shots in flight is {} bytes",
        zone.server.zone.flights().len(),
        bytes.len()
    );

    let (mut saving, mut restoring) = (|| timed(|| save(&zone)), || time_restoring(&zone, &bytes));
    compare("saving it / its tick", &mut saving, &mut || ticking.tick());
    compare("restoring it / its tick", &mut restoring, &mut || ticking.tick());
    compare("saving ten times the zone / it", &mut || timed(|| save(&large)), &mut saving);
    let mut restoring_large = || time_restoring(&large, &large_bytes);
    compare("restoring ten times the zone / it", &mut restoring_large, &mut restoring);
}

/// The calls whose work grows with the number of bodies inside areas.
pub fn areas() {
    let [mut ticking, zone] =
        [(); 2].map(|()| warmed_up(&Scene::named("zone").unwrap(), Duration::ZERO));
    let (crowd, flights) = (zone.server.zone.crowd(), zone.server.zone.flights());
    let (guns, areas) = zone.server.guns_and_areas();
    let skill_of = |tag: usize| flights.skill(flights.iter().find(|it| it.tag == tag as u64)?.cast);
    let skills = [
        ("shot", zone.server.shot.as_ref().unwrap()),
        ("view", (guns..).find_map(skill_of).unwrap()),
        ("aggro", (0..guns + areas).rev().find_map(skill_of).unwrap()),
    ];
    let save = || Snapshot::save(crowd, flights, skills, &[]).unwrap();
    let bytes = save();
    let mut restoring = || {
        timed(|| {
            let snapshot = Snapshot::read(&bytes).unwrap();
            let (mut crowd, mut flights) = snapshot.restore(&Map::default(), skills).unwrap();
            flights.tick(&mut crowd, zone.server.zone.now() + TICK, &mut Vec::new()).unwrap();
            (crowd, flights)
        })
    };
    let (mut holders, mut inside) = (Vec::new(), Vec::new());
    let mut count_holders = || -> usize {
        let count = |&body| {
            flights.areas_holding(body, &mut holders);
            black_box(&holders).len()
        };
        zone.server.handles.iter().map(count).sum()
    };
    let casts = Vec::from_iter(flights.iter().filter(|it| it.tag >= guns as u64).map(|it| it.cast));
    let mut list_inside = || {
        casts.iter().for_each(|&cast| black_box(flights.inside(cast, &mut inside)).unwrap());
    };
    println!("  the areas of `zone` hold {} bodies; it is {} bytes", count_holders(), bytes.len());
    compare("saving it / its tick", &mut || timed(save), &mut || ticking.tick());
    compare("restoring it, and the next tick / its tick", &mut restoring, &mut || ticking.tick());
    compare("`inside` of every area / its tick", &mut || timed(&mut list_inside), &mut || {
        ticking.tick()
    });
    compare(
        "`areas_holding` of every body / its tick",
        &mut || timed(&mut count_holders),
        &mut || ticking.tick(),
    );
}

pub fn recordings() {
    let length = if is_benchmark() { Duration::from_secs(10) } else { 4 * TICK };
    let ticks = length.div_duration_f64(TICK) as usize;
    let [mut recording, mut plain] =
        [(); 2].map(|()| warmed_up(&Scene::named("zone").unwrap(), Duration::ZERO));
    recording.server.zone.record(length);
    (0..2 * ticks).for_each(|_| _ = (recording.tick(), plain.tick()));
    let zone = &recording.server.zone;
    let bytes = zone.recording().unwrap().to_bytes(&[]);
    let memory = zone.counters().bytes - plain.server.zone.counters().bytes;
    println!("  {length:?} of `zone` are {} bytes, and take {memory} in memory", bytes.len());

    // Each run is a whole length, so that the keyframes count too.
    let whole_length = |zone: &mut Zone| (0..ticks).map(|_| zone.tick()).sum();
    compare("`zone` recording / not", &mut || whole_length(&mut recording), &mut || {
        whole_length(&mut plain)
    });
    let zone = &recording.server.zone;
    let mut spare = zone.clone();
    compare(
        "copying it for a rollback / its tick",
        &mut || timed(|| spare.clone_from(zone)),
        &mut || plain.tick(),
    );
    compare("taking its recording / its tick", &mut || timed(|| zone.recording()), &mut || {
        plain.tick()
    });
    let taken = zone.recording().unwrap();
    compare("encoding that / its tick", &mut || timed(|| taken.to_bytes(&[])), &mut || {
        plain.tick()
    });
}
