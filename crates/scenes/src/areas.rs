//! The lasting areas of a scene: views and aggro ranges.

use crate::{Body, Scene, armies};

/// Circles that bodies carry, and that report who enters and who leaves at each tick. None holds
/// its carrier. When that dies everyone leaves, and its successor gets a new one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Areas {
    /// They hold everyone who is not hidden. The first bodies carry them.
    pub views: Carriers,
    /// They hold the foes who are neither dead nor hidden. The bodies after the viewers carry them,
    /// and if those are too few, viewers as well.
    pub aggro: Carriers,
}

/// Who has one kind of area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carriers {
    /// Their share of the bodies.
    pub share: f32,
    /// The circle's radius.
    pub range: f32,
}

impl Areas {
    /// Those of the scene `zone`.
    pub const USUAL: Self = Self {
        views: Carriers { share: 0.2, range: 90.0 },
        aggro: Carriers { share: 0.8, range: 15.0 },
    };
    /// No areas.
    pub const NONE: Self = Self::with_shares(0.0, 0.0);

    /// The usual ranges, on these shares of the bodies.
    pub const fn with_shares(views: f32, aggro: f32) -> Self {
        Self {
            views: Carriers { share: views, ..Self::USUAL.views },
            aggro: Carriers { share: aggro, ..Self::USUAL.aggro },
        }
    }

    /// How many there are for each body.
    pub fn per_body(&self) -> f32 {
        self.views.share + self.aggro.share
    }
}

/// One view or aggro range. Successors keep their faction, so it is the same for all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The number of the body that carries it.
    pub carrier: u32,
    /// If not, it is an aggro range.
    pub is_view: bool,
    /// The circle's radius, scaled.
    pub range: f32,
    /// A body must be in one of these layers, unless this is 0.
    pub any_of: u64,
    /// A body must be in none of these layers.
    pub none_of: u64,
}

/// The views, and then the aggro ranges. Without armies nobody hides, and a foe is in a layer that
/// the carrier is not in; if there is no such layer, everyone is.
pub(crate) fn deal(scene: &Scene, bodies: &[Body], layers_in_use: u64) -> Vec<Area> {
    let Areas { views, aggro } = scene.areas;
    let [view_count, aggro_count] = scene.area_counts();
    let area = |number: usize| {
        let (carrier, is_view) = (number % bodies.len(), number < view_count);
        let layers = bodies[carrier].layers;
        let (any_of, none_of) = match (scene.is_real_zone(), is_view) {
            (true, true) => armies::VIEW_FILTER,
            (true, false) => armies::attack_filter(layers),
            (false, true) => (0, 0),
            (false, false) => (layers_in_use & !layers, 0),
        };
        let range = scene.scale * if is_view { views.range } else { aggro.range };
        Area { carrier: carrier as u32, is_view, range, any_of, none_of }
    };
    (0..view_count + aggro_count).map(area).collect()
}
