//! Judges lines of sight in `f64`, against every triangle near them.

use super::sight::{View, Views};
use hitmask_scenes::{Floors, Point3, Sight};

type Exact = [f64; 3];

/// A line that comes this near to missing or meeting a triangle may go either way.
const GRAZE: f64 = 1e-3;

fn minus(a: Exact, b: Exact) -> Exact {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

/// The signed distance of a point from the plane through three others.
fn above([a, b, c]: [Exact; 3], point: Exact) -> f64 {
    let ([ux, uy, uz], [vx, vy, vz], [x, y, z]) = (minus(b, a), minus(c, a), minus(point, a));
    let [nx, ny, nz] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
    (nx * x + ny * y + nz * z) / (nx * nx + ny * ny + nz * nz).sqrt()
}

fn view(line: [Point3; 2], triangles: &[[Point3; 3]]) -> View {
    let [eye, point] = line.map(|end| end.map(f64::from));
    let mut view = View::Free;
    for triangle in triangles.iter().filter(|triangle| is_near(triangle, line, 0.01)) {
        let [a, b, c] = triangle.map(|corner| corner.map(f64::from));
        // With the eye below the triangle, its shadow lies above these four planes.
        let (b, c) = if above([a, b, c], eye) < 0.0 { (b, c) } else { (c, b) };
        let faces = [[a, b, c], [eye, a, b], [eye, b, c], [eye, c, a]];
        let depth =
            faces.map(|face| above(face, point)).into_iter().fold(-above([a, b, c], eye), f64::min);
        if depth > GRAZE {
            return View::Blocked;
        } else if depth >= -GRAZE {
            view = View::Grazing;
        }
    }
    view
}

/// Whether a triangle's box comes within `margin` of the box of a line.
fn is_near(triangle: &[Point3; 3], [from, to]: [Point3; 2], margin: f32) -> bool {
    (0..3).all(|axis| {
        triangle.iter().any(|corner| corner[axis] <= from[axis].max(to[axis]) + margin)
            && triangle.iter().any(|corner| corner[axis] >= from[axis].min(to[axis]) - margin)
    })
}

impl Views {
    pub fn among_floors(floors: &Floors) -> Self {
        let views = floors.lookouts.iter().flat_map(|&(eye, ref targets)| {
            let is_in_range = |triangle: &&_| is_near(triangle, [eye; 2], Sight::RANGE + 1.0);
            let near: Vec<_> = floors.triangles.iter().filter(is_in_range).copied().collect();
            targets.iter().map(move |target| {
                let points = [target.top].into_iter().chain(target.lower);
                points.map(|point| view([eye, point], &near)).fold(View::Blocked, View::min)
            })
        });
        Self(views.collect())
    }
}
