//! What each feature costs, as the ratio of two jobs that take turns.
//!
//! `cargo bench -p hitmask --features snapshot --bench ratios -- [GROUP…]`. Under `cargo test` each
//! job runs once, to show that it works.

mod asking;
mod cliffs;
mod command;
mod floors;
mod flying;
mod pair;
mod skills;
mod town;
mod walls;
mod writing;
#[path = "../zone/mod.rs"]
mod zone;
mod zones;

const GROUPS: [(&str, fn()); 24] = [
    ("shapes", asking::shapes),
    ("filters", asking::filters),
    ("orders", asking::orders),
    ("ways", asking::ways),
    ("writes", writing::writes),
    ("shots", flying::shots),
    ("areas", flying::areas),
    ("command", command::all),
    ("fans", skills::fans),
    ("swings", skills::swings),
    ("pulses", skills::pulses),
    ("dragons", zones::dragons),
    ("history", zones::history),
    ("snapshots", zones::snapshots),
    ("area_lists", zones::areas),
    ("recordings", zones::recordings),
    ("doors", walls::doors),
    ("maps", walls::maps),
    ("odd_maps", walls::cliffs),
    ("meshes", floors::building),
    ("odd_meshes", floors::cliffs),
    ("odd_groups", cliffs::groups),
    ("odd_parts", cliffs::parts),
    ("odd_rewinds", cliffs::rewinds),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = GROUPS.map(|(name, _)| name);
    assert!(wanted.iter().all(|word| names.contains(&&**word)), "the groups are {names:?}");
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("{name}");
            run();
        }
    }
}
