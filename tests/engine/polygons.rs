//! Which rings make a polygon.

use crate::shapes::{assert_refused, hit_rows};
use hitmask::{Error, Shape, limits};

type Ring<'a> = &'a [[i16; 2]];

const SQUARE: Ring = &[[0, 0], [12, 0], [12, 12], [0, 12]];

fn polygon(outer: Ring, holes: &[Ring]) -> Result<Shape, Error> {
    let ring = |ring: Ring| ring.iter().map(|point| point.map(f32::from)).collect::<Vec<_>>();
    Shape::polygon_with_holes(ring(outer), holes.iter().map(|hole| ring(hole)))
}

/// The verdict must not depend on the winding, or on the corner that a ring starts at.
#[track_caller]
fn assert_always(outer: Ring, holes: &[Ring], expected: impl Fn(Result<Shape, Error>) -> bool) {
    for variant in 0..32 {
        let vary = |ring: Ring, reversed: bool| {
            let mut ring = ring.to_vec();
            let start = variant / 4 % ring.len();
            ring.rotate_left(start);
            if reversed {
                ring.reverse();
            }
            ring
        };
        let holes: Vec<_> = holes.iter().map(|hole| vary(hole, variant & 1 != 0)).collect();
        let holes: Vec<_> = holes.iter().map(Vec::as_slice).collect();
        assert!(expected(polygon(&vary(outer, variant & 2 != 0), &holes)), "variant {variant}");
    }
}

#[test]
fn rings_may_touch_at_points() {
    let cases: [(Ring, &[Ring]); 6] = [
        (SQUARE, &[&[[0, 0], [6, 2], [2, 6]]]),
        (SQUARE, &[&[[6, 0], [12, 6], [6, 12], [0, 6]]]),
        (SQUARE, &[&[[2, 2], [6, 6], [2, 6]], &[[6, 6], [10, 6], [10, 10]]]),
        (&[[0, 0], [12, 0], [12, 9], [6, 0], [0, 9]], &[]),
        (&[[0, 0], [4, 4], [8, 0], [8, 8], [4, 4], [0, 8]], &[]),
        (&[[0, 0], [0, 0], [3, 0], [6, 0], [6, 6], [0, 0]], &[]),
    ];
    for (outer, holes) in cases {
        assert_always(outer, holes, |shape| shape.is_ok());
    }
}

#[test]
fn rings_may_not_cross_or_overlap() {
    let cases: [(Ring, &[Ring]); 8] = [
        (&[[0, 0], [6, 6], [6, 0], [0, 6]], &[]),
        (&[[0, 0], [3, 3], [6, 6], [6, 0], [3, 3], [0, 6]], &[]),
        (&[[0, 0], [3, 3], [6, 6], [6, 0], [0, 6]], &[]),
        (&[[0, 0], [6, 0], [3, 0]], &[]),
        (&[[0, 0], [6, 0], [6, 9], [6, 6], [0, 6]], &[]),
        (SQUARE, &[&[[6, 6], [15, 6], [6, 9]]]),
        (SQUARE, &[&[[9, 6], [12, 3], [15, 6], [12, 9]]]),
        (SQUARE, &[&[[3, 0], [6, 0], [4, 4]]]),
    ];
    for (outer, holes) in cases {
        assert_always(outer, holes, |shape| matches!(shape, Err(Error::RingsCross { .. })));
    }
}

#[test]
fn a_hole_lies_in_the_polygon_and_in_no_other_hole() {
    const NOTCHED: Ring = &[[0, 0], [12, 0], [12, 12], [6, 3], [0, 12]];
    let cases: [(Ring, &[Ring]); 5] = [
        (SQUARE, &[&[[20, 0], [24, 0], [24, 4]]]),
        (NOTCHED, &[&[[5, 9], [7, 9], [6, 11]]]),
        (NOTCHED, &[&[[6, 3], [7, 9], [5, 9]]]),
        (SQUARE, &[&[[1, 1], [11, 1], [11, 11], [1, 11]], &[[4, 4], [8, 4], [8, 8]]]),
        (SQUARE, &[&[[6, 1], [11, 6], [1, 6]], &[[1, 1], [11, 1], [11, 11], [1, 11]]]),
    ];
    for (outer, holes) in cases {
        assert_always(outer, holes, |shape| matches!(shape, Err(Error::StrayHole { .. })));
    }
}

#[test]
fn errors_say_which_ring() {
    assert_refused(
        polygon(&[[0, 0], [1, 1], [1, 1], [0, 0]], &[]),
        "the outer ring (points) has fewer",
    );
    assert_refused(polygon(SQUARE, &[&[]]), "hole 1 has fewer");
    assert_refused(polygon(SQUARE, &[&[[20, 0], [24, 0], [24, 4]]]), "hole 1 lies outside");
    assert_refused(polygon(SQUARE, &[&[[6, 6], [15, 6], [6, 9]]]), "of hole 1");
    assert_refused(Shape::polygon([[0.0, 0.0], [1.0, 0.0], [f32::NAN, 1.0]]), "points is NaN");
    assert_refused(Shape::polygon(std::iter::repeat([0.0, 0.0])), "too many corners");
}

#[test]
fn a_body_in_a_hole_is_safe_only_if_it_fits() {
    let frame = polygon(SQUARE, &[&[[2, 2], [10, 2], [10, 10], [2, 10]]]).unwrap();
    let bodies =
        [[6.0, 6.0, 3.9], [6.0, 6.0, 4.0], [1.0, 2.0, 0.0], [-1.0, 2.0, 0.0], [10.0, 10.0, 0.0]];
    assert_eq!(hit_rows(&frame, [0.0, 0.0], &bodies), [1, 2, 4]);
}

#[test]
fn a_polygon_drawn_far_away_and_offset_back_is_accurate() {
    let far = [[300_000.0, 0.0], [300_001.0, 0.0], [300_001.0, 1.0], [300_000.0, 1.0]];
    let square = Shape::polygon(far).unwrap().offset(-300_000.0, 0.0).unwrap();
    assert_eq!(hit_rows(&square, [0.0, 0.0], &[[1.0, 0.5, 0.0], [1.001, 0.5, 0.0]]), [0]);
}

#[test]
fn a_comb_with_the_most_corners() {
    let teeth = (limits::CORNERS - 2) / 2;
    let zigzag = (0..2 * teeth).map(|i| [i as f32, if i % 2 == 0 { 1.0 } else { 900.0 }]);
    let comb = Shape::polygon(zigzag.chain([[2.0 * teeth as f32, 0.0], [0.0, 0.0]])).unwrap();
    let bodies =
        [[20_001.0, 800.0, 0.0], [20_000.0, 800.0, 0.5], [20_000.0, 800.0, 0.95], [9.0, 0.5, 0.0]];
    assert_eq!(hit_rows(&comb, [0.0, 0.0], &bodies), [0, 2, 3]);
    assert_refused(Shape::union([comb.clone(), comb]), "too many corners");
}
