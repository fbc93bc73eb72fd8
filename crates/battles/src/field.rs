//! A battle in the open: every shape, layers, caps, chains and the plain motions.

use crate::digest::Digest;
use crate::skills::any_skill;
use crate::{AnswerAll, Chance, Outcome, ms};
use hitmask::{
    Answer, Backend, Batch, Contacts, Crowd, Flights, Handle, HitBy, Hits, Layers, Mask, Order,
    Query, Rehit, Shape, Skill, Targeting,
};

pub const GOLDEN: Outcome = (1_095_161_712_977_287_268, 42_902);

const CENTRE: [f32; 2] = [17_000.0, -300.0];

/// A query as a server makes it, and whether its hits have an order.
fn any_query<'a>(
    chance: &mut Chance,
    shape: &'a Shape,
    crowd: &Crowd,
    handles: &'a [Handle],
) -> (Query<'a>, bool) {
    let orders = [Order::Any, Order::Nearest, Order::Farthest, Order::Id, Order::Random];
    let order = if chance.one_in(2) { Order::Any } else { chance.pick(&orders) };
    let mut targeting = Targeting::new().order(order);
    let mut is_ordered = order != Order::Any;
    if chance.one_in(2) {
        targeting = targeting.max_targets(chance.pick(&[1, 3, 5, 20, 40]));
        is_ordered = true;
    }
    if chance.one_in(8) {
        targeting = targeting.hops(4, 14.0).unwrap();
        is_ordered = true;
    }
    targeting = match chance.below(12) {
        0 => targeting.any_of(chance.layers()),
        1 => targeting.all_of(Layers::from_bits(5)),
        2 => targeting.above(2.0).unwrap().below(1.0).unwrap(),
        3 => targeting.hit_by(HitBy::Center),
        4 => targeting.hits_caster(true),
        _ => targeting,
    };
    let caster = chance.pick(handles);
    let query = shape.at(chance.pose(crowd.get(caster).unwrap().position)).unwrap();
    let query = query.targeting(targeting).caster(caster).seed(chance.below(99) as u64);
    let query = match chance.below(6) {
        0 | 1 => query.any_of(chance.layers()),
        2 => query.none_of(Layers::from_bits(4 | 1 << 63)),
        3 => query.except(&handles[chance.below(600)..][..40]),
        _ => query,
    };
    (query, is_ordered)
}

/// Runs the calls that take one query at a time: masks, keyed hits and sweeps.
pub(crate) fn query_singly(crowd: &Crowd, query: &Query, digest: &mut Digest) {
    let mut mask = Mask::new();
    let mut hits = Hits::new();
    let mut contacts = Contacts::new();
    crowd.mask(query, &mut mask);
    digest.add_hits(&crowd.resolve(&mask).collect::<Vec<_>>(), false);
    crowd.hits_by_key(query, &mut hits, |hit| hit.id % 7, |hit| hit.id % 5 != 0);
    digest.add_hits(&hits, true);
    let sweeps = [query.travelling(40.0), query.widening(30.0, 9.0), query.expanding()];
    for sweep in sweeps.iter().flatten() {
        crowd.sweep(sweep, &mut contacts).iter().for_each(|contact| digest.add_contact(contact));
    }
}

pub fn fight(backend: Backend, answer: AnswerAll) -> Outcome {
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
    let mut flights = Flights::new();
    let mut events = Vec::new();
    let mut batch = Batch::new();
    let mut digest = Digest::default();

    for tick in 1..=400 {
        let steps: Vec<_> = handles
            .iter()
            .map(|&body| chance.near(crowd.get(body).unwrap().position, 0.4))
            .collect();
        crowd.walk_columns(&handles[100..], &steps[100..]).unwrap();
        crowd.walk(chance.pick(&handles), chance.near(CENTRE, 120.0)).unwrap();
        crowd.teleport(chance.pick(&handles), chance.near(CENTRE, 120.0)).unwrap();
        let removed = chance.below(handles.len());
        crowd.remove(handles[removed]).unwrap();
        handles[removed] = crowd.insert(chance.body(700 + tick, CENTRE, 120.0)).unwrap();

        // These run before the tick ends, so that sweeps see the walks.
        for shape in shapes.iter().skip(tick as usize % 20).step_by(20) {
            query_singly(&crowd, &any_query(chance, shape, &crowd, &handles).0, &mut digest);
        }

        for tag in 4 * tick..4 * tick + 4 {
            let skill = chance.pick(&skills);
            let caster = chance.pick(&handles);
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
        let count = if tick % 100 == 0 { 6_000 } else { 5 };
        let query = |i| any_query(chance, &shapes[(i + tick as usize) % 60], &crowd, &handles);
        let (queries, are_ordered): (Vec<_>, Vec<_>) = (0..count).map(query).unzip();
        answer(&crowd, &queries, &mut batch);
        for (hits, is_ordered) in batch.iter().zip(are_ordered) {
            digest.add_hits(hits, is_ordered);
        }
    }
    (digest.hash, digest.events)
}
