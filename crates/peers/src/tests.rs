//! The rivals agree on small scenes, and an engine that does not is caught.

use crate::engine::Scanner;
use crate::entrants;
use crate::lineup::{Lineup, ScanLineup, SightLineup, TickLineup};
use crate::race::{RaceOptions, run_floors, run_scans, run_sight, run_ticks};
use crate::rivals::untuned_grid;
use crate::runner::{Runner, Tick, Turn, refill};
use hitmask_scenes::{Armies, Body, Floors, Frame, Scan, Scene, Sight, Simulation};

const OPTIONS: RaceOptions = RaceOptions { ticks: Some(24), check: true };

fn small(name: &str) -> Simulation {
    let scene = Scene { large_every: 12, ..Scene::named(name).unwrap() };
    // With areas there are twice the variants, and a query for every body.
    let bodies = scene.bodies.min(if scene.has_areas() { 200 } else { 500 });
    Simulation::new(&scene.with_bodies_at_same_density(bodies), 3).unwrap()
}

/// Every variant under a name of its own, so that all of them race and none is tuned away.
fn every_variant<S, E: ?Sized>(mut lineup: Lineup<S, E>) -> Lineup<S, E> {
    for variant in &mut lineup.variants {
        variant.engine = format!("{} ({})", variant.engine, variant.settings).leak();
    }
    lineup
}

#[test]
fn every_variant_agrees_in_every_scene() {
    for name in Scene::names() {
        let start = small(name);
        let lineup = every_variant(entrants::for_ticks(start.scene()));
        let results =
            run_ticks(start, &lineup, OPTIONS).unwrap_or_else(|error| panic!("{name}: {error:#}"));
        assert!(results.iter().all(|result| result.hits > 0.0), "{name}");
    }
}

#[test]
fn scans_agree_with_exact_arithmetic() {
    for name in Scan::NAMES.into_iter().filter(|&name| name != "scan_large") {
        let options = RaceOptions { ticks: Some(1), ..OPTIONS };
        let results =
            run_scans(&Scan::named(name, 3).unwrap(), &entrants::for_scans(), options).unwrap();
        let naive = results.iter().find(|result| result.engine == "naive").unwrap();
        assert!((4_000.0..15_000.0).contains(&naive.hits), "{name}: {}", naive.hits);
    }
}

#[test]
fn every_ray_caster_agrees_in_every_sight_scene() {
    for name in Sight::NAMES {
        let mut sight = Sight::named(name, 3).unwrap();
        sight.lookouts.truncate(200);
        let lineup = every_variant(entrants::for_sight());
        let options = RaceOptions { ticks: Some(1), ..OPTIONS };
        let results = run_sight(&sight, &lineup, options).unwrap();
        assert!(results.iter().all(|result| (400.0..3_600.0).contains(&result.hits)), "{name}");
    }
}

#[test]
fn every_ray_caster_agrees_among_floors() {
    let mut floors = Floors::new(3);
    let is_in_a_corner = |point: &[f32; 3]| point[0].max(point[1]) < 90.0;
    floors.triangles.retain(|triangle| triangle.iter().all(is_in_a_corner));
    floors.lookouts.retain(|(eye, _)| is_in_a_corner(eye));
    let bodies = floors.lookouts.iter().map(|(_, targets)| targets.len() as f64).sum::<f64>();
    let options = RaceOptions { ticks: Some(1), ..OPTIONS };
    let results = run_floors(&floors, &every_variant(entrants::for_floors()), options).unwrap();
    assert!(results.iter().all(|result| (0.1..0.9).contains(&(result.hits / bodies))));
}

#[test]
fn a_move_that_is_not_finite_is_refused() {
    ["raid", "dungeon", "lagged", "keep_walls", "aggro"]
        .map(small)
        .into_iter()
        .for_each(refuses_moves_that_are_not_finite);
}

fn refuses_moves_that_are_not_finite(start: Simulation) {
    let mut standing = Turn::default();
    refill(&mut standing, &mut start.clone());
    let mut spoiled = standing.clone();
    standing.iter_mut().for_each(|frame| frame.moves.clear());
    let bad = [[f32::NAN, 1.0], [0.0, f32::INFINITY], [f32::NEG_INFINITY, 1.0]];
    for (step, &position) in
        spoiled.iter_mut().flat_map(|frame| &mut frame.moves).zip(bad.iter().cycle())
    {
        step.position = position;
    }
    for variant in every_variant(entrants::for_ticks(start.scene())).variants {
        let sums = |turn: &Turn| {
            let mut sums = Vec::new();
            (variant.build)(&start).take_turn(turn, &mut |tick| sums.push(tick.checksum));
            sums
        };
        assert_eq!(sums(&spoiled), sums(&standing), "{}", variant.engine);
    }
}

/// What a faulty engine does to the frames that it is given, and to the hits that it reports.
#[derive(Clone, Copy)]
struct Fault {
    misread: fn(&mut Frame),
    misreport: fn(&mut Vec<(usize, u64)>),
}

struct Faulty(Box<dyn Runner>, Fault);

