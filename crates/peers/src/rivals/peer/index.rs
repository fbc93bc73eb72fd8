//! What a peer's adapter implements.

use crate::rivals::area::{Circle, Region};
use crate::rivals::collect::Ranked;
use crate::rivals::disc::Disc;
use hitmask_scenes::Point;

/// One crate's spatial index. It names each disc by its place: its position in the slice of discs.
pub trait Index: Sized + 'static {
    type Settings: Copy + 'static;

    /// Whether the index knows the discs' sizes. If not, queries grow by the greatest radius, and
    /// so large bodies get an index of their own.
    const HOLDS_BOXES: bool;

    /// `large` marks the index of the few large bodies, which lie far apart.
    fn build(settings: Self::Settings, discs: &[Disc], large: bool) -> Self;

    /// Whether [`Self::commit`] starts from scratch, so that single moves need not be told.
    fn rebuilds(&self) -> bool;

    /// The disc at `place`, last reported at `from`, has moved a little.
    fn walk(&mut self, place: u32, from: Point, disc: &Disc);

    /// As [`Self::walk`], but to anywhere on the map.
    #[inline]
    fn jump(&mut self, place: u32, from: Point, disc: &Disc) {
        self.walk(place, from, disc);
    }

    /// Ends a tick in which something moved.
    fn commit(&mut self, discs: &[Disc]);

    /// Visits the place of everything in the region grown by `margin`, and perhaps more.
    fn visit(&mut self, region: &impl Region, margin: f32, visit: impl FnMut(u32));

    /// Appends the `count` centres in the circle that are nearest to its own, in order.
    /// Returns false if the index has no such query, or is set not to use it.
    #[inline]
    fn nearest(&self, _circle: Circle, _count: usize, _found: &mut Vec<Ranked>) -> bool {
        false
    }
}
