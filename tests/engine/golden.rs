//! The battles give their hashes on every back end, and with any number of threads.

use crate::chance::exact_backends;
use hitmask::{Backend, Crowd, EventKind};
use hitmask_battles::fortress::{self, Fortress};
use hitmask_battles::{AnswerAll, Outcome, field};
use std::collections::BTreeMap;

type Battle = (fn(Backend, AnswerAll) -> Outcome, Outcome);

const BATTLES: [Battle; 3] = [
    (fortress::fight_with_floors, fortress::GOLDEN_WITH_FLOORS),
    (field::fight, field::GOLDEN),
    (fortress::fight, fortress::GOLDEN),
];

#[test]
fn every_back_end_gives_the_golden_hashes() {
    for (fight, golden) in BATTLES {
        for backend in exact_backends() {
            assert_eq!(fight(backend, Crowd::batch), golden, "{backend}");
            println!("{backend}: {:#x}", golden.0);
        }
    }
}

#[test]
fn the_golden_fortress_sees_every_skill_and_every_kind_of_event() {
    let (mut battle, mut kinds) = (Fortress::new(), BTreeMap::<_, u32>::new());
    let mut skills = [false; fortress::SKILLS];
    while !battle.is_over() {
        for event in battle.step(Crowd::batch) {
            let kind = match event.kind {
                EventKind::End { reason, .. } => format!("end: {reason:?}"),
                EventKind::Hit { hop: 1.., .. } => "hop".into(),
                EventKind::Hit { .. } if !event.rewind().is_zero() => "rewound hit".into(),
                EventKind::Hit { .. } if event.copy > 0 => "copy's hit".into(),
                EventKind::Wall { wall: fortress::FIRST_DOOR.., .. } => "door".into(),
                kind => format!("{kind:?}")[..4].into(),
            };
            *kinds.entry(kind).or_default() += 1;
            skills[event.skill as usize] = true;
        }
    }
    assert!(kinds.len() == 16 && kinds.values().all(|&count| count >= 5), "{kinds:?}");
    assert!(!skills.contains(&false));
}

#[test]
fn the_golden_floors_stop_shots_and_hide_bodies() {
    let mut battle = Fortress::with_floors();
    let mut stopped = 0;
    while !battle.is_over() {
        let events = battle.step(Crowd::batch).into_iter();
        stopped += events
            .filter(|event| {
                matches!(event.kind, EventKind::Wall { wall: fortress::FIRST_TRIANGLE.., .. })
            })
            .count();
    }
    assert!(stopped > 100 && fortress::GOLDEN_WITH_FLOORS.1 < fortress::GOLDEN.1, "{stopped}");
}

#[cfg(feature = "rayon")]
#[test]
fn several_threads_give_the_golden_hashes() {
    // On a busy machine, one thread may finish every share before another wakes.
    for battle in BATTLES {
        assert!((0..50).any(|_| busy_threads(battle) > 1), "the threads did not share the work");
    }
}

#[cfg(feature = "rayon")]
fn busy_threads((fight, golden): Battle) -> usize {
    let (sender, heaps) = std::sync::mpsc::channel();
    let spawn = move |worker: rayon::ThreadBuilder| {
        let sender = sender.clone();
        let work = move || sender.send(allocation_counter::measure(|| worker.run()).bytes_total);
        std::thread::Builder::new().spawn(work).map(drop)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).spawn_handler(spawn).build().unwrap();
    assert_eq!(pool.install(|| fight(Backend::default(), Crowd::par_batch)), golden);

    // A thread that takes a share grows the buffers for its hits, and an idle one next to nothing.
    drop(pool);
    heaps.iter().filter(|&bytes| bytes > 50_000).count()
}