impl Runner for Faulty {
    fn take_turn(&mut self, turn: &[Frame], observe: &mut dyn FnMut(Tick)) {
        let Self(sound, Fault { misread, misreport }) = self;
        let mut turn = turn.to_vec();
        turn.iter_mut().for_each(misread);
        sound.take_turn(&turn, &mut |tick| {
            let mut hits = Vec::new();
            (tick.hits)(&mut |cast, id| hits.push((cast, id)));
            misreport(&mut hits);
            observe(Tick {
                hits: &mut |hit| hits.iter().for_each(|&(cast, id)| hit(cast, id)),
                ..tick
            });
        });
    }
}

fn complaint(scene: &str, fault: Fault) -> String {
    let mut lineup = TickLineup::new();
    lineup.add("faulty", "", move |start| Box::new(Faulty(untuned_grid(start), fault)));
    format!("{:#}", run_ticks(small(scene), &lineup, OPTIONS).unwrap_err())
}

#[test]
fn a_wrong_engine_is_caught() {
    let is_caught = |scene, misread| {
        let complaint = complaint(scene, Fault { misread, misreport: |_| {} });
        assert!(complaint.contains("faulty is wrong"), "{scene}: {complaint}");
    };
    for scene in ["siege", "nearest_five", "volley", "front", "barrage", "views", "aggro"] {
        is_caught(scene, |frame| frame.moves.clear());
    }
    is_caught("views", |frame| frame.flag_changes.clear());
    is_caught("aggro", |frame| frame.respawns.clear());
    is_caught("siege", |frame| frame.casts.reverse());
    is_caught("churn", |frame| frame.respawns.clear());
    is_caught("eight_layers", |frame| frame.casts[0].elevation += 1.0);
    is_caught("keep", |frame| frame.flag_changes.clear());
    is_caught("barrage", |frame| frame.shots.iter_mut().for_each(|shot| shot.none_of = 0));
    is_caught("guild_war", |frame| frame.health_changes.clear());
    is_caught("guild_war", |frame| frame.casts.iter_mut().for_each(|cast| cast.caster = Some(0)));
    is_caught("lagged", |frame| frame.casts.iter_mut().for_each(|cast| cast.lag_ms /= 2));
    is_caught("keep", |frame| {
        let for_factions =
            frame.casts.iter_mut().filter(|cast| cast.any_of & Armies::FACTION_LAYERS != 0);
        for_factions.for_each(|cast| cast.caster = None);
    });
}

#[test]
fn a_wrong_report_is_caught() {
    let is_caught = |scene, misreport, words| {
        let complaint = complaint(scene, Fault { misread: |_| {}, misreport });
        assert!(complaint.contains(words), "{scene}: {complaint}");
    };
    is_caught("keep", |hits| hits.reverse(), "after a farther one");
    is_caught("nearest_five", |hits| hits.reverse(), "after a farther one");
    is_caught("siege", |hits| _ = hits.pop(), "faulty reports other hits");
    is_caught("views", |hits| _ = hits.pop(), "faulty reports other hits");
    is_caught("keep", |hits| hits[0].0 += 1, "faulty reports other hits");
}

#[test]
fn an_engine_that_ignores_walls_is_caught() {
    let mut lineup = TickLineup::new();
    lineup.add("open", "", |_| untuned_grid(&small("keep")));
    let error = run_ticks(small("keep_walls"), &lineup, OPTIONS).unwrap_err();
    assert!(format!("{error:#}").ends_with("through a wall"), "{error:#}");
}

/// Reports the numbers below this one.
struct Claims(u64);

impl Scanner for Claims {
    fn scan(&mut self) {}
    fn report(&self) -> Option<Vec<u64>> {
        Some((0..self.0).collect())
    }
}

#[test]
fn a_wrong_ray_caster_is_caught() {
    let sight = Sight::named("sight_rooms", 1).unwrap();
    for (seen, words) in [(0, "wrong: it misses"), (20_000, "wrong: it sees through a wall")] {
        let mut lineup = SightLineup::new();
        lineup.add("wrong", "", move |_| Box::new(Claims(seen)));
        let error = run_sight(&sight, &lineup, OPTIONS).unwrap_err();
        assert!(format!("{error:#}").starts_with(words), "{error:#}");
    }
}

#[test]
fn a_wrong_scanner_is_caught() {
    let mut lineup = ScanLineup::new();
    lineup.add("blind", "", |_| Box::new(Claims(0)));
    let error = run_scans(&Scan::named("scan_rect", 1).unwrap(), &lineup, OPTIONS).unwrap_err();
    assert!(format!("{error:#}").starts_with("blind: it misses"));
}

/// Two points stand exactly a shot's radius apart, so every shot starts by grazing its target.
/// One engine has them a hair farther apart, and from then on has other shots in flight.
#[test]
fn a_graze_in_a_volley_is_no_failure() {
    let pair = |gap| {
        let body = |id: u64, x| Body { id, position: [x, 0.0], layers: 1 << id, ..Body::default() };
        let scene = Scene { moving_share: 0.0, ..Scene::named("volley").unwrap().with_bodies(100) };
        Simulation::with_crowd(&scene, vec![body(0, 0.0), body(1, gap)], 1).unwrap()
    };
    let mut lineup = TickLineup::new();
    lineup.add("touching", "", untuned_grid);
    lineup.add("apart", "", move |_| untuned_grid(&pair(0.500_01)));
    let results = run_ticks(pair(0.5), &lineup, OPTIONS).unwrap();
    assert!(results[0].hits > 2.0 * results[1].hits);
}
