//! Sight, first walls and the ground among triangles, against exact integer arithmetic.

use crate::chance::{Chance, on_backend, property};
use hitmask::{Backend, Body, Crowd, Hits, Layers, Line, Map, Pose, Shape, Sights, Triangle};
use std::cell::Cell;

type Point = [f32; 3];
type Whole = [i128; 3];

/// Every coordinate here is a multiple of this, so that it is a whole number of them.
const UNIT: f32 = 1.0 / 65_536.0;

fn whole(point: Point) -> Whole {
    assert!(point.iter().all(|value| (value / UNIT).fract() == 0.0));
    point.map(|value| (value / UNIT) as i128)
}

fn volume(a: Whole, b: Whole, c: Whole, d: Whole) -> i128 {
    let [u, v, w] = [b, c, d].map(|point| [0, 1, 2].map(|axis| point[axis] - a[axis]));
    (0..3).map(|i| w[i] * (u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3])).sum()
}

/// The fraction of a line at which it meets a triangle from strictly one side.
fn meeting(triangle: &Triangle, from: Point, to: Point) -> Option<f64> {
    let ([a, b, c], from, to) = (triangle.corners.map(whole), whole(from), whole(to));
    let (before, after) = (volume(a, b, c, from), volume(a, b, c, to));
    let sides = [(a, b), (b, c), (c, a)].map(|(start, end)| volume(from, to, start, end).signum());
    let touches = !(sides.contains(&1) && sides.contains(&-1));
    let fraction =
        if after == 0 { 1.0 } else { (before as f64 / (before - after) as f64).min(1.0 - 1e-15) };
    (before != 0 && before.signum() != after.signum() && touches).then_some(fraction)
}

fn is_blocked(triangles: &[Triangle], from: Point, to: Point) -> bool {
    triangles
        .iter()
        .any(|triangle| meeting(triangle, from, to).is_some_and(|fraction| fraction < 1.0))
}

struct Level {
    centre: [f32; 2],
    triangles: Vec<Triangle>,
    crowds: Vec<Crowd>,
}

impl Level {
    fn new(chance: &mut Chance) -> Self {
        let centre =
            chance.pick(&[[0.0; 2], [0.0; 2], [17_000.0, -300.0], [-300_000.0, 300_000.0]]);
        let count = chance.pick(&[1, 7, 9, 70, 300]);
        let mut triangles: Vec<_> =
            (0..count).map(|id| chance.triangle(id, centre, 20.0)).collect();
        if chance.one_in(3) {
            let [x, y] = centre;
            triangles.push(Triangle::new(
                999,
                [[x - 9e4, y - 9e4, -3.0], [x + 9e4, y - 9e4, -2.0], [x, y + 9e4, -2.5]],
            ));
        }
        let mut crowd = Crowd::new();
        crowd.set_map(Map::default().with_mesh(triangles.iter().copied(), 0.25).unwrap());
        let crowds = Backend::available().map(|backend| on_backend(&crowd, backend)).collect();
        Self { centre, triangles, crowds }
    }

    /// Often on a corner or an edge, or the least step away from one.
    fn point(&self, chance: &mut Chance) -> Point {
        let [a, b, _] = chance.pick(&self.triangles).corners;
        let [x, y] = chance.on_grid(self.centre, 20.0);
        let [x, y, z] = match chance.below(5) {
            0 if (a[0] - self.centre[0]).abs() < 99.0 => a,
            1 if (a[0] - self.centre[0]).abs() < 99.0 => {
                [0, 1, 2].map(|axis| a[axis].midpoint(b[axis]))
            }
            _ => [x, y, chance.whole(12) / 2.0],
        };
        [x, y, z + chance.pick(&[0.0, 0.0, UNIT, -UNIT])]
    }

    /// A point, or one as far again beyond it, so that the line goes through it.
    fn target(&self, chance: &mut Chance, eye: Point) -> Point {
        let point = self.point(chance);
        if chance.one_in(2) { point } else { [0, 1, 2].map(|axis| 2.0 * point[axis] - eye[axis]) }
    }
}

fn line(from: Point, to: Point) -> Line {
    Line::new([from[0], from[1]], [to[0], to[1]]).unwrap().elevations(from[2], to[2]).unwrap()
}

