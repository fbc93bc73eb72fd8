//! `Zone`: asking, reloading, rollback, snapshots and recordings.

mod asking;
mod counters;
mod recordings;
mod reloading;
mod rollback;
mod saving;
mod skirmish;

use hitmask::{Event, EventKind, GroupKind, Layers, NameTable, SkillFile, SkillSet, Zone};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

fn skills(text: &str) -> SkillSet {
    let names = NameTable::new()
        .layer("foe", Layers::from_bits(4))
        .layer("beast", Layers::from_bits(1 << 20))
        .group_kind("party", GroupKind::ALL[1]);
    SkillFile::toml(text.as_bytes()).load_with(&names).unwrap()
}

/// Runs a tick, and gives its events in a few words each.
fn tick(zone: &mut Zone) -> Vec<String> {
    let mut events = Vec::new();
    zone.tick(zone.now() + TICK, &mut events).unwrap();
    events.iter().map(words).collect()
}

fn words(event: &Event) -> String {
    match event.kind {
        EventKind::Hit { body, .. } => format!("hit {}", body.id),
        EventKind::Exit { body, .. } => format!("exit {}", body.id),
        EventKind::End { reason, .. } => format!("{reason:?}"),
        other => format!("{other:?}"),
    }
}
