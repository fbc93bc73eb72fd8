//! Running a property on many seeds and back ends.

use hitmask::{Backend, Body, Crowd, Handle};
pub use hitmask_battles::Chance;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs a property on `cases` seeds, and names the one that fails. `PROPTEST_CASES` asks for more.
pub fn property(cases: u32, check: impl Fn(&mut Chance)) {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |more| more.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1);
    let config = Config {
        cases,
        rng_seed,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&any::<u64>(), |seed| {
        check(&mut Chance::new(seed));
        Ok(())
    });
    outcome.unwrap();
}

/// The back ends that must agree bit for bit.
pub fn exact_backends() -> impl Iterator<Item = Backend> {
    Backend::available().filter(|&backend| backend != Backend::Reference)
}

pub fn on_backend(crowd: &Crowd, backend: Backend) -> Crowd {
    let mut crowd = crowd.clone();
    crowd.set_backend(backend).unwrap();
    crowd
}

pub fn crowd_of(bodies: &[Body]) -> (Crowd, Vec<Handle>) {
    let mut crowd = Crowd::new();
    let handles = crowd.insert_many(bodies).unwrap();
    (crowd, handles)
}
