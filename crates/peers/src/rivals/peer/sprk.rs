//! `sprk`: a k-d tree of centres, whose large sorted leaves are scanned 16 at a time. It is
//! asked by distance, and cannot be edited.

use super::index::Index;
use crate::rivals::area::{Circle, Region};
use crate::rivals::disc::Disc;
use fearless_simd::{Level, Simd, dispatch};
use hitmask_scenes::Point;
use sprk::QueryOutput;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

pub struct Sprk {
    tree: sprk::Sprk<2, 16>,
    centres: Vec<Point>,
    found: Vec<u32>,
    level: Level,
}

/// A place that was found with the instructions `S`. With a type for each set of instructions, each
/// copy of the crate's query has one caller, so it is inlined there and compiled for that set.
#[derive(Clone, Copy)]
struct Found<S>(u32, PhantomData<S>);

impl<S: Simd> QueryOutput<u32, f32> for Found<S> {
    #[inline(always)]
    fn from_match(place: u32, _: f32) -> Self {
        Self(place, PhantomData)
    }

    /// Stores every lane, as the crate does for a `u32`.
    #[inline(always)]
    fn store_compressed<const W: usize>(
        count: usize,
        places: &[u32; W],
        _: &[f32; W],
        out: &mut [MaybeUninit<Self>; W],
    ) -> usize {
        *out = places.map(|place| MaybeUninit::new(Self(place, PhantomData)));
        count
    }
}

impl Sprk {
    /// The crate expects a build for the CPU: in a default one, each of its fused multiply-adds and
    /// AVX-512 instructions is a call. So its query is compiled for each CPU, and chosen at run time.
    #[inline(never)]
    fn find(&mut self, centre: Point, radius: f32) {
        dispatch!(self.level, simd => self.find_with(simd, centre, radius));
    }

    #[inline(always)]
    fn find_with<S: Simd>(&mut self, _: S, centre: Point, radius: f32) {
        // Both conversions keep the allocation.
        self.found.clear();
        let buffer = std::mem::take(&mut self.found).into_iter();
        let mut found: Vec<_> = buffer.map(|place| Found::<S>(place, PhantomData)).collect();
        self.tree.query_radius(&centre, radius, &mut found);
        self.found = found.into_iter().map(|found| found.0).collect();
    }
}

impl Index for Sprk {
    type Settings = ();
    const HOLDS_BOXES: bool = false;

    fn build((): (), discs: &[Disc], _: bool) -> Self {
        let centres: Vec<_> = discs.iter().map(|disc| disc.position).collect();
        Self { tree: sprk::Sprk::new(&centres), centres, found: Vec::new(), level: Level::new() }
    }

    fn rebuilds(&self) -> bool {
        true
    }

    fn walk(&mut self, _: u32, _: Point, _: &Disc) {}

    fn commit(&mut self, discs: &[Disc]) {
        self.centres.clear();
        self.centres.extend(discs.iter().map(|disc| disc.position));
        self.tree.update(&self.centres);
    }

    #[inline(always)]
    fn visit(&mut self, region: &impl Region, margin: f32, mut visit: impl FnMut(u32)) {
        let Circle { centre, radius } = region.enclosure();
        self.find(centre, radius + margin);
        for &place in &self.found {
            visit(place);
        }
    }
}
