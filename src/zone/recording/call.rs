//! Turns the arguments of calls into their stored form.

use super::stored::{self, BodyRef, FORGOTTEN, REMOVED, RareKeys, Slot};
use crate::simd::set_bits;
use crate::{Cast, Crowd, Handle, Layers};

/// For a body that is in the crowd.
#[inline]
pub(crate) fn slot(body: Handle) -> Slot {
    body.slot() as Slot
}

#[inline]
pub(crate) fn body_ref(crowd: &Crowd, body: Handle) -> BodyRef {
    if crowd.contains(body) {
        return slot(body);
    }
    crowd.removed.age(body).map_or(FORGOTTEN, |age| REMOVED + age as BodyRef)
}

/// `skill` is the index of the cast's skill in its part of the log.
#[inline]
pub(super) fn save_cast(cast: &Cast, skill: u32, crowd: &Crowd) -> stored::Cast {
    let body = |body: Handle| body_ref(crowd, body);
    let layers = &cast.filters.layers;
    let (facing, aim, aim_elevation) = cast.pose.direction();
    let max_targets =
        Some(cast.max_targets).filter(|&cap| cap != cast.skill.0.targeting.max_targets);
    let has_rare_keys = (layers.count() > 1)
        | max_targets.is_some()
        | cast.wall_layers.is_some()
        | cast.range.or(cast.speed).or(cast.scale).is_some()
        | (cast.except_count > 0)
        | (cast.groups.kinds != 0);
    let rare = has_rare_keys.then(|| RareKeys {
        further_any_of: layers.any_of().iter().skip(1).map(|set| set.bits()).collect(),
        max_targets,
        wall_layers: cast.wall_layers.map(Layers::bits),
        range: cast.range,
        speed: cast.speed,
        scale: cast.scale,
        except: cast.except.into_iter().flatten().copied().map(body).collect(),
        groups: set_bits(cast.groups.kinds)
            .map(|kind| (kind as u8, cast.groups.of_kind(kind).into()))
            .collect(),
    });
    stored::Cast {
        skill,
        position: cast.pose.get_position(),
        elevation: cast.pose.given_elevation(),
        facing,
        aim,
        aim_elevation,
        caster: cast.filters.caster.map(body),
        target: cast.target.map(body),
        owner: cast.owner.map(body),
        any_of: layers.first_any_of().map(Layers::bits),
        all_of: layers.all_of.bits(),
        none_of: layers.none_of.bits(),
        tag: cast.tag,
        seed: cast.has_seed.then_some(cast.filters.seed),
        rewind: cast.rewind.0,
        rare,
    }
}
