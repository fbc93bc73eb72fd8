//! Still shapes: known answers, and every back end against the others and the reference.

use crate::chance::{Chance, crowd_of, exact_backends, on_backend, property};
use hitmask::{Backend, Body, Columns, Error, Mask, Pose, Shape, Verdict, limits};

/// The rows that are hit, which every back end must agree on, with the index and without.
pub fn hit_rows(shape: &Shape, pose: impl Into<Pose>, bodies: &[[f32; 3]]) -> Vec<usize> {
    let pose = pose.into();
    let rows = scan(shape, pose, bodies, Backend::Reference);
    for backend in Backend::available() {
        assert_eq!(scan(shape, pose, bodies, backend), rows, "columns on {backend}");
        assert_eq!(search(shape, pose, bodies, backend), rows, "crowd on {backend}");
    }
    rows
}

fn scan(shape: &Shape, pose: Pose, bodies: &[[f32; 3]], backend: Backend) -> Vec<usize> {
    let [x, y, radius] = [0, 1, 2].map(|i| bodies.iter().map(|body| body[i]).collect::<Vec<_>>());
    let mut mask = Mask::new();
    let columns = Columns::new(&x, &y, &radius).unwrap().with_backend(backend).unwrap();
    columns.mask(shape, pose, &mut mask).unwrap();
    assert_eq!(mask.words().len(), bodies.len().div_ceil(64));
    mask.iter().collect()
}

fn search(shape: &Shape, pose: Pose, bodies: &[[f32; 3]], backend: Backend) -> Vec<usize> {
    let bodies: Vec<_> = bodies.iter().map(|&[x, y, r]| Body::new(0, [x, y]).radius(r)).collect();
    let mut mask = Mask::new();
    on_backend(&crowd_of(&bodies).0, backend).mask(&shape.at(pose).unwrap(), &mut mask);
    mask.iter().collect()
}

/// Bodies that only just touch the shape or only just do not, and points on its very outline.
fn grazing_bodies(
    chance: &mut Chance,
    shape: &Shape,
    pose: Pose,
    origin: [f32; 2],
) -> Vec<[f32; 3]> {
    let query = shape.at(pose).unwrap();
    let (mut crowd, probe) = crowd_of(&[Body::new(0, origin)]);
    crowd.set_backend(Backend::Reference).unwrap();
    let mut gap = |at: [f32; 2]| {
        crowd.teleport(probe[0], at).unwrap();
        if let Verdict::Outside { by, .. } = crowd.explain(&query, probe[0]) { by } else { 0.0 }
    };
    let spread = 1.2 * shape.reach() + 2.0;
    let body = |_| {
        let (mut one, mut other) = (chance.near(origin, spread), chance.near(origin, spread));
        if (gap(one) > 0.0) == (gap(other) > 0.0) {
            let nudge =
                chance.pick(&[0.0, 1.0, -1.0, 3.0, -3.0, -9000.0]) * 1e-5 * (spread + gap(one));
            return [one[0], one[1], (gap(one) + nudge).max(0.0)];
        }
        for _ in 0..chance.pick(&[10, 16, 30]) {
            let middle = [0, 1].map(|axis| (one[axis] + other[axis]) / 2.0);
            *(if (gap(middle) > 0.0) == (gap(one) > 0.0) { &mut one } else { &mut other }) = middle;
        }
        [one[0], one[1], 0.0]
    };
    (0..130).map(body).collect()
}

#[test]
fn back_ends_agree_bit_for_bit_and_with_the_reference_outside_the_band() {
    property(600, |chance| {
        let (shape, origin) = (chance.shape(), chance.origin());
        let pose = chance.pose(origin);
        let mut bodies = grazing_bodies(chance, &shape, pose, origin);
        bodies.truncate(chance.below(131));

        let rows = scan(&shape, pose, &bodies, Backend::Scalar);
        for backend in exact_backends() {
            assert_eq!(scan(&shape, pose, &bodies, backend), rows, "columns on {backend}");
            assert_eq!(search(&shape, pose, &bodies, backend), rows, "crowd on {backend}");
        }
        // An aim point is at most 15 away.
        let is_aimed = shape.at(origin).is_err();
        let reach = shape.reach() + if is_aimed { 15.0 } else { 0.0 };
        let resized = |sign: f32| {
            let resize = |&[x, y, r]: &[f32; 3]| [x, y, (r + sign * 1e-5 * (reach + r)).max(0.0)];
            scan(&shape, pose, &bodies.iter().map(resize).collect::<Vec<_>>(), Backend::Reference)
        };
        let (must, may) = (resized(-1.0), resized(1.0));
        assert!(must.iter().all(|row| rows.contains(row)), "{shape:?} misses one of {must:?}");
        assert!(rows.iter().all(|row| may.contains(row)), "{shape:?} hits beyond {may:?}");
    });
}

