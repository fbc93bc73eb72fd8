//! What one cast adds to its skill's targeting.

use crate::{Handle, Layers};

#[derive(Clone, Copy, Debug)]
pub(crate) struct CastRules {
    pub layers: LayerFilter,
    pub caster: Option<Handle>,
    pub seed: u64,
}

impl CastRules {
    pub const OPEN: Self = Self { layers: LayerFilter::OPEN, caster: None, seed: 0 };
}

/// What a skill, or a cast, asks of a body's layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LayerFilter {
    /// `None` asks nothing. An empty set is met by nobody, so that "any of my enemies" never
    /// comes to mean everyone.
    pub any_of: Option<Layers>,
    pub all_of: Layers,
    pub none_of: Layers,
}

impl LayerFilter {
    pub const OPEN: Self = Self { any_of: None, all_of: Layers::NONE, none_of: Layers::NONE };
}
