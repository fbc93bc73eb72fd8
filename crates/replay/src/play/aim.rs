//! Turns a cast's row into the library's cast, using the bodies' current positions.

use super::world::World;
use crate::input::{Inputs, NamedSkill};
use crate::messages::{RepeatedWarning, Warnings};
use hitmask::{Anchor, Cast, Follow, Handle, MotionKind, Pose, ShapeKind};

/// A cast whose time has come.
#[derive(Clone, Copy, Debug)]
pub struct StartedCast {
    /// An index into the casts.
    pub cast: usize,
    /// The pose that the row gives, before the skill's `at` applies.
    pub pose: Pose,
}

/// That, with the rest of what the library needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct AimedCast {
    pub started: StartedCast,
    caster: Option<Handle>,
    target: Option<Handle>,
    seed: u64,
}

/// Aims casts, and collects the warnings about them.
#[derive(Default)]
pub(super) struct Aimer {
    absent_target: RepeatedWarning,
    absent_caster: RepeatedWarning,
}

impl Aimer {
    pub fn start(&mut self, cast: usize, inputs: &Inputs, world: &World, seed: u64) -> AimedCast {
        let row = &inputs.casts[cast];
        let skill = inputs.skill_of(cast);
        let faced = row.target.filter(|_| row.toward.is_none() && row.facing_deg.is_none());
        let seen = faced.and_then(|place| {
            if row.rewind.is_zero() {
                world.location(place)
            } else {
                world.location_at(place, row.time - row.rewind)
            }
        });
        let last_known = |place: usize| world.location(place).or_else(|| world.last_seen(place));
        let location = seen.or_else(|| last_known(faced?));
        let aim = row.toward.or(faced.map(|_| location.map_or(row.position, |[x, y, _]| [x, y])));
        let aim_elevation = row.toward_elevation.or(location.map(|[.., elevation]| elevation));

        let is_gone = |&place: &usize| world.location(place).is_none();
        if skill.skill.needs_caster() && row.caster.as_ref().is_some_and(is_gone) {
            self.absent_caster.note(|| {
                format!("{}: the skill needs the caster, who is not there", inputs.locate(cast))
            });
        }
        if faced.is_some() && location.is_none() && has_direction(skill) {
            self.absent_target.note(|| {
                format!(
                    "{}: the target has yet to come, so it gives no direction",
                    inputs.locate(cast)
                )
            });
        }

        // The library would fill in the caster's facing and elevation too, but the pictures need
        // them, and a row may name a body that is long gone.
        let caster = row.caster.and_then(|place| world.zone.crowd().get(world.handle(place)));
        let of_caster = caster.filter(|_| aim == Some(row.position)).map(|it| it.facing_deg);
        let elevation = row.elevation.or_else(|| Some(last_known(row.caster?)?[2]));
        let pose = Pose::new(row.position)
            .facing_deg(row.facing_deg.or(of_caster).unwrap_or(0.0))
            .elevation(elevation.unwrap_or(0.0));
        let pose = aim_elevation.map_or(pose, |elevation| pose.aim_elevation(elevation));
        AimedCast {
            started: StartedCast { cast, pose: aim.map_or(pose, |aim| pose.toward(aim)) },
            caster: row.caster.map(|place| world.handle(place)),
            target: row.target.map(|place| world.handle(place)),
            // The library hashes this. The factor keeps the casts of nearby seeds apart, and
            // stored results depend on it.
            seed: seed.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(cast as u64 + 1),
        }
    }

    pub fn warn(&self, warnings: &mut Warnings) {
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

impl AimedCast {
    pub fn to_cast(self, inputs: &Inputs) -> Cast<'_> {
        let StartedCast { cast, pose } = self.started;
        let row = &inputs.casts[cast];
        let cast = inputs.skill_of(cast).skill.at(pose).tag(cast as u64).seed(self.seed);
        let cast = if row.rewind.is_zero() { cast } else { cast.rewind(row.rewind) };
        let cast = cast.all_of(row.all_of).none_of(row.none_of);
        let cast = row.any_of.map_or(cast, |layers| cast.any_of(layers));
        let cast = self.caster.map_or(cast, |caster| cast.caster(caster));
        self.target.map_or(cast, |target| cast.target(target))
    }
}
