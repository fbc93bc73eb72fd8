//! Building the BVH: splitting long walls into pieces, and partitioning the pieces.

use super::Wall;
use super::segment::Segment;
use crate::geometry::plane::to_f32;

/// An AABB, as its min and max corners.
pub(super) type Bounds = [[f32; 2]; 2];

#[inline]
pub(super) fn bounds_of(points: impl IntoIterator<Item = [f32; 2]>) -> Bounds {
    let least = |a: f32, b: f32| if a < b { a } else { b };
    let most = |a: f32, b: f32| if a > b { a } else { b };
    points.into_iter().fold([[f32::INFINITY; 2], [f32::NEG_INFINITY; 2]], |[low, high], [x, y]| {
        [[least(low[0], x), least(low[1], y)], [most(high[0], x), most(high[1], y)]]
    })
}

/// A whole wall, or a section of a long one.
pub(super) struct Piece {
    pub bounds: Bounds,
    pub wall: u32,
}

/// Returns the pieces of usual size and the oversized ones. One huge piece among small ones would
/// widen the AABB of every ancestor, so the oversized get a subtree of their own.
pub(super) fn partition_by_size(pieces: &mut [Piece]) -> (&mut [Piece], &mut [Piece]) {
    /// In multiples of the median size.
    const OVERSIZED: f32 = 16.0;
    let size =
        |&Piece { bounds: [low, high], .. }: &Piece| (high[0] - low[0]).max(high[1] - low[1]);
    // Take the median over walls, not pieces, since a few long walls can make most of the pieces.
    let mut sizes: Vec<_> =
        pieces.chunk_by(|a, b| a.wall == b.wall).map(|cut| size(&cut[0])).collect();
    let middle = sizes.len() / 2;
    let mut usual_count = 0;
    if !sizes.is_empty() {
        let limit = OVERSIZED * *sizes.select_nth_unstable_by(middle, f32::total_cmp).1;
        for i in 0..pieces.len() {
            if size(&pieces[i]) <= limit {
                pieces.swap(usual_count, i);
                usual_count += 1;
            }
        }
    }
    pieces.split_at_mut(usual_count)
}

/// Splits recursively along the longer axis, until each run of `size` pieces is spatially close.
pub(super) fn median_split(pieces: &mut [Piece], size: usize) {
    if pieces.len() <= size {
        return;
    }
    let middle = |piece: &Piece| [0, 1].map(|axis| piece.bounds[0][axis] + piece.bounds[1][axis]);
    let [low, high] = bounds_of(pieces.iter().map(middle));
    let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
    let half = pieces.len().div_ceil(size) / 2 * size;
    pieces.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    let (first, second) = pieces.split_at_mut(half);
    median_split(first, size);
    median_split(second, size);
}

/// The AABB of a long diagonal wall would overlap every ray near it, so such a wall gets several.
pub(super) fn cut_into_pieces(walls: &[Wall]) -> Vec<Piece> {
    /// Per wall.
    const MAX_PIECES: f64 = 1024.0;
    /// A map may have this many pieces beyond two per wall, which bounds its memory.
    const EXTRA_PIECES: usize = 1 << 18;
    /// About how many walls are sampled to estimate the map's width.
    const SAMPLES: usize = 512;
    let extent = |wall: &Wall| {
        f64::from((wall.to[0] - wall.from[0]).abs().max((wall.to[1] - wall.from[1]).abs()))
    };
    // Estimate the map's width without its outliers, and from that the spacing of its walls.
    let width = [0, 1].map(|axis| {
        let mut along: Vec<_> = walls
            .iter()
            .step_by(walls.len() / SAMPLES + 1)
            .flat_map(|wall| [wall.from[axis], wall.to[axis]])
            .collect();
        along.sort_unstable_by(f32::total_cmp);
        along
            .get(along.len() * 19 / 20)
            .map_or(0.0, |high| f64::from(high - along[along.len() / 20]))
    });
    let spacing = 4.0 * width[0].max(width[1]) / (walls.len() as f64).sqrt();
    let total: f64 = walls.iter().map(|wall| extent(wall).min(MAX_PIECES * spacing)).sum();
    let longest = spacing.max(total / (walls.len() + EXTRA_PIECES) as f64);
    let mut longest = if longest > 0.0 { longest } else { f64::INFINITY };
    let count =
        |wall: &Wall, longest: f64| libm::ceil(extent(wall) / longest).clamp(1.0, MAX_PIECES);
    while walls.iter().map(|wall| count(wall, longest)).sum::<f64>()
        > (2 * walls.len() + EXTRA_PIECES) as f64
    {
        longest *= 4.0;
    }

    let mut pieces = Vec::with_capacity(walls.len());
    for (wall, index) in walls.iter().zip(0..).filter(|(wall, _)| wall.from != wall.to) {
        let line = Segment::new([wall.from, wall.to], [0.0; 2], None);
        let count = count(wall, longest);
        let whole = bounds_of([wall.from, wall.to]);
        let margin = (extent(wall) * 1e-12) as f32;
        pieces.extend((0..count as u32).map(|piece| {
            let [low, high] =
                bounds_of([piece, piece + 1].map(|end| to_f32(line.at(f64::from(end) / count))));
            let low = [0, 1].map(|axis| (low[axis] - margin).next_down().max(whole[0][axis]));
            let high = [0, 1].map(|axis| (high[axis] + margin).next_up().min(whole[1][axis]));
            Piece { bounds: [low, high], wall: index }
        }));
    }
    pieces
}