#[test]
fn an_aim_point_is_always_reached() {
    let beam = Shape::rect_to_aim(0.0, 0.0).unwrap();
    property(300, |chance| {
        let origin = chance.origin();
        let [x, y] = chance.near(origin, 60.0);
        let pose = Pose::new(origin).toward([x, y]);
        let beyond = [x + (x - origin[0]) * 0.1, y + (y - origin[1]) * 0.1, 0.0];
        assert_eq!(hit_rows(&beam, pose, &[[x, y, 0.0], beyond]), [0]);
    });
}

#[test]
fn corners_and_edges_along_the_axes_are_hit_at_every_quarter_turn() {
    let rect = Shape::rect_with_back(7.0, 3.0, 2.0).unwrap();
    let mut points = [[7.0, 1.5], [-2.0, -1.5], [3.0, 1.5], [7.001, 0.0], [0.0, -1.501]];
    for quarter in 0..9 {
        let pose = Pose::new([4096.0, -8.0]).facing_deg(90.0 * quarter as f32 - 360.0);
        let bodies = points.map(|[x, y]| [4096.0 + x, y - 8.0, 0.0]);
        assert_eq!(hit_rows(&rect, pose, &bodies), [0, 1, 2]);
        points = points.map(|[x, y]| [-y, x]);
    }
}

#[test]
fn each_shape_has_the_sizes_that_it_was_given() -> Result<(), Error> {
    // The first point is on the outline, and the second just beyond it.
    let cases = [
        (Shape::circle(13.0)?, [5.0, -12.0], [5.0, -12.01]),
        (Shape::ring(5.0, 9.0)?, [-3.0, 4.0], [-3.0, 3.99]),
        (Shape::sector(9.0, 90.0)?, [3.0, -3.0], [3.0, -3.01]),
        (Shape::sector(9.0, 270.0)?, [-3.0, 3.0], [-3.0, 2.99]),
        (Shape::sector(9.0, 1.0)?, [0.0, 0.0], [-0.01, 0.0]),
        (Shape::ring_sector(2.0, 9.0, 180.0)?, [0.0, 2.0], [0.0, 1.99]),
        (Shape::rect(8.0, 3.0)?, [0.0, 1.5], [-0.01, 1.5]),
        (Shape::trapezoid(8.0, 2.0, 6.0)?, [4.0, -2.0], [4.0, -2.01]),
        (Shape::capsule(8.0, 5.0)?, [11.0, 4.0], [11.0, 4.01]),
        (Shape::cross(8.0, 2.0)?, [1.0, -8.0], [1.01, -1.01]),
        (Shape::circle(0.0)?, [0.0, 0.0], [1e-6, 0.0]),
        (Shape::rect(4.0, 0.0)?.turned_deg(90.0)?.offset(2.0, 1.0)?, [2.0, 5.0], [2.0, 0.99]),
        (Shape::rect(4.0, 0.0)?.offset(2.0, 1.0)?.turned_deg(90.0)?, [-1.0, 6.0], [-1.0, 1.99]),
    ];
    for (shape, [x, y], [far_x, far_y]) in cases {
        let bodies = [[x, y, 0.0], [far_x, far_y, 0.0], [far_x, far_y, 0.011]];
        assert_eq!(hit_rows(&shape, [0.0, 0.0], &bodies), [0, 2], "{shape:?}");
    }
    Ok(())
}

#[test]
fn reach_is_the_farthest_point() -> Result<(), Error> {
    let cases = [
        (Shape::rect_with_back(3.0, 10.0, 12.0)?, 13.0),
        (Shape::capsule(4.0, 2.0)?.offset(-1.0, 4.0)?, 7.0),
        (Shape::circle(2.0)?.offset(-3.0, 4.0)?, 7.0),
        (Shape::sector(5.0, 10.0)?.offset(-4.0, 0.0)?, 4.0),
        (Shape::sector(4.0, 180.0)?.offset(-3.0, 0.0)?, 5.0),
        (Shape::sector(4.0, 20.0)?.turned_deg(90.0)?.offset(0.0, 3.0)?, 7.0),
    ];
    for (shape, reach) in cases {
        assert!((shape.reach() - reach).abs() < 1e-5, "{shape:?} reaches {}", shape.reach());
    }
    Ok(())
}

