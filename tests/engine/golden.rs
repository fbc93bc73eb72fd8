//! One hash of all that happens in a long battle. It is the same on every back end but the
//! reference, with any number of threads, in debug and release, and on every CPU.

use crate::chance::{Chance, exact_backends};
use crate::stage::ms;
use crate::ticks::any_skill;
use hitmask::{Answer, Backend, Batch, Crowd, Event, EventKind, Flights, Layers, Rehit, Skill};

/// It may change only when a wrong result is corrected, or when the battle itself is changed.
const GOLDEN: (u64, usize) = (13_917_125_858_752_212_368, 21_416);

#[derive(Default)]
struct Digest {
    hash: u64,
    events: usize,
}

impl Digest {
    fn add(&mut self, values: &[u64]) {
        self.events += 1;
        for value in values {
            self.hash = (self.hash ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        }
    }

    fn add_event(&mut self, event: &Event) {
        let [kind, id, detail] = match event.kind {
            EventKind::Hit { body, distance, hop, .. } => {
                [u64::from(hop) + 2, body.id, distance.to_bits()]
            }
            EventKind::Exit { body, distance, .. } => [1, body.id, distance.to_bits()],
            EventKind::End { reason, .. } => {
                [0, 0, format!("{reason:?}").bytes().map(u64::from).sum()]
            }
            _ => unreachable!(),
        };
        let [x, y] = event.position.map(|value| u64::from(value.to_bits()));
        self.add(&[event.tag, event.time.as_nanos() as u64, x, y, kind, id, detail]);
    }
}

fn battle(backend: Backend, answer: fn(&Crowd, &[hitmask::Query], &mut Batch)) -> (u64, usize) {
    const CENTRE: [f32; 2] = [17_000.0, -300.0];
    let chance = &mut Chance::new(2_718);
    let mut crowd = Crowd::new();
    crowd.set_backend(backend).unwrap();
    let mut handles: Vec<_> =
        (0..700).map(|id| crowd.insert(chance.body(id, CENTRE, 120.0)).unwrap()).collect();
    let mut skills: Vec<_> = (0..150).map(|_| any_skill(chance)).collect();
    skills.extend((0..9).map(|_| {
        Skill::still(chance.shape()).duration(ms(900)).rehit(Rehit::Reentry).build().unwrap()
    }));
    let shapes: Vec<_> = (0..60).map(|_| chance.shape()).collect();
    let (mut flights, mut events, mut batch, mut digest) =
        (Flights::new(), Vec::new(), Batch::new(), Digest::default());

    for tick in 1..=400 {
        let steps: Vec<_> = handles
            .iter()
            .map(|&body| chance.near(crowd.get(body).unwrap().position, 0.4))
            .collect();
        crowd.walk_columns(&handles[100..], &steps[100..]).unwrap();
        crowd.walk(chance.pick(&handles), chance.near(CENTRE, 120.0)).unwrap();
        crowd.teleport(chance.pick(&handles), chance.near(CENTRE, 120.0)).unwrap();
        let fallen = chance.below(handles.len());
        crowd.remove(handles[fallen]).unwrap();
        handles[fallen] = crowd.insert(chance.body(700 + tick, CENTRE, 120.0)).unwrap();

        for tag in 4 * tick..4 * tick + 4 {
            let (skill, caster) = (chance.pick(&skills), chance.pick(&handles));
            let cast = skill.at(chance.pose(crowd.get(caster).unwrap().position)).caster(caster);
            let cast =
                cast.target(chance.pick(&handles)).none_of(Layers::from_bits(2)).tag(tag).seed(tag);
            let cast = if chance.one_in(4) { cast.attached_to(caster) } else { cast };
            flights.start(ms(50 * tick - chance.below(50) as u64), cast).unwrap();
        }
        let judge = |strike: &hitmask::Strike| match (strike.tag + strike.body.id) % 61 {
            0 => Answer::Stop,
            1..6 => Answer::Pass,
            _ => Answer::Hit,
        };
        flights.tick_with(&mut crowd, ms(50 * tick), &mut events, judge).unwrap();
        events.iter().for_each(|event| digest.add_event(event));

        // Enough queries at once that threads share them.
        let count = if tick % 50 == 0 { 1_500 } else { 5 };
        let query = |i: usize| {
            let at = chance.near(CENTRE, 120.0);
            shapes[(i + tick as usize) % 60].at(chance.pose(at)).unwrap()
        };
        answer(&crowd, &(0..count).map(query).collect::<Vec<_>>(), &mut batch);
        for hits in batch.iter() {
            let mut ids: Vec<_> = hits.iter().map(|hit| hit.id).collect();
            ids.sort_unstable();
            digest.add(&ids);
        }
    }
    (digest.hash, digest.events)
}

#[test]
fn every_back_end_gives_the_golden_hash() {
    for backend in exact_backends() {
        assert_eq!(battle(backend, Crowd::batch), GOLDEN, "{backend}");
        println!("{backend}: {:#x}", GOLDEN.0);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn several_threads_give_the_golden_hash() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    assert_eq!(pool.install(|| battle(Backend::default(), Crowd::par_batch)), GOLDEN);
}
