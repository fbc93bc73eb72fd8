//! Shapes, and the table of skills that a scene casts from.

use crate::random::{Random, direction};
use crate::{Point, Span};
use std::f32::consts::TAU;

/// A closed area, in a frame whose +x is the cast's facing.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A disc around the origin.
    Circle {
        /// The disc's radius.
        radius: f32,
    },
    /// A slice of a disc, centred on the facing.
    Sector {
        /// The disc's radius.
        radius: f32,
        /// The full angle.
        angle_deg: f32,
    },
    /// A rectangle that starts at the origin.
    Rect {
        /// How far ahead it reaches.
        length: f32,
        /// The full width.
        width: f32,
    },
    /// A simple polygon.
    Polygon {
        /// Its corners, in order.
        points: Vec<Point>,
    },
}

impl Shape {
    /// The farthest that the shape gets from its origin.
    pub fn reach(&self) -> f32 {
        match self {
            Self::Circle { radius } | Self::Sector { radius, .. } => *radius,
            Self::Rect { length, width } => libm::hypotf(*length, width / 2.0),
            Self::Polygon { points } => {
                points.iter().map(|&[x, y]| libm::hypotf(x, y)).fold(0.0, f32::max)
            }
        }
    }

    /// A concave polygon: every other corner is drawn in toward the origin.
    pub(crate) fn star(corners: usize, radius: f32, rng: &mut Random) -> Self {
        let corner = |number: usize| {
            let depth = if number.is_multiple_of(2) { 1.0 } else { rng.within([0.5, 0.8]) };
            direction(TAU * number as f32 / corners as f32).map(|v| v * radius * depth)
        };
        Self::Polygon { points: (0..corners).map(corner).collect() }
    }
}

/// A shape, and who among the bodies that touch it is hit.
#[derive(Clone, Debug, PartialEq)]
pub struct Skill {
    /// The area.
    pub shape: Shape,
    /// Only this many bodies are hit: the first in its `order`, ties going to the lower id.
    pub max_targets: Option<usize>,
    /// What the cap goes by.
    pub order: Order,
    /// Only bodies at most this far above or below the cast are hit.
    pub vertical_reach: Option<f32>,
    /// Only these bodies are hit.
    pub audience: Audience,
    /// Whether a hit needs a free line from the cast's position to the body's centre.
    pub walls_block: bool,
}

impl Skill {
    /// A skill that hits everybody who touches the shape.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            max_targets: None,
            order: Order::Nearest,
            vertical_reach: None,
            audience: Audience::Anyone,
            walls_block: false,
        }
    }
}

/// Who comes first under a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The body whose centre is nearest.
    Nearest,
    /// The body with the least health.
    LowestHealth,
}

/// Whom a skill is for, by the groups that they share with its caster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Groups do not matter.
    Anyone,
    /// Bodies in neither the caster's guild nor its party.
    Strangers,
    /// The caster's party.
    Party,
    /// The caster's guild.
    Guild,
}

/// How many skills of each shape a scene has, and their sizes. All are cast equally often.
#[derive(Clone, Debug, PartialEq)]
pub struct SkillMix {
    /// How many skills are circles.
    pub circles: u16,
    /// A circle's radius.
    pub circle_radius: Span,
    /// How many skills are sectors.
    pub sectors: u16,
    /// A sector's radius.
    pub sector_radius: Span,
    /// The full angles that sectors take in turn.
    pub sector_angles_deg: Vec<f32>,
    /// How many skills are rectangles.
    pub rects: u16,
    /// A rectangle's length.
    pub rect_length: Span,
    /// A rectangle's full width.
    pub rect_width: Span,
    /// How many skills are star-shaped polygons.
    pub polygons: u16,
    /// How far a polygon's outer corners reach.
    pub polygon_radius: Span,
    /// How many corners a polygon has.
    pub polygon_corners: usize,
    /// Every skill's [`Skill::max_targets`].
    pub max_targets: Option<usize>,
    /// Every skill's [`Skill::vertical_reach`].
    pub vertical_reach: Option<f32>,
}

impl Default for SkillMix {
    fn default() -> Self {
        Self {
            circles: 26,
            circle_radius: [5.0, 20.0],
            sectors: 19,
            sector_radius: [5.0, 30.0],
            sector_angles_deg: vec![60.0, 90.0, 120.0, 180.0, 270.0],
            rects: 19,
            rect_length: [10.0, 40.0],
            rect_width: [2.0, 8.0],
            polygons: 0,
            polygon_radius: [10.0, 30.0],
            polygon_corners: 12,
            max_targets: None,
            vertical_reach: None,
        }
    }
}

impl SkillMix {
    pub(crate) fn draw(&self, scale: f32, rng: &mut Random) -> Vec<Skill> {
        let mut shapes = Vec::new();
        for _ in 0..self.circles {
            let radius = scale * rng.within(self.circle_radius);
            shapes.push(Shape::Circle { radius });
        }
        for &angle_deg in self.sector_angles_deg.iter().cycle().take(self.sectors.into()) {
            let radius = scale * rng.within(self.sector_radius);
            shapes.push(Shape::Sector { radius, angle_deg });
        }
        for _ in 0..self.rects {
            let length = scale * rng.within(self.rect_length);
            let width = scale * rng.within(self.rect_width);
            shapes.push(Shape::Rect { length, width });
        }
        for _ in 0..self.polygons {
            let radius = scale * rng.within(self.polygon_radius);
            shapes.push(Shape::star(self.polygon_corners, radius, rng));
        }
        let skill = |shape| Skill {
            max_targets: self.max_targets,
            vertical_reach: self.vertical_reach.map(|reach| scale * reach),
            ..Skill::new(shape)
        };
        shapes.into_iter().map(skill).collect()
    }
}
