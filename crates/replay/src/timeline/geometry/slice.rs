//! Cuts triangles at elevations, to draw them from above. `web/viewer/mesh.js` does the same for
//! whichever cast is chosen.

use super::plane::to_point;
use kurbo::Point;
use std::collections::BTreeMap;

type Corners = [[f32; 3]; 3];

/// Where a triangle passes through an elevation. One that lies at that elevation is below it.
pub fn cut(corners: &Corners, level: f32) -> Option<[Point; 2]> {
    let mut crossings = edges(corners).filter_map(|edge| crossing(edge, level));
    Some([crossings.next()?, crossings.next()?].map(to_point))
}

/// The loops around all that is above `bottom` and not above `top`, to be filled by the non-zero
/// rule. Edges that two pieces share are dropped, so a fine floor takes no more than its rim.
pub fn outline_between(triangles: &[Corners], [bottom, top]: [f32; 2]) -> Vec<Vec<Point>> {
    let mut ends_by_start = BTreeMap::<[u32; 2], Vec<[u32; 2]>>::new();
    for corners in triangles {
        // Adding 0 turns −0 into 0.
        let piece = piece_between(corners, bottom, top);
        let piece: Vec<_> =
            piece.iter().map(|point| point.map(|it| (it + 0.0).to_bits())).collect();
        for (&from, &to) in piece.iter().zip(piece.iter().cycle().skip(1)).filter(|(a, b)| a != b) {
            let back = ends_by_start.entry(to).or_default();
            match back.iter().rposition(|&end| end == from) {
                Some(index) => drop(back.swap_remove(index)),
                None => ends_by_start.entry(from).or_default().push(to),
            }
        }
    }
    // As many edges leave each point as reach it, so a walk can end only where it began.
    let mut loops = Vec::new();
    for mut at in Vec::from_iter(ends_by_start.keys().copied()) {
        let mut points = Vec::new();
        while let Some(next) = ends_by_start.get_mut(&at).and_then(Vec::pop) {
            points.push(to_point(next.map(f32::from_bits)));
            at = next;
        }
        loops.extend((points.len() > 2).then_some(points));
    }
    loops
}

/// Anticlockwise, since pieces that overlap must not cancel. An upright triangle has none.
fn piece_between(corners: &Corners, bottom: f32, top: f32) -> Vec<[f32; 2]> {
    let [a, b, c] = corners.map(|[x, y, _]| to_point([x, y]));
    let area = (b - a).cross(c - a);
    let mut piece = Vec::new();
    for edge @ [[x, y, from], [.., to]] in edges(corners).filter(|_| area != 0.0) {
        piece.extend((bottom < from && from <= top).then_some([x, y]));
        let levels = if from < to { [bottom, top] } else { [top, bottom] };
        piece.extend(levels.into_iter().filter_map(|level| crossing(edge, level)));
    }
    if area < 0.0 {
        piece.reverse();
    }
    piece
}

fn edges(&[a, b, c]: &Corners) -> impl Iterator<Item = [[f32; 3]; 2]> {
    [[a, b], [b, c], [c, a]].into_iter()
}

/// Always measured from the lower end, so that both triangles at an edge get the same bits.
fn crossing([a, b]: [[f32; 3]; 2], level: f32) -> Option<[f32; 2]> {
    let [low, high] = if a[2] < b[2] { [a, b] } else { [b, a] };
    (low[2] <= level && level < high[2]).then(|| {
        let share = (level - low[2]) / (high[2] - low[2]);
        [0, 1].map(|axis| low[axis] + (high[axis] - low[axis]) * share)
    })
}
