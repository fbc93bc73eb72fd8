//! A map's triangles, in a BVH.

use super::Triangle;
use super::bvh::{Bounds, Bvh, Item, bounds_of, set_lane};
use super::packet::{Packet, Rays, blocked_rays, candidates};
use super::segment::{Crossing, Segment, side};
use super::shadows::TriangleShadows;
use crate::Layers;
use crate::simd::{BLOCK, Cpu, Lanes8, set_bits, with_lanes};

pub(super) struct Mesh {
    bvh: Bvh<3>,
    leaves: Vec<Leaf>,
    /// The id and layers of each triangle, in the order of the leaves.
    labels: Vec<(u64, Layers)>,
    pub bounds: Bounds<3>,
    #[cfg(feature = "snapshot")]
    pub fingerprint: std::sync::OnceLock<u64>,
}

/// The corners of eight triangles; NaN where there is none.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Leaf([[[f32; BLOCK]; 3]; 3]);

impl Mesh {
    /// `None` if no triangle has an area.
    pub fn new(triangles: &[Triangle]) -> Option<Self> {
        let has_area = |triangle: &Triangle| {
            [[0, 1], [1, 2], [2, 0]].into_iter().any(|axes| {
                let [a, b, c] = triangle.projected(axes);
                side(a, b, c) != 0.0
            })
        };
        let kept = triangles.iter().zip(0..).filter(|(triangle, _)| has_area(triangle));
        let mut items: Vec<_> = kept
            .map(|(triangle, index)| Item { bounds: bounds_of(triangle.corners), index })
            .collect();
        let bvh = Bvh::new(&mut items);
        let triangle = |item: &Item<3>| &triangles[item.index as usize];
        let leaf = |items: &[Item<3>]| {
            let mut leaf = Leaf([[[f32::NAN; _]; _]; _]);
            for (lane, item) in items.iter().enumerate() {
                set_lane(&mut leaf.0, lane, triangle(item).corners);
            }
            leaf
        };
        (!items.is_empty()).then(|| Self {
            bvh,
            leaves: items.chunks(BLOCK).map(leaf).collect(),
            labels: items.iter().map(triangle).map(|it| (it.id, it.layers)).collect(),
            bounds: bounds_of(items.iter().flat_map(|item| item.bounds)),
            #[cfg(feature = "snapshot")]
            fingerprint: Default::default(),
        })
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub fn triangle(&self, index: usize) -> Triangle {
        let (id, layers) = self.labels[index];
        let corners = self.leaves[index / BLOCK].0.each_ref();
        Triangle {
            id,
            corners: corners.map(|corner| corner.each_ref().map(|axis| axis[index % BLOCK])),
            layers,
        }
    }

    /// Of some rays, those that no triangle blocks. `line` gives a ray for the exact test.
    #[inline(always)]
    pub fn unblocked<V: Lanes8>(
        &self,
        lanes: V,
        packet: &Packet,
        rays: Rays,
        has_layer_filter: bool,
        line: &dyn Fn(usize) -> Segment,
    ) -> Rays {
        packet.traverse(
            lanes,
            &self.bvh,
            rays,
            #[inline(always)]
            |leaf, rays| {
                let shadows =
                    TriangleShadows::new(packet.relative(lanes, &self.leaves[leaf].0), packet);
                let blocks = |ray, lane| self.blocks(leaf * BLOCK + lane, &line(ray));
                blocked_rays(&shadows, packet, rays, !has_layer_filter, blocks)
            },
        )
    }

    #[inline(never)]
    fn blocks(&self, index: usize, line: &Segment) -> bool {
        line.triangle_crossing(&self.triangle(index)).is_some_and(Crossing::blocks_sight)
    }

    /// Visits the triangles that the line may touch between two fractions, in no order, while `visit`
    /// returns true. The reference back end visits every triangle.
    #[inline(never)]
    pub fn near_line(
        &self,
        cpu: Cpu,
        line: &Segment,
        window: [f64; 2],
        visit: &mut dyn FnMut(&Triangle) -> bool,
    ) {
        if cpu.is_reference() {
            (0..self.len()).all(|index| visit(&self.triangle(index)));
            return;
        }
        let [from, to] = line.ends();
        let delta = [0, 1, 2].map(|axis| (to[axis] - from[axis]) as f32);
        with_lanes!(cpu, |lanes| {
            let mut packet =
                Packet::new(lanes, from.map(|value| value as f32), [delta].into_iter());
            packet.window = window.map(|fraction| fraction as f32);
            packet.traverse(
                lanes,
                &self.bvh,
                1,
                #[inline(always)]
                |leaf, _| {
                    let shadows =
                        TriangleShadows::new(packet.relative(lanes, &self.leaves[leaf].0), &packet);
                    let mut near = set_bits(candidates(&shadows, &packet, 0));
                    Rays::from(!near.all(|lane| visit(&self.triangle(leaf * BLOCK + lane))))
                },
            )
        });
    }
}
