//! Gives any [`Store`] a history: a ring of everybody's positions at the last ticks.
//!
//! The index holds only the present. Each search is widened by how far a body can have walked, and
//! each candidate is tested where it was.

use super::area::{Circle, Region};
use super::arithmetic::is_finite;
use super::collect::Collector;
use super::disc::Disc;
use super::store::Store;
use hitmask_scenes::{Body, Lag, Move, Point, Scene, TICK};

const TICK_MS: u16 = TICK.as_millis() as u16;

/// The position of a body before it spawns. No area touches it, nor any point interpolated toward
/// it.
const NOT_SPAWNED: Point = [f32::NAN; 2];

pub struct Lagged<S> {
    store: S,
    /// The positions at each tick, the present first, by body number.
    ring: Vec<Vec<Point>>,
    /// The farthest that a body walks in a millisecond.
    speed_limit: f32,
    lag_ms: u16,
}

impl<S> Lagged<S> {
    pub fn new(store: S, bodies: &[Body], scene: &Scene, lag: Lag) -> Self {
        let positions = bodies.iter().map(|body| body.position).collect();
        Self {
            store,
            ring: vec![positions; usize::from(lag.history_ms / TICK_MS) + 2],
            // Rounding makes some steps a little longer.
            speed_limit: 1.01 * scene.step * scene.scale / f32::from(TICK_MS),
            lag_ms: 0,
        }
    }
}

impl<S: Store> Store for Lagged<S> {
    fn update(&mut self, walks: &[Move], jumps: &[Move]) {
        self.store.update(walks, jumps);
        self.ring.rotate_right(1);
        let [now, before, earlier @ ..] = &mut self.ring[..] else { unreachable!() };
        now.copy_from_slice(before);
        for step in walks.iter().filter(|step| is_finite(step.position)) {
            now[step.body as usize] = step.position;
        }
        for birth in jumps {
            let body = birth.body as usize;
            (now[body], before[body]) = (birth.position, birth.position);
            earlier.iter_mut().for_each(|positions| positions[body] = NOT_SPAWNED);
        }
    }

    #[inline(always)]
    fn rewind(&mut self, lag_ms: u16) {
        self.lag_ms = lag_ms;
    }

    #[inline(always)]
    fn search(&mut self, region: &impl Region, layers: u64, collector: &mut impl Collector) {
        let ticks = usize::from(self.lag_ms / TICK_MS);
        let later = &self.ring[ticks][..];
        let earlier = &self.ring[ticks + 1][..later.len()];
        let share = f32::from(self.lag_ms % TICK_MS) / f32::from(TICK_MS);
        let region = Widened { region, by: self.speed_limit * f32::from(self.lag_ms) };
        self.store.search(&region, layers, &mut Rewound { later, earlier, share, collector });
    }
}

struct Widened<'a, R> {
    region: &'a R,
    by: f32,
}

impl<R: Region> Region for Widened<'_, R> {
    #[inline(always)]
    fn bounds(&self, margin: f32) -> [Point; 2] {
        self.region.bounds(margin + self.by)
    }

    #[inline(always)]
    fn enclosure(&self) -> Circle {
        let circle = self.region.enclosure();
        Circle { radius: circle.radius + self.by, ..circle }
    }
}

/// Passes each candidate on at `share` of the way from its later position to its earlier one.
struct Rewound<'a, C> {
    later: &'a [Point],
    earlier: &'a [Point],
    share: f32,
    collector: &'a mut C,
}

impl<C: Collector> Collector for Rewound<'_, C> {
    #[inline(always)]
    fn offer(&mut self, disc: Disc) {
        let (from, to) = (self.later[disc.body as usize], self.earlier[disc.body as usize]);
        let at = |axis: usize| from[axis] + self.share * (to[axis] - from[axis]);
        self.collector.offer(Disc { position: [at(0), at(1)], ..disc });
    }
}
