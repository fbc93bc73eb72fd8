//! Judges lines of sight in `f64`, against every wall.

use super::distance::{BAND, Exact, length, minus};
use anyhow::{Result, ensure};
use hitmask_scenes::{Point, Sight, Wall};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum View {
    Free,
    /// The line only just meets or misses a wall. The rivals are not exact, so it may go either way.
    Grazing,
    Blocked,
}

pub fn view(line: [Point; 2], walls: &[Wall]) -> View {
    let line = line.map(|end| end.map(f64::from));
    let mut view = View::Free;
    for wall in walls.iter().map(|wall| wall.map(|end| end.map(f64::from))) {
        let band = BAND * (length(minus(line[0], line[1])) + length(minus(wall[0], wall[1])));
        let depth = straddle(line, wall).min(straddle(wall, line));
        if depth > band {
            return View::Blocked;
        } else if depth >= -band {
            view = View::Grazing;
        }
    }
    view
}

/// How far both `ends` are from the line through the other segment, if they lie on its two sides;
/// else negative.
fn straddle(ends: [Exact; 2], [from, to]: [Exact; 2]) -> f64 {
    let along @ [dx, dy] = minus(to, from);
    let [one, other] = ends.map(|end| minus(end, from)).map(|[x, y]| dx * y - dy * x);
    if from == to { f64::NEG_INFINITY } else { one.max(other).min(-one.min(other)) / length(along) }
}

/// The walls whose boxes come within `range` of the eye along both axes.
fn walls_near(eye: Point, range: f32, walls: &[Wall]) -> Vec<Wall> {
    let is_near = |[from, to]: &&Wall| {
        (0..2).all(|i| from[i].min(to[i]) - eye[i] <= range && eye[i] - from[i].max(to[i]) <= range)
    };
    walls.iter().filter(is_near).copied().collect()
}

/// The view along each line of a sight scene.
pub struct Views(pub(super) Vec<View>);

impl Views {
    pub fn new(sight: &Sight) -> Self {
        let views = sight.lookouts.iter().flat_map(|lookout| {
            let walls = walls_near(lookout.eye, Sight::RANGE + 1.0, &sight.walls);
            lookout.targets.iter().map(move |&target| view([lookout.eye, target], &walls))
        });
        Self(views.collect())
    }

    /// Fails unless `seen` are the numbers of the free lines, ascending, but for those that graze.
    pub fn judge(&self, seen: &[u64]) -> Result<()> {
        for (line, &view) in (0..).zip(&self.0) {
            match seen.binary_search(&line) {
                Ok(_) => ensure!(view != View::Blocked, "it sees through a wall on line {line}"),
                Err(_) => ensure!(view != View::Free, "it misses line {line}, which is free"),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_that_grazes_a_wall_may_go_either_way() {
        let view_of = |target| view([[0.0, 0.0], target], &[[[4.0, -1.0], [4.0, 1.0]]]);
        assert_eq!([[8.0, 1.99], [4.01, 0.0]].map(view_of), [View::Blocked; 2]);
        assert_eq!([[8.0, 2.0], [4.0, 0.0]].map(view_of), [View::Grazing; 2]);
        assert_eq!([[8.0, 2.01], [3.99, 0.0], [0.0, 0.0]].map(view_of), [View::Free; 3]);
    }
}
