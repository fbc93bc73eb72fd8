//! The area that a moving outline sweeps.

use super::path::Path;
use kurbo::Point;

/// Rings around the area that an outline gains while each of its points goes straight to its
/// position in `after`. If the two paths do not match point for point, that is just `after`.
pub fn swept(before: &Path, after: &Path) -> Vec<Vec<Point>> {
    if !before.rings.iter().map(Vec::len).eq(after.rings.iter().map(Vec::len)) {
        return after.rings.clone();
    }
    let mut gained = Vec::new();
    for (before, after) in before.rings.iter().zip(&after.rings) {
        // The quad that a leading edge sweeps winds as solid rings do.
        let quad = |edge: usize| {
            let [a, b] = [edge, (edge + 1) % before.len()];
            [before[a], after[a], after[b], before[b]]
        };
        let leads = |quad: [Point; 4]| pivot(quad).is_none() && is_solid(&quad);
        let edges: Vec<_> = (0..before.len()).map(|edge| (edge, leads(quad(edge)))).collect();
        for run in edges.chunk_by(|a, b| a.1 == b.1) {
            let (first, is_leading) = run[0];
            let (last, _) = run[run.len() - 1];
            if is_leading {
                let corners = (first..=last + 1).map(|corner| corner % before.len());
                let ahead = corners.clone().map(|corner| after[corner]);
                gained.push(ahead.chain(corners.rev().map(|corner| before[corner])).collect());
                continue;
            }
            for quad @ [a, b, c, d] in (first..=last).map(quad) {
                let halves = pivot(quad).map(|pivot| [vec![a, b, pivot], vec![pivot, c, d]]);
                gained.extend(halves.into_iter().flatten().filter(|half| is_solid(half)));
            }
        }
    }
    gained
}

/// Where a turning edge crosses its former position. It leads on one side of that point only.
fn pivot([a, b, c, d]: [Point; 4]) -> Option<Point> {
    let [at_a, at_d] = [a, d].map(|end| (c - b).cross(end - b));
    (at_a * at_d < 0.0).then(|| a.lerp(d, at_a / (at_a - at_d)))
}

fn is_solid(ring: &[Point]) -> bool {
    let fan = ring.windows(2).map(|edge| (edge[0] - ring[0]).cross(edge[1] - ring[0]));
    fan.sum::<f64>() > 0.0
}
