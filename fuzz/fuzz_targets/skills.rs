//! Any bytes as a skills file: no panic, and whatever loads can be cast.
#![no_main]

use hitmask::{
    Body, Crowd, Error, Flights, GroupKind, Layers, Map, Names, Pose, SkillFile, ValueKind, Wall,
};
use std::time::Duration;

/// Knows most names.
struct ByLength;

impl Names for ByLength {
    fn layer(&mut self, name: &str) -> Option<Layers> {
        Layers::nth(name.len()).ok()
    }

    fn group_kind(&mut self, name: &str) -> Option<GroupKind> {
        GroupKind::nth(name.len() / 4).ok()
    }

    fn value(&mut self, name: &str) -> Option<ValueKind> {
        ValueKind::nth(name.len() / 4).ok()
    }

    fn wall_layer(&mut self, name: &str) -> Option<Layers> {
        self.layer(name)
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = [SkillFile::toml(bytes), SkillFile::csv(bytes)];
    let as_games_keep_it = plain.map(|file| {
        file.columns(&[("skill", "#"), ("radius", "range")]).comments(&["//"]).ignore_other_keys()
    });
    for file in plain.into_iter().chain(as_games_keep_it) {
        let skills = match file.load_with(ByLength) {
            Ok(skills) => skills,
            Err(error) => {
                assert!(!error.to_string().is_empty());
                continue;
            }
        };
        let (mut crowd, mut flights) = (Crowd::new(), Flights::new());
        let target = crowd.insert(Body::new(1, [3.0, 1.0]).radius(0.5)).unwrap();
        let caster = crowd.insert(Body::new(2, [0.0, -1.0])).unwrap();
        crowd.set_parts(target, &[[-2.0, 0.0, 0.5]]).unwrap();
        let corner = Wall::polyline(1, [[4.0, -9.0], [4.0, 1.0], [-9.0, 2.0]]);
        crowd.set_map(Map::new(corner).unwrap());
        for (_, skill, _) in skills.iter() {
            let cast = skill.at(Pose::new([0.0, 0.0]).toward([4.0, 1.0])).target(target);
            flights.start(Duration::ZERO, cast.caster(caster)).unwrap();
        }
        let outcome = flights.tick(&mut crowd, Duration::from_millis(200), &mut Vec::new());
        assert!(matches!(outcome, Ok(()) | Err(Error::TooMany { .. })));
    }
});
