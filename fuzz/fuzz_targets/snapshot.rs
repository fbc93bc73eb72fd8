//! Any contents under a right checksum are refused, or give a zone that ticks and saves again.

#![no_main]

mod seal;

use hitmask::{Map, SkillSet, Snapshot};
use std::sync::LazyLock;
use std::time::Duration;

#[allow(dead_code)]
#[path = "../../tests/snapshots/zone.rs"]
mod zone;

static SKILLS: LazyLock<SkillSet> = LazyLock::new(|| {
    zone::skills(&[zone::SKILLS, include_str!("../../tests/snapshots/repeats.toml")].concat())
});
static MAP: LazyLock<Map> = LazyLock::new(zone::map);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Snapshot::read(bytes);
    let mut sealed = bytes.to_vec();
    seal::seal(&mut sealed, seal::SNAPSHOT);
    let Ok(snapshot) = Snapshot::read(&sealed) else { return };
    let snapshot = snapshot.cancel_changed_skills().allow_other_map();
    let Ok((mut crowd, mut flights)) = snapshot.restore(&MAP, SKILLS.named()) else {
        return;
    };
    let then = snapshot.last_tick().unwrap_or_default();
    for millis in [0, 50, 700] {
        _ = flights.tick(&mut crowd, then + Duration::from_millis(millis), &mut Vec::new());
    }
    _ = Snapshot::save(&crowd, &flights, SKILLS.named(), b"");
});
