//! Any shape that builds: the back ends agree, still and swept, and stay within the reference's band.
#![no_main]

#[allow(dead_code)]
mod recipe;

use hitmask::{Backend, Body, Contacts, Crowd, Pose, Verdict};
use recipe::{Number, Point, Recipe, point};

libfuzzer_sys::fuzz_target!(|input: ([Point; 4], [Number; 2], Recipe)| {
    let ([origin, aim, from, to], [radius, range], recipe) = input;
    let (Ok(shape), mut crowd) = (recipe.build(), Crowd::new()) else { return };
    let Ok(query) = shape.at(Pose::new(point(origin)).toward(point(aim))) else { return };
    let Ok(body) = crowd.insert(Body::new(1, point(from)).radius(radius.get())) else { return };
    crowd.end_tick_at(std::time::Duration::ZERO).unwrap();
    let _ = crowd.walk(body, point(to));

    let sweeps =
        [query.travelling(range.get()), query.expanding(), query.widening(range.get(), 9.0)];
    let mut answers =
        Backend::available().filter(|&backend| backend != Backend::Reference).map(|backend| {
            crowd.set_backend(backend).unwrap();
            let contacts = sweeps
                .iter()
                .flatten()
                .map(|sweep| crowd.sweep(sweep, &mut Contacts::new()).to_vec());
            (crowd.any(&query), crowd.explain(&query, body), contacts.collect::<Vec<_>>())
        });
    let first = answers.next().unwrap();
    assert!(answers.all(|answer| answer == first));
    let (is_hit, verdict, _) = first;
    assert_eq!(is_hit, verdict == Verdict::Hit, "the index changed the answer");

    let aimed =
        if shape.at([0.0, 0.0]).is_err() { query.distance_to(point(aim)) as f32 } else { 0.0 };
    let band = 1e-5 * (shape.reach() + aimed + radius.get()) + 1e-18;
    crowd.set_backend(Backend::Reference).unwrap();
    match crowd.explain(&query, body) {
        Verdict::Outside { by, .. } => assert!(!is_hit || by <= band, "hit from {by} away"),
        _ if is_hit || radius.get() < band => {}
        _ => {
            crowd.set_radius(body, radius.get() - band).unwrap();
            assert!(!crowd.any(&query), "missed a body well inside");
        }
    }
});
