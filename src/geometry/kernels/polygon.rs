//! Polygons, convex or not, with or without holes.

use super::ray::{NEVER, Ray};
use super::{Frame, SLACK, squared_length};
use crate::geometry::plane::{difference, length};
use crate::simd::{Flags, Lanes};

/// How many consecutive edges share an AABB.
const CHAIN_EDGES: usize = 16;

#[derive(Debug)]
pub(crate) struct Polygon {
    chains: Vec<Chain>,
}

/// Consecutive edges of one ring.
#[derive(Debug)]
struct Chain {
    edges: Vec<Edge>,
    start_y: f32,
    end_y: f32,
    /// The edges' AABB, padded enough that skipping a chain never changes an answer.
    low: [f32; 2],
    high: [f32; 2],
}

/// An edge in a frame that starts at its lower end and points along it, so that "left of the edge"
/// is always +y.
#[derive(Debug)]
struct Edge {
    frame: Frame,
    length: f32,
    /// The edge's end point, in the ring's winding order.
    end: [f32; 2],
}

impl Polygon {
    pub fn new(rings: &[Vec<[f32; 2]>]) -> Self {
        let extent = rings.iter().flatten().flatten().fold(0.0_f32, |most, v| most.max(v.abs()));
        let mut chains = Vec::new();
        for ring in rings {
            for start in (0..ring.len()).step_by(CHAIN_EDGES) {
                let end = ring.len().min(start + CHAIN_EDGES);
                let corners: Vec<_> = (start..=end).map(|i| ring[i % ring.len()]).collect();
                chains.push(Chain::new(&corners, 4.0 * SLACK * extent));
            }
        }
        Self { chains }
    }

    /// Distance to the nearest edge, plus the even-odd rule: a centre is inside if an odd number of
    /// edges pass to its right.
    #[inline(always)]
    pub(crate) fn touches<V: Lanes>(&self, at: [V; 2], radius: V) -> V::Flags {
        let [x, y] = at;
        let mut nearest = x.splat(f32::INFINITY);
        let mut inside = nearest.lt(0.0);
        for chain in &self.chains {
            let mut above = y.ge(chain.start_y);
            if self.chains.len() > 1 && !chain.is_near(at, at, radius).any() {
                // A distant chain affects only the parity, which its two ends decide.
                inside = inside ^ ((above ^ y.ge(chain.end_y)) & x.lt(chain.low[0]));
                continue;
            }
            for edge in &chain.edges {
                let [along, across] = edge.frame.local(at);
                let past_end = along - along.max(0.0).min(edge.length);
                nearest = nearest.min(squared_length([past_end, across]));
                let above_end = y.ge(edge.end[1]);
                inside = inside ^ ((above ^ above_end) & across.gt(0.0));
                above = above_end;
            }
        }
        x.splat(0.0).when(inside, nearest).le(radius.square())
    }

    /// The time of impact. One later than 1 may be missed.
    #[inline(always)]
    pub(crate) fn entry<V: Lanes>(&self, ray: &Ray<V>) -> V {
        let [x0, y0] = ray.from;
        let [x1, y1] = ray.at(ray.zero() + 1.0);
        let (low, high) = ([x0.min(x1), y0.min(y1)], [x0.max(x1), y0.max(y1)]);
        let margin = ray.radius + (ray.step[0].abs() + ray.step[1].abs()) * SLACK;
        let mut first = x0.splat(NEVER);
        for chain in &self.chains {
            let near = chain.is_near(low, high, margin);
            if !near.any() {
                continue;
            }
            for edge in &chain.edges {
                let side = ray.seen_from(&edge.frame).flank_entry(edge.length);
                first = first.min(side.min(ray.corner_entry(edge.end)).when(near, NEVER));
            }
        }
        first
    }
}

impl Chain {
    fn new(corners: &[[f32; 2]], margin: f32) -> Self {
        let along = |axis: usize| corners.iter().map(move |corner| corner[axis]);
        Self {
            edges: corners.windows(2).map(|ends| Edge::new(ends[0], ends[1])).collect(),
            start_y: corners[0][1],
            end_y: corners[corners.len() - 1][1],
            low: [0, 1].map(|axis| along(axis).fold(f32::INFINITY, f32::min) - margin),
            high: [0, 1].map(|axis| along(axis).fold(f32::NEG_INFINITY, f32::max) + margin),
        }
    }

    /// Whether the AABB from `low` to `high` comes within `radius` of the chain's AABB.
    #[inline(always)]
    fn is_near<V: Lanes>(&self, low: [V; 2], high: [V; 2], radius: V) -> V::Flags {
        let radius = radius * (1.0 + SLACK);
        (high[0] + radius).ge(self.low[0])
            & (low[0] - radius).le(self.high[0])
            & (high[1] + radius).ge(self.low[1])
            & (low[1] - radius).le(self.high[1])
    }
}

impl Edge {
    fn new(start: [f32; 2], end: [f32; 2]) -> Self {
        let (lower, upper) = if start[1] <= end[1] { (start, end) } else { (end, start) };
        let along = difference(upper, lower);
        let length = length(along);
        let [cos, sin] = if length > 0.0 { along.map(|v| (v / length) as f32) } else { [1.0, 0.0] };
        Self { frame: Frame { x: lower[0], y: lower[1], cos, sin }, length: length as f32, end }
    }
}
