//! What one cast adds to its skill's targeting.

use super::LayerFilter;
use crate::Handle;

#[derive(Clone, Copy, Debug)]
pub(crate) struct CastFilters {
    pub layers: LayerFilter,
    pub caster: Option<Handle>,
    pub seed: u64,
}

impl CastFilters {
    pub const OPEN: Self = Self { layers: LayerFilter::OPEN, caster: None, seed: 0 };
}
