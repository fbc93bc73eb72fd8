//! A scene's skills, made ready to be put in place.

use super::area::{Circle, Pose, Rect, Sector};
use super::polygon::{Outline, Polygon};
use hitmask_scenes::{Audience, Order, Point, Shape};

pub struct Skill {
    pub template: Template,
    pub max_targets: Option<usize>,
    pub vertical_reach: Option<f32>,
    pub order: Order,
    pub audience: Audience,
}

impl Skill {
    pub fn new(skill: &hitmask_scenes::Skill) -> Self {
        Self {
            template: Template::new(&skill.shape),
            max_targets: skill.max_targets,
            vertical_reach: skill.vertical_reach,
            order: skill.order,
            audience: skill.audience,
        }
    }
}

/// A shape with what can be worked out before it is cast.
pub enum Template {
    Circle { radius: f32 },
    Sector { radius: f32, edge: Point },
    Rect { half_size: Point },
    Polygon(Outline),
}

pub enum Placed<'s> {
    Circle(Circle),
    Sector(Sector),
    Rect(Rect),
    Polygon(Polygon<'s>),
}

impl Template {
    pub fn new(shape: &Shape) -> Self {
        match *shape {
            Shape::Circle { radius } => Self::Circle { radius },
            Shape::Sector { radius, angle_deg } => {
                let (sin, cos) = (f64::from(angle_deg) / 2.0).to_radians().sin_cos();
                Self::Sector { radius, edge: [cos as f32, sin as f32] }
            }
            Shape::Rect { length, width } => Self::Rect { half_size: [length / 2.0, width / 2.0] },
            Shape::Polygon { ref points } => Self::Polygon(Outline::new(points, shape.reach())),
        }
    }

    #[inline]
    pub fn place(&self, origin: Point, facing: Point) -> Placed<'_> {
        let pose = Pose { origin, facing };
        match *self {
            Self::Circle { radius } => Placed::Circle(Circle { centre: origin, radius }),
            Self::Sector { radius, edge } => Placed::Sector(Sector { pose, radius, edge }),
            Self::Rect { half_size } => Placed::Rect(Rect { pose, half_size }),
            Self::Polygon(ref outline) => Placed::Polygon(Polygon { pose, outline }),
        }
    }
}
