//! Any bytes as a skills file: no panic, and whatever loads can be cast.
#![no_main]

use hitmask::{
    Body, Crowd, Flights, GroupKind, Layers, Map, Names, Pose, SkillFile, Triangle, ValueKind, Wall,
};
use std::sync::LazyLock;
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

static MAP: LazyLock<Map> = LazyLock::new(|| {
    let corner = Wall::polyline(1, [[4.0, -9.0], [4.0, 1.0], [-9.0, 2.0]]);
    let ramp = Triangle::new(9, [[1.0, -9.0, -1.0], [1.0, 0.5, -1.0], [3.0, 0.0, 2.0]]);
    Map::new(corner).unwrap().with_mesh([ramp], 0.5).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // One reading an input, chosen by marks that most mutations keep.
    let mut file =
        if bytes.contains(&b'\t') || bytes.starts_with(b"skill") || bytes.starts_with(b"//") {
            SkillFile::csv(bytes)
        } else {
            SkillFile::toml(bytes)
        };
    if bytes.starts_with(b"//") || bytes.starts_with(b"#") {
        let columns = &[("skill", "#"), ("radius", "range")];
        file = file.columns(columns).comments(&["//"]).ignore_other_keys().zero_is_empty(true);
    }
    let skills = match file.load_with(ByLength) {
        Ok(skills) => skills,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let (mut crowd, mut flights) = (Crowd::new(), Flights::new());
    let target = crowd.insert(Body::new(1, [3.0, 1.0]).radius(0.5)).unwrap();
    let caster = crowd.insert(Body::new(2, [0.0, -1.0])).unwrap();
    crowd.set_parts(target, &[[-2.0, 0.0, 0.5]]).unwrap();
    crowd.set_map(MAP.clone());
    for (_, skill) in skills.named() {
        let cast = skill.at(Pose::new([0.0, 0.0]).toward([4.0, 1.0])).target(target);
        flights.start(Duration::ZERO, cast.caster(caster)).unwrap();
    }
    // The first tick is short, to stop a skill that multiplies before it takes seconds.
    let mut events = Vec::new();
    for millis in [1, 20, 200] {
        flights.tick(&mut crowd, Duration::from_millis(millis), &mut events).unwrap();
        if events.len() + flights.len() > 100 {
            break;
        }
    }
});
