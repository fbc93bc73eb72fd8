//! The rivals agree on small scenes, and an engine that does not is caught.

use crate::engine::{Engine, Scanner};
use crate::entrants;
use crate::lineup::{ScanLineup, TickLineup};
use crate::race::{Rules, run_scans, run_ticks};
use crate::rivals::untuned_grid;
use crate::runner::{Turn, refill};
use hitmask_scenes::{Body, Frame, Scan, Scene, Simulation};

const RULES: Rules = Rules { ticks: Some(24), check: true };

fn small(name: &str) -> Simulation {
    let scene = Scene { large_every: 12, ..Scene::named(name).unwrap() };
    Simulation::new(&scene.with_bodies_at_same_density(scene.bodies.min(500)), 3).unwrap()
}

/// Every variant under a name of its own, so that all of them race and none is tuned away.
fn every_variant(scene: &Scene) -> TickLineup {
    let mut lineup = entrants::for_ticks(scene);
    for variant in &mut lineup.variants {
        variant.engine = format!("{} ({})", variant.engine, variant.settings).leak();
    }
    lineup
}

#[test]
fn every_variant_agrees_in_every_scene() {
    for name in Scene::HEADLINE.into_iter().chain(Scene::CLIFFS) {
        let start = small(name);
        let lineup = every_variant(start.scene());
        let results =
            run_ticks(start, &lineup, RULES).unwrap_or_else(|error| panic!("{name}: {error:#}"));
        assert!(results.iter().all(|result| result.hits > 0.0), "{name}");
    }
}

#[test]
fn scans_agree_with_exact_arithmetic() {
    for name in Scan::NAMES.into_iter().filter(|&name| name != "scan_large") {
        let rules = Rules { ticks: Some(1), ..RULES };
        let results =
            run_scans(&Scan::named(name, 3).unwrap(), &entrants::for_scans(), rules).unwrap();
        let naive = results.iter().find(|result| result.engine == "naive").unwrap();
        assert!((4_000.0..15_000.0).contains(&naive.hits), "{name}: {}", naive.hits);
    }
}

#[test]
fn a_move_that_is_not_finite_is_refused() {
    let start = small("raid");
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
    for variant in every_variant(start.scene()).variants {
        let sums = |turn| {
            let mut sums = Vec::new();
            (variant.build)(&start).take_turn(turn, &mut |tick| sums.push(tick.id_sum));
            sums
        };
        assert_eq!(sums(&spoiled), sums(&standing), "{}", variant.engine);
    }
}

/// A sound engine that is given other frames than the rest, and adds `skew` to its sum of ids.
struct Misled<E> {
    engine: E,
    tamper: fn(&mut Frame),
    skew: u64,
}

impl<E: Engine> Engine for Misled<E> {
    type Skills = E::Skills;
    type Input<'s> = E::Input<'s>;

    fn load_skills(start: &Simulation) -> E::Skills {
        E::load_skills(start)
    }

    fn prepare<'s>(&self, skills: &'s E::Skills, frame: &Frame) -> E::Input<'s> {
        let mut frame = frame.clone();
        (self.tamper)(&mut frame);
        self.engine.prepare(skills, &frame)
    }

    fn upkeep(&mut self, input: &E::Input<'_>) {
        self.engine.upkeep(input);
    }

    fn query(&mut self, input: &E::Input<'_>) -> u64 {
        self.engine.query(input).wrapping_add(self.skew)
    }

    fn report(&mut self, input: &E::Input<'_>, hit: &mut dyn FnMut(usize, u64)) {
        self.engine.report(input, hit);
    }
}

fn complaint(scene: &str, tamper: fn(&mut Frame), skew: u64) -> String {
    let mut lineup = TickLineup::new();
    lineup.add("misled", "", move |start| Misled { engine: untuned_grid(start), tamper, skew });
    format!("{:#}", run_ticks(small(scene), &lineup, RULES).unwrap_err())
}

#[test]
fn a_wrong_engine_is_caught() {
    let complaints = [
        complaint("siege", |frame| frame.moves.clear(), 0),
        complaint("siege", |frame| frame.casts.reverse(), 0),
        complaint("nearest_five", |frame| frame.moves.clear(), 0),
        complaint("volley", |frame| frame.moves.clear(), 0),
        complaint("churn", |frame| frame.respawns.clear(), 0),
        complaint("eight_layers", |frame| frame.casts[0].elevation += 1.0, 0),
    ];
    for complaint in complaints {
        assert!(complaint.contains("misled is wrong"), "{complaint}");
    }
    assert!(complaint("siege", |_| {}, 1).contains("misled reports other hits"));
}

#[test]
fn a_wrong_scanner_is_caught() {
    struct Blind;
    impl Scanner for Blind {
        fn scan(&mut self) {}
        fn report(&self) -> Option<Vec<u64>> {
            Some(Vec::new())
        }
    }
    let mut lineup = ScanLineup::new();
    lineup.add("blind", "", |_| Blind);
    let error = run_scans(&Scan::named("scan_rect", 1).unwrap(), &lineup, RULES).unwrap_err();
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
    let results = run_ticks(pair(0.5), &lineup, RULES).unwrap();
    assert!(results[0].hits > 2.0 * results[1].hits);
}
