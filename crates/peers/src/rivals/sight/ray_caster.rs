//! What a ray caster implements, and the test of a wall that all of them share.

use crate::lineup::Lineup;
use hitmask_scenes::{Point, Wall};

pub trait RayCaster {
    /// Stops at the first wall that blocks the line.
    fn sees(&mut self, line: &Line) -> bool;
}

pub type RayCasters = Lineup<[Wall], dyn RayCaster>;

/// A line of sight, or a wall.
#[derive(Clone, Copy)]
pub struct Line {
    pub start: Point,
    /// From its start to its end.
    pub span: Point,
}

impl Line {
    #[inline(always)]
    pub fn new([start, end]: [Point; 2]) -> Self {
        Self { start, span: [end[0] - start[0], end[1] - start[1]] }
    }

    /// In plain `f32`, with no branch and no division. Unlike hitmask's, it may err on a graze.
    #[inline(always)]
    pub fn is_blocked_by(&self, wall: &Self) -> bool {
        let cross = |a: Point, b: Point| a[0] * b[1] - a[1] * b[0];
        let to_wall = [wall.start[0] - self.start[0], wall.start[1] - self.start[1]];
        // They meet at `along_line / whole` of the line, and `along_wall / whole` of the wall.
        let whole = cross(self.span, wall.span);
        let (along_line, along_wall) = (cross(to_wall, wall.span), cross(to_wall, self.span));
        (along_line * (whole - along_line) > 0.0) & (along_wall * (whole - along_wall) >= 0.0)
    }
}

/// The least and the greatest corner of a wall's bounding box.
pub fn bounds(&[[x1, y1], [x2, y2]]: &Wall) -> [Point; 2] {
    [[x1.min(x2), y1.min(y2)], [x1.max(x2), y1.max(y2)]]
}
