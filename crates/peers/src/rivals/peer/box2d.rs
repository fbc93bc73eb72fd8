//! Box2D's dynamic tree of boxes, in C.

// The safe wrapper, `boxdd`, checks each call and each candidate, which a C server would not pay for.
#![allow(unsafe_code)]

use super::index::Index;
use crate::rivals::area::{Circle, Region};
use crate::rivals::disc::Disc;
use boxdd_sys::ffi::{self, b2AABB, b2DynamicTree, b2Vec2};
use hitmask_scenes::Point;
use std::ffi::{c_int, c_void};

/// What becomes of a leaf whose body walks out of its margin. Box2D's own step also rebuilds the
/// enlarged nodes, which costs more than the queries gain.
#[derive(Clone, Copy)]
pub enum Upkeep {
    /// Its box is replaced, and its ancestors enlarged.
    Enlarge,
    /// It is taken out and put in again.
    Move,
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub upkeep: Upkeep,
    pub margin: f32,
}

#[derive(Clone, Copy, Default)]
struct Leaf {
    /// A copy of the tree's box, so that a body within its margin costs no call.
    bounds: [Point; 2],
    proxy: c_int,
}

pub struct Box2d {
    /// Valid until the drop, and holds the proxy of each leaf.
    tree: b2DynamicTree,
    /// By the disc's place.
    leaves: Vec<Leaf>,
    usage: Usage,
    found: Vec<u32>,
}

#[inline(always)]
fn aabb(bounds: [Point; 2]) -> b2AABB {
    let [least, greatest] = bounds.map(|[x, y]| b2Vec2 { x, y });
    b2AABB { lowerBound: least, upperBound: greatest }
}

#[inline(always)]
fn holds([least, greatest]: [Point; 2], [low, high]: [Point; 2]) -> bool {
    (least[0] <= low[0])
        & (least[1] <= low[1])
        & (high[0] <= greatest[0])
        & (high[1] <= greatest[1])
}

/// Puts neighbours side by side. A leaf stays where it was allocated, so this spares cache misses.
fn sort_by_neighbourhood(places: &mut [u32], discs: &[Disc], axis: usize) {
    if places.len() > 2 {
        let middle = places.len() / 2;
        let along = |place: u32| discs[place as usize].position[axis];
        places.select_nth_unstable_by(middle, |&a, &b| along(a).total_cmp(&along(b)));
        let (before, after) = places.split_at_mut(middle);
        sort_by_neighbourhood(before, discs, 1 - axis);
        sort_by_neighbourhood(after, discs, 1 - axis);
    }
}

impl Box2d {
    #[inline(always)]
    fn with_margin(&self, disc: &Disc) -> [Point; 2] {
        Circle { centre: disc.position, radius: disc.radius }.bounds(self.usage.margin)
    }

    fn insert(&mut self, place: u32, disc: &Disc) {
        let bounds = self.with_margin(disc);
        // SAFETY: the tree is valid.
        let proxy = unsafe {
            ffi::b2DynamicTree_CreateProxy(&mut self.tree, aabb(bounds), 1, place.into())
        };
        self.leaves[place as usize] = Leaf { bounds, proxy };
    }

    fn update(&mut self, place: u32, disc: &Disc, upkeep: Upkeep) {
        let bounds = self.with_margin(disc);
        let leaf = &mut self.leaves[place as usize];
        leaf.bounds = bounds;
        let update = match upkeep {
            Upkeep::Enlarge => ffi::b2DynamicTree_EnlargeProxy,
            Upkeep::Move => ffi::b2DynamicTree_MoveProxy,
        };
        // SAFETY: the tree holds the proxy.
        unsafe { update(&mut self.tree, leaf.proxy, aabb(bounds)) };
    }
}

impl Index for Box2d {
    type Settings = Usage;
    const HOLDS_BOXES: bool = true;

    fn build(usage: Usage, discs: &[Disc], _: bool) -> Self {
        // SAFETY: this asks nothing of its caller.
        let tree = unsafe { ffi::b2DynamicTree_Create() };
        let mut index =
            Self { tree, leaves: vec![Leaf::default(); discs.len()], usage, found: Vec::new() };
        let mut places: Vec<_> = (0..discs.len() as u32).collect();
        sort_by_neighbourhood(&mut places, discs, 0);
        places.into_iter().for_each(|place| index.insert(place, &discs[place as usize]));
        // SAFETY: the tree is valid.
        let kept = unsafe { ffi::b2DynamicTree_Rebuild(&mut index.tree, true) };
        assert_eq!(kept as usize, discs.len(), "the tree is too deep for Box2D's stack");
        index
    }

    fn rebuilds(&self) -> bool {
        false
    }

    #[inline(always)]
    fn walk(&mut self, place: u32, _: Point, disc: &Disc) {
        if !holds(self.leaves[place as usize].bounds, disc.bounds()) {
            self.update(place, disc, self.usage.upkeep);
        }
    }

    fn jump(&mut self, place: u32, _: Point, disc: &Disc) {
        self.update(place, disc, Upkeep::Move);
    }

    fn commit(&mut self, _: &[Disc]) {}

    #[inline(always)]
    fn visit(&mut self, region: &impl Region, margin: f32, visit: impl FnMut(u32)) {
        unsafe extern "C" fn push(_: c_int, place: u64, found: *mut c_void) -> bool {
            // SAFETY: this is the pointer given below, and nothing else uses it meanwhile.
            unsafe { (*found.cast::<Vec<u32>>()).push(place as u32) };
            true
        }
        self.found.clear();
        let (bounds, found) = (aabb(region.bounds(margin)), (&raw mut self.found).cast());
        // SAFETY: the tree is valid, and keeps neither pointer beyond the call.
        unsafe { ffi::b2DynamicTree_QueryAll(&self.tree, bounds, Some(push), found) };
        self.found.iter().copied().for_each(visit);
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the tree is valid, and is not used again.
        unsafe { ffi::b2DynamicTree_Destroy(&mut self.tree) };
    }
}
