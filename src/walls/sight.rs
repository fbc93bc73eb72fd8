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
        let origin = [eye.position[0], eye.position[1], eye.elevation];
        let deltas = points.iter().map(|point| [0, 1, 2].map(|axis| point[axis] - origin[axis]));
        let line = |ray: usize| eye.line_to(points[ray]);
        let mut rays = ((1_u64 << points.len()) - 1) as Rays;
        with_lanes!(self.cpu, |lanes| {
            let packet = Packet::new(lanes, origin, deltas);
            for (tree, _) in self.walls.trees() {
                rays = self.unblocked(lanes, tree, &packet, rays, eye, &line);
            }
            if let Some(mesh) = &self.walls.map.mesh {
                rays = mesh.unblocked(lanes, &packet, rays, eye.layers.is_some(), &line);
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
