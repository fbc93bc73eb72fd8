//! What the readers of meshes collect: triangles, and the named groups that hold them.

use crate::{Mistake, limits};

#[derive(Clone, Default)]
pub(super) struct Faces {
    pub corners: Vec<[[f32; 3]; 3]>,
    /// A parent comes before its children.
    pub groups: Vec<Group>,
    /// In the order of their starts, from the first triangle on.
    pub runs: Vec<Run>,
}

#[derive(Clone)]
pub(super) struct Group {
    pub name: String,
    pub parent: Option<usize>,
}

/// Triangles of one group that follow each other.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub start: usize,
    pub group: Option<usize>,
}

impl Faces {
    pub fn add_group(&mut self, name: &str, parent: Option<usize>) -> usize {
        self.groups.push(Group { name: name.into(), parent });
        self.groups.len() - 1
    }

    /// Puts the triangles that come next into `group`.
    pub fn start_run(&mut self, group: Option<usize>) {
        self.runs.push(Run { start: self.corners.len(), group });
    }
}

pub(super) fn check_count(triangles: usize) -> Result<(), Mistake> {
    if triangles > limits::TRIANGLES {
        let limit = limits::TRIANGLES;
        return Err(Mistake::new(format!("the mesh has more than the limit of {limit} triangles")));
    }
    Ok(())
}
