//! Converts a scene's data to hitmask's own types.

use crate::{Audience, Body, Cast, Frame, Order, Shape, Shot, Simulation, Skill, Volley, Wall};
use hitmask::{Error, GroupKind, Handle, Layers, Map, Pose, Targeting, ValueKind, Zone};
use std::time::Duration;

/// What [`Body::guild`] becomes.
pub const GUILD: GroupKind = GroupKind::ALL[0];
const PARTY: GroupKind = GroupKind::ALL[1];
const HEALTH: ValueKind = ValueKind::ALL[0];

/// A map of these walls, whose ids count from 1.
///
/// # Errors
/// If the walls are past hitmask's limits.
pub fn build_map(walls: &[Wall]) -> Result<Map, Error> {
    Map::new((1..).zip(walls).map(|(id, &[from, to])| hitmask::Wall::new(id, from, to)))
}

impl Simulation {
    /// Gives a zone that holds the first bodies the scene's walls, and starts its history at time
    /// 0 if casts lag. The caller then ends each tick, before its casts, with [`Zone::tick`].
    ///
    /// # Errors
    /// If the walls are past hitmask's limits.
    pub fn set_up(&self, zone: &mut Zone) -> Result<(), Error> {
        zone.set_map(build_map(self.walls())?);
        if let Some(lag) = self.scene().lag() {
            zone.keep_history(Duration::from_millis(lag.history_ms.into()))?;
            zone.tick(Duration::ZERO, &mut Vec::new())?;
        }
        Ok(())
    }
}

impl From<&Body> for hitmask::Body {
    fn from(body: &Body) -> Self {
        Self::new(body.id, body.position)
            .radius(body.radius)
            .elevation(body.elevation)
            .layers(Layers::from_bits(body.layers))
            .group(GUILD, body.guild)
            .group(PARTY, body.party)
            .value(HEALTH, body.health)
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
    /// The library's skill.
    ///
    /// # Errors
    /// If a size is past hitmask's limits.
    pub fn build(&self) -> Result<hitmask::Skill, Error> {
        let anyone = Targeting::new().walls_block(self.walls_block);
        let mut targeting = match self.audience {
            Audience::Anyone => anyone,
            Audience::Strangers => anyone.other_group(GUILD).other_group(PARTY),
            Audience::Party => anyone.same_group(PARTY),
            Audience::Guild => anyone.same_group(GUILD),
        };
        if self.order == Order::LowestHealth {
            targeting = targeting.order(hitmask::Order::Lowest).order_by(HEALTH);
        }
        if let Some(cap) = self.max_targets {
            targeting = targeting.max_targets(cap.try_into().unwrap_or(u32::MAX));
        }
        if let Some(reach) = self.vertical_reach {
            targeting = targeting.above(reach)?.below(reach)?;
        }
        hitmask::Skill::still(self.shape.build()?).targeting(targeting).build()
    }
}

impl Frame {
    /// Applies the changes of flags and health and the respawns, and updates `handles`, which is
    /// indexed by body number. The caller writes the moves first, since there are several ways to
    /// do that.
    ///
    /// # Errors
    /// If a handle is stale, or a new body is past hitmask's limits.
    pub fn update_bodies(&self, zone: &mut Zone, handles: &mut [Handle]) -> Result<(), Error> {
        for change in &self.flag_changes {
            zone.set_layers(handles[change.body as usize], Layers::from_bits(change.layers))?;
        }
        for change in &self.health_changes {
            zone.set_value(handles[change.body as usize], HEALTH, change.health)?;
        }
        for respawn in &self.respawns {
            let handle = &mut handles[respawn.body as usize];
            zone.remove(*handle)?;
            *handle = zone.insert((&respawn.successor).into())?;
        }
        Ok(())
    }
}

impl Cast {
    /// The library's cast, given every skill of its scene as [`Skill::build`] makes it, and the handles
    /// as they are after this tick's respawns.
    #[inline]
    pub fn cast<'a>(&self, skills: &'a [hitmask::Skill], handles: &[Handle]) -> hitmask::Cast<'a> {
        let pose = Pose::new(self.position).facing(self.facing).elevation(self.elevation);
        let mut cast = with_layer_filters(skills[self.skill].at(pose), self.any_of, self.none_of);
        if let Some(caster) = self.caster {
            cast = cast.caster(handles[caster as usize]);
        }
        if self.lag_ms > 0 {
            cast = cast.rewind(Duration::from_millis(self.lag_ms.into()));
        }
        cast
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
        with_layer_filters(cast, self.any_of, self.none_of)
    }
}

/// Adds the layer filters to a cast. An `any_of` of 0 means no such filter.
#[inline]
pub(crate) fn with_layer_filters(
    cast: hitmask::Cast<'_>,
    any_of: u64,
    none_of: u64,
) -> hitmask::Cast<'_> {
    let cast = cast.none_of(Layers::from_bits(none_of));
    if any_of == 0 { cast } else { cast.any_of(Layers::from_bits(any_of)) }
}
