//! Leaves out the points of a line that make no visible difference (Douglas–Peucker).

use super::plane::{Point, gap_to_segment};

/// A zigzag takes a time that grows with the square of this.
const MOST_AT_A_TIME: usize = 1024;

/// `stray` says how far an item is from where it would be if only two others were kept.
pub fn thinned<T: Copy>(items: &[T], tolerance: f64, stray: impl Fn(&T, [&T; 2]) -> f64) -> Vec<T> {
    let mut kept: Vec<_> = items.first().copied().into_iter().collect();
    let starts = (0..items.len()).step_by(MOST_AT_A_TIME).rev();
    let mut stretches: Vec<_> =
        starts.map(|start| &items[start..items.len().min(start + MOST_AT_A_TIME + 1)]).collect();
    while let Some(stretch) = stretches.pop() {
        let [from, inner @ .., to] = stretch else { continue };
        let strays = inner.iter().map(|item| stray(item, [from, to]));
        match strays.zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((stray, index)) if stray > tolerance => {
                stretches.extend([&stretch[index..], &stretch[..=index]]);
            }
            _ => kept.push(*to),
        }
    }
    kept
}

pub fn thinned_line(points: &[Point], tolerance: f64) -> Vec<Point> {
    thinned(points, tolerance, |&point, ends| gap_to_segment(point, ends.map(|&end| end)))
}
