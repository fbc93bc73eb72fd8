//! Any bytes as a skills file: no panic, and whatever loads can be cast.
#![no_main]

use hitmask::{Body, Crowd, Flights, Layers, Pose, SkillFile};
use std::time::Duration;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = [SkillFile::toml(bytes), SkillFile::csv(bytes)];
    let as_games_keep_it = plain.map(|file| {
        file.columns(&[("skill", "#"), ("radius", "range")]).comments(&["//"]).ignore_other_keys()
    });
    for file in plain.into_iter().chain(as_games_keep_it) {
        let skills = match file.load(|name| Layers::nth(name.len()).ok()) {
            Ok(skills) => skills,
            Err(error) => {
                assert!(!error.to_string().is_empty());
                continue;
            }
        };
        let (mut crowd, mut flights) = (Crowd::new(), Flights::new());
        let target = crowd.insert(Body::new(1, [3.0, 1.0]).radius(0.5)).unwrap();
        for (_, skill, _) in skills.iter() {
            let cast = skill.at(Pose::new([0.0, 0.0]).toward([4.0, 1.0])).target(target);
            flights.start(Duration::ZERO, cast).unwrap();
        }
        flights.tick(&mut crowd, Duration::from_millis(200), &mut Vec::new()).unwrap();
    }
});
