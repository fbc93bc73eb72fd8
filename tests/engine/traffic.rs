//! Many shapes in flight at once, in a crowd that keeps changing.

use crate::chance::{Chance, crowd_of, exact_backends};
use crate::stage::{circle, ms};
use hitmask::{Backend, Body, CastHandle, Crowd, EventKind, Flights, Handle, Layers, Skill};

struct Battle {
    chance: Chance,
    crowd: Crowd,
    handles: Vec<Handle>,
    flights: Flights,
    casts: Vec<CastHandle>,
}

impl Battle {
    fn stir(&mut self, tick: u64) {
        let Self { chance, crowd, handles, .. } = self;
        for &handle in &*handles {
            let pace = if chance.one_in(90) { 40.0 } else { chance.pick(&[0.0, 0.5]) };
            crowd.walk(handle, chance.near(crowd.get(handle).unwrap().position, pace)).unwrap();
        }
        if tick == 4 {
            // Another layer becomes the commonest, so the index numbers its grids anew.
            let newcomer =
                |id| Body::new(id, chance.near([0.0; 2], 90.0)).layers(Layers::from_bits(8));
            handles.extend(
                crowd.insert_many(&(1_000..1_300).map(newcomer).collect::<Vec<_>>()).unwrap(),
            );
        }
    }

    fn fire(&mut self, now: u64) {
        let Self { chance, flights, casts, .. } = self;
        for _ in 0..20 {
            let (shape, range) = (circle(chance.size(2.0)), chance.size(90.0));
            let skill = match chance.below(6) {
                0 => Skill::straight(shape, 150.0, range).end_radius(chance.size(9.0)),
                1 => Skill::curve(shape, 150.0, [(); 2].map(|()| chance.near([0.0; 2], 40.0))),
                2 => Skill::expanding(chance.round_shape(), 60.0),
                3 => Skill::straight(chance.shape(), 900.0, 2.0 * range),
                _ => Skill::straight(shape, 150.0, range),
            };
            let (skill, at) = (skill.build().unwrap(), chance.near([0.0; 2], 90.0));
            let cast =
                skill.at(chance.pose(at)).any_of(Layers::from_bits(chance.pick(&[1, 2, 15])));
            let time = now + chance.pick(&[0, 0, 20]) - chance.pick(&[0, 0, 0, 70]);
            casts.push(flights.start(ms(time), cast.tag(casts.len() as u64)).unwrap());
        }
        // Either is refused for a cast that has ended.
        let _ = flights.cancel(chance.pick(casts));
        let _ = flights.steer(chance.pick(casts), [1.0, 2.0]);
    }
}

/// Each cast's tag, with the ids that it hit.
fn hits(seed: u64, backend: Backend) -> Vec<(u64, u64)> {
    let mut chance = Chance::new(seed);
    let bodies: Vec<_> = (0..200).map(|id| chance.body(id, [0.0; 2], 90.0)).collect();
    let (mut crowd, handles) = crowd_of(&bodies);
    crowd.set_backend(backend).unwrap();
    let mut battle = Battle { chance, crowd, handles, flights: Flights::new(), casts: Vec::new() };
    let (mut hits, mut events) = (Vec::new(), Vec::new());
    for tick in 2..16 {
        battle.stir(tick);
        battle.flights.tick(&mut battle.crowd, ms(50 * tick), &mut events).unwrap();
        hits.extend(events.iter().filter_map(|event| match event.kind {
            EventKind::Hit { body, .. } => Some((event.tag, body.id)),
            _ => None,
        }));
        battle.fire(50 * tick);
    }
    assert!(battle.flights.len() > 40);
    hits.sort_unstable();
    hits
}

/// The reference tries every body against every shape. These seeds put no body in the band.
#[test]
fn the_probes_lose_no_body() {
    for seed in 0..2 {
        let expected = hits(seed, Backend::Reference);
        assert!(expected.len() > 500, "{}", expected.len());
        exact_backends().for_each(|backend| assert_eq!(hits(seed, backend), expected, "{backend}"));
    }
}
