//! The rules on whom a skill hits that few skills have. A query holds only a pointer to them, so
//! that the others pay nothing.

use super::FilterTable;
use crate::groups::Kinds;

/// What a skill does about its cast's [target](crate::Cast::target). Filters hold in every case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HitsTarget {
    /// It is a body like any other.
    #[default]
    IfTouched,
    /// It is spared, also by hops.
    Never,
    /// If a still shape touches it, it comes before all others.
    First,
    /// It comes before all others, even if the still shape does not touch it.
    Always,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    /// A filter: the skill's bounds on values, and for a hop its `hop_filter` too.
    pub only: Option<FilterTable>,
    pub prefer: Vec<FilterTable>,
    pub hits_target: HitsTarget,
    pub cap_counts: Option<FilterTable>,
    /// Each is `[direction, width]` in degrees. If there are any, a hit must come from within one.
    pub approaches: Vec<[f32; 2]>,
    pub for_hops: Option<Box<Rules>>,
}

impl Rules {
    /// The kinds of group that any of the tables compares.
    pub fn group_kinds(&self) -> Kinds {
        let of_hops = self.for_hops.as_deref().map_or(0, Self::group_kinds);
        let tables = self.only.iter().chain(&self.prefer).chain(&self.cap_counts);
        tables.fold(of_hops, |kinds, table| kinds | table.group_kinds())
    }

    #[inline]
    pub fn puts_target_first(&self) -> bool {
        matches!(self.hits_target, HitsTarget::First | HitsTarget::Always)
    }

    /// Whether some bodies come before others, whatever the order.
    #[inline]
    pub fn has_tiers(&self) -> bool {
        self.puts_target_first() || !self.prefer.is_empty()
    }
}
