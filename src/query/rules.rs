//! The rules on whom a skill hits that few skills have. A query holds only a pointer to them, so
//! that the others pay nothing.

use super::{FilterTable, NO_CAP};
use crate::crowd::View;
use crate::groups::Kinds;
use crate::{Handle, Query, Skill};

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

impl<'a> Query<'a> {
    /// Adds all of a skill's rules on whom it hits: its [`targeting`](Skill::targeting), and those that
    /// only a skill can have, such as [`prefer`](crate::SkillBuilder::prefer). Of the latter, those
    /// of the last skill count.
    #[inline(always)]
    pub fn targeting_of(self, skill: &'a Skill) -> Self {
        Self { rules: skill.0.rules.as_deref(), ..self.targeting(skill.0.targeting) }
    }

    /// Names the target, for a skill's [`hits_target`](crate::SkillBuilder::hits_target).
    #[inline]
    pub fn target(self, target: Handle) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The rules, if they sort the bodies into tiers.
    #[inline(always)]
    pub(crate) fn tiers(&self) -> Option<&'a Rules> {
        self.rules.filter(|rules| rules.has_tiers())
    }

    /// Whether the order is by distance alone.
    #[inline(always)]
    pub(crate) fn is_nearest_first(&self) -> bool {
        self.targeting.is_nearest_first() && self.tiers().is_none()
    }

    /// The table of the bodies that use up a place, unless all do.
    #[inline(always)]
    pub(crate) fn cap_counts(&self) -> Option<&'a FilterTable> {
        self.rules?.cap_counts.as_ref()
    }

    /// How many hits must be put in order before the cap can be applied.
    #[inline(always)]
    pub(crate) fn hits_to_order(&self) -> usize {
        if self.cap_counts().is_some() { NO_CAP as usize } else { self.targeting.cap() }
    }

    /// The slot of the target, if the skill's `hits_target` is this.
    #[inline(always)]
    pub(crate) fn target_slot_if(&self, view: View, hits_target: HitsTarget) -> Option<u32> {
        self.rules.filter(|rules| rules.hits_target == hits_target)?;
        view.slot(self.target?)
    }
}
