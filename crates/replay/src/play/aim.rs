//! From a cast's row to the library's cast or query, as the bodies then stand.

use super::effort::Stand;
use super::world::World;
use crate::input::{CastRow, Inputs, NamedSkill};
use crate::messages::{Repeated, Warnings};
use hitmask::{
    Anchor, Cast, Crowd, Error, Follow, Handle, MotionKind, Order, Pose, Query, Shape, ShapeKind,
};

/// A cast whose time has come.
#[derive(Clone, Copy, Debug)]
pub struct Started {
    /// An index into the casts.
    pub cast: usize,
    /// As the row gives it, before the skill's `at`.
    pub pose: Pose,
    /// The row's aim point, or where its target stood if it faces that.
    pub aim: Option<[f32; 2]>,
    caster: Option<Handle>,
    target: Option<Handle>,
    seed: u64,
}

/// Aims casts, and remembers what to warn of.
#[derive(Default)]
pub(super) struct Aimer {
    on_the_spot: Repeated,
    absent_target: Repeated,
    absent_caster: Repeated,
}

impl Aimer {
    pub fn start(&mut self, cast: usize, inputs: &Inputs, world: &World, seed: u64) -> Started {
        let (row, skill) = (&inputs.casts[cast], inputs.skill_of(cast));
        let faced = row.target.filter(|_| row.toward.is_none() && row.facing_deg.is_none());
        let seen = faced.and_then(|place| match row.rewind.is_zero() {
            true => world.spot(place),
            false => world.spot_at(place, row.time - row.rewind),
        });
        let is_gone = |&place: &usize| world.spot(place).is_none();
        let spot = seen.or_else(|| world.last_seen(faced.filter(is_gone)?));
        let aim = row.toward.or(faced.map(|_| spot.map_or(row.position, |[x, y, _]| [x, y])));
        let aim_elevation = row.toward_elevation.or(spot.map(|[.., elevation]| elevation));

        if skill.skill.needs_caster() && row.caster.as_ref().is_some_and(is_gone) {
            self.absent_caster.note(|| {
                format!("{}: the skill needs the caster, who is not there", inputs.locate(cast))
            });
        }
        let faced = faced.filter(|_| has_direction(skill));
        if faced.is_some() && seen.is_none() {
            self.absent_target.note(|| {
                let instead = "faces where it last stood, or 0° if it has yet to come";
                format!("{}: the target is not there, so the cast {instead}", inputs.locate(cast))
            });
        } else if aim == Some(row.position) && (row.toward.is_some() || faced.is_some()) {
            self.on_the_spot.note(|| {
                let cause = "the aim point is the cast's own position, and gives no direction";
                let facing = row.facing_deg.unwrap_or(0.0);
                format!("{}: {cause}; facing_deg serves, which is {facing}", inputs.locate(cast))
            });
        }

        let pose = Pose::new(row.position).facing_deg(row.facing_deg.unwrap_or(0.0));
        let pose = row.elevation.map_or(pose, |elevation| pose.elevation(elevation));
        let pose = aim_elevation.map_or(pose, |elevation| pose.aim_elevation(elevation));
        Started {
            cast,
            pose: aim.map_or(pose, |aim| pose.toward(aim)),
            aim,
            caster: row.caster.map(|place| world.handle(place)),
            target: row.target.map(|place| world.handle(place)),
            // The library hashes this. The factor keeps the casts of nearby seeds apart, and
            // stored results depend on it.
            seed: seed.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(cast as u64 + 1),
        }
    }

    pub fn warn(&self, warnings: &mut Warnings) {
        self.on_the_spot.warn(warnings);
        self.absent_target.warn(warnings);
        self.absent_caster.warn(warnings);
    }
}

/// Whether the facing can change whom the skill hits.
fn has_direction(NamedSkill { spec, .. }: &NamedSkill) -> bool {
    let is_round = matches!(spec.shape, None | Some(ShapeKind::Circle | ShapeKind::Ring));
    let is_aimed_anew = matches!(spec.to, Some(Anchor::Caster | Anchor::Target))
        || spec.follow == Some(Follow::Facing);
    let is_directed = !is_round
        || spec.offset_forward.or(spec.offset_side).is_some()
        || spec.copy_forward.is_some()
        || spec.at == Some(Anchor::Aim)
        || matches!(spec.motion, Some(MotionKind::Straight | MotionKind::Curve));
    is_directed && !is_aimed_anew
}

impl Started {
    /// Where the skill's `at` would put it now, and the body that it keeps to.
    pub(super) fn stand(&self, skill: &NamedSkill, crowd: &Crowd) -> Stand {
        let body = match skill.spec.at {
            Some(Anchor::Caster) => self.caster,
            Some(Anchor::Target) => self.target,
            _ => None,
        };
        let aim = self.aim.filter(|_| skill.spec.at == Some(Anchor::Aim));
        let position = body.and_then(|body| Some(crowd.get(body)?.position)).or(aim);
        let pose = position.map_or(self.pose, |it| Pose::new(it).facing(self.pose.get_facing()));
        let follows = skill.spec.follow.is_some_and(|follow| follow != Follow::Never);
        Stand { pose, body: body.filter(|_| follows) }
    }

    pub(super) fn to_cast<'a>(self, row: &CastRow, skill: &'a NamedSkill) -> Cast<'a> {
        let cast = skill.skill.at(self.pose).tag(self.cast as u64).seed(self.seed);
        let cast = if row.rewind.is_zero() { cast } else { cast.rewind(row.rewind) };
        let cast = cast.all_of(row.all_of).none_of(row.none_of);
        let cast = row.any_of.map_or(cast, |layers| cast.any_of(layers));
        let cast = self.caster.map_or(cast, |caster| cast.caster(caster));
        self.target.map_or(cast, |target| cast.target(target))
    }

    /// For a still skill, whose shape this is: what [`Self::to_cast`] finds at its launch, in order.
    pub(super) fn to_query<'a>(
        self,
        row: &CastRow,
        skill: &NamedSkill,
        shape: &'a Shape,
    ) -> Result<Query<'a>, Error> {
        let mut targeting = skill.skill.targeting();
        if skill.spec.order == Some(Order::Any) {
            targeting = targeting.order(Order::Nearest);
        }
        let query = shape.at(self.pose)?.targeting(targeting).seed(self.seed);
        let query = query.all_of(row.all_of).none_of(row.none_of);
        let query = row.any_of.map_or(query, |layers| query.any_of(layers));
        Ok(self.caster.map_or(query, |caster| query.caster(caster)))
    }
}
