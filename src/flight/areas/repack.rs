//! Sorts the areas in space, so that neighbours share the nodes of the BVH.

use super::tree::{self, Point};
use super::{Area, Areas, flag};
use crate::simd::BLOCK;

impl Areas {
    /// Sorts the areas spatially and rebuilds the BVH, once enough of them have been added, removed
    /// or moved.
    pub(super) fn repack(&mut self, points: &mut Vec<Point>, spare: &mut Vec<Area>) {
        /// After this many ticks of movement, BVH neighbours may be far apart. Tuned on the scene
        /// `zone`.
        const MAX_TICKS_BETWEEN_REPACKS: u32 = 64;
        /// Vacant entries that never force a repack, since the padding below makes some.
        const VACANT_ALLOWANCE: usize = 8 * BLOCK * BLOCK;
        let newcomers = self.areas.len() - self.packed;
        let is_mostly_vacant = self.areas.len() > 2 * self.len + VACANT_ALLOWANCE;
        if newcomers <= 2 * self.packed.isqrt()
            && self.ticks_since_repack < MAX_TICKS_BETWEEN_REPACKS
            && !is_mostly_vacant
        {
            return;
        }
        // Only areas of similar size can share a query for nearby bodies, so group them by the
        // exponent of their reach.
        let size_class = |area: &Area| area.reach().to_bits() >> 24;
        let living = self.areas.iter().zip(0..).filter(|(area, _)| !area.has(flag::VACANT));
        points.clear();
        points.extend(
            living.map(|(area, index)| Point::new(area.now.origin(), size_class(area), index)),
        );
        points.sort_unstable_by_key(|point| point.size_class);
        spare.clear();
        for points in points.chunk_by_mut(|a, b| a.size_class == b.size_class) {
            tree::pack(points);
            spare.extend(points.iter().map(|point| self.areas[point.index as usize]));
            // Pad, so that a size class shares no leaf with the next, and a large one no parent
            // node.
            let alignment = if points.len() > BLOCK * BLOCK { BLOCK * BLOCK } else { BLOCK };
            spare.resize(spare.len().next_multiple_of(alignment), Area::VACANT);
        }
        std::mem::swap(&mut self.areas, spare);
        self.packed = self.areas.len();
        self.ticks_since_repack = 0;
        self.tree.clear();
        self.tree.grow(self.packed);
        for (index, area) in
            self.areas.iter().enumerate().filter(|(_, area)| !area.has(flag::VACANT))
        {
            self.tree.leaves_mut()[index / BLOCK].set(index % BLOCK, area.bounds());
            self.details[area.cast as usize]
                .iter_mut()
                .for_each(|details| details.index = index as u32);
        }
        self.tree.refit();
    }
}
