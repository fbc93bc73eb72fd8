//! Sweeps against the reference, with bodies that stand, walk and dash.

use crate::chance::{Chance, crowd_of, exact_backends, on_backend, property};
use crate::shapes::assert_refused;
use hitmask::{
    Backend, Body, Contacts, Crowd, Error, HitBy, Layers, Order, Pose, Shape, Sweep, Targeting,
};
use std::collections::BTreeMap;

fn contacts(crowd: &Crowd, sweep: &Sweep) -> Vec<(u64, f32)> {
    crowd
        .sweep(sweep, &mut Contacts::new())
        .iter()
        .map(|contact| (contact.body.id, contact.progress))
        .collect()
}

fn walked_crowd(walks: &[(Body, [f32; 2])], resize: impl Fn(f32) -> f32) -> Crowd {
    let bodies: Vec<_> = walks.iter().map(|(body, _)| body.radius(resize(body.radius))).collect();
    let (mut crowd, handles) = crowd_of(&bodies);
    crowd.end_tick_at(std::time::Duration::ZERO).unwrap();
    crowd.walk_many(handles.into_iter().zip(walks.iter().map(|&(_, to)| to))).unwrap();
    crowd
}

fn any_walks(chance: &mut Chance, origin: [f32; 2], spread: f32) -> Vec<(Body, [f32; 2])> {
    let pace = chance.pick(&[0.0, 0.5, 3.0, 30.0]);
    let walk = |id| {
        let body = chance.body(id, origin, spread);
        let step = if chance.one_in(40) { 90.0 } else { pace * chance.pick(&[0.0, 1.0, 1.0]) };
        let (mut body, to) = (body, chance.near(body.position, step));
        if chance.one_in(20) {
            // A dash from far away, past where the body stood.
            body.position = [0, 1].map(|axis| to[axis] + 30.0 * (body.position[axis] - to[axis]));
        }
        (body, to)
    };
    (0..250).map(walk).collect()
}

#[test]
fn back_ends_agree_bit_for_bit_and_with_the_reference_outside_the_band() {
    property(400, |chance| {
        let (origin, kind, range) = (chance.origin(), chance.below(6), chance.size(120.0));
        let circle =
            Shape::circle(chance.size(9.0)).unwrap().offset(chance.pick(&[0.0, 3.0]), 0.0).unwrap();
        let shape = match kind {
            0 => circle,
            1 | 2 => chance.round_shape(),
            _ => chance.shape(),
        };
        let mut query = shape.at(chance.pose(origin)).unwrap();
        if chance.one_in(4) {
            query =
                query.any_of(Layers::from_bits(1)).targeting(Targeting::new().above(1.0).unwrap());
        }
        let sweep = match kind {
            0 => query.widening(range, chance.size(200.0)),
            1 | 2 => query.expanding(),
            _ => query.travelling(range),
        };
        let sweep = sweep.unwrap();
        let walks = any_walks(chance, origin, shape.reach() + range + 5.0);

        let crowd = walked_crowd(&walks, |radius| radius);
        let found = contacts(&crowd, &sweep);
        assert!(found.is_sorted_by_key(|&(_, progress)| progress));
        for backend in exact_backends() {
            assert_eq!(contacts(&on_backend(&crowd, backend), &sweep), found, "{backend}");
        }

        // A body grown by the band is touched no later, and one shrunk by it no sooner.
        let reach = shape.reach() + range + if kind == 0 { 200.0 } else { 15.0 };
        let resized = |sign: f32| {
            let crowd =
                walked_crowd(&walks, |radius| (radius + sign * 1e-5 * (reach + radius)).max(0.0));
            BTreeMap::from_iter(contacts(&on_backend(&crowd, Backend::Reference), &sweep))
        };
        let (earliest, latest, count) = (resized(1.0), resized(-1.0), found.len());
        let found = BTreeMap::from_iter(found);
        assert_eq!(found.len(), count, "a body is hit twice");
        for (id, walk) in (0..).zip(&walks) {
            let [earliest, found, latest] =
                [&earliest, &found, &latest].map(|map| *map.get(&id).unwrap_or(&9.0));
            let is_between = earliest - 1e-6 <= found && found <= latest + 1e-5;
            assert!(
                is_between,
                "{walk:?}: {found} is not from {earliest} to {latest} in {sweep:?}"
            );
        }
    });
}

#[test]
fn a_point_cannot_slip_between_two_edges() {
    let diamond = Shape::polygon([[5.0, 0.0], [0.0, 3.0], [-5.0, 0.0], [0.0, -3.0]]).unwrap();
    let tip =
        Shape::sector(5.0, 40.0).unwrap().turned_deg(180.0).unwrap().offset(5.0, 0.0).unwrap();
    property(200, |chance| {
        let ahead = chance.near([0.0; 2], 900.0);
        let (crowd, _) = crowd_of(&[Body::new(1, ahead)]);
        let distance = ahead[0].hypot(ahead[1]);
        for shape in [&diamond, &tip] {
            let sweep =
                shape.at(Pose::new([0.0; 2]).toward(ahead)).unwrap().travelling(2_000.0).unwrap();
            assert!(
                (contacts(&crowd, &sweep)[0].1 * 2_000.0 - (distance - 5.0).max(0.0)).abs() < 0.01
            );
        }
    });
}

