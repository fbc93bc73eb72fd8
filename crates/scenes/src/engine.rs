//! A scene's data in hitmask's own types.

use crate::{Body, Cast, Shape, Shot, Skill, Volley};
use hitmask::{Error, Layers, Pose, Query, Targeting};
use std::time::Duration;

impl From<&Body> for hitmask::Body {
    fn from(body: &Body) -> Self {
        Self::new(body.id, body.position)
            .radius(body.radius)
            .elevation(body.elevation)
            .layers(Layers::from_bits(body.layers))
    }
}

impl Shape {
    /// The same area, checked and precomputed.
    ///
    /// # Errors
    /// If a size is past hitmask's limits.
    pub fn build(&self) -> Result<hitmask::Shape, Error> {
        match *self {
            Self::Circle { radius } => hitmask::Shape::circle(radius),
            Self::Sector { radius, angle_deg } => hitmask::Shape::sector(radius, angle_deg),
            Self::Rect { length, width } => hitmask::Shape::rect(length, width),
            Self::Polygon { ref points } => hitmask::Shape::polygon(points.iter().copied()),
        }
    }
}

impl Skill {
    /// What [`Cast::query`] needs of this skill.
    ///
    /// # Errors
    /// If a size is past hitmask's limits.
    pub fn build(&self) -> Result<(hitmask::Shape, Targeting), Error> {
        let mut targeting = Targeting::new();
        if let Some(most) = self.max_targets {
            targeting = targeting.max_targets(most.try_into().unwrap_or(u32::MAX));
        }
        if let Some(reach) = self.vertical_reach {
            targeting = targeting.above(reach)?.below(reach)?;
        }
        Ok((self.shape.build()?, targeting))
    }
}

impl Cast {
    /// The query for this cast, given every skill of its scene as [`Skill::build`] makes it.
    ///
    /// # Errors
    /// If its position is past hitmask's limits.
    pub fn query<'a>(&self, skills: &'a [(hitmask::Shape, Targeting)]) -> Result<Query<'a>, Error> {
        let (shape, targeting) = &skills[self.skill];
        let pose = Pose::new(self.position).facing(self.facing).elevation(self.elevation);
        let query = shape.at(pose)?.targeting(*targeting);
        Ok(if self.any_of == 0 { query } else { query.any_of(Layers::from_bits(self.any_of)) })
    }
}

impl Volley {
    /// The skill that the guns fire, where a tick is this long.
    ///
    /// # Errors
    /// If a size or the speed is past hitmask's limits.
    pub fn build(&self, tick: Duration) -> Result<hitmask::Skill, Error> {
        let speed = (f64::from(self.speed) / tick.as_secs_f64()) as f32;
        hitmask::Skill::straight(hitmask::Shape::circle(self.radius)?, speed, self.range)
            .targeting(Targeting::new().max_targets(1))
            .build()
    }
}

impl Shot {
    /// The cast of this shot, given the skill that [`Volley::build`] makes.
    #[inline]
    pub fn cast<'a>(&self, skill: &'a hitmask::Skill) -> hitmask::Cast<'a> {
        let cast = skill.at(Pose::new(self.position).facing(self.facing));
        if self.any_of == 0 { cast } else { cast.any_of(Layers::from_bits(self.any_of)) }
    }
}
