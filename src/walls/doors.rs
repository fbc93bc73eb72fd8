//! Walls that come and go.
//!
//! They lie in a few trees, each under half the size of the one before, so adding one rebuilds only
//! the small ones. A door that is removed is only marked, and if it comes back, unmarked.

use super::Wall;
use super::tree::Tree;

/// A tree of fewer walls takes the next one in.
const SMALL: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Doors {
    pub(super) trees: Vec<Tree>,
    len: usize,
}

impl Doors {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &Wall> {
        self.trees.iter().flat_map(standing)
    }

    pub fn add(&mut self, door: Wall) {
        self.len += 1;
        for tree in &mut self.trees {
            if let Some(place) =
                named(tree, door.id).find(|&at| tree.is_gone[at] && tree.walls[at] == door)
            {
                tree.is_gone[place] = false;
                return;
            }
        }
        let kept: usize = self.trees.iter().map(|tree| tree.walls.len()).sum();
        let is_mostly_gone = kept > 4 * self.len + 4 * SMALL;
        let mut walls = vec![door];
        while let Some(tree) = self
            .trees
            .pop_if(|tree| is_mostly_gone || tree.walls.len() <= SMALL.max(2 * walls.len()))
        {
            walls.extend(standing(&tree));
        }
        let mut tree = Tree::new(walls);
        tree.is_gone = vec![false; tree.walls.len()];
        self.trees.push(tree);
    }

    /// Returns how many had this id.
    pub fn remove(&mut self, id: u64) -> usize {
        let len = self.len;
        for tree in &mut self.trees {
            for place in named(tree, id) {
                self.len -= usize::from(!std::mem::replace(&mut tree.is_gone[place], true));
            }
        }
        len - self.len
    }
}

fn standing(tree: &Tree) -> impl Iterator<Item = &Wall> {
    (0..tree.walls.len() as u32).filter_map(|place| tree.wall(place))
}

fn named(tree: &Tree, id: u64) -> std::ops::Range<usize> {
    tree.walls.partition_point(|wall| wall.id < id)
        ..tree.walls.partition_point(|wall| wall.id <= id)
}
