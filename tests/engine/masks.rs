//! The bitmask: its order, its operations, and whom it resolves to.

use crate::chance::{crowd_of, property};
use hitmask::{Body, Columns, Crowd, Mask, Shape};
use std::collections::BTreeSet;

fn around(crowd: &Crowd, x: f32, radius: f32) -> Mask {
    let mut mask = Mask::new();
    crowd.mask(&Shape::circle(radius).unwrap().at([x, 0.0]).unwrap(), &mut mask);
    mask
}

fn line(count: u64) -> Vec<Body> {
    (0..count).map(|id| Body::new(id, [id as f32, 0.0])).collect()
}

fn ids(crowd: &Crowd, mask: &Mask) -> Vec<u64> {
    crowd.resolve(mask).map(|hit| hit.id).collect()
}

#[test]
fn bit_i_is_slot_i_from_the_lowest_bit_up() {
    let mask = around(&crowd_of(&line(130)).0, 64.0, 1.5);
    assert_eq!(mask.words(), [1 << 63, 0b11, 0]);
    assert!(mask.contains(63) && !mask.contains(62) && !mask.contains(9_999));
    assert_eq!(format!("{mask:?}"), "{63, 64, 65}");
    assert_ne!(mask, Mask::new());
}

#[test]
fn operations_are_those_of_sets_for_masks_of_any_origin_and_size() {
    let (crowd, _) = crowd_of(&line(400));
    let (x, y): (Vec<_>, Vec<_>) = (0..500).map(|i| (i as f32, 0.0)).unzip();
    property(100, |chance| {
        let (mut mask, mut other, mut model) = (Mask::new(), Mask::new(), BTreeSet::new());
        for _ in 0..12 {
            let (circle, at) =
                (Shape::circle(chance.size(150.0)).unwrap(), [chance.size(500.0), 0.0]);
            let rows = chance.below(500);
            match chance.one_in(2) {
                true => crowd.mask(&circle.at(at).unwrap(), &mut other),
                false => Columns::points(&x[..rows], &y[..rows])
                    .unwrap()
                    .mask(&circle, at, &mut other)
                    .unwrap(),
            }
            let bits: BTreeSet<_> = (0..512).filter(|&bit| other.contains(bit)).collect();
            match chance.below(7) {
                0 => (mask &= &other, model = &model & &bits),
                1 => (mask -= &other, model = &model - &bits),
                2 => (mask.clear(), model.clear()),
                3 => (mask.clone_from(&other), model = bits),
                _ => (mask |= &other, model = &model | &bits),
            };
            assert!(mask.iter().eq(model.iter().copied()));
            assert_eq!((mask.count(), mask.is_empty()), (model.len(), model.is_empty()));
            assert_eq!(
                mask.words().iter().map(|word| word.count_ones()).sum::<u32>() as usize,
                model.len()
            );
        }
    });
}

#[test]
fn a_mask_never_resolves_to_a_body_that_came_later() {
    let (mut crowd, handles) = crowd_of(&line(5));
    let early = around(&crowd, 3.0, 1.0);
    crowd.remove(handles[2]).unwrap();
    crowd.remove(handles[3]).unwrap();
    assert_eq!(crowd.insert(Body::new(99, [0.0, 0.0])).unwrap().slot(), 3);
    assert_eq!(ids(&crowd, &early), [4]);

    let late = around(&crowd, 0.0, 0.5);
    assert_eq!(ids(&crowd, &late), [0, 99]);
    let (mut both, mut either, mut gathered) = (late.clone(), late.clone(), Mask::new());
    both &= &early;
    either |= &early;
    gathered |= &late;
    gathered |= &Mask::new();
    assert_eq!(
        [both, either, gathered].map(|mask| ids(&crowd, &mask)),
        [vec![], vec![0, 4], vec![0, 99]]
    );
}

#[test]
fn a_mask_resolves_only_in_its_own_crowd() {
    let (crowd, other) = (crowd_of(&line(5)).0, crowd_of(&line(5)).0);
    let mut mask = around(&crowd, 3.0, 1.0);
    assert!(ids(&other, &mask).is_empty() && ids(&crowd.clone(), &mask).is_empty());
    mask |= &around(&other, 0.0, 1.0);
    assert!(ids(&crowd, &mask).is_empty());
}
