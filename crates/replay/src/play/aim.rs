//! From a cast's row to the library's cast or query, as the bodies then stand.

use super::world::World;
use crate::input::{CastRow, Inputs, NamedSkill};
use crate::messages::{Repeated, Warnings};
use hitmask::{Cast, Error, Handle, MotionKind, Order, Pose, Query, Shape, ShapeKind};

/// A cast whose time has come.
#[derive(Clone, Copy, Debug)]
pub struct Started {
    /// An index into the casts.
    pub cast: usize,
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
}

impl Aimer {
    pub fn start(&mut self, cast: usize, inputs: &Inputs, world: &World, seed: u64) -> Started {
        let (row, skill) = (&inputs.casts[cast], inputs.skill_of(cast));
        let faced = row.target.filter(|_| row.toward.is_none() && row.facing_deg.is_none());
        let aim = row.toward.or(faced.map(|place| world.position(place).unwrap_or(row.position)));

        let faced = faced.filter(|_| has_direction(skill));
        if faced.is_some_and(|place| !world.crowd.contains(world.handle(place))) {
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

        let pose = Pose::new(row.position)
            .elevation(row.elevation.unwrap_or(0.0))
            .facing_deg(row.facing_deg.unwrap_or(0.0));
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
    }
}

/// Whether the facing can change whom the skill hits.
fn has_direction(NamedSkill { spec, .. }: &NamedSkill) -> bool {
    let is_round = matches!(spec.shape, None | Some(ShapeKind::Circle | ShapeKind::Ring));
    !is_round
        || spec.offset_forward.or(spec.offset_side).is_some()
        || matches!(spec.motion, Some(MotionKind::Straight | MotionKind::Curve))
}

impl Started {
    pub(super) fn to_cast<'a>(self, row: &CastRow, skill: &'a NamedSkill) -> Cast<'a> {
        let cast = skill.skill.at(self.pose).tag(self.cast as u64).seed(self.seed);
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