#[test]
fn every_way_to_give_a_facing_agrees() {
    let (line, start) = (Shape::rect(10.0, 0.1).unwrap(), Pose::new((1.0, 1.0)));
    let poses = [
        start.facing_deg(135.0),
        start.facing_deg(135.0 - 7.0 * 360.0),
        start.facing_rad(0.75 * std::f32::consts::PI),
        start.facing([-1e-30, 1e-30]),
        start.toward([-1.0, 3.0]),
        start.facing_deg(135.0).toward([1.0, 1.0]),
    ];
    for pose in poses {
        assert_eq!(hit_rows(&line, pose, &[[6.0, 1.0, 0.0], [-5.0, 7.0, 0.0]]), [1], "{pose:?}");
    }
}

#[test]
fn the_limits_themselves_work() {
    let (size, far) = (limits::SIZE, limits::COORDINATE);
    let bodies = [[far, -far, 0.0], [-far, far, size], [0.0, 0.0, 0.0], [1.9 * size, 0.0, size]];
    for shape in [Shape::circle(size), Shape::sector(size, 90.0), Shape::trapezoid(size, 0.0, size)]
    {
        let shape = shape.unwrap();
        assert_eq!(hit_rows(&shape, [far, -far], &bodies), [0]);
        assert_eq!(hit_rows(&shape, [0.0, 0.0], &bodies), [2, 3]);
    }
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

#[test]
fn a_bad_value_is_named() {
    let dot = || Shape::circle(1.0).unwrap();
    assert_refused(Shape::circle(-0.1), "radius is -0.1, but must be a number from 0 to 1e8");
    assert_refused(Shape::circle(1e9), "radius is 1000000000,");
    assert_refused(Shape::ring(9.0, 5.0), "inner_radius is 9");
    assert_refused(Shape::sector(5.0, 0.0), "angle_deg is 0");
    assert_refused(Shape::sector(5.0, 360.5), "angle_deg is 360.5");
    assert_refused(Shape::rect(f32::NAN, 1.0), "length is NaN");
    assert_refused(Shape::rect_with_back(1.0, 1.0, -1.0), "back is -1");
    assert_refused(Shape::trapezoid(1.0, 1.0, f32::INFINITY), "end_width is inf");
    assert_refused(Shape::cross(1.0, -2.0), "width is -2");
    assert_refused(Shape::union([]), "parts");
    assert_refused(Shape::union(std::iter::repeat_with(dot)), "the limit is 1024");
    assert_refused(dot().turned_deg(f32::NAN), "turn_deg");
    assert_refused(dot().offset(0.0, 2e8), "offset_side");
    assert_refused((0..5).try_fold(dot(), |shape, _| shape.offset(1e8, 0.0)), "reach");

    let start = Pose::new([0.0, 0.0]);
    assert_refused(dot().at([0.0, f32::INFINITY]), "y is inf");
    assert_refused(dot().at(start.elevation(f32::NAN)), "elevation");
    assert_refused(dot().at(start.facing_deg(f32::NAN).facing_deg(3.0)), "facing_deg");
    assert_refused(dot().at(start.facing_rad(f32::INFINITY)), "facing_rad");
    assert_refused(dot().at(start.facing([0.0, 0.0])), "direction");
    assert_refused(dot().at(start.toward([1.0, f32::NAN])), "aim point");
    assert_eq!(Shape::rect_to_aim(1.0, 0.0).unwrap().at(start).unwrap_err(), Error::NoAimPoint);

    assert_refused(Columns::new(&[1.0], &[1.0], &[]), "radius has 0 values, but must have 1");
    assert_refused(Columns::points(&[1.0], &[1.0, 2.0]), "y has 2");
    assert_refused(Columns::points(&[1.0, f32::NAN], &[1.0, 2.0]), "x is NaN");
    assert_refused(Columns::new(&[1.0], &[1.0], &[-3.0]), "radius is -3");
}
