//! hitmask in `sight_floors`. Making and checking the lines is timed, as making rays is.

use super::server::VALID;
use crate::engine::{Scanner, numbers_of};
use hitmask::{Backend, Crowd, Line, Sights};
use hitmask_scenes::{Calls, Floors, Point3, Target, build_mesh};

pub struct FloorsScanner {
    calls: Calls,
    crowd: Crowd,
    lookouts: Vec<(Point3, Vec<Target>)>,
    lines: Vec<Line>,
    /// The number of the body that each second line goes to.
    hidden: Vec<usize>,
    sights: Sights,
    seen: Vec<bool>,
}

impl FloorsScanner {
    pub fn new(floors: &Floors, backend: Backend, calls: Calls) -> Self {
        let mut crowd = Crowd::new();
        crowd.set_backend(backend).expect("the back end is available");
        crowd.set_map(build_mesh(&floors.triangles).expect(VALID));
        let (lines, hidden, sights, seen) = Default::default();
        Self { calls, crowd, lookouts: floors.lookouts.clone(), lines, hidden, sights, seen }
    }
}

#[inline]
fn line(from: Point3, to: Point3) -> Line {
    let level = Line::new([from[0], from[1]], [to[0], to[1]]).expect(VALID);
    level.elevations(from[2], to[2]).expect(VALID)
}

impl Scanner for FloorsScanner {
    fn scan(&mut self) {
        let Self { calls, crowd, lookouts, lines, hidden, sights, seen } = self;
        seen.clear();
        for &(eye, ref targets) in &*lookouts {
            if *calls == Calls::Single {
                let sees = |point| crowd.sees(&line(eye, point));
                seen.extend(targets.iter().map(|it| sees(it.top) || it.lower.is_some_and(sees)));
                continue;
            }
            let first = seen.len();
            lines.clear();
            lines.extend(targets.iter().map(|target| line(eye, target.top)));
            seen.extend_from_slice(crowd.sees_many(lines, sights));
            lines.clear();
            hidden.clear();
            for (body, target) in (first..).zip(targets) {
                if let Some(lower) = target.lower.filter(|_| !seen[body]) {
                    lines.push(line(eye, lower));
                    hidden.push(body);
                }
            }
            for (&body, &is_seen) in hidden.iter().zip(crowd.sees_many(lines, sights)) {
                seen[body] = is_seen;
            }
        }
    }

    fn report(&self) -> Option<Vec<u64>> {
        Some(numbers_of(&self.seen))
    }
}
