//! The golden battle keeps its hash, wherever it is saved and wherever it is restored.

use hitmask::{Backend, Crowd};
use hitmask_battles::Chance;
use hitmask_battles::fortress::{Fortress, GOLDEN, GOLDEN_WITH_FLOORS, STEPS};
use std::env::consts::ARCH;
use std::fs;
use std::path::PathBuf;

#[test]
fn the_golden_battle_keeps_its_hash_when_it_is_restored_at_random_ticks() {
    let backends: Vec<_> =
        Backend::available().filter(|&backend| backend != Backend::Reference).collect();
    let battles = [
        (1, 3, Fortress::new(), GOLDEN),
        (2, 60, Fortress::new(), GOLDEN),
        (3, 9, Fortress::with_floors(), GOLDEN_WITH_FLOORS),
    ];
    for (seed, rarity, mut battle, golden) in battles {
        let mut chance = Chance::new(seed);
        while !battle.is_over() {
            battle.step(Crowd::batch);
            if chance.one_in(rarity) {
                battle = Fortress::restore(&battle.save());
                battle.zone.set_backend(chance.pick(&backends)).unwrap();
            }
        }
        assert_eq!(battle.finish(Crowd::batch), golden);
    }
}

/// Where one machine leaves its snapshots for another.
fn handover() -> PathBuf {
    std::env::var_os("HITMASK_HANDOVER").expect("HITMASK_HANDOVER names a folder").into()
}

#[test]
#[ignore = "scripts/cross.sh runs it"]
fn first_halves_are_left_for_another_cpu() {
    let (mut chance, mut battle) = (Chance::new(ARCH.len() as u64), Fortress::new());
    let stops = [(); 3].map(|()| chance.below(STEPS as usize) as u64);
    for step in 0..STEPS {
        battle.step(Crowd::batch);
        if stops.contains(&step) {
            fs::write(handover().join(format!("{step}.{ARCH}")), battle.save()).unwrap();
        }
    }
    assert_eq!(battle.finish(Crowd::batch), GOLDEN);
}

#[test]
#[ignore = "scripts/cross.sh runs it"]
fn second_halves_from_another_cpu_end_with_the_golden_hash() {
    let files = fs::read_dir(handover()).unwrap().map(|file| file.unwrap().path());
    let foreign: Vec<_> = files.filter(|file| file.extension().unwrap() != ARCH).collect();
    assert!(!foreign.is_empty(), "no other CPU has left a snapshot");
    for file in foreign {
        assert_eq!(Fortress::restore(&fs::read(&file).unwrap()).finish(Crowd::batch), GOLDEN);
        println!("{} ends on {ARCH} with {:#x}", file.display(), GOLDEN.0);
    }
}
