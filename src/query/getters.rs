//! Reading a [`Targeting`] back, such as for a tooltip. Each is named after the method that sets it.

use super::{NO_CAP, given};
use crate::SightFrom;
use crate::groups::Kinds;
use crate::{GroupKind, HitBy, HopElevation, Layers, Order, Revisit, Sight, Targeting, ValueKind};

macro_rules! getters {
    ($($getter:ident, $setter:ident -> $kind:ty = |$this:ident| $value:expr;)*) => {
        impl Targeting {$(
            #[doc = concat!("What [`", stringify!($setter), "`](Self::", stringify!($setter), ") has set.")]
            #[inline]
            pub fn $getter(&self) -> $kind {
                let $this = self;
                $value
            }
        )*}
    };
}

getters! {
    get_any_of, any_of -> Option<Layers> = |this| this.layers.first_any_of();
    get_all_of, all_of -> Layers = |this| this.layers.all_of;
    get_none_of, none_of -> Layers = |this| this.layers.none_of;
    get_same_group, same_group -> impl Iterator<Item = GroupKind> + use<> = |this| kinds(this.same_group);
    get_other_group, other_group -> impl Iterator<Item = GroupKind> + use<> = |this| kinds(this.other_group);
    get_approach, approach -> Option<[f32; 2]> = |this| this.has_approach().then_some(this.approaches[0]);
    get_above, above -> Option<f32> = |this| Some(this.above).filter(|most| most.is_finite());
    get_below, below -> Option<f32> = |this| Some(this.below).filter(|most| most.is_finite());
    get_walls_block, walls_block -> bool = |this| this.walls_block;
    get_wall_layers, wall_layers -> Option<Layers> = |this| this.has(given::WALL_LAYERS).then_some(this.wall_layers);
    get_eye_height, eye_height -> Option<f32> = |this| this.has(given::EYE_HEIGHT).then_some(this.eye_height);
    get_sight, sight -> Sight = |this| this.sight;
    get_sight_from, sight_from -> SightFrom = |this| this.sight_from;
    get_hit_by, hit_by -> HitBy = |this| this.hit_by;
    get_hits_caster, hits_caster -> bool = |this| this.hits_caster;
    get_order, order -> Order = |this| this.order;
    get_order_by, order_by -> ValueKind = |this| this.order_by;
    get_max_targets, max_targets -> Option<u32> = |this| Some(this.max_targets).filter(|&cap| cap != NO_CAP);
    get_hops, hops -> (u32, f32) = |this| (this.hops, this.hop_range);
    get_hop_order, hop_order -> Order = |this| this.hop_order;
    get_hop_revisit, hop_revisit -> Revisit = |this| this.hop_revisit;
    get_hop_elevation, hop_elevation -> HopElevation = |this| this.hop_elevation;
}

fn kinds(bits: Kinds) -> impl Iterator<Item = GroupKind> {
    GroupKind::ALL.iter().copied().filter(move |kind| bits & kind.bit() != 0)
}
