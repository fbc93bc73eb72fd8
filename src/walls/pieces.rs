//! Splitting long walls into pieces for the BVH.

use super::Wall;
use super::bvh::{Item, bounds_of};
use super::segment::Segment;
use crate::geometry::plane::to_f32;

/// The AABB of a long diagonal wall would overlap every ray near it, so such a wall gets several.
pub(super) fn cut_into_pieces(walls: &[Wall]) -> Vec<Item<2>> {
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
            Item { bounds: [low, high], index }
        }));
    }
    pieces
}
