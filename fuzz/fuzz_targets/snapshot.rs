//! Any contents under a right checksum are refused, or give a zone that ticks and saves again.

#![no_main]

use hitmask::{SkillSet, Snapshot};
use std::sync::LazyLock;
use std::time::Duration;

#[allow(dead_code)]
#[path = "../../tests/snapshots/zone.rs"]
mod zone;

static SKILLS: LazyLock<SkillSet> = LazyLock::new(|| zone::skills(zone::SKILLS));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Snapshot::read(bytes);
    // As a snapshot whose header and checksum are mended, so that whole ones serve as seeds.
    let Some(contents) = bytes.get(20..bytes.len().saturating_sub(8)) else { return };
    let len = (contents.len() as u64).to_le_bytes();
    let mut sealed = [b"hitmask\0", &1_u32.to_le_bytes()[..], &len, contents].concat();
    sealed.extend(xxhash_rust::xxh3::xxh3_64(&sealed).to_le_bytes());

    let Ok(snapshot) = Snapshot::read(&sealed) else { return };
    let snapshot = snapshot.cancel_changed_skills().allow_other_map();
    let Ok((mut crowd, mut flights)) = snapshot.restore(&zone::map(), SKILLS.named()) else {
        return;
    };
    let then = snapshot.last_tick().unwrap_or_default();
    for millis in [0, 50, 700] {
        _ = flights.tick(&mut crowd, then + Duration::from_millis(millis), &mut Vec::new());
    }
    _ = Snapshot::save(&crowd, &flights, SKILLS.named(), b"");
});
