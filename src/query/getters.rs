//! Reading a [`Targeting`] back, such as for a tooltip. Each is named after the method that sets it.

use super::{NO_CAP, given};
use crate::groups::Kinds;
use crate::{GroupKind, HitBy, HopElevation, Layers, Order, Revisit, Sight, Targeting, ValueKind};

macro_rules! getters {
    ($($getter:ident, $setter:ident -> $kind:ty = |$own:ident| $value:expr;)*) => {
        impl Targeting {$(
            #[doc = concat!("What [`", stringify!($setter), "`](Self::", stringify!($setter), ") has set.")]
            #[inline]
            pub fn $getter(&self) -> $kind {
                let $own = self;
                $value
            }
        )*}
    };
}

getters! {
    get_any_of, any_of -> Option<Layers> = |own| own.layers.first_any_of();
    get_all_of, all_of -> Layers = |own| own.layers.all_of;
    get_none_of, none_of -> Layers = |own| own.layers.none_of;
    get_same_group, same_group -> impl Iterator<Item = GroupKind> + use<> = |own| kinds(own.same_group);
    get_other_group, other_group -> impl Iterator<Item = GroupKind> + use<> = |own| kinds(own.other_group);
    get_approach, approach -> Option<[f32; 2]> = |own| own.has_approach().then_some(own.approaches[0]);
    get_above, above -> Option<f32> = |own| Some(own.above).filter(|most| most.is_finite());
    get_below, below -> Option<f32> = |own| Some(own.below).filter(|most| most.is_finite());
    get_walls_block, walls_block -> bool = |own| own.walls_block;
    get_wall_layers, wall_layers -> Option<Layers> = |own| own.has(given::WALL_LAYERS).then_some(own.wall_layers);
    get_eye_height, eye_height -> Option<f32> = |own| own.has(given::EYE_HEIGHT).then_some(own.eye_height);
    get_sight, sight -> Sight = |own| own.sight;
    get_hit_by, hit_by -> HitBy = |own| own.hit_by;
    get_hits_caster, hits_caster -> bool = |own| own.hits_caster;
    get_order, order -> Order = |own| own.order;
    get_order_by, order_by -> ValueKind = |own| own.order_by;
    get_max_targets, max_targets -> Option<u32> = |own| Some(own.max_targets).filter(|&cap| cap != NO_CAP);
    get_hops, hops -> (u32, f32) = |own| (own.hops, own.hop_range);
    get_hop_order, hop_order -> Order = |own| own.hop_order;
    get_hop_revisit, hop_revisit -> Revisit = |own| own.hop_revisit;
    get_hop_elevation, hop_elevation -> HopElevation = |own| own.hop_elevation;
}

fn kinds(bits: Kinds) -> impl Iterator<Item = GroupKind> {
    GroupKind::ALL.iter().copied().filter(move |kind| bits & kind.bit() != 0)
}