#[test]
fn sight_and_first_walls_are_exact() {
    let (free, blocked) = (Cell::new(0), Cell::new(0));
    property(150, |chance| {
        let level = Level::new(chance);
        let eye = level.point(chance);
        let targets: Vec<_> = (0..chance.below(70)).map(|_| level.target(chance, eye)).collect();
        let layers = chance.one_in(3).then(|| Layers::from_bits(1));
        let counts = |it: &Triangle| {
            it.layers == Layers::NONE || layers.is_none_or(|layers| it.layers.intersects(layers))
        };
        let triangles: Vec<_> = level.triangles.iter().copied().filter(counts).collect();
        let line =
            |from, to| layers.map_or(line(from, to), |layers| line(from, to).wall_layers(layers));
        let lines: Vec<_> = targets.iter().map(|&to| line(eye, to)).collect();
        let expected: Vec<_> = targets.iter().map(|&to| !is_blocked(&triangles, eye, to)).collect();
        for crowd in &level.crowds {
            assert_eq!(crowd.sees_many(&lines, &mut Sights::new()), expected, "{crowd:?}");
        }
        for (&to, &is_free) in targets.iter().zip(&expected) {
            (if is_free { &free } else { &blocked }).update(|count| count + 1);
            let met: Vec<_> =
                triangles.iter().filter_map(|it| Some((meeting(it, eye, to)?, it.id))).collect();
            let first = met.iter().map(|it| it.0).fold(2.0, f64::min);
            let wall = met.iter().filter(|it| it.0 <= first + 1e-13).map(|it| it.1).min();
            let hits =
                Vec::from_iter(level.crowds.iter().map(|crowd| crowd.first_wall(&line(eye, to))));
            assert_eq!(hits[0].map(|hit| hit.wall), wall, "{eye:?} to {to:?}");
            for (crowd, &hit) in level.crowds.iter().zip(&hits) {
                assert_eq!([crowd.sees(&line(eye, to)), crowd.sees(&line(to, eye))], [is_free; 2]);
                assert_eq!(hit, hits[0]);
                let stop = hit.map(|hit| [hit.position[0], hit.position[1], hit.elevation]);
                assert_eq!(stop.and_then(|stop| crowd.first_wall(&line(eye, stop))), None);
            }
        }
    });
    assert!(free.get() > 1_000 && blocked.get() > 1_000, "{free:?} {blocked:?}");
}

#[test]
fn a_body_is_hit_if_its_top_or_its_point_at_the_eyes_level_is_seen() {
    property(60, |chance| {
        let level = Level::new(chance);
        let [x, y, feet] = level.point(chance);
        let eye = [x, y, feet + 0.25];
        let body = |id| {
            let [x, y, z] = level.target(chance, eye);
            Body::new(id, [x, y]).elevation(z).height(chance.pick(&[0.0, 1.0, 3.0]))
        };
        let bodies: Vec<_> = (0..50).map(body).collect();
        let is_seen = |&&Body { position: [x, y], elevation, height, .. }: &&Body| {
            let top = elevation + height.max(0.25);
            [top, eye[2].clamp(elevation + 0.25, top)]
                .iter()
                .any(|&z| !is_blocked(&level.triangles, eye, [x, y, z]))
        };
        let expected: Vec<_> = bodies.iter().filter(is_seen).map(|body| body.id).collect();
        let circle = Shape::circle(500.0).unwrap();
        for mut crowd in level.crowds {
            crowd.insert_many(&bodies).unwrap();
            let query = circle.at(Pose::new([x, y]).elevation(feet)).unwrap();
            let mut ids =
                Vec::from_iter(crowd.hits(&query, &mut Hits::new()).iter().map(|hit| hit.id));
            ids.sort_unstable();
            assert_eq!(ids, expected, "{crowd:?}");
        }
    });
}

#[test]
fn the_ground_is_the_highest_triangle_within_the_clearance() {
    let found = Cell::new(0);
    property(100, |chance| {
        let level = Level::new(chance);
        let points: Vec<_> = (0..30).map(|_| level.point(chance)).collect();
        let mut grounds = Vec::new();
        for crowd in &level.crowds {
            crowd.grounds(&points, &mut grounds).unwrap();
            for (&[x, y, z], ground) in points.iter().zip(&grounds) {
                // From below, so that a triangle at the very end counts.
                let rise = |it: &Triangle| meeting(it, [x, y, -64.0], [x, y, z + 0.25]);
                let highest = level.triangles.iter().filter_map(rise).reduce(f64::max);
                let expected = highest.map(|fraction| -64.0 + fraction * f64::from(z + 64.25));
                assert_eq!(ground.is_some(), expected.is_some(), "{x} {y} {z}");
                if let Some((ground, expected)) = ground.zip(expected) {
                    assert!(
                        (f64::from(ground.elevation) - expected).abs() < 1e-5,
                        "{ground:?} {expected}"
                    );
                    found.update(|count| count + 1);
                }
            }
        }
    });
    assert!(found.get() > 1_000);
}

#[test]
fn sight_holds_at_the_limits_of_size() {
    for size in [1e-12, 1e-4, 1e9, 9e14] {
        let roof = Triangle::new(1, [[-size, -size, 0.0], [size, -size, 0.0], [0.0, size, 0.0]]);
        let mut crowd = Crowd::new();
        crowd.set_map(Map::default().with_mesh([roof], 0.0).unwrap());
        let lines = [[0.0, 0.0, -size], [size, size, -size / 99.0], [0.0, 0.0, 0.0]]
            .map(|to| line([0.0, 0.0, size], to));
        assert_eq!(crowd.sees_many(&lines, &mut Sights::new()), [false, true, true], "{size}");
    }
}
