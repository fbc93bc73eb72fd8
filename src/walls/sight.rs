//! Line of sight from one eye to many points, as packets of rays.

use super::WallView;
use super::packet::{MAX_RAYS, Packet, Rays, blocked_rays};
use super::segment::Segment;
use super::shadows::WallShadows;
use super::tree::Tree;
use crate::Layers;
use crate::simd::{BLOCK, Lanes8, with_lanes};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Eye {
    pub position: [f32; 2],
    pub elevation: f32,
    pub layers: Option<Layers>,
}

impl Eye {
    #[inline]
    fn point(&self) -> [f32; 3] {
        [self.position[0], self.position[1], self.elevation]
    }

    #[inline]
    pub fn line_to(&self, [x, y, elevation]: [f32; 3]) -> Segment {
        Segment::new([self.position, [x, y]], [self.elevation, elevation], self.layers)
    }
}

/// The most points that [`WallView::visible`] takes.
pub(crate) const MAX_POINTS: usize = MAX_RAYS;

impl WallView<'_> {
    /// A bit for each point that the eye sees. A point is `[x, y, elevation]`.
    #[inline(never)]
    pub fn visible(&self, eye: &Eye, points: &[[f32; 3]]) -> u32 {
        let origin = eye.point();
        let deltas = points.iter().map(|point| [0, 1, 2].map(|axis| point[axis] - origin[axis]));
        self.trace_packet(eye, deltas, &|ray| eye.line_to(points[ray]))
    }

    /// [`visible`](Self::visible) for lines from the eye whose far ends are not `f32` values.
    #[inline(never)]
    pub fn clear_lines(&self, eye: &Eye, lines: &[Segment]) -> u32 {
        let deltas = lines.iter().map(|Segment { from, to, elevations, .. }| {
            [to[0] - from[0], to[1] - from[1], elevations[1] - elevations[0]].map(|it| it as f32)
        });
        self.trace_packet(eye, deltas, &|ray| lines[ray])
    }

    #[inline(always)]
    fn trace_packet(
        &self,
        eye: &Eye,
        deltas: impl ExactSizeIterator<Item = [f32; 3]>,
        line: &dyn Fn(usize) -> Segment,
    ) -> Rays {
        let mut rays = ((1_u64 << deltas.len()) - 1) as Rays;
        with_lanes!(self.cpu, |lanes| {
            let packet = Packet::new(lanes, eye.point(), deltas);
            for (tree, _) in self.walls.trees() {
                rays = self.unblocked(lanes, tree, &packet, rays, eye, line);
            }
            if let Some(mesh) = &self.walls.map.mesh {
                rays = mesh.unblocked(lanes, &packet, rays, eye.layers.is_some(), line);
            }
        });
        rays
    }

    /// Of some rays, those that no wall of a tree blocks.
    #[inline(always)]
    fn unblocked<V: Lanes8>(
        &self,
        lanes: V,
        tree: &Tree,
        packet: &Packet,
        rays: Rays,
        eye: &Eye,
        line: &dyn Fn(usize) -> Segment,
    ) -> Rays {
        let is_solid = !tree.has_height_limits && tree.lifetimes.is_empty() && eye.layers.is_none();
        packet.traverse(
            lanes,
            &tree.bvh,
            rays,
            #[inline(always)]
            |leaf, rays| {
                let leaf = &tree.leaves[leaf];
                let shadows = WallShadows::new(packet.relative(lanes, &leaf.ends), packet);
                let blocks =
                    |ray, lane: usize| self.blocks(tree, leaf.walls[lane % BLOCK], &line(ray));
                blocked_rays(&shadows, packet, rays, is_solid, blocks)
            },
        )
    }

    #[inline(never)]
    fn blocks(&self, tree: &Tree, index: u32, line: &Segment) -> bool {
        tree.wall(index, self.tick).is_some_and(|wall| line.is_blocked_by(wall))
    }
}
