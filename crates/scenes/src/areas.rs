//! The lasting areas of a scene: views and aggro ranges.

/// Circles that bodies carry, and that report who enters and who leaves at each tick. An area never
/// holds its carrier. When the carrier dies, everyone leaves, and its successor gets a new area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Areas {
    /// Views hold everyone who is not hidden. The first bodies carry them.
    pub views: Carriers,
    /// Aggro ranges hold the foes who are neither dead nor hidden. The bodies after the viewers
    /// carry them, and if those are too few, viewers do as well.
    pub aggro: Carriers,
}

/// How many bodies carry one kind of area, and its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carriers {
    /// The share of bodies that carry one.
    pub share: f32,
    /// The circle's radius.
    pub range: f32,
}

impl Areas {
    /// The areas of the scene `zone`.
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

    /// The mean number of areas that a body carries.
    pub fn per_body(&self) -> f32 {
        self.views.share + self.aggro.share
    }
}

/// One view or aggro range. Successors keep their faction, so the area is the same for all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The number of the body that carries it.
    pub carrier: u32,
    /// Whether this is a view, as opposed to an aggro range.
    pub is_view: bool,
    /// The circle's radius, scaled.
    pub range: f32,
    /// A body must be in one of these layers, unless this is 0.
    pub any_of: u64,
    /// A body must be in none of these layers.
    pub none_of: u64,
}
