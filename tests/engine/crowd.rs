//! Handles, and writes that are refused.

use crate::chance::crowd_of;
use crate::shapes::assert_refused;
use hitmask::{
    Batch, Body, Contacts, Crowd, Error, Flights, Handle, Hits, Layers, Mask, Shape, Skill,
};

fn line(count: u64) -> Vec<Body> {
    (0..count).map(|id| Body::new(id, [id as f32, 0.0])).collect()
}

#[test]
fn a_stale_handle_is_nobody_however_often_its_slot_is_used() {
    let (mut crowd, handles) = crowd_of(&line(3));
    let stale = handles[1];
    assert_eq!(crowd.remove(stale), Ok(line(3)[1]));
    for id in 0..70_000 {
        let heir = crowd.insert(Body::new(id, [0.0, 0.0])).unwrap();
        assert_eq!(heir.slot(), stale.slot());
        assert!(!crowd.contains(stale));
        crowd.remove(heir).unwrap();
    }
    crowd.insert(Body::new(9, [0.0, 0.0])).unwrap();
    let refusals = [
        crowd.walk(stale, [1.0, 1.0]),
        crowd.teleport(stale, [1.0, 1.0]),
        crowd.set_radius(stale, 1.0),
        crowd.set_elevation(stale, 1.0),
        crowd.set_layers(stale, Layers::NONE),
        crowd.remove(stale).map(drop),
    ];
    assert!(refusals.iter().all(|refusal| *refusal == Err(Error::NoSuchBody)));
    assert_eq!((crowd.get(stale), crowd.len()), (None, 3));
}

#[test]
fn a_handle_passes_in_a_clone_but_not_in_another_crowd() {
    let (mut one, handles) = crowd_of(&line(3));
    let (other, mut clone) = (crowd_of(&line(3)).0, one.clone());
    assert!(handles.iter().all(|&handle| clone.contains(handle) && !other.contains(handle)));
    let late = one.insert(line(1)[0]).unwrap();
    assert_eq!(clone.insert(line(1)[0]).unwrap().slot(), late.slot());
    assert!(!clone.contains(late));
}

#[test]
fn a_handle_survives_as_bits() {
    let (mut crowd, handles) = crowd_of(&line(2));
    assert_eq!(Handle::from_bits(handles[1].to_bits()), Some(handles[1]));
    crowd.remove(handles[0]).unwrap();
    assert_eq!([0, u64::MAX].map(Handle::from_bits), [None; 2]);
}

#[test]
fn a_refused_write_changes_nothing() {
    let (mut crowd, handles) = crowd_of(&line(2));
    let (body, good) = (handles[1], Body::new(5, [0.0, 0.0]));
    assert_refused(crowd.insert(Body::new(5, [f32::NAN, 0.0])), "x is NaN");
    assert_refused(crowd.insert(good.radius(-1.0)), "radius is -1");
    assert_refused(crowd.insert(good.elevation(f32::INFINITY)), "elevation is inf");
    assert_refused(crowd.insert_many(&[good, good.radius(f32::NAN)]), "radius is NaN");
    assert_refused(crowd.walk(body, [0.0, 2e15]), "y is 2000000000000000");
    assert_refused(crowd.teleport(body, [f32::NEG_INFINITY, 0.0]), "x is -inf");
    assert_refused(crowd.set_radius(body, -2.0), "radius is -2");
    assert_refused(crowd.set_elevation(body, f32::NAN), "elevation is NaN");
    assert_refused(crowd.walk_columns(&handles, &[[9.0, 9.0]]), "positions has 1");
    assert!(crowd.iter().eq(handles.into_iter().zip(line(2))));
}

#[test]
fn a_bulk_write_applies_its_good_rows_and_names_the_others() {
    for in_columns in [false, true] {
        let (mut crowd, handles) = crowd_of(&line(1_000));
        crowd.remove(handles[700]).unwrap();
        let mut positions: Vec<_> = (0..1_000).map(|i| [i as f32, 50.0]).collect();
        (positions[20][1], positions[555][0], positions[999][0]) = (f32::NAN, 2e15, f32::INFINITY);
        let outcome = match in_columns {
            true => crowd.walk_columns(&handles, &positions),
            false => crowd.walk_many(handles.iter().copied().zip(positions)),
        };
        assert_refused(outcome.clone(), "row 20 and 3 more were skipped: y is NaN");
        let Err(Error::Rows(rows)) = outcome else { panic!("{outcome:?}") };
        assert!(rows.iter().map(|(row, _)| *row).eq([20, 555, 700, 999]));
        let band = Shape::rect(1_000.0, 2.0).unwrap();
        assert_eq!([0.0, 50.0].map(|y| crowd.count(&band.at([0.0, y]).unwrap())), [3, 996]);
    }
}

#[test]
fn layers_are_sets() {
    let [a, b, c] = [0, 1, 63].map(|index| Layers::nth(index).unwrap());
    let mut all = a | b;
    all |= c | a;
    assert_eq!(all.bits(), 1 << 63 | 3);
    assert_eq!((all & (a | c), all - b, a - b), (a | c, a | c, a));
    assert!(all.contains(a | c) && !a.contains(a | c) && a.intersects(a | c) && !a.intersects(b));
    assert_refused(Layers::nth(64), "too many layers: the limit is 64");
}

#[test]
fn state_can_be_cloned_and_shared_between_threads() {
    fn is_portable<T: Clone + Send + Sync + std::fmt::Debug>(value: T) -> bool {
        let copy = value.clone();
        std::thread::scope(|scope| scope.spawn(move || format!("{copy:?}")).join().unwrap())
            == format!("{value:?}")
    }
    let shape = Shape::circle(1.0).unwrap();
    assert!(is_portable((
        Crowd::with_capacity(9),
        Flights::new(),
        Skill::still(shape.clone()).build(),
        shape
    )));
    assert!(is_portable((Hits::new(), Batch::new(), Mask::new(), Contacts::new())));
}
