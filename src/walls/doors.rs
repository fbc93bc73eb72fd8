//! Walls that come and go.
//!
//! They lie in a few trees, each under half the size of the one before, so adding one rebuilds only
//! the small ones. A door that is removed stays in its tree for rewound casts, and to be used again.

use super::Wall;
use super::tree::{Lifetime, Tree};
use std::ops::Range;

/// A tree of fewer walls takes the next one in.
const SMALL: usize = 32;

/// The end of the life of a door that is still there.
pub(crate) const STANDING: u64 = u64::MAX;

#[derive(Clone, Default)]
pub(crate) struct Doors {
    pub(super) trees: Vec<Tree>,
    len: usize,
    /// The number of the tick under way. Only ticks of the history count.
    pub tick: u64,
    /// The first tick that the history still holds.
    oldest_tick: u64,
    /// The end of the life that has ended last.
    last_end: u64,
}

impl Doors {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none, and the history holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0 && self.last_end <= self.oldest_tick
    }

    pub fn iter(&self) -> impl Iterator<Item = &Wall> {
        self.lifetimes().filter(|(_, lifetime)| lifetime.end == STANDING).map(|(door, _)| door)
    }

    /// The doors that stand, and those that the history holds.
    pub fn lifetimes(&self) -> impl Iterator<Item = (&Wall, Lifetime)> {
        self.trees.iter().flat_map(|tree| remembered(tree, self.oldest_tick))
    }

    /// Ends a tick, after which the history holds so many.
    pub fn end_tick(&mut self, ticks_kept: usize) {
        self.tick += 1;
        self.forget_before(ticks_kept);
    }

    pub fn forget_before(&mut self, ticks_kept: usize) {
        self.oldest_tick = self.tick - ticks_kept as u64;
    }

    pub fn add(&mut self, door: Wall) {
        self.add_with_lifetime(door, self.tick..STANDING);
    }

    pub fn add_with_lifetime(&mut self, door: Wall, lifetime: Lifetime) {
        if lifetime.end == STANDING {
            self.len += 1;
        } else {
            self.last_end = self.last_end.max(lifetime.end);
        }
        for tree in &mut self.trees {
            for place in named(tree, door.id).filter(|&place| tree.walls[place] == door) {
                let old = &mut tree.lifetimes[place];
                if old.end == lifetime.start {
                    old.end = lifetime.end;
                    return;
                } else if old.end <= self.oldest_tick {
                    *old = lifetime;
                    return;
                }
            }
        }
        let kept: usize = self.trees.iter().map(|tree| tree.walls.len()).sum();
        // Counting takes time, so only at every doubling.
        let is_mostly_gone = kept > 4 * self.len + 4 * SMALL
            && kept.is_power_of_two()
            && kept > 2 * self.lifetimes().count();
        let mut doors = vec![(door, lifetime)];
        while let Some(tree) = self
            .trees
            .pop_if(|tree| is_mostly_gone || tree.walls.len() <= SMALL.max(2 * doors.len()))
        {
            doors.extend(
                remembered(&tree, self.oldest_tick).map(|(door, lifetime)| (*door, lifetime)),
            );
        }
        doors.sort_by_key(|(door, _)| door.id);
        let (walls, lifetimes) = doors.into_iter().unzip();
        let mut tree = Tree::new(walls);
        tree.lifetimes = lifetimes;
        self.trees.push(tree);
    }

    /// Returns two corners of a box around those that had this id, if any did.
    pub fn remove(&mut self, id: u64) -> Option<[[f32; 2]; 2]> {
        let mut bounds = None;
        for tree in &mut self.trees {
            for place in named(tree, id) {
                let (Wall { from, to, .. }, lifetime) =
                    (tree.walls[place], &mut tree.lifetimes[place]);
                if lifetime.end == STANDING {
                    (lifetime.end, self.last_end) = (self.tick, self.tick);
                    self.len -= 1;
                    let [low, high]: [[f32; 2]; 2] = bounds.unwrap_or([from; 2]);
                    bounds = Some([
                        [0, 1].map(|i| low[i].min(from[i]).min(to[i])),
                        [0, 1].map(|i| high[i].max(from[i]).max(to[i])),
                    ]);
                }
            }
        }
        bounds
    }
}

fn remembered(tree: &Tree, oldest_tick: u64) -> impl Iterator<Item = (&Wall, Lifetime)> {
    let doors = tree.walls.iter().zip(tree.lifetimes.iter().cloned());
    doors.filter(move |(_, lifetime)| lifetime.end > oldest_tick.max(lifetime.start))
}

fn named(tree: &Tree, id: u64) -> Range<usize> {
    tree.walls.partition_point(|wall| wall.id < id)
        ..tree.walls.partition_point(|wall| wall.id <= id)
}
