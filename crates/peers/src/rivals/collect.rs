//! Collectors, which test and keep the candidates that a store finds.

use super::area::{Area, Circle};
use super::arithmetic::squared_distance;
use super::disc::Disc;
use hitmask_scenes::Point;

pub trait Collector {
    fn offer(&mut self, disc: Disc);

    /// A circle and a count, if only that many bodies nearest to the circle's centre matter.
    #[inline(always)]
    fn only_nearest(&self) -> Option<(Circle, usize)> {
        None
    }
}

/// Keeps every body that touches the area.
pub struct AllHits<'a, A> {
    pub area: A,
    /// The output, which must be longer than the crowd.
    pub buffer: &'a mut [u32],
    pub kept: usize,
}

impl<A: Area> Collector for AllHits<'_, A> {
    /// Writes first and keeps afterwards, because a branch on a hit cannot be predicted.
    #[inline(always)]
    fn offer(&mut self, disc: Disc) {
        self.buffer[self.kept] = disc.body;
        self.kept += usize::from(self.area.touches(disc.position, disc.radius));
    }
}

/// A body's squared distance and its number.
pub type Ranked = (f32, u32);

/// Keeps the nearest few of the bodies that touch the area and pass a filter.
pub struct Nearest<'a, A, F> {
    pub area: A,
    pub origin: Point,
    pub cap: usize,
    pub admits: F,
    /// The area, if it is a circle and the filter admits everyone.
    pub plain_circle: Option<Circle>,
    pub ids: &'a [u64],
    /// Nearest first.
    pub best: &'a mut Vec<Ranked>,
    /// The squared distance of the last place, once all are taken; infinite until then.
    pub to_beat: f32,
}

impl<A: Area, F: Fn(u32) -> bool> Nearest<'_, A, F> {
    #[inline]
    fn rank(&mut self, newcomer: Ranked) {
        let id = |body: u32| self.ids[body as usize];
        let precedes = |a: Ranked, b: Ranked| a.0 < b.0 || a.0 == b.0 && id(a.1) < id(b.1);
        let mut place = self.best.len();
        self.best.push(newcomer);
        let best = &mut self.best[..];
        while place > 0 && precedes(newcomer, best[place - 1]) {
            best[place] = best[place - 1];
            place -= 1;
        }
        best[place] = newcomer;
        self.best.truncate(self.cap);
        if let Some(last) = self.best.get(self.cap - 1) {
            self.to_beat = last.0;
        }
    }
}

impl<A: Area, F: Fn(u32) -> bool> Collector for Nearest<'_, A, F> {
    #[inline(always)]
    fn offer(&mut self, disc: Disc) {
        let distance = squared_distance(disc.position, self.origin);
        let contends = (distance <= self.to_beat) & self.area.touches(disc.position, disc.radius);
        if contends && (self.admits)(disc.body) {
            self.rank((distance, disc.body));
        }
    }

    #[inline(always)]
    fn only_nearest(&self) -> Option<(Circle, usize)> {
        self.plain_circle.map(|circle| (circle, self.cap))
    }
}

/// As [`AllHits`], but keeps each body as a key that sorts the nearest first.
pub struct DistanceKeys<'a, A> {
    pub area: A,
    pub origin: Point,
    /// The output, which must be longer than the crowd. A key has the bits of the squared distance
    /// above the body's number.
    pub buffer: &'a mut [u64],
    pub kept: usize,
}

impl<A: Area> Collector for DistanceKeys<'_, A> {
    #[inline(always)]
    fn offer(&mut self, disc: Disc) {
        let distance = squared_distance(disc.position, self.origin);
        self.buffer[self.kept] = u64::from(distance.to_bits()) << 32 | u64::from(disc.body);
        self.kept += usize::from(self.area.touches(disc.position, disc.radius));
    }
}

/// Spares a costly collector the bodies that are outside a circle, or fail a filter.
pub struct Prefiltered<C, F> {
    pub circle: Circle,
    pub admits: F,
    pub collector: C,
}

impl<C: Collector, F: Fn(u32) -> bool> Collector for Prefiltered<C, F> {
    #[inline(always)]
    fn offer(&mut self, disc: Disc) {
        if self.circle.touches(disc.position, disc.radius) && (self.admits)(disc.body) {
            self.collector.offer(disc);
        }
    }
}

/// Moves the items that pass to the front, with no branch, and returns their number.
#[inline(always)]
pub fn keep_if<T: Copy>(items: &mut [T], mut passes: impl FnMut(T) -> bool) -> usize {
    let mut kept = 0;
    for place in 0..items.len() {
        let item = items[place];
        items[kept] = item;
        kept += usize::from(passes(item));
    }
    kept
}

/// At most `cap` of the least keys, in order. The others follow them in `keys`.
#[inline]
pub fn sort_least(keys: &mut [u64], cap: usize) -> &[u64] {
    let count = cap.min(keys.len());
    if count < keys.len() {
        keys.select_nth_unstable(count - 1);
    }
    keys[..count].sort_unstable();
    &keys[..count]
}