#[test]
fn a_walk_is_met_on_its_way_and_a_teleport_is_not() -> Result<(), Error> {
    let (mut crowd, handles) =
        crowd_of(&[1, 2, 3].map(|id| Body::new(id, [5.0, 8.0]).radius(0.25)));
    let dot = Shape::circle(0.0)?;
    let shot = dot.at([0.0, 0.0])?.travelling(10.0)?;
    crowd.walk(handles[2], [5.0, -8.0])?;
    assert_eq!(contacts(&crowd, &shot), [], "before the first tick, every body is new");

    crowd.end_tick_at(std::time::Duration::ZERO).unwrap();
    crowd.walk(handles[0], [99.0, 99.0])?;
    crowd.walk(handles[0], [5.0, -8.0])?;
    crowd.teleport(handles[1], [5.0, -8.0])?;
    let found = contacts(&crowd, &shot);
    assert!(matches!(found[..], [(1, progress)] if (progress - 0.48675).abs() < 1e-4), "{found:?}");

    crowd.remove(handles[0])?;
    crowd.insert(Body::new(4, [5.0, -8.0]).radius(0.25))?;
    assert_eq!(contacts(&crowd, &shot), [], "a new body does not inherit a walk");
    crowd.walk(handles[2], [5.0, 8.0])?;
    crowd.end_tick_at(std::time::Duration::ZERO).unwrap();
    assert_eq!(contacts(&crowd, &shot), []);
    Ok(())
}

#[test]
fn contacts_come_by_time_then_in_the_order_up_to_the_cap() -> Result<(), Error> {
    let spots =
        [[9.0, 0.0], [4.0, 1.0], [4.0, -3.0], [4.0, 2.0], [1.0, 0.0], [2.0, 0.0], [3.0, 9.0]];
    let bodies: Vec<_> =
        (0..).zip(spots).map(|(id, at)| Body::new(id, [-at[1], at[0]]).radius(6.0)).collect();
    let (crowd, handles) = crowd_of(&bodies);
    let wall = Shape::rect(0.0, 8.0)?;
    let targeting = Targeting::new().order(Order::Farthest).hit_by(HitBy::Center).max_targets(3);
    let query = wall.at(Pose::new([0.0, 0.0]).facing_deg(90.0))?.targeting(targeting);
    let mut found = Contacts::new();
    crowd.sweep(&query.caster(handles[4]).except(&handles[5..6]).travelling(10.0)?, &mut found);
    assert!((&found).into_iter().map(|contact| contact.body.id).eq([2, 3, 1]));
    assert!(found[0].position[0] == 0.0 && (found[0].position[1] - 4.0).abs() < 1e-4);
    Ok(())
}

#[test]
fn a_sweep_that_makes_no_sense_is_refused() -> Result<(), Error> {
    let (rect, circle) = (Shape::rect(1.0, 1.0)?, Shape::circle(1.0)?);
    assert_refused(rect.at([0.0, 0.0])?.travelling(-1.0), "range is -1");
    assert_refused(rect.at([0.0, 0.0])?.widening(1.0, 1.0), "end_radius needs a circle");
    assert_refused(rect.at([0.0, 0.0])?.expanding(), "needs a circle, ring or sector");
    assert_refused(circle.at([0.0, 0.0])?.widening(1.0, f32::NAN), "end_radius is NaN");
    assert_refused(
        circle.at([0.0, 0.0])?.targeting(Targeting::new().hops(1, 1.0)?).expanding(),
        "hops",
    );
    Ok(())
}

#[test]
fn the_band_is_no_wider_for_a_body_that_dashes_past() -> Result<(), Error> {
    for (size, far) in [(0.5, 1e2), (0.5, 1e4), (0.5, 1e6), (0.5, 1e11), (4e7, 1e12), (4e7, 1e15)] {
        let circle = Shape::circle(size)?;
        let sweep = circle.at([0.0, 0.0])?.travelling(2.0 * size)?;
        for (gap, is_hit) in [(-5e-5, true), (5e-5, false)] {
            let y = size * (2.0 + gap);
            let dash = (Body::new(1, [-far, y]).radius(size), [far, y]);
            let passes = far / (2.0 * (far - size));
            for backend in Backend::available().filter(|_| far < 1e9).chain(exact_backends()) {
                let crowd = on_backend(&walked_crowd(&[dash], |radius| radius), backend);
                let found = contacts(&crowd, &sweep);
                assert_eq!(found.len(), usize::from(is_hit), "{size} {far} {gap}");
                assert!(found.iter().all(|&(_, progress)| (progress - passes).abs() < 1e-3));
            }
        }
    }
    Ok(())
}

#[test]
fn no_body_falls_between_the_start_of_a_sweep_and_its_way() -> Result<(), Error> {
    let ahead = |id: u64| Body::new(id, [2.0 + id as f32 * 2.4e-7, 0.0]).radius(1.0);
    let walks: Vec<_> = (0..100).map(ahead).map(|body| (body, body.position)).collect();
    let (crowd, wall) = (walked_crowd(&walks, |radius| radius), Shape::rect(1.0, 9.0)?);
    assert_eq!(contacts(&crowd, &wall.at([0.0, 0.0])?.travelling(0.5)?).len(), 100);
    Ok(())
}

#[test]
fn a_contact_at_the_very_end_counts() -> Result<(), Error> {
    let ((crowd, _), ball) = (crowd_of(&[Body::new(1, [9.0, 0.0])]), Shape::circle(1.0)?);
    let crowd = on_backend(&crowd, Backend::Reference);
    assert!(matches!(contacts(&crowd, &ball.at([0.0, 0.0])?.travelling(8.0)?)[..], [(1, _)]));
    Ok(())
}
