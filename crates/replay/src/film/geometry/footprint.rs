//! The ground that a moving outline covers.

use super::path::Path;
use super::plane::{Point, between, cross, minus};

/// Rings around all that an outline gains while each of its points goes straight to its place in
/// `after`. If the two do not match point for point, that is just `after`.
pub fn swept(before: &Path, after: &Path) -> Vec<Vec<Point>> {
    if !before.rings.iter().map(Vec::len).eq(after.rings.iter().map(Vec::len)) {
        return after.rings.clone();
    }
    let mut gained = Vec::new();
    for (before, after) in before.rings.iter().zip(&after.rings) {
        // The band that an edge leaves behind winds as solid rings do where the edge leads.
        let band = |edge: usize| {
            let [a, b] = [edge, (edge + 1) % before.len()];
            [before[a], after[a], after[b], before[b]]
        };
        let leads = |band: [Point; 4]| pivot(band).is_none() && is_solid(&band);
        let edges: Vec<_> = (0..before.len()).map(|edge| (edge, leads(band(edge)))).collect();
        for run in edges.chunk_by(|a, b| a.1 == b.1) {
            let (first, last) = (run[0].0, run[run.len() - 1].0);
            if run[0].1 {
                let corners = (first..=last + 1).map(|corner| corner % before.len());
                let ahead = corners.clone().map(|corner| after[corner]);
                gained.push(ahead.chain(corners.rev().map(|corner| before[corner])).collect());
                continue;
            }
            for band @ [a, b, c, d] in (first..=last).map(band) {
                let wings = pivot(band).map(|pivot| [vec![a, b, pivot], vec![pivot, c, d]]);
                gained.extend(wings.into_iter().flatten().filter(|wing| is_solid(wing)));
            }
        }
    }
    gained
}

/// Where an edge that turns crosses its former self. It leads on one side of that point only.
fn pivot([a, b, c, d]: [Point; 4]) -> Option<Point> {
    let [at_a, at_d] = [a, d].map(|end| cross(minus(c, b), minus(end, b)));
    (at_a * at_d < 0.0).then(|| between(a, d, at_a / (at_a - at_d)))
}

fn is_solid(ring: &[Point]) -> bool {
    let fan = ring.windows(2).map(|edge| cross(minus(edge[0], ring[0]), minus(edge[1], ring[0])));
    fan.sum::<f64>() > 0.0
}
