//! Doors: walls that are added and removed at run time.
//!
//! They are kept in a few static BVHs, each under half the size of the one before, so adding a door
//! rebuilds only the small ones. A removed door stays in its BVH, for rewound casts and for reuse.

use super::Wall;
use super::tree::{Lifetime, Tree};
use crate::storage::Storage;
use std::ops::Range;

/// A tree of up to this many doors is always rebuilt with the next door that is added.
const SMALL_TREE: usize = 32;

/// The end of the lifetime of a door that has not been removed.
pub(crate) const NOT_REMOVED: u64 = u64::MAX;

#[derive(Clone, Default)]
pub(crate) struct Doors {
    pub(super) trees: Vec<Tree>,
    len: usize,
    /// The number of the current tick. Only ticks recorded in the history are counted.
    pub tick: u64,
    /// The first tick that the history still holds.
    oldest_tick: u64,
    /// The latest tick in which a door was removed.
    last_removal: u64,
}

impl Doors {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no doors, now or in the history.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0 && self.last_removal <= self.oldest_tick
    }

    pub fn iter(&self) -> impl Iterator<Item = &Wall> {
        self.lifetimes().filter(|(_, lifetime)| lifetime.end == NOT_REMOVED).map(|(door, _)| door)
    }

    /// The current doors, and the removed ones that the history still holds.
    pub fn lifetimes(&self) -> impl Iterator<Item = (&Wall, Lifetime)> {
        self.trees.iter().flat_map(|tree| kept_doors(tree, self.oldest_tick))
    }

    /// Ends a tick, after which the history holds `ticks_kept` ticks.
    pub fn end_tick(&mut self, ticks_kept: usize) {
        self.tick += 1;
        self.forget_before(ticks_kept);
    }

    pub fn forget_before(&mut self, ticks_kept: usize) {
        self.oldest_tick = self.tick - ticks_kept as u64;
    }

    pub fn add(&mut self, door: Wall) {
        self.add_with_lifetime(door, self.tick..NOT_REMOVED);
    }

    pub fn add_with_lifetime(&mut self, door: Wall, lifetime: Lifetime) {
        if lifetime.end == NOT_REMOVED {
            self.len += 1;
        } else {
            self.last_removal = self.last_removal.max(lifetime.end);
        }
        for tree in &mut self.trees {
            for index in indices_with_id(tree, door.id).filter(|&index| tree.walls[index] == door) {
                let old = &mut tree.lifetimes[index];
                if old.end == lifetime.start {
                    old.end = lifetime.end;
                    return;
                } else if old.end <= self.oldest_tick {
                    *old = lifetime;
                    return;
                }
            }
        }
        let stored: usize = self.trees.iter().map(|tree| tree.walls.len()).sum();
        // Counting the kept doors takes a full pass, so do it only at each doubling.
        let is_mostly_gone = stored > 4 * self.len + 4 * SMALL_TREE
            && stored.is_power_of_two()
            && stored > 2 * self.lifetimes().count();
        let mut doors = vec![(door, lifetime)];
        while let Some(tree) = self
            .trees
            .pop_if(|tree| is_mostly_gone || tree.walls.len() <= SMALL_TREE.max(2 * doors.len()))
        {
            doors.extend(
                kept_doors(&tree, self.oldest_tick).map(|(door, lifetime)| (*door, lifetime)),
            );
        }
        doors.sort_by_key(|(door, _)| door.id);
        let (walls, lifetimes) = doors.into_iter().unzip();
        let mut tree = Tree::new(walls);
        tree.lifetimes = lifetimes;
        self.trees.push(tree);
    }

    /// Removes the doors with this id. Returns the corners of an AABB around them, if there were
    /// any.
    pub fn remove(&mut self, id: u64) -> Option<[[f32; 2]; 2]> {
        let mut bounds = None;
        for tree in &mut self.trees {
            for index in indices_with_id(tree, id) {
                let Wall { from, to, .. } = tree.walls[index];
                let lifetime = &mut tree.lifetimes[index];
                if lifetime.end == NOT_REMOVED {
                    lifetime.end = self.tick;
                    self.last_removal = self.tick;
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

/// The tree's doors that exist now, or did in some tick from `oldest_tick` on.
fn kept_doors(tree: &Tree, oldest_tick: u64) -> impl Iterator<Item = (&Wall, Lifetime)> {
    let doors = tree.walls.iter().zip(tree.lifetimes.iter().cloned());
    doors.filter(move |(_, lifetime)| lifetime.end > oldest_tick.max(lifetime.start))
}

fn indices_with_id(tree: &Tree, id: u64) -> Range<usize> {
    tree.walls.partition_point(|wall| wall.id < id)
        ..tree.walls.partition_point(|wall| wall.id <= id)
}

impl Storage for Doors {
    fn copy_from(&mut self, source: &Self) {
        let Self { trees, len, tick, oldest_tick, last_removal } = source;
        self.trees.truncate(trees.len());
        for (index, tree) in trees.iter().enumerate() {
            match self.trees.get_mut(index) {
                Some(own) => own.copy_from(tree),
                None => self.trees.push(tree.clone()),
            }
        }
        self.len = *len;
        self.tick = *tick;
        self.oldest_tick = *oldest_tick;
        self.last_removal = *last_removal;
    }

    fn heap_bytes(&self) -> usize {
        self.trees.iter().map(Tree::heap_bytes).sum()
    }
}
